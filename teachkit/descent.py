"""Gradient descent on the least-squares cost J(β) = Σ(Xβ - y)² / 2n.

The lesson's loop is

    for itr in range(num_iters):
        beta = beta - alpha * X.T @ (X @ beta - y) / n

J is a bowl. Along each axis of the bowl, with curvature λ, one such step multiplies the error by
1 - αλ. So this module finds the axes once, and then has every step of that loop from a running
product, without going back to the rows. It also shows why α must stay below 2/λ.
"""

import numbers
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from teachkit.least_squares import column_lengths
from teachkit.support import arrays
from teachkit.support.arrays import Floats
from teachkit.support.errors import InputError, counted, short_traceback
from teachkit.support.limits import MAX_HISTORY_CELLS
from teachkit.support.qr import triangularise

Status = Literal["converged", "converging", "diverging"]


@dataclass(frozen=True, eq=False)
class Descent:
    """One run of gradient descent."""

    history: pd.DataFrame
    """`itr`, `cost`, `b0`, `b1`, ... after each step."""
    coef: pd.Series
    """The coefficients after the last step."""
    alpha: float
    alpha_limit: float
    """The learning rate from which descent diverges on this X: 2/λmax of XᵀX/n."""
    status: Status
    """"converged" only when every coefficient matches least squares to six digits."""

    def __repr__(self) -> str:
        coef = ", ".join(f"{name} = {value:.6g}" for name, value in self.coef.items())
        return (
            f"Gradient descent, {self.status} after {counted(len(self.history), 'step')} with "
            f"alpha = {self.alpha:g} (the limit is {self.alpha_limit:.4g}).\n{coef}"
        )


@short_traceback
def cost(X: ArrayLike, y: ArrayLike, coef: ArrayLike) -> float:
    """Return half the mean squared error. In R: `sum((X %*% coef - y)^2) / (2 * length(y))`.

    >>> cost([[1, 0], [1, 1]], [1, 3], coef=[0, 0])
    2.5
    """
    X, y = arrays.as_matrix_and_response(X, y)
    beta = _as_coefficients(coef, "coef", X)
    with np.errstate(over="ignore", invalid="ignore"):
        errors = X @ beta - y
        return float(errors @ errors / (2 * len(y)))


@short_traceback
def gradient_descent(
    X: ArrayLike,
    y: ArrayLike,
    alpha: float = 0.2,
    num_iters: int = 100,
    start: ArrayLike | None = None,
) -> Descent:
    """Take `num_iters` steps downhill from `start` (zeros by default) and return the run.

    X is used as given, so include a column of ones for an intercept. A run that diverges is
    returned like any other; once its numbers overflow they are inf or NaN.

    >>> gradient_descent([[1, -1], [1, 0], [1, 1]], [1, 2, 3], alpha=0.5, num_iters=100)
    Gradient descent, converged after 100 steps with alpha = 0.5 (the limit is 2).
    b0 = 2, b1 = 1
    """
    matrix, y = arrays.as_matrix_and_response(X, y)
    n, p = matrix.shape
    alpha, num_iters = _checked_settings(alpha, num_iters, p)
    beta = np.zeros(p) if start is None else _as_coefficients(start, "start", matrix)

    triangle = triangularise(matrix, y) / np.sqrt(n)
    R, target, unexplained = triangle[:p, :p], triangle[:p, p], triangle[p, p]
    rotation, root_curvature, axes = np.linalg.svd(R)

    table = np.empty((1 + p, num_iters))
    with np.errstate(all="ignore"):  # overflow is a result here, not a fault
        curvature = root_curvature**2
        errors = np.empty((p, num_iters + 1))
        errors[:, 0] = rotation.T @ (R @ beta - target)
        errors[:, 1:] = (1 - alpha * curvature)[:, None]
        errors.cumprod(axis=1, out=errors)
        errors[np.abs(errors) < 1e-150] = 0  # arithmetic on vanishing numbers is very slow

        gradients = root_curvature[:, None] * errors[:, :-1]
        table[0] = (np.einsum("ij,ij->j", errors[:, 1:], errors[:, 1:]) + unexplained**2) / 2
        table[1:] = beta[:, None] - alpha * axes.T @ gradients.cumsum(axis=1)
        alpha_limit = float(2 / curvature[0])

    coef = table[1:, -1]
    status: Status = "diverging"
    if alpha < alpha_limit:
        status = "converged" if _has_arrived(triangle, coef) else "converging"
    columns = {"itr": np.arange(1, num_iters + 1), "cost": table[0]}
    history = pd.DataFrame(columns | {f"b{j}": table[1 + j] for j in range(p)})
    final = pd.Series(coef, index=arrays.coefficient_names(X, p), name="coef")
    return Descent(history, final, alpha, alpha_limit, status)


def _has_arrived(triangle: Floats, coef: Floats) -> bool:
    """Measure the way still to go, since a cost that has stopped falling proves nothing."""
    lengths = column_lengths(triangle)
    scale = np.where(lengths > 0, lengths, 1)  # so that no column's units hide it
    R, target = triangle[:, :-1], triangle[:, -1]
    remaining = np.linalg.lstsq(R / scale[:-1], target - R @ coef)[0]
    return bool(np.all(np.abs(remaining) <= 1e-6 * np.abs(coef) * scale[:-1] + 1e-9 * scale[-1]))


def _as_coefficients(values: ArrayLike, name: str, X: Floats) -> Floats:
    beta = arrays.as_vector(values, name)
    if len(beta) != X.shape[1]:
        raise InputError(
            f"{name} has {counted(len(beta), 'value')} but X has {counted(X.shape[1], 'column')}."
            "\nGive one coefficient for each column; an intercept needs a column of ones in X."
        )
    if not np.isfinite(beta).all():
        raise InputError(f"{name} must be finite numbers, with no NaN, but it is {beta}.")
    return beta


def _checked_settings(alpha: float, num_iters: int, p: int) -> tuple[float, int]:
    if not isinstance(alpha, numbers.Real) or not 0 < alpha < np.inf:
        raise InputError(f"alpha must be a positive number, such as 0.1, not {alpha!r}.")
    steps, most = arrays.as_count(num_iters, "num_iters", least=1), MAX_HISTORY_CELLS // (p + 2)
    if steps > most:
        raise InputError(
            f"num_iters = {steps:,} is over the limit of {most:,} for a history of "
            f"{counted(p, 'coefficient')}.\nStandardise the columns of X and far fewer will do."
        )
    return float(alpha), steps
