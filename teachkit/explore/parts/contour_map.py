"""The cost of a straight line, seen from above, with a start that can be dragged."""

import numpy as np
from matplotlib.axes import Axes

from teachkit.explore.live.controls import Slider, round_values, slider, unlisted
from teachkit.explore.live.drawing import moving, span
from teachkit.explore.live.handles import Handle
from teachkit.explore.parts.runs import Landscape
from teachkit.support.arrays import Floats


def contours(bowl: Landscape) -> list[Floats]:
    """Return ellipses of equal cost round the best coefficients; one passes through zero."""
    angles = np.linspace(0, 2 * np.pi, 400)
    ring = np.column_stack([np.cos(angles), np.sin(angles)]) / bowl.steepness @ bowl.axes
    ring *= np.linalg.norm(bowl.steepness * (bowl.axes @ bowl.best))
    return [bowl.best + size * ring for size in (0.05, 0.125, 0.25, 0.5, 0.75, 1, 1.25)]


def contour_map(
    ax: Axes, bowl: Landscape, *, pad: float = 0.55
) -> tuple[dict[str, Slider], Handle]:
    """Draw the map, and return the sliders `start_b0` and `start_b1` with their handle."""
    for ring in contours(bowl):
        ax.plot(*ring.T, color="#aaaaaa", linewidth=1, gid="contour")
    ax.plot(*bowl.best, "+", color="black", markersize=14, markeredgewidth=1.5)
    # Leave room for the longest step that still converges.
    reach = 2 * (bowl.axes[0] @ bowl.best) * bowl.axes[0]
    b0, b1 = np.array([(0, 0), bowl.best, reach]).T
    limits = span(b0, pad=pad), span(b1, pad=0.25)
    ax.set(xlim=limits[0], ylim=limits[1], xlabel="intercept b0", ylabel="slope b1")
    ax.set_title("The path: drag its start")
    sliders = {
        f"start_b{j}": unlisted(slider(f"Start b{j}", round_values(*limits[j]), 0)) for j in (0, 1)
    }
    return sliders, Handle("The start", moving(ax, "start"), x="start_b0", y="start_b1")
