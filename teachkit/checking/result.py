"""What `tk.check` shows, and the record of it that is saved with the notebook."""

import html
from dataclasses import dataclass
from typing import Any, Literal

from teachkit.checking import session

Status = Literal["not attempted", "not checked", "recorded", "correct", "wrong"]

RECORD_KEY = "teachkit"
RECORD_VERSION = 2

_LOOK = {
    "not attempted": ("Not attempted.", "#888888"),
    "not checked": ("Not checked.", "#E69F00"),
    "recorded": ("Recorded.", "#0072B2"),
    "correct": ("Correct.", "#009E73"),
    "wrong": ("Not yet.", "#D55E00"),
}
_unsaved: list["Result"] = []


@dataclass(frozen=True, repr=False)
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

    def __bool__(self) -> bool:
        return self.status == "correct"

    def __repr__(self) -> str:
        return f"{_LOOK[self.status][0]} {self.message}".strip()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        _unsaved[:] = [result for result in _unsaved if result is not self]
        opening, colour = _LOOK[self.status]
        # Inside <pre>, a notebook does not typeset $...$ as mathematics.
        shown = (
            '<pre style="white-space: pre-wrap; word-break: normal; font-family: inherit; '
            f'padding: 6px 10px; border-left: 4px solid {colour}">'
            f"<strong>{opening}</strong> {html.escape(self.message)}</pre>"
        )
        return {"text/plain": repr(self), "text/html": shown}, self._record()

    def _record(self) -> dict[str, Any]:
        record = {"version": RECORD_VERSION} | vars(self)
        del record["message"]
        if self.answer is None:
            del record["answer"]
        return {RECORD_KEY: record}


def save_with_cell(result: Result) -> None:
    """Have the notebook keep a result's record, even if it is printed or never shown."""
    if shell := session.shell():
        _unsaved[:] = [each for each in _unsaved if each.exercise != result.exercise] + [result]
        shell.events.register("post_run_cell", _after_cell)  # a second time changes nothing


def _after_cell(result: Any) -> None:
    session.note_failure(result)
    while _unsaved:
        session.shell().display_pub.publish({"text/plain": ""}, _unsaved.pop(0)._record())
