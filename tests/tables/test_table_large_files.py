"""Large files take a short cut, which must end where the long way does."""

import pytest
from pandas.testing import assert_frame_equal

from teachkit.support.errors import InputError
from teachkit.tables import grid

OPENING = "n,y,g,day\n" + "".join(f"{n},{n % 7}.5,g{n % 3},2024-01-1{n % 9}\n" for n in range(1200))
DEEP_ROWS = [
    "5,1.5,g1,2024-01-01",
    "007,1.5,g1,2024-01-01",
    '"007",1.5,g1,2024-01-01',
    "5,lost,g1,2024-01-01",
    "5,NA,NA,NA",
    "5,#N/A, g1 ,",
    "5,TRUE,G1,soon",
    '"1,200",1.5,g1,2024-01-01',
    '5,"1,5",g1,2024-01-01',
    '5,1.5,"a,b",2024-01-01',
    '5,1.5, "g1",2024-01-01',
    '5,1.5,"a\nb",2024-01-01',
    '5,1.5,"a,b"',
    '5,1.5,"open,2024-01-01',
    "5,1.5,g\0,2024-01-01",
    "5,1.5,caf\xe9,2024-01-01",
    "1" * 25 + ",1.5,g1,2024-01-01",
    "5,1.5",
    "5,1,5,g1,2024-01-01",
    "n,y,g,day",
    ",,,",
    " , , , ",
    "",
]


def outcome(read, capsys, content):
    try:
        return read(content), capsys.readouterr().out
    except InputError as error:
        return None, str(error)


@pytest.mark.parametrize("row", DEEP_ROWS)
def test_a_fault_deep_in_the_file(read, capsys, monkeypatch, row):
    content = f"{OPENING}{row}\n6,2.5,g2,2024-01-02\n".encode("cp1252")
    expected, expected_words = outcome(read, capsys, content)
    monkeypatch.setattr(grid, "LARGE_BYTES", 10_000)
    monkeypatch.setattr(grid, "BLOCK_BYTES", 1000)
    table, words = outcome(read, capsys, content)
    assert words == expected_words
    if expected is not None:
        assert_frame_equal(table, expected)


def test_a_clean_large_file_is_not_read_row_by_row(read, capsys, monkeypatch):
    monkeypatch.setattr(grid, "LARGE_BYTES", 10_000)
    monkeypatch.delattr(grid, "open_table")
    assert read(OPENING.replace("g1", '"g,1"') + "\n\n")["n"].sum() == 1199 * 600
    assert capsys.readouterr().out == ""
