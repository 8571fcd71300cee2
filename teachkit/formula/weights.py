"""Read `lm`'s weights as one more variable, so that a row with a missing weight is dropped."""

from typing import Any

import numpy as np
import pandas as pd

from teachkit.formula.columns import Column, read_column
from teachkit.formula.frame import Frame
from teachkit.formula.syntax import Node
from teachkit.formula.table import Table
from teachkit.support.arrays import Floats
from teachkit.support.errors import InputError, InputTypeError, counted, did_you_mean, listing

# Under a name of its own, a column of weights can be a covariate too.
WEIGHTS = Node("name", "the weight", "the weight")


def read_weights(weights: Any, table: Table) -> Column:
    """Return a weight for each of the table's rows, given as a column's name or as numbers."""
    if isinstance(weights, str) and weights not in table.names:
        raise InputError(
            f"weights names a column, but the data has none called {weights!r}."
            f"{did_you_mean(weights, table.names)}\n"
            'To work them out, give the numbers: weights=1 / data["x"].'
        )
    if isinstance(weights, str):
        column = table.column(weights)
    else:
        column = read_column(_one_for_each_row(weights, table.frame.index))
    if column.kind != "number":
        found = listing(column.levels, most=3) or "True and False"
        raise InputTypeError(f"weights must be numbers, but they hold {found}.")
    return column


def _one_for_each_row(weights: Any, rows: pd.Index) -> pd.Series:
    if isinstance(weights, pd.Series) and not weights.index.equals(rows):
        # They may come from a fit that dropped rows, or from a larger table.
        one_holds_the_other = weights.index.isin(rows).all() or rows.isin(weights.index).all()
        if not one_holds_the_other or not weights.index.is_unique:
            raise InputError(
                "The weights have other row labels than the data, or repeat one, so they cannot "
                "be matched.\nTake them from the same table or, if their order is right, give "
                "weights.to_numpy()."
            )
        return weights.reindex(rows)
    shape = weights.shape if hasattr(weights, "shape") else np.array(weights, dtype=object).shape
    if shape != (len(rows),):
        raise InputError(
            "weights must be a column's name, or one number for each of the data's "
            f"{counted(len(rows), 'row')}, but its shape is {shape}."
        )
    return pd.Series(weights)


def usable_weights(frame: Frame, labels: pd.Index) -> Floats:
    """Return the weights of the complete rows."""
    weights = frame.copy_of(frame.variables[WEIGHTS.text]).values
    negative = labels[frame.rows][weights < 0]
    if len(negative) > 0:
        raise InputError(
            f"A weight says how precise a row is, so it cannot be negative, as it is in "
            f"{counted(len(negative), 'row')}, labelled {listing(negative, most=5, quote=False)}."
        )
    if not weights.any():
        raise InputError("Every weight is 0, so no rows are left to fit.")
    return weights
