"""Catch a row of totals or averages, which would be fitted as if it were an observation."""

import re

import numpy as np
import pandas as pd

from teachkit.errors import InputError

_TOTAL = re.compile(
    r"(grand |sub-?)?(totals?|totale|totaal|sum|summe|gesamt)\b.{0,12}|.+ total", re.I
)
_AVERAGE = re.compile(r"(mean|average|avg|median|mittelwert|moyenne)\W*", re.I)
ROWS_SEARCHED = 500


def check_no_totals(table: pd.DataFrame, keep_rows: set[int]) -> None:
    """Refuse a row that is labelled as a summary of others, or a last row that adds them up."""
    numbers = table.select_dtypes("number")
    last = len(table) - 1
    labels = {last: ""}
    for _, column in table.select_dtypes("str").items():
        cells = np.asarray(column)
        for place in {*range(min(ROWS_SEARCHED, last)), *range(max(last - 5, 0), last + 1)}:
            cell = str(cells[place])
            if _TOTAL.fullmatch(cell) or _AVERAGE.fullmatch(cell):
                # A label that fills much of its column is a category, as in poor, average, good.
                uses = (cells[:ROWS_SEARCHED] == cell).sum()
                if uses <= 1 or cell.lower().startswith("sub"):
                    labels[place] = cell
    for place, label in sorted(labels.items()):
        row = table.index[place]
        if row not in keep_rows and _summarises(numbers, place, label):
            what = f"({label!r}) looks like a summary of" if label else "is the sum of"
            raise InputError(
                f"Row {row} {what} other rows, and would be fitted as an observation.\n"
                f"Add skip_rows=[{row}] to leave it out, or keep_rows=[{row}] if it is data."
            )


def _summarises(numbers: pd.DataFrame, place: int, label: str) -> bool:
    if place >= len(numbers) - 3 and re.fullmatch(r"(grand )?totals?\W*", label, re.I):
        return True
    agreements = []
    for _, column in numbers.items():
        values = column.to_numpy()
        value, above = values[place], values[:place]
        if not np.isfinite(value) or value == 0 or np.isnan(above).all():
            continue
        if _AVERAGE.fullmatch(label):
            targets = np.array([np.nanmean(above), np.nanmedian(above)])
        elif label:  # the rows just above it, however many
            targets = np.nancumsum(above[::-1])[1:]
        else:
            targets = np.array([np.nansum(above) if np.count_nonzero(above[:50]) > 3 else np.nan])
        agreements.append(np.isclose(targets, value, rtol=2e-3 if label else 1e-6).any())
    if label:
        return any(agreements) and (
            place >= len(numbers) - 6 or 2 * sum(agreements) > len(agreements)
        )
    return sum(agreements) >= 2 or agreements == [True]
