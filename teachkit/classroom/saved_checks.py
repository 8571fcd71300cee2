"""Read what `tk.check` left in a saved notebook, and mark its homework. No code is run."""

import json
import re
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

from teachkit.checking.exercise import Answer, Exercise
from teachkit.checking.keys import Key, exercises_in, own_keys
from teachkit.checking.marking import mark
from teachkit.checking.result import RECORD_KEY, RECORD_VERSION
from teachkit.support.errors import InputError, listing

WORST_TO_BEST = ("not attempted", "not checked", "wrong", "correct")
CHECK = re.compile(r"""^[^#\n]*\bcheck\(\s*["'](\w+)["'](?:[^#]*?\bkey=["'](\w+))?""", re.MULTILINE)
ERROR = "Their cell stopped with this error."


class Verdict(NamedTuple):
    """How one exercise stood when the notebook was saved."""

    status: str
    mistake: str | None = None
    message: str = ""


class Question(NamedTuple):
    """An exercise as the course sets it, and its column in the report."""

    column: str
    notebook: str
    exercise: Exercise
    homework: bool


class Marker:
    """Knows which exercises a course sets, and reads their verdicts from notebooks."""

    def __init__(self, keys: list[Key]) -> None:
        pairs = {(key.notebook, each.name) for key in keys for each in key.exercises}
        names = [name for _, name in pairs]
        self.questions: dict[tuple[str, str], Question] = {}
        self.columns: dict[str, Question] = {}
        for key in keys:
            for each in key.exercises:
                column = each.name if names.count(each.name) == 1 else f"{key.notebook}/{each.name}"
                question = Question(column, key.notebook, each, key.homework)
                self.questions.setdefault((each.name, each.key), question)
                self.columns[column] = question
        # A record with no key, such as any of version 1, is of teachkit's own course.
        self._own = {each.name: each.key for each in exercises_in(own_keys(), [])}

    def read(self, content: bytes) -> tuple[list[tuple[Question, Verdict]], list[str]]:
        """Return a notebook's verdicts and notes on it, or raise an InputError with the reason."""
        try:
            # Plain JSON: validating the whole notebook with nbformat would take most of the time.
            cells = [cell for cell in json.loads(content)["cells"] if cell["cell_type"] == "code"]
            records = list(_records(cells))
            code = "".join("".join(cell["source"]) for cell in cells)
            asked = [(self._question(record), record) for record in records]
            verdicts = [(each, _verdict(each, record)) for each, record in asked if each]
            not_run = [name for cell in cells for name in _answered_but_not_run(cell)]
        except InputError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError):
            raise InputError("damaged, or not a notebook") from None
        if not records and "tk.check(" in code:
            raise InputError("saved without the results of its checks; run it and save it again")
        if not records and "teachkit" not in code:
            raise InputError("not a notebook of this course")
        notes = self._left_out({record["exercise"] for each, record in asked if not each})
        if not_run:
            notes.append(f"has an answer to {listing(not_run, most=3)} whose cell was not run.")
        return verdicts, notes

    def _question(self, record: dict[str, Any]) -> Question | None:
        name = record["exercise"]
        return self.questions.get((name, record.get("key") or self._own.get(name, "")))

    def _left_out(self, names: set[str]) -> list[str]:
        known = {name for name, _ in self.questions}
        reasons = {
            "which this course does not set; is --course right?": names - known,
            "which this course sets in another version.": names & known,
        }
        return [
            f"left out {listing(sorted(name[:40] for name in these), most=3)}, {reason}"
            for reason, these in reasons.items()
            if these
        ]


def _records(cells: list[Any]) -> Iterator[dict[str, Any]]:
    """Yield each check's record, and one in place of a check that an error came before."""
    above = None  # in the first release, an answer and its check had a cell each
    for cell in cells:
        outputs, tags = cell.get("outputs", ()), cell.get("metadata", {}).get("tags", ())
        error = next((each for each in outputs if each["output_type"] == "error"), None)
        saved = [_checked(each) for each in outputs if RECORD_KEY in each.get("metadata", ())]
        checks = (
            CHECK.findall("".join(cell["source"])) if error or above or "answer" in tags else []
        )
        if above and checks and "answer" not in tags:
            error, saved = above, []
        yield from saved
        if error and "ellipsis" not in str(error["evalue"]):  # a starter's ... is no attempt
            stuck = {"status": "wrong", "mistake": error["ename"], "message": ERROR}
            unchecked = dict(checks).keys() - {record["exercise"] for record in saved}
            yield from ({"exercise": n, "key": key} | stuck for n, key in checks if n in unchecked)
        if checks or "answer" in tags:
            above = None if checks else error


def _checked(output: Any) -> dict[str, Any]:
    record = output["metadata"][RECORD_KEY]
    if record["version"] > RECORD_VERSION:
        raise InputError("saved by a newer teachkit; upgrade yours to read it")
    known = record["version"] >= 1 and record["status"] in (*WORST_TO_BEST, "recorded")
    if not known or not isinstance(record["exercise"], str):
        raise InputError("damaged in a check's record")
    shown = "".join(output.get("data", {}).get("text/plain", ""))
    return record | {"message": shown.removeprefix("Not yet. ").partition("\n")[0][:300]}


def _verdict(question: Question, record: dict[str, Any]) -> Verdict:
    status, mistake, message = record["status"], record.get("mistake"), record["message"]
    if status == "recorded":
        with warnings.catch_warnings(action="ignore"):
            result = mark(question.exercise, Answer.from_json(record["answer"]))
        status, mistake, message = result.status, result.mistake, result.message
    elif question.homework and status == "correct":  # no check of homework says so
        status = "not checked"
    if status != "wrong" or not re.fullmatch(r"\w{1,60}", mistake or ""):
        return Verdict(status)
    in_key = (each.message for each in question.exercise.attempts if each.name == mistake)
    return Verdict(status, mistake, next(in_key, message))


def _answered_but_not_run(cell: Any) -> list[str]:
    source, outputs = "".join(cell["source"]), cell.get("outputs", ())
    if "answer" not in cell.get("metadata", {}).get("tags", ()) or "..." in source:
        return []
    shown = (each.get("metadata", {}).get(RECORD_KEY, {}).get("status") for each in outputs)
    return [name for name, _ in CHECK.findall(source)] if set(shown) <= {"not attempted"} else []
