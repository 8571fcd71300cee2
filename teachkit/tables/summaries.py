"""Find the rows that are not observations: units, notes, totals, averages and the like.

Evidence is counted in powers of ten: 2 is something that one ordinary row in a hundred would show.
Rows are known here by their place in the table, from 0.
"""

import math
import re
from collections.abc import Iterator
from itertools import chain, compress, repeat

import numpy as np

from teachkit.support.arrays import Floats
from teachkit.tables.cells import Cells, is_word

CLOSING_ROWS = 12
ENOUGH, GAP, FAMILIAR_LABEL, ODD_LABEL = 3, 2.5, 2.5, 1.5
_UNKNOWN = "a summary of other rows"
_PROSE = re.compile(r"^[*#]|\D:|( \S+){3}")
Found = Iterator[tuple[int, str]]
FULL_MARKS = "Points Possible"  # the row over the students in a gradebook
SUMMARY_WORD = re.compile(
    r"(?i)\b((sub)?total[es]?|totaal|s[uo]mm?[ae]?|(ins)?gesamt|overall|all|means?|averages?|avg|"
    r"median|mittelwert|durchschnitt|moyenne|media|promedio|sd|s\.d|st\w*\.? ?dev\w*|variance|"
    rf"min|max|minimum|maximum|range|count|{FULL_MARKS})\b"
)


def find_odd_rows(columns: list[Cells], after_gap: np.ndarray) -> dict[int, str]:
    """Return the place of each row that is not an observation, and what it looks like."""
    if not (numbers := [cells.amounts.astype(float) for cells in columns if cells.holds_amounts]):
        return {}
    no_number = np.all([np.isnan(values) for values in numbers], axis=0)
    found = dict(_rows_of_words(columns, no_number, after_gap))
    found |= dict.fromkeys(subtotals := list(_subtotals(columns, numbers)), _UNKNOWN)
    # The closing rows may begin with the last run of subtotals, but no earlier.
    first = max([2, *(place for place in subtotals if place - 1 not in subtotals)])
    for values in numbers:
        values[[place for place in subtotals if place < first]] = np.nan
    end = len(no_number) - int(no_number[::-1].argmin())
    for start in range(max(end - CLOSING_ROWS, first), end):
        # An empty row sets something apart only if the data have none of their own.
        gap = GAP * (after_gap[start] and not after_gap[:start].any())
        block = [_evidence(numbers, start, slice(start), gap + _label(columns, start))]
        for place in range(start + 1, end) if block[0][0] > ENOUGH / 2 else []:
            label = _label(columns, place)
            block.append(_evidence(numbers, place, slice(start), 1 + label + gap * bool(label)))
        # Each statistic counts once. Among known ones an unknown one, such as a quartile, goes too.
        known = {what if what != _UNKNOWN else n: w for n, (w, what) in enumerate(block) if w > 1.5}
        if 2 * len(known) > end - start and sum(known.values()) >= ENOUGH + 1.5 * (end - start - 1):
            return found | {start + n: what for n, (_, what) in enumerate(block)}
    return found


def _rows_of_words(columns: list[Cells], no_number: np.ndarray, after_gap: np.ndarray) -> Found:
    """Judge the rows with no number in them by where they are: first, last or among the rest."""
    numeric, rows = [cells for cells in columns if cells.holds_amounts], columns[0].rows
    first, end = no_number.argmin(), len(rows) - no_number[::-1].argmin()
    worded = no_number & np.all([cells.filled for cells in numeric], axis=0)
    for place in sorted({*range(first), *np.flatnonzero(worded), *range(end, len(rows))}):
        said = [shape for cells in columns if (shape := cells.shape(place))]
        words = " ".join({cells.shape(place) for cells in numeric if cells.filled[place]})
        # A limit such as <5, or one long word such as "absent" beside other text, is data.
        data = re.match(r"[-+<>~]?\d", words) or (said[1:] and re.fullmatch(r"\w{4,}", words))
        ruled = said[1:] and not "".join(said).strip("-:")
        opens = columns[0].shape(place)
        prose = _PROSE.search(opens) or (columns[0] in numeric and is_word(opens))
        if place < first and (ruled or (words and not data)):
            yield place, f"units, or names for header={rows[place]}"
        elif all(cells.values[place] == cells.name for cells in numeric):
            yield place, "a second header"
        elif place >= end and len(columns) > 1 and (prose or len(said) == after_gap[end:].any()):
            yield place, "a note"
        elif place < end and after_gap[place] and len(numeric) > 1 and not data:
            yield from zip(range(place, len(rows)), repeat("part of another table"))
            return


def _subtotals(columns: list[Cells], numbers: list[Floats]) -> Iterator[int]:
    """Yield labelled rows if they mostly sum up the run of rows before them, or all the rest."""
    for cells in columns[:3]:
        places = np.flatnonzero(cells.where(SUMMARY_WORD.search)).tolist()
        fits: list[bool] = []
        for last, place in zip([-1, *places], places[:20], strict=False):
            pool = slice(last + 1, place) if place else slice(1, None)
            weight, what = _evidence(numbers, place, pool, ODD_LABEL)
            grand = place == last + 1 and any(fits[-1:])
            agrees = "the sum" in what or ("the mean" in what and weight > 2.1)
            fits.append(grand or agrees or cells.shape(place) == FULL_MARKS)
        if 2 * sum(fits) >= len(fits):
            yield from compress(places, chain(fits, repeat(True)))


def _label(columns: list[Cells], place: int) -> float:
    """Weigh a row's label, if no row above has it: a familiar word, or one that is out of place."""
    weight = 0.0
    for cells in (cells for cells in columns[:3] if cells.codes[place] not in cells.codes[:place]):
        shape, last = cells.shape(place), place == len(cells.rows) - 1
        weight += FAMILIAR_LABEL * bool(SUMMARY_WORD.search(shape) or shape in ("n", "N"))
        weight += bool(last and re.fullmatch("(?i)(grand )?totals?:?", shape))
        if cells.holds_amounts:
            weight += ODD_LABEL * is_word(shape)
        elif cells is columns[0]:
            weight += ODD_LABEL * (not shape or 3 * len(cells.known) <= place + 3)
    return weight


def _evidence(numbers: list[Floats], place: int, pool: slice, prior: float) -> tuple[float, str]:
    """Add a row's arithmetic to the `prior` evidence of its label or gap, and name the row."""
    unexplained = (prior * (prior > ENOUGH), _UNKNOWN)
    filled = [values for values in numbers if np.isfinite(values[place])]
    may_differ = (len(filled) - (prior < 2)) // 2 if prior else 0
    matches: list[dict[str, float]] = []
    names: list[str] = []
    for values in filled:
        matches.append(_matches(values[place], values[pool]))
        names = [n for m in matches for n in m if sum(n not in m for m in matches) <= may_differ]
        if not names and len(matches) > may_differ:
            break
    # An observation that is repeated equals the extremes just as the first one did.
    if not names or (not prior and np.all([v[pool] == v[place] for v in filled], axis=0).any()):
        return unexplained
    weights = {name: sum(match.get(name, -0.5) for match in matches) for name in names}
    name = max(weights, key=weights.__getitem__)
    return prior + max(weights[name], 0.5), f"the {name} of the rows above it"


def _matches(value: float, above: Floats) -> dict[str, float]:
    """Name the statistics that equal `value` to the digits shown, each with its evidence."""
    above = above if np.isfinite(above).all() else above[np.isfinite(above)]
    if (n := len(above)) < 2:
        return {}
    total, low, high = above.sum(), above.min(), above.max()
    spread = math.sqrt(np.einsum("i,i", deviations := above - total / n, deviations) / n)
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
    some = above[-2000:]
    finer = digits > 0 and np.allclose(some, some.round(digits - 1), rtol=1e-13, atol=0)
    if not digits and (some % 1 == 0).all() and max(high, -low) < 2**53:
        step = float(np.gcd.reduce(np.append(some, value).astype("int64")))
    outside = n > 3 and abs(value - (low + high) / 2) > high - low
    reach = max(high, value) - min(low, value) + step
    chance = max(np.mean(above == value), min(step / reach * (1 if outside else 2), 1))
    return dict.fromkeys(names, 1.7 * finer + 1.5 * outside - math.log10(chance))
