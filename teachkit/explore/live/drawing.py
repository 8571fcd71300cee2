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
from teachkit.plots.style import GREY
from teachkit.support.arrays import Floats

# For many strokes at once. At 1280×720 it is under a pixel wide, which a browser draws far faster.
HAIRLINE = 0.64
ROUNDING_ERROR = 1e-12  # as a share of the numbers that were added up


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


def drag_hint(ax: Axes, words: str) -> Text:
    """Invite a drag, at the right of a panel's title. The text is a Handle's `hint`."""
    return ax.set_title(words, loc="right", color=GREY, size=10, weight="normal")


def segments(x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike) -> tuple[Floats, Floats]:
    """Return many separate strokes as the x and y of one line, with NaN to lift the pen."""
    strokes = np.broadcast(x0, y0, x1, y1).size
    x, y = np.full((2, strokes, 3), np.nan)  # a row for each stroke: start, end, gap
    x[:, 0], x[:, 1] = x0, x1
    y[:, 0], y[:, 1] = y0, y1
    return x.ravel(), y.ravel()


def interval_strokes(estimates: Floats, margins: Floats, which: ArrayLike) -> tuple[Floats, Floats]:
    """Return a level stroke for some of many intervals, each at the height of its own number."""
    chosen = np.flatnonzero(which)
    middles, half_widths = estimates[chosen], margins[chosen]
    return segments(middles - half_widths, chosen, middles + half_widths, chosen)


def show_lines(
    earlier: Line2D, latest: Line2D, ends: Floats, intercepts: Floats, slopes: Floats
) -> None:
    """Draw straight lines between two values of x: the last as `latest`, the rest as `earlier`."""
    left, right = intercepts + slopes * ends[0], intercepts + slopes * ends[1]
    earlier.set_data(*segments(ends[0], left[:-1], ends[1], right[:-1]))
    latest.set_data(ends, [left[-1], right[-1]])


def outline(edges: Floats, heights: Floats) -> Floats:
    """Return the corners of a histogram, an x and a y in each row."""
    return np.column_stack([edges.repeat(2), [0, *heights.repeat(2), 0]])


def moving_bars(ax: Axes, colour: str) -> Polygon:
    """Add an empty histogram, to be given its `outline` with `set_xy`."""
    (bars,) = ax.fill([0], [0], color=colour, alpha=0.45, lw=0, animated=True, gid="histogram")
    return bars


def span(*values: ArrayLike, pad: float = 0.06) -> tuple[float, float]:
    """Return axis limits that hold all the values, with room to spare."""
    every = np.concatenate([np.ravel(some) for some in values])
    low, high = float(every.min()), float(every.max())
    width = high - low
    if width == 0:
        width = abs(high) or 1
    room = pad * width
    return low - room, high + room


def number(value: float, digits: int = 4) -> str:
    """Write a number to be read from the back of a room.

    >>> number(-0.33925), number(123456.7), number(1.5e46)
    ('−0.3392', '123,457', '1.5e+46')
    """
    if not math.isfinite(value):
        return "overflow"
    if value == 0:
        return "0"  # even for -0.0
    is_written_whole = 10**digits - 0.5 <= abs(value) < 1e9
    text = f"{value:,.0f}" if is_written_whole else f"{value:,.{digits}g}"
    return text.replace("-", "−")


def short_number(value: float, digits: int, most: int) -> str:
    """Write a number for a table's cell, with an exponent if it needs more than `most` letters.

    >>> short_number(-297.44, 4, most=8), short_number(-29314357, 4, most=8)
    ('−297.4', '−2.931e7')
    """
    text = number(value, digits)
    for decimals in reversed(range(digits)):
        if len(text) <= most or not math.isfinite(value):
            break
        mantissa, power = f"{value:.{decimals}e}".split("e")
        text = f"{mantissa}e{int(power)}".replace("-", "−")
    return text


def significant(value: float, digits: int) -> float:
    """Round to this many significant digits.

    >>> significant(0.25871, 3)
    0.259
    """
    return float(f"{value:.{digits}g}")


def without_rounding_error(values: ArrayLike, size: ArrayLike) -> Floats:
    """Return 0 for any value that is only rounding error, beside numbers of this size.

    >>> without_rounding_error([4e-16, 0.97], size=1).tolist()
    [0.0, 0.97]
    """
    return np.where(np.abs(values) < ROUNDING_ERROR * np.asarray(size), 0.0, values)


def short(name: str, most: int = 24) -> str:
    """Cut the middle out of a name that would not fit on one line of a figure."""
    name = " ".join(name.split())
    if len(name) <= most:
        return name
    head, tail = most // 2, (most - 1) // 2
    return f"{name[:head]}…{name[-tail:]}"
