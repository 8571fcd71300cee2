"""Recognise a formula that failed only because of how it writes a column's name."""

import re
from collections.abc import Callable, Sequence

from teachkit.formula.syntax import name_node
from teachkit.support.errors import InputError, listing


def quoting_advice(
    formula: str, columns: Sequence[str], error: InputError, build: Callable[[str], object]
) -> InputError | None:
    """Return a better error if it helps to put names in backticks, or take them out of quotes."""
    awkward = [name for name in columns if name in formula and name_node(name).text != name]
    # Longest first, so that "weight (kg)" is not taken for part of "weight (kg) at birth".
    bare = "|".join(map(re.escape, sorted(filter(None, awkward), key=len, reverse=True))) or "(?!)"
    found: dict[str, bool] = {}  # each name, and whether it was in quotes

    def mend(match: re.Match[str]) -> str:
        name = match["bare"] or match["quoted"]
        if name not in columns:
            return match[0]
        found[name] = not match["bare"]
        return name_node(name).text

    pattern = rf"""`[^`]*`|(?<![\w.])(?P<bare>{bare})(?![\w.])|(["'])(?P<quoted>.*?)\2"""
    mended = re.sub(pattern, mend, formula)
    if not found:
        return None
    try:
        build(mended)
    except InputError as other:
        # Quoted text may well be a level, so only a formula that then works is evidence.
        if any(found.values()) or str(other).splitlines()[0] == str(error).splitlines()[0]:
            return None
    return InputError(
        f"The formula cannot use {listing(found)} as written. A column's name takes no quotation "
        f"marks, and needs backticks if it has spaces or signs in it.\nWrite it as\n  {mended}"
    )
