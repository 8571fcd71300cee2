"""Stop a student's code that runs too long, with no thread or signal: a browser has neither."""

import dis
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

FEWEST_STEPS = 2000  # a function that is slow without looping may only be importing something


class OutOfTime(BaseException):
    """Not an Exception, so that the student's own `except Exception` lets it through."""


@contextmanager
def time_limit(seconds: float, function: object) -> Iterator[None]:
    """Raise OutOfTime when the time is up, in `function` or any other from the same notebook."""
    deadline, steps = time.monotonic() + seconds, 0
    notebook = getattr(function, "__globals__", vars(sys.modules["__main__"]))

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
    sys.settrace(debugger if _must_end(function) else enter)
    try:
        yield
    finally:
        sys.settrace(debugger)


def _must_end(function: object) -> bool:
    """Watching is slow, and needless for code with no loop that uses only modules and builtins."""
    if not isinstance(function, FunctionType) or function.__closure__ or function.__defaults__:
        return False
    code, names = function.__code__, function.__globals__
    return (
        all(isinstance(names[name], ModuleType) for name in code.co_names if name in names)
        and not any(isinstance(constant, CodeType) for constant in code.co_consts)
        and not any("BACKWARD" in dis.opname[opcode] for opcode in code.co_code[::2])
    )
