"""One sheet of an xlsx workbook, whose numbers stay as it stores them."""

import io
import re
import zipfile
import zlib
from typing import Any

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from teachkit.support.errors import InputError, listing, require_among
from teachkit.tables.cells import as_text, to_shapes
from teachkit.tables.options import Options

MOST_MB, MOST_CELLS = 250, 20_000_000  # once unpacked
VISIBLE = SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible
FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')
NO_RESULT = re.compile(rb'<c r="(\w+)"([^>]* t="e"|( s="\d+")?><f>[^<]*</f>(<v ?/>|<v></v>)?</c>)')


class Worksheet:
    """The cells from A1 on, so that rows keep their numbers. Each is a float or text."""

    sep, quotes_text = "", False

    def __init__(self, raw: bytes, options: Options) -> None:
        try:
            _check_archive(zipfile.ZipFile(io.BytesIO(raw)), options)
            sheet = _choose(CalamineWorkbook.from_filelike(io.BytesIO(raw)), options)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, CalamineError) as error:
            raise InputError(f"The workbook is damaged ({error}). Save it again.") from None
        # Python spells a date or a time in a way that cannot be misread.
        simplify = np.frompyfunc(lambda c: float(c) if type(c) in (int, float) else str(c), 1, 1)
        self.grid = simplify(np.array(sheet.to_python(skip_empty_area=False), object, ndmin=2))
        for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
            if len(merged := self.grid[top : bottom + 1, left : left + 1]) > 1:
                merged[:] = merged[0]
                options.note("Repeated the value of a merged cell in each of its rows.")
        # A stored number has no spelling to be in doubt.
        text = "\0".join(cell.strip() if isinstance(cell, str) else "9" for cell in self.grid.flat)
        shapes = np.array(b"".join(to_shapes(text.encode())).decode().split("\0"), dtype=object)
        self.shapes = shapes.reshape(self.grid.shape).T
        self.used, self.widths = self.shapes.T != "", self.grid.shape[1]
        self.filled = self.used.any(axis=1)

    def cells(self, row: int) -> list[str]:
        return list(map(as_text, self.grid[row - 1]))

    def values(self, rows: np.ndarray, columns: dict[int, Any]) -> list[np.ndarray]:
        return [self.grid[rows - 1, place] for place in columns]


def _check_archive(archive: zipfile.ZipFile, options: Options) -> None:
    """Refuse a small file that would fill the memory once opened."""
    if "xl/workbook.xml" not in archive.namelist():
        raise InputError("This is a zip archive or a document. Unzip it, or save as .xlsx or CSV.")
    if sum(part.file_size for part in archive.infolist()) > MOST_MB * 1e6:
        raise InputError(f"The workbook unpacks to over {MOST_MB} MB. Save your sheet as CSV.")
    for xml in map(archive.read, archive.namelist()):
        # calamine sets memory aside for the whole rectangle, empty cells included.
        cells = FILLED_CELL.findall(xml) or [(b"A", b"1")]
        column = max((len(letters), letters) for letters, _ in cells)[1]
        row = max(int(number) for _, number in cells)
        width = sum((letter - 64) * 26**place for place, letter in enumerate(column[::-1]))
        if width * row > min(MOST_CELLS, 2_000_000 + 100 * len(cells)):
            advice = "Delete what lies there, even a space, or save the table as CSV."
            raise InputError(f"A sheet reaches column {column.decode()} and row {row:,}. {advice}")
        if cell := NO_RESULT.search(xml):
            where = cell[1].decode()
            options.note(f"A formula with an error or no saved result, as in {where}, is missing.")


def _choose(book: Any, options: Options) -> Any:
    """Load the sheet that was asked for, or else the largest visible one."""
    names = [sheet.name for sheet in book.sheets_metadata if (sheet.typ, sheet.visible) == VISIBLE]
    if options.sheet is not None:
        names = [str(options.sheet)]
        require_among(names[0], book.sheet_names, "sheet", "The workbook")
    try:
        sheets = [book.get_sheet_by_name(name, load_merged_cells=True) for name in names]
    except TypeError:  # Pyodide's calamine has no such option, and always loads them.
        sheets = [book.get_sheet_by_name(name) for name in names]
    if not (filled := [sheet for sheet in sheets if sheet.height]):
        raise InputError(f"The workbook is empty, in {listing(names) or 'its visible sheets'}.")
    largest = max(filled, key=lambda sheet: sheet.height * sheet.width)
    if others := [sheet.name for sheet in filled if sheet is not largest]:
        advice = f"The workbook also has {listing(others)}: choose with sheet={others[0]!r}."
        options.note(f"Read the largest sheet, {largest.name!r}. {advice}")
    return largest
