"""Mark one homework for a whole class: choose each student's answer, and give it its points."""

import contextlib
import functools
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from teachkit.checking.code import CHECK
from teachkit.checking.exercise import Answer, Exercise
from teachkit.checking.keys import Key, Written
from teachkit.checking.trials import show
from teachkit.marking.files import path_of
from teachkit.marking.handed_in import Copy, Work
from teachkit.marking.questions import Course, Question
from teachkit.marking.recorded_answer import DAMAGE, SetAside, names_read, verdict_on
from teachkit.marking.saved_notebook import SavedCheck
from teachkit.marking.students import Mark
from teachkit.support.errors import listing

MISSING = "its cell, or its check, is not in the notebook"
NUMBER = re.compile(r"-?[0-9]{1,30}")


class OwnKeys:
    """Each student's key to a homework with individual data, worked out when first needed."""

    def __init__(self, course: Course, numbers: set[str]) -> None:
        self.course = course
        self.numbers = {int(each) for each in numbers if NUMBER.fullmatch(each)}
        self.made: dict[str, dict[int, Key | str]] = {}

    def key_for(self, number: str, key: Key) -> Key:
        """Return a build's key as it is for one student, or raise SetAside."""
        if not key.outline.individual:
            return key
        if not NUMBER.fullmatch(number):
            raise SetAside("the student's own number was not given")
        if key.built_from not in self.made:
            from teachkit.authoring.individual import keys_for  # slow to import, and seldom needed

            self.made[key.built_from] = keys_for(self.numbers, key, self.course.folder)
        own = self.made[key.built_from][int(number)]
        if isinstance(own, str):
            raise SetAside(f"with the number {number}, the source stops at {own[:200]}")
        return own


def mark_homework(lesson: str, works: list[Work], course: Course) -> list[str]:
    """Give a mark on every question to each student who handed it in, and return any notes."""
    questions = [q for q in course.questions.values() if q.lesson == lesson and not q.retired]
    works = [work for work in works if lesson in work.notebooks]
    users: dict[str, list[str]] = defaultdict(list)
    for work in works:
        work.student.handed_in[lesson] = work.notebooks[lesson]
        work.student.numbers[lesson] = _numbers_used(work, questions)
        for number in work.student.numbers[lesson]:
            users[number].append(work.student.name)
        _note_repeats(work, lesson)
    own_keys = OwnKeys(course, set(users))
    for work in works:
        _mark_student(work, questions, course.keys[lesson], own_keys)
    return [
        f"{listing(names, quote=False)} used the same number, {number[:30]}, in {lesson}."
        for number, names in users.items()
        if len(names) > 1
    ]


def _numbers_used(work: Work, questions: list[Question]) -> set[str]:
    chosen = (_run_last(work.copies.get(question, [])) for question in questions)
    return {copy.check.number for copy in chosen if copy and copy.check.number}


def _mark_student(
    work: Work, questions: list[Question], keys: list[Key], own_keys: OwnKeys
) -> None:
    answers: dict[str, tuple[Question, Mark]] = {}  # by variable, for the exercises so far
    for question in questions:
        if isinstance(question.asked, Written):
            mark = _of_writing(question, question.asked, work)
        else:
            copy = _run_last(work.copies.get(question, []))
            mark = _of_exercise(question.asked, copy, answers, keys, own_keys)
            answers[question.asked.variable] = question, mark
        work.student.marks[question.column] = mark


def _note_repeats(work: Work, lesson: str) -> None:
    if len(places := work.notebooks[lesson]) > 1:
        work.notes.append(
            f"{work.student.name}: handed in {lesson} as {listing(map(path_of, places), most=3)}. "
            "For each question, the answer that was run last counts."
        )


def _run_last(copies: list[Copy]) -> Copy | None:
    """Choose among the cells, in one file or several, that answer an exercise."""
    tried = [each for each in copies if each.check.status != "not attempted" or each.check.problem]
    if not tried:
        return copies[0] if copies else None
    latest = _latest(tried)
    for copy in latest:
        if copy.check.problem:
            return copy
    first = latest[0]
    if any(_differ(each.check, first.check) for each in latest):
        problem = "two copies differ, and neither says which was run last"
        return first._replace(check=replace(first.check, problem=problem))
    return first


def _latest(copies: list[Copy]) -> list[Copy]:
    """Return the copy that was run last, and any that tie with it."""
    if last_run := max(each.check.time for each in copies):
        return [each for each in copies if each.check.time == last_run]
    # Old records have no time. Go by their files', and within one file by the cells' numbers.
    last_saved = max(each.saved for each in copies)
    newest = [each for each in copies if each.saved == last_saved]
    if len({each.place for each in newest}) > 1:
        return newest
    last_count = max(each.check.count for each in newest)
    return [each for each in newest if each.check.count == last_count]


def _differ(first: SavedCheck, second: SavedCheck) -> bool:
    return (first.status, first.answer) != (second.status, second.answer)


def _of_exercise(
    exercise: Exercise,
    copy: Copy | None,
    answers: dict[str, tuple[Question, Mark]],
    keys: list[Key],
    own_keys: OwnKeys,
) -> Mark:
    if copy is None:
        return Mark("not checked", message=MISSING)
    check = copy.check
    work = CHECK.split(check.code)[0].strip()
    mark = Mark("not attempted", earned=0, work=work, where=(copy.place, check.cell))
    if check.status == "not attempted" and not check.problem:
        return mark
    for_student = functools.partial(own_keys.key_for, check.number)
    try:
        mark.value = _recorded_value(check, exercise)
        result = verdict_on(check, keys, for_student)
        _require_earlier_answers(check, answers, is_right=bool(result))
    except SetAside as reason:
        mark.expected = _expected(exercise, keys[0], for_student)
        return replace(mark, status="not checked", message=str(reason), earned=None)
    mark.expected = "" if result else _expected(exercise, keys[0], for_student)
    credits = {each.name: each.credit for each in exercise.attempts}
    share = 1 if result else credits.get(result.mistake or "", 0)
    mark = replace(mark, status=result.status, mistake=result.mistake, message=result.message)
    return replace(mark, earned=share * exercise.points)


def _require_earlier_answers(
    check: SavedCheck, answers: dict[str, tuple[Question, Mark]], *, is_right: bool
) -> None:
    """An earlier slip could be all that is wrong with an answer, or could cancel its own."""
    for variable in sorted(names_read(check) & answers.keys()):
        question, earlier = answers[variable]
        if earlier.status == "wrong" or (earlier.status != "correct" and not is_right):
            raise SetAside(f"builds on {variable}, from {question.name}, which is not right")


def _recorded_value(check: SavedCheck, exercise: Exercise) -> str:
    if check.status != "recorded":
        return ""
    with contextlib.suppress(*DAMAGE):
        return _in_short(Answer.from_json(check.answer or {}), exercise)
    return ""


def _expected(exercise: Exercise, key: Key, for_student: Callable[[Key], Key]) -> str:
    with contextlib.suppress(SetAside):
        own = next(each for each in for_student(key).exercises if each.name == exercise.name)
        return _in_short(own.right, own)
    return ""


def _in_short(answer: Answer, exercise: Exercise) -> str:
    """Write a value, a function's first result, a letter, or the names of a model's terms."""
    if exercise.form.kind not in ("value", "function"):
        return answer.text[:200]
    values = answer.parts[0].values
    rounded = [float(f"{value:.4g}") for value in values.flat[:6]]
    return show(rounded[0] if values.ndim == 0 else rounded)


def _of_writing(question: Question, asked: Written, work: Work) -> Mark:
    """A person marks it, unless nothing was written. Copies that differ are all shown."""
    found = work.writings.get(question)
    if not found:
        return Mark("not checked", message="its cell is not in the notebook")
    files = {each.text.replace(asked.placeholder, "").strip(): place[-1] for each, place in found}
    files.pop("", None)
    text = "".join(files)
    if len(files) > 1:
        text = "\n\n".join(f"In {name}:\n{words}" for words, name in files.items())
    writing, place = found[-1]
    if not text:
        return Mark("not attempted", earned=0, where=(place, writing.cell))
    return Mark("written", work=text, where=(place, writing.cell))
