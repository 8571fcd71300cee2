"""The least-squares cost as a surface: its height, its curvature, and how far off its bottom is."""

from typing import Literal

import numpy as np

from teachkit.support.arrays import Floats
from teachkit.support.qr import augmented_r, column_lengths

Status = Literal["converged", "converging", "diverging"]


class Bowl:
    """J(β) = Σ(Xβ - y)² / 2n, which with the QR decomposition is Σ(Rβ - Qᵀy)² / 2n."""

    def __init__(self, X: Floats, y: Floats) -> None:
        augmented = augmented_r(X, y) / np.sqrt(len(y))
        self.R, self.Qty = augmented[:, :-1], augmented[:, -1]
        self.XtX, self.Xty = self.R.T @ self.R, self.R.T @ self.Qty  # both over n
        _, singular_values, self.axes = np.linalg.svd(self.R)  # the steepest comes first
        self.curvatures = singular_values**2  # along those axes: the eigenvalues of XᵀX/n
        self.alpha_limit = float(2 / self.curvatures[0])

    def cost(self, coef: Floats) -> Floats:
        """Return J at one β, or at each row of many."""
        errors = coef @ self.R.T - self.Qty
        return np.vecdot(errors, errors) / 2

    def status(self, coef: Floats) -> Status:
        """Judge a run by the way still to go, since a cost that has gone flat proves nothing."""
        lengths = column_lengths(self.R)
        scale = np.where(lengths > 0, lengths, 1)  # so that no column's units hide it
        remaining = np.linalg.lstsq(self.R / scale, self.Qty - self.R @ coef)[0]
        allowed = 1e-6 * np.abs(coef) * scale + 1e-9 * (column_lengths(self.Qty) or 1)
        return "converged" if np.all(np.abs(remaining) <= allowed) else "converging"
