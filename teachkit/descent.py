"""Gradient descent on the least-squares cost J(β) = Σ(Xβ - y)² / 2n."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from teachkit.support import checks
from teachkit.support.arrays import Floats
from teachkit.support.bowl import Bowl, Status
from teachkit.support.errors import counted, short_traceback


def descend(XtX: Floats, Xty: Floats, beta: Floats, alpha: float, num_iters: int) -> Floats:
    """Return β after each step downhill. XtX is XᵀX/n, and Xty is Xᵀy/n.

    The gradient Xᵀ(Xβ - y)/n is XtX β - Xty, so no step has to go back to the rows of the table.
    """
    path = np.empty((num_iters, len(beta)))
    for itr in range(num_iters):
        gradient = XtX.dot(beta) - Xty
        beta = beta - alpha * gradient
        path[itr] = beta
    return path


@short_traceback
def cost(X: ArrayLike, y: ArrayLike, coef: ArrayLike) -> float:
    """Return half the mean squared error. In R: `sum((X %*% coef - y)^2) / (2 * length(y))`.

    >>> cost([[1, 0], [1, 1]], [1, 3], coef=[0, 0])
    2.5
    """
    X, y, beta = checks.with_coefficients(X, y, coef, "coef")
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
) -> "Descent":
    """Take `num_iters` steps downhill from `start` (zeros by default) and return the run.

    X is used as given, so include a column of ones for an intercept. A run that diverges is
    returned like any other; once its numbers overflow they are inf or NaN.

    >>> gradient_descent([[1, -1], [1, 0], [1, 1]], [1, 2, 3], alpha=0.5, num_iters=100)
    Gradient descent, converged after 100 steps with alpha = 0.5 (the limit is 2).
    b0 = 2, b1 = 1
    """
    matrix, y, beta = checks.with_coefficients(X, y, start, "start")
    alpha, num_iters = checks.learning_rate(alpha), checks.iterations(num_iters, len(beta))

    with np.errstate(all="ignore"):  # overflow is a result here, not a fault
        bowl = Bowl(matrix, y)
        path = descend(bowl.XtX, bowl.Xty, beta, alpha, num_iters)
        history = {"itr": np.arange(1, num_iters + 1), "cost": bowl.cost(path)}
        history |= {f"b{j}": column for j, column in enumerate(path.T)}
        coef = pd.Series(path[-1], index=checks.column_names(X, len(beta)), name="coef")
        status = bowl.status(alpha, path[-1])
        return Descent(pd.DataFrame(history), coef, alpha, bowl.alpha_limit, status)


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
