"""F tests: of each term in turn, or of one model against a larger one."""

import itertools

import numpy as np
import pandas as pd
from scipy.special import fdtrc

from teachkit.model.fit import Fit, require_fit
from teachkit.support.arrays import Floats
from teachkit.support.errors import InputError, short_traceback
from teachkit.support.qr import augmented_r, column_lengths


@short_traceback
def anova(fit: Fit, *others: Fit) -> pd.DataFrame:
    """Return a table of F tests. In R: `anova(fit)` or `anova(small, large)`.

    For one model, each row tests a term given those before it: `df`, `sum_sq`, `mean_sq`,
    `f_value`, `p_value`, and a last row of Residuals. For nested models, each row tests a model
    against the one above: `df_residual`, `rss`, `df`, `sum_sq`, `f_value`, `p_value`.

    >>> import teachkit as tk
    >>> trees = tk.load("trees")
    >>> small, large = tk.lm("Volume ~ Girth", trees), tk.lm("Volume ~ Girth + Height", trees)
    >>> anova(small, large).round(4).iloc[1][["f_value", "p_value"]].tolist()
    [6.7943, 0.0145]
    """
    fits = [require_fit(each, "anova") for each in (fit, *others)]
    return _nested(fits) if others else _sequential(fit)


def term_positions(fit: Fit) -> list[tuple[str, list[int]]]:
    """Return each term but the intercept, with where its columns are among those estimated."""
    if fit.design:
        spans = [(term.label, term.columns) for term in fit.design.terms]
    else:
        varies = np.ptp(fit.X, axis=0) > 0
        spans = [(name, range(j, j + 1)) for j, name in enumerate(fit.names) if varies[j]]
    position = {j: i for i, j in enumerate(fit.qr.kept.tolist())}
    found = [(label, [position[j] for j in columns if j in position]) for label, columns in spans]
    return [(label, positions) for label, positions in found if positions]


def _effects_after_intercept(fit: Fit, terms: list[tuple[str, list[int]]]) -> Floats:
    """Return Qᵀy as if the intercept had been fitted first, wherever a matrix has it."""
    order = [i for _, positions in terms for i in positions]
    order = [i for i in range(fit.rank) if i not in order] + order
    return augmented_r(fit.qr.R[:, order], fit.qr.Qty)[np.argsort(order), -1]


def _sequential(fit: Fit) -> pd.DataFrame:
    terms = term_positions(fit)
    gains = (_effects_after_intercept(fit, terms) ** 2).tolist()
    df = np.array([len(positions) for _, positions in terms] + [fit.df_residual])
    sum_sq = np.array([sum(gains[i] for i in positions) for _, positions in terms] + [fit.rss])
    with np.errstate(all="ignore"):
        mean_sq = sum_sq / df
        f = np.append(mean_sq[:-1] / mean_sq[-1], np.nan)
    table = {"df": df, "sum_sq": sum_sq, "mean_sq": mean_sq, "f_value": f}
    table["p_value"] = fdtrc(df, fit.df_residual, f)
    return pd.DataFrame(table, index=[label for label, _ in terms] + ["Residuals"], copy=False)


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
    small, large = sorted([first, second], key=lambda fit: fit.rank)
    # A model's residuals are at right angles to every column of any model nested in it.
    overlap = np.abs(large.solution.residuals @ small.X)
    lengths = column_lengths(small.qr.augmented)
    if np.any(overlap > lengths[:-1] * (1e-7 * large.rss**0.5 + 1e-12 * lengths[-1])):
        raise InputError(
            f"{small.call} is not nested in {large.call}, so an F test does not apply.\n"
            "The larger model must contain all of the smaller one. Otherwise compare fit.aic."
        )
