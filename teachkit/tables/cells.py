"""How people spell numbers, dates and missing values, and one column of such cells.

A cell's shape is its text with each digit made a 9, except for a zero that opens a run of digits:
12.50 has the shape 99.99, and 007 has 099. A million cells have few shapes, so all can be judged.
"""

import functools
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from teachkit.tables.options import Options

BLOCK = 100_000
# These mean missing even among text. The other marks do so only among numbers or dates.
NEVER_TEXT = {"NA", "NaN", "<NA>", "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!"}
_WORDS = ["NA", "N/A", "N.A.", "NaN", "NULL", "MISSING"]
MISSING_MARKS = {case(word) for word in _WORDS for case in (str.upper, str.lower, str.title)}
MISSING_MARKS |= NEVER_TEXT | {"", "-", "--", "–", "—", ".", "..", "...", "?", "*", "***", ":"}


def _number(decimal: str, thousands: str) -> str:
    groups = "|".join(rf"(?:[{mark}]\d{{3}})+" for mark in (thousands, " \xa0\u202f", "'’"))
    digits = rf"(?:(?:\d+|[1-9]\d{{0,2}}(?:{groups}))(?:[{decimal}]\d*)?|[{decimal}]\d+)"
    return rf"[-+−–]?(?:{digits}(?:[eE][-+]?\d+)?|(?i:inf|infinity))"


NUMBER_WITH = {".": re.compile(_number(".", ",")), ",": re.compile(_number(",", "."))}
NUMBER = re.compile("|".join(pattern.pattern for pattern in NUMBER_WITH.values()))
_UNIT = r"[%$€£¥)-]|°[CF]?|[kcmµμn]?[gm][²³\d]?|m[lLs]|lbs?|oz|ft|in|min|yrs?|\s[^\W\d][^\s\d]*"
AMOUNT = re.compile(
    rf"(?P<sign>[-−–]?)(?P<prefix>[$€£¥(]?)\s?(?P<number>{NUMBER.pattern})\s?(?P<unit>{_UNIT})?"
)
# As a float, a code would lose its first zero or its last digit.
CODE = re.compile(r"0\d+|0\d\.\d{4}|[-+]?(\d{16,}|\d+([.,]\d{3}){5,})")
_DAY = r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-./]\d\d?[-./]\d{4}|(\d\d?/\d\d?/|\d\d[-.]\d\d[-.])\d\d"
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NAMED = rf"\d\d?[- ]?{_MONTH}[- ]?\d\d(?:\d\d)?|{_MONTH} \d\d?,? \d{{4}}"
DATE = re.compile(rf"({_DAY}|{_NAMED})(?:(?:,? |T)\d\d?:\d\d.*)?")
TIME = re.compile(r"(?:-?\d{1,4} days?,? \+?)?\d{1,6}:\d\d:\d\d(?:\.\d+)?")
SUMMARY_WORD = re.compile(
    r"(?i)\b((sub)?total[es]?|totaal|s[uo]mm?[ae]?|(ins)?gesamt|overall|all|means?|averages?|avg|"
    r"median|mittelwert|durchschnitt|moyenne|media|promedio|sd|s\.d|st\w*\.? ?dev\w*|variance|"
    r"min|max|minimum|maximum|range|count)\b"
)


@functools.lru_cache(maxsize=10_000)
def is_value(cell: str) -> bool:
    """Is this an amount, a date or a time, and so more likely data than a name?"""
    return any(pattern.fullmatch(cell) for pattern in (AMOUNT, DATE, TIME))


def has_value(cells: Iterable[str]) -> bool:
    return any(map(is_value, cells))


def is_word(cell: str) -> bool:
    return cell not in MISSING_MARKS and not is_value(cell)


def is_remark(cells: list[str]) -> bool:
    return bool(re.match("#|.*:$", next(filter(None, cells), "")))


def shown(cells: list[str]) -> str:
    text = ", ".join(filter(None, cells))
    return repr(text if len(text) <= 60 else f"{text[:60]}…")


def as_text(cell: float | str) -> str:
    # macOS may store é as two characters, which would make one category into two.
    if isinstance(cell, str):
        return unicodedata.normalize("NFC", cell.strip())
    return repr(cell).removesuffix(".0")


def to_shapes(text: bytes) -> Iterator[bytes]:
    """Yield the text's shape, in blocks small enough to stay in the processor's cache."""
    for start in range(0, len(text), BLOCK):
        before = text[start - 1 : start] or b" "
        codes = np.frombuffer(before + text[start : start + BLOCK], dtype=np.uint8)
        is_digit = (codes >= ord("0")) & (codes <= ord("9"))
        to_nine = is_digit[1:] & (is_digit[:-1] | (codes[1:] != ord("0")))
        yield (codes[1:] + to_nine * (ord("9") - codes[1:])).tobytes()


class Cells:
    """One column of a file: the shape of every cell and, once they are read, the cells."""

    values: np.ndarray  # numbers where the parser or the workbook has them, and otherwise text
    amounts: np.ndarray  # if it holds amounts: each cell's number, without its unit
    decimal = ""  # its decimal mark, unless that is in doubt

    def __init__(self, name: str, shapes: Any, rows: np.ndarray, options: Options, verbatim: bool):
        self.name, self.rows, self.options, self.verbatim = name, rows, options, verbatim
        self.codes, written = pd.factorize(shapes[rows - 1])
        self.shapes = list(map(as_text, written := written.tolist()))
        self.padded = self.shapes != written
        # The caller's marks count too, unless other cells share their shape, as with -999.
        marks = MISSING_MARKS | {mark for mark in options.missing if not re.search(r"\d", mark)}
        self.marks = marks.intersection(self.shapes)
        self.known = [shape for shape in self.shapes if shape not in marks]
        self.filled = ~self.where(marks.__contains__)
        self.holds_amounts = not verbatim and self.mostly(AMOUNT)
        self.parts = [p for s in self.known if self.holds_amounts and (p := AMOUNT.fullmatch(s))]
        self.numbers = [part["number"] for part in self.parts]

    def shape(self, place: int) -> str:
        return self.shapes[self.codes[place]]

    def where(self, test: Callable[[str], object]) -> np.ndarray:
        """For each row, whether its shape passes the test."""
        passes = np.fromiter(map(bool, map(test, self.shapes)), dtype=bool)
        return passes.take(self.codes) if passes.any() else np.zeros(len(self.codes), dtype=bool)

    def all(self, pattern: re.Pattern[str] | str) -> bool:
        return all(map(re.compile(pattern).fullmatch, self.known))

    def mostly(self, pattern: re.Pattern[str]) -> bool:
        """Are at least half of the filled cells spelt like this?"""
        return 2 * np.count_nonzero(self.where(pattern.fullmatch)) >= self.filled.sum() > 0

    def text(self, marks: set[str]) -> np.ndarray:
        """Return the cells as text, with NaN for these marks, the caller's and empty cells."""
        codes, distinct = pd.factorize(self.values)
        gaps = {"", *marks, *self.options.missing}
        return np.array([np.nan if c in gaps else c for c in map(as_text, distinct)], object)[codes]

    def cite(self, rows: np.ndarray) -> str:
        """Quote the first of these rows."""
        first = int(np.argmax(rows))
        return f"{as_text(self.values.item(first))[:40]!r} in row {self.rows[first]}"
