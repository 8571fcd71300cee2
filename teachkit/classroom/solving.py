"""Inside the kernel of a build: run an exercise's solution and mistakes, and make its key."""

import contextlib
import inspect
import json
import string
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from teachkit.checking import session, slips
from teachkit.checking.answers import is_text, read
from teachkit.checking.exercise import Answer, Attempt, Exercise, Form, Kind
from teachkit.checking.functions import NotReady, Unfinished
from teachkit.checking.judging import judge
from teachkit.checking.marking import distance, nearest
from teachkit.checking.numbers import (
    MOST_STORED,
    Unreadable,
    is_model,
    largest,
)
from teachkit.checking.trials import encode
from teachkit.classroom.scratch import apart, defined_names, result_of
from teachkit.classroom.slack import slack_of
from teachkit.support.errors import InputError

# A Task or a Method of source.py, which reaches the kernel as plain data.
Spec = dict[str, Any]

_made_by_solutions: set[str] = set()


@contextlib.contextmanager
def _blaming(method: Spec) -> Iterator[None]:
    try:
        yield
    except Unfinished:
        raise InputError(f"{method['place']}: it still has a ... in it.") from None
    except (Unreadable, NotReady) as reason:
        raise InputError(f"{method['place']}: its answer cannot be marked: it {reason}") from None
    except Exception as error:
        raise InputError(f"{method['place']}: {type(error).__name__}: {error}") from None


def _uses(task: Spec, method: Spec) -> list[str]:
    return session.names_behind(f"{method['code']}\ncheck('', {task['variable']})", "")


def make_exercise(task: Spec, helpers: dict[str, str]) -> None:
    """Show an exercise's entry for the key, and leave its solution's variables in the notebook."""
    solution = task["solution"]
    exercise, made = _solved(task, helpers)
    _require_markable(exercise, solution)
    _made_by_solutions.update(made)
    with apart() as variables:
        variables.update(made)  # a mistake may start from the solution's own earlier steps
        exercise = _with_attempts(exercise, task)
    if _starter_is_right(exercise, task):
        raise InputError(f"{solution['place']}: its starter is already a right answer.")
    exec(solution["code"], session.shell().user_ns)
    session.shell().display_pub.publish({"application/json": {"exercise": exercise.to_json()}})


def _solved(task: Spec, helpers: dict[str, str]) -> tuple[Exercise, dict[str, Any]]:
    """Return an exercise with its right answer, and the variables that its solution makes."""
    solution, above = task["solution"], defined_names()
    trials = _trials(task["trials"]) if task["trials"] else []
    lesson_own = set(above) - _made_by_solutions
    with _blaming(solution), apart() as variables:
        value = result_of(solution["code"], task["variable"], variables)
        kind: Kind = "choice" if task["choices"] else _kind(value)
        if (kind == "function") != bool(trials):
            raise TypeError("a function needs a cell tagged 'trials', and nothing else takes one.")
        rows = _rows([variables.get(name) for name in _uses(task, solution)])
        made = {name: variables[name] for name in defined_names() if name not in lesson_own}
    letters = string.ascii_lowercase[: len(task["choices"])]
    form = Form(kind, "", trials, above, helpers) if trials else Form(kind, letters)
    right = _answer(task, solution, form)
    if kind in ("value", "function"):
        forms = {part.form(any_length=bool(trials)) for part in right.parts}
        form = replace(form, wanted=forms.pop() if len(forms) == 1 else "")
    options = solution["options"]
    exercise = Exercise(
        name=solution["name"],
        key="unknown",  # it depends on whether this is homework
        number=task["number"],
        title=task["title"],
        form=form,
        right=_stored(right),
        tolerance=float(options["tolerance"]) if "tolerance" in options else None,
        compare=options.get("compare", ""),
        rows=rows if kind == "value" else [],
        arguments=list(inspect.signature(value).parameters) if trials else [],
    )
    return exercise, made


def _starter_is_right(exercise: Exercise, task: Spec) -> bool:
    with contextlib.suppress(Exception), apart() as variables:  # a starter need not run
        starter = result_of(task["starter"], task["variable"], variables)
        return bool(judge(exercise.name, starter, exercise, []))
    return False


def _kind(value: Any) -> Kind:
    if is_model(value):
        return "model"
    return "function" if callable(value) else "text" if is_text(value) else "value"


def _trials(method: Spec) -> list[list[Any]]:
    with _blaming(method), apart() as variables:
        trials = result_of(method["code"], "trials", variables)
        if not (isinstance(trials, list) and trials and all(type(t) is tuple for t in trials)):
            raise TypeError("trials must be a list with a tuple of arguments for each call.")
        return [encode(list(trial)) for trial in trials]


def _rows(things: list[Any]) -> list[int]:
    tables = (np.ndarray, pd.Series, pd.DataFrame)
    sizes = {len(each) for each in things if isinstance(each, tables) and each.ndim}
    sizes |= {int(each.nobs) for each in things if is_model(each)}
    return sorted(size for size in sizes if size > 4)


def _answer(task: Spec, method: Spec, form: Form) -> Answer:
    with _blaming(method), apart() as variables:
        value = result_of(method["code"], task["variable"], variables)
        answer = read(value, form, _uses(task, method))
        if sum(part.values.size for part in answer.parts) > MOST_STORED:
            raise Unreadable(f"has over {MOST_STORED:,} numbers. Ask for a summary of them.")
    if form.kind != "value" or "tolerance" in task["solution"]["options"]:
        return answer
    [exact] = answer.parts
    return replace(
        answer, parts=[exact._replace(slack=slack_of(method["code"], task["variable"], exact))]
    )


def _stored(answer: Answer) -> Answer:
    return Answer.from_json(json.loads(json.dumps(Answer(answer.parts, answer.text).to_json())))


def _require_markable(exercise: Exercise, solution: Spec) -> None:
    kind, parts = exercise.form.kind, exercise.right.parts
    with _blaming(solution):
        if exercise.compare and (exercise.compare == "labels") == (kind == "model"):
            raise ValueError(f"compare={exercise.compare} does not apply to a {kind}.")
        if kind in ("value", "function") and not any(np.isfinite(p.values).any() for p in parts):
            raise ValueError("the answer is empty, or all NaN.")
        if kind == "value" and exercise.tolerance is None and 0 < largest(parts[0].values) < 1e-9:
            raise ValueError(
                "the answer is so small that it may be only rounding error. If it is really "
                "zero, round it in the solution; if not, give a tolerance."
            )


def _with_attempts(exercise: Exercise, task: Spec) -> Exercise:
    answers = [_answer(task, method, exercise.form) for method in task["attempts"]]
    attempts = [
        Attempt(
            method["name"],
            method["message"],
            _stored(_without_noise(answer, exercise.right)),
            method["accepted"],
            method["options"].get("uses", ""),
        )
        for method, answer in zip(task["attempts"], answers, strict=True)
    ]
    exercise = replace(exercise, attempts=attempts)
    for method, attempt, answer in zip(task["attempts"], attempts, answers, strict=True):
        if problem := _confusion(exercise, attempt, answer):
            raise InputError(f"{method['place']}: {problem}")
    if exercise.form.kind != "function":
        return exercise
    with apart() as variables:
        function = result_of(task["solution"]["code"], task["variable"], variables)
        general = list(slips.from_arguments(function, exercise))
    for attempt in general:
        if nearest(exercise, attempt.answer) is None:
            exercise.attempts.append(replace(attempt, answer=_stored(attempt.answer)))
    return exercise


def _confusion(exercise: Exercise, attempt: Attempt, answer: Answer) -> str:
    """Say why a student who made this attempt would not get its message, or return ""."""
    if attempt.uses and not answer.has(attempt.uses):
        return f"its code does not use {attempt.uses}."
    exact = replace(exercise.right, parts=[part._replace(slack=0) for part in exercise.right.parts])
    looks_right = distance(exercise, answer, exact, rounded=False) < np.inf
    if looks_right and not (attempt.accepted or attempt.uses):
        return "this mistake cannot be told from the right answer: they give the same result."
    found = nearest(exercise, answer)
    if found and (found.accepted, found.message) != (attempt.accepted, attempt.message):
        other = repr(found.name) if found.name else "the right answer"
        return f"it cannot be told from {other}: they give the same result."
    return ""


def _without_noise(answer: Answer, right: Answer) -> Answer:
    """A mistake such as adding up the residuals gives zero, however the rounding falls."""
    parts = [
        part._replace(values=np.zeros(part.values.shape), slack=0)
        if np.all(np.abs(part.values) < 1e-10 * min(1, largest(wanted.values)))
        else part
        for part, wanted in zip(answer.parts, right.parts, strict=True)
    ]
    return replace(answer, parts=parts)
