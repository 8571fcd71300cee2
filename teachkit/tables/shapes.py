"""The shapes of cells, which let every cell of a long column be judged.

A cell's shape is its text with each digit made a 9, except for a zero that opens a run of digits:
12.50 has the shape 99.99, and 007 has 099. A million cells have only a few shapes.
"""

import functools
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from teachkit.tables.spelling import AMOUNT, MISSING_MARKS, as_text

BLOCK = 100_000  # bytes: few enough to stay in the processor's cache


def to_shapes(text: bytes) -> Iterator[bytes]:
    """Yield the shape of the text, a block at a time.

    >>> list(to_shapes(b"12.50,007,a0"))
    [b'99.99,099,a0']
    """
    for start in range(0, len(text), BLOCK):
        byte_before = text[start - 1 : start] or b" "
        codes = np.frombuffer(byte_before + text[start : start + BLOCK], dtype=np.uint8)
        is_digit = (codes >= ord("0")) & (codes <= ord("9"))
        block, follows_digit = codes[1:], is_digit[:-1]
        becomes_nine = is_digit[1:] & (follows_digit | (block != ord("0")))
        distance_to_nine = ord("9") - block
        yield (block + distance_to_nine * becomes_nine).tobytes()  # quicker than np.where


class Shapes:
    """The shapes of one column. A row is known here by its place in the column, from 0."""

    def __init__(self, shape_of_each_row: Any, own_marks: set[str], *, keep_as_text: bool) -> None:
        self.keep_as_text = keep_as_text
        self.codes, uniques = pd.factorize(shape_of_each_row)
        written = uniques.tolist()
        self.distinct = [as_text(shape) for shape in written]
        self.padded = self.distinct != written

        # A mark such as -999 cannot be told from a number by its shape.
        marks = MISSING_MARKS | {mark for mark in own_marks if not re.search(r"\d", mark)}
        self.missing_marks = marks.intersection(self.distinct)
        self.known = [shape for shape in self.distinct if shape not in marks]
        self.filled = ~self.where(lambda shape: shape in marks)

        self.holds_amounts = not keep_as_text and self.mostly_are(AMOUNT)
        self.amounts: list[re.Match[str]] = []  # each shape that is an amount, in its parts
        if self.holds_amounts:
            matches = [AMOUNT.fullmatch(shape) for shape in self.known]
            self.amounts = [match for match in matches if match]
        self.numbers = [amount["number"] for amount in self.amounts]

    @functools.cached_property
    def counts(self) -> Counter[str]:
        """The number of rows with each shape."""
        counts: Counter[str] = Counter()
        for shape, rows in zip(self.distinct, np.bincount(self.codes).tolist(), strict=True):
            counts[shape] += rows
        return counts

    def at(self, place: int) -> str:
        return self.distinct[self.codes[place]]

    def where(self, test: Callable[[str], object]) -> np.ndarray:
        """For each row, whether its shape passes the test."""
        passes = np.array([bool(test(shape)) for shape in self.distinct])
        if not passes.any():
            return np.zeros(len(self.codes), dtype=bool)
        return passes.take(self.codes)

    def places_of(self, shapes: set[str]) -> list[int]:
        return np.flatnonzero(self.where(lambda shape: shape in shapes)).tolist()

    def all_are(self, pattern: re.Pattern[str] | str) -> bool:
        """Is every cell that is not missing spelt like this?"""
        compiled = re.compile(pattern)
        return all(compiled.fullmatch(shape) for shape in self.known)

    def mostly_are(self, pattern: re.Pattern[str]) -> bool:
        """Are at least half of the cells that are not missing spelt like this?"""
        matching = np.count_nonzero(self.where(pattern.fullmatch))
        return bool(matching > 0 and matching >= np.count_nonzero(self.filled) / 2)
