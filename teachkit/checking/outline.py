"""What a lesson's own cells make. It holds no answer, so homework can carry it."""

from dataclasses import dataclass, field
from typing import Any

from teachkit.checking.code import digest
from teachkit.checking.exercise import filled
from teachkit.checking.fingerprints import Fingerprint

START = "tk.lesson("


@dataclass(frozen=True)
class Variable:
    """The value that one of the lesson's cells leaves in a variable."""

    name: str
    position: int
    """How many of the lesson's code cells have run by then."""
    made_by: str
    """The first line of the statement that made it, so that a student can find its cell."""
    fingerprint: Fingerprint
    editable: bool = False
    """Whether students are meant to have another value."""


@dataclass(frozen=True)
class Outline:
    """A lesson's code cells, the variables that they make, and those that hold answers."""

    edition: str = ""
    """A digest of the cells and the data files."""
    cells: list[str] = field(default_factory=list)
    """A digest of each code cell, other than the answers."""
    variables: list[Variable] = field(default_factory=list)
    files: dict[str, Fingerprint] = field(default_factory=dict)
    answers: list[str] = field(default_factory=list)
    """The name of each exercise's variable."""
    individual: dict[str, int] = field(default_factory=dict)
    """The variable that holds each student's own number, and the example that it starts with."""

    trials: dict[str, list[list[Any]]] = field(default_factory=dict)
    """In a homework's own copy: each function's, which would make its check too long to read."""

    def variables_at(self, position: int) -> dict[str, Variable]:
        """Return what each variable should be after so many cells, the earliest made first."""
        latest = {each.name: each for each in self.variables if each.position <= position}
        return dict(sorted(latest.items(), key=lambda item: item[1].position))

    def to_json(self) -> dict[str, Any]:
        variables = [filled(vars(each)) for each in self.variables]
        return filled(vars(self) | {"variables": variables})

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Outline":
        variables = [Variable(**{"fingerprint": {}} | each) for each in stored.get("variables", ())]
        nested: dict[str, Any] = {"variables": variables}
        return cls(**stored | nested)


def cell_digest(code: str) -> str:
    """Identify a cell by its text, less the line that the build adds to the first."""
    lines = [line.rstrip() for line in code.splitlines() if not line.startswith(START)]
    return digest("\n".join(filter(None, lines)))
