"""`tk.cost` and `tk.gradient_descent`: check the arguments, call `descent`, and judge the run."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from teachkit import descent
from teachkit.descent import Descent
from teachkit.model.bowl import Bowl, Status
from teachkit.support import checks
from teachkit.support.arrays import Floats
from teachkit.support.errors import short_traceback


@short_traceback
def cost(X: ArrayLike, y: ArrayLike, coef: ArrayLike) -> float:
    """Return half the mean squared error. In R: `sum((X %*% coef - y)^2) / (2 * length(y))`.

    >>> cost([[1, 0], [1, 1]], [1, 3], coef=[0, 0])
    2.5
    """
    matrix, response = checks.as_matrix_and_response(X, y)
    beta = checks.as_coefficients(coef, "coef", matrix, checks.column_names(X, matrix.shape[1]))
    with np.errstate(over="ignore", invalid="ignore"):
        return float(descent.cost(matrix, response, beta))


@short_traceback
def gradient_descent(
    X: ArrayLike,
    y: ArrayLike,
    alpha: float = 0.2,
    num_iters: int = 100,
    start: ArrayLike | None = None,
    momentum: float = 0,
    batch_size: int | None = None,
    seed: int = 1,
) -> Descent:
    """Take `num_iters` steps downhill from `start` (zeros by default) and return the run.

    X is used as given, so include a column of ones for an intercept. A run that diverges is
    returned like any other; once its numbers overflow they are inf or NaN.

    With `momentum`, each step keeps that share of the one before. With `batch_size`, each step
    sees only that many rows, shuffled by `seed`; the run then ends by jittering about the best
    fit, less widely for a smaller `alpha`. The history's cost is always that of the whole table.

    >>> gradient_descent([[1, -1], [1, 0], [1, 1]], [1, 2, 3], alpha=0.5, num_iters=100)
    Gradient descent, converged after 100 steps with alpha = 0.5 (the limit is 2).
    b0 = 2, b1 = 1
    """
    matrix, response = checks.as_matrix_and_response(X, y)
    n, p = matrix.shape
    names = checks.column_names(X, p)
    beta = np.zeros(p) if start is None else checks.as_coefficients(start, "start", matrix, names)
    alpha = checks.learning_rate(alpha)
    num_iters = checks.iterations(num_iters, p)
    momentum = checks.momentum(momentum)
    batch_size = checks.batch_size(batch_size, n)
    seed = checks.as_count(seed, "seed")

    with np.errstate(all="ignore"):  # overflow is a result here, not a fault
        bowl = Bowl(matrix, response)
        limit = bowl.alpha_limit * (1 + momentum)
        if batch_size is None:
            path = descent.descend(bowl.X, bowl.y, beta, alpha, num_iters, momentum)
            status = bowl.status(path[-1]) if alpha < limit else "diverging"
        else:
            path = descent.descend(
                matrix, response, beta, alpha, num_iters, momentum, batch_size, seed
            )
            status = mini_batch_status(bowl, beta, path[-1])
        history = _history(path, bowl.cost(path))
    coef = pd.Series(path[-1], index=names, name="coef")
    return Descent(history, coef, alpha, batch_size, limit, status)


def mini_batch_status(bowl: Bowl, start: Floats, end: Floats) -> Status:
    """Judge a run by its own costs, since mini-batches have no formula for their limit."""
    if not np.isfinite(bowl.cost(end)):
        return "diverging"
    if bowl.status(end) == "converged":
        return "converged"
    # A run that starts at the bottom can only jitter upwards, which is not diverging.
    least_cost = bowl.cost(bowl.way_to_bottom(np.zeros(len(start))))
    if bowl.cost(end) > max(float(bowl.cost(start)), 2 * float(least_cost)):
        return "diverging"
    return "converging"


def _history(path: Floats, costs: Floats) -> pd.DataFrame:
    columns = {"itr": np.arange(1, len(path) + 1), "cost": costs}
    for j, values in enumerate(path.T):
        columns[f"b{j}"] = values
    return pd.DataFrame(columns)
