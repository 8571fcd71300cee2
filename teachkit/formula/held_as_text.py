"""Refuse numbers, dates and times that are held as text, and give the line that converts them.

Text is a factor, so such a column would silently get a coefficient for each different value.
"""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from teachkit.formula.columns import Column, label
from teachkit.formula.syntax import name_node
from teachkit.formula.tokens import pasteable
from teachkit.support.errors import InputError, InputTypeError, listing

SAMPLE_SIZE = 200  # how many of a column's different values are looked at
MOST_CODES = 12  # more different numbers or dates than this are measurements, not labels

# As people type them: 12, -3.5, 1e-3, 1,200, 3,5, $40, 15%.
_NUMBER = re.compile(r"\s*[-+−]?[$€£]?[.,]?\d[\d.,]*([eE][-+]?\d+)?\s*[%€]?\s*")
# 9:30, 09:30:15.5, or a duration as pandas writes it.
_TIME = re.compile(r"\s*(-?\d+ days \+?)?\d+:\d\d(:\d\d(\.\d+)?)?\s*")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE_FORMS = [
    r"(?P<year_first>\d{4})[-/.]\d\d?[-/.]\d\d?",  # 2024-04-05
    r"(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)(\d\d|\d{4})",  # 5/4/2024
    rf"\d\d?(st|nd|rd|th)?[-/ ]{_MONTH}[-/, ]+(\d\d|\d{{4}})",  # 5 Apr 2024
    rf"{_MONTH} \d\d?(st|nd|rd|th)?,? \d{{4}}",  # April 5, 2024
]
_TIME_OF_DAY = r"[ T]\d\d?:\d\d[\d:.]*( ?[ap]m)?(?P<zone>Z|[-+]\d\d:?\d\d)?"
_DATE = re.compile(rf"\s*({'|'.join(_DATE_FORMS)})({_TIME_OF_DAY})?\s*", re.IGNORECASE)

_CHOOSE_A_UNIT = "Choose a unit, make a column of numbers and use that in the formula:\n  "
_WRITE_ALIKE = (
    "They are in different orders, as {!r} and {!r} are. First write them all like 2024-12-31."
)


def refuse_measurements(column: Column, name: str) -> None:
    """Refuse a column of text whose values are really dates, times or numbers."""
    if _is_measurement(column, _DATE) and _are_real_dates(_matching(column, _DATE)):
        raise date_error(column, name)
    # A few values such as 1:10 and 1:20 are as likely to be dilutions, or slots in a timetable.
    if len(column.levels) > MOST_CODES and _is_measurement(column, _TIME):
        raise date_error(column, name)
    if _is_measurement(column, _NUMBER):
        raise _number_error(column, name)


def _is_measurement(column: Column, form: re.Pattern[str]) -> bool:
    """Say whether the values are mostly of this form, and are not just a few labels."""
    sample = column.levels[:SAMPLE_SIZE]
    matching = len(list(filter(form.fullmatch, sample)))
    if matching < 2 or matching <= len(sample) / 2:
        return False
    is_word = [form.fullmatch(level) is None for level in column.levels]
    if matching == 2:  # "1", "2" and "3+" are labels, unless the odd one out is rare
        share_of_rows = np.isin(column.values, np.flatnonzero(is_word)).mean()
        return bool(0 < share_of_rows <= 0.1)
    if any(is_word):
        return True
    # A few codes that each recur, such as "1", "2" and "3", were made text on purpose.
    return len(column.levels) > min(MOST_CODES, len(column.values) // 2)


def _matching(column: Column, form: re.Pattern[str]) -> list[str]:
    return [level for level in column.levels if form.fullmatch(level)]


def _words(column: Column, form: re.Pattern[str]) -> str:
    """List the first few values that are not of the form."""
    return listing([level for level in column.levels if not form.fullmatch(level)][:5])


def _if_labels(name: str) -> str:
    return f"If the values are labels, write factor({pasteable(name_node(name).text)}) instead."


def _number_error(column: Column, name: str) -> InputError:
    convert = _number_conversion(_matching(column, _NUMBER), name)
    if words := _words(column, _NUMBER):
        return InputError(
            f"Column {name!r} is mostly numbers, but is held as text because of {words}.\n"
            f"Correct that in the data, or mark it as missing with\n  {convert}\n{_if_labels(name)}"
        )
    return InputError(
        f"Column {name!r} holds numbers as text, such as {listing(column.levels[:3])}.\n"
        f"Convert it with\n  {convert}\n{_if_labels(name)}"
    )


def _number_conversion(numbers: list[str], name: str) -> str:
    """Write the line that keeps every number of the column, however it is spelt."""
    written = "\n".join(numbers)
    cells = f"data[{name!r}]"
    if not re.search("[,$€£%−]", written):
        return f'{cells} = pd.to_numeric({cells}, errors="coerce")'
    replacements = {"$": "", "€": "", "£": "", "%": "", "−": "-"}
    signs = {sign: plain for sign, plain in replacements.items() if sign in written}

    def line(marks: dict[str, str]) -> str:
        respelt = f"{cells}.astype(str).str.translate(str.maketrans({marks | signs}))"
        return f'{cells} = pd.to_numeric({respelt}, errors="coerce")'

    commas_mark_thousands = line({",": ""})
    commas_mark_decimals = line({".": "", ",": "."})
    # 3,5 or 1.234,567 or 0,125 or 1234,567
    if re.search(r",(?!\d{3}\b)|\.\d{3},|\b0,|\d{4},", written):
        return commas_mark_decimals
    # 1,234.5 or 1,234,567
    if "," not in written or re.search(r"\.|,\d{3},", written):
        return commas_mark_thousands
    return (
        f"{commas_mark_thousands}\nor, if the commas are decimal marks, with\n"
        f"  {commas_mark_decimals}"
    )


def date_error(column: Column, name: str) -> InputTypeError:
    """Return the error that says how to make dates or times usable."""
    cells = f'data[{name!r}].map(str, na_action="ignore")'
    dates, times = _matching(column, _DATE), _matching(column, _TIME)
    if len(times) > len(dates):
        form, advice = _TIME, _time_conversion(times, cells)
    else:  # months and quarters are of neither form
        form, advice = _DATE, _date_conversion(dates or column.levels, cells)
    lines = [f"Column {name!r} holds dates or times, which have no single unit for a slope."]
    if column.kind == "text" and (words := _words(column, form)):
        lines.append(f"It also holds {words}. Correct that, or it will count as missing.")
    return InputTypeError("\n".join([*lines, advice, _if_labels(name)]))


def _date_conversion(dates: Sequence[str], cells: str) -> str:
    """Give the line that turns dates into days, or two if 5/4/2024 could be either month."""
    parts = [found for found in map(_DATE.fullmatch, dates) if found]
    has_zone = any(found["zone"] for found in parts)
    year_first = [found[0] for found in parts if found["year_first"]]
    year_last = [found for found in parts if found["first"]]
    day_first = [found[0] for found in year_last if int(found["first"]) > 12]
    month_first = [found[0] for found in year_last if int(found["second"]) > 12]

    if year_first and year_last:
        return _WRITE_ALIKE.format(year_first[0], year_last[0][0])
    if day_first and month_first:
        return _WRITE_ALIKE.format(day_first[0], month_first[0])
    if day_first or month_first or not year_last:
        return _CHOOSE_A_UNIT + _days_line(dates, cells, bool(day_first), has_zone)
    return (
        f"{_CHOOSE_A_UNIT}{_days_line(dates, cells, True, has_zone)}\n"
        f"or, if the month comes first,\n  {_days_line(dates, cells, False, has_zone)}"
    )


def _days_line(dates: Sequence[str], cells: str, day_first: bool, has_zone: bool) -> str:
    options = 'format="mixed", errors="coerce"'
    if day_first:
        options += ", dayfirst=True"
    # A fixed start, unlike .min(), gives a new case the same scale.
    start = repr(label(_read_dates(dates, day_first).min().tz_localize(None)))
    if has_zone:
        options += ", utc=True"
        start += ', tz="UTC"'
    elapsed = f"pd.to_datetime({cells}, {options}) - pd.Timestamp({start})"
    return f'data["days"] = ({elapsed}) / pd.Timedelta(days=1)'


def _read_dates(dates: Sequence[str], day_first: bool) -> pd.DatetimeIndex:
    sample = list(dates[:SAMPLE_SIZE])
    return pd.to_datetime(sample, format="mixed", errors="coerce", dayfirst=day_first, utc=True)


def _are_real_dates(dates: Sequence[str]) -> bool:
    """Tell dates from codes of the same shape, such as 45-67-89."""
    return bool(np.mean(_read_dates(dates, day_first=False).notna()) > 0.5)


def _time_conversion(times: Sequence[str], cells: str) -> str:
    if all(time.count(":") == 1 for time in times):
        elapsed = f'pd.to_timedelta({cells} + ":00", errors="coerce")'
        line = f'data["hours"] = {elapsed} / pd.Timedelta(hours=1)'
        return f"{_CHOOSE_A_UNIT}{line}  # minutes, if 9:30 is nine and a half minutes"
    elapsed = f'pd.to_timedelta({cells}, errors="coerce")'
    return f'{_CHOOSE_A_UNIT}data["minutes"] = {elapsed} / pd.Timedelta(minutes=1)'


def advice_for_numbers(column: Column) -> str:
    """Say what to give in place of this text. Without quotes, 5/4/2024 would be a division."""
    if column.kind == "date" or _matching(column, _DATE):
        return (
            "Turn a date or a time into a number just as you did for the fit, with the same start "
            'and unit, as in\n  (pd.Timestamp("YYYY-MM-DD") - start) / pd.Timedelta(days=1)'
        )
    return "Give it numbers, written like 1234.5, without quotes."
