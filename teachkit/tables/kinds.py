"""Settle what a column holds: amounts, dates, times, true and false, or text."""

import re
from typing import Any

import numpy as np
import pandas as pd

from teachkit.formula.collation import near_twins
from teachkit.support.errors import listing
from teachkit.tables.amounts import read_amounts, to_floats
from teachkit.tables.cells import DATE, NEVER_TEXT, TIME, Cells, as_text

SHORT_YEAR = re.compile(r"^(\d\d?[-./ ]?(?:\d\d?[-./]|[A-Za-z]+[- ]?))(\d\d)(?=[ ,T]|$)")
AM_PM = re.compile(
    r"(?i)(?<= )(0?\d|1[012])(:[\d:.]+) ?(?:a|(p))m$"
)  # which pandas is slow to read
YEAR_LAST = re.compile(r"^(\d\d?)[-./](\d\d?)[-./](\d{4}),?")


def read_column(cells: Cells, gaps_in_text: set[str], *, from_r: bool) -> Any:
    """Return the column's values, and note which marks were read as missing."""
    gaps, options = cells.marks, cells.options
    if cells.verbatim:
        return cells.text(set())
    if not cells.known:
        values: Any = np.full(len(cells.rows), np.nan)
    elif cells.holds_amounts:
        values = _unless_strays(cells, read_amounts(cells), "a number")
        own = to_floats(np.array([*options.missing], dtype=object), cells.decimal)
        if values.dtype != object and (gone := np.isin(values, own)).any():  # -999, and so -999.0
            values = np.where(gone, np.nan, values)
    elif cells.mostly(DATE):
        values = _unless_strays(cells, _dates(cells), "a date like the rest")
    elif cells.all(TIME):
        values = pd.to_timedelta(cells.text(gaps)).to_numpy()
    elif cells.all("(?i)true|false"):
        values = cells.where(lambda shape: shape.lower() == "true")
        values = pd.arrays.BooleanArray(values, ~cells.filled) if gaps else values
    else:
        # Beside EU and AS, NA is a place, unless the file quotes those and not this, as R does.
        codes = {"NA"} if cells.all("[A-Z]{2}") and not from_r else set()
        values = cells.text(gaps := (NEVER_TEXT | gaps_in_text) - codes | options.missing)
        if kept := cells.marks - gaps - {""}:
            advice = f"If it means missing, add missing={sorted(kept | options.missing)}."
            options.note(f"Kept {listing(sorted(kept))} as a category of {cells.name!r}. {advice}")
        for twins in near_twins(cells.known if len(cells.known) <= 1000 else []):
            both = " and ".join(cells.cite(cells.where(twin.__eq__)) for twin in twins[:2])
            options.note(f"Kept {both} as different categories of {cells.name!r}.")
    if marks := sorted(cells.marks & gaps - {""}):
        options.note(f"Read {listing(marks)} as missing in", cells.name)
    return values


def _unless_strays(cells: Cells, values: np.ndarray, wanted: str) -> np.ndarray:
    """Return the values, or the text if some cells gave none."""
    if (read := pd.notna(values)).sum() == cells.filled.sum():
        return values
    if not (strays := ~read & pd.notna(text := cells.text(cells.marks))).any():
        return values
    marks = sorted({*text[strays], *cells.options.missing})
    advice = f" If that means missing, add missing={marks}."
    cause = f"Kept {cells.name!r} as text: {cells.cite(strays)} is not {wanted}."
    cells.options.note(cause + advice if len(marks) <= min(read.sum(), 12) else cause)
    # Spelt plainly, the numbers let tk.lm point to the word among them.
    if re.search("." if cells.decimal == "," else r"[^-.\d]", "".join(cells.numbers)):
        text[read] = list(map(as_text, values[read].tolist()))
    return text


def _dates(cells: Cells) -> np.ndarray:
    """Return the dates, never guessing whether the day or the month comes first."""
    name, options = cells.name, cells.options
    codes, distinct = pd.factorize(np.where(cells.where(DATE.fullmatch), cells.values, ""))
    dates = ["" if cell in options.missing else cell.strip() for cell in distinct]
    if any(shape[-1] in "Mm" for shape in cells.known):
        dates = [AM_PM.sub(lambda t: f"{int(t[1]) % 12 + 12 * bool(t[3])}{t[2]}", d) for d in dates]
    if short := any(map(SHORT_YEAR.match, cells.known)):  # 1930 to 2029, as in spreadsheets
        dates = [SHORT_YEAR.sub(lambda d: f"{d[1]}{20 - (d[2] >= '30')}{d[2]}", w) for w in dates]
    if pairs := [(int(d[1]), int(d[2])) for d in map(YEAR_LAST.match, dates) if d]:
        first, second = np.transpose(pairs)
        if (dayfirst := options.dayfirst) is None:
            dayfirst = (first > 12).sum() >= (second > 12).sum()
            if np.max(pairs) <= 12 and (first != second).any():
                cause = f"has {cells.cite(cells.filled)}, which could have the day or month first"
                options.doubt(name, cause, "Add dayfirst=True or dayfirst=False.")
        dates = [YEAR_LAST.sub(r"\3-\2-\1" if dayfirst else r"\3-\1-\2", date) for date in dates]
        options.note(f"Read dates with the {'day' if dayfirst else 'month'} first in", name)
    parsed = pd.to_datetime(dates, format="mixed", errors="coerce", utc=True).tz_localize(None)
    if short and len(years := parsed.dropna().year):
        options.note(f"Read two-digit years as {years.min()} to {years.max()} in", name)
        if years.max() - years.min() > 85:
            options.doubt(name, "has years of two centuries", "Write four digits in the file.")
    if any(re.search(r":.*(Z|[-+]\d\d:?\d\d)$", shape) for shape in cells.known):
        options.note("Read times as UTC in", name)
    return parsed.to_numpy("datetime64[us]")[codes]
