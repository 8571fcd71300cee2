"""The mistakes that any function invites: a count out by one, or a rate by a sign or a factor."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from teachkit.checking.exercise import Answer, Attempt, Exercise
from teachkit.checking.functions import run_trials
from teachkit.checking.numbers import Unreadable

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
