"""Have pandas parse the rows under the header: plain numbers as numbers, the rest as text."""

import csv
import io
import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from teachkit.support.errors import InputError, counted
from teachkit.tables.cells import CODE, MISSING_MARKS, NUMBER, PLAIN_NUMBER, TWO_WAYS
from teachkit.tables.files import Source, find_separator, open_table
from teachkit.tables.layout import Layout, find_layout
from teachkit.tables.options import Options

LARGE_BYTES = 500_000
BLOCK_BYTES = 1 << 20


@dataclass
class Grid:
    cells: pd.DataFrame  # under the file's own row numbers
    parsed: dict[str, set[str]]  # the columns already read as numbers, and their missing marks
    layout: Layout
    sep: str
    quotes_text: bool  # as R does, so that a bare NA can only mean missing


@dataclass
class Census:
    """What one quick pass over the bytes finds."""

    lines: int = 0  # up to the last that is not empty
    separators: int = 0
    quotes: bool = False
    untidy: bool = False  # a NUL, or a space that would hide a quote from pandas
    leading_zero: bool = False


def read_grid(file: Path, options: Options, notes: list[str]) -> Grid:
    """Read a large, regular file directly, and any other one row by row."""
    if file.stat().st_size > LARGE_BYTES and (grid := _read_directly(file, options)):
        return grid
    source = open_table(file, options, notes)
    layout = find_layout(source, options, notes)
    data, numbers = _rows_of_data(source, layout, options, notes)
    plain = _plain_columns(layout, source.sep, options) if len(data) > LARGE_BYTES else {}
    cells, parsed, _ = _parse(data, ",", layout, plain)
    return Grid(cells.set_axis(numbers), parsed, layout, source.sep, source.quotes_text)


def _read_directly(file: Path, options: Options) -> Grid | None:
    """Hand pandas the file itself; return None unless every row proves whole and filled."""
    with file.open("rb") as stream:
        opening = (stream.read(LARGE_BYTES) + stream.readline()).removeprefix(b"\xef\xbb\xbf")
    try:
        source = Source(opening, options.sep or find_separator(opening))
        layout = find_layout(source, options, [])
        plain = _plain_columns(layout, source.sep, options)
        header_first = layout.header_row == 1 and len(next(source.rows())[1]) == len(layout.names)
        if not (plain and header_first) or source.sep == " " or options.need_each_row:
            return None
        cells, parsed, census = _parse(file, source.sep, layout, plain)
    except ValueError:  # Row by row, the cause gets a name.
        return None
    if len(parsed) < len(plain) or not isinstance(cells.index, pd.RangeIndex):
        return None

    # pandas pads short rows and drops empty lines unasked, so account for every separator and line.
    text = [name for name in layout.names if name not in parsed] if census.quotes else []
    quoted = "".join(layout.names + ["".join(cells[name].to_numpy()) for name in text])
    expected = (len(cells) + 1) * (len(layout.names) - 1) + quoted.count(source.sep)
    empty = cells[cells[min(parsed)].isna()]
    blank_row = (empty.isna() | empty.eq("")).all(axis=1).any()
    if (
        (census.lines, census.separators) != (len(cells) + 1, expected)
        or census.untidy
        or blank_row
    ):
        return None
    cells.index = pd.RangeIndex(2, len(cells) + 2)
    return Grid(cells, parsed, layout, source.sep, source.quotes_text)


def _rows_of_data(
    source: Source, layout: Layout, options: Options, notes: list[str]
) -> tuple[bytes, list[int]]:
    """Write out just the rows of data as CSV, checking each, and list their numbers."""
    width, numbers = len(layout.names), []
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(range(width))
    for number, cells in source.rows():
        if number <= layout.header_row or number in options.skip_rows or not any(cells):
            continue
        if len(cells) != width:
            raise InputError(
                f"Row {number}, which starts {cells[0][:40]!r}, has {counted(len(cells), 'cell')}"
                f" where the header has {width}.\nLook there for a missing or extra separator "
                f"({source.sep!r}), or add skip_rows=[{number}] to leave the row out."
            )
        if cells == layout.header and number not in options.keep_rows:
            raise InputError(f"Row {number} repeats the header. Add skip_rows=[{number}].")
        writer.writerow(cells)
        numbers.append(number)
    if beyond := [row for row in options.skip_rows if row > number]:
        raise InputError(f"skip_rows has row {min(beyond)}, but the file ends at row {number}.")
    if between := set(range(numbers[0], numbers[-1])).difference(numbers, options.skip_rows):
        notes.append(f"Skipped {counted(len(between), 'empty row')}, from row {min(between)}.")
    return text.getvalue().encode("utf-8"), numbers


def _plain_columns(layout: Layout, sep: str, options: Options) -> dict[str, set[str]]:
    """Pick the columns whose opening cells pandas reads as we would, with their missing marks."""
    with_commas = (cell for cells in layout.opening.values() for cell in cells if "," in cell)
    may_group_with_points = sep == ";" or any(map(NUMBER.fullmatch, with_commas))
    plain = {}
    for name, cells in layout.opening.items():
        marks = (MISSING_MARKS | options.missing).intersection(cells)
        known = set(cells) - marks - {""}
        pointed = [cell for cell in known if "." in cell]
        unsure = may_group_with_points and pointed and all(map(TWO_WAYS.fullmatch, pointed))
        simple = all(PLAIN_NUMBER.fullmatch(cell) and not CODE.fullmatch(cell) for cell in known)
        if known and simple and not unsure and name not in options.text | layout.text_labels:
            plain[name] = marks
    return {} if options.decimal == "," else plain


def _parse(
    data: Path | bytes, sep: str, layout: Layout, plain: dict[str, set[str]]
) -> tuple[pd.DataFrame, dict[str, set[str]], Census]:
    """Parse everything after the first row, and return the columns that stayed plain."""

    def read(**settings: Any) -> pd.DataFrame:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(
                io.BytesIO(data) if isinstance(data, bytes) else data,
                sep=sep,
                header=0,
                names=layout.names,
                keep_default_na=False,
                compression=None,
                **settings,
            )

    text = {name: object for name in layout.names if name not in plain}
    marks = {name: {"", *plain[name]} for name in plain}
    with ThreadPoolExecutor(1) as beside:
        counting = beside.submit(_take_census, data, sep)
        cells = read(dtype=text, na_values=marks)
    census = counting.result()

    # The opening rows promised plain numbers, but the rest may not keep the promise.
    worded = [name for name in plain if cells[name].dtype.kind not in "if"]
    if worded:
        marks |= {n: marks[n] | MISSING_MARKS.intersection(cells[n].tolist()) for n in worded}
        cells[worded] = read(usecols=worded, na_values=marks)
    broken = [name for name in worded if cells[name].dtype.kind not in "if"]
    whole = [n for n in plain if census.leading_zero and "." not in "".join(layout.opening[n])]
    if broken or whole:
        written = read(dtype=object, usecols={*broken, *whole})
        broken += [
            n for n in whole if any(CODE.fullmatch(c.strip()) for c in set(written[n].tolist()))
        ]
        for name in broken:
            cells[name] = written[name]
    return cells, {name: marks[name] - {""} for name in plain if name not in broken}, census


def _take_census(data: Path | bytes, sep: str) -> Census:
    """Use numpy on small blocks: a regular expression would take longer than the parsing."""
    census, breaks = Census(), 0
    with io.BytesIO(data) if isinstance(data, bytes) else data.open("rb") as stream:
        while lines := stream.read(BLOCK_BYTES):
            lines = b"".join([b"\n", lines, stream.readline(), b"  "])
            block = np.frombuffer(lines, dtype=np.uint8)
            is_separator = block == ord(sep)
            ending = lines[-100:][len(lines[-100:].rstrip()) :]
            breaks += int(np.count_nonzero(block == ord("\n"))) - 1
            census.lines = breaks - ending.count(b"\n") + 1
            census.separators += int(np.count_nonzero(is_separator))
            census.quotes |= b'"' in lines
            census.untidy |= b"\0" in lines or (census.quotes and f'{sep} "'.encode() in lines)
            opens_cell = is_separator[:-3] | (block[:-3] <= ord('"'))
            zeros = opens_cell & (block[1:-2] == ord("0")) & (block[2:-1] >= ord("0"))
            if zeros.any():  # 007, unless it is a time such as 09:30
                zeros &= (block[2:-1] <= ord("9")) & (block[3:] != ord(":"))
                census.leading_zero |= bool(zeros.any())
    return census
