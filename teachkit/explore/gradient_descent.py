"""Gradient descent on a straight line: what the learning rate does."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from teachkit.datasets import simulated
from teachkit.explore.live.controls import log_values, play_button, slider
from teachkit.explore.live.drawing import (
    HAIRLINE,
    legend,
    moving,
    number,
    short,
    show_lines,
    significant,
    span,
)
from teachkit.explore.live.explorer import Explorer
from teachkit.explore.live.figure import LiveFigure, house_style
from teachkit.explore.live.rows import MOST_STILL_POINTS, dots, label_x_axis, sample_note, some_rows
from teachkit.explore.parts.contour_map import contour_map
from teachkit.explore.parts.models import chosen_fit, require_slopes
from teachkit.explore.parts.own_gradient import Gradient, OwnGradient
from teachkit.explore.parts.runs import (
    Landscape,
    Trace,
    after,
    by_iteration,
    cost_panel,
    drawn_steps,
    steps_slider,
    verdict,
)
from teachkit.model.fit import Fit
from teachkit.plots.style import BLUE, GREEN, PURPLE, VERMILION
from teachkit.support.arrays import Floats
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
    rates = [significant(share * bowl.alpha_limit, 3) for share in SHARES_OF_LIMIT]
    if formula is None and data is None:
        rates = COURSE_RATES
    opening = rates[2] if alpha is None else learning_rate(alpha)

    figure = LiveFigure(widths=(34, 31, 35), height=380)
    on_data, on_map, on_coefs = figure.axes
    on_costs = figure.add_axes(panel=2)
    figure.set_margins(on_costs, bottom=224, right=18)
    figure.set_margins(on_coefs, top=206, right=18)
    rows = some_rows(fit.nobs, MOST_STILL_POINTS)
    # Beside a student's run, the right one keeps to one colour.
    latest = VERMILION if gradient is None else BLUE
    draw_lines = _data_panel(on_data, fit, rows, latest)
    start_sliders, start_handle = contour_map(on_map, bowl)
    path = moving(on_map, "path", "-o", color=BLUE, linewidth=1.2, markersize=3.5)
    here = moving(on_map, "here", "o", color=latest, markersize=8)
    draw_cost = cost_panel(on_costs, bowl)
    on_costs.set_xlabel("")
    draw_coefs = _coefficient_panel(on_coefs, bowl)
    if gradient is not None:
        own = OwnGradient(gradient, fit.X, fit.y, bowl)
        draw_own_run = _own_run(bowl, on_data, on_map, on_costs)
        on_costs.set_title("The cost of each")
        on_coefs.set_title("The right run's")

    def update(alpha: float, num_iters: int, start_b0: float, start_b1: float) -> str:
        start = start_b0, start_b1
        run = bowl.descend(alpha, num_iters, start)
        draw_lines(run.coefs)
        path.set_data(*run.coefs.T)
        here.set_data(*run.coefs[-1:].T)
        draw_cost(run)
        draw_coefs(run)

        sentence = verdict(run, bowl) + after(run, _whereabouts(run, bowl))
        if gradient is not None:
            own_path, fault = own.descend(alpha, num_iters, start)
            draw_own_run(own_path)
            sentence = fault if fault else f"{SAME_PATH} {sentence}"
        return sentence + sample_note(len(rows), fit.nobs)

    stops = log_values(bowl.alpha_limit / 200, bowl.alpha_limit * 4, 200, digits=3)
    rate, count = slider("Learning rate α", stops + rates, opening), steps_slider(num_iters)
    rate.mark_limit(bowl.alpha_limit)
    from_zero = {"num_iters": 100, **dict.fromkeys(start_sliders, 0)}
    return Explorer(
        "Gradient descent",
        figure,
        update,
        controls={"alpha": rate, "num_iters": count, **start_sliders},
        presets={f"α = {number(rate)}": {"alpha": rate, **from_zero} for rate in rates},
        buttons=(play_button(count),),
        handles=[start_handle],
        main_controls={"alpha": 60, "num_iters": 25},
    )


def _data_panel(ax: Axes, fit: Fit, rows: np.ndarray, colour: str) -> Callable[[Floats], None]:
    """Draw the data, and return a function that draws the line of each step of a path on them."""
    x = fit.X[:, 1]
    ends = np.array(span(x))
    ax.plot(x[rows], fit.y[rows], "o", color="#808080", gid="data", **dots(len(rows)))
    ax.set(title="The line at each step", xlim=ends, ylim=span(fit.y, 0, pad=0.25))
    label_x_axis(ax, fit.names[1], x)
    ax.set_ylabel(short(fit.response))
    earlier = moving(ax, "earlier lines", color="#4d9cc9", linewidth=HAIRLINE)
    latest = moving(ax, "line", color=colour, linewidth=2.5)

    def draw(path: Floats) -> None:
        intercepts, slopes = path.T
        show_lines(earlier, latest, ends, intercepts, slopes)

    return draw


def _coefficient_panel(ax: Axes, bowl: Landscape) -> Callable[[Trace], None]:
    """Mark the best coefficients, and return a function that draws a run's by iteration."""
    by_iteration(ax, "The coefficients")
    ax.set_ylim(span(bowl.best, 0, 2 * bowl.best[1], pad=0.15))
    ax.locator_params("y", nbins=4)
    lines = []
    for j, colour in enumerate([GREEN, PURPLE]):
        ax.axhline(bowl.best[j], color=colour, linestyle="--", linewidth=1.2)
        ax.text(0.78 + 0.12 * j, 1.04, f"b{j}", color=colour, weight="bold", transform=ax.transAxes)
        lines.append(moving(ax, f"b{j}", color=colour, linewidth=2 - 0.6 * j, zorder=3 - j))

    def draw(run: Trace) -> None:
        for line, values in zip(lines, run.coefs.T, strict=True):
            line.set_data(run.steps, values)

    return draw


def _own_run(
    bowl: Landscape, on_data: Axes, on_map: Axes, on_costs: Axes
) -> Callable[[Floats], None]:
    """Return a function that draws a student's path in three panels, beneath the right one."""
    broad: dict[str, Any] = {"color": AMBER, "linewidth": 6, "zorder": 1}
    line = moving(on_data, "your line", **broad)
    track = moving(on_map, "your path", **broad)
    cost = moving(on_costs, "your cost", **broad)
    for ax in (on_data, on_map):
        legend(ax, {"▬ yours": AMBER, "▬ the right one": BLUE})
    ends = np.array(on_data.get_xlim())

    def draw(path: Floats) -> None:
        if len(path) == 1:  # it took no step, so draw nothing
            path = np.full_like(path, np.nan)
        steps = drawn_steps(len(path) - 1)
        costs, coefs = bowl.on_chart(path[steps])
        intercept, slope = coefs[-1]
        line.set_data(ends, intercept + slope * ends)
        track.set_data(*coefs.T)
        cost.set_data(steps, costs)

    return draw


def _whereabouts(run: Trace, bowl: Landscape) -> str:
    b0, b1 = bowl.tidied(run.end)
    distance = math.dist(run.end, bowl.best)
    gap = number(distance, 2)
    if run.status == "converged" and distance < 1e-6:
        gap = "less than 0.000001"
    return f"b0 = {number(b0)} and b1 = {number(b1)}, which is {gap} from least squares"
