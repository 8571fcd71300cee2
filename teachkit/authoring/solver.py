"""Inside the kernel of a build: run an exercise's solution and mistakes, and make its key."""

import ast
import contextlib
import inspect
import json
import string
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from teachkit.authoring import argument_slips, rounded_working
from teachkit.authoring.isolation import defined_names, isolated, result_of, run
from teachkit.checking import closeness, code
from teachkit.checking.answers import is_text, read
from teachkit.checking.exercise import Answer, Attempt, Exercise, Form, Kind
from teachkit.checking.labels import aligned
from teachkit.checking.matching import identify, is_close
from teachkit.checking.notebook import shell
from teachkit.checking.numbers import MOST_STORED, Unreadable, is_model, largest
from teachkit.checking.result import NotReady
from teachkit.checking.trials import encode
from teachkit.support.errors import InputError
from teachkit.support.student_function import Unfinished

# A Task or a Method of source.py, which reaches the kernel as plain data.
Spec = dict[str, Any]


class Solver:
    """Works through one lesson's exercises, in order."""

    def __init__(self, *, homework: bool, strict: bool = True) -> None:
        self.homework = homework
        self.strict = strict
        """Whether to refuse a faulty exercise. On one student's data, two methods may agree."""
        self.page: list[str] = []
        """The numbers that students have been shown so far."""
        self.inputs_of: dict[str, set[str]] = {}
        """What each variable that a solution made rests on."""
        self.answers: list[str] = []

    def solve(self, task: Spec, trials: list[list[Any]] | None = None) -> Exercise:
        """Return an exercise's entry for the key, and leave its solution's variables behind."""
        solution = task["solution"]
        read_names = code.read_from_above(code.statements(solution["code"]))
        inputs = code.through_functions(read_names, shell().user_ns) & set(defined_names())
        inputs = inputs.union(*(self.inputs_of.get(name, ()) for name in inputs))
        exercise, made = self._solved(task, trials or self._trials(task["trials"]))
        with isolated("") as variables:
            variables.update(made)  # a mistake may start from the solution's own earlier steps
            exercise = self._with_attempts(exercise, task)
        exercise = self._with_other_routes(exercise, task)
        if self.strict:
            _require_markable(exercise, task)
        run(solution["code"])
        self.inputs_of |= dict.fromkeys(made, inputs)
        self.answers.append(task["variable"])
        return replace(exercise, inputs=sorted(inputs))

    def _solved(self, task: Spec, trials: list[list[Any]]) -> tuple[Exercise, dict[str, Any]]:
        """Return an exercise with its right answer, and the variables that its solution makes."""
        solution = task["solution"]
        lesson_own = set(defined_names()) - self.inputs_of.keys()
        with _blaming(solution), isolated(solution["code"]) as variables:
            value = result_of(solution["code"], task["variable"])
            kind: Kind = "choice" if task["choices"] else _kind(value)
            if (kind == "function") != bool(trials):
                raise TypeError(
                    "a function needs a cell tagged 'trials', and nothing else takes one."
                )
            rows = _rows([variables.get(name) for name in _uses(task, solution)])
            bound = set().union(*map(code.bound_by, code.statements(solution["code"])))
            made = {name: variables[name] for name in (bound - lesson_own) & variables.keys()}
        form = Form(kind, string.ascii_lowercase[: len(task["choices"])])
        if trials:
            form = Form(kind, "", trials, sorted({*lesson_own, *self.answers}))
        right = self._answer(task, solution, form)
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
            variable=task["variable"],
            points=float(options.get("points", 1)),
        )
        return exercise, made

    def _trials(self, method: Spec | None) -> list[list[Any]]:
        if method is None:
            return []
        with _blaming(method), isolated(method["code"]):
            from_above = code.read_from_above(code.statements(method["code"]))
            if self.homework and (secret := sorted(from_above & self.inputs_of.keys())):
                raise ValueError(
                    f"students see a homework's trials, and {secret[0]} comes from a solution. "
                    "Use other numbers."
                )
            trials = result_of(method["code"], "trials")
            if not (isinstance(trials, list) and trials and all(type(t) is tuple for t in trials)):
                raise TypeError("trials must be a list with a tuple of arguments for each call.")
            return [encode(list(trial)) for trial in trials]

    def _answer(self, task: Spec, method: Spec, form: Form) -> Answer:
        with _blaming(method), isolated(method["code"]):
            value = result_of(method["code"], task["variable"])
            uses = _uses(task, method) | code.words_in_function(value)
            answer = replace(read(value, form), uses=sorted(uses))
            if sum(part.values.size for part in answer.parts) > MOST_STORED:
                raise Unreadable(f"has over {MOST_STORED:,} numbers. Ask for a summary of them.")
        if form.kind != "value" or "tolerance" in task["solution"]["options"]:
            return answer
        [exact] = answer.parts
        ways = rounded_working.roundings(self.page)
        slack = rounded_working.slack_of(
            method["code"], task["variable"], exact, ways, singly=method["accepted"]
        )
        return replace(answer, parts=[exact._replace(slack=slack)])

    def _with_attempts(self, exercise: Exercise, task: Spec) -> Exercise:
        tried = []
        for method in task["attempts"]:
            try:
                answer = self._answer(task, method, exercise.form)
            except InputError:
                if self.strict:
                    raise
                continue
            options = method["options"]
            stored = _stored(_without_noise(answer, exercise.right))
            attempt = Attempt(method["name"], method["message"], stored, method["accepted"])
            attempt = replace(attempt, uses=options.get("uses", ""))
            if "credit" in options:
                attempt = replace(attempt, credit=float(options["credit"]))
            tried.append((method, attempt, answer))
        exercise = replace(exercise, attempts=[attempt for _, attempt, _ in tried])
        for method, attempt, answer in tried if self.strict else ():
            if problem := _confusion(exercise, attempt, answer):
                raise InputError(f"{method['place']}: {problem}")
        return exercise

    def _with_other_routes(self, exercise: Exercise, task: Spec) -> Exercise:
        """Add what nobody need write: the solution unrounded, and slips in its arguments."""
        solution, attempts = task["solution"], []
        if unrounded := rounded_working.without_rounding(solution["code"]):
            with contextlib.suppress(InputError):  # the rounding may be a step of the method
                answer = self._answer(task, solution | {"code": unrounded}, exercise.form)
                attempts.append(Attempt("unrounded", "", _stored(answer), accepted=True))
        if exercise.form.kind == "function":
            with isolated(solution["code"]):
                function = result_of(solution["code"], task["variable"])
                attempts += argument_slips.from_arguments(function, exercise)
        for attempt in attempts:
            known = identify(exercise, attempt.answer)
            if known is None or (attempt.accepted and known.is_solution):
                exercise.attempts.append(replace(attempt, answer=_stored(attempt.answer)))
        return _with_one_range(exercise) if exercise.form.kind == "value" else exercise


def _with_one_range(exercise: Exercise) -> Exercise:
    """Widen the solution's slack to take in each nearby answer that is accepted with no remark.

    Otherwise a number between the two could be refused while a farther one passed.
    """
    [right] = exercise.right.parts
    for attempt in exercise.attempts:
        [other] = attempt.answer.parts
        values = aligned(other, right)
        if not attempt.accepted or attempt.message or values is None:
            continue
        gap = np.abs(values - right.values)
        if rounded_working.is_small(gap, right):
            own_slack = other.slack if np.shape(other.slack) in ((), gap.shape) else 0
            reach = np.maximum(right.slack, 1.01 * (gap + own_slack))
            right = right._replace(slack=rounded_working.without_noise(reach, right))
    return replace(exercise, right=_stored(Answer([right])))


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


def _uses(task: Spec, method: Spec) -> set[str]:
    answer = ast.Name(task["variable"], ast.Load())
    return code.words_in(code.leading_to(answer, code.statements(method["code"])))


def _kind(value: Any) -> Kind:
    if is_model(value):
        return "model"
    if callable(value):
        return "function"
    return "text" if is_text(value) else "value"


def _rows(things: list[Any]) -> list[int]:
    tables = (np.ndarray, pd.Series, pd.DataFrame)
    sizes = {len(each) for each in things if isinstance(each, tables) and each.ndim}
    sizes |= {int(each.nobs) for each in things if is_model(each)}
    return sorted(size for size in sizes if size > 4)


def _stored(answer: Answer) -> Answer:
    return Answer.from_json(json.loads(json.dumps(Answer(answer.parts, answer.text).to_json())))


def _without_noise(answer: Answer, right: Answer) -> Answer:
    """A mistake such as adding up the residuals gives zero, however the rounding falls."""
    parts = []
    for part, wanted in zip(answer.parts, right.parts, strict=True):
        is_noise = np.all(np.abs(part.values) < 1e-10 * min(1, largest(wanted.values)))
        parts.append(
            part._replace(values=np.zeros(part.values.shape), slack=0) if is_noise else part
        )
    return replace(answer, parts=parts)


def _require_markable(exercise: Exercise, task: Spec) -> None:
    kind, parts = exercise.form.kind, exercise.right.parts
    with _blaming(task["solution"]):
        if exercise.compare and (exercise.compare == "labels") == (kind == "model"):
            raise ValueError(f"compare={exercise.compare} does not apply to a {kind}.")
        if kind in ("value", "function") and not any(np.isfinite(p.values).any() for p in parts):
            raise ValueError("the answer is empty, or all NaN.")
        if kind == "value" and exercise.tolerance is None and 0 < largest(parts[0].values) < 1e-9:
            raise ValueError(
                "the answer is so small that it may be only rounding error. If it is really "
                "zero, round it in the solution; if not, give a tolerance."
            )
    found = None
    with contextlib.suppress(Exception), isolated(task["starter"]):  # a starter need not run
        found = identify(
            exercise, read(result_of(task["starter"], task["variable"]), exercise.form)
        )
    if found and found.accepted:
        raise InputError(f"{task['solution']['place']}: its starter is already a right answer.")


def _confusion(exercise: Exercise, attempt: Attempt, answer: Answer) -> str:
    """Say why a student who made this attempt would not get its message, or return ""."""
    if attempt.uses and not answer.has(attempt.uses):
        return f"its code does not use {attempt.uses}."
    if not (attempt.accepted or attempt.uses) and _looks_right(exercise, answer):
        return "this mistake cannot be told from the right answer: they give the same result."
    found = identify(exercise, answer)
    if found and (found.accepted, found.message) != (attempt.accepted, attempt.message):
        other = "the right answer" if found.is_solution else repr(found.name)
        return f"it cannot be told from {other}: they give the same result."
    return ""


def _looks_right(exercise: Exercise, answer: Answer) -> bool:
    if exercise.form.kind == "value" and exercise.tolerance is None:
        is_count = closeness.is_whole(exercise.right.parts[0].values).all()
        exercise = replace(exercise, tolerance=0 if is_count else closeness.LEAST_SLACK)
    return is_close(exercise, answer, exercise.right)
