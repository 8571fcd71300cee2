import datetime
import io
import zipfile

import openpyxl
import pytest
from pandas.testing import assert_frame_equal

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
        (lambda sheet: sheet.cell(3, 2, "#DIV/0!"), "'#DIV/0!' as missing in 'y'"),
        (lambda sheet: sheet.cell(3, 2, "=A3*2"), "B3, have no saved result"),
        (lambda sheet: sheet.merge_cells("B2:B3"), "merged downwards from row 2"),
    ],
)
def test_cells_that_read_as_missing_are_reported(read, capsys, change, note):
    assert list(read(saved(change))["y"].isna()) == [False, True]
    assert note in capsys.readouterr().out


def test_a_far_off_cell_is_refused_before_memory_is_set_aside(read):
    with pytest.raises(InputError, match="column XFD and row 1,048,576"):
        read(saved(lambda sheet: sheet.cell(1_048_576, 16_384, 1)))


def test_a_workbook_that_unpacks_too_large(read, monkeypatch):
    monkeypatch.setattr(workbook, "MOST_UNPACKED_BYTES", 1000)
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
