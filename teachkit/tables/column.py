"""One column of text, with its missing marks set apart."""

import re
import unicodedata
from collections import Counter
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from teachkit.tables import cells as spelling
from teachkit.tables.options import Options

SAMPLE = 1000


class Column:
    """A column of text, worked on through its distinct cells."""

    def __init__(self, name: str, cells: pd.Series, options: Options) -> None:
        self.name, self.rows = name, cells.index
        self.written = cells.to_numpy()
        opening = set(self.written[:SAMPLE])
        if len(opening) > 0.9 * SAMPLE:  # Among a million labels there are few repeats to find.
            distinct, self.codes = self.written.tolist(), np.arange(len(cells))
        elif len(cells) > SAMPLE and all(cell[:1].isalpha() for cell in opening):
            distinct = sorted(set(self.written.flat))  # Tidy words never need their codes.
        else:
            self.codes, first_seen = pd.factorize(self.written)
            distinct = first_seen.tolist()
        self.distinct = distinct
        self.cells: list[str] = list(map(str.strip, distinct))
        if not all(map(str.isascii, self.cells)):
            # macOS may store é as two characters, which would make one category into two.
            self.cells = [unicodedata.normalize("NFC", cell) for cell in self.cells]
        self.tidy = self.cells == distinct
        unknown = {"", *options.missing, *spelling.MISSING_MARKS}.intersection(self.cells)
        self.absent = unknown & {"", *options.missing}
        self.marks = unknown - self.absent
        self.known = self.without(unknown)
        sample = [cell.strip() for cell in self.written[:: len(cells) // SAMPLE + 1]]
        self.sample = [cell for cell in sample if cell not in unknown] or self.known[:SAMPLE]

    @cached_property
    def codes(self) -> np.ndarray:
        """For each row, the place of its cell in `cells`."""
        return pd.Index(self.distinct, dtype=object).get_indexer(
            pd.Index(self.written, dtype=object)
        )

    def without(self, unwanted: set[str]) -> list[str]:
        return [cell for cell in self.cells if cell not in unwanted] if unwanted else self.cells

    def share(self, pattern: re.Pattern[str]) -> float:
        """Estimate the share of the filled cells that are spelt like this."""
        counts = Counter(self.sample)
        return sum(counts[cell] for cell in filter(pattern.fullmatch, counts)) / (
            counts.total() or 1
        )

    def cite(self, cell: str) -> str:
        row = self.rows[int(np.argmax(self.codes == self.cells.index(cell)))]
        return f"{cell[:40]!r} in row {row}"

    def filled_with(self, values: Any, cells: list[str]) -> pd.Series:
        """Spread the values of these distinct cells over the rows; other rows are missing."""
        places = np.arange(len(cells))
        if len(cells) < len(self.cells):
            place_of = dict(zip(cells, places.tolist(), strict=True))
            places = np.array([place_of.get(cell, -1) for cell in self.cells])
        spread = pd.api.extensions.take(values, places[self.codes], allow_fill=True)
        return pd.Series(spread, index=self.rows, copy=False)
