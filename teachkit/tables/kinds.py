"""Settle what a column holds: amounts, dates, times, true and false, or text."""

import re
import unicodedata
from typing import Any

import numpy as np
import pandas as pd

from teachkit.support.errors import listing
from teachkit.tables.amounts import read_amounts, to_floats
from teachkit.tables.cells import DATE, NEVER_TEXT, TIME, Cells, as_text
from teachkit.tables.options import Options

SHORT_YEAR = re.compile(r"^(\d\d?[-./ ]?(?:\d\d?[-./]|[A-Za-z]+[- ]?))(\d\d)(?=[ ,T]|$)")
YEAR_LAST = re.compile(r"^(\d\d?)[-./](\d\d?)[-./](\d{4}),?")


def read_columns(columns: list[Cells], options: Options, *, from_r: bool) -> dict[str, Any]:
    """Return each column's values, by its name."""
    # A word such as N/A may be a real answer, unless the file also has it in place of a number.
    words = {m for c in columns if c.holds_amounts for m in c.marks if m[:1].isalpha()}
    return {cells.name: _read(cells, NEVER_TEXT | words, from_r, options) for cells in columns}


def _read(cells: Cells, never_text: set[str], from_r: bool, options: Options) -> Any:
    gaps = cells.marks | options.missing
    if cells.verbatim:
        return cells.text(options.missing)
    if not cells.known:
        values: Any = np.full(len(cells.rows), np.nan)
    elif cells.holds_amounts:
        values = _unless_strays(cells, read_amounts(cells, options), "a number", options)
        own = to_floats(np.array([*options.missing], dtype=object), cells.decimal)
        if values.dtype != object and (gone := np.isin(values, own)).any():  # -999, and so -999.0
            values = np.where(gone, np.nan, values)
    elif cells.mostly(DATE):
        values = _unless_strays(cells, _dates(cells, options), "a date like the rest", options)
    elif cells.all(TIME):
        values = pd.to_timedelta(cells.text(gaps)).to_numpy()
    elif cells.all("(?i)true|false"):
        values = cells.where(lambda shape: shape.lower() == "true")
        values = pd.arrays.BooleanArray(values, ~cells.filled) if cells.marks else values
    else:
        # Beside EU and AS, NA is a place, unless the file quotes those and not this, as R does.
        codes = {"NA"} if cells.all("[A-Z]{2}") and not from_r else set()
        values = cells.text(gaps := never_text - codes | options.missing)
        _note_odd_categories(cells, gaps, options)
    if marks := sorted(cells.marks & gaps - {""}):
        options.note(f"Read {listing(marks)} as missing in", cells.name)
    return values


def _unless_strays(cells: Cells, values: np.ndarray, wanted: str, options: Options) -> np.ndarray:
    """Return the values, or the text if some cells gave none."""
    if (read := pd.notna(values)).sum() == cells.filled.sum():
        return values
    text = cells.text(cells.marks | options.missing)
    if not (strays := ~read & pd.notna(text)).any():
        return values
    marks = sorted({*text[strays], *options.missing})
    few = len(marks) <= min(read.sum(), 12)
    advice = f" If that means missing, add missing={marks}." if few else ""
    options.note(f"Kept {cells.name!r} as text: {cells.cite(strays)} is not {wanted}.{advice}")
    # Spelt plainly, the numbers let tk.lm point to the word among them.
    if cells.holds_amounts and (
        cells.decimal == "," or re.search(r"[^-.\d]", "".join(cells.numbers))
    ):
        text[read] = list(map(as_text, values[read].tolist()))
    return text


def _dates(cells: Cells, options: Options) -> np.ndarray:
    """Return the dates, never guessing whether the day or the month comes first."""
    codes, distinct = pd.factorize(np.where(cells.where(DATE.fullmatch), cells.values, ""))
    written = ["" if cell in options.missing else cell.strip() for cell in distinct]
    if short := any(map(SHORT_YEAR.match, cells.known)):  # 1930 to 2029, as in spreadsheets
        written = [
            SHORT_YEAR.sub(lambda d: f"{d[1]}{20 - (d[2] >= '30')}{d[2]}", w) for w in written
        ]
    if pairs := [(int(d[1]), int(d[2])) for d in map(YEAR_LAST.match, written) if d]:
        first, second = np.transpose(pairs)
        if (dayfirst := options.dayfirst) is None:
            dayfirst = (first > 12).sum() >= (second > 12).sum()
            if np.max(pairs) <= 12 and (first != second).any():
                cause = f"has {cells.cite(cells.filled)}, which could have the day or month first"
                options.doubt(cells.name, cause, "Add dayfirst=True or dayfirst=False.")
        written = [YEAR_LAST.sub(r"\3-\2-\1" if dayfirst else r"\3-\1-\2", w) for w in written]
        options.note(f"Read dates with the {'day' if dayfirst else 'month'} first in", cells.name)
    dates = pd.to_datetime(written, format="mixed", errors="coerce", utc=True).tz_localize(None)
    if short and len(years := dates.dropna().year):
        options.note(f"Read two-digit years as {years.min()} to {years.max()} in", cells.name)
        if years.max() - years.min() > 85:
            cause = "has years that could be in either of two centuries"
            options.doubt(cells.name, cause, "Write them with four digits in the file.")
    if any(re.search(r":.*(Z|[-+]\d\d:?\d\d)$", shape) for shape in cells.known):
        options.note("Read times as UTC in", cells.name)
    return dates.to_numpy("datetime64[us]")[codes]


def _note_odd_categories(cells: Cells, gaps: set[str], options: Options) -> None:
    if kept := sorted(cells.marks - gaps - {""}):
        advice = f"If it means missing, add missing={sorted({*kept, *options.missing})}."
        options.note(f"Kept {listing(kept)} as a category of {cells.name!r}. {advice}")
    seen: dict[str, str] = {}
    for word in cells.known if len(cells.known) <= 1000 else []:
        twin = seen.setdefault(unicodedata.normalize("NFKC", word).casefold().rstrip("."), word)
        if twin != word:
            both = " and ".join(cells.cite(cells.where(each.__eq__)) for each in (twin, word))
            options.note(f"Kept {both} as different categories of {cells.name!r}.")
