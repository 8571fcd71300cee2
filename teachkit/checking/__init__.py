"""`check`, which compares an answer with the key that `teachkit build` made for its notebook."""

import warnings
from dataclasses import replace
from typing import Any

import numpy as np

from teachkit.checking import functions, session
from teachkit.checking.answers import read
from teachkit.checking.exercise import Exercise, Form
from teachkit.checking.keys import SUFFIX, exercises_in, nearby_keys, own_keys
from teachkit.checking.marking import mark, wrong_form
from teachkit.checking.numbers import Unreadable
from teachkit.checking.result import Result, save_with_cell
from teachkit.support.errors import InputError, did_you_mean, short_traceback

NOT_ATTEMPTED = "Replace the ... with your answer, and run it."
MOST_RECORDED = 200_000


@short_traceback
def check(
    name: str,
    answer: object = ...,
    *,
    key: str | None = None,
    homework: dict[str, Any] | None = None,
) -> Result:
    """Say whether an answer is correct and, if it is not, what probably went wrong.

    No answer makes this raise an error, and it never shows the right one, except for a function's
    result on one small trial. `teachkit build` fills in `key`, which tells exercises of the same
    name apart, and `homework`, which has the answer recorded instead of marked.

    >>> check("trees_rss", 421.9)
    Correct.
    >>> check("trees_rss", 524.3).mistake
    'girth_only'
    """
    try:
        found = Form(**homework) if homework else _find(name, key)
    except functions.NotReady as reason:
        result = Result(name, "not checked", str(reason), key=key)
    else:
        uses = session.names_behind("".join(session.cells_run()[-1:]), name)
        result = judge(name, answer, found, uses)
        result = replace(result, key=found.key if isinstance(found, Exercise) else key)
    save_with_cell(result)
    return result


def _find(name: str, key: str | None) -> Exercise:
    problems: list[str] = []
    if key is not None:
        for each in exercises_in(nearby_keys() + own_keys(), problems):
            if (each.name, each.key) == (name, key):
                return each
        raise functions.NotReady(
            f"The key to {name!r} is not in this notebook's folder. It is a file ending in "
            f"{SUFFIX}, and it must be the one that came with this version of the notebook. Put "
            f"it beside the notebook, and run this cell again. {' '.join(problems)}".strip()
        )
    # A name alone means teachkit's own exercise, or else the only one of that name nearby.
    own, nearby = (list(exercises_in(paths, problems)) for paths in (own_keys(), nearby_keys()))
    named = [each for each in own if each.name == name] or [e for e in nearby if e.name == name]
    if not named:
        raise InputError(
            f"There is no exercise called {name!r}."
            f"{did_you_mean(name, [each.name for each in own + nearby])}\n"
            'Give the name in quotes and then your answer: tk.check("trees_rss", rss).'
        )
    if len({each.key for each in named}) > 1:
        raise functions.NotReady(
            f"Several notebooks in this folder have an exercise called {name!r}. Use the check "
            "in the exercise's own cell, whose key= says which is meant."
        )
    return named[0]


def judge(name: str, answer: object, against: Exercise | Form, uses: list[str]) -> Result:
    """Mark an answer against an exercise, or record it if only its form is known. Never raise."""
    form = against.form if isinstance(against, Exercise) else against
    try:
        if session.is_left_over(answer):
            raise functions.NotReady(
                "Your answer's cell stopped with an error, so this is still your earlier answer. "
                "Put the error right, run that cell, and then run this one."
            )
        # Wrong methods divide by zero and extrapolate.
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            result = _verdict(name, answer, against, form, uses)
        if form.kind == "function" and not result:
            functions.require_sound_helpers(answer, form)
    except functions.NotReady as reason:
        return Result(name, "not checked", str(reason))
    return result


def _verdict(
    name: str, answer: object, against: Exercise | Form, form: Form, uses: list[str]
) -> Result:
    try:
        given = read(answer, form, uses)
    except functions.Unfinished:
        return Result(name, "not attempted", NOT_ATTEMPTED)
    except Unreadable as reason:
        noun = "function" if form.kind == "function" else "answer"
        return Result(name, "wrong", f"Your {noun} {reason}", reason.mistake)
    if isinstance(against, Exercise):
        result = mark(against, given)
        if result or form.kind != "function":
            return result
        borrowed = "" if result.mistake else functions.borrowed_data(answer)
        return replace(
            result, message=result.message + borrowed + functions.own_helpers(answer, form)
        )
    for part in given.parts if form.wanted else ():
        if part.values.size > MOST_RECORDED or not part.has_form(form.wanted):
            return Result(name, "wrong", wrong_form(part, form.wanted))
    advice = "It has the right form, and will be marked later. Save the notebook to keep it."
    return Result(name, "recorded", advice, answer=given.to_json())
