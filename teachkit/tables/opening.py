"""The opening rows of a sheet, each judged alone: is it full, a row of data, or a row of names?"""

import itertools
import re
from statistics import median_low

from teachkit.tables.separator import usual_width
from teachkit.tables.sheet import Sheet
from teachkit.tables.spelling import (
    MISSING_MARKS,
    has_letter,
    has_value,
    is_remark,
    is_value,
    is_word,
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
        """Is it a full row of years, or one with no value and a word over a column of values?"""
        if len(self.names(row)) < self.width - 1 or not self.is_full(row):
            return False
        if has_value(self.rows[row]):
            return self.is_row_of_years(row)
        return len(self.words_over_values(row)) > 0 and has_letter("".join(self.rows[row]))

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
        """Return the row's words in the columns of values, except limits such as <5."""
        names = self.names(row)
        cells = [names[place] for place in self.value_columns if place < len(names)]
        return [cell for cell in cells if is_word(cell) and not cell.startswith(("<", ">"))]

    def rows_of_names(self, after: int, before: int) -> list[int]:
        return [row for row in self.rows if after < row < before and self.is_row_of_names(row)]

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
        if not self.sheet.written_by_r:
            if self.sheet.sep == ",":
                return False  # An extra cell is more likely half of a number such as 1,5.
            if self.width == 2:
                return False  # A single name is more likely a title.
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
