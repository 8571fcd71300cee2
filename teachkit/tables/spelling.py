"""How people spell numbers, dates and missing values.

A cell is a missing mark, a value (an amount, a date or a time), or else a word.
"""

import functools
import re
import unicodedata
from collections.abc import Iterable

# These mean missing even among text. The other marks do so only among numbers or dates.
NEVER_TEXT = {"NA", "NaN", "<NA>", "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!"}
MISSING_MARKS = {
    *NEVER_TEXT,
    *("", "-", "--", "–", "—", ".", "..", "...", "?", "*", "***", ":"),
    *("na", "Na", "N/A", "n/a", "N.A.", "n.a.", "NAN", "nan", "Nan"),
    *("NULL", "null", "Null", "MISSING", "missing", "Missing"),
}
SPACES = " \xa0\u202f"  # the last two do not break a line
APOSTROPHES = "'’"


def _number_pattern(decimal: str, thousands: str) -> str:
    groups = "|".join(rf"(?:[{marks}]\d{{3}})+" for marks in (thousands, SPACES, APOSTROPHES))
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:{groups}))"  # 1234 or 1,234
    digits = rf"(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)"  # 12, 12.5 or .5
    exponent = r"(?:[eE][-+]?\d+)?"
    return rf"[-+−–]?(?:{digits}{exponent}|(?i:inf|infinity))"


NUMBER_WITH = {
    ".": re.compile(_number_pattern(decimal=".", thousands=",")),
    ",": re.compile(_number_pattern(decimal=",", thousands=".")),
}
NUMBER = re.compile(f"{NUMBER_WITH['.'].pattern}|{NUMBER_WITH[','].pattern}")
AMOUNT = re.compile(
    rf"""
    (?P<sign>[-−–]?) (?P<prefix>[$€£¥(]?) \s?
    (?P<number>{NUMBER.pattern}) \s?
    (?P<unit>
        [%$€£¥] | °[CF]?
      | [)-]                      # the end of an accountant's (5) or 5-
      | [kcmµμn]?[gm][²³\d]?      # kg, cm, m²
      | m[lLs] | lbs? | oz | ft | in | min | yrs?
      | \s[^\W\d][^\s\d]*         # any word, after a space
    )?
    """,
    re.VERBOSE,
)
# As a float, a code would lose its first zero or its last digit.
CODE = re.compile(
    r"""
      0\d+                        # 007
    | 0\d\.\d{4}                  # 01.2024
    | [-+]?\d{16,}
    | [-+]?\d+([.,]\d{3}){5,}
    """,
    re.VERBOSE,
)
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
DATE = re.compile(
    rf"""
    (   \d{{4}}[-/.]\d\d?[-/.]\d\d?                 # 2024-01-31
      | \d\d?[-./]\d\d?[-./]\d{{4}}                 # 31.1.2024
      | \d\d?/\d\d?/\d\d                            # 1/31/24
      | \d\d[-.]\d\d[-.]\d\d                        # 31.01.24
      | \d\d?[- ]?{_MONTH}[- ]?\d\d(?:\d\d)?        # 31 Jan 2024
      | {_MONTH}[ ]\d\d?,?[ ]\d{{4}}                # January 31, 2024
    )
    (?:(?:,?[ ]|T)\d\d?:\d\d.*)?                    # and a time of day
    """,
    re.VERBOSE,
)
TIME = re.compile(r"(?:-?\d{1,4} days?,? \+?)?\d{1,6}:\d\d:\d\d(?:\.\d+)?")


@functools.lru_cache(maxsize=10_000)
def is_value(cell: str) -> bool:
    """Is this an amount, a date or a time?"""
    return any(pattern.fullmatch(cell) for pattern in (AMOUNT, DATE, TIME))


def has_value(cells: Iterable[str]) -> bool:
    return any(is_value(cell) for cell in cells)


def is_word(cell: str) -> bool:
    return cell not in MISSING_MARKS and not is_value(cell)


def has_letter(cell: str) -> bool:
    return any(character.isalpha() for character in cell)


def without_blanks(cells: Iterable[str]) -> list[str]:
    return [cell for cell in cells if cell]


def is_remark(cells: list[str]) -> bool:
    """Does the row's first filled cell start with # or end with a colon?"""
    for cell in cells:
        if cell:
            return cell.startswith("#") or cell.endswith(":")
    return False


def as_text(cell: float | str) -> str:
    if isinstance(cell, str):
        # macOS may store é as two characters, which would make one category into two.
        return unicodedata.normalize("NFC", cell.strip())
    return repr(cell).removesuffix(".0")


def shown(cells: list[str]) -> str:
    """Quote a row for a message."""
    text = ", ".join(without_blanks(cells))
    if len(text) > 60:
        text = f"{text[:60]}…"
    return repr(text)
