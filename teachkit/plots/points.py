"""Draw a table's rows as points, however many there are, and name the notable ones."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from teachkit.plots.style import BLUE, GREY, plain
from teachkit.support.arrays import Floats, Positions

MOST_POINTS = 5_000  # past this, points that would hide behind one another are drawn once
GRID = 200  # cells each way, for deciding which those are


def scatter(ax: Axes, x: Floats, y: Floats, colour: str = BLUE, marker: str = "o") -> None:
    """Draw the points."""
    crowded = len(x) > MOST_POINTS
    if crowded:
        occupant = np.full((GRID, GRID), -1)
        occupant[_cells(x), _cells(y)] = np.arange(len(x))
        visible = np.sort(occupant[occupant >= 0])
        x, y = x[visible], y[visible]
    ax.scatter(x, y, s=5 if crowded else 18, color=colour, marker=marker, alpha=0.7, linewidths=0)


def _cells(values: Floats) -> Positions:
    """Return the cell of the grid that each value falls in, from 0 to the last."""
    width = np.ptp(values) or 1
    return ((values - values.min()) * ((GRID - 1) / width)).astype(int)


def largest(values: Floats, count: int = 3) -> Positions:
    """Return the positions of the largest values."""
    return np.argpartition(-values, min(count, len(values)) - 1)[:count]


def label_rows(
    ax: Axes, x: Floats, y: Floats, rows: Positions, labels: pd.Index, offset: float = 0.025
) -> None:
    """Write these rows' labels beside their points, `offset` of the width away."""
    ax.margins(0.08)
    middle = np.mean(ax.get_xlim())
    inward = offset * np.ptp(ax.get_xlim())
    line_height = 0.06 * np.ptp(ax.get_ylim())
    last_height = {"left": -np.inf, "right": -np.inf}
    leaders = []
    for i in rows[np.argsort(y[rows])]:
        # A label faces the middle, and moves up if the one before it is in the way.
        side = "left" if x[i] < middle else "right"
        across = x[i] + inward if side == "left" else x[i] - inward
        height = max(y[i], last_height[side] + line_height)
        last_height[side] = height
        point, place = (x[i], y[i]), (across, height)
        ax.annotate(plain(labels[i]), point, place, ha=side, va="center", fontsize="small")
        leaders.append([point, place])
    ax.add_collection(LineCollection(leaders, colors=GREY, linewidths=0.5), autolim=False)
