"""Least squares by QR: rotate [X y] into a small triangle, then solve the triangle.

Rotations keep lengths, so the triangle has the same sums of squares, and the same best
coefficients, as the whole table.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lapack

from teachkit.support.arrays import Floats
from teachkit.support.compensated import accurate_dot
from teachkit.support.errors import InputError
from teachkit.support.qr import BLOCK_ROWS, blocks, triangularise

ALWAYS_REFINE_CELLS = 2_000  # so small that refining costs next to nothing
MAX_ERROR_GROWTH = 1e5  # past this, fewer than 11 of the 16 digits are certain


class Solution(NamedTuple):
    """What least squares finds. Apart from `triangle`, it covers the kept columns only."""

    kept: NDArray[np.intp]  # the columns of X that are not aliased
    coef: Floats
    residuals: Floats
    effects: Floats  # Qᵀy: the square of each is what its column adds to the explained variation
    r_inverse: Floats  # (XᵀX)⁻¹ = r_inverse @ r_inverse.T
    triangle: Floats  # all of [X y], rotated


def solve(X: Floats, y: Floats, tol: float = 1e-7) -> Solution:
    """Minimise ‖y - Xβ‖², leaving out each column that the ones before it already explain."""
    triangle = triangularise(X, y)
    lengths = column_lengths(triangle)
    if not lengths.max() < 1e150:
        raise InputError(
            "Some values are so large (above 1e150) that their squares cannot be stored.\n"
            "Change the units, or use lower powers."
        )
    kept, reduced = _drop_aliased(triangle, tol * lengths, len(y))
    rank = len(kept)
    if rank == 0:
        raise InputError("Every column of the model is all zeros, so there is nothing to fit.")
    R, effects = reduced[:rank, :rank], reduced[:rank, -1]
    r_inverse = lapack.dtrtri(R)[0]
    coef = np.zeros(X.shape[1])
    coef[kept] = lapack.dtrtrs(R, effects)[0]

    if len(y) == rank:
        residuals = np.zeros(rank)
    elif X.size <= ALWAYS_REFINE_CELLS or _digits_at_risk(reduced, r_inverse):
        residuals, gradient = _accurate_residuals(X, y, coef)
        correction = np.zeros_like(coef)
        correction[kept] = r_inverse @ (r_inverse.T @ gradient[kept])
        coef += correction
        residuals -= X @ correction
    else:
        residuals = y - X @ coef
    return Solution(kept, coef[kept], residuals, effects, r_inverse, triangle)


def column_lengths(matrix: Floats) -> Floats:
    """Return each column's Euclidean length, even where its squares would overflow."""
    return np.hypot.reduce(matrix, axis=0, initial=0.0)


def combination(triangle: Floats, of: NDArray[np.intp], making: NDArray[np.intp]) -> Floats:
    """Return the weights by which the columns `of` best rebuild the columns `making`."""
    lengths = column_lengths(triangle[:, of])
    return np.linalg.lstsq(triangle[:, of] / lengths, triangle[:, making])[0] / lengths[:, None]


def squared_lengths(X: Floats, solution: Solution) -> Floats:
    """Return xᵀ(XᵀX)⁻¹x for each row x: on the fitted rows, the leverage."""
    result = np.empty(len(X))
    whitening = np.zeros((len(solution.kept), X.shape[1]))
    whitening[:, solution.kept] = solution.r_inverse.T
    for first in range(0, len(X), BLOCK_ROWS):
        rows = slice(first, first + BLOCK_ROWS)
        whitened = whitening @ X[rows].T
        np.einsum("ji,ji->i", whitened, whitened, out=result[rows])
    return result


def _drop_aliased(triangle: Floats, thresholds: Floats, n: int) -> tuple[NDArray[np.intp], Floats]:
    """Work from left to right, as R does, so that of two equal columns the first is kept."""
    p = len(triangle) - 1
    # The diagonal is what is left of each column once those before it are taken out.
    if p <= n and (np.abs(triangle.diagonal()) > thresholds)[:p].all():
        return np.arange(p), triangle
    R = np.array(triangle, order="C")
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


def _digits_at_risk(reduced: Floats, r_inverse: Floats) -> bool:
    """Say whether nearly parallel columns or a nearly perfect fit magnify rounding errors."""
    lengths = column_lengths(reduced)
    condition = np.abs(r_inverse * lengths[:-1, None]).max()
    total, unexplained = lengths[-1], abs(reduced[-1, -1])
    coefficients_at_risk = condition * (total + condition * unexplained) > MAX_ERROR_GROWTH * total
    return bool(coefficients_at_risk or total > MAX_ERROR_GROWTH * unexplained)


def _accurate_residuals(X: Floats, y: Floats, coef: Floats) -> tuple[Floats, Floats]:
    """Return r = y - Xβ and Xᵀr, worked out to about 30 digits. At the optimum Xᵀr is zero."""
    weights = np.append(-coef, 1.0)
    residuals, gradient_parts = [], []
    for block in blocks(X, y):
        r, r_remainder = accurate_dot(block, weights)
        gradient, remainder = accurate_dot(block.T, r)
        residuals.append(r)
        gradient_parts += [gradient, remainder + r_remainder @ block]
    sums = [math.fsum(parts) for parts in np.array(gradient_parts).T[:-1].tolist()]
    return np.concatenate(residuals), np.array(sums)
