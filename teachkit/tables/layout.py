"""Find the header, and the rows of data under it."""

import re
from statistics import median_low, mode

import numpy as np

from teachkit.support.errors import InputError, counted, listing
from teachkit.tables.cells import MISSING_MARKS, NUMBER, is_value
from teachkit.tables.delimited import OPENING_ROWS
from teachkit.tables.files import Sheet
from teachkit.tables.options import Options
from teachkit.tables.summaries import SUMMARY_WORD

_YEAR = re.compile(r"(19|20)\d\d")


def find_layout(sheet: Sheet, options: Options) -> list[str]:
    """Have the sheet keep its rows of data, and return the header, with "" for a missing name."""
    if max(options.skip_rows, default=0) > (end := sheet.height):
        raise InputError(f"skip_rows has row {max(options.skip_rows)}; the file ends at row {end}.")
    for row in sorted(options.skip_rows):
        options.note(f"Left out row {row}, as skip_rows asks: {_shown(sheet.cells(row))}.")
    rows = sheet.filled[~np.isin(sheet.filled, list(options.skip_rows))]
    if not len(rows):
        raise InputError("The file is empty: it has no rows with anything in them.")
    opening = {row: sheet.cells(row) for row in rows[:OPENING_ROWS].tolist()}
    top = int(options.header or _find_top(opening, sheet.sep, options.header is None))
    if top not in rows:
        raise InputError(f"header={top} points at a row that is empty or skipped.")
    if not options.header and (above := [opening[row] for row in opening if row < top]):
        where = f"above the {'header' if options.header is None else 'data'} in row {top}"
        options.note(f"Skipped {counted(len(above), 'row')} {where}, starting {_shown(above[0])}.")
    if not len(rows := rows[rows >= top + (options.header is not False)]):
        raise InputError(f"There are no rows of data under the header in row {top}.")
    below = [sheet.cells(row) for row in rows[:OPENING_ROWS]]
    header = [""] * mode(map(len, below))
    if options.header is not False:
        header = _fit_to_rows(sheet.cells(top), below, sheet)
        numeric = [p for p in range(len(header)) if _holds_values(below[1:] or below, p)]
        if options.header is None:
            _check_is_header(top, header, opening.get(top - 1, []), below, numeric)
        _check_names(header, below)
        while len(rows) > 1 and _are_units(sheet.cells(row := int(rows[0])), numeric):
            if row in options.keep_rows:
                break
            doubt_row(sheet, row, f"looks like units, or names for header={row}", options)
            rows = rows[1:]
    _keep_rows(sheet, rows, header, options)
    return header


def doubt_row(sheet: Sheet, row: int, cause: str, options: Options) -> None:
    if row not in options.keep_rows:
        advice = "Add {skip_rows} to leave that out, or {keep_rows} if it is data."
        options.doubt(row, f"({_shown(sheet.cells(row))}) {cause}", advice)


def _shown(cells: list[str]) -> str:
    text = ", ".join(filter(None, cells))
    return repr(text if len(text) <= 60 else f"{text[:60]}…")


def _count(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _is_word(cell: str) -> bool:
    return cell not in MISSING_MARKS and not is_value(cell)


def _is_remark(cells: list[str]) -> bool:
    first = next(filter(None, cells), "")
    return first.startswith("#") or first.endswith(":")


def _holds_values(rows: list[list[str]], place: int) -> bool:
    cells = [cells[place] for cells in rows if place < len(cells)]
    return sum(map(is_value, cells)) > sum(map(_is_word, cells))


def _find_top(opening: dict[int, list[str]], sep: str, has_header: bool) -> int:
    """Return the first row of the table, under any title."""
    rows, lines = list(opening), list(opening.values())
    counts = list(map(_count, lines))
    usual = max(median_low(counts[len(counts) // 3 :]), min(max(counts), 2))
    for place, cells in list(enumerate(lines))[_after_preamble(rows, lines) :]:
        corner = not cells[0] and counts[place] == len(cells) - 1  # over the row labels
        sentence = sep == " " and counts[place] > usual
        if counts[place] + corner < usual or sentence or _is_remark(cells):
            continue
        # A header that lacks a name or two is less full than the data under it.
        names, later = lines[place - 1], lines[place + 1 :]
        heads = any(_is_word(cell) and _holds_values(later, p) for p, cell in enumerate(cells))
        over_labels = len(names) == len(cells) - 1 or not names[0]
        fits = len(names) <= len(cells) + (sep == " " and _is_remark(names))
        may_head = fits and 2 * (_count(names) + over_labels) > usual
        like_data = not heads and (over_labels or any(map(is_value, cells)))
        return rows[place - bool(place and has_header and may_head and like_data)]
    return rows[0]


def _after_preamble(rows: list[int], lines: list[list[str]]) -> int:
    """If words head the first three rows of values, go back from there to a gap or a remark."""
    valued = [len(cells) * any(map(is_value, cells)) * (not _is_remark(cells)) for cells in lines]
    runs = (p for p in range(1, len(lines)) if valued[p] and valued[p : p + 3] == [valued[p]] * 3)
    place = next(runs, 1) - 1
    if sum(map(_is_word, lines[place])) < max(_count(lines[place]), 2):
        return 0
    while place and rows[place - 1] == rows[place] - 1 and not _is_remark(lines[place - 1]):
        place -= 1
    return place


def _fit_to_rows(names: list[str], below: list[list[str]], sheet: Sheet) -> list[str]:
    """Allow for a separator at the end of each line, and for R's header that is one name short."""
    names, width = [" ".join(name.split()) for name in names], mode(map(len, below))
    if sheet.sep == " " and len(names) == width + 1 and _is_remark(names):
        return names[1:]
    if not any(names[width:]) and not any(any(cells[len(names) :]) for cells in below):
        return names[:width]
    # With commas and no quotes, an extra cell is more likely half of a number such as 1,5.
    may_be_from_r = sheet.sep != "," or sheet.quotes_text
    labelled = may_be_from_r and len({cells[0] for cells in below}) == len(below)
    return ["", *names] if labelled and width == len(names) + 1 else names


def _check_is_header(
    row: int, names: list[str], upper: list[str], below: list[list[str]], numeric: list[int]
) -> None:
    values = [place for place in numeric if is_value(names[place])]
    # Years make good names, unless there are more years under them.
    pairs = zip(names, below[0], strict=False)
    years = [name for name, cell in pairs if _YEAR.fullmatch(name) and not _YEAR.fullmatch(cell)]
    named = any(_is_word(names[place]) for place in numeric) or len(years) >= max(len(values), 2)
    if values and not named:
        unfit = f"\nRow {row - 1} has {len(upper)} cells, so it cannot name {len(names)} columns."
        raise InputError(
            f"Row {row} ({_shown(names)}) looks like data, not the names of the columns."
            f"{unfit * (_count(upper) > 1)}\n"
            f"If the file has no header, add header=False. If these are names, add header={row}."
        )
    if len(upper) == len(names) and _count(upper) > 1 and not _is_remark(upper):
        raise InputError(
            f"The header seems to take two rows, {row - 1} ({_shown(upper)}) and {row}.\n"
            f"Add header={row} to use the lower one, or join them into one row in the file."
        )


def _check_names(names: list[str], below: list[list[str]]) -> None:
    for name in filter(None, names):
        if names.count(name) > 1:
            places = listing(place + 1 for place, other in enumerate(names) if other == name)
            raise InputError(f"Columns {places} share the name {name!r}. Rename one in the file.")
    for sep in ",;\t" if len(below[0]) == 1 else "":
        parts = below[0][0].split(sep)
        if len(parts) == len(sep.join(names).split(sep)) > 1 and any(map(NUMBER.fullmatch, parts)):
            raise InputError(
                f"A whole row is in one cell, as in {_shown(below[0])}.\nSplit the rows with Text "
                "to Columns in a spreadsheet, or remove the quotation marks round them."
            )


def _are_units(cells: list[str], numeric: list[int]) -> bool:
    over_numbers = [cells[place] for place in numeric if place < len(cells)]
    ruled = _count(over_numbers) > 1 and set("".join(cells)) <= set("-:")
    words = list(filter(_is_word, over_numbers))
    has_number = any(map(is_value, over_numbers)) or any(re.match(r"[-+<>~]?\d", w) for w in words)
    # Beside other text, one long word such as "absent" is more likely a gap in the data.
    alone = len(words) == 1 and len(words[0]) > 3 and words[0].isalpha() and _count(cells) > 1
    return ruled or (bool(words) and not has_number and not alone)


def _keep_rows(sheet: Sheet, rows: np.ndarray, header: list[str], options: Options) -> None:
    """Keep the rows that fit the header. Of the others, only a note may be left out."""
    misfits = sheet.keep(rows, len(header))
    last = max(rows[~np.isin(rows, misfits)][-1:], default=0)
    for row in misfits:
        cells = sheet.cells(row)
        apart = row > last and last + 1 not in sheet.filled
        wordy = not any(map(is_value, cells)) and (row > last or len(cells) == 1)
        is_note = apart or wordy or _is_remark(cells) or SUMMARY_WORD.search(cells[0])
        cause = f"has {counted(len(cells), 'cell')} where the header has {len(header)}"
        if not last or not is_note or row in options.keep_rows:
            raise InputError(
                f"Row {row} ({_shown(cells)}) {cause}.\nCorrect it in the file: look for a missing "
                f"or extra separator ({sheet.sep!r}). A missing value needs a cell too, such as NA."
            )
        doubt_row(sheet, row, cause, options)
    between = np.arange(rows[0], rows[-1])
    if len(empty := between[~np.isin(between, sheet.filled)]):
        options.note(f"Skipped {counted(len(empty), 'empty row')}, from row {empty[0]}.")
