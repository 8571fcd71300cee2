"""Settle what each column holds: amounts, dates, times, true and false, or text."""

import re
from typing import Any

import numpy as np
import pandas as pd

from teachkit.formula.collation import near_twins
from teachkit.support.errors import listing
from teachkit.tables.amounts import find_codes, read_amounts
from teachkit.tables.columns import Column, to_numbers
from teachkit.tables.dates import read_dates
from teachkit.tables.options import Options
from teachkit.tables.report import Report
from teachkit.tables.sheet import Sheet
from teachkit.tables.spelling import DATE, NEVER_TEXT, TIME, as_text

MOST_MARKS_TO_OFFER = 12
MOST_CATEGORIES_TO_COMPARE = 1000


def read_values(
    columns: list[Column], sheet: Sheet, options: Options, report: Report
) -> dict[str, Any]:
    """Return the values of each column, by name."""
    values = {}
    missing_words = _words_in_place_of_numbers(columns)
    for column in columns:
        shapes = column.shapes
        if shapes.keep_as_text:
            values[column.name] = column.text(options.missing)
            continue

        missing = shapes.missing_marks | options.missing
        if not shapes.known:
            values[column.name] = np.full(len(column.rows), np.nan)
        elif shapes.holds_amounts:
            values[column.name] = _numbers_or_text(column, missing, options, report)
        elif shapes.mostly_are(DATE):
            dates = read_dates(column, options, report)
            wanted = "a date like the rest"
            values[column.name] = _unless_strays(dates, wanted, column, options, report)
        elif shapes.all_are(TIME):
            values[column.name] = pd.to_timedelta(column.text(missing)).to_numpy()
        elif shapes.all_are("(?i)true|false"):
            values[column.name] = _true_or_false(column)
        else:
            missing = missing_among_text(column, missing_words, sheet) | options.missing
            values[column.name] = _categories(column, missing, options, report)

        found = sorted((shapes.missing_marks & missing) - {""})
        if found:
            report.note(f"Read {listing(found)} as missing in", column.name)
    return values


def _words_in_place_of_numbers(columns: list[Column]) -> set[str]:
    marks: set[str] = set()
    for column in columns:
        if column.shapes.holds_amounts:
            marks.update(column.shapes.missing_marks)
    return {mark for mark in marks if mark[:1].isalpha()}


def missing_among_text(column: Column, missing_words: set[str], sheet: Sheet) -> set[str]:
    """A word such as N/A may be a real answer, unless the file has it in place of a number too."""
    missing = NEVER_TEXT | missing_words
    if column.shapes.all_are("[A-Z]{2}") and not sheet.written_by_r:
        return missing - {"NA"}  # Beside EU and AS, it is a place.
    return missing


def _numbers_or_text(
    column: Column, missing: set[str], options: Options, report: Report
) -> np.ndarray:
    if column.name not in options.numbers:
        codes = find_codes(column)
        if codes.any():
            report.note(
                f"Kept {column.name!r} as text: {column.cite(codes)} looks like a code. "
                f"If it holds amounts, add numbers={sorted(options.numbers | {column.name})}."
            )
            return column.text(missing)

    numbers = read_amounts(column, options, report)
    values = _unless_strays(numbers, "a number", column, options, report)
    if values.dtype == object:
        return values
    # Compared as numbers, so that missing=[-999] covers -999.0 too.
    own_marks = to_numbers(np.array(list(options.missing), dtype=object), column.decimal)
    is_missing = np.isin(values, own_marks)
    return np.where(is_missing, np.nan, values) if is_missing.any() else values


def _unless_strays(
    values: np.ndarray, wanted: str, column: Column, options: Options, report: Report
) -> np.ndarray:
    """Return the values, or else the text if some cell is neither a value nor missing."""
    was_read = pd.notna(values)
    if np.array_equal(was_read, column.shapes.filled):
        return values
    text = column.text(column.shapes.missing_marks | options.missing)
    strays = pd.notna(text) & ~was_read
    if not strays.any():
        return values

    if not column.shapes.holds_amounts:  # Its numbers are still spelt as they were read, below.
        report.forget_notes(column.name)
    note = f"Kept {column.name!r} as text: {column.cite(strays)} is not {wanted}."
    marks = sorted(options.missing.union(text[strays]))
    if len(marks) <= min(was_read.sum(), MOST_MARKS_TO_OFFER):
        note += f" If that means missing, add missing={marks}."
    report.note(note)
    if column.shapes.holds_amounts and not _is_spelt_as_in_python(column):
        # Spelt plainly, the numbers let tk.lm point to the word among them.
        text[was_read] = [as_text(number) for number in values[was_read].tolist()]
    return text


def _is_spelt_as_in_python(column: Column) -> bool:
    if column.decimal == ",":
        return False
    return all(re.fullmatch(r"[-.\d]+", number) for number in column.shapes.numbers)


def _true_or_false(column: Column) -> Any:
    is_true = column.shapes.where(lambda shape: shape.lower() == "true")
    if column.shapes.missing_marks:
        return pd.arrays.BooleanArray(is_true, mask=~column.shapes.filled)
    return is_true


def _categories(column: Column, missing: set[str], options: Options, report: Report) -> np.ndarray:
    """Return the text, with a note on any category that may be a slip."""
    shapes = column.shapes
    kept = shapes.missing_marks - missing - {""}
    if kept:
        report.note(
            f"Kept {listing(sorted(kept))} as a category of {column.name!r}. "
            f"If it means missing, add missing={sorted(kept | options.missing)}."
        )

    def cite(word: str) -> str:
        return column.cite(shapes.where(lambda shape: shape == word))

    if len(shapes.known) <= MOST_CATEGORIES_TO_COMPARE:
        for twins in near_twins(shapes.known):
            both = f"{cite(twins[0])} and {cite(twins[1])}"
            report.note(f"Kept {both} as different categories of {column.name!r}.")
    return column.text(missing)
