"""Open a file, whatever its kind."""

import os
import re
from pathlib import Path

from bs4.dammit import UnicodeDammit

from teachkit.support.errors import InputError, InputTypeError, did_you_mean
from teachkit.tables.delimited import Delimited
from teachkit.tables.options import Options
from teachkit.tables.workbook import Worksheet

MOST_BYTES = 500_000_000
SAVE_AS = "Save the table as CSV UTF-8 or as an .xlsx workbook, and read that."

Sheet = Delimited | Worksheet


def open_sheet(path: object, options: Options) -> Sheet:
    raw = _read_bytes(path)
    if raw.startswith(b"PK\x03\x04"):
        return Worksheet(raw, options)
    if raw.startswith((b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise InputError(f"This is a PDF, an old .xls or a password-protected file. {SAVE_AS}")
    if options.sheet is not None:
        raise InputError("This is a text file, so it has no sheets. Leave out sheet=.")
    text = _decode(raw, options)
    if (nul := text.find("\0")) >= 0:
        line = text.count("\n", 0, nul) + 1
        raise InputError(
            f"This is a binary file, not a table: line {line} holds a NUL byte. {SAVE_AS}\n"
            'If you know it to be UTF-16 text, add encoding="utf-16".'
        )
    if re.match(r'\s*(<[!?]|<html|<table|\{\\rtf|[\[{\s]*\{\s*")', text[:999], re.IGNORECASE):
        raise InputError(f"This is a web page, XML, JSON or rich text, not a table. {SAVE_AS}")
    return Delimited(text.encode("utf-8"), options)


def _read_bytes(path: object) -> bytes:
    if not isinstance(path, str | os.PathLike):
        raise InputTypeError(
            f'read_table needs a file name, such as "plants.csv", not a {type(path).__name__}.'
        )
    if "://" in str(path):
        raise InputError("read_table does not download. Save the file, then give its name.")
    file = Path(os.path.expanduser(path))  # noqa: PTH111 (Path's raises on Excel's "~$a.xlsx")
    try:
        if not file.is_file():
            nearby = [other.name for other in file.parent.glob("*") if other.is_file()]
            raise InputError(
                f"There is no file called {str(path)!r}.{did_you_mean(file.name, nearby)}\n"
                "Put the file in the same folder as the notebook, or give its whole path."
            )
        if (size := file.stat().st_size) > MOST_BYTES:
            raise InputError(
                f"{file.name!r} is {size / 1e6:,.0f} MB, and the limit is {MOST_BYTES / 1e6:.0f} "
                "MB. Save just the rows and columns you need, or use pandas.read_csv."
            )
        if not size:
            raise InputError(f"{file.name!r} is empty (0 bytes). Save or export it again.")
        return file.read_bytes()
    except OSError as error:
        raise InputError(
            f"Cannot open {file.name[:80]!r}: {error.strerror}. If it is open in Excel, close it."
        ) from None


def _decode(raw: bytes, options: Options) -> str:
    if (encoding := options.encoding) is not None:
        try:
            return raw.decode(encoding).removeprefix("\ufeff")
        except (LookupError, UnicodeError) as error:
            raise InputError(f"Cannot read the file with {encoding=}: {error}.") from None
    # Latin-1 decodes anything, so no detector that happens to be installed is ever asked.
    decoded = UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252", "latin-1"])
    text, used = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
    if not used.startswith("utf") and (odd := re.search(r"[^\0-\x7f]", text)):
        sample = text[max(odd.start() - 8, 0) : odd.end() + 8]
        options.note(
            f"Read the text as {used}, which gives {sample!r}. If those letters are wrong, "
            'name the encoding, as in encoding="cp1250".'
        )
    return text
