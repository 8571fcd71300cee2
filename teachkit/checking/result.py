"""What `tk.check` shows, and the record of it that is saved with the notebook."""

import html
from dataclasses import dataclass
from typing import Any, Literal

Status = Literal["not attempted", "correct", "wrong"]

RECORD_KEY = "teachkit"
RECORD_VERSION = 1

_OPENING = {"not attempted": "Not attempted.", "correct": "Correct.", "wrong": "Not yet."}
_COLOUR = {"not attempted": "#888888", "correct": "#009E73", "wrong": "#D55E00"}


@dataclass(frozen=True, repr=False)
class Result:
    """The verdict on one answer. It is true only if the answer is correct."""

    exercise: str
    status: Status
    message: str = ""
    mistake: str | None = None
    """The name of the diagnosis, if the answer matched a known mistake."""

    def __bool__(self) -> bool:
        return self.status == "correct"

    def __repr__(self) -> str:
        return f"{_OPENING[self.status]} {self.message}".strip()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        # Inside <pre>, a notebook does not typeset $...$ as mathematics.
        shown = (
            '<pre style="white-space: pre-wrap; word-break: normal; font-family: inherit; '
            f'padding: 6px 10px; border-left: 4px solid {_COLOUR[self.status]}">'
            f"<strong>{_OPENING[self.status]}</strong> {html.escape(self.message)}</pre>"
        )
        record = {
            "version": RECORD_VERSION,
            "exercise": self.exercise,
            "status": self.status,
            "mistake": self.mistake,
        }
        return {"text/plain": repr(self), "text/html": shown}, {RECORD_KEY: record}
