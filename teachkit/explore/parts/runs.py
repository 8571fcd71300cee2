"""What the two gradient-descent explorers share: their sliders, cost panel and verdict."""

from collections.abc import Callable
from typing import NamedTuple

import ipywidgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from teachkit.descent import Descent, cost, gradient_descent
from teachkit.explore.live.controls import log_values, slider
from teachkit.explore.live.drawing import moving, moving_text, number
from teachkit.explore.live.figure import tick_label
from teachkit.least_squares import solve
from teachkit.plots.style import BLUE, GREY, VERMILION
from teachkit.support.arrays import Floats, as_count
from teachkit.support.errors import InputError, counted
from teachkit.support.qr import triangularise

MOST_STEPS = 10_000
STEP_COUNTS = sorted({round(count) for count in log_values(1, MOST_STEPS, 161, digits=2)})
# Early steps are all drawn. Later ones come in pairs, so that a zigzag keeps both its sides.
DRAWN_STEPS = np.union1d(
    np.arange(61), np.geomspace(61, MOST_STEPS, 40).astype(int)[:, None] + [0, 1]
)
LOST = 1e12  # times the first cost: a run this far off the chart is no longer drawn


class Trace(NamedTuple):
    """A run, and the steps of it that are worth drawing, from step 0."""

    run: Descent
    steps: Floats
    costs: Floats
    coefs: Floats


class Bowl:
    """The cost of X and y, kept as a few rows that give the same cost and gradient as them all."""

    def __init__(self, X: Floats, y: Floats) -> None:
        rows = triangularise(X, y) * np.sqrt((X.shape[1] + 1) / len(y))
        self.X, self.y = rows[:, :-1], rows[:, -1]
        self.best = solve(self.X, self.y).coef
        self.least_cost = cost(self.X, self.y, self.best)
        self.first_cost = cost(self.X, self.y, np.zeros_like(self.best))
        self.limit = gradient_descent(self.X, self.y, num_iters=1).alpha_limit
        # The bowl's axes, steepest first, and how steep each is.
        _, self.steepness, self.axes = np.linalg.svd(self.X / np.sqrt(len(rows)))
        self.elongation = self.steepness[0] / self.steepness[-1]

    def descend(self, alpha: float, num_iters: int) -> Trace:
        """Run gradient descent from zero."""
        run = gradient_descent(self.X, self.y, alpha, num_iters)
        steps = np.append(DRAWN_STEPS[: DRAWN_STEPS.searchsorted(num_iters)], num_iters)
        start = [0, self.first_cost, *np.zeros_like(self.best)]
        table = np.vstack([start, run.history.to_numpy(dtype=float)[steps[1:] - 1]])
        table[~(table[:, 1] < LOST * self.first_cost), 1:] = np.nan
        return Trace(run, table[:, 0], table[:, 1], table[:, 2:])


def steps_slider(start: int) -> ipywidgets.SelectionSlider:
    """Return a log-scale slider for the number of iterations."""
    start = as_count(start, "num_iters", least=1)
    if start > MOST_STEPS:
        raise InputError(f"The slider goes up to {MOST_STEPS:,} iterations, not {start:,}.")
    return slider("Iterations", STEP_COUNTS, start)


def by_iteration(ax: Axes, title: str) -> None:
    """Give a panel an axis of iterations, on a log scale that still has room for step 0."""
    ax.set_xscale("function", functions=(np.log1p, np.expm1))
    ax.set(title=title, xlabel="iteration (log scale)", xlim=(0, 1.3 * MOST_STEPS))
    ax.set_xticks([0, 1, 10, 100, 1000, 10_000], ["0", "1", "10", "100", "1000", "10k"])


def cost_panel(ax: Axes, bowl: Bowl) -> Callable[[Trace], None]:
    """Set up the plot of cost by iteration, and return a function that draws a run on it."""
    by_iteration(ax, "The cost")
    low, high = max(bowl.least_cost, bowl.first_cost * 1e-9) / 3.5, bowl.first_cost * 10
    powers = MaxNLocator(4, integer=True, min_n_ticks=1).tick_values(np.log10(low), np.log10(high))
    ax.set_yscale("function", functions=(lambda J: np.log(np.maximum(J, low / 2)), np.exp))
    ax.set(yticks=np.power(10.0, powers), ylim=(low, high), ylabel="J (log scale)")
    ax.yaxis.set_major_formatter(tick_label)
    ax.axhline(bowl.least_cost, color=GREY, linestyle="--", linewidth=1.2)
    note = f"least squares: {number(bowl.least_cost)}"
    ax.text(0.02, 0.015, note, transform=ax.transAxes, color=GREY, size=9.5, va="bottom")
    line = moving(ax, "cost", color=BLUE)
    dot = moving(ax, "last cost", "o", color=BLUE, markersize=7)
    flag = moving_text(ax, "flag", 1, 0.98, transform=ax.transAxes, ha="right", va="top")
    flag.set(color=VERMILION, weight="bold")

    def draw(trace: Trace) -> None:
        line.set_data(trace.steps, trace.costs)
        dot.set_data(trace.steps[-1:], trace.costs[-1:])
        flag.set_text("" if trace.costs[-1] <= high else "off the chart ↑")

    return draw


def verdict(run: Descent, bowl: Bowl) -> str:
    """Say what this learning rate does, and why."""
    alpha, limit = number(run.alpha), number(run.alpha_limit, 3)
    if float(f"{run.alpha_limit:.3g}") == run.alpha:
        limit = number(run.alpha_limit, 6)
    if run.status == "diverging":
        return (
            f"Diverging: {alpha} is above this data's limit of {limit}, "
            "so each step overshoots by more than the last."
        )
    if run.status == "converged":
        return f"Converged: {alpha} is below this data's limit of {limit}, and descent has arrived."
    if bowl.elongation > 30:
        return (
            f"Crawling: the steep sides of the valley keep α under {limit}, "
            f"and steps of {alpha} barely move along its flat floor."
        )
    if run.alpha > run.alpha_limit / 2:
        return (
            f"Zigzagging: {alpha} overshoots, but it is below this data's limit of {limit}, "
            "so each swing is smaller than the last."
        )
    return f"Descending: {alpha} is under half this data's limit of {limit}, so no step overshoots."


def after(run: Descent, whereabouts: str) -> str:
    """Say where the run has got to, unless its numbers have overflowed."""
    if not np.isfinite(run.coef.to_numpy()).all():
        whereabouts = "the numbers have overflowed"
    return f" After {counted(len(run.history), 'step')} {whereabouts}."
