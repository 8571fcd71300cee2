"""Find totals, averages and footnotes, which would be fitted as if they were observations.

Evidence is counted in powers of ten: 2 is something that one ordinary row in a hundred would show.
Rows are known here by their place in the table, from 0.
"""

import math
import re
from collections.abc import Iterator
from itertools import chain, compress, repeat

import numpy as np
import pandas as pd

from teachkit.tables.cells import MISSING_MARKS, Cells, is_value

CLOSING_ROWS = 12
ENOUGH, GAP, FAMILIAR_LABEL, ODD_LABEL = 3, 2.5, 2.5, 1.5
_STATISTICS = ["sum", "mean", "median", "SD", "minimum", "maximum", "count"]
_UNKNOWN = "a summary of other rows"
_TOTAL = re.compile("(?i)(grand )?totals?:?")
SUMMARY_WORD = re.compile(
    r"(?i)\b((sub)?total[es]?|totaal|s[uo]mm?[ae]?|(ins)?gesamt|overall|all|means?|averages?|avg|"
    r"median|mittelwert|durchschnitt|moyenne|media|promedio|sd|s\.d|st\w*\.? ?dev\w*|variance|"
    r"min|max|minimum|maximum|range|count)\b"
)


def find_summaries(columns: list[Cells], filled: np.ndarray) -> dict[int, str]:
    """Return the file's number for each row that is not an observation, and what it is."""
    rows, numeric = columns[0].rows, [cells for cells in columns if cells.holds_amounts]
    numbers = [cells.amounts.to_numpy(dtype=float, copy=True) for cells in numeric]
    found = dict.fromkeys(_subtotals(columns, numbers), _UNKNOWN)
    after_gaps = filled[1:][(np.diff(filled) > 1) & (filled[1:] > rows[0])]
    # The closing rows may begin with the last run of subtotals, but no earlier.
    first, end = max([2, *(place for place in found if place - 1 not in found)]), len(rows)
    for values in numbers:
        values[[place for place in found if place < first]] = np.nan
    if numeric and all(cells.values.dtype == object for cells in numeric):
        again = np.all([cells.values == cells.name for cells in numeric], axis=0)
        worded = np.all([cells.filled & cells.amounts.isna() for cells in numeric], axis=0)
        found |= dict.fromkeys(np.flatnonzero(again).tolist(), "a second header")
        first = max([first, *(np.flatnonzero(again) + 1).tolist()])
        # Other names after a gap begin another table, which must not be joined to this one.
        others = worded & ~again & rows.isin(after_gaps) & (len(numeric) > 1)
        found |= dict.fromkeys(np.flatnonzero(np.cumsum(others)).tolist(), "part of another table")
    while end > 2 and numbers and _is_note(columns, end - 1, rows[end - 1] in after_gaps):
        end -= 1
        found[end] = "a note"
    for start in range(max(end - CLOSING_ROWS, first), end):
        # An empty row sets something apart only if the data have none of their own.
        gap = GAP * (rows[start] in after_gaps[:1])
        block = [_evidence(numbers, start, slice(start), gap + _label(columns, start))]
        for place in range(start + 1, end) if block[0][0] > ENOUGH / 2 else []:
            label = _label(columns, place)
            block.append(_evidence(numbers, place, slice(start), 1 + label + gap * bool(label)))
        # Each statistic counts once. Among known ones an unknown one, such as a quartile, goes too.
        known = {what if what != _UNKNOWN else n: w for n, (w, what) in enumerate(block) if w > 1.5}
        if 2 * len(known) > end - start and sum(known.values()) >= ENOUGH + 1.5 * (end - start - 1):
            found |= {start + n: what for n, (_, what) in enumerate(block)}
            break
    return {int(rows[place]): what for place, what in found.items()}


def _subtotals(columns: list[Cells], numbers: list[np.ndarray]) -> Iterator[int]:
    """Yield labelled rows if they mostly sum up the run of rows before them, or all the rest."""
    for cells in columns[:3]:
        places = np.flatnonzero(cells.where(SUMMARY_WORD.search)).tolist()
        fits: list[bool] = []
        for last, place in zip([-1, *places], places[:20], strict=False):
            pool = slice(last + 1, place) if place else slice(1, None)
            weight, what = _evidence(numbers, place, pool, ODD_LABEL)
            grand = place == last + 1 and any(fits[-1:])
            fits.append(grand or "the sum" in what or ("the mean" in what and weight > 2.1))
        if 2 * sum(fits) >= len(fits):
            yield from compress(places, chain(fits, repeat(True)))


def _label(columns: list[Cells], place: int) -> float:
    """Weigh a row's label, if no row above has it: a familiar word, or one that is out of place."""
    weight = 0.0
    for cells in columns[:3]:
        shape = cells.shapes[cells.codes[place]]
        if cells.codes[place] not in cells.codes[:place]:
            weight += FAMILIAR_LABEL * bool(SUMMARY_WORD.search(shape) or shape in ("n", "N"))
            weight += bool(_TOTAL.fullmatch(shape)) and place == len(cells.rows) - 1
            if cells.holds_amounts:
                weight += ODD_LABEL * (shape not in MISSING_MARKS and not is_value(shape))
            elif cells is columns[0]:
                weight += ODD_LABEL * (not shape or 3 * len(cells.known) <= place + 3)
    return weight


def _is_note(columns: list[Cells], place: int, after_gap: bool) -> bool:
    said = [cells for cells in columns if cells.filled[place]]
    shapes = [cells.shapes[cells.codes[place]] for cells in said]
    if not said or len(columns) == 1 or any(map(is_value, shapes)):
        return False
    prose = columns[0].holds_amounts or re.search(r":|^[*#]|(\s\S+){3}", shapes[0])
    return bool(said[0] is columns[0] and prose) or (len(said) == 1 and after_gap)


def _evidence(
    numbers: list[np.ndarray], place: int, pool: slice, outward: float
) -> tuple[float, str]:
    """Add a row's arithmetic to the `outward` evidence of its label or gap, and name the row."""
    unexplained = (outward * (outward > ENOUGH), _UNKNOWN)
    filled = [values for values in numbers if np.isfinite(values[place])]
    may_differ = (len(filled) - (outward < 2)) // 2 if outward else 0
    # An observation that is repeated equals the extremes just as the first one did.
    if not outward and np.all([values[pool] == values[place] for values in filled], axis=0).any():
        return unexplained
    matches: list[dict[str, float]] = []
    names = _STATISTICS
    for values in filled:
        matches.append(_matches(values[place], values[pool]))
        names = [name for name in names if sum(name not in m for m in matches) <= may_differ]
        if not names:
            break
    names = [name for name in names if any(name in match for match in matches)]
    if not (weights := {name: sum(m.get(name, -0.5) for m in matches) for name in names}):
        return unexplained
    name = max(weights, key=weights.__getitem__)
    return outward + max(weights[name], 0.5), f"the {name} of the rows above it"


def _matches(value: float, above: np.ndarray) -> dict[str, float]:
    """Name the statistics that equal `value` to the digits shown, each with its evidence."""
    above = above[np.isfinite(above)]
    if (n := len(above)) < 2:
        return {}
    total, low, high, spread = above.sum(), above.min(), above.max(), above.std()
    digits = len(np.format_float_positional(value, 12, fractional=False).partition(".")[2])
    step = 10.0**-digits
    # Finding a median is slow, so first see whether the value is in the middle at all.
    central = (above < value - step).sum() <= n / 2 >= (above > value + step).sum()
    rounded = [("sum", total), ("mean", total / n), ("SD", spread * math.sqrt(n / (n - 1)))]
    rounded += [("SD", spread), ("median", np.median(above) if central else np.nan)]
    names = [name for name, exact in rounded if abs(exact - value) <= 0.501 * step]
    names += [name for name, x in [("minimum", low), ("maximum", high), ("count", n)] if x == value]
    if not names or low == high == value or (n > 2 and 2 * above[-1] == total):  # 1, 1, 2, 4, 8
        return dict.fromkeys(names, 0.0)
    # An ordinary value has no more digits than those above it, and lies near their range.
    distinct = pd.unique(above)
    finer = digits > 0 and np.allclose(distinct, distinct.round(digits - 1), rtol=1e-13, atol=0)
    if not digits and (distinct % 1 == 0).all() and max(high, -low) < 2**53:
        step = float(np.gcd.reduce(np.append(distinct, value).astype("int64")))
    outside = n > 3 and abs(value - (low + high) / 2) > high - low
    reach = max(high, value) - min(low, value) + step
    chance = max(np.mean(above == value), min(step / reach * (1 if outside else 2), 1))
    return dict.fromkeys(names, 1.7 * finer + 1.5 * outside - math.log10(chance))
