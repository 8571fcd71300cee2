"""The cost of a straight line, seen from above, with a start that can be dragged."""

import numpy as np
from matplotlib.axes import Axes

from teachkit.explore.live.controls import Slider, hidden, round_values, slider
from teachkit.explore.live.drawing import drag_hint, moving
from teachkit.explore.live.handles import Handle
from teachkit.explore.parts.runs import Landscape
from teachkit.support.arrays import Floats

NEARLY_ROUND = 2  # times as long as it is wide
Limits = tuple[float, float]


def contours(bowl: Landscape) -> list[Floats]:
    """Return ellipses of equal cost round the best coefficients; one passes through zero."""
    angles = np.linspace(0, 2 * np.pi, 400)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    through_zero = _radius(bowl) * (circle / bowl.steepness) @ bowl.axes
    return [bowl.best + size * through_zero for size in (0.05, 0.125, 0.25, 0.5, 0.75, 1, 1.25)]


def contour_map(
    ax: Axes, bowl: Landscape, *, pad: float = 0.55
) -> tuple[dict[str, Slider], Handle]:
    """Draw the map, and return the sliders `start_b0` and `start_b1` with their handle."""
    for ring in contours(bowl):
        ax.plot(*ring.T, color="#bbbbbb", linewidth=0.8, gid="contour")
    ax.plot(*bowl.best, "+", color="black", markersize=14, markeredgewidth=1.5)
    b0_limits, b1_limits = _view(bowl, pad, shape=ax.bbox.width / ax.bbox.height)
    ax.set(title="The path", xlabel="intercept b0", ylabel="slope b1")
    ax.set(xlim=b0_limits, ylim=b1_limits)
    sliders = {
        "start_b0": hidden(slider("Start b0", round_values(*b0_limits), 0)),
        "start_b1": hidden(slider("Start b1", round_values(*b1_limits), 0)),
    }
    hint = drag_hint(ax, "drag its start")
    return sliders, Handle("The start", moving(ax, "start"), x="start_b0", y="start_b1", hint=hint)


def _radius(bowl: Landscape) -> float:
    """Return how far the contour through zero lies from the bottom, where the steepness is 1."""
    radius = float(np.linalg.norm(bowl.steepness * (bowl.axes @ bowl.best)))
    return max(radius, 1e-3 * np.sqrt(bowl.first_cost))  # the bottom may be at zero itself


def _view(bowl: Landscape, pad: float, shape: float) -> tuple[Limits, Limits]:
    """Return the limits of b0 and b1, in a panel that is `shape` times as wide as it is tall."""
    # Leave room for the longest step that still converges.
    longest_step = -bowl.alpha_limit * bowl.gradient(np.zeros(2))
    b0, b1 = np.array([(0, 0), bowl.best, longest_step]).T
    middles = np.array([b0.min() + b0.max(), b1.min() + b1.max()]) / 2
    widths = np.array([np.ptp(b0) * (1 + 2 * pad), np.ptp(b1) * 1.5])

    # A coefficient may be 0 all the way, and the cost must still change across the map.
    to_outer_contour = _radius(bowl) / np.sqrt(np.mean(bowl.X**2, axis=0))
    widths = np.maximum(widths, 0.4 * to_outer_contour)
    if bowl.elongation < NEARLY_ROUND:  # then give both axes one scale, so that it looks round
        height = max(widths[0] / shape, widths[1])
        widths = np.array([height * shape, height])
    lows, highs = middles - widths / 2, middles + widths / 2
    return (lows[0], highs[0]), (lows[1], highs[1])
