"""Sort what is in one student's notebooks by the question that it answers."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from teachkit.marking.files import Place, path_of
from teachkit.marking.questions import Course, Question
from teachkit.marking.saved_notebook import SavedCheck, SavedNotebook, SavedWriting
from teachkit.marking.students import Student
from teachkit.support.errors import listing


class Copy(NamedTuple):
    """One cell's answer to an exercise, and its file."""

    check: SavedCheck
    place: Place
    saved: float


@dataclass
class Work:
    """All that one student handed in."""

    student: Student
    copies: dict[Question, list[Copy]] = field(default_factory=lambda: defaultdict(list))
    writings: dict[Question, list[tuple[SavedWriting, Place]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    notebooks: dict[str, list[Place]] = field(default_factory=lambda: defaultdict(list))
    """By lesson."""
    notes: list[str] = field(default_factory=list)


def sort_out(
    student: Student, files: list[tuple[Place, float, SavedNotebook]], course: Course
) -> Work:
    """Gather each question's answers, and note those that belong to none."""
    work = Work(student)
    for place, saved, notebook in files:
        lessons = {notebook.lesson} & course.keys.keys()
        left_out: dict[str, set[str]] = defaultdict(set)
        for check in notebook.checks:
            possible = course.lessons_with(check, notebook, place[-1])
            question = course.questions.get((possible[0], check.exercise)) if possible else None
            if question and len(possible) == 1:
                work.copies[question].append(Copy(check, place, saved))
                lessons.add(question.lesson)
            else:
                left_out[_reason(check, possible, course)].add(check.exercise[:40])
        for reason, names in left_out.items():
            work.notes.append(
                f"{path_of(place)}: left out {listing(sorted(names), most=3)}, {reason}"
            )
        for lesson in lessons:
            work.notebooks[lesson].append(place)
            for writing in notebook.writings:
                if question := course.questions.get((lesson, writing.name)):
                    work.writings[question].append((writing, place))
    return work


def _reason(check: SavedCheck, lessons: list[str], course: Course) -> str:
    if len(lessons) > 1:
        return f"which {listing(lessons)} both set. Put one of those names in the file's."
    if lessons:
        return "which this course no longer sets."
    if any(name == check.exercise for _, name in course.questions):
        return "which this course sets in another version."
    return "which this course does not set; is --course right?"
