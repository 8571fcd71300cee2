"""Choose the character that separates the cells of a text file, from its opening lines."""

import re
from statistics import mode

from teachkit.tables.spelling import has_letter, has_value, is_value

ONE_COLUMN = "\x1f"  # a separator that occurs in no real file
PUNCTUATION = ["\t", ";", ",", "|"]  # the semicolon comes first, since decimal commas line up too
SEPARATORS = [*PUNCTUATION, " ", ONE_COLUMN]
QUOTED_CELL = re.compile(
    r"""
      (?<![^\s,;|]) " (?:[^"\\]|""|\\.)* " (?![^\s,;|])     # "a, b"
    | (?<!\S) ' [^'\n]* ' (?!\S)                            # 'a b', between spaces
    """,
    re.VERBOSE,
)
QUOTED_WORDS = '"q"'


def simplified_lines(text: str) -> list[str]:
    """Return the filled lines, with a stand-in for each quoted cell, which may hold a separator."""

    def stand_in(quoted: re.Match[str]) -> str:
        return "0" if is_value(quoted[0][1:-1]) else QUOTED_WORDS

    lines = QUOTED_CELL.sub(stand_in, text).split("\n")
    return [line for line in lines if line.strip()]


def split(line: str, sep: str) -> list[str]:
    if sep == " ":
        return re.findall("[^ \t]+", line)
    return [cell.strip() for cell in line.split(sep)]


def choose_separator(lines: list[str]) -> str:
    """Apply three rules in turn: for a tidy table, for one among other text, and for words alone.

    >>> choose_separator(["x;y", "1,5;2,5"]), choose_separator(["Putts, 1996", "x y", "2 14"])
    (';', ' ')
    """
    for sep in PUNCTUATION:
        if splits_every_line_alike(lines, sep):
            return sep
    return separator_of_most_rows(lines) or separator_of_words(lines)


def splits_every_line_alike(lines: list[str], sep: str) -> bool:
    """Does it split every line into the same number of cells, and the first line into names?"""
    widths = {len(split(line, sep)) for line in lines}
    if len(widths) != 1 or widths == {1}:
        return False
    return all(has_letter(name) for name in split(lines[0], sep) if name)


def separator_of_most_rows(lines: list[str]) -> str | None:
    """Return the separator that gives the most rows of data, or None if none gives any.

    One that gives a header too is preferred, so long as it gives over half as many rows.
    """
    data = {sep: _rows_of_data(lines, sep) for sep in SEPARATORS}

    def number_of_rows(sep: str) -> int:
        return len(data[sep])

    best = max(SEPARATORS, key=number_of_rows)
    if not data[best]:
        return None
    contenders = [sep for sep in SEPARATORS if number_of_rows(sep) > number_of_rows(best) / 2]
    with_header = [sep for sep in contenders if _has_header(lines, sep, width=len(data[sep][0]))]
    if len(with_header) > 1 and ONE_COLUMN in with_header:
        with_header.remove(ONE_COLUMN)  # 1,5 under x,y is two cells
    return max(with_header, key=number_of_rows, default=best)


def separator_of_words(lines: list[str]) -> str:
    """With no value to go by, take the first separator that at least half of the lines have."""
    for sep in PUNCTUATION:
        if sum(sep in line for line in lines) >= len(lines) / 2:
            return sep
    if any(f"{QUOTED_WORDS} {QUOTED_WORDS}" in line for line in lines):
        return " "
    return ONE_COLUMN


def _rows_of_data(lines: list[str], sep: str) -> list[list[str]]:
    """Return the largest group of equally wide rows that hold a value."""
    rows = [split(line, sep) for line in lines]
    if sep != ONE_COLUMN:
        rows = [cells for cells in rows if len(cells) > 1]
    rows = [cells for cells in rows if has_value(cells)]
    if not rows:
        return []
    width = usual_width(rows)
    return [cells for cells in rows if len(cells) == width]


def usual_width(rows: list[list[str]]) -> int:
    """Return the commonest number of cells. A tie goes to the lower rows, not to titles."""
    return mode(len(cells) for cells in reversed(rows))


def _has_header(lines: list[str], sep: str, width: int) -> bool:
    """Does a line before the last have this many cells, with letters and no value among them?"""
    for line in lines[:-1]:
        cells = split(line, sep)
        if len(cells) == width and has_letter(line) and not has_value(cells):
            return True
    return False
