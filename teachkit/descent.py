"""Gradient descent on the least-squares cost J(β) = Σ(Xβ - y)² / 2n.

`tk.gradient_descent` checks its arguments, calls `descend`, and returns the run as a `Descent`.

>>> X = np.array([[1, -1], [1, 1]])
>>> y = np.array([0, 4])
>>> descend(X, y, beta=np.zeros(2), alpha=0.5, num_iters=3)
array([[1.  , 1.  ],
       [1.5 , 1.5 ],
       [1.75, 1.75]])
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd


def cost(X: np.ndarray, y: np.ndarray, beta: np.ndarray) -> np.ndarray:
    """Return J, half the mean squared error. Given a table with a β in each row, return each J."""
    errors = beta @ X.T - y  # for one β, this is the same as X @ beta - y
    return np.sum(errors**2, axis=-1) / (2 * len(y))  # axis=-1 adds up along each row


def gradient(X: np.ndarray, y: np.ndarray, beta: np.ndarray) -> np.ndarray:
    """Return how fast J rises as each coefficient is raised. It points uphill."""
    n = len(y)
    return X.T @ (X @ beta - y) / n


def descend(
    X: np.ndarray,
    y: np.ndarray,
    beta: np.ndarray,
    alpha: float,
    num_iters: int,
    momentum: float = 0,
    batch_size: int | None = None,
    seed: int = 1,
) -> np.ndarray:
    """Step downhill from `beta`, and return the path: a row that holds β after each step.

    Plain descent is `beta = beta - alpha * gradient(X, y, beta)`, over and over. Two options,
    which notebook 10 explains, add to it:

    - With a `batch_size`, each step sees only that many rows. They are dealt like cards from a
      shuffled pack. When too few are left for a batch, all the rows are shuffled again.
    - With `momentum`, each step also repeats that share of the step before, as a rolling ball does.
    """
    path = np.zeros((num_iters, len(beta)))
    last_step = np.zeros(len(beta))
    rng = np.random.default_rng(seed)
    pack = np.array([], dtype=int)  # the numbers of the rows that are still to be dealt

    for itr in range(num_iters):
        if batch_size is None:
            uphill = gradient(X, y, beta)
        else:
            if len(pack) < batch_size:
                pack = rng.permutation(len(y))
            rows, pack = pack[:batch_size], pack[batch_size:]
            uphill = gradient(X[rows], y[rows], beta)

        step = alpha * uphill
        if momentum > 0:
            step = step + momentum * last_step
        last_step = step

        beta = beta - step
        path[itr] = beta
    return path


@dataclass(frozen=True, eq=False)
class Descent:
    """One run of gradient descent."""

    history: pd.DataFrame
    """`itr`, `cost`, `b0`, `b1`, ... after each step."""
    coef: pd.Series
    """The coefficients after the last step."""
    alpha: float
    """The learning rate."""
    batch_size: int | None
    """How many rows each step saw, or None if it saw them all."""
    alpha_limit: float
    """The learning rate from which descent diverges on this X: 2(1 + momentum)/λmax.

    λmax is the cost's steepest curvature, the largest eigenvalue of XᵀX/n. The limit is for steps
    that see every row. Mini-batches can diverge at a lower rate, for which there is no formula.
    """
    status: str
    """One of "converged", "converging" and "diverging".

    A run has converged when every coefficient matches least squares to six digits. It is diverging
    when `alpha` is at or above the limit. With mini-batches its costs decide instead: it is
    diverging when the last is above both the starting cost and twice the least possible cost.
    """

    def __repr__(self) -> str:
        """Return the text that a notebook shows for the run."""
        steps = "1 step" if len(self.history) == 1 else f"{len(self.history):,} steps"
        limit = "the limit" if self.batch_size is None else "the limit without mini-batches"
        coefficients = [f"{name} = {value:.6g}" for name, value in self.coef.items()]
        return (
            f"Gradient descent, {self.status} after {steps} with alpha = {self.alpha:g} "
            f"({limit} is {self.alpha_limit:.4g}).\n" + ", ".join(coefficients)
        )
