"""Small things that every explorer draws or writes."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.text import Text
from numpy.typing import ArrayLike

from teachkit.explore.live.strokes import MovingLine
from teachkit.support.arrays import Floats

# For many strokes at once. At 1280×720 it is under a pixel wide, which a browser draws far faster.
HAIRLINE = 0.64


def moving(ax: Axes, name: str, kind: str = "-", **style: Any) -> Line2D:
    """Add an empty line ("-", "--"), markers ("o") or both ("-o"), to be moved with `set_data`."""
    marker = kind.lstrip("-:")
    style = {"linestyle": kind.removesuffix(marker), "marker": marker} | style
    return ax.add_line(MovingLine([], [], animated=True, gid=name, **style))


def moving_text(ax: Axes, name: str, x: float = 0, y: float = 0, **style: Any) -> Text:
    """Add one empty line of text, to be filled with `set_text`."""
    return ax.text(x, y, "", animated=True, gid=name, **style)


def legend(ax: Axes, colours: Mapping[str, str], *, right: bool = False) -> None:
    """Name what is drawn, in its own colours, in a top corner."""
    place: dict[str, Any] = {"ha": "right" if right else "left", "va": "top", "size": 10}
    paper = {"facecolor": "white", "alpha": 0.8, "linewidth": 0, "pad": 1}
    for line, (name, colour) in enumerate(colours.items()):
        corner, below = (0.98 if right else 0.02, 1), (0, -3 - 14 * line)
        ax.annotate(
            name, corner, below, "axes fraction", "offset points", color=colour, bbox=paper, **place
        )


def segments(x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike) -> tuple[Floats, Floats]:
    """Return many separate strokes as the x and y of one line, with NaN to lift the pen."""
    x, y = np.full((2, *np.broadcast(x0, y0, x1, y1).shape, 3), np.nan)
    x[..., 0], y[..., 0], x[..., 1], y[..., 1] = x0, y0, x1, y1
    return x.ravel(), y.ravel()


def outline(edges: Floats, heights: Floats) -> Floats:
    """Return the corners of a histogram, an x and a y in each row."""
    return np.column_stack([edges.repeat(2), [0, *heights.repeat(2), 0]])


def moving_bars(ax: Axes, colour: str) -> Polygon:
    """Add an empty histogram, to be given its `outline` with `set_xy`."""
    return ax.fill([0], [0], color=colour, alpha=0.45, lw=0, animated=True, gid="histogram")[0]


def span(*values: ArrayLike, pad: float = 0.06) -> tuple[float, float]:
    """Return axis limits that hold all the values, with room to spare."""
    every = np.concatenate([np.ravel(some) for some in values])
    low, high = float(every.min()), float(every.max())
    room = pad * (high - low or abs(high) or 1)
    return low - room, high + room


def number(value: float, digits: int = 4) -> str:
    """Write a number to be read from the back of a room.

    >>> number(-0.33925), number(123456.7), number(1.5e46)
    ('−0.3392', '123,457', '1.5e+46')
    """
    if not math.isfinite(value):
        return "overflow"
    whole = 10**digits - 0.5 <= abs(value) < 1e9
    return (f"{value:,.0f}" if whole else f"{value + 0:,.{digits}g}").replace("-", "−")


def short(name: str, most: int = 24) -> str:
    """Cut the middle out of a name that would not fit on one line of a figure."""
    name = " ".join(name.split())
    return name if len(name) <= most else f"{name[: most // 2]}…{name[-((most - 1) // 2) :]}"
