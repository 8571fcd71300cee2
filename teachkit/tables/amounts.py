"""Read a column of amounts: its codes, its units and its decimal mark."""

import re

import numpy as np
import pandas as pd

from teachkit.support.errors import listing
from teachkit.tables.columns import Column
from teachkit.tables.decimals import TWO_WAYS, marks_shown
from teachkit.tables.options import Options
from teachkit.tables.report import Report
from teachkit.tables.spelling import APOSTROPHES, CODE, NUMBER, SPACES

MOST_UNITS = 3  # A column with more is text, such as "2 cats" and "1 dog".
MOST_DOSES = 5
DATE_IN_NAME = re.compile(r"(?i)(\b|_)date(\b|_)")


def find_codes(column: Column) -> np.ndarray:
    """For each cell, whether it would lose something as a number: 007, or 1.10 beside 1.1."""
    shapes = column.shapes
    if column.cells.dtype != object:
        return np.zeros(len(column.rows), dtype=bool)
    codes = shapes.where(CODE.fullmatch)
    has_point = any("." in number for number in shapes.numbers)
    if has_point and shapes.all_are(r"[\d.]+") and not shapes.padded:
        same_number = pd.Index(column.numbers).duplicated()
        same_text = pd.Index(column.text(missing=set())).duplicated()
        codes |= same_number & ~same_text
    return codes & shapes.filled


def read_amounts(column: Column, options: Options, report: Report) -> np.ndarray:
    """Return the numbers, with NaN for each cell that is none."""
    numbers = column.numbers
    if column.decimal is None:
        _doubt_decimal(column, report)
    if not column.shapes.all_are(NUMBER) and not _takes_unit_off(column, options, report):
        numbers = np.where(column.shapes.where(NUMBER.fullmatch), numbers, np.nan)
    if pd.notna(numbers).any():
        _note_spelling(column, report)
    if numbers.dtype.kind == "f" and _are_whole(numbers, column):
        return numbers.astype("int64")
    return numbers


def _are_whole(numbers: np.ndarray, column: Column) -> bool:
    """Are they written as whole numbers, with none missing and none too long to be exact?"""
    written = "".join(column.shapes.numbers)
    if (column.decimal or ".") in written or "e" in written.lower():
        return False
    return bool(np.all(numbers == numbers.round()) and np.abs(numbers).max() < 2**53)


def _note_spelling(column: Column, report: Report) -> None:
    characters = set("".join(column.shapes.numbers))
    if column.decimal == "," and "," in characters:
        report.note("Read decimal commas in", column.name)
    separators = set(".," + SPACES + APOSTROPHES) - {column.decimal}
    if characters & separators:
        report.note("Read thousands separators in", column.name)
    five_digits = column.shapes.all_are("99999|9")  # A number in a workbook has the shape 9.
    if DATE_IN_NAME.search(column.name) and five_digits and column.numbers[0] > 20_000:
        report.note("Kept as numbers what may be Excel's codes for dates, in", column.name)


def _doubt_decimal(column: Column, report: Report) -> None:
    def cite(shape: str) -> str:
        return column.cite(column.shapes.where(lambda other: shape in other))

    shown = marks_shown(column.shapes.numbers)
    if len(shown) == 2:
        cause = f"has {cite(shown['.'])} and {cite(shown[','])}"
        report.doubt_column(column.name, cause, "Use one decimal mark in the file.")
        return
    if shown:
        example = next(iter(shown.values()))
        purpose = "the items of a list"
    else:
        example = next(number for number in column.shapes.numbers if TWO_WAYS.fullmatch(number))
        purpose = "thousands"
    mark = "," if "," in example else "."
    other = "." if mark == "," else ","
    report.doubt_column(
        column.name,
        f"has {cite(example)}, where the {mark!r} may separate {purpose}",
        f'Add decimal="{other}" if it does, or decimal="{mark}" if it is a decimal mark.',
    )


def _takes_unit_off(column: Column, options: Options, report: Report) -> bool:
    """Do the cells with a unit count as numbers? Unless the caller said so, that is a doubt."""
    unit_of = {}
    for amount in column.shapes.amounts:
        unit = amount["prefix"] + (amount["unit"] or "").strip()
        if unit:
            unit_of[amount[0]] = unit
    units = sorted(set(unit_of.values()))
    has_unit = column.shapes.where(lambda shape: shape in unit_of)
    name = column.name
    cause = f"has units or signs in its cells ({listing(units)}), as in {column.cite(has_unit)}"

    if name not in options.numbers:
        if len(units) > MOST_UNITS or has_unit.mean() < 0.2:
            return False
        if are_doses(column.numbers):
            report.note(f"Column {name!r} {cause}. To take them off, add numbers={[name]}.")
            return False

    means_negative = any(unit[-1] in "()-" for unit in units)
    if len(units) > 1 or means_negative:
        advice = "Write plain numbers in one unit in the file, or add {text}."
        report.doubt_column(name, cause, advice)
    elif name not in options.numbers:
        report.doubt_column(name, cause, "Add {numbers} to take them off, or {text} to keep them.")
    return True


def are_doses(numbers: np.ndarray) -> bool:
    """Are there only a few amounts, which repeat, such as 10 mg and 20 mg?"""
    known = numbers[np.isfinite(numbers)]
    distinct = len(np.unique(known))
    return distinct <= MOST_DOSES and distinct < len(known)
