"""The line that an error offers for a column is pasted, and gives the right numbers."""

import ast
import datetime
import re

import numpy as np
import pandas as pd
import pytest

import teachkit as tk

N = np.arange(1, 31)
Y = N + np.sin(N)


def paste(cells):
    """Run the first line offered for a column x, and return the column that it makes."""
    data = pd.DataFrame({"y": Y, "x": cells})
    with pytest.raises(tk.InputError) as refusal:
        tk.lm("y ~ x", data)
    offer = re.search(r"(?m)^  (data\[.(\w+).\] = .*)", str(refusal.value))
    exec(offer[1], {"data": data, "pd": pd})
    return data[offer[2]]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        ([f"{n * 1080:,}" for n in N], N * 1080),
        ([f"${n * 1080.5:,.2f}" for n in N], N * 1080.5),
        ([f"{n}.080,5 €" for n in N], N * 1000 + 80.5),
        ([f"−{n},5%" for n in N], -N - 0.5),
        ([n if n % 2 else f"{n},000" for n in N], np.where(N % 2, N, N * 1000)),
    ],
)
def test_only_the_word_among_the_numbers_is_lost(cells, numbers):
    np.testing.assert_array_equal(paste(["unknown", *cells[1:]]), [np.nan, *numbers[1:]])


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (list(pd.date_range("2024-03-01", periods=30)), N - 2),
        (list(pd.date_range("2024-03-01", periods=30, freq="12h", tz="Asia/Tokyo")), N / 2 - 1),
        ([datetime.date(2024, 3, n) for n in N], N - 2),
        ([datetime.time(1, n) for n in N], N + 60),
        (list(pd.to_timedelta(N, unit="h")), N * 60),
        ([f"{n}:00:30" for n in N], N * 60 + 0.5),
        ([f"{n}:30" for n in N], N + 0.5),
    ],
)
def test_dates_and_times_get_a_unit(cells, numbers):
    np.testing.assert_allclose(paste([None, *cells[1:]]), [np.nan, *numbers[1:]])


@pytest.mark.parametrize(
    "date", ["5/4/2024", "2024-04-05", "5 Apr 2024", pd.Timestamp("2024-04-05")]
)
def test_a_date_given_for_a_count_of_days_is_not_told_to_lose_its_quotes(date):
    fit = tk.lm("y ~ days", {"y": Y, "days": N})
    with pytest.raises(tk.InputError) as refusal:
        fit.predict({"days": date})
    assert "quotes" not in str(refusal.value)
    line = str(refusal.value).splitlines()[-1].replace("YYYY-MM-DD", "2024-04-05")
    assert eval(line, {"pd": pd, "start": pd.Timestamp("2024-04-01")}) == 4


def test_every_column_is_listed():
    with pytest.raises(tk.InputError, match="'m' and 'n'"):
        tk.lm("height ~ a", dict.fromkeys("abcdefghijklmn", N))


DAYS = pd.date_range("2024-03-01", periods=30)


@pytest.mark.parametrize(
    "dates",
    [
        list(DAYS),
        list(DAYS.date),
        *(
            list(DAYS.strftime(form))
            for form in ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y"]
        ),
    ],
)
@pytest.mark.parametrize("first", ["tbc", None])
def test_dates_are_never_a_factor_and_only_a_word_among_them_is_lost(dates, first):
    np.testing.assert_array_equal(paste([first, *dates[1:]]), [np.nan, *range(29)])


def test_the_word_among_dates_is_named_and_factor_overrules():
    data = {"y": Y, "when": ["tbc", *DAYS[N[1:] % 3]]}
    with pytest.raises(tk.InputError, match=r"(?s)dates.*'tbc'.*factor\(when\)"):
        tk.lm("y ~ when", data)
    assert tk.lm("y ~ factor(when)", data).rank == 4


def test_a_word_among_times_is_lost():
    np.testing.assert_allclose(paste(["tbc", *(f"{n}:30" for n in N[1:])]), [np.nan, *N[1:] + 0.5])


def test_dates_across_a_change_of_the_clocks_get_a_unit():
    noons = pd.date_range("2024-03-20 12:00", periods=30, freq="24h", tz="Europe/London")
    np.testing.assert_allclose(paste(noons), N - 1)


def test_both_readings_of_an_ambiguous_date_are_offered():
    data = pd.DataFrame({"y": Y[:12], "x": [f"{n}/1/2024" for n in N[:12]]})
    with pytest.raises(tk.InputError, match="if the month comes first") as refusal:
        tk.lm("y ~ x", data)
    spans = []
    for line in re.findall(r"(?m)^  (.*)", str(refusal.value)):
        exec(line, {"data": data, "pd": pd})
        spans.append(data["days"].max())
    assert spans == [11, 335]


@pytest.mark.parametrize("odd_one", ["2024-03-04", "03/14/2024"])
def test_dates_in_different_orders_get_no_line_that_would_misread_some(odd_one):
    with pytest.raises(tk.InputError, match=f"different orders.*{odd_one}") as refusal:
        tk.lm("y ~ x", {"y": Y, "x": [odd_one, *DAYS[1:].strftime("%d/%m/%Y")]})
    assert "to_datetime" not in str(refusal.value)


@pytest.mark.parametrize(
    "labels",
    [
        ["2024-03-01", "2024-06-01", "2024-09-01"],
        ["1:10", "1:20", "1:40", "none"],
        ["45-67-89", "45-67-90", "45-67-91", "other"],
    ],
)
def test_a_few_labels_that_recur_stay_a_factor(labels):
    assert tk.lm("y ~ x", {"y": Y, "x": np.resize(labels, 30)}).rank == len(labels)


@pytest.mark.parametrize("cells", [[1, 0], [1.0, 0.0], ["TRUE", "FALSE"], ["yes", "No"]])
def test_a_true_or_false_column_given_otherwise_gets_advice_that_works(cells):
    fit = tk.lm("y ~ big", {"y": Y, "big": N > 15})
    new = pd.DataFrame({"big": cells})
    with pytest.raises(tk.InputError) as refusal:
        fit.predict(new)
    one_case = ast.literal_eval(re.search(r"as in (\{.*?\})", str(refusal.value))[1])
    assert fit.predict(one_case).item() == pytest.approx(Y[15:].mean())
    exec(str(refusal.value).splitlines()[-1].strip(), {"new": new})
    np.testing.assert_allclose(fit.predict(new), [Y[15:].mean(), Y[:15].mean()])
