"""An F test for each term of one model."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import fdtrc

from teachkit.least_squares import qr_triangle
from teachkit.model.fit import Fit
from teachkit.model.qr import decompose
from teachkit.support.errors import InputError


class _Term(NamedTuple):
    label: str
    columns: list[int]  # of X
    variables: set[str]


class _Row(NamedTuple):
    label: str
    df: int
    sum_sq: float


def _terms(fit: Fit) -> list[_Term]:
    """Return the formula's terms or, for a model made by `ols`, each column that varies."""
    if fit.design:
        return [
            _Term(term.label, list(term.columns), {part.variable for part in term.parts})
            for term in fit.design.terms
        ]
    varies = np.ptp(fit.X, axis=0) > 0
    return [_Term(name, [j], {name}) for j, name in enumerate(fit.names) if varies[j]]


def term_positions(fit: Fit) -> list[tuple[str, list[int]]]:
    """Return each term but the intercept, with where its columns are among those estimated."""
    position_of = {j: i for i, j in enumerate(fit.qr.kept.tolist())}
    found = []
    for term in _terms(fit):
        if positions := [position_of[j] for j in term.columns if j in position_of]:
            found.append((term.label, positions))
    return found


def sequential(fit: Fit) -> pd.DataFrame:
    """Test each term by what it explains of y that the terms before it did not."""
    terms = term_positions(fit)
    slopes = [i for _, positions in terms for i in positions]
    # The intercept counts as fitted first, wherever a matrix has it.
    order = [i for i in range(fit.rank) if i not in slopes] + slopes
    explained = np.empty(fit.rank)
    explained[order] = qr_triangle(fit.qr.R[:, order], fit.qr.Qty)[:-1, -1] ** 2
    rows = [_Row(label, len(positions), explained[positions].sum()) for label, positions in terms]
    return _table(fit, rows)


def _containing(term: _Term, terms: list[_Term]) -> list[int]:
    """Return the columns of the interactions that a term is part of."""
    columns = []
    for other in terms:
        if term.variables < other.variables:  # a proper subset, as {a} is of {a, b}
            columns += other.columns
    return columns


def type_2(fit: Fit) -> pd.DataFrame:
    """Test each term by fitting it last, in a model without the interactions that contain it."""
    terms = _terms(fit)
    X, y = fit.qr.full_triangle[:, :-1], fit.qr.full_triangle[:, -1]  # these stand in for the table
    rows = []
    for term in terms:
        others = np.delete(np.arange(len(fit.names)), term.columns + _containing(term, terms))
        row = _Row(term.label, 0, np.nan)  # unless it has a column that is not aliased
        if X[:, term.columns].any():
            qr = decompose(X[:, [*others, *term.columns]], y, fit.qr.tol)
            explained = qr.Qty[qr.kept >= len(others)] ** 2
            if len(explained) > 0:
                row = _Row(term.label, len(explained), explained.sum())
        rows.append(row)
    return _table(fit, rows)


def robust_type_2(fit: Fit) -> pd.DataFrame:
    """Test each term by what it adds to the Wald statistic of the interactions that contain it."""
    if fit.rank < len(fit.names):
        raise InputError(
            "Robust tests of terms need every coefficient, and some are aliased.\n"
            "fit.notes says with what; remove one of the terms involved."
        )
    terms = _terms(fit)
    rows = []
    for term in terms:
        higher = _containing(term, terms)
        wald = fit.wald(np.array(term.columns + higher)) - fit.wald(np.array(higher, dtype=int))
        # F is wald / df, which the table works out from the sum of squares that would give it.
        rows.append(_Row(term.label, len(term.columns), wald * fit.sigma**2))
    return _table(fit, rows).assign(sum_sq=np.nan, mean_sq=np.nan)


def _table(fit: Fit, rows: list[_Row]) -> pd.DataFrame:
    rows = [*rows, _Row("Residuals", fit.df_residual, fit.rss)]
    df = np.array([row.df for row in rows])
    sum_sq = np.array([row.sum_sq for row in rows])
    with np.errstate(all="ignore"):
        mean_sq = sum_sq / df
        f = np.append(mean_sq[:-1] / mean_sq[-1], np.nan)
    p = fdtrc(df, fit.df_residual, f)
    table = {"df": df, "sum_sq": sum_sq, "mean_sq": mean_sq, "f_value": f, "p_value": p}
    return pd.DataFrame(table, index=[row.label for row in rows])
