"""Descend with a student's own gradient, and say how its path differs from the right one."""

import contextlib
import math
import time
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from teachkit.explore.live.drawing import number, short
from teachkit.explore.parts.runs import Landscape
from teachkit.support.arrays import Floats
from teachkit.support.errors import InputTypeError, counted
from teachkit.support.student_function import (
    Failed,
    OutOfTime,
    Unfinished,
    call,
    guarded,
    is_unfinished,
)

Gradient = Callable[[Floats, Floats, Floats], Any]
FOR_A_FRAME = 0.25  # seconds, after which the steps so far are drawn
FOR_A_CALL = 2  # seconds, after which the function is never called again
UNFINISHED = "Your gradient is not finished: replace each ... in it, and run both cells again."


class Unusable(Exception):
    """The function gave no gradient. The message is a sentence for the student."""


class OwnGradient:
    """A student's `gradient(X, y, beta)`, which may be unfinished, wrong, broken or slow."""

    def __init__(self, function: Gradient, X: Floats, y: Floats, bowl: Landscape) -> None:
        if not (callable(function) or function is ...):
            raise InputTypeError(
                f"gradient must be a function, not a {type(function).__name__}. "
                "Give its name with no brackets, as in gradient=my_gradient."
            )
        self.function, self.X, self.y, self.bowl = function, X, y, bowl
        self.too_slow = False
        self.unfinished = is_unfinished(function)
        # More iterations carry on from the steps already taken.
        self._steps = lru_cache(maxsize=8)(lambda alpha, start: [np.array(start, dtype=float)])
        self._multiple = lru_cache(maxsize=1)(self._find_multiple)

    def descend(
        self, alpha: float, num_iters: int, start: tuple[float, float]
    ) -> tuple[Floats, str]:
        """Return β at each step from 0, and what is amiss: nothing, on the right path."""
        steps = self._steps(alpha, start)
        try:
            cut_short = self._guarded(lambda: self._extend(steps, alpha, num_iters))
            multiple = self._multiple()
        except Unusable as problem:
            said = UNFINISHED if self.unfinished else problem
            return np.array(steps[: num_iters + 1]), f"{said} The right path is in blue."
        path = np.array(steps[: num_iters + 1])
        if not cut_short:  # it has settled or overflowed, so the rest are like the last
            path = np.pad(path, [(0, num_iters + 1 - len(path)), (0, 0)], mode="edge")
        sentence = self._difference(path, alpha, multiple)
        if cut_short:
            sentence = (
                f"{sentence or 'Your gradient takes the right path so far.'} It is slow, so only "
                f"{counted(len(path) - 1, 'step')} could be drawn: try @ in place of a loop."
            )
        return path, sentence

    def _extend(self, steps: list[Floats], alpha: float, num_iters: int) -> bool:
        """Take more steps, and return whether the time ran out first."""
        now, beta = time.perf_counter(), steps[-1]
        deadline, rate = now + FOR_A_FRAME, np.array(alpha)
        for _ in range(len(steps), num_iters + 1):
            before, started = beta.tolist(), now
            if not math.isfinite(sum(before)):
                break
            if now > deadline:
                return True
            beta = beta - rate * self._call(beta)
            if (now := time.perf_counter()) - started > FOR_A_CALL:
                raise OutOfTime  # it waited, where no clock could stop it
            if beta.tolist() == before and len(steps) > 1:
                break
            steps.append(beta)
        return False

    def _guarded(self, job: Callable[[], Any]) -> Any:
        """Run the student's code with no printing, no warnings and a limit on its time."""
        if not self.too_slow:
            with contextlib.suppress(OutOfTime), guarded(self.function, FOR_A_FRAME + FOR_A_CALL):
                return job()
        self.too_slow = True
        raise Unusable(
            f"Your gradient had not answered after {FOR_A_CALL} seconds, so it was stopped. "
            "Does it have a loop that never ends?"
        )

    def _call(self, beta: Floats) -> Floats:
        try:
            answer = call(self.function, self.X.copy("K"), self.y.copy(), beta.copy())
        except Unfinished:
            raise Unusable(UNFINISHED) from None
        except Failed as failure:
            said = short(str(failure), 160).rstrip(".")
            raise Unusable(f"Your gradient stopped with an error. {said}.") from None
        return _as_gradient(answer)

    def _find_multiple(self) -> float | None:
        """Return the one number that turns the right gradient into theirs, if there is one."""
        trials = (self.bowl.best + 1 / self.bowl.steepness) * [(0, 0), (1.7, -0.6), (-0.4, 2.3)]
        theirs = np.ravel(self._guarded(lambda: [self._call(beta) for beta in trials]))
        right = np.ravel([self.bowl.gradient(beta) for beta in trials])
        with np.errstate(all="ignore"):
            multiple = float(theirs @ right / (right @ right))
            rounding = 1e-12 * np.abs(theirs).max()
            return multiple if np.allclose(theirs, multiple * right, 1e-6, rounding) else None

    @np.errstate(all="ignore")
    def _difference(self, path: Floats, alpha: float, multiple: float | None) -> str:
        bowl, n, last = self.bowl, len(self.y), len(path) - 1
        right = bowl.coefs_at(np.arange(last + 1.0), alpha, path[0])
        size = np.maximum(np.abs(right), np.abs(bowl.best)).max(axis=1, keepdims=True)
        strays = (size < 1e100) & ~(np.abs(path - right) <= 1e-6 * size)
        if not strays.any():
            return ""
        ends = f" After {counted(last, 'step')} yours {_at(path)}; the right one {_at(right)}."
        if multiple is None or np.isclose(multiple, 1):
            step = int(strays.any(axis=1).argmax())
            given = _pair((path[step - 1] - path[step]) / alpha)
            wanted = _pair(bowl.gradient(path[step - 1]))
            return f"Your path strays at step {step}: your gradient is {given}, not {wanted}.{ends}"
        if multiple == 0:
            return f"Your gradient is always zero, so it never moves.{ends}"
        causes = {n: " (is 1/n missing?)", 1 / n: " (is it divided by n twice?)"}
        cause = "".join(why for ratio, why in causes.items() if np.isclose(abs(multiple), ratio))
        scaled = f"is {number(abs(multiple), 4)} times the right size{cause}"
        if multiple < 0:
            also = "" if np.isclose(multiple, -1) else f" and {scaled}"
            return f"Your gradient has the wrong sign{also}, so it climbs out of the bowl.{ends}"
        fate = ", which explodes" if alpha * multiple >= bowl.alpha_limit else ""
        acts_like = number(alpha * multiple)
        return f"Your gradient {scaled}, so it acts like α = {acts_like}{fate}.{ends}"


def _as_gradient(answer: Any) -> Floats:
    if answer is None:
        raise Unusable("Your gradient gives nothing back: finish it with a line that says return.")
    try:
        gradient = np.asarray(answer, dtype=float)
    except (TypeError, ValueError):
        kind = type(answer).__name__
        raise Unusable(f"Your gradient gives a {kind}, not an array of 2 numbers.") from None
    if gradient.shape != (2,):
        found = f"has the shape {gradient.shape}" if gradient.ndim else "is a single number"
        raise Unusable(f"Your gradient {found}, but needs (2,): a number for each coefficient.")
    return gradient


def _pair(values: Floats) -> str:
    first, second = ("NaN" if np.isnan(v) else number(v).replace(",", "") for v in values)
    return f"({first}, {second})"


def _at(path: Floats) -> str:
    return f"is at {_pair(path[-1])}" if np.isfinite(path[-1]).all() else "has no finite value"
