"""Gather each student's verdicts from all the notebooks that they handed in."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from teachkit.classroom.course import keys_of, own_course
from teachkit.classroom.saved_checks import WORST_TO_BEST, Marker, Question, Verdict
from teachkit.classroom.submissions import LAYOUT, Owner, Place, find, owners
from teachkit.support.errors import InputError, listing


@dataclass
class Student:
    """One student's verdicts, by the exercise's column in the report."""

    name: str
    verdicts: dict[str, Verdict] = field(default_factory=dict)

    def status(self, column: str) -> str:
        """Return "correct", "wrong", "not checked" or "not attempted"."""
        return self.verdicts[column].status if column in self.verdicts else "not attempted"

    def add(self, question: Question, verdict: Verdict) -> None:
        """Keep the better verdict of two, or the later. Homework gets no second guess."""
        better = WORST_TO_BEST.index(verdict.status) >= WORST_TO_BEST.index(
            self.status(question.column)
        )
        if better or (question.homework and verdict.status == "wrong"):
            self.verdicts[question.column] = verdict


class Class(NamedTuple):
    """The students, what they were set, and a sentence on each thing that was left out."""

    students: list[Student]
    questions: list[Question]
    notes: list[str]


class _Notebook(NamedTuple):
    saved: float
    verdicts: list[tuple[Question, Verdict]]
    notes: list[str]


def read_class(folder: Path, course: Path | None = None) -> Class:
    """Read a folder or a zip file of students' notebooks against a course's keys."""
    keys = list(keys_of(course or own_course()).values())
    marker = Marker(keys)
    places, notebooks = set(), {}
    for place, content, saved, problem in find(folder):
        places.add(place)
        try:
            if problem:
                raise InputError(problem)
            if content is not None:
                notebooks[place] = _Notebook(saved, *marker.read(content))
        except InputError as reason:
            notebooks[place] = _Notebook(saved, [], [f"skipped, {reason}."])
    owner_of = owners(sorted(places), [key.notebook for key in keys])
    notes = []
    for place in sorted(notebooks.keys() - owner_of.keys()):
        note = "skipped, not in a student's folder." if place[-1] else notebooks[place].notes[0]
        notes.append(f"{_path(place) or folder.name}: {note}")
    if not owner_of:
        raise InputError("\n".join([f"Found no students in {folder}. {LAYOUT}", *notes[:3]]))
    work: dict[Owner, dict[Place, _Notebook]] = {owner: {} for owner in owner_of.values()}
    for place in sorted(notebooks.keys() & owner_of.keys()):
        work[owner_of[place]][place] = notebooks[place]
    namesakes = Counter(owner.name for owner in work)
    students = []
    for owner in sorted(work, key=lambda owner: (owner.name.casefold(), owner)):
        numbered = namesakes[owner.name] > 1 and owner.number
        students.append(Student(f"{owner.name} ({owner.number})" if numbered else owner.name))
        notes += _gather(students[-1], work[owner])
    return Class(students, list(marker.columns.values()), notes)


def _path(place: Place) -> str:
    return "/".join(place).rstrip("/")


def _gather(student: Student, work: dict[Place, _Notebook]) -> list[str]:
    """Add up one student's notebooks, oldest first, and return the notes on them."""
    folders = defaultdict(set)
    for place, notebook in sorted(work.items(), key=lambda each: each[1].saved):
        for question, verdict in notebook.verdicts:
            student.add(question, verdict)
            if verdict.status in ("correct", "wrong") and len(place) > 2:
                folders[question.column].add(place[:-1])
    notes = [f"{_path(place)}: {note}" for place, each in work.items() for note in each.notes]
    if not work:
        notes.append(f"{student.name}: has no notebooks.")
    if len(repeated := max(folders.values(), key=len, default=())) > 1:
        notes.append(
            f"{student.name}: {listing(sorted(map(_path, repeated)), most=3)} answer the same "
            "exercises, and were counted as one student. If they are several, give the folder "
            "that holds them."
        )
    return notes
