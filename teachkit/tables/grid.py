"""Have pandas parse the rows under the header: plain numbers as numbers, the rest as text."""

import csv
import io
import re
import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from teachkit.errors import InputError, counted
from teachkit.tables.cells import CODE, NUMBER_WITH, TWO_WAYS, is_mark
from teachkit.tables.files import Source
from teachkit.tables.layout import Layout
from teachkit.tables.options import Options

LARGE_BYTES = 1_000_000


def read_grid(
    source: Source, layout: Layout, options: Options, notes: list[str]
) -> tuple[pd.DataFrame, dict[int, set[str]]]:
    """Return the cells under the file's row numbers, and the marks already read as missing."""
    marks = {
        place: set(filter(is_mark, cells))
        for place, cells in enumerate(layout.opening)
        if len(source.data) > LARGE_BYTES and _is_plain(layout.names[place], cells, options)
    }
    grid = None
    if len(source.data) > LARGE_BYTES and layout.header_row == 1 and not options.skip_rows:
        grid = _parse_if_regular(source, layout, marks)
    if grid is None:
        source, numbers = _made_regular(source, layout, options, notes)
        grid = _parse(source, len(layout.names), marks).set_axis(numbers)

    # The opening rows promised plain numbers, but the rest of the file may not keep the promise.
    broken = [place for place in marks if grid[place].dtype.kind not in "if"]
    whole = [place for place in marks if "." not in "".join(layout.opening[place])]
    if whole and _has_leading_zero(source):
        broken = sorted({*broken, *whole})
    if broken:
        grid[broken] = _parse(source, len(layout.names), {}, broken).set_axis(grid.index)
    return grid, {place: marks[place] for place in marks if place not in broken}


def _is_plain(name: str, cells: list[str], options: Options) -> bool:
    """Can pandas be left to read a column that opens with these cells as numbers?"""
    if name in options.text or options.missing or options.decimal == ",":
        return False
    known = [cell for cell in cells if cell and not is_mark(cell)]
    pointed = [cell for cell in known if "." in cell]
    in_doubt = pointed and all(map(TWO_WAYS.fullmatch, pointed))
    plain = all(NUMBER_WITH["."].fullmatch(c) and not CODE.fullmatch(c) for c in known)
    return bool(known) and plain and not in_doubt and not re.search("[, ]", "".join(known))


def _parse(
    source: Source, width: int, marks: dict[int, set[str]], only: Iterable[int] | None = None
) -> pd.DataFrame:
    """Parse everything after the first row. Columns without an entry in `marks` stay text."""
    settings: dict[str, Any] = {
        "names": range(width),
        "usecols": only,
        "dtype": {place: object for place in range(width) if place not in marks},
        "na_values": {place: ["", *marks[place]] for place in marks},
        "keep_default_na": False,
        "skip_blank_lines": False,
        "skipinitialspace": True,
    }
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        return pd.read_csv(io.BytesIO(source.data), sep=source.sep, header=0, **settings)


def _parse_if_regular(
    source: Source, layout: Layout, marks: dict[int, set[str]]
) -> pd.DataFrame | None:
    """Parse a large file as it stands; return None unless every row proves whole and filled."""
    width = len(layout.names)
    if len(next(source.rows())[1]) != width or source.sep == " ":
        return None
    try:
        grid = _parse(source, width, marks)
    except ValueError:
        return None
    # pandas pads a short row without a word, so account for every separator.
    quoted = "".join(layout.names)
    if b'"' in source.data:
        quoted += "".join("".join(grid[i].to_numpy()) for i in range(width) if i not in marks)
    separators = (len(grid) + 1) * (width - 1) + quoted.count(source.sep)
    if "\n" in quoted or source.data.count(source.sep.encode()) != separators:
        return None
    empty = np.arange(len(grid))
    for place in sorted(range(width), key=lambda place: place not in marks):
        cells = grid[place].to_numpy()[empty]
        empty = empty[pd.isna(cells) if place in marks else cells == ""]
    if len(empty) or not isinstance(grid.index, pd.RangeIndex):
        return None
    return grid.set_axis(pd.RangeIndex(2, len(grid) + 2))


def _made_regular(
    source: Source, layout: Layout, options: Options, notes: list[str]
) -> tuple[Source, list[int]]:
    """Write out just the rows of data, checking each, and list their numbers."""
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
        if cells == layout.names and number not in options.keep_rows:
            raise InputError(f"Row {number} repeats the header. Add skip_rows=[{number}].")
        writer.writerow(cells)
        numbers.append(number)
    if beyond := [row for row in options.skip_rows if row > number]:
        raise InputError(f"skip_rows has row {min(beyond)}, but the file ends at row {number}.")
    between = set(range(numbers[0], numbers[-1])).difference(numbers, options.skip_rows)
    if between:
        notes.append(f"Skipped {counted(len(between), 'empty row')}, from row {min(between)}.")
    return Source(text.getvalue().encode("utf-8"), ","), numbers


def _has_leading_zero(source: Source) -> bool:
    """Does any cell start like 007? A regular expression would take as long as the parsing."""
    data = np.frombuffer(source.data, dtype=np.uint8)
    block = 1 << 18
    for start in range(0, len(data), block):
        part = data[start : start + block + 3]
        before, first, second, third = part[:-3], part[1:-2], part[2:-1], part[3:]
        opens_cell = (before <= ord('"')) | (before == ord(source.sep))
        zero_then_digit = (first == ord("0")) & (second - ord("0") < 10)
        if (opens_cell & zero_then_digit & (third != ord(":"))).any():
            return True
    return bool(re.search(rb"\W0\d$", source.data[-3:]))
