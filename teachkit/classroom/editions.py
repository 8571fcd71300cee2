"""Lay out a lesson for students, and derive the other editions from that by its cells' tags."""

import copy
import re
from dataclasses import replace

from nbformat import NotebookNode, v4

from teachkit.checking.exercise import Exercise, Form, filled
from teachkit.checking.judging import NOT_ATTEMPTED
from teachkit.checking.result import Result
from teachkit.classroom.course import EDITIONS
from teachkit.classroom.source import Cell, Lesson, Task
from teachkit.support.errors import InputError, listing

WITH_SOLUTIONS = ("solution", "model-answer", "with-solutions")
CARRY_ON = "raises-exception"  # Run All goes on past an error in a cell with this tag
IMPORT = "import teachkit as tk"


def has_tag(cell: NotebookNode, tag: str) -> bool:
    """Say whether a cell carries a tag."""
    return tag in cell.metadata.get("tags", ())


def lay_out(
    lesson: Lesson, exercises: list[Exercise], homework: bool
) -> list[tuple[NotebookNode, str]]:
    """Return the student's cells, not yet run, each with its place in the source."""
    by_name = {exercise.name: exercise for exercise in exercises}
    cells: list[tuple[NotebookNode, str]] = []
    for each in lesson:
        if isinstance(each, Task):
            exercise = by_name[each.solution.name]
            seen = "\n".join(cell.source for cell, _ in cells if cell.cell_type == "code")
            form = _public(exercise.form, seen) if homework else None
            made = _exercise_cells(each, exercise, form)
            cells += [(cell, each.solution.place) for cell in made]
        elif each.role != "claim":
            text = _fold("A model answer", each.text) if each.role == "model-answer" else each.text
            cell = _cell(each.kind, text, *each.tags)
            cell.update(filled({"attachments": each.attachments}))
            cells.append((cell, each.place))
    return [(cell, place) for cell, place in cells if not (homework and _gives_away(cell))]


def with_import(lesson: Lesson) -> Lesson:
    """Add the import that the checks need, under the title, if the lesson does not have it."""
    for each in lesson:
        if isinstance(each, Task):
            at = int(isinstance(lesson[0], Cell) and "### Exercise" not in lesson[0].text)
            return [*lesson[:at], Cell("code", IMPORT, [], each.solution.place), *lesson[at:]]
        if each.kind == "code" and not each.role and re.search(f"^{IMPORT}", each.text, re.M):
            break
    return lesson


def _cell(kind: str, text: str, *tags: str) -> NotebookNode:
    new = {"code": v4.new_code_cell, "markdown": v4.new_markdown_cell, "raw": v4.new_raw_cell}[kind]
    return new(text, metadata={"tags": list(tags)} if tags else {})


def _fold(summary: str, text: str) -> str:
    return f"<details>\n<summary>{summary}</summary>\n\n{text.strip()}\n\n</details>"


def _gives_away(cell: NotebookNode) -> bool:
    return any(has_tag(cell, tag) for tag in WITH_SOLUTIONS)


def _public(form: Form, code: str) -> Form:
    """Leave out the names that only earlier solutions have, which could give their method away."""
    words = set(re.findall(r"\w+", code))
    return replace(form, names=[name for name in form.names if name in words])


def _exercise_cells(task: Task, exercise: Exercise, homework: Form | None) -> list[NotebookNode]:
    form = f", homework={filled(vars(homework))!r}" if homework else ""
    check = f'tk.check("{exercise.name}", {task.variable}, key="{exercise.key}"{form})'
    answer = _cell("code", _checked(task.starter, check), "answer", CARRY_ON)
    _expect(answer, Result(exercise.name, "not attempted", NOT_ATTEMPTED, key=exercise.key))
    letters = zip(exercise.form.wanted, task.choices, strict=False)
    options = "\n".join(f"- **{letter}** {text}" for letter, text in letters)
    solution = _fold("Solution", f"```python\n{task.solution.code}\n```\n\n{task.explanation}")
    return [
        *([_cell("markdown", options)] if options else []),
        answer,
        *([_cell("markdown", _fold("Hint", task.hint), "hint")] if task.hint else []),
        _cell("markdown", solution, "solution"),
    ]


def _checked(code: str, check: str) -> str:
    last_statement = re.findall(r"^\w.*", code, re.MULTILINE)[-1:]
    gap = "\n" * (3 if "".join(last_statement).startswith("def ") else 2)
    return f"{code}{gap}{check}"


def unchecked(cell: NotebookNode) -> NotebookNode:
    """Return a cell as the build runs it: for an answer, its starter with no check."""
    if not has_tag(cell, "answer"):
        return cell
    return _cell("code", cell.source.rpartition("\n")[0], CARRY_ON)


def _expect(answer: NotebookNode, result: Result) -> None:
    """Store what a cell must show; running the notebook under nbval holds it to that."""
    data, metadata = result._repr_mimebundle_()
    count = answer.execution_count
    answer.outputs = [
        v4.new_output("execute_result", data, metadata=metadata, execution_count=count)
    ]


def derive(student: NotebookNode, edition: str) -> NotebookNode:
    """Return one edition of a student notebook, which is left unchanged."""
    if edition not in EDITIONS:
        raise InputError(f"There is no {edition!r} edition. The editions are {listing(EDITIONS)}.")
    notebook = copy.deepcopy(student)
    if edition == "handout":
        notebook.cells = [cell for cell in notebook.cells if not _gives_away(cell)]
    elif edition == "solved":
        answers, solutions = (
            [c for c in notebook.cells if has_tag(c, t)] for t in ("answer", "solution")
        )
        for answer, solution in zip(answers, solutions, strict=False):  # homework has none
            code = re.findall(r"```python\n(.*?)\n```", solution.source, re.DOTALL)[0]
            check = answer.source.rpartition("\n")[2]
            name, key = re.findall(r'"(\w+)"', check)
            answer.source = _checked(code, check)
            _expect(answer, Result(name, "correct", key=key))
    return notebook
