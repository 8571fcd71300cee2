"""Catch totals, averages and footnotes, which would be fitted as if they were observations."""

import re

import numpy as np
import pandas as pd

from teachkit.support.errors import InputError, listing

_TOTAL = re.compile(r"(?i)(sub-?)?(totals?|totale|totaal|sum|summe|gesamt)\b.{0,12}|.+ totals?:?")
_AVERAGE = re.compile(r"(?i)(mean|average|avg|median|mittelwert|moyenne)\W*")
FIRST_ROWS, LAST_ROWS = 2000, 6


def check_all_are_observations(table: pd.DataFrame, keep_rows: set[int]) -> None:
    """Refuse rows that sum up others, and a note that stands apart under the table."""
    found = {row: why for row, why in _summary_rows(table).items() if row not in keep_rows}
    last, filled = table.index[-1], table.iloc[-1].dropna().tolist()
    apart = len(table) > 1 and table.index[-2] < last - 1 and len(table.columns) > 1
    if apart and len(filled) == 1 and isinstance(filled[0], str) and last not in keep_rows:
        found.setdefault(last, f"a note, {filled[0][:40]!r}")
    if rows := sorted(map(int, found)):
        others = f" So do rows {listing(rows[1:])}." if rows[1:] else ""
        raise InputError(
            f"Row {rows[0]} looks like {found[rows[0]]}, not an observation.{others}\n"
            f"Add skip_rows={rows} to leave that out, or keep_rows={rows} if it is data."
        )


def _summary_rows(table: pd.DataFrame) -> dict[int, str]:
    numbers = [table[name].to_numpy() for name in table if table[name].dtype.kind in "if"]
    end = range(max(len(table) - LAST_ROWS, 0), len(table))
    places = np.union1d(np.arange(min(FIRST_ROWS, len(table))), end)
    found = {}
    matches = [_is_sum_of_all_above(values) for values in numbers if np.isfinite(values[-1])]
    if sum(matches) > 1 or matches == [True]:
        found[table.index[-1]] = "the sum of the rows above it"
    for name in (name for name in table if table[name].dtype == "str"):
        cells = table[name].iloc[places].to_numpy(na_value="")
        for label in sorted(filter(_is_summary_word, set(cells))):
            uses = places[cells == label]
            # In poor, average, good it is a category; Total is also a company.
            for place in [] if len(uses) > 1 and _AVERAGE.fullmatch(label) else uses:
                matches = [
                    _sums_up(values, place, label)
                    for values in numbers
                    if np.isfinite(values[place]) and values[place]
                ]
                closing = len(uses) == 1 and place in end
                plainly = place == len(table) - 1 and re.fullmatch(r"(?i)(grand )?totals?:?", label)
                if 2 * sum(matches) > len(matches) or (closing and (plainly or any(matches))):
                    found[table.index[place]] = f"a summary of other rows ({label!r})"
    return found


def _is_summary_word(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(cell) or _AVERAGE.fullmatch(cell))


def _is_sum_of_all_above(values: np.ndarray) -> bool:
    opening = np.abs(np.nan_to_num(values[:-1][:50]))
    stands_out = np.count_nonzero(opening) > 3 and abs(values[-1]) > opening.max()
    return bool(stands_out and np.isclose(np.nansum(values[:-1]), values[-1], rtol=1e-6, atol=0))


def _sums_up(values: np.ndarray, place: int, label: str) -> bool:
    above = values[:place][np.isfinite(values[:place])]
    if _AVERAGE.fullmatch(label):
        targets = [above.mean(), np.median(above)] if len(above) > 2 else []
    elif place == 0:
        targets = [values[1:][np.isfinite(values[1:])].sum()]
    else:  # a subtotal covers any number of the rows just above it
        targets = list(np.cumsum(above[::-1][:FIRST_ROWS])[1:]) + [above.sum()] * (len(above) > 1)
    return bool(np.isclose(targets, values[place], rtol=2e-3, atol=0).any())
