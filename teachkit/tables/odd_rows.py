"""Doubt the rows that are not observations: units, headers, summaries, notes and other tables.

docs/your-data.md states each rule. A row is known here by its place in the table, from 0.
"""

import re

import numpy as np

from teachkit.tables.body import Body
from teachkit.tables.columns import Column, read_columns
from teachkit.tables.header import could_be_names
from teachkit.tables.layout import Layout
from teachkit.tables.options import Options
from teachkit.tables.report import Report
from teachkit.tables.sheet import Sheet
from teachkit.tables.spelling import as_text, is_word, shown, without_blanks
from teachkit.tables.summaries import find_summaries

UNITS = "units, or names"
LIMIT = re.compile(r"[-+<>≤≥~]? ?\d")  # <5
LONG_WORD = re.compile(r"\w{4,}")  # "absent", but not a unit such as "cm"
PROSE = re.compile(
    r"""
      ^[*\#]        # * estimated
    | \D:           # Source: the lab
    | ([ ]\S+){3}   # four words or more
    """,
    re.VERBOSE,
)


def doubt_odd_rows(
    columns: list[Column], layout: Layout, sheet: Sheet, options: Options, report: Report
) -> None:
    body = Body(columns, sheet)
    odd = find_odd_rows(body)

    if layout.skipped:
        # The file may have changed since skip_rows was written, so judge it whole as well.
        every_row = np.sort(np.append(layout.rows, layout.skipped))
        whole = Body(read_columns(sheet, layout.names, every_row, options), sheet)
        odd_in_whole = find_odd_rows(whole)
        for row in layout.skipped:
            if row not in odd_in_whole:
                report.skipped_data[row] = shown(sheet.cells(row))
        odd = _by_row_number(whole, find_summaries(whole)) | odd

    for row, what in odd.items():
        cells = sheet.cells(row)
        report.doubt_row(row, shown(cells), f"looks like {what}")
        if what == UNITS and row in report.row_doubts and could_be_names(cells):
            report.offer_header(row, shown(cells), rows_to_skip=[])


def find_odd_rows(body: Body) -> dict[int, str]:
    """Return the number in the sheet of each row that is no observation, and what it looks like."""
    if not body.has_number.any():
        return {}
    summaries = find_summaries(body)
    is_data = body.has_number.copy()
    is_data[list(summaries)] = False
    data = np.flatnonzero(is_data)

    odd = {}
    if len(data) > 0:
        first, last = int(data[0]), int(data[-1])
        for place in range(first):
            if place not in summaries and is_units(body, place):
                odd[place] = UNITS
        for place in range(last + 1, len(body.rows)):
            if place not in summaries and is_footnote(body, place, last):
                odd[place] = "a note"
        odd.update(second_table(body, first, last))
    for place in _places_with_only_words(body):
        if is_repeated_header(body, place):
            odd[place] = "a second header"
    return _by_row_number(body, odd | summaries)


def is_units(body: Body, place: int) -> bool:
    """Is this row, above the first number, a ruled line, or words where the numbers belong?"""
    cells = without_blanks(body.cells(place))
    if len(cells) > 1 and set("".join(cells)) <= set("-:"):
        return True
    words = words_for_numbers(body, place)
    return len(words) > 0 and not is_excuse(words, cells)


def words_for_numbers(body: Body, place: int) -> list[str]:
    """Return what a row with no number has in the columns of numbers, except limits such as <5."""
    words = [column.shapes.at(place) for column in body.amounts if column.shapes.filled[place]]
    return [word for word in words if not LIMIT.match(word)]


def is_excuse(words: list[str], cells: list[str]) -> bool:
    """Are the words all one long word, beside other text, as in "Ann, absent, absent"?"""
    if len(set(words)) != 1 or not LONG_WORD.fullmatch(words[0]):
        return False
    return any(cell and cell != words[0] for cell in cells)


def is_repeated_header(body: Body, place: int) -> bool:
    return all(as_text(column.cells[place]) == column.name for column in body.amounts)


def is_footnote(body: Body, place: int, last_data: int) -> bool:
    """Is this row, under the last of the data, a note and not a case with no measurements?"""
    cells = body.cells(place)
    if PROSE.search(cells[0]):
        return True
    if body.columns[0].shapes.holds_amounts and len(cells) > 1 and is_word(cells[0]):
        return True
    under_a_gap = body.after_gap[last_data + 1 : place + 1].any()
    if under_a_gap:
        return len(without_blanks(cells)) == 1 or is_another_header(body, place)
    return False


def second_table(body: Body, first_data: int, last_data: int) -> dict[int, str]:
    """Return every row from a gap on, if another header comes before the next number does."""
    start = None  # of the rows with no number since the last gap
    for place in np.flatnonzero(~body.has_number).tolist():
        if not first_data < place < last_data:
            continue
        if body.has_number[place - 1]:
            start = None
        if start is None and body.after_gap[place]:
            start = place
        if start is not None and is_another_header(body, place):
            what = f"part of another table, which header={body.rows[place]} would read"
            return dict.fromkeys(range(start, len(body.rows)), what)
    return {}


def is_another_header(body: Body, place: int) -> bool:
    """Has this row, under a gap, new names where the numbers belong?"""
    cells = without_blanks(body.cells(place))
    words = words_for_numbers(body, place)
    if not words or is_repeated_header(body, place):
        return False
    if len(cells) == 1 and len(body.columns) > 1:  # a title
        return False
    # "Cy, absent, absent" is no header, but "Cy, absent" is just like "name, score".
    return len(words) == 1 or not is_excuse(words, cells)


def _places_with_only_words(body: Body) -> list[int]:
    """Return the rows that have something other than a number in every column of numbers."""
    only_words = ~body.has_number
    for column in body.amounts:
        only_words &= column.shapes.filled
    return np.flatnonzero(only_words).tolist()


def _by_row_number(body: Body, by_place: dict[int, str]) -> dict[int, str]:
    return {int(body.rows[place]): what for place, what in by_place.items()}
