"""Move one point, and see how far it can drag the line."""

import numpy as np
import pandas as pd

from teachkit.explore.live.controls import in_full, nearest, round_values, slider
from teachkit.explore.live.drawing import moving, moving_text, number, short, span
from teachkit.explore.live.explorer import Explorer
from teachkit.explore.live.figure import LiveFigure, house_style
from teachkit.explore.live.rows import dots, sample_note, some_rows
from teachkit.explore.parts.models import chosen_fit, require_scatter, require_slopes
from teachkit.model.fitting import ols
from teachkit.model.influence import cooks_contour
from teachkit.plots.style import BLUE, GREY, VERMILION
from teachkit.support.errors import InputError, short_traceback

TALLEST = 6  # standardised residual in view


@short_traceback
@house_style()
def influence(formula: str | None = None, data: pd.DataFrame | None = None) -> Explorer:
    """Return an explorer that moves the most influential row, and shows what that does to the fit.

    The formula needs one covariate.

    >>> influence().values
    {'x': 20.6, 'y': 77.0}
    """
    fit = chosen_fit(formula, data, course=("Volume ~ Girth", "trees"))
    require_slopes(fit, 1, 1, needs='one numeric covariate, as in "y ~ x"')
    require_scatter(fit)
    row = int(np.nanargmax(fit.influence()["cooks_distance"]))
    X, response = fit.X.copy(), fit.y.copy()
    rest = ols(np.delete(X, row, axis=0), np.delete(response, row))
    if rest.rank < 2 or rest.df_residual < 1:
        raise InputError(f"This explorer needs at least four rows, but there are {fit.nobs}.")
    b0, b1 = rest.coef
    ends = np.array(span(X[:, 1], pad=0.7))
    heights = span(response, b0 + b1 * ends, pad=0.1)

    figure = LiveFigure(widths=(11, 9), height=380)
    plot, diagnostic = figure.axes
    rows = some_rows(fit.nobs)
    others = np.setdiff1d(rows, [row])
    plot.plot(X[others, 1], response[others], "o", color=GREY, **dots(len(others)))
    plot.plot(ends, b0 + b1 * ends, "--", color=GREY, linewidth=1.5)
    plot.set(title="The line with the point, and without (dashed)", xlim=span(ends, pad=0.03))
    plot.set(ylim=span(heights, pad=0.03), xlabel=short(fit.names[1]), ylabel=short(fit.response))
    line = moving(plot, "line", color=BLUE, linewidth=2.5)
    stick = moving(plot, "residual", color=VERMILION, linewidth=1.5)
    point = moving(plot, "point", "o", color=VERMILION, markersize=11)

    # A row's leverage h is d / (1 + d), where d is what its leverage would be as a new row.
    spread = rest.X[:, 1] - rest.X[:, 1].mean()
    farthest = 1 / rest.nobs + np.max((ends - rest.X[:, 1].mean()) ** 2) / (spread @ spread)
    h = np.linspace(1e-3, 1, 200) * min(1.1 * farthest / (1 + farthest), 0.999)
    for distance, dashes, side in [(0.5, ":", -1), (1, "--", 1)]:
        edge = cooks_contour(h, distance, fit.rank)
        diagnostic.plot(h, edge, dashes, h, -edge, dashes, color=GREY, linewidth=1.2)
        diagnostic.text(
            h[-1],
            edge[-1] + 0.4 * side,
            f"{distance}",
            color=GREY,
            va="center",
            ha="right",
            clip_on=True,
        )
    diagnostic.set(title="Cook's distance", xlim=(0, h[-1]))
    diagnostic.set(
        ylim=(-TALLEST - 0.4, TALLEST + 0.4), xlabel="leverage", ylabel="standardised residual"
    )
    crowd = moving(diagnostic, "others", "o", color=GREY, **dots(len(others)))
    marker = moving(diagnostic, "marker", "o", color=VERMILION, markersize=11)
    reading = moving_text(
        diagnostic,
        "cook",
        1,
        1.025,
        size=11,
        color=VERMILION,
        weight="bold",
        ha="right",
        transform=diagnostic.transAxes,
    )

    def update(x: float, y: float) -> str:
        X[row, 1], response[row] = x, y
        moved = ols(X, response)
        measures = moved.influence()
        leverage, residual, cook = (
            measures[name].to_numpy() for name in ("leverage", "std_residual", "cooks_distance")
        )
        intercept, slope = moved.coef
        line.set_data(ends, intercept + slope * ends)
        stick.set_data([x, x], [y, intercept + slope * x])
        point.set_data([x], [y])
        crowd.set_data(leverage[others], residual[others])
        marker.set_data([leverage[row]], [residual[row].clip(-TALLEST, TALLEST)])
        reading.set_text(f"D = {number(cook[row], 3)}")
        kind = _kind(leverage[row] / leverage.mean(), residual[row], cook[row])
        return (
            f"{kind}: leverage {number(leverage[row], 2)} and standardised residual "
            f"{number(residual[row], 2)} give a Cook's distance of {number(cook[row], 3)}. "
            f"The slope is {number(slope)} with the point and {number(b1)} without."
            + sample_note(len(rows), fit.nobs)
        )

    xs, ys = round_values(*ends), round_values(*heights)
    centre, far = nearest(xs, rest.X[:, 1].mean()), xs[-10]
    wrong_side = nearest(ys, response.min() if b1 > 0 else response.max())
    return Explorer(
        "Leverage and influence",
        figure,
        update,
        controls={
            "x": slider(f"Point's {fit.names[1]}", xs, X[row, 1], show=in_full),
            "y": slider(f"Point's {fit.response}", ys, response[row], show=in_full),
        },
        presets={
            "Outlier in the middle": {"x": centre, "y": ys[-20]},
            "Far out, on the line": {"x": far, "y": nearest(ys, b0 + b1 * far)},
            "Far out, off the line": {"x": far, "y": wrong_side},
        },
    )


def _kind(times_average_leverage: float, residual: float, cook: float) -> str:
    if cook > 0.5:
        return "Influential"
    if abs(residual) > 2:
        return "An outlier, but with little pull"
    return "High leverage, but near the line" if times_average_leverage > 2 else "An ordinary point"
