"""From what a student hands in to a Result: read it, mark it, and look at its inputs."""

import warnings
from dataclasses import replace

from teachkit.checking import closeness
from teachkit.checking.answers import read
from teachkit.checking.diagnosis import mark, wrong_form
from teachkit.checking.exercise import Answer, Exercise, Form
from teachkit.checking.functions import borrowed_data
from teachkit.checking.inputs import Inputs
from teachkit.checking.numbers import MOST_STORED, Unreadable
from teachkit.checking.result import NOT_ATTEMPTED, Result
from teachkit.checking.working import Working
from teachkit.support.student_function import Unfinished, is_unfinished

RECORDED = "It has the right form, and will be marked later. Save the notebook to keep it."
FEW_FIGURES = " If you rounded it, give at least three significant figures."
ONLY_COMPARES = "== compares two things. To give your answer, use a single =."


def judge(exercise: Exercise, value: object, working: Working, inputs: Inputs) -> Result:
    """Give a verdict on an answer, or raise NotReady if something that it rests on is at fault."""
    answer = _read(exercise.name, value, exercise.form, working)
    result = answer if isinstance(answer, Result) else _marked(exercise, answer, value)
    if exercise.form.kind == "choice" or result.status == "not attempted":
        return result
    if result.status == "wrong":
        inputs.require_all(exercise, working)
        return result
    inputs.require_right_answers(working)
    if isinstance(answer, Answer) and _is_only_near(exercise, answer):
        inputs.require_unchanged(exercise, working.reads)
    return result


def _is_only_near(exercise: Exercise, answer: Answer) -> bool:
    """A wrong method on a changed variable could land near the right answer, but not on it."""
    if exercise.form.kind != "value":
        return False
    return not closeness.agrees_to_figures_given(answer.parts[0], exercise.right.parts[0])


def _marked(exercise: Exercise, answer: Answer, value: object) -> Result:
    result = mark(exercise, answer)
    if result.status == "correct" or exercise.form.kind != "function":
        return result
    if is_unfinished(value):
        return Result(exercise.name, "not attempted", NOT_ATTEMPTED)
    if any(each.name == result.mistake for each in exercise.attempts):
        return result
    return replace(result, message=result.message + borrowed_data(value))


def record(name: str, value: object, form: Form, working: Working) -> Result:
    """Keep an answer to homework for marking, if it has the form that is asked for."""
    answer = _read(name, value, form, working)
    if isinstance(answer, Result):
        return answer
    for part in answer.parts:
        if part.values.size > MOST_STORED or not part.has_form(form.wanted):
            return Result(name, "wrong", wrong_form(part, form.wanted))
    advice = RECORDED
    if form.kind == "value" and _has_few_figures(answer):
        advice += FEW_FIGURES
    return Result(name, "recorded", advice, answer=answer.to_json())


def _has_few_figures(answer: Answer) -> bool:
    return bool((closeness.figures(answer.parts[0].values) < closeness.FEWEST_FIGURES).any())


def _read(name: str, value: object, form: Form, working: Working) -> Answer | Result:
    """Return the answer, or the verdict on one that is blank or has the wrong form."""
    if working.only_compares:
        return Result(name, "not attempted", ONLY_COMPARES)
    try:
        with warnings.catch_warnings(action="ignore"):
            answer = read(value, form)
    except Unfinished:
        return Result(name, "not attempted", NOT_ATTEMPTED)
    except Unreadable as reason:
        noun = "function" if form.kind == "function" else "answer"
        return Result(name, "wrong", f"Your {noun} {reason}", reason.mistake)
    return replace(answer, uses=sorted(working.uses))
