"""The smooth curve that guides the eye through a residual plot."""

import numpy as np

from teachkit.support.arrays import Floats


def lowess(x: Floats, y: Floats, *, span: float = 2 / 3, points: int = 60) -> tuple[Floats, Floats]:
    """Return a robust local-line fit (Cleveland, 1979) across the range of x. In R: `lowess`."""
    grid = np.unique(x)
    if len(grid) > points:
        grid = np.linspace(grid[0], grid[-1], points)
    offsets = x - grid[:, None]
    distances = np.abs(offsets)
    neighbours = min(len(x), max(2, int(span * len(x) + 1e-7)))
    reach = np.partition(distances, neighbours - 1, axis=1)[:, [neighbours - 1]]
    scaled = np.minimum(distances / np.maximum(reach, 1e-300), 1)
    nearness = (1 - scaled * scaled * scaled) ** 3

    trust, curve = np.ones(len(x)), np.zeros(len(grid))
    for _ in range(4):
        weights = nearness * trust
        total = weights.sum(axis=1)
        weights /= np.where(total > 0, total, 1)[:, None]
        centre = np.einsum("ij,ij->i", weights, offsets)
        spread = offsets - centre[:, None]
        weighted = weights * spread
        variance = np.einsum("ij,ij->i", weighted, spread)
        slope = weighted @ y / np.where(variance > (1e-3 * np.ptp(x)) ** 2, variance, np.inf)
        curve = np.where(total > 0, weights @ y - slope * centre, curve)
        # Points far from the curve count for less in the next pass.
        residuals = np.abs(y - np.interp(x, grid, curve))
        if (cutoff := 6 * np.median(residuals)) <= 1e-7 * residuals.mean():
            break
        trust = (1 - np.minimum(residuals / cutoff, 1) ** 2) ** 2
    return grid, curve
