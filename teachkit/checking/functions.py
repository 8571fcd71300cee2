"""Try a student's function on the trials, and explain any way in which it stops."""

import re
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from teachkit.checking import code
from teachkit.checking.exercise import Form
from teachkit.checking.numbers import Numbers, Unreadable, as_numbers, is_model
from teachkit.checking.result import RUN_ABOVE, NotReady
from teachkit.checking.trials import decode
from teachkit.support.errors import counted, listing
from teachkit.support.student_function import Failed, OutOfTime, call, guarded

MOST_SECONDS = 3
# How numpy says that two arrays do not fit together. It adds advice, and changes no verdict.
SHAPE_ERROR = re.compile("core dimension|broadcast|not aligned|must be square|out of bounds")


def run_trials(function: Callable[..., Any], form: Form) -> list[Numbers]:
    """Return what a function gives on each trial."""
    return [_read(_try(function, decode(trial), form), function, form) for trial in form.trials]


def _try(function: Callable[..., Any], arguments: list[Any], form: Form) -> Any:
    try:
        with guarded(function, MOST_SECONDS):
            return call(function, *arguments)
    except OutOfTime:
        raise Unreadable(
            f"was stopped after {MOST_SECONDS} seconds on a small trial, still going round a loop. "
            "If that is a while loop, does something inside it change what its condition tests?",
            "never_ends",
        ) from None
    except Failed as failure:
        _require_cells_above(failure.error, function, form)
        raise _stopped(failure, function, arguments) from None


def _require_cells_above(error: BaseException, function: Any, form: Form) -> None:
    """A missing name may be no fault of the function's while cells above have yet to be run."""
    not_run = set(form.names) - code.globals_of(function).keys()
    if type(error) is NameError and not_run:
        spelling = "" if error.name in not_run else " If no cell does, check its spelling."
        raise NotReady(
            f"Your function uses {error.name}, which does not exist yet. Run the cell above "
            f"that defines {error.name}, and then this one. {RUN_ABOVE}{spelling}"
        )


def _stopped(failure: Failed, function: Any, arguments: list[Any]) -> Unreadable:
    message = f"stopped on the checker's data with {str(failure)[:300]}"
    frames = traceback.extract_tb(failure.error.__traceback__)
    if len(frames) > 1 and frames[1].line:  # the first is teachkit's own call
        message += f"\nThe line was: {frames[1].line}"
    shapes = [each.shape for each in arguments if getattr(each, "ndim", 0)]
    if shapes and SHAPE_ERROR.search(str(failure)):
        message += (
            f"\nThe sizes do not fit there. It was given data of shape {listing(shapes)}: take "
            "each size from the data, and check every @, * and .T."
        )
        return Unreadable(message + borrowed_data(function), "shapes")
    return Unreadable(message + borrowed_data(function), type(failure.error).__name__)


def _read(result: Any, function: Callable[..., Any], form: Form) -> Numbers:
    if result is None:
        raise Unreadable(
            "gives back nothing. It needs a line that starts with return, followed by a value.",
            "no_return",
        )
    parts = result if isinstance(result, tuple) else ()
    if any(part is None for part in parts):
        raise Unreadable(
            "returns None as one of its parts. That is what print(...) gives back, and so "
            "does a method that works in place, such as .sort().",
            "no_return",
        )
    try:
        return as_numbers(result)
    except Unreadable as reason:
        raise Unreadable(f"returns something that {reason}", reason.mistake) from None
    except (TypeError, ValueError):
        if not parts:
            raise Unreadable("returns something that cannot be read as numbers.") from None
    sizes = " and ".join(counted(np.size(np.array(part, object)), "value") for part in parts)
    if form.wanted == "a table":
        raise Unreadable(
            f"returns {sizes}, where the parts should be equally long.{borrowed_data(function)}",
            "unequal_parts",
        )
    raise Unreadable(
        f"returns {len(parts)} things ({sizes}). Return only the one that is asked for.",
        "several_results",
    )


def borrowed_data(function: Any) -> str:
    """Return a line naming the notebook's data that a function reads, or "" if it reads none."""
    variables = code.globals_of(function)
    used = code.through_functions(code.words_in_function(function), variables)
    names = sorted(name for name in used if _is_data(variables.get(name)))
    if not names:
        return ""
    return (
        f"\nIt takes {listing(names)} from the notebook. The checker gives it other data, so "
        "work from its own arguments instead."
    )


def _is_data(value: Any) -> bool:
    return isinstance(value, int | float | np.ndarray | pd.Series | pd.DataFrame) or is_model(value)
