"""How any exercise is marked.

An exercise holds methods, not numbers. The right method and each wrong one are run, and the
student's answer is matched to whichever result it is closest to.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from teachkit.checking.answers import (
    Numbers,
    Unreadable,
    aligned,
    as_numbers,
    is_rounded_too_far,
    mismatch,
)
from teachkit.checking.result import Result


class Unfinished(Exception):
    """A function still has its ... in it."""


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
        if is_blank(answer):
            return self._not_attempted()
        if answer is None:
            return self._wrong(
                "Your answer is None, which is what print(...) gives back, and a function with "
                "no return. Assign the value itself."
            )
        known = self._known
        try:
            given = self.read(answer)
        except Unfinished:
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
                problem = f"Your {self._noun} gives {got.describe()}, but should give {needed}."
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
        advice = "Replace the ... above, run that cell until it gives no error, then run this one."
        return Result(self.name, "not attempted", advice)


def is_blank(answer: Any) -> bool:
    """Say whether an answer still has the ... that the exercise began with."""
    if isinstance(answer, str):
        return answer.strip() in ("", "...")
    items = answer.values() if isinstance(answer, dict) else answer
    return answer is ... or (
        isinstance(answer, list | tuple | dict) and any(i is ... for i in items)
    )
