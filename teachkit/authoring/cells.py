"""Read the cells of a source, and refuse a tag that would not be recognised."""

import difflib
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NoReturn

import jupytext
import nbformat

from teachkit.authoring.migrations import migrated
from teachkit.support.errors import InputError

CODE_TAGS = ("solution", "starter", "mistake", "accept", "trials", "claim")
TEXT_TAGS = ("choice", "hint", "explanation", "model-answer", "written", "with-solutions")
ROLES = CODE_TAGS + TEXT_TAGS
SLIDE_TAGS = ("show", "show-code")
OTHER_TAGS = ("description", "editable", "individual", *SLIDE_TAGS)
SLIDE_MARK = r"<!--\s*(?P<mark>slide|show|/show|pause|guide)(?::(?P<words>.*?)|\s*)-->"
WRITE_TAGS = 'as in: # %% tags=["solution"]'
CELL_START = re.compile(r"\s*# ?%%( |$)")
COMMENTED_MAGIC = re.compile(r"^([ \t]*)# ?(%{1,2}[a-z]|![a-z])", re.MULTILINE)


@dataclass
class Cell:
    """A cell of the source, and where it is, for messages."""

    kind: str
    text: str
    tags: list[str]
    place: str
    attachments: dict[str, Any] = field(default_factory=dict)
    """Pictures that were pasted into it."""

    @property
    def role(self) -> str:
        return next((tag for tag in self.tags if tag in ROLES), "")

    @property
    def is_lesson_code(self) -> bool:
        return self.kind == "code" and not self.role

    def refuse(self, reason: str) -> NoReturn:
        raise InputError(f"{self.place}: {reason}")


def read_cells(path: Path) -> list[Cell]:
    """Return the cells of a .py or .ipynb source, with no empty ones and no marks for slides."""
    cells = [_without_slide_marks(cell) for cell in read_marked_cells(path)]
    return [cell for cell in cells if cell.text]


def read_marked_cells(path: Path) -> list[Cell]:
    """Return the cells as their author wrote them."""
    text = _text_of(path)
    notebook = _notebook(path, text)
    starts = [n for n, line in enumerate(text.splitlines(), 1) if CELL_START.match(line)]
    cells = []
    for i, each in enumerate(notebook.cells):
        source = migrated(each.source.strip())
        if each.cell_type == "code" and path.suffix == ".py":
            source = COMMENTED_MAGIC.sub(r"\1\2", source)
        line = f", line {starts[i]}" if len(starts) == len(notebook.cells) else ""
        opening = source.partition("\n")[0][:50]
        place = f"{path.name}{line}, cell {i + 1} ({opening})"
        tags = list(each.metadata.get("tags", ()))
        cell = Cell(each.cell_type, source, tags, place, each.get("attachments", {}))
        _check_marker(cell, each.metadata)
        _check_tags(cell)
        if cell.text:
            cells.append(cell)
    return cells


def _without_slide_marks(cell: Cell) -> Cell:
    """Marks go before anything else reads the cell, so that they can never change a notebook."""

    def what_stays(found: re.Match[str]) -> str:
        starts_line = found.start() == 0 or cell.text[found.start() - 1] == "\n"
        return found["code"] or ("" if starts_line else found["end"])

    text = cell.text
    if cell.kind == "markdown":
        pattern = rf"(?P<code>```.*?```)|{SLIDE_MARK}(?P<end>\n?)"
        text = re.sub(pattern, what_stays, text, flags=re.DOTALL).strip()
    return replace(cell, text=text, tags=[tag for tag in cell.tags if tag not in SLIDE_TAGS])


def _text_of(path: Path) -> str:
    if not path.is_file():
        raise InputError(f"There is no file at {path}.")
    if path.suffix not in (".py", ".ipynb"):
        raise InputError(
            f"{path.name} is not a source. Give a .py file of # %% cells, or an .ipynb."
        )
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeError:
        raise InputError(
            f"{path.name} is not in UTF-8. Save it again with that encoding."
        ) from None


def _notebook(path: Path, text: str) -> nbformat.NotebookNode:
    try:
        if path.suffix == ".py":
            # jupytext's own comment_magics would also turn a message's "# copy ..." into code.
            percent = {"extension": ".py", "format_name": "percent", "comment_magics": False}
            notebook = jupytext.reads(text.lstrip(), percent)
        else:
            notebook = nbformat.reads(text, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise InputError(f"{path.name} cannot be read as a notebook: {error}") from None
    if "teachkit" in notebook.metadata:
        raise InputError(f"{path.name} is a built notebook. Give the source that it came from.")
    return notebook


def _check_marker(cell: Cell, metadata: dict[str, Any]) -> None:
    """A solution that is not recognised as one would be handed to the students."""
    if "incorrectly_encoded_metadata" in metadata or not isinstance(metadata.get("tags", []), list):
        cell.refuse(f"its # %% line cannot be read. Write tags {WRITE_TAGS}")
    if marker := re.search(r"^# ?%+ ?(tags? ?=|\[\w+\]).*|^%%tags? ?=.*", cell.text, re.MULTILINE):
        cell.refuse(f"{marker[0]!r} does not start a cell. Write it {WRITE_TAGS}")
    labels = [*metadata, str(metadata.get("title", ""))]
    for label in [] if cell.role else labels:
        word = label.strip("[]: ").lower()
        if word in ("tag", *ROLES) or word.startswith(("solution", "tags ")) or label == "Tags":
            cell.refuse(f"write its tag {WRITE_TAGS}")


def _check_tags(cell: Cell) -> None:
    for tag in set(cell.tags) - {*ROLES, *OTHER_TAGS}:
        if close := difflib.get_close_matches(tag.lower(), ROLES + OTHER_TAGS, cutoff=0.8):
            cell.refuse(f"there is no tag {tag!r}. Did you mean {close[0]!r}?")
    kind = "code" if cell.role in CODE_TAGS else "markdown"
    if cell.role and cell.kind != kind:
        cell.refuse(f"a cell tagged {cell.role!r} must be a {kind} cell.")


def without_comments(markdown: str) -> str:
    """Take out the author's <!-- comments -->, other than in a block of code."""
    return re.sub(
        r"(```.*?```)|<!--.*?-->", lambda found: found[1] or "", markdown, flags=re.DOTALL
    )
