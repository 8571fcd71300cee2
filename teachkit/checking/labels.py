"""Put an answer's numbers in the solution's order, going by their labels."""

import os
import re
from typing import Any

from teachkit.checking.numbers import Numbers
from teachkit.support.arrays import Floats

MOST_PAIRS = 10_000  # of labels to compare by their spelling


def aligned(answer: Numbers, target: Numbers) -> Floats | None:
    """Order an answer by label where it shares the target's, else by position.

    Return None if its shape is another.
    """
    if answer.values.ndim != target.values.ndim:
        return None
    values = answer.values
    for axis, length in enumerate(target.values.shape):
        given = answer.labels[axis]
        pairs = _same_labels(given, target.labels[axis] or list(range(length)))
        pairs = pairs or paired(given, target.labels[axis])
        # A labelled list may hold more than was asked for, as a whole fit.coef does.
        can_be_picked_out = values.ndim == 1 and len(pairs) == length
        if values.shape[axis] != length and not can_be_picked_out:
            return None
        if pairs:
            taken = set(pairs.values())
            spare = (j for j in range(len(given)) if j not in taken)
            order = [pairs[i] if i in pairs else next(spare) for i in range(length)]
            values = values.take(order, axis)
    return values


def _same_labels(given: list[Any], wanted: list[Any]) -> dict[int, int]:
    """Pair two lists that hold the same labels, each once."""
    place = {label: j for j, label in enumerate(given)}
    if len(given) == len(place) == len(wanted) and place.keys() == set(wanted):
        return {i: place[label] for i, label in enumerate(wanted)}
    return {}


def paired(given: list[Any], wanted: list[Any]) -> dict[int, int]:
    """Map the position of each wanted name to that of the given name that means the same."""
    if len(given) * len(wanted) > MOST_PAIRS:
        return {}
    if not all(isinstance(label, str) for label in [*given, *wanted]):
        return {}
    wanted_names, given_names = list(map(_letters, wanted)), list(map(_letters, given))
    pairs = {
        i: given_names.index(name)
        for i, name in enumerate(wanted_names)
        if given_names.count(name) == 1
    }
    shared = len(os.path.commonprefix(wanted_names))  # noqa: RUF071 (these are not paths)
    for i in sorted(set(range(len(wanted_names))) - pairs.keys()):
        free = set(range(len(given))) - set(pairs.values())
        alike = [j for j in free if _is_alike(given[j], wanted_names[i], shared)]
        if len(alike) == 1:
            pairs[i] = alike[0]
    is_one_to_one = len(set(pairs.values())) == len(pairs)
    return pairs if is_one_to_one else {}


def _is_alike(given: str, wanted: str, shared: int) -> bool:
    """Of raceblack and raceother, only the ends need occur in is_black or race[T.other]."""
    return _holds(_letters(given), wanted[shared:]) or _holds(wanted, _last_word(given))


def has_labels(given: Numbers, wanted: Numbers) -> bool:
    """Say whether the names, where an answer has any, are the ones asked for."""
    for given_names, wanted_names in zip(given.labels, wanted.labels, strict=False):
        both_named = all(
            labels and isinstance(labels[0], str) for labels in (given_names, wanted_names)
        )
        if both_named and len(paired(given_names, wanted_names)) < len(wanted_names):
            return False
    return True


def _letters(label: str) -> str:
    return re.sub(r"[\W_]", "", label.casefold())


def _holds(name: str, part: str) -> bool:
    return len(part) > 2 and part in name


def _last_word(label: str) -> str:
    words = re.findall(r"[^\W_]+", label.casefold())
    return words[-1] if words else ""
