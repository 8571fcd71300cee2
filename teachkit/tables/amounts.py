"""Read a column of amounts, never guessing between 1,234.5 and 1.234,5."""

import re

import numpy as np
import pandas as pd

from teachkit.support.errors import listing
from teachkit.tables.cells import AMOUNT, NUMBER, NUMBER_WITH, Cells
from teachkit.tables.options import Options

# 1,234 and 1.234 are each either a little over one or a little over a thousand.
TWO_WAYS = re.compile(r"[-+−–]?[1-9]\d{0,2}[.,]\d{3}")
# Not surely amounts: the choices 1,2, section 1.2, and the months 01.2024 and 2024.10.
MAYBE_LABEL = re.compile(r"9[.,]9|(?!0\.)\d\d?\.\d{4}|\d{4}\.\d\d?")
MAYBE_TIME = re.compile(r"(?!0\.)\d\d?\.\d*")  # 9.30, where decimal commas are the custom
# As a float, a code would lose its first zero or its last digit.
CODE = re.compile(r"0\d+|0\d\.\d{4}|[-+]?(\d{16,}|\d+([.,]\d{3}){5,})")


def decimal_marks(columns: list[Cells], sep: str, given: str | None) -> list[str]:
    """Return the decimal mark of each column, or "" where it is in doubt."""
    label = MAYBE_TIME if sep == ";" else MAYBE_LABEL
    sure = [set(_proofs([n for n in c.numbers if not label.fullmatch(n)])) for c in columns]
    in_file = {given} if given else set().union(*sure)

    def decide(numbers: list[str], surely: set[str]) -> str:
        proved, two_ways = _proofs(numbers), "".join(filter(TWO_WAYS.fullmatch, numbers))
        if len(proved) > 1 or surely or (proved and not given and sep not in proved):
            return min(proved) if len(proved) == 1 else ""
        # Beside 2.5, a label such as 1,2 stays text. And a quoted "2,5" says little about 3.142.
        if len(in_file) == 1 and (given or sep not in in_file or "." not in two_ways):
            return min(in_file)
        # Between tabs or spaces, 3.142 is in doubt only beside the likes of 980.
        usual = sep == "," or (sep != ";" and all(map(TWO_WAYS.fullmatch, numbers)))
        return "" if proved or (two_ways and (in_file or "," in two_ways or not usual)) else "."

    return list(map(decide, (cells.numbers for cells in columns), sure))


def _proofs(numbers: list[str]) -> dict[str, str]:
    """For each decimal mark, find a shape that would be no number with the other."""
    pairs = (".", NUMBER_WITH[","]), (",", NUMBER_WITH["."])
    return {mark: n for mark, other in pairs for n in numbers[::-1] if not other.fullmatch(n)}


def is_plain(cells: Cells, decimal: str) -> bool:
    """Is every cell missing, or a number that pandas' parser reads with nothing lost?"""
    whole = not cells.marks and cells.all(r"9\d{0,17}")
    plain = rf"(?!({CODE.pattern})$)(?=[-+.,0-9eE]+$){NUMBER_WITH[decimal].pattern}"
    return cells.holds_amounts and not cells.padded and (whole or cells.all(plain))


def to_floats(values: np.ndarray, decimal: str) -> np.ndarray:
    """Return the number in each cell, without its unit, or NaN if it has none."""
    decimal = decimal or "."
    plainly = str.maketrans(f"{decimal}−–", ".--", ".,'’ \xa0\u202f".replace(decimal, ""))

    def to_float(cell: str) -> float:
        parts = AMOUNT.fullmatch(cell.strip())
        if not parts or not NUMBER_WITH[decimal].fullmatch(parts["number"]):
            return np.nan
        return float(parts["number"].translate(plainly)) * (-1 if parts["sign"] else 1)

    codes, distinct = pd.factorize(values)
    return np.array([to_float(c) if isinstance(c, str) else c for c in distinct], float)[codes]


def read_amounts(cells: Cells, options: Options) -> np.ndarray:
    """Return the numbers, with NaN for each cell that is none, or the text if these are codes."""
    name, numbers, written = cells.name, cells.amounts, "".join(cells.numbers)
    if cells.values.dtype == object and name not in options.numbers:
        codes = cells.where(CODE.fullmatch)
        if "." in written and cells.all(r"[\d.]+") and not cells.padded:  # 1.1 and 1.10, as text
            codes |= pd.Index(numbers).duplicated() & ~pd.Index(cells.text(())).duplicated()
        if (codes := codes & cells.filled).any():
            advice = f"If it holds amounts, add numbers={sorted({name, *options.numbers})}."
            options.note(f"Kept {name!r} as text: {cells.cite(codes)} looks like a code. {advice}")
            return cells.text(cells.marks | options.missing)
    if not cells.decimal:
        _doubt_decimal(cells, options)
    if not cells.all(NUMBER) and not _takes_unit_off(cells, options):
        numbers = np.where(cells.where(NUMBER.fullmatch), numbers, np.nan)
    if cells.decimal == "," and "," in written and pd.notna(numbers).any():
        options.note("Read decimal commas in", name)
    if re.search(rf"[^-+−–\w{cells.decimal}]", written) and pd.notna(numbers).any():
        options.note("Read thousands separators in", name)
    if re.search(r"(?i)(\b|_)date(\b|_)", name) and cells.all("99999|9") and numbers[0] > 20_000:
        options.note("Kept as numbers what may be Excel's codes for dates, in", name)
    whole = not re.search(f"[{cells.decimal}eEi]", written) and abs(numbers).max() < 2**53
    return numbers.astype("int64") if whole and (numbers == numbers.round()).all() else numbers


def _doubt_decimal(cells: Cells, options: Options) -> None:
    proofs = [re.compile(re.escape(shape)) for shape in _proofs(cells.numbers).values()]
    found = " and ".join(cells.cite(cells.where(p.search)) for p in proofs or [TWO_WAYS])
    mark, other = ",." if "," in found else ".,"
    cause = f", where the {mark!r} may separate {'the items of a list' if proofs else 'thousands'}"
    advice = f'Add decimal="{other}" if it does, or decimal="{mark}" if it is a decimal mark.'
    if len(proofs) > 1:
        cause, advice = "", "Use one decimal mark in the file."
    options.doubt(cells.name, f"has {found}{cause}", advice)


def _takes_unit_off(cells: Cells, options: Options) -> bool:
    parts = filter(None, map(AMOUNT.fullmatch, cells.known))
    unit_of = {part[0]: part["prefix"] + (part["unit"] or "").strip() for part in parts}
    units, name = sorted(set(unit_of.values()) - {""}), cells.name
    has_unit, found = cells.where(unit_of.get), cells.amounts[np.isfinite(cells.amounts)]
    cause = f"has units or signs in its cells ({listing(units)}), as in {cells.cite(has_unit)}"
    if name not in options.numbers and (len(units) > 3 or has_unit.mean() < 0.2):
        return False
    if name not in options.numbers and len(set(found)) < min(6, len(found)):  # 10 mg, 20 mg, ...
        options.note(f"Column {name!r} {cause}. To take them off, add numbers={[name]}.")
        return False
    if len(units) > 1 or any(unit[-1] in "()-" for unit in units):
        options.doubt(name, cause, "Write plain numbers in one unit in the file, or add {text}.")
    elif name not in options.numbers:
        options.doubt(name, cause, "Add {numbers} to take them off, or {text} to keep them.")
    return True
