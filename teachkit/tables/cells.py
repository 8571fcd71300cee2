"""How people spell numbers, dates and missing values."""

import re
from collections.abc import Sequence

import pandas as pd

EXCEL_ERRORS = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"}
_WORDS = {"NA", "N/A", "N.A.", "NaN", "NULL", "<NA>", "MISSING"}
MISSING_WORDS = {case(word) for word in _WORDS for case in (str, str.upper, str.lower, str.title)}
MISSING_MARKS = EXCEL_ERRORS | MISSING_WORDS | {"-", "--", "–", "—", ".", "..", "?"}


def _spelling(decimal: str, thousands: str) -> str:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} \xa0\u202f'’]\d{{3}})+"
    digits = rf"(?:(?:\d+|{grouped})(?:[{decimal}]\d*)?|[{decimal}]\d+)"
    return rf"[-+−]?(?:{digits}(?:[eE][-+]?\d+)?|(?i:inf|infinity))"


NUMBER_WITH = {".": re.compile(_spelling(".", ",")), ",": re.compile(_spelling(",", "."))}
NUMBER = re.compile("|".join(pattern.pattern for pattern in NUMBER_WITH.values()))
PLAIN_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
# 1,234 and 1.234 are each either a little over one or a little over a thousand.
TWO_WAYS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")
# A leading zero would be lost in a number, and so would the last digits of a very long code.
CODE = re.compile(r"0\d+|\d{19,}")
_UNIT = r"[%$€£¥)-]|°[CF]?|[kcmµμn]?[gm][²³23]?|m[lLs]|lbs?|oz|ft|in|min|yrs?|\s[^\W\d][^\s\d]*"
WITH_UNIT = re.compile(rf"([-−]?)([$€£¥(]?)\s?({NUMBER.pattern})\s?({_UNIT})?")

_YEAR_FIRST = r"\d{4}[-/]\d\d?[-/]\d\d?"
_YEAR_LAST = r"\d\d?[-./]\d\d?[-./]\d{4}|\d\d?/\d\d?/\d\d|\d\d\.\d\d\.\d\d"
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NAMED = rf"\d\d?[- ]{_MONTH}[- ]\d\d(?:\d\d)?|{_MONTH} \d\d?,? \d{{4}}"
DATE = re.compile(rf"(?:({_YEAR_FIRST})|({_YEAR_LAST})|{_NAMED})(?:[ T]\d\d?:\d\d.*)?")


def is_value(cell: str) -> bool:
    """Is this a number or a date, and so more likely data than a name?"""
    return bool(NUMBER.fullmatch(cell) or DATE.fullmatch(cell))


def in_plain_digits(cells: Sequence[str], decimal: str) -> list[str]:
    """Respell the numbers among cells as Python does: 1.234,5 becomes 1234.5."""
    separators = dict.fromkeys(".,'’ \xa0\u202f")
    respelling = str.maketrans({**separators, decimal: ".", "−": "-"})
    is_number = NUMBER_WITH[decimal].fullmatch
    return [cell.translate(respelling) if is_number(cell) else cell for cell in cells]


def as_dates(cells: Sequence[str], *, dayfirst: bool) -> pd.DatetimeIndex:
    """Read cells that are spelt like the first of them; any other becomes NaT."""
    first = DATE.fullmatch(cells[0])
    if first and first[1]:
        iso = pd.to_datetime(list(cells), format="ISO8601", errors="coerce", utc=True)
        return iso.tz_localize(None)
    if not first or not first[2]:
        named = [cell if re.match(_NAMED, cell) else "" for cell in cells]
        return pd.to_datetime(named, format="mixed", errors="coerce", utc=True).tz_localize(None)
    # Left to itself, pandas would swap day and month in just the cells where it had to.
    mark = first[2].strip("0123456789")[0]
    year = "%Y" if first[2][-4:].isdigit() else "%y"
    day = mark.join(["%d", "%m", year] if dayfirst else ["%m", "%d", year])
    dates = pd.to_datetime(list(cells), format=day, errors="coerce")
    for time in ("%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S %p"):
        if dates.hasnans:
            timed = pd.to_datetime(list(cells), format=f"{day} {time}", errors="coerce")
            dates = timed.where(dates.isna(), dates)
    return dates
