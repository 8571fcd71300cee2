"""Tilt a plane through a cloud of points, and try to beat least squares."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.text import Text

from teachkit.explore.live.controls import slider
from teachkit.explore.live.drawing import (
    ROUNDING_ERROR,
    moving,
    moving_text,
    number,
    segments,
    short,
    without_rounding_error,
)
from teachkit.explore.live.explorer import Explorer
from teachkit.explore.live.figure import LiveFigure, house_style
from teachkit.explore.live.handles import Handle
from teachkit.explore.live.rows import FEW_POINTS, dots, sample_note, some_rows
from teachkit.explore.parts.models import TREES, chosen_fit, require_slopes
from teachkit.model.bowl import Bowl
from teachkit.model.fitting import ols
from teachkit.plots.style import BLUE, GREY, VERMILION
from teachkit.support.arrays import Floats
from teachkit.support.errors import short_traceback

ELEVATION = np.radians(16)
FLOOR = np.array([(-1, -1, -1), (1, -1, -1), (1, 1, -1), (-1, 1, -1)], dtype=float)
# Seven lines each way across the floor.
TICKS = np.linspace(-1, 1, 7)
MESH_STARTS = np.array([(at, -1) for at in TICKS] + [(-1, at) for at in TICKS])
MESH_ENDS = np.array([(at, 1) for at in TICKS] + [(1, at) for at in TICKS])


@short_traceback
@house_style()
def plane(formula: str | None = None, data: pd.DataFrame | None = None) -> Explorer:
    """Return an explorer with sliders for a plane's intercept and slopes, and the viewing angle.

    The formula needs two covariates. The plane tilts about the middle of the data, so the
    intercept slider sets its height there; the sentence gives the ordinary intercept.

    >>> explorer = plane()
    >>> explorer.set(**explorer.presets["Least squares"])
    >>> explorer.sentence.split(". ")[0]
    'Least squares: no plane has an RSS below 421.92'
    """
    fit = chosen_fit(formula, data, course=(TREES, "trees"))
    require_slopes(fit, 2, 2, needs='two numeric covariates, as in "y ~ x1 + x2"')
    names = [*fit.names[1:], fit.response]
    table = np.column_stack([fit.X[:, 1:], fit.y])
    low, high = table.min(axis=0), table.max(axis=0)
    mean = without_rounding_error(table.mean(axis=0), high - low)
    middle, half = (low + high) / 2, (high - low) / 2
    rows = some_rows(fit.nobs)
    cube = (table[rows] - middle) / half  # the points, in a cube from -1 to 1
    bowl = Bowl(fit.X, fit.y)
    best = without_rounding_error(fit.solution.coef, half[2] / np.array([1, half[0], half[1]]))

    figure = LiveFigure(widths=(2, 1), height=390)
    space, bars = figure.axes
    figure.set_margins(space, left=0, bottom=0, right=0, top=0)
    space.set(xlim=(-2.3, 2.3), ylim=(-1.65, 1.45))
    space.set_axis_off()
    draw_frame = _frame(space, names, low, high)
    (sheet,) = space.fill([0], [0], color=BLUE, alpha=0.13, animated=True, gid="plane")
    mesh = moving(space, "mesh", color=BLUE, linewidth=0.75, alpha=0.6)
    sticks = moving(
        space, "residuals", color=VERMILION, linewidth=1.3 if len(rows) < FEW_POINTS else 0.7
    )
    points = moving(space, "points", "o", color="#222222", **dots(len(rows)))
    hint = space.text(-2.25, 1.3, "↔ drag to turn", color=GREY)
    alone = ols(fit.X[:, :2], fit.y)
    flat_rss = float(np.sum((fit.y - mean[2]) ** 2))
    figure.set_margins(bars, left=30)
    draw_rss = _rss_gauge(bars, fit.rss, flat_rss, alone.rss, names[0])

    def update(level: float, slope1: float, slope2: float, angle: int) -> str:
        coef = np.array([level - mean[:2] @ (slope1, slope2), slope1, slope2])

        def on_plane(ground: Floats) -> Floats:
            height = coef[0] + (middle[:2] + half[:2] * ground) @ coef[1:]
            return _project(np.column_stack([ground, (height - middle[2]) / half[2]]), angle)

        draw_frame(angle)
        sheet.set_xy(on_plane(FLOOR[:, :2]).T)
        mesh.set_data(*segments(*on_plane(MESH_STARTS), *on_plane(MESH_ENDS)))
        in_view = _project(cube, angle)
        points.set_data(*in_view)
        sticks.set_data(*segments(*in_view, *on_plane(cube[:, :2])))

        rss = 2 * fit.nobs * float(bowl.cost(coef))
        draw_rss(rss)
        terms = [f"{number(b)} × {name}" for b, name in zip(coef[1:], names, strict=False)]
        equation = " + ".join([number(coef[0]), *terms]).replace("+ −", "− ")
        verdict = f"Least squares: no plane has an RSS below {number(fit.rss, 5)}."
        if rss - fit.rss > 1e-12 * flat_rss:
            verdict = f"Your RSS is {number(rss, 5)}, which is {number(rss - fit.rss, 3)} too high."
        return f"{verdict} {names[2]} = {equation}.{sample_note(len(rows), fit.nobs)}"

    slope_alone = alone.coef.iloc[1]
    facing = _facing(best[1:] * half[:2] / half[2])
    levels = mean[2] + half[2] * np.arange(-80, 121) / 100
    controls = {
        "level": slider("Intercept at centre", levels, mean[2]),
        "slope1": _slope_slider(names[0], half[2] / half[0], [best[1], slope_alone]),
        "slope2": _slope_slider(names[1], half[2] / half[1], [best[2]]),
        "angle": slider("Viewing angle", range(-180, 181), facing, show=_degrees),
    }
    centred = {"level": mean[2], "angle": facing}
    presets = {
        f"{short(names[0])} alone": centred | {"slope1": slope_alone, "slope2": 0},
        "Least squares": centred | {"slope1": best[1], "slope2": best[2]},
        f"Face {short(names[0])}": {"angle": 0},
        f"Face {short(names[1])}": {"angle": 90},
    }
    # The near side follows the hand: across the whole panel is one full turn.
    turn = Handle("Turn the view", space, x="angle", scale=-4.6 / 360, hint=hint)
    return Explorer(
        "A plane through the points",
        figure,
        update,
        controls=controls,
        presets=presets,
        handles=[turn],
        main_controls={"slope1": 9, "slope2": 7, "angle": 13},
    )


def _slope_slider(name: str, diagonal: float, exact: list[float]) -> Any:
    """Return a slider that goes well past the cube's diagonal, and stops at the `exact` slopes."""
    steepest = max(2 * diagonal, 1.3 * abs(exact[0]))
    return slider(f"{name} slope", [*(steepest * np.arange(-125, 126) / 125), *exact], 0)


def _degrees(angle: int) -> str:
    return f"{number(angle)}°"


def _project(points: Floats, angle: float) -> Floats:
    """Return where points of the cube appear, as x and y, to someone walking round it."""
    cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    tilt = np.sin(ELEVATION)
    return np.array([(cos, sin, 0), (-sin * tilt, cos * tilt, np.cos(ELEVATION))]) @ points.T


def _frame(ax: Axes, names: list[str], low: Floats, high: Floats) -> Callable[[float], None]:
    """Return a function that draws the floor, an upright and their labels from any angle."""
    edges = moving(ax, "frame", color=GREY, linewidth=1)
    # Each variable has three labels: its least value, its name and its greatest value.
    labels = [
        [
            ax.text(0, 0, text, animated=True, color=colour, va="center")
            for text, colour in [
                (number(least), GREY),
                (short(name, 18), "k"),
                (number(most), GREY),
            ]
        ]
        for name, least, most in zip(names, low, high, strict=True)
    ]

    @lru_cache(maxsize=1)  # Only a new angle moves anything.
    def draw(angle: float) -> None:
        x, y = _project(FLOOR, angle)
        left = x.argmin()  # the corner that the upright stands on
        top = y[left] + 2 * np.cos(ELEVATION)
        edges.set_data([*x, x[0], np.nan, x[left], x[left]], [*y, y[0], np.nan, y[left], top])
        for label, height in zip(labels[2], np.linspace(y[left] + 0.1, top, 3), strict=True):
            label.set(x=x[left] - 0.05, y=height, ha="right")

        # Each covariate is labelled just outside the nearer of its two edges of the floor.
        nearest_corner = FLOOR[y.argmin()]
        along, outside = np.array([-0.85, 0, 0.85]), np.array([1.2, 1.45, 1.2])
        _place_on_floor(labels[0], along, nearest_corner[1] * outside, angle)
        _place_on_floor(labels[1], nearest_corner[0] * outside, along, angle)

    return draw


def _place_on_floor(labels: list[Text], x1: Floats, x2: Floats, angle: float) -> None:
    """Move an edge's three labels to these places, or hide them if the edge is seen end on."""
    across, up = _project(np.column_stack([x1, x2, -np.ones(3)]), angle)
    alignment = "center"
    if across[1] > 1.1:
        alignment = "left"
    elif across[1] < -1.1:
        alignment = "right"
    is_end_on = np.ptp(across) <= 0.3
    for label, x, y in zip(labels, across, up, strict=True):
        label.set(position=(x, y - 0.08), ha=alignment, visible=not is_end_on)


def _facing(tilts: Floats) -> int:
    """Return an angle from which a plane with these slopes, in the cube, is far from edge-on."""

    def area(angle: int) -> float:
        return np.linalg.det(_project(np.column_stack([np.eye(2), tilts]), angle))

    return max([-35, 35, -145, 145], key=area)


def _rss_gauge(
    ax: Axes, least: float, flat: float, alone: float, first_name: str
) -> Callable[[float], None]:
    """Return a function that shows how far an RSS is above the least.

    Two others are marked: that of a flat plane, and that of the first covariate alone.
    """
    tallest = 1.3 * (flat - least)
    if tallest < ROUNDING_ERROR * flat:  # the best plane is flat
        tallest = flat
    # The last steps towards least squares are small, and a square root leaves room to see them.
    ax.set_yscale("function", functions=(lambda up: np.sqrt(np.maximum(up, 0)), np.square))
    ax.set(title="RSS above the least possible", xlim=(0, 1), ylim=(0, 1.2 * tallest), xticks=[])
    ax.set(yticks=[], ylabel="square-root scale", xlabel=f"least squares: {number(least, 5)}")

    def mark(name: str, rss: float, *, above: bool) -> None:
        height = max(rss - least, 0)
        ax.axhline(height, color=GREY, linestyle="--", linewidth=1.2)
        ax.annotate(
            f"{name}\n{number(rss, 5)}",
            (1, height),
            (0, 3 if above else -3),
            textcoords="offset points",
            ha="right",
            va="bottom" if above else "top",
            color=GREY,
        )

    # The bar and its reading keep to the left, and these to the right.
    mark("flat", flat, above=True)
    mark(f"{short(first_name, 12)} alone", alone, above=alone - least < tallest / 4)
    bar = moving(ax, "rss", color=VERMILION, linewidth=50)
    reading = moving_text(ax, "rss label", 0.03, 0.99, transform=ax.transAxes, va="top")
    reading.set(color=VERMILION, size=12, weight="bold")

    def draw(rss: float) -> None:
        bar.set_data([0.17, 0.17], [0, np.clip(rss - least, 0, tallest)])
        arrow = " ↑" if rss - least > tallest else ""
        reading.set_text(number(rss, 5) + arrow)

    return draw
