"""Copy a course into a folder without ever losing work or half-writing a file."""

import os
from pathlib import Path
from typing import NamedTuple

import nbformat

from teachkit.atomic_files import atomic_create, atomic_write
from teachkit.authoring.course import is_untouched, keys_of, own_course, sources_in
from teachkit.authoring.editions import derive
from teachkit.checking.code import digest
from teachkit.checking.fingerprints import of_file
from teachkit.checking.keys import KEYS, SUFFIX, Key, key_files, read_key
from teachkit.support.errors import InputError, listing


class Copied(NamedTuple):
    """The names of the files, by what happened to each."""

    added: list[str]
    unchanged: list[str]  # already there, and the same as the course's
    different: list[str]  # already there, with the student's work or from another release
    updated: list[str]  # an earlier build's, in which nobody had worked


def course_files(edition: str = "student", course: Path | None = None) -> dict[str, bytes]:
    """Return the name and content of every file in an edition."""
    course = course or own_course()
    keys = keys_of(course)
    files = {name: (course / name).read_bytes() for key in keys.values() for name in key.files}
    if edition == "source":
        if not (sources := sources_in(course / "source")):
            raise InputError(f"{course} is a built course, with no folder called source inside it.")
        return dict(sorted((files | {path.name: path.read_bytes() for path in sources}).items()))
    for path, key in keys.items():
        name = f"{key.notebook}.ipynb"
        notebook = derive(nbformat.read(course / name, as_version=4), edition)
        files[name] = (nbformat.writes(notebook) + "\n").encode("utf-8")
        if not key.homework:
            # Named by its content, a newer key arrives beside the one that an old notebook needs.
            text = path.read_text(encoding="utf-8")
            files[f"{KEYS}/{key.notebook}.{digest(text)}{SUFFIX}"] = text.encode("utf-8")
    return dict(sorted(files.items()))


def copy_course(
    folder: Path, edition: str = "student", course: Path | None = None, *, update: bool = False
) -> Copied:
    """Add whichever of the course's files the folder lacks.

    With `update`, also replace what an earlier build made, where nobody has worked in it.
    """
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder. Choose another name.")
    keys = list(keys_of(course or own_course()).values())
    outdated = _outdated(folder, keys) if update and edition != "source" else set()
    copied = Copied([], [], [], [])
    for name, content in course_files(edition, course).items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not os.path.lexists(path) and atomic_create(path, content):
            copied.added.append(name)
        elif path.is_file() and os.access(path, os.R_OK) and path.read_bytes() == content:
            copied.unchanged.append(name)
        elif name in outdated:
            atomic_write(path, content)
            copied.updated.append(name)
        else:
            copied.different.append(name)
    if update:
        _remove_open_keys(folder, keys, copied.different)
        _require_current_homework(folder, keys, copied.different)
    return copied


def _outdated(folder: Path, keys: list[Key]) -> set[str]:
    """Return the notebooks that nobody has typed in, and the old data that only those use."""
    names, in_use = set(), set()
    for key in keys:
        notebook = folder / f"{key.notebook}.ipynb"
        if notebook.exists() and not is_untouched(notebook):
            in_use |= set(key.files)
            continue
        names.add(notebook.name)
        there = [name for name in key.files if (folder / name).is_file()]
        names |= {name for name in there if of_file(folder / name) in key.replaced}
    return names - in_use


def _remove_open_keys(folder: Path, keys: list[Key], different: list[str]) -> None:
    """Take away the keys that an earlier copy gave out with what is now homework."""
    homework = {key.notebook for key in keys if key.homework}
    for path in key_files(folder / KEYS) if homework else ():
        notebook = read_key(path).notebook
        is_still_needed = f"{notebook}.ipynb" in different
        if notebook in homework and not is_still_needed:
            path.unlink()
            if not any(path.parent.iterdir()):
                path.parent.rmdir()


def _require_current_homework(folder: Path, keys: list[Key], different: list[str]) -> None:
    names = {name for key in keys if key.homework for name in [f"{key.notebook}.ipynb", *key.files]}
    if stale := sorted(names.intersection(different)):
        raise InputError(
            f"{folder} has its own {listing(stale)}, kept in case of someone's work. That is not "
            "the homework as it now stands, so do not send it: copy the course to a new folder."
        )
