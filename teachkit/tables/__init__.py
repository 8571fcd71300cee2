"""Read a table of your own, as people really save them: the right table, or a refusal.

The steps, in order: `files` opens a `sheet`; `layout` finds its header and rows; `columns` reads
their cells; `odd_rows` doubts those that are not observations; `kinds` settles what each column
holds. Their notes and doubts gather in a `report`.
"""

import os
from collections.abc import Iterable

import pandas as pd

from teachkit.support.errors import InputError, counted, short_traceback
from teachkit.tables.columns import read_columns
from teachkit.tables.files import open_sheet
from teachkit.tables.kinds import read_values
from teachkit.tables.layout import find_layout
from teachkit.tables.odd_rows import doubt_odd_rows
from teachkit.tables.options import Options, as_row_numbers, as_strings
from teachkit.tables.report import Report
from teachkit.tables.sheet import Sheet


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
    options = Options(
        sheet=sheet,
        header=header,
        skip_rows=as_row_numbers(skip_rows, "skip_rows"),
        keep_rows=as_row_numbers(keep_rows, "keep_rows"),
        text=as_strings(text),
        numbers=as_strings(numbers),
        missing=as_strings(missing),
        sep=sep,
        decimal=decimal,
        dayfirst=dayfirst,
        encoding=encoding,
    )
    report = Report(options)
    source = open_sheet(path, options, report)
    try:
        table = _read_sheet(source, options, report, row_numbers)
    except InputError as refusal:
        if source.which_sheet:
            raise InputError(f"{source.which_sheet}\n{refusal}") from None
        raise
    if options.skip_rows:
        table.attrs["skip_rows"] = sorted(options.skip_rows)
    report.print_notes()
    return table


def _read_sheet(sheet: Sheet, options: Options, report: Report, row_numbers: bool) -> pd.DataFrame:
    layout = find_layout(sheet, options, report)
    columns = read_columns(sheet, layout.names, layout.rows, options)
    empty = len(layout.names) - len(columns)
    if empty:
        report.note(f"Skipped {counted(empty, 'empty column')} with no name.")
    doubt_odd_rows(columns, layout, sheet, options, report)
    values = read_values(columns, sheet, options, report)
    report.refuse_if_in_doubt()

    table = pd.DataFrame(values, index=layout.rows if row_numbers else None)
    first = columns[0]
    if first.is_corner and len(columns) > 1 and table[first.name].nunique() == len(table):
        table = table.set_index(first.name).rename_axis(None)
        report.note("Used the first column, which has no name, as row labels.")
    unnamed = [name for name in table.columns if name not in layout.names]
    if unnamed and any(layout.names):
        report.note("Where a column has no name, its position gives one:", *unnamed)
    return table
