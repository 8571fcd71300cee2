"""Orthogonal polynomials: x, x², x³, ... each with the lower powers taken out, at length 1."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from teachkit.support.arrays import Floats
from teachkit.support.errors import InputError, counted


class Step(NamedTuple):
    """How one column comes from x times the column before it."""

    overlaps: Floats  # how much of each earlier column to take out
    length: float  # of what is left, to divide by


class Recipe(NamedTuple):
    """How the columns were made from the fitted data, so that new x can follow suit."""

    centre: float
    constant: float  # the value of the column of degree 0
    steps: list[Step]


def learn(x: Floats, degree: int, name: str) -> Recipe:
    """Find the recipe by Gram-Schmidt: each column is x times the last, less all before it."""
    distinct = len(pd.unique(x))
    if distinct <= degree:
        raise InputError(
            f"A polynomial of degree {degree} needs {degree + 1} different values, but {name} has "
            f"{counted(distinct, 'value')}.\nUse a lower degree."
        )
    recipe = Recipe(centre=float(x.mean()), constant=len(x) ** -0.5, steps=[])
    columns = np.full((degree + 1, len(x)), recipe.constant)
    for k in range(1, degree + 1):
        raised = (x - recipe.centre) * columns[k - 1]
        overlaps = columns[:k] @ raised
        left_over = raised - overlaps @ columns[:k]
        length = float(np.linalg.norm(left_over))
        columns[k] = left_over / length
        recipe.steps.append(Step(overlaps, length))
    return recipe


def apply(x: Floats, recipe: Recipe) -> Floats:
    """Return one column for each degree. In R: `poly(x, degree)`."""
    columns = np.full((len(recipe.steps) + 1, len(x)), recipe.constant)
    for k, step in enumerate(recipe.steps, start=1):
        raised = (x - recipe.centre) * columns[k - 1]
        columns[k] = (raised - step.overlaps @ columns[:k]) / step.length
    return columns[1:].T
