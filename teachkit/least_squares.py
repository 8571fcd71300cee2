"""Least squares: the coefficients β that make RSS = Σ(y - Xβ)² as small as it can be.

They solve the normal equations, XᵀXβ = Xᵀy. Working out XᵀX loses digits, so, as R does, we first
write X = QR. This is the QR decomposition: Q has perpendicular columns of length 1, and R is a
small square matrix with zeros below its diagonal. Then XᵀX = RᵀR and Xᵀy = RᵀQᵀy, and the normal
equations become Rβ = Qᵀy.

Every fit that `tk.lm` or `tk.ols` makes takes these three steps:

>>> X = np.array([[1, 0], [1, 1], [1, 2]])
>>> y = np.array([1, 2, 6])
>>> triangle = qr_triangle(X, y)
>>> beta = coefficients(triangle)
>>> beta
array([0.5, 2.5])
>>> residuals(X, y, beta)
array([ 0.5, -1. ,  0.5])
"""

import numpy as np


def qr_triangle(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return the R of a table that has the p columns of X, and then y as one more column.

    It has p + 1 rows and p + 1 columns, and holds all that we need, so Q is never made:

        R  Qᵀy      the first p rows: the R of X alone, with Qᵀy beside it
        0  ±√RSS    the last row

    Its columns have the same sums of squares and products as the table's own. So its few rows can
    stand in for all of the table's: every β has the same RSS on both.
    """
    n, p = X.shape
    triangle = np.zeros((p + 1, p + 1), order="F")  # "F" only chooses a quicker way to store it
    # A long table is quicker in pieces. The triangle stands in for the rows that came before.
    rows_at_a_time = max(1000, 2 * p)
    for first in range(0, n, rows_at_a_time):
        last = first + rows_at_a_time
        piece = np.column_stack([X[first:last], y[first:last]])
        R = np.linalg.qr(np.vstack([triangle, piece]), mode="r")  # mode="r": R without Q
        triangle = np.asfortranarray(R)  # the same numbers, again stored the quicker way
    return triangle


def coefficients(triangle: np.ndarray) -> np.ndarray:
    """Return the β that solves Rβ = Qᵀy. No column of X may be a combination of the others."""
    R = triangle[:-1, :-1]  # all but the last row and the last column
    Qty = triangle[:-1, -1]  # the last column, without its last row
    return np.linalg.solve(R, Qty)


def residuals(X: np.ndarray, y: np.ndarray, beta: np.ndarray) -> np.ndarray:
    """Return each row's observed value minus its fitted value."""
    return y - X @ beta
