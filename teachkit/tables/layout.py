"""Find the header among the opening rows of a file."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from statistics import median_low, mode

from teachkit.support.errors import InputError, counted, did_you_mean, listing
from teachkit.tables.cells import MISSING_MARKS, is_value
from teachkit.tables.files import Row, Source
from teachkit.tables.options import Options

OPENING_ROWS = 200


@dataclass
class Layout:
    header_row: int  # 0 if there is no header
    header: list[str]  # "" where a column has no name
    names: list[str]
    opening: dict[str, list[str]]  # each column's first cells
    text_labels: set[str]  # the first column, if it is row labels that only text would preserve


def find_layout(source: Source, options: Options, notes: list[str]) -> Layout:
    """Find the names of the columns, and refuse a header that is in doubt."""
    kept = (row for row in source.rows() if any(row[1]) and row[0] not in options.skip_rows)
    rows = list(islice(kept, OPENING_ROWS + (options.header or 0)))
    if not rows:
        raise InputError("The file is empty: it has nothing but blank rows.")
    if options.header is False:
        header_row, names = 0, [""] * len(rows[0][1])
    else:
        header_row = int(options.header or _find_header(rows))
        names = dict(rows).get(header_row, [])
    if not names:
        raise InputError(f"header={header_row} points at a row that is empty or skipped.")
    above = [row for row in rows if row[0] < header_row]
    below = rows[len(above) + bool(header_row) :]
    if not below:
        raise InputError(f"There are no rows of data under the header in row {header_row}.")

    names = [unicodedata.normalize("NFC", " ".join(name.split())) for name in names]
    names = _fit_to_rows(names, below, source)
    whole = [cells for _, cells in below if len(cells) == len(names)] or [[""] * len(names)]
    opening = [list(column) for column in zip(*whole, strict=True)]
    numeric = [place for place, column in enumerate(opening) if _holds_values(column[1:])]
    if options.header is None:
        _check_is_header((header_row, names), numeric, above)
    if header_row and below[0][0] not in options.keep_rows:
        _check_is_data(below[0], numeric)
    for name, count in Counter(filter(None, names)).items():
        if count > 1:
            places = [place + 1 for place, other in enumerate(names) if other == name]
            raise InputError(
                f"Columns {listing(places)} share the name {name!r} in row {header_row}. "
                "Give each its own name in the file."
            )
    if above and options.header is None:
        notes.append(
            f"Skipped {counted(len(above), 'row')} above the header in row {header_row}, "
            f"starting {_shown(above[0][1])}."
        )
    return _named(header_row, names, opening, options)


def _named(row: int, header: list[str], opening: list[list[str]], options: Options) -> Layout:
    names = [name or f"V{place + 1}" for place, name in enumerate(header)]
    names = [
        n if given or n not in header else f"{n}_" for n, given in zip(names, header, strict=True)
    ]
    for name in sorted((options.text | options.numbers) - set(names)):
        raise InputError(
            f"There is no column called {name!r}. The file has {listing(names)}."
            f"{did_you_mean(name, names)}"
        )
    labels = row and not header[0] and len(set(opening[0])) == len(opening[0])
    counting = all(re.fullmatch(r"0|[1-9]\d*", cell) for cell in opening[0])
    text_labels = {names[0]} if labels and not counting else set()
    return Layout(row, header, names, dict(zip(names, opening, strict=True)), text_labels)


def _filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell]


def _shown(cells: list[str]) -> str:
    text = ", ".join(_filled(cells))
    return repr(text if len(text) <= 60 else f"{text[:60]}…")


def _holds_values(cells: list[str]) -> bool:
    known = [is_value(cell) for cell in cells if cell and cell not in MISSING_MARKS]
    return 2 * sum(known) > len(known)


def _is_remark(cells: list[str]) -> bool:
    return _filled(cells)[0].startswith("#") or _filled(cells)[0].endswith(":")


def _find_header(rows: list[Row]) -> int:
    """Return the number of the first row that is as full as the rows of data."""
    counts = [len(_filled(cells)) for _, cells in rows]
    usual = max(median_low(counts[len(counts) // 2 :]), min(max(counts), 2))
    for place, (number, cells) in enumerate(rows):
        corner = not cells[0] and counts[place] == len(cells) - 1  # over the row labels
        if counts[place] + corner >= usual and not _is_remark(cells):
            # A header that lacks a name or two is less full than the data under it.
            if place and any(map(is_value, cells)) and _may_head(rows[place - 1][1], cells, usual):
                return rows[place - 1][0]
            return number
    return rows[0][0]


def _may_head(names: list[str], cells: list[str], usual: int) -> bool:
    over_labels = len(names) == len(cells) - 1 or not names[0]
    return 2 * (len(_filled(names)) + over_labels) > usual


def _fit_to_rows(names: list[str], below: list[Row], source: Source) -> list[str]:
    """Allow for a separator at the end of each line, and for R's header that is one name short."""
    width = mode(len(cells) for _, cells in below)
    labels = [cells[0] for _, cells in below]
    # With commas and no quotes, an extra cell is more likely half of a number such as 1,5.
    may_be_from_r = source.sep != "," or source.data.startswith(b'"')
    if not any(names[width:]) and not any(any(cells[len(names) :]) for _, cells in below):
        return (names + [""] * width)[:width]
    if width == len(names) + 1 and may_be_from_r and len(set(labels)) == len(labels):
        return ["", *names]
    return names


def _check_is_header(header: Row, numeric: list[int], above: list[Row]) -> None:
    row, names = header
    values = [name for name in names if is_value(name)]
    years = len(values) > 1 and all(re.fullmatch(r"(19|20)\d\d", name) for name in values)
    named = any(
        n and not is_value(n) and n not in MISSING_MARKS for n in (names[i] for i in numeric)
    )
    if values and not years and not named:
        raise InputError(
            f"Row {row} ({_shown(names)}) looks like data, not the names of the columns.\n"
            f"If the file has no header, add header=False. If these are names, add header={row}."
        )
    if above and above[-1][0] == row - 1:
        upper = above[-1][1]
        if len(upper) == len(names) and len(_filled(upper)) > 1 and not _is_remark(upper):
            raise InputError(
                f"The header seems to take two rows, {row - 1} ({_shown(upper)}) and {row}.\n"
                f"Add header={row} to use the lower one, or join them into one row in the file."
            )


def _check_is_data(row: Row, numeric: list[int]) -> None:
    number, cells = row
    over_numbers = _filled([cells[place] for place in numeric if place < len(cells)])
    worded = any(cell not in MISSING_MARKS for cell in over_numbers)
    dashes = len(over_numbers) > 1 and set(_filled(cells)) == {"-"}
    if (worded or dashes) and not any(re.match(r"[-+$€£¥(<>]?\d", cell) for cell in over_numbers):
        raise InputError(
            f"Row {number} ({_shown(cells)}) looks like units or a second header row, not data.\n"
            f"Add skip_rows=[{number}] to leave it out, header={number} if it holds the names, "
            f"or keep_rows=[{number}] if it is data."
        )
