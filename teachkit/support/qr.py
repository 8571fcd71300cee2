"""Reduce [X y], however many rows it has, to the small triangle R of its QR decomposition."""

from collections.abc import Iterator

import numpy as np
from scipy.linalg import lapack

from teachkit.support.arrays import Floats

BLOCK_ROWS = 2048  # few enough to stay in the processor's cache
SHORTCUT_COLUMNS = 5  # with fewer, the shortcut saves no time
SHORTCUT_MAX_VIF = 1_000  # the shortcut multiplies rounding errors by about this much


def triangularise(X: Floats, y: Floats) -> Floats:
    """Return the upper triangle R whose columns have the lengths and angles of those of [X y]."""
    if len(y) > BLOCK_ROWS and X.shape[1] >= SHORTCUT_COLUMNS:
        R = _by_cross_products(X, y)
        if R is not None:
            return R
    return _by_reflections(X, y)


def blocks(X: Floats, y: Floats) -> Iterator[Floats]:
    """Yield copies of [X y], some rows at a time."""
    for first in range(0, len(y), BLOCK_ROWS):
        rows = slice(first, first + BLOCK_ROWS)
        block = np.empty((len(y[rows]), X.shape[1] + 1), order="F")
        block[:, :-1], block[:, -1] = X[rows], y[rows]
        yield block


def _by_reflections(X: Floats, y: Floats) -> Floats:
    """Householder QR, which is accurate whatever the columns."""
    width = X.shape[1] + 1
    panel = min(width, max(4, min(32, width // 8)))  # columns that LAPACK handles together
    R = np.zeros((width, width), order="F")
    for block in blocks(X, y):
        R = lapack.dtpqrt(0, panel, R, block, overwrite_a=True, overwrite_b=True)[0]
    return R


@np.errstate(all="ignore")
def _by_cross_products(X: Floats, y: Floats) -> Floats | None:
    """Cholesky of XᵀX is several times quicker, but safe only if no column is near the others."""
    # Far from zero, every column is nearly parallel to a column of ones, so centre them first.
    centre = np.zeros(X.shape[1] + 1)
    if (X[:, 0] == 1).all():
        sample = slice(None, None, len(y) // 100)
        centre[1:] = *X[sample, 1:].mean(axis=0), y[sample].mean()
    products = np.zeros((len(centre), len(centre)))
    for block in blocks(X, y):
        block -= centre
        products += block.T @ block
    squares = products.diagonal()
    try:
        R = np.linalg.cholesky(products, upper=True)
        inflation = (np.linalg.inv(R) ** 2).sum(axis=1) * squares
    except np.linalg.LinAlgError:
        return None
    if not (inflation.max() < SHORTCUT_MAX_VIF and squares.min() > 1e-200):  # or they underflowed
        return None
    R[0] += R[0, 0] * centre
    return R.astype(float, copy=False)
