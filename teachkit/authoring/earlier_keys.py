"""Keep the key to each homework that a rebuild replaces, since it may have been handed out."""

import itertools
import re
from dataclasses import replace
from pathlib import Path

import nbformat

from teachkit.atomic_files import atomic_write
from teachkit.authoring.editions import has_tag
from teachkit.authoring.outlining import edition_of
from teachkit.checking.code import CHECK
from teachkit.checking.fingerprints import of_file
from teachkit.checking.keys import EARLIER, SUFFIX, Key, key_files, read_key
from teachkit.checking.outline import Outline, cell_digest


def keep_earlier(path: Path, new: Key, course: Path) -> None:
    """Keep a copy of a homework's key, unless the new one can mark all that it could."""
    if not path.is_file():
        return
    old = read_key(path)
    if new.homework and _handed_out(old) == _handed_out(new):
        return
    if not old.outline.edition:
        old = _upgraded(old, course)
    folder = path.parent / EARLIER
    names = [each.name for each in key_files(folder)]
    pattern = re.compile(rf"{re.escape(old.notebook)}\.(\d+){re.escape(SUFFIX)}")
    count = max((int(found[1]) for found in map(pattern.fullmatch, names) if found), default=0)
    atomic_write(folder / f"{old.notebook}.{count + 1:04}{SUFFIX}", old.to_text().encode())


def _handed_out(key: Key) -> tuple[object, ...]:
    written = [(each.name, each.placeholder) for each in key.written]
    return key.outline.edition, [each.key for each in key.exercises], written


def _upgraded(key: Key, course: Path) -> Key:
    """A key of version 1 records neither its options nor its edition, but its notebook does."""
    path = course / f"{key.notebook}.ipynb"
    if not path.is_file():
        return key
    cells = nbformat.read(path, as_version=4).cells
    options = {}
    for above, cell in itertools.pairwise(cells):
        for name, _ in CHECK.findall(cell.source) if has_tag(cell, "answer") else ():
            options[name] = re.findall(r"^- \*\*[a-z]\*\* (.*)", above.source, re.MULTILINE)
    exercises = [
        replace(each, options=options.get(each.name, [])) if each.form.kind == "choice" else each
        for each in key.exercises
    ]
    code = [cell for cell in cells if cell.cell_type == "code" and not has_tag(cell, "answer")]
    files = {name: of_file(course / name) for name in key.files if (course / name).is_file()}
    edition = edition_of([cell_digest(cell.source) for cell in code], files)
    return replace(key, exercises=exercises, outline=Outline(edition, files=files))
