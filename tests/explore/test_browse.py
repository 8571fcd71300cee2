"""The table browser, driven as its front end drives it."""

import ipywidgets
import pandas as pd
import pytest

import teachkit as tk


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


@pytest.mark.skipif(
    ipywidgets.__version__.startswith("7."), reason="ipywidgets 7 asks for no still page"
)
def test_a_reader_with_no_kernel_gets_the_first_page():
    bundle = tk.browse(tk.load("trees"))._repr_mimebundle_()
    assert bundle["text/plain"] == "<Table of 31 rows and 3 columns>"
    assert bundle["text/html"].count("<tr>") == 11


def test_an_empty_table_says_so():
    assert "No rows" in tk.browse(tk.load("trees").head(0)).table.value


def test_the_wrong_kind_of_argument_is_named():
    with pytest.raises(TypeError, match="DataFrame"):
        tk.browse("trees")


def test_words_sort_as_in_a_dictionary():
    browser = tk.browse(pd.DataFrame({"name": ["Zed", None, "adam", "Émile", "Bea"]}))
    browser.sort_by.label = "name"
    assert list(browser.rows.index) == [2, 4, 3, 0, 1]
