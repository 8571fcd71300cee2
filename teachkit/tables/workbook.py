"""One sheet of an xlsx workbook, whose numbers stay as it stores them."""

import io
import re
import zipfile
import zlib
from typing import Any

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from teachkit.support.errors import InputError, listing, require_among
from teachkit.tables.report import Report
from teachkit.tables.shapes import to_shapes
from teachkit.tables.sheet import Sheet
from teachkit.tables.spelling import as_text

MOST_MB = 250  # once unpacked
MOST_CELLS = 20_000_000
MOST_CELLS_IF_SPARSE = 2_000_000  # and a hundred more for each cell that is filled
FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')
NO_RESULT = re.compile(
    rb"""
    <c[ ]r="(?P<address>\w+)"
    (   [^>]*[ ]t="e"                                           # an error, such as #DIV/0!
      | ([ ]s="\d+")?><f>[^<]*</f>(<v[ ]?/>|<v></v>)?</c>       # a formula never worked out
    )
    """,
    re.VERBOSE,
)


class Worksheet(Sheet):
    """The cells from A1 on, so that rows keep their numbers. Each is a float or text."""

    def __init__(self, raw: bytes, name: str | None, report: Report) -> None:
        try:
            _check_archive(zipfile.ZipFile(io.BytesIO(raw)), report)
            sheets = _filled_sheets(CalamineWorkbook.from_filelike(io.BytesIO(raw)), name)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, CalamineError) as error:
            raise InputError(f"The workbook is damaged ({error}). Save it again.") from None

        sheet = max(sheets, key=lambda each: each.height * each.width)
        others = [each.name for each in sheets if each is not sheet]
        if others:
            advice = f"The workbook also has {listing(others)}: choose with sheet={others[0]!r}."
            report.note(f"Read the largest sheet, {sheet.name!r}. {advice}")
            self.which_sheet = f"This is about the largest sheet, {sheet.name!r}. {advice}"
        elif name is not None:
            self.which_sheet = f"This is about the sheet {sheet.name!r}."

        stored = np.array(sheet.to_python(skip_empty_area=False), dtype=object, ndmin=2)
        self._grid = np.vectorize(_float_or_text, otypes=[object])(stored)
        for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
            merged = self._grid[top : bottom + 1, left : left + 1]
            if len(merged) > 1:
                merged[:] = merged[0]
                report.note("Repeated the value of a merged cell in each of its rows.")

        shapes = _shapes_of(self._grid)
        self.shapes = list(shapes.T)
        self.used = shapes != ""
        self.filled = self.used.any(axis=1)
        height, width = shapes.shape
        self.widths = np.full(height, width)

    def cells(self, row: int) -> list[str]:
        return [as_text(cell) for cell in self._grid[row - 1]]

    def read(
        self, rows: np.ndarray, places: list[int], plain: dict[int, list[str]], decimal: str
    ) -> list[np.ndarray]:
        return [self._grid[rows - 1, place] for place in places]


def _float_or_text(cell: Any) -> float | str:
    if type(cell) in (int, float):
        return float(cell)
    return str(cell)  # Python spells a date or a time in a way that cannot be misread.


def _shapes_of(grid: np.ndarray) -> np.ndarray:
    # A stored number has no spelling to be in doubt, so its shape is a single digit.
    text = "\0".join(cell.strip() if isinstance(cell, str) else "9" for cell in grid.flat)
    shapes = b"".join(to_shapes(text.encode())).decode().split("\0")
    return np.array(shapes, dtype=object).reshape(grid.shape)


def _check_archive(archive: zipfile.ZipFile, report: Report) -> None:
    """Refuse a small file that would fill the memory once opened."""
    if "xl/workbook.xml" not in archive.namelist():
        raise InputError("This is a zip archive or a document. Unzip it, or save as .xlsx or CSV.")
    if sum(part.file_size for part in archive.infolist()) > MOST_MB * 1e6:
        raise InputError(f"The workbook unpacks to over {MOST_MB} MB. Save your sheet as CSV.")
    for name in archive.namelist():
        xml = archive.read(name)
        _check_extent(xml)
        if cell := NO_RESULT.search(xml):
            where = cell["address"].decode()
            report.note(f"A formula with an error or no saved result, as in {where}, is missing.")


def _check_extent(xml: bytes) -> None:
    """calamine sets memory aside for the whole rectangle, empty cells included."""
    addresses = FILLED_CELL.findall(xml)
    if not addresses:
        return
    last_column = max({letters for letters, _ in addresses}, key=_column_number)
    last_row = max(int(number) for _, number in addresses)
    limit = min(MOST_CELLS, MOST_CELLS_IF_SPARSE + 100 * len(addresses))
    if _column_number(last_column) * last_row > limit:
        raise InputError(
            f"A sheet reaches column {last_column.decode()} and row {last_row:,}. "
            "Delete what lies there, even a space, or save the table as CSV."
        )


def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26 and AA is 27."""
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number


def _filled_sheets(book: Any, wanted: str | None) -> list[Any]:
    """Load the sheet that was asked for, or else every visible one that is not empty."""
    if wanted is None:
        names = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
    else:
        names = [str(wanted)]
        require_among(names[0], book.sheet_names, "sheet", "The workbook")
    try:
        sheets = [book.get_sheet_by_name(name, load_merged_cells=True) for name in names]
    except TypeError:  # Pyodide's calamine has no such option, and always loads them.
        sheets = [book.get_sheet_by_name(name) for name in names]
    filled = [sheet for sheet in sheets if sheet.height > 0]
    if not filled:
        raise InputError(f"The workbook is empty, in {listing(names) or 'its visible sheets'}.")
    return filled
