"""`least_squares` made safe for any table: weights, aliased columns and rounding are seen to."""

from typing import NamedTuple

import numpy as np

from teachkit import least_squares
from teachkit.model.qr import QR, decompose
from teachkit.model.refinement import needs_refining, refine
from teachkit.support.arrays import Floats


class Solution(NamedTuple):
    """What least squares finds."""

    coef: Floats  # 0 for an aliased column: one that those before it already explain
    residuals: Floats
    qr: QR


def solve(X: Floats, y: Floats, tol: float = 1e-7) -> Solution:
    """Return the least-squares fit of y on the columns of X. In R: `lm.fit(X, y)`.

    >>> solve(np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([1.0, 3, 5])).coef
    array([1., 2.])
    """
    qr = decompose(X, y, tol)
    coef = np.zeros(X.shape[1])
    coef[qr.kept] = least_squares.coefficients(qr.triangle)
    if len(y) == len(qr.kept):  # a coefficient for every row: the fit is exact
        return Solution(coef, np.zeros(len(y)), qr)
    residuals = least_squares.residuals(X, y, coef)
    if needs_refining(X, y, residuals, qr):
        coef, residuals = refine(X, y, coef, qr)
    return Solution(coef, residuals, qr)


def weighted(rows: Floats, weights: Floats | None) -> Floats:
    """Scale each row of X or y so that least squares minimises Σw(y - Xβ)². Weight 0 drops it."""
    if weights is None:
        return rows
    scaled = (rows.T * np.sqrt(weights)).T
    return scaled[weights > 0]
