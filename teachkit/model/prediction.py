"""Predict for new rows, after checking that they are the kind of rows the model knows."""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from teachkit.formula.design import Design
from teachkit.formula.frame import Rows
from teachkit.formula.table import Table, as_frame
from teachkit.least_squares import column_lengths, combination, squared_lengths
from teachkit.support.arrays import Floats, as_floats
from teachkit.support.errors import InputError, InputTypeError, counted, did_you_mean, listing

if TYPE_CHECKING:
    from teachkit.model.fit import Fit

INTERVALS = ("confidence", "prediction")
_IN_WORDS = {"number": "numbers", "logical": "True or False", "date": "dates"}


class ExtrapolationWarning(UserWarning):
    """A prediction was asked for where the model has seen no data."""


def predict(fit: Fit, new: Any, interval: str | None, level: float) -> pd.Series | pd.DataFrame:
    """Do the work of `Fit.predict`."""
    if interval not in (None, *INTERVALS):
        raise InputError(
            f"interval must be 'confidence' or 'prediction', not {interval!r}."
            + did_you_mean(interval, INTERVALS)
        )
    multiplier = fit.t_multiplier(level)
    rows: Rows = slice(None)
    if new is None:
        X, labels, doubts = fit.X, fit.rows, []
    elif fit.design is None:
        X, labels = _matrix_rows(fit, new)
        doubts = _outside_ranges(fit.names, X.T, np.transpose([fit.X.min(0), fit.X.max(0)]))
    else:
        table = Table(as_frame(new, "new"))
        _require_columns(fit.design, table)
        (X, rows), labels = fit.design.encode(table), table.frame.index
        ranges = fit.design.ranges
        doubts = _outside_ranges(ranges, [table.read[n].values for n in ranges], ranges.values())
    for doubt in doubts + _not_estimable(fit, X):
        warnings.warn(doubt, ExtrapolationWarning, stacklevel=4)

    coef = np.zeros(len(fit.names))
    coef[fit.solution.kept] = fit.solution.coef
    result = np.full((3 if interval else 1, len(labels)), np.nan)
    result[0, rows] = centre = X @ coef
    if interval is None:
        return pd.Series(result[0], index=labels, name="fit", copy=False)
    # One new case varies about its mean by sigma, on top of the doubt about that mean.
    variance = squared_lengths(X, fit.solution) + (interval == "prediction")
    margin = multiplier * fit.sigma * np.sqrt(variance)
    result[1, rows], result[2, rows] = centre - margin, centre + margin
    return pd.DataFrame(result.T, index=labels, columns=["fit", "lower", "upper"], copy=False)


def _require_present(needed: list[str], given: list[str]) -> None:
    if absent := [name for name in needed if name not in given]:
        spare = [name for name in given if name not in needed]
        close = [name for name in spare if did_you_mean(name, absent[:1])]
        slip = f" It has {close[0]!r}. Did you mean {absent[0]!r}?" if close else ""
        raise InputError(
            f"Cannot predict: the new data is missing {listing(absent)}.{slip}\n"
            f"The model needs {listing(needed)}."
        )


def _require_columns(design: Design, table: Table) -> None:
    _require_present(list(design.columns), table.names)
    for name, kind in design.columns.items():
        column = table.column(name)
        if column.kind == kind or column.missing().all():
            if column.kind != kind and name in design.ranges:
                table.read[name] = column._replace(
                    kind="number", values=np.full(len(column.values), np.nan)
                )
        elif name in design.ranges or kind == "logical":
            found = _IN_WORDS.get(column.kind) or f"text ({listing(column.levels, most=3)})"
            raise InputTypeError(
                f"Cannot predict: {name} held {_IN_WORDS[kind]} when the model was fitted, but "
                f"now holds {found}.\nGive it {_IN_WORDS[kind]}, without quotes."
            )


def _matrix_rows(fit: Fit, new: Any) -> tuple[Floats, pd.Index]:
    """Read new rows for a model made by `ols`: by name if they have names, else by position."""
    labels = None
    if isinstance(new, pd.DataFrame | dict):
        frame = as_frame(new, "new").rename(columns=str)
        labels = frame.index
        new = frame
        if fit.names != [f"b{j}" for j in range(len(fit.names))] or fit.names[0] in frame:
            _require_present(fit.names, list(frame.columns))
            new = frame if list(frame.columns) == fit.names else frame[fit.names]
    X, p = as_floats(new, "new"), len(fit.names)
    X = X.reshape(-1, 1) if X.ndim < 2 and p == 1 else np.atleast_2d(X)
    if X.shape[1:] != (p,):
        raise InputError(
            f"new must have {counted(p, 'column')}, as X had, but its shape is {X.shape}."
        )
    if np.isinf(X).any():
        raise InputError("new has infinite values. Correct or remove those rows.")
    return X, pd.RangeIndex(len(X)) if labels is None else labels


def _outside_ranges(names: Any, columns: Any, ranges: Any) -> list[str]:
    doubts = []
    for name, values, (low, high) in zip(names, columns, ranges, strict=True):
        outside = (values < low) | (values > high)
        if count := int(np.count_nonzero(outside)):
            others = f" (and {counted(count - 1, 'more row')})" if count > 1 else ""
            doubts.append(
                f"Extrapolating: {name} = {values[outside.argmax()]:.7g}{others} is outside the "
                f"range that the model was fitted on, {low:.7g} to {high:.7g}."
            )
    return doubts


def _not_estimable(fit: Fit, X: Floats) -> list[str]:
    """Find rows that break a relation between columns which held in all of the fitted data."""
    kept, triangle = fit.solution.kept, fit.solution.triangle
    if len(kept) == len(fit.names) or X is fit.X:
        return []
    aliased = np.setdiff1d(np.arange(len(fit.names)), kept)
    relations = np.eye(len(fit.names))[:, aliased]
    relations[kept] = -combination(triangle, kept, aliased)
    broken = np.abs(X @ relations) > 1e-6 * column_lengths(triangle[:, aliased])
    if not broken.any():
        return []
    names = [fit.names[j] for j in aliased[broken.any(axis=0)]]
    return [
        f"Extrapolating: the data could not give an estimate for {listing(names, quote=False)} "
        f"(aliased), so the prediction is arbitrary in {counted(broken.any(axis=1).sum(), 'row')}."
    ]
