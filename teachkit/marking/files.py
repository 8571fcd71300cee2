"""Find the notebooks that a class handed in, in folders or zip files."""

import contextlib
import io
import lzma
import os
import re
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

from tqdm import tqdm

from teachkit.support.errors import InputError

MOST_MEGABYTES = 100  # of a notebook, or of a zip file inside another
MOST_UNPACKED_MEGABYTES = 5000  # of all that is read from one zip file
MOST_NESTED = 3
LAYOUT = (
    "Give a folder or a zip file with one subfolder for each student, as in class/ada/ and "
    "class/ben/, or the download from Canvas, Moodle, Blackboard or Google Classroom."
)
ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    RuntimeError,
    ValueError,
    OSError,
    MemoryError,
)
UTF_8_NAME = 0x800  # the flag on a zip file's member

Place = tuple[str, ...]  # the parts of a path below the class's folder, through any zip files


class Found(NamedTuple):
    """A notebook, or the reason that one was not read. With neither, it is any other file."""

    place: Place
    content: bytes | None = None
    saved: float = 0
    problem: str = ""


def is_hidden(name: str) -> bool:
    """Say whether a name is a program's own: checkpoints, the bin, macOS's extras in a zip."""
    return name.startswith(".") or name == "__MACOSX"


def is_work(name: str) -> bool:
    """Say whether a file could be, or hold, a notebook."""
    return name.lower().endswith((".ipynb", ".zip"))


def find(root: Path) -> Iterator[Found]:
    """Yield what is in a folder or a zip file, at any depth. Nothing is unpacked to the disk."""
    if root.is_file() and root.suffix.lower() == ".zip":
        with root.open("rb") as file:
            yield from _within_limit(_unzip(file, (), 1), ())
        return
    if not root.is_dir():
        raise InputError(f"There is no folder at {root}. {LAYOUT}")
    paths = []
    errors: list[OSError] = []
    for parent, folders, names in os.walk(root, onerror=errors.append):
        folders[:] = sorted(name for name in folders if not is_hidden(name))
        above = Path(parent).relative_to(root).parts
        # A student who handed in nothing is still a student.
        yield from (Found((*above, name, "")) for name in folders)
        paths += [Path(parent, name) for name in sorted(names) if not is_hidden(name)]
    for error in errors:
        yield _unreadable((*Path(error.filename).relative_to(root).parts, ""), error)
    for path in tqdm(paths, unit=" files", leave=False):
        yield from _read(path, path.relative_to(root).parts)


def _unreadable(place: Place, error: OSError) -> Found:
    return Found(place, problem=f"cannot be read ({error.strerror})")


def _read(path: Path, place: Place) -> Iterator[Found]:
    try:
        if not is_work(path.name):
            yield Found(place)
        # A link could lead to another student's work, and a pipe would never end.
        elif path.is_symlink() or not path.is_file():
            yield Found(place, problem="not an ordinary file")
        elif path.suffix.lower() == ".zip":
            with path.open("rb") as file:
                yield from _within_limit(_unzip(file, place, 1), place)
        elif path.stat().st_size > MOST_MEGABYTES * 1_000_000:
            yield Found(place, problem=f"larger than {MOST_MEGABYTES} MB")
        else:
            yield Found(place, path.read_bytes(), path.stat().st_mtime)
    except OSError as error:
        yield _unreadable(place, error)


def _within_limit(members: Iterator[tuple[int, Found]], place: Place) -> Iterator[Found]:
    unpacked = 0
    for size, found in members:
        unpacked += size
        if unpacked > MOST_UNPACKED_MEGABYTES * 1_000_000:
            problem = f"the rest of it: it unpacks to over {MOST_UNPACKED_MEGABYTES:,} MB"
            yield Found((*place, ""), problem=problem)
            return
        yield found


def _unzip(file: IO[bytes], place: Place, depth: int) -> Iterator[tuple[int, Found]]:
    """Yield each member, with the number of bytes that were unpacked for it."""
    try:
        archive = zipfile.ZipFile(file)
    except ZIP_ERRORS:
        yield 0, Found((*place, ""), problem="damaged, or not a zip file")
        return
    for member in tqdm(archive.infolist(), unit=" files", leave=False, delay=1):
        parts = [part for part in re.split(r"[/\\]", _name_of(member)) if part.strip(".")]
        inner = (*place, *parts, "") if member.is_dir() else (*place, *parts)
        if any(map(is_hidden, parts)) or not parts:
            continue
        if not is_work(inner[-1]):
            yield 0, Found(inner)
        elif member.file_size > MOST_MEGABYTES * 1_000_000:
            yield 0, Found(inner, problem=f"larger than {MOST_MEGABYTES} MB")
        elif inner[-1].lower().endswith(".zip") and depth == MOST_NESTED:
            yield 0, Found(inner, problem=f"inside {MOST_NESTED} other zip files")
        else:
            yield from _member(archive, member, inner, depth)


def _name_of(member: zipfile.ZipInfo) -> str:
    """Many programs write UTF-8 without the flag, and zipfile then reads it as code page 437."""
    name = member.filename
    if not member.flag_bits & UTF_8_NAME:
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name)


def path_of(place: Place) -> str:
    """Write a place as a path."""
    return "/".join(place).rstrip("/")


def _member(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, place: Place, depth: int
) -> Iterator[tuple[int, Found]]:
    try:
        with archive.open(member) as file:
            content = file.read(member.file_size)
    except ZIP_ERRORS:
        yield 0, Found(place, problem="damaged, or locked with a password")
        return
    if place[-1].lower().endswith(".zip"):
        yield len(content), Found((*place, ""))
        yield from _unzip(io.BytesIO(content), place, depth + 1)
        return
    yield len(content), Found(place, content, time.mktime((*member.date_time, 0, 0, -1)))
