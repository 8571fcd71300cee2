"""Slips that can happen in any exercise, recognised from the right answer alone.

Each message first says how the two answers are related, which is a fact, and then where to look.
"""

import contextlib
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from teachkit.checking.comparing import aligned, mismatch, paired
from teachkit.checking.exercise import Answer, Attempt, Exercise
from teachkit.checking.functions import run_trials
from teachkit.checking.numbers import Numbers, Unreadable, largest
from teachkit.checking.trials import decode
from teachkit.support.arrays import Floats

Slip = tuple[str, str]  # its name and its message
_BY_ROWS = "Is it a sum or a mean that is wanted?"
_LESS_ONE = "Check whether to divide by n or by n - 1: numpy and pandas differ."

# What each slip makes of the right answer x, where the data have n rows.
ARITHMETIC: dict[str, tuple[Callable[[Floats, float], Any], str]] = {
    "sign": (lambda x, n: -x, "the right answer with its sign reversed. Check each subtraction."),
    "twice": (lambda x, n: 2 * x, "twice the right answer. Look for a factor of 2."),
    "half": (lambda x, n: x / 2, "half the right answer. Look for a factor of 2."),
    "times_n": (lambda x, n: x * n, f"too large by a factor of n, the number of rows. {_BY_ROWS}"),
    "over_n": (lambda x, n: x / n, f"too small by a factor of n, the number of rows. {_BY_ROWS}"),
    "times_100": (lambda x, n: x * 100, "100 times too large. Is a percentage wanted, or not?"),
    "over_100": (lambda x, n: x / 100, "100 times too small. Is a percentage wanted, or not?"),
    "n_minus_1_for_n": (lambda x, n: x * n / (n - 1), f"too large by n / (n - 1). {_LESS_ONE}"),
    "n_for_n_minus_1": (lambda x, n: x * (n - 1) / n, f"too small by (n - 1) / n. {_LESS_ONE}"),
    "n_minus_1_in_root": (
        lambda x, n: x * np.sqrt(n / (n - 1)),
        f"too large by the square root of n / (n - 1). {_LESS_ONE}",
    ),
    "n_in_root": (
        lambda x, n: x * np.sqrt((n - 1) / n),
        f"too small by the square root of (n - 1) / n. {_LESS_ONE}",
    ),
    "times_root_n": (lambda x, n: x * np.sqrt(n), "too large by the square root of n."),
    "over_root_n": (lambda x, n: x / np.sqrt(n), "too small by the square root of n."),
    "square": (lambda x, n: x**2, "the square of the right answer. Is a square root missing?"),
    "root": (lambda x, n: np.sqrt(x), "the square root of the right answer. Is a square missing?"),
    "log": (lambda x, n: np.log(x), "the log of the right answer. np.exp undoes a log."),
    "log_10": (lambda x, n: np.log10(x), "the base-ten log of the right answer."),
    "exp": (lambda x, n: np.exp(x), "np.exp of the right answer. Is the log scale wanted?"),
    "upside_down": (lambda x, n: 1 / x, "1 over the right answer. Is a fraction upside down?"),
    "complement": (lambda x, n: 1 - x, "1 minus the right answer. Which share is wanted?"),
    "absolute": (lambda x, n: np.abs(x), "the right answer without its minus signs."),
}

# What turns an answer of the wrong shape into the right one.
RESHAPING: dict[str, tuple[Callable[[Floats], Any], str]] = {
    "transposed": (np.transpose, "the right table with its rows and columns swapped. Add .T."),
    "not_summed": (np.sum, "many numbers, where their total is wanted. Add them up."),
    "not_averaged": (np.mean, "many numbers, where their mean is wanted."),
    "history": (
        lambda x: x[-1] if x.ndim == 2 and x.size and not np.allclose(x[0], x[-1]) else np.nan,
        "a whole table, of which only the last row is wanted.",
    ),
}
BROADCAST = (
    "That is a table with a number for every row of the data, where {} is wanted. numpy makes "
    "one when a column of shape (n, 1) meets a flat array, or where * stands for @ (broadcasting). "
    "Print the .shape of each part."
)

Changes = dict[str, tuple[Callable[[Any], Any], str]]
COUNT_SLIPS: Changes = {
    "one_less": (lambda k: k - 1, "{0} - 1 in place of {0}: one too few."),
    "one_more": (lambda k: k + 1, "{0} + 1 in place of {0}: one too many."),
}
RATE_SLIPS: Changes = {
    "negated": (lambda x: -x, "-{0} in place of {0}. Look for a reversed sign."),
    "doubled": (lambda x: 2 * x, "{0} doubled. Look for a factor of 2 too many."),
    "halved": (lambda x: x / 2, "{0} halved. Look for a division by 2 too many."),
}


@np.errstate(all="ignore")
def recognise(exercise: Exercise, answer: Answer) -> Slip | None:
    """Return the slip that turns the right answer into this one, on every trial of a function."""
    pairs = list(zip(answer.parts, exercise.right.parts, strict=True))
    # Each guess at n has an entry for each part.
    counts: list[list[float]] = [[n] for n in exercise.rows] or [
        list(map(_rows, exercise.form.trials)) or [math.nan]
    ]
    wanted = np.concatenate([right.values.ravel() for _, right in pairs])
    if wanted.size == 1 and wanted[0] % 1 == 0 and abs(wanted[0]) < 20:
        return None  # one small count is twice or half another by chance
    tolerance = 5e-4 if answer.typed else 1e-6
    for name, (change, message) in ARITHMETIC.items():
        for rows in counts:
            changed = (change(right.values, n) for (_, right), n in zip(pairs, rows, strict=True))
            if all(_fits(*pair, x, tolerance) for pair, x in zip(pairs, changed, strict=True)):
                return name, f"That is {message}"
    if all(aligned(*pair) is not None for pair in pairs):
        return _of_entries(pairs, wanted, tolerance)
    return _of_shape(pairs, counts, tolerance, exercise.form.wanted)


def _rows(trial: list[Any]) -> float:
    return next((len(each) for each in decode(trial) if getattr(each, "ndim", 0)), math.nan)


def _fits(given: Numbers, right: Numbers, changed: Floats, tolerance: float) -> bool:
    if not np.isfinite(changed).all() or np.array_equal(changed, right.values):
        return False
    # A slip that changes little, such as n - 1 for a large n, must fit all the more closely.
    shift = largest(np.asarray(changed / right.values - 1))
    target = Numbers(np.asarray(changed), right.labels)
    return mismatch(given, target, min(tolerance, shift / 20), rounded=False) < math.inf


def _alike(given: Any, wanted: Any, tolerance: float) -> bool:
    return np.shape(given) == np.shape(wanted) and np.allclose(given, wanted, tolerance, 1e-12)


def _of_entries(
    pairs: list[tuple[Numbers, Numbers]], wanted: Floats, tolerance: float
) -> Slip | None:
    """Recognise what only several numbers together can show."""
    parts = [np.asarray(aligned(*pair)) for pair in pairs]
    given, rights = np.concatenate([p.ravel() for p in parts]), [r.values for _, r in pairs]
    if len(set(wanted)) < 2 or _alike(given, wanted, tolerance):
        return None
    if all(_alike(a.T, b, tolerance) for a, b in zip(parts, rights, strict=True)):
        return "transposed", f"That is {RESHAPING['transposed'][1]}"
    if all(
        a.ndim == 1 and _alike(np.sort(a), np.sort(b), tolerance)
        for a, b in zip(parts, rights, strict=True)
    ):
        by_label = paired(pairs[0][0].labels[0], pairs[0][1].labels[0])
        where = "under the wrong labels" if by_label else "in another order"
        return "order", f"Those are the right numbers, but {where}."
    if len(parts) > 1 and any(_alike(given, wanted.round(d), 1e-12) for d in range(1, 7)):
        return "rounded", "Your function rounds its result. Return it with all its digits."
    if len(parts) > 1 and all(_alike(part, parts[0], 1e-12) for part in parts):
        return "constant", "Your function gives the same result whatever its arguments are."
    if len(set(wanted)) < 3 and len(parts) == 1:
        return None
    factor = np.median((given / wanted)[wanted != 0])
    if factor and np.isfinite(factor) and _alike(given, factor * wanted, 1e-6):
        return "factor", f"Every number is {factor:.4g} times what it should be."
    return None


def _of_shape(
    pairs: list[tuple[Numbers, Numbers]], counts: list[list[Any]], tolerance: float, form: str
) -> Slip | None:
    for name, (undo, message) in RESHAPING.items():
        if all(_alike(undo(given.values), right.values, tolerance) for given, right in pairs):
            return name, f"That is {message}"
    if all(_holds(given.values, right.values) for given, right in pairs):
        return "not_picked_out", (
            f"That has more in it than is asked for, which is {form or 'less'}. To pick one out, "
            "put its label in square brackets, with text in quotes, or else its position."
        )
    if all(_holds(right.values, given.values) for given, right in pairs):
        return "incomplete", f"That is only part of what is asked for, which is {form or 'more'}."
    for rows in counts:
        if all(_is_broadcast(*pair, n) for pair, n in zip(pairs, rows, strict=True)):
            return "broadcast", BROADCAST.format(form or "less")
    return None


def _holds(more: Floats, fewer: Floats) -> bool:
    """Say whether a short list has all of a shorter one's numbers, and not by chance."""
    if more.ndim != 1 or fewer.ndim > 1 or not 0 < fewer.size < more.size <= 1000:
        return False
    found = np.isclose(more[:, None], fewer.ravel(), rtol=1e-7, atol=0).any(axis=0)
    return bool(found.all() and np.any(fewer % 1))


def _is_broadcast(given: Numbers, right: Numbers, n: float) -> bool:
    shapes = [(n, n), *(shape for p in right.values.shape for shape in [(p, n), (n, p)])]
    return right.values.ndim < 2 and given.values.shape in shapes and not any(given.labels[1])


def from_arguments(function: Callable[..., Any], exercise: Exercise) -> Iterator[Attempt]:
    """Yield what the solution gives if a count is out by one, or a rate by a sign or factor."""
    form = exercise.form
    for i, name in enumerate(exercise.arguments):
        values = [trial[i] if i < len(trial) else None for trial in form.trials]
        changes = COUNT_SLIPS if all(type(v) is int for v in values) else RATE_SLIPS
        if not all(type(v) in (int, float) for v in values) or "seed" in name:
            continue
        for slip, (change, wording) in changes.items():
            trials = [[*t[:i], change(t[i]), *t[i + 1 :]] for t in form.trials]
            with contextlib.suppress(Unreadable):
                answer = Answer(run_trials(function, replace(form, trials=trials)))
                message = f"Your results are what the right ones would be with {wording}"
                yield Attempt(f"{name}_{slip}", message.format(name), answer)
