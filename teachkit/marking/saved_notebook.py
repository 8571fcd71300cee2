"""Read what `tk.check` and a student left in a saved notebook."""

import functools
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from teachkit.checking import code
from teachkit.checking.result import RECORD_KEY, RECORD_VERSION
from teachkit.support.errors import InputError
from teachkit.support.student_function import has_blank

STATUSES = ("not attempted", "not checked", "recorded", "wrong", "correct")
MOST_ITEMS = 3_000_000  # of JSON, each of which may take a hundred times its size in memory
ERROR = "The cell stopped with {}."
CHANGED = "changed after it was run"
NOT_RUN = "typed in, but never run"


@dataclass(frozen=True)
class SavedCheck:
    """How one exercise stood, in one cell, when the notebook was saved."""

    exercise: str
    key: str
    status: str
    cell: int
    """Its position among the notebook's cells."""
    code: str
    mistake: str | None = None
    message: str = ""
    answer: dict[str, Any] | None = None
    time: str = ""
    """When it was run. Records before version 3 do not say."""
    count: int = 0
    """The number beside its cell."""
    data: dict[str, Any] = field(default_factory=dict)
    number: str = ""
    """The student's own, for individual data."""
    problem: str = ""
    """Why the record cannot be taken for the answer on the page."""


class SavedWriting(NamedTuple):
    """What stands in a written cell, and in the cells that the student added under it."""

    name: str
    text: str
    cell: int


class SavedNotebook(NamedTuple):
    """All that marking needs of a notebook."""

    lesson: str
    """The name under which it was built, if it says."""
    checks: list[SavedCheck]
    writings: list[SavedWriting]


def read_notebook(content: bytes) -> SavedNotebook:
    """Read a notebook, or raise an InputError with the reason that it cannot be."""
    if len(content) > MOST_ITEMS and sum(map(content.count, (b"[", b"{", b","))) > MOST_ITEMS:
        raise InputError(f"too large to read, with over {MOST_ITEMS:,} parts")
    try:
        # Plain JSON: validating the whole notebook with nbformat would take most of the time.
        notebook = json.loads(content)
        cells = notebook["cells"]
        lesson = notebook.get("metadata", {}).get("teachkit", {}).get("lesson", "")
        saved = SavedNotebook(str(lesson), list(_checks(cells)), list(_writings(cells)))
        everything = "".join(map(_source, cells)) if not (saved.checks or lesson) else ""
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError("damaged, or not a notebook") from None
    if saved.checks or lesson:
        return saved
    if "tk.check(" in everything:
        raise InputError("saved without the results of its checks; run it and save it again")
    if "teachkit" not in everything:
        raise InputError("not a notebook of this course")
    return saved


def _source(cell: Any) -> str:
    return "".join(cell["source"])


def _tags(cell: Any) -> list[str]:
    return list(cell.get("metadata", {}).get("tags", ()))


def _checks(cells: list[Any]) -> Iterator[SavedCheck]:
    error_above = None  # in the first release, an answer and its check had a cell each
    for position, cell in enumerate(cells):
        if cell["cell_type"] != "code":
            continue
        found = _checks_in(cell, position)
        if "answer" in _tags(cell):
            unchecked = not found and not is_blank(_source(cell))
            error_above = _error_of(cell) if unchecked else None
        elif found and error_above:
            stopped: dict[str, Any] = {
                "status": "wrong",
                "mistake": error_above,
                "message": ERROR.format(error_above),
                "problem": "",
            }
            found, error_above = [replace(each, **stopped) for each in found], None
        yield from found


def _error_of(cell: Any) -> str | None:
    for output in cell.get("outputs", ()):
        if output["output_type"] == "error":
            # A browser's Python saves the name as <class 'KeyError'>.
            names = re.findall(r"\w+", output["ename"])
            return names[-1] if names else "Error"
    return None


def _checks_in(cell: Any, position: int) -> list[SavedCheck]:
    """Return a cell's last record of each exercise, and something for each check that left none."""
    source, outputs = _source(cell), cell.get("outputs", ())
    found = {}
    for output in outputs:
        if RECORD_KEY in output.get("metadata", ()):
            saved = _from_record(output, cell, position)
            found[saved.exercise] = saved
    error = _error_of(cell)
    for name, key in code.CHECK.findall(source) if error or "answer" in _tags(cell) else ():
        if name in found:
            continue
        saved = SavedCheck(name, key, "not attempted", position, source, count=_count(cell))
        if is_blank(source):
            found[name] = saved
        elif error:
            found[name] = replace(saved, status="wrong", mistake=error, message=ERROR.format(error))
        else:
            found[name] = replace(saved, problem=NOT_RUN)
    return list(found.values())


def _count(cell: Any) -> int:
    return int(cell.get("execution_count") or 0)


def _from_record(output: Any, cell: Any, position: int) -> SavedCheck:
    record, source = output["metadata"][RECORD_KEY], _source(cell)
    if record["version"] > RECORD_VERSION:
        raise InputError("saved by a newer teachkit; upgrade yours to read it")
    if record["status"] not in STATUSES or not isinstance(record["exercise"], str):
        raise InputError("damaged in a check's record")
    shown = "".join(output.get("data", {}).get("text/plain", ""))
    mistake = str(record.get("mistake") or "")
    saved = SavedCheck(
        exercise=record["exercise"],
        key=str(record.get("key") or ""),
        status=record["status"],
        cell=position,
        code=source,
        mistake=mistake if re.fullmatch(r"\w{1,60}", mistake) else None,
        message=re.sub(r"^Not (yet|checked)\. ", "", shown).partition("\n")[0][:300],
        answer=record.get("answer"),
        time=str(record.get("time", "")),
        count=_count(cell),
        data=dict(record.get("data", {})),
        number=str(record.get("number", "")),
        problem=_problem(record, cell),
    )
    if not record.get("error"):
        return saved
    if is_blank(str(record.get("code", ""))):  # a starter's ... can raise an error by itself
        return replace(saved, status="not attempted", mistake=None)
    return replace(saved, message=ERROR.format(saved.mistake))


def _problem(record: dict[str, Any], cell: Any) -> str:
    source, was_blank = _source(cell), record["status"] == "not attempted"
    if not record.get("code"):  # before version 3
        is_answered = "answer" in _tags(cell) and not is_blank(source)
        return NOT_RUN if was_blank and is_answered else ""
    if code.is_same(str(record["code"]), source):
        return ""
    return NOT_RUN if was_blank else CHANGED


@functools.lru_cache(maxsize=1024)  # most of a class's blank cells are alike
def is_blank(source: str) -> bool:
    """Say whether the last statement of an answer, before its check, still has a ... in it."""
    before_check = code.CHECK.split(source)[0]
    return any(map(has_blank, code.statements(before_check)[-1:]))


def _writings(cells: list[Any]) -> Iterator[SavedWriting]:
    written = [i for i, cell in enumerate(cells) if "written" in _tags(cell) or _name_of(cell)]
    for count, position in enumerate(written, start=1):
        last = position
        if _is_built(cells[position]):  # or else the notebook has lost its cells' ids
            while (
                last + 1 < len(cells) and last + 1 not in written and not _is_built(cells[last + 1])
            ):
                last += 1
        text = "\n\n".join(map(_source, cells[position : last + 1]))
        yield SavedWriting(_name_of(cells[position]) or f"written_{count}", text, last)


def _name_of(cell: Any) -> str:
    return str(cell.get("metadata", {}).get("teachkit", {}).get("written", ""))


def _is_built(cell: Any) -> bool:
    return str(cell.get("id") or cell.get("metadata", {}).get("id")).startswith("cell-")
