"""A random table, however it is written, comes back equal: at once, or after one refusal."""

import random

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from teachkit.tables.options import OPENING_ROWS
from teachkit.tables.summaries import CLOSING_ROWS

SIZES = [6, CLOSING_ROWS, CLOSING_ROWS + 3, 40, OPENING_ROWS - 5, OPENING_ROWS + 5]
WORDS = ["None", "low dose", "Café", "a,b", "c;d", 'the "best"', "x"]
LABELS = ["", "Total", "Yhteensä", "All of them", "平均"]


def random_table(rng, rows):
    """Return a table, and the number of decimals in each of its numeric columns."""
    table = pd.DataFrame({"group": rng.choice(rng.choice(WORDS, 3), rows).tolist()})
    digits = {name: int(rng.integers(4)) for name in ["y", "x1", "x2", "x3"][: rng.integers(2, 5)]}
    # With no decimals anywhere, a column such as 101.505, 85.974 is taken at its word.
    digits["y"] = int(rng.integers(1, 3))
    for name in digits:
        values = rng.normal(rng.choice([0, 3]), 1, rows) * rng.choice([30, 500, 40_000])
        table[name] = values.round(digits[name])
        if rng.random() < 0.3:
            table.loc[rng.integers(rows), name] = np.nan
    return table, digits


def write(table, digits, pick):
    """Return the text, its decimal mark, and whether it is beyond all doubt."""
    sep, decimal = pick([",", ";", "\t", "|", " "]), pick(".,")
    thousands = pick(["", "", ",."[decimal == ","], "\xa0", "'"])
    quote_all, gap = pick([False, False, True]), pick(["NA", "n/a", "NA" if sep == " " else ""])

    def line(cells):
        needs = (quote_all or sep in c or '"' in c or (sep == " " and not c) for c in cells)
        quoted = ('"' + cell.replace('"', '""') + '"' for cell in cells)
        return sep.join(q if need else c for c, q, need in zip(cells, quoted, needs, strict=True))

    def number(value, places):
        marks = str.maketrans({",": thousands, ".": decimal})
        return gap if np.isnan(value) else f"{value:,.{places}f}".translate(marks)

    lines = [
        line([group, *map(number, values, digits.values())])
        for group, *values in table.itertuples(index=False)
    ]
    if pick([False, False, True]):
        lines.insert(pick(range(1, len(lines))), "")
    statistics = pick(
        [[], [], [], ["sum"], ["mean"], ["sum", "mean"], ["mean", "std", "min", "max"]]
    )
    lines += pick([[], [""]])
    for name in statistics:
        values = table[list(digits)].agg(name)
        lines.append(line([pick(LABELS), *map(number, values, digits.values())]))
    title = pick([[], [], ["Results of the second greenhouse trial"], ["Trial", ""]])
    end = pick(["\n", "\r\n"])
    clean = not statistics and not thousands and decimal == "." and sep != ";"
    return end.join([*title, line(list(table)), *lines, ""]), decimal, clean


@pytest.mark.parametrize("seed", range(150))
def test_equal_or_refused_with_advice_that_gives_the_equal_table(follow, seed):
    pick = random.Random(seed).choice
    table, digits = random_table(np.random.default_rng(seed), pick(SIZES) if seed % 50 else 20_000)
    text, decimal, clean = write(table, digits, pick)
    found, advice = follow(text, decimal=decimal)
    assert_frame_equal(found, table, check_dtype=False, rtol=1e-14, atol=0)
    assert not (clean and advice)
