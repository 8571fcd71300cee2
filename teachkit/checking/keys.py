"""Write and read key files, and find the one that a notebook was built with."""

import functools
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from teachkit.checking.exercise import Exercise
from teachkit.datasets import shipped
from teachkit.support.errors import InputError

KEY_VERSION = 1
SUFFIX = ".key.json"
KEYS = "keys"  # the subfolder in which `teachkit copy` keeps them out of a student's way


@dataclass(frozen=True)
class Key:
    """What `teachkit build` found out about one notebook."""

    notebook: str
    """Its file name, without .ipynb."""
    homework: bool
    files: list[str]
    """The data files that go with it."""
    exercises: list[Exercise]

    def to_text(self) -> str:
        exercises = [exercise.to_json() for exercise in self.exercises]
        stored = {"version": KEY_VERSION} | vars(self) | {"exercises": exercises}
        text = json.dumps(stored, indent=1, ensure_ascii=False, allow_nan=False)
        return re.sub(r"\n {5,}|\n {4}(?=[]}])", "", text) + "\n"  # a line for each attempt


def read_key(path: Path) -> Key:
    """Return the key in a file, or raise an InputError that says what is wrong with it."""
    try:
        return _parse(path.read_bytes())
    except InputError as reason:
        raise InputError(f"{path.name} {reason}") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OSError):
        raise InputError(f"{path.name} is damaged, or is not a key.") from None


@functools.lru_cache(maxsize=64)
def _parse(content: bytes) -> Key:
    stored = json.loads(content)
    if stored.pop("version") > KEY_VERSION:
        raise InputError("was built by a newer teachkit. Upgrade yours to read it.")
    return Key(**stored | {"exercises": list(map(Exercise.from_json, stored["exercises"]))})


def key_files(folder: Path) -> list[Path]:
    """Return a folder's keys, including any that a browser saved as "week1.key (1).json"."""
    return sorted(path for path in folder.glob("[!.]*.key*.json") if path.is_file())


def nearby_keys() -> list[Path]:
    """Return the keys beside the running notebook, newest first."""
    paths = key_files(Path()) + key_files(Path(KEYS))
    return sorted(paths, key=lambda path: -path.stat().st_mtime)


def own_keys() -> list[Path]:
    """Return the keys of teachkit's own course."""
    return key_files(shipped("notebooks"))


def exercises_in(paths: list[Path], problems: list[str]) -> Iterator[Exercise]:
    """Yield the exercises that students may check, and note each key that cannot be read."""
    for path in paths:
        try:
            key = read_key(path)
        except InputError as problem:
            problems.append(str(problem))
        else:
            yield from () if key.homework else key.exercises
