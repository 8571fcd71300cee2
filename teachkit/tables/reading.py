"""`read_table`, step by step."""

import os
import re
import sys
from collections.abc import Iterable

import pandas as pd

from teachkit.support.errors import InputError, counted, did_you_mean, listing, short_traceback
from teachkit.tables.cells import NEVER_TEXT, Cells
from teachkit.tables.decimals import decimal_marks
from teachkit.tables.files import Sheet, open_sheet
from teachkit.tables.kinds import amounts, is_plain, read_cells
from teachkit.tables.layout import doubt_row, find_layout
from teachkit.tables.options import Options
from teachkit.tables.summaries import find_summaries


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
    names = find_layout(source, options)
    table = _read_columns(source, names, options)
    options.refuse_if_in_doubt()
    table = _settle_unnamed(table if row_numbers else table.reset_index(drop=True), names, options)
    if options.skip_rows:
        table.attrs["skip_rows"] = sorted(options.skip_rows)
    # A terminal that cannot show a letter must not cost the student the table.
    shown_as = getattr(sys.stdout, "encoding", None) or "utf-8"
    for sentence, columns in options.notes.items():
        note = f"{sentence} {listing(columns)}." if columns else sentence
        print(note.encode(shown_as, "backslashreplace").decode(shown_as))
    return table


def _read_columns(sheet: Sheet, header: list[str], options: Options) -> pd.DataFrame:
    spare = [f"V{place + 1}" for place in range(len(header))]
    names = [name or v + "_" * (v in header) for name, v in zip(header, spare, strict=True)]
    for name in sorted((options.text | options.numbers) - set(names)):
        advice = f"The file has {listing(names)}.{did_you_mean(name, names)}"
        raise InputError(f"There is no column called {name!r}. {advice}")
    columns = list(map(Cells, names, sheet.shapes()))
    # Row labels such as 1.1 and 1.10 must stay apart.
    labels = any(header) and not header[0] and not columns[0].all(re.compile("0|9+"))
    for cells in columns:
        cells.verbatim = cells.name in options.text or (labels and cells is columns[0])
        cells.holds_amounts &= not cells.verbatim
    decimals = decimal_marks(columns, sheet.sep, options.decimal)
    plain = {p: mark for p, mark in enumerate(decimals) if mark and is_plain(columns[p], mark)}
    for place, values in sheet.values(plain).items():
        columns[place].values = values
        if columns[place].holds_amounts:
            columns[place].amounts = amounts(values, decimals[place])
    for row, what in sorted(find_summaries(columns, sheet.filled).items()):
        doubt_row(sheet, row, f"looks like {what}", options)
    # A word such as N/A may be a real answer, unless the file also has it in place of a number.
    words = {m for c in columns if c.holds_amounts for m in c.marks if re.search("[A-Za-z]", m)}
    table = {}
    for cells, decimal in zip(columns, decimals, strict=True):
        # Beside EU and AS, NA is a place, unless the file quotes those and not this, as R does.
        among_codes = cells.all(re.compile("[A-Z]{2}")) and not sheet.quotes_text
        missing = (NEVER_TEXT | words) - ({"NA"} if among_codes else set())
        table[cells.name] = read_cells(cells, decimal, missing, options)
    return pd.DataFrame(table, copy=False)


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
