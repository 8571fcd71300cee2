"""Least squares: the coefficients β that make RSS = Σ(y - Xβ)² as small as it can be.

They solve the normal equations, XᵀXβ = Xᵀy. Working out XᵀX loses digits, so, as R does, we first
write X = QR, where Q has perpendicular columns of length 1 and R is triangular. Then XᵀX = RᵀR,
and the normal equations become Rβ = Qᵀy.
"""

from typing import NamedTuple

import numpy as np

from teachkit.support.arrays import Floats
from teachkit.support.qr import QR, decompose
from teachkit.support.refinement import refined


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
    coef[qr.kept] = np.linalg.solve(qr.R, qr.Qty)  # Rβ = Qᵀy
    residuals = y - X @ coef
    coef, residuals = refined(X, y, coef, residuals, qr)  # win back digits lost to rounding
    return Solution(coef, residuals, qr)


def weighted(rows: Floats, weights: Floats | None) -> Floats:
    """Scale each row of X or y so that least squares minimises Σw(y - Xβ)². Weight 0 drops it."""
    return rows if weights is None else (rows.T * np.sqrt(weights)).T[weights > 0]


def leverage(X: Floats, qr: QR) -> Floats:
    """Return xᵀ(XᵀX)⁻¹x for each row x: how far it lies from the middle of the fitted data."""
    Q = X @ qr.covariance_root
    return np.einsum("ij,ij->i", Q, Q)
