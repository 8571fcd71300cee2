"""The report as a CSV file, with a row for each student."""

import csv
import os
from pathlib import Path

from teachkit.atomic_files import atomic_write
from teachkit.marking.report import tally
from teachkit.marking.spreadsheet import as_text, number, to_csv
from teachkit.marking.students import Class, Student
from teachkit.support.errors import InputError

FIRST = ["student", "solved", "attempted"]


def write_csv(group: Class, path: Path) -> None:
    """Write the table. The only file that this replaces is an earlier report."""
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path.name}: there is no folder at {path.parent}.")
    header = [name for name, _ in _row(group, Student(""))]
    if os.path.lexists(path) and not _is_report(path, header):
        raise InputError(
            f"{path} already exists and is not a report as teachkit wrote it, so it was left "
            "alone. Give --csv another name."
        )
    rows = [[value for _, value in _row(group, student)] for student in group.students]
    atomic_write(path, to_csv([header, *rows]))


def _is_report(path: Path, header: list[str]) -> bool:
    """Say whether a file starts as teachkit writes one, and has no column of anyone's own."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        first_line = file.readline(1_000_000)
    if not first_line.startswith(to_csv([FIRST]).rstrip()):
        return False
    [columns] = csv.reader([first_line.decode("utf-8-sig", errors="replace")])
    return set(columns) <= set(header)


def _row(group: Class, student: Student) -> list[tuple[str, object]]:
    values = [as_text(student.name), *tally(student, group.questions)]
    row: list[tuple[str, object]] = list(zip(FIRST, values, strict=True))
    set_aside = []
    for question in group.questions:
        mark = student.marks.get(question.column)
        verdict = ": ".join(filter(None, [mark.status, mark.mistake])) if mark else ""
        row.append((question.column, verdict))
        if mark and mark.status == "not checked":
            set_aside.append(f"{question.column}: {mark.message}")
    row.append(("student id", as_text(student.id)))
    row.append(("handed in late", "late" if student.late else ""))
    row.append(("set aside", as_text("; ".join(set_aside))))
    for homework in group.homeworks:
        for question in group.questions_of(homework):
            mark = student.marks.get(question.column)
            row.append((f"{question.column} points", number(mark.points) if mark else ""))
        row.append((f"{homework} total", number(group.total(student, homework))))
        row.append((f"{homework} out of", number(group.out_of(homework))))
        numbers = sorted(student.numbers.get(homework, ()))
        row.append((f"{homework} own number", as_text(" ".join(numbers))))
    return row
