"""The caller's table, as a formula reads it: one named column at a time."""

import itertools
import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from teachkit.formula.columns import Column, read_column
from teachkit.formula.syntax import name_node
from teachkit.support.errors import InputError, InputTypeError, did_you_mean, listing

# As people type numbers: 12, -3.5, 1e-3, 1,200, 3,5, $40, 15%.
_looks_numeric = re.compile(r"\s*[-+−]?[$€£]?[.,]?\d[\d.,]*([eE][-+]?\d+)?\s*[%€]?\s*").fullmatch
_looks_like_time = re.compile(r"\s*\d+:\d\d(:\d\d(\.\d+)?)?\s*").fullmatch
_looks_like_date = re.compile(r"\d+([-/.])\d+\1\d+|\d[- ][A-Za-z]{3,9}[- ]\d").search
_MOST_NUMERIC_LABELS = 12


def as_frame(data: Any, argument: str) -> pd.DataFrame:
    """Accept a DataFrame, one row of one, or a dict of columns or single values."""
    if isinstance(data, pd.DataFrame):
        return data
    if isinstance(data, pd.Series) and not pd.api.types.is_integer_dtype(data.index):
        return pd.DataFrame([data.tolist()], columns=data.index, index=[data.name or 0])
    if not isinstance(data, Mapping):
        raise InputTypeError(
            f"{argument} must be a DataFrame or a dict of columns, not a {type(data).__name__}."
            + ("\nRead it first, with tk.load or tk.read_table." if isinstance(data, str) else "")
        )
    one_row = not any(pd.api.types.is_list_like(value) for value in data.values())
    try:
        return pd.DataFrame(dict(data), index=[0] if one_row else None)
    except (ValueError, TypeError) as cause:
        raise InputError(f"The columns of {argument} do not make a table: {cause}.") from None


class Table:
    """Reads each column once, and remembers which were used, and which as numbers."""

    def __init__(self, frame: pd.DataFrame) -> None:
        self.frame = frame
        self.labels = frame.columns.tolist()
        self.names = [str(label) for label in self.labels]
        self.read: dict[str, Column] = {}
        self.measured: set[str] = set()

    def column(self, name: str) -> Column:
        if name not in self.read:
            self.require(name)
            if self.names.count(name) > 1:
                raise InputError(
                    f"The data has {self.names.count(name)} columns called {name!r}. "
                    "Rename them so that each has its own name."
                )
            self.read[name] = read_column(self.frame[self.labels[self.names.index(name)]])
        return self.read[name]

    def require(self, name: str) -> None:
        if name in self.names:
            return
        self.refuse_bare_level(name)
        advice = did_you_mean(name, self.names)
        if awkward := [n for n in self.names if name in n and name_node(n).text != n]:
            advice += f"\nA name with spaces or signs needs backticks: {name_node(awkward[0]).text}"
        raise InputError(
            f"The data has no column called {name!r}.{advice}\n"
            f"Its columns are {listing(self.names, most=200) or 'none'}."
        )

    def refuse_bare_level(self, name: str) -> None:
        if any(name in column.levels for column in self.read.values()):
            raise InputError(f'If you mean the level {name}, put it in quotes: "{name}".')


def refuse_numbers_held_as_text(column: Column, name: str) -> None:
    """Refuse text that is really a measurement, which would get a dummy for every value."""
    sample = column.levels[:200]
    if len(sample) > _MOST_NUMERIC_LABELS and all(map(_looks_like_time, sample)):
        raise date_error(column, name)
    numeric = sum(1 for level in sample if _looks_numeric(level))
    if numeric < 2 or 2 * numeric <= len(sample):
        return
    if numeric == 2:  # "1", "2" and "3+" are labels, unless the odd one out is rare
        is_word = np.array([*(not _looks_numeric(level) for level in sample), False])
        if not 0 < is_word[column.values].mean() <= 0.1:
            return
    convert = _conversion(column, name)
    if_labels = f"If the values are labels, write factor({name_node(name).text}) instead."
    if words := list(itertools.islice(itertools.filterfalse(_looks_numeric, column.levels), 5)):
        raise InputError(
            f"Column {name!r} is mostly numbers, but is held as text because of "
            f"{listing(words)}.\nCorrect that in the data, or mark it as missing with\n"
            f"  {convert}\n{if_labels}"
        )
    # A few codes that each recur, such as "1", "2" and "3", were made text on purpose.
    if len(column.levels) > min(_MOST_NUMERIC_LABELS, len(column.values) // 2):
        raise InputError(
            f"Column {name!r} holds numbers as text, such as {listing(sample[:3])}.\n"
            f"Convert it with\n  {convert}\n{if_labels}"
        )


def _conversion(column: Column, name: str) -> str:
    """Write the line that keeps every number of the column, however it is spelt."""
    written = "\n".join(filter(_looks_numeric, column.levels))
    text = f"data[{name!r}]"
    if not re.search("[,$€£%−]", written):
        return f'{text} = pd.to_numeric({text}, errors="coerce")'

    def line(changes: dict[str, str]) -> str:
        changes |= {sign: "-" * (sign == "−") for sign in "$€£%−" if sign in written}
        respelt = f"{text}.astype(str).str.translate(str.maketrans({changes}))"
        return f'{text} = pd.to_numeric({respelt}, errors="coerce")'

    thousands, decimals = line({",": ""}), line({".": "", ",": "."})
    if re.search(r",(?!\d{3}\b)|\.\d{3},|\b0,|\d{4},", written):
        return decimals
    if "," not in written or re.search(r"\.|,\d{3},", written):
        return thousands
    return f"{thousands}\nor, if the commas are decimal marks, with\n  {decimals}"


def date_error(column: Column, name: str) -> InputTypeError:
    """Say how to make dates or times usable."""
    first, cells = min(column.levels, default=""), f"data[{name!r}]"
    text = f'{cells}.map(str, na_action="ignore")'
    if re.match(r"\d{4}-", first):
        # A fixed start, unlike .min(), gives a new case the same scale.
        dates = f'pd.to_datetime({text}, format="mixed")'
        line = f'data["days"] = ({dates} - pd.Timestamp({first!r})) / pd.Timedelta(days=1)'
    elif all(level.count(":") == 1 for level in column.levels):
        line = f'data["hours"] = pd.to_timedelta({cells} + ":00") / pd.Timedelta(hours=1)'
        line += "  # minutes, if 9:30 is nine and a half minutes"
    else:
        line = f'data["minutes"] = pd.to_timedelta({text}) / pd.Timedelta(minutes=1)'
    return InputTypeError(
        f"Column {name!r} holds dates or times, which have no single unit for a slope.\n"
        f"Choose a unit, make a column of numbers and use that in the formula:\n  {line}\n"
        f"To treat each as a group, write factor({name_node(name).text})."
    )


def advice_for_numbers(column: Column) -> str:
    """Say what to give in place of this text. Without quotes, 5/4/2024 would be a division."""
    if column.kind == "date" or any(map(_looks_like_date, column.levels)):
        return (
            "Turn a date or a time into a number just as you did for the fit, with the same start "
            'and unit, as in\n  (pd.Timestamp("YYYY-MM-DD") - start) / pd.Timedelta(days=1)'
        )
    return "Give it numbers, written like 1234.5, without quotes."
