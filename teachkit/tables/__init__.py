"""Read a table of your own, as people really save them: the right table, or a refusal."""

import os
import sys
from collections.abc import Iterable

import numpy as np
import pandas as pd

from teachkit.support.errors import counted, listing, require_among, short_traceback
from teachkit.tables.amounts import settle_decimals, to_floats
from teachkit.tables.cells import Cells, shown
from teachkit.tables.files import Sheet, open_sheet
from teachkit.tables.kinds import read_column
from teachkit.tables.layout import find_layout
from teachkit.tables.odd_rows import find_odd_rows
from teachkit.tables.options import Options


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

    sheet        the name of the sheet; the largest by default
    header       the row that holds the names, or False if there is none
    skip_rows    rows to leave out, such as units or totals
    keep_rows    rows that only look like units or totals
    text         columns to keep as they are written
    numbers      columns to read as numbers, in spite of a unit or leading zeros
    missing      further marks for a missing value, such as -999
    sep          the character between cells
    decimal      "." or ","
    dayfirst     whether 01/02/2024 is the first of February
    encoding     such as "cp1250", for text that is not Unicode or Windows-1252
    row_numbers  whether rows with no labels get the file's row numbers, not 0, 1, ...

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
    # A word such as N/A may be a real answer, unless the file also has it in place of a number.
    gaps = {mark for c in columns if c.holds_amounts for mark in c.marks if mark[:1].isalpha()}
    values = {c.name: read_column(c, gaps, from_r=source.quotes_text) for c in columns}
    options.refuse_if_in_doubt()
    table = pd.DataFrame(values, rows if row_numbers else None, copy=False)
    unnamed = [name for name in values if name not in names and any(names)]
    if unnamed[:1] == [columns[0].name] and table[unnamed[0]].nunique() == len(table) < table.size:
        table = table.set_index(unnamed.pop(0)).rename_axis(None)
        options.note("Used the first column, which has no name, as row labels.")
    if unnamed:
        options.note("Where a column has no name, its position gives one:", *unnamed)
    if options.skip_rows:
        table.attrs["skip_rows"] = sorted(options.skip_rows)
    # A terminal that cannot show a letter must not cost the student the table.
    shown_as = getattr(sys.stdout, "encoding", None) or "utf-8"
    for sentence, about in options.notes.items():
        note = f"{sentence} {listing(about)}." if about else sentence
        print(note.encode(shown_as, "backslashreplace").decode(shown_as))
    return table


def _columns(sheet: Sheet, header: list[str], rows: np.ndarray, options: Options) -> list[Cells]:
    """Read the cells of each column, calling those with no name V3 or the like."""
    names = [name or f"V{n}{'_' * (f'V{n}' in header)}" for n, name in enumerate(header, start=1)]
    for name in sorted(options.text | options.numbers):
        require_among(name, names, "column", "The file")
    places = [n for n, name in enumerate(header) if name or sheet.used[rows - 1, n].any()]
    if empty := len(header) - len(places):
        options.note(f"Skipped {counted(empty, 'empty column')} with no name.")
    columns = {}
    for n in places:
        columns[n] = Cells(names[n], sheet.shapes[n], rows, options, names[n] in options.text)
        if n == places[0] and any(header) and not header[n] and not columns[n].all("0|9+"):
            columns[n] = Cells(names[n], sheet.shapes[n], rows, options, True)  # 1.1 is not 1.10
    settle_decimals(list(columns.values()), sheet.sep, options.decimal)
    for cells, values in zip(columns.values(), sheet.values(rows, columns), strict=True):
        unread = cells.holds_amounts and values.dtype == object
        cells.values, cells.amounts = values, to_floats(values, cells.decimal) if unread else values
    return list(columns.values())
