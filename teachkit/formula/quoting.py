"""Recognise a formula that failed only because of how it writes a column's name."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from teachkit.formula.syntax import name_node, parse
from teachkit.support.errors import InputError, listing

_RULE = (
    "A column's name takes no quotation marks, and needs a pair of backticks if it has spaces or "
    "signs in it."
)


class _Mended(NamedTuple):
    formula: str
    bare: list[str]  # the names that lacked their backticks
    in_quotes: list[str]  # those that had quotation marks


def quoting_advice(
    formula: str, columns: Sequence[str], error: InputError, build: Callable[[str], object]
) -> InputError | None:
    """Return a better error, with the formula put right, if quoting its names properly helps."""
    if "`" in formula and _error_from(parse, formula):
        # A backtick may be missing, which pairs the rest wrongly. So place them all afresh.
        mended = _mend(formula.replace("`", ""), columns)
        if _error_from(build, mended.formula):
            return None
        return InputError(
            f"The formula's backticks are not in place. {_RULE}\nWrite it as\n  {mended.formula}"
        )

    mended = _mend(formula, columns)
    names = list(dict.fromkeys(mended.bare + mended.in_quotes))
    if not names or not _is_progress(mended, error, _error_from(build, mended.formula)):
        return None
    return InputError(
        f"The formula cannot use {listing(names)} as written. {_RULE}\n"
        f"Write it as\n  {mended.formula}"
    )


def _is_progress(mended: _Mended, before: InputError, after: InputError | None) -> bool:
    """Say whether the mended formula works, or at least gets past the error that it had."""
    if after is None:
        return True
    if mended.in_quotes:  # these may well be levels, so only a formula that works is evidence
        return False
    return str(after).splitlines()[0] != str(before).splitlines()[0]


def _error_from(attempt: Callable[[str], object], formula: str) -> InputError | None:
    try:
        attempt(formula)
    except InputError as error:
        return error
    return None


def _mend(formula: str, columns: Sequence[str]) -> _Mended:
    """Write each column's name in the formula as R needs it."""
    awkward = [name for name in columns if name and name_node(name).text != name]
    # Longest first, so that "weight (kg)" is not taken for part of "weight (kg) at birth".
    awkward.sort(key=len, reverse=True)
    patterns = ["`[^`]*`"]  # already in backticks
    patterns += [rf"(?<![\w.]){re.escape(name)}(?![\w.])" for name in awkward if name in formula]
    patterns += ['"[^"]*"', "'[^']*'"]
    bare, in_quotes = [], []

    def rewrite(found: re.Match[str]) -> str:
        written, inside = found[0], found[0][1:-1]
        if written in awkward:
            bare.append(written)
            return name_node(written).text
        if not written.startswith("`") and inside in columns:
            in_quotes.append(inside)
            return name_node(inside).text
        return written

    return _Mended(re.sub("|".join(patterns), rewrite, formula), bare, in_quotes)
