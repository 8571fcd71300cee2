"""Turn what a caller gives into plain float arrays, or say why that cannot be done."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from teachkit.support.errors import InputError, InputTypeError, counted
from teachkit.support.limits import MAX_CELLS, MAX_COLUMNS

Floats = NDArray[np.float64]
Positions = NDArray[np.intp]


def as_floats(values: ArrayLike, name: str) -> Floats:
    """Return `values` as floats, with NaN wherever one is missing."""
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cmM":
            raise TypeError("it holds dates, durations or complex numbers")
        if array.dtype.kind == "O" and array.ndim == 0:
            raise TypeError(f"it is a {type(values).__name__}")
        if array.dtype.kind in "OU":  # objects or text, among which None and pd.NA are missing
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


def as_series(column: Any) -> pd.Series:
    """Accept a Series, a list, or a table of one column."""
    if isinstance(column, pd.DataFrame) and column.shape[1] == 1:
        return column.iloc[:, 0]
    is_sequence = pd.api.types.is_list_like(column, allow_sets=False)
    if not is_sequence or getattr(column, "ndim", 1) != 1:
        raise InputTypeError(
            f'One column is needed, such as data["sex"], not a {type(column).__name__}.'
        )
    return column if isinstance(column, pd.Series) else pd.Series(column)


def require_finite(array: Floats, name: str) -> None:
    """Refuse missing and infinite values, naming the first."""
    if np.isfinite(array).all():
        return
    bad = np.argwhere(~np.isfinite(array))
    first = bad[0]
    place = f"row {first[0]}" if array.ndim == 1 else f"row {first[0]}, column {first[1]}"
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
