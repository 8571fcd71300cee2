"""`read_table`, step by step."""

import os
import sys
from collections.abc import Iterable
from statistics import mode

import numpy as np
import pandas as pd

from teachkit.support.errors import InputError, counted, did_you_mean, listing, short_traceback
from teachkit.tables.amounts import decimal_marks, is_plain, to_floats
from teachkit.tables.cells import Cells, shown
from teachkit.tables.files import Sheet, open_sheet
from teachkit.tables.kinds import read_columns
from teachkit.tables.layout import find_layout
from teachkit.tables.options import Options
from teachkit.tables.summaries import find_odd_rows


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
    row_numbers: bool = False,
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

    With `row_numbers=True`, rows that have no labels in the file get its row numbers, not 0, 1, ...

    >>> from teachkit.datasets import shipped
    >>> read_table(shipped("data") / "trees.csv").head(2)
       Girth  Height  Volume
    0    8.3      70    10.3
    1    8.6      65    10.3
    """
    options = Options(**locals())
    source = open_sheet(path, options)
    names, rows = find_layout(source, options)
    columns = _columns(source, names, rows, options)
    after_gap = ~source.filled[rows - 2] & (rows > rows[0])
    for place, what in sorted(find_odd_rows(columns, after_gap).items()):
        row = int(rows[place])
        options.doubt_row(row, f"({shown(source.cells(row))}) looks like {what}")
    values = read_columns(columns, options, from_r=source.quotes_text)
    options.refuse_if_in_doubt()
    table = pd.DataFrame(values, rows if row_numbers else None, copy=False)
    table = _settle_unnamed(table, names, options)
    if options.skip_rows:
        table.attrs["skip_rows"] = sorted(options.skip_rows)
    # A terminal that cannot show a letter must not cost the student the table.
    shown_as = getattr(sys.stdout, "encoding", None) or "utf-8"
    for sentence, about in options.notes.items():
        note = f"{sentence} {listing(about)}." if about else sentence
        print(note.encode(shown_as, "backslashreplace").decode(shown_as))
    return table


def _columns(sheet: Sheet, header: list[str], rows: np.ndarray, options: Options) -> list[Cells]:
    names = [name or f"V{n}{'_' * (f'V{n}' in header)}" for n, name in enumerate(header, start=1)]
    for name in sorted((options.text | options.numbers) - set(names)):
        advice = f"The file has {listing(names)}.{did_you_mean(name, names)}"
        raise InputError(f"There is no column called {name!r}. {advice}")
    columns = [Cells(n, sheet.shapes[p], rows, n in options.text) for p, n in enumerate(names)]
    if any(header) and not header[0] and not columns[0].all("0|9+"):  # Labels 1.1 and 1.10 differ.
        columns[0] = Cells(names[0], sheet.shapes[0], rows, verbatim=True)
    marks = decimal_marks(columns, sheet.sep, options.decimal)
    usual = mode([*filter(None, marks), "."])
    plain = [marks[place] == usual and is_plain(c, usual) for place, c in enumerate(columns)]
    for cells, mark, values in zip(columns, marks, sheet.values(rows, plain, usual), strict=True):
        cells.decimal, cells.values, cells.amounts = mark, values, values
        if cells.holds_amounts and values.dtype == object:
            cells.amounts = to_floats(values, mark)
    return columns


def _settle_unnamed(table: pd.DataFrame, header: list[str], options: Options) -> pd.DataFrame:
    """A column with no name is empty, or holds the row labels, or keeps a name such as V3."""
    unnamed = [name for name in table.columns if name not in header]
    if empty := [name for name in unnamed if table[name].isna().all()]:
        table = table.drop(columns=empty)
        options.note(f"Skipped {counted(len(empty), 'empty column')} with no name.")
    for name in (name for name in unnamed if name not in empty and any(header)):
        first = name == table.columns[0] and len(table.columns) > 1
        if first and table[name].is_unique and not table[name].hasnans:
            table = table.set_index(name).rename_axis(None)
            options.note("Used the first column, which has no name, as row labels.")
        else:
            options.note("Where a column has no name, its position gives one:", name)
    return table
