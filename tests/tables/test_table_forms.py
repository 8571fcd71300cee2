"""However a table is saved, it reads the same, and what was tidied is said."""

import io
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import teachkit as tk
from teachkit.datasets import shipped

CLEAN = (
    "y,x,feed,day\n1200.5,-1,None,2024-01-31\n2.25,20,Café,2024-02-01\n3.5,3000,None,2024-03-02\n"
)
EXPECTED = pd.DataFrame(
    {
        "y": [1200.5, 2.25, 3.5],
        "x": [-1, 20, 3000],
        "feed": ["None", "Café", "None"],
        "day": pd.to_datetime(["2024-01-31", "2024-02-01", "2024-03-02"]).as_unit("us"),
    }
)
SEMICOLONS = CLEAN.replace(",", ";")
COMMAS = SEMICOLONS.replace(".", ",")


def with_dates(*dates):
    text = SEMICOLONS
    for iso, date in zip(["2024-01-31", "2024-02-01", "2024-03-02"], dates, strict=True):
        text = text.replace(iso, date)
    return text


FORMS = {
    "clean": (CLEAN, ""),
    "semicolons": (SEMICOLONS, ""),
    "tabs": (CLEAN.replace(",", "\t"), ""),
    "spaces": (CLEAN.replace(",", " "), ""),
    "windows lines": (CLEAN.replace("\n", "\r\n"), ""),
    "old mac lines": (CLEAN.replace("\n", "\r"), ""),
    "padded": (CLEAN.replace(",", " , "), ""),
    "utf-8 mark": (CLEAN.encode("utf-8-sig"), ""),
    "utf-16": (CLEAN.replace(",", "\t").encode("utf-16"), ""),
    "windows-1252": (CLEAN.encode("cp1252"), "windows-1252"),
    "split accents": (unicodedata.normalize("NFD", CLEAN), ""),
    "sep line": ("sep=;\r\n" + SEMICOLONS, ""),
    "typographic minus": (CLEAN.replace("-1,", "−1,"), ""),
    "blank end": (CLEAN + ",,,\n\n", ""),
    "title": ("Plants, 2024\n\n" + CLEAN, "Skipped 1 row above the header in row 3"),
    "padded title": ("Plants,,,\n" + CLEAN, "starting 'Plants'"),
    "export details": ("Source:,lab,,\n" * 8 + CLEAN, "Skipped 8 rows"),
    "empty row": (CLEAN.replace("\n2.25", "\n  \n2.25"), "1 empty row, from row 3"),
    "empty column": (CLEAN.replace("\n", ",\n"), "1 empty column"),
    "separator after data": (CLEAN.replace("\n", ",\n").replace("day,", "day"), ""),
    "decimal commas": (COMMAS, "decimal commas in 'y'"),
    "thousands points": (COMMAS.replace("1200", "1.200").replace("3000", "3.000"), "'y' and 'x'"),
    "thousands spaces": (COMMAS.replace("1200", "1\xa0200"), "thousands separators in 'y'"),
    "thousands commas": (CLEAN.replace("3000", '"3,000"'), "thousands separators in 'x'"),
    "day first": (with_dates("31.01.2024", "01.02.2024", "02.03.2024"), "day first"),
    "month first": (with_dates("1/31/24", "2/1/24 0:00", "3/2/24"), "month first"),
    "month names": (with_dates("31 Jan 2024", "1-Feb-24", "March 2, 2024"), "years as 2024"),
}


@pytest.mark.parametrize(("content", "note"), FORMS.values(), ids=FORMS)
def test_each_form_gives_the_clean_table(read, capsys, content, note):
    assert_frame_equal(read(content), EXPECTED)
    said = capsys.readouterr().out
    assert note in said if note else said == ""


@pytest.mark.parametrize(
    "content",
    [
        '"","y","sex"\n"a",1.5,"f"\n"b",NA,NA\n',
        '"";"y";"sex"\n"a";1,5;"f"\n"b";NA;NA\n',
        '"y" "sex"\n"a" 1.5 "f"\n"b" NA NA\n',
        "y\tsex\na\t1.5\tf\nb\tNA\tNA\n",
        ",y,sex\na,1.5,f\nb,,\n",
    ],
)
def test_row_labels_from_r_and_pandas(read, capsys, content):
    expected = pd.DataFrame({"y": [1.5, np.nan], "sex": ["f", np.nan]}, index=["a", "b"])
    assert_frame_equal(read(content), expected)
    assert "row labels" in capsys.readouterr().out


def test_row_labels_that_look_like_decimals_stay_distinct(read):
    assert list(read(",y\n1.1,5\n1.10,6\n").index) == ["1.1", "1.10"]


@pytest.mark.parametrize(
    ("cells", "expected", "note"),
    [
        (["007", "12"], ["007", "12"], "'007' in row 2 looks like a code"),
        (["1" * 20, "2"], ["1" * 20, "2"], "looks like a code"),
        (["1", "2", "lost", "n/a"], ["1", "2", "lost", None], "'lost' in row 4 is not a number"),
        (["1.1", "1.10", "beta"], ["1.1", "1.10", "beta"], "'beta' in row 4"),
        (["1,5", "2,5", "lost"], ["1.5", "2.5", "lost"], "'lost' in row 4"),
        (["1", "#DIV/0!", "-", "2"], [1, None, None, 2], "'#DIV/0!' and '-' as missing"),
        (["EU", "NA", "AS"], ["EU", "NA", "AS"], "Kept 'NA' as a category"),
        (["Low", "low", "High"], ["Low", "low", "High"], "different categories"),
        (["TRUE", "false", "True"], [True, False, True], ""),
        (["TRUE", "", "FALSE"], [True, None, False], ""),
        (["F", "F", "T"], ["F", "F", "T"], ""),
        (["10 mg", "20 mg"] * 2, ["10 mg", "20 mg"] * 2, "numbers=['a']"),
        (["2024-01-31", "2024-02-30"], ["2024-01-31", "2024-02-30"], "'2024-02-30' in row 3"),
        (["13/01/2024", "01/13/2024"], ["13/01/2024", "01/13/2024"], "not a date like the rest"),
        (['"two\nlines"', '"a;""b"""'], ["two\nlines", 'a;"b"'], ""),
        (["<script>", "$x$"], ["<script>", "$x$"], ""),
    ],
)
def test_what_a_column_becomes(read, capsys, cells, expected, note):
    column = read("a;b\n" + "".join(f"{cell};1\n" for cell in cells))["a"]
    assert [None if pd.isna(value) else value for value in column] == expected
    said = capsys.readouterr().out
    assert note in said if note else said == ""


def test_na_among_two_letter_codes_is_a_category_even_beside_missing_numbers(read):
    table = read("region,y\nEU,1\nNA,2\nAS,NA\n")
    assert list(table["region"]) == ["EU", "NA", "AS"]
    assert list(table["y"].isna()) == [False, False, True]


def test_own_missing_marks(read):
    table = read("y,g\n1.5,a\n-999.0,b\n2,unknown\n", missing=[-999, "unknown"])
    assert table.isna().to_numpy().tolist() == [[False, False], [True, False], [False, True]]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("height\n1,5\n2,5\n", {"height": [1.5, 2.5]}),
        ("plant height\n1\n2\n", {"plant height": [1, 2]}),
        ("city\nNew York\nSan José\n", {"city": ["New York", "San José"]}),
        ("land,2019,2020\nA,1,2\n", {"land": ["A"], "2019": [1], "2020": [2]}),
        ("# of eggs,y\n1,2\n3,4\n", {"# of eggs": [1, 3], "y": [2, 4]}),
        ("a,,c\n1,2,3\n4,5,6\n", {"a": [1, 4], "V2": [2, 5], "c": [3, 6]}),
        ("a,A\n1,2\n", {"a": [1], "A": [2]}),
        (
            "g,y\nAverage,1\nPoor,2\nAverage,7\n",
            {"g": ["Average", "Poor", "Average"], "y": [1, 2, 7]},
        ),
        ("g,y\nSC,1\nSD,2\nTN,7\n", {"g": ["SC", "SD", "TN"], "y": [1, 2, 7]}),
    ],
)
def test_unusual_tables_are_not_refused(read, content, expected):
    assert read(content).to_dict("list") == expected


def test_excel_day_counts_are_pointed_out(read, capsys):
    assert list(read("date,y\n45300,1\n45310,2\n")["date"]) == [45300, 45310]
    assert "codes for dates" in capsys.readouterr().out


def test_the_example_file_needs_no_arguments(capsys):
    table = tk.read_table(shipped("notebooks") / "seedlings.csv")
    assert table.shape == (60, 6)
    assert [dtype.kind for dtype in table.dtypes] == list("MOfiff")
    assert (table["fertiliser"] == "None").sum() == 20
    assert "Made-up" in capsys.readouterr().out


def test_no_plotting_or_widget_library_is_imported():
    code = "import sys, teachkit.tables; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "IPython", "ipywidgets"} & set(loaded)


def test_notes_print_on_a_terminal_that_knows_only_ascii(read, monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), encoding="ascii", write_through=True)
    monkeypatch.setattr(sys, "stdout", terminal)
    assert list(read("höhe;n\n1,5;1\n")["höhe"]) == [1.5]
    assert b"decimal commas in 'h\\xf6he'" in terminal.buffer.getvalue()


def test_the_table_can_be_changed(read):
    table = read(CLEAN)
    table.iloc[0] = table.iloc[1]
    assert table["y"][0] == 2.25


def test_times_of_day_with_am_and_pm(read):
    times = ["12:05 AM", "9:30 am", "12:00:30 PM", "01:15 PM", "11:59pm"]
    found = read("when\n" + "".join(f"1/31/2024 {time}\n" for time in times))["when"]
    assert " ".join(found.dt.strftime("%d:%H%M")) == "31:0005 31:0930 31:1200 31:1315 31:2359"


def test_each_rule_in_the_manual_names_a_function_of_the_reader():
    root = Path(__file__).parents[2]
    manual = (root / "docs/your-data.md").read_text(encoding="utf-8")
    rules = manual[manual.index("## The rules") : manual.index("## In a notebook")]
    named = set(re.findall(r"(?m)`(\w+)` \|$", rules))
    source = "".join(f.read_text(encoding="utf-8") for f in root.glob("teachkit/tables/*.py"))
    assert named and named <= set(re.findall(r"def (\w+)", source))


def test_a_column_that_stays_text_has_no_note_on_how_its_dates_were_read(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("d,y\n31/12/29,1\n01/13/98,2\n14/01/98,3\n")
    tk.read_table(tmp_path / "a.csv")
    printed = capsys.readouterr().out
    assert "Kept 'd' as text" in printed and "Read " not in printed
