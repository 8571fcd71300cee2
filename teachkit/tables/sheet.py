"""What the reader's rules may ask of a file, whether it is text or a sheet of a workbook."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np

from teachkit.support.errors import InputError


class Sheet(ABC):
    """A grid of cells. Rows are numbered from 1, so row 1 has place 0 in each array."""

    shapes: list[Any]  # for each column, the shape of each cell
    used: np.ndarray  # for each row and column, whether the cell holds anything
    filled: np.ndarray  # for each row, whether it holds anything
    widths: np.ndarray  # for each row, its number of cells

    sep = ""  # a workbook has none
    written_by_r = False  # with all its text in quotes, and NA without
    unclosed_quotes: Sequence[int] = ()  # rows that can only be prose
    which_sheet = ""  # a sentence on that, if the workbook has several

    def empty_rows_between(self, upper: int, lower: int) -> int:
        return int(np.count_nonzero(~self.filled[upper : lower - 1]))

    @abstractmethod
    def cells(self, row: int) -> list[str]:
        """Return one row as text."""

    @abstractmethod
    def read(
        self, rows: np.ndarray, places: list[int], plain: dict[int, list[str]], decimal: str
    ) -> list[np.ndarray]:
        """Return these rows of the columns at these places.

        `plain` has the columns that may come back as numbers, each with its missing marks.
        """


def unclosed_quote(row: int | str) -> InputError:
    return InputError(
        f'Row {row} has a quotation mark (") that its cell does not close. Mend it in the file.'
    )
