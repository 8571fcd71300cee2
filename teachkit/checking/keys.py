"""Write and read key files, and find the one that a notebook was built with."""

import functools
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from teachkit.checking.exercise import Exercise, filled
from teachkit.checking.outline import Outline
from teachkit.datasets import shipped
from teachkit.support.errors import InputError

KEY_VERSION = 2
SUFFIX = ".key.json"
KEYS = "keys"  # the subfolder that keeps them out of a student's way
EARLIER = "earlier"  # beside a key: the subfolder for those that it has replaced


@dataclass(frozen=True)
class Written:
    """A question that is answered in words, and marked by a person."""

    name: str
    placeholder: str = ""
    """What its cell says until a student writes there."""
    points: float = 1
    model_answer: str = ""


@dataclass(frozen=True)
class Key:
    """What `teachkit build` found out about one notebook."""

    notebook: str
    """Its file name, without .ipynb."""
    homework: bool
    files: list[str]
    """The data files that go with it."""
    exercises: list[Exercise]
    outline: Outline = field(default_factory=Outline)
    written: list[Written] = field(default_factory=list)
    title: str = ""
    built_from: str = ""
    """A digest of the source, its data, its notebook and the release that built it."""
    replaced: list[str] = field(default_factory=list)
    """The fingerprints of the data files that earlier builds handed out."""

    def to_text(self) -> str:
        nested = {
            "exercises": [exercise.to_json() for exercise in self.exercises],
            "outline": self.outline.to_json(),
            "written": [filled(vars(question)) for question in self.written],
        }
        stored = {"version": KEY_VERSION} | vars(self) | nested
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
    nested: dict[str, Any] = {
        "exercises": [Exercise.from_json(each) for each in stored["exercises"]],
        "outline": Outline.from_json(stored.get("outline", {})),
        "written": [Written(**each) for each in stored.get("written", ())],
    }
    return Key(**stored | nested)


def key_files(folder: Path) -> list[Path]:
    """Return a folder's keys, including any that a browser saved as "week1.key (1).json"."""
    return sorted(path for path in folder.glob("[!.]*.key*.json") if path.is_file())


def nearby_keys() -> list[Path]:
    """Return the keys beside the running notebook, newest first."""
    paths = key_files(Path()) + key_files(Path(KEYS))
    return sorted(paths, key=lambda path: -path.stat().st_mtime)


def own_keys() -> list[Path]:
    """Return the keys of teachkit's own course, and then of the exercises that have left it."""
    folder = shipped("notebooks") / KEYS
    return key_files(folder) + key_files(folder / EARLIER)


def open_keys(paths: list[Path], problems: list[str]) -> Iterator[Key]:
    """Yield the keys that students may check against, and note each that cannot be read."""
    for path in paths:
        try:
            key = read_key(path)
        except InputError as problem:
            problems.append(str(problem))
            continue
        if not key.homework:
            yield key
