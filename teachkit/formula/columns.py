"""One column of data, reduced from pandas' many dtypes to the few kinds that a model knows."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from teachkit.dummies import reference_first
from teachkit.formula.collation import dictionary_key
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

    def missing(self) -> NDArray[np.bool_]:
        missing = np.isnan(self.values) if self.is_numeric else self.values < 0
        return np.logical_or.reduce(missing, axis=1) if missing.ndim == 2 else missing


def read_column(series: pd.Series) -> Column:
    """Return a Series as a Column; every dtype that holds the same values gives the same one."""
    dtype = series.dtype
    if dtype.kind in "iufb":
        values = np.asarray(series.values, dtype=float)
        return Column("logical" if dtype.kind == "b" else "number", values)
    if isinstance(categorical := series.array, pd.Categorical):
        return _labelled("factor", categorical.codes, categorical.categories.tolist())
    try:
        codes, distinct = categorical.factorize()
    except TypeError:
        raise InputTypeError(
            f"Column {series.name!r} holds lists or other objects. Each cell must be one value."
        ) from None
    objects = np.asarray(distinct, dtype=object)
    found = pd.api.types.infer_dtype(objects)
    kind = _KIND_OF_OBJECTS.get(found, "text")
    if found == "complex":
        raise InputTypeError(f"Column {series.name!r} holds complex numbers, not real ones.")
    if kind in ("number", "logical"):
        return Column(kind, np.append(objects.astype(float), np.nan)[codes])
    if found == "string":
        return Column("text", codes, objects.tolist())
    return _labelled(kind, codes, objects.tolist())


def label(value: object) -> str:
    """Write a value as a level's name: 4.0 is "4" and True is "TRUE", as in R."""
    if isinstance(value, bool | np.bool_):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float | np.floating):
        number = float(value)
        return str(int(number)) if number.is_integer() and abs(number) < 1e17 else r_number(number)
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


def as_labels(column: Column, name: str) -> Column:
    """Give a column levels, in any order."""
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
        return _labelled("factor", codes.reshape(column.values.shape), distinct.tolist())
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
    new_codes = [position.get(level, -1) for level in column.levels] + [-1]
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
    occurs = np.zeros(len(column.levels) + 1, dtype=bool)  # the spare place is for -1
    occurs[column.values] = True
    return [level for level, used in zip(column.levels, occurs.tolist(), strict=False) if used]


def _labelled(kind: Kind, codes: NDArray[Any], distinct: list[Any]) -> Column:
    names = [label(value) for value in distinct]
    # Values with one name, such as 1 and "1", are one level.
    return with_levels(Column(kind, codes, names), list(dict.fromkeys(names)))._replace(kind=kind)
