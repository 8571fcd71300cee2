"""Write CSV files in which other people's text stays text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence

MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# These start with a letter, yet a spreadsheet reads them as a truth value or a date.
NOT_TEXT = re.compile(rf"(true|false|({MONTHS})[a-z]*\W*\d[\d\W]*)\s*", re.IGNORECASE)


def as_text(text: str, *, keep_lines: bool = False) -> str:
    """Put an apostrophe before what a spreadsheet would run or change, as in =A1 or 007."""
    text = "\n".join(map(printable, text.splitlines())) if keep_lines else printable(text)
    if text and (not text[0].isalpha() or NOT_TEXT.fullmatch(text)):
        return f"'{text}"
    return text


def printable(text: str) -> str:
    """Spell out control characters, which could otherwise redraw the instructor's terminal."""
    if text.isprintable():
        return text
    return "".join(
        each if each.isprintable() or unicodedata.category(each) == "Zs" else ascii(each)[1:-1]
        for each in text
    )


def number(points: float | None) -> float | str:
    """Return points as a spreadsheet should show them, or a blank for none."""
    if points is None:
        return ""
    return int(points) if points % 1 == 0 else round(points, 2)


def to_csv(rows: Iterable[Sequence[object]], delimiter: str = ",") -> bytes:
    """Return the content of a CSV file."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read accents


def delimiter_of(text: str) -> str:
    """Return the comma, semicolon or tab that comes first: where a header's first name ends."""
    found = re.search("[,;\t]", text)
    return found[0] if found else ","
