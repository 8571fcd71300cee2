"""`read_table`, step by step."""

import os
import re
from collections.abc import Iterable

import pandas as pd

from teachkit.errors import InputError, counted, did_you_mean, listing, short_traceback
from teachkit.tables.columns import Interpreter
from teachkit.tables.files import open_table
from teachkit.tables.grid import read_grid
from teachkit.tables.layout import find_layout
from teachkit.tables.options import Options, row_numbers, words
from teachkit.tables.totals import check_no_totals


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
    source = open_table(path, options, notes)
    layout = find_layout(source, options, notes)
    for name in sorted((options.text | options.numbers) - set(layout.names)):
        raise InputError(
            f"There is no column called {name!r}. The file has {listing(layout.names)}."
            f"{did_you_mean(name, layout.names)}"
        )
    grid, parsed = read_grid(source, layout, options, notes)
    names, labels = _name_columns(grid, layout.names, notes)
    # R quotes all its text, so in a file like that a bare NA can only mean missing.
    quotes_text = source.data.startswith(b'"') and b'"NA"' not in source.data
    interpreter = Interpreter(options, notes, sep=source.sep, quotes_text=quotes_text)
    table = interpreter.read(
        grid[list(names)].rename(columns=names), {names[i]: parsed[i] for i in parsed}
    )
    check_no_totals(table, options.keep_rows)
    if labels and table[labels].is_unique and not table[labels].hasnans:
        table = table.set_index(labels).rename_axis(None)
        notes.append("Used the first column, which has no name, as row labels.")
    else:
        table = table.reset_index(drop=True)
    for place, name in names.items():
        if name in table and not layout.names[place]:
            notes.append(f"Column {place + 1} has no name, so it is called {name!r}.")
        if name in table and _holds_day_counts(table[name]):
            notes.append(f"Kept {name!r} as numbers, though they may be Excel's codes for dates.")
    for note in notes:
        print(note)
    return table


def _name_columns(
    grid: pd.DataFrame, header: list[str], notes: list[str]
) -> tuple[dict[int, str], str | None]:
    """Name the columns to keep, by position, and pick out the one that may be row labels."""
    names = {}
    for place, name in enumerate(header):
        if name or grid[place].ne("").any():
            names[place] = name or f"V{place + 1}"
            while not name and names[place] in header:
                names[place] += "_"
    if dropped := len(header) - len(names):
        notes.append(f"Skipped {counted(dropped, 'empty column')} with no name.")
    first = min(names)
    return names, None if header[first] or len(names) == 1 else names[first]


def _holds_day_counts(column: pd.Series) -> bool:
    named_date = re.search(r"(\b|_)date(\b|_)", str(column.name), re.IGNORECASE)
    return bool(named_date) and column.dtype.kind in "if" and 20_000 < column.median() < 60_000
