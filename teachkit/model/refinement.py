"""One step of iterative refinement, with sums that keep twice the usual digits."""

import math

import numpy as np

from teachkit.model.qr import QR
from teachkit.support.arrays import Floats

ALWAYS_REFINE_CELLS = 2_000  # so small that refining costs next to nothing
MAX_ERROR_GROWTH = 1e5  # past this, fewer than 11 of the 16 digits are certain
ROWS_AT_A_TIME = 1024  # so that the many working arrays stay small


def needs_refining(X: Floats, y: Floats, residuals: Floats, qr: QR) -> bool:
    """Say whether the table is small, or rounding may have cost the fit too many digits."""
    if X.size <= ALWAYS_REFINE_CELLS:
        return True
    total, unexplained = float(np.linalg.norm(y)), float(np.linalg.norm(residuals))
    # In a nearly perfect fit, each residual is the small difference of two large numbers.
    if total > MAX_ERROR_GROWTH * unexplained:
        return True
    # Nearly parallel columns magnify the rounding in y once, and that in the residuals twice.
    magnified = qr.condition * total + qr.condition**2 * unexplained
    return magnified > MAX_ERROR_GROWTH * total


def refine(X: Floats, y: Floats, coef: Floats, qr: QR) -> tuple[Floats, Floats]:
    """Return the coefficients and residuals, corrected by fitting the residuals in their turn."""
    residuals, Xtr = _accurate_residuals(X, y, coef)
    correction = qr.covariance_root @ (qr.covariance_root.T @ Xtr)  # (XᵀX)⁻¹Xᵀr
    return coef + correction, residuals - X @ correction


def _accurate_residuals(X: Floats, y: Floats, coef: Floats) -> tuple[Floats, Floats]:
    """Return r = y - Xβ and Xᵀr, worked out to about 30 digits. At the optimum Xᵀr is zero."""
    multipliers = np.append(-coef, 1.0)  # [X y] times these is y - Xβ
    residuals, parts_of_Xtr = [], []
    for first in range(0, len(y), ROWS_AT_A_TIME):
        rows = slice(first, first + ROWS_AT_A_TIME)
        piece = np.asfortranarray(np.column_stack([X[rows], y[rows]]))
        r, r_remainder = accurate_dot(piece, multipliers)
        Xtr, Xtr_remainder = accurate_dot(X[rows].T, r)
        residuals.append(r)
        parts_of_Xtr += [Xtr, Xtr_remainder + r_remainder @ X[rows]]
    sums = [math.fsum(parts) for parts in np.transpose(parts_of_Xtr).tolist()]
    return np.concatenate(residuals), np.array(sums)


def accurate_dot(matrix: Floats, vector: Floats) -> tuple[Floats, Floats]:
    """Return `matrix @ vector` in two parts: the nearest floats, and what they leave out.

    >>> accurate_dot(np.array([[1e16, 1.0, -1e16]]), np.ones(3))[0]
    array([1.])
    """
    products = matrix * vector
    # Halves multiply without rounding, which reveals what each product lost (Dekker, 1971).
    (a, a_low), (b, b_low) = _halves(matrix), _halves(vector)
    lost = (a * b - products) + a * b_low + a_low * b + a_low * b_low
    # Rounded to a grid this coarse, the products add up without any further rounding.
    ceiling = 4 * np.abs(products).sum(axis=1, keepdims=True)
    coarse = (products + ceiling) - ceiling
    exact, rest = coarse.sum(axis=1), (products - coarse + lost).sum(axis=1)
    total = exact + rest
    return total, (exact - total) + rest


def _halves(values: Floats) -> tuple[Floats, Floats]:
    """Split each number into its leading 26 bits and the rest."""
    shifted = values * (2.0**27 + 1)
    leading = shifted - (shifted - values)
    return leading, values - leading
