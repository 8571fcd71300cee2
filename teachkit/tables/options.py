"""What the caller of read_table has settled, and what the reader has to tell them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from numbers import Integral
from typing import Any

from teachkit.support.errors import InputError, InputTypeError

OPENING_ROWS = 200  # where the separator and the header are looked for


class Options:
    """Checks the options once, and gathers notes and doubts, so that one message has them all."""

    def __init__(self, **given: Any) -> None:
        self.sheet, self.header, self.sep = given["sheet"], given["header"], given["sep"]
        self.decimal, self.dayfirst = given["decimal"], given["dayfirst"]
        self.skip_rows, self.keep_rows = (_rows(n, given[n]) for n in ("skip_rows", "keep_rows"))
        self.text, self.numbers = _words(given["text"]), _words(given["numbers"])
        self.missing, self.encoding = _words(given["missing"]), given["encoding"]
        is_row = self.header is False or (isinstance(self.header, Integral) and given["header"] > 0)
        is_separator = self.sep in [chr(code) for code in range(2, 128) if chr(code) not in '"\r\n']
        for name, allowed, wanted in [
            ("header", is_row, "a row number, counting from 1, or False"),
            ("sep", is_separator, 'one character, such as ";"'),
            ("decimal", self.decimal in (".", ","), '"." or ","'),
            ("dayfirst", isinstance(self.dayfirst, bool), "True or False"),
        ]:
            if not allowed and given[name] is not None:
                raise InputError(f"{name} must be {wanted}, not {given[name]!r}.")
        self.notes: dict[str, list[str]] = defaultdict(list)  # a sentence, and its columns
        self.doubts: dict[str, dict[Any, str]] = defaultdict(dict)  # advice, and what it settles

    def note(self, sentence: str, *columns: str) -> None:
        self.notes[sentence] += columns

    def doubt(self, column: str, cause: str, advice: str) -> None:
        """Record a doubt about a column. The advice may name a list, as `{text}`."""
        self.doubts[advice][column] = f"Column {column!r} {cause}."

    def doubt_row(self, row: int, cause: str) -> None:
        if row not in self.keep_rows:
            advice = "Add {skip_rows} to leave that out, or {keep_rows} if it is data."
            self.doubts[advice][row] = f"Row {row} {cause}."

    def refuse_if_in_doubt(self) -> None:
        lines = []
        for advice, causes in self.doubts.items():
            # A list repeats what was given before, because it is pasted in its place.
            names = re.findall(r"{(\w+)}", advice)
            lists = {name: f"{name}={sorted({*causes, *getattr(self, name)})}" for name in names}
            lines += [*list(causes.values())[:12], advice.format(**lists) + "\n"]
        if lines:
            raise InputError("\n".join(lines).strip())


def _rows(name: str, given: Any) -> set[int]:
    """Check a list of rows. A bare 3 could mean the third row or three rows, so it is refused."""
    rows: list[Any] = list(given) if isinstance(given, Iterable) else [None]
    if not all(isinstance(row, Integral) and int(row) > 0 for row in rows):
        raise InputTypeError(f"{name} must be a list of row numbers, such as [2], not {given!r}.")
    return set(map(int, rows))


def _words(given: Any) -> set[str]:
    several = isinstance(given, Iterable) and not isinstance(given, str)
    return set(map(str, given if several else [given]))
