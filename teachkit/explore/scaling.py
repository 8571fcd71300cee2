"""Gradient descent on real data: standardising turns a long valley into a bowl."""

import math
from collections.abc import Callable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.text import Text

from teachkit.explore.live.controls import choice, log_values, play_button, slider
from teachkit.explore.live.drawing import (
    HAIRLINE,
    moving,
    moving_text,
    number,
    short,
    short_number,
    significant,
)
from teachkit.explore.live.explorer import Explorer
from teachkit.explore.live.figure import LiveFigure, house_style
from teachkit.explore.parts.models import TREES, chosen_fit, require_slopes
from teachkit.explore.parts.runs import (
    MOST_STEPS,
    Landscape,
    Trace,
    after,
    cost_panel,
    limit_beside,
    steps_slider,
    verdict,
)
from teachkit.model.fit import Fit
from teachkit.plots.style import BLUE, GREY, VERMILION
from teachkit.support.arrays import Floats
from teachkit.support.errors import listing, short_traceback

MOST_LISTED = 6
CELL_LETTERS = 9
NEGLIGIBLE = 1e-9  # a standardised coefficient this small is taken for 0
STUCK = 10  # per cent from least squares, after every step that the slider allows
VIEW = 1.25  # half the width of the map, where the start is at distance 1


@short_traceback
@house_style()
def scaling(formula: str | None = None, data: pd.DataFrame | None = None) -> Explorer:
    """Return an explorer that runs descent on raw, centred or standardised covariates.

    The formula needs an intercept and at least one covariate.

    >>> scaling().values
    {'alpha': 0.0003, 'num_iters': 1, 'columns': 'Raw'}
    """
    fit = chosen_fit(formula, data, course=(TREES, "trees"))
    require_slopes(fit, 1, np.inf, needs='at least one covariate, as in "y ~ x1 + x2"')
    means, sds = fit.X[:, 1:].mean(axis=0), fit.X[:, 1:].std(axis=0, ddof=1)
    # X @ change is the rescaled matrix, so change @ b puts its coefficients on the original scale.
    changes = {
        "Raw": np.eye(fit.rank),
        "Centred": _rescaling(means, np.ones(len(means))),
        "Standardised": _rescaling(means, sds),
    }
    bowls = {name: Landscape(fit.X @ change, fit.y) for name, change in changes.items()}

    figure = LiveFigure(widths=(32, 33, 31), height=340)
    valley, costs, table = figure.axes
    figure.set_margins(valley, left=30, right=22)
    figure.set_margins(table, left=6, right=6)
    draw_path = _valley_panel(valley)
    draw_cost = cost_panel(costs, bowls["Raw"])
    cells = _coefficient_table(table, fit, bowls["Raw"])
    units = fit.y.std() / np.array([1, *sds])  # a coefficient of 1, once all is standardised

    @np.errstate(all="ignore")  # overflow is part of the story
    def update(columns: str, alpha: float, num_iters: int) -> str:
        bowl = bowls[columns]
        rate.mark_limit(bowl.alpha_limit)
        run = bowl.descend(alpha, num_iters)
        draw_path(run, bowl)
        draw_cost(run)
        coef = bowls["Raw"].tidied(changes[columns] @ run.end)
        for cell, value in zip(cells, coef, strict=False):
            cell.set_text(short_number(value, 3, CELL_LETTERS))

        if num_iters == 1 and run.status == "converging":
            return (
                f"One step with α = {number(alpha)}, under this data's limit of "
                f"{limit_beside(alpha, bowl)}. How many will it take to reach the best fit?"
            )
        return verdict(run, bowl) + after(run, _furthest(fit, coef, units)) + _shape(bowl)

    raw_rate = _round_down(0.95 * bowls["Raw"].alpha_limit, digits=1)
    centred_rate = _round_down(0.95 * bowls["Centred"].alpha_limit, digits=1)
    # Just under half the limit, so that no step overshoots.
    standardised_rate = _round_down(0.499 * bowls["Standardised"].alpha_limit, digits=2)
    longest_raw_run = bowls["Raw"].descend(raw_rate, MOST_STEPS)
    is_stuck = _per_cent_off(fit, longest_raw_run.end, units).max() > STUCK
    runs = {
        "Raw: stuck" if is_stuck else f"Raw: {MOST_STEPS:,} steps": ("Raw", raw_rate, MOST_STEPS),
        "Centred: 100 steps": ("Centred", centred_rate, 100),
        "Standardised: 10 steps": ("Standardised", standardised_rate, 10),
    }
    presets = {
        name: {"columns": columns, "alpha": alpha, "num_iters": num_iters}
        for name, (columns, alpha, num_iters) in runs.items()
    }

    limits = [bowl.alpha_limit for bowl in bowls.values()]
    stops = log_values(min(limits) / 30, max(limits) * 3, 200, digits=3)
    stops += [centred_rate, standardised_rate]
    rate = slider("Learning rate α", stops, raw_rate)
    count = steps_slider(1)
    return Explorer(
        "Descent on raw, centred and standardised covariates",
        figure,
        update,
        controls={"alpha": rate, "num_iters": count, "columns": choice("Covariates", changes)},
        presets=presets,
        buttons=(play_button(count),),
        main_controls={"alpha": 30, "num_iters": 12, "columns": None},
    )


def _valley_panel(ax: Axes) -> Callable[[Trace, Landscape], None]:
    """Return a function that draws a run on a slice along the flattest and steepest directions."""
    ax.set(title="The cost from above", xlim=(-VIEW, VIEW), ylim=(-VIEW, VIEW))
    ax.set(xlabel="flattest direction", ylabel="steepest direction", xticks=[], yticks=[])
    ax.plot(0, 0, "+", color="black", markersize=14, markeredgewidth=1.5)
    ax.text(0.1, -0.24, "best fit", color=GREY, size=9.5)
    contours = moving(ax, "contours", color="#999999", linewidth=HAIRLINE)
    path = moving(ax, "path", "-o", color=BLUE, linewidth=1.2, markersize=3.5)
    here = moving(ax, "here", "o", color=VERMILION, markersize=8)

    def draw(run: Trace, bowl: Landscape) -> None:
        contours.set_data(*_ellipses(bowl.elongation))
        flattest_and_steepest = bowl.axes[[-1, 0]]
        places = (run.coefs - bowl.best) @ flattest_and_steepest.T
        # Flip and scale the map, so that the start is at the upper left and at distance 1.
        across, up = places[0]
        flips = np.copysign(1, [-across, up])
        places = places * flips / (np.hypot(across, up) or 1)
        path.set_data(*places.T)
        here.set_data(*places[-1:].T)

    return draw


def _shape(bowl: Landscape) -> str:
    times = number(bowl.elongation, 2)
    if times == "1":
        return " The bowl is round."
    return f" The valley is {times} times as long as it is wide."


def _per_cent_off(fit: Fit, coef: Floats, units: Floats) -> Floats:
    """Measure each coefficient against its own size, so that a large one cannot hide the rest.

    One that should be 0 has no size, and is measured against the spread of y instead.
    """
    best = fit.solution.coef
    sizes = np.where(np.abs(best) > NEGLIGIBLE * units, np.abs(best), units)
    return 100 * np.abs(coef - best) / sizes


def _furthest(fit: Fit, coef: Floats, units: Floats) -> str:
    """Say which coefficient is furthest from least squares, and which have the wrong sign."""
    off = _per_cent_off(fit, coef, units)
    if not np.isfinite(off).all():
        return "the coefficients are very far from least squares"
    if off.max() < 0.01:
        return "every coefficient is within 0.01% of least squares"
    names = np.array(["the intercept", *fit.names[1:]])
    furthest = (
        f"the furthest coefficient, {names[off.argmax()]}, is {number(off.max(), 2)}% "
        "from least squares"
    )
    best = fit.solution.coef
    has_wrong_sign = (coef * np.sign(best) < 0) & (np.abs(best) > NEGLIGIBLE * units)
    wrong = names[has_wrong_sign].tolist()
    if not wrong:
        return furthest
    verb = "has" if len(wrong) == 1 else "have"
    return f"{furthest}, and {listing(wrong, most=3, quote=False)} {verb} the wrong sign"


def _rescaling(centres: Floats, scales: Floats) -> Floats:
    change = np.diag([1, *(1 / scales)])
    change[0, 1:] = -centres / scales
    return change


def _round_down(value: float, digits: int) -> float:
    last_place = 10.0 ** (math.floor(math.log10(value)) - digits + 1)
    return significant(math.floor(value / last_place) * last_place, digits)


def _ellipses(elongation: float) -> Floats:
    """Return the contours of a bowl this much longer than it is wide, as one broken line."""
    half_widths = np.linspace(0.1, 1.7, 9)[:, None]
    # Only the part in view is traced, or a long ellipse would spend all its points outside it.
    reach = np.arcsin(np.minimum(1, VIEW / (elongation * half_widths)))
    angles = reach * [*np.linspace(-1, 1, 31), np.nan]
    x, y = elongation * half_widths * np.sin(angles), half_widths * np.cos(angles)
    return np.array([np.append(x, x), np.append(y, -y)])


def _coefficient_table(ax: Axes, fit: Fit, raw: Landscape) -> list[Text]:
    """Write the names and the least-squares values, and return the cells for descent's."""
    ax.set(title="On the original scale", xlim=(0, 1), ylim=(MOST_LISTED + 0.5, -1.5))
    ax.set_axis_off()
    ax.text(0.67, -0.7, "descent", ha="right", color=VERMILION)
    ax.text(1, -0.7, "best fit", ha="right", color=GREY)
    cells = []
    best = raw.tidied(fit.solution.coef)
    for row, name in enumerate(fit.names[:MOST_LISTED]):
        ax.text(0, row + 0.2, short(name, 12))
        ax.text(1, row + 0.2, short_number(best[row], 3, CELL_LETTERS), ha="right", color=GREY)
        cells.append(moving_text(ax, f"b{row}", 0.67, row + 0.2, ha="right", color=VERMILION))
    if len(fit.names) > MOST_LISTED:
        ax.text(0, MOST_LISTED + 0.2, f"and {len(fit.names) - MOST_LISTED} more", color=GREY)
    return cells
