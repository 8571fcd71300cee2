"""A course is a folder of built notebooks, each with its key: teachkit's own, or anyone's."""

import json
import re
from pathlib import Path

import nbformat

from teachkit.checking.code import digest
from teachkit.checking.keys import EARLIER, KEYS, SUFFIX, Key, key_files, read_key
from teachkit.datasets import shipped
from teachkit.support.errors import InputError

EDITIONS = ("student", "solved", "handout")
PRIVATE = "instructor_only"  # the subfolder for homework's keys, which is never copied


def own_course() -> Path:
    """Return the folder of teachkit's own course."""
    return shipped("notebooks")


def key_path(course: Path, notebook: str, *, homework: bool) -> Path:
    """Return where a notebook's key belongs: beside it, unless the course has a folder of keys."""
    name = f"{notebook}{SUFFIX}"
    if homework:
        return course / PRIVATE / name
    return course / KEYS / name if (course / KEYS).is_dir() else course / name


def kept_source(course: Path, key: Key) -> Path:
    """Return the folder that keeps the source, and the data, of a homework with individual data."""
    return course / PRIVATE / "sources" / f"{key.notebook}.{key.outline.edition}"


def all_keys(course: Path) -> dict[Path, Key]:
    """Return every key of the notebooks in a course. Of one notebook's, the newer come first."""
    folders = [course / KEYS, course, course / PRIVATE]
    paths = [path for folder in folders for path in key_files(folder)]
    keys = {path: read_key(path) for path in paths}
    # A key that was kept by hand, as rents-old.key.json, is older than the one that a build wrote.
    paths.sort(key=lambda path: path.name != f"{keys[path].notebook}{SUFFIX}")
    for folder in folders:
        paths += reversed(key_files(folder / EARLIER))
    keys = {path: read_key(path) for path in paths}
    return {path: key for path, key in keys.items() if (course / f"{key.notebook}.ipynb").is_file()}


def current_keys(course: Path) -> dict[Path, Key]:
    """Return the key of each notebook as it now stands, in the order of the notebooks' names."""
    newest: dict[str, tuple[Path, Key]] = {}
    for path, key in all_keys(course).items():
        newest.setdefault(key.notebook, (path, key))
    return dict(newest[notebook] for notebook in sorted(newest))


def keys_of(course: Path) -> dict[Path, Key]:
    """Return the same, and refuse a folder that is not a course."""
    if keys := current_keys(course):
        return keys
    raise InputError(
        f"There is no built course in {course}. Give the folder to which teachkit build "
        f"wrote the notebooks and their {SUFFIX} files."
    )


def checksum(cells: list[nbformat.NotebookNode]) -> str:
    """Return what a notebook's metadata holds, to show later that nobody has typed in it."""
    return digest(json.dumps([cell.source for cell in cells]))


def is_untouched(path: Path) -> bool:
    """Say whether a notebook's cells are as teachkit wrote them."""
    try:
        notebook = nbformat.from_dict(json.loads(path.read_bytes()))
        for cell in notebook.cells:
            cell.source = "".join(cell.source)
        return bool(notebook.metadata.teachkit.built == checksum(notebook.cells))
    except (ValueError, AttributeError, TypeError, OSError):
        return False


def is_source(path: Path) -> bool:
    """Say whether a file is a lesson's source, and not data or a module of helpers."""
    if path.suffix == ".py":
        return bool(re.search(rb"^# ?%%", path.read_bytes().removeprefix(b"\xef\xbb\xbf"), re.M))
    return path.suffix == ".ipynb" and not re.search(rb'"built": ?"', path.read_bytes())


def sources_in(folder: Path) -> list[Path]:
    """Return the sources that lie directly in a folder."""
    return [path for path in sorted(folder.glob("[!.]*")) if path.is_file() and is_source(path)]
