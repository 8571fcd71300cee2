"""What the caller of read_table has settled, checked once."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from teachkit.support.errors import InputError, InputTypeError


@dataclass
class Options:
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
        header, sep = self.header, self.sep
        is_row = isinstance(header, Integral) and (header > 0 or header is False)
        is_separator = isinstance(sep, str) and len(sep.encode()) == 1 and sep not in '"\r\n'
        for name, allowed, wanted in [
            ("header", is_row, "a row number, counting from 1, or False"),
            ("sep", is_separator, 'one character, such as ";"'),
            ("decimal", self.decimal in (".", ","), '"." or ","'),
            ("dayfirst", isinstance(self.dayfirst, bool), "True or False"),
            ("encoding", isinstance(self.encoding, str), 'a name, such as "cp1250"'),
        ]:
            if not allowed and getattr(self, name) is not None:
                raise InputError(f"{name} must be {wanted}, not {getattr(self, name)!r}.")

    @property
    def need_each_row(self) -> bool:
        """Is there a choice that pandas cannot be left to apply to the file as it stands?"""
        return bool(self.skip_rows or self.encoding or self.sheet)


def row_numbers(name: str, given: Any) -> set[int]:
    """Check a list of rows. A bare 3 could mean the third row or three rows, so it is refused."""
    rows: list[Any] = list(given) if isinstance(given, Iterable) else [None]
    if not all(isinstance(row, Integral) and int(row) > 0 for row in rows):
        raise InputTypeError(
            f"{name} must be a list of row numbers, counting from 1, such as [2, 62], "
            f"not {given!r}."
        )
    return set(rows)


def words(given: Any) -> set[str]:
    """Take one name or mark, or several."""
    several = isinstance(given, Iterable) and not isinstance(given, str)
    return set(map(str, given if several else [given]))
