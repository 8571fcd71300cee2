"""Draw samples from a known line one at a time, and let their slopes and intervals pile up."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from scipy.special import stdtrit

from teachkit.datasets import births
from teachkit.explore.live.controls import choice, log_values, play_button, slider
from teachkit.explore.live.drawing import (
    HAIRLINE,
    interval_strokes,
    moving,
    number,
    short,
    show_lines,
    significant,
    span,
)
from teachkit.explore.live.explorer import Explorer
from teachkit.explore.live.figure import LiveFigure, house_style
from teachkit.explore.live.rows import label_x_axis
from teachkit.explore.parts.models import chosen_fit, require_scatter, require_slopes
from teachkit.plots.style import BLUE, GREY, VERMILION
from teachkit.support.arrays import Floats
from teachkit.support.errors import counted, short_traceback

SAMPLES, MOST_ROWS, OPENING_ROWS = 100, 200, 25
LINES = 30  # of the latest samples: any more would be a blot, and slow to draw
BINS = 41
# Chosen for a typical run on the course's data: five 95% intervals miss, from sample 4 to 94.
SEED = 1053


@short_traceback
@house_style()
def uncertainty(formula: str | None = None, data: pd.DataFrame | None = None) -> Explorer:
    """Return an explorer of what other samples would have said about one slope.

    The formula needs one covariate. Its fit to the data is taken as the truth to sample from.
    A covariate with two values keeps them, and so has no slider for its spread.

    >>> list(uncertainty().controls)
    ['samples', 'n', 'noise', 'spread', 'level']
    """
    fit = chosen_fit(formula, data, course=("bwt_grams ~ mother_weight", births()))
    require_slopes(fit, 1, 1, needs='one numeric covariate, as in "y ~ x"')
    require_scatter(fit)
    (intercept, truth), sigma = fit.solution.coef, significant(fit.sigma, 3)
    seen = fit.X[:, 1]
    has_two_values = len(np.unique(seen)) == 2
    # The same draws serve every setting, so a slider reshapes the samples smoothly.
    rng = np.random.default_rng(SEED)
    uniform = rng.uniform(-1, 1, (SAMPLES, MOST_ROWS))
    errors = rng.standard_normal((SAMPLES, MOST_ROWS))
    xs = _two_values_like(seen) if has_two_values else _spread_like(seen, uniform)
    middle = (xs.min() + xs.max()) / 2
    deviations = xs - middle
    ends = np.array(span(xs, pad=0.1 if has_two_values else 0.3))
    true_line = intercept + truth * ends
    reach = 7 * sigma / (xs[:, :OPENING_ROWS].std() * np.sqrt(OPENING_ROWS))  # standard errors

    figure = LiveFigure(widths=(40, 30, 30), height=340)
    plot, pile, intervals = figure.axes
    plot.set(title="The latest sample", ylabel=short(fit.response), xlim=ends)
    plot.set_ylim(span(true_line - 3 * sigma, true_line + 3 * sigma))
    label_x_axis(plot, fit.names[1], seen)
    draw_sample = _sample_panel(plot, ends, true_line)
    for ax, title in [(pile, "The slopes so far"), (intervals, "Their intervals")]:
        figure.set_margins(ax, left=18)
        ax.set(title=title, xlabel="slope (dashed: the truth)", yticks=[])
        ax.set(xlim=(truth - reach, truth + reach), ylim=(-2, SAMPLES + 2))
        ax.locator_params("x", nbins=4)
        ax.spines.left.set_visible(False)
        ax.axvline(truth, color="black", linestyle="--", linewidth=1.5)
    edges = np.linspace(truth - reach, truth + reach, BINS + 1)
    slope_dots = moving(pile, "slopes", "o", color=BLUE, markersize=4.5)
    covering = moving(intervals, "covering", color=BLUE, linewidth=1)
    missing = moving(intervals, "missing", color=VERMILION, linewidth=2.2)

    def update(samples: int, n: int, noise: float, level: float, spread: float = 1) -> str:
        x = middle + spread * deviations[:samples, :n]
        y = intercept + truth * x + noise * errors[:samples, :n]
        intercepts, slopes, std_errors = straight_lines(x, y)
        margins = stdtrit(n - 2, (1 + level) / 2) * std_errors
        covers = np.abs(slopes - truth) <= margins

        draw_sample(x[-1], y[-1], intercepts[-LINES:], slopes[-LINES:])
        slope_dots.set_data(*_stacked(slopes, edges))
        covering.set_data(*interval_strokes(slopes, margins, covers))
        missing.set_data(*interval_strokes(slopes, margins, ~covers))

        sentence = (
            f"Sample {samples} has slope {number(slopes[-1], 3)} and standard error "
            f"{number(std_errors[-1], 3)}; its {level:.0%} interval "
            f"{'covers' if covers[-1] else 'misses'} the true {number(truth, 3)}."
        )
        if samples > 1:
            sentence += (
                f" So far {covers.sum()} of {samples} cover it, and the slopes have a standard "
                f"deviation of {number(slopes.std(ddof=1), 3)}."
            )
        unseen = int(np.sum(np.abs(slopes - truth) > reach))
        if unseen > 0:
            sentence += f" Off the chart: {counted(unseen, 'slope')}."
        return sentence

    controls = _controls(sigma)
    main_controls = {"samples": 20, "n": 0, "noise": 0, "spread": 0, "level": None}
    changes: dict[str, dict[str, float]] = {
        "100 samples": {},
        "Four times the rows": {"n": 4 * OPENING_ROWS},
        "Half the noise": {"noise": sigma / 2},
        "Half the spread": {"spread": 0.5},
        "50% intervals": {"level": 0.5},
    }
    if has_two_values:
        del controls["spread"], main_controls["spread"], changes["Half the spread"]
    usual = {name: control.value for name, control in controls.items()} | {"samples": SAMPLES}
    return Explorer(
        "What would another sample have said?",
        figure,
        update,
        controls=controls,
        presets={name: usual | change for name, change in changes.items()},
        buttons=(play_button(controls["samples"]),),
        main_controls=main_controls,
    )


def _controls(sigma: float) -> dict[str, Any]:
    sizes = [*map(round, log_values(5, MOST_ROWS, 80, digits=2)), 4 * OPENING_ROWS]
    noises = [*log_values(sigma / 5, sigma * 2, 100, digits=3), sigma / 2]
    levels = [(f"{percent}%", percent / 100) for percent in (50, 80, 90, 95, 99)]
    return {
        "samples": slider("Samples drawn", range(1, SAMPLES + 1), 1),
        "n": slider("Sample size n", sizes, OPENING_ROWS),
        "noise": slider("Noise σ", noises, sigma),
        "spread": slider("Spread of x", np.arange(20, 151) / 100, 1, show="{:g}×".format),
        "level": choice("Level", levels, value=0.95),
    }


def _spread_like(seen: Floats, uniform: Floats) -> Floats:
    """Stretch draws between -1 and 1 to the data's mean and spread, but stay inside their range."""
    half_width = min(np.sqrt(3) * seen.std(ddof=1), np.ptp(seen) / 2)
    centre = np.clip(seen.mean(), seen.min() + half_width, seen.max() - half_width)
    return centre + half_width * uniform


def _two_values_like(seen: Floats) -> Floats:
    """Return the same x for every sample: the data's two values, mixed evenly in their shares."""
    low, high = seen.min(), seen.max()
    highs_so_far = np.round(np.mean(seen == high) * np.arange(MOST_ROWS + 1))
    x = np.where(np.diff(highs_so_far) > 0, high, low)
    x[:2] = low, high  # so that even the smallest sample has a slope
    return np.tile(x, (SAMPLES, 1))


def _sample_panel(
    ax: Axes, ends: Floats, true_line: Floats
) -> Callable[[Floats, Floats, Floats, Floats], None]:
    """Return a function that draws the latest sample, and the lines of the last few."""
    earlier = moving(ax, "earlier lines", color="#9cc7e0", linewidth=HAIRLINE)
    points = moving(ax, "points", "o", color=GREY, markersize=4, alpha=0.7)
    moving(ax, "truth", "--", color="black", linewidth=1.5).set_data(ends, true_line)
    latest = moving(ax, "line", color=BLUE, linewidth=2.5)

    def draw(x: Floats, y: Floats, intercepts: Floats, slopes: Floats) -> None:
        points.set_data(x, y)
        show_lines(earlier, latest, ends, intercepts, slopes)

    return draw


def straight_lines(x: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
    """Return the intercept, slope and slope's standard error of every row's sample at once."""
    dx, dy = x - x.mean(axis=1, keepdims=True), y - y.mean(axis=1, keepdims=True)
    slopes = np.vecdot(dx, dy) / np.vecdot(dx, dx)
    residuals = dy - slopes[:, None] * dx
    variances = np.vecdot(residuals, residuals) / (x.shape[1] - 2) / np.vecdot(dx, dx)
    return y.mean(axis=1) - slopes * x.mean(axis=1), slopes, np.sqrt(variances)


def _stacked(values: Floats, edges: Floats) -> tuple[Floats, Floats]:
    """Return a place for each value's dot, on top of the others in its bin."""
    bins = np.sort(np.digitize(values, edges))
    below = np.arange(len(bins)) - bins.searchsorted(bins)
    width = edges[1] - edges[0]
    spacing = min(2.5, SAMPLES / (below.max() + 1))  # closer, if the tallest pile would not fit
    return edges[0] + (bins - 0.5) * width, below * spacing
