"""Resample the rows with replacement, refit, and let one slope's estimates pile up."""

import numpy as np
import pandas as pd

from teachkit.explore.live.controls import play_button, slider
from teachkit.explore.live.drawing import (
    moving,
    moving_bars,
    number,
    outline,
    segments,
    short,
    span,
)
from teachkit.explore.live.explorer import Explorer
from teachkit.explore.live.figure import LiveFigure, house_style
from teachkit.explore.live.rows import sample_note, some_rows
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
    j = chosen_slope(fit, covariate, among=fit.names[:0:-1])
    name = fit.names[j]
    times_drawn, slopes = _resample(fit, j)
    # Take the other covariates' share out of y, so that the slope can be seen in two dimensions.
    x, estimate = fit.X[:, j], fit.coef.iloc[j]
    y = fit.y.mean() + estimate * (x - x.mean()) + fit.solution.residuals
    formula_interval = fit.confint().iloc[j].tolist()
    edges = np.histogram_bin_edges([*slopes[~np.isnan(slopes)], *formula_interval], 36)

    figure = LiveFigure(widths=(11, 9), height=360)
    plot, pile = figure.axes
    rows, ends = some_rows(fit.nobs), np.array(span(x))
    adjusted = ", others held" * (len(fit.names) > 2)
    plot.set(title="One resample", xlabel=short(name), ylabel=short(fit.response) + adjusted)
    plot.set(xlim=ends, ylim=span(y, pad=0.16))
    plot.plot(ends, fit.y.mean() + estimate * (ends - x.mean()), "--", color=GREY, linewidth=1.5)
    size = 6 if len(rows) < 60 else 3.5
    kinds = [
        moving(plot, "left out", "x", color="#999999", markersize=size, markeredgewidth=1),
        moving(plot, "once", "o", color=BLUE, markersize=size),
        moving(plot, "twice", "D", color=VERMILION, markersize=1.1 * size),
        moving(plot, "more often", "D", color=VERMILION, markersize=1.7 * size),
    ]
    key = [(0.02, "× left out", GREY), (0.24, "● once", BLUE), (0.42, "◆ repeated", VERMILION)]
    for place, words, colour in key:
        plot.text(place, 0.95, words, color=colour, transform=plot.transAxes)
    line = moving(plot, "line", color=BLUE, linewidth=2.5)

    pile.set(title="The slopes so far", xlabel=f"slope of {short(name)}", ylabel="resamples")
    pile.set(xlim=span(edges), ylim=(0, 1.35), yticks=[])
    pile.plot(formula_interval, [1.12] * 2, color=GREY, linewidth=3)
    pile.text(estimate, 1.15, "95% by formula", color=GREY, ha="center", size=9.5)
    pile.text(estimate, 1.29, "95% by bootstrap", color=BLUE, ha="center", size=9.5)
    bars = moving_bars(pile, BLUE)
    percentiles = moving(pile, "interval", color=BLUE, linewidth=3)
    latest = moving(pile, "latest", "^", color="black", markersize=10, clip_on=False)

    def update(resamples: int) -> str:
        times, slope = times_drawn[resamples - 1], slopes[resamples - 1]
        for count, kind in enumerate(kinds):
            shown = rows[np.minimum(times[rows], 3) == count]
            kind.set_data(x[shown], y[shown])
        centre = np.average([x, y], axis=1, weights=times)
        line.set_data(ends, centre[1] + slope * (ends - centre[0]))
        latest.set_data([slope], [0])
        usable = slopes[:resamples][~np.isnan(slopes[:resamples])]
        counts = np.histogram(usable, edges)[0]
        heights = counts / max(12, counts.max())  # the bars grow until they fill the panel
        bars.set_xy(outline(edges, heights))

        sentence = (
            f"Resample {resamples:,} leaves out {np.sum(times == 0):,} of the {fit.nobs:,} rows "
            f"and repeats {np.sum(times > 1):,}, and "
            + ("cannot be fitted." if np.isnan(slope) else f"its slope is {number(slope, 3)}.")
        )
        low = high = np.nan
        if len(usable) >= ENOUGH:
            low, high = np.quantile(usable, [0.025, 0.975])
            by_formula = " to ".join(number(end, 3) for end in formula_interval)
            sentence += (
                f" The middle 95% of the slopes run from {number(low, 3)} to {number(high, 3)}; "
                f"the formula gives {by_formula}."
            )
        percentiles.set_data(*segments(low, 1.26, high, 1.26))
        if failed := resamples - len(usable):
            sentence += f" Left out, with an aliased column: {counted(failed, 'resample')}."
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
    return times_drawn, slopes
