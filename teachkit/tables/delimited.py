"""A text file: find its separator and its rows, and have pandas parse them."""

import io
import re
from itertools import islice
from statistics import mode
from typing import Any

import numpy as np
import pandas as pd

from teachkit.support.errors import InputError
from teachkit.tables.cells import MISSING_MARKS, as_text, is_value, to_shapes
from teachkit.tables.options import Options

OPENING_ROWS = 200
ONE_COLUMN = "\x1f"  # a separator that occurs in no real file
# These stand in for a separator and a line end inside quotes. UTF-8 never uses them.
HIDDEN = b"\xfe\xff"


class Delimited:
    """The lines of a file, one to each row of the table."""

    def __init__(self, data: bytes, options: Options) -> None:
        if b"\r" in data:
            data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        sep = options.sep
        if declared := re.match(rb'"?sep=([\t -~])"?[,;\t]*\n', data):
            sep, data = sep or declared[1].decode(), data[declared.end() :]
        self.sep = sep or _find_separator(data, options.header or 1)
        self.quotes_text = data.startswith(b'"') and b'"NA"' not in data  # as R does
        self.data = _one_line_a_row(data, self.sep)
        self.ends = _line_ends(self.data)
        self.height, self.blank = len(self.ends) - 1, f' \t\n"{self.sep}'.encode()
        others = bytes(set(range(256)) - set(f"{self.sep}\n".encode()))
        self.widths = np.diff(_line_ends(self.data.translate(None, others)))
        # Only a row whose first two bytes are blank can be empty.
        codes = np.frombuffer(self.data, dtype=np.uint8)
        second = np.minimum(self.ends[:-1] + 2, self.ends[1:])
        blank = np.isin(codes[[self.ends[:-1] + 1, second]], list(self.blank))
        rows = np.arange(1, self.height + 1)
        empty = [row for row in rows[blank.all(axis=0)] if not self._trimmed(row)]
        self.filled = rows[~np.isin(rows, empty)]

    def _lines(self, first: int, last: int) -> bytes:
        return self.data[self.ends[first - 1] + 1 : self.ends[last] + 1]

    def _trimmed(self, row: int) -> bytes:
        return self._lines(row, row).rstrip(self.blank)

    def cells(self, row: int) -> list[str]:
        return _split_cells(self._lines(row, row), self.sep)

    def keep(self, rows: np.ndarray, width: int) -> list[int]:
        """Choose the rows to parse, and return those left out for not having `width` cells."""
        extra = self.widths[rows - 1] - width
        fits = extra == 0
        for place in np.flatnonzero(extra > 0):  # Empty cells at the end do no harm.
            fits[place] = self._trimmed(rows[place]).count(ord(self.sep)) < width
        self.rows, self.width = pd.Index(rows[fits], dtype="int64"), width
        runs = np.split(rows[fits], np.flatnonzero(np.diff(rows[fits]) > 1) + 1)
        self.body = _unhide(b"".join(self._lines(r[0], r[-1]) for r in runs if len(r)), self.sep)
        return rows[~fits].tolist()

    def shapes(self) -> list[pd.Series]:
        # A first row of text stops pandas from turning the shapes into numbers.
        text = self.sep.join("\1" * self.width).encode() + b"\n" + to_shapes(self.body)
        places = range(self.width)
        # Categories are the quicker way to hold shapes, unless few of them repeat.
        kinds = self._parse(text, usecols=places, dtype=object, nrows=500).nunique()
        dtype = {p: "category" if kinds[p] < 400 else object for p in places}
        shapes = self._parse(text, usecols=places, dtype=dtype).iloc[1:].set_axis(self.rows)
        return [shapes[place] for place in places]

    def values(self, plain: dict[int, str]) -> dict[int, pd.Series]:
        """Parse the `plain` columns as numbers, with their decimal marks, and the rest as text."""
        values: dict[int, pd.Series] = {}
        for decimal in set(plain.values()) or {"."}:
            numbers = [place for place in plain if plain[place] == decimal]
            text = [p for p in range(self.width) if p not in plain and p not in values]
            parsed = self._parse(
                self.body,
                usecols=numbers + text,
                dtype=dict.fromkeys(text, object),
                na_values=dict.fromkeys(numbers, MISSING_MARKS),
                decimal=decimal,
                thousands="." if decimal == "," else ",",
            )
            values |= {place: parsed[place].set_axis(self.rows) for place in numbers + text}
        return values

    def _parse(self, body: bytes, **settings: Any) -> pd.DataFrame:
        settings |= {"skipinitialspace": self.sep != " ", "keep_default_na": False}
        return pd.read_csv(io.BytesIO(body), sep=self.sep, header=None, **settings)


def _line_ends(text: bytes) -> np.ndarray:
    return np.append(-1, np.flatnonzero(np.frombuffer(text, dtype=np.uint8) == ord("\n")))


def _one_line_a_row(data: bytes, sep: str) -> bytes:
    """Hide the separators and line ends that are inside quotes, and close up runs of spaces."""
    data = data if data.endswith(b"\n") else data + b"\n"
    if sep in " \t":
        data = data.replace(b'\\"', b'""')  # R's write.table
    if sep == " ":
        data = data.replace(b"\t", b" ")
        if b"'" in data and b'"' not in data:
            data = re.sub(rb"(?<!\S)'([^'\n]*)'(?!\S)", rb'"\1"', data)
        if data.startswith(b'"'):  # R quotes all text, but not a date with its time.
            data = re.sub(rb"(?<=\s)(\d{4}-\d\d-\d\d) (?=\d\d:)", rb"\1T", data)
    if b'"' in data:
        data = _hide_quoted(b"\n" + data, sep)[1:]
    if sep == " ":
        data = re.sub(b"  +", b" ", data).replace(b" \n", b"\n").replace(b"\n ", b"\n").lstrip(b" ")
    return data


def _hide_quoted(data: bytes, sep: str) -> bytes:
    ends, hiding = re.escape(sep) + r"\n", bytes.maketrans(f"{sep}\n".encode(), HIDDEN)
    # A cell that opens with a quotation mark, and is not simply closed before its end.
    simple = rf'[^"{ends}]*" *[{ends}]'
    opening = rf'"(?:(?<=[{ends}]")|(?<=[{ends}] "))'
    quoted = rf'({opening}(?!{simple})[^"]*(?:""[^"]*)*)("(?= *[{ends}]))?'
    if b'  "' in data:
        data = re.sub(f'(?<=[{ends}]) +"'.encode(), b' "', data)

    def hide(cell: re.Match[bytes]) -> bytes:
        if cell[2] and not _swallows_rows(cell, sep):
            return cell[0].translate(hiding)
        row = _one_line_a_row(data[: cell.start()] + b".", sep).count(b"\n") - 1
        raise InputError(
            f'Row {row} has a quotation mark (") that does not close at the end of its cell, '
            f"{cell[0][:30].decode(errors='ignore')!r}.\nRemove it or close it in the file."
        )

    return re.sub(quoted.encode(), hide, data)


def _swallows_rows(cell: re.Match[bytes], sep: str) -> bool:
    """Are the first and last lines of a quoted cell each a whole row, with values in one place?"""
    if b"\n" not in cell[0]:
        return False
    start, end = cell.string.rfind(b"\n", 0, cell.start()), cell.string.find(b"\n", cell.end())
    lines = cell.string[start + 1 : end].split(b"\n")
    first, last = _split_cells(lines[0], sep), _split_cells(lines[-1], sep)
    alike = (is_value(a) and is_value(b) for a, b in zip(first, last, strict=True))
    return len(first) == len(last) > 1 and any(alike)


def _unhide(text: bytes, sep: str) -> bytes:
    return text.replace(HIDDEN[:1], sep.encode()).replace(HIDDEN[1:], b"\n")


def _split_cells(line: bytes, sep: str) -> list[str]:
    cells = [_unhide(cell, sep).decode().strip() for cell in line.split(sep.encode())]
    return [as_text(c[1:-1].replace('""', '"') if c[:1] == c[-1:] == '"' else c) for c in cells]


def _find_separator(data: bytes, header: int) -> str:
    """Choose the separator that splits most of the opening rows into equally many cells."""
    opening = b"".join(islice(io.BytesIO(data), header - 1, header + OPENING_ROWS))
    unquoted = re.sub(r'(?<![^\s,;|])"(?:[^"\\]|""|\\.)*"', '"', opening.decode())
    lines = [line for line in unquoted.split("\n") if line.strip()]

    def even_rows(sep: str) -> list[list[str]]:
        """The rows of the usual width, if they are most of those from the first of them on."""
        rows = [re.findall("[^ \t]+", line) if sep == " " else line.split(sep) for line in lines]
        usual = mode([len(cells) for cells in rows[::-1] if len(cells) > 1] or [0])
        places = [place for place, cells in enumerate(rows) if len(cells) == usual]
        return [rows[p] for p in places if 2 * len(places) >= len(rows) - places[0]]

    even = {sep: even_rows(sep) for sep in "\t;,| "}
    # A tie goes to the earlier one, because decimal commas can line up too.
    best = max("\t;,|", key=lambda sep: len(even[sep]))
    in_header = len(even[best]) > 1 and not any(map(is_value, " ".join(even[best][0]).split()))
    if in_header and best != "\t":
        return best
    lone = all(is_value(line) or line in MISSING_MARKS for line in lines[1:])
    columns = zip(*even[" "], strict=True)
    valued = any(2 * sum(c == '"' or is_value(c) for c in cells) >= len(cells) for cells in columns)
    # Spaces must explain the rows better than tabs do, and not just a title too.
    title = lines.index(best.join(even[best][0])) if in_header else -(best == "\t")
    if valued and len(even[" "]) > max(len(even[best]) + title, lone * (len(lines) - 1)):
        return " "
    return best if even[best] and (not lone or best in lines[0]) else ONE_COLUMN
