"""A course is a folder of built notebooks, each with its key: teachkit's own, or anyone's."""

import re
from pathlib import Path

from teachkit.checking.keys import SUFFIX, Key, key_files, read_key
from teachkit.datasets import shipped
from teachkit.support.errors import InputError

EDITIONS = ("student", "solved", "handout")
PRIVATE = "instructor_only"  # the subfolder for homework's keys, which is never copied


def own_course() -> Path:
    """Return the folder of teachkit's own course."""
    return shipped("notebooks")


def keys_of(course: Path) -> dict[Path, Key]:
    """Return the key of each notebook in a course, in the order of the notebooks' names."""
    keys = {path: read_key(path) for path in key_files(course) + key_files(course / PRIVATE)}
    kept = [each for each in keys.items() if (course / f"{each[1].notebook}.ipynb").is_file()]
    if not kept:
        raise InputError(
            f"There is no built course in {course}. Give the folder to which teachkit build "
            f"wrote the notebooks and their {SUFFIX} files."
        )
    return dict(sorted(kept, key=lambda each: each[1].notebook))


def is_source(path: Path) -> bool:
    """Say whether a file is a lesson's source, and not data or a module of helpers."""
    if path.suffix == ".py":
        return bool(re.search(rb"^# ?%%", path.read_bytes().removeprefix(b"\xef\xbb\xbf"), re.M))
    return path.suffix == ".ipynb" and not re.search(rb'"built": ?"', path.read_bytes())


def sources_in(folder: Path) -> list[Path]:
    """Return the sources that lie directly in a folder."""
    return [path for path in sorted(folder.glob("[!.]*")) if path.is_file() and is_source(path)]
