"""Read a column of dates, never guessing whether the day or the month comes first."""

import re

import pandas as pd

from teachkit.tables.cells import DATE, YEAR_FIRST, YEAR_LAST, Cells
from teachkit.tables.options import Options

FIRST_SHORT_YEAR = 30  # As in spreadsheets, 29 is 2029 and 30 is 1930.
_SHORT_YEAR = re.compile(r"^(\d\d?[-./ ]?(?:\d\d?[-./]|[A-Za-z]+[- ]?))(\d\d)(?=[ ,T]|$)")


def read_dates(cells: Cells, options: Options) -> pd.Series:
    """Return the dates, with NaT for each cell that is not a date like the rest."""
    text = cells.text(cells.marks, options.missing)
    codes, distinct = pd.factorize(text.where(cells.where(DATE.fullmatch)).fillna(""))
    written = pd.Series(distinct, dtype=object)
    if short := any(map(_SHORT_YEAR.match, cells.known)):
        written = written.str.replace(_SHORT_YEAR, _with_century, regex=True)
    if any(re.match(YEAR_LAST, shape) for shape in cells.known):
        orders = [True, False] if options.dayfirst is None else [options.dayfirst]
        readings = {order: _year_last(written, order) for order in orders}
        order = max(orders, key=lambda order: readings[order].count())
        dates, other = readings[order], readings[orders[-1]]
        if other.notna().equals(dates.notna()) and not other.equals(dates):
            cause = f"has {cells.cite(cells.filled)}, which could have the day or the month first"
            options.doubt(cells.name, cause, "Add dayfirst=True or dayfirst=False.")
        options.note(f"Read dates with the {'day' if order else 'month'} first in", cells.name)
    else:
        iso = all(re.match(YEAR_FIRST, shape) for shape in filter(DATE.fullmatch, cells.known))
        dates = _parse(written, "ISO8601" if iso else "mixed")
    if short and dates.count():
        first, last = dates.min().year, dates.max().year
        options.note(f"Read two-digit years as {first} to {last} in", cells.name)
        if last - first > 85:
            cause = "has years that could be in either of two centuries"
            options.doubt(cells.name, cause, "Write them with four digits in the file.")
    if any(re.search(r":.*(Z|[-+]\d\d:?\d\d)$", shape) for shape in cells.known):
        options.note("Read times as UTC in", cells.name)
    return dates.take(codes).set_axis(text.index)


def _with_century(date: re.Match[str]) -> str:
    return f"{date[1]}{19 if int(date[2]) >= FIRST_SHORT_YEAR else 20}{date[2]}"


def _year_last(written: pd.Series, dayfirst: bool) -> pd.Series:
    # Left to itself, pandas would swap day and month in just the cells where it had to.
    written = written.str.replace(r"^(\d+)[-./](\d+)[-./](\d+),?", r"\1/\2/\3", regex=True)
    day = "%d/%m/%Y" if dayfirst else "%m/%d/%Y"
    dates = _parse(written, day)
    for time in ("%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S %p"):
        dates = dates.combine_first(_parse(written[dates.isna()], f"{day} {time}"))
    return dates


def _parse(written: pd.Series, form: str) -> pd.Series:
    dates = pd.to_datetime(written, format=form, errors="coerce", utc=True)
    return dates.dt.tz_localize(None).dt.as_unit("us")
