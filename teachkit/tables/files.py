"""Open a file, whatever its kind, as delimited text."""

import codecs
import csv
import io
import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from bs4.dammit import UnicodeDammit

from teachkit.support.errors import InputError, InputTypeError, did_you_mean
from teachkit.tables.cells import NUMBER
from teachkit.tables.options import Options
from teachkit.tables.workbook import sheet_as_csv

MOST_BYTES = 500_000_000
SAVE_AS = "Save the table as CSV UTF-8 or as an .xlsx workbook, and read that."
NO_SEPARATOR = "\x1f"  # Occurs in no real file, so each line stays one cell.

Row = tuple[int, list[str]]


@dataclass
class Source:
    """Delimited text, held as UTF-8 because pandas parses that fastest."""

    data: bytes
    sep: str

    @property
    def quotes_text(self) -> bool:
        return self.data.startswith(b'"') and b'"NA"' not in self.data

    def rows(self, *, strict: bool = True) -> Iterator[Row]:
        """Yield each row's number, as a spreadsheet shows it, and its trimmed cells."""
        lines = io.TextIOWrapper(io.BytesIO(self.data), encoding="utf-8")
        # R's write.table, which separates with spaces, writes a quote inside text as \".
        escape = "\\" if self.sep == " " and b'\\"' in self.data else None
        reader = csv.reader(
            map(str.strip, lines) if self.sep == " " else lines,
            delimiter=self.sep,
            skipinitialspace=True,
            escapechar=escape,
            strict=strict,
        )
        number = 0
        try:
            for number, cells in enumerate(reader, start=1):
                yield number, list(map(str.strip, cells))
        except csv.Error as error:
            raise InputError(
                f"Row {number + 1} cannot be split into cells ({error}). Look there for a "
                'quotation mark (") that is never closed, or that has text straight after it.'
            ) from None


def open_table(file: Path, options: Options, notes: list[str]) -> Source:
    """Return the text of a delimited file, or of one sheet of a workbook."""
    raw = file.read_bytes()
    if raw.startswith(b"PK\x03\x04"):
        return Source(sheet_as_csv(raw, options, notes).encode("utf-8"), ",")
    if raw.startswith((b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise InputError(f"This is a PDF, an old .xls or a password-protected file. {SAVE_AS}")
    if options.sheet is not None:
        raise InputError("This is a text file, so it has no sheets. Leave out sheet=.")
    text = _decode(raw, options.encoding, notes)
    if re.match(r'\s*(<[!?]|<html|<table|\{\\rtf|[\[{\s]*\{\s*")', text, re.IGNORECASE):
        raise InputError(f"This is a web page, XML, JSON or rich text, not a table. {SAVE_AS}")
    sep = options.sep
    if declared := re.match(r'"?sep=([\t -~])"?[,;\t]*(\r\n?|\n)', text):
        sep, text = sep or declared[1], text[declared.end() :]
    data = text.encode("utf-8")
    return Source(data, sep or find_separator(data))


def find_file(path: object) -> Path:
    """Return the path of a file that can be opened and is neither empty nor too large."""
    if not isinstance(path, str | os.PathLike):
        raise InputTypeError(
            f'read_table needs a file name, such as "plants.csv", not a {type(path).__name__}.'
        )
    if "://" in str(path):
        raise InputError("read_table does not download. Save the file, then give its name.")
    file = Path(os.path.expanduser(path))  # noqa: PTH111 (Path's raises on Excel's "~$a.xlsx")
    try:
        if file.is_dir():
            raise InputError(f"{str(path)!r} is a folder. Give the name of a file inside it.")
        if not file.is_file():
            nearby = [other.name for other in file.parent.glob("*")]
            raise InputError(
                f"There is no file called {str(path)!r}.{did_you_mean(file.name, nearby)}\n"
                "Put the file in the same folder as the notebook, or give its whole path."
            )
        if (size := file.stat().st_size) > MOST_BYTES:
            raise InputError(
                f"{file.name!r} is {size / 1e6:,.0f} MB, and the limit is {MOST_BYTES / 1e6:.0f} "
                "MB. Save just the rows and columns you need, or use pandas.read_csv."
            )
        if size == 0:
            raise InputError(f"{file.name!r} is empty (0 bytes). Save or export it again.")
        file.open("rb").close()
        return file
    except OSError as error:
        raise InputError(
            f"Cannot open {file.name[:80]!r}: {error.strerror}. If it is open in Excel, close it."
        ) from None


def _decode(raw: bytes, encoding: str | None, notes: list[str]) -> str:
    if encoding is not None:
        try:
            return raw.decode(encoding).removeprefix("\ufeff")
        except (LookupError, UnicodeError) as error:
            raise InputError(f"Cannot read the file with {encoding=}: {error}.") from None
    if b"\0" in raw and not raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        line = raw.count(b"\n", 0, raw.index(b"\0")) + 1
        raise InputError(
            f"This is a binary file, not a table: line {line} holds a NUL byte. {SAVE_AS}\n"
            'If you know it to be UTF-16 text, add encoding="utf-16".'
        )
    decoded = UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252"])
    text, used = decoded.unicode_markup or "", str(decoded.original_encoding)
    if decoded.contains_replacement_characters:
        raise InputError(f"The file's encoding is unknown. Name it with encoding=. Or: {SAVE_AS}")
    if not used.startswith("utf") and (odd := re.search(r"[^\0-\x7f]", text)):
        sample = text[max(odd.start() - 8, 0) : odd.end() + 8]
        notes.append(
            f"Read the text as {used}, which gives {sample!r}. If those letters are wrong, "
            'name the encoding, as in encoding="cp1250".'
        )
    return text


def find_separator(data: bytes) -> str:
    """Choose the separator that splits most of the opening rows into equally many cells."""
    if re.match(rb'"[^"\n]*"( "[^"\n]*")*\r?\n"[^"\n]*" [^\s,;]', data):
        return " "  # R's write.table

    def opening(sep: str) -> list[list[str]]:
        rows = islice(Source(data, sep).rows(strict=False), 200)
        return [cells for _, cells in rows if any(cells)]

    def agreement(sep: str) -> int:
        widths = [len(cells) for cells in opening(sep)]
        width, count = max(Counter(w for w in widths if w > 1).most_common(1), default=(0, 0))
        return count if count and 2 * count > len(widths) - widths.index(width) else 0

    # A tie goes to the earlier one, because decimal commas can line up too.
    best = max("\t;,|", key=agreement)
    lines = [cells[0] for cells in opening(NO_SEPARATOR)]
    lone_numbers = sum(bool(NUMBER.fullmatch(line)) for line in lines[1:])
    if agreement(best) > lone_numbers or (agreement(best) > 1 and best in lines[0]):
        return best
    spaced = opening(" ")
    numbers = sum(bool(NUMBER.fullmatch(cell)) for cells in spaced for cell in cells)
    return " " if numbers > len(spaced) and len(spaced[0]) > 1 else NO_SEPARATOR
