"""Compare the numbers in one row with statistics of other rows, to the digits that it shows."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

STATISTICS: dict[str, Callable[[np.ndarray], Any]] = {
    "sum": np.sum,
    "mean": np.mean,
    "median": np.median,
    "SD": lambda values: np.std(values, ddof=1),
    "population SD": np.std,
    "minimum": np.min,
    "maximum": np.max,
    "count": len,
}


class Comparison:
    """One row beside some other rows, in the columns where that row has a number."""

    def __init__(self, row: list[float], others: list[np.ndarray]) -> None:
        """`others` has an array for each column, with the row's nearest neighbour last."""
        places = [place for place, number in enumerate(row) if math.isfinite(number)]
        self.numbers = [row[place] for place in places]
        self.others = [others[place] for place in places]
        self.pairs = [(row[place], _finite(others[place])) for place in places]

    def is_one_statistic_throughout(self) -> bool:
        """Does it equal the same statistic in each of two or more columns, and repeat no row?

        One column is enough for a sum or a mean that is given to four digits.
        """
        if len(self.numbers) >= 2:
            names = list(STATISTICS)
        elif len(self.numbers) == 1 and _significant_digits(self.numbers[0]) >= 4:
            names = ["sum", "mean"]
        else:
            return False
        for name in names:
            if all(equals(number, name, values) for number, values in self.pairs):
                return not self.is_repeat()
        return False

    def has_unmistakable_number(self) -> bool:
        """Has any one column a sum or a mean that an observation would hardly equal?"""
        for number, values in self.pairs:
            if is_unmistakable_sum(number, values) or is_unmistakable_mean(number, values):
                return True
        return False

    def statistic_of_most_columns(self) -> str | None:
        """Name a statistic that the row equals in more than half of its columns."""
        for name in STATISTICS:
            if self.is_mostly(name):
                return name
        return None

    def is_mostly(self, statistic: str) -> bool:
        return self.columns_that_equal(statistic) > len(self.numbers) / 2

    def columns_that_equal(self, statistic: str) -> int:
        return sum(equals(number, statistic, values) for number, values in self.pairs)

    def dwarfs_the_others(self) -> bool:
        """Is each number over twice the size of any in its column, as a total would be?"""
        for number, values in self.pairs:
            if len(values) < 3 or abs(number) / 2 <= np.abs(values).max():
                return False
        return len(self.pairs) > 0

    def is_repeat(self) -> bool:
        """Does one of the other rows have all the same numbers?"""
        same = [values == number for number, values in zip(self.numbers, self.others, strict=True)]
        return bool(np.all(same, axis=0).any())


@np.errstate(all="ignore")  # A statistic that overflows equals nothing.
def equals(number: float, statistic: str, values: np.ndarray) -> bool:
    """Is the number this statistic of two or more values, to the digits that it shows?

    >>> equals(2.3, "mean", np.array([1, 2, 4])), equals(2.34, "mean", np.array([1, 2, 4]))
    (True, False)
    """
    if len(values) < 2:
        return False
    last_digit = 10.0 ** -_decimals(number)
    exact = STATISTICS[statistic](values)
    return bool(abs(exact - number) <= 0.501 * last_digit)


@np.errstate(all="ignore")
def is_unmistakable_sum(number: float, values: np.ndarray) -> bool:
    """Is it the sum of three or more values, to two or more digits, and above them all?"""
    if len(values) < 3 or _significant_digits(number) < 2:
        return False
    if number / 2 == values[-1]:  # 4, 4, 8, 16 only goes on doubling.
        return False
    if math.isclose(number - values[-1], values[-1] - values[-2]):  # 0, 10, 20, 30 only goes on.
        return False
    return equals(number, "sum", values) and bool(number > values.max())


@np.errstate(all="ignore")
def is_unmistakable_mean(number: float, values: np.ndarray) -> bool:
    """Is it the mean of three or more values, with more decimals than any of them?"""
    decimals = _decimals(number)
    if len(values) < 3 or decimals == 0 or not equals(number, "mean", values):
        return False
    return np.allclose(values, values.round(decimals - 1), rtol=1e-13, atol=0)


def _finite(values: np.ndarray) -> np.ndarray:
    is_finite = np.isfinite(values)
    return values if is_finite.all() else values[is_finite]


def _written(number: float) -> str:
    """Write 12 digits at most, because a spreadsheet's last few differ from numpy's."""
    return np.format_float_positional(number, precision=12, fractional=False)


def _decimals(number: float) -> int:
    _, _, decimals = _written(number).partition(".")
    return len(decimals)


def _significant_digits(number: float) -> int:
    return len(_written(number).replace(".", "").lstrip("-0"))
