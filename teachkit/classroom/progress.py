"""Who has solved what, and which mistakes are most common: on the screen or as a CSV file."""

import csv
import io
import os
import re
import secrets
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tqdm import tqdm

from teachkit.classroom.course import by_name, by_notebook
from teachkit.classroom.saved_checks import Student, is_hidden, read_student
from teachkit.support.errors import InputError, counted, listing
from teachkit.support.saving import create_whole

MOST_MISTAKES = 10
LAYOUT = "Give a folder with one subfolder for each student, as in class/ada/ and class/ben/."
MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# These start with a letter, yet a spreadsheet reads them as a truth value or a date.
NOT_TEXT = re.compile(rf"(true|false|({MONTHS})[a-z]*\W*\d[\d\W]*)\s*", re.IGNORECASE)


def read_class(folder: Path) -> tuple[list[Student], list[str]]:
    """Return a Student for each subfolder, and a sentence on each thing that was left out."""
    if not folder.is_dir():
        raise InputError(f"There is no folder at {folder}. {LAYOUT}")
    entries = [path for path in folder.iterdir() if not is_hidden(path.name)]
    entries.sort(key=lambda path: (path.name.casefold(), path.name))
    folders = [path for path in entries if path.is_dir()]
    if not folders:
        raise InputError(f"{folder} has no subfolders. {LAYOUT}")
    students = [read_student(path) for path in tqdm(folders, unit=" students", leave=False)]
    loose = [
        f"{path.name}: skipped, not in a student's folder."
        for path in entries
        if path.suffix.lower() in (".ipynb", ".zip") and path not in folders
    ]
    return students, loose + [note for student in students for note in student.notes]


def report(students: Sequence[Student], notes: Sequence[str] = ()) -> str:
    """Return the report as text. What matters most comes last, where a terminal leaves it."""
    sections = {
        "Left out": list(notes),
        "Students: exercises solved/attempted, by notebook": list(_by_student(students)),
        "Exercises that someone has attempted": list(_by_exercise(students)),
        "Most common mistakes": list(_mistakes(students)) or ["None was diagnosed."],
    }
    lines = []
    for title, body in sections.items():
        lines += [title, *(f"  {line}" for line in body), ""] if body else []
    active = sum(_tally(student, by_name())[1] > 0 for student in students)
    lines.append(f"{active:,} of {counted(len(students), 'student')} attempted an exercise.")
    if notes:
        lines.append(f'See "Left out", at the top, for {counted(len(notes), "note")}.')
    return "\n".join(map(_printable, lines))


def _tally(student: Student, exercises: Iterable[str]) -> tuple[int, int]:
    """Count the exercises solved, and those attempted, whether solved or not."""
    statuses = Counter(map(student.status, exercises))
    return statuses["correct"], statuses["correct"] + statuses["wrong"]


def _by_student(students: Sequence[Student]) -> Iterator[str]:
    columns = {name[:2]: [each.name for each in group] for name, group in by_notebook().items()}
    columns["all"] = list(by_name())
    # Names come last, so that a long or wide one cannot push the figures out of line.
    yield "".join(f"{heading:>6}" for heading in columns) + "  student"
    yield "".join(f"{len(group):>6}" for group in columns.values()) + "  (exercises set)"
    for student in students:
        tallies = (_tally(student, group) for group in columns.values())
        cells = (f"{solved}/{attempted}" if attempted else "-" for solved, attempted in tallies)
        yield "".join(f"{cell:>6}" for cell in cells) + f"  {student.name}"


def _by_exercise(students: Sequence[Student]) -> Iterator[str]:
    width = max(map(len, by_name()))
    rows = []
    for notebook, exercises in by_notebook().items():
        for name in (each.name for each in exercises):
            solved = sum(student.status(name) == "correct" for student in students)
            stuck = [student.name for student in students if student.status(name) == "wrong"]
            if solved or stuck:
                counts = f"{solved + len(stuck):>9}  {solved:>6}  {len(stuck):>5}"
                who = listing(stuck, most=4, quote=False)
                rows.append(f"{notebook[:2]} {name:<{width}}  {counts}  {who}".rstrip())
    if rows:
        yield f"{'':<{width + 3}}  attempted  solved  stuck"
    yield from rows


def _mistakes(students: Sequence[Student]) -> Iterator[str]:
    counts = Counter(
        (exercise, verdict.mistake)
        for student in students
        for exercise, verdict in student.verdicts.items()
    )
    made = [
        (counts[exercise.name, mistake.name], notebook, exercise.name, mistake)
        for notebook, exercises in by_notebook().items()
        for exercise in exercises
        for mistake in exercise.attempts
        if counts[exercise.name, mistake.name]
    ]
    made.sort(key=lambda each: -each[0])  # ties stay in the course's order
    for count, notebook, name, mistake in made[:MOST_MISTAKES]:
        yield f"{counted(count, 'student')}: {mistake.name} in {name} (notebook {notebook[:2]})"
        yield from (f"    {line}" for line in textwrap.wrap(mistake.message, 74))


def write_csv(students: Sequence[Student], path: Path) -> None:
    """Write a row for each student. The only file that this replaces is an earlier report."""
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path.name}: there is no folder at {path.parent}.")
    header = ["student", "solved", "attempted", *by_name()]
    content = _csv([header, *map(_row, students)])
    if not os.path.lexists(path) and create_whole(path, content):
        return
    if not _starts_with(path, _csv([header])):
        raise InputError(
            f"{path} already exists and is not a report as teachkit wrote it, so it was left "
            "alone. Give --csv another name."
        )
    draft = path.with_name(f".teachkit-{secrets.token_hex(8)}.csv")
    try:
        create_whole(draft, content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _starts_with(path: Path, start: bytes) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(start)) == start


def _row(student: Student) -> list[object]:
    name = _printable(student.name)
    if not name[0].isalpha() or NOT_TEXT.fullmatch(name):
        name = f"'{name}"  # or =SUM(A1) would be run, and 007 would become 7
    verdicts = (student.verdicts.get(exercise, ()) for exercise in by_name())
    cells = (": ".join(filter(None, verdict)) for verdict in verdicts)
    return [name, *_tally(student, by_name()), *cells]


def _csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read accents


def _printable(text: str) -> str:
    """Spell out control characters, which could otherwise redraw the instructor's terminal."""
    return "".join(
        each if each.isprintable() or unicodedata.category(each) == "Zs" else ascii(each)[1:-1]
        for each in text
    )
