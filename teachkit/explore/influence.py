"""Move one point, and see how far it can drag the line."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from teachkit.explore.live.controls import in_full, menu, nearest, round_values, slider
from teachkit.explore.live.drawing import drag_hint, moving, moving_text, number, short, span
from teachkit.explore.live.explorer import Explorer
from teachkit.explore.live.figure import LiveFigure, house_style
from teachkit.explore.live.handles import Handle
from teachkit.explore.live.rows import dots, is_dummy, label_x_axis, sample_note, some_rows
from teachkit.explore.parts.models import (
    chosen_fit,
    chosen_slope,
    free_slopes,
    require_scatter,
    require_slopes,
)
from teachkit.explore.parts.moved_row import MovableRows
from teachkit.model.fit import Fit
from teachkit.model.fitting import ols
from teachkit.model.hat import leverage
from teachkit.model.influence import cooks_contour
from teachkit.plots.style import BLUE, GREY, VERMILION
from teachkit.support.arrays import Floats
from teachkit.support.errors import InputError, short_traceback

TALLEST = 6  # standardised residual in view


@short_traceback
@house_style()
def influence(
    formula: str | None = None, data: pd.DataFrame | None = None, *, covariate: str | None = None
) -> Explorer:
    """Return an explorer that moves any one row, and shows what that does to the fit.

    It opens on the most influential row. `covariate` names the one to move it along, by default
    the first. The row keeps its values of any others, and the points are adjusted for them.

    >>> influence().values
    {'x': 20.6, 'y': 77.0, 'row': 30}
    """
    fit = chosen_fit(formula, data, course=("Volume ~ Girth", "trees"))
    require_slopes(fit, 1, np.inf, needs='at least one numeric covariate, as in "y ~ x"')
    require_scatter(fit)
    if fit.df_residual < 2:
        raise InputError(f"This explorer needs at least {fit.rank + 2} rows, not {fit.nobs}.")
    j = chosen_slope(fit, covariate, among=free_slopes(fit))
    table = MovableRows(fit, j)
    first, points = table.most_influential, table.points
    rows = np.union1d(some_rows(fit.nobs), [first])

    # The view and the presets are laid out round the line of the other rows, if they have one.
    guide = table.without(first)
    if guide.rank < fit.rank:
        guide = ols(table.X, fit.y)
    ends, xs = _range_of_x(points[:, 0])
    limits = span(points[:, 1], table.heights(guide, first, ends), pad=0.1)
    ys = round_values(*limits)
    presets = _presets(table, guide, xs, ys)
    preset_ys = [preset["y"] for preset in presets.values()]

    figure = LiveFigure(widths=(11, 9), height=360)
    plot, diagnostic = figure.axes
    plot.set(xlim=span(ends, pad=0.05), ylim=span(limits, preset_ys, pad=0.03))
    plot.set_title("With the point, and without (dashed)")
    label_x_axis(plot, fit.names[j], points[:, 0])
    response, y_label = fit.response, short(fit.response)
    if fit.rank > 2:
        response = f"adjusted {fit.response}"
        y_label += f", adjusted to row {short(str(fit.rows[first]), 12)}"
    plot.set_ylabel(y_label)
    crowd = moving(plot, "points", "o", color=GREY, **dots(len(rows)))
    hollow: dict[str, Any] = {"fillstyle": "none", "markeredgewidth": 1, "markersize": 7}
    home = moving(plot, "home", "o", color=VERMILION, **hollow)
    dashed = moving(plot, "line without", "--", color=GREY, linewidth=1.5)
    line = moving(plot, "line", color=BLUE, linewidth=2.5)
    stick = moving(plot, "residual", color=VERMILION, linewidth=1.5)
    point = moving(plot, "point", "o", color=VERMILION, markersize=11)
    most_leverage = _most_leverage(guide, table.X[rows], ends)
    draw_measures = _cooks_panel(diagnostic, most_leverage, fit.rank, rows)

    def update(x: float, y: float, row: int) -> str:
        moved = table.moved(row, x, y)
        crowd.set_data(*points[rows[rows != row]].T)
        home.set_data(*points[[row]].T)
        dashed.set_data(ends, table.heights(table.without(row), row, ends))
        line.set_data(ends, table.heights(moved, row, ends))
        stick.set_data([x, x], [y, float(table.heights(moved, row, x))])
        point.set_data([x], [y])
        measures = table.measures(moved)
        draw_measures(measures, row)
        return table.effect(moved, measures, row).sentence() + sample_note(len(rows), fit.nobs)

    def own_place(row: int) -> dict[str, float]:
        return {"x": points[row, 0], "y": points[row, 1]}

    own_xs, own_ys = points[rows].T
    first_x, first_y = points[first]
    controls = {
        "x": slider(f"Point's {fit.names[j]}", [*xs, *own_xs], first_x, show=in_full),
        "y": slider(f"Point's {response}", [*ys, *own_ys, *preset_ys], first_y, show=in_full),
        "row": menu("Row", [(short(str(fit.rows[row])), int(row)) for row in rows]),
    }
    controls["row"].value = first
    hint = drag_hint(plot, "drag the ring")
    handle = Handle("The point", point, x="x", y="y", pick="row", others=points[rows], hint=hint)
    return Explorer(
        "Leverage and influence",
        figure,
        update,
        controls=controls,
        presets=presets,
        handles=[handle],
        links={"row": own_place},
        main_controls={"x": 30, "y": 30},
    )


def _range_of_x(column: Floats) -> tuple[Floats, list[float]]:
    """Return how far a point can be moved each way, and the stops of its slider."""
    if is_dummy(column):
        return np.array([0.0, 1.0]), [0.0, 1.0]
    low, high = span(column, pad=0.7)
    if column.min() >= 0:
        low = max(low, 0)  # no negative ages
    return np.array([low, high]), round_values(low, high)


def _presets(
    table: MovableRows, guide: Fit, xs: list[float], ys: list[float]
) -> dict[str, dict[str, Any]]:
    """Return places for the most influential row. Each is offered only if its name comes true.

    Among six rows, for instance, no standardised residual can be above 2.
    """
    row = table.most_influential
    scatter = max(guide.sigma, ys[1] - ys[0])  # the other rows may lie exactly on their line
    decimals = 1 - math.floor(math.log10(scatter))

    def above_line(x: float, sigmas: float) -> float:
        return round(float(table.heights(guide, row, x)) + sigmas * scatter, decimals)

    middle = nearest(xs, np.delete(table.points[:, 0], row).mean())
    outlier: dict[str, Any] = {"row": row, "x": middle, "y": max(ys[-20], above_line(middle, 4))}
    if is_dummy(table.points[:, 0]):  # which has no middle, and nowhere far out
        return {"An outlier": outlier} if table.effect_at(**outlier).is_outlier else {}

    far = xs[-10]
    on_line: dict[str, Any] = {"row": row, "x": far, "y": above_line(far, 0)}
    # Off the line is on the side that works against the slope.
    if guide.coef.iloc[-1] > 0:
        against_the_slope = min(nearest(ys, table.points[:, 1].min()), above_line(far, -4))
    else:
        against_the_slope = max(nearest(ys, table.points[:, 1].max()), above_line(far, 4))
    off_line = {"row": row, "x": far, "y": against_the_slope}

    presets = {}
    if table.effect_at(**outlier).is_outlier:
        presets["Outlier in the middle"] = outlier
    if table.effect_at(**on_line).has_high_leverage:
        presets["Far out, on the line"] = on_line
        presets["Far out, off the line"] = off_line
    return presets


def _most_leverage(guide: Fit, X: Floats, ends: Floats) -> float:
    """A row's leverage is d / (1 + d), where d is what its leverage would be as a new row."""
    most = leverage(guide.X, guide.qr).max()
    for end in ends:
        moved = X.copy()
        moved[:, -1] = end
        d = leverage(moved, guide.qr).max()
        most = max(most, d / (1 + d))
    return most


def _cooks_panel(
    ax: Axes, most_leverage: float, rank: int, rows: np.ndarray
) -> Callable[[Floats, int], None]:
    """Return a function that plots a fit's `influence()`, with one row picked out."""
    widest = min(1.1 * most_leverage, 1.02)
    h = np.linspace(1e-3, 1, 200) * min(widest, 1)
    for distance, dashes, lift in [(0.5, ":", -14), (1, "--", 4)]:
        edge = cooks_contour(h, distance, rank)
        ax.plot(h, edge, dashes, h, -edge, dashes, color=GREY, linewidth=1.2)
        at = h[180], edge[180]
        ax.annotate(f"{distance}", at, (0, lift), textcoords="offset points", color=GREY)
    ax.set(title="Cook's distance", xlim=(0, widest), ylim=(-TALLEST - 0.4, TALLEST + 0.4))
    ax.set(xlabel="leverage", ylabel="standardised residual")
    crowd = moving(ax, "others", "o", color=GREY, **dots(len(rows)))
    marker = moving(ax, "marker", "o", color=VERMILION, markersize=11, clip_on=False)
    reading = moving_text(ax, "cook", 1, 1.025, size=11, ha="right", transform=ax.transAxes)
    reading.set(color=VERMILION, weight="bold")

    def draw(measures: Floats, row: int) -> None:
        h, residual, _, cook = measures.T
        others = rows[rows != row]
        crowd.set_data(h[others], residual[others])
        in_view = np.nan_to_num(residual[row]).clip(-TALLEST, TALLEST)
        marker.set_data([min(h[row], widest)], [in_view])
        reading.set_text("D is undefined" if np.isnan(cook[row]) else f"D = {number(cook[row], 3)}")

    return draw
