"""Who has solved what, and which mistakes are most common: on the screen or as a CSV file."""

import csv
import io
import itertools
import os
import re
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from teachkit.classroom.replacing import replace_whole
from teachkit.classroom.saved_checks import Question
from teachkit.classroom.students import Class, Student
from teachkit.support.errors import InputError, counted
from teachkit.support.saving import create_whole

MOST_MISTAKES = 10
MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# These start with a letter, yet a spreadsheet reads them as a truth value or a date.
NOT_TEXT = re.compile(rf"(true|false|({MONTHS})[a-z]*\W*\d[\d\W]*)\s*", re.IGNORECASE)


def report(group: Class) -> str:
    """Return the report as text. What matters most comes last, where a terminal leaves it."""
    students, questions, notes = group
    sections = {
        "Left out": notes,
        "Students: exercises solved/attempted, by notebook": list(_by_student(group)),
        "Exercises that someone has attempted": list(_by_exercise(group)),
        "Most common mistakes": list(_mistakes(group)) or ["None was diagnosed."],
    }
    lines = []
    for title, body in sections.items():
        lines += [title, *(f"  {line}" for line in body), ""] if body else []
    active = sum(_tally(student, questions)[1] > 0 for student in students)
    lines.append(f"{active:,} of {counted(len(students), 'student')} attempted an exercise.")
    if notes:
        lines.append(f'See "Left out", at the top, for {counted(len(notes), "note")}.')
    return "\n".join(map(_printable, lines))


def _tally(student: Student, questions: Iterable[Question]) -> tuple[int, int]:
    """Count the exercises solved, and those attempted, whether solved or not."""
    statuses = Counter(student.status(question.column) for question in questions)
    return statuses["correct"], statuses["correct"] + statuses["wrong"]


def _short_name(question: Question) -> str:
    """Return 03 for the notebook 03_residuals, P1 for problems_1, or else its whole name."""
    digits = re.match(r"\d+", question.notebook)
    return digits[0] if digits else question.exercise.number.rpartition(".")[0] or question.notebook


def _label(question: Question) -> str:
    """Name an exercise as its notebook does."""
    number = question.exercise.number
    return (
        f"{number if '.' in number else f'{question.notebook} {number}'} {question.exercise.title}"
    )


def _by_student(group: Class) -> Iterator[str]:
    by_notebook = [
        list(each) for _, each in itertools.groupby(group.questions, lambda q: q.notebook)
    ]
    headings = [*(_short_name(each[0]) for each in by_notebook), "all"]
    columns = [*by_notebook, group.questions]

    def row(cells: Iterable[object], name: str) -> str:
        # Names come last, so that a long or wide one cannot push the figures out of line.
        widths = (max(len(heading) + 1, 6) for heading in headings)
        return (
            "".join(f" {cell:>{width - 1}}" for cell, width in zip(cells, widths, strict=True))
            + f"  {name}"
        )

    yield row(headings, "student")
    yield row(map(len, columns), "(exercises set)")
    for student in group.students:
        tallies = (_tally(student, questions) for questions in columns)
        yield row(
            (f"{solved}/{tried}" if tried else "-" for solved, tried in tallies), student.name
        )


def _by_exercise(group: Class) -> Iterator[str]:
    rows = []
    for question in group.questions:
        solved = sum(each.status(question.column) == "correct" for each in group.students)
        stuck = [each.name for each in group.students if each.status(question.column) == "wrong"]
        if solved or stuck:
            rows.append(
                f"{solved + len(stuck):>9}  {solved:>6}  {len(stuck):>5}  {_label(question)}"
            )
            rows += _wrapped(f"stuck: {', '.join(stuck)}", 28) if stuck else []
    if rows:
        yield "attempted  solved  stuck"
    yield from rows


def _wrapped(text: str, indent: int) -> list[str]:
    lines = textwrap.wrap(
        _printable(text), 96 - indent, break_long_words=False, break_on_hyphens=False
    )
    return [" " * indent + line for line in lines]


def _mistakes(group: Class) -> Iterator[str]:
    made = []
    for question in group.questions:
        verdicts = [each.verdicts.get(question.column) for each in group.students]
        named = [verdict for verdict in verdicts if verdict and verdict.mistake]
        for mistake, count in Counter(verdict.mistake for verdict in named).items():
            message = next(verdict.message for verdict in named if verdict.mistake == mistake)
            made.append((count, f"{mistake} in {_label(question)}", message))
    made.sort(key=lambda each: -each[0])  # ties stay in the course's order
    for count, what, message in made[:MOST_MISTAKES]:
        yield f"{counted(count, 'student')}: {what}"
        yield from _wrapped(message, 4)


def write_csv(group: Class, path: Path) -> None:
    """Write a row for each student. The only file that this replaces is an earlier report."""
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path.name}: there is no folder at {path.parent}.")
    header = ["student", "solved", "attempted", *(each.column for each in group.questions)]
    content = _csv([header, *(_row(student, group.questions) for student in group.students)])
    if not os.path.lexists(path) and create_whole(path, content):
        return
    if not _starts_with(path, _csv([header])):
        raise InputError(
            f"{path} already exists and is not a report as teachkit wrote it, so it was left "
            "alone. Give --csv another name."
        )
    replace_whole(path, content)


def _starts_with(path: Path, start: bytes) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(start)) == start


def _row(student: Student, questions: list[Question]) -> list[object]:
    name = _printable(student.name)
    if not name[:1].isalpha() or NOT_TEXT.fullmatch(name):
        name = f"'{name}"  # or =SUM(A1) would be run, and 007 would become 7
    verdicts = (student.verdicts.get(each.column, ()) for each in questions)
    cells = (": ".join(filter(None, verdict[:2])) for verdict in verdicts)
    return [name, *_tally(student, questions), *cells]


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
