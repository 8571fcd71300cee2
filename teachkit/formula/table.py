"""The caller's table, as a formula reads it: one named column at a time."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from teachkit.formula.columns import Column, read_column
from teachkit.formula.syntax import name_node
from teachkit.formula.tokens import pasteable, pasteable_level
from teachkit.support.errors import InputError, InputTypeError, did_you_mean, listing


def is_labelled_row(data: Any) -> bool:
    """Say whether this is one row of a table, such as data.iloc[0], labelled by column names."""
    return isinstance(data, pd.Series) and not pd.api.types.is_integer_dtype(data.index)


def as_frame(data: Any, argument: str) -> pd.DataFrame:
    """Accept a DataFrame, one row of one, or a dict of columns or single values."""
    if isinstance(data, pd.DataFrame):
        return data
    if is_labelled_row(data):
        return pd.DataFrame([data.tolist()], columns=data.index, index=[data.name or 0])
    if not isinstance(data, Mapping):
        fault = f"{argument} must be a DataFrame or a dict of columns, not a {type(data).__name__}."
        if isinstance(data, str):
            fault += "\nRead it first, with tk.load or tk.read_table."
        raise InputTypeError(fault)
    has_columns = any(pd.api.types.is_list_like(value) for value in data.values())
    try:
        return pd.DataFrame(dict(data), index=None if has_columns else [0])
    except (ValueError, TypeError) as cause:
        raise InputError(f"The columns of {argument} do not make a table: {cause}.") from None


class Table:
    """Reads each column once, and remembers which were used, and which as numbers."""

    def __init__(self, frame: pd.DataFrame) -> None:
        self.frame = frame
        self.n = len(frame)
        self.labels = frame.columns.tolist()  # as pandas has them, so not always text
        self.names = [str(label) for label in self.labels]
        self.read: dict[str, Column] = {}
        self.measured: set[str] = set()  # the columns that were used as numbers

    def column(self, name: str) -> Column:
        if name not in self.read:
            self.require(name)
            if self.names.count(name) > 1:
                raise InputError(
                    f"The data has {self.names.count(name)} columns called {name!r}. "
                    "Rename them so that each has its own name."
                )
            label = self.labels[self.names.index(name)]
            self.read[name] = read_column(self.frame[label])
        return self.read[name]

    def require(self, name: str) -> None:
        """Refuse a name that is not a column's, and say what may have been meant."""
        if name in self.names:
            return
        lines = [f"The data has no column called {name!r}.{self._what_was_meant(name)}"]
        for longer in self.names:
            if name in longer and name_node(longer).text != longer:
                lines.append(
                    f"A name with spaces or signs needs backticks: {name_node(longer).text}"
                )
                break
        lines.append(f"Its columns are {listing(self.names, most=200) or 'none'}.")
        raise InputError("\n".join(lines))

    def _what_was_meant(self, name: str) -> str:
        for column in self.names:
            # Either the level itself, "male", or its coefficient's name, "sexmale".
            for level in dict.fromkeys([name, name.removeprefix(column)]):
                if self._holds(column, level):
                    term = pasteable(name_node(column).text)
                    return (
                        f" {level!r} is a level of {column!r}.\nFor all of its levels, write "
                        f"{term}. For this one against the rest, write\n"
                        f"  I({term} == {pasteable_level(level)})"
                    )
        return did_you_mean(name, self.names)

    def has_level(self, level: str) -> bool:
        """Say whether any column of text or categories has this value."""
        return any(self._holds(column, level) for column in self.names)

    def _holds(self, column: str, level: str) -> bool:
        cells = self.frame.iloc[:, self.names.index(column)]
        is_text = cells.dtype.kind in "OU"
        return is_text and bool(cells.dropna().astype(str).eq(level).any())
