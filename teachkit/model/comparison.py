"""F tests: of each term in turn, or of one model against a larger one."""

import itertools

import numpy as np
import pandas as pd
from scipy.special import fdtrc

from teachkit.model.fit import Fit, require_fit
from teachkit.model.qr import column_lengths
from teachkit.model.solution import solve, weighted
from teachkit.model.term_tests import robust_type_2, sequential, type_2
from teachkit.support.arrays import Floats
from teachkit.support.errors import InputError, short_traceback


@short_traceback
def anova(fit: Fit, *others: Fit, type: int = 1) -> pd.DataFrame:
    """Return a table of F tests. In R: `anova(fit)` or `anova(small, large)`.

    For one model, each row tests a term given those before it: `df`, `sum_sq`, `mean_sq`,
    `f_value`, `p_value`, and a last row of Residuals. For nested models, each row tests a model
    against the one above: `df_residual`, `rss`, `df`, `sum_sq`, `f_value`, `p_value`. To test that
    the slope of x is 0.5, compare `I(y - 0.5 * x) ~ z` with `y ~ z + x`. In R: `offset(0.5 * x)`.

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
    df = _falls(df_residual)
    sum_sq = _falls(rss)
    with np.errstate(all="ignore"):
        f = np.where(df == 0, np.nan, np.maximum(sum_sq / df, 0) / largest.sigma**2)
    table = {"df_residual": df_residual, "rss": rss, "df": df, "sum_sq": sum_sq, "f_value": f}
    table["p_value"] = fdtrc(np.abs(df), largest.df_residual, f)
    return pd.DataFrame(table, index=[fit.formula or fit.call for fit in fits], copy=False)


def _falls(values: Floats) -> Floats:
    """Return how much each value falls from the one before; NaN for the first."""
    return np.append(np.nan, values[:-1] - values[1:])


def _require_comparable(first: Fit, second: Fit) -> None:
    """Refuse two models unless one is a special case of the other, on the same data."""
    small, large = sorted([first, second], key=lambda fit: fit.rank)
    if not np.array_equal(first.y, second.y) and not _differ_by_an_offset(small, large):
        raise _different_data_error(first, second)
    ones = np.ones(len(first.y))
    if not np.array_equal(weighted(ones, first.weights), weighted(ones, second.weights)):
        raise InputError(
            "The models have different weights, so their sums of squares cannot be compared.\n"
            "Give both the same weights."
        )
    if not _is_nested(small, large):
        raise InputError(
            f"{small.call} is not nested in {large.call}, so an F test does not apply.\n"
            "The larger model must contain all of the smaller one. Otherwise compare fit.aic."
        )


def _differ_by_an_offset(small: Fit, large: Fit) -> bool:
    """Say whether the responses differ only by a combination of the larger model's columns.

    Then `I(y - 0.5 * x) ~ z` is the case of `y ~ z + x` in which the slope of x is 0.5.
    """
    if len(small.y) != len(large.y) or large.df_residual == 0:
        return False
    offset = weighted(large.y - small.y, large.weights)
    unexplained = solve(large.weighted_X, offset, large.qr.tol).residuals
    return bool(np.linalg.norm(unexplained) <= _rounding_in_residuals(small, large))


def _is_nested(small: Fit, large: Fit) -> bool:
    """A model's residuals are at right angles to every column of any model nested in it."""
    overlaps = np.abs(large.solution.residuals @ small.weighted_X)
    lengths = column_lengths(small.qr.full_triangle[:, :-1])
    return bool(np.all(overlaps <= lengths * _rounding_in_residuals(small, large)))


def _rounding_in_residuals(small: Fit, large: Fit) -> float:
    """Return the most by which rounding could have moved the larger model's residuals."""
    length_of_y = max(np.linalg.norm(fit.qr.full_triangle[:, -1]) for fit in (small, large))
    return float(1e-7 * large.rss**0.5 + 1e-12 * length_of_y)


def _different_data_error(first: Fit, second: Fit) -> InputError:
    if first.nobs == second.nobs and first.response != second.response:
        return InputError(
            f"The models have different responses, {first.response} and {second.response}, so "
            "their sums of squares cannot be compared.\nUse the same response in both. If one has "
            "an offset subtracted, as in I(y - 0.5 * x), the larger model needs the term x."
        )
    return InputError(
        f"The models were fitted on different rows: {first.nobs} for {first.call} and "
        f"{second.nobs} for {second.call}.\nKeep the rows that are complete for the larger "
        "model, with data.dropna(subset=[...]), and fit both on that one table."
    )
