"""What a key holds for one exercise: the results of its solution and of each mistake."""

from dataclasses import dataclass, field
from typing import Any, Literal

from teachkit.checking.numbers import Numbers

Kind = Literal["value", "model", "function", "text", "choice"]


@dataclass(frozen=True)
class Form:
    """All that is needed to read an answer. It gives nothing away, so homework can carry it."""

    kind: Kind
    wanted: str = ""
    """Such as "one number", or a choice's letters."""
    trials: list[list[Any]] = field(default_factory=list)
    """The arguments of each call of a function, encoded."""
    names: list[str] = field(default_factory=list)
    """What the cells above define, which a function may rely on."""

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Form":
        return cls(**known_fields(cls, stored))


@dataclass(frozen=True)
class Answer:
    """An answer, reduced to what it is judged by."""

    parts: list[Numbers] = field(default_factory=list)
    """One for a value, one for each trial of a function, and several for a model."""
    text: str = ""
    """A letter or a word; for a model, the names of its coefficients."""
    uses: list[str] = field(default_factory=list)
    """The names in the code behind it."""

    def has(self, name: str) -> bool:
        """Say whether the code has a name: "inv" alone or after a dot, ".rss" only after one."""
        return name in self.uses or f".{name}" in self.uses

    def to_json(self) -> dict[str, Any]:
        return filled(vars(self) | {"parts": [part.to_json() for part in self.parts]})

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Answer":
        parts = [Numbers.from_json(part) for part in stored.get("parts", ())]
        return cls(parts, str(stored.get("text", "")), list(map(str, stored.get("uses", ()))))


@dataclass(frozen=True)
class Attempt:
    """A mistake, or another valid method, and what to tell a student who used it."""

    name: str
    message: str
    answer: Answer
    accepted: bool = False
    uses: str = ""
    """A name that the student's code must contain, where the result alone cannot tell."""
    credit: float = 0
    """The share of the points that a mistake earns."""

    @property
    def is_solution(self) -> bool:
        return not self.name


@dataclass(frozen=True)
class Exercise:
    """One entry of a key."""

    name: str
    key: str
    """Tells this exercise from any other of the same name."""
    number: str
    title: str
    form: Form
    right: Answer
    attempts: list[Attempt] = field(default_factory=list)
    tolerance: float | None = None
    """The relative error allowed. None allows for rounding."""
    compare: str = ""
    """What must agree besides: a table's "labels", a model's "coefficients" or "errors"."""
    rows: list[int] = field(default_factory=list)
    """How many rows the solution's data have, to recognise a slip in n."""
    arguments: list[str] = field(default_factory=list)
    """The names of a function's arguments."""
    variable: str = ""
    """The name that students give their answer."""
    position: int = 0
    """How many of the lesson's code cells stand above it."""
    inputs: list[str] = field(default_factory=list)
    """The lesson's variables, data files and earlier answers that the solution rests on."""
    points: float = 1
    options: list[str] = field(default_factory=list)
    """For homework: the text of each option of a choice."""
    solution: str = ""
    """For homework: the solution's code."""
    explanation: str = ""
    """For homework: the text that goes with the solution."""

    def to_json(self) -> dict[str, Any]:
        attempts = [filled(vars(a) | {"answer": a.answer.to_json()}) for a in self.attempts]
        nested = {"form": filled(vars(self.form)), "right": self.right.to_json()}
        return filled(vars(self) | nested | {"attempts": attempts})

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Exercise":
        attempts = [
            Attempt(**{"message": ""} | each | {"answer": Answer.from_json(each["answer"])})
            for each in stored.get("attempts", ())
        ]
        form, right = Form.from_json(stored["form"]), Answer.from_json(stored["right"])
        nested: dict[str, Any] = {"form": form, "right": right, "attempts": attempts}
        return cls(**stored | nested)


def filled(fields: dict[str, Any]) -> dict[str, Any]:
    """Leave out the fields that are empty. A tolerance of 0.0, or 0.0 points, is not."""
    return {name: value for name, value in fields.items() if value or type(value) is float}


def known_fields(dataclass: Any, stored: dict[str, Any]) -> dict[str, Any]:
    """Leave out what an earlier release stored and this one has no use for."""
    return {name: value for name, value in stored.items() if name in dataclass.__dataclass_fields__}
