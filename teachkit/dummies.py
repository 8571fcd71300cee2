"""Dummy coding: one column of 0s and 1s for each level of a category."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from teachkit.support.arrays import require_size
from teachkit.support.columns import (
    Column,
    as_factor,
    label,
    levels_in_use,
    read_column,
    with_levels,
)
from teachkit.support.errors import (
    InputError,
    InputTypeError,
    did_you_mean,
    listing,
    short_traceback,
)


def indicators(factor: Column) -> NDArray[np.bool_]:
    """Return, for each level in turn, which rows have it."""
    level_numbers = np.arange(len(factor.levels), dtype=factor.values.dtype)
    return factor.values == level_numbers[:, None]


def with_reference(factor: Column, reference: object, name: str) -> Column:
    """Move one level to the front, where it is the one that the others are compared with."""
    first = label(reference)
    if first not in factor.levels:
        raise InputError(
            f"{first!r} cannot be the reference: {name} has no such level.\n"
            f"Its levels are {listing(factor.levels)}.{did_you_mean(first, factor.levels)}"
        )
    return with_levels(factor, [first, *(level for level in factor.levels if level != first)])


@short_traceback
def dummy_code(column: Any, reference: object = None, drop_reference: bool = True) -> pd.DataFrame:
    """Return a 0/1 column for each level but the reference. In R: `model.matrix(~ sex)[, -1]`.

    The reference is the first level in dictionary order, or a Categorical's first category,
    unless you name one. A missing value stays missing in every column.

    >>> dummy_code(pd.Series(["male", "female", None], name="sex"))
       sexmale
    0      1.0
    1      0.0
    2      NaN
    """
    if isinstance(column, pd.DataFrame) and column.shape[1] == 1:
        column = column.iloc[:, 0]
    if not pd.api.types.is_list_like(column, allow_sets=False) or getattr(column, "ndim", 1) != 1:
        raise InputTypeError(
            f'dummy_code takes one column, such as data["sex"], not a {type(column).__name__}.'
        )
    series = column if isinstance(column, pd.Series) else pd.Series(column)
    prefix = "" if series.name is None else str(series.name)
    values = read_column(series)
    factor = as_factor(values, prefix or "The column")
    if values.kind == "factor":
        factor = with_levels(factor, levels_in_use(factor))
    require_size(len(series), len(factor.levels))
    if not factor.levels:
        raise InputError("The column is empty or all missing, so it has no levels to code.")
    if reference is not None:
        factor = with_reference(factor, reference, prefix or "the column")

    first = 1 if drop_reference else 0
    dummies = indicators(factor)[first:].T.astype(float)
    dummies[np.flatnonzero(factor.missing())] = np.nan
    names = [prefix + level for level in factor.levels[first:]]
    return pd.DataFrame(dummies, index=series.index, columns=names, copy=False)
