"""The least-squares cost as a surface: its height, its curvature, and how far off its bottom is."""

from typing import Literal

import numpy as np

from teachkit import descent
from teachkit.least_squares import qr_triangle
from teachkit.model.qr import column_lengths
from teachkit.support.arrays import Floats

Status = Literal["converged", "converging", "diverging"]


class Bowl:
    """J(β) = Σ(Xβ - y)² / 2n, for one X and y.

    Its own `X` and `y` have just p + 1 rows, however long the table was. They give the same cost
    and gradient as the table at every β, so no step of a descent need go through the table again.
    """

    def __init__(self, X: Floats, y: Floats) -> None:
        triangle = qr_triangle(X, y)
        # The triangle has the table's sums of squares. Rescaled, it has the table's mean squares.
        short_table = triangle * np.sqrt(len(triangle) / len(y))
        self.X, self.y = short_table[:, :-1].copy(), short_table[:, -1].copy()
        _, singular_values, self.axes = np.linalg.svd(self.X)  # the steepest axis comes first
        self.curvatures = singular_values**2 / len(self.y)  # the eigenvalues of XᵀX/n
        self.alpha_limit = float(2 / self.curvatures[0])

    def cost(self, coef: Floats) -> Floats:
        """Return J at one β, or at each row of many."""
        return descent.cost(self.X, self.y, coef)

    def gradient(self, coef: Floats) -> Floats:
        """Return the gradient of J at one β."""
        return descent.gradient(self.X, self.y, coef)

    def way_to_bottom(self, coef: Floats) -> Floats:
        """Return the change to these coefficients that would make them least squares."""
        scale = self._column_scales()
        return np.linalg.lstsq(self.X / scale, self.y - self.X @ coef)[0] / scale

    def status(self, coef: Floats) -> Status:
        """Judge a run by the way still to go, since a cost that has gone flat proves nothing."""
        six_digits = 1e-6 * np.abs(coef)
        # A coefficient of 0 has no digits to match, so allow what would barely move the fit.
        negligible = 1e-9 * (column_lengths(self.y) or 1) / self._column_scales()
        if np.all(np.abs(self.way_to_bottom(coef)) <= six_digits + negligible):
            return "converged"
        return "converging"

    def _column_scales(self) -> Floats:
        """Return what to divide each column by, so that none is overlooked for its small units."""
        lengths = column_lengths(self.X)
        return np.where(lengths > 0, lengths, 1)
