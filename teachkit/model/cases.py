"""Turn new data into rows of X, after checking that they are the kind of rows the model knows."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from teachkit.formula.columns import Column, Kind
from teachkit.formula.design import Design
from teachkit.formula.held_as_text import advice_for_numbers
from teachkit.formula.table import Table, as_frame, is_labelled_row
from teachkit.model.estimates import Estimates
from teachkit.model.qr import column_lengths
from teachkit.support.arrays import Floats, as_floats
from teachkit.support.checks import by_position
from teachkit.support.errors import InputError, InputTypeError, counted, did_you_mean, listing

_IN_WORDS = {"number": "numbers", "logical": "True or False", "date": "dates"}
_LIKE_MISSING = {"none", "na", "nan", "n/a", "null"}
_SPELLINGS_OF_TRUE = {"true", "t", "yes", "y", "1"}
_SPELLINGS_OF_FALSE = {"false", "f", "no", "n", "0"}


class Cases(NamedTuple):
    """New rows, as the model sees them."""

    X: Floats  # with NaN throughout a row that has a missing value
    labels: pd.Index
    doubts: list[str]  # a sentence on each reason not to trust their predictions


def read_cases(fit: Estimates, new: Any) -> Cases:
    """Turn new data into rows of X, or give the fitted rows for None."""
    if new is None:
        return Cases(fit.X, fit.rows, [])
    X, labels, doubts = _table_cases(fit.design, new) if fit.design else _matrix_cases(fit, new)
    return Cases(X, labels, doubts + _not_estimable(fit, X))


def _table_cases(design: Design, new: Any) -> Cases:
    """Read new rows for a model made by `lm`."""
    if not isinstance(new, pd.DataFrame | Mapping) and not is_labelled_row(new):
        value = repr(new) if len(design.columns) == 1 and isinstance(new, int | float) else "..."
        example = ", ".join(f'"{name}": {value}' for name in design.columns)
        raise InputTypeError(
            "Cannot predict: each value needs its column's name, in a dict or a DataFrame, as in\n"
            f"  fit.predict({{{example}}})"
        )
    table = Table(as_frame(new, "new"))
    _require_present(list(design.columns), table.names)
    for name, kind in design.columns.items():
        # Only these two kinds must be given again as they were. A level is matched by its name.
        if name in design.measured or kind == "logical":
            table.read[name] = _of_fitted_kind(table.column(name), name, kind)
    X = design.encode(table)
    doubts = []
    for name, (low, high) in design.ranges.items():
        doubts += _outside_range(name, table.column(name).values, low, high)
    return Cases(X, table.frame.index, doubts + _gaps_that_may_be_levels(design, table))


def _require_present(needed: list[str], given: list[str]) -> None:
    absent = [name for name in needed if name not in given]
    if not absent:
        return
    spare = [name for name in given if name not in needed]
    close = [name for name in spare if did_you_mean(name, absent[:1])]
    slip = f" It has {close[0]!r}. Did you mean {absent[0]!r}?" if close else ""
    raise InputError(
        f"Cannot predict: the new data is missing {listing(absent)}.{slip}\n"
        f"The model needs {listing(needed)}."
    )


def _of_fitted_kind(column: Column, name: str, kind: Kind) -> Column:
    """Refuse a column that does not hold numbers, or True and False, as the fitted one did."""
    if column.kind == kind:
        return column
    if column.missing().all():  # an empty column can be of any kind
        return Column(kind, np.full(len(column.values), np.nan))
    found = _IN_WORDS.get(column.kind) or f"text ({listing(column.levels, most=3)})"
    advice = advice_for_numbers(column) if kind == "number" else _advice_for_logical(column, name)
    raise InputTypeError(
        f"Cannot predict: {name} held {_IN_WORDS[kind]} when the model was fitted, but now holds "
        f"{found}.\n{advice}"
    )


def _advice_for_logical(column: Column, name: str) -> str:
    advice = f"Give it True or False, spelt so and without quotes, as in {{{name!r}: True}}."
    meanings: dict[object, bool] = {1: True, 0: False} if column.is_numeric else {}
    for level in column.levels:
        if level.strip().casefold() in _SPELLINGS_OF_TRUE:
            meanings[level] = True
        elif level.strip().casefold() in _SPELLINGS_OF_FALSE:
            meanings[level] = False
    if not meanings:
        return advice
    return f"{advice}\nIn a table:\n  new[{name!r}] = new[{name!r}].map({meanings})"


def _gaps_that_may_be_levels(design: Design, table: Table) -> list[str]:
    """Notice a gap where a level called "None" or "NA" may have been meant."""
    doubts = []
    for variable in design.variables:
        levels = design.levels.get(variable.text, [])
        lookalikes = [level for level in levels if level.casefold() in _LIKE_MISSING]
        if not lookalikes:
            continue
        for name in variable.names():
            gaps = int(table.read[name].missing().sum()) if name in table.read else 0
            if gaps > 0:
                doubts.append(
                    f"{name} is missing in {counted(gaps, 'row')}, so the prediction there is NaN. "
                    f"If you mean the level {lookalikes[0]!r}, write it as text, in quotes."
                )
    return doubts


def _matrix_cases(fit: Estimates, new: Any) -> Cases:
    """Read new rows for a model made by `ols`: by name if they have names, else by position."""
    if isinstance(new, pd.Series):
        new = _row_or_column(new, fit.names)
    labels = None
    if isinstance(new, pd.DataFrame | pd.Series | Mapping):
        new = _in_fitted_order(as_frame(new, "new").rename(columns=str), fit.names)
        labels = new.index
    X = _as_rows(new, len(fit.names))
    doubts = []
    for name, values, fitted in zip(fit.names, X.T, fit.X.T, strict=True):
        doubts += _outside_range(name, values, fitted.min(), fitted.max())
    return Cases(X, pd.RangeIndex(len(X)) if labels is None else labels, doubts)


def _were_named(names: list[str]) -> bool:
    """Say whether the fitted X had names of its own for its columns."""
    return names != by_position(len(names))


def _row_or_column(new: pd.Series, names: list[str]) -> Any:
    """Return a Series as a labelled row, as a table of one column, or as a row with no labels."""
    if names[0] in new.index.map(str):
        return new.rename(str)
    if len(names) == 1:
        return new.to_frame(names[0])
    if _were_named(names) and is_labelled_row(new):
        return new.rename(str)  # with the wrong labels, as its error will say
    return new.to_numpy()


def _in_fitted_order(new: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    if list(new.columns) == names:
        return new
    if not _were_named(names) and "b0" not in new.columns:  # so position decides
        return new
    _require_present(names, list(new.columns))
    return new[names]


def _as_rows(new: Any, p: int) -> Floats:
    X = as_floats(new, "new")
    if X.ndim < 2:  # a flat list is one row, unless the model has only one column
        X = X.reshape(-1, 1) if p == 1 else X.reshape(1, -1)
    if X.shape[1:] != (p,):
        raise InputError(
            f"new must have {counted(p, 'column')}, as X had, but its shape is {X.shape}."
        )
    if np.isinf(X).any():
        raise InputError("new has infinite values. Correct or remove those rows.")
    return X


def _outside_range(name: str, values: Floats, low: float, high: float) -> list[str]:
    outside = values[(values < low) | (values > high)]
    if len(outside) == 0:
        return []
    others = f" (and {counted(len(outside) - 1, 'more row')})" if len(outside) > 1 else ""
    return [
        f"Extrapolating: {name} = {outside[0]:.7g}{others} is outside the range that the model "
        f"was fitted on, {low:.7g} to {high:.7g}."
    ]


def _not_estimable(fit: Estimates, X: Floats) -> list[str]:
    """Find rows that break a relation between columns which held in all of the fitted data."""
    if fit.rank == len(fit.names):
        return []
    kept, aliased = fit.qr.kept, fit.qr.aliased
    # For each aliased column: itself, less the kept ones that rebuild it. This was 0 in the fit.
    relations = np.eye(len(fit.names))[:, aliased]
    relations[kept] = -fit.qr.combination(kept, aliased)
    broken = np.abs(X @ relations) > 1e-6 * column_lengths(fit.qr.full_triangle[:, aliased])
    if not broken.any():
        return []
    names = [fit.names[j] for j in aliased[broken.any(axis=0)]]
    return [
        f"Extrapolating: the data could not give an estimate for {listing(names, quote=False)} "
        f"(aliased), so the prediction is arbitrary in {counted(broken.any(axis=1).sum(), 'row')}."
    ]
