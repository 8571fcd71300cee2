"""What the caller of read_table has settled, and what the reader has to tell them."""

import re
from collections import defaultdict
from numbers import Integral
from types import SimpleNamespace
from typing import Any

from pandas.api.types import is_list_like

from teachkit.support.errors import InputError, InputTypeError

OPENING_ROWS = 200  # where the separator and the header are looked for
SEPARATORS = [chr(code) for code in range(2, 128) if chr(code) not in '"\r\n']


class Options(SimpleNamespace):
    """Checks the options once, and gathers notes and doubts, so that one message has them all."""

    def __init__(self, **given: Any) -> None:
        super().__init__(**given)
        self.notes: dict[str, list[str]] = defaultdict(list)  # a sentence, and its columns
        self.doubts: dict[str, dict[Any, str]] = defaultdict(dict)  # advice, and what it settles
        for name in ("text", "numbers", "missing"):
            setattr(self, name, set(map(str, x if is_list_like(x := given[name]) else [x])))
        for name in ("skip_rows", "keep_rows"):  # A bare 3 could mean row 3 or three rows.
            rows: Any = list(x) if is_list_like(x := given[name]) else [None]
            if not all(isinstance(row, Integral) and int(row) > 0 for row in rows):
                raise InputTypeError(f"{name} is a list of row numbers, such as [2], not {x!r}.")
            setattr(self, name, set(map(int, rows)))
        is_row = self.header is False or (isinstance(self.header, Integral) and given["header"] > 0)
        for name, allowed, wanted in [
            ("header", is_row, "a row number, counting from 1, or False"),
            ("sep", self.sep in SEPARATORS, 'one character, such as ";"'),
            ("decimal", self.decimal in (".", ","), '"." or ","'),
            ("dayfirst", isinstance(self.dayfirst, bool), "True or False"),
        ]:
            if not allowed and given[name] is not None:
                raise InputError(f"{name} must be {wanted}, not {given[name]!r}.")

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
