"""Open a file, whatever its kind."""

import os
import re
from pathlib import Path

from bs4.dammit import UnicodeDammit

from teachkit.support.errors import InputError, InputTypeError, did_you_mean
from teachkit.tables.delimited import Delimited
from teachkit.tables.options import Options
from teachkit.tables.report import Report
from teachkit.tables.sheet import Sheet
from teachkit.tables.workbook import Worksheet

MOST_MB = 500
NOT_TABLES = {
    "a PDF, an old .xls or a password-protected file": rb"\xd0\xcf\x11\xe0|%PDF",
    "a web page, XML, JSON or rich text": rb'(?i)\W*(<[!?]|<html|<table|\{\\rtf|\{\s*")',
}
SAVE_AS = "Save the table as CSV UTF-8 or as an .xlsx workbook, and read that."


def open_sheet(path: object, options: Options, report: Report) -> Sheet:
    raw = _read_bytes(path)
    if not raw:
        raise InputError("The file is empty (0 bytes). Save or export it again.")
    if raw.startswith(b"PK\x03\x04"):
        return Worksheet(raw, options.sheet, report)
    for kind, opening in NOT_TABLES.items():
        if re.match(opening, raw[:999]):
            raise InputError(f"This is {kind}, not a table. {SAVE_AS}")
    if options.sheet is not None:
        raise InputError("This is a text file, so it has no sheets. Leave out sheet=.")
    text = _decode(raw, options.encoding, report)
    if "\0" in text:
        advice = 'If you know it to be UTF-16 text, add encoding="utf-16".'
        raise InputError(f"This is a binary file: it holds a NUL byte. {SAVE_AS}\n{advice}")
    return Delimited(text.encode("utf-8"), options)


def _read_bytes(path: object) -> bytes:
    if not isinstance(path, str | os.PathLike):
        raise InputTypeError(f'Give a file name, such as "a.csv", not a {type(path).__name__}.')
    if "://" in str(path):
        raise InputError("read_table does not download. Save the file, then give its name.")
    file = Path(os.path.expanduser(path))  # noqa: PTH111 (Path's raises on Excel's "~$a.xlsx")
    try:
        if not file.is_file():
            neighbours = [other.name for other in file.parent.glob("*") if other.is_file()]
            guess = did_you_mean(file.name, neighbours)
            advice = "Put the file in the same folder as the notebook, or give its whole path."
            raise InputError(f"There is no file called {str(path)!r}.{guess}\n{advice}")
        megabytes = file.stat().st_size / 1e6
        if megabytes > MOST_MB:
            advice = "Save just the rows and columns you need, or use pandas.read_csv."
            raise InputError(f"The file is {megabytes:,.0f} MB; the limit is {MOST_MB}. {advice}")
        return file.read_bytes()
    except OSError as error:
        advice = "If it is open in Excel, close it."
        raise InputError(f"Cannot open {file.name[:80]!r}: {error.strerror}. {advice}") from None


def _decode(raw: bytes, encoding: str | None, report: Report) -> str:
    if encoding is not None:
        try:
            return raw.decode(str(encoding)).removeprefix("\ufeff")
        except (LookupError, UnicodeError) as error:
            raise InputError(f"Cannot read the file with {encoding=}: {error}.") from None
    # Latin-1 decodes anything, so no detector that happens to be installed is ever asked.
    decoded = UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252", "latin-1"])
    text = decoded.unicode_markup or ""
    used = decoded.original_encoding or "utf-8"
    if not used.startswith("utf") and (odd := re.search(r"[^\0-\x7f].{0,12}", text)):
        advice = 'If those letters are wrong, name the encoding, as in encoding="cp1250".'
        report.note(f"Read the text as {used}, which gives {odd[0]!r}. {advice}")
    return text
