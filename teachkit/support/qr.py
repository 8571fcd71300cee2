"""The QR decomposition of [X y], by Householder reflections, and the aliasing that it reveals."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lapack

from teachkit.support.arrays import Floats
from teachkit.support.errors import InputError

BLOCK_CELLS, LEAST_BLOCK_ROWS = 8192, 1024  # a block stays in the cache, and on one thread
Positions = NDArray[np.intp]


class QR(NamedTuple):
    """X = QR for the columns that are not aliased. Q is as large as X, and is never formed."""

    kept: Positions  # of those columns
    aliased: Positions  # of the others
    R: Floats
    Qty: Floats  # R's "effects": the square of each is what its column explains of y
    covariance_root: Floats  # R⁻¹, with zeros for aliased rows; times its transpose, (XᵀX)⁻¹
    condition: float  # roughly, how many times nearly parallel columns magnify rounding errors
    augmented: Floats  # the R of all of [X y]
    tol: float

    def combination(self, of: Positions, making: Positions) -> Floats:
        """Return the weights by which the columns `of` best rebuild the columns `making`."""
        parts, targets = self.augmented[:, of], self.augmented[:, making]
        lengths = column_lengths(parts)
        return np.linalg.lstsq(parts / lengths, targets)[0] / lengths[:, None]


def decompose(X: Floats, y: Floats, tol: float) -> QR:
    """Leave out each column of which those before it leave less than `tol` unexplained."""
    augmented = augmented_r(X, y)
    lengths = column_lengths(augmented)
    if not lengths.max() < 1e150:
        raise InputError(
            "Some values are so large (above 1e150) that their squares cannot be stored.\n"
            "Change the units, or use lower powers."
        )
    kept, reduced = _drop_aliased(augmented, tol * lengths, len(y))
    if len(kept) == 0:
        raise InputError("Every column of the model is all zeros, so there is nothing to fit.")
    R, Qty = reduced[:-1, :-1], reduced[:-1, -1]
    root = np.zeros((X.shape[1], len(kept)))
    root[kept] = lapack.dtrtri(R)[0]
    aliased = np.flatnonzero(~root.any(axis=1))
    return QR(kept, aliased, R, Qty, root, np.abs(root * lengths[:-1, None]).max(), augmented, tol)


def augmented_r(X: Floats, y: Floats) -> Floats:
    """Return the R of [X y]: a few rows with the same sums of squares and products as them all."""
    width = X.shape[1] + 1
    panel = min(width, max(4, min(32, width // 6)))  # columns that LAPACK handles together
    R = np.zeros((width, width), order="F")
    for block in blocks(X, y):
        R = lapack.dtpqrt(0, panel, R, block, overwrite_a=True, overwrite_b=True)[0]
    return R


def blocks(X: Floats, y: Floats) -> Iterator[Floats]:
    """Yield copies of [X y], some rows at a time."""
    height = max(LEAST_BLOCK_ROWS, BLOCK_CELLS // (X.shape[1] + 1))
    for first in range(0, len(y), height):
        rows = slice(first, first + height)
        block = np.empty((len(y[rows]), X.shape[1] + 1), order="F")
        block[:, :-1], block[:, -1] = X[rows], y[rows]
        yield block


def column_lengths(matrix: Floats) -> Floats:
    """Return each column's Euclidean length, even where its squares would overflow."""
    return np.hypot.reduce(matrix, axis=0, initial=0.0)


def _drop_aliased(augmented: Floats, thresholds: Floats, n: int) -> tuple[Positions, Floats]:
    """Work from left to right, as R does, so that of two equal columns the first is kept."""
    p = len(augmented) - 1
    # The diagonal is what is left of each column once those before it are taken out.
    if p <= n and (np.abs(augmented.diagonal()) > thresholds)[:p].all():
        return np.arange(p), augmented
    R = np.array(augmented, order="C")
    kept: list[int] = []
    for j in range(p + 1):
        block = R[len(kept) : j + 1, j:]
        left_over = column_lengths(block[:, 0])
        if j < p and (left_over <= thresholds[j] or len(kept) == n):
            continue
        if left_over:  # a Householder reflection gathers it into the block's top row
            mirror = block[:, 0] / left_over
            mirror[0] += np.copysign(1, mirror[0])
            block -= np.outer(mirror / abs(mirror[0]), mirror @ block)
        kept.append(j)
    return np.array(kept[:-1], dtype=np.intp), np.triu(R[: len(kept), kept])
