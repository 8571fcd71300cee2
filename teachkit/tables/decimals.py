"""Decide each column's decimal mark, never guessing between 1,234.5 and 1.234,5.

The rules look at the shapes of the numbers in a column. docs/your-data.md states each of them.
"""

import re

from teachkit.tables.spelling import NUMBER_WITH

# 1,234 and 1.234 are each either a little over one or a little over a thousand.
TWO_WAYS = re.compile(r"[-+−–]?[1-9]\d{0,2}[.,]\d{3}")
LABEL = re.compile(
    r"""
      9[.,]9                    # the choices 1,2, or section 1.2
    | (?!0\.)\d\d?\.\d{4}       # the month 01.2024
    | \d{4}\.\d\d?              # the month 2024.10
    """,
    re.VERBOSE,
)
TIME_OF_DAY = re.compile(r"(?!0\.)\d\d?\.\d*")  # 9.30, where decimal commas are the custom


def decimal_marks(columns: list[list[str]], sep: str, given: str | None) -> list[str | None]:
    """Return the decimal mark for each column of numbers, or None where it is in doubt.

    >>> decimal_marks([["12,5", "3"], ["1.250"]], ";", None)
    [',', ',']
    >>> decimal_marks([["12", "3"], ["1.250"]], ";", None)
    ['.', None]
    """
    in_file: set[str] = set()
    for numbers in columns:
        in_file.update(sure_marks(numbers, sep))
    return [decimal_mark(numbers, sep, given, in_file) for numbers in columns]


def decimal_mark(numbers: list[str], sep: str, given: str | None, in_file: set[str]) -> str | None:
    """Return one column's decimal mark. `in_file` has the sure marks of all the columns."""
    shown = list(marks_shown(numbers))
    if len(shown) == 2:  # 1,5 and 2.5
        return None
    if sure_marks(numbers, sep):  # 12,5
        return shown[0]
    if given:
        return given
    if shown and shown[0] != sep:  # 1,5 between semicolons
        return shown[0]
    if shown:  # "1,2" between commas may be a list
        return _only_one(in_file)
    return mark_from_elsewhere(numbers, sep, in_file)


def mark_from_elsewhere(numbers: list[str], sep: str, in_file: set[str]) -> str | None:
    """Return the mark for a column that shows none, having only the likes of 980 and 1.250."""
    two_ways = [number for number in numbers if TWO_WAYS.fullmatch(number)]
    if not two_ways:  # Every number reads the same with either mark.
        return _only_one(in_file) or "."
    has_point = any("." in number for number in two_ways)
    has_comma = any("," in number for number in two_ways)
    if in_file == {","} and sep == "," and has_point:  # A quoted "2,5" says little about 3.142.
        return None
    if in_file:  # The other columns decide, if they agree.
        return _only_one(in_file)
    if has_comma or sep == ";":  # 1,250 anywhere, or 1.250 between semicolons, is read both ways.
        return None
    if sep == "," or len(two_ways) == len(numbers):  # 3.142 and 2.718, with no 980 beside them
        return "."
    return None


def marks_shown(numbers: list[str]) -> dict[str, str]:
    """Return each mark that some number needs as its decimal mark, with the first such number."""
    shown: dict[str, str] = {}
    for number in numbers:
        if not NUMBER_WITH[","].fullmatch(number):
            shown.setdefault(".", number)
        if not NUMBER_WITH["."].fullmatch(number):
            shown.setdefault(",", number)
    return dict(sorted(shown.items(), reverse=True))


def sure_marks(numbers: list[str], sep: str) -> set[str]:
    """Return the marks shown by numbers that cannot be labels."""
    label = TIME_OF_DAY if sep == ";" else LABEL
    return set(marks_shown([number for number in numbers if not label.fullmatch(number)]))


def _only_one(marks: set[str]) -> str | None:
    return next(iter(marks)) if len(marks) == 1 else None
