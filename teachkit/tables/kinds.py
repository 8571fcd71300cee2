"""Settle what a column holds: numbers, dates, times, true and false, or text."""

import re
import unicodedata

import numpy as np
import pandas as pd

from teachkit.support.errors import listing
from teachkit.tables import cells as spelling
from teachkit.tables.cells import CODE, NUMBER, NUMBER_WITH, WITH_UNIT, Cells, as_text
from teachkit.tables.dates import read_dates
from teachkit.tables.decimals import doubt_decimal
from teachkit.tables.options import Options

MOST_DOSES = 5  # A few values that repeat, such as 10 mg and 20 mg, make good categories.
_LONG = re.compile(r"\d{16,}")  # more digits than a float holds


def is_plain(cells: Cells, decimal: str) -> bool:
    """Is every cell missing, or a number that pandas' parser reads with nothing lost?"""
    if not cells.holds_amounts or cells.shapes != cells.written or _codes(cells).any():
        return False
    return cells.all(NUMBER_WITH[decimal]) and cells.all(re.compile(r"[-+.,0-9eE]+"))


def amounts(values: pd.Series, decimal: str) -> pd.Series:
    """Return the number in each cell, without its unit, or NaN if it has none."""
    if values.dtype != object:
        return values
    respelling = str.maketrans({**dict.fromkeys(".,'’ \xa0\u202f"), decimal: ".", "−": "-"})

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
        return _text(cells, set() if cells.verbatim else cells.marks, options)
    if cells.holds_amounts:
        values = _numbers(cells, decimal, options)
    elif cells.mostly(spelling.DATE):
        dates = read_dates(cells, _text(cells, cells.marks, options), options)
        values = _unless_strays(cells, dates, "a date like the rest", options)
    elif cells.all(spelling.TIME):
        times = pd.to_timedelta(_text(cells, cells.marks, options), errors="coerce")
        values = _unless_strays(cells, times, "a time", options)
    elif cells.all(re.compile("(?i)true|false")):
        values = pd.Series(cells.where(lambda shape: shape.lower() == "true"), cells.rows)
        values = values.astype("boolean").where(cells.filled) if cells.marks else values
    else:
        return _categories(cells, cells.marks & missing, options)
    if marks := sorted(cells.marks - {""}):
        options.note(f"Read {listing(marks)} as missing in", cells.name)
    return values


def _text(cells: Cells, missing: set[str], options: Options) -> pd.Series:
    text = cells.values.map(as_text) if cells.holds_amounts or "9" in cells.shapes else cells.values
    text = text if cells.shapes == cells.written else text.map(spelling.tidy)
    absent = cells.where({"", *missing}.__contains__)
    return text.mask(
        absent | text.isin(options.missing) if options.missing else absent
    ).infer_objects()


def _unless_strays(cells: Cells, values: pd.Series, wanted: str, options: Options) -> pd.Series:
    """Return the values, or the text if some cells gave none."""
    if not (strays := values.isna().to_numpy() & cells.filled).any():
        return values
    text = _text(cells, cells.marks, options)
    if not (strays := strays & text.notna().to_numpy()).any():
        return values
    marks = sorted({*text[strays], *options.missing})
    advice = f", or add missing={marks}" if len(marks) <= 12 else ""
    options.note(
        f"Kept {cells.name!r} as text, because {cells.cite(strays)} is not {wanted}. "
        f"If that is a slip, correct the file{advice}."
    )
    # Spelt plainly, the numbers let tk.lm point to the word among them.
    return text.mask(values.notna(), values.map(as_text)) if cells.holds_amounts else text


def _codes(cells: Cells) -> np.ndarray:
    """Find the cells that would lose a leading zero, or their last digits, as numbers."""
    whole = all(map(str.isdigit, cells.written)) and not cells.stored_as_text
    return cells.where(
        lambda shape: CODE.fullmatch(shape) or (not whole and _LONG.fullmatch(shape))
    )


def _numbers(cells: Cells, decimal: str | None, options: Options) -> pd.Series:
    name, numbers, codes = cells.name, cells.amounts, _codes(cells)
    if cells.stored_as_text:  # Only on purpose would it have both 1.1 and 1.10.
        codes |= (numbers.duplicated() & ~cells.values.duplicated() & numbers.notna()).to_numpy()
    if codes.any() and name not in options.numbers:
        advice = f"If it holds amounts, add numbers={sorted({name, *options.numbers})}."
        options.note(
            f"Kept {name!r} as text, because {cells.cite(codes)} looks like a code. {advice}"
        )
        return _text(cells, cells.marks, options)
    if decimal is None:
        doubt_decimal(cells, options)
    if not cells.all(NUMBER) and not _takes_unit_off(cells, options):
        numbers = numbers.where(cells.where(NUMBER.fullmatch))
    if (values := _unless_strays(cells, numbers, "a number", options)) is not numbers:
        return values
    written = "".join(parts[3] for parts in map(WITH_UNIT.fullmatch, cells.known) if parts)
    if decimal == "," and "," in written:
        options.note("Read decimal commas in", name)
    if re.search(rf"[^-+−\w{decimal}]", written):
        options.note("Read thousands separators in", name)
    if re.search(r"(?i)(\b|_)date(\b|_)", name) and numbers.between(20_000, 60_000).any():
        options.note("Kept as numbers what may be Excel's codes for dates, in", name)
    if options.missing:  # -999 also means -999.0.
        marks = amounts(
            pd.Series(sorted(filter(NUMBER.fullmatch, options.missing)), dtype=object),
            decimal or ".",
        )
        numbers = numbers.mask(numbers.isin(marks))
    whole = not re.search(f"[{decimal}eEi]", written) and numbers.abs().max() < 2**53
    return numbers.astype("int64") if whole and (numbers % 1 == 0).all() else numbers


def _takes_unit_off(cells: Cells, options: Options) -> bool:
    parts = filter(None, map(WITH_UNIT.fullmatch, cells.known))
    units = {part[0]: part[2] + (part[4] or "").strip() for part in parts}
    examples = {
        unit: cells.where(shape.__eq__)
        for unit, shape in {u: s for s, u in units.items() if u}.items()
    }
    name, distinct = cells.name, cells.amounts.nunique()
    insisted = name in options.numbers
    if not examples or (
        not insisted and (len(examples) > 3 or cells.where(units.get).mean() < 0.2)
    ):
        return False
    found = listing(map(cells.cite, examples.values()), quote=False)
    if not insisted and distinct <= MOST_DOSES and distinct < cells.amounts.count():
        options.note(f"To take the unit off {found}, add numbers={[name]}.")
        return False
    if len(examples) > 1 or re.search(r"[()]|-$", min(examples)):
        advice = "Write plain numbers in one unit, such as -12.5, in the file, or add {text}."
        options.doubt(name, f"mixes units or signs: {found}", advice)
    elif not insisted:
        advice = "Add {numbers} to take the unit off, or {text} to keep the cells as they are."
        options.doubt(name, f"has units or signs in its cells, such as {found}", advice)
    return True


def _categories(cells: Cells, missing: set[str], options: Options) -> pd.Series:
    if missing:
        options.note(f"Read {listing(sorted(missing))} as missing in", cells.name)
    if kept := sorted(cells.marks - missing - options.missing - {""}):
        advice = f"If it means missing, add missing={sorted({*kept, *options.missing})}."
        options.note(f"Kept {listing(kept)} as a category of {cells.name!r}. {advice}")
    seen: dict[str, str] = {}
    for word in cells.known if len(cells.known) <= 1000 else []:
        twin = seen.setdefault(unicodedata.normalize("NFKC", word).casefold().rstrip("."), word)
        if twin != word:
            both = listing([cells.cite(cells.where(w.__eq__)) for w in (twin, word)], quote=False)
            options.note(f"Kept {both} as different categories of {cells.name!r}.")
            break
    return _text(cells, missing, options)
