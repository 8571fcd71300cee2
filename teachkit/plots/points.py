"""Draw a table's rows as points, however many there are, and name the notable ones."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from teachkit.plots.style import BLUE, GREY, plain
from teachkit.support.arrays import Floats
from teachkit.support.qr import Positions

MOST_POINTS = 5_000  # past this, points that would hide behind one another are drawn once


def scatter(ax: Axes, x: Floats, y: Floats, colour: str = BLUE, marker: str = "o") -> None:
    """Draw the points."""
    crowded = len(x) > MOST_POINTS
    if crowded:
        column, row = (((v - v.min()) * (199 / (np.ptp(v) or 1))).astype(int) for v in (x, y))
        occupant = np.full((200, 200), -1)
        occupant[column, row] = np.arange(len(x))
        visible = np.sort(occupant[occupant >= 0])
        x, y = x[visible], y[visible]
    ax.scatter(x, y, s=5 if crowded else 18, color=colour, marker=marker, alpha=0.7, linewidths=0)


def largest(values: Floats, count: int = 3) -> Positions:
    """Return the positions of the largest values."""
    return np.argpartition(-values, min(count, len(values)) - 1)[:count]


def label_rows(
    ax: Axes, x: Floats, y: Floats, rows: Positions, labels: pd.Index, reach: float = 0.025
) -> None:
    """Write these rows' labels beside their points, `reach` of the width away."""
    ax.margins(0.08)
    middle, line_height = np.mean(ax.get_xlim()), 0.06 * np.ptp(ax.get_ylim())
    inward = reach * np.ptp(ax.get_xlim())
    taken, leaders = {True: -np.inf, False: -np.inf}, []
    for i in rows[np.argsort(y[rows])]:
        # A label faces the middle, and moves up if the one before it is in the way.
        on_left = bool(x[i] < middle)
        height = taken[on_left] = max(y[i], taken[on_left] + line_height)
        point, place = (x[i], y[i]), (x[i] + (inward if on_left else -inward), height)
        side = "left" if on_left else "right"
        ax.annotate(plain(labels[i]), point, place, ha=side, va="center", fontsize="small")
        leaders.append([point, place])
    ax.add_collection(LineCollection(leaders, colors=GREY, linewidths=0.5), autolim=False)
