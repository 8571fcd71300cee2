"""Find the aliased columns of X from its QR decomposition, and keep what a fit needs of it."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from teachkit.least_squares import qr_triangle
from teachkit.support.arrays import Floats, Positions
from teachkit.support.errors import InputError


class QR(NamedTuple):
    """X = QR for the columns that are not aliased. Q is as large as X, and is never formed."""

    kept: Positions  # of those columns
    aliased: Positions  # of the others
    triangle: Floats  # the `qr_triangle` of the kept columns and y
    full_triangle: Floats  # that of all the columns and y
    covariance_root: Floats  # R⁻¹, with zeros for aliased rows; times its transpose, (XᵀX)⁻¹
    condition: float  # roughly, how many times nearly parallel columns magnify rounding errors
    tol: float

    @property
    def R(self) -> Floats:
        return self.triangle[:-1, :-1]

    @property
    def Qty(self) -> Floats:
        """R's "effects": the square of each is what its column explains of y."""
        return self.triangle[:-1, -1]

    def combination(self, of: Positions, making: Positions) -> Floats:
        """Return the weights by which the columns `of` best rebuild the columns `making`."""
        parts, targets = self.full_triangle[:, of], self.full_triangle[:, making]
        lengths = column_lengths(parts)
        return np.linalg.lstsq(parts / lengths, targets)[0] / lengths[:, None]


def decompose(X: Floats, y: Floats, tol: float) -> QR:
    """Leave out each column of which those before it leave less than `tol` unexplained."""
    n, p = X.shape
    full_triangle = qr_triangle(X, y)
    lengths = column_lengths(full_triangle)
    if not lengths.max() < 1e150:  # NaN fails too
        raise InputError(
            "Some values are so large (above 1e150) that their squares cannot be stored.\n"
            "Change the units, or use lower powers."
        )
    kept, triangle = _drop_aliased(full_triangle, tol * lengths[:p], n)
    if len(kept) == 0:
        raise InputError("Every column of the model is all zeros, so there is nothing to fit.")
    R_inverse, _ = lapack.dtrtri(triangle[:-1, :-1])
    covariance_root = np.zeros((p, len(kept)))
    covariance_root[kept] = R_inverse
    aliased = np.array(sorted(set(range(p)).difference(kept.tolist())), dtype=np.intp)
    condition = np.abs(covariance_root * lengths[:p, None]).max()
    return QR(kept, aliased, triangle, full_triangle, covariance_root, condition, tol)


def column_lengths(matrix: Floats) -> Floats:
    """Return each column's Euclidean length, even where its squares would overflow."""
    return np.hypot.reduce(matrix, axis=0, initial=0.0)


def _drop_aliased(full_triangle: Floats, thresholds: Floats, n: int) -> tuple[Positions, Floats]:
    """Return the columns to keep, and the triangle of just those and y.

    Work from left to right, as R does, so that of two equal columns the first is kept. A column
    is kept if the length of what the kept ones leave unexplained of it is above its threshold.
    No more columns can be kept than the table has rows, n.
    """
    p = len(thresholds)
    # Until a column is dropped, that length is on the diagonal.
    diagonal = np.abs(full_triangle.diagonal()[:p])
    if p <= n and (diagonal > thresholds).all():
        return np.arange(p), full_triangle

    triangle = np.array(full_triangle, order="C")
    kept: list[int] = []
    for j in range(p):
        # Each kept column has one row of its own. The rows below those hold what is unexplained.
        unexplained = triangle[len(kept) : j + 1, j:]
        if len(kept) < n and column_lengths(unexplained[:, 0]) > thresholds[j]:
            _reflect_into_top_row(unexplained)
            kept.append(j)
    rank = len(kept)
    triangle[rank, p] = column_lengths(triangle[rank:, p])  # what is unexplained of y: √RSS
    return np.array(kept, dtype=np.intp), np.triu(triangle[: rank + 1, [*kept, p]])


def _reflect_into_top_row(block: Floats) -> None:
    """Apply the Householder reflection that leaves only zeros under the block's top left corner."""
    mirror = block[:, 0] / column_lengths(block[:, 0])
    mirror[0] += np.copysign(1, mirror[0])
    block -= np.outer(mirror / abs(mirror[0]), mirror @ block)
