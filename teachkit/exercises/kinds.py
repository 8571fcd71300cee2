"""The four kinds of exercise: a value, a model, a function and a choice.

An exercise holds methods, not numbers. The right method and each wrong one are run, and the
student's answer is matched to whichever result it is closest to.
"""

import copy
import dis
import math
import re
import traceback
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from types import FunctionType
from typing import Any

import numpy as np
import pandas as pd

from teachkit.errors import counted, listing
from teachkit.exercises.answers import (
    Numbers,
    Unreadable,
    aligned,
    as_numbers,
    is_rounded_too_far,
    mismatch,
)
from teachkit.exercises.result import Result
from teachkit.model import Fit


@dataclass(frozen=True)
class Mistake:
    """A wrong method, and what to tell a student who used it."""

    name: str
    """Saved in students' notebooks, so it never changes."""
    method: Callable[..., Any]
    message: str
    accepted: bool = False
    """Another valid convention: the answer counts as correct, and the message is a remark."""


@dataclass(eq=False)
class Exercise:
    """What the kinds share. Each says how to read an answer and how to explain a stray one."""

    name: str
    right: Callable[..., Any]
    mistakes: Sequence[Mistake] = ()
    _: KW_ONLY
    nudge: str = "Go through the steps one at a time, or open the hint."
    """What to say about an answer that matches no known mistake."""
    tolerance: float = 5e-4
    """The relative error allowed, besides plain rounding. Use 0 for a count."""

    def answer_from(self, method: Callable[..., Any]) -> Any:
        """Return what a student who used this method would hand in."""
        return method()

    def read(self, answer: Any) -> list[Numbers]:
        """Reduce an answer to the numbers by which it is judged."""
        return [as_numbers(answer)]

    @cached_property
    def _known(self) -> list[tuple[Mistake | None, list[Numbers]]]:
        methods = [(None, self.right), *((mistake, mistake.method) for mistake in self.mistakes)]
        return [(mistake, self.read(self.answer_from(method))) for mistake, method in methods]

    def mark(self, answer: Any) -> Result:
        """Judge an answer; whatever it is, do not raise."""
        if _is_blank(answer):
            return self._not_attempted()
        if answer is None:
            return self._wrong(
                "Your answer is None, which is what print(...) gives back, and a function with "
                "no return. Assign the value itself."
            )
        known = self._known
        try:
            given = self.read(answer)
        except _Unfinished:
            return self._not_attempted()
        except Unreadable as reason:
            return self._wrong(f"Your {self._noun} {reason}")
        except Exception:  # an object of the student's own can fail in any way
            return self._wrong(
                f"Your answer, of type {type(answer).__name__}, cannot be read as numbers. If it "
                "is a list, every entry must be a number and every row the same length."
            )
        errors = [self._error(given, target) for _, target in known]
        if min(errors) == math.inf:
            return self._wrong(self.explain(answer, given, known[0][1]))
        mistake = known[errors.index(min(errors))][0]
        if mistake is None:
            return Result(self.name, "correct")
        if mistake.accepted:
            return Result(self.name, "correct", mistake.message)
        return Result(self.name, "wrong", mistake.message, mistake.name)

    def explain(self, answer: Any, given: list[Numbers], right: list[Numbers]) -> str:
        """Say what can be said about an answer that matches no known method."""
        for got, wanted in zip(given, right, strict=True):
            values = aligned(got, wanted)
            if values is None:
                # The size of a table can be the very thing that the exercise asks about.
                needed = "a table" if wanted.values.ndim > 1 else wanted.describe()
                if got.values.ndim == wanted.values.ndim == 2:
                    needed = "one of another shape"
                problem = f"Your {self._noun} gives {got.describe()}, where {needed} is needed."
                if wanted.values.ndim == 0 and isinstance(answer, pd.Series) and got.names[0]:
                    return f"{problem} To pick one out, put its label in quotes in square brackets."
                return f"{problem} {self.nudge}"
            if (~np.isfinite(values) & np.isfinite(wanted.values)).any():
                return (
                    f"Your {self._noun} gives NaN or infinity. Look for missing values, a "
                    "division by zero, or two Series with different row labels."
                )
        if self._error(given, right, 0.01 if self.tolerance else 0) < math.inf:
            return (
                "That is near, but not near enough. If you rounded a number along the way, keep "
                f"more of its digits. If not, check the method. {self.nudge}"
            )
        if self.tolerance and all(map(is_rounded_too_far, given, right)):
            return "That may be rounded too far. Give at least three significant figures."
        return f"That is not the answer, nor a slip that the checker knows. {self.nudge}"

    _noun = "answer"

    def _error(self, given: list[Numbers], target: list[Numbers], slack: float = 0) -> float:
        tolerance = max(self.tolerance, slack)
        return max(mismatch(a, b, tolerance) for a, b in zip(given, target, strict=True))

    def _wrong(self, message: str) -> Result:
        return Result(self.name, "wrong", message)

    def _not_attempted(self) -> Result:
        advice = "Replace the ... in the cell above, run that cell, then run this one again."
        return Result(self.name, "not attempted", advice)


class Value(Exercise):
    """A number, a list or a table. Return a Series or DataFrame to match labels by name."""


@dataclass(eq=False, kw_only=True)
class Model(Exercise):
    """A fitted model. Any way of writing it that gives the same fitted values is right."""

    same_coefficients: bool = False
    """Also require the same coding, such as the same reference level."""
    tolerance: float = 0

    def read(self, answer: Any) -> list[Numbers]:
        if not isinstance(answer, Fit):
            raise Unreadable(
                "is not a fitted model. Give the model itself, as tk.lm(...) returns it, "
                "without .summary() or .coef."
            )
        parts = [answer.fitted, answer.residuals]
        if self.same_coefficients:
            parts.append(answer.coef)
        return [as_numbers(np.sort(part)) for part in parts]

    def explain(self, answer: Any, given: list[Numbers], right: list[Numbers]) -> str:
        wanted = self.right()
        if answer.nobs != wanted.nobs:
            return f"Your model uses {answer.nobs} rows, and they are not the ones asked for."
        if not np.allclose(np.sort(answer.y), np.sort(wanted.y)):
            return f"Look left of the ~: {answer.response} is not the response asked for."
        if self._error(given[:2], right[:2]) < math.inf:
            return "Your fitted values are right, but the columns are not coded as asked."
        return f"Your model has the coefficients {listing(answer.names)}. {self.nudge}"


@dataclass(eq=False, kw_only=True)
class Function(Exercise):
    """A function, tried on inputs that the student has not seen."""

    cases: Callable[[], Sequence[tuple[Any, ...]]]
    """Makes the arguments of each trial call."""
    tolerance: float = 1e-6
    _noun = "function"

    def answer_from(self, method: Callable[..., Any]) -> Any:
        return method

    @cached_property
    def _cases(self) -> Sequence[tuple[Any, ...]]:
        return self.cases()

    def read(self, answer: Any) -> list[Numbers]:
        if not callable(answer):
            raise Unreadable("should be given by its name alone, with no brackets after it.")
        return [self._try(answer, copy.deepcopy(arguments)) for arguments in self._cases]

    def explain(self, answer: Any, given: list[Numbers], right: list[Numbers]) -> str:
        return super().explain(answer, given, right) + _borrowed_data(answer)

    def _try(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Numbers:
        try:
            result = function(*arguments)
        except (Exception, SystemExit) as error:
            if "ellipsis" in str(error):
                raise _Unfinished from None
            own_code = traceback.extract_tb(error.__traceback__)[1:2]
            line = f"\nThe line was: {own_code[0].line}" if own_code and own_code[0].line else ""
            advice = _borrowed_data(function) or f"\n{self.nudge}"
            raise Unreadable(
                f"stopped on the checker's data with {type(error).__name__}: {str(error)[:300]}"
                f"{line}{advice}"
            ) from None
        if _is_blank(result):
            raise _Unfinished
        if result is None:
            raise Unreadable("gives back nothing. Its last line should start with return.")
        if isinstance(result, tuple) and any(part is None for part in result):
            raise Unreadable(
                "returns None as one of its parts. That is what print(...) gives back, and so "
                "does a method that works in place, such as .sort()."
            )
        try:
            return as_numbers(result)
        except Unreadable as reason:
            raise Unreadable(f"returns something that {reason}") from None
        except (TypeError, ValueError):
            parts = result if isinstance(result, tuple) else ()
            sizes = " and ".join(counted(np.size(part), "value") for part in parts)
            raise Unreadable(
                f"returns {sizes or 'several parts'}, where the parts should all be numbers, "
                f"and equally long.{_borrowed_data(function)}"
            ) from None


class Choice(Exercise):
    """A lettered choice. `wrong` maps each other letter to the mistake's name and message."""

    def __init__(self, name: str, right: str, wrong: dict[str, tuple[str, str]]) -> None:
        mistakes = [Mistake(m, letter.lower, text) for letter, (m, text) in wrong.items()]
        super().__init__(name, right.lower, mistakes, tolerance=0)
        self.letters = sorted([right, *wrong])

    def read(self, answer: Any) -> list[Numbers]:
        if isinstance(answer, list | tuple) and len(answer) == 1:
            answer = answer[0]
        letter = re.sub(r"[\s().*]", "", answer).lower() if isinstance(answer, str) else None
        if letter not in self.letters:
            raise Unreadable(f"must be one letter in quotes, out of {listing(self.letters)}.")
        return [as_numbers(self.letters.index(letter))]


class _Unfinished(Exception):
    """A function still has its ... in it."""


def _borrowed_data(function: Callable[..., Any]) -> str:
    """Return a line naming the notebook's data that a function reads, or "" if it reads none."""
    if not isinstance(function, FunctionType):
        return ""
    names = {step.argval for step in dis.Bytecode(function) if step.opname == "LOAD_GLOBAL"}
    data = (int, float, np.ndarray, pd.Series, pd.DataFrame, Fit)
    borrowed = sorted(name for name in names if isinstance(function.__globals__.get(name), data))
    if not borrowed:
        return ""
    return (
        f"\nIt takes {listing(borrowed)} from the notebook. The checker gives it other data, so "
        "work from its own arguments instead."
    )


def _is_blank(answer: Any) -> bool:
    if isinstance(answer, str):
        return answer.strip() in ("", "...")
    items = answer.values() if isinstance(answer, dict) else answer
    return answer is ... or (
        isinstance(answer, list | tuple | dict) and any(i is ... for i in items)
    )
