"""Slide the other covariates out of both axes: a marginal slope becomes a partial one."""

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
from teachkit.least_squares import qr_triangle
from teachkit.model.solution import solve
from teachkit.plots.style import BLUE, GREY, VERMILION
from teachkit.support.arrays import Floats
from teachkit.support.errors import short_traceback

PERCENTS = np.arange(201) / 2
MARKS = [("low", BLUE, "v", "▼"), ("middle", "#888888", "o", "●"), ("high", VERMILION, "^", "▲")]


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
    name, only_one = fit.names[j], len(fit.names) == 3
    held = fit.names[3 - j] if only_one else "the rest of the model"
    pair, rest = np.column_stack([fit.X[:, j], fit.y]), np.delete(fit.X, j, axis=1)
    mean = pair.mean(axis=0)
    unexplained = np.column_stack([solve(rest, column).residuals for column in pair.T])
    explained = pair - mean - unexplained
    # Four rows with the same sums of squares and products as all n, so slopes cost nothing.
    few = qr_triangle(np.column_stack([pair - mean, explained[:, 0]]), explained[:, 1])

    def shares(percent: float, axes: str) -> np.ndarray:
        return np.array([axes == "Both axes", 1]) * percent / 100

    def slope_at(percent: float, axes: str) -> float:
        x, y = (few[:, :2] - shares(percent, axes) * few[:, 2:]).T
        return float(x @ y / (x @ x))

    figure = LiveFigure(widths=(3, 2), height=390)
    plot, history = figure.axes
    rows = some_rows(fit.nobs)
    ends = np.array(span(pair[:, 0], mean[0] + unexplained[:, 0]))
    plot.set(xlim=ends, ylim=span(fit.y, mean[1] + unexplained[:, 1]), xlabel=short(name, 40))
    plot.set(ylabel=short(fit.response), title=f"Marked by {short(held)}")
    # Rounding lets rows that are alike in the rest of the model fall in one group.
    predicted = np.round(explained[rows, 1] / fit.y.std(), 9)
    group, words = _groups(rest[rows, 1] if only_one else predicted, in_figures=only_one)
    marks = MARKS if len(words) == 3 else MARKS[::2]
    style = dots(len(rows)) | {"alpha": 0.85, "markersize": 5.5}
    clouds = [moving(plot, word, shape, color=colour, **style) for word, colour, shape, _ in marks]
    key = zip(marks, words, strict=False)
    legend(plot, {f"{glyph} {word}": colour for (_, colour, _, glyph), word in key})
    line = moving(plot, "line", color="black", linewidth=3)

    curves = {axes: [slope_at(at, axes) for at in PERCENTS] for axes in ("Both axes", "y only")}
    partial = fit.coef.iloc[j]
    answer = _mark_slopes(
        history, curves["Both axes"][0], partial, span(*curves.values(), 0, pad=0.12)
    )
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
        return _story(percent, axes, held, reading, partial) + sample_note(len(rows), fit.nobs)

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


def _groups(values: Floats, *, in_figures: bool) -> tuple[np.ndarray, list[str]]:
    """Split rows into up to three groups, and name them. Equal values stay together."""
    distinct = np.unique(values)
    tops = distinct if len(distinct) <= 3 else np.quantile(values, [1 / 3, 2 / 3])
    # If the largest value fills a third by itself, cut just below it.
    tops = np.minimum(tops, distinct[max(len(distinct) - 2, 0)])
    found, group = np.unique(np.digitize(values, tops, right=True), return_inverse=True)
    if not in_figures:
        return group, ["low", "middle", "high"] if len(found) == 3 else ["low", "high"]
    ends = [np.quantile(values[group == k], [0, 1]) for k in range(len(found))]
    return group, [" to ".join(dict.fromkeys(number(end, 5) for end in pair)) for pair in ends]


def _mark_slopes(ax: Axes, marginal: float, partial: float, limits: tuple[float, float]) -> Text:
    ax.set(title="The slope", xlabel="% taken out", xlim=(-4, 104), ylim=limits)
    lift = 0.015 * (limits[1] - limits[0])
    ax.text(102, marginal + lift, f"alone: {number(marginal, 3)}", ha="right", color=GREY)
    ax.hlines([marginal, partial], -4, 104, color=GREY, linestyle="--", linewidth=1.2)
    ax.text(0, partial + lift, "in the model", color=GREY)
    return ax.text(36, partial + lift, number(partial, 3), color=GREY, animated=True)


def _story(percent: float, axes: str, held: str, reading: str, partial: float) -> str:
    if percent == 0:
        return f"Nothing held constant: {reading}, which includes what it shares with {held}."
    if percent < 100:
        return f"With {percent:g}% of what {held} explains taken out of {axes.lower()}, {reading}."
    if axes == "y only":
        advice = f"To get the model's {number(partial, 3)}, take it out of x too."
        return f"With {held} out of y only, {reading}. {advice}"
    return f"With {held} held constant, {reading}: exactly its coefficient in the model."
