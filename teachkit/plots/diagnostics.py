"""The normal Q-Q plot and the six diagnostic plots, as R's `plot(fit)` draws them."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from teachkit.model.fit import Fit, require_fit
from teachkit.model.influence import cooks_contour
from teachkit.model.qq_points import qq_points
from teachkit.plots.figures import new_axes, panels
from teachkit.plots.points import MOST_POINTS, label_rows, largest, scatter
from teachkit.plots.smoothing import lowess
from teachkit.plots.style import BLUE, GREY, VERMILION, plain
from teachkit.quantiles import quartile_line
from teachkit.support.arrays import Floats
from teachkit.support.errors import InputError, short_traceback


@short_traceback
def qq_plot(values_or_fit: Any, ax: Axes | None = None) -> Axes:
    """Draw a normal Q-Q plot and return its Axes. In R: `plot(fit, which = 2)`, or `qqnorm`.

    A model is shown by its standardised residuals. The line goes through the quartiles, and the
    three most extreme rows are labelled.

    >>> qq_plot([1.2, 0.3, -0.5, 2.1], ax=Figure().subplots()).get_title()
    'Normal Q-Q'
    """
    if isinstance(values_or_fit, Fit):
        table = _diagnostics(values_or_fit)
        ax = ax or new_axes()
        _normal_qq(ax, table, values_or_fit)
    else:
        points = qq_points(values_or_fit)
        ax = ax or new_axes()
        name = getattr(values_or_fit, "name", None) or "Observed quantiles"
        intercept, _ = quartile_line(points["observed"].to_numpy())
        _qq(ax, points, name, centre=intercept)
    return ax


@short_traceback
def plot_diagnostics(fit: Fit, which: int | Iterable[int] = (1, 2, 3, 5)) -> Figure:
    """Draw diagnostic plots and return their Figure. In R: `plot(fit, which)`.

    1 residuals against fitted values, 2 normal Q-Q, 3 scale-location, 4 Cook's distance,
    5 residuals against leverage, 6 Cook's distance against leverage.

    >>> import teachkit as tk
    >>> figure = plot_diagnostics(tk.lm("Volume ~ Girth", data=tk.load("trees")), which=(1, 4))
    >>> [ax.get_title() for ax in figure.axes]
    ['Residuals vs fitted', "Cook's distance"]
    """
    numbers = list(which) if isinstance(which, Iterable) else [which]
    if not numbers or any(number not in range(1, 7) for number in numbers):
        raise InputError(f"which must be numbers from 1 to 6, such as (1, 2), not {which!r}.")
    table = _diagnostics(require_fit(fit, "plot_diagnostics"))
    counted = slice(None) if fit.weights is None else fit.weights > 0
    table["fitted"] = fit.fitted.to_numpy()[counted]
    table["residual"] = fit.residuals.to_numpy()[counted]
    table["position"] = np.arange(fit.nobs)
    standardised = table.dropna(subset="std_residual")
    footnote = ""
    if len(standardised) < len(table):
        left_out = len(table) - len(standardised)
        footnote = f"Rows with leverage 1 cannot be standardised: {left_out} left out."

    figure = panels(len(numbers), across=2, footnote=footnote)
    for ax, number in zip(figure.axes, numbers, strict=True):
        draw = _PANELS[number]
        draw(ax, table if draw is _residuals_vs_fitted else standardised, fit)
    return figure


def _diagnostics(fit: Fit) -> pd.DataFrame:
    if not fit.sigma > 0:
        raise InputError("The model fits every row exactly, so it has no residuals to plot.")
    return fit.influence()


def _qq(ax: Axes, points: pd.DataFrame, name: str, *, centre: float) -> None:
    x, y = points["theoretical"].to_numpy(), points["observed"].to_numpy()
    intercept, slope = quartile_line(y)
    scatter(ax, x, y)
    ax.plot(x[[0, -1]], intercept + slope * x[[0, -1]], "--", color=GREY, linewidth=1)
    extreme = largest(np.abs(y - centre))
    label_rows(ax, x, y, extreme, points.index, offset=0.2)  # clear of the diagonal
    ax.set(title="Normal Q-Q", xlabel="Theoretical normal quantiles", ylabel=plain(name))


def _residuals_vs_fitted(ax: Axes, table: pd.DataFrame, fit: Fit) -> None:
    x, y = table["fitted"].to_numpy(), table["residual"].to_numpy()
    ax.axhline(0, color=GREY, linestyle=":", linewidth=1)
    _smoothed_scatter(ax, x, y, np.abs(y), table.index)
    name = plain(fit.response)
    ax.set(title="Residuals vs fitted", xlabel=f"Fitted {name}", ylabel=f"Residual {name}")


def _normal_qq(ax: Axes, table: pd.DataFrame, fit: Fit) -> None:
    _qq(ax, qq_points(table["std_residual"]), "Standardised residuals", centre=0)


def _scale_location(ax: Axes, table: pd.DataFrame, fit: Fit) -> None:
    y = np.sqrt(np.abs(table["std_residual"].to_numpy()))
    _smoothed_scatter(ax, table["fitted"].to_numpy(), y, y, table.index)
    ax.set(title="Scale-location", xlabel=f"Fitted {plain(fit.response)}", ylim=(0, None))
    ax.set_ylabel("√|standardised residual|")


def _cooks_distance(ax: Axes, table: pd.DataFrame, fit: Fit) -> None:
    x, y = table["position"].to_numpy(), table["cooks_distance"].to_numpy()
    # In a long table, one spike stands for the tallest of several rows in a run.
    step = math.ceil(len(x) / MOST_POINTS)
    tallest = np.maximum.reduceat(y, np.arange(0, len(y), step))
    ax.vlines(x[::step], 0, tallest, color=BLUE, linewidth=1)
    label_rows(ax, x, y, largest(y), table.index)
    ax.set(title="Cook's distance", xlabel="Position, from 0", ylabel="Cook's distance")
    ax.set_ylim(bottom=0)


def _residuals_vs_leverage(ax: Axes, table: pd.DataFrame, fit: Fit) -> None:
    x, y = table["leverage"].to_numpy().round(12), table["std_residual"].to_numpy()
    ax.axhline(0, color=GREY, linestyle=":", linewidth=1)
    _smoothed_scatter(ax, x, y, table["cooks_distance"].to_numpy(), table.index)
    right = 1.1 * x.max()
    ax.set(xlim=(0, right), ylim=ax.get_ylim())
    h = np.linspace(right / 200, min(right, 1), 200)
    for distance, dashes in [(0.5, "--"), (1, "-.")]:
        limit = cooks_contour(h, distance, fit.rank)
        in_view = limit[-1] < np.abs(ax.get_ylim()).max()
        name = f"Cook's distance {distance}" if in_view else None
        ax.plot(h, limit, dashes, color=GREY, linewidth=1, label=name)
        ax.plot(h, -limit, dashes, color=GREY, linewidth=1)
    named_contours, _ = ax.get_legend_handles_labels()
    if named_contours:
        ax.legend(loc="best", fontsize="small", framealpha=0.6)
    ax.set(title="Residuals vs leverage", xlabel="Leverage", ylabel="Standardised residuals")


def _cooks_vs_leverage(ax: Axes, table: pd.DataFrame, fit: Fit) -> None:
    h, y = table["leverage"].to_numpy().round(12), table["cooks_distance"].to_numpy()
    x = h / np.maximum(1 - table["leverage"].to_numpy(), 1e-16)
    _smoothed_scatter(ax, x, y, y, table.index)
    right = 1.1 * x.max()
    ax.set(xlim=(0, right), ylim=(0, ax.get_ylim()[1]))
    for size, dashes in [(1, ":"), (2, "--"), (3, "-.")]:
        ends = [0, size**2 * right / fit.rank]
        ax.plot([0, right], ends, dashes, color=GREY, linewidth=1, label=str(size))
    ax.legend(title="|std. residual|", loc="upper left", fontsize="small", title_fontsize="small")
    ax.set(title="Cook's distance vs leverage", xlabel="Leverage / (1 - leverage)")
    ax.set_ylabel("Cook's distance")


def _smoothed_scatter(
    ax: Axes, x: Floats, y: Floats, extremeness: Floats, labels: pd.Index
) -> None:
    """Draw the points and their smooth curve, and label the three most extreme."""
    scatter(ax, x, y)
    sample = np.arange(len(x))
    if len(x) > MOST_POINTS:
        sample = np.random.default_rng(0).choice(len(x), MOST_POINTS, replace=False)
    ax.plot(*lowess(x[sample], y[sample]), color=VERMILION, linewidth=1.5)
    label_rows(ax, x, y, largest(extremeness), labels)


_PANELS = {
    1: _residuals_vs_fitted,
    2: _normal_qq,
    3: _scale_location,
    4: _cooks_distance,
    5: _residuals_vs_leverage,
    6: _cooks_vs_leverage,
}
