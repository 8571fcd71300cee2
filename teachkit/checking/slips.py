"""Slips that can happen in any exercise, recognised from the right answer alone.

Each message first says how the two answers are related, which is a fact, and then where to look.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from teachkit.checking.closeness import (
    ARITHMETIC_ERROR,
    agrees_to_figures_given,
    could_come_from,
    is_within,
)
from teachkit.checking.exercise import Answer, Exercise
from teachkit.checking.labels import aligned, paired
from teachkit.checking.numbers import Numbers, largest
from teachkit.checking.trials import decode
from teachkit.support.arrays import Floats

Slip = tuple[str, str]  # its name and its message
Same = Callable[[Numbers, Numbers], bool]
Pairs = list[tuple[Numbers, Numbers]]  # the given and the right numbers, for each trial

SMALL_COUNT = 20  # one such count is twice or half another by chance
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
    "not_averaged": (lambda x: x.sum() / x.size, "many numbers, where their mean is wanted."),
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


@np.errstate(all="ignore")
def recognise(exercise: Exercise, answer: Answer) -> Slip | None:
    """Return the slip that turns the right answer into this one, on every trial of a function."""
    if slip := of_arithmetic(exercise, answer, could_come_from):
        return slip
    pairs = list(zip(answer.parts, exercise.right.parts, strict=True))
    if all(aligned(*pair) is not None for pair in pairs):
        return _of_order(pairs) or _of_all_trials(pairs) or _of_factor(pairs)
    return _of_shape(pairs, _row_counts(exercise), exercise.form.wanted)


@np.errstate(all="ignore")
def of_arithmetic(
    exercise: Exercise, answer: Answer, same: Same = agrees_to_figures_given
) -> Slip | None:
    """Recognise one wrong operation on the right numbers."""
    pairs = list(zip(answer.parts, exercise.right.parts, strict=True))
    wanted = _joined([right.values for _, right in pairs])
    if wanted.size == 1 and wanted[0] % 1 == 0 and abs(wanted[0]) < SMALL_COUNT:
        return None
    for name, (change, message) in ARITHMETIC.items():
        for counts in _row_counts(exercise):
            if _fits_every_part(change, pairs, counts, same):
                return name, f"That is {message}"
    return None


def _fits_every_part(
    change: Callable[[Floats, float], Any], pairs: Pairs, counts: list[float], same: Same
) -> bool:
    for (given, right), n in zip(pairs, counts, strict=True):
        if not _fits(given, right, change(right.values, n), same):
            return False
    return True


def _row_counts(exercise: Exercise) -> list[list[float]]:
    """Return each possible n: a list with an entry for each part of the answer."""
    if exercise.form.trials:
        return [[_rows(trial) for trial in exercise.form.trials]]
    return [[n] for n in exercise.rows] or [[math.nan]]


def _rows(trial: list[Any]) -> float:
    return next((len(each) for each in decode(trial) if getattr(each, "ndim", 0)), math.nan)


def _fits(given: Numbers, right: Numbers, changed: Floats, same: Same) -> bool:
    if not np.isfinite(changed).all() or np.array_equal(changed, right.values):
        return False
    target = Numbers(np.asarray(changed), right.labels)
    # A slip that changes little, such as n - 1 for a large n, must fit all the more closely.
    shift = largest(np.asarray(changed / right.values - 1))
    return is_within(given, target, min(0.01, shift / 20)) and same(given, target)


def _joined(arrays: list[Floats]) -> Floats:
    return np.concatenate([each.ravel() for each in arrays])


def _alike(given: Any, wanted: Any) -> bool:
    if np.shape(given) != np.shape(wanted):
        return False
    return agrees_to_figures_given(Numbers(np.ravel(given), [[]]), Numbers(np.ravel(wanted), [[]]))


def _in_order(pairs: Pairs) -> tuple[list[Floats], list[Floats]]:
    """Return the given values, in the solution's order, and the solution's."""
    return [np.asarray(aligned(*pair)) for pair in pairs], [right.values for _, right in pairs]


def _of_order(pairs: Pairs) -> Slip | None:
    """Recognise the right numbers in the wrong places."""
    given, wanted = _in_order(pairs)
    if _alike(_joined(given), _joined(wanted)):
        return None
    both = list(zip(given, wanted, strict=True))
    if all(_alike(part.T, right) for part, right in both):
        return "transposed", f"That is {RESHAPING['transposed'][1]}"
    if len(pairs) == 1 and given[0].size > 2 and np.array_equal(given[0] + 1, wanted[0]):
        return "from_zero", "Every number is 1 less than it should be. Did you count from 0?"
    if all(part.ndim == 1 and _alike(np.sort(part), np.sort(right)) for part, right in both):
        by_label = paired(pairs[0][0].labels[0], pairs[0][1].labels[0])
        where = "under the wrong labels" if by_label else "in another order"
        return "order", f"Those are the right numbers, but {where}."
    return None


def _of_all_trials(pairs: Pairs) -> Slip | None:
    """Recognise what only a function's results together can show."""
    given, wanted = _in_order(pairs)
    if len(pairs) < 2 or np.array_equal(_joined(given), _joined(wanted)):
        return None
    for decimals in range(1, 7):
        if np.allclose(_joined(given), _joined(wanted).round(decimals), rtol=1e-12, atol=1e-12):
            return "rounded", "Your function rounds its result. Return it with all its digits."
    if all(np.array_equal(part, given[0]) for part in given):
        return "constant", "Your function gives the same result whatever its arguments are."
    return None


def _of_factor(pairs: Pairs) -> Slip | None:
    """Recognise a common factor, where there are too many numbers for that to be chance."""
    given, wanted = map(_joined, _in_order(pairs))
    fewest = 3 if len(pairs) == 1 else 2
    if len(set(wanted)) < fewest:
        return None
    factor = np.median((given / wanted)[wanted != 0])
    if factor == 0 or not np.isfinite(factor) or np.isclose(factor, 1):
        return None
    if np.allclose(given, factor * wanted, rtol=ARITHMETIC_ERROR, atol=1e-12):
        return "factor", f"Every number is {factor:.4g} times what it should be."
    return None


def _of_shape(pairs: Pairs, counts: list[list[float]], form: str) -> Slip | None:
    for name, (undo, message) in RESHAPING.items():
        if all(_alike(undo(given.values), right.values) for given, right in pairs):
            return name, f"That is {message}"
    if all(_includes(given.values, right.values) for given, right in pairs):
        return "not_picked_out", (
            f"That has more in it than is asked for, which is {form or 'less'}. To pick one out, "
            "put its label in square brackets, with text in quotes, or else its position."
        )
    if all(_includes(right.values, given.values) for given, right in pairs):
        return "incomplete", f"That is only part of what is asked for, which is {form or 'more'}."
    for rows in counts:
        if all(_is_broadcast(*pair, n) for pair, n in zip(pairs, rows, strict=True)):
            return "broadcast", BROADCAST.format(form or "less")
    return None


def _includes(more: Floats, fewer: Floats) -> bool:
    """Say whether a short list has all of a shorter one's numbers, and not by chance."""
    if more.ndim != 1 or fewer.ndim > 1 or not 0 < fewer.size < more.size <= 1000:
        return False
    found = np.isclose(more[:, None], fewer.ravel(), rtol=1e-7, atol=0).any(axis=0)
    return bool(found.all() and np.any(fewer % 1))


def _is_broadcast(given: Numbers, right: Numbers, n: float) -> bool:
    shapes = [(n, n), *(shape for p in right.values.shape for shape in [(p, n), (n, p)])]
    return right.values.ndim < 2 and given.values.shape in shapes and not any(given.labels[1])
