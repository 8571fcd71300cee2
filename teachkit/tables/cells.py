"""How people spell numbers, dates and missing values, and one column of such cells.

A cell's shape is its text with each digit made a 9, except for a zero that opens a run of digits:
12.50 has the shape 99.99, and 007 has 099. A million cells have few shapes, so all can be judged.
"""

import functools
import re
import unicodedata
from collections.abc import Callable

import numpy as np
import pandas as pd

BLOCK_BYTES = 100_000  # small enough to stay in the processor's cache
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
# A number would lose a leading zero, or the last digits of a very long code.
CODE = re.compile(r"0\d+|0\d\.\d{4}|\d{19,}")
_UNIT = r"[%$€£¥)-]|°[CF]?|[kcmµμn]?[gm][²³\d]?|m[lLs]|lbs?|oz|ft|in|min|yrs?|\s[^\W\d][^\s\d]*"
WITH_UNIT = re.compile(rf"([-−–]?)([$€£¥(]?)\s?({NUMBER.pattern})\s?({_UNIT})?")

YEAR_FIRST = r"\d{4}[-/.]\d\d?[-/.]\d\d?"
YEAR_LAST = r"\d\d?[-./]\d\d?[-./]\d{4}|\d\d?/\d\d?/\d\d|\d\d[-.]\d\d[-.]\d\d"
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NAMED = rf"\d\d?[- ]?{_MONTH}[- ]?\d\d(?:\d\d)?|{_MONTH} \d\d?,? \d{{4}}"
DATE = re.compile(rf"({YEAR_FIRST}|{YEAR_LAST}|{_NAMED})(?:(?:,? |T)\d\d?:\d\d.*)?")
TIME = re.compile(r"\d+:\d\d:\d\d(?:\.\d+)?")


@functools.lru_cache(maxsize=10_000)
def is_value(cell: str) -> bool:
    """Is this an amount, a date or a time, and so more likely data than a name?"""
    return any(pattern.fullmatch(cell) for pattern in (WITH_UNIT, DATE, TIME))


def as_text(cell: float | str) -> str:
    # macOS may store é as two characters, which would make one category into two.
    if isinstance(cell, str):
        return unicodedata.normalize("NFC", cell.strip())
    return repr(cell).removesuffix(".0")


def to_shapes(text: bytes) -> bytes:
    shapes = []
    for start in range(0, len(text), BLOCK_BYTES):
        before = text[start - 1 : start] or b" "
        codes = np.frombuffer(before + text[start : start + BLOCK_BYTES], dtype=np.uint8)
        is_digit = (codes >= ord("0")) & (codes <= ord("9"))
        to_nine = is_digit[1:] & (is_digit[:-1] | (codes[1:] != ord("0")))
        shapes.append(np.maximum(codes[1:], to_nine * np.uint8(ord("9"))).tobytes())
    return b"".join(shapes)


class Cells:
    """One column of a file: the shape of every cell and, once they are read, the cells."""

    values: pd.Series  # numbers where the parser or the workbook has them, and otherwise text
    amounts: pd.Series  # if it holds amounts: each cell's number, without its unit
    verbatim = False

    def __init__(self, name: str, shapes: pd.Series) -> None:
        self.name, self.rows = name, shapes.index
        self.codes, distinct = pd.factorize(shapes)
        self.written: list[str] = distinct.tolist()
        self.shapes = list(map(as_text, self.written))
        self.marks = MISSING_MARKS.intersection(self.shapes)
        self.known = [shape for shape in self.shapes if shape not in MISSING_MARKS]
        self.filled = ~self.where(self.marks.__contains__)
        self.holds_amounts = self.mostly(WITH_UNIT)

    def where(self, test: Callable[[str], object]) -> np.ndarray:
        """For each row, whether its shape passes the test."""
        passes = np.fromiter(map(bool, map(test, self.shapes)), dtype=bool)
        return passes.take(self.codes) if passes.any() else np.zeros(len(self.codes), dtype=bool)

    def all(self, pattern: re.Pattern[str]) -> bool:
        return all(map(pattern.fullmatch, self.known))

    def mostly(self, pattern: re.Pattern[str]) -> bool:
        """Are at least half of the filled cells spelt like this?"""
        return bool(2 * self.where(pattern.fullmatch).sum() >= self.filled.sum() > 0)

    def text(self, marks: set[str], missing: set[str]) -> pd.Series:
        """Return the cells as text, but NaN for these marks and the caller's `missing` ones."""
        text = self.values
        if self.holds_amounts or "9" in self.shapes or self.shapes != self.written:
            text = text.map(as_text)
        return text.mask(self.where({"", *marks}.__contains__) | text.isin(missing)).infer_objects()

    def cite(self, rows: np.ndarray) -> str:
        """Quote the first of these rows."""
        first = int(np.argmax(rows))
        return f"{as_text(self.values.to_numpy().item(first))[:40]!r} in row {self.rows[first]}"
