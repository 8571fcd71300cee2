"""Settle what each column holds: numbers, dates, true and false, or text."""

import re
import unicodedata
from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from teachkit.support.errors import InputError, listing
from teachkit.tables import cells as spelling
from teachkit.tables.cells import CODE, DATE, NUMBER, NUMBER_WITH, TWO_WAYS, WITH_UNIT
from teachkit.tables.column import SAMPLE, Column
from teachkit.tables.grid import Grid
from teachkit.tables.options import Options


class Interpreter:
    """Reads the columns of one file, each in the light of the others."""

    def __init__(self, grid: Grid, options: Options, notes: list[str]) -> None:
        self.grid, self.options, self.notes = grid, options, notes
        self.as_text = options.text | grid.layout.text_labels
        self.decimals_seen: set[str] = set()
        self.marks_seen = {"NA"} if grid.quotes_text else set()
        self.done: dict[tuple[str, str], list[str]] = defaultdict(list)

    def read(self) -> pd.DataFrame:
        grid, parsed = self.grid.cells, self.grid.parsed
        columns = [Column(n, grid[n], self.options) for n in grid.columns if n not in parsed]
        for name, marks in parsed.items():
            self.decimals_seen |= {"."} if (grid[name].iloc[:SAMPLE] % 1 > 0).any() else set()
            self.marks_seen |= marks
            self._record_missing(name, marks - self.options.missing)
        for column in columns:
            if column.name not in self.as_text and column.share(NUMBER) >= 0.5:
                self.decimals_seen |= _decimals_shown(column.known).keys()
                self.marks_seen |= column.marks
        typed = {column.name: self._read(column) for column in columns}
        self.notes += [
            f"{did} {listing(names)}.{advice}" for (did, advice), names in self.done.items()
        ]
        table = pd.DataFrame({n: typed.get(n, grid[n]) for n in grid.columns}, copy=False)
        # missing=[-999] also means -999.0.
        codes = [
            float(mark) for mark in self.options.missing if spelling.PLAIN_NUMBER.fullmatch(mark)
        ]
        for name in table.select_dtypes("number").columns if codes else []:
            table[name] = table[name].mask(table[name].isin(codes))
        return table

    def _record(self, did: str, name: str, advice: str = "") -> None:
        """Gather the columns that one sentence can cover."""
        self.done[did, advice].append(name)

    def _record_missing(self, name: str, marks: set[str]) -> None:
        if marks:
            self._record(f"Read {listing(sorted(marks))} as missing in", name)

    def _read(self, column: Column) -> pd.Series:
        name = column.name
        if name in self.as_text:
            return self._text(column, set())
        if name in self.options.numbers or not column.known or column.share(WITH_UNIT) >= 0.5:
            values = self._numbers(column)
        elif column.share(DATE) >= 0.5:
            values = self._dates(column)
        elif all(cell.upper() in ("TRUE", "FALSE") for cell in column.known):
            truth = pd.array([cell.upper() == "TRUE" for cell in column.known], dtype="boolean")
            complete = len(column.known) == len(column.cells)
            values = truth.to_numpy(dtype=bool) if complete else truth
        else:
            return self._categories(column)
        self._record_missing(name, column.marks)
        return column.filled_with(values, column.known)

    def _numbers(self, column: Column) -> Any:
        name, cells = column.name, column.known
        insisted = name in self.options.numbers
        if insisted:
            cells = _without_unit(column)
        elif code := next(filter(CODE.fullmatch, cells), None):
            self.notes.append(
                f"Kept {name!r} as text, because {column.cite(code)} looks like a code. "
                f"If it holds amounts, add numbers=[{name!r}]."
            )
            return pd.array(cells, dtype="str")
        if stray := next((cell for cell in cells if not NUMBER.fullmatch(cell)), None):
            return self._not_quite_numbers(column, stray)
        decimal = self._decimal(column, cells)
        plain = spelling.in_plain_digits(cells, decimal)
        written = "".join(cells)
        if decimal == "," and "," in written:
            self._record("Read decimal commas in", name)
        if re.search(rf"[^-+−\w{decimal}]", written):
            self._record("Read thousands separators in", name)
        whole = cells and not re.search(r"[^-+\d\n]|\d{19}", "\n".join(plain))
        return np.array(list(map(int if whole else float, plain)))

    def _not_quite_numbers(self, column: Column, stray: str) -> Any:
        name, cells, found = column.name, column.known, column.cite(stray)
        advice = f"correct the file, or add missing=[{stray[:40]!r}]"
        units = {parts.group(2, 4) for parts in map(WITH_UNIT.fullmatch, column.sample) if parts}
        if column.share(NUMBER) < 0.8 <= column.share(WITH_UNIT) and len(units) <= 3:
            advice = f"add numbers=[{name!r}] to take the unit off"
            # A few values that repeat, such as 10 mg and 20 mg, make good categories.
            if len(cells) > 5 or len(cells) == len(column.sample):
                raise InputError(
                    f"Column {name!r} has units or signs inside its cells, such as {found}.\n"
                    f"Write plain numbers in the file, or {advice}, or text=[{name!r}] to keep "
                    "the cells as they are."
                )
        self.notes.append(
            f"Kept {name!r} as text, because {found} is not a number. "
            f"If the column holds amounts, {advice}."
        )
        # Spelt plainly, the numbers let tk.lm point to the word among them.
        if len(shown := _decimals_shown(cells)) == 1:
            cells = spelling.in_plain_digits(cells, *shown)
        return pd.array(cells, dtype="str")

    def _decimal(self, column: Column, cells: list[str]) -> str:
        """Decide between 1,234.5 and 1.234,5, from the column or else from the rest of the file."""
        shown, given = _decimals_shown(cells), self.options.decimal
        if len(shown) > 1 or (given and shown and given not in shown):
            found = listing([repr(cell) for cell in shown.values()], quote=False)
            raise InputError(
                f"Column {column.name!r} has {found}, so its decimal mark is not "
                f"{repr(given) if given else 'the same'} throughout. Use one mark in the file."
            )
        if given or shown:
            return given or next(iter(shown))
        unsure = next(filter(TWO_WAYS.fullmatch, cells), None)
        if unsure and len(self.decimals_seen) == 1:
            return next(iter(self.decimals_seen))
        if unsure and ("," in "".join(cells) or self.grid.sep == ";" or self.decimals_seen):
            raise InputError(
                f"In column {column.name!r}, {unsure!r} could have a decimal mark or a thousands "
                "separator, and nothing in the file settles it.\n"
                'Add decimal="," if the file writes a half as 0,5, or decimal="." if as 0.5.'
            )
        return "."

    def _dates(self, column: Column) -> Any:
        name, cells, given = column.name, column.known, self.options.dayfirst
        first = DATE.fullmatch(cells[0])
        order_matters = bool(first and first[2])
        orders = [True, False] if given is None and order_matters else [bool(given)]
        readings = {order: spelling.as_dates(cells, dayfirst=order) for order in orders}
        dayfirst = min(readings, key=lambda order: np.count_nonzero(readings[order].isna()))
        dates = readings[dayfirst]
        # pandas would take a lone "2024" or "May" for a date.
        odd = [cell for cell in cells if len(cell) < 11 and not DATE.fullmatch(cell)]
        if odd or dates.hasnans:
            found = column.cite(odd[0] if odd else cells[int(np.argmax(dates.isna()))])
            self.notes.append(
                f"Kept {name!r} as text, because {found} is not a date like the rest."
            )
            return pd.array(cells, dtype="str")
        if any(not other.hasnans and not other.equals(dates) for other in readings.values()):
            raise InputError(
                f"The dates in column {name!r}, such as {column.cite(cells[0])}, could have the "
                "day or the month first.\nAdd dayfirst=True or dayfirst=False."
            )
        if order_matters:
            self._record(f"Read dates with the {'day' if dayfirst else 'month'} first in", name)
        if re.search(r":.*(Z|[-+]\d\d:?\d\d)$", cells[0]):
            self._record("Read times as UTC in", name)
        return dates.array

    def _categories(self, column: Column) -> pd.Series:
        # Beside EU and AS, NA is a place, whatever it means elsewhere in the file.
        among_codes = all(re.fullmatch("[A-Z]{2}", cell) for cell in column.sample)
        words = self.marks_seen & spelling.MISSING_WORDS
        missing = column.marks & (
            spelling.EXCEL_ERRORS | words - ({"NA"} if among_codes else set())
        )
        if kept := sorted(column.marks - missing):
            advice = f" If it means missing, add missing={kept}."
            self._record(f"Kept {listing(kept)} as a category of", column.name, advice)
        self._record_missing(column.name, missing)
        alike: dict[str, str] = {}
        for cell in column.known if len(column.known) <= SAMPLE else []:
            other = alike.setdefault(
                unicodedata.normalize("NFKC", cell).casefold().rstrip("."), cell
            )
            if other != cell:
                self.notes.append(
                    f"Kept {column.cite(other)} and {column.cite(cell)} as different categories "
                    f"of {column.name!r}. If they are the same, spell them alike in the file."
                )
                break
        return self._text(column, missing)

    def _text(self, column: Column, missing: set[str]) -> pd.Series:
        if column.tidy and not column.absent and not missing:
            return pd.Series(column.written, index=column.rows, dtype="str", copy=False)
        cells = column.without(column.absent | missing)
        return column.filled_with(pd.array(cells, dtype="str"), cells)


def _decimals_shown(cells: list[str]) -> dict[str, str]:
    """Find the decimal marks that these cells prove, each with a cell that proves it."""
    shown, written = {}, "".join(cells)
    for mark, other in (".,", ",."):
        if mark in written or re.search(rf"\{other}\d{{3}}\{other}", "\n".join(cells)):
            fits, also_fits = NUMBER_WITH[mark].fullmatch, NUMBER_WITH[other].fullmatch
            if proof := next((cell for cell in cells if fits(cell) and not also_fits(cell)), None):
                shown[mark] = proof
    return shown


def _without_unit(column: Column) -> list[str]:
    """Take one unit off every cell. Two different units would need converting."""
    numbers = []
    units: dict[str, str] = {}
    for cell in column.known:
        parts = WITH_UNIT.fullmatch(cell)
        if not parts or parts[2] == "(" or parts[4] in (")", "-"):
            raise InputError(
                f"Column {column.name!r} has {column.cite(cell)}, which is not a number with a "
                "unit. Write it as a plain number, such as -12.5, in the file."
            )
        numbers.append(parts[1] + parts[3])
        if unit := parts[2] + (parts[4] or "").strip():
            units.setdefault(unit, cell)
    if len(units) > 1:
        found = listing([column.cite(cell) for cell in units.values()], quote=False)
        raise InputError(f"Column {column.name!r} mixes units: {found}. Convert them to one.")
    return numbers
