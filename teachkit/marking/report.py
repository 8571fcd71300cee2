"""The report on the screen: who has solved what, the marks, and the commonest mistakes."""

import itertools
import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from teachkit.checking.exercise import Exercise
from teachkit.marking.questions import Question
from teachkit.marking.spreadsheet import number, printable
from teachkit.marking.students import Class, Mark, Student
from teachkit.support.errors import counted

MOST_MISTAKES = 10
NOTES = "To look at"


def report(group: Class) -> str:
    """Return the report as text. What matters most comes last, where a terminal leaves it."""
    sections = {
        NOTES: group.notes,
        "Students: exercises solved/attempted, by notebook": list(_by_student(group)),
        "Exercises that someone has attempted": list(_by_exercise(group)),
        "Most common mistakes": list(_mistakes(group)) or ["None was diagnosed."],
        "Most common wrong answers that no mistake names": list(_unnamed(group)),
        "Set aside, with no verdict": list(_set_aside(group)),
    }
    for homework in group.homeworks:
        title = f"Marks for {homework}, out of {number(group.out_of(homework))}"
        sections[title] = list(_totals(group, homework))
    lines = []
    for title, body in sections.items():
        if body:
            lines += [title, *(f"  {line}" for line in body), ""]
    active = sum(tally(student, group.questions)[1] > 0 for student in group.students)
    lines.append(f"{active:,} of {counted(len(group.students), 'student')} attempted an exercise.")
    if group.notes:
        lines.append(f'See "{NOTES}", at the top, for {counted(len(group.notes), "note")}.')
    return "\n".join(map(printable, lines))


def tally(student: Student, questions: Iterable[Question]) -> tuple[int, int]:
    """Count the exercises solved, and those judged, whether solved or not."""
    statuses = Counter(student.status(question.column) for question in questions)
    return statuses["correct"], statuses["correct"] + statuses["wrong"]


def _short_name(question: Question) -> str:
    """Return 03 for the notebook 03_residuals, P1 for problems_1, or else its whole name."""
    if digits := re.match(r"\d+", question.lesson):
        return digits[0]
    prefix = (
        question.asked.number.rpartition(".")[0] if isinstance(question.asked, Exercise) else ""
    )
    return prefix or question.lesson


def _by_student(group: Class) -> Iterator[str]:
    exercises = [each for each in group.questions if isinstance(each.asked, Exercise)]
    by_lesson = [list(each) for _, each in itertools.groupby(exercises, lambda q: q.lesson)]
    headings = [*(_short_name(each[0]) for each in by_lesson), "all"]
    columns = [*by_lesson, exercises]
    widths = [max(len(heading), 5) for heading in headings]

    def row(cells: Iterable[object], name: str) -> str:
        # Names come last, so that a long or wide one cannot push the figures out of line.
        figures = "".join(f" {cell:>{width}}" for cell, width in zip(cells, widths, strict=True))
        return f"{figures}  {name}"

    yield row(headings, "student")
    yield row((sum(not q.retired for q in questions) for questions in columns), "(exercises set)")
    for student in group.students:
        tallies = (tally(student, questions) for questions in columns)
        cells = (f"{solved}/{tried}" if tried else "-" for solved, tried in tallies)
        yield row(cells, student.name)


def _by_exercise(group: Class) -> Iterator[str]:
    rows = []
    for question in group.questions:
        solved = sum(each.status(question.column) == "correct" for each in group.students)
        stuck = [each.name for each in group.students if each.status(question.column) == "wrong"]
        if solved or stuck:
            rows.append(f"{solved + len(stuck):>9}  {solved:>6}  {len(stuck):>5}  {question.label}")
        if stuck:
            rows += _wrapped(f"stuck: {', '.join(stuck)}", 28)
    if rows:
        yield "attempted  solved  stuck"
    yield from rows


def _wrapped(text: str, indent: int) -> list[str]:
    lines = textwrap.wrap(
        printable(text), 96 - indent, break_long_words=False, break_on_hyphens=False
    )
    return [" " * indent + line for line in lines]


def _marks(group: Class, status: str) -> Iterator[tuple[Question, Student, Mark]]:
    for question in group.questions:
        for student in group.students:
            if student.status(question.column) == status:
                yield question, student, student.marks[question.column]


def _commonest(alike: dict[str, list[Mark]]) -> list[tuple[str, list[Mark]]]:
    """Ties stay in the course's order."""
    return sorted(alike.items(), key=lambda each: -len(each[1]))[:MOST_MISTAKES]


def _mistakes(group: Class) -> Iterator[str]:
    alike = defaultdict(list)
    for question, _, mark in _marks(group, "wrong"):
        if mark.mistake:
            alike[f"{mark.mistake} in {question.label}"].append(mark)
    for what, marks in _commonest(alike):
        yield f"{counted(len(marks), 'student')}: {what}"
        yield from _wrapped(marks[0].message.partition("\n")[0], 4)


def _unnamed(group: Class) -> Iterator[str]:
    """With individual data, one slip gives each student another value, but often the same code."""
    alike = defaultdict(list)
    for question, student, mark in _marks(group, "wrong"):
        if mark.value and not mark.mistake:
            what = "".join(mark.work.split()) if student.numbers[question.lesson] else mark.value
            alike[f"{question.label}\n{what}"].append(mark)
    for what, marks in _commonest(alike):
        label = what.partition("\n")[0]
        value = marks[0].value
        if any(each.value != value for each in marks):
            value = f"values such as {value}"
        yield f"{counted(len(marks), 'student')}: {value} in {label}, as from"
        yield from (f"    {line[:100]}" for line in marks[0].work.splitlines()[:8])


def _set_aside(group: Class) -> Iterator[str]:
    names = defaultdict(list)
    for question, student, mark in _marks(group, "not checked"):
        if mark.awarded is None:
            names[f"{question.label}: {mark.message}"].append(student.name)
    for reason, students in names.items():
        yield reason
        yield from _wrapped(", ".join(students), 4)


def _totals(group: Class, homework: str) -> Iterator[str]:
    for student in group.students:
        if homework not in student.handed_in:
            continue
        points = [student.marks[each.column].points for each in group.questions_of(homework)]
        line = f"{number(sum(each or 0 for each in points)):>6}  {student.name}"
        if student.late:
            line += " (late)"
        if waiting := points.count(None):
            line += f", so far: {counted(waiting, 'answer')} to mark in the sheet"
        yield line
