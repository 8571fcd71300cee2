"""Move one point, and see how far it can drag the line."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from teachkit.explore.live.controls import in_full, menu, nearest, round_values, slider
from teachkit.explore.live.drawing import moving, moving_text, number, short, span
from teachkit.explore.live.explorer import Explorer
from teachkit.explore.live.figure import LiveFigure, house_style
from teachkit.explore.live.handles import Handle
from teachkit.explore.live.rows import dots, sample_note, some_rows
from teachkit.explore.parts.models import (
    chosen_fit,
    chosen_slope,
    free_slopes,
    require_scatter,
    require_slopes,
)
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
    the first; the row keeps its values of any others.

    >>> influence().values
    {'x': 20.6, 'y': 77.0, 'row': 30}
    """
    fit = chosen_fit(formula, data, course=("Volume ~ Girth", "trees"))
    require_slopes(fit, 1, np.inf, needs='at least one numeric covariate, as in "y ~ x"')
    require_scatter(fit)
    if fit.df_residual < 2:
        raise InputError(f"This explorer needs at least {fit.rank + 2} rows, not {fit.nobs}.")
    j = chosen_slope(fit, covariate, among=free_slopes(fit))
    # With its column last, it is this slope that comes out as NaN when the rows cannot give one.
    X = np.column_stack([np.delete(fit.X, j, axis=1), fit.X[:, j]])
    points = np.column_stack([X[:, -1], fit.y])

    @lru_cache(maxsize=1)
    def without(row: int) -> Fit:
        return ols(np.delete(X, row, axis=0), np.delete(fit.y, row))

    def heights(model: Fit, row: int, xs: Floats | float) -> Floats:
        """Return a model's line, at this row's values of the other covariates."""
        coef = _coef(model)
        return np.asarray(X[row, :-1] @ coef[:-1] + coef[-1] * xs)

    first = _most_influential(fit, without)
    guide = without(first) if without(first).rank == fit.rank else ols(X, fit.y)
    ends = np.array(span(X[:, -1], pad=0.7))
    limits = span(fit.y, heights(guide, first, ends), pad=0.1)
    rows = np.union1d(some_rows(fit.nobs), [first])

    figure = LiveFigure(widths=(11, 9), height=360)
    plot, diagnostic = figure.axes
    title = "Drag a point: the line with it, and without (dashed)"
    if fit.rank > 2:
        title = "Drag a point: the line at its other covariates"
    plot.set(title=title, xlim=span(ends, pad=0.03), ylim=span(limits, pad=0.03))
    plot.set(xlabel=short(fit.names[j]), ylabel=short(fit.response))
    crowd = moving(plot, "points", "o", color=GREY, **dots(len(rows)))
    hollow: dict[str, Any] = {"fillstyle": "none", "markeredgewidth": 1, "markersize": 7}
    home = moving(plot, "home", "o", color=VERMILION, **hollow)
    dashed = moving(plot, "line without", "--", color=GREY, linewidth=1.5)
    line = moving(plot, "line", color=BLUE, linewidth=2.5)
    stick = moving(plot, "residual", color=VERMILION, linewidth=1.5)
    point = moving(plot, "point", "o", color=VERMILION, markersize=11)
    draw_measures = _cooks_panel(diagnostic, _most_leverage(guide, X[rows], ends), fit.rank, rows)

    def update(x: float, y: float, row: int) -> str:
        moved_X, moved_y = X.copy(), fit.y.copy()
        moved_X[row, -1], moved_y[row] = x, y
        moved, rest = ols(moved_X, moved_y), without(row)
        crowd.set_data(*points[rows[rows != row]].T)
        home.set_data(*points[[row]].T)
        dashed.set_data(ends, heights(rest, row, ends))
        line.set_data(ends, heights(moved, row, ends))
        stick.set_data([x, x], [y, float(heights(moved, row, x))])
        point.set_data([x], [y])
        h, residual, cook = draw_measures(moved, row)
        return (
            _verdict(h, residual, cook, usual=moved.rank / fit.nobs)
            + _slopes(_coef(moved)[-1], _coef(rest)[-1])
            + sample_note(len(rows), fit.nobs)
        )

    xs, ys = round_values(*ends), round_values(*limits)
    centre, far = nearest(xs, np.delete(X[:, -1], first).mean()), xs[-10]
    on_line = round(float(heights(guide, first, far)), 1 - int(np.floor(np.log10(fit.sigma))))
    wrong_side = nearest(ys, fit.y.min() if guide.coef.iloc[-1] > 0 else fit.y.max())
    own_x, own_y = points[rows].T
    controls = {
        "x": slider(f"Point's {fit.names[j]}", [*xs, *own_x], X[first, -1], show=in_full),
        "y": slider(f"Point's {fit.response}", [*ys, *own_y, on_line], fit.y[first], show=in_full),
        "row": menu("Row", [(short(str(fit.rows[row])), int(row)) for row in rows]),
    }
    controls["row"].value = first
    # This comes before the explorer's own observer, so that no row is drawn in another's place.
    controls["row"].observe(
        lambda change: explorer.set(x=X[change.new, -1], y=fit.y[change.new]), "value"
    )
    explorer: Explorer = Explorer(
        "Leverage and influence",
        figure,
        update,
        controls=controls,
        presets={
            "Outlier in the middle": {"row": first, "x": centre, "y": ys[-20]},
            "Far out, on the line": {"row": first, "x": far, "y": on_line},
            "Far out, off the line": {"row": first, "x": far, "y": wrong_side},
        },
        handles=[Handle("The point", point, x="x", y="y", pick="row", others=points[rows])],
        main_controls={"x": 30, "y": 30},
    )
    return explorer


def _coef(fit: Fit) -> Floats:
    """Return `fit.coef` without its labels, which take longer to make than the fit."""
    coef = fit.solution.coef.copy()
    coef[fit.qr.aliased] = np.nan
    return coef


def _most_influential(fit: Fit, without: Callable[[int], Fit]) -> int:
    """A row with leverage 1 has no Cook's distance, but wins if the slope rests on it alone."""
    cook = fit.influence()["cooks_distance"].to_numpy()
    for row in np.flatnonzero(np.isnan(cook)).tolist():
        if np.isnan(without(row).coef.iloc[-1]):
            return row
    return int(np.nanargmax(cook))


def _most_leverage(guide: Fit, X: Floats, ends: Floats) -> float:
    """A row's leverage is d / (1 + d), where d is what its leverage would be as a new row."""
    moved = np.vstack([np.column_stack([X[:, :-1], np.full(len(X), end)]) for end in ends])
    d = leverage(moved, guide.qr).max()
    return max(d / (1 + d), leverage(guide.X, guide.qr).max())


def _cooks_panel(
    ax: Axes, most_leverage: float, rank: int, rows: np.ndarray
) -> Callable[[Fit, int], tuple[float, float, float]]:
    """Return a function that plots a fit's rows, and gives one's three measures of influence."""
    widest = min(1.1 * most_leverage, 1.02)
    h = np.linspace(1e-3, 1, 200) * min(widest, 1)
    for distance, dashes, side in [(0.5, ":", -1), (1, "--", 1)]:
        edge = cooks_contour(h, distance, rank)
        ax.plot(h, edge, dashes, h, -edge, dashes, color=GREY, linewidth=1.2)
        at = h[180], edge[180]
        ax.annotate(f"{distance}", at, (0, 9 * side - 5), textcoords="offset points", color=GREY)
    ax.set(title="Cook's distance", xlim=(0, widest), ylim=(-TALLEST - 0.4, TALLEST + 0.4))
    ax.set(xlabel="leverage", ylabel="standardised residual")
    crowd = moving(ax, "others", "o", color=GREY, **dots(len(rows)))
    marker = moving(ax, "marker", "o", color=VERMILION, markersize=11, clip_on=False)
    reading = moving_text(ax, "cook", 1, 1.025, size=11, ha="right", transform=ax.transAxes)
    reading.set(color=VERMILION, weight="bold")

    def draw(fit: Fit, row: int) -> tuple[float, float, float]:
        h, residual, _, cook = fit.influence().to_numpy().T
        others = rows[rows != row]
        crowd.set_data(h[others], residual[others])
        in_view = np.nan_to_num(residual[row]).clip(-TALLEST, TALLEST)
        marker.set_data([min(h[row], widest)], [in_view])
        reading.set_text("D is undefined" if np.isnan(cook[row]) else f"D = {number(cook[row], 3)}")
        return h[row], residual[row], cook[row]

    return draw


def _verdict(h: float, residual: float, cook: float, *, usual: float) -> str:
    if np.isnan(cook):
        why = "Leverage 1: the fit goes through this point wherever it is"
        return f"{why if h > 1 - 1e-9 else 'Every row is fitted exactly'}, so D is undefined."
    if cook > 0.5:
        kind = "Influential"
    elif abs(residual) > 2:
        kind = "An outlier, but with little pull"
    else:
        kind = "High leverage, but near the line" if h > 2 * usual else "An ordinary point"
    return (
        f"{kind}: leverage {number(h, 2)} and standardised residual {number(residual, 2)} "
        f"give a Cook's distance of {number(cook, 3)}."
    )


def _slopes(with_it: float, without_it: float) -> str:
    if np.isnan(with_it):
        return " With the point here, the rows cannot give a slope at all."
    if np.isnan(without_it):
        return f" It alone sets the slope, {number(with_it)}: without it there is none."
    return f" The slope is {number(with_it)} with the point and {number(without_it)} without."
