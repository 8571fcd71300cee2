"""F tests: of each term in turn, or of one model against a larger one."""

import itertools

import numpy as np
import pandas as pd
from scipy.special import fdtrc

from teachkit.model.fit import Fit, require_fit
from teachkit.model.qr import column_lengths
from teachkit.model.solution import weighted
from teachkit.model.term_tests import robust_type_2, sequential, type_2
from teachkit.support.errors import InputError, short_traceback


@short_traceback
def anova(fit: Fit, *others: Fit, type: int = 1) -> pd.DataFrame:
    """Return a table of F tests. In R: `anova(fit)` or `anova(small, large)`.

    For one model, each row tests a term given those before it: `df`, `sum_sq`, `mean_sq`,
    `f_value`, `p_value`, and a last row of Residuals. For nested models, each row tests a model
    against the one above: `df_residual`, `rss`, `df`, `sum_sq`, `f_value`, `p_value`.

    With `type=2`, each term is tested given all the others that do not contain it, so their order
    does not matter. In R: `car::Anova(fit)`. It is the only table for a fit with robust standard
    errors, and then has Wald tests and no sums of squares.

    >>> import teachkit as tk
    >>> trees = tk.load("trees")
    >>> small, large = tk.lm("Volume ~ Girth", trees), tk.lm("Volume ~ Girth + Height", trees)
    >>> anova(small, large).round(4).iloc[1][["f_value", "p_value"]].tolist()
    [6.7943, 0.0145]
    """
    fits = [require_fit(each, "anova") for each in (fit, *others)]
    if type not in (1, 2, "I", "II"):
        raise InputError(f"type must be 1 (each term in turn) or 2 (each last), not {type!r}.")
    if type in (2, "II"):
        if others:
            raise InputError("type=2 tests the terms of one model. To compare two, leave it out.")
        return robust_type_2(fit) if fit.se else type_2(fit)
    if robust := [each.se for each in fits if each.se]:
        raise InputError(
            f"These F tests compare sums of squares, which assumes the constant spread that "
            f"se={robust[0]!r} does not.\nTo test each term robustly, use tk.anova(fit, type=2)."
        )
    return _nested(fits) if others else sequential(fit)


def _nested(fits: list[Fit]) -> pd.DataFrame:
    for pair in itertools.pairwise(fits):
        _require_comparable(*pair)
    largest = max(fits, key=lambda fit: fit.rank)
    df_residual = np.array([fit.df_residual for fit in fits])
    rss = np.array([fit.rss for fit in fits])
    df, sum_sq = (np.append(np.nan, each[:-1] - each[1:]) for each in (df_residual, rss))
    with np.errstate(all="ignore"):
        f = np.where(df == 0, np.nan, np.maximum(sum_sq / df, 0) / largest.sigma**2)
    table = {"df_residual": df_residual, "rss": rss, "df": df, "sum_sq": sum_sq, "f_value": f}
    table["p_value"] = fdtrc(np.abs(df), largest.df_residual, f)
    return pd.DataFrame(table, index=[fit.formula or fit.call for fit in fits], copy=False)


def _require_comparable(first: Fit, second: Fit) -> None:
    same_y = np.array_equal(first.y, second.y)
    if not same_y and first.nobs == second.nobs and first.response != second.response:
        raise InputError(
            f"The models have different responses, {first.response} and {second.response}, so "
            "their sums of squares cannot be compared.\nUse the same response in both."
        )
    if not same_y:
        raise InputError(
            f"The models were fitted on different rows: {first.nobs} for {first.call} and "
            f"{second.nobs} for {second.call}.\nKeep the rows that are complete for the larger "
            "model, with data.dropna(subset=[...]), and fit both on that one table."
        )
    ones = np.ones(len(first.y))
    if not np.array_equal(weighted(ones, first.weights), weighted(ones, second.weights)):
        raise InputError(
            "The models have different weights, so their sums of squares cannot be compared.\n"
            "Give both the same weights."
        )
    small, large = sorted([first, second], key=lambda fit: fit.rank)
    # A model's residuals are at right angles to every column of any model nested in it.
    overlap = np.abs(large.solution.residuals @ small.weighted_X)
    lengths = column_lengths(small.qr.full_triangle)
    if np.any(overlap > lengths[:-1] * (1e-7 * large.rss**0.5 + 1e-12 * lengths[-1])):
        raise InputError(
            f"{small.call} is not nested in {large.call}, so an F test does not apply.\n"
            "The larger model must contain all of the smaller one. Otherwise compare fit.aic."
        )
