"""The options of read_table, checked once."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from pandas.api.types import is_list_like

from teachkit.support.errors import InputError, InputTypeError

OPENING_ROWS = 200  # where the separator and the header are looked for
ALLOWED_SEPARATORS = [chr(code) for code in range(2, 128) if chr(code) not in '"\r\n']


@dataclass(frozen=True)
class Options:
    """What the caller has settled. None leaves a question to the reader's rules."""

    sheet: str | None
    header: int | None
    skip_rows: set[int]
    keep_rows: set[int]
    text: set[str]
    numbers: set[str]
    missing: set[str]
    sep: str | None
    decimal: str | None
    dayfirst: bool | None
    encoding: str | None

    def __post_init__(self) -> None:
        if not (self.header is None or self.header is False or _is_row_number(self.header)):
            raise InputError(
                f"header must be a row number, counting from 1, or False, not {self.header!r}."
            )
        if self.sep is not None and self.sep not in ALLOWED_SEPARATORS:
            raise InputError(f'sep must be one character, such as ";", not {self.sep!r}.')
        if self.decimal not in (None, ".", ","):
            raise InputError(f'decimal must be "." or ",", not {self.decimal!r}.')
        if self.dayfirst is not None and not isinstance(self.dayfirst, bool):
            raise InputError(f"dayfirst must be True or False, not {self.dayfirst!r}.")


def as_row_numbers(given: Iterable[int], option: str) -> set[int]:
    """Accept only a list, because a bare 3 could mean row 3 or three rows."""
    if is_list_like(given):
        rows = list(given)
        if all(_is_row_number(row) for row in rows):
            return {int(row) for row in rows}
    raise InputTypeError(f"{option} is a list of row numbers, such as [2], not {given!r}.")


def as_strings(given: Iterable[object]) -> set[str]:
    """Accept a list of names or marks, or a single one."""
    if is_list_like(given):
        return {str(item) for item in given}
    return {str(given)}


def _is_row_number(row: Any) -> bool:
    return isinstance(row, Integral) and int(row) > 0
