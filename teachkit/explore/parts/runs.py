"""What the gradient-descent explorers share: their closed form, slider, cost panel and verdict."""

from collections.abc import Callable
from typing import NamedTuple

import ipywidgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike, NDArray

from teachkit.explore.live.controls import log_values, slider
from teachkit.explore.live.drawing import (
    moving,
    moving_text,
    number,
    significant,
    without_rounding_error,
)
from teachkit.explore.live.figure import tick_label
from teachkit.model.bowl import Bowl, Status
from teachkit.model.solution import solve
from teachkit.plots.style import BLUE, GREY, VERMILION
from teachkit.support.arrays import Floats
from teachkit.support.checks import as_count
from teachkit.support.errors import InputError, counted

MOST_STEPS = 10_000
STEP_COUNTS = sorted({round(count) for count in log_values(1, MOST_STEPS, 161, digits=2)})
# Early steps are all drawn. Later ones come in pairs, so that a zigzag keeps both its sides.
DRAWN_STEPS = np.union1d(
    np.arange(61), np.geomspace(61, MOST_STEPS, 40).astype(int)[:, None] + [0, 1]
)
OFF_THE_CHART = 1e12  # times the first cost: a run this far off the chart is no longer drawn
NARROW_VALLEY = 30  # times as long as it is wide


class Trace(NamedTuple):
    """A run: the steps of it that are worth drawing, from step 0, and where it ended."""

    alpha: float
    status: Status
    steps: Floats
    costs: Floats
    coefs: Floats
    end: Floats


class Landscape(Bowl):
    """A bowl with what a picture of it needs, and any step of a descent without the ones before."""

    def __init__(self, X: Floats, y: Floats) -> None:
        super().__init__(X, y)
        self.best = solve(self.X, self.y).coef
        self.least_cost = float(self.cost(self.best))
        self.first_cost = float(self.cost(0 * self.best))
        self.steepness = np.sqrt(self.curvatures)
        self.elongation = self.steepness[0] / self.steepness[-1]
        # How large each coefficient would have to be for its column alone to be as long as y.
        self._coef_sizes = np.linalg.norm(self.y) / np.linalg.norm(self.X, axis=0)
        self._best_is_zero = without_rounding_error(self.best, self._coef_sizes) == 0

    def tidied(self, coef: Floats) -> Floats:
        """Return 0 for a coefficient that should be 0 and is, but for rounding error."""
        return np.where(self._best_is_zero, without_rounding_error(coef, self._coef_sizes), coef)

    @np.errstate(all="ignore")  # overflow is part of the story
    def coefs_at(self, steps: Floats, alpha: float, start: ArrayLike = 0) -> Floats:
        """Return β at these steps. Along each axis, k steps multiply the error by (1 - αλ)ᵏ."""
        rates, k = alpha * self.curvatures, steps[:, None]
        # The first form keeps its digits where αλ is too small to change 1 - αλ.
        covered = np.where(rates < 1, -np.expm1(k * np.log1p(-rates)), 1 - (1 - rates) ** k)
        way_to_go = self.axes @ (self.best - np.asarray(start))
        return start + (covered * way_to_go) @ self.axes

    @np.errstate(all="ignore")
    def path_with_momentum(
        self, alpha: float, momentum: float, num_iters: int, start: ArrayLike
    ) -> Floats:
        """Return β at each step from 0. Along each axis, the error needs only plain numbers."""
        first_errors = self.axes @ (np.asarray(start) - self.best)
        errors = []
        for error, curvature in zip(first_errors.tolist(), self.curvatures.tolist(), strict=True):
            along_axis, step = [error], 0.0
            for _ in range(num_iters):
                step = alpha * curvature * error + momentum * step
                error -= step
                along_axis.append(error)
            errors.append(along_axis)
        return self.best + np.transpose(errors) @ self.axes

    @np.errstate(all="ignore")
    def on_chart(self, coefs: Floats) -> tuple[Floats, Floats]:
        """Return the costs and coefficients of a path, with NaN where it is too far off to draw."""
        costs = self.cost(coefs)
        kept = costs < OFF_THE_CHART * self.first_cost
        return np.where(kept, costs, np.nan), np.where(kept[:, None], coefs, np.nan)

    def descend(self, alpha: float, num_iters: int, start: ArrayLike = 0) -> Trace:
        """Return the run that `tk.gradient_descent` would make."""
        steps = drawn_steps(num_iters).astype(float)
        coefs = self.coefs_at(steps, alpha, start)
        status = self.status(coefs[-1]) if alpha < self.alpha_limit else "diverging"
        return Trace(alpha, status, steps, *self.on_chart(coefs), coefs[-1])


def drawn_steps(num_iters: int) -> NDArray[np.intp]:
    """Return the steps of a run that are worth drawing, from 0 to the last."""
    return np.append(DRAWN_STEPS[: DRAWN_STEPS.searchsorted(num_iters)], num_iters)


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


def cost_panel(ax: Axes, bowl: Landscape) -> Callable[[Trace], None]:
    """Set up the plot of cost by iteration, and return a function that draws a run on it."""
    by_iteration(ax, "The cost")
    low = max(bowl.least_cost, bowl.first_cost * 1e-9) / 3.5  # a perfect fit's cost has no log
    high = bowl.first_cost * 10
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


def limit_beside(alpha: float, bowl: Landscape) -> str:
    """Write the limit with enough digits to tell it from this learning rate."""
    looks_the_same = significant(bowl.alpha_limit, 3) == alpha
    return number(bowl.alpha_limit, 6 if looks_the_same else 3)


def verdict(run: Trace, bowl: Landscape) -> str:
    """Say what this learning rate does, and why."""
    alpha, limit = number(run.alpha), limit_beside(run.alpha, bowl)
    if run.status == "diverging":
        return (
            f"Diverging: {alpha} is above this data's limit of {limit}, "
            "so each step overshoots by more than the last."
        )
    if run.status == "converged":
        return f"Converged: {alpha} is below this data's limit of {limit}, and descent has arrived."
    if bowl.elongation > NARROW_VALLEY:
        return (
            f"Crawling: the steep sides of the valley keep α under {limit}, "
            f"and steps of {alpha} barely move along its flat floor."
        )
    if run.alpha > bowl.alpha_limit / 2:
        return (
            f"Zigzagging: {alpha} overshoots, but it is below this data's limit of {limit}, "
            "so each swing is smaller than the last."
        )
    return f"Descending: {alpha} is under half this data's limit of {limit}, so no step overshoots."


def after(run: Trace, whereabouts: str) -> str:
    """Say where the run has got to, unless its numbers have overflowed."""
    if not np.isfinite(run.end).all():
        whereabouts = "the numbers have overflowed"
    return f" After {counted(int(run.steps[-1]), 'step')} {whereabouts}."
