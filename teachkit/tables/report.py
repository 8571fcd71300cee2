"""What the reader has to say: notes on what it tidied, and doubts that stop it."""

import sys
from collections import defaultdict

from teachkit.support.errors import InputError, listing
from teachkit.tables.options import Options

MOST_CAUSES = 12  # shown above one piece of advice


class Report:
    """Gathers every doubt, so that one message settles them all.

    A list in the advice repeats what the caller gave, because it is pasted in its place.
    """

    def __init__(self, options: Options) -> None:
        self.options = options
        self.notes: dict[str, list[str]] = defaultdict(list)  # a sentence, and its columns
        self.column_doubts: dict[str, dict[str, str]] = defaultdict(dict)  # advice, column, cause
        self.row_doubts: dict[int, str] = {}
        self.header_doubt = ""
        self.other_headers: dict[int, tuple[str, list[int]]] = {}  # row: names, rows to skip
        self.skipped_data: dict[int, str] = {}  # rows in skip_rows that look like data

    def note(self, sentence: str, *columns: str) -> None:
        self.notes[sentence].extend(columns)

    def forget_notes(self, column: str) -> None:
        """Take back what was said of a reading that is not kept after all."""
        for sentence, columns in list(self.notes.items()):
            if column in columns:
                columns.remove(column)
                if not columns:
                    del self.notes[sentence]

    def doubt_column(self, name: str, cause: str, advice: str) -> None:
        """In the advice, `{text}` and `{numbers}` stand for those options with their lists."""
        self.column_doubts[advice][name] = f"Column {name!r} {cause}."

    def doubt_row(self, row: int, cells: str, cause: str) -> None:
        if row not in self.options.keep_rows and row not in self.options.skip_rows:
            self.row_doubts[row] = f"Row {row} ({cells}) {cause}."

    def doubt_header(self, row: int, names: str, cause: str) -> None:
        self.header_doubt = f"{cause}\nAdd header={row} to take the names from {names}."

    def offer_header(self, row: int, names: str, rows_to_skip: list[int]) -> None:
        """Record that this row would do as the header too, if those under it were skipped."""
        self.other_headers[row] = names, rows_to_skip

    def refuse_if_in_doubt(self) -> None:
        paragraphs = self._about_columns()
        if self.header_doubt or self.row_doubts:
            paragraphs.insert(0, self._about_rows())
        if paragraphs:
            raise InputError("\n\n".join(paragraphs))

    def print_notes(self) -> None:
        # A terminal that cannot show a letter must not cost the student the table.
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        for sentence, columns in self.notes.items():
            note = f"{sentence} {listing(columns)}." if columns else sentence
            print(note.encode(encoding, "backslashreplace").decode(encoding))

    def _about_rows(self) -> str:
        doubted = sorted(self.row_doubts)
        skip = self.options.skip_rows.difference(self.skipped_data).union(doubted)
        keep = self.options.keep_rows.union(doubted)
        lines = []
        if self.header_doubt:
            lines.append(self.header_doubt)
        if doubted:
            lines.extend(self.row_doubts[row] for row in doubted[:MOST_CAUSES])
            lines.append(
                f"Add skip_rows={sorted(skip)} to leave that out, "
                f"or keep_rows={sorted(keep)} if it is data."
            )
        for header, (names, rows_to_skip) in sorted(self.other_headers.items()):
            advice = f"header={header}"
            skip_under = sorted(row for row in skip.union(rows_to_skip) if row > header)
            if skip_under or self.options.skip_rows:
                advice += f", skip_rows={skip_under}"
            lines.append(f"To take the names from row {header} ({names}) instead, add {advice}.")
        if doubted or self.other_headers:
            for row, cells in sorted(self.skipped_data.items())[:MOST_CAUSES]:
                lines.append(
                    f"Your skip_rows has row {row} ({cells}), which looks like data, so the new "
                    "list does not. Put it back only if you mean to lose that row."
                )
        return "\n".join(lines)

    def _about_columns(self) -> list[str]:
        paragraphs = []
        for advice, causes in self.column_doubts.items():
            text = sorted(self.options.text.union(causes))
            numbers = sorted(self.options.numbers.union(causes))
            lines = list(causes.values())[:MOST_CAUSES]
            lines.append(advice.format(text=f"text={text}", numbers=f"numbers={numbers}"))
            paragraphs.append("\n".join(lines))
        return paragraphs
