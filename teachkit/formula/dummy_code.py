"""`tk.dummy_code`: find a column's levels as a formula would, and give them to `dummies`."""

from typing import Any

import pandas as pd

from teachkit.dummies import dummy_table
from teachkit.formula.columns import (
    as_factor,
    levels_in_use,
    read_column,
    with_levels,
    with_reference,
)
from teachkit.support.arrays import as_series, require_size
from teachkit.support.errors import InputError, short_traceback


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
    series = as_series(column)
    name = "" if series.name is None else str(series.name)
    factor = read_column(series)
    if factor.kind == "factor":  # a Categorical may list categories that never occur
        factor = with_levels(factor, levels_in_use(factor))
    else:
        factor = as_factor(factor, name or "the column")
    require_size(len(series), len(factor.levels))
    if not factor.levels:
        raise InputError("The column is empty or all missing, so it has no levels to code.")
    if reference is not None:
        factor = with_reference(factor, reference, name or "the column")

    levels = list(factor.levels)
    words = pd.Series(pd.Categorical.from_codes(factor.values, pd.Index(levels)), series.index)
    return dummy_table(words, levels[1:] if drop_reference else levels, name)
