"""One categorical covariate, coded four ways."""

from functools import cache

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from teachkit.datasets import births
from teachkit.explore.live.controls import choice, menu
from teachkit.explore.live.drawing import moving, moving_text, number, segments, short, span
from teachkit.explore.live.explorer import Explorer
from teachkit.explore.live.figure import LiveFigure, house_style
from teachkit.explore.live.rows import MOST_STILL_POINTS, dots, sample_note, some_rows
from teachkit.explore.parts.models import chosen_fit, design_of
from teachkit.model.fit import Fit
from teachkit.model.fitting import ols
from teachkit.plots.style import BLUE, GREY, VERMILION
from teachkit.support.errors import InputError, listing, short_traceback

CODINGS = ("Reference level", "All levels", "No intercept", "Integer codes")
MOST_LEVELS = 6


@short_traceback
@house_style()
def coding(formula: str | None = None, data: pd.DataFrame | None = None) -> Explorer:
    """Return an explorer that shows X, its rank, the coefficients and the fitted means together.

    The formula needs one categorical covariate, with two to six levels.

    >>> coding().sentence.split(", and")[0]
    "The intercept, 3,103, is the mean for 'white'"
    """
    fit = chosen_fit(formula, data, course=("bwt_grams ~ race", _births()))
    levels, group = _groups(fit)
    k, counts = len(levels), np.bincount(group)
    means = np.bincount(group, fit.y) / counts

    figure = LiveFigure(widths=(11, 9), height=360)
    table, plot = figure.axes
    figure.set_margins(table, left=10, bottom=16, right=16)
    table.set(title="X: one row for each level", xlim=(-1.7, k + 0.5), ylim=(k + 1.9, -1.5))
    table.set_axis_off()
    table.hlines([-0.5, k - 0.5], -1.7, k + 0.5, color=GREY, linewidth=1)
    width = 36 // (k + 1) + 1  # letters that fit in a column
    for row, name in enumerate([*levels, "coefficient"]):
        table.text(-1.7, row, short(name, max(11, width)), va="center", size=10.5 if k < 5 else 9.5)
    ones = moving(table, "ones", "s", color=BLUE, alpha=0.2, markersize=19)
    style = {"ha": "center", "va": "center", "size": 11 if k < 5 else 9}
    cells = [
        [moving_text(table, f"cell {row} {j}", j, row, **style) for row in range(-1, k + 1)]
        for j in range(k + 1)
    ]
    rank = moving_text(table, "rank", -1.7, k + 1.3, weight="bold", size=12)

    rows = some_rows(fit.nobs, MOST_STILL_POINTS)
    jitter = np.random.default_rng(0).uniform(-0.2, 0.2, len(rows))
    plot.plot(group[rows] + jitter, fit.y[rows], "o", color="#808080", **dots(len(rows)))
    _draw_means(plot, fit, levels, means)
    plot.set_ylim(span(fit.y[rows], means))
    fitted = moving(plot, "fitted", color=VERMILION, linewidth=3)

    @cache
    def coded(coding: str, reference: int) -> tuple[pd.DataFrame, pd.Series, int]:
        order = [reference, *(level for level in range(k) if level != reference)]
        X = pd.DataFrame(np.eye(k)[:, order[coding == "Reference level" :]])
        X.columns = pd.Index([levels[level] for level in order[k - X.shape[1] :]])
        if coding == "Integer codes":
            X = pd.DataFrame({"code": np.argsort(order) + 1.0})
        if coding != "No intercept":
            X.insert(0, "Intercept", 1.0, allow_duplicates=True)
        refit = ols(X.to_numpy()[group], fit.y)
        return X, refit.coef, refit.rank

    def update(coding: str, reference: int) -> str:
        X, coef, independent = coded(coding, reference)
        rows_of_X, estimates = X.to_numpy(), coef.to_numpy()
        for j, column in enumerate(cells):
            texts = [""] * len(column)
            if j < len(coef):
                name = short(X.columns[j], max(width, 9 * (j == 0)))
                estimate = "NA" if np.isnan(estimates[j]) else number(estimates[j])
                texts = [name, *map(number, rows_of_X[:, j]), estimate]
            for cell, text in zip(column, texts, strict=True):
                cell.set_text(text)
        ones.set_data(*np.nonzero(rows_of_X.T))
        rank.set_text(f"X is {fit.nobs:,} × {len(coef)}, and its rank is {independent}")
        rank.set_color(VERMILION if independent < len(coef) else "black")
        heights = rows_of_X @ np.nan_to_num(estimates)
        fitted.set_data(*segments(np.arange(k) - 0.35, heights, np.arange(k) + 0.35, heights))
        return _story(coding, levels[reference], X.columns[-1], coef) + sample_note(
            len(rows), fit.nobs
        )

    options = [(level, position) for position, level in enumerate(levels)]
    return Explorer(
        "Coding a categorical covariate",
        figure,
        update,
        controls={
            "coding": choice("Coding", CODINGS),
            "reference": menu("First level", options),
        },
        presets={
            "Another reference": {"coding": "Reference level", "reference": 1},
            "The dummy trap": {"coding": "All levels"},
            "Codes as numbers": {"coding": "Integer codes", "reference": 0},
        },
        main_controls=["coding", "reference"],
    )


def _births() -> pd.DataFrame:
    """The course compares the others with the largest group, not the first in the alphabet."""
    return births().astype({"race": pd.CategoricalDtype(["white", "black", "other"])})


def _groups(fit: Fit) -> tuple[list[str], np.ndarray]:
    """Return the factor's levels, and the number of each row's level."""
    factors = list(design_of(fit).levels.values())
    dummies = fit.X[:, int(fit.has_intercept) :]
    if not len(factors) == len(design_of(fit).variables) == 1:
        raise InputError(
            'This explorer needs one categorical covariate, as in "y ~ group", but '
            f"{fit.formula!r} has the coefficients {listing(fit.names)}.\n"
            'If the groups are stored as numbers, write "y ~ factor(group)".'
        )
    if len(factors[0]) > MOST_LEVELS:
        raise InputError(
            f"This explorer has room for {MOST_LEVELS} levels, but {fit.formula!r} has "
            f"{len(factors[0]):,}.\nMerge some levels, or keep the rows of a few."
        )
    numbers = np.arange(int(fit.has_intercept), len(fit.names))
    return list(factors[0]), (dummies @ numbers).astype(int)


def _draw_means(ax: Axes, fit: Fit, levels: list[str], means: np.ndarray) -> None:
    ax.plot(means, "D", color="black", markersize=8, gid="means")
    ax.set(title="Group means ◆ and fitted means", ylabel=short(fit.response))
    ax.plot(
        [0.84, 0.93],
        [1.045, 1.045],
        color=VERMILION,
        linewidth=3,
        transform=ax.transAxes,
        clip_on=False,
    )
    ax.set(xlim=(-0.6, len(levels) - 0.4))
    ax.set_xticks(range(len(levels)), [short(level, 42 // len(levels)) for level in levels])


def _story(coding: str, first: str, last: str, coef: pd.Series) -> str:
    if coding == "Reference level":
        return (
            f"The intercept, {number(coef.iloc[0])}, is the mean for {first!r}, and every other "
            "coefficient is a difference from it. Another reference changes them, but not the fit."
        )
    if coding == "All levels":
        return (
            f"Rank deficient: the dummies add up to the intercept's column, so {last!r} "
            "adds nothing and cannot be estimated (NA). The fitted means are unchanged."
        )
    if coding == "No intercept":
        return "With no intercept, every level has a column, and its coefficient is its own mean."
    return (
        f"Codes used as numbers force one step of {number(coef.iloc[1])} from each level to the "
        "next, so with three or more levels the fit can miss the means, and depends on their order."
    )
