"""Lay out a lesson for students, and derive the other editions from that by its cells' tags."""

import ast
import copy
import pprint
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from nbformat import NotebookNode, v4

from teachkit.authoring.cells import Cell, without_comments
from teachkit.authoring.course import EDITIONS, checksum
from teachkit.authoring.runs import CARRY_ON
from teachkit.authoring.source import Lesson, Task, WrittenCell, has_import
from teachkit.checking.code import CHECK, statements
from teachkit.checking.exercise import Exercise, filled
from teachkit.checking.keys import Key
from teachkit.checking.outline import START
from teachkit.checking.result import NOT_ATTEMPTED, Result
from teachkit.stills import drop_widget_views
from teachkit.support.errors import InputError, listing

WITH_SOLUTIONS = ("solution", "model-answer", "with-solutions")
SETUP = "# Run this cell: it sets up the checks. You need not open it."
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def has_tag(cell: NotebookNode, tag: str) -> bool:
    """Say whether a cell carries a tag."""
    return tag in cell.metadata.get("tags", ())


def lay_out(lesson: Lesson, key: Key, outputs: list[list[NotebookNode]]) -> list[NotebookNode]:
    """Return the student's cells, given the outputs of the lesson's own code."""
    exercises, shown = iter(key.exercises), iter(outputs)
    first = next((each for each in lesson if isinstance(each, Cell) and has_import(each)), None)
    cells: list[NotebookNode] = []
    for each in lesson:
        if isinstance(each, Task):
            cells += _exercise_cells(each, next(exercises), key)
        elif isinstance(each, WrittenCell):
            cells += [*_worth(each.points, key), _written_cell(each, key)]
        elif each is first and key.exercises:
            cells += _started(_lesson_cell(each, shown), key)
        elif each.role != "claim":
            cells.append(_lesson_cell(each, shown))
    return [cell for cell in cells if not (key.homework and _gives_away(cell))]


def finished(cells: list[NotebookNode], name: str) -> NotebookNode:
    """Number the cells, and take out the author's comments and whatever differs between runs."""
    for number, cell in enumerate(cells, start=1):
        cell.id = f"cell-{number}"
        if cell.cell_type == "markdown":
            cell.source = without_comments(cell.source)
    for count, cell in enumerate((c for c in cells if c.cell_type == "code"), start=1):
        for part in (cell, *cell.outputs):
            if "execution_count" in part:
                part.execution_count = count
    own = {"teachkit": {"built": checksum(cells), "lesson": name}}
    notebook = v4.new_notebook(metadata=METADATA | own)
    notebook.cells = cells
    drop_widget_views(notebook)
    return notebook


def _cell(kind: str, text: str, *tags: str, pictures: dict[str, Any] | None = None) -> NotebookNode:
    new = {"code": v4.new_code_cell, "markdown": v4.new_markdown_cell, "raw": v4.new_raw_cell}[kind]
    cell = new(text, metadata={"tags": list(tags)} if tags else {})
    # Only its own, so that a hint does not carry a solution's picture into homework.
    own = {name: each for name, each in (pictures or {}).items() if _shows(text, name)}
    cell.update(filled({"attachments": own}))
    return cell


def _shows(text: str, picture: str) -> bool:
    return f"attachment:{picture}" in text or f"attachment:{picture.replace(' ', '%20')}" in text


def _lesson_cell(source: Cell, outputs: Iterator[list[NotebookNode]]) -> NotebookNode:
    text = _fold("A model answer", source.text) if source.role == "model-answer" else source.text
    cell = _cell(source.kind, text, *source.tags, pictures=source.attachments)
    if source.is_lesson_code:
        cell.outputs = next(outputs, [])
    return cell


def _written_cell(source: WrittenCell, key: Key) -> NotebookNode:
    cell = _cell(source.kind, source.text, *source.tags, pictures=source.attachments)
    if key.homework:
        cell.metadata["teachkit"] = {"written": source.name}
    return cell


def _started(imports: NotebookNode, key: Key) -> list[NotebookNode]:
    """Return the cell that imports teachkit, with what tells the checks which lesson this is."""
    if key.homework:
        return [imports, _homework_setup(key)]
    imports.source = _with_start(imports.source, key)
    return [imports]


def _fold(summary: str, text: str) -> str:
    return f"<details>\n<summary>{summary}</summary>\n\n{text.strip()}\n\n</details>"


def _gives_away(cell: NotebookNode) -> bool:
    return any(has_tag(cell, tag) for tag in WITH_SOLUTIONS)


def _with_start(code: str, key: Key) -> str:
    """Put the line that names the lesson under a cell's imports."""
    imports = [each for each in statements(code) if isinstance(each, ast.Import | ast.ImportFrom)]
    lines = code.splitlines()
    end = imports[-1].end_lineno if imports else len(lines)
    start = f'{START}"{key.outline.edition}")  # tells the checks which lesson this is'
    return "\n".join([*lines[:end], "", start, *lines[end:]])


def _homework_setup(key: Key) -> NotebookNode:
    """Return a folded cell with all that the checks need, since homework comes with no key."""
    # Marking compares the values that students are meant to change, so they need no copy here.
    variables = [replace(v, fingerprint={}) if v.editable else v for v in key.outline.variables]
    described = replace(key.outline, variables=variables).to_json()
    described["trials"] = {
        each.name: each.form.trials for each in key.exercises if each.form.trials
    }
    text = pprint.pformat(described, compact=True, sort_dicts=False)
    lines = [SETUP, f'{START}"{key.outline.edition}", homework={text})']
    cell = _cell("code", "\n".join(lines), "setup")
    cell.metadata["jupyter"] = {"source_hidden": True}
    return cell


def _check_line(task: Task, exercise: Exercise, key: Key) -> str:
    arguments = f'"{exercise.name}", {task.variable}, key="{exercise.key}"'
    if not key.homework:
        return f"tk.check({arguments})"
    form = f'"kind": "{exercise.form.kind}", "wanted": "{exercise.form.wanted}"'
    if exercise.form.trials or key.outline.individual:
        form += f', "needs": "{key.outline.edition}"'
    return f"tk.check({arguments}, homework={{{form}}})"


def _worth(points: float, key: Key) -> list[NotebookNode]:
    """Return a cell that says what a question is worth, if the homework's are not all alike."""
    every = [each.points for each in key.exercises] + [each.points for each in key.written]
    if not key.homework or set(every) == {1}:
        return []
    return [_cell("markdown", "*1 point*" if points == 1 else f"*{points:g} points*")]


def _exercise_cells(task: Task, exercise: Exercise, key: Key) -> list[NotebookNode]:
    cells = _worth(exercise.points, key)
    if task.choices:
        lettered = zip(exercise.form.wanted, task.choices, strict=True)
        options = "\n".join(f"- **{letter}** {text}" for letter, text in lettered)
        above, below = task.around_choices
        text = f"{above}\n\n{options}\n\n{below}".strip()
        cells.append(_cell("markdown", text, pictures=task.attachments))
    check = _check_line(task, exercise, key)
    cells.append(_cell("code", _checked(task.starter, check), "answer", CARRY_ON))
    _expect(cells[-1], Result(exercise.name, "not attempted", NOT_ATTEMPTED, key=exercise.key))
    if task.hint:
        cells.append(_cell("markdown", _fold("Hint", task.hint), "hint", pictures=task.attachments))
    solution = _fold("Solution", f"```python\n{task.solution.code}\n```\n\n{task.explanation}")
    cells.append(_cell("markdown", solution, "solution", pictures=task.attachments))
    return cells


def _checked(code: str, check: str) -> str:
    last_statement = re.findall(r"^\w.*", code, re.MULTILINE)[-1:]
    gap = "\n\n\n" if "".join(last_statement).startswith("def ") else "\n\n"
    return f"{code}{gap}{check}"


def _expect(answer: NotebookNode, result: Result) -> None:
    """Store what a cell must show; running the notebook under nbval holds it to that."""
    result.run["code"] = answer.source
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
    if edition == "student":
        return notebook
    if edition == "handout":
        notebook.cells = [cell for cell in notebook.cells if not _gives_away(cell)]
    else:
        _fill_in(notebook.cells)
    notebook.metadata.setdefault("teachkit", {})["built"] = checksum(notebook.cells)
    return notebook


def _fill_in(cells: list[NotebookNode]) -> None:
    answers = [cell for cell in cells if has_tag(cell, "answer")]
    solutions = [cell for cell in cells if has_tag(cell, "solution")]
    for answer, solution in zip(answers, solutions, strict=False):  # homework has none
        code = re.findall(r"```python\n(.*?)\n```", solution.source, re.DOTALL)[0]
        check = answer.source.rpartition("\n")[2]
        [(name, key)] = CHECK.findall(check)
        answer.source = _checked(code, check)
        _expect(answer, Result(name, "correct", key=key))
