"""Gradient descent on the least-squares cost J(β) = Σ(Xβ - y)² / 2n."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, repeat

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from teachkit.support import checks
from teachkit.support.arrays import Floats
from teachkit.support.bowl import Bowl, Status
from teachkit.support.errors import counted, short_traceback

TRIAL_STEPS = 1000
Batch = tuple[Floats, Floats]  # XᵀX/n and Xᵀy/n, of the whole table or of some of its rows


def descend(
    batches: Iterable[Batch], beta: Floats, alpha: Floats, momentum: float
) -> Iterator[Floats]:
    """Take one step downhill for each batch, and yield β after each."""
    direction = 0 * beta
    for XtX, Xty in batches:
        gradient = XtX.dot(beta) - Xty  # Xᵀ(Xβ - y)/n, without going back to the rows
        direction = gradient + momentum * direction if momentum else gradient
        beta = beta - alpha * direction
        yield beta


def mini_batches(X: Floats, y: Floats, size: int, seed: int) -> Iterator[Batch]:
    """Shuffle the rows and deal them out, `size` at a time. When too few are left, start again."""
    rng, table = np.random.default_rng(seed), np.column_stack([X, y]) / np.sqrt(size)
    table = np.ascontiguousarray(table)  # so that a row is quick to fetch
    while True:
        shuffled = rng.permutation(len(y))
        for rows in shuffled[: len(y) // size * size].reshape(-1, size):
            batch = table.take(rows, axis=0)
            products = batch.T.dot(batch)  # XᵀX/n, with Xᵀy/n beside it
            yield products[:-1, :-1], products[:-1, -1]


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
    momentum: float = 0,
    batch_size: int | None = None,
    seed: int = 1,
) -> "Descent":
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
    matrix, y, beta = checks.with_coefficients(X, y, start, "start")
    alpha, num_iters = checks.learning_rate(alpha), checks.iterations(num_iters, len(beta))
    momentum, seed = checks.momentum(momentum), checks.as_count(seed, "seed")
    size = len(y) if batch_size is None else checks.as_count(batch_size, "batch_size", least=1)

    with np.errstate(all="ignore"):  # overflow is a result here, not a fault
        bowl = Bowl(matrix, y)
        batches: Iterable[Batch] = repeat((bowl.XtX, bowl.Xty))
        limit = bowl.alpha_limit * (1 + momentum)
        if size < len(y) and 0 < limit < np.inf:
            batches = mini_batches(matrix, y, size, seed)
            limit = limit_by_trial(lambda: mini_batches(matrix, y, size, seed), bowl, momentum)
        steps = descend(batches, beta, np.array(alpha), momentum)
        path = np.fromiter(steps, dtype=(float, len(beta)), count=num_iters)

        history = {"itr": np.arange(1, num_iters + 1), "cost": bowl.cost(path)}
        history |= {f"b{j}": column for j, column in enumerate(path.T)}
        coef = pd.Series(path[-1], index=checks.column_names(X, len(beta)), name="coef")
        status = bowl.status(path[-1]) if alpha < limit else "diverging"
        return Descent(pd.DataFrame(history), coef, alpha, limit, status)


def limit_by_trial(batches: Callable[[], Iterable[Batch]], bowl: Bowl, momentum: float) -> float:
    """Mini-batches have no formula for the limit, so see which learning rates let an error grow."""
    low, high = bowl.alpha_limit * 1e-6, bowl.alpha_limit * 100
    for _ in range(2):  # coarsely, then finely
        rates = np.geomspace(low, high, 100)
        error = np.outer(bowl.axes.sum(axis=0), np.ones(len(rates)))  # some along every axis
        errors_only = ((XtX, np.zeros(1)) for XtX, _ in islice(batches(), TRIAL_STEPS))
        [last] = deque(descend(errors_only, error, rates, momentum), maxlen=1)
        shrinks = np.abs(last).max(axis=0) < 2 * np.sqrt(len(error))
        first_to_grow = max(1, int(np.argmin([*shrinks[:-1], False])))
        low, high = rates[first_to_grow - 1], rates[first_to_grow]
    return float(high)


@dataclass(frozen=True, eq=False)
class Descent:
    """One run of gradient descent."""

    history: pd.DataFrame
    """`itr`, `cost`, `b0`, `b1`, ... after each step."""
    coef: pd.Series
    """The coefficients after the last step."""
    alpha: float
    alpha_limit: float
    """The learning rate from which descent diverges on this X: 2(1 + momentum)/λmax of XᵀX/n.

    With mini-batches it is an estimate, from trying many rates on the seed's first 1,000 batches.
    """
    status: Status
    """"converged" only when every coefficient matches least squares to six digits."""

    def __repr__(self) -> str:
        coef = ", ".join(f"{name} = {value:.6g}" for name, value in self.coef.items())
        return (
            f"Gradient descent, {self.status} after {counted(len(self.history), 'step')} with "
            f"alpha = {self.alpha:g} (the limit is {self.alpha_limit:.4g}).\n{coef}"
        )
