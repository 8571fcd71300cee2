"""Copy a course into a folder without ever overwriting or half-writing a file."""

import os
from pathlib import Path
from typing import NamedTuple

import nbformat

from teachkit.checking.keys import KEYS, SUFFIX
from teachkit.checking.session import digest
from teachkit.classroom.course import keys_of, own_course, sources_in
from teachkit.classroom.editions import derive
from teachkit.support.errors import InputError
from teachkit.support.saving import create_whole


class Copied(NamedTuple):
    """The names of the files, by what happened to each."""

    added: list[str]
    unchanged: list[str]  # already there, and the same as the course's
    different: list[str]  # already there, with the student's work or from another release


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


def copy_course(folder: Path, edition: str = "student", course: Path | None = None) -> Copied:
    """Add whichever of the course's files the folder lacks, and leave the rest alone."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder. Choose another name.")
    copied = Copied([], [], [])
    for name, content in course_files(edition, course).items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not os.path.lexists(path) and create_whole(path, content):
            copied.added.append(name)
        elif path.is_file() and os.access(path, os.R_OK) and path.read_bytes() == content:
            copied.unchanged.append(name)
        else:
            copied.different.append(name)
    return copied
