"""One step of iterative refinement, with sums that keep twice the usual digits."""

import math

import numpy as np

from teachkit.support.arrays import Floats
from teachkit.support.qr import QR, blocks

ALWAYS_REFINE_CELLS = 2_000  # so small that refining costs next to nothing
MAX_ERROR_GROWTH = 1e5  # past this, fewer than 11 of the 16 digits are certain


def refined(X: Floats, y: Floats, coef: Floats, residuals: Floats, qr: QR) -> tuple[Floats, Floats]:
    """Return the coefficients and residuals, corrected if rounding may have cost them digits."""
    if len(y) == len(qr.kept):
        return coef, np.zeros(len(y))
    if X.size > ALWAYS_REFINE_CELLS and not _digits_at_risk(y, residuals, qr.condition):
        return coef, residuals
    residuals, gradient = _accurate_residuals(X, y, coef)
    correction = qr.covariance_root @ (qr.covariance_root.T @ gradient)
    return coef + correction, residuals - X @ correction


def _digits_at_risk(y: Floats, residuals: Floats, condition: float) -> bool:
    """Say whether nearly parallel columns or a nearly perfect fit magnify rounding errors."""
    total, unexplained = np.linalg.norm(y), np.linalg.norm(residuals)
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
