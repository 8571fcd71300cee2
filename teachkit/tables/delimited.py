"""A text file, split into rows and cells by pandas' parser.

The file is parsed twice: for the shapes of its cells and, once those are judged, for their values.
"""

import csv
import io
import itertools
import re
from typing import Any

import numpy as np
import pandas as pd

from teachkit.support.errors import InputError
from teachkit.tables.options import OPENING_ROWS, Options
from teachkit.tables.separator import choose_separator, simplified_lines, split
from teachkit.tables.shapes import to_shapes
from teachkit.tables.sheet import Sheet, unclosed_quote
from teachkit.tables.spelling import as_text, is_value

END = "\1"  # a cell put after each row's last, since pandas pads short rows in silence
MOST_PADDED_CELLS = 100_000_000
EXCELS_SEP_LINE = re.compile(rb'"?sep=([\t -~])"?[,;\t]*\n')
OPENING_QUOTE_TO_ITS_END = re.compile(rb'(?<![^ ])"(?:[^"]|"")*(?P<closing>"?)')


class Delimited(Sheet):
    """The shape of every cell, and where each row lies in the file's bytes."""

    def __init__(self, data: bytes, options: Options) -> None:
        data = _with_plain_line_ends(data)
        sep = options.sep
        if declared := EXCELS_SEP_LINE.match(data):
            sep = sep or declared[1].decode()
            data = data[declared.end() :]

        first = options.header or 1
        opening = b"".join(itertools.islice(io.BytesIO(data), first - 1, first + OPENING_ROWS))
        lines = simplified_lines(opening.decode())
        self.sep = sep or choose_separator(lines)
        self.written_by_r = data.startswith(b'"') and b'"NA"' not in opening

        if self.sep in (" ", "\t"):
            data = data.replace(b'\\"', b'""')  # as R's write.table spells a quotation mark
        if self.sep == " ":
            data, self.unclosed_quotes = _one_row_to_a_line(_respell_spaces(data))
        self._data = data
        # pandas is slower when told to skip spaces, so see if any cell opens with one.
        opening_space = rf" (?<![^{re.escape(self.sep)}\n] )".encode()
        self._skip_spaces = self.sep == " " or re.search(opening_space, data) is not None

        line_ends = np.flatnonzero(np.frombuffer(data, dtype=np.uint8) == ord("\n"))
        self._starts = np.append(0, line_ends + 1)
        widest = max((len(split(line, self.sep)) for line in lines), default=1)
        if widest * len(line_ends) > max(len(data), MOST_PADDED_CELLS):
            raise InputError(f"One row has {widest:,} cells, far more than the rest. Remove it.")

        self.shapes = self._parse_shapes(widest + 1)
        is_end = self._cells_that_are(END)
        self.used = ~(is_end | self._cells_that_are("") | self._cells_that_are("\t"))
        self.filled = self.used.any(axis=1)
        self.widths = is_end.argmax(axis=1)  # 0 for a row that is wider than the opening ones
        if len(self.filled) < len(line_ends):
            self._allow_for_line_ends_in_cells()

    def cells(self, row: int) -> list[str]:
        try:
            cells = next(csv.reader([self._text(row)], delimiter=self.sep, skipinitialspace=True))
        except csv.Error as error:
            raise InputError(f"Row {row} cannot be read: {error}.") from None
        return [as_text(cell) for cell in cells] or [""]

    def read(
        self, rows: np.ndarray, places: list[int], plain: dict[int, list[str]], decimal: str
    ) -> list[np.ndarray]:
        runs = np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1)  # of consecutive rows
        whole = memoryview(self._data)
        data = b"".join(whole[self._starts[run[0] - 1] : self._starts[run[-1]]] for run in runs)
        text = {place: object for place in places if place not in plain}
        return self._parse(data, usecols=places, dtype=text, na_values=plain, decimal=decimal)

    def _text(self, row: int) -> str:
        return self._data[self._starts[row - 1] : self._starts[row]].decode().strip(" \n")

    def _cells_that_are(self, shape: str) -> np.ndarray:
        return np.array([column == shape for column in self.shapes]).T

    def _parse(self, data: bytes, **options: Any) -> list[Any]:
        table = pd.read_csv(
            io.BytesIO(data),
            sep=self.sep,
            header=None,
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=self._skip_spaces,
            **options,
        )
        return [table[place].values for place in table]

    def _parse_shapes(self, width: int) -> list[Any]:
        """Return the shapes in each column, with END after each row's last."""
        marked = io.BytesIO()
        first_row = self.sep.join([END] * width)  # sets pandas' width, whatever the title's may be
        marked.write(f"{first_row}\n".encode())
        for block in to_shapes(self._data):
            marked.write(block.replace(b"\n", f"{self.sep}{END}\n".encode()))
        data = marked.getvalue()

        options = {"usecols": range(width), "na_filter": False}
        try:
            sample = self._parse(data, dtype=object, nrows=1000, **options)
            dtypes = {place: _quickest_dtype(shapes) for place, shapes in enumerate(sample)}
            columns = self._parse(data, dtype=dtypes, **options)
        except pd.errors.ParserError as error:  # "EOF inside string starting at row 3"
            raise unclosed_quote(str(error).split()[-1]) from None
        return [shapes[1:] for shapes in columns]

    def _allow_for_line_ends_in_cells(self) -> None:
        """Find where each row starts, and refuse if a stray quote has swallowed whole rows."""
        extra_lines = np.zeros(len(self.filled), dtype=int)
        for shapes in self.shapes:
            extra_lines += pd.Series(shapes).str.count("\n").to_numpy(dtype=int)
        first_lines = np.append(0, np.cumsum(extra_lines + 1))
        self._starts = self._starts[first_lines]

        for place in np.flatnonzero((extra_lines > 0) | (self.widths == 0)).tolist():
            if _has_stray_quote(self._text(place + 1), self.sep):
                raise unclosed_quote(place + 1)


def _quickest_dtype(sample: np.ndarray) -> Any:
    """Categories are the quicker way to hold shapes, if many of them repeat."""
    repeats = len(sample) - len(set(sample))
    return "category" if repeats > 400 else object


def _with_plain_line_ends(data: bytes) -> bytes:
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if not data.endswith(b"\n"):
        data += b"\n"
    return data


def _respell_spaces(data: bytes) -> bytes:
    """Respell what R's read.table accepts and a CSV parser does not."""
    data = data.replace(b"\t", b" ")
    if b"'" in data and b'"' not in data:
        data = re.sub(rb"(?<!\S)'([^'\n]*)'(?!\S)", rb'"\1"', data)
    if data.startswith(b'"') and b":" in data:  # R quotes all text, but not a date and time.
        data = re.sub(rb"(?<=\s)(\d{4}-\d\d-\d\d) (?=\d\d:)", rb"\1T", data)
    return data


def _one_row_to_a_line(data: bytes) -> tuple[bytes, list[int]]:
    """Stop a quotation in prose from joining lines, by making the line that opens it one cell.

    Return the data, and the numbers of those lines.
    """
    if b'"' not in data:
        return data, []
    lines = data.split(b"\n")
    unclosed = []
    for place, line in enumerate(lines):
        if b"" in OPENING_QUOTE_TO_ITS_END.findall(line):
            lines[place] = b'"' + line.replace(b'"', b'""') + b'"'
            unclosed.append(place + 1)
    return b"\n".join(lines), unclosed


def _has_stray_quote(row: str, sep: str) -> bool:
    """Has the row an odd number of quotes, or a first and last line that are alike as rows?"""
    if row.count('"') % 2 == 1:
        return True
    lines = row.split("\n")
    first, last = split(lines[0], sep), split(lines[-1], sep)
    if len(lines) == 1 or len(first) != len(last):
        return False
    return any(is_value(a) and is_value(b) for a, b in zip(first, last, strict=True))
