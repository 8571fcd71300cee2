"""Read a column of dates, never guessing whether the day or the month comes first."""

import re

import numpy as np
import pandas as pd

from teachkit.tables.columns import Column
from teachkit.tables.options import Options
from teachkit.tables.report import Report
from teachkit.tables.spelling import DATE

MOST_SHORT_YEARS = 85  # A longer span of two-digit years has probably wrapped round.
SHORT_YEAR = re.compile(
    r"^(?P<before>\d\d?[-./ ]?(?:\d\d?[-./]|[A-Za-z]+[- ]?))(?P<year>\d\d)(?=[ ,T]|$)"
)
YEAR_LAST = re.compile(r"^(?P<first>\d\d?)[-./](?P<second>\d\d?)[-./](?P<year>\d{4}),?")
AM_PM = re.compile(r"(?i)(?<= )(?P<hour>0?\d|1[012])(?P<rest>:[\d:.]+) ?(?P<half>[ap])m$")
UTC_OFFSET = re.compile(r":.*(Z|[-+]\d\d:?\d\d)$")


def read_dates(column: Column, options: Options, report: Report) -> np.ndarray:
    """Return the dates, with NaT for each cell that is none."""
    shapes = column.shapes
    codes, distinct = pd.factorize(np.where(shapes.where(DATE.fullmatch), column.cells, ""))
    dates = ["" if cell in options.missing else cell.strip() for cell in distinct]

    if any(shape.lower().endswith("m") for shape in shapes.known):  # pandas reads these slowly
        dates = [AM_PM.sub(_on_24_hour_clock, date) for date in dates]
    has_short_years = any(SHORT_YEAR.match(shape) for shape in shapes.known)
    if has_short_years:
        dates = [SHORT_YEAR.sub(_with_century, date) for date in dates]
    if any(YEAR_LAST.match(date) for date in dates):
        dates = _with_year_first(dates, codes, column, options, report)

    parsed = pd.to_datetime(dates, format="mixed", errors="coerce", utc=True).tz_localize(None)
    if has_short_years and parsed.notna().any():
        earliest, latest = parsed.min().year, parsed.max().year
        report.note(f"Read two-digit years as {earliest} to {latest} in", column.name)
        if latest - earliest > MOST_SHORT_YEARS:
            advice = "Write four digits in the file."
            report.doubt_column(column.name, "has years of two centuries", advice)
    if any(UTC_OFFSET.search(shape) for shape in shapes.known):
        report.note("Read times as UTC in", column.name)
    return parsed.to_numpy("datetime64[us]")[codes]


def _on_24_hour_clock(time: re.Match[str]) -> str:
    hour = int(time["hour"]) % 12
    if time["half"].lower() == "p":
        hour += 12
    return f"{hour}{time['rest']}"


def _with_century(date: re.Match[str]) -> str:
    """Two-digit years run from 1930 to 2029, as in spreadsheets."""
    century = "19" if int(date["year"]) >= 30 else "20"
    return f"{date['before']}{century}{date['year']}"


def _with_year_first(
    dates: list[str], codes: np.ndarray, column: Column, options: Options, report: Report
) -> list[str]:
    """Respell 31/01/2024 and 01/31/2024 as 2024-01-31. `codes` has each row's place in `dates`."""
    first = np.zeros(len(dates), dtype=int)
    second = np.zeros(len(dates), dtype=int)
    for place, date in enumerate(dates):
        if parts := YEAR_LAST.match(date):
            first[place], second[place] = int(parts["first"]), int(parts["second"])

    dayfirst = options.dayfirst
    if dayfirst is None:
        # Only a day can be over 12. If the dates disagree, the fewer are not read as dates.
        with_day_first, with_month_first = np.sum(first > 12), np.sum(second > 12)
        dayfirst = bool(with_day_first >= with_month_first)
        order_matters = first != second
        if with_day_first == 0 and with_month_first == 0 and order_matters.any():
            report.doubt_column(
                column.name,
                f"has {column.cite(order_matters[codes])}, which could have the day or month first",
                "Add dayfirst=True or dayfirst=False.",
            )

    if dayfirst:
        report.note("Read dates with the day first in", column.name)
        return [YEAR_LAST.sub(r"\g<year>-\g<second>-\g<first>", date) for date in dates]
    report.note("Read dates with the month first in", column.name)
    return [YEAR_LAST.sub(r"\g<year>-\g<first>-\g<second>", date) for date in dates]
