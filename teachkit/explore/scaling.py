"""Gradient descent on real data: standardising turns a long valley into a bowl."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.text import Text

from teachkit.explore.live.controls import choice, log_values, play_button, slider
from teachkit.explore.live.drawing import HAIRLINE, moving, moving_text, number, short
from teachkit.explore.live.explorer import Explorer
from teachkit.explore.live.figure import LiveFigure, house_style
from teachkit.explore.parts.models import TREES, chosen_fit, require_slopes
from teachkit.explore.parts.runs import (
    MOST_STEPS,
    Landscape,
    after,
    cost_panel,
    steps_slider,
    verdict,
)
from teachkit.model.fit import Fit
from teachkit.plots.style import BLUE, GREY, VERMILION
from teachkit.support.arrays import Floats
from teachkit.support.errors import listing, short_traceback

MOST_LISTED = 6
VIEW = 1.25  # half the width of the map, where the start is at distance 1


@short_traceback
@house_style()
def scaling(formula: str | None = None, data: pd.DataFrame | None = None) -> Explorer:
    """Return an explorer that runs descent on raw, centred or standardised covariates.

    The formula needs an intercept and at least one covariate.

    >>> scaling().values
    {'alpha': 0.0003, 'num_iters': 10000, 'columns': 'Raw'}
    """
    fit = chosen_fit(formula, data, course=(TREES, "trees"))
    require_slopes(fit, 1, np.inf, needs='at least one covariate, as in "y ~ x1 + x2"')
    means, sds = fit.X[:, 1:].mean(axis=0), fit.X[:, 1:].std(axis=0, ddof=1)
    # X @ change is the rescaled matrix, so change @ b puts its coefficients on the original scale.
    changes = {
        "Raw": _rescaling(0 * means, 1 + 0 * sds),
        "Centred": _rescaling(means, 1 + 0 * sds),
        "Standardised": _rescaling(means, sds),
    }
    bowls = {name: Landscape(fit.X @ change, fit.y) for name, change in changes.items()}

    figure = LiveFigure(widths=(32, 33, 31), height=340)
    valley, costs, table = figure.axes
    figure.set_margins(valley, left=30, right=22)
    figure.set_margins(table, left=6, right=6)
    valley.set(title="The cost from above", xlim=(-VIEW, VIEW), ylim=(-VIEW, VIEW))
    valley.set(xlabel="flattest direction", ylabel="steepest direction", xticks=[], yticks=[])
    valley.plot(0, 0, "+", color="black", markersize=14, markeredgewidth=1.5)
    valley.text(0.1, -0.24, "best fit", color=GREY, size=9.5)
    contours = moving(valley, "contours", color="#999999", linewidth=HAIRLINE)
    path = moving(valley, "path", "-o", color=BLUE, linewidth=1.2, markersize=3.5)
    here = moving(valley, "here", "o", color=VERMILION, markersize=8)
    draw_cost = cost_panel(costs, bowls["Raw"])
    cells = _coefficient_table(table, fit)
    negligible = 1e-9 * fit.y.std() / np.array([1, *sds])  # the size of a coefficient that is 0

    def update(columns: str, alpha: float, num_iters: int) -> str:
        bowl = bowls[columns]
        rate.mark_limit(bowl.alpha_limit)
        trace = bowl.descend(alpha, num_iters)
        b = trace.coefs
        contours.set_data(*_ellipses(bowl.elongation))
        # Point both directions so that the start is at the upper left.
        directions = bowl.axes[[-1, 0]]
        start = directions @ -bowl.best
        directions = directions * np.copysign(1, start * (-1, 1))[:, None]
        places = (b - bowl.best) @ directions.T / (np.hypot(*start) or 1)
        path.set_data(*places.T)
        here.set_data(*places[-1:].T)
        draw_cost(trace)

        with np.errstate(all="ignore"):  # an overflow is part of the story
            original = changes[columns] @ trace.end
            where = _furthest(fit, original, negligible)
        for cell, value in zip(cells, original, strict=False):
            cell.set_text(number(value, 3))
        shape = f" The valley is {number(bowl.elongation, 2)} times as long as it is wide."
        return verdict(trace, bowl) + after(trace, where) + shape

    limits = [bowl.alpha_limit for bowl in bowls.values()]
    safe = {name: _round_down(bowl.alpha_limit * 0.95) for name, bowl in bowls.items()}
    halfway = float(f"{bowls['Standardised'].alpha_limit / 2:.2g}")
    stops = log_values(min(limits) / 30, max(limits) * 3, 200, digits=3)
    rate = slider("Learning rate α", [*stops, *safe.values(), halfway], safe["Raw"])
    count = steps_slider(MOST_STEPS)
    return Explorer(
        "Descent on raw, centred and standardised covariates",
        figure,
        update,
        controls={"alpha": rate, "num_iters": count, "columns": choice("Covariates", changes)},
        presets={
            "Raw: stuck": {"columns": "Raw", "alpha": safe["Raw"], "num_iters": MOST_STEPS},
            "Centred: 100 steps": {
                "columns": "Centred",
                "alpha": safe["Centred"],
                "num_iters": 100,
            },
            "Standardised: 10 steps": {
                "columns": "Standardised",
                "alpha": halfway,
                "num_iters": 10,
            },
        },
        buttons=(play_button(count),),
        main_controls={"alpha": 30, "num_iters": 12, "columns": None},
    )


def _furthest(fit: Fit, coef: Floats, negligible: Floats) -> str:
    """Measure each coefficient against its own size, so that a large one cannot hide the rest."""
    best = fit.coef.to_numpy()
    off = 100 * np.abs(coef - best) / np.maximum(np.abs(best), negligible)
    j = int(np.argmax(off))
    if not np.isfinite(off).all():
        return "the coefficients are very far from least squares"
    if off[j] < 0.01:
        return "every coefficient is within 0.01% of least squares"
    names = np.array(["the intercept", *fit.names[1:]])
    where = f"the furthest coefficient, {names[j]}, is {number(off[j], 2)}% from least squares"
    if wrong := names[(coef * np.sign(best) < 0) & (np.abs(best) > negligible)].tolist():
        where += f", and {listing(wrong, most=3, quote=False)} {'have' if wrong[1:] else 'has'}"
        where += " the wrong sign"
    return where


def _rescaling(centres: Floats, scales: Floats) -> Floats:
    change = np.diag([1, *(1 / scales)])
    change[0, 1:] = -centres / scales
    return change


def _round_down(value: float) -> float:
    """Keep only the first digit."""
    digits, power = f"{value:e}".split("e")
    return float(f"{digits[0]}e{power}")


def _ellipses(elongation: float) -> Floats:
    """Return the contours of a bowl this much longer than it is wide, as one broken line."""
    half_widths = np.linspace(0.1, 1.7, 9)[:, None]
    # Only the part in view is traced, or a long ellipse would spend all its points outside it.
    reach = np.arcsin(np.minimum(1, VIEW / (elongation * half_widths)))
    angles = reach * [*np.linspace(-1, 1, 31), np.nan]
    x, y = elongation * half_widths * np.sin(angles), half_widths * np.cos(angles)
    return np.array([np.append(x, x), np.append(y, -y)])


def _coefficient_table(ax: Axes, fit: Fit) -> list[Text]:
    """Write the names and the least-squares values, and return the cells for descent's."""
    ax.set(title="On the original scale", xlim=(0, 1), ylim=(MOST_LISTED + 0.5, -1.5))
    ax.set_axis_off()
    ax.text(0.67, -0.7, "descent", ha="right", color=VERMILION)
    ax.text(1, -0.7, "best fit", ha="right", color=GREY)
    cells = []
    for row, (name, value) in enumerate(fit.coef.head(MOST_LISTED).items()):
        ax.text(0, row + 0.2, short(str(name), 12))
        ax.text(1, row + 0.2, number(value, 3), ha="right", color=GREY)
        cells.append(moving_text(ax, f"b{row}", 0.67, row + 0.2, ha="right", color=VERMILION))
    if len(fit.names) > MOST_LISTED:
        ax.text(0, MOST_LISTED + 0.2, f"and {len(fit.names) - MOST_LISTED} more", color=GREY)
    return cells
