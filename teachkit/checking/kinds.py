"""The four kinds of exercise: a value, a model, a function and a choice."""

import copy
import dis
import math
import re
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import FunctionType
from typing import Any

import numpy as np
import pandas as pd

from teachkit.checking.answers import (
    Numbers,
    Unreadable,
    as_numbers,
)
from teachkit.checking.marking import Exercise, Mistake, Unfinished, is_blank
from teachkit.model.fit import Fit
from teachkit.support.errors import counted, listing

__all__ = ["Choice", "Function", "Mistake", "Model", "Value"]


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
                raise Unfinished from None
            own_code = traceback.extract_tb(error.__traceback__)[1:2]
            line = f"\nThe line was: {own_code[0].line}" if own_code and own_code[0].line else ""
            advice = _borrowed_data(function) or f"\n{self.nudge}"
            raise Unreadable(
                f"stopped on the checker's data with {type(error).__name__}: {str(error)[:300]}"
                f"{line}{advice}"
            ) from None
        if is_blank(result):
            raise Unfinished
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
