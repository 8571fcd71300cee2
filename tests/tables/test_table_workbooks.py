import datetime
import io
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import teachkit as tk
from teachkit.support.errors import InputError
from teachkit.tables import workbook

ROWS = [["x", "y"], [1, 2.5], [2, 3.5]]


def saved(change):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    change(book.active)
    book.save(stream)
    return stream.getvalue()


def test_a_sheet_reads_like_the_same_csv(read):
    rows = [
        ["n", "y", "code", "day", "ok"],
        [1, 1.234, "007", datetime.date(2024, 2, 1), True],
        [2, 1e-20, "012", datetime.datetime(2024, 2, 3, 9, 30), False],
    ]
    text = "n,y,code,day,ok\n1,1.234,007,2024-02-01,TRUE\n2,1e-20,012,2024-02-03 09:30,FALSE\n"
    assert_frame_equal(read({"Data": rows}), read(text), check_exact=True)


def test_a_table_away_from_a1_keeps_the_sheets_row_numbers(read):
    rows = [[], ["Title"], [], *([None, *row] for row in ROWS)]
    assert_frame_equal(read({"Data": rows}), read({"Data": ROWS}))
    with pytest.raises(InputError, match="Row 7"):
        read({"Data": [*rows, [None, "Total", 6]]})


def test_choice_of_sheet(read, capsys):
    book = {"Read me": [["about"], ["us"]], "Data": ROWS, "Blank": []}
    assert list(read(book)) == ["x", "y"]
    assert "Read the largest sheet, 'Data'" in capsys.readouterr().out
    assert list(read(book, sheet="Read me")) == ["about"]
    with pytest.raises(InputError, match="Did you mean 'Data'"):
        read(book, sheet="data")


@pytest.mark.parametrize("options", [{}, {"decimal": ","}])
def test_stored_numbers_are_safe_from_decimal_commas_typed_as_text(read, options):
    table = read({"Data": [["x", "y"], [1.234, "1,5"], [2.345, "2,5"]]}, **options)
    assert table.to_dict("list") == {"x": [1.234, 2.345], "y": [1.5, 2.5]}


def test_a_percent_cell_is_its_stored_fraction(read):
    def percent(sheet):
        sheet["B2"], sheet["B2"].number_format = 0.45, "0%"

    assert read(saved(percent))["y"][0] == 0.45


@pytest.mark.parametrize(
    ("change", "note"),
    [
        (lambda sheet: sheet.cell(3, 2, "#DIV/0!"), "error or no saved result, as in B3"),
        (lambda sheet: sheet.cell(3, 2, "=A3*2"), "no saved result, as in B3"),
    ],
)
def test_cells_that_read_as_missing_are_reported(read, capsys, change, note):
    assert list(read(saved(change))["y"].isna()) == [False, True]
    assert note in capsys.readouterr().out


def test_a_far_off_cell_is_refused_before_memory_is_set_aside(read):
    with pytest.raises(InputError, match="column XFD and row 1,048,576"):
        read(saved(lambda sheet: sheet.cell(1_048_576, 16_384, 1)))


def test_a_workbook_that_unpacks_too_large(read, monkeypatch):
    monkeypatch.setattr(workbook, "MOST_MB", 0.001)
    with pytest.raises(InputError, match="unpacks to"):
        read({"Data": ROWS})


def test_archives_that_are_not_workbooks(read):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("plants.csv", "x\n1\n")
    with pytest.raises(InputError, match="Unzip"):
        read(stream.getvalue())
    with pytest.raises(InputError, match="damaged"):
        read(saved(lambda sheet: None)[:900])
    with pytest.raises(InputError, match="empty"):
        read({"Blank": []})


def test_one_space_far_from_the_table_is_refused_before_memory_is_set_aside(read):
    with pytest.raises(InputError, match="column S and row 1,000,000"):
        read(saved(lambda sheet: sheet.cell(1_000_000, 19, " ")))


def test_text_cells_that_would_merge_as_numbers_stay_text(read):
    table = read({"Data": [["item", "y"], ["1.1", 1], ["1.10", 2], ["1.2", 4]]})
    assert list(table["item"]) == ["1.1", "1.10", "1.2"]


def test_a_typed_number_does_not_settle_a_text_cell(read):
    with pytest.raises(InputError, match="thousands"):
        read({"Data": [["rent", "area"], ["1.250", 80.5], [980, 61.25]]})


# tools/make_workbooks.py has LibreOffice calculate and save these.
LIBREOFFICE = Path(__file__).parent / "libreoffice"


def test_libreoffice_dates_times_and_formulas():
    table = tk.read_table(LIBREOFFICE / "race.xlsx")
    assert list(table["day"]) == list(pd.to_datetime(["2024-04-05", "2024-05-04", "2024-06-01"]))
    assert list(table["start"]) == list(pd.to_timedelta(["9:30:00", "14:05:30", "0:00:00"]))
    assert list(table["taken"].dt.total_seconds()) == [1500.5, 3725, 93600]
    assert table["logged"][1] == pd.Timestamp("2024-05-04 18:45")
    assert list(table["share"]) == [0.45, 0.5, 1]
    assert table["pace"].tolist() == pytest.approx([5 / 4, float("nan"), 160 / 3], nan_ok=True)
    assert list(table["long"]) == [False, True, True]
    assert list(table["bib"]) == ["007", "012", "120"]
    assert table["km"].dtype == "int64"


def test_libreoffice_merged_cells():
    with pytest.raises(InputError, match="header=4"):
        tk.read_table(LIBREOFFICE / "merged.xlsx")
    assert tk.read_table(LIBREOFFICE / "merged.xlsx", header=4).to_dict("list") == {
        "feed": ["None", "None", "Compost", "Compost"],
        "height": [12.5, 11, 15.25, 16],
        "width": [3, 4, 6, 5],
    }


def test_libreoffice_summary_formulas_with_no_labels(trees):
    with pytest.raises(InputError, match=r"skip_rows=\[34, 35, 36, 37, 38, 39, 40\]"):
        tk.read_table(LIBREOFFICE / "totals.xlsx")
    assert_frame_equal(tk.read_table(LIBREOFFICE / "totals.xlsx", skip_rows=range(34, 41)), trees)


def test_whole_numbers_beside_them_do_not_let_text_cells_merge(read):
    items = ["1", "1.1", "1.10"]
    assert list(read({"Data": [["item"], *([item] for item in items)]})["item"]) == items
    assert list(read({"Data": [["x"], [1.5], ["1.5"], [4]]})["x"]) == [1.5, 1.5, 4]
