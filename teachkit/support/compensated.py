"""A matrix-vector product that keeps its own rounding errors, and so twice the usual digits."""

import numpy as np

from teachkit.support.arrays import Floats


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
