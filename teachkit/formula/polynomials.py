"""Orthogonal polynomials: x, x², x³, ... each with the lower powers taken out, at length 1."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from teachkit.support.arrays import Floats
from teachkit.support.errors import InputError, counted


class Recipe(NamedTuple):
    """How the columns were made from the fitted data, so that new x can follow suit."""

    centre: float
    constant: float
    steps: list[tuple[Floats, float]]  # what to take out of each new column, and its length


def learn(x: Floats, degree: int, name: str) -> Recipe:
    """Find the recipe by Gram-Schmidt: each column is x times the last, less all before it."""
    if (distinct := len(pd.unique(x))) <= degree:
        raise InputError(
            f"A polynomial of degree {degree} needs {degree + 1} different values, but {name} has "
            f"{counted(distinct, 'value')}.\nUse a lower degree."
        )
    recipe = Recipe(float(x.mean()), len(x) ** -0.5, [])
    _columns(x, recipe, degree)
    return recipe


def apply(x: Floats, recipe: Recipe) -> Floats:
    """Return one column for each degree. In R: `poly(x, degree)`."""
    return _columns(x, recipe, len(recipe.steps))[1:].T


def _columns(x: Floats, recipe: Recipe, degree: int) -> Floats:
    centred = x - recipe.centre
    columns = np.full((degree + 1, len(x)), recipe.constant)
    for k in range(1, degree + 1):
        learning = len(recipe.steps) < k
        raised = centred * columns[k - 1]
        overlap = columns[:k] @ raised if learning else recipe.steps[k - 1][0]
        raised -= overlap @ columns[:k]
        if learning:
            recipe.steps.append((overlap, float(np.linalg.norm(raised))))
        columns[k] = raised / recipe.steps[k - 1][1]
    return columns
