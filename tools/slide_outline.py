"""Read the marks in a lesson's source: what is on each slide, and what is left for its notes."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode

from teachkit.authoring.cells import SLIDE_MARK, SLIDE_TAGS, Cell, read_marked_cells
from teachkit.authoring.source import Task
from teachkit.support.errors import listing

GUIDE = Path(__file__).resolve().parent.parent / "docs/teaching.md"
# A block of code comes first, since neither a mark nor a heading counts inside one.
PIECE = re.compile(
    rf"(?P<code>```.*?```)|{SLIDE_MARK}|^(?P<level>#+) +(?P<heading>[^\n]*?)(?=<!--|$)",
    re.DOTALL | re.MULTILINE,
)
END_OF_SHOW = re.compile(
    r"(```.*?```|.)*?(?=\n\s*\n|<!--\s*(?:/?show|slide|pause)\b|\Z)", re.DOTALL
)


@dataclass
class Text:
    """Markdown, and the cell that holds any pictures pasted into it."""

    markdown: str
    cell: Cell


@dataclass
class Code:
    """A cell to run. Its outputs are filled in later."""

    code: str
    cell: Cell
    outputs: list[NotebookNode] = field(default_factory=list)
    description: str = ""


@dataclass
class Options:
    """A multiple choice, before or after the show of hands."""

    task: Task
    cell: Cell
    answered: bool


class Pause:
    """What follows appears at the next click."""


@dataclass
class Slide:
    heading: str
    section: str = ""
    parts: list[Text | Code | Options | Pause] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)


def is_shown(cell: Cell) -> bool:
    return any(tag in SLIDE_TAGS for tag in cell.tags)


class Outline:
    """A lesson's slides, beginning with its title, and all the code that has to run for them."""

    def __init__(self, source: Path, title: str, tasks: list[Task]) -> None:
        self.slides = [Slide(title)]
        self.code: list[Code] = []
        self._section = self._latest_heading = ""
        self._tasks = iter(tasks)
        for cell in read_marked_cells(source):
            self._read(cell)
        while self.code and not is_shown(self.code[-1].cell):
            self.code.pop()

    def _read(self, cell: Cell) -> None:
        if cell.role == "choice":
            self._read_choice(cell, next(self._tasks))
        elif cell.role == "solution":
            self._read_code(Code(next(self._tasks).solution.code, cell))
        elif cell.is_lesson_code:
            self._read_code(Code(cell.text, cell))
        elif is_shown(cell):
            cell.refuse(
                "only the lesson's code, a solution or a choice can be tagged to be shown. "
                "In Markdown, write <!-- show --> before the words."
            )
        elif "description" in cell.tags and self.code:
            self.code[-1].description = cell.text
        elif cell.kind == "markdown" and cell.role in ("", "explanation", "with-solutions"):
            self._read_markdown(cell)
        elif cell.kind == "markdown" and re.search(SLIDE_MARK, cell.text, re.DOTALL):
            cell.refuse(f"a cell tagged {cell.role!r} cannot have marks for slides.")

    def _read_code(self, code: Code) -> None:
        self.code.append(code)
        if is_shown(code.cell):
            self.slides[-1].parts.append(code)

    def _read_choice(self, cell: Cell, task: Task) -> None:
        self.code.append(Code(task.solution.code, Cell("code", "", [], cell.place)))
        if is_shown(cell):
            question = self.slides[-1]
            question.parts.append(Options(task, cell, answered=False))
            answer = Options(task, cell, answered=True)
            self.slides.append(Slide(question.heading, question.section, [answer]))

    def _read_markdown(self, cell: Cell) -> None:
        prose, position = "", 0
        for found in PIECE.finditer(cell.text):
            prose += cell.text[position : found.start()]
            position = found.end()
            if found["code"]:
                prose += found["code"]
            elif found["level"]:
                self._latest_heading = found["heading"].strip()
                if found["level"] == "##":
                    self._section = self._latest_heading
            elif found["mark"] == "slide":
                self.slides[-1].notes.append(Text(prose, cell))
                prose = ""
                self._begin_slide(found["words"] or "", cell)
            else:
                self._follow_mark(found, cell)
        self.slides[-1].notes.append(Text(prose + cell.text[position:], cell))

    def _begin_slide(self, words: str, cell: Cell) -> None:
        heading, _, rest = words.partition("\n")
        self.slides.append(Slide(heading.strip() or self._latest_heading, self._section))
        if rest.strip():
            self.slides[-1].parts.append(Text(rest, cell))

    def _follow_mark(self, found: re.Match[str], cell: Cell) -> None:
        slide, words = self.slides[-1], (found["words"] or "").strip()
        if found["mark"] == "show":
            following = cell.text[found.end() :].lstrip()
            shown = words or END_OF_SHOW.match(following)[0]
            if not shown:
                cell.refuse('no words follow <!-- show -->. For code, use tags=["show"].')
            slide.parts.append(Text(shown, cell))
        elif found["mark"] == "pause":
            slide.parts.append(Pause())
        elif found["mark"] == "guide":
            slide.notes.insert(0, Text(_from_the_guide(words, cell), cell))


def _from_the_guide(explorer: str, cell: Cell) -> str:
    """Return what the teaching guide says to ask, show and expect."""
    section = re.compile(r"^### `(\w+)`\n(.*?)(?=^#|\Z)", re.DOTALL | re.MULTILINE)
    advice = dict(section.findall(GUIDE.read_text(encoding="utf-8")))
    if explorer not in advice:
        cell.refuse(f"the teaching guide has nothing on {explorer!r}. It has {listing(advice)}.")
    return advice[explorer]
