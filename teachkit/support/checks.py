"""Check the arguments of the functions that take a matrix X, and single settings."""

import numbers
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from teachkit.support.arrays import Floats, as_floats, as_vector, require_finite, require_size
from teachkit.support.errors import InputError, InputTypeError, counted, listing
from teachkit.support.limits import MAX_HISTORY_CELLS


def as_matrix_and_response(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    """Return X as an n by p array and y as n values, all finite."""
    if isinstance(X, np.ndarray | pd.DataFrame) and X.ndim == 2:  # before any copy is made
        require_size(*X.shape)
    matrix, response = as_floats(X, "X"), as_vector(y, "y")
    if matrix.ndim == 1:
        matrix = matrix[:, None]
    if matrix.ndim != 2 or matrix.size == 0:
        raise InputError(
            "X must be a table with a row for each observation and a column for each "
            f"coefficient, but its shape is {matrix.shape}."
        )
    n, p = matrix.shape
    lengths = f"X has {counted(n, 'row')} but y has {len(response):,} values."
    if n != len(response) and p == len(response):
        raise InputError(f"{lengths} X looks transposed: try X.T.")
    _require_same_row_labels(X, y)
    if n != len(response):
        raise InputError(f"{lengths} Give both the same rows.")
    require_size(n, p)
    require_finite(matrix, "X")
    require_finite(response, "y")
    return matrix, response


def _require_same_row_labels(X: Any, y: Any) -> None:
    labelled = (pd.DataFrame, pd.Series)
    if not isinstance(X, labelled) or not isinstance(y, labelled):
        return
    if X.index.equals(y.index):
        return
    strays = X.index.symmetric_difference(y.index, sort=False)
    found = "the same row labels in different orders"
    if len(strays):
        found = f"different row labels (only one of them has {listing(strays, most=3)})"
    raise InputError(
        f"X and y have {found}, so their rows would be mismatched.\n"
        'To keep the rows that they share, in one order:  X, y = X.align(y, "inner", axis=0)\n'
        "If the labels mean nothing and the rows already match:  y = y.to_numpy()"
    )


def column_names(X: ArrayLike, p: int) -> list[str]:
    """Name X's columns as a DataFrame does, and otherwise b0, b1, ..."""
    return [str(name) for name in X.columns] if isinstance(X, pd.DataFrame) else by_position(p)


def by_position(p: int) -> list[str]:
    """Return the names of p columns that have none of their own."""
    return [f"b{j}" for j in range(p)]


def as_coefficients(coef: Any, name: str, X: Floats, columns: list[str]) -> Floats:
    """Return a coefficient for each of the columns of X, matched by label if they have labels."""
    p = len(columns)
    if isinstance(coef, Mapping):
        coef = pd.Series(coef)
    beta = as_vector(coef, name)
    if len(beta) != p:
        raise InputError(
            f"{name} has {counted(len(beta), 'value')} but X has {counted(p, 'column')}."
            "\nGive one coefficient for each column; an intercept needs a column of ones in X."
        )
    if not np.isfinite(beta).all():
        raise InputError(f"{name} must be finite numbers, with no NaN, but it is {beta}.")
    if isinstance(coef, pd.Series | pd.DataFrame):
        return beta[_order_of(coef.index, name, X, columns)]
    return beta


def _order_of(labels: pd.Index, name: str, X: Floats, columns: list[str]) -> list[int]:
    """Find each column's place among the coefficients' labels."""
    given = [str(label) for label in labels]
    b0_b1 = by_position(len(columns))  # as in a descent's history
    for wanted in (columns, b0_b1):
        order = _match_names(given, wanted, X)
        if order is not None:
            return order
    either_has_no_names = columns == b0_b1 or pd.api.types.is_integer_dtype(labels)
    if either_has_no_names or given == columns:
        return list(range(len(columns)))
    raise InputError(
        f"{name} is labelled {listing(given)}, but the columns of X are {listing(columns)}.\n"
        f"Use the same names or, if the order is already right, give {name}.to_numpy()."
    )


def _match_names(given: list[str], wanted: list[str], X: Floats) -> list[int] | None:
    """Return where each wanted name is among those given, or None if they do not pair off."""
    if len(set(wanted)) < len(wanted):
        return None
    absent = [j for j, name in enumerate(wanted) if name not in given]
    spare = [name for name in given if name not in wanted]
    if not absent:
        return [given.index(name) for name in wanted]
    # The column of ones goes by many names, so one constant column may take the one spare name.
    if len(absent) == 1 and len(spare) == 1 and np.ptp(X[:, absent[0]]) == 0:
        return [given.index(name if name in given else spare[0]) for name in wanted]
    return None


def learning_rate(alpha: Any) -> float:
    """Return a positive number."""
    if not isinstance(alpha, numbers.Real) or not 0 < float(alpha) < np.inf:
        raise InputError(f"alpha must be a positive number, such as 0.1, not {alpha!r}.")
    return float(alpha)


def momentum(share: Any) -> float:
    """Return a number from 0 up to, but not including, 1."""
    if not isinstance(share, numbers.Real) or not 0 <= float(share) < 1:
        raise InputError(f"momentum must be at least 0 and below 1, such as 0.9, not {share!r}.")
    return float(share)


def batch_size(size: Any, n: int) -> int | None:
    """Return how many of the n rows a step sees, or None if it sees them all."""
    if size is None:
        return None
    rows = as_count(size, "batch_size", least=1)
    return rows if rows < n else None


def iterations(num_iters: Any, p: int) -> int:
    """Return a number of steps whose history of p coefficients can be stored."""
    steps = as_count(num_iters, "num_iters", least=1)
    most = MAX_HISTORY_CELLS // (p + 2)  # it also has the columns itr and cost
    if steps > most:
        raise InputError(
            f"num_iters = {steps:,} is over the limit of {most:,} for a history of "
            f"{counted(p, 'coefficient')}.\nStandardise the columns of X and far fewer will do."
        )
    return steps


def as_count(value: Any, name: str, *, least: int = 0) -> int:
    """Return a whole number; 1e4 and 100.0 count as whole."""
    is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
    if not is_number or value % 1 != 0:
        raise InputTypeError(f"{name} must be a whole number, not {value!r}.")
    if value < least:
        raise InputError(f"{name} must be at least {least}, not {value!r}.")
    return int(value)


def as_fraction(value: Any, name: str, example: float) -> float:
    """Return a number strictly between 0 and 1."""
    if not isinstance(value, numbers.Real) or not 0 < float(value) < 1:
        raise InputError(f"{name} must be between 0 and 1, such as {example}, not {value!r}.")
    return float(value)
