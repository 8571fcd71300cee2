"""Let a reader answer a multiple choice with a tap. docs/site/choices.js shows the feedback."""

import re
from html import escape

from nbformat import NotebookNode

from teachkit.authoring.editions import has_tag
from teachkit.checking.code import CHECK
from teachkit.checking.diagnosis import mark
from teachkit.checking.exercise import Answer, Exercise
from teachkit.checking.keys import Key


def make_tappable(notebook: NotebookNode, key: Key) -> None:
    """Turn each option's letter into a button, in place of the cell that takes the answer."""
    if key.homework:  # whose key stays with the instructor
        return
    choices = {each.name: each for each in key.exercises if each.form.kind == "choice"}
    cells = []
    for cell in notebook.cells:
        checked = CHECK.search(cell.source) if has_tag(cell, "answer") else None
        if checked and checked[1] in choices:
            add_buttons(cells[-1], choices[checked[1]])
        else:
            cells.append(cell)
    notebook.cells = cells


def add_buttons(options: NotebookNode, exercise: Exercise) -> None:
    def button(option: re.Match) -> str:
        letter = option[1]
        result = mark(exercise, Answer(text=letter))
        feedback = escape(" ".join(str(result).split()))
        data = f'data-status="{result.status}" data-feedback="{feedback}"'
        return f'- <button class="tk-option" type="button" {data}>{letter}</button> '

    letters = exercise.form.wanted
    options.source = re.sub(rf"^- \*\*([{letters}])\*\* ", button, options.source, flags=re.M)
