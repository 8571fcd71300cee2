"""The sheet in which an instructor marks written answers, settles doubts and overrules marks."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from bs4.dammit import UnicodeDammit

from teachkit.atomic_files import atomic_write
from teachkit.checking.code import digest
from teachkit.marking.questions import Question
from teachkit.marking.spreadsheet import as_text, delimiter_of, number, to_csv
from teachkit.marking.students import Class, Mark, Student
from teachkit.support.errors import InputError, listing

Row = dict[str, object]

WHOSE = ["homework", "question", "student"]
OURS = [*WHOSE, "answer", "gives", "should give", "verdict", "automatic", "out of"]
COLUMNS = [*OURS, "points", "comment", "row"]
MOST_CHARACTERS = 30_000  # a spreadsheet's cell holds little more


def merge_sheet(group: Class, path: Path) -> list[str]:
    """Give the marks what the instructor has typed, bring the sheet up to date, and return notes.

    Whatever the instructor typed stays, even in a row or a column that teachkit does not know.
    """
    columns, old_rows, delimiter = _read(path)
    kept = _typed_in(old_rows, columns, path)
    by_id = {old["row"]: old for old in kept}
    rows = []
    for question, student, mark in _in_order(group):
        row = _row(question, student, mark)
        if old := by_id.pop(row["row"], {}):
            mark.awarded = _points(old, question, path)
            mark.comment = str(old["comment"]).strip()
            kept.remove(old)
        rows.append(old | row)
    notes = _note_outdated(kept, rows)
    table = [[row.get(column, "") for column in columns] for row in rows + kept]
    atomic_write(path, to_csv([columns, *table], delimiter))
    return notes


def _typed_in(rows: list[Row], columns: list[str], path: Path) -> list[Row]:
    """Return the rows in which the instructor has typed anything."""
    theirs = [column for column in columns if column not in (*OURS, "row")]
    typed = [row for row in rows if any(str(row[column]).strip() for column in theirs)]
    seen = set()
    for row in typed:
        if row["row"] and row["row"] in seen:
            raise InputError(f"{path.name} has two rows for {_whose(row)}. Delete one.")
        seen.add(row["row"])
    return typed


def _note_outdated(unused: list[Row], rows: list[Row]) -> list[str]:
    """Say so in each row that marks an earlier answer. Any other is of another class."""
    current = {_whose(row) for row in rows}
    notes = []
    for old in unused:
        if _whose(old) in current:
            old["verdict"] = "not used: the answer has changed since"
            notes.append(f"{_whose(old)}: the answer has changed since you marked it in the sheet.")
    return notes


def _in_order(group: Class) -> Iterator[tuple[Question, Student, Mark]]:
    """Yield the marks by question, with those that need a person first."""
    marks = [
        (question, student, student.marks[question.column])
        for homework in group.homeworks
        for question in group.questions_of(homework)
        for student in group.students
        if homework in student.handed_in
    ]
    yield from sorted(marks, key=lambda each: each[2].earned is not None)


def _row(question: Question, student: Student, mark: Mark) -> Row:
    verdict = ": ".join(filter(None, [mark.status, mark.mistake]))
    if mark.status == "not checked":
        verdict = f"set aside: {mark.message}"
    # It follows the answer, so that points given to one are never taken for a later one.
    identity = repr([question.lesson, question.name, student.name, mark.work])
    return {
        "homework": as_text(question.lesson),
        "question": as_text(question.name),
        "student": as_text(student.name),
        "answer": as_text(mark.work[:MOST_CHARACTERS], keep_lines=True),
        "gives": as_text(mark.value),
        "should give": as_text(mark.expected),
        "verdict": as_text(verdict),
        "automatic": number(mark.earned),
        "out of": number(question.points),
        "row": f"r{digest(identity, 12)}",
    }


def _whose(row: Row) -> str:
    homework, question, student = (str(row[column]).lstrip("'") for column in WHOSE)
    return f"{student}, {question} in {homework}"


def _points(row: Row, question: Question, path: Path) -> float | None:
    typed = str(row["points"]).strip()
    if not typed:
        return None
    points = float(typed.replace(",", ".")) if re.fullmatch(r"\d*[.,]?\d+", typed) else None
    if points is None or points > question.points:
        raise InputError(
            f"In {path.name}, the points for {_whose(row)} are {typed!r}. Type a number from 0 to "
            f"{question.points:g}, and put any words under comment."
        )
    return points


def _read(path: Path) -> tuple[list[str], list[Row], str]:
    """Return a sheet's columns, rows and delimiter, however a spreadsheet has saved it."""
    if not path.exists():
        return COLUMNS, [], ","
    encodings = ["utf-8", "windows-1252", "latin-1"]
    text = UnicodeDammit(path.read_bytes(), user_encodings=encodings).unicode_markup or ""
    delimiter = delimiter_of(text)
    try:
        columns, *lines = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)) or [
            []
        ]
    except csv.Error as error:
        raise InputError(f"{path} cannot be read as CSV ({error}), so it was left alone.") from None
    if missing := [column for column in COLUMNS if column not in columns]:
        raise InputError(
            f"{path} lacks the sheet's {listing(missing)}, so it was left alone. Put those "
            "columns back and save it as CSV, or give --sheet another name."
        )
    # A column that was added without a heading of its own must not be lost.
    width = max(map(len, [columns, *lines]))
    columns += [""] * (width - len(columns))
    for position, column in enumerate(columns):
        if not column or column in columns[:position]:
            columns[position] = f"{column} {position + 1}".strip()
    rows: list[Row] = [dict(zip(columns, line + [""] * width, strict=False)) for line in lines]
    return columns, rows, delimiter
