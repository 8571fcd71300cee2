"""Where a guess would give a wrong table, the right one comes back, at once or after the advice."""

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import teachkit as tk

SCORES = "name,score\nAnn,7\nBob,8\nCy,5\nDi,9\nEd,6\nFlo,9\n"


@pytest.mark.parametrize("rows", [300, 60_000])
def test_the_last_cell_of_a_long_file_is_judged_like_the_first(read, rows):
    assert read("x;rent\n" + "12,5;850\n" * rows + "80,5;1.250\n")["rent"].iloc[-1] == 1250
    assert read("id,y\n" + "12,1\n" * rows + "007,2\n")["id"].iloc[-1] == "007"
    with pytest.raises(tk.InputError, match=f"Row {rows + 2} .* has 1 cell"):
        read("x,y\n" + "12,1\n" * rows + "7\n3,4\n")


@pytest.mark.parametrize(
    ("content", "decimal"),
    [
        ("Stadt\tx\nKöln\t1.250\nBonn\t980\n", ","),
        ("Stadt x\nKöln 1.250\nBonn 980\n", ","),
        ("x\n1.250\n980\n", ","),
        ("Monat;x\n01.2024;1.250\n02.2024;980\n", ","),
        ("Monat\tx\n10.2024\t1.250\n11.2024\t980\n", ","),
        ("Zeit;x\n9.30;1.250\n10.45;980\n", ","),
        ('choices,x\n"1,2","1,250"\n"2,3",980\n', "."),
        ("choices\tx\n1,2\t1,250\n2,3\t980\n", "."),
    ],
)
def test_only_an_amount_settles_the_decimal_mark(follow, content, decimal):
    table, advice = follow(content, decimal=decimal)
    assert advice == {"decimal": decimal}
    assert list(table["x"]) == [1250, 980]
    assert table.shape[1] == 1 or table.iloc[:, 0].dtype.kind == "O"


@pytest.mark.parametrize("sep", [",", "\t", " "])
def test_three_decimals_are_not_in_doubt(read, sep):
    assert list(read(f"x{sep}n\n3.142{sep}1\n2.718{sep}5\n")["x"]) == [3.142, 2.718]


def test_na_is_missing_except_among_codes_like_it(read):
    assert list(read("g,y\nwc,1\nbc,2\nNA,3\nprof,4\n")["g"].isna()) == [False, False, True, False]
    assert list(read("g,y\nEU,1\nNA,2\nAS,5\n")["g"]) == ["EU", "NA", "AS"]
    assert list(read('"g","y"\n"NY",1\nNA,2\n')["g"].isna()) == [False, True]


@pytest.mark.parametrize(
    "closing",
    [
        "Average,7.3",
        "Class average,7.33",
        "All students,44",
        "Keskiarvo,7.3",
        "合計,44",
        "SD,1.63",
        "Min,5",
        "Max,9",
        "Median,7.5",
        "N,6",
        "Total,44\nAverage,7.3",
        "\nMean,7.3\nQ1,6.25\nSD,1.6\n\nSource: class list,",
    ],
)
def test_summary_rows_go_in_one_round(read, follow, closing):
    table, advice = follow(f"{SCORES}{closing}\n")
    assert list(advice) == ["skip_rows"]
    assert_frame_equal(table, read(SCORES))


@pytest.mark.parametrize("gap", ["", ",,\n"])
def test_unlabelled_means_and_sds_under_the_trees(follow, trees, gap):
    below = trees.agg(["mean", "std"]).round(2).to_csv(index=False, header=False)
    table, advice = follow(trees.to_csv(index=False) + gap + below)
    assert len(advice["skip_rows"]) == 2
    assert tk.lm("Volume ~ Girth + Height", table).coef["Height"] == pytest.approx(0.339, abs=5e-4)


def test_new_advice_keeps_the_rows_already_skipped(read):
    with pytest.raises(tk.InputError, match=r"skip_rows=\[8, 9\]"):
        read(SCORES + "Total,44\nAverage,7.3\n", skip_rows=[9])


def test_skipped_rows_are_shown(read, capsys):
    read(SCORES, skip_rows=[3])
    assert "Left out row 3, as skip_rows asks: 'Bob, 8'" in capsys.readouterr().out


def test_every_doubt_is_in_one_message(follow):
    rows = "1/2/2024;1.250;$5\n3/4/2024;980;$7\n5/6/2024;1.100;$9\n"
    table, advice = follow(f"day;rent;fee\n;EUR;USD\n{rows}\nFrom the council;;\n")
    assert advice == {"skip_rows": [2, 7], "dayfirst": True, "decimal": ",", "numbers": ["fee"]}
    assert list(table["rent"] + table["fee"]) == [1255, 987, 1109]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("dose,plant\n1,a\n1,b\n2,c\n4,d\n8,e\n", {"dose": [1, 1, 2, 4, 8], "plant": [*"abcde"]}),
        ("x y z\n1 2\t3\n4 5\t6\n", {"x": [1, 4], "y": [2, 5], "z": [3, 6]}),
        (
            'yr y who\n1 2.5 "Ann"\n2 4.2 "Cy, Jr."\n3 4.9 "Di, Sr."\n',
            {"yr": [1, 2, 3], "y": [2.5, 4.2, 4.9], "who": ["Ann", "Cy, Jr.", "Di, Sr."]},
        ),
        ("y who\n1 'Cy Jr'\n2 Di\n", {"y": [1, 2], "who": ["Cy Jr", "Di"]}),
        ('"y" "who"\n1 "a \\"b\\""\n', {"y": [1], "who": ['a "b"']}),
        (
            "putts made by distance\nx n y\n2 14 13\n3 9 7\n",
            {"x": [2, 3], "n": [14, 9], "y": [13, 7]},
        ),
        ("site,a,b\nx,1,2,\ny,3,4\n", {"site": ["x", "y"], "a": [1, 3], "b": [2, 4]}),
        ('pipe,y\n5" long,1\n3" long,2\n', {"pipe": ['5" long', '3" long'], "y": [1, 2]}),
    ],
)
def test_read_without_advice(read, content, expected):
    assert read(content).to_dict("list") == expected


@pytest.mark.parametrize(
    "content",
    ["1880,-.17,***\n1881,-.18,.1\n1882,-.2,.3\n", "Ann,1990,2010\nBob,1985,2003\nCy,1,2\n"],
)
def test_a_first_row_of_data_is_not_taken_for_names(follow, content):
    table, advice = follow(content)
    assert advice == {"header": False} and table.shape == (3, 3)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('name,h,w\n"a,1,2"\n"b,3,4"\n', "whole row is in one cell"),
        ({"Data": [["name,h,w"], ["a,1,2"], ["b,3,4"]]}, "whole row is in one cell"),
        ('id,note,y\n1,"good,2\n2,fine,3\n3,about 5",4\n4,ok,5\n', "Row 2 has a quotation mark"),
        ("born,y\n25/03/28,1\n25/03/31,2\n", "two centuries"),
    ],
)
def test_faults_that_only_the_file_can_mend(read, content, cause):
    with pytest.raises(tk.InputError, match=cause) as refusal:
        read(content)
    assert "skip_rows" not in str(refusal.value)


@pytest.mark.parametrize(("cell", "day"), [("25/03/65", "1965-03-25"), ("30-Jan-72", "1972-01-30")])
def test_two_digit_years(read, cell, day):
    assert read(f"born,y\n{cell},1\n")["born"][0] == pd.Timestamp(day)


def test_long_ids_stay_apart(read):
    ids = [10**17 + 1, 10**17 + 2]
    whole = read(f"id,y\n{ids[0]},1\n{ids[1]},2\n")["id"]
    assert list(whole) == ids and whole.dtype == np.int64
    assert read(f"id,y\n{ids[0]},1\n,5\n{ids[1]},2\n")["id"].nunique() == 2
    assert read(f"id,y\n {ids[0]} ,1\n{ids[1]},2\n")["id"].nunique() == 2


def test_bytes_that_windows_1252_lacks_are_decoded_without_a_detector(read, capsys):
    assert read("town,y\nšťáva,1\n".encode("cp1250"))["town"][0] == "\x9a\x9dáva"
    assert "encoding=" in capsys.readouterr().out


def test_rows_can_keep_the_numbers_of_the_sheet(read):
    assert list(read("Title\n\nx,y\n1,2\n\n3,5\n", row_numbers=True).index) == [4, 6]


XY = {"x": [1, 2, 5], "y": [2.5, 4, 9]}
XY_ROWS = "1,2.5\n2,4\n5,9\n"


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ("Name,Ann Lee\nDate,3/4/2024\nInstrument,GC-2\n\nx,y\n" + XY_ROWS, {}),
        ("# Mauna Loa\n# x  y\n" + XY_ROWS.replace(",", "  "), {}),
        ("NIST data\nData: 1 response\n3 Observations\n\nData: x y\n1 2.5\n2 4\n5 9\n", {}),
        ("x\t\ty\n1\t\t2.5\n2\t4\n5\t\t9\n", {}),
        ("x,y\nHow old?,How tall?\n(years),(m)\n" + XY_ROWS, {"skip_rows": [2, 3]}),
        ("| x | y |\n|---|--:|\n|1|2.5|\n|2|4|\n|5|9|\n", {"skip_rows": [2]}),
        ("x,y\n" + XY_ROWS + "\nmass,length\n10,30\n20,55\n", {"skip_rows": [6, 7, 8]}),
        ("x,y\n" + XY_ROWS + ",\nslope,1.63\nintercept,0.81\n", {"skip_rows": [6, 7]}),
        ("x,y\n" + XY_ROWS + "mean,mean\n2.67,5.17\n", {"skip_rows": [5, 6]}),
    ],
)
def test_layouts_that_courses_and_students_produce(follow, content, advice):
    table, given = follow(content)
    assert (table.to_dict("list"), given) == (XY, advice)
    assert table.attrs == advice


def test_subtotals_go_and_the_rows_between_them_stay(follow):
    rows = "N,10\nN,25\nN Total,35\nS,7\nS,9\nS,12\nS Total,28\nGrand Total,63\n"
    assert list(follow("region,sales\n" + rows)[0]["sales"]) == [10, 25, 7, 9, 12]


@pytest.mark.parametrize(
    "content",
    [
        "name,score\nAnn,absent\nBob,8\nCy,5\nDi,9\n",
        "name,score\nAnn,7\nBob,8\nCy,5\nMax,6\n",
        "y,comment\n1,ok\n2,fine\n3,\n,did not turn up on the day\n",
        "A,B,y\n-1,-1,39.3\n-1,1,40\n1,-1,40.9\n1,1,41.5\n0,0,40.3\n0,0,40.5\n",
        "geo\t2019\t2020\nAT\t4.8\t6.0\nBE\t5.5\t:\n",
    ],
)
def test_no_real_row_is_questioned(read, content):
    assert len(read(content)) == content.count("\n") - 1


def test_one_tab_among_spaces_does_not_make_two_columns(follow):
    table, _ = follow('18.0  8  307.0\t"chevy malibu"\n15.0  8  ?\t"buick 320"\n')
    assert table.shape == (2, 4)


def test_tables_of_small_counts_are_not_taken_to_end_in_a_summary(follow):
    rng, refused = np.random.default_rng(1), 0
    for rows in [5, 10, 20, 40] * 25:
        table = {"g": sorted(rng.choice([*"abcd"], rows)), "n": rng.poisson(3, rows)}
        refused += bool(follow(pd.DataFrame(table).to_csv(index=False))[1])
    assert refused == 0


def test_a_title_as_wide_as_the_table_does_not_cost_the_header(follow):
    table, advice = follow("Putting record\nx y\n" + XY_ROWS.replace(",", " "))
    assert (table.to_dict("list"), advice) == (XY, {"header": 2})


def test_a_long_description_with_tables_of_its_own_is_skipped(read):
    description = "Certified values\n\n" + "B0 0.5 0.01\n" * 2 + "\nModel: y = B0 + B1*x\n\n"
    assert read(f"{description}Data: x y\n{XY_ROWS.replace(',', ' ')}").to_dict("list") == XY


def test_a_gradebooks_full_marks_are_not_a_student(follow):
    rows = "Ann,101,7.5,40\nBob,102,9,38\nCy,103,6,45\n"
    table, advice = follow(f"Student,ID,Quiz,Exam\n    Points Possible,,10.00,50.00\n{rows}")
    assert advice == {"skip_rows": [2]} and list(table["ID"]) == [101, 102, 103]


def test_an_absentee_after_a_gap_does_not_begin_another_table(read):
    rows = "Ann,7,1\nBob,8,5\n\nCy,absent,absent\nDi,9,2\nEd,3,8\n"
    assert len(read(f"name,x,y\n{rows}")) == 5


def test_rows_keep_their_numbers_past_a_cell_of_several_lines(read):
    table = read('x,note\n1,"one\n\ntwo"\n2,b\n5,c\n', skip_rows=[3], row_numbers=True)
    assert table.to_dict() == {"x": {2: 1, 4: 5}, "note": {2: "one\n\ntwo", 4: "c"}}


def test_empty_cells_at_the_end_of_a_late_row_do_no_harm(read):
    assert read("x,y\n" + "1,2\n3,5\n" * 200 + "4,7,,,,\n2,2\n").shape == (402, 2)


def test_a_word_that_stands_for_a_missing_number_is_missing_among_text_too(read):
    assert list(read("g,y\nwc,1\nn/a,2\nbc,n/a\n")["g"].isna()) == [False, True, False]
    assert list(read("g,y\nwc,1\nn/a,2\nbc,5\n")["g"]) == ["wc", "n/a", "bc"]


def test_a_first_row_of_data_may_repeat_a_value(follow):
    table, advice = follow("21,4,4\n22.8,4,1\n18.7,3,2\n")
    assert advice == {"header": False} and table.shape == (3, 3)


@pytest.mark.parametrize(
    ("cell", "value"), [("5", 5), ("TRUE", True), ("1:30:00", pd.Timedelta(minutes=90))]
)
def test_own_missing_marks_do_not_decide_a_columns_kind(read, cell, value):
    column = read(f"x,y\nlost,1\n{cell},2\nlost,4\nlost,9\n", missing=["lost"])["x"]
    assert list(column.isna()) == [True, False, True, True] and column[1] == value


def test_a_total_at_the_top_is_found_whatever_its_label(follow):
    rows = "World,1204.5,77\nAsia,700,31\nAfrica,310.5,24\nEurope,150,12\nOceania,44,10\n"
    assert follow(f"region,x,y\n{rows}")[1] == {"skip_rows": [2]}


def test_a_subtotal_never_takes_a_group_of_one_with_it(follow):
    rows = "N,110,1528\nN,23,314\nN Mean,66.5,921\nS,176,1783\nS Mean,176,1783\nMean,103,1208.3\n"
    assert list(follow(f"g,x,y\n{rows}")[0]["x"]) == [110, 23, 176]


@pytest.mark.parametrize(
    ("content", "left_out"),
    [
        ("x\n1\n2\n5\n\nSource: the lab\n", [6]),
        ("x,g\n1,a\n2,b\n5,a\n\nmass (kg),sex\n10,f\n20,m\n", [6, 7, 8]),
        (",x,g\n,1,a\n,2,b\n,5,a\n,* estimated,\n", [5]),
    ],
)
def test_what_follows_a_table_with_one_column_of_numbers(follow, content, left_out):
    table, advice = follow(content)
    assert (list(table["x"]), advice) == ([1, 2, 5], {"skip_rows": left_out})


def test_durations_as_pandas_writes_them(read):
    taken = pd.to_timedelta([90, 1500, -30], unit="min")
    assert list(read(pd.DataFrame({"x": taken}).to_csv(index=False))["x"]) == list(taken)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("cell", [1e308, 1e-320])
def test_the_largest_and_smallest_numbers_are_read_quietly(read, cell):
    assert list(read(f"x\n{cell}\n{cell}\n0\n{cell}\n")["x"]) == [cell, cell, 0, cell]


STEPS = np.arange(50_001)


@pytest.mark.parametrize("steps", [STEPS, STEPS[1:] // 2, STEPS / 10, STEPS[::-1] / 10])
def test_a_long_series_does_not_end_in_its_own_count_or_extreme(read, steps):
    assert len(read(pd.DataFrame({"step": steps}).to_csv(index=False))) == len(steps)


def test_one_column_of_a_long_table_does_not_make_its_last_row_a_summary(read):
    table = pd.DataFrame({"second": np.tile(STEPS * 60, 2), "y": np.sin(np.arange(100_002))})
    assert len(read(table.to_csv(index=False))) == len(table)


def test_a_space_before_a_quoted_cell_is_skipped_however_late_it_comes(read):
    assert read("x,g\n" + "1,a\n2,b\n" * 200 + '4, "c,d"\n')["g"].iloc[-1] == "c,d"
    assert read("g,x\n" + "a,1\nb,2\n" * 200 + ' "c,d",4\n')["g"].iloc[-1] == "c,d"


@pytest.mark.parametrize("closing", ["Min,1,1", ",3.0,2.0\n,1.414,0.817"])
def test_summaries_under_a_long_table_of_small_numbers(follow, closing):
    rows = "".join(f"p{n},{n % 5 + 1},{n % 3 + 1}\n" for n in range(6000))
    assert len(follow(f"who,a,b\n{rows}{closing}\n")[0]) == 6000


@pytest.mark.parametrize("doses", [[64, 32, 16, 8, 4, 2, 1, 1], [100 / 2**n for n in range(9)]])
def test_a_dilution_series_does_not_open_with_its_total(read, doses):
    assert list(read("dose\n" + "\n".join(map(str, doses)))["dose"]) == doses


def test_headerless_pairs_are_not_taken_for_one_number_each(follow):
    table, advice = follow("0,4.14\n10,8.52\n85,423.36\n90,522.78\n95,674.32\n")
    assert advice == {"header": False} and list(table["V1"]) == [0, 10, 85, 90, 95]


def test_one_unit_over_every_column(follow):
    assert follow("x,y\nyears,years\n" + XY_ROWS)[1] == {"skip_rows": [2]}


def test_a_label_that_recurs_is_a_category(read):
    assert len(read("ill,week\ny,2\ny,6\ny,11\ny,0\ny,4\ny,2\nn,6\nn,11\nn,0\n")) == 9


def test_many_weak_summaries_after_a_gap_go_together(follow):
    ages = [19, 21, 26, 25, 27, 18, 20, 25]
    rows = [*ages, "", 22.625, 23, 3.50255, 18, 27, 8]
    assert list(follow("age\n" + "\n".join(map(str, rows)))[0]["age"]) == ages
