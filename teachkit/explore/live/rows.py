"""Drawing a table's rows, however many there are."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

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
    return {"markersize": 6 if count < 60 else 4, "alpha": 0.85 if count < 60 else 0.5}
