"""Tilt a plane through a cloud of points, and try to beat least squares."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from teachkit.explore.live.controls import slider
from teachkit.explore.live.drawing import moving, moving_text, number, segments, short
from teachkit.explore.live.explorer import Explorer
from teachkit.explore.live.figure import LiveFigure, house_style
from teachkit.explore.live.handles import Handle
from teachkit.explore.live.rows import dots, sample_note, some_rows
from teachkit.explore.parts.models import TREES, chosen_fit, require_slopes
from teachkit.model.bowl import Bowl
from teachkit.model.fitting import ols
from teachkit.plots.style import BLUE, GREY, VERMILION
from teachkit.support.arrays import Floats
from teachkit.support.errors import short_traceback

ELEVATION = np.radians(16)
FLOOR = np.array([(-1, -1, -1), (1, -1, -1), (1, 1, -1), (-1, 1, -1)], dtype=float)
MESH = np.array([[(at, -1), (at, 1)] for at in np.linspace(-1, 1, 7)])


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
    low, high, mean = table.min(axis=0), table.max(axis=0), table.mean(axis=0)
    middle, half = (low + high) / 2, (high - low) / 2
    rows = some_rows(fit.nobs)
    cube = (table[rows] - middle) / half  # the points, in a cube from -1 to 1
    bowl, best = Bowl(fit.X, fit.y), fit.coef.to_numpy()

    figure = LiveFigure(widths=(2, 1), height=390)
    space, bars = figure.axes
    figure.set_margins(space, left=0, bottom=0, right=0, top=0)
    space.set(xlim=(-2.3, 2.3), ylim=(-1.65, 1.45))
    space.set_axis_off()
    draw_frame = _frame(space, names, low, high)
    (sheet,) = space.fill([0], [0], color=BLUE, alpha=0.13, animated=True, gid="plane")
    mesh = moving(space, "mesh", color=BLUE, linewidth=0.75, alpha=0.6)
    sticks = moving(space, "residuals", color=VERMILION, linewidth=1.3 if len(rows) < 60 else 0.7)
    points = moving(space, "points", "o", color="#222222", **dots(len(rows)))
    space.text(-2.25, 1.3, "↔ drag to turn", color=GREY)
    alone, flat = ols(fit.X[:, :2], fit.y), float(np.sum((fit.y - mean[2]) ** 2))
    figure.set_margins(bars, left=30)
    draw_rss = _rss_gauge(bars, fit.rss, {"flat": flat, f"{short(names[0], 12)} alone": alone.rss})

    def update(level: float, slope1: float, slope2: float, angle: int) -> str:
        coef = np.array([level - mean[:2] @ (slope1, slope2), slope1, slope2])

        def on_plane(ground: Floats) -> Floats:
            height = coef[0] + (middle[:2] + half[:2] * ground) @ coef[1:]
            return _project(np.column_stack([ground, (height - middle[2]) / half[2]]), angle)

        draw_frame(angle)
        sheet.set_xy(on_plane(FLOOR[:, :2]).T)
        starts, ends = np.concatenate([MESH, MESH[..., ::-1]]).swapaxes(0, 1)
        mesh.set_data(*segments(*on_plane(starts), *on_plane(ends)))
        points.set_data(*_project(cube, angle))
        sticks.set_data(*segments(*_project(cube, angle), *on_plane(cube[:, :2])))

        rss = 2 * fit.nobs * float(bowl.cost(coef))
        draw_rss(rss)
        terms = [f"{number(b)} × {name}" for b, name in zip(coef[1:], names, strict=False)]
        equation = " + ".join([number(coef[0]), *terms]).replace("+ −", "− ")
        verdict = f"Least squares: no plane has an RSS below {number(fit.rss, 5)}."
        if rss - fit.rss > 1e-12 * flat:
            verdict = f"Your RSS is {number(rss, 5)}, which is {number(rss - fit.rss, 3)} too high."
        return f"{verdict} {names[2]} = {equation}.{sample_note(len(rows), fit.nobs)}"

    slope_alone, facing = alone.coef.iloc[1], _facing(best[1:] * half[:2] / half[2])
    levels = mean[2] + half[2] * np.arange(-80, 121) / 100
    controls = {"level": slider("Intercept at centre", levels, mean[2])}
    for j in (1, 2):
        steep = max(2 * half[2] / half[j - 1], 1.3 * abs(best[j]))
        stops = [*(steep * np.arange(-125, 126) / 125), best[j], *([slope_alone] if j == 1 else [])]
        controls[f"slope{j}"] = slider(f"{names[j - 1]} slope", stops, 0)
    controls["angle"] = slider(
        "Viewing angle", range(-180, 181), facing, show=lambda turn: f"{number(turn)}°"
    )
    in_view = {"level": mean[2], "angle": facing}
    presets = {
        f"{short(names[0])} alone": in_view | {"slope1": slope_alone, "slope2": 0},
        "Least squares": in_view | {"slope1": best[1], "slope2": best[2]},
    }
    presets |= {f"Face {short(names[j])}": {"angle": 90 * j} for j in (0, 1)}
    # The near side follows the hand: across the whole panel is one full turn.
    turn = Handle("Turn the view", space, x="angle", scale=-4.6 / 360)
    return Explorer(
        "A plane through the points",
        figure,
        update,
        controls=controls,
        presets=presets,
        handles=[turn],
        main_controls={"slope1": 9, "slope2": 7, "angle": 13},
    )


def _project(points: Floats, angle: float) -> Floats:
    """Return where points of the cube appear, as x and y, to someone walking round it."""
    cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    tilt = np.sin(ELEVATION)
    return np.array([(cos, sin, 0), (-sin * tilt, cos * tilt, np.cos(ELEVATION))]) @ points.T


def _frame(ax: Axes, names: list[str], low: Floats, high: Floats) -> Callable[[float], None]:
    """Return a function that draws the floor, an upright and their labels from any angle."""
    edges = moving(ax, "frame", color=GREY, linewidth=1)
    labels = [
        ax.text(0, 0, text, animated=True, color=colour, va="center")
        for name, least, most in zip(names, low, high, strict=True)
        for text, colour in [(number(least), GREY), (short(name, 18), "k"), (number(most), GREY)]
    ]

    @lru_cache(maxsize=1)  # Only a new angle moves anything.
    def draw(angle: float) -> None:
        x, y = _project(FLOOR, angle)
        left, near = x.argmin(), FLOOR[y.argmin()]
        top = y[left] + 2 * np.cos(ELEVATION)
        edges.set_data([*x, x[0], np.nan, x[left], x[left]], [*y, y[0], np.nan, y[left], top])
        for label, height in zip(labels[6:], np.linspace(y[left] + 0.1, top, 3), strict=True):
            label.set(x=x[left] - 0.05, y=height, ha="right")
        # Each covariate is labelled just outside the floor's nearer edge, unless that is end on.
        along, away = np.array([-0.85, 0, 0.85]), np.array([1.2, 1.45, 1.2])
        for j, ground in enumerate([(along, near[1] * away), (near[0] * away, along)]):
            across, up = _project(np.column_stack([*ground, -np.ones(3)]), angle)
            side = "left" if across[1] > 1.1 else "right" if across[1] < -1.1 else "center"
            for label, *place in zip(labels[3 * j :], across, up - 0.08, strict=False):
                label.set(position=place, ha=side, visible=np.ptp(across) > 0.3)

    return draw


def _facing(tilts: Floats) -> int:
    """Return an angle from which a plane with these slopes, in the cube, is far from edge-on."""

    def area(angle: int) -> float:
        return np.linalg.det(_project(np.column_stack([np.eye(2), tilts]), angle))

    return max([-35, 35, -145, 145], key=area)


def _rss_gauge(ax: Axes, least: float, marks: dict[str, float]) -> Callable[[float], None]:
    """Return a function that shows how far an RSS is above the least, beside some landmarks."""
    most = 1.3 * (max(marks.values()) - least) or least
    # The last steps towards least squares are small, and a square root leaves room to see them.
    ax.set_yscale("function", functions=(lambda up: np.sqrt(np.maximum(up, 0)), np.square))
    ax.set(title="RSS above the least possible", xlim=(0, 1), ylim=(0, 1.15 * most), xticks=[])
    ax.set(yticks=[], ylabel="square-root scale", xlabel=f"least squares: {number(least, 5)}")
    for (name, rss), lift in zip(marks.items(), (4, -13), strict=True):
        ax.axhline(max(rss - least, 0), color=GREY, linestyle="--", linewidth=1.2)
        lift = 4 if rss - least < most / 4 and lift < 0 else lift
        place = 1, max(rss - least, 0)
        words = f"{name}: {number(rss, 5)}"
        ax.annotate(words, place, (0, lift), textcoords="offset points", ha="right", color=GREY)
    bar = moving(ax, "rss", color=VERMILION, linewidth=50)
    label = moving_text(ax, "rss label", 0.04, va="bottom", size=12, weight="bold")

    def draw(rss: float) -> None:
        height = np.clip(rss - least, 0, most)
        bar.set_data([0.17, 0.17], [0, height])
        label.set(text=number(rss, 5) + " ↑" * int(rss - least > most), y=height)

    return draw
