"""The smooth curve that guides the eye through a residual plot."""

import numpy as np

from teachkit.support.arrays import Floats


def lowess(x: Floats, y: Floats, *, span: float = 2 / 3, points: int = 60) -> tuple[Floats, Floats]:
    """Return a robust local-line fit (Cleveland, 1979) across the range of x. In R: `lowess`."""
    grid = np.unique(x)
    if len(grid) > points:
        grid = np.linspace(grid[0], grid[-1], points)
    offsets = x - grid[:, None]  # a row for each point of the grid
    nearness = _tricube_weights(np.abs(offsets), span)
    least_variance = (1e-3 * np.ptp(x)) ** 2

    robustness_weights = np.ones(len(x))
    curve = np.zeros(len(grid))
    for _ in range(4):
        weights = nearness * robustness_weights
        heights = _local_lines(offsets, y, weights, least_variance)
        has_neighbours = weights.any(axis=1)
        curve = np.where(has_neighbours, heights, curve)

        # Points far from the curve count for less in the next pass.
        residuals = np.abs(y - np.interp(x, grid, curve))
        cutoff = 6 * np.median(residuals)
        if cutoff <= 1e-7 * residuals.mean():  # most points are on the curve already
            break
        robustness_weights = (1 - np.minimum(residuals / cutoff, 1) ** 2) ** 2
    return grid, curve


def _tricube_weights(distances: Floats, span: float) -> Floats:
    """Weight each row's nearest points, a share `span` of them, from 1 down to 0."""
    n = distances.shape[1]
    neighbours = min(n, max(2, int(span * n + 1e-7)))
    bandwidth = np.partition(distances, neighbours - 1, axis=1)[:, [neighbours - 1]]
    scaled = np.minimum(distances / np.maximum(bandwidth, 1e-300), 1)
    return (1 - scaled * scaled * scaled) ** 3


def _local_lines(offsets: Floats, y: Floats, weights: Floats, least_variance: float) -> Floats:
    """Fit a weighted line of y on each row of offsets, and return its height at offset 0.

    Where the weighted points have almost the same x, the line is level.
    """
    total = weights.sum(axis=1, keepdims=True)
    weights = weights / np.where(total > 0, total, 1)
    mean_offset = np.vecdot(weights, offsets)
    deviations = offsets - mean_offset[:, None]
    weighted = weights * deviations
    variance = np.vecdot(weighted, deviations)
    slope = weighted @ y / np.where(variance > least_variance, variance, np.inf)
    return weights @ y - slope * mean_offset
