"""Gradient descent on a straight line: what the learning rate does."""

import math
from typing import Any

import numpy as np
import pandas as pd

from teachkit.datasets import simulated
from teachkit.explore.live.controls import log_values, play_button, slider
from teachkit.explore.live.drawing import HAIRLINE, legend, moving, number, segments, short, span
from teachkit.explore.live.explorer import Explorer
from teachkit.explore.live.figure import LiveFigure, house_style
from teachkit.explore.live.rows import MOST_STILL_POINTS, dots, sample_note, some_rows
from teachkit.explore.parts.contour_map import contour_map
from teachkit.explore.parts.models import chosen_fit, require_slopes
from teachkit.explore.parts.own_gradient import Gradient, OwnGradient
from teachkit.explore.parts.runs import (
    Landscape,
    after,
    by_iteration,
    cost_panel,
    drawn_steps,
    steps_slider,
    verdict,
)
from teachkit.plots.style import BLUE, GREEN, PURPLE, VERMILION
from teachkit.support.checks import learning_rate
from teachkit.support.errors import short_traceback

COURSE_RATES = [0.02, 0.1, 0.2, 0.25, 0.26, 0.5]
SHARES_OF_LIMIT = [0.08, 0.4, 0.8, 0.97, 1.01, 2]  # the same six stories on any other data
SAME_PATH = "Your gradient takes the right path."
AMBER = "#E69F00"


@short_traceback
@house_style()
def gradient_descent(
    formula: str | None = None,
    data: pd.DataFrame | None = None,
    *,
    alpha: float | None = None,
    num_iters: int = 100,
    gradient: Gradient | None = None,
) -> Explorer:
    """Return an explorer with sliders for the learning rate and the number of iterations.

    The formula needs one covariate. `alpha` and `num_iters` are where the sliders start.
    Given your own `gradient(X, y, beta)`, it draws your path beside the right one.

    >>> gradient_descent(alpha=0.5).sentence.split(",")[0]
    "Diverging: 0.5 is above this data's limit of 0.259"
    >>> gradient_descent(gradient=lambda X, y, beta: X.T @ (y - X @ beta) / len(y)).sentence[:32]
    'Your gradient has the wrong sign'
    """
    fit = chosen_fit(formula, data, course=("y ~ x", simulated()))
    require_slopes(fit, 1, 1, needs='one covariate, as in "y ~ x". For more, use explore.scaling')
    bowl = Landscape(fit.X, fit.y)
    rates = [float(f"{share * bowl.alpha_limit:.3g}") for share in SHARES_OF_LIMIT]
    if formula is None and data is None:
        rates = COURSE_RATES
    opening = rates[2] if alpha is None else learning_rate(alpha)

    figure = LiveFigure(widths=(34, 31, 35), height=380)
    (on_data, on_contours, coefs), costs = figure.axes, figure.add_axes(panel=2)
    figure.set_margins(costs, bottom=224, right=18)
    figure.set_margins(coefs, top=206, right=18)
    rows = some_rows(fit.nobs, MOST_STILL_POINTS)
    ends = np.array(span(fit.X[:, 1]))
    on_data.plot(fit.X[rows, 1], fit.y[rows], "o", color="#808080", gid="data", **dots(len(rows)))
    on_data.set(title="The line at each step", xlim=ends, ylim=span(fit.y, 0, pad=0.25))
    on_data.set(xlabel=short(fit.names[1]), ylabel=short(fit.response))
    earlier = moving(on_data, "earlier lines", color="#4d9cc9", linewidth=HAIRLINE)
    line = moving(on_data, "line", color=VERMILION, linewidth=2.5)

    start_sliders, start_handle = contour_map(on_contours, bowl)
    path = moving(on_contours, "path", "-o", color=BLUE, linewidth=1.2, markersize=3.5)
    here = moving(on_contours, "here", "o", color=VERMILION, markersize=8)
    draw_cost = cost_panel(costs, bowl)
    costs.set_xlabel("")

    by_iteration(coefs, "The coefficients")
    coefs.set_ylim(span(bowl.best, 0, 2 * bowl.best[1], pad=0.15))
    coefs.locator_params("y", nbins=4)
    coef_lines = []
    for j, colour in enumerate([GREEN, PURPLE]):
        coefs.axhline(bowl.best[j], color=colour, linestyle="--", linewidth=1.2)
        coefs.text(
            0.78 + 0.12 * j, 1.04, f"b{j}", color=colour, weight="bold", transform=coefs.transAxes
        )
        coef_lines.append(moving(coefs, f"b{j}", color=colour, linewidth=2 - 0.6 * j, zorder=3 - j))

    if gradient is not None:
        own = OwnGradient(gradient, fit.X, fit.y, bowl)
        broad: dict[str, Any] = {"color": AMBER, "linewidth": 6, "zorder": 1}  # to show underneath
        own_line = moving(on_data, "your line", **broad)
        own_path = moving(on_contours, "your path", **broad)
        own_cost = moving(costs, "your cost", **broad)
        legend(on_contours, {"▬ yours": AMBER, "▬ the right one": BLUE})

    def compare(alpha: float, num_iters: int, start: tuple[float, float]) -> str:
        whole, sentence = own.descend(alpha, num_iters, start)
        steps = drawn_steps(len(whole) - 1)
        J, b = bowl.on_chart(whole[steps] if steps[-1] else whole * np.nan)
        own_line.set_data(ends, b[-1, 0] + b[-1, 1] * ends)
        own_path.set_data(*b.T)
        own_cost.set_data(steps, J)
        return sentence

    def update(alpha: float, num_iters: int, start_b0: float, start_b1: float) -> str:
        start = start_b0, start_b1
        trace = bowl.descend(alpha, num_iters, start)
        b = trace.coefs
        heights = b[:, :1] + b[:, 1:] * ends
        earlier.set_data(*segments(ends[0], heights[:-1, 0], ends[1], heights[:-1, 1]))
        line.set_data(ends, heights[-1])
        path.set_data(*b.T)
        here.set_data(*b[-1:].T)
        draw_cost(trace)
        for coef_line, values in zip(coef_lines, b.T, strict=True):
            coef_line.set_data(trace.steps, values)

        b0, b1 = trace.end
        distance = math.dist((b0, b1), bowl.best)
        gap = "less than 0.000001" if distance < 1e-6 else number(distance, 2)
        where = f"b0 = {number(b0)} and b1 = {number(b1)}, which is {gap} from least squares"
        sentence = verdict(trace, bowl) + after(trace, where)
        if gradient is not None:
            sentence = compare(alpha, num_iters, start) or f"{SAME_PATH} {sentence}"
        return sentence + sample_note(len(rows), fit.nobs)

    stops = log_values(bowl.alpha_limit / 200, bowl.alpha_limit * 4, 200, digits=3)
    rate, count = slider("Learning rate α", stops + rates, opening), steps_slider(num_iters)
    rate.mark_limit(bowl.alpha_limit)
    story = {"num_iters": 100, **dict.fromkeys(start_sliders, 0)}
    return Explorer(
        "Gradient descent",
        figure,
        update,
        controls={"alpha": rate, "num_iters": count, **start_sliders},
        presets={f"α = {number(rate)}": {"alpha": rate, **story} for rate in rates},
        buttons=(play_button(count),),
        handles=[start_handle],
        main_controls={"alpha": 60, "num_iters": 25},
    )
