"""Turn one sheet of an xlsx workbook into CSV text, so that one set of rules reads both."""

import csv
import io
import re
import zipfile
import zlib

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from teachkit.support.errors import InputError, did_you_mean, listing
from teachkit.tables.cells import TWO_WAYS
from teachkit.tables.options import Options

MOST_UNPACKED_BYTES = 250_000_000
MOST_CELLS = 20_000_000
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')
_FORMULA_WITHOUT_VALUE = re.compile(
    rb'<c r="(\w+)"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)


def sheet_as_csv(raw: bytes, options: Options, notes: list[str]) -> str:
    """Return the chosen sheet from A1 on, so that rows keep their numbers."""
    try:
        _check_archive(zipfile.ZipFile(io.BytesIO(raw)), notes)
        sheet = _choose(CalamineWorkbook.from_filelike(io.BytesIO(raw)), options.sheet, notes)
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, CalamineError) as error:
        raise InputError(f"The workbook is damaged ({error}). Save it again from Excel.") from None
    if tall := [top + 1 for (top, _), (bottom, _) in sheet.merged_cell_ranges if bottom > top]:
        notes.append(
            f"Cells are merged downwards from row {min(tall)}. Only the top one has a value: "
            "unmerge them and fill each one in."
        )
    text = io.StringIO()
    decimal = options.decimal or "."
    csv.writer(text).writerows([_spell(cell, decimal) for cell in row] for row in rows)
    return text.getvalue()


def _check_archive(archive: zipfile.ZipFile, notes: list[str]) -> None:
    """Refuse a small file that would fill the memory once opened."""
    if "xl/workbook.xml" not in archive.namelist():
        raise InputError(
            "This is a zip archive or a document, not an .xlsx workbook. "
            "Unzip it, or save the table as .xlsx or CSV."
        )
    if (size := sum(part.file_size for part in archive.infolist())) > MOST_UNPACKED_BYTES:
        raise InputError(
            f"The workbook unpacks to {size / 1e6:,.0f} MB, and the limit is "
            f"{MOST_UNPACKED_BYTES / 1e6:.0f} MB. Save the sheet you need as CSV."
        )
    for part in archive.infolist():
        xml = archive.read(part)
        # calamine sets memory aside for the whole rectangle, empty cells included.
        last_column, last_row = b"A", 0
        for cell in _FILLED_CELL.finditer(xml):
            last_row = max(last_row, int(cell[2]))
            if (len(cell[1]), cell[1]) > (len(last_column), last_column):
                last_column = cell[1]
        width = sum((letter - 64) * 26**place for place, letter in enumerate(last_column[::-1]))
        if width * last_row > MOST_CELLS:
            raise InputError(
                f"A sheet reaches column {last_column.decode()} and row {last_row:,}, and the "
                f"limit is {MOST_CELLS:,} cells. Delete stray cells, or save the sheet as CSV."
            )
        if formula := _FORMULA_WITHOUT_VALUE.search(xml):
            notes.append(
                f"Some formulas, such as that in {formula[1].decode()}, have no saved result and "
                "read as empty. Open the workbook in Excel and save it."
            )


def _choose(book: CalamineWorkbook, wanted: object, notes: list[str]) -> CalamineSheet:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]

    def load(name: str) -> CalamineSheet:
        return book.get_sheet_by_name(name, load_merged_cells=True)

    if wanted is not None:
        if str(wanted) not in names:
            raise InputError(
                f"There is no sheet called {wanted!r}. The workbook has {listing(names)}."
                f"{did_you_mean(wanted, names)}"
            )
        return load(str(wanted))
    sizes = {sheet.name: sheet.height * sheet.width for sheet in map(load, visible)}
    filled = [name for name in sizes if sizes[name]]
    if not filled:
        raise InputError("Every visible sheet of the workbook is empty.")
    largest = max(filled, key=sizes.__getitem__)
    if others := [name for name in filled if name != largest]:
        notes.append(
            f"Read the largest sheet, {largest!r}. The workbook also has {listing(others)}: "
            f"choose with sheet={others[0]!r}."
        )
    return load(largest)


def _spell(cell: object, decimal: str) -> str:
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, float):
        digits = repr(cell).removesuffix(".0")
        # A stored 1.234 is not in doubt, and a trailing zero shows it.
        return (f"{digits}0" if TWO_WAYS.fullmatch(digits) else digits).replace(".", decimal)
    return str(cell)
