"""Run a function that a student wrote, which may be unfinished, broken, noisy or endless."""

import ast
import contextlib
import inspect
import io
import sys
import textwrap
import time
import warnings
from collections.abc import Iterator
from types import FrameType, FunctionType
from typing import Any

import numpy as np
import pandas as pd

FEWEST_STEPS = 2000  # a function that is slow without looping may only be importing something


class Unfinished(Exception):
    """An answer still has the ... that its exercise began with."""


class Failed(Exception):
    """The function raised `error`."""

    def __init__(self, error: BaseException) -> None:
        super().__init__(f"{type(error).__name__}: {error}")
        self.error = error


class OutOfTime(BaseException):
    """Not an Exception, so that the student's own `except Exception` lets it through."""


def call(function: Any, *arguments: Any) -> Any:
    """Return the function's result, or raise Unfinished or Failed. Call it inside `guarded`."""
    try:
        result = function(*arguments)
    except (Exception, SystemExit) as error:
        if is_unfinished(function):
            raise Unfinished from None
        raise Failed(error) from None
    if is_blank(result):
        raise Unfinished
    return result


@contextlib.contextmanager
def guarded(function: object, seconds: float) -> Iterator[None]:
    """Silence printing and warnings, and raise OutOfTime if the student's code runs too long."""
    with (
        contextlib.redirect_stdout(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
        _time_limit(function, seconds),
    ):
        yield


@contextlib.contextmanager
def _time_limit(function: object, seconds: float) -> Iterator[None]:
    """Watch the clock from a trace function, because a browser has no threads or signals."""
    deadline = time.monotonic() + seconds
    notebook = vars(sys.modules["__main__"])
    if isinstance(function, FunctionType):
        notebook = function.__globals__
    steps = 0

    def enter(frame: FrameType, event: str, argument: Any) -> Any:
        if frame.f_globals is not notebook:
            return None
        frame.f_trace_opcodes = True  # a loop that is all on one line may start no new line
        return watch

    def watch(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal steps
        steps += 1
        if steps > FEWEST_STEPS and time.monotonic() > deadline:
            raise OutOfTime
        return watch

    debugger = sys.gettrace()
    sys.settrace(enter)
    try:
        yield
    finally:
        sys.settrace(debugger)


def is_blank(value: Any) -> bool:
    """Say whether a value is ..., or holds one."""
    if isinstance(value, np.ndarray | pd.Series | pd.DataFrame):
        array = np.asarray(value)
        return array.dtype == object and any(item is ... for item in array.flat)
    if isinstance(value, dict):
        return any(item is ... for item in value.values())
    if isinstance(value, list | tuple):
        return any(item is ... for item in value)
    if isinstance(value, str):
        return value.strip() in ("", "...")
    return value is ...


def is_unfinished(function: Any) -> bool:
    """Say whether a function's own code still has a blank to fill in."""
    if function is ...:
        return True
    try:
        return has_blank(ast.parse(source_of(function)))
    except SyntaxError:  # a lambda's source is the whole line that it stands in
        return False


def has_blank(code: ast.AST) -> bool:
    """Say whether code has a ... other than numpy's, as in X[..., 0]."""
    if isinstance(code, ast.Constant):
        return code.value is ...
    if isinstance(code, ast.Subscript):
        return has_blank(code.value)
    return any(has_blank(part) for part in ast.iter_child_nodes(code))


def source_of(function: Any) -> str:
    """Return the text of a function, or "" if Python has not kept it."""
    try:
        return textwrap.dedent(inspect.getsource(function))
    except (OSError, TypeError):
        return ""
