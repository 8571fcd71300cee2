"""Draw a hundred samples from a model whose truth is known, and fit every one."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from teachkit.explore.live.controls import choice, log_values, slider
from teachkit.explore.live.drawing import (
    HAIRLINE,
    interval_strokes,
    moving,
    moving_text,
    number,
    short,
    significant,
)
from teachkit.explore.live.explorer import Explorer
from teachkit.explore.live.figure import LiveFigure, house_style
from teachkit.explore.parts.known_model import MOST_ROWS, MOST_USELESS, SAMPLES, KnownModel
from teachkit.explore.parts.models import (
    PENGUIN_LENGTHS,
    chosen_fit,
    require_scatter,
    require_slopes,
)
from teachkit.plots.style import BLUE, GREEN, GREY, PURPLE, VERMILION
from teachkit.support.errors import short_traceback

OPENING_ROWS = 50


@short_traceback
@house_style()
def sampling(formula: str | None = None, data: pd.DataFrame | None = None) -> Explorer:
    """Return an explorer of how estimates vary from sample to sample, and how intervals cover.

    The formula needs two covariates. Its fit to the data is taken as the truth to sample from.

    >>> list(sampling().controls)
    ['n', 'noise', 'correlation', 'useless', 'batch']
    """
    fit = chosen_fit(formula, data, course=(PENGUIN_LENGTHS, "penguins"))
    require_slopes(fit, 2, 2, needs='two numeric covariates, as in "y ~ x1 + x2"')
    require_scatter(fit)
    names, truth = fit.names[1:], fit.coef.to_numpy()[1:]
    model = KnownModel(truth, sds=fit.X[:, 1:].std(axis=0, ddof=1))
    noise = significant(fit.sigma, 3)
    observed = np.corrcoef(fit.X[:, 1], fit.X[:, 2])[0, 1]
    correlation = round(float(np.clip(observed, -0.99, 0.99)), 2)
    # The view reaches about seven standard errors from the truth.
    reach = 7 * noise / (model.sds * np.sqrt(OPENING_ROWS * max(1 - correlation**2, 0.1)))
    low, high = truth - reach, truth + reach

    figure = LiveFigure(widths=(35, 36, 29), height=340)
    cloud, intervals, bars = figure.axes
    first, second = (f"slope of {short(name, 18)}" for name in names)
    cloud.set(title=f"{SAMPLES} samples' slopes", xlabel=first, ylabel=second)
    cloud.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    cloud.axhline(truth[1], color="black", linewidth=1)
    cloud.axvline(truth[0], color="black", linewidth=1)
    cloud.text(0.02, 0.02, "lines: the truth", color=GREY, size=9.5, transform=cloud.transAxes)
    figure.set_margins(intervals, left=20)
    intervals.set(title="Their 95% intervals", xlabel=first, yticks=[])
    intervals.set(xlim=(low[0], high[0]), ylim=(-2, SAMPLES + 1))
    intervals.spines.left.set_visible(False)
    intervals.axvline(truth[0], color="black", linewidth=1.5)
    hits = moving(cloud, "hits", "o", color=BLUE, markersize=5, alpha=0.7)
    misses = moving(cloud, "misses", "x", color=VERMILION, markersize=6, markeredgewidth=2)
    covering = moving(intervals, "covering", color=BLUE, linewidth=HAIRLINE)
    missing = moving(intervals, "missing", color=VERMILION, linewidth=2.2)

    figure.set_margins(bars, left=46, right=6)
    draw_r_squared = _r_squared_panel(bars)

    def update(n: int, noise: float, correlation: float, useless: int, batch: str) -> str:
        fits = model.fit_samples(n, noise, correlation, useless, batch)
        estimates = fits.slopes[:, 0]
        covers = np.abs(estimates - truth[0]) <= fits.margins
        hits.set_data(*fits.slopes[covers].T)
        misses.set_data(*fits.slopes[~covers].T)
        covering.set_data(*interval_strokes(estimates, fits.margins, covers))
        missing.set_data(*interval_strokes(estimates, fits.margins, ~covers))
        draw_r_squared(fits.r_squared)

        sentence = (
            f"{covers.sum()} of the {SAMPLES} intervals cover the true slope of {names[0]}, "
            f"{number(truth[0], 3)}, and its estimates have a standard deviation of "
            f"{number(estimates.std(ddof=1), 3)}."
        )
        if useless:
            sentence += " Useless columns raise R² in the sample and lower it on new data."
        unseen = np.any(np.abs(fits.slopes - truth) > reach, axis=1).sum()
        if unseen > 0:
            sentence += f" Off the chart: {unseen}."
        return sentence

    sizes = map(round, log_values(MOST_USELESS + 5, MOST_ROWS, 200, digits=3))
    usual = {"n": OPENING_ROWS, "noise": noise, "correlation": correlation, "useless": 0}
    return Explorer(
        "Samples from a known model",
        figure,
        update,
        controls={
            "n": slider("Sample size n", [*sizes, 25, 4 * OPENING_ROWS], OPENING_ROWS),
            "noise": slider("Noise σ", log_values(noise / 5, noise * 3, 200, digits=3), noise),
            "correlation": slider("Correlation", np.arange(-99, 100) / 100, correlation),
            "useless": slider("Useless columns", range(MOST_USELESS + 1), 0),
            "batch": choice("Batch of samples", "ABCDE"),
        },
        presets={
            "Four times the rows": usual | {"n": 4 * OPENING_ROWS},
            "Uncorrelated": usual | {"correlation": 0},
            "Collinear": usual | {"correlation": 0.97},
            "Overfitted": usual | {"n": 25, "useless": MOST_USELESS},
        },
        main_controls={"n": 4, "correlation": 9, "useless": 4},
    )


def _r_squared_panel(ax: Axes) -> Callable[[tuple[float, float, float]], None]:
    """Return a function that draws R² in the sample, adjusted, and on new data."""
    ax.set(title="Average R²", ylim=(-0.15, 1.1), yticks=[0, 0.5, 1], xlim=(-0.55, 2.55))
    ax.set_xticks(range(3), ["in the\nsample", "adjusted", "on new\ndata"])
    ax.axhline(0, color=GREY, linewidth=1)
    bars = [moving(ax, "r squared", color=colour, linewidth=35) for colour in (PURPLE, GREY, GREEN)]
    readings = [moving_text(ax, f"r squared {x}", x, ha="center", va="bottom") for x in range(3)]

    def draw(values: tuple[float, float, float]) -> None:
        for x, value in enumerate(values):
            bars[x].set_data([x, x], [0, value])
            readings[x].set_text(f"{value:z.2f}".replace("-", "−"))
            readings[x].set_y(max(value, 0) + 0.01)

    return draw
