"""Settle what a column holds: numbers, dates, times, true and false, or text."""

import re
import unicodedata

import numpy as np
import pandas as pd

from teachkit.support.errors import listing
from teachkit.tables.cells import CODE, DATE, NUMBER, NUMBER_WITH, TIME, WITH_UNIT, Cells, as_text
from teachkit.tables.dates import read_dates
from teachkit.tables.decimals import doubt_decimal
from teachkit.tables.options import Options

_LONG = re.compile(r"\d{16,}")  # more digits than a float holds


def is_plain(cells: Cells, decimal: str) -> bool:
    """Is every cell missing, or a number that pandas' parser reads with nothing lost?"""
    if not cells.holds_amounts or cells.shapes != cells.written:
        return False
    whole = all(map(str.isdigit, cells.written))
    lossy = any(CODE.fullmatch(s) or (_LONG.fullmatch(s) and not whole) for s in cells.known)
    return not lossy and cells.all(NUMBER_WITH[decimal]) and cells.all(re.compile(r"[-+.,0-9eE]+"))


def amounts(values: pd.Series, decimal: str | None) -> pd.Series:
    """Return the number in each cell, without its unit, or NaN if it has none."""
    if values.dtype != object:
        return values
    decimal = decimal or "."
    respelling = str.maketrans(
        {**dict.fromkeys(".,'’ \xa0\u202f"), decimal: ".", "−": "-", "–": "-"}
    )

    def amount(cell: float | str) -> float:
        parts = WITH_UNIT.fullmatch(cell.strip()) if isinstance(cell, str) else None
        if parts and NUMBER_WITH[decimal].fullmatch(parts[3]):
            return float(parts[3].translate(respelling)) * (-1 if parts[1] else 1)
        return np.nan if isinstance(cell, str) else cell

    codes, distinct = pd.factorize(values.to_numpy())
    return pd.Series(np.fromiter(map(amount, distinct), dtype=float)[codes], index=values.index)


def read_cells(cells: Cells, decimal: str | None, missing: set[str], options: Options) -> pd.Series:
    """Return the column's values. The `missing` marks are those that are missing in text too."""
    if cells.verbatim or not cells.known:
        return cells.text(set() if cells.verbatim else cells.marks, options.missing)
    if cells.holds_amounts:
        values = _numbers(cells, decimal, options)
    elif cells.mostly(DATE):
        values = _unless_strays(cells, read_dates(cells, options), "a date like the rest", options)
    elif cells.all(TIME):
        values = pd.to_timedelta(cells.text(cells.marks, options.missing))
    elif cells.all(re.compile("(?i)true|false")):
        values = pd.Series(cells.where(lambda shape: shape.lower() == "true"), cells.rows)
        values = values.astype("boolean").where(cells.filled) if cells.marks else values
    else:
        values = cells.text(missing, options.missing)
        _note_odd_categories(cells, missing, options)
    if marks := sorted(m for m in cells.marks - {""} if values[cells.where(m.__eq__)].hasnans):
        options.note(f"Read {listing(marks)} as missing in", cells.name)
    return values


def _unless_strays(cells: Cells, values: pd.Series, wanted: str, options: Options) -> pd.Series:
    """Return the values, or the text if some cells gave none."""
    if values.count() == cells.filled.sum():
        return values
    text = cells.text(cells.marks, options.missing)
    if not (strays := (values.isna() & text.notna()).to_numpy()).any():
        return values.where(text.notna())
    marks = sorted({*text[strays], *options.missing})
    few = len(marks) <= min(values.count(), 12)
    advice = f" If that means missing, add missing={marks}." if few else ""
    options.note(f"Kept {cells.name!r} as text: {cells.cite(strays)} is not {wanted}.{advice}")
    # Spelt plainly, the numbers let tk.lm point to the word among them.
    return text.mask(values.notna(), values.map(as_text)) if cells.holds_amounts else text


def _numbers(cells: Cells, decimal: str | None, options: Options) -> pd.Series:
    name, numbers = cells.name, cells.amounts
    codes = cells.where(CODE.fullmatch)
    if cells.values.dtype == object:
        codes |= cells.where(_LONG.fullmatch)
    if cells.values.dtype == object and is_plain(cells, "."):  # typed into a workbook as text
        merging = numbers.duplicated() & ~cells.values.duplicated() & numbers.notna()
        codes |= merging.to_numpy() & all(isinstance(cell, str) for cell in cells.values)
    if codes.any() and name not in options.numbers:
        advice = f"If it holds amounts, add numbers={sorted({name, *options.numbers})}."
        options.note(f"Kept {name!r} as text: {cells.cite(codes)} looks like a code. {advice}")
        return cells.text(cells.marks, options.missing)
    if decimal is None:
        doubt_decimal(cells, options)
    if not cells.all(NUMBER) and not _takes_unit_off(cells, options):
        numbers = numbers.where(cells.where(NUMBER.fullmatch))
    if (numbers := _unless_strays(cells, numbers, "a number", options)).dtype.kind == "O":
        return numbers
    written = "".join(parts[3] for parts in map(WITH_UNIT.fullmatch, cells.known) if parts)
    if decimal == "," and "," in written:
        options.note("Read decimal commas in", name)
    if re.search(rf"[^-+−–\w{decimal}]", written):
        options.note("Read thousands separators in", name)
    if re.search(r"(?i)(\b|_)date(\b|_)", name) and numbers.between(20_000, 60_000).any():
        options.note("Kept as numbers what may be Excel's codes for dates, in", name)
    if marks := list(filter(NUMBER.fullmatch, options.missing)):  # -999 also means -999.0.
        numbers = numbers.mask(numbers.isin(amounts(pd.Series(marks, dtype=object), decimal)))
    whole = not re.search(f"[{decimal}eEi]", written) and numbers.abs().max() < 2**53
    return numbers.astype("int64") if whole and (numbers % 1 == 0).all() else numbers


def _takes_unit_off(cells: Cells, options: Options) -> bool:
    parts = filter(None, map(WITH_UNIT.fullmatch, cells.known))
    unit_of = {part[0]: part[2] + (part[4] or "").strip() for part in parts}
    units, name = sorted(set(unit_of.values()) - {""}), cells.name
    has_unit = cells.where(unit_of.get)
    if name not in options.numbers and (len(units) > 3 or has_unit.mean() < 0.2):
        return False
    cause = f"has units or signs in its cells ({listing(units)}), as in {cells.cite(has_unit)}"
    if name not in options.numbers and cells.amounts.nunique() < min(6, cells.amounts.count()):
        # A few values that repeat, such as 10 mg and 20 mg, make good categories.
        options.note(f"Column {name!r} {cause}. To take them off, add numbers={[name]}.")
        return False
    if len(units) > 1 or any(unit[-1] in "()-" for unit in units):
        options.doubt(name, cause, "Write plain numbers in one unit in the file, or add {text}.")
    elif name not in options.numbers:
        options.doubt(name, cause, "Add {numbers} to take them off, or {text} to keep them.")
    return True


def _note_odd_categories(cells: Cells, missing: set[str], options: Options) -> None:
    if kept := sorted(cells.marks - missing - options.missing - {""}):
        advice = f"If it means missing, add missing={sorted({*kept, *options.missing})}."
        options.note(f"Kept {listing(kept)} as a category of {cells.name!r}. {advice}")
    seen: dict[str, str] = {}
    for word in cells.known if len(cells.known) <= 1000 else []:
        twin = seen.setdefault(unicodedata.normalize("NFKC", word).casefold().rstrip("."), word)
        if twin != word:
            both = listing([cells.cite(cells.where(w.__eq__)) for w in (twin, word)], quote=False)
            options.note(f"Kept {both} as different categories of {cells.name!r}.")
