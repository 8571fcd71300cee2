"""The diagonal of the hat matrix, accurate even where it is nearly 1."""

import numpy as np

from teachkit.model.qr import QR
from teachkit.support.arrays import Floats


def leverage(X: Floats, qr: QR) -> Floats:
    """Return xᵀ(XᵀX)⁻¹x for each row x: how far it lies from the middle of the fitted data."""
    Q = X @ qr.covariance_root
    return np.einsum("ij,ij->i", Q, Q)  # each row's sum of squares


def leverage_and_complement(X: Floats, qr: QR) -> tuple[Floats, Floats]:
    """Return h and 1 - h; the second is NaN where a row is fitted exactly whatever its y."""
    h, root = leverage(X, qr), qr.covariance_root
    complement = 1 - h
    # Near 1, subtracting leaves only rounding. But h(1 - h) is also the sum of squares of the
    # rest of that column of the hat matrix, which keeps its digits.
    near = np.flatnonzero(complement < 1e-4)
    hat = X @ (root @ (X[near] @ root).T)
    hat[near, np.arange(len(near))] = 0
    rest = (hat**2).sum(axis=0) / h[near]
    rounding = len(X) * (1e-14 * qr.condition) ** 2
    complement[near] = np.where(rest > rounding, rest, np.nan)
    h[near] = 1 - np.nan_to_num(complement[near])
    return h, complement
