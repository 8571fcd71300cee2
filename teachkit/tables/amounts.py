"""Read a column of amounts, never guessing between 1,234.5 and 1.234,5."""

import re

import numpy as np
import pandas as pd

from teachkit.support.errors import listing
from teachkit.tables.cells import AMOUNT, CODE, NUMBER, NUMBER_WITH, Cells

# 1,234 and 1.234 are each either a little over one or a little over a thousand.
TWO_WAYS = re.compile(r"[-+−–]?[1-9]\d{0,2}[.,]\d{3}")
# Not surely amounts: the choices 1,2, section 1.2, and the months 01.2024 and 2024.10.
MAYBE_LABEL = re.compile(r"9[.,]9|(?!0\.)\d\d?\.\d{4}|\d{4}\.\d\d?")
MAYBE_TIME = re.compile(r"(?!0\.)\d\d?\.\d*")  # 9.30, where decimal commas are the custom


def settle_decimals(columns: list[Cells], sep: str, given: str | None) -> None:
    """Give each column its decimal mark, unless that is in doubt."""
    label = MAYBE_TIME if sep == ";" else MAYBE_LABEL
    sure = [set(_proofs([n for n in c.numbers if not label.fullmatch(n)])) for c in columns]
    in_file = {given} if given else set().union(*sure)
    for cells, surely in zip(columns, sure, strict=True):
        marks = set(_proofs(cells.numbers))
        two_ways = "".join(filter(TWO_WAYS.fullmatch, cells.numbers))
        # Between tabs or spaces, 3.142 is in doubt only beside the likes of 980.
        usual = sep == "," or (sep != ";" and all(map(TWO_WAYS.fullmatch, cells.numbers)))
        if len(marks) > 1 or surely or (marks and not given and sep not in marks):
            cells.decimal = min(marks) if len(marks) == 1 else ""
        # Beside 2.5, a label such as 1,2 stays text. And a quoted "2,5" says little about 3.142.
        elif len(in_file) == 1 and (given or sep not in in_file or "." not in two_ways):
            cells.decimal = min(in_file)
        elif not marks and (not two_ways or (usual and not in_file and "," not in two_ways)):
            cells.decimal = "."


def _proofs(numbers: list[str]) -> dict[str, str]:
    """For each decimal mark, find a shape that would be no number with the other."""
    pairs = (".", NUMBER_WITH[","]), (",", NUMBER_WITH["."])
    return {mark: n for mark, other in pairs for n in numbers[::-1] if not other.fullmatch(n)}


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


def read_amounts(cells: Cells) -> np.ndarray:
    """Return the numbers, with NaN for each cell that is none, or the text if these are codes."""
    name, numbers, options = cells.name, cells.amounts, cells.options
    written = "".join(cells.numbers)
    if cells.values.dtype == object and name not in options.numbers:
        codes = cells.where(CODE.fullmatch)
        if "." in written and cells.all(r"[\d.]+") and not cells.padded:  # 1.1 and 1.10, as text
            codes |= pd.Index(numbers).duplicated() & ~pd.Index(cells.text(set())).duplicated()
        if (codes := codes & cells.filled).any():
            advice = f"If it holds amounts, add numbers={sorted({name, *options.numbers})}."
            options.note(f"Kept {name!r} as text: {cells.cite(codes)} looks like a code. {advice}")
            return cells.text(cells.marks)
    if not cells.decimal:
        _doubt_decimal(cells)
    if not cells.all(NUMBER) and not _takes_unit_off(cells):
        numbers = np.where(cells.where(NUMBER.fullmatch), numbers, np.nan)
    if cells.decimal == "," and "," in written and pd.notna(numbers).any():
        options.note("Read decimal commas in", name)
    if re.search(rf"[^-+−–\w{cells.decimal}]", written) and pd.notna(numbers).any():
        options.note("Read thousands separators in", name)
    if re.search(r"(?i)(\b|_)date(\b|_)", name) and cells.all("99999|9") and numbers[0] > 20_000:
        options.note("Kept as numbers what may be Excel's codes for dates, in", name)
    whole = not re.search(f"[{cells.decimal}eEi]", written) and (numbers == numbers.round()).all()
    return numbers.astype("int64" if whole and abs(numbers).max() < 2**53 else numbers.dtype)


def _doubt_decimal(cells: Cells) -> None:
    proofs = [re.compile(re.escape(shape)) for shape in _proofs(cells.numbers).values()]
    found = " and ".join(cells.cite(cells.where(p.search)) for p in proofs or [TWO_WAYS])
    mark, other = ",." if "," in found else ".,"
    cause = f", where the {mark!r} may separate {'the items of a list' if proofs else 'thousands'}"
    advice = f'Add decimal="{other}" if it does, or decimal="{mark}" if it is a decimal mark.'
    if len(proofs) > 1:
        cause, advice = "", "Use one decimal mark in the file."
    cells.options.doubt(cells.name, f"has {found}{cause}", advice)


def _takes_unit_off(cells: Cells) -> bool:
    unit_of = {part[0]: part["prefix"] + (part["unit"] or "").strip() for part in cells.parts}
    units, name, options = sorted(set(unit_of.values()) - {""}), cells.name, cells.options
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
