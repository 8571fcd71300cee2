"""Decide between 1,234.5 and 1.234,5, or find that nothing in the file does."""

import re

from teachkit.support.errors import listing
from teachkit.tables.cells import CODE, NUMBER_WITH, WITH_UNIT, Cells
from teachkit.tables.options import Options

# 1,234 and 1.234 are each either a little over one or a little over a thousand.
TWO_WAYS = re.compile(r"[-+−–]?[1-9]\d{0,2}[.,]\d{3}")
# Not surely amounts: the choices 1,2, section 1.2, and the months 10.2024 and 2024.10.
_MAYBE_LABEL = re.compile(r"9[.,]9|\d\d?\.\d{4}|\d{4}\.\d\d?")


def decimal_marks(columns: list[Cells], sep: str, given: str | None) -> list[str | None]:
    """Return the decimal mark of each column, or None where it is in doubt."""
    numbers = [_numbers_in(cells) for cells in columns]
    proofs = list(map(_proofs, numbers))
    sure = [{mark for mark in proof if _surely_amounts(proof[mark], mark, sep)} for proof in proofs]
    in_file = {given} if given else set().union(*sure)

    def decide(shapes: list[str], proved: set[str], surely: set[str]) -> str | None:
        two_ways = "".join(filter(TWO_WAYS.fullmatch, shapes))
        if len(proved) > 1:
            return None
        if surely or (proved and proved <= in_file):
            return min(proved)
        if given or (proved and in_file == {"."} and sep == ","):
            return given or "."  # so that labels such as 1,2 stay text
        if proved:
            return None if sep in proved else min(proved)
        if not two_ways:
            return "."
        if len(in_file) == 1 and not (sep in in_file and "." in two_ways):
            return min(in_file)
        if in_file or "," in two_ways or sep == ";" or any("," in proof for proof in proofs):
            return None
        return "." if sep == "," or all(map(TWO_WAYS.fullmatch, shapes)) else None

    return [decide(*each) for each in zip(numbers, map(set, proofs), sure, strict=True)]


def _numbers_in(cells: Cells) -> list[str]:
    if not cells.holds_amounts:
        return []
    return [parts[3] for parts in map(WITH_UNIT.fullmatch, cells.known) if parts]


def _proofs(shapes: list[str]) -> dict[str, list[str]]:
    """Find the shapes that are numbers with one decimal mark, and not with the other."""
    proofs: dict[str, list[str]] = {}
    for shape in shapes:
        marks = [mark for mark, number in NUMBER_WITH.items() if number.fullmatch(shape)]
        if len(marks) == 1:
            proofs.setdefault(marks[0], []).append(shape)
    return proofs


def _surely_amounts(shapes: list[str], mark: str, sep: str) -> bool:
    if any(map(CODE.fullmatch, shapes)):
        return False
    if sep == ";":  # Decimal commas are the custom here, and 9.30 may be a time.
        return mark == "," or any(re.match(r"0\.|[-−–]|\d{3}\.|.*,", shape) for shape in shapes)
    return not all(_MAYBE_LABEL.fullmatch(shape) and shape[:2] != "0." for shape in shapes)


def doubt_decimal(cells: Cells, options: Options) -> None:
    proofs = _proofs(_numbers_in(cells))
    found = [cells.cite(cells.where(re.compile(re.escape(s[0])).search)) for s in proofs.values()]
    example = cells.cite(cells.where(TWO_WAYS.search))
    mark, other = ",." if "," in example else ".,"
    advice = f'Add decimal="{other}" if it is, or decimal="{mark}" if it is a decimal mark.'
    cause = f"has {example}, where the {mark!r} may be a thousands separator"
    if len(found) > 1:
        cause, advice = f"has {listing(found, quote=False)}", "Use one decimal mark in the file."
    elif found:
        cause = f"has {found[0]}, which may be a list and not a number"
        advice = 'Add decimal="." if it is, or decimal="," if it is a decimal mark.'
    options.doubt(cells.name, cause, advice)
