"""Find totals, averages and footnotes, which would be fitted as if they were observations.

Evidence is counted in powers of ten: 2 is something that one ordinary row in a hundred would show.
Rows are known here by their place in the table, from 0.
"""

import math
import re

import numpy as np

from teachkit.tables.cells import MISSING_MARKS, Cells, is_value

CLOSING_ROWS = 12
ENOUGH, GAP, FAMILIAR_LABEL, ODD_LABEL = 3, 2.5, 2.5, 1.5
SUMMARY_WORD = re.compile(
    r"(?i)\b((sub)?total[es]?|totaal|s[uo]mm?[ae]?|(ins)?gesamt|overall|all|means?|averages?|avg|"
    r"median|mittelwert|durchschnitt|moyenne|media|promedio|sd|s\.d|st\w*\.? ?dev\w*|variance|"
    r"min|max|minimum|maximum|range|count|^n$)\b"
)


def find_summaries(columns: list[Cells], filled: np.ndarray) -> dict[int, str]:
    """Return the file's number for each row that is not an observation, and what it is."""
    rows = columns[0].rows
    numbers = [cells.amounts.to_numpy(dtype=float) for cells in columns if cells.holds_amounts]
    found = _subtotals(columns, numbers)
    if named := [cells for cells in columns if cells.name in cells.shapes or cells.holds_amounts]:
        again = np.logical_and.reduce([cells.values.to_numpy() == cells.name for cells in named])
        found |= dict.fromkeys(np.flatnonzero(again).tolist() if numbers else [], "the header")
    # Empty rows set something apart only if the data have none of their own.
    filled = filled[filled >= rows[0]]
    gaps = filled[1:][np.diff(filled) > 1]
    end = len(rows)
    while end > 2 and numbers and _is_note(columns, end - 1, rows[end - 1] in gaps):
        end -= 1
        found[end] = "a note"
    numbers = (
        [np.where(rows.isin(rows[list(found)]), np.nan, v) for v in numbers] if found else numbers
    )

    # Try each place where the data might stop, and take the one that explains the most.
    closing, most = {}, 0.0
    for start in range(max(end - CLOSING_ROWS, 2), end):
        gap = GAP * (rows[start] in gaps[:1])
        block = [_evidence(numbers, start, slice(start), gap + _label(columns, start))]
        if block[0][0] < ENOUGH / 2:
            continue
        for place in range(start + 1, end):
            block.append(_evidence(numbers, place, slice(start), 1 + gap + _label(columns, place)))
        weights = [weight for weight, _ in block]
        total = sum(weights) - ENOUGH * math.sqrt(len(block))
        # Among known statistics an unknown one, such as a quartile, goes too.
        if total >= most and 2 * np.count_nonzero(weights) > len(block):
            closing, most = {start + n: what for n, (_, what) in enumerate(block)}, total
    return {int(rows[place]): what for place, what in (closing | found).items()}


def _subtotals(columns: list[Cells], numbers: list[np.ndarray]) -> dict[int, str]:
    """Find labelled rows that mostly sum up the run of rows before them, or all the rest."""
    found: dict[int, str] = {}
    for cells in columns[:3]:
        places = np.flatnonzero(cells.where(SUMMARY_WORD.search)).tolist()
        runs = zip([-1, *places], places[:20], strict=False)
        pools = {p: slice(last + 1, p or None) if p else slice(1, None) for last, p in runs}
        tried = [_evidence(numbers, p, pools[p], ODD_LABEL) for p in pools]
        fits = [weight > 2.1 and what.split()[1] in ("sum", "mean") for weight, what in tried]
        if sum(fits) >= max(len(fits) / 2, 1) and places[0] < len(cells.rows) - 1:
            last = (
                places[len(fits) - fits[::-1].index(True) - 1] if len(places) <= 20 else places[-1]
            )
            found |= {p: "a summary of other rows" for p in places if p <= last}
    return found


def _label(columns: list[Cells], place: int) -> float:
    """Weigh a row's label, if no row above has it: a familiar word, or one that is out of place."""
    weight = 0.0
    for cells in columns[:3]:
        shape = cells.shapes[cells.codes[place]]
        if cells.codes[place] not in cells.codes[:place]:
            weight += FAMILIAR_LABEL * bool(SUMMARY_WORD.search(shape))
            weight += place == len(cells.rows) - 1 and bool(
                re.fullmatch("(?i)(grand )?totals?:?", shape)
            )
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
    misplaced = said[0] is columns[0] and said[0].holds_amounts
    prose = re.search(r":|^[*#]|(\s\S+){3}", shapes[0])
    return misplaced or (len(said) == 1 and bool(after_gap or prose))


def _evidence(
    numbers: list[np.ndarray], place: int, pool: slice, outward: float
) -> tuple[float, str]:
    """Add a row's arithmetic to the `outward` evidence of its label or gap, and name the row."""
    unexplained = (outward * (outward > ENOUGH), "a summary of the rows above it")
    filled = [values for values in numbers if np.isfinite(values[place])]
    may_differ = (len(filled) - (outward < 2)) // 2 if outward else 0
    matches = []
    for values in filled:
        matches.append(_matches(values[place], values[pool]))
        if matches.count({}) > may_differ:
            return unexplained
    # An observation that is repeated equals the extremes just as the first one did.
    if not outward and np.logical_and.reduce([v[pool] == v[place] for v in filled]).any():
        return unexplained
    weights = {
        name: sum(match.get(name, -0.5) for match in matches)
        for name in sorted(set().union(*matches), reverse=True)
        if sum(name not in match for match in matches) <= may_differ
    }
    if not weights:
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
    rounded = [
        ("sum", total),
        ("mean", total / n),
        ("median", np.median(above) if central else np.nan),
    ]
    rounded += [("SD", spread), ("SD", spread * math.sqrt(n / (n - 1)))]
    names = [name for name, exact in rounded if abs(exact - value) <= 0.501 * step]
    names += [name for name, x in [("minimum", low), ("maximum", high), ("count", n)] if x == value]
    if not names or low == high == value or (n > 2 and 2 * above[-1] == total):  # 1, 1, 2, 4, 8
        return dict.fromkeys(names, 0.0)
    # An ordinary value has no more digits than those above it, and lies near their range.
    finer = digits > 0 and np.allclose(above, above.round(digits - 1), rtol=1e-13, atol=0)
    if not digits and (above % 1 == 0).all() and max(high, -low) < 2**53:
        step = float(np.gcd.reduce(np.append(above, value).astype("int64")))
    outside = n > 3 and abs(value - (low + high) / 2) > high - low
    reach = max(high, value) - min(low, value) + step
    chance = max(np.mean(above == value), min(step / reach * (1 if outside else 2), 1))
    return dict.fromkeys(names, 1.7 * finer + 1.5 * outside - math.log10(chance))
