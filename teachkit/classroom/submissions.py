"""Find the notebooks that a class handed in, in folders or zip files, and whose each one is."""

import io
import os
import re
import time
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import IO, NamedTuple

from tqdm import tqdm

from teachkit.support.errors import InputError

MOST_MEGABYTES = 100  # of a notebook, or of a zip file inside another
MOST_UNPACKED_MEGABYTES = 5000  # of all that is read from one zip file
MOST_NESTED = 3
LAYOUT = (
    "Give a folder or a zip file with one subfolder for each student, as in class/ada/ and "
    "class/ben/, or the download from Canvas, Moodle or Google Classroom."
)
MOODLE = re.compile(r"(.+?)_(\d+)_assignsubmission_")
CANVAS = re.compile(r"(.+?)_(?:LATE_|late_)?(\d+)_(?:\d+_|text\.|link\.)")
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)

Place = tuple[str, ...]  # the parts of a path below the class's folder, through any zip files


class Found(NamedTuple):
    """A notebook, or the reason that one was not read. With neither, it is any other file."""

    place: Place
    content: bytes | None = None
    saved: float = 0
    problem: str = ""


class Owner(NamedTuple):
    """A student's name, and the number that tells them from a namesake."""

    name: str
    number: str = ""


def is_hidden(name: str) -> bool:
    """Say whether a name is a program's own: checkpoints, the bin, macOS's extras in a zip."""
    return name.startswith(".") or name == "__MACOSX"


def _is_wanted(name: str) -> bool:
    return name.lower().endswith((".ipynb", ".zip"))


def find(root: Path) -> Iterator[Found]:
    """Yield what is in a folder or a zip file, at any depth. Nothing is unpacked to the disk."""
    if root.is_file() and root.suffix.lower() == ".zip":
        with root.open("rb") as file:
            yield from _within_limit(_unzip(file, (), 1), ())
        return
    if not root.is_dir():
        raise InputError(f"There is no folder at {root}. {LAYOUT}")
    errors: list[OSError] = []
    paths = []
    for top in sorted(path for path in root.iterdir() if not is_hidden(path.name)):
        if top.is_dir():
            yield Found((top.name, ""))  # a student who handed in nothing is still a student
        else:
            paths.append(top)
        for parent, folders, names in os.walk(top, onerror=errors.append) if top.is_dir() else ():
            folders[:] = [name for name in folders if not is_hidden(name)]
            yield from (Found((*Path(parent, n).relative_to(root).parts, "")) for n in folders)
            paths += [Path(parent, n) for n in names if _is_wanted(n) and not is_hidden(n)]
    for error in errors:
        yield _unreadable((*Path(error.filename).relative_to(root).parts, ""), error)
    for path in tqdm(paths, unit=" files", leave=False):
        yield from _read(path, path.relative_to(root).parts)


def _unreadable(place: Place, error: OSError) -> Found:
    return Found(place, problem=f"cannot be read ({error.strerror})")


def _read(path: Path, place: Place) -> Iterator[Found]:
    try:
        if not _is_wanted(path.name):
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
        parts = [part for part in re.split(r"[/\\]", member.filename) if part not in ("", ".")]
        inner = (*place, *parts, *[""] * member.is_dir())
        if any(map(is_hidden, parts)) or not parts:
            continue
        if not _is_wanted(inner[-1]):
            yield 0, Found(inner)
        elif member.file_size > MOST_MEGABYTES * 1_000_000:
            yield 0, Found(inner, problem=f"larger than {MOST_MEGABYTES} MB")
        elif inner[-1].lower().endswith(".zip") and depth == MOST_NESTED:
            yield 0, Found(inner, problem=f"inside {MOST_NESTED} other zip files")
        else:
            yield from _member(archive, member, inner, depth)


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


def owners(places: Collection[Place], notebooks: Collection[str]) -> dict[Place, Owner]:
    """Say whose each place is, where its path tells. `notebooks` are the course's own names."""
    return dict(_owners(list(places), 0, notebooks))


def _owners(
    places: list[Place], level: int, notebooks: Collection[str]
) -> Iterator[tuple[Place, Owner]]:
    named, folders = _split(places, level, notebooks)
    yield from named.items()
    for name, inside in folders.items():
        if _holds_a_class(inside, level + 1, notebooks, alone=len(folders) == 1 and not named):
            yield from _owners(inside, level + 1, notebooks)
        else:
            yield from ((place, Owner(name)) for place in inside)


def _split(
    places: list[Place], level: int, notebooks: Collection[str]
) -> tuple[dict[Place, Owner], dict[str, list[Place]]]:
    """Return the places that a course site has named after a student, and the other folders."""
    named, folders = {}, defaultdict(list)
    files = [place[level] for place in places if len(place) == level + 1]
    drive = _google_names(files, notebooks)
    for place in places:
        name, is_file = place[level], len(place) == level + 1
        if found := MOODLE.match(name) or CANVAS.match(name):
            named[place] = Owner(*found.groups())
        elif is_file and name in drive:
            named[place] = Owner(drive[name])
        elif not is_file:
            folders[re.sub(r"(?i)\.zip$", "", name)].append(place)
    return named, folders


def _holds_a_class(
    places: list[Place], level: int, notebooks: Collection[str], *, alone: bool
) -> bool:
    """Say whether a folder only wraps the students' work, as a download's own folder does."""
    named, folders = _split(places, level, notebooks)
    loose = [p for p in places if len(p) == level + 1 and p not in named and _is_wanted(p[-1])]
    people = {owner for owner in named.values() if alone or len(owner.number) > 2}
    if len(people) > max(1, len(loose)) or (alone and people and not loose):
        return True
    if not alone or loose:
        return False
    with_work = [inside for inside in folders.values() if any(_is_wanted(p[-1]) for p in inside)]
    if len(with_work) == 1:
        return _holds_a_class(with_work[0], level + 1, notebooks, alone=len(folders) == 1)
    return len(with_work) > 1


def _google_names(files: list[str], notebooks: Collection[str]) -> dict[str, str]:
    """Read "Ada Lovelace - week3.ipynb", or the same with its two halves swapped."""
    stems = {
        name: re.sub(r"\s*(\(\d+\))?\.ipynb$", "", name, flags=re.IGNORECASE) for name in files
    }
    halves = {
        name: stem.split(" - ") for name, stem in stems.items() if stem != name and " - " in stem
    }
    seen = Counter(half for parts in halves.values() for half in {parts[0], parts[-1]})

    def is_title(half: str) -> tuple[bool, bool, int]:
        return any(each in half for each in notebooks), bool(re.search(r"[\d_]", half)), seen[half]

    names = {
        name: (parts[-1] if is_title(parts[0]) > is_title(parts[-1]) else parts[0]).strip()
        for name, parts in halves.items()
    }
    return {
        file: name for file, name in names.items() if name not in ("", "Copy")
    }  # as Windows adds
