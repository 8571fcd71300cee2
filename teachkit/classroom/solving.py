"""Inside the kernel of a build: run an exercise's solution and mistakes, and make its key."""

import ast
import contextlib
import copy
import inspect
import io
import json
import warnings
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from teachkit.checking import session, slips
from teachkit.checking.answers import is_text, read
from teachkit.checking.comparing import MOST_ROUNDING
from teachkit.checking.exercise import Answer, Attempt, Exercise, Form, Kind
from teachkit.checking.functions import NotReady, Unfinished
from teachkit.checking.judging import judge
from teachkit.checking.marking import VALUE_TOLERANCE, distance, nearest
from teachkit.checking.numbers import (
    MOST_STORED,
    Numbers,
    Unreadable,
    as_numbers,
    is_model,
    largest,
)
from teachkit.checking.trials import encode
from teachkit.r_random import RRandom
from teachkit.support.errors import InputError

MOST_COPIED = 12  # nobody types in more numbers than this from the page
COPYING = ("{:.3g}", "{:.4g}", "{:.2f}", "{:.3f}")
CHANGEABLE = (list, dict, set, np.ndarray, pd.Series, pd.DataFrame, RRandom, np.random.Generator)

# A Task or a Method of source.py, which reaches the kernel as plain data.
Spec = dict[str, Any]

_made_by_solutions: set[str] = set()


def _lesson_names() -> list[str]:
    shell = session.shell()
    return sorted(n for n in shell.user_ns.keys() - shell.user_ns_hidden.keys() if n[0] != "_")


@contextlib.contextmanager
def apart() -> Iterator[dict[str, Any]]:
    """Lend the notebook's variables, and afterwards put every one back as it was."""
    variables = session.shell().user_ns
    kept, stream = dict(variables), np.random.get_state()
    for name in _lesson_names():
        if isinstance(kept[name], CHANGEABLE):
            with contextlib.suppress(Exception):  # a list of widgets, say, cannot be copied
                variables[name] = copy.deepcopy(kept[name])
    try:
        with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            yield variables
    finally:
        for name in variables.keys() - kept.keys():
            del variables[name]
        variables.update(kept)
        np.random.set_state(stream)


def run_claim(code: str) -> None:
    """Run the assertions behind a sentence."""
    with apart() as variables:
        exec(code, variables)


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


def _result(code: Any, variable: str, variables: dict[str, Any]) -> Any:
    before = variables.pop(variable, None)
    try:
        exec(code, variables)
    except NameError as error:  # the code may change a variable that the lesson made
        if error.name != variable or before is None:
            raise
        variables[variable] = before
        exec(code, variables)
    if variable not in variables:
        raise NameError(f"it must give its answer the name {variable}")
    return variables[variable]


def _uses(task: Spec, method: Spec) -> list[str]:
    return session.names_behind(f"{method['code']}\ncheck('', {task['variable']})", "")


def make_exercise(task: Spec, helpers: dict[str, str]) -> None:
    """Show an exercise's entry for the key, and leave its solution's variables in the notebook."""
    solution = task["solution"]
    trials = _trials(task["trials"]) if task["trials"] else []
    above = _lesson_names()
    lesson_own = set(above) - _made_by_solutions
    with _blaming(solution), apart() as variables:
        value = _result(solution["code"], task["variable"], variables)
        kind: Kind = "choice" if task["choices"] else _kind(value)
        if (kind == "function") != bool(trials):
            raise TypeError("a function needs a cell tagged 'trials', and nothing else takes one.")
        rows = _rows([variables.get(name) for name in _uses(task, solution)])
        made = {n: variables[n] for n in _lesson_names() if n not in lesson_own}
        arguments = list(inspect.signature(value).parameters) if trials else []
    form = Form(kind, "abcdefghijklmnopqrstuvwxyz"[: len(task["choices"])])
    if trials:
        form = Form(kind, "", trials, above, helpers)
    right = _answer(task, solution, form)
    if kind in ("value", "function"):
        forms = {part.form(any_length=bool(trials)) for part in right.parts}
        form = replace(form, wanted=forms.pop() if len(forms) == 1 else "")
    options = solution["options"]
    exercise = Exercise(
        solution["name"],
        "unknown",
        task["number"],
        task["title"],
        form,
        _stored(right),
        tolerance=float(options["tolerance"]) if "tolerance" in options else None,
        compare=options.get("compare", ""),
        rows=rows if kind == "value" else [],
        arguments=arguments,
    )
    _require_markable(exercise, solution)
    _made_by_solutions.update(made)
    with apart() as variables:
        variables.update(made)  # a mistake may start from the solution's own earlier steps
        exercise = _with_attempts(exercise, task)
    with contextlib.suppress(Exception), apart() as variables:  # a starter need not run
        starter = _result(task["starter"], task["variable"], variables)
        if judge(exercise.name, starter, exercise, []):
            exercise = replace(exercise, name="")
    if not exercise.name:
        raise InputError(f"{solution['place']}: its starter is already a right answer.")
    exec(solution["code"], session.shell().user_ns)
    session.shell().display_pub.publish({"application/json": {"exercise": exercise.to_json()}})


def _kind(value: Any) -> Kind:
    if is_model(value):
        return "model"
    return "function" if callable(value) else "text" if is_text(value) else "value"


def _trials(method: Spec) -> list[list[Any]]:
    with _blaming(method), apart() as variables:
        trials = _result(method["code"], "trials", variables)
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
        value = _result(method["code"], task["variable"], variables)
        answer = read(value, form, _uses(task, method))
        if sum(part.values.size for part in answer.parts) > MOST_STORED:
            raise Unreadable(f"has over {MOST_STORED:,} numbers. Ask for a summary of them.")
    if form.kind != "value" or "tolerance" in task["solution"]["options"]:
        return answer
    [exact] = answer.parts
    return replace(answer, parts=[exact._replace(slack=_slack(task, method, exact))])


def _stored(answer: Answer) -> Answer:
    return Answer.from_json(json.loads(json.dumps(Answer(answer.parts, answer.text).to_json())))


class _CopyingOperands(ast.NodeTransformer):
    """Pass each number that goes into a sum or a product through `_copied`."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.BinOp:
        self.generic_visit(node)
        node.left, node.right = (
            side
            if isinstance(side, ast.BinOp | ast.Constant | ast.UnaryOp)
            else ast.Call(ast.Name("_copied", ast.Load()), [side], [])
            for side in (node.left, node.right)
        )
        return node


def _slack(task: Spec, method: Spec, exact: Numbers) -> Any:
    """Find how far an answer moves if the numbers behind it are copied from the page, rounded."""
    code = ast.unparse(_CopyingOperands().visit(ast.parse(method["code"])))
    size, slack = np.abs(exact.values), np.zeros(exact.values.shape)
    limit = MOST_ROUNDING * (size if exact.values.size <= MOST_COPIED else largest(size))
    for style in COPYING if "_copied" in code else ():
        with contextlib.suppress(Exception), apart() as variables:
            variables["_copied"] = lambda value, style=style: _copied(value, style)
            moved = as_numbers(_result(code, task["variable"], variables)).values
            if (np.abs(moved - exact.values) <= limit).all():
                slack = np.maximum(slack, 1.01 * np.abs(moved - exact.values))
    return np.where(slack > VALUE_TOLERANCE / 10 * np.maximum(size, 1e-6), slack, 0)


def _copied(value: Any, style: str) -> Any:
    if not isinstance(value, float | np.ndarray | pd.Series) or np.size(value) > MOST_COPIED:
        return value
    if np.asarray(value).dtype.kind != "f":
        return value
    rounded = np.vectorize(lambda v: v if v % 1 == 0 else float(style.format(v)))(value)
    return value * 0 + rounded  # in the same container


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
        found = nearest(exercise, answer)
        exact = Answer(
            [part._replace(slack=0) for part in exercise.right.parts], exercise.right.text
        )
        looks_right = distance(exercise, answer, exact, rounded=False) < np.inf
        if attempt.uses and not answer.has(attempt.uses):
            problem = f"its code does not use {attempt.uses}."
        elif looks_right and not (attempt.accepted or attempt.uses):
            problem = (
                "this mistake cannot be told from the right answer: they give the same result."
            )
        elif found and (found.accepted, found.message) != (attempt.accepted, attempt.message):
            other = repr(found.name) if found.name else "the right answer"
            problem = f"it cannot be told from {other}: they give the same result."
        else:
            continue
        raise InputError(f"{method['place']}: {problem}")
    if exercise.form.kind != "function":
        return exercise
    with apart() as variables:
        function = _result(task["solution"]["code"], task["variable"], variables)
        general = list(slips.from_arguments(function, exercise))
    for attempt in general:
        if nearest(exercise, attempt.answer) is None:
            exercise.attempts.append(replace(attempt, answer=_stored(attempt.answer)))
    return exercise


def _without_noise(answer: Answer, right: Answer) -> Answer:
    """A mistake such as adding up the residuals gives zero, however the rounding falls."""
    parts = [
        part._replace(values=np.zeros(part.values.shape), slack=0)
        if np.all(np.abs(part.values) < 1e-10 * min(1, largest(wanted.values)))
        else part
        for part, wanted in zip(answer.parts, right.parts, strict=True)
    ]
    return replace(answer, parts=parts)
