"""Race plain descent, momentum and mini-batches down one narrow valley."""

from functools import lru_cache

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from teachkit.descent import descend
from teachkit.explore.live.controls import log_values, play_button, slider
from teachkit.explore.live.drawing import HAIRLINE, legend, moving, number
from teachkit.explore.live.explorer import Explorer
from teachkit.explore.live.figure import LiveFigure, house_style, tick_label
from teachkit.explore.parts.contour_map import contour_map
from teachkit.explore.parts.models import chosen_fit, require_scatter, require_slopes
from teachkit.explore.parts.runs import STEP_COUNTS, Landscape
from teachkit.plots.style import BLUE, GREEN, GREY, VERMILION
from teachkit.support.arrays import Floats
from teachkit.support.errors import counted, short_traceback

FORMULA = "bill_length_mm ~ I(body_mass_g / 1000)"
RUNNERS = {"plain": BLUE, "momentum": VERMILION, "mini-batches": GREEN}
LONGEST_RACE = 500
LARGEST_BATCH = 1000
FINISH = 1  # per cent above the least cost
SEED = 1  # as in `tk.gradient_descent`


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
    legend(on_map, {f"● {name}": colour for name, colour in RUNNERS.items()}, right=True)
    figure.set_margins(by_step, left=60)
    figure.set_margins(by_row, left=50)
    highest = 1000 * bowl.first_cost / bowl.least_cost
    _race_track(by_step, "% above the least cost", "iteration", LONGEST_RACE, highest)
    _race_track(by_row, "The same, by work done", "rows read", LONGEST_RACE * n, highest)
    drawn = {
        name: [
            moving(on_map, f"{name} path", color=colour, linewidth=HAIRLINE),
            moving(on_map, f"{name} end", "o", color=colour, markersize=11 - 2 * k, zorder=3),
            moving(by_step, f"{name} by step", color=colour, linewidth=HAIRLINE),
            moving(by_row, f"{name} by row", color=colour, linewidth=HAIRLINE),
        ]
        for k, (name, colour) in enumerate(RUNNERS.items())
    }

    @lru_cache(maxsize=4)
    def run(alpha: float, momentum: float, size: int, start: tuple[float, ...]) -> Floats:
        beta = np.array(start, dtype=float)
        if size < n:
            path = descend(fit.X, fit.y, beta, alpha, LONGEST_RACE, momentum, size, SEED)
        else:
            path = descend(bowl.X, bowl.y, beta, alpha, LONGEST_RACE, momentum)
        return np.vstack([beta, path])

    @np.errstate(all="ignore")  # overflow is part of the story
    def update(
        alpha: float, momentum: float, batch_size: int, num_iters: int, **starts: float
    ) -> str:
        start, steps = tuple(starts.values()), np.arange(num_iters + 1.0)
        looped = run(alpha, momentum, n, start), run(alpha, 0, batch_size, start)
        paths = [bowl.coefs_at(steps, alpha, start)]
        paths += [each[: len(steps)] for each in looped]
        whole_batch = bowl.alpha_limit if batch_size == n else np.inf  # else there is no formula
        limits = bowl.alpha_limit, bowl.alpha_limit * (1 + momentum), whole_batch
        reports = []
        for name, path, size, limit in zip(RUNNERS, paths, (n, n, batch_size), limits, strict=True):
            costs, coefs = bowl.on_chart(path)
            excess = 100 * (costs / bowl.least_cost - 1)
            line, end, step_line, row_line = drawn[name]
            line.set_data(*coefs.T)
            end.set_data(*coefs[-1:].T)
            step_line.set_data(steps, excess)
            row_line.set_data(steps * size, excess)
            reports.append(_report(excess, alpha, limit))
        return (
            f"After {counted(num_iters, 'step')}, plain descent {reports[0]}. "
            f"With momentum it {reports[1]}. With mini-batches it {reports[2]}, having read "
            f"{counted(num_iters * batch_size, 'row')} to the others' {num_iters * n:,}."
        )

    gentle, usual, too_far = (float(f"{k * bowl.alpha_limit:.2g}") for k in (0.15, 0.5, 1.3))
    rates = log_values(bowl.alpha_limit / 100, bowl.alpha_limit * 3, 120, digits=3)
    rate = slider("Learning rate α", [*rates, gentle, too_far], usual)
    rate.mark_limit(bowl.alpha_limit)
    sizes = map(round, log_values(1, min(n, LARGEST_BATCH), 40, digits=4))
    count = slider("Iterations", [k for k in STEP_COUNTS if k < LONGEST_RACE] + [LONGEST_RACE], 200)
    controls = {
        "alpha": rate,
        "momentum": slider("Momentum", np.arange(100) / 100, 0.9),
        "batch_size": slider("Batch size", [*sizes, n], min(16, n // 2)),
        "num_iters": count,
        **start_sliders,
    }
    opening = {name: control.value for name, control in controls.items()}
    stories: dict[str, dict[str, float]] = {
        "No momentum": {"momentum": 0},
        "Too much momentum": {"momentum": 0.99},
        "Past the plain limit": {"alpha": too_far},
        "One row at a time": {"batch_size": 1, "num_iters": LONGEST_RACE},
        "Smaller steps, less jitter": {"batch_size": 1, "num_iters": LONGEST_RACE, "alpha": gentle},
    }
    return Explorer(
        "Plain descent, momentum and mini-batches",
        figure,
        update,
        controls=controls,
        presets={name: opening | changes for name, changes in stories.items()},
        buttons=(play_button(count),),
        handles=[start_handle],
        main_controls={"alpha": 6, "momentum": 6, "batch_size": 2, "num_iters": 0},
    )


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
    return low * 10.0 ** np.arange(0, count, -(-count // 4))


def _report(excess: Floats, alpha: float, limit: float) -> str:
    """Say how a runner stands, from its per cent above the least cost at each step."""
    if alpha >= limit:
        return f"diverges, as α is past its limit of {number(limit, 4)}"
    if not excess[-1] <= max(1000 * excess[0], 1e6):
        return "has blown up"
    if excess[-1] > FINISH:
        return f"is {number(excess[-1], 2)}% above the least cost"
    since = len(excess) - np.argmax([*(excess[::-1] > FINISH), True])
    return f"has been within {FINISH}% of the least cost since step {since}"
