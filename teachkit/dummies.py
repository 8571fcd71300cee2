"""Dummy coding: one column of 0s and 1s for each level of a category."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from teachkit.support.columns import Column, as_series, read_factor
from teachkit.support.errors import short_traceback


def indicators(factor: Column) -> NDArray[np.bool_]:
    """Ask of every row, for each level in turn: is this your level?"""
    return factor.values == np.arange(len(factor.levels), dtype=factor.values.dtype)[:, None]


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
    prefix = "" if series.name is None else str(series.name)
    factor = read_factor(series, reference)

    dummies = indicators(factor).T.astype(float)
    dummies[factor.missing()] = np.nan
    names = [prefix + level for level in factor.levels]
    if drop_reference:  # it is the first level, and the intercept stands for it
        dummies, names = dummies[:, 1:], names[1:]
    return pd.DataFrame(dummies, index=series.index, columns=names, copy=False)
