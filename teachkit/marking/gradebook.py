"""Fill in a copy of Canvas's gradebook or Moodle's grading worksheet, and change nothing else."""

import re
from collections import defaultdict
from pathlib import Path

from teachkit.atomic_files import atomic_write
from teachkit.marking.owners import Enrolled
from teachkit.marking.spreadsheet import delimiter_of, number
from teachkit.marking.students import Class
from teachkit.support.errors import InputError, counted, listing

CANVAS_IDS = ("SIS User ID", "SIS Login ID", "Integration ID")
ASSIGNMENT_ID = re.compile(r" \(\d+\)$")  # after its title, in Canvas's heading
NUMBER = re.compile(r"\d+([.,]\d+)?")
EXCUSED = "ex"
FILLED, REPLACED = "Filled in", "Replaced a different mark"


class Gradebook:
    """An exported file, held as its fields' own text so that the rest is written back as it was."""

    def __init__(self, path: Path) -> None:
        self.path = path
        text = path.read_bytes().decode(errors="surrogateescape")
        self.mark = "\ufeff" if text.startswith("\ufeff") else ""
        self.delimiter = delimiter_of(text)
        self.rows, self.endings = _split(text.removeprefix(self.mark), self.delimiter)
        self.header = [_unquoted(each) for each in self.rows[0]]
        self.is_canvas = "ID" in self.header[1:3]
        self.students = dict(self._canvas_students() if self.is_canvas else self._moodle_students())
        """Each student's row."""
        if not self.students:
            raise InputError(
                f"{path.name} is not a gradebook with students in it. Give the CSV file from "
                "Canvas's Grades > Export, or Moodle's Download grading worksheet, as it came."
            )

    @property
    def roster(self) -> list[Enrolled]:
        """The students that it lists."""
        return list(self.students.values())

    def _cell(self, row: int, column: int) -> str:
        return _unquoted(self.rows[row][column]) if column < len(self.rows[row]) else ""

    def _canvas_students(self) -> list[tuple[int, Enrolled]]:
        at = self.header.index("ID")  # after Student, or after LastName and FirstName
        others = [self.header.index(name) for name in CANVAS_IDS if name in self.header]
        found = []
        for row in range(1, len(self.rows)):
            if self._cell(row, at).isdecimal():
                name = " ".join(self._cell(row, column) for column in range(at))
                ids = [self._cell(row, column) for column in others]
                found.append((row, Enrolled(name, self._cell(row, at), _with_logins(ids))))
        return found

    def _moodle_students(self) -> list[tuple[int, Enrolled]]:
        """Its headings are translated, but a row always starts as in "Participant 771,Name"."""
        found = []
        for row in range(1, len(self.rows)):
            if identifier := re.fullmatch(r"\D+(\d+)", self._cell(row, 0)):
                addresses = [_unquoted(each) for each in self.rows[row][2:5] if "@" in each]
                student = Enrolled(self._cell(row, 1), identifier[1], _with_logins(addresses))
                found.append((row, student))
        return found

    def fill(self, group: Class, titles: dict[str, str], heading: str | None) -> list[str]:
        """Write the copy, and return lines on what went into it."""
        homeworks = [h for h in group.homeworks if any(h in s.handed_in for s in group.students)]
        if not homeworks:
            raise InputError("Nobody has handed in a homework of this course. Is --course right?")
        if len(homeworks) > 1 and (heading or not self.is_canvas):
            raise InputError(
                f"One column cannot hold {listing(homeworks)}. Give one homework's download."
            )
        lines = []
        for homework in homeworks:
            column = self._column([homework, titles[homework]], heading)
            lines += self._fill_column(group, homework, column)
        fields = (self.delimiter.join(row) for row in self.rows)
        text = self.mark + "".join(row + end for row, end in zip(fields, self.endings, strict=True))
        copy = self.path.with_name(f"{self.path.stem}-filled.csv")
        atomic_write(copy, text.encode(errors="surrogateescape"))
        return [f"Wrote {copy}", *(f"  {line}" for line in lines)]

    def _column(self, names: list[str], heading: str | None) -> int:
        """Return the column with the heading given, or else the one that the site's rule finds."""
        if heading:
            found = self._columns_called([heading])
        elif self.is_canvas:
            found = self._columns_called(names) or self._empty_assignments(names)
        else:
            return self._moodle_grade()
        if len(found) == 1:
            return found[0]
        choices = [self.header[column] for column in self._assignments()] or self.header
        raise InputError(
            f"Say which column of {self.path.name} takes {names[0]}, by adding --assignment "
            f"and its heading in quotes. It has {listing(choices)}."
        )

    def _assignments(self) -> list[int]:
        return [i for i, heading in enumerate(self.header) if ASSIGNMENT_ID.search(heading)]

    def _columns_called(self, names: list[str]) -> list[int]:
        """Match a heading with or without its id, whatever its capitals and punctuation."""
        wanted = {_letters(name) for name in names if name}
        found = []
        for column, heading in enumerate(self.header):
            if wanted & {_letters(heading), _letters(ASSIGNMENT_ID.sub("", heading))}:
                found.append(column)
        return found

    def _empty_assignments(self, names: list[str]) -> list[int]:
        """Return the columns with no marks that have a name in their heading, or the only one."""
        columns = self._assignments()
        empty = [c for c in columns if not any(self._cell(row, c) for row in self.students)]
        if len(columns) == 1:
            return empty
        pattern = "|".join(rf"\b{re.escape(name)}\b" for name in names if name)
        return [c for c in empty if re.search(pattern, self.header[c], re.IGNORECASE)]

    def _moodle_grade(self) -> int:
        """The grade stands before its maximum: the last column with one number all the way down."""
        if "Grade" in self.header:
            return self.header.index("Grade")
        for column in reversed(range(2, len(self.header))):
            values = {self._cell(row, column) for row in self.students}
            if len(values) == 1 and NUMBER.fullmatch(values.pop()):
                return column - 1
        raise InputError(
            f"Say which column of {self.path.name} takes the grade, with --assignment. It has "
            f"{listing(self.header)}."
        )

    def _maximum(self, column: int) -> str:
        if not self.is_canvas:
            return self._cell(min(self.students), column + 1)
        rows = [r for r in range(len(self.rows)) if self._cell(r, 0) == "Points Possible"]
        return self._cell(rows[0], column) if rows else ""

    def _fill_column(self, group: Class, homework: str, column: int) -> list[str]:
        out_of, maximum = group.out_of(homework), self._maximum(column)
        theirs = _value(maximum)
        scale = theirs / out_of if theirs and out_of else 1
        row_of = {student.id: row for row, student in self.students.items()}
        names: dict[str, list[str]] = defaultdict(list)  # by what happened to each
        for student in group.students:
            if homework not in student.handed_in:
                continue
            total = group.total(student, homework)
            grade = None if total is None else round(total * scale, 2)
            outcome = self._put(row_of.pop(student.id, None), column, grade)
            names[outcome].append(student.name)
        names["Handed in nothing"] = [self.students[row].name for row in row_of.values()]
        filled = len(names.pop(FILLED, [])) + len(names[REPLACED])
        scaled = f", scaled from {out_of:g} points to its {theirs:g}" if scale != 1 else ""
        lines = [f"{counted(filled, 'mark')} under {self.header[column]!r}{scaled}."]
        return lines + [f"{outcome}: {'; '.join(who)}." for outcome, who in names.items() if who]

    def _put(self, row: int | None, column: int, grade: float | None) -> str:
        """Write one grade if it should be, and say what happened."""
        if row is None or column >= len(self.rows[row]):
            return "Not found in it"
        before = self._cell(row, column)
        if before.casefold() == EXCUSED:
            return "Excused, and left so"
        if grade is None:
            return "Left until you settle the sheet"
        self.rows[row][column] = self._field(grade, decimal_comma="," in self._maximum(column))
        return REPLACED if before and _value(before) != grade else FILLED

    def _field(self, points: float, *, decimal_comma: bool) -> str:
        text = str(number(points))
        if decimal_comma:
            text = text.replace(".", ",")
        return f'"{text}"' if self.delimiter in text else text


def _split(text: str, delimiter: str) -> tuple[list[list[str]], list[str]]:
    """Return each row's fields, with their quotes, and its line ending."""
    field = rf'((?:"[^"]*")*[^{delimiter}\r\n]*)({delimiter}|\r\n|\n|\r|\Z)'
    rows: list[list[str]] = [[]]
    endings = []
    for content, after in re.findall(field, text):
        rows[-1].append(content)
        if after != delimiter:
            endings.append(after)
            rows.append([])
    return rows[:-1], endings


def _value(text: str) -> float | None:
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text) else None


def _unquoted(field: str) -> str:
    return (field[1:-1].replace('""', '"') if field.startswith('"') else field).strip()


def _with_logins(ids: list[str]) -> list[str]:
    return [each.partition("@")[0] for each in ids if each]


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())
