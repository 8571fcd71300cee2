"""Every piece of advice on headers and odd rows works when it is pasted into the call."""

import datetime
import re

import pandas as pd
import pytest

import teachkit as tk

SHOPS = "shop,sales\nA,80\nB,91\nC,45\nD,146\n"
SALES = [80, 91, 45, 146]
ROWS = "a,1,10\nb,2,25\nc,5,30\n"
OPTION = r"\w+=(?:\[.*?\]|\w+)"


def refusal(read, content, **options):
    with pytest.raises(tk.InputError) as raised:
        read(content, **options)
    return str(raised.value)


def offers(message):
    """Return the options after each "add", as Python reads them."""
    found = re.findall(rf"[Aa]dd ({OPTION}(?:, {OPTION})*)", message)
    return [eval(f"dict({options})") for options in found]


@pytest.mark.parametrize(
    "closing",
    [
        "Sum,360",
        "Total sales,360",
        "Grand total:,360",
        "Summe,360",
        "Average,90",
        "Shop average,88.5",
        "Median,85",
        "All,360",
        ",360",
        "\nYhteensä,360",
        "Sum,360\nMean,90\nMax,144",
    ],
)
def test_a_summary_that_is_out_of_date_is_refused(read, closing):
    [advice] = offers(refusal(read, f"{SHOPS}{closing}\n"))
    assert list(read(f"{SHOPS}{closing}\n", **advice)["sales"]) == SALES


@pytest.mark.parametrize("total", ["Total,362", "Total,360", "\nTotal,362"])
def test_rows_added_under_a_total_are_kept(read, total):
    content = f"{SHOPS}{total}\nE,146\n"
    [advice] = offers(refusal(read, content))
    assert list(read(content, **advice)["sales"]) == [*SALES, 146]


def test_subtotals_that_are_out_of_date_are_refused(read):
    content = "shop,sales\nA,80\nB,91\nSubtotal,170\nC,45\nD,146\nSubtotal,190\n"
    assert offers(refusal(read, content)) == [{"skip_rows": [4, 7]}]


@pytest.mark.parametrize("last", ["Average,7", "Total,2"])
def test_an_observation_with_a_summarys_label_costs_one_keep_rows(read, last):
    assert "keep_rows=[6]" in refusal(read, f"{SHOPS}{last}\n")
    assert len(read(f"{SHOPS}{last}\n", keep_rows=[6])) == 5


def test_a_summary_word_in_the_name_of_an_observation_is_data(read):
    assert len(read(f"{SHOPS}Total Corn Flakes,110\nTrix,111\n")) == 6


def test_a_row_that_is_the_mean_by_chance_is_kept_if_the_real_mean_counts_it(read):
    content = "who,a,b\nAnn,2,3\nBob,2,2\nCy,5,3\nDi,1,5\nEd,4,3\nFlo,3,3\n\n,2.83,3.17\n"
    assert offers(refusal(read, content)) == [{"skip_rows": [9]}]


@pytest.mark.parametrize(
    ("content", "summaries"),
    [
        ("x\n116\n155\n157\n133\n61\n188\n135\n43.7\n", [8, 9]),
        ("g,x\n" + "a,100\nb,120\n" * 5 + "Keskiarvo,110\n", [12]),
        ("id,x\nKaikki,9\n1,2\n2,1\n3,3\n4,3\n", [2]),
    ],
)
def test_summaries_of_one_column_with_no_familiar_label(read, content, summaries):
    assert offers(refusal(read, content)) == [{"skip_rows": summaries}]


def test_a_series_in_equal_steps_does_not_end_in_its_sum(read):
    assert len(read("t,p\n0,4.14\n10,8.52\n20,16.31\n30,32.18\n")) == 4


@pytest.mark.parametrize("label", ["Total", "Yhteensä", ""])
def test_advice_drops_a_skip_that_now_holds_data(read, label):
    assert len(read(f"{SHOPS}{label},362\n", skip_rows=[6])) == 4
    grown = f"{SHOPS}E,10\nF,20\n{label},392\n"
    message = refusal(read, grown, skip_rows=[6])
    assert offers(message) == [{"skip_rows": [8]}]
    assert "row 6 ('E, 10'), which looks like data" in message
    assert list(read(grown, skip_rows=[8])["sales"]) == [*SALES, 10, 20]


def test_advice_keeps_the_skips_that_are_still_right(read):
    content = "shop,sales\n,EUR\nA,80\nB,91\nnot sure of C\nC,45\nTotal,216\n"
    assert offers(refusal(read, content, skip_rows=[2, 5])) == [{"skip_rows": [2, 5, 7]}]


@pytest.mark.parametrize(
    "content",
    [
        "Ann,1990,2010\nBob,1885,2103\nCy,1972,2200\n",
        "Ann,1990,1991\nBob,1885,2103\nCy,1972,2200\n",
        "Ann,1990,2010\nBob,85,103\nCy,72,200\n",
        "Ann,1990,2000,2010\nBob,1885,2103,1700\nCy,1972,2200,1650\n",
        "Ann,NA\nBob,7\nCy,5\n",
        "1,2,late\n3,5,\n4,9,\n",
    ],
)
def test_a_first_row_of_data_never_becomes_the_names(read, content):
    assert offers(refusal(read, content)) == [{"header": False}, {"header": 1}]
    assert len(read(content, header=False)) == 3


@pytest.mark.parametrize("years", ["2019,2020,2021", "2000,2005,2010", "2021,2020,2019"])
def test_a_series_of_years_is_a_header(read, years):
    table = read(f"GDP, by year\n\nland,{years}\nAT,4.8,6.0,5\nBE,5.5,6.1,7\n")
    assert list(table) == ["land", *years.split(",")]


@pytest.mark.parametrize(
    "prose",
    [
        'He wrote: "the putts were\ncounted by hand" in his book\n',
        '"The putts were\ncounted by hand\nin 1996."\n',
        'A lone " mark, never closed\nand more prose after it\n',
    ],
)
def test_a_quotation_above_a_table_of_spaces_does_not_shift_the_rows(read, prose):
    content = f"{prose}\nx y\n1 2.5\n2 4\n5 9\nTotal 15.5\n"
    last_line = content.count("\n")
    assert offers(refusal(read, content)) == [{"skip_rows": [last_line]}]
    table = read(content, skip_rows=[last_line], row_numbers=True)
    assert table["x"].to_dict() == {last_line - 3: 1, last_line - 2: 2, last_line - 1: 5}


def test_an_unclosed_quote_in_the_data_of_a_table_of_spaces(read):
    assert "Row 3 has a quotation mark" in refusal(read, 'x who\n1 "Ann"\n2 "Bob\n5 "Cy"\n')


@pytest.mark.parametrize(
    ("heading", "names"),
    [
        ("Plant,Size,Size\ng,x,y\n,cm,cm\n", ["g", "x", "y"]),
        ("Plant,Size,\ng,x,y\n,cm,kg\n", ["g", "x", "y"]),
        ("g,x,y\nWhich?,How far?,How far?\n,cm,cm\n", ["g", "x", "y"]),
        ("Trial,Trial,Trial\nPlant,Size,Size\ng,x,y\n", ["g", "x", "y"]),
        (",2023,2023\ng,x,y\n,cm,cm\n", ["g", "x", "y"]),
        ("Plant,Size,Size\ng,x,x\n,cm,cm\n", ["V1", "V2", "V3"]),
        (",2023,2024\ng,x,x\n,cm,cm\n", ["V1", "2023", "2024"]),
    ],
)
def test_a_header_of_three_rows(read, heading, names):
    message = refusal(read, heading + ROWS)
    advised = [line for line in message.split("\n") if line.startswith("Add")]
    alternatives = [line for line in message.split("\n") if line.startswith("To take")]
    options = {name: value for line in advised for name, value in offers(line)[0].items()}
    table = read(heading + ROWS, **options)
    assert list(table.iloc[:, -1]) == [10, 25, 30]
    assert list(table)[-2:] == names[-2:]
    for line in alternatives:
        assert list(read(heading + ROWS, **offers(line)[0]).iloc[:, -1]) == [10, 25, 30]


def test_years_under_a_row_of_names_are_not_data(read):
    content = "land,Sales,Costs\n,2019,2020\n" + ROWS
    assert offers(refusal(read, content)) == [{"skip_rows": [2]}, {"header": 2}]


def test_a_second_table_can_be_read_instead(read):
    content = f"{SHOPS}\nname,score\nBob,8\nCy,5\nDi,9\n"
    assert "header=7 would read" in refusal(read, content)
    assert list(read(content, header=7)["score"]) == [8, 5, 9]


def test_a_second_table_goes_with_its_title(read):
    content = f"{SHOPS}\nLast year,\nname,score\nBob,8\nCy,5\n"
    assert offers(refusal(read, content)) == [{"skip_rows": [7, 8, 9, 10]}]


def test_details_that_look_like_a_small_table_are_not_skipped_in_silence(read):
    content = f"Operator,Ann\nSamples,3\n\n{SHOPS}"
    assert offers(refusal(read, content)) == [{"header": 4}, {"header": 1}]
    assert list(read(content, header=4)["sales"]) == SALES


@pytest.mark.parametrize("title", ["Plants, 2024\n\n", "Table 1\n\n", "```\n"])
@pytest.mark.parametrize("sep", [",", " "])
def test_a_title_that_looks_like_data_is_skipped(read, title, sep):
    assert list(read(title + SHOPS.replace(",", sep))["sales"]) == SALES


def test_one_detail_directly_above_the_header(read):
    content = f"Exported,2024-01-31\n{SHOPS}"
    assert {"header": 2} in offers(refusal(read, content))
    assert list(read(content, header=2)["sales"]) == SALES


def test_an_absentee_is_not_a_header(read):
    assert len(read("name,a,b\nAnn,7,1\nBob,absent,sick\nCy,5,4\nDi,9,3\n")) == 4


def test_a_refusal_names_the_sheet_and_the_others(read):
    book = {"Notes": [["x"], [1]], "Sales": [["shop", "y"], ["A", 1], ["B", 4], ["Total", 5]]}
    message = refusal(read, book)
    assert "sheet, 'Sales'" in message and "sheet='Notes'" in message
    assert "sheet 'Sales'" in refusal(read, book, sheet="Sales")
    assert list(read(book, **offers(message)[0])["y"]) == [1, 4]


def test_the_date_that_is_ambiguous_is_the_one_that_is_named(read):
    days = [datetime.date(2024, 1, 31), "03/03/2024", "03/04/2024", datetime.date(2024, 5, 1)]
    book = {"Data": [["day"], *([day] for day in days)]}
    assert "'03/04/2024' in row 4" in refusal(read, book)
    assert read(book, dayfirst=True)["day"][2] == pd.Timestamp("2024-04-03")


def test_a_short_row_does_not_turn_two_columns_into_one_with_decimal_commas(read):
    assert "Row 4 ('3') has 1 cell" in refusal(read, "Title\nx,y\n1,2\n3\n4,5\n")
