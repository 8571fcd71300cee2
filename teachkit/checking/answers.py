"""Read numbers out of whatever container a student used, and compare them with a target."""

import math
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from teachkit.model.fit import Fit
from teachkit.model.summary import Summary
from teachkit.support.arrays import Floats
from teachkit.support.errors import counted

MOST_NUMBERS = 5_000_000


class Unreadable(Exception):
    """An answer is not numbers at all; the message says what it is."""


class Numbers(NamedTuple):
    """An answer with no axis of length 1, and for each remaining axis its names, if it has any."""

    values: Floats
    names: list[list[str]]

    def describe(self) -> str:
        if self.values.ndim == 0:
            return "one number"
        if self.values.ndim == 1:
            return counted(len(self.values), "number")
        return f"a table of shape {self.values.shape}"


def as_numbers(answer: Any) -> Numbers:
    """Read a number, list, tuple, dict, array, Series or DataFrame."""
    if isinstance(answer, Fit):
        raise Unreadable("is a whole model. Take what is asked for from it, such as its .coef.")
    if isinstance(answer, Summary):
        raise Unreadable("is a whole summary. Type the number, or take it from the model itself.")
    if callable(answer):
        raise Unreadable("is a function or method that has not been called. Add () after it.")
    if isinstance(answer, str):
        raise Unreadable("is text. Give numbers, with no quotes, units or % sign.")
    if isinstance(answer, bool | np.bool_):
        raise Unreadable("is True or False, where a number is needed.")
    if isinstance(answer, set | frozenset):
        raise Unreadable("is a set, which has no order. Use square brackets, not curly ones.")
    size = len(answer) if isinstance(answer, list | tuple | range) else getattr(answer, "size", 1)
    if size > MOST_NUMBERS:
        raise Unreadable(f"has {size:,} values, far more than are asked for.")
    if isinstance(answer, list | tuple):
        answer = [np.squeeze(item) for item in answer]
    axes: list[Any] = answer.axes if isinstance(answer, pd.Series | pd.DataFrame) else []
    if isinstance(answer, Mapping):
        axes = [list(answer)]
        answer = np.array([np.squeeze(item) for item in answer.values()]).T
    array = np.asarray(answer)
    if array.dtype.kind not in "biufO" or any(isinstance(v, str) for v in array.flat[:1000]):
        raise Unreadable("holds text or other things besides numbers. Leave those parts out.")
    if array.dtype.kind == "O":
        array = np.where(pd.isna(array), np.nan, array)
    axes = [[]] * (array.ndim - len(axes)) + axes
    names = [_names(axis) for axis, length in zip(axes, array.shape, strict=True) if length != 1]
    return Numbers(np.squeeze(array.astype(float)), names)


def _names(axis: Any) -> list[str]:
    if not all(isinstance(name, str) for name in axis):
        return []
    names = [re.sub(r"[\W_]", "", name.casefold()) for name in axis]
    return names if len(set(names)) == len(names) else []


def is_rounded_too_far(answer: Numbers, target: Numbers) -> bool:
    """Say whether one number is the target to a single significant figure."""
    if answer.values.ndim or target.values.ndim:
        return False
    return float(answer.values) == float(f"{target.values:.1g}")


def aligned(answer: Numbers, target: Numbers) -> Floats | None:
    """Put an answer in the target's order: by name where they share names, else by position."""
    if answer.values.ndim != target.values.ndim:
        return None
    values = answer.values
    for axis, (given, wanted) in enumerate(zip(answer.names, target.names, strict=True)):
        # A labelled list may hold more than was asked for, as a whole fit.coef does.
        has_all = values.ndim == 1 and wanted and set(wanted) <= set(given)
        if not has_all and values.shape[axis] != target.values.shape[axis]:
            return None
        if given and wanted:
            spare = (i for i, name in enumerate(given) if name not in wanted)
            order = [given.index(name) if name in given else next(spare) for name in wanted]
            values = values.take(order, axis)
    return values


@np.errstate(all="ignore")
def mismatch(answer: Numbers, target: Numbers, tolerance: float) -> float:
    """Return the largest relative error, or infinity if rounding cannot account for it."""
    given, wanted = aligned(answer, target), target.values
    if given is None:
        return math.inf
    if wanted.size == 0:
        return 0.0
    size = np.abs(wanted)
    largest = size[np.isfinite(size)].max(initial=0)
    same = (given == wanted) | (np.isnan(given) & np.isnan(wanted))
    same |= np.abs(given - wanted) <= 1e-9 * (largest if largest > 1e-9 else 1)
    error = np.where(same, 0, np.abs(given - wanted) / size)
    allowed = error <= tolerance
    if tolerance and not allowed.all():
        # 421.92 may be given as 422 or 420, but not as 423, nor as 400.
        for digits in (1, 2, 3, 4):
            unit = 10 ** (np.floor(np.log10(size)) + 1 - digits)
            is_rounding = np.isclose(given, np.round(wanted / unit) * unit, rtol=1e-9, atol=0)
            allowed |= is_rounding & (error <= 0.02)
        # In a list rounded to shared decimals, the small entries keep fewer digits.
        for decimals in range(max(1, 2 - math.floor(math.log10(largest or 1))), 7):
            allowed |= np.allclose(given, wanted.round(decimals), rtol=1e-9, equal_nan=True)
    return float(error.max()) if allowed.all() else math.inf
