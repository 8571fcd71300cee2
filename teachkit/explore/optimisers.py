"""Race plain descent, momentum and mini-batches down one narrow valley."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from teachkit.descent import descend
from teachkit.explore.live.controls import log_values, play_button, slider
from teachkit.explore.live.drawing import legend, moving, number, significant
from teachkit.explore.live.explorer import Explorer
from teachkit.explore.live.figure import LiveFigure, house_style, tick_label
from teachkit.explore.parts.contour_map import contour_map
from teachkit.explore.parts.models import chosen_fit, require_scatter, require_slopes
from teachkit.explore.parts.runs import STEP_COUNTS, Landscape
from teachkit.plots.style import BLUE, GREEN, GREY, VERMILION
from teachkit.support.arrays import Floats
from teachkit.support.errors import counted, short_traceback

FORMULA = "bill_length_mm ~ I(body_mass_g / 1000)"
HEAD_START, RACE, LONGEST_RACE = 5, 200, 500  # steps
LARGEST_BATCH = 1000
FINISH = 1  # per cent above the least cost
SEED = 1  # as in `tk.gradient_descent`
Start = tuple[float, float]


class Runner(NamedTuple):
    """How one kind of descent is drawn."""

    name: str
    colour: str
    linewidth: float
    markersize: float


# In the order of drawing, each with a smaller dot. Mini-batches jitter about the plain path, and
# would hide it if they came last.
MOMENTUM = Runner("momentum", VERMILION, linewidth=1.8, markersize=17)
MINI_BATCHES = Runner("mini-batches", GREEN, linewidth=2.4, markersize=13)
PLAIN = Runner("plain", BLUE, linewidth=2, markersize=8)


@short_traceback
@house_style()
def optimisers(formula: str | None = None, data: pd.DataFrame | None = None) -> Explorer:
    """Return an explorer that races three kinds of descent, with one learning rate, on one map.

    The formula needs one covariate. Each path is the one that `tk.gradient_descent` takes: with
    neither option, with `momentum`, and with `batch_size`.

    >>> list(optimisers().controls)[:4]
    ['alpha', 'momentum', 'batch_size', 'num_iters']
    """
    fit = chosen_fit(formula, data, course=(FORMULA, "penguins"))
    require_slopes(fit, 1, 1, needs='one covariate, as in "y ~ x"')
    require_scatter(fit)
    bowl, n = Landscape(fit.X, fit.y), fit.nobs

    figure = LiveFigure(widths=(42, 30, 28), height=340)
    on_map, by_step, by_row = figure.axes
    start_sliders, start_handle = contour_map(on_map, bowl, pad=0.2)
    key = {f"● {runner.name}": runner.colour for runner in (PLAIN, MOMENTUM, MINI_BATCHES)}
    legend(on_map, key, right=True)
    figure.set_margins(by_step, left=60)
    figure.set_margins(by_row, left=50)
    highest = 1000 * bowl.first_cost / bowl.least_cost
    _race_track(by_step, "% above the least cost", "iteration", LONGEST_RACE, highest)
    _race_track(by_row, "The same, by work done", "rows read", LONGEST_RACE * n, highest)
    draw_momentum = _runner_lines(MOMENTUM, bowl, on_map, by_step, by_row)
    draw_batches = _runner_lines(MINI_BATCHES, bowl, on_map, by_step, by_row)
    draw_plain = _runner_lines(PLAIN, bowl, on_map, by_step, by_row)

    @lru_cache(maxsize=3)
    def batch_path(alpha: float, batch_size: int, length: int, start: Start) -> Floats:
        if batch_size == n:
            return bowl.coefs_at(np.arange(length + 1.0), alpha, start)
        beta = np.array(start, dtype=float)
        path = descend(fit.X, fit.y, beta, alpha, length, batch_size=batch_size, seed=SEED)
        return np.vstack([beta, path])

    @np.errstate(all="ignore")  # overflow is part of the story
    def update(
        alpha: float,
        momentum: float,
        batch_size: int,
        num_iters: int,
        start_b0: float,
        start_b1: float,
    ) -> str:
        start = start_b0, start_b1
        plain = draw_plain(bowl.coefs_at(np.arange(num_iters + 1.0), alpha, start), n)
        rolling = draw_momentum(bowl.path_with_momentum(alpha, momentum, num_iters, start), n)
        # These runs come in three lengths, so that more iterations seldom need a new one.
        length = min(each for each in (HEAD_START, RACE, LONGEST_RACE) if each >= num_iters)
        path = batch_path(alpha, batch_size, length, start)
        batches = draw_batches(path[: num_iters + 1], batch_size)

        limit = bowl.alpha_limit
        batch_limit = limit if batch_size == n else np.inf  # smaller ones have no formula
        sentence = (
            f"After {counted(num_iters, 'step')}, plain descent {_report(plain, alpha, limit)}. "
            f"With momentum it {_report(rolling, alpha, limit * (1 + momentum))}. "
            f"With mini-batches it {_report(batches, alpha, batch_limit)}, having read "
            f"{counted(num_iters * batch_size, 'row')} to the others' {num_iters * n:,}."
        )
        if num_iters <= HEAD_START and min(plain[-1], rolling[-1], batches[-1]) > FINISH:
            sentence += f" Which will get within {FINISH}% first?"
        return sentence

    gentle, usual, too_far = (significant(k * bowl.alpha_limit, 2) for k in (0.15, 0.5, 1.3))
    rates = log_values(bowl.alpha_limit / 100, bowl.alpha_limit * 3, 120, digits=3)
    rate = slider("Learning rate α", [*rates, gentle, too_far], usual)
    rate.mark_limit(bowl.alpha_limit)
    sizes = map(round, log_values(1, min(n, LARGEST_BATCH), 40, digits=4))
    counts = [count for count in STEP_COUNTS if count < LONGEST_RACE]
    iterations = slider("Iterations", [*counts, RACE, LONGEST_RACE], HEAD_START)
    controls = {
        "alpha": rate,
        "momentum": slider("Momentum", np.arange(100) / 100, 0.9),
        "batch_size": slider("Batch size", [*sizes, n], min(16, n // 2)),
        "num_iters": iterations,
        **start_sliders,
    }
    race = {name: control.value for name, control in controls.items()} | {"num_iters": RACE}
    single_rows = race | {"batch_size": 1, "num_iters": LONGEST_RACE}
    return Explorer(
        "Plain descent, momentum and mini-batches",
        figure,
        update,
        controls=controls,
        presets={
            "The race": race,
            "No momentum": race | {"momentum": 0},
            "Too much momentum": race | {"momentum": 0.99},
            "Past the plain limit": race | {"alpha": too_far},
            "One row at a time": single_rows,
            "Smaller steps, less jitter": single_rows | {"alpha": gentle},
        },
        buttons=(play_button(iterations),),
        handles=[start_handle],
        main_controls={"alpha": 2, "momentum": 3, "batch_size": 0, "num_iters": 24},
    )


def _runner_lines(
    runner: Runner, bowl: Landscape, on_map: Axes, by_step: Axes, by_row: Axes
) -> Callable[[Floats, int], Floats]:
    """Return a function that draws a path, and gives each step's per cent above the least cost."""
    name, colour, linewidth, markersize = runner
    track = moving(on_map, f"{name} path", color=colour, linewidth=linewidth)
    end = moving(on_map, f"{name} end", "o", color=colour, markersize=markersize, zorder=3)
    step_line = moving(by_step, f"{name} by step", color=colour, linewidth=linewidth)
    row_line = moving(by_row, f"{name} by row", color=colour, linewidth=linewidth)

    def draw(path: Floats, rows_a_step: int) -> Floats:
        costs, coefs = bowl.on_chart(path)
        excess = 100 * (costs / bowl.least_cost - 1)
        steps = np.arange(len(path))
        track.set_data(*coefs.T)
        end.set_data(*coefs[-1:].T)
        step_line.set_data(steps, excess)
        row_line.set_data(steps * rows_a_step, excess)
        return excess

    return draw


def _race_track(ax: Axes, title: str, along: str, end: int, highest: float) -> None:
    """Set up log scales that still have room for step 0, and for a cost that is the least."""
    lowest = FINISH / 30
    ax.set_xscale("function", functions=(np.log1p, np.expm1))
    ax.set_yscale("function", functions=(lambda J: np.log(np.maximum(J, lowest)), np.exp))
    ax.set(xticks=_powers(1, end), yticks=_powers(FINISH, highest), title=title)
    ax.set(xlim=(0, 1.2 * end), ylim=(lowest * 1.2, highest), xlabel=f"{along} (log scale)")
    ax.xaxis.set_major_formatter(tick_label)
    ax.yaxis.set_major_formatter(tick_label)
    ax.axhline(FINISH, color=GREY, linestyle="--", linewidth=1.2)


def _powers(low: float, high: float) -> Floats:
    """Return up to four powers of ten from `low` to `high`."""
    count = int(np.log10(high / low)) + 1
    return low * 10.0 ** np.arange(0, count, math.ceil(count / 4))


def _report(excess: Floats, alpha: float, limit: float) -> str:
    """Say how a runner stands, from its per cent above the least cost at each step."""
    if alpha >= limit:
        return f"diverges, as α is past its limit of {number(limit, 4)}"
    if np.isnan(excess[-1]) or excess[-1] > max(1000 * excess[0], 1e6):
        return "has blown up"
    if excess[-1] > FINISH:
        return f"is {number(excess[-1], 2)}% above the least cost"
    steps_outside = np.flatnonzero(excess > FINISH)
    since = steps_outside[-1] + 1 if len(steps_outside) > 0 else 0
    return f"has been within {FINISH}% of the least cost since step {since}"
