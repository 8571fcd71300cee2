"""Find the header, and the rows of data under it."""

import re
from statistics import median_low, mode

import numpy as np

from teachkit.support.errors import InputError, counted, listing
from teachkit.tables.cells import SUMMARY_WORD, has_value, is_remark, is_value, is_word, shown
from teachkit.tables.files import Sheet
from teachkit.tables.options import OPENING_ROWS, Options

Rows = dict[int, list[str]]
is_year = re.compile(r"(19|20)\d\d").fullmatch


def find_layout(sheet: Sheet, options: Options) -> tuple[list[str], np.ndarray]:
    """Return the header, with "" for a missing name, and the numbers of the rows under it."""
    if max(options.skip_rows, default=0) > (end := len(sheet.filled)):
        raise InputError(f"skip_rows has row {max(options.skip_rows)}; the file ends at row {end}.")
    for row in sorted(options.skip_rows):
        options.note(f"Left out row {row}, as skip_rows asks: {shown(sheet.cells(row))}.")
    rows = np.flatnonzero(sheet.filled) + 1
    rows = rows[(rows >= (options.header or 1)) & ~np.isin(rows, list(options.skip_rows))]
    if options.header and options.header not in rows:
        raise InputError(f"header={options.header} points at a row that is empty or skipped.")
    if not (opening := {row: sheet.cells(row) for row in rows[:OPENING_ROWS].tolist()}):
        raise InputError("The file is empty: it has no rows with anything in them.")
    valued = list(filter(has_value, opening.values())) or list(opening.values())
    width = mode(map(len, reversed(valued)))
    sample = [cells for cells in valued if len(cells) == width]
    top = options.header or _find_top(opening, sample, sheet, options)
    if above := [shown(opening[row]) for row in opening if row < top]:
        where = f"above the {'header' if options.header is None else 'data'} in row {top}"
        options.note(f"Skipped {counted(len(above), 'row')} {where}, starting {above[0]}.")
    if not len(rows := rows[rows >= top + (options.header is not False)]):
        raise InputError(f"There are no rows of data under the header in row {top}.")
    names = [""] * width if options.header is False else _names(opening[top], sample, sheet)
    if options.header is None:
        _check_is_header(top, names, opening.get(top - 1, []), sample)
    for name in (name for name in names if name and names.count(name) > 1):
        places = listing(place + 1 for place, other in enumerate(names) if other == name)
        raise InputError(f"Columns {places} share the name {name!r}. Rename one in the file.")
    if len(empty := rows[0] + 1 + np.flatnonzero(~sheet.filled[rows[0] : rows[-1]])):
        options.note(f"Skipped {counted(len(empty), 'empty row')}, from row {empty[0]}.")
    return names, _rows_that_fit(sheet, rows, len(names), options)


def _count(cells: list[str]) -> int:
    """Count the filled cells, and the empty corner over row labels."""
    return len(cells) - cells[1:].count("")


def _find_top(opening: Rows, sample: list[list[str]], sheet: Sheet, options: Options) -> int:
    """Return the row of words over the first three rows of values, or else the first full row."""
    width, usual = len(sample[0]), median_low(map(_count, sample))
    full = {row: cells for row, cells in opening.items() if 2 * _count(cells) > usual}
    full = {row: cells for row, cells in full.items() if not any(cells[width + is_remark(cells) :])}
    data = [row for row, cells in full.items() if len(cells) == width and has_value(cells)]
    start = next((row for row in data if {row + 1, row + 2} <= set(data)), min(data, default=0))
    heads = [r for r, c in full.items() if r < start and len(c) >= width - 1 and not has_value(c)]
    if not heads or options.header is False:
        return next((row for row, cells in full.items() if not is_remark(cells)), min(opening))
    # Under the header there may be units, and rows of data that have no values.
    above, step = heads[-1], min(np.diff(list(opening)))
    while above > 0 and sheet.filled[above - 1] and not is_remark(sheet.cells(above)):
        above -= step
    rivals = [row for row in heads if row > above] or heads[-1:]
    named = {row: sum(c[:1].isalpha() and is_word(c) for c in full[row]) for row in rivals}
    # Between spaces, a title may have as many words as the header. Elsewhere the upper row wins.
    return max(sorted(rivals, reverse=sheet.sep == " "), key=lambda r: named[r] + (not full[r][0]))


def _names(cells: list[str], sample: list[list[str]], sheet: Sheet) -> list[str]:
    """Allow for a header that is a comment, ends in separators, or is one name short as R's is."""
    width, names = len(sample[0]), [" ".join(name.split()) for name in cells]
    if sheet.sep == " " and is_remark(names) and len(names) == width + 1:
        return names[1:]
    parts, last = (re.split("[,;\t]", ",".join(row)) for row in (names, sample[-1]))
    if width == 1 < len(parts) == len(last) and has_value(last):
        advice = "Use Text to Columns in a spreadsheet, or remove the quotation marks round it."
        raise InputError(f"A whole row is in one cell, as in {shown(sample[-1])}.\n{advice}")
    # With commas and no quotes, an extra cell is more likely half of a number such as 1,5.
    from_r = (sheet.sep != "," or sheet.quotes_text) and len({c[0] for c in sample}) == len(sample)
    if from_r and len(names) == width - 1 and any(cells[-1] for cells in sample):
        return ["", *names]
    return names if any(names[width:]) else names[:width]


def _check_is_header(row: int, names: list[str], upper: list[str], sample: list[list[str]]) -> None:
    pairs = list(zip(names, zip(*sample[1:], strict=True), strict=False))
    # A word over values is a name, and so are years with no years under them.
    named = any(is_word(name) and not any(map(is_word, under)) for name, under in pairs)
    years = sum(bool(is_year(name)) and not is_year(under[0]) for name, under in pairs)
    if has_value(names) and not named and years < max(sum(map(is_value, names)), 2):
        cause = f"Row {row} ({shown(names)}) looks like data, not the names of the columns."
        if _count(upper) > 1:
            cause += f" The row above has {len(upper)} cells, and this one {len(names)}."
        advice = f"If the file has no header, add header=False. If it is one, add header={row}."
        raise InputError(f"{cause}\n{advice}")
    if len(upper) == len(names) > upper.count("") + 1 and not is_remark(upper):
        advice = f"Add header={row} to use the lower one, or skip_rows=[{row}] to use the upper."
        raise InputError(f"The header seems to take two rows, {row - 1} and {row}.\n{advice}")


def _rows_that_fit(sheet: Sheet, rows: np.ndarray, width: int, options: Options) -> np.ndarray:
    """Of the rows with too few or too many cells, only a note may be left out."""
    fits = ((sheet.widths >= width) & ~sheet.used[:, width:].any(axis=1))[rows - 1]
    last = rows[fits].max(initial=0)
    for place in np.flatnonzero(~fits):
        cells = sheet.cells(row := int(rows[place]))
        if len(cells) > width and not any(cells[width:]):  # Empty cells at the end do no harm.
            fits[place] = True
            continue
        cause = f"({shown(cells)}) has {counted(len(cells), 'cell')} where the header has {width}"
        apart = row > last and not sheet.filled[last]
        wordy = not has_value(cells) and (row > last or len(cells) == 1)
        note = apart or wordy or is_remark(cells) or SUMMARY_WORD.search(cells[0])
        if not last or not note or row in options.keep_rows:
            raise InputError(
                f"Row {row} {cause}.\nCorrect it in the file: look for a missing or extra "
                f"separator ({sheet.sep!r}). A missing value needs a cell too, such as NA."
            )
        options.doubt_row(row, cause)
    return rows[fits]
