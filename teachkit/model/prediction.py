"""Predict for new rows, after checking that they are the kind of rows the model knows."""

import numbers
import warnings
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from teachkit.formula.design import Design
from teachkit.formula.table import Table, advice_for_numbers, as_frame
from teachkit.formula.weights import weights_variable
from teachkit.model.estimates import Estimates
from teachkit.model.qr import column_lengths
from teachkit.support.arrays import Floats, as_floats
from teachkit.support.checks import as_fraction, by_position
from teachkit.support.errors import InputError, InputTypeError, counted, did_you_mean, listing

INTERVALS = ("confidence", "prediction")
_IN_WORDS = {"number": "numbers", "logical": "True or False", "date": "dates"}
_LIKE_MISSING = {"none", "na", "nan", "n/a", "null"}


class PredictionWarning(UserWarning):
    """A prediction was asked for where the model has seen no data, or cannot give one."""


class Cases(NamedTuple):
    """New rows, as the model sees them."""

    X: Floats  # with NaN throughout a row that has a missing value
    labels: pd.Index
    doubts: list[str]  # a sentence on each reason not to trust their predictions


def predict(
    fit: Estimates, new: Any, interval: str | None, level: float, weights: Any
) -> pd.Series | pd.DataFrame:
    """Do the work of `Fit.predict`."""
    if interval not in (None, *INTERVALS):
        raise InputError(
            f"interval must be 'confidence' or 'prediction', not {interval!r}."
            + did_you_mean(interval, INTERVALS)
        )
    as_fraction(level, "level", 0.95)
    X, labels, doubts = read_cases(fit, new)
    if weights is not None:
        weights = _new_weights(weights, new, labels)
    elif new is None:
        weights = fit.weights
    elif fit.weights is not None and interval == "prediction" and not fit.se:
        doubts.append("This interval is for new cases of weight 1. Give their own with weights=.")
    for doubt in doubts:
        warnings.warn(doubt, PredictionWarning, stacklevel=4)
    centre = X @ fit.solution.coef
    if interval is None:
        return pd.Series(centre, index=labels, name="fit", copy=False)
    margin = margins(fit, X, interval, level, weights)
    table = {"fit": centre, "lower": centre - margin, "upper": centre + margin}
    return pd.DataFrame(table, index=labels, copy=False)


def margins(
    fit: Estimates, X: Floats, interval: str, level: float, weights: Floats | None = None
) -> Floats:
    """Return half the width of the interval at each row of X."""
    spread = X @ fit.vcov_root
    variance = np.einsum("ij,ij->i", spread, spread)
    if interval == "prediction":
        if fit.se:
            raise InputError(
                f"A prediction interval needs the spread of the errors, which se={fit.se!r} leaves "
                'unknown.\nAsk for interval="confidence", or model the spread with weights or logs.'
            )
        # One new case varies about its mean by sigma, on top of the doubt about that mean.
        with np.errstate(divide="ignore"):
            variance += fit.sigma**2 / (1 if weights is None else weights)
    return fit.t_multiplier(level) * np.sqrt(variance)


def _new_weights(weights: Any, new: Any, labels: pd.Index) -> Floats:
    by_name = isinstance(weights, str) and new is not None
    table = Table(as_frame(new, "new") if by_name else pd.DataFrame(index=labels))
    if isinstance(weights, numbers.Real):
        weights = [weights] * len(labels)
    values = table.column(weights_variable(weights, table).value).values
    if (values < 0).any():
        raise InputError(f"weights cannot be negative, but one is {np.nanmin(values):g}.")
    return values


def read_cases(fit: Estimates, new: Any) -> Cases:
    """Turn new data into rows of X, or give the fitted rows for None."""
    if new is None:
        return Cases(fit.X, fit.rows, [])
    X, labels, doubts = _table_cases(fit.design, new) if fit.design else _matrix_cases(fit, new)
    return Cases(X, labels, doubts + _not_estimable(fit, X))


def _table_cases(design: Design, new: Any) -> Cases:
    is_row = isinstance(new, pd.Series) and not pd.api.types.is_integer_dtype(new.index)
    if not (is_row or isinstance(new, pd.DataFrame | Mapping)):
        value = repr(new) if len(design.columns) == 1 and isinstance(new, int | float) else "..."
        example = ", ".join(f'"{name}": {value}' for name in design.columns)
        raise InputTypeError(
            "Cannot predict: each value needs its column's name, in a dict or a DataFrame, as in\n"
            f"  fit.predict({{{example}}})"
        )
    table = Table(as_frame(new, "new"))
    _require_columns(design, table)
    X = design.encode(table)
    doubts = [
        doubt
        for name, seen in design.ranges.items()
        for doubt in _outside_range(name, table.read[name].values, *seen)
    ]
    return Cases(X, table.frame.index, doubts + _gaps_or_levels(design, table))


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
            advice = advice_for_numbers(column) if kind == "number" else "Leave out any quotes."
            raise InputTypeError(
                f"Cannot predict: {name} held {_IN_WORDS[kind]} when the model was fitted, but "
                f"now holds {found}.\n{advice}"
            )


def _gaps_or_levels(design: Design, table: Table) -> list[str]:
    """Notice a gap where a level called "None" or "NA" may have been meant."""
    return [
        f"{name} is missing in {counted(gaps, 'row')}, so the prediction there is NaN. If you "
        f"mean the level {level!r}, write it as text, in quotes."
        for variable in design.variables
        for level in design.levels.get(variable.text, ())
        if level.casefold() in _LIKE_MISSING
        for name in variable.names()
        if name in table.read and (gaps := int(table.read[name].missing().sum()))
    ]


def _matrix_cases(fit: Estimates, new: Any) -> Cases:
    """Read new rows for a model made by `ols`: by name if they have names, else by position."""
    named = fit.names != by_position(len(fit.names))
    if isinstance(new, pd.Series):
        is_one_row = fit.names[0] in new.index.map(str) or (
            named and len(fit.names) > 1 and not pd.api.types.is_integer_dtype(new.index)
        )
        if is_one_row:
            new = new.rename(str)
        elif len(fit.names) == 1:
            new = new.to_frame(fit.names[0])
        else:
            new = new.to_numpy()
    labels = None
    if isinstance(new, pd.DataFrame | pd.Series | Mapping):
        new = as_frame(new, "new").rename(columns=str)
        labels = new.index
        if (named or fit.names[0] in new) and list(new.columns) != fit.names:
            _require_present(fit.names, list(new.columns))
            new = new[fit.names]
    X, p = as_floats(new, "new"), len(fit.names)
    X = X.reshape(-1, 1) if X.ndim < 2 and p == 1 else np.atleast_2d(X)
    if X.shape[1:] != (p,):
        raise InputError(
            f"new must have {counted(p, 'column')}, as X had, but its shape is {X.shape}."
        )
    if np.isinf(X).any():
        raise InputError("new has infinite values. Correct or remove those rows.")
    doubts = [
        doubt
        for name, values, seen in zip(fit.names, X.T, fit.X.T, strict=True)
        for doubt in _outside_range(name, values, seen.min(), seen.max())
    ]
    return Cases(X, pd.RangeIndex(len(X)) if labels is None else labels, doubts)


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
