"""Derive the solved and handout editions from the student notebooks, by their cells' tags."""

import copy
import re

import nbformat
from nbformat import NotebookNode

from teachkit.checking.result import Result
from teachkit.support.errors import InputError, listing

EDITIONS = ("student", "solved", "handout")


def has_tag(cell: NotebookNode, tag: str) -> bool:
    """Say whether a cell carries a tag."""
    return tag in cell.metadata.get("tags", ())


def derive(student: NotebookNode, edition: str) -> NotebookNode:
    """Return one edition of a student notebook, which is left unchanged."""
    if edition not in EDITIONS:
        raise InputError(f"There is no {edition!r} edition. The editions are {listing(EDITIONS)}.")
    notebook = copy.deepcopy(student)
    if edition == "handout":
        notebook.cells = [
            cell
            for cell in notebook.cells
            if not (has_tag(cell, "solution") or has_tag(cell, "model-answer"))
        ]
    elif edition == "solved":
        tagged = (
            [cell for cell in notebook.cells if has_tag(cell, tag)]
            for tag in ("answer", "check", "solution")
        )
        for answer, check, solution in zip(*tagged, strict=True):
            [answer.source] = re.findall(r"```python\n(.*?)\n```", solution.source, re.DOTALL)
            check.outputs = [_expect_correct(check)]
    return notebook


def exercise_name(check: NotebookNode) -> str:
    """Return the exercise that a check cell marks."""
    [name] = re.findall(r'tk\.check\(\s*"(\w+)"', check.source)
    return name


def _expect_correct(check: NotebookNode) -> NotebookNode:
    """Store what the solution must earn; running the notebook under nbval holds it to that."""
    data, metadata = Result(exercise_name(check), "correct")._repr_mimebundle_()
    return nbformat.v4.new_output(
        "execute_result", data, metadata=metadata, execution_count=check.execution_count
    )
