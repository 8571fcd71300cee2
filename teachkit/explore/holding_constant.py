"""Slide the other covariates out of both axes: a marginal slope becomes a partial one."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.text import Text

from teachkit.explore.live.controls import choice, slider
from teachkit.explore.live.drawing import legend, moving, number, short, span
from teachkit.explore.live.explorer import Explorer
from teachkit.explore.live.figure import LiveFigure, house_style
from teachkit.explore.live.rows import dots, sample_note, some_rows
from teachkit.explore.parts.models import PENGUIN_LENGTHS, chosen_fit, chosen_slope, require_slopes
from teachkit.model.solution import solve
from teachkit.plots.style import BLUE, GREY, VERMILION
from teachkit.support.arrays import Floats
from teachkit.support.errors import short_traceback

PERCENTS = np.arange(201) / 2


class Mark(NamedTuple):
    """How a group of rows is drawn, and shown in the key."""

    name: str
    colour: str
    marker: str
    symbol: str


LOW = Mark("low", BLUE, "v", "▼")
MIDDLE = Mark("middle", "#888888", "o", "●")
HIGH = Mark("high", VERMILION, "^", "▲")


@short_traceback
@house_style()
def holding_constant(
    formula: str | None = None, data: pd.DataFrame | None = None, *, covariate: str | None = None
) -> Explorer:
    """Return an explorer that turns a scatter plot into an added-variable plot.

    The formula needs two or more covariates. `covariate` names the coefficient to look at, the
    first by default; all the others are held constant.

    >>> holding_constant().sentence.split(",")[0]
    'Nothing held constant: the slope of bill_length_mm is 87.4'
    """
    fit = chosen_fit(formula, data, course=(PENGUIN_LENGTHS, "penguins"))
    require_slopes(fit, 2, np.inf, needs='two or more covariates, as in "y ~ x1 + x2"')
    j = chosen_slope(fit, covariate, among=fit.names[1:])
    name = fit.names[j]
    others = [other for other in fit.names[1:] if other != name]
    held = others[0] if len(others) == 1 else "the rest of the model"
    # Split both x and y into the part that the rest of the model explains, and what is left.
    pair, rest = np.column_stack([fit.X[:, j], fit.y]), np.delete(fit.X, j, axis=1)
    mean = pair.mean(axis=0)
    unexplained = np.column_stack([solve(rest, column).residuals for column in pair.T])
    explained = pair - mean - unexplained
    # Four rows with the same sums of squares and products as all n, so slopes cost nothing.
    short_table = np.asarray(np.linalg.qr(np.column_stack([pair - mean, explained]), mode="r"))

    def shares(percent: float, axes: str) -> np.ndarray:
        """Return how much of the explained part is taken out of x, and out of y."""
        share = percent / 100
        return np.array([share if axes == "Both axes" else 0, share])

    def slope_at(percent: float, axes: str) -> float:
        x, y = (short_table[:, :2] - shares(percent, axes) * short_table[:, 2:]).T
        return float(x @ y / (x @ x))

    figure = LiveFigure(widths=(3, 2), height=390)
    plot, history = figure.axes
    rows = some_rows(fit.nobs)
    ends = np.array(span(pair[:, 0], mean[0] + unexplained[:, 0]))
    plot.set(xlim=ends, ylim=span(fit.y, mean[1] + unexplained[:, 1]), xlabel=short(name, 40))
    plot.set(ylabel=short(fit.response), title=f"Marked by {short(held)}")
    if len(others) == 1:
        group, marks = _groups(rest[rows, 1])
        words = [_range_in_words(rest[rows[group == k], 1]) for k in range(len(marks))]
    else:
        # Rounding lets rows that are alike in the rest of the model fall in one group.
        group, marks = _groups(np.round(explained[rows, 1] / fit.y.std(), 9))
        words = [mark.name for mark in marks]
    style = dots(len(rows)) | {"alpha": 0.85, "markersize": 5.5}
    clouds = [moving(plot, mark.name, mark.marker, color=mark.colour, **style) for mark in marks]
    key = {f"{mark.symbol} {word}": mark.colour for mark, word in zip(marks, words, strict=True)}
    legend(plot, key)
    line = moving(plot, "line", color="black", linewidth=3)

    curves = {axes: [slope_at(at, axes) for at in PERCENTS] for axes in ("Both axes", "y only")}
    partial = fit.coef.iloc[j]
    marginal = slope_at(0, "Both axes")
    answer = _mark_slopes(history, marginal, partial, span(*curves.values(), 0, pad=0.12))
    curve = moving(history, "slopes", color="black")
    here = moving(history, "slope", "o", color="black", markersize=9)

    def update(percent: float, axes: str) -> str:
        points = pair[rows] - shares(percent, axes) * explained[rows]
        for which, cloud in enumerate(clouds):
            cloud.set_data(*points[group == which].T)
        slope = slope_at(percent, axes)
        line.set_data(ends, mean[1] + slope * (ends - mean[0]))
        curve.set_data(PERCENTS, curves[axes])
        here.set_data([percent], [slope])
        answer.set_visible(percent == 100)  # until then it is a number to predict
        reading = f"the slope of {name} is {number(slope, 3)}"
        return _sentence(percent, axes, held, reading, partial) + sample_note(len(rows), fit.nobs)

    return Explorer(
        "Holding other things constant",
        figure,
        update,
        controls={
            "percent": slider("Share taken out", PERCENTS, 0, show="{:g}%".format),
            "axes": choice("Out of", curves),
        },
        presets={
            "Halfway": {"percent": 50, "axes": "Both axes"},
            "Held constant": {"percent": 100, "axes": "Both axes"},
            "Forget the x axis": {"percent": 100, "axes": "y only"},
        },
        main_controls={"percent": 51, "axes": None},
    )


def _groups(values: Floats) -> tuple[np.ndarray, list[Mark]]:
    """Split rows into up to three groups. Return each row's, and a mark for each group."""
    distinct = np.unique(values)
    if len(distinct) <= 3:
        cuts = distinct[:-1]
    else:
        # If the largest value fills a third by itself, cut just below it.
        cuts = np.minimum(np.quantile(values, [1 / 3, 2 / 3]), distinct[-2])
    # A value that equals a cut goes below it, so equal values stay together.
    found, group = np.unique(np.digitize(values, cuts, right=True), return_inverse=True)
    marks = {1: [MIDDLE], 2: [LOW, HIGH], 3: [LOW, MIDDLE, HIGH]}
    return group, marks[len(found)]


def _range_in_words(values: Floats) -> str:
    low, high = number(values.min(), 5), number(values.max(), 5)
    return low if low == high else f"{low} to {high}"


def _mark_slopes(ax: Axes, marginal: float, partial: float, limits: tuple[float, float]) -> Text:
    """Mark the slope at each end, and return the text that gives the model's."""
    ax.set(title="The slope", xlabel="% taken out", xlim=(-4, 104), ylim=limits)
    ax.hlines([marginal, partial], -4, 104, color=GREY, linestyle="--", linewidth=1.2)
    # The upper line is named above and the lower one below, so the names never meet.
    gap = 0.015 * (limits[1] - limits[0])
    above, below = gap, -3.5 * gap
    marginal_lift, partial_lift = (above, below) if marginal > partial else (below, above)
    ax.text(102, marginal + marginal_lift, f"alone: {number(marginal, 3)}", ha="right", color=GREY)
    ax.text(0, partial + partial_lift, "in the model", color=GREY)
    return ax.text(36, partial + partial_lift, number(partial, 3), color=GREY, animated=True)


def _sentence(percent: float, axes: str, held: str, reading: str, partial: float) -> str:
    if percent == 0:
        return f"Nothing held constant: {reading}, which includes what it shares with {held}."
    if percent < 100:
        return f"With {percent:g}% of what {held} explains taken out of {axes.lower()}, {reading}."
    if axes == "y only":
        advice = f"To get the model's {number(partial, 3)}, take it out of x too."
        return f"With {held} out of y only, {reading}. {advice}"
    return f"With {held} held constant, {reading}: exactly its coefficient in the model."
