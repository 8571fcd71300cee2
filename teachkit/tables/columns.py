"""Read the cells of each column, and the number in each cell of a column of amounts."""

from dataclasses import dataclass
from statistics import mode

import numpy as np
import pandas as pd

from teachkit.support.errors import require_among
from teachkit.tables.decimals import decimal_marks
from teachkit.tables.options import Options
from teachkit.tables.shapes import Shapes
from teachkit.tables.sheet import Sheet
from teachkit.tables.spelling import AMOUNT, APOSTROPHES, CODE, NUMBER_WITH, SPACES, as_text


@dataclass
class Column:
    name: str
    is_corner: bool  # first, and with no name in the header, so perhaps the row labels
    rows: np.ndarray  # the number of each cell's row in the sheet
    shapes: Shapes
    cells: np.ndarray  # numbers where the parser or the workbook has them, and otherwise text
    decimal: str | None  # None if it is in doubt
    numbers: np.ndarray  # each cell's number, without its unit; empty unless it holds amounts

    def text(self, missing: set[str]) -> np.ndarray:
        """Return the cells as text, with NaN for empty cells and for these marks."""
        codes, distinct = pd.factorize(self.cells)
        texts = [as_text(cell) for cell in distinct]
        kept = [np.nan if text == "" or text in missing else text for text in texts]
        return np.array(kept, dtype=object)[codes]

    def cite(self, where: np.ndarray) -> str:
        """Quote the first cell at which `where` is true, with its row."""
        first = int(np.argmax(where))
        return f"{as_text(self.cells.item(first))[:40]!r} in row {self.rows[first]}"


def read_columns(
    sheet: Sheet, header: list[str], rows: np.ndarray, options: Options
) -> list[Column]:
    """Return these rows of every column that has a name or anything in it."""
    names = _with_a_name_for_each(header)
    for name in sorted(options.text | options.numbers):
        require_among(name, names, "column", "The file")
    places = []
    for place, name in enumerate(header):
        if name or sheet.used[rows - 1, place].any():
            places.append(place)
    corner = places[0] if any(header) and not header[places[0]] else None

    shapes = {}
    for place in places:
        written = sheet.shapes[place][rows - 1]
        shapes[place] = Shapes(written, options.missing, keep_as_text=names[place] in options.text)
        if place == corner and not shapes[place].all_are("0|9+"):  # Row 1.1 is not row 1.10.
            shapes[place] = Shapes(written, options.missing, keep_as_text=True)

    marks = decimal_marks([shapes[place].numbers for place in places], sheet.sep, options.decimal)
    decimals = dict(zip(places, marks, strict=True))

    columns = []
    for place, cells in _read_cells(sheet, rows, shapes, decimals).items():
        holds_amounts = shapes[place].holds_amounts
        column = Column(
            name=names[place],
            is_corner=place == corner,
            rows=rows,
            shapes=shapes[place],
            cells=cells,
            decimal=decimals[place],
            numbers=to_numbers(cells, decimals[place]) if holds_amounts else np.empty(0),
        )
        columns.append(column)
    return columns


def _read_cells(
    sheet: Sheet, rows: np.ndarray, shapes: dict[int, Shapes], decimals: dict[int, str | None]
) -> dict[int, np.ndarray]:
    """Have the parser read the plain numbers that use the commonest decimal mark."""
    in_use = [decimals[place] or "." for place in shapes if shapes[place].holds_amounts]
    decimal = mode(in_use) if in_use else "."
    plain = {}
    for place in shapes:
        if decimals[place] == decimal and _is_plain(shapes[place], decimal):
            plain[place] = list(shapes[place].missing_marks)
    cells = sheet.read(rows, list(shapes), plain, decimal)
    return dict(zip(shapes, cells, strict=True))


def _with_a_name_for_each(header: list[str]) -> list[str]:
    names = []
    for position, name in enumerate(header, start=1):
        if name:
            names.append(name)
        elif f"V{position}" in header:
            names.append(f"V{position}_")
        else:
            names.append(f"V{position}")
    return names


def _is_plain(shapes: Shapes, decimal: str) -> bool:
    """Is every cell missing, or a number that pandas' parser reads with nothing lost?"""
    if not shapes.holds_amounts or shapes.padded:
        return False
    if not shapes.missing_marks and shapes.all_are(r"9{1,18}"):  # These fit in a 64-bit integer.
        return True
    if any(CODE.fullmatch(shape) for shape in shapes.known):
        return False
    return shapes.all_are(NUMBER_WITH[decimal]) and shapes.all_are(rf"[-+09eE{decimal}]+")


def to_numbers(cells: np.ndarray, decimal: str | None) -> np.ndarray:
    """Return the number in each cell, without its unit, or NaN if it has none."""
    if cells.dtype != object:
        return cells
    decimal = decimal or "."
    thousands = "," if decimal == "." else "."
    as_python = str.maketrans(f"{decimal}−–", ".--", thousands + SPACES + APOSTROPHES)

    def to_number(cell: float | str) -> float:
        if not isinstance(cell, str):
            return cell
        amount = AMOUNT.fullmatch(cell.strip())
        if not amount or not NUMBER_WITH[decimal].fullmatch(amount["number"]):
            return np.nan
        number = float(amount["number"].translate(as_python))
        return -number if amount["sign"] else number

    codes, distinct = pd.factorize(cells)
    return np.array([to_number(cell) for cell in distinct], dtype=float)[codes]
