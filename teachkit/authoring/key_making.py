"""Make a lesson's key, by running it without its solutions and with them."""

import json
import re
from dataclasses import replace
from typing import NamedTuple

from nbformat import NotebookNode

from teachkit.authoring import outlining
from teachkit.authoring.cells import Cell, without_comments
from teachkit.authoring.data_files import Files
from teachkit.authoring.numbering import title_of
from teachkit.authoring.runs import Solved, Unsolved, run_solved, run_unsolved, runner
from teachkit.authoring.source import Lesson, Task, WrittenCell, code_in, tasks_in, written_in
from teachkit.checking import code
from teachkit.checking.exercise import Exercise
from teachkit.checking.keys import Key, Written
from teachkit.checking.outline import Outline
from teachkit.support.errors import InputError

UNSOLVED = (
    "This cell runs only once an exercise is solved. Make it work from the lesson's own cells."
)
RANDOM = re.compile(r"\brandom\b|default_rng|\.(sample|rvs)\(|train_test_split")


class Job(NamedTuple):
    """A lesson to build."""

    name: str
    lesson: Lesson
    files: Files
    homework: bool


def make_key(job: Job, *, pictures: bool = True) -> tuple[Key, list[list[NotebookNode]]]:
    """Return a lesson's key, and the outputs of its code cells as students first see them."""
    name, lesson, files, homework = job
    unsolved, solved, unsteady = _run_twice(job, pictures)
    watched = outlining.names_to_watch(lesson, homework=homework) - unsteady
    outline = outlining.outline_of(lesson, files, solved.values, watched)
    exercises = [
        _finished(exercise, task, job, outline)
        for exercise, task in zip(solved.exercises, tasks_in(lesson), strict=True)
    ]
    written = [_written(cell, lesson) for cell in written_in(lesson)] if homework else []
    key = Key(name, homework, list(files), exercises, outline, written, title_of(lesson))
    return key, unsolved.outputs


def _run_twice(job: Job, pictures: bool) -> tuple[Unsolved, Solved, set[str]]:
    """Return both runs, and the names of the variables that differ between them."""
    _, lesson, files, homework = job
    with runner(files) as run:
        try:
            unsolved = run_unsolved(lesson, run, pictures=pictures)
        except InputError as failure:
            with runner(files) as run_anew:  # it may fail with the solutions too
                run_solved(lesson, run_anew, [], homework=homework)
            raise InputError(f"{failure}\n{UNSOLVED}") from None
        solved = run_solved(lesson, run, unsolved.outputs, homework=homework)
        unsteady = outlining.unsteady_names(unsolved.values, solved.values)
        if _may_be_random(lesson, solved, unsteady):
            again = run_solved(lesson, run, unsolved.outputs, homework=homework)
            _require_same_answers(lesson, solved, again)
    return unsolved, solved, unsteady


def _may_be_random(lesson: Lesson, solved: Solved, unsteady: set[str]) -> bool:
    """Say whether a third run is needed, because the first two cannot vouch for every answer."""
    for task, exercise in zip(tasks_in(lesson), solved.exercises, strict=True):
        if exercise.form.trials:
            continue
        generators = {name for values in solved.values for name in values if _is_rng(values[name])}
        if RANDOM.search(task.solution.code) or (unsteady | generators) & set(exercise.inputs):
            return True
    return False


def _is_rng(fingerprint: object) -> bool:
    return fingerprint in ("Generator", "RandomState", "random")


def _require_same_answers(lesson: Lesson, first: Solved, second: Solved) -> None:
    for task, ours, theirs in zip(tasks_in(lesson), first.exercises, second.exercises, strict=True):
        if not ours.form.trials and _by_answer(ours, task) != _by_answer(theirs, task):
            raise InputError(
                f"{task.solution.place}: its answer changes from one run to the next. Give "
                "the random numbers a seed."
            )


def _finished(exercise: Exercise, task: Task, job: Job, outline: Outline) -> Exercise:
    exercise = replace(exercise, inputs=_known_inputs(exercise, task, job, outline))
    if not job.homework:
        return replace(exercise, key=_by_answer(exercise, task))
    options = [without_comments(text) for text in task.choices]
    # All that a recorded answer is read against. The prompt's wording is no part of it.
    form = exercise.form
    asked = [job.name, exercise.name, form.kind, form.wanted, form.trials, options]
    return replace(
        exercise,
        key=code.digest(json.dumps(asked)),
        options=options,
        solution=task.solution.code,
        explanation=without_comments(task.explanation),
    )


def _known_inputs(exercise: Exercise, task: Task, job: Job, outline: Outline) -> list[str]:
    """Keep the inputs that can be compared, and let the data files stand for any that cannot."""
    known = {each.name for each in outline.variables} | set(outline.answers)
    lesson_own = set().union(*(code.mentioned(cell.text) for cell in code_in(job.lesson)))
    has_unknown = bool((set(exercise.inputs) & lesson_own) - known)
    solutions = "\n".join(each.solution.code for each in tasks_in(job.lesson))
    files = [name for name in job.files if has_unknown or name in solutions]
    takes_data = not (task.choices or task.trials)
    return [name for name in exercise.inputs if name in known] + (files if takes_data else [])


def _by_answer(exercise: Exercise, task: Task) -> str:
    """Identify an exercise by its right answer, so that rewording it does not make it another."""
    numbers = [f"{value:.5g}" for part in exercise.right.parts for value in part.values.flat]
    wrong = task.attempts if task.choices else []
    options = [each.message if each.name.startswith("option_") else each.name for each in wrong]
    text = "" if exercise.right.parts else exercise.right.text
    return code.digest(json.dumps([exercise.name, numbers, text, options]))


def _written(cell: WrittenCell, lesson: Lesson) -> Written:
    position = list(map(id, lesson)).index(id(cell))
    below = lesson[position + 1 : position + 2]
    model = [each.text for each in below if isinstance(each, Cell) and each.role == "model-answer"]
    placeholder = without_comments(cell.text)
    return Written(cell.name, placeholder, cell.points, without_comments("".join(model)))


def require_homework(lesson: Lesson, name: str) -> None:
    """Refuse to hand out what looks like a solution that has lost its tag."""
    for cell in code_in(lesson):
        bound = set().union(*map(code.bound_by, code.statements(cell.text)))
        is_named = re.match(r"# *[a-z]\w*_\w+( +\w+=\S+)* *\n", cell.text)
        if is_named or (
            any(each.startswith("my_") for each in bound) and _is_prompted(cell, lesson)
        ):
            cell.refuse(
                "this looks like a solution, and students would see it. Tag it, as in "
                '# %% tags=["solution"]. If they are meant to see it, begin it with a comment of '
                "several words, and no name that starts with my_."
            )
    if not (tasks_in(lesson) or written_in(lesson)):
        raise InputError(
            f"{name} has no exercise, so students would see every cell. Tag each solution, as in "
            '# %% tags=["solution"].'
        )


def _is_prompted(cell: Cell, lesson: Lesson) -> bool:
    above = lesson[list(map(id, lesson)).index(id(cell)) - 1]
    return isinstance(above, Cell) and above.kind == "markdown" and "### " in above.text
