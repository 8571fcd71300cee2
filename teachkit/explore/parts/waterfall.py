"""A prediction as a sum: a bar for each term, which starts where the last one ended."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes

from teachkit.explore.live.drawing import (
    moving,
    moving_text,
    number,
    segments,
    short,
    span,
    without_rounding_error,
)
from teachkit.explore.parts.models import design_of
from teachkit.model.fit import Fit
from teachkit.plots.style import BLUE, GREY, VERMILION
from teachkit.support.arrays import Floats

MOST_BARS = 8


def waterfall(ax: Axes, fit: Fit, in_view: list[Floats]) -> Callable[[Floats], None]:
    """Return a function that draws a row of X. The data's rows and those `in_view` fit."""
    names, first_columns = _bars(fit)

    def amounts_of(X: Floats) -> Floats:
        """Add up each bar's columns times their coefficients."""
        return np.add.reduceat(X * fit.solution.coef, first_columns, axis=-1)

    running_totals = amounts_of(np.vstack([fit.X, *in_view])).cumsum(axis=1)
    places, last_place = np.arange(len(names)), len(names)
    ax.set(title="The sum", xlabel=short(fit.response))
    ax.set(xlim=span(running_totals, 0, pad=0.12), ylim=(last_place + 0.6, -0.6))
    ax.set_yticks([*places, last_place], [*(short(name, 18) for name in names), "prediction"])
    ax.locator_params("x", nbins=4)
    ax.axvline(0, color=GREY, linewidth=1)
    thickness = min(20, 130 / (len(names) + 1))
    rises = moving(ax, "rises", color=BLUE, linewidth=thickness)
    falls = moving(ax, "falls", color=VERMILION, linewidth=thickness)
    total = moving(ax, "total", color=GREY, linewidth=thickness)
    joins = moving(ax, "joins", color="black", linewidth=0.75)
    beside = {"transform": ax.get_yaxis_transform(), "ha": "right", "va": "center"}
    readings = [
        moving_text(ax, f"amount {place}", 1.39, place, **beside) for place in range(last_place)
    ]
    answer = moving_text(ax, f"amount {last_place}", 1.39, last_place, weight="bold", **beside)

    def draw(row: Floats) -> None:
        amounts = without_rounding_error(amounts_of(row), fit.sigma)
        ends = amounts.cumsum()
        starts = ends - amounts
        for bars, which in [(rises, amounts > 0), (falls, amounts < 0)]:
            bars.set_data(*segments(starts[which], places[which], ends[which], places[which]))
        total.set_data([0, ends[-1]], [last_place, last_place])
        joins.set_data(*segments(ends, places, ends, places + 1))
        for reading, amount in zip(readings, amounts, strict=True):
            reading.set_text(_reading("−" if amount < 0 else "+", abs(amount)))
        answer.set_text(_reading("=", ends[-1]))

    return draw


def _bars(fit: Fit) -> tuple[list[str], list[int]]:
    """Return each bar's name, and its first column of X. The last bar takes any terms left over."""
    terms = design_of(fit).terms
    names = [term.label for term in terms]
    first_columns = [term.columns.start for term in terms]
    if fit.has_intercept:
        names, first_columns = ["intercept", *names], [0, *first_columns]
    if len(names) > MOST_BARS:
        names = [*names[: MOST_BARS - 1], "other terms"]
    return names, first_columns[:MOST_BARS]


def _reading(sign: str, value: float) -> str:
    return "" if np.isnan(value) else f"{sign} {number(value, 5)}"
