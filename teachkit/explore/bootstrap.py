"""Resample the rows with replacement, refit, and let one slope's estimates pile up."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from teachkit.explore.live.controls import play_button, slider
from teachkit.explore.live.drawing import (
    moving,
    moving_bars,
    number,
    outline,
    segments,
    short,
    span,
    without_rounding_error,
)
from teachkit.explore.live.explorer import Explorer
from teachkit.explore.live.figure import LiveFigure, house_style
from teachkit.explore.live.rows import FEW_POINTS, label_x_axis, sample_note, some_rows
from teachkit.explore.parts.models import (
    TREES,
    chosen_fit,
    chosen_slope,
    require_scatter,
    require_slopes,
)
from teachkit.model.fit import Fit
from teachkit.model.solution import solve
from teachkit.plots.style import BLUE, GREY, VERMILION
from teachkit.r_random import RRandom
from teachkit.support.arrays import Floats
from teachkit.support.errors import InputError, counted, short_traceback

RESAMPLES = 1000
ENOUGH = 100  # for percentiles worth quoting
MOST_CELLS = 100_000  # of X: every resample is fitted before the explorer opens


@short_traceback
@house_style()
def bootstrap(
    formula: str | None = None, data: pd.DataFrame | None = None, *, covariate: str | None = None
) -> Explorer:
    """Return an explorer that shows one resample of the rows, and the histogram that many build.

    `covariate` names the slope to follow, the last by default. The resamples are those of
    `tk.RRandom(1).sample(range(n), replace=True)`, called again and again.

    >>> bootstrap().sentence.split(",")[0]
    'Resample 1 leaves out 13 of the 31 rows and repeats 9'
    """
    fit = chosen_fit(formula, data, course=(TREES, "trees"))
    require_slopes(fit, 1, np.inf, needs='at least one covariate, as in "y ~ x"')
    require_scatter(fit)
    j = chosen_slope(fit, covariate, among=list(reversed(fit.names[1:])))
    name = fit.names[j]
    times_drawn, slopes = _resample(fit, j)
    formula_interval = fit.confint().iloc[j].tolist()

    figure = LiveFigure(widths=(11, 9), height=360)
    plot, pile = figure.axes
    rows = some_rows(fit.nobs)
    draw_resample = _resample_panel(plot, fit, j, rows)
    draw_slopes = _slopes_panel(pile, name, slopes, formula_interval)

    def update(resamples: int) -> str:
        times, slope = times_drawn[resamples - 1], slopes[resamples - 1]
        so_far = slopes[:resamples]
        usable = so_far[~np.isnan(so_far)]
        outcome = "cannot be fitted" if np.isnan(slope) else f"its slope is {number(slope, 3)}"
        sentence = (
            f"Resample {resamples:,} leaves out {np.sum(times == 0):,} of the {fit.nobs:,} rows "
            f"and repeats {np.sum(times > 1):,}, and {outcome}."
        )
        low, high = np.nan, np.nan
        if len(usable) >= ENOUGH:
            low, high = np.quantile(usable, [0.025, 0.975])
            by_formula = " to ".join(number(end, 3) for end in formula_interval)
            sentence += (
                f" The middle 95% of the slopes run from {number(low, 3)} to {number(high, 3)}; "
                f"the formula gives {by_formula}."
            )
        if len(usable) < resamples:
            failed = counted(resamples - len(usable), "resample")
            sentence += f" Left out, with an aliased column: {failed}."
        draw_resample(times, slope)
        draw_slopes(usable, slope, low, high)
        return sentence + sample_note(len(rows), fit.nobs)

    stops = [*range(1, 50), *range(50, RESAMPLES + 1, 10)]
    count = slider("Resamples", stops, 1)
    return Explorer(
        "The bootstrap",
        figure,
        update,
        controls={"resamples": count},
        presets={f"{many:,} resamples": {"resamples": many} for many in (10, 100, RESAMPLES)},
        buttons=(play_button(count),),
    )


def _resample_panel(
    ax: Axes, fit: Fit, j: int, rows: np.ndarray
) -> Callable[[np.ndarray, float], None]:
    """Return a function that marks how many times each row was drawn, and draws a slope."""
    # Take the other covariates' share out of y, so that the slope can be seen in two dimensions.
    x, estimate = fit.X[:, j], fit.coef.iloc[j]
    y = fit.y.mean() + estimate * (x - x.mean()) + fit.solution.residuals
    ends = np.array(span(x))
    y_label = short(fit.response)
    if len(fit.names) > 2:
        y_label += ", others held"
    ax.set(title="One resample", ylabel=y_label, xlim=ends, ylim=span(y, pad=0.16))
    label_x_axis(ax, fit.names[j], x)
    ax.plot(ends, fit.y.mean() + estimate * (ends - x.mean()), "--", color=GREY, linewidth=1.5)
    size = 6 if len(rows) < FEW_POINTS else 3.5
    markers = [
        moving(ax, "left out", "x", color="#999999", markersize=size, markeredgewidth=1),
        moving(ax, "once", "o", color=BLUE, markersize=size),
        moving(ax, "twice", "D", color=VERMILION, markersize=1.1 * size),
        moving(ax, "more often", "D", color=VERMILION, markersize=1.7 * size),
    ]
    key = [(0.02, "× left out", GREY), (0.24, "● once", BLUE), (0.42, "◆ repeated", VERMILION)]
    for place, words, colour in key:
        ax.text(place, 0.95, words, color=colour, transform=ax.transAxes)
    line = moving(ax, "line", color=BLUE, linewidth=2.5)

    def draw(times: np.ndarray, slope: float) -> None:
        up_to_three = np.minimum(times[rows], 3)
        for count, marker in enumerate(markers):
            shown = rows[up_to_three == count]
            marker.set_data(x[shown], y[shown])
        mean_x, mean_y = np.average([x, y], axis=1, weights=times)
        line.set_data(ends, mean_y + slope * (ends - mean_x))

    return draw


def _slopes_panel(
    ax: Axes, name: str, slopes: Floats, formula_interval: list[float]
) -> Callable[[Floats, float, float, float], None]:
    """Return a function that draws the slopes so far, the latest, and their middle 95%."""
    edges = np.histogram_bin_edges([*slopes[~np.isnan(slopes)], *formula_interval], 36)
    ax.set(title="The slopes so far", xlabel=f"slope of {short(name)}", ylabel="resamples")
    ax.set(xlim=span(edges), ylim=(0, 1.35), yticks=[])
    ax.plot(formula_interval, [1.12, 1.12], color=GREY, linewidth=3)
    # Over the estimate, but far enough from the panel's edges.
    middle = float(np.clip(np.mean(formula_interval), edges[6], edges[-7]))
    ax.text(middle, 1.15, "95% by formula", color=GREY, ha="center", size=9.5)
    ax.text(middle, 1.29, "95% by bootstrap", color=BLUE, ha="center", size=9.5)
    bars = moving_bars(ax, BLUE)
    percentiles = moving(ax, "interval", color=BLUE, linewidth=3)
    pointer = moving(ax, "latest", "^", color="black", markersize=10, clip_on=False)

    def draw(so_far: Floats, latest: float, low: float, high: float) -> None:
        counts, _ = np.histogram(so_far, edges)
        heights = counts / max(12, counts.max())  # the bars grow until they fill the panel
        bars.set_xy(outline(edges, heights))
        pointer.set_data([latest], [0])
        percentiles.set_data(*segments(low, 1.26, high, 1.26))

    return draw


def _resample(fit: Fit, j: int) -> tuple[np.ndarray, Floats]:
    """Return how often each resample draws each row, and its slope: NaN if a column is aliased."""
    if fit.X.size > MOST_CELLS:
        raise InputError(
            f"This explorer refits {RESAMPLES:,} times, so its limit is {MOST_CELLS:,} numbers in "
            f"X, and this has {fit.X.size:,}.\nTake some of the rows: "
            f"data.sample({MOST_CELLS // fit.rank}, random_state=1)."
        )
    rng, positions = RRandom(1), np.arange(fit.nobs)
    times_drawn, slopes = np.empty((RESAMPLES, fit.nobs), np.uint8), np.empty(RESAMPLES)
    for resample in range(RESAMPLES):
        rows = rng.sample(positions, replace=True)
        times_drawn[resample] = np.bincount(rows, minlength=fit.nobs)
        refit = solve(fit.X[rows], fit.y[rows])
        slopes[resample] = refit.coef[j] if len(refit.qr.kept) == fit.rank else np.nan
    slope_size = np.abs(fit.y).max() / np.ptp(fit.X[:, j])
    return times_drawn, without_rounding_error(slopes, slope_size)
