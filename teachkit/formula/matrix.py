"""Give each term its columns of the design matrix X: decide its dummies, name them, fill them."""

import itertools
import math
from collections import defaultdict
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from teachkit.dummies import dummy
from teachkit.formula.columns import Column
from teachkit.formula.frame import Frame
from teachkit.formula.terms import Expansion
from teachkit.support.arrays import Floats, require_size

INTERCEPT = "(Intercept)"
Item = TypeVar("Item")
Factors = dict[str, Column]  # each categorical variable, on the rows used, by its text


class Part(NamedTuple):
    """One of the variables that are multiplied together in a term."""

    variable: str
    omits_reference: bool  # whether it is a factor whose first level gets no dummy


class Term(NamedTuple):
    """A main effect or an interaction."""

    label: str
    parts: list[Part]
    columns: range  # where it sits in X


def lay_out(expansion: Expansion, frame: Frame, factors: Factors) -> tuple[list[Term], list[str]]:
    """Return the terms, each with its place in X, and the names of all the columns."""
    names = [INTERCEPT] if expansion.has_intercept else []
    terms = []
    for parts in _choose_dummies(expansion, factors):
        names_of_parts = [_column_names(part, frame, factors) for part in parts]
        first = len(names)
        end = first + math.prod(map(len, names_of_parts))
        require_size(frame.n, end, "Use fewer interactions, or factors with fewer levels.")
        names += map(":".join, _combinations(names_of_parts))
        terms.append(Term(":".join([part.variable for part in parts]), parts, range(first, end)))
    return terms, names


def _choose_dummies(expansion: Expansion, factors: Factors) -> list[list[Part]]:
    """Decide, for each factor in each term, whether its reference level is left out.

    As in R, it is left out when the rest of the term is already in the model. So f loses a level
    in `x + x:f`, and keeps them all in `x:f` alone. For a main effect, the rest is the intercept.
    With no intercept, the first factor keeps all its levels, and stands in for it.
    """
    chosen = []
    has_constant = expansion.has_intercept
    earlier_terms_with: dict[str, list[set[str]]] = defaultdict(list)
    for term in expansion.terms:
        variables = {node.text for node in term}
        parts = []
        for node in term:
            if node.text not in factors:
                omits_reference = False
            elif not has_constant:
                omits_reference = False
                has_constant = True
            else:
                omits_reference = _is_in_model(variables - {node.text}, earlier_terms_with)
            parts.append(Part(node.text, omits_reference))
        chosen.append(parts)
        for variable in variables:
            earlier_terms_with[variable].append(variables)
    return chosen


def _is_in_model(rest: set[str], earlier_terms_with: dict[str, list[set[str]]]) -> bool:
    """Say whether the rest of a term is just the intercept, or lies within an earlier term."""
    if not rest:
        return True
    candidates = earlier_terms_with[min(rest)]  # any one of its variables narrows the search
    return any(rest.issubset(term) for term in candidates)


def _coded_levels(part: Part, factor: Column) -> range:
    """Return the positions of the levels that get a dummy."""
    first = 1 if part.omits_reference else 0
    return range(first, len(factor.levels))


def _column_names(part: Part, frame: Frame, factors: Factors) -> list[str]:
    if part.variable in factors:
        factor = factors[part.variable]
        return [part.variable + factor.levels[code] for code in _coded_levels(part, factor)]
    values = frame.variables[part.variable].values
    if values.ndim == 2:  # poly(x, 2) gives poly(x, 2)1 and poly(x, 2)2
        return [f"{part.variable}{k + 1}" for k in range(values.shape[1])]
    return [part.variable]


def _columns(part: Part, frame: Frame, factors: Factors) -> list[NDArray[Any]]:
    if part.variable in factors:
        factor = factors[part.variable]
        return [dummy(factor.values, code) for code in _coded_levels(part, factor)]
    values = frame.variables[part.variable].values[frame.rows]
    return list(values.T) if values.ndim == 2 else [values]


def fill(terms: list[Term], has_intercept: bool, frame: Frame, factors: Factors) -> Floats:
    """Return X for the complete rows. A term's columns are the products of its parts' columns."""
    width = terms[-1].columns.stop if terms else 1
    X = np.empty((frame.n, width), order="F")
    if has_intercept:
        X[:, 0] = 1
    for term in terms:
        columns_of_parts = [_columns(part, frame, factors) for part in term.parts]
        for j, product in zip(term.columns, _combinations(columns_of_parts), strict=True):
            X[:, j] = product[0]
            for column in product[1:]:
                X[:, j] *= column
    return X


def _combinations(choices: list[list[Item]]) -> list[tuple[Item, ...]]:
    """Return every way to take one of each, with the first varying fastest, as in R.

    >>> _combinations([["a1", "a2"], ["b1", "b2"]])
    [('a1', 'b1'), ('a2', 'b1'), ('a1', 'b2'), ('a2', 'b2')]
    """
    return [backwards[::-1] for backwards in itertools.product(*choices[::-1])]
