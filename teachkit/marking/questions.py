"""What a course sets. A question is its lesson and its name, whichever build handed it out."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from teachkit.authoring.course import all_keys, keys_of
from teachkit.checking.exercise import Exercise
from teachkit.checking.keys import Key, Written, open_keys, own_keys
from teachkit.marking.saved_notebook import SavedCheck, SavedNotebook


@dataclass(frozen=True, eq=False)
class Question:
    """An exercise or a written question as it now stands, and its column in the report."""

    column: str
    lesson: str
    asked: Exercise | Written
    retired: bool = False
    """Whether it has left its notebook, so that only old copies have it."""

    @property
    def name(self) -> str:
        return self.asked.name

    @property
    def points(self) -> float:
        return self.asked.points

    @property
    def label(self) -> str:
        """Its name in its notebook."""
        if isinstance(self.asked, Written):
            return f"{self.lesson} {self.name}"
        number = self.asked.number
        if self.retired:
            number = f"old {number}"
        return f"{number if '.' in number else f'{self.lesson} {number}'} {self.asked.title}"


class Course:
    """Every key that a course has had, and the questions in them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.keys: dict[str, list[Key]] = {key.notebook: [] for key in keys_of(folder).values()}
        """Each lesson's keys, the newest first."""
        self._lessons: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._homework: set[tuple[str, str]] = set()
        for key in all_keys(folder).values():
            self.keys[key.notebook].append(key)
            for each in key.exercises:
                if key.notebook not in self._lessons[each.name, each.key]:
                    self._lessons[each.name, each.key].append(key.notebook)
                if key.homework:
                    self._homework.add((each.name, each.key))
        self.questions = self._questions()
        # A record with no key, such as any of version 1, is of teachkit's own course.
        own = open_keys(own_keys(), [])
        self._own = {each.name: each.key for key in own for each in key.exercises}

    def _questions(self) -> dict[tuple[str, str], Question]:
        asked: dict[tuple[str, str], tuple[Exercise | Written, bool]] = {}
        for lesson, (current, *earlier) in self.keys.items():
            for exercise in current.exercises:
                asked[lesson, exercise.name] = exercise, False
            for key in earlier:
                # A question that has been taken out of a homework no longer counts.
                for exercise in [] if key.homework else key.exercises:
                    asked.setdefault((lesson, exercise.name), (exercise, True))
            for written in next((key.written for key in self.keys[lesson] if key.homework), []):
                asked[lesson, written.name] = written, False
        uses = Counter(name for _, name in asked)
        return {
            (lesson, name): Question(name if uses[name] == 1 else f"{lesson}/{name}", lesson, *rest)
            for (lesson, name), rest in asked.items()
        }

    def is_homework(self, check: SavedCheck) -> bool:
        """Say whether a check comes from a notebook that was built as homework."""
        return (check.exercise, check.key) in self._homework

    def lessons_with(self, check: SavedCheck, notebook: SavedNotebook, file: str) -> list[str]:
        """Return the lessons that a check could belong to: one, unless nothing tells them apart."""
        lessons = self._lessons_with(check)
        if len(lessons) < 2:
            return lessons
        of_others = [self._lessons_with(each) for each in notebook.checks]
        for narrower in (
            [each for each in lessons if each == notebook.lesson],
            [each for each in lessons if all(each in other for other in of_others if other)],
            [each for each in lessons if each in file],
        ):
            if len(narrower) == 1:
                return narrower
        return lessons

    def _lessons_with(self, check: SavedCheck) -> list[str]:
        key = check.key or self._own.get(check.exercise, "")
        return self._lessons.get((check.exercise, key), [])
