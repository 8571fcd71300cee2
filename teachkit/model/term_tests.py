"""An F test for each term of one model."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import fdtrc

from teachkit.least_squares import qr_triangle
from teachkit.model.fit import Fit
from teachkit.model.qr import decompose
from teachkit.support.arrays import Floats
from teachkit.support.errors import InputError


class _Span(NamedTuple):
    label: str
    columns: list[int]  # of X
    variables: set[str]


def _spans(fit: Fit) -> list[_Span]:
    if fit.design:
        return [_Span(t.label, list(t.columns), set(dict(t.parts))) for t in fit.design.terms]
    varies = np.ptp(fit.X, axis=0) > 0
    return [_Span(name, [j], {name}) for j, name in enumerate(fit.names) if varies[j]]


def term_positions(fit: Fit) -> list[tuple[str, list[int]]]:
    """Return each term but the intercept, with where its columns are among those estimated."""
    position = {j: i for i, j in enumerate(fit.qr.kept.tolist())}
    found = [(t.label, [position[j] for j in t.columns if j in position]) for t in _spans(fit)]
    return [(label, positions) for label, positions in found if positions]


def _effects_after_intercept(fit: Fit, terms: list[tuple[str, list[int]]]) -> Floats:
    """Return Qᵀy as if the intercept had been fitted first, wherever a matrix has it."""
    order = [i for _, positions in terms for i in positions]
    order = [i for i in range(fit.rank) if i not in order] + order
    return qr_triangle(fit.qr.R[:, order], fit.qr.Qty)[np.argsort(order), -1]


def sequential(fit: Fit) -> pd.DataFrame:
    terms = term_positions(fit)
    gains = (_effects_after_intercept(fit, terms) ** 2).tolist()
    rows = [(label, len(places), sum(gains[i] for i in places)) for label, places in terms]
    return _term_table(fit, rows)


def _containing(term: _Span, spans: list[_Span]) -> list[int]:
    """Return the columns of the interactions that a term is part of."""
    return [j for other in spans if term.variables < other.variables for j in other.columns]


def type_2(fit: Fit) -> pd.DataFrame:
    rows, spans, R = [], _spans(fit), fit.qr.full_triangle
    for term in spans:
        before = np.delete(np.arange(len(fit.names)), term.columns + _containing(term, spans))
        order = [*before, *term.columns]
        if not R[:, order].any():
            rows.append((term.label, 0, np.nan))
            continue
        qr = decompose(R[:, order], R[:, -1], fit.qr.tol)
        gains = qr.Qty[qr.kept >= len(before)] ** 2
        rows.append((term.label, len(gains), gains.sum() if len(gains) else np.nan))
    return _term_table(fit, rows)


def robust_type_2(fit: Fit) -> pd.DataFrame:
    if fit.rank < len(fit.names):
        raise InputError(
            "Robust tests of terms need every coefficient, and some are aliased.\n"
            "fit.notes says with what; remove one of the terms involved."
        )
    rows, spans = [], _spans(fit)
    for term in spans:
        higher = _containing(term, spans)
        gain = fit.wald(np.array(term.columns + higher)) - fit.wald(np.array(higher, dtype=int))
        rows.append((term.label, len(term.columns), gain * fit.sigma**2))
    return _term_table(fit, rows).assign(sum_sq=np.nan, mean_sq=np.nan)


def _term_table(fit: Fit, rows: list[tuple[str, int, float]]) -> pd.DataFrame:
    labels, df, sum_sq = zip(*rows, ("Residuals", fit.df_residual, fit.rss), strict=True)
    with np.errstate(all="ignore"):
        mean_sq = np.divide(sum_sq, df)
        f = np.append(mean_sq[:-1] / mean_sq[-1], np.nan)
    table = {"df": df, "sum_sq": sum_sq, "mean_sq": mean_sq, "f_value": f}
    return pd.DataFrame(table | {"p_value": fdtrc(df, fit.df_residual, f)}, index=list(labels))
