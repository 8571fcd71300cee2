"""One categorical covariate, coded four ways."""

from collections.abc import Callable
from functools import cache

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from teachkit.datasets import births
from teachkit.explore.live.controls import choice, menu
from teachkit.explore.live.drawing import (
    moving,
    moving_text,
    number,
    segments,
    short,
    short_number,
    span,
    without_rounding_error,
)
from teachkit.explore.live.explorer import Explorer
from teachkit.explore.live.figure import LiveFigure, house_style
from teachkit.explore.live.rows import MOST_STILL_POINTS, dots, sample_note, some_rows
from teachkit.explore.parts.models import chosen_fit, design_of
from teachkit.model.fit import Fit
from teachkit.model.fitting import ols
from teachkit.plots.style import BLUE, GREY, VERMILION
from teachkit.support.arrays import Floats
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
    draw_table = _table_panel(table, levels, fit.nobs)

    rows = some_rows(fit.nobs, MOST_STILL_POINTS)
    jitter = np.random.default_rng(0).uniform(-0.2, 0.2, len(rows))
    plot.plot(group[rows] + jitter, fit.y[rows], "o", color="#808080", **dots(len(rows)))
    _draw_means(plot, fit, levels, means)
    plot.set_ylim(span(fit.y[rows], means))
    fitted = moving(plot, "fitted", color=VERMILION, linewidth=3)

    @cache
    def refit(coding: str, reference: int) -> tuple[list[str], Floats, Floats]:
        names, X = _coded(coding, levels, reference)
        coef = ols(X[group], fit.y).coef
        return names, X, without_rounding_error(coef, np.abs(fit.y).max())

    def update(coding: str, reference: int) -> str:
        names, X, coef = refit(coding, reference)
        draw_table(names, X, coef)
        heights = X @ np.nan_to_num(coef)
        fitted.set_data(*segments(np.arange(k) - 0.35, heights, np.arange(k) + 0.35, heights))
        sentence = _sentence(coding, levels[reference], names[-1], coef)
        return sentence + sample_note(len(rows), fit.nobs)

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


def _coded(coding: str, levels: list[str], reference: int) -> tuple[list[str], Floats]:
    """Return the names of the columns of X, and its row for each level."""
    k = len(levels)
    order = [reference, *(level for level in range(k) if level != reference)]
    names, dummies, ones = [levels[level] for level in order], np.eye(k)[:, order], np.ones(k)
    if coding == "Reference level":
        return ["Intercept", *names[1:]], np.column_stack([ones, dummies[:, 1:]])
    if coding == "All levels":
        return ["Intercept", *names], np.column_stack([ones, dummies])
    if coding == "No intercept":
        return names, dummies
    codes = dummies @ np.arange(1, k + 1)
    return ["Intercept", "code"], np.column_stack([ones, codes])


def _table_panel(
    ax: Axes, levels: list[str], n: int
) -> Callable[[list[str], Floats, Floats], None]:
    """Return a function that writes out X, with its columns' names and coefficients."""
    k = len(levels)
    ax.set(title="X: one row for each level", xlim=(-1.7, k + 0.5), ylim=(k + 1.9, -1.5))
    ax.set_axis_off()
    ax.hlines([-0.5, k - 0.5], -1.7, k + 0.5, color=GREY, linewidth=1)
    width = 36 // (k + 1) + 1  # letters that fit in a column
    for row, name in enumerate([*levels, "coefficient"]):
        ax.text(-1.7, row, short(name, max(11, width)), va="center", size=10.5 if k < 5 else 9.5)
    ones = moving(ax, "ones", "s", color=BLUE, alpha=0.2, markersize=19)
    style = {"ha": "center", "va": "center", "size": 11 if k < 5 else 9}
    # Each column has a cell for its name, one for each level, and one for its coefficient.
    columns = [
        [moving_text(ax, f"cell {row} {j}", j, row, **style) for row in range(-1, k + 1)]
        for j in range(k + 1)
    ]
    shape = moving_text(ax, "rank", -1.7, k + 1.3, weight="bold", size=12)

    def draw(names: list[str], X: Floats, coef: Floats) -> None:
        for j, cells in enumerate(columns):
            texts = [""] * len(cells)
            if j < len(names):
                name = names[j] if names[j] == "Intercept" else short(names[j], width)
                estimate = "NA" if np.isnan(coef[j]) else short_number(coef[j], 4, width)
                texts = [name, *map(number, X[:, j]), estimate]
            for cell, text in zip(cells, texts, strict=True):
                cell.set_text(text)
        ones.set_data(*np.nonzero(X.T))
        rank = np.count_nonzero(~np.isnan(coef))
        shape.set_text(f"X is {n:,} × {len(coef)}, and its rank is {rank}")
        shape.set_color(VERMILION if rank < len(coef) else "black")

    return draw


def _births() -> pd.DataFrame:
    """The course compares the others with the largest group, not the first in the alphabet."""
    return births().astype({"race": pd.CategoricalDtype(["white", "black", "other"])})


def _groups(fit: Fit) -> tuple[list[str], np.ndarray]:
    """Return the factor's levels, and the number of each row's level."""
    design = design_of(fit)
    if len(design.variables) != 1 or len(design.levels) != 1:
        raise InputError(
            'This explorer needs one categorical covariate, as in "y ~ group", but '
            f"{fit.formula!r} has the coefficients {listing(fit.names)}.\n"
            'If the groups are stored as numbers, write "y ~ factor(group)".'
        )
    (levels,) = design.levels.values()
    if len(levels) > MOST_LEVELS:
        raise InputError(
            f"This explorer has room for {MOST_LEVELS} levels, but {fit.formula!r} has "
            f"{len(levels):,}.\nMerge some levels, or keep the rows of a few."
        )
    # Column j is the dummy of level j. Column 0, even if it is the intercept, adds nothing.
    return list(levels), (fit.X @ np.arange(len(levels))).astype(int)


def _draw_means(ax: Axes, fit: Fit, levels: list[str], means: np.ndarray) -> None:
    ax.plot(means, "D", color="black", markersize=8, gid="means")
    ax.set(title="Group means ◆ and fitted means", ylabel=short(fit.response))
    ax.plot(  # the key to the fitted means, after the title
        [0.84, 0.93],
        [1.045, 1.045],
        color=VERMILION,
        linewidth=3,
        transform=ax.transAxes,
        clip_on=False,
    )
    ax.set(xlim=(-0.6, len(levels) - 0.4))
    ax.set_xticks(range(len(levels)), [short(level, 42 // len(levels)) for level in levels])


def _sentence(coding: str, first: str, last: str, coef: Floats) -> str:
    if coding == "Reference level":
        return (
            f"The intercept, {number(coef[0])}, is the mean for {first!r}, and every other "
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
        f"Codes used as numbers force one step of {number(coef[1])} from each level to the "
        "next, so with three or more levels the fit can miss the means, and depends on their order."
    )
