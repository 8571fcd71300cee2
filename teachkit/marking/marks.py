"""Read a class's notebooks, and give each student a mark on each question."""

from collections import Counter, defaultdict
from pathlib import Path

from teachkit.authoring.course import own_course
from teachkit.checking.exercise import Exercise
from teachkit.marking.files import LAYOUT, Place, find, path_of
from teachkit.marking.handed_in import Copy, Work, sort_out
from teachkit.marking.homework import mark_homework
from teachkit.marking.owners import Claim, Enrolled, Owner, claims
from teachkit.marking.questions import Course, Question
from teachkit.marking.saved_notebook import SavedNotebook, read_notebook
from teachkit.marking.students import Class, Mark, Student
from teachkit.support.errors import InputError, listing

WORST_TO_BEST = ("not attempted", "not checked", "wrong", "correct")
UNASSIGNED = "unassigned, as its name and folder do not say whose it is."


def read_class(
    folder: Path, course_folder: Path | None = None, roster: list[Enrolled] | None = None
) -> Class:
    """Read a folder or a zip file of students' notebooks against a course's keys."""
    course = Course(course_folder or own_course())
    places, notebooks, problems = _read_files(folder)
    claim_on = claims(sorted(places), course.keys, roster or [])
    notes = _left_out(folder, notebooks.keys() - claim_on.keys(), problems)
    if not claim_on:
        raise InputError("\n".join([f"Found no students in {folder}. {LAYOUT}", *notes[:3]]))

    works = []
    for student, own in _students(claim_on):
        files = [(place, *notebooks[place]) for place in own if place in notebooks]
        works.append(sort_out(student, files, course))
        if not files and problems.keys().isdisjoint(own):
            works[-1].notes.append(f"{student.name}: has no notebooks.")
    homeworks = _homeworks(course, works)
    for lesson in homeworks:
        notes += mark_homework(lesson, works, course)
    for work in works:
        _mark_practice(work, homeworks)
        _note_several_folders(work)
        notes += work.notes
    names = {place: place[claim.level :] for place, claim in claim_on.items()}
    students = [work.student for work in works]
    return Class(students, list(course.questions.values()), notes, homeworks, names)


def _left_out(folder: Path, unassigned: set[Place], problems: dict[Place, str]) -> list[str]:
    notes = [f"{path_of(place)}: {UNASSIGNED}" for place in sorted(unassigned)]
    for place, reason in sorted(problems.items()):
        notes.append(f"{path_of(place) or folder.name}: skipped, {reason}.")
    return notes


def _read_files(
    folder: Path,
) -> tuple[set[Place], dict[Place, tuple[float, SavedNotebook]], dict[Place, str]]:
    """Return every place, the notebooks with their times, and why any other was not read."""
    places, notebooks, problems = set(), {}, {}
    for place, content, saved, problem in find(folder):
        places.add(place)
        if problem:
            problems[place] = problem
        elif content is not None:
            try:
                notebooks[place] = saved, read_notebook(content)
            except InputError as reason:
                problems[place] = str(reason)
    return places, notebooks, problems


def _students(claim_on: dict[Place, Claim]) -> list[tuple[Student, list[Place]]]:
    places_of: dict[Owner, list[Place]] = defaultdict(list)
    for place, claim in sorted(claim_on.items()):
        places_of[claim.owner].append(place)
    namesakes = Counter(owner.name for owner in places_of)
    students = []
    for owner in sorted(places_of, key=lambda owner: (owner.name.casefold(), owner)):
        needs_id = owner.id and (namesakes[owner.name] > 1 or owner.name == "anon")
        name = f"{owner.name} ({owner.id})" if needs_id else owner.name
        late = any(claim_on[place].late for place in places_of[owner])
        students.append((Student(name, owner.id, late), places_of[owner]))
    return students


def _homeworks(course: Course, works: list[Work]) -> list[str]:
    """Return the lessons that are homework now, or were when someone did them."""
    lessons = {lesson for lesson, keys in course.keys.items() if keys[0].homework}
    for work in works:
        for question, copies in work.copies.items():
            if any(course.is_homework(each.check) for each in copies):
                lessons.add(question.lesson)
    return sorted(lessons)


def _mark_practice(work: Work, homeworks: list[str]) -> None:
    """Outside homework, the best verdict counts, and of two alike the newer file's."""
    for question, copies in work.copies.items():
        if question.lesson in homeworks:
            continue
        marks = [(copy.saved, _as_checked(question, copy)) for copy in copies]
        _, best = max(marks[::-1], key=lambda each: (WORST_TO_BEST.index(each[1].status), each[0]))
        work.student.marks[question.column] = best


def _note_several_folders(work: Work) -> None:
    folders = []
    for copies in work.copies.values():
        tried = [each for each in copies if each.check.status != "not attempted"]
        folders.append({each.place[:-1] for each in tried if len(each.place) > 2})
    if len(repeated := max(folders, key=len, default=())) > 1:
        paths = listing(sorted(map(path_of, repeated)), most=3)
        work.notes.append(
            f"{work.student.name}: {paths} answer the same "
            "exercises, and were counted as one student. If they are several, give the folder "
            "that holds them."
        )


def _as_checked(question: Question, copy: Copy) -> Mark:
    check = copy.check
    if check.problem or check.status in ("not checked", "recorded"):
        return Mark("not checked", message=check.problem or "its check gave no verdict")
    if check.status != "wrong" or not check.mistake:
        return Mark(check.status)
    # A mistake that has since been dropped from the key keeps the message that the student saw.
    attempts = question.asked.attempts if isinstance(question.asked, Exercise) else []
    in_key = (each.message for each in attempts if each.name == check.mistake)
    return Mark("wrong", check.mistake, next(in_key, check.message))
