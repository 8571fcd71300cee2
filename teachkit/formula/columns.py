"""One column of data, reduced from pandas' many dtypes to the few kinds that a model knows."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from teachkit.dummies import reference_first
from teachkit.formula.collation import dictionary_key
from teachkit.support.arrays import Positions
from teachkit.support.errors import InputError, InputTypeError, did_you_mean, listing
from teachkit.support.limits import MAX_LEVELS

# A factor has chosen levels in a chosen order; text has only the words that happen to occur.
Kind = Literal["number", "logical", "date", "text", "factor"]

_KIND_OF_OBJECTS: dict[str, Kind] = {
    "boolean": "logical",
    **dict.fromkeys(["integer", "floating", "mixed-integer-float", "decimal", "empty"], "number"),
    **dict.fromkeys(["date", "datetime", "datetime64", "time", "period"], "date"),
    **dict.fromkeys(["timedelta", "timedelta64"], "date"),
}


class Column(NamedTuple):
    """Floats with NaN for missing; or, with `levels`, positions in them with -1 for missing."""

    kind: Kind
    values: NDArray[Any]
    levels: Sequence[str] = ()

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("number", "logical")

    @property
    def is_constant(self) -> bool:
        """Whether this is one value for all the rows, such as the 2 in I(2 * x)."""
        return self.values.ndim == 0

    def on_rows(self, rows: slice | Positions) -> "Column":
        return Column(self.kind, self.values[rows], self.levels)

    def missing(self) -> NDArray[np.bool_]:
        """Say of each row whether it lacks a value."""
        missing = np.isnan(self.values) if self.is_numeric else self.values < 0
        if missing.ndim == 2:  # as poly(x, 2) has
            return np.logical_or.reduce(missing, axis=1)
        return missing


def read_column(series: pd.Series) -> Column:
    """Return a Series as a Column; every dtype that holds the same values gives the same one."""
    if series.dtype.kind in "iuf":
        return Column("number", np.asarray(series.values, dtype=float))
    if series.dtype.kind == "b":
        return Column("logical", np.asarray(series.values, dtype=float))
    cells = series.array
    if isinstance(cells, pd.Categorical):
        return _with_named_levels("factor", cells.codes, cells.categories.tolist())
    try:
        codes, distinct = cells.factorize()
    except TypeError:
        raise InputTypeError(
            f"Column {series.name!r} holds lists or other objects. Each cell must be one value."
        ) from None
    return _from_objects(codes, np.asarray(distinct, dtype=object), series.name)


def _from_objects(codes: NDArray[Any], distinct: NDArray[Any], name: object) -> Column:
    """Decide a column's kind from the Python objects in it. `codes` are positions in `distinct`."""
    found = pd.api.types.infer_dtype(distinct)
    if found == "string":
        return Column("text", codes, distinct.tolist())
    if found == "complex":
        raise InputTypeError(f"Column {name!r} holds complex numbers, not real ones.")
    kind = _KIND_OF_OBJECTS.get(found, "text")
    if kind in ("number", "logical"):
        numbers = np.append(distinct.astype(float), np.nan)  # the code -1 picks this last one
        return Column(kind, numbers[codes])
    return _with_named_levels(kind, codes, distinct.tolist())


def label(value: object) -> str:
    """Write a value as a level's name: 4.0 is "4" and True is "TRUE", as in R."""
    if isinstance(value, bool | np.bool_):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float | np.floating):
        number = float(value)
        if number.is_integer() and abs(number) < 1e17:
            return str(int(number))
        return r_number(number)
    if isinstance(value, pd.Timestamp):
        return str(value).removesuffix(" 00:00:00")
    return str(value)


def r_number(value: float) -> str:
    """Write a number as R does: 15 digits, in whichever of 0.001 and 1e-04 is shorter."""
    if not np.isfinite(value):
        return "Inf" if value > 0 else "-Inf"
    rounded = float(f"{value:.15g}")
    fixed = np.format_float_positional(rounded, trim="-")
    return min(fixed, np.format_float_scientific(rounded, trim="-"), key=len)


def with_any_levels(column: Column, name: str) -> Column:
    """Give a column levels if it has none. Unlike `as_factor`, spend no time sorting words."""
    return as_factor(column, name) if column.is_numeric else column


def as_factor(column: Column, name: str) -> Column:
    """Give a column levels in R's order: numbers rising, words as in a dictionary."""
    if column.kind == "factor":
        return column
    if column.kind == "logical":
        truth = np.where(np.isnan(column.values), -1, column.values)
        return Column("factor", truth.astype(np.int8), ["FALSE", "TRUE"])
    if column.kind == "number":
        _require_few(len(pd.unique(column.values.reshape(-1))), name)
        codes, distinct = pd.factorize(column.values.reshape(-1), sort=True)
        return _with_named_levels("factor", codes.reshape(column.values.shape), distinct.tolist())
    _require_few(len(column.levels), name)
    return with_levels(column, sorted(column.levels, key=dictionary_key))


def _require_few(levels: int, name: str) -> None:
    if levels > MAX_LEVELS:
        raise InputError(
            f"{name} has {levels:,} different values, and the limit for a factor is "
            f"{MAX_LEVELS:,}.\nIt looks like a measurement or an identifier, not a category."
        )


def with_levels(column: Column, levels: Sequence[str]) -> Column:
    """Recode to the given levels; a value that is not among them becomes missing."""
    if levels == column.levels:
        return Column("factor", column.values, levels)
    position = {level: i for i, level in enumerate(levels)}
    new_codes = [position.get(level, -1) for level in column.levels]
    new_codes.append(-1)  # the old code -1 picks this last one, so missing stays missing
    smallest_type = np.min_scalar_type(-len(levels) - 1)
    return Column("factor", np.array(new_codes, smallest_type).take(column.values), levels)


def with_reference(factor: Column, reference: object, name: str) -> Column:
    """Move one level to the front, where it is the one that the others are compared with."""
    first = label(reference)
    if first not in factor.levels:
        raise InputError(
            f"{first!r} cannot be the reference: {name} has no such level.\n"
            f"Its levels are {listing(factor.levels)}.{did_you_mean(first, factor.levels)}"
        )
    return with_levels(factor, reference_first(list(factor.levels), first))


def levels_in_use(column: Column) -> list[str]:
    """Return the levels that occur, in their order."""
    occurs = np.zeros(len(column.levels) + 1, dtype=bool)  # the code -1 marks the spare last place
    occurs[column.values] = True
    return [level for level, used in zip(column.levels, occurs[:-1].tolist(), strict=True) if used]


def _with_named_levels(kind: Kind, codes: NDArray[Any], distinct: list[Any]) -> Column:
    names = [label(value) for value in distinct]
    merged = merge_namesakes(Column(kind, codes, names))
    return Column(kind, merged.values, merged.levels)


def merge_namesakes(column: Column) -> Column:
    """Make one level of those that have one name, such as 1 and "1"."""
    return with_levels(column, list(dict.fromkeys(column.levels)))
