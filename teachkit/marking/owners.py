"""Whose each file is: by a course site's pattern, by its folder, or by the gradebook's roster."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

from teachkit.marking.files import Place, is_work

# Each names a student and gives their id. Blackboard's comes first, as it also fits Canvas's.
BLACKBOARD = re.compile(r".+_(?P<id>(?P<name>[^_]+))_attempt_\d{4}(-\d\d){5}")
MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_")
CANVAS_ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[^\W_]+)_(\d+_|text\.|link\.)"
)
CANVAS = re.compile(r"(?P<name>.+?)_(?P<late>LATE_|late_)?(?P<id>\d\d+)_(\d+_|text\.|link\.)")
# What people and programs put after a file's name, where Google Classroom puts a student's.
NOT_NAMES = {"copy", "draft", "final", "new", "old", "untitled", "version", "answers", "homework"}
SHORTEST_ID = 4  # a shorter one could be in a file's name by chance


class Owner(NamedTuple):
    """A student's name, and the id that tells them from a namesake."""

    name: str
    id: str = ""


class Claim(NamedTuple):
    """Whose a place is, and what its path says besides."""

    owner: Owner
    level: int
    """Which part of the path names them."""
    late: bool = False


class Enrolled(NamedTuple):
    """A row of the gradebook."""

    name: str
    id: str
    other_ids: list[str]
    """Such as a login, or an address."""


def claims(
    places: list[Place], notebooks: Collection[str], roster: list[Enrolled]
) -> dict[Place, Claim]:
    """Say whose each place is, and leave out those that are unassigned."""
    found, loose = _claims(places, 0, notebooks)
    enrolled = {claim.owner: _enrolled(claim.owner, roster) for claim in set(found.values())}
    found = {place: claim._replace(owner=enrolled[claim.owner]) for place, claim in found.items()}
    for place in loose:
        if student := _named_in(place[-1].rpartition(".")[0], roster):
            found[place] = Claim(Owner(student.name, student.id), len(place) - 1)
    # One id is one student, however their name is written.
    names = {claim.owner.id: claim.owner for claim in sorted(found.values()) if claim.owner.id}
    return {
        p: claim._replace(owner=names.get(claim.owner.id, claim.owner))
        for p, claim in found.items()
    }


def _claims(
    places: list[Place], level: int, notebooks: Collection[str]
) -> tuple[dict[Place, Claim], list[Place]]:
    """Return the claims on what a folder holds, and its loose files that name nobody."""
    found, folders, loose = _sorted_out(places, level, notebooks)
    alone = len(folders) == 1 and not found
    for name, inside in folders.items():
        if _holds_a_class(inside, level + 1, notebooks, alone=alone):
            within, more = _claims(inside, level + 1, notebooks)
            found |= within
            loose += more
        else:
            found |= dict.fromkeys(inside, Claim(Owner(name), level))
    return found, loose


def _sorted_out(
    places: list[Place], level: int, notebooks: Collection[str]
) -> tuple[dict[Place, Claim], dict[str, list[Place]], list[Place]]:
    """Split a folder into what a course site has named, the other folders, and the other work."""
    named, folders, loose = {}, defaultdict(list), []
    files = [place[level] for place in places if len(place) == level + 1]
    google = _google_names(files, notebooks)
    for place in places:
        name = place[level]
        if claim := _by_pattern(name, level):
            named[place] = claim
        elif len(place) > level + 1:
            folders[re.sub(r"(?i)\.zip$", "", name)].append(place)
        elif name in google:
            named[place] = Claim(Owner(google[name]), level)
        elif is_work(name):
            loose.append(place)
    return named, folders, loose


def _by_pattern(name: str, level: int) -> Claim | None:
    for pattern in (BLACKBOARD, MOODLE, CANVAS_ANONYMOUS, CANVAS):
        if found := pattern.match(name):
            owner = Owner(found["name"], found["id"])
            return Claim(owner, level, late=bool(found.groupdict().get("late")))
    return None


def _holds_a_class(
    places: list[Place], level: int, notebooks: Collection[str], *, alone: bool
) -> bool:
    """Say whether a folder only wraps students' work, as a download's own folder does."""
    named, folders, loose = _sorted_out(places, level, notebooks)
    if not alone:  # one of several downloads
        return not loose and len({each.owner for each in named.values() if each.owner.id}) > 1
    if named:
        return True
    if loose:  # one student's folder
        return False
    with_work = [inside for inside in folders.values() if any(is_work(p[-1]) for p in inside)]
    if len(with_work) == 1:
        return _holds_a_class(with_work[0], level + 1, notebooks, alone=len(folders) == 1)
    return len(with_work) > 1


def _google_names(files: list[str], notebooks: Collection[str]) -> dict[str, str]:
    """Read "Ada Lovelace - week3.ipynb", or its halves swapped, where week3 is the course's.

    These names have no id, so two copies under one name may be namesakes, and are left out.
    """
    found = {}
    for file in files:
        stem = re.fullmatch(r"(?i)(.*)\.ipynb", file)
        halves = re.sub(r" ?\(\d+\)", "", stem[1]).split(" - ") if stem else []
        for name, notebook in [halves, halves[::-1]] if len(halves) == 2 else []:
            if notebook.removesuffix(".ipynb") in notebooks and _is_a_name(name):
                found[file] = name.strip(), notebook
    copies = Counter(found.values())
    return {file: name for file, (name, notebook) in found.items() if copies[name, notebook] == 1}


def _is_a_name(text: str) -> bool:
    is_capitalised = text[:1].isalpha() and not text[:1].islower()
    return is_capitalised and not re.search(r"\d", text) and not _words(text) & NOT_NAMES


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text).casefold()))


def _enrolled(owner: Owner, roster: list[Enrolled]) -> Owner:
    """Give an owner the gradebook's id, if just one of its rows is theirs."""
    if owner.id:
        rows = [each for each in roster if owner.id == each.id]
        rows = rows or [each for each in roster if owner.id == owner.name in each.other_ids]
        student = rows[0] if len(rows) == 1 else None
    else:
        student = _named_in(owner.name, roster)
    return Owner(owner.name, student.id) if student else owner


def _named_in(text: str, roster: list[Enrolled]) -> Enrolled | None:
    """Return the only student whose whole name, or one of whose ids, a text has."""
    words = _words(text)

    def has(name: str) -> bool:
        return bool(_words(name)) and _words(name) <= words

    def has_id(name: str) -> bool:
        return name.casefold() == text.casefold() or (len(name) >= SHORTEST_ID and has(name))

    rows = [s for s in roster if has(s.name) or any(map(has_id, [s.id, *s.other_ids]))]
    return rows[0] if len(rows) == 1 else None
