"""The table browser and the upload button, driven as their front ends drive them."""

import errno
from pathlib import Path

import pandas as pd
import pytest

import teachkit as tk
from teachkit.explore import upload


def test_paging_shows_every_row_once_and_stops_at_the_ends():
    browser = tk.browse(tk.load("trees"))
    assert browser.previous.disabled
    seen = list(browser.rows.index)
    while not browser.next.disabled:
        browser.next.click()
        seen += list(browser.rows.index)
    assert seen == list(range(31))
    assert "Rows 31 to 31 of 31" in browser.table.value
    browser.previous.click()
    assert "Rows 21 to 30 of 31" in browser.table.value


@pytest.mark.parametrize(("descending", "first"), [(False, 2700), (True, 6300)])
def test_sorting_covers_the_whole_table_and_leaves_missing_values_last(descending, first):
    penguins = tk.load("penguins")
    browser = tk.browse(penguins)
    browser.page.value = 3
    browser.sort_by.label, browser.descending.value = "body_mass_g", descending
    assert browser.rows["body_mass_g"].iloc[0] == first
    assert f"<td>{first}</td>" in browser.table.value
    browser.page.value = 999
    assert browser.rows["body_mass_g"].isna().tolist() == [False, False, True, True]
    assert penguins.equals(tk.load("penguins"))


def test_repeated_names_and_labels_and_mixed_values_can_be_sorted():
    table = pd.DataFrame([[1, "b"], [2, None], [3, 7]], columns=["x", "x"], index=[0, 0, 0])
    browser = tk.browse(table)
    browser.sort_by.value = 1
    assert browser.rows.iloc[:, 0].tolist() == [3, 1, 2]


def test_values_are_shown_as_text_and_in_full():
    table = pd.DataFrame({"<b>": ["<script>"], "$a$": [1234567.25]}, index=["<i>"])
    table["day"] = pd.Timestamp("2024-03-04")
    shown = tk.browse(table).table.value
    for expected in ("&lt;b&gt;", "&lt;script&gt;", "&lt;i&gt;", ">1234567.25<", ">2024-03-04<"):
        assert expected in shown
    assert "mathjax_ignore" in shown


def test_a_reader_with_no_kernel_gets_the_first_page():
    bundle = tk.browse(tk.load("trees"))._repr_mimebundle_()
    assert bundle["text/plain"] == "<Table of 31 rows and 3 columns>"
    assert bundle["text/html"].count("<tr>") == 11


def test_an_empty_table_says_so():
    assert "No rows" in tk.browse(tk.load("trees").head(0)).table.value


def test_the_wrong_kind_of_argument_is_named():
    with pytest.raises(TypeError, match="DataFrame"):
        tk.browse("trees")
    with pytest.raises(TypeError, match="file name"):
        tk.upload(tk.load("trees"))


@pytest.fixture
def button(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("example.csv").write_bytes(b"example")
    return tk.upload("example.csv")


def send(button, name, content=b"x,y\n1,2\n"):
    button._handle_custom_msg({"name": name}, [] if content is None else [memoryview(content)])


def test_nothing_is_written_until_there_is_an_upload(button, tmp_path):
    assert (button.path, button.way_back) == ("example.csv", "")
    assert [path.name for path in tmp_path.iterdir()] == ["example.csv"]


def test_an_upload_is_still_in_use_when_the_cell_is_run_again(button):
    send(button, "mes données.csv")
    assert "Saved 'mes données.csv'" in button.message and "Run All" in button.message
    tomorrow = tk.upload("example.csv")
    assert button.path == tomorrow.path == "mes données.csv"
    assert "your upload 'mes données.csv'" in tomorrow.message
    assert Path(tomorrow.path).read_bytes() == b"x,y\n1,2\n"


def test_a_newly_typed_name_wins_over_an_earlier_upload(button):
    send(button, "mine.csv")
    assert tk.upload("typed.csv").path == "typed.csv"


def test_a_deleted_upload_is_an_error_and_not_the_example(button):
    send(button, "mine.csv")
    Path("mine.csv").unlink()
    with pytest.raises(ValueError, match="no file called 'mine"):
        tk.read_table(tk.upload("example.csv").path)


def test_going_back_keeps_the_uploaded_file(button):
    send(button, "mine.csv")
    button._handle_custom_msg({"back": True}, [])
    assert button.path == tk.upload("example.csv").path == "example.csv"
    assert Path("mine.csv").is_file()


def test_no_file_is_overwritten_and_none_is_saved_twice(button):
    for content, name in [(b"a", "example-2.csv"), (b"b", "example-3.csv")] * 2:
        send(button, "example.csv", content)
        assert button.path == name
    assert [Path(f"example{n}.csv").read_bytes() for n in ("", "-2")] == [b"example", b"a"]


@pytest.mark.parametrize(
    ("name", "saved"),
    [("../up.csv", "up.csv"), (r"C:\data\a.CSV", "a.CSV"), ("why?.xlsx", "why_.xlsx")],
)
def test_an_upload_stays_in_the_folder_under_a_portable_name(button, tmp_path, name, saved):
    send(button, name)
    assert button.path == saved and (tmp_path / saved).is_file()


@pytest.mark.parametrize(
    ("name", "content", "cause"), [("old.xls", b"x", "CSV or xlsx"), ("big.csv", None, "10 MB")]
)
def test_a_refusal_names_its_cause_and_the_file_still_in_use(button, name, content, cause):
    send(button, name, content)
    assert cause in button.message and button.message.endswith("Using 'example.csv'.")
    assert not Path(name).exists()


def test_a_full_disk_is_reported(button, monkeypatch):
    def fail(path, content):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(upload, "create_whole", fail)
    send(button, "mine.csv")
    assert "No space left" in button.message and button.path == "example.csv"
