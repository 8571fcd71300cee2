"""The rows under the header, as the rules for odd rows see them."""

import numpy as np

from teachkit.tables.arithmetic import Comparison
from teachkit.tables.columns import Column
from teachkit.tables.sheet import Sheet


class Body:
    """A row is known here by its place in the table, from 0. `rows` has its number in the sheet."""

    def __init__(self, columns: list[Column], sheet: Sheet) -> None:
        self.columns = columns
        self.rows = columns[0].rows
        self.amounts = [
            column for column in columns if column.shapes.holds_amounts and not column.is_corner
        ]
        self.text_columns = [column for column in columns if not column.shapes.holds_amounts]
        self._numbers = [np.asarray(column.numbers, dtype=float) for column in self.amounts]

        self.has_number = np.zeros(len(self.rows), dtype=bool)
        for numbers in self._numbers:
            self.has_number |= ~np.isnan(numbers)
        self.after_gap = ~sheet.filled[self.rows - 2]  # Row n - 1 has the place n - 2.
        self.after_gap[0] = False

    def cells(self, place: int) -> list[str]:
        """Return the shapes of one row's cells."""
        return [column.shapes.at(place) for column in self.columns]

    def end_of_numbers(self) -> int:
        """Return the place after the last row that has a number."""
        return len(self.rows) - int(np.argmax(self.has_number[::-1]))

    def follows_first_gap(self, place: int) -> bool:
        """An empty row sets something apart only if the data have none of their own."""
        return bool(self.after_gap[place] and not self.after_gap[:place].any())

    def places_above(self, place: int, without: set[int]) -> slice | np.ndarray:
        left_out = [other for other in without if other < place]
        if not left_out:
            return slice(place)  # which copies nothing
        return np.delete(np.arange(place), left_out)

    def compare(self, place: int, others: slice | np.ndarray) -> Comparison:
        row = [float(numbers[place]) for numbers in self._numbers]
        return Comparison(row, [numbers[others] for numbers in self._numbers])
