"""From what a student hands in to a Result: read it, then mark it or record it."""

import warnings
from dataclasses import replace

import numpy as np

from teachkit.checking import functions, session
from teachkit.checking.answers import read
from teachkit.checking.exercise import Exercise, Form
from teachkit.checking.marking import mark, wrong_form
from teachkit.checking.numbers import MOST_STORED, Unreadable
from teachkit.checking.result import Result

NOT_ATTEMPTED = "Replace the ... with your answer, and run it."


def judge(name: str, answer: object, against: Exercise | Form, uses: list[str]) -> Result:
    """Mark an answer against an exercise, or record it if only its form is known. Never raise."""
    form = against.form if isinstance(against, Exercise) else against
    try:
        if session.is_left_over(answer, uses):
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
        explained = any(each.name == result.mistake for each in against.attempts)
        borrowed = "" if explained else functions.borrowed_data(answer)
        return replace(
            result, message=result.message + borrowed + functions.own_helpers(answer, form)
        )
    for part in given.parts:
        if part.values.size > MOST_STORED or not part.has_form(form.wanted):
            return Result(name, "wrong", wrong_form(part, form.wanted))
    advice = "It has the right form, and will be marked later. Save the notebook to keep it."
    return Result(name, "recorded", advice, answer=given.to_json())
