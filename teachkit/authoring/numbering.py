"""Make the numbers in headings and links follow the files' names, and find links to nowhere."""

import re
from collections.abc import Collection, Iterator
from urllib.parse import unquote

from teachkit.authoring.cells import Cell
from teachkit.authoring.source import Lesson, Task
from teachkit.support.errors import InputError

HEADING = re.compile(r"^### +(?:Exercise\b(?: [A-Z]?\d[\d.]*)? *[·:]? *)?(.*)", re.MULTILINE)
LINK = re.compile(r"\[([^\]]*)\]\((?:\./)?([^()/:#]+)\.ipynb(#[^)]*)?\)")
# The number in "06 · How sure are we?", "Problems 2 · Checking" or "notebook 06".
LESSON_NUMBER = re.compile(r"^((?:[A-Za-z]+ )?)\d+(?= ·|$)")


def number(lesson: Lesson, stem: str) -> None:
    """Number the title, the links and the exercises: 3.1 in 03_residuals, P2.1 in problems_2."""
    chapter = re.search(r"\d+", stem)
    letter = stem[0].upper() if stem[0].isalpha() else ""
    prefix = f"{letter}{int(chapter[0])}." if chapter else ""
    count = 0
    above: list[Cell] = []
    for each in lesson:
        if isinstance(each, Task):
            count += 1
            each.number = f"{prefix}{count}"
            _put_heading(each, above)
            each.hint, each.explanation = _with_links(each.hint), _with_links(each.explanation)
            above = []
        elif each.kind == "markdown":
            each.text = _with_links(_with_title(each.text, stem))
            above += [] if each.role else [each]


def title_of(lesson: Lesson) -> str:
    """Return the lesson's first heading, or ""."""
    for each in lesson:
        if isinstance(each, Cell) and each.kind == "markdown" and each.text.startswith("# "):
            return each.text.partition("\n")[0][2:].strip()
    return ""


def _renumbered(text: str, stem: str) -> str:
    digits = re.search(r"\d+", stem)
    return LESSON_NUMBER.sub(rf"\g<1>{digits[0]}", text) if digits else text


def _with_title(text: str, stem: str) -> str:
    return re.sub(r"\A# (.* ·.*)", lambda title: f"# {_renumbered(title[1], stem)}", text)


def _with_links(text: str) -> str:
    def renumbered(link: re.Match[str]) -> str:
        return link[0].replace(link[1], _renumbered(link[1], link[2]), 1)

    return LINK.sub(renumbered, text)


def _put_heading(task: Task, above: list[Cell]) -> None:
    if not above:
        raise InputError(f"{task.solution.place}: it needs a Markdown cell above, its prompt.")
    heading = f"### Exercise {task.number}"
    for cell in reversed(above):
        if found := list(HEADING.finditer(cell.text)):
            start, end = found[-1].span()
            task.title = found[-1][1].strip()
            titled = f"{heading} · {task.title}" if task.title else heading
            cell.text = cell.text[:start] + titled + cell.text[end:]
            break
    else:
        above[-1].text = re.sub(r"\A(#.*\n+)?", rf"\1{heading}\n\n", above[-1].text)
    task.title = task.title or task.solution.name


def dead_links(lesson: Lesson, notebooks: Collection[str]) -> Iterator[str]:
    """Yield a line on each link to a notebook that is not among those named."""
    for each in lesson:
        if isinstance(each, Task):
            place = each.solution.place
            text = "\n".join([*each.choices, *each.around_choices, each.hint, each.explanation])
        else:
            place, text = each.place, each.text if each.kind == "markdown" else ""
        for target in dict.fromkeys(unquote(link[2]) for link in LINK.finditer(text)):
            if target not in notebooks:
                yield f"{place}: the link to {target}.ipynb leads nowhere."
