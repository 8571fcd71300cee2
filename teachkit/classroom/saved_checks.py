"""Read the verdicts that `tk.check` left in one student's notebooks, without running them."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from teachkit.checking.result import RECORD_KEY, RECORD_VERSION
from teachkit.classroom.course import by_name
from teachkit.support.errors import InputError, listing

MOST_MEGABYTES = 100
WORST_TO_BEST = ("not attempted", "wrong", "correct")


class Verdict(NamedTuple):
    """How one exercise stood when the notebook was saved."""

    status: str
    mistake: str | None = None


@dataclass
class Student:
    """One student's verdicts, by exercise, and a sentence on each thing that was left out."""

    name: str
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def status(self, exercise: str) -> str:
        """Return "correct", "wrong" or "not attempted"."""
        return self.verdicts[exercise].status if exercise in self.verdicts else "not attempted"

    def add(self, exercise: str, verdict: Verdict) -> None:
        """Keep the better verdict of two, and the later of two that are equally good."""
        if WORST_TO_BEST.index(verdict.status) >= WORST_TO_BEST.index(self.status(exercise)):
            self.verdicts[exercise] = verdict


def is_hidden(name: str) -> bool:
    """Say whether a name is a program's own: checkpoints, the bin, macOS's extras in a zip."""
    return name.startswith(".") or name == "__MACOSX"


def read_student(folder: Path) -> Student:
    """Gather the verdicts from every notebook in a folder, at any depth and under any name."""
    student = Student(folder.name)

    def note(path: Path, text: str) -> None:
        student.notes.append(f"{path.relative_to(folder.parent).as_posix()}: {text}")

    def unreadable(error: OSError) -> None:
        note(Path(error.filename), f"skipped, cannot be read ({error.strerror}).")

    dated = []
    for parent, folders, names in os.walk(folder, onerror=unreadable):
        folders[:] = [name for name in folders if not is_hidden(name)]
        for name in names:
            if name.lower().endswith(".ipynb") and not is_hidden(name):
                try:
                    dated.append((Path(parent, name).lstat().st_mtime, Path(parent, name)))
                except OSError as error:
                    unreadable(error)
    if not dated and not student.notes:
        note(folder, "has no notebooks.")
    for _, path in sorted(dated):
        try:
            checks = read_notebook(path)
        except InputError as reason:
            note(path, f"skipped, {reason}.")
        except OSError as error:
            note(path, f"skipped, cannot be read ({error.strerror}).")
        else:
            for exercise, verdict in checks:
                if exercise in by_name():
                    student.add(exercise, verdict)
            if unknown := sorted({name[:40] for name, _ in checks if name not in by_name()}):
                note(path, f"left out {listing(unknown, most=3)}, which this course does not set.")
    return student


def read_notebook(path: Path) -> list[tuple[str, Verdict]]:
    """Return each saved check's exercise and verdict, or raise an InputError with the reason."""
    # A link could lead to another student's work, and a pipe would never end.
    if path.is_symlink() or not path.is_file():
        raise InputError("not an ordinary file")
    if path.stat().st_size > MOST_MEGABYTES * 1_000_000:
        raise InputError(f"larger than {MOST_MEGABYTES} MB")
    try:
        # Plain JSON: validating the whole notebook with nbformat would take most of the time.
        cells = json.loads(path.read_bytes())["cells"]
        checks = [_understand(record) for record in _records(cells)]
        code = "".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError("damaged, or not a notebook") from None
    if not checks and "tk.check(" in code:
        raise InputError("saved without the results of its checks; run it and save it again")
    if not checks and "teachkit" not in code:
        raise InputError("not a notebook of this course")
    return checks


def _records(cells: Any) -> Iterator[Any]:
    for cell in cells:
        for output in cell.get("outputs", ()):
            if RECORD_KEY in output.get("metadata", ()):
                yield output["metadata"][RECORD_KEY]


def _understand(record: Any) -> tuple[str, Verdict]:
    if record["version"] > RECORD_VERSION:
        raise InputError("saved by a newer teachkit; upgrade yours to read it")
    exercise, status, mistake = record["exercise"], record["status"], record["mistake"]
    status = "not attempted" if status == "not checked" else status
    if record["version"] < 1 or status not in WORST_TO_BEST or not isinstance(exercise, str):
        raise InputError("damaged in a check's record")
    known = [each.name for each in by_name()[exercise].attempts] if exercise in by_name() else []
    return exercise, Verdict(status, mistake if status == "wrong" and mistake in known else None)
