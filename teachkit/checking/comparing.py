"""Compare two sets of numbers, allowing for their labels and for rounding."""

import math
import os
import re
from typing import Any

import numpy as np

from teachkit.checking.numbers import Numbers, largest
from teachkit.support.arrays import Floats

MOST_ROUNDING = 0.02
ROUNDING_ERROR = 2e-9  # of the arithmetic itself, and of the digits that a key keeps


def paired(given: list[Any], wanted: list[Any]) -> dict[int, int]:
    """Map the position of each wanted name to that of the given name that means the same."""
    if not all(isinstance(label, str) for label in [*given, *wanted]):
        return {}
    ours, theirs = ([re.sub(r"[\W_]", "", x.casefold()) for x in side] for side in (wanted, given))
    pairs = {i: theirs.index(name) for i, name in enumerate(ours) if theirs.count(name) == 1}
    # Of raceblack and raceother, only the ends need occur in is_black or race[T.other].
    shared = len(os.path.commonprefix(ours))  # noqa: RUF071 (these are not paths)
    for i, name in enumerate(ours):
        alike = [
            j
            for j, other in enumerate(theirs)
            if j not in pairs.values()
            and (_holds(other, name[shared:]) or _holds(name, _last_word(given[j])))
        ]
        if i not in pairs and len(alike) == 1:
            pairs[i] = alike[0]
    return pairs if len(set(pairs.values())) == len(pairs) else {}


def _holds(name: str, part: str) -> bool:
    return len(part) > 2 and part in name


def _last_word(label: str) -> str:
    return "".join(re.findall(r"[^\W_]+", label.casefold())[-1:])


def aligned(answer: Numbers, target: Numbers) -> Floats | None:
    """Put an answer in the target's order: by label where they share labels, else by position."""
    if answer.values.ndim != target.values.ndim:
        return None
    values = answer.values
    for axis, (given, wanted) in enumerate(zip(answer.labels, target.labels, strict=True)):
        length, rows = target.values.shape[axis], wanted or range(target.values.shape[axis])
        if len(given) == len(set(rows)) == length and set(given) == set(rows):
            place = {label: j for j, label in enumerate(given)}
            pairs = {i: place[label] for i, label in enumerate(rows)}
        else:
            pairs = paired(given, wanted) if len(given) * len(wanted) <= 10_000 else {}
        # A labelled list may hold more than was asked for, as a whole fit.coef does.
        if values.shape[axis] != length and not (values.ndim == 1 and len(pairs) == length):
            return None
        if pairs:
            taken = set(pairs.values())
            spare = (j for j in range(len(given)) if j not in taken)
            values = values.take(
                [pairs[i] if i in pairs else next(spare) for i in range(length)], axis
            )
    return values


@np.errstate(all="ignore")
def mismatch(answer: Numbers, target: Numbers, tolerance: float, *, rounded: bool) -> float:
    """Return the largest relative error, or infinity if the two are not the same answer."""
    given, wanted = aligned(answer, target), target.values
    if given is None:
        return math.inf
    gap, size = np.abs(given - wanted), np.abs(wanted)
    same = (given == wanted) | (np.isnan(given) & np.isnan(wanted))
    same |= np.isfinite(gap) & (gap <= ROUNDING_ERROR * np.where(size, size, largest(wanted) or 1))
    close = same | (np.isfinite(gap) & (gap <= tolerance * size + target.slack))
    if not (close.all() or (rounded and _is_rounding(given, target, close))):
        return math.inf
    error = float(np.where(same, 0, gap / np.where(size > 0, size, 1)).max(initial=0))
    # Of two that fit, prefer the one that accounts for every number given.
    return error + ROUNDING_ERROR * (answer.values.size > wanted.size)


def _is_rounding(given: Floats, target: Numbers, close: Any) -> bool:
    """421.92 may be given as 422 or 420, but not as 423, nor as 400."""
    gap, size = np.abs(given - target.values), np.abs(target.values)

    def rounds_to(unit: Any) -> Any:
        on_grid = np.isclose(given / unit, np.round(given / unit), rtol=0, atol=1e-3)
        return (gap == 0) | (on_grid & (gap <= 0.5001 * unit + target.slack))

    one, two, three, four = (10 ** (np.floor(np.log10(size)) - extra) for extra in range(4))
    if (close | rounds_to(three) | rounds_to(four)).all():
        return True
    # Fewer digits than three count as rounding only if every number is treated alike.
    if any((rounds_to(unit) & (gap <= MOST_ROUNDING * size)).all() for unit in (one, two)):
        return True
    fewest_decimals = max(0, 2 - math.floor(math.log10(largest(target.values) or 1)))
    return any(
        (rounds_to(10.0**-decimals) & ((gap <= MOST_ROUNDING * size) | (decimals > 0))).all()
        for decimals in range(fewest_decimals, fewest_decimals + 6)
    )
