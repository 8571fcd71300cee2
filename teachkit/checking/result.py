"""What `tk.check` shows, and the record of it that is saved with the notebook."""

import html
from dataclasses import dataclass, field
from typing import Any, Literal

Status = Literal["not attempted", "not checked", "recorded", "correct", "wrong"]

RECORD_KEY = "teachkit"
RECORD_VERSION = 3
NOT_ATTEMPTED = "Replace the ... with your answer, and run it."
RUN_ABOVE = "In JupyterLab, Run → Run All Above Selected Cell does that."
AMBER = "#E69F00"

_LOOK = {
    "not attempted": ("Not attempted.", "#888888"),
    "not checked": ("Not checked.", AMBER),
    "recorded": ("Recorded.", "#0072B2"),
    "correct": ("Correct.", "#009E73"),
    "wrong": ("Not yet.", "#D55E00"),
}


class NotReady(Exception):
    """Something outside the answer must be put right before it can be judged."""


@dataclass(repr=False)
class Result:
    """The verdict on one answer. It is true only if the answer is correct."""

    exercise: str
    status: Status
    message: str = ""
    mistake: str | None = None
    """The name of the diagnosis, if the answer matched a known mistake."""
    key: str | None = None
    """Which exercise of that name it was."""
    answer: dict[str, Any] | None = None
    """For homework, the answer as it is saved for marking."""
    run: dict[str, Any] = field(default_factory=dict, compare=False)
    """When its cell was run and with what code; for homework, also on what data."""
    _shown: bool = field(default=False, init=False, compare=False)
    _saved: bool = field(default=False, init=False, compare=False)

    def __bool__(self) -> bool:
        return self.status == "correct"

    def __repr__(self) -> str:
        return f"{_LOOK[self.status][0]} {self.message}".strip()

    def __str__(self) -> str:
        self._shown = True  # by print
        return repr(self)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        self._shown = self._saved = True
        opening, colour = _LOOK[self.status]
        return boxed(opening, self.message, colour), record_of(self)


def record_of(result: Result) -> dict[str, Any]:
    """Return the metadata that Jupyter saves with a result."""
    record: dict[str, Any] = {
        "version": RECORD_VERSION,
        "exercise": result.exercise,
        "status": result.status,
        "mistake": result.mistake,
        "key": result.key,
    }
    if result.answer is not None:
        record["answer"] = result.answer
    return {RECORD_KEY: record | result.run}


def still_to_show(result: Result) -> tuple[dict[str, str], dict[str, Any]] | None:
    """Return the output that puts a result in view once, and saves it, unless its cell has."""
    if result._saved:
        return None
    if result._shown:
        return {"text/plain": ""}, record_of(result)
    return result._repr_mimebundle_()


def boxed(opening: str, message: str, colour: str) -> dict[str, str]:
    """Return a message as plain text and as HTML."""
    # Inside <pre>, a notebook does not typeset $...$ as mathematics.
    page = (
        '<pre style="white-space: pre-wrap; word-break: normal; font-family: inherit; '
        f'padding: 6px 10px; border-left: 4px solid {colour}">'
        f"<strong>{opening}</strong> {html.escape(message)}</pre>"
    )
    return {"text/plain": f"{opening} {message}".strip(), "text/html": page}
