"""Find the names of the columns, and the rows under them that have a cell for each."""

import re
from typing import NamedTuple

import numpy as np

from teachkit.support.errors import InputError, counted, listing
from teachkit.tables.header import find_header, first_full_row, repeated_name
from teachkit.tables.opening import Opening
from teachkit.tables.options import OPENING_ROWS, Options
from teachkit.tables.report import Report
from teachkit.tables.sheet import Sheet, unclosed_quote
from teachkit.tables.spelling import has_value, is_remark, shown
from teachkit.tables.summaries import has_summary_word


class Layout(NamedTuple):
    names: list[str]  # with "" for a missing name
    rows: np.ndarray  # the numbers of the rows to read
    skipped: list[int]  # the rows that would be read too, but for skip_rows


def find_layout(sheet: Sheet, options: Options, report: Report) -> Layout:
    rows = _rows_to_consider(sheet, options, report)
    opening = Opening(sheet, rows[:OPENING_ROWS].tolist())

    if options.header is False:
        top = first_full_row(opening)
        names = [""] * opening.width
        first_row, where = top, f"above the data in row {top}"
    else:
        _refuse_rows_in_one_cell(opening)
        top = options.header or find_header(opening, options, report)
        names = opening.names(top)
        first_row, where = top + 1, f"above the header in row {top}"

    titles = [cells for row, cells in opening.rows.items() if row < top]
    if titles:
        report.note(f"Skipped {counted(len(titles), 'row')} {where}, starting {shown(titles[0])}.")
    if name := repeated_name(names):
        places = listing(place for place, other in enumerate(names, start=1) if other == name)
        raise InputError(f"Columns {places} share the name {name!r}. Rename one in the file.")

    rows = rows[rows >= first_row]
    if len(rows) == 0:
        raise InputError(f"There are no rows of data under the header in row {top}.")
    _note_empty_rows(sheet, rows, report)

    fits = _fit_the_header(sheet, rows, len(names))
    _judge_misfits(sheet, rows, fits, len(names), options, report)
    skipped = np.array(sorted(row for row in options.skip_rows if row >= first_row), dtype=int)
    skipped = skipped[sheet.filled[skipped - 1] & _fit_the_header(sheet, skipped, len(names))]
    return Layout(names, rows[fits], skipped.tolist())


def _rows_to_consider(sheet: Sheet, options: Options, report: Report) -> np.ndarray:
    """Return the filled rows, without those above a given header and those in skip_rows."""
    end = len(sheet.filled)
    for row in sorted(options.skip_rows):
        if row > end:
            raise InputError(f"skip_rows has row {row}; the file ends at row {end}. Take it out.")
        report.note(f"Left out row {row}, as skip_rows asks: {shown(sheet.cells(row))}.")

    rows = np.flatnonzero(sheet.filled) + 1
    rows = rows[~np.isin(rows, list(options.skip_rows))]
    if options.header:
        if options.header not in rows:
            raise InputError(f"header={options.header} points at a row that is empty or skipped.")
        rows = rows[rows >= options.header]
    if len(rows) == 0:
        raise InputError("The file is empty: it has no rows with anything in them.")
    return rows


def _refuse_rows_in_one_cell(opening: Opening) -> None:
    """Refuse a single column whose cells split up just as a row of names above them does."""
    if opening.width > 1:
        return
    last = opening.sample[-1]
    parts = re.split("[,;\t]", last[0])
    if len(parts) == 1 or not has_value(parts):
        return
    for cells in opening.rows.values():
        names = re.split("[,;\t]", ",".join(cells))
        if len(names) == len(parts) and not has_value(names):
            raise InputError(
                f"A whole row is in one cell, as in {shown(last)}.\n"
                "Use Text to Columns in a spreadsheet, or remove the quotation marks round it."
            )


def _note_empty_rows(sheet: Sheet, rows: np.ndarray, report: Report) -> None:
    empty = np.flatnonzero(~sheet.filled) + 1
    among_data = empty[(empty > rows[0]) & (empty < rows[-1])]
    if len(among_data) > 0:
        report.note(f"Skipped {counted(len(among_data), 'empty row')}, from row {among_data[0]}.")


def _fit_the_header(sheet: Sheet, rows: np.ndarray, width: int) -> np.ndarray:
    """For each row, whether it has a cell for every name, and nothing in any further cell."""
    fits = (sheet.widths >= width) & ~sheet.used[:, width:].any(axis=1)
    fits = fits[rows - 1]
    for place in np.flatnonzero(sheet.widths[rows - 1] == 0):  # too wide to have been counted
        cells = sheet.cells(int(rows[place]))
        fits[place] = len(cells) >= width and not any(cells[width:])
    return fits


def _judge_misfits(
    sheet: Sheet, rows: np.ndarray, fits: np.ndarray, width: int, options: Options, report: Report
) -> None:
    """A row with too few or too many cells may be left out only if it cannot be an observation."""
    last_fit = int(rows[fits].max(initial=0))
    for row in rows[~fits].tolist():
        cells = sheet.cells(row)
        if row in sheet.unclosed_quotes and has_value(cells[0].split()):
            raise unclosed_quote(row)
        cause = f"has {counted(len(cells), 'cell')} where the header has {width}"
        if fits.any() and row not in options.keep_rows and is_aside(sheet, row, last_fit):
            report.doubt_row(row, shown(cells), cause)
        else:
            raise InputError(
                f"Row {row} ({shown(cells)}) {cause}.\n"
                f"Correct it in the file: look for a missing or extra separator ({sheet.sep!r}). "
                "A missing value needs a cell too, such as NA. If the table starts further down, "
                "give the row of its names, as header=."
            )


def is_aside(sheet: Sheet, row: int, last_fit: int) -> bool:
    """Is this row, which does not fit the header, a remark, a summary or a note?"""
    cells = sheet.cells(row)
    if is_remark(cells) or has_summary_word(cells[0]):
        return True
    if row < last_fit:
        return len(cells) == 1 and not has_value(cells)
    gap_under_table = sheet.empty_rows_between(last_fit, row) > 0
    return gap_under_table or not has_value(cells)
