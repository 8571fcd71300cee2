"""One sheet of an xlsx workbook, whose numbers stay as it stores them."""

import datetime
import io
import re
import zipfile
import zlib
from typing import Any

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from teachkit.support.errors import InputError, did_you_mean, listing
from teachkit.tables.cells import as_text, to_shapes
from teachkit.tables.options import Options

MOST_UNPACKED_BYTES = 250_000_000
MOST_CELLS = 20_000_000
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')
_NO_RESULT = re.compile(
    rb'<c r="(\w+)"(?:[^>]* t="e"|(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>)'
)


class Worksheet:
    """The cells from A1 on, so that rows keep their numbers. Each is a float or text."""

    sep, quotes_text = "", False

    def __init__(self, raw: bytes, options: Options) -> None:
        try:
            _check_archive(zipfile.ZipFile(io.BytesIO(raw)), options)
            sheet = _choose(CalamineWorkbook.from_filelike(io.BytesIO(raw)), options)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, CalamineError) as error:
            raise InputError(f"The workbook is damaged ({error}). Save it again.") from None
        lines = [list(map(_simplify, row)) for row in sheet.to_python(skip_empty_area=False)]
        self.grid = np.array(lines, dtype=object, ndmin=2)
        for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
            if bottom > top and top < len(lines) and left < len(lines[0]):
                self.grid[top : bottom + 1, left] = lines[top][left]
                options.note("Repeated the value of a merged cell in each of its rows.")
        # A stored number has no spelling to be in doubt.
        text = "\0".join(cell if isinstance(cell, str) else "9" for cell in self.grid.flat)
        shapes = np.array(b"".join(to_shapes(text.encode())).decode().split("\0"), dtype=object)
        self.shapes = list(shapes.reshape(self.grid.shape).T)
        self.used = self.grid != ""
        self.filled, self.widths = self.used.any(axis=1), self.grid.shape[1]

    def cells(self, row: int) -> list[str]:
        return list(map(as_text, self.grid[row - 1]))

    def values(self, rows: np.ndarray, plain: list[bool], decimal: str) -> list[np.ndarray]:
        return list(self.grid[rows - 1].T)


def _simplify(cell: Any) -> float | str:
    """Keep a number, and spell anything else in the one way that cannot be misread."""
    if type(cell) in (int, float):
        return float(cell)
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(cell.total_seconds(), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
    return as_text(str(cell))


def _check_archive(archive: zipfile.ZipFile, options: Options) -> None:
    """Refuse a small file that would fill the memory once opened."""
    if "xl/workbook.xml" not in archive.namelist():
        raise InputError("This is a zip archive or a document. Unzip it, or save as .xlsx or CSV.")
    if (size := sum(part.file_size for part in archive.infolist())) > MOST_UNPACKED_BYTES:
        raise InputError(
            f"The workbook unpacks to {size / 1e6:,.0f} MB, and the limit is "
            f"{MOST_UNPACKED_BYTES / 1e6:.0f} MB. Save the sheet you need as CSV."
        )
    for xml in map(archive.read, archive.namelist()):
        # calamine sets memory aside for the whole rectangle, empty cells included.
        cells = _FILLED_CELL.findall(xml) or [(b"A", b"1")]
        column = max((len(letters), letters) for letters, _ in cells)[1]
        row = max(int(number) for _, number in cells)
        width = sum((letter - 64) * 26**place for place, letter in enumerate(column[::-1]))
        if width * row > min(MOST_CELLS, 2_000_000 + 100 * len(cells)):
            raise InputError(
                f"A sheet with {len(cells):,} filled cells reaches column {column.decode()} and "
                f"row {row:,}. Delete what lies there, even a space, or save the table as CSV."
            )
        if cell := _NO_RESULT.search(xml):
            where = cell[1].decode()
            options.note(f"A formula with an error or no saved result, as in {where}, is missing.")


def _load(book: Any, name: str) -> Any:
    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except TypeError:  # Pyodide's calamine has no such option, and always loads them.
        return book.get_sheet_by_name(name)


def _choose(book: CalamineWorkbook, options: Options) -> Any:
    kinds = {sheet.name: (sheet.typ, sheet.visible) for sheet in book.sheets_metadata}
    if (name := str(options.sheet)) in kinds:
        return _load(book, name)
    if options.sheet is not None:
        advice = f"The workbook has {listing(kinds)}.{did_you_mean(name, kinds)}"
        raise InputError(f"There is no sheet called {name!r}. {advice}")
    visible = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
    sheets = [_load(book, name) for name in kinds if kinds[name] == visible]
    if not (filled := [sheet for sheet in sheets if sheet.height]):
        raise InputError("Every visible sheet of the workbook is empty.")
    largest = max(filled, key=lambda sheet: sheet.height * sheet.width)
    if others := [sheet.name for sheet in filled if sheet is not largest]:
        advice = f"The workbook also has {listing(others)}: choose with sheet={others[0]!r}."
        options.note(f"Read the largest sheet, {largest.name!r}. {advice}")
    return largest
