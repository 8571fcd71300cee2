"""A text file, split into rows and cells by pandas' parser."""

import csv
import io
import re
from itertools import islice
from statistics import mode
from typing import Any

import numpy as np
import pandas as pd

from teachkit.support.errors import InputError
from teachkit.tables.cells import CODE, NUMBER_WITH, Cells, as_text, has_value, is_value, to_shapes
from teachkit.tables.options import OPENING_ROWS, Options

ONE_COLUMN = "\x1f"  # a separator that occurs in no real file
END = "\1"  # a cell put after each row's last, since pandas pads short rows in silence
QUOTED = re.compile(r"""(?<![^\s,;|])"(?:[^"\\]|""|\\.)*"|(?<!\S)'[^'\n]*'(?!\S)""")
STRAY_QUOTE = 'Row {} has a quotation mark (") that its cell does not close. Mend it in the file.'


class Delimited:
    """The shape of every cell, and where each row lies in the file's bytes."""

    def __init__(self, data: bytes, options: Options) -> None:
        if b"\r" in data:
            data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        sep, first = options.sep, options.header or 1
        if declared := re.match(rb'"?sep=([\t -~])"?[,;\t]*\n', data):
            sep, data = sep or declared[1].decode(), data[declared.end() :]
        opening = b"".join(islice(io.BytesIO(data), first - 1, first + OPENING_ROWS)).decode()
        lines = list(filter(str.strip, QUOTED.sub('"', opening).split("\n")))
        # A tie goes to the earlier one, because decimal commas can line up too.
        self.sep = sep or max(f"\t;,| {ONE_COLUMN}", key=lambda sep: _merit(lines, sep))
        self.quotes_text = data.startswith(b'"') and b'"NA"' not in opening.encode()  # as R does
        self.data = _as_csv(data if data.endswith(b"\n") else data + b"\n", self.sep)
        # pandas is slower when told to skip spaces, so see if a cell opens with one.
        opens_cell = rf" (?<![^{re.escape(self.sep)}\n] )".encode()
        self.spaced = self.sep == " " or bool(re.search(opens_cell, self.data))
        line_ends = np.flatnonzero(np.frombuffer(self.data, dtype=np.uint8) == ord("\n"))
        self.starts = np.append(0, line_ends + 1)
        width = max((len(_split(line, self.sep)) for line in lines), default=1)
        if width * len(line_ends) > max(len(data), 100_000_000):  # Short rows are padded.
            raise InputError(f"One row has {width:,} cells, far more than the rest. Remove it.")
        self.shapes = self._shapes(width + 1)
        ends, empty, tabs = (np.array([s == x for s in self.shapes]).T for x in (END, "", "\t"))
        self.used = ~(ends | empty | tabs)
        self.widths = ends.argmax(axis=1)  # 0 for a row that is longer than the opening ones
        self.filled = self.used.any(axis=1)
        if len(line_ends) > len(self.filled):
            self._join_broken_rows()

    def cells(self, row: int) -> list[str]:
        try:
            [cells] = csv.reader([self._text(row)], delimiter=self.sep, skipinitialspace=True)
        except csv.Error as error:
            raise InputError(f"Row {row} cannot be read: {error}.") from None
        return list(map(as_text, cells or [""]))

    def values(self, rows: np.ndarray, columns: dict[int, Cells]) -> list[np.ndarray]:
        """Return these rows of each column: as numbers if pandas can read them, or else as text."""
        runs = np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1)
        spans = (slice(self.starts[run[0] - 1], self.starts[run[-1]]) for run in runs)
        data = b"".join(memoryview(self.data)[span] for span in spans)
        decimal = mode([c.decimal or "." for c in columns.values() if c.numbers] or ["."])
        thousands = "." if decimal == "," else ","
        grouped = ('"' if thousands == self.sep else thousands).encode() in data
        plain = {place: list(c.marks) for place, c in columns.items() if _is_plain(c, decimal)}
        how = {"na_values": plain, "decimal": decimal, "thousands": thousands if grouped else None}
        return self._parse(data, {n: None if n in plain else object for n in columns}, **how)

    def _text(self, row: int) -> str:
        return self.data[self.starts[row - 1] : self.starts[row]].decode().strip(" \n")

    def _parse(self, data: bytes, dtype: dict[int, Any], **how: Any) -> list[Any]:
        how |= {"usecols": list(dtype), "dtype": {place: t for place, t in dtype.items() if t}}
        how |= {"na_filter": "na_values" in how, "keep_default_na": False, "header": None}
        how |= {"skipinitialspace": self.spaced, "skip_blank_lines": False}
        return [c.values for _, c in pd.read_csv(io.BytesIO(data), sep=self.sep, **how).items()]

    def _shapes(self, width: int) -> list[Any]:
        # A first row of text sets the width, whatever the title's may be.
        marked, end = io.BytesIO(), f"{self.sep}{END}\n".encode()
        marked.write(f"{self.sep.join(END * width)}\n".encode())
        marked.writelines(block.replace(b"\n", end) for block in to_shapes(self.data))
        try:
            # Categories are the quicker way to hold shapes, if many of them repeat.
            sample = self._parse(marked.getvalue(), dict.fromkeys(range(width), object), nrows=1000)
            kinds = ["category" if len(some) - len(set(some)) > 400 else object for some in sample]
            return [shapes[1:] for shapes in self._parse(marked.getvalue(), dict(enumerate(kinds)))]
        except pd.errors.ParserError as error:  # "EOF inside string starting at row 3"
            raise InputError(STRAY_QUOTE.format(str(error).split()[-1])) from None

    def _join_broken_rows(self) -> None:
        """Allow for line ends inside quotes, unless a stray quote has swallowed whole rows."""
        breaks = sum(pd.Series(column).str.count("\n").to_numpy() for column in self.shapes)
        self.starts = self.starts[np.append(0, np.cumsum(breaks + 1))]
        for row in (np.flatnonzero(breaks + (self.widths == 0)) + 1).tolist():
            lines = [_split(line, self.sep) for line in self._text(row).split("\n")]
            pairs = zip(lines[0], lines[-1], strict=False)
            alike = len(lines[0]) == len(lines[-1]) and any(all(map(is_value, p)) for p in pairs)
            if self._text(row).count('"') % 2 or (alike and len(lines) > 1):
                raise InputError(STRAY_QUOTE.format(row))


def _is_plain(cells: Cells, decimal: str) -> bool:
    """Is every cell missing, or a number that pandas' parser reads with nothing lost?"""
    number = rf"(?!({CODE.pattern})$)(?=[-+.,0-9eE]+$){NUMBER_WITH[decimal].pattern}"
    whole = not cells.marks and cells.all(r"9\d{0,17}")
    spelt_so = cells.decimal == decimal and not cells.padded and (whole or cells.all(number))
    return cells.holds_amounts and spelt_so


def _as_csv(data: bytes, sep: str) -> bytes:
    """Respell what R's read.table accepts and a CSV parser does not."""
    if sep in " \t":
        data = data.replace(b'\\"', b'""')
    if sep == " ":
        data = data.replace(b"\t", b" ")
        if b"'" in data and b'"' not in data:
            data = re.sub(rb"(?<!\S)'([^'\n]*)'(?!\S)", rb'"\1"', data)
        if data.startswith(b'"') and b":" in data:  # R quotes all text, but not a date and time.
            data = re.sub(rb"(?<=\s)(\d{4}-\d\d-\d\d) (?=\d\d:)", rb"\1T", data)
    return data


def _split(line: str, sep: str) -> list[str]:
    return re.findall("[^ \t]+", line) if sep == " " else [c.strip() for c in line.split(sep)]


def _merit(lines: list[str], sep: str) -> float:
    """Count the equally wide rows with a value in them, twice over if a header is as wide."""
    rows = [cells for line in lines if len(cells := _split(line, sep)) > (sep != ONE_COLUMN)]
    valued = [len(cells) for cells in rows if has_value(cells) or set(cells) == {'"'}]
    width = mode(valued[::-1] or [len(cells) for cells in rows] or [0])
    even = [cells for cells in rows if len(cells) == width]
    headed = any(not has_value(c) and re.search(r'[^\W\d]|"', "".join(c)) for c in even[:-1])
    of_words = sep in "\t;,|" and 2 * len(even) > len(lines)
    return max(valued.count(width) * (1 + headed), len(even) - 0.5 if of_words else 0)
