"""Read numbers out of whatever container a student used, and write them down as JSON."""

from collections.abc import Iterator, Mapping, ValuesView
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from teachkit.descent import Descent
from teachkit.model.summary import Summary
from teachkit.support.arrays import Floats
from teachkit.support.errors import counted

MOST_NUMBERS = 5_000_000
MOST_STORED = 200_000  # in a key, or in a homework's record
STORED_DIGITS = 10


class Unreadable(Exception):
    """An answer has the wrong form. The message carries on from "Your answer"."""

    def __init__(self, message: str, mistake: str | None = None) -> None:
        super().__init__(message)
        self.mistake = mistake


class Numbers(NamedTuple):
    """An array with no axis of length 1, and for each axis its labels, if it has any."""

    values: Floats
    labels: list[list[Any]]
    slack: Floats | float = 0
    """How far each value moves when the numbers that it is worked out from are rounded."""

    def describe(self) -> str:
        if self.values.ndim == 0:
            return "one number"
        if self.values.ndim == 1:
            return counted(len(self.values), "number")
        return f"a table of shape {self.values.shape}"

    def form(self, *, any_length: bool = False) -> str:
        """Describe the shape, but not a table's size, which can be the very thing asked about."""
        if self.values.ndim > 1:
            return "a table"
        return "a list of numbers" if any_length and self.values.ndim else self.describe()

    def has_form(self, wanted: str) -> bool:
        return wanted in ("", self.form(), self.form(any_length=True))

    def to_json(self) -> dict[str, Any]:
        stored = {"shape": list(self.values.shape), "values": _listed(self.values)}
        if any(self.labels):
            stored["labels"] = self.labels
        if np.any(self.slack):
            stored["slack"] = _listed(np.asarray(self.slack, dtype=float), digits=3)
        return stored

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Numbers":
        values = np.array(stored["values"], dtype=float).reshape(stored["shape"])
        labels = stored.get("labels", [[]] * values.ndim)
        if any(len(axis) not in (0, n) for axis, n in zip(labels, values.shape, strict=True)):
            raise ValueError("The labels do not fit the values.")
        slack = np.reshape(stored["slack"], values.shape) if "slack" in stored else 0
        return cls(values, labels, slack)


def largest(values: Floats) -> float:
    """Return the greatest finite size among some values, or 0."""
    return float(np.abs(values[np.isfinite(values)]).max(initial=0))


def _listed(values: Floats, digits: int = STORED_DIGITS) -> list[Any]:
    """Leave out the last digits, which differ between machines."""
    without_noise = np.where(np.abs(values) < 1e-11 * largest(values), 0, values)
    return [_stored(value, digits) for value in without_noise.ravel().tolist()]


def _stored(value: float, digits: int) -> float | str:
    if not np.isfinite(value):
        return str(value)  # JSON has no NaN or infinity
    if abs(value) >= 1e15:
        return float(f"{value:.{digits}g}")
    rounded = value if value.is_integer() else float(f"{value:.{digits}g}")
    return int(rounded) if rounded.is_integer() else rounded


def is_model(answer: Any) -> bool:
    """Say whether an answer is a fit, from teachkit or from statsmodels."""
    return not isinstance(answer, pd.Series | pd.DataFrame) and hasattr(answer, "nobs")


def as_numbers(answer: Any) -> Numbers:
    """Read a number, list, tuple, dict, array, Series or DataFrame."""
    _refuse_other_things(answer)
    if isinstance(answer, ValuesView | Iterator):
        answer = list(islice(answer, MOST_NUMBERS + 1))
    _refuse_too_many(answer)
    array, axes = _array_and_axes(answer)
    unlabelled: list[Any] = [[]] * (array.ndim - len(axes))
    lengths = zip(unlabelled + axes, array.shape, strict=True)
    labels = [_labels(axis) for axis, length in lengths if length != 1]
    return Numbers(np.squeeze(_as_floats(array)), labels)


def _refuse_too_many(answer: Any) -> None:
    size = len(answer) if isinstance(answer, list | tuple | range) else getattr(answer, "size", 1)
    if size > MOST_NUMBERS:
        raise Unreadable(f"has {size:,} values, far more than are asked for.")


def _array_and_axes(answer: Any) -> tuple[Any, list[Any]]:
    """Return an answer's values, and the labels of its last axes. A dict's keys name columns."""
    if isinstance(answer, pd.Series | pd.DataFrame):
        return np.asarray(answer), answer.axes
    if isinstance(answer, Mapping):
        columns = np.broadcast_arrays(*map(np.squeeze, answer.values()))
        return np.stack(columns, axis=-1), [list(answer)]
    if isinstance(answer, list | tuple):
        return np.asarray([np.squeeze(item) for item in answer]), []
    return np.asarray(answer), []


def _as_floats(array: Any) -> Floats:
    if array.dtype.kind == "c":  # np.linalg.eig can give real numbers a complex type
        array = np.real_if_close(array)
    if array.dtype.kind in "biuf":
        return np.asarray(array, dtype=float)
    first_items = array.flat[:1000]
    if any(map(callable, first_items)):
        raise Unreadable(
            "holds a function that has not been called. Add (...) after it.", "not_called"
        )
    if array.dtype.kind != "O" or any(isinstance(item, str) for item in first_items):
        raise Unreadable(
            "holds text or other things besides numbers. Leave those parts out.", "text"
        )
    return np.where(pd.isna(array), np.nan, array).astype(float)


def _refuse_other_things(answer: Any) -> None:
    if isinstance(answer, Summary):
        raise Unreadable("is a whole summary. Type the number, or take it from the model itself.")
    if is_model(answer) or isinstance(answer, Descent):
        raise Unreadable(
            "is a whole model or run. Take what is asked for from it, such as its .coef.",
            "whole_model",
        )
    if callable(answer):
        raise Unreadable(
            "is a function or method that has not been called. Add () after it.", "not_called"
        )
    if isinstance(answer, str):
        raise Unreadable("is text. Give numbers, with no quotes, units or % sign.", "text")
    if isinstance(answer, bool | np.bool_):
        raise Unreadable("is True or False, where a number is needed.")
    if isinstance(answer, set | frozenset):
        raise Unreadable("is a set, which has no order. Use square brackets, not curly ones.")


def _labels(axis: Any) -> list[Any]:
    """Keep names, and row numbers other than 0, 1, 2 and so on."""
    labels = [label if isinstance(label, int) else str(label) for label in pd.Index(axis).tolist()]
    return [] if labels == list(range(len(labels))) else labels
