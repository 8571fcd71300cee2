"""What skew, tails and sample size do to a normal Q-Q plot."""

import ipywidgets
import numpy as np
import pandas as pd

from teachkit.explore.live.controls import log_values, slider
from teachkit.explore.live.drawing import (
    legend,
    moving,
    moving_bars,
    moving_text,
    number,
    outline,
    span,
)
from teachkit.explore.live.explorer import Explorer
from teachkit.explore.live.figure import LiveFigure, house_style
from teachkit.explore.live.rows import MOST_POINTS
from teachkit.explore.parts.lineup import evenly, residual_lineup, standardised_residuals
from teachkit.explore.parts.models import chosen_fit, require_scatter
from teachkit.plots.style import BLUE, GREY, VERMILION
from teachkit.quantiles import normal_quantiles, quartile_line
from teachkit.support.errors import short_traceback

MOST_VALUES = 2000
VIEW = 5  # standard deviations either side of zero
BINS = np.linspace(-VIEW, VIEW, 26)


@short_traceback
@house_style()
def qq(
    formula: str | None = None, data: pd.DataFrame | None = None, *, lineup: bool = False
) -> Explorer:
    """Return an explorer of simulated samples, to compare with any model's residuals.

    With `lineup=True`, it hides the model's Q-Q plot among eleven simulated ones instead.

    >>> qq().values
    {'n': 189, 'sample': 1, 'skew': 0.0, 'tails': 0.0, 'residuals': False}
    """
    fit = chosen_fit(formula, data, course=("bwt ~ smoke", "birthwt"))
    require_scatter(fit)
    if lineup:
        return residual_lineup(fit)
    real = standardised_residuals(fit)
    real_rows = evenly(len(real), MOST_POINTS)

    figure = LiveFigure(widths=(1, 1), height=350)
    histogram, plot = figure.axes
    real_outline = _histogram(real)
    tallest = max(0.9, 1.05 * real_outline[:, 1].max())
    z = np.linspace(-VIEW, VIEW, 200)
    histogram.plot(z, np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi), "--", color=GREY, linewidth=1.5)
    histogram.set(title="Histogram, and the normal curve", xlim=(-VIEW, VIEW), ylim=(0, tallest))
    histogram.set(xlabel="standardised value", ylabel="density")
    bars = moving_bars(histogram, BLUE)
    real_bars = moving(histogram, "real histogram", color=VERMILION)
    plot.set(title="Normal Q-Q plot", xlabel="theoretical quantile", ylabel="sample quantile")
    plot.set(
        xlim=span(normal_quantiles(max(len(real), MOST_VALUES))), ylim=(-VIEW - 0.2, VIEW + 0.2)
    )
    line = moving(plot, "line", "--", color=GREY, linewidth=1.5)
    real_points = moving(plot, "real points", "s", color=VERMILION, markersize=4)
    points = moving(plot, "points", "o", color=BLUE, markersize=4.5)
    beyond = moving(plot, "beyond", "x", color=BLUE, markersize=6, markeredgewidth=1.5)
    legend(plot, {"● simulated": BLUE})
    real_key = moving_text(plot, "real key", 0.02, 0.89, transform=plot.transAxes, size=10)
    real_key.set(text="■ the model's residuals", color=VERMILION)
    real_bars.set_data(*real_outline.T)
    real_points.set_data(normal_quantiles(len(real))[real_rows], real[real_rows].clip(-VIEW, VIEW))
    about_real = f" The orange squares are real: the model's {len(real):,} residuals."
    furthest = np.abs(real).max()
    if furthest > VIEW:
        about_real += f" Those on the edge lie beyond it, as far as {number(furthest, 2)}."

    def update(n: int, sample: int, skew: float, tails: float, residuals: bool) -> str:
        values = _simulated(n, sample, skew, tails)
        rows = evenly(n, MOST_POINTS)
        x, y = normal_quantiles(n)[rows], values[rows]
        inside = np.abs(y) <= VIEW
        points.set_data(x[inside], y[inside])
        beyond.set_data(x[~inside], y[~inside].clip(-VIEW, VIEW))
        intercept, slope = quartile_line(values)
        line.set_data([-VIEW, VIEW], [intercept - VIEW * slope, intercept + VIEW * slope])
        bars.set_xy(_histogram(values))
        for real_thing in (real_bars, real_points, real_key):
            real_thing.set_visible(residuals)

        sentence = _shape_in_words(skew, tails)
        if not inside.all():
            sentence += f" Crosses are off the chart, as far as {number(np.abs(y).max(), 2)}."
        longest = n
        if residuals:
            sentence += about_real
            longest = max(n, len(real))
        if longest > MOST_POINTS:
            sentence += (
                f" (Drawing at most {MOST_POINTS} points of each plot; the numbers use all.)"
            )
        return sentence

    sizes = map(round, log_values(10, MOST_VALUES, 120, digits=2))
    shapes = np.arange(-100, 101) / 100
    usual = min(max(fit.nobs, 10), MOST_VALUES)
    enough = max(usual, 100)  # for a preset's shape to show
    is_own_model = formula is not None or data is not None
    return Explorer(
        "Reading a Q-Q plot",
        figure,
        update,
        controls={
            "n": slider("Sample size n", [*sizes, 15, enough], usual),
            "sample": slider("Sample number", range(1, 201), 1),
            "skew": slider("Skew: left to right", shapes, 0),
            "tails": slider("Tails: short to long", shapes, 0),
            "residuals": ipywidgets.Checkbox(
                is_own_model, description="Show the model's residuals", indent=False
            ),
        },
        presets={
            "Right skew": {"n": enough, "skew": 0.7, "tails": 0},
            "Left skew": {"n": enough, "skew": -0.7, "tails": 0},
            "Long tails": {"n": enough, "skew": 0, "tails": 0.6},
            "Short tails": {"n": enough, "skew": 0, "tails": -0.7},
            "Normal, but small": {"n": 15, "skew": 0, "tails": 0},
        },
        main_controls={"n": 2, "sample": 3, "skew": 5, "tails": 5, "residuals": None},
    )


def _simulated(n: int, seed: int, skew: float, tails: float) -> np.ndarray:
    """Return a normal sample, reshaped and standardised, smallest first."""
    values = np.sort(np.random.default_rng(seed).standard_normal(n))
    # Each step keeps the order, and changes nothing while skew and tails are 0.
    shortening, lengthening = max(-tails, 0), max(tails, 0)
    values = values / np.sqrt(1 + shortening * values**2 / 2)
    values = np.sinh((np.arcsinh(values) + skew) * 3**lengthening)
    return (values - values.mean()) / values.std(ddof=1)


def _histogram(values: np.ndarray) -> np.ndarray:
    counts, _ = np.histogram(values, BINS)
    bin_width = BINS[1] - BINS[0]
    return outline(BINS, counts / (len(values) * bin_width))


def _shape_in_words(skew: float, tails: float) -> str:
    if skew == tails == 0:
        return "Normal: the blue sample is simulated to be normal, so its wobbles are chance."
    if max(abs(skew), abs(tails)) < 0.2:
        return "Nearly normal: it takes a large sample to tell the simulated blue one from normal."
    if abs(skew) >= abs(tails):
        side, bend = ("right", "up") if skew > 0 else ("left", "down")
        return (
            f"Skewed to the {side}: the simulated blue sample has a long {side} tail, "
            f"which tends to bend its points {bend} there."
        )
    length, low, high = ("Long", "below", "above") if tails > 0 else ("Short", "above", "below")
    return (
        f"{length} tails: in the simulated blue sample, the lowest points tend to fall {low} "
        f"the line, the highest {high} it."
    )
