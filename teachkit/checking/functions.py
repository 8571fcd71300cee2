"""Run a student's function on the trials, and tell its own faults from the notebook's state."""

import builtins
import contextlib
import dis
import io
import re
import traceback
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType
from typing import Any

import numpy as np
import pandas as pd

from teachkit.checking import session
from teachkit.checking.exercise import Form
from teachkit.checking.numbers import Numbers, Unreadable, as_numbers, is_model
from teachkit.checking.trials import decode
from teachkit.support.errors import counted, listing
from teachkit.support.time_limit import OutOfTime, time_limit

# How numpy and pandas say that sizes do not fit.
_SHAPE_ERROR = re.compile("core dimension|broadcast|not aligned|must be square|out of bounds")
MOST_SECONDS = 3
RUN_ABOVE = "In JupyterLab, Run → Run All Above Selected Cell does that."


class Unfinished(Exception):
    """An answer still has its ... in it."""


class NotReady(Exception):
    """Something outside the answer must be put right before it can be judged."""


def is_blank(answer: Any) -> bool:
    """Say whether an answer still has the ... that the exercise began with."""
    if isinstance(answer, str):
        return answer.strip() in ("", "...")
    if isinstance(answer, pd.DataFrame | pd.Series | np.ndarray):
        array = np.asarray(answer)
        answer = list(array.flat) if array.dtype == object else []
    items = list(answer.values()) if isinstance(answer, dict) else answer
    return answer is ... or (isinstance(items, list | tuple) and any(i is ... for i in items))


def run_trials(function: Callable[..., Any], form: Form) -> list[Numbers]:
    """Return what a function gives on each trial."""
    return [_read(_call(function, decode(trial), form), function, form) for trial in form.trials]


def _call(function: Callable[..., Any], arguments: list[Any], form: Form) -> Any:
    try:
        with contextlib.redirect_stdout(io.StringIO()), time_limit(MOST_SECONDS, function):
            return function(*arguments)
    except OutOfTime:
        raise Unreadable(
            f"was stopped after {MOST_SECONDS} seconds on a small trial, still going round a loop. "
            "If that is a while loop, does something inside it change what its condition tests?",
            "never_ends",
        ) from None
    except (Exception, SystemExit) as error:
        not_run = set(form.names) - getattr(function, "__globals__", {}).keys()
        if type(error) is NameError and not_run:
            spelling = "" if error.name in not_run else " If no cell does, check its spelling."
            raise NotReady(
                f"Your function uses {error.name}, which does not exist yet. Run the cell above "
                f"that defines {error.name}, and then this one. {RUN_ABOVE}{spelling}"
            ) from None
        if "ellipsis" in str(error):
            raise Unfinished from None
        own_code = traceback.extract_tb(error.__traceback__)[1:2]
        line = f"\nThe line was: {own_code[0].line}" if own_code and own_code[0].line else ""
        stopped = f"stopped on the checker's data with {type(error).__name__}: {str(error)[:300]}"
        shapes = [each.shape for each in arguments if getattr(each, "ndim", 0)]
        if shapes and _SHAPE_ERROR.search(str(error)):
            raise Unreadable(
                f"{stopped}{line}\nThe sizes do not fit there. It was given data of shape "
                f"{listing(shapes)}: take each size from the data, and check every @, * and .T."
                + borrowed_data(function),
                "shapes",
            ) from None
        raise Unreadable(f"{stopped}{line}{borrowed_data(function)}") from None


def _read(result: Any, function: Callable[..., Any], form: Form) -> Numbers:
    if is_blank(result):
        raise Unfinished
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


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):  # a comprehension, or a function inside this one
            yield from _codes(constant)


def names_in(function: Any) -> list[str]:
    """Return the names and .attributes in a function's code."""
    if not isinstance(function, FunctionType):
        return []
    steps = [step for code in _codes(function.__code__) for step in dis.Bytecode(code)]
    dots = {"LOAD_GLOBAL": "", "IMPORT_FROM": "", "LOAD_ATTR": ".", "LOAD_METHOD": "."}
    own = [dots[step.opname] + step.argval for step in steps if step.opname in dots]
    return sorted({function.__name__, *own})


def _taken(function: Any) -> dict[str, Any]:
    """Return what a function takes from the notebook, directly or through other functions."""
    taken: dict[str, Any] = {}
    waiting = [function] if isinstance(function, FunctionType) else []
    while waiting:
        steps = (step for code in _codes(waiting.pop().__code__) for step in dis.Bytecode(code))
        names = {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
        for name in sorted((names & function.__globals__.keys()) - taken.keys()):
            value = taken[name] = function.__globals__[name]
            if isinstance(value, FunctionType) and value.__globals__ is function.__globals__:
                waiting.append(value)
    return taken


def require_sound_helpers(function: Any, form: Form) -> None:
    """Raise NotReady if a function calls one that is unfinished, or has been overwritten."""
    for name, value in _taken(function).items():
        if value is function:
            continue
        if isinstance(value, FunctionType) and any(c is ... for c in value.__code__.co_consts):
            raise NotReady(
                f"Your function calls {name}, which still has its ... Finish that first."
            )
        if name in form.helpers and (
            getattr(value, "__name__", None) != name
            or session.is_redefined(name, form.helpers[name])
        ):
            raise NotReady(
                f"Your function calls {name}, but that name has since been given to something "
                f"else. Run the cell above that has def {name} again, and then this one."
            )
        if callable(getattr(builtins, name, None)) and not callable(value):
            raise NotReady(
                f"Python's own {name} has been replaced by a variable of that name. Run "
                f"del {name} in a new cell, and then run this one again."
            )


def borrowed_data(function: Any) -> str:
    """Return a line naming the notebook's data that a function reads, or "" if it reads none."""
    data = (int, float, np.ndarray, pd.Series, pd.DataFrame)
    names = [name for name, v in _taken(function).items() if isinstance(v, data) or is_model(v)]
    if not names:
        return ""
    return (
        f"\nIt takes {listing(names)} from the notebook. The checker gives it other data, so "
        "work from its own arguments instead."
    )


def own_helpers(function: Any, form: Form) -> str:
    """Return a line naming the student's earlier functions that this one calls, or ""."""
    names = [
        name
        for name, value in _taken(function).items()
        if isinstance(value, FunctionType) and value.__globals__ is function.__globals__
        if value is not function and name not in form.helpers
    ]
    return f"\nIt calls your {listing(names, quote=False)}, so the cause may be there." * bool(
        names
    )
