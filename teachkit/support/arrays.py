"""Turn what a caller gives into plain float arrays, or say why that cannot be done."""

import numbers
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from teachkit.support.errors import InputError, InputTypeError, counted
from teachkit.support.limits import MAX_CELLS, MAX_COLUMNS

Floats = NDArray[np.float64]


def as_floats(values: ArrayLike, name: str) -> Floats:
    """Return `values` as floats, with NaN wherever one is missing."""
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cmM":
            raise TypeError("it holds dates, durations or complex numbers")
        if array.dtype.kind == "O" and array.ndim == 0:
            raise TypeError(f"it is a {type(values).__name__}")
        if array.dtype.kind in "OU":
            array = np.where(pd.isna(array), np.nan, array.astype(object))
        return array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError) as cause:
        raise InputTypeError(
            f"{name} must hold only numbers, in rows of equal length ({cause}).\n"
            "Turn categories into numbers with tk.dummy_code or tk.model_matrix."
        ) from None


def as_vector(values: ArrayLike, name: str) -> Floats:
    """Return one list or column of numbers as a flat array."""
    array = as_floats(values, name)
    if array.ndim == 0 or array.size != len(array):
        raise InputError(f"{name} must be one column of numbers, but its shape is {array.shape}.")
    return array.reshape(-1)


def require_finite(array: Floats, name: str) -> None:
    """Refuse missing and infinite values, naming the first."""
    if np.isfinite(array).all():
        return
    bad = np.argwhere(~np.isfinite(array))
    place = ", ".join(f"{axis} {i}" for axis, i in zip(("row", "column"), bad[0], strict=False))
    raise InputError(
        f"{name} has {counted(len(bad), 'missing (NaN) or infinite value')}; the first is at "
        f"{place}, counting from 0.\n"
        "Correct it, or drop incomplete rows from the whole table first with data.dropna()."
    )


def require_size(n: int, p: int, advice: str = "Use fewer rows or columns.") -> None:
    """Refuse a design matrix that is too large, before it is made."""
    if p > MAX_COLUMNS or n * p > MAX_CELLS:
        raise InputError(
            f"The design matrix would have {n:,} rows and {p:,} columns. The limits are "
            f"{MAX_COLUMNS:,} columns and {MAX_CELLS:,} numbers in all.\n{advice}"
        )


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
    if n != len(response):
        fix = "X looks transposed: try X.T." if p == len(response) else "Give both the same rows."
        raise InputError(f"X has {counted(n, 'row')} but y has {len(response):,} values. {fix}")
    require_size(n, p)
    require_finite(matrix, "X")
    require_finite(response, "y")
    _require_same_order(X, y)
    return matrix, response


def _require_same_order(X: Any, y: Any) -> None:
    labelled = (pd.DataFrame, pd.Series)
    if not (isinstance(X, labelled) and isinstance(y, labelled)) or X.index.equals(y.index):
        return
    if X.index.isin(y.index).all():
        raise InputError(
            "X and y have the same row labels in different orders, so their rows would be "
            "mismatched.\nLine them up with y.loc[X.index]."
        )


def coefficient_names(X: ArrayLike, p: int) -> list[str]:
    """Name coefficients after a DataFrame's columns, and otherwise b0, b1, ..."""
    if isinstance(X, pd.DataFrame):
        return [str(column) for column in X.columns]
    return [f"b{j}" for j in range(p)]


def as_count(value: Any, name: str, *, least: int = 0) -> int:
    """Return a whole number; 1e4 and 100.0 count as whole."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real) or value % 1 != 0:
        raise InputTypeError(f"{name} must be a whole number, not {value!r}.")
    if value < least:
        raise InputError(f"{name} must be at least {least}, not {value!r}.")
    return int(float(value))


def as_fraction(value: Any, name: str, example: float) -> float:
    """Return a number strictly between 0 and 1."""
    if not isinstance(value, numbers.Real) or not 0 < float(value) < 1:
        raise InputError(f"{name} must be between 0 and 1, such as {example}, not {value!r}.")
    return float(value)
