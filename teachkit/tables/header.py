"""Find the header, by looking at the opening rows. docs/your-data.md states each rule."""

import itertools
import re
from statistics import median_low

from teachkit.support.errors import InputError, counted, listing
from teachkit.tables.options import Options
from teachkit.tables.report import Report
from teachkit.tables.separator import usual_width
from teachkit.tables.sheet import Sheet
from teachkit.tables.spelling import (
    MISSING_MARKS,
    has_letter,
    has_value,
    is_remark,
    is_value,
    is_word,
    shown,
    without_blanks,
)

YEAR = re.compile(r"(19|20)\d\d")
FOUR_DIGITS = re.compile(r"\d{4}")


class Opening:
    """The first filled rows of a sheet, by number, and the questions to ask of each."""

    def __init__(self, sheet: Sheet, rows: list[int]) -> None:
        self.sheet = sheet
        self.rows = {row: sheet.cells(row) for row in rows}
        valued = [cells for cells in self.rows.values() if has_value(cells)]
        valued = valued or list(self.rows.values())
        self.width = usual_width(valued)
        self.sample = [cells for cells in valued if len(cells) == self.width]  # mostly data
        self.usually_filled = median_low(_count_filled(cells) for cells in self.sample)
        self.value_columns = [place for place in range(self.width) if self._holds_values(place)]

    def names(self, row: int) -> list[str]:
        """Return the row as it would name the columns, with "" for a missing name."""
        names = [" ".join(cell.split()) for cell in self.rows[row]]
        if self.sheet.sep == " " and is_remark(names) and len(names) == self.width + 1:
            return names[1:]  # "# x y", or "Data: x y"
        if len(names) == self.width - 1 and self._has_row_labels():
            return ["", *names]
        if not any(names[self.width :]):
            return names[: self.width]
        return names

    def is_full(self, row: int) -> bool:
        """Does it fill over half as many cells as the data usually do, and none beyond them?"""
        names = self.names(row)
        return len(names) <= self.width and _count_filled(names) > self.usually_filled / 2

    def is_row_of_data(self, row: int) -> bool:
        """Is it a full row as wide as the table, with a value and no word where values belong?"""
        cells = self.rows[row]
        if len(cells) != self.width or not self.is_full(row) or is_remark(cells):
            return False
        if self.words_over_values(row) or self.is_row_of_years(row):
            return False
        return has_value(cells)

    def is_row_of_names(self, row: int) -> bool:
        """Is it a full row with no value, and a word over a column of values; or one of years?"""
        if len(self.names(row)) < self.width - 1 or not self.is_full(row):
            return False
        if has_value(self.rows[row]):
            return self.is_row_of_years(row)
        return len(self.words_over_values(row)) > 0

    def is_row_of_years(self, row: int) -> bool:
        """Are its values all years in a series, over columns that do not look like years?"""
        names = self.names(row)
        places = [place for place, name in enumerate(names) if is_value(name)]
        if not all(YEAR.fullmatch(names[place]) for place in places):
            return False
        if not _is_series([int(names[place]) for place in places]):
            return False
        return not any(self._has_four_digits_under(row, place) for place in places)

    def words_over_values(self, row: int) -> list[str]:
        return [name for name in self.names_over_values(row) if is_word(name)]

    def names_over_values(self, row: int) -> list[str]:
        names = self.names(row)
        return [names[place] for place in self.value_columns if place < len(names)]

    def _holds_values(self, place: int) -> bool:
        known = [cells[place] for cells in self.sample if cells[place] not in MISSING_MARKS]
        values = [cell for cell in known if is_value(cell)]
        return len(values) > 0 and len(values) >= len(known) / 2

    def _has_four_digits_under(self, header: int, place: int) -> bool:
        """Are at least half of the values under this cell whole numbers of four digits?"""
        under = [cells for row, cells in self.rows.items() if row > header and place < len(cells)]
        values = [cells[place] for cells in under if is_value(cells[place])]
        four_digits = [cell for cell in values if FOUR_DIGITS.fullmatch(cell)]
        return len(four_digits) > 0 and len(four_digits) >= len(values) / 2

    def _has_row_labels(self) -> bool:
        """Could the first column be the row labels that R writes with no name above them?"""
        if self.sheet.sep == "," and not self.sheet.written_by_r:
            return False  # An extra cell is more likely half of a number such as 1,5.
        if not any(cells[-1] for cells in self.sample):
            return False  # The rows only end in a separator.
        labels = {cells[0] for cells in self.sample}
        return len(labels) == len(self.sample)


def _count_filled(cells: list[str]) -> int:
    """The first cell always counts, because the corner over row labels is empty."""
    return 1 + len(without_blanks(cells[1:]))


def _is_series(years: list[int]) -> bool:
    """Are these two consecutive years, or three or more in equal steps?"""
    steps = [later - earlier for earlier, later in itertools.pairwise(years)]
    if len(steps) == 1:
        return abs(steps[0]) == 1
    return len(set(steps)) == 1 and steps[0] != 0


def find_header(opening: Opening, options: Options, report: Report) -> int:
    """Return the row that names the columns, when the caller has not given it."""
    heading = heading_rows(opening)
    if not heading:
        header = first_full_row(opening)
        _refuse_data_as_names(opening, header)
        heading = [header]

    header = best_names(opening, heading)
    above = [row for row in heading if row < header]
    if not above and is_upper_header(opening, header - 1, header):
        above = [header - 1]
    if repeated_name(opening.names(header)) and len(above + heading) > 1:
        _refuse_repeated_names(opening, above + heading, options)
    if above:
        rows = sorted({*above, *heading})
        report.header_doubt = (
            f"The header seems to take rows {listing(rows)}.\n"
            f"Add header={header} to take the names from {shown(opening.rows[header])}."
        )
    for row in above:
        if could_be_names(opening.names(row)):
            between = [other for other in opening.rows if row < other <= header]
            report.offer_header(row, shown(opening.rows[row]), between)
    for row in heading:
        if row > header and opening.is_row_of_years(row):
            report.doubt_row(row, shown(opening.rows[row]), "looks like years, as names")
            report.offer_header(row, shown(opening.rows[row]), [])
    return header


def heading_rows(opening: Opening) -> list[int]:
    """Return the last row of names above the data, with the rows of names that adjoin it."""
    first_data = _first_row_of_data(opening)
    if first_data is None:
        return []
    above = [row for row in opening.rows if row < first_data and opening.is_row_of_names(row)]
    if not above:
        return []

    heading = [above.pop()]
    # In a double-spaced file, an empty row separates nothing.
    double_spaced = not opening.sheet.filled[heading[0]]
    reach = 2 if double_spaced else 1
    for row in reversed(above):
        lower = heading[0]
        if _distance(opening, row, lower) > reach or is_remark(opening.rows[row]):
            break
        if len(opening.rows[row]) < len(opening.rows[lower]):
            break
        heading.insert(0, row)
    return heading


def _distance(opening: Opening, upper: int, lower: int) -> int:
    """Count the steps from one row down to another, passing over the rows in skip_rows."""
    between = range(upper + 1, lower)
    skipped = [row for row in between if opening.sheet.filled[row - 1] and row not in opening.rows]
    return lower - upper - len(skipped)


def _first_row_of_data(opening: Opening) -> int | None:
    """Pass over a top row of values that has several names directly under it, such as years."""
    data = [row for row in opening.rows if opening.is_row_of_data(row)]
    if not data:
        return None
    first, following = data[0], data[0] + 1
    if len(data) == 1 or following not in opening.rows:
        return first
    if any(opening.is_row_of_names(row) for row in opening.rows if row < first):
        return first
    if opening.is_row_of_names(following) and len(opening.words_over_values(following)) > 1:
        return data[1]
    return first


def first_full_row(opening: Opening) -> int:
    """Return the first full row that is not a remark, or else the very first row."""
    for row, cells in opening.rows.items():
        if opening.is_full(row) and not is_remark(cells):
            return row
    return min(opening.rows)


def best_names(opening: Opening, heading: list[int]) -> int:
    """Return the top row with a distinct name for each column of values, or the next best."""
    if opening.sheet.sep == " ":
        heading = heading[::-1]  # Between spaces, a title may have as many words as the header.
    distinct = [row for row in heading if not repeated_name(opening.names(row))]
    for row in distinct:
        # The first column may be row labels, which need no name.
        names = opening.names(row)
        needed = [place for place in opening.value_columns if 0 < place < len(names)]
        if all(names[place][:1].isalnum() for place in needed):
            return row
    if distinct:
        return min(distinct)
    return heading[0]


def is_upper_header(opening: Opening, row: int, header: int) -> bool:
    """Is it as wide as the header, with two or more cells filled, and not a remark?"""
    cells = opening.rows.get(row, [])
    if len(cells) != len(opening.rows[header]) or is_remark(cells):
        return False
    return len(without_blanks(cells)) >= 2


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


def _refuse_data_as_names(opening: Opening, row: int) -> None:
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
    raise InputError(
        f"{cause}\nIf the file has no header, add header=False. If it is one, add header={row}."
    )


def _refuse_repeated_names(opening: Opening, heading: list[int], options: Options) -> None:
    last = max(heading)
    skip = {row for row in opening.rows if row <= last and opening.is_full(row)}
    skip |= {row for row in options.skip_rows if row < last}
    raise InputError(
        f"The header seems to take rows {listing(sorted(set(heading)))}, and none of them gives "
        "each column a name of its own. It is best to write one row of names in the file.\n"
        f"Add header=False, skip_rows={sorted(skip)} to call the columns V1, V2 and so on instead."
    )
