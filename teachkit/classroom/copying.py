"""Copy the course into a folder without ever overwriting or half-writing a file."""

import os
from pathlib import Path
from typing import NamedTuple

import nbformat

from teachkit.classroom.editions import derive
from teachkit.datasets import shipped
from teachkit.support.errors import InputError
from teachkit.support.saving import create_whole


class Copied(NamedTuple):
    """The names of the files, by what happened to each."""

    added: list[str]
    unchanged: list[str]  # already there, and the same as the course's
    different: list[str]  # already there, with the student's work or from another release


def course_files(edition: str = "student") -> dict[str, bytes]:
    """Return the name and content of every file in an edition."""
    folder = shipped("notebooks")
    files = {path.name: path.read_bytes() for path in sorted(folder.glob("*.csv"))}
    for path in sorted(folder.glob("[0-9][0-9]_*.ipynb")):
        notebook = derive(nbformat.read(path, as_version=4), edition)
        files[path.name] = (nbformat.writes(notebook) + "\n").encode("utf-8")
    return dict(sorted(files.items()))


def copy_course(folder: Path, edition: str = "student") -> Copied:
    """Add whichever of the course's files the folder lacks, and leave the rest alone."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder. Choose another name.")
    files = course_files(edition)
    folder.mkdir(parents=True, exist_ok=True)
    copied = Copied([], [], [])
    for name, content in files.items():
        path = folder / name
        if not os.path.lexists(path) and create_whole(path, content):
            copied.added.append(name)
        elif path.is_file() and os.access(path, os.R_OK) and path.read_bytes() == content:
            copied.unchanged.append(name)
        else:
            copied.different.append(name)
    return copied
