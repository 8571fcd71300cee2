"""Draw samples from a known line one at a time, and let their slopes and intervals pile up."""

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from teachkit.datasets import births
from teachkit.explore.live.controls import choice, log_values, play_button, slider
from teachkit.explore.live.drawing import HAIRLINE, moving, number, segments, short, span
from teachkit.explore.live.explorer import Explorer
from teachkit.explore.live.figure import LiveFigure, house_style
from teachkit.explore.parts.models import chosen_fit, require_scatter, require_slopes
from teachkit.plots.style import BLUE, GREY, VERMILION
from teachkit.support.arrays import Floats
from teachkit.support.errors import counted, short_traceback

SAMPLES, MOST_ROWS, OPENING_ROWS = 100, 200, 25
LINES = 30  # of the latest samples: any more would be a blot, and slow to draw
BINS = 41


@short_traceback
@house_style()
def uncertainty(formula: str | None = None, data: pd.DataFrame | None = None) -> Explorer:
    """Return an explorer of what other samples would have said about one slope.

    The formula needs one covariate. Its fit to the data is taken as the truth to sample from.

    >>> list(uncertainty().controls)
    ['samples', 'n', 'noise', 'spread', 'level']
    """
    fit = chosen_fit(formula, data, course=("bwt_grams ~ mother_weight", births()))
    require_slopes(fit, 1, 1, needs='one numeric covariate, as in "y ~ x"')
    require_scatter(fit)
    truth, sigma = fit.coef.iloc[1], float(f"{fit.sigma:.3g}")
    middle, sd, height = fit.X[:, 1].mean(), fit.X[:, 1].std(ddof=1), fit.y.mean()
    # The same draws serve every setting, so a slider reshapes the samples smoothly.
    rng = np.random.default_rng(1)
    places = sd * rng.uniform(-(3**0.5), 3**0.5, (SAMPLES, MOST_ROWS))
    errors = rng.standard_normal((SAMPLES, MOST_ROWS))
    reach = 7 * sigma / (sd * OPENING_ROWS**0.5)
    edges, ends = np.linspace(truth - reach, truth + reach, BINS + 1), np.array([-2.8, 2.8]) * sd

    figure = LiveFigure(widths=(40, 30, 30), height=340)
    plot, pile, intervals = figure.axes
    plot.set(title="The latest sample", xlabel=short(fit.names[1]), ylabel=short(fit.response))
    plot.set(xlim=middle + ends, ylim=span(height + truth * ends + [[-3 * sigma], [3 * sigma]]))
    earlier = moving(plot, "earlier lines", color="#9cc7e0", linewidth=HAIRLINE)
    points = moving(plot, "points", "o", color=GREY, markersize=4, alpha=0.7)
    moving(plot, "truth", "--", color="black", linewidth=1.5).set_data(
        middle + ends, height + truth * ends
    )
    line = moving(plot, "line", color=BLUE, linewidth=2.5)
    for ax, title in [(pile, "The slopes so far"), (intervals, "Their intervals")]:
        figure.set_margins(ax, left=18)
        ax.set(title=title, xlabel="slope (dashed: the truth)", xlim=edges[[0, -1]], yticks=[])
        ax.set_ylim(-2, SAMPLES + 2)
        ax.locator_params("x", nbins=4)
        ax.spines.left.set_visible(False)
        ax.axvline(truth, color="black", linestyle="--", linewidth=1.5)
    slopes_dots = moving(pile, "slopes", "o", color=BLUE, markersize=4.5)
    covering = moving(intervals, "covering", color=BLUE, linewidth=1)
    missing = moving(intervals, "missing", color=VERMILION, linewidth=2.2)

    def update(samples: int, n: int, noise: float, spread: float, level: float) -> str:
        x = spread * places[:samples, :n]
        y = height + truth * x + noise * errors[:samples, :n]
        intercepts, slopes, std_errors = straight_lines(x, y)
        margins = stdtrit(n - 2, (1 + level) / 2) * std_errors
        covers = np.abs(slopes - truth) <= margins

        heights = intercepts[-LINES:, None] + slopes[-LINES:, None] * ends
        left, right = middle + ends
        earlier.set_data(*segments(left, heights[:-1, 0], right, heights[:-1, 1]))
        points.set_data(middle + x[-1], y[-1])
        line.set_data(middle + ends, heights[-1])
        slopes_dots.set_data(*_stacked(slopes, edges))
        for which, lines in [(covers, covering), (~covers, missing)]:
            at, low, high = np.flatnonzero(which), slopes - margins, slopes + margins
            lines.set_data(*segments(low[which], at, high[which], at))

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
        return sentence + f" Off the chart: {counted(unseen, 'slope')}." * bool(unseen)

    count = slider("Samples drawn", range(1, SAMPLES + 1), 1)
    sizes = [*map(round, log_values(5, MOST_ROWS, 80, digits=2)), 4 * OPENING_ROWS]
    usual = {"samples": SAMPLES, "n": OPENING_ROWS, "noise": sigma, "spread": 1, "level": 0.95}
    noises = [*log_values(sigma / 5, sigma * 2, 100, digits=3), sigma / 2]
    return Explorer(
        "What would another sample have said?",
        figure,
        update,
        controls={
            "samples": count,
            "n": slider("Sample size n", sizes, OPENING_ROWS),
            "noise": slider("Noise σ", noises, sigma),
            "spread": slider("Spread of x", np.arange(20, 151) / 100, 1, show="{:g}×".format),
            "level": choice(
                "Level", [(f"{p}%", p / 100) for p in (50, 80, 90, 95, 99)], value=0.95
            ),
        },
        presets={
            "100 samples": usual,
            "Four times the rows": usual | {"n": 4 * OPENING_ROWS},
            "Half the noise": usual | {"noise": sigma / 2},
            "Half the spread": usual | {"spread": 0.5},
            "50% intervals": usual | {"level": 0.5},
        },
        buttons=(play_button(count),),
        main_controls={"samples": 12, "n": 0, "noise": 0, "spread": 0, "level": 0},
    )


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
    return edges[0] + (bins - 0.5) * width, below * min(2.5, SAMPLES / (below.max() + 1))
