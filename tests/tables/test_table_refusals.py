"""A refusal names its cause, and the argument it offers works."""

import re

import pandas as pd
import pytest

import teachkit as tk
from teachkit.support.errors import InputError
from teachkit.tables import files

ROWS = "a,1,10\nb,2,20\nc,3,30\nd,4,45\n"
TABLE = "g,x,y\n" + ROWS
X = [1, 2, 3, 4]
DAYS = "x,y\n01/02/2024,1\n03/04/2024,2\n"

# The file, the cause, the argument that settles it, and the column x that results.
SETTLED = [
    (TABLE + "Total,10,105\n", "Total, 10, 105", {"skip_rows": [6]}, X),
    (TABLE + "Total,7,7\n", "Row 6", {"keep_rows": [6]}, [*X, 7]),
    (TABLE + ",10,105\n", "the sum of the rows above", {"skip_rows": [6]}, X),
    (TABLE + "Mean,2.5,26.25\n", "Mean, 2.5", {"skip_rows": [6]}, X),
    (TABLE + "Total,10,105\n" + ROWS + "Total,10,105\n", "Row 6", {"skip_rows": [6, 11]}, X + X),
    ("g,x,y\nTotal,10,105\n" + ROWS, "Row 2", {"skip_rows": [2]}, X),
    (TABLE + ",,\nFrom the lab,,\n", "looks like a note", {"skip_rows": [7]}, X),
    (TABLE + "```\n", "has 1 cell where the header has 3", {"skip_rows": [6]}, X),
    (TABLE + TABLE, "a second header", {"skip_rows": [6]}, X + X),
    ("g,x,y\n,cm,kg\n" + ROWS, "looks like units", {"skip_rows": [2]}, X),
    ("g,x,y\n,-,-\n" + ROWS, "looks like units", {"skip_rows": [2]}, X),
    ("Plant,Size,\n" + TABLE, "rows 1 and 2", {"header": 2}, X),
    ("Plant,Size,Weight\n" + TABLE, "or names", {"header": 2}, X),
    ('x,y\n"1,234",1\n"2,500",2\n', "'1,234'", {"decimal": "."}, [1234, 2500]),
    ('x,y\n"1,234",1\n"2,500",2\n', "'1,234'", {"decimal": ","}, [1.234, 2.5]),
    ("x;y\n1.234;1\n2.500;2\n", "'1.234'", {"decimal": ","}, [1234, 2500]),
    ("x,y\n1 cm,1\n2.5cm,2\n", "cm' in row", {"numbers": ["x"]}, [1, 2.5]),
    ("x,y\n10%,1\n25%,2\n", "'10%' in row 2", {"numbers": ["x"]}, [10, 25]),
    ("x,y\n$10,1\n-$2,2\n", "has units or signs", {"numbers": ["x"]}, [10, -2]),
    ("x,y\n(10),1\n2,2\n", "'(10)' in row 2", {"text": ["x"]}, ["(10)", "2"]),
    (DAYS, "'01/02/2024'", {"dayfirst": True}, list(pd.to_datetime(["2024-02-01", "2024-04-03"]))),
    (DAYS, "'01/02/2024'", {"dayfirst": False}, list(pd.to_datetime(["2024-01-02", "2024-03-04"]))),
    (TABLE.encode("utf-16-le"), "NUL", {"encoding": "utf-16"}, X),
]


@pytest.mark.parametrize(("content", "cause", "options", "x"), SETTLED)
def test_the_offered_argument_settles_it(read, content, cause, options, x):
    with pytest.raises(InputError, match=re.escape(cause)) as refusal:
        read(content)
    ((name, value),) = options.items()
    assert f"{name}={value!r}" in str(refusal.value).replace('"', "'")
    assert list(read(content, **options)["x"]) == x


def test_a_file_with_no_header(read):
    with pytest.raises(InputError, match="header=False"):
        read(ROWS)
    assert list(read(ROWS, header=False)["V2"]) == X


def test_another_encoding_is_shown_and_can_be_named(read, capsys):
    content = "town,y\nŁódź,1\n".encode("cp1250")
    read(content)
    assert "encoding=" in capsys.readouterr().out
    assert read(content, encoding="cp1250")["town"][0] == "Łódź"


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", {}, "empty"),
        ("\n ,\n", {}, "empty|no rows"),
        (TABLE + "e,1,5,50\n", {}, "Row 6.* has 4 cells.*\nCorrect it"),
        pytest.param("x,y\n1," + "a" * 200_000, {}, "Row 2 cannot be read", id="huge cell"),
        pytest.param("a," * 50_000 + "\n" + ROWS * 1000, {}, "50,001 cells", id="huge row"),
        ('x,y\nAnn,"good\nBob,"fine"\n', {}, "Row 2.*quotation mark"),
        ("x,y\n", {}, "no rows of data"),
        ("Plant trial\n\nx;y\n", {}, "no rows of data"),
        ("x,y,x\n1,2,3\n", {}, "Columns 1 and 3 share the name 'x'"),
        ("x,y\n1,5,2\n2,5,3\n", {}, "Row 2.* has 3 cells"),
        ('x,y\n1,a\n2,"b\n3,c\n', {}, "Row 3.*quotation mark"),
        ("x;y\n1,5;1\n2.5;2\n", {}, "'2.5' in row 3 and '1,5' in row 2"),
        ("x,y\n1 cm,1\n2 m,2\n", {"numbers": "x"}, "'cm' and 'm'"),
        ("x,y\n(1),1\n2,2\n", {"numbers": "x"}, "plain number"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", {}, "binary"),
        (b"\xd0\xcf\x11\xe0" + bytes(60), {}, "old .xls"),
        ("<!DOCTYPE html><p>Sign in", {}, "web page"),
        ('[{"x": 1}]', {}, "JSON"),
        (TABLE, {"text": ["Y"]}, "Did you mean 'y'"),
        (TABLE, {"sheet": "Data"}, "no sheets"),
        (TABLE, {"header": 0}, "counting from 1"),
        (TABLE, {"header": 40}, "header=40"),
        (TABLE, {"skip_rows": 2}, "list of row numbers"),
        (TABLE, {"skip_rows": [40]}, "ends at row 5"),
        (TABLE, {"encoding": "klingon"}, "klingon"),
        (TABLE, {"sep": ", "}, "one character"),
    ],
)
def test_refusals(read, content, options, cause):
    with pytest.raises(InputError, match=cause):
        read(content, **options)


def test_paths_that_are_not_readable_files(tmp_path, monkeypatch):
    (tmp_path / "plants.csv").write_text(TABLE, encoding="utf-8")
    monkeypatch.setattr(files, "MOST_MB", 1e-5)
    for path, cause in [
        (tmp_path / "plant.csv", "Did you mean 'plants.csv'"),
        (tmp_path / "plants.csv", "the limit is"),
        (tmp_path, "no file called"),
        ((tmp_path / "plants.csv").as_uri(), "does not download"),
        (pd.DataFrame(), "not a DataFrame"),
    ]:
        with pytest.raises(InputError, match=cause):
            tk.read_table(path)
