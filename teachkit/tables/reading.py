"""`read_table`, step by step."""

import os
import re
import sys
from collections.abc import Iterable

import pandas as pd

from teachkit.support.errors import counted, short_traceback
from teachkit.tables.files import find_file
from teachkit.tables.grid import read_grid
from teachkit.tables.interpreter import Interpreter
from teachkit.tables.layout import Layout
from teachkit.tables.options import Options, row_numbers, words
from teachkit.tables.totals import check_all_are_observations


@short_traceback
def read_table(
    path: str | os.PathLike[str],
    *,
    sheet: str | None = None,
    header: int | None = None,
    skip_rows: Iterable[int] = (),
    keep_rows: Iterable[int] = (),
    text: Iterable[str] = (),
    numbers: Iterable[str] = (),
    missing: Iterable[str | float] = (),
    sep: str | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Return a CSV, TSV or xlsx file as a DataFrame, and print whatever had to be tidied.

    In R: `read.csv`, `read.csv2`, `read.delim` or `readxl::read_excel`.

    Start with the path alone. If the file could be read in two ways, the error says which of
    these settles it. Rows are counted from 1, as a spreadsheet shows them.

    sheet      the name of the sheet; the largest by default
    header     the row that holds the names, or False if there is none
    skip_rows  rows to leave out, such as units or totals
    keep_rows  rows that only look like units or totals
    text       columns to keep as they are written
    numbers    columns to read as numbers, in spite of a unit or leading zeros
    missing    further marks for a missing value, such as -999
    sep        the character between cells
    decimal    "." or ","
    dayfirst   whether 01/02/2024 is the first of February
    encoding   such as "cp1250", for text that is not Unicode or Windows-1252

    >>> from teachkit.datasets import shipped
    >>> read_table(shipped("data") / "trees.csv").head(2)
       Girth  Height  Volume
    0    8.3      70    10.3
    1    8.6      65    10.3
    """
    options = Options(
        sheet=sheet,
        header=header,
        skip_rows=row_numbers("skip_rows", skip_rows),
        keep_rows=row_numbers("keep_rows", keep_rows),
        text=words(text),
        numbers=words(numbers),
        missing=words(missing),
        sep=sep,
        decimal=decimal,
        dayfirst=dayfirst,
        encoding=encoding,
    )
    notes: list[str] = []
    grid = read_grid(find_file(path), options, notes)
    table = Interpreter(grid, options, notes).read()
    check_all_are_observations(table, options.keep_rows)
    table = _settle_unnamed(table.reset_index(drop=True), grid.layout, notes)
    for name in table.columns:
        if _holds_day_counts(table[name]):
            notes.append(f"Kept {name!r} as numbers, though they may be Excel's codes for dates.")
    # A terminal that cannot show a letter must not cost the student the table.
    shown_as = getattr(sys.stdout, "encoding", None) or "utf-8"
    for note in notes:
        print(note.encode(shown_as, "backslashreplace").decode(shown_as))
    return table


def _settle_unnamed(table: pd.DataFrame, layout: Layout, notes: list[str]) -> pd.DataFrame:
    """A column with no name is empty, or holds the row labels, or keeps a name such as V3."""
    unnamed = [name for name in layout.names if name not in layout.header]
    if empty := [name for name in unnamed if table[name].isna().all()]:
        table = table.drop(columns=empty)
        notes.append(f"Skipped {counted(len(empty), 'empty column')} with no name.")
    for name in (name for name in unnamed if name not in empty and layout.header_row):
        labels = pd.Index(table[name]).rename(None)
        first = name == table.columns[0] and len(table.columns) > 1
        if first and labels.is_unique and not labels.hasnans:
            table = table.drop(columns=name).set_axis(labels)
            notes.append("Used the first column, which has no name, as row labels.")
        else:
            notes.append(f"Column {layout.names.index(name) + 1} has no name, so it is {name!r}.")
    return table


def _holds_day_counts(column: pd.Series) -> bool:
    named_date = re.search(r"(\b|_)date(\b|_)", str(column.name), re.IGNORECASE)
    return bool(named_date) and column.dtype.kind in "if" and 20_000 < column.median() < 60_000
