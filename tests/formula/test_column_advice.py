"""The line that an error offers for a column is pasted, and gives the right numbers."""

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
