"""Have LibreOffice calculate and save the workbooks in tests/tables/libreoffice.

Run `python tools/make_workbooks.py` from the project's root, with `soffice` on PATH.
"""

import subprocess
import tempfile
from datetime import date, datetime, time, timedelta
from pathlib import Path

import openpyxl

import teachkit as tk

STATISTICS = ["SUM", "AVERAGE", "MEDIAN", "STDEV", "MIN", "MAX", "COUNT"]


def workbook(rows: list[list[object]]) -> openpyxl.Workbook:
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def race() -> openpyxl.Workbook:
    columns = {
        "bib": ["007", "012", "120"],
        "day": [date(2024, 4, 5), date(2024, 5, 4), date(2024, 6, 1)],
        "start": [time(9, 30), time(14, 5, 30), time(0, 0)],
        "taken": [timedelta(seconds=1500.5), timedelta(seconds=3725), timedelta(hours=26)],
        "logged": [datetime(2024, month, 4, 18, 45) for month in (4, 5, 6)],
        "km": [5, 12, 160],
        "stops": [4, 0, 3],
        "share": [0.45, 0.5, 1],
        "pace": [f"=F{row}/G{row}" for row in (2, 3, 4)],
        "long": [f"=F{row}>10" for row in (2, 3, 4)],
    }
    book = workbook([list(columns), *map(list, zip(*columns.values(), strict=True))])
    for row in (2, 3, 4):
        book.active[f"B{row}"].number_format = "dd/mm/yy"
        book.active[f"H{row}"].number_format = "0%"
    return book


def merged() -> openpyxl.Workbook:
    top = [["Greenhouse trial"], [], ["feed", "Size"], [None, "height", "width"]]
    book = workbook([*top, ["None", 12.5, 3], [None, 11, 4], ["Compost", 15.25, 6], [None, 16, 5]])
    for cells in ("A1:C1", "A3:A4", "B3:C3", "A5:A6", "A7:A8"):
        book.active.merge_cells(cells)
    return book


def totals() -> openpyxl.Workbook:
    trees = tk.load("trees")
    below = [[f"={name}({column}2:{column}32)" for column in "ABC"] for name in STATISTICS]
    return workbook([list(trees), *trees.to_numpy().tolist(), [], *below])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for make in (race, merged, totals):
            make().save(Path(folder, f"{make.__name__}.xlsx"))
        profile = f"-env:UserInstallation={Path(folder, 'profile').as_uri()}"
        convert = ["--headless", "--convert-to", "xlsx", "--outdir", "tests/tables/libreoffice"]
        subprocess.run(["soffice", profile, *convert, *Path(folder).glob("*.xlsx")], check=True)


if __name__ == "__main__":
    main()
