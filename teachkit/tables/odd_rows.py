"""Find the rows that are not observations: units, notes, totals, averages and the like.

Evidence is counted in powers of ten: 2 is something that one ordinary row in a hundred would show.
Rows are known here by their place in the table, from 0.
"""

import math
import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from teachkit.support.arrays import Floats
from teachkit.tables.cells import SUMMARY_WORD, Cells, is_value, is_word

CLOSING_ROWS = 12
ENOUGH, MOST_FROM_ONE_ROW, MISMATCH, FURTHER_ROW = 3.0, 5, -1, -1.5
FAMILIAR_LABEL, GAP, ODD_VALUE, ODD_LABEL = 3, 2.5, 2, 1.5
TOTAL = re.compile("(?i)(grand )?totals?:?")


def find_odd_rows(columns: list[Cells], after_gap: np.ndarray) -> dict[int, str]:
    """Return the place of each row that is not an observation, and what it looks like."""
    if not (numbers := [np.asarray(c.amounts, float) for c in columns if c.holds_amounts]):
        return {}
    has_number = np.any([~np.isnan(values) for values in numbers], axis=0)
    end = len(has_number) - int(has_number[::-1].argmax())
    subtotals, best, closing = list(_subtotals(columns, numbers)), ENOUGH, {}
    for start in range(max(end - CLOSING_ROWS, 2), end):
        earlier = [place for place in subtotals if place < start]
        above = [np.delete(v[:start], earlier) if earlier else v[:start] for v in numbers]
        # An empty row sets something apart only if the data have none of their own.
        gap = GAP * (after_gap[start] and not after_gap[:start].any())
        names, weights = {}, dict[str | int, float]()
        for place in range(start, end):
            label = _label(columns, place)
            prior = label + (gap if place == start or label else gap / 2)
            name, weight = _statistic([values[place] for values in numbers], above, prior)
            names[place] = f"the {name} of the rows above it" if name else "a summary"
            weights.setdefault(name or place, min(weight, MOST_FROM_ONE_ROW))  # each counts once
            if place == start and weight < ENOUGH / 2:
                break
        if (weight := sum(weights.values()) + FURTHER_ROW * (end - start - 1)) >= best:
            best, closing = weight, names
    worded = dict(_rows_of_words(columns, has_number, after_gap))
    return worded | dict.fromkeys(subtotals, "a summary of other rows") | closing


def _rows_of_words(
    columns: list[Cells], has_number: np.ndarray, after_gap: np.ndarray
) -> Iterator[tuple[int, str]]:
    """Judge the rows with no number in them by where they are: first, last or among the rest."""
    numeric, rows = [cells for cells in columns if cells.holds_amounts], columns[0].rows
    first, end = has_number.argmax(), len(rows) - has_number[::-1].argmax()
    worded = ~has_number & np.all([cells.filled for cells in numeric], axis=0)
    for place in sorted({*range(first), *np.flatnonzero(worded), *range(end, len(rows))}):
        said = [shape for cells in columns if (shape := cells.shape(place))]
        words = " ".join({cells.shape(place) for cells in numeric if cells.filled[place]})
        beside = set(said) - {words}
        # A limit such as <5, or one long word such as "absent" beside other text, is data.
        data = re.match(r"[-+<>~]?\d", words) or (beside and re.fullmatch(r"\w{4,}", words))
        ruled = said[1:] and not "".join(said).strip("-:")
        prose = re.search(r"^[*#]|\D:|( \S+){3}", opens := columns[0].shape(place))
        misplaced = columns[0] in numeric and len(columns) > 1 and is_word(opens)
        if place < first and (ruled or (words and not data)):
            yield place, f"units, or names for header={rows[place]}"
        elif all(cells.values[place] == cells.name for cells in numeric):
            yield place, "a second header"
        elif place >= end and (prose or misplaced or len(said) == after_gap[end:].any()):
            yield place, "a note"
        elif place < end and after_gap[place] and said[1:] and not data:
            yield from ((below, "part of another table") for below in range(place, len(rows)))
            return


def _subtotals(columns: list[Cells], numbers: list[Floats]) -> Iterator[int]:
    """Yield labelled rows that mostly sum up the rows before them, and a total at the top."""

    def sums_up(place: int, run: slice, prior: float) -> bool:
        name, weight = _statistic([v[place] for v in numbers], [v[run] for v in numbers], prior)
        return name in ("sum", "mean") and weight > ENOUGH + 1

    for cells in columns[:3]:
        places = np.flatnonzero(cells.where(SUMMARY_WORD.search)).tolist()
        runs = [slice(a + 1, b) for a, b in pairwise([-1, *places[:20]]) if b > a + 2]
        if 2 * sum(sums_up(run.stop, run, FAMILIAR_LABEL) for run in runs) >= len(runs) > 0:
            yield from places
    full_marks = columns[0].shape(0) == "Points Possible"  # over the students in a gradebook
    if full_marks or sums_up(0, slice(None, 0, -1), min(_label(columns, 0), ODD_LABEL)):
        yield 0


def _label(columns: list[Cells], place: int) -> float:
    """Weigh a label that no row above has: a familiar word, or one out of place."""
    labelled = [cells for cells in columns[:3] if not is_value(cells.shape(place))]
    new = {c: c.shape(place) for c in labelled if c.codes[place] not in c.codes[:place]}
    once = [label for c, label in new.items() if c.codes[place] not in c.codes[place + 1 :]]
    familiar = any(SUMMARY_WORD.search(label) or label in ("n", "N") for label in once)
    odd = any(is_word(label) if c.holds_amounts else not label for c, label in new.items())
    # So is a new value in a first column of a few categories.
    odd |= columns[0] in new and not columns[0].numbers and 3 * len(columns[0].known) <= place + 3
    total = place == len(columns[0].rows) - 1 and any(map(TOTAL.fullmatch, once))
    return FAMILIAR_LABEL * familiar + ODD_LABEL * (odd + total)


def _statistic(row: list[float], above: list[Floats], prior: float) -> tuple[str, float]:
    """Name the statistic that a row gives, and add its evidence to that of a label or a gap."""
    filled = [(value, pool) for value, pool in zip(row, above, strict=True) if np.isfinite(value)]
    # A value that hundreds of rows share says nothing, and its column is slow to test.
    filled = [(value, pool) for value, pool in filled if np.sum(pool[-9999:] == value) < 500]
    weights = {"": prior}  # for any statistic that no column has matched yet
    mismatch = MISMATCH if prior else -math.inf  # With no label or gap, all columns must agree.
    for value, pool in filled:
        if max(weights.values()) >= 0:
            matches = _matches(value, pool)
            weights = dict.fromkeys(matches, weights[""]) | weights
            weights = {name: w + matches.get(name, mismatch) for name, w in weights.items()}
    if weights[name := max(weights, key=weights.__getitem__)] < prior:
        return "", prior + MISMATCH
    # An observation that is repeated equals the extremes just as the first one did.
    repeated = np.all([pool == value for value, pool in filled], axis=0).any()
    return name, min(weights[name], prior + ODD_VALUE) if repeated else weights[name]


@np.errstate(all="ignore")  # A statistic that overflows matches nothing.
def _matches(value: float, above: Floats) -> dict[str, float]:
    """Name the statistics that equal `value` to the digits shown, each with its evidence."""
    above = above if np.isfinite(above).all() else above[np.isfinite(above)]
    if (n := len(above)) < 2:
        return {}
    total, low, high = above.sum(), above.min(), above.max()
    squares = np.einsum("i,i", deviations := above - total / n, deviations)
    digits = len(np.format_float_positional(value, 12, fractional=False).partition(".")[2])
    step = 10.0**-digits
    # Finding a median is slow, so first see whether the value is in the middle at all.
    central = (above < value - step).sum() <= n / 2 >= (above > value + step).sum()
    exact = {"sum": total, "mean": total / n, "median": np.median(above) if central else np.nan}
    exact |= {"SD": math.sqrt(squares / (n - 1)), "population SD": math.sqrt(squares / n)}
    exact |= {"minimum": low, "maximum": high, "count": n}
    names = [name for name in exact if abs(exact[name] - value) <= 0.501 * step]
    # It is no surprise if a series goes on: 5, 5, 5 or 0, 1, 2, 3 or 1, 1, 2, 4, 8.
    if not names or abs(value - above[-1]) <= step or (n > 2 and 2 * above[-1] == value):
        return dict.fromkeys(names, 0.5)
    # An ordinary value has no more digits than those above it, and lies near their range.
    finer = digits > 0 and np.allclose(above, above.round(digits - 1), rtol=1e-13, atol=0)
    outside = n > 3 and abs(value - (low + high) / 2) > high - low
    chance = max(np.mean(above == value), 2 * step / (np.ptp([low, high, value]) + 2 * step))
    return dict.fromkeys(names, ODD_VALUE * (finer + int(outside)) - math.log10(chance))
