"""Drawing a table's rows, however many there are."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from teachkit.explore.live.drawing import short
from teachkit.support.arrays import Floats

FEW_POINTS = 60  # that can be drawn boldly
MOST_POINTS = 400  # that move: any more would be a blot, and slow to draw
MOST_STILL_POINTS = 1000


def some_rows(n: int, most: int = MOST_POINTS) -> NDArray[np.intp]:
    """Return the positions of the rows to draw: all of them, or always the same random sample."""
    return np.sort(np.random.default_rng(0).choice(n, min(n, most), replace=False))


def sample_note(drawn: int, n: int) -> str:
    """Return a sentence that owns up to drawing a sample, if that is what was drawn."""
    return f" (Drawing {drawn:,} of the {n:,} rows; the numbers use all.)" if drawn < n else ""


def dots(count: int) -> dict[str, Any]:
    """Return a style for this many data points: the more there are, the finer."""
    if count < FEW_POINTS:
        return {"markersize": 6, "alpha": 0.85}
    return {"markersize": 4, "alpha": 0.5}


def is_dummy(column: Floats) -> bool:
    """Say whether a column of X holds 0 and 1, and nothing else."""
    return np.array_equal(np.unique(column), [0, 1])


def label_x_axis(ax: Axes, name: str, column: Floats) -> None:
    """Name the covariate along the bottom. A dummy gets no ticks but 0 and 1."""
    ax.set_xlabel(short(name))
    if is_dummy(column):
        ax.set_xticks([0, 1])
