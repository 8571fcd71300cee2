"""Small sources, and a notebook's kernel inside the test's own process."""

import contextlib
import json
import sys

import nbformat
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from teachkit.authoring.in_kernel import REPORT
from teachkit.authoring.numbering import number
from teachkit.authoring.runs import solved_from, solved_steps
from teachkit.authoring.source import read_source
from teachkit.marking.marks import read_class

START = """
# %%
import numpy as np
import pandas as pd

import teachkit as tk

trees = tk.load("trees")
"""


def exercise(solution, *others, title="A question"):
    """Return an exercise's cells. Each of the others is a tag and the cell's text."""
    cells = [("solution", solution), *others]
    code = "".join(f'\n# %% tags=["{tag}"]\n{text}\n' for tag, text in cells)
    return f"\n# %% [markdown]\n# ### {title}\n{code}"


@contextlib.contextmanager
def kernel():
    """Yield a function that runs a cell, and returns its value or raises its error."""
    main = sys.modules["__main__"]
    shell = InteractiveShell.instance(config=Config(HistoryManager={"hist_file": ":memory:"}))
    shell.showtraceback = shell.showsyntaxerror = lambda *_, **__: None

    def run(code):
        with capture_output() as run.shown:
            result = shell.run_cell(code, store_history=True)
        result.raise_error()
        return result.result

    try:
        yield run
    finally:
        InteractiveShell.clear_instance()
        sys.modules["__main__"] = main


def exercises_of(text, folder, homework=False):
    """Do what the build's kernel does with a source, and return the entries of its key."""
    (folder / "lesson.py").write_text(START + text, encoding="utf-8")
    lesson = read_source(folder / "lesson.py")
    number(lesson, "lesson")
    reports = []
    with kernel() as run:
        for step in solved_steps(lesson, [], homework=homework):
            run(step.cell.source)
            reports += [each.data[REPORT] for each in run.shown.outputs if REPORT in each.data]
    return solved_from(lesson, json.loads(json.dumps(reports))).exercises


def answered(path, *answers):
    """Return a built notebook with code typed in place of each starter."""
    notebook = nbformat.read(path, as_version=4)
    cells = [cell for cell in notebook.cells if "answer" in cell.metadata.get("tags", ())]
    for cell, answer in zip(cells, answers, strict=False):
        cell.source = f"{answer}\n{cell.source[cell.source.rindex('tk.check(') :]}"
    return notebook


def students_and_notes(*folders):
    """Mark a class."""
    group = read_class(*folders)
    return group.students, group.notes
