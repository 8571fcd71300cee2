"""Choose the row that names the columns. docs/your-data.md states each rule.

The heading is the run of rows of names above the data. The header is the best of them.
"""

import itertools

from teachkit.support.errors import InputError, counted, listing
from teachkit.tables.opening import Opening
from teachkit.tables.options import Options
from teachkit.tables.report import Report
from teachkit.tables.spelling import has_letter, is_remark, shown, without_blanks


def find_header(opening: Opening, options: Options, report: Report) -> int:
    """Return the header's row, and doubt it if another row could be the header, or part of it."""
    heading = heading_rows(opening)
    if not heading:
        heading = [first_full_row(opening)]
        refuse_data_as_names(opening, heading[0])
    header = best_names(opening, heading)

    if header == heading[0] and is_upper_header(opening, header - 1, header):
        heading.insert(0, header - 1)
    if len(heading) > 1 and repeated_name(opening.names(header)):
        _refuse_repeated_names(opening, heading, options)
    doubt_rest_of_heading(opening, heading, header, report)
    doubt_table_above(opening, heading[0], header, report)
    return header


def heading_rows(opening: Opening) -> list[int]:
    """Return the last row of names above the data, with the rows of names that adjoin it."""
    first_data = first_row_of_data(opening)
    if first_data is None:
        return []
    candidates = opening.rows_of_names(after=0, before=first_data)
    if not candidates:
        return []

    heading = [candidates.pop()]
    double_spaced = opening.sheet.empty_rows_between(heading[0], heading[0] + 2) > 0
    for row in reversed(candidates):
        if not _adjoins(opening, row, heading[0], double_spaced):
            break
        heading.insert(0, row)
    return heading


def _adjoins(opening: Opening, upper: int, lower: int, double_spaced: bool) -> bool:
    """Is the upper row next to the lower, at least as wide, and not a remark?"""
    if any(upper < row < lower for row in opening.rows):
        return False
    if opening.sheet.empty_rows_between(upper, lower) > (1 if double_spaced else 0):
        return False
    cells = opening.rows[upper]
    return len(cells) >= len(opening.rows[lower]) and not is_remark(cells)


def first_row_of_data(opening: Opening) -> int | None:
    """Return the first row of data that does not belong to a title."""
    data = [row for row in opening.rows if opening.is_row_of_data(row)]
    if not data:
        return None
    for row, next_data in itertools.pairwise(data):
        if not belongs_to_title(opening, row, next_data):
            return row
    return data[-1]


def belongs_to_title(opening: Opening, row: int, next_data: int) -> bool:
    """Does a header come between this row, such as "Plants, 2024", and the next row of data?

    "Bob, absent" looks like a header too. So it must follow an empty row, or else be the first
    row of names in the file and have several.
    """
    names = opening.rows_of_names(after=row, before=next_data)
    if not names:
        return False
    if opening.sheet.empty_rows_between(row, names[-1]) > 0:
        return True
    if opening.rows_of_names(after=0, before=row):
        return False
    return len(opening.words_over_values(names[0])) > 1


def first_full_row(opening: Opening) -> int:
    """Return the first full row that is not a remark, or else the very first row."""
    for row, cells in opening.rows.items():
        if opening.is_full(row) and not is_remark(cells):
            return row
    return min(opening.rows)


def best_names(opening: Opening, heading: list[int]) -> int:
    """Return the top row that names every column distinctly, or else the top one with no repeat."""
    distinct = [row for row in heading if not repeated_name(opening.names(row))]
    complete = [row for row in distinct if _names_every_column(opening, row)]
    if complete and opening.sheet.sep == " ":
        return complete[-1]  # Between spaces, a title may have as many words as the header.
    if complete:
        return complete[0]
    if distinct:
        return distinct[0]
    return heading[0]


def _names_every_column(opening: Opening, row: int) -> bool:
    """The first column may be row labels, which need no name. And "(cm)" is no name."""
    for place, name in enumerate(opening.names(row)):
        in_use = any(cells[place] for cells in opening.sample if place < len(cells))
        if place > 0 and in_use and not name[:1].isalnum():
            return False
    return True


def is_upper_header(opening: Opening, row: int, header: int) -> bool:
    """Is it as wide as the header, with two or more cells filled, and not a remark?"""
    cells = opening.rows.get(row, [])
    if len(cells) != len(opening.rows[header]) or is_remark(cells):
        return False
    return len(without_blanks(cells)) >= 2


def doubt_rest_of_heading(
    opening: Opening, heading: list[int], header: int, report: Report
) -> None:
    """Doubt the rows above the header, and years under it. odd_rows.py doubts words under it."""
    if heading[0] < header:
        cause = f"The header seems to take rows {listing(heading)}."
        report.doubt_header(header, shown(opening.rows[header]), cause)
    for row in heading:
        cells = shown(opening.rows[row])
        if row < header and could_be_names(opening.names(row)):
            between = [other for other in heading if row < other <= header]
            report.offer_header(row, cells, rows_to_skip=between)
        elif row > header and opening.is_row_of_years(row):
            report.doubt_row(row, cells, "looks like years that name the columns")
            report.offer_header(row, cells, rows_to_skip=[])


def doubt_table_above(opening: Opening, top: int, header: int, report: Report) -> None:
    """Doubt the header if the rows above the heading have names and data of their own."""
    for row in opening.rows:
        if row < top and opening.is_row_of_data(row):
            names = opening.rows_of_names(after=0, before=row)
            if names:
                cause = f"Rows {names[-1]} and {header} could each be a header."
                report.doubt_header(header, shown(opening.rows[header]), cause)
                report.offer_header(names[-1], shown(opening.rows[names[-1]]), rows_to_skip=[])
                return


def repeated_name(names: list[str]) -> str | None:
    seen = set()
    for name in without_blanks(names):
        if name in seen:
            return name
        seen.add(name)
    return None


def could_be_names(cells: list[str]) -> bool:
    """Is it worth offering as a header?"""
    return has_letter("".join(cells)) and not repeated_name(cells)


def refuse_data_as_names(opening: Opening, row: int) -> None:
    """Over columns of values, a header needs a word above one of them, or must be years."""
    if not opening.value_columns or opening.words_over_values(row):
        return
    only_row_numbers = opening.value_columns == [0] and opening.names(row)[0] == ""
    if only_row_numbers or opening.is_row_of_years(row):
        return
    cells = opening.rows[row]
    cause = f"Row {row} ({shown(cells)}) looks like data, not the names of the columns."
    upper = opening.rows.get(row - 1, [])
    if len(without_blanks(upper)) > 1:
        cause += f" The row above has {counted(len(upper), 'cell')}, and this one {len(cells)}."
    advice = f"If the file has no header, add header=False. If it is one, add header={row}."
    if opening.rows_of_names(after=row, before=row + 2):
        advice += f"\nIf the names are in the next row, add header={row + 1}."
    raise InputError(f"{cause}\n{advice}")


def _refuse_repeated_names(opening: Opening, heading: list[int], options: Options) -> None:
    last = heading[-1]
    skip = {row for row in opening.rows if row <= last and opening.is_full(row)}
    skip |= {row for row in options.skip_rows if row < last}
    raise InputError(
        f"The header seems to take rows {listing(heading)}, and none of them gives "
        "each column a name of its own. It is best to write one row of names in the file.\n"
        f"Add header=False, skip_rows={sorted(skip)} to call the columns V1, V2 and so on instead."
    )
