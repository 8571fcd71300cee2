"""Find totals, averages and the like. docs/your-data.md states each rule.

A row is known here by its place in the table, from 0. Labels are matched as shapes, so q9 is Q1.
"""

import re

import numpy as np

from teachkit.tables.arithmetic import Comparison
from teachkit.tables.body import Body
from teachkit.tables.spelling import is_word

CLOSING_ROWS = 12
LABEL_COLUMNS = 3
SUBTOTALS_TO_TEST = 20

_TOTAL = "(sub-?)?total(s|e|es)?|totaal|sums?|summ[ae]|somm[ae]|s[ou]ma|(ins)?gesamt"
_MEAN = "means?|averages?|avg|median|mittelwert|durchschnitt|moyenne|promedio"
_OTHER = r"overall|st\w*\.? ?dev\w*|variance|minimum|maximum"
_POSSIBLE = r"all|min|max|lowest|highest|range|count|media|mode|s\.?d|sem?|cv|iqr|quartile"
# A whole cell, such as "Mean" or "Grand total".
SUMMARY_LABEL = re.compile(rf"(?i)((.+ )?({_TOTAL})|{_MEAN}):?")
# Part of a cell, as in "Total sales" or "Class average".
SUMMARY_WORD = re.compile(rf"(?i)\b({_TOTAL}|{_MEAN}|{_OTHER})\b|^(all|min|count):?$")
# An observation may well have one of these: Max is a name, and SD is South Dakota.
POSSIBLE_SUMMARY_WORD = re.compile(rf"(?i)\b({_POSSIBLE})\b|^(n|q9):?$")
SUBTOTAL = re.compile(r"(?i)\bsub-?total")


def has_summary_word(cell: str) -> bool:
    """Has the cell a sure summary word, or a possible one?"""
    return bool(SUMMARY_WORD.search(cell) or POSSIBLE_SUMMARY_WORD.search(cell))


def find_summaries(body: Body) -> dict[int, str]:
    """Return the place of each summary row, and what it looks like."""
    labelled = labelled_rows(body) | subtotals(body)
    summaries = dict.fromkeys(labelled, "a summary of other rows")
    if is_opening_summary(body):
        summaries[0] = "a summary of the rows under it"
    summaries.update(closing_summaries(body, known=set(summaries)))
    return summaries


def labelled_rows(body: Body) -> set[int]:
    """Return the rows labelled Subtotal, or with a label such as Total that no other row has."""
    places: set[int] = set()
    for column in body.columns:
        labels = set()
        for label in column.shapes.known:
            if SUMMARY_LABEL.fullmatch(label):
                is_only_one = column.shapes.counts[label] == 1
                if is_only_one or SUBTOTAL.search(label):
                    labels.add(label)
        places.update(column.shapes.places_of(labels))
    return places


def subtotals(body: Body) -> set[int]:
    """Return a column's rows with a summary word, if half of them sum up the rows before them."""
    found: set[int] = set()
    for column in body.columns[:LABEL_COLUMNS]:
        places = np.flatnonzero(column.shapes.where(SUMMARY_WORD.search)).tolist()
        verdicts = []
        group_start = 0
        for place in places[:SUBTOTALS_TO_TEST]:
            if place - group_start >= 2:
                verdicts.append(_sums_up(body.compare(place, slice(group_start, place))))
            group_start = place + 1
        if any(verdicts) and sum(verdicts) >= len(verdicts) / 2:
            found.update(places)
    return found


def _sums_up(row: Comparison) -> bool:
    """Are half of its numbers sums, or means? The others may be such things as the year."""
    columns = max(row.columns_that_equal("sum"), row.columns_that_equal("mean"))
    return columns > 0 and columns >= len(row.numbers) / 2 and not row.is_repeat()


def is_opening_summary(body: Body) -> bool:
    """Has the first row a summary word, or an unmistakable sum or mean of the rest?"""
    if has_label(body, 0, SUMMARY_WORD):
        return True
    if body.columns[0].shapes.at(0) == "Points Possible":  # over the students in a gradebook
        return True
    row = body.compare(0, slice(None, 0, -1))  # with the rest, from the bottom up
    if _has_word_among_numbers(body, 0) and row.is_mostly("sum"):
        return True
    return row.has_unmistakable_number()


def closing_summaries(body: Body, known: set[int]) -> dict[int, str]:
    """Return the last rows, if the first of them opens a summary and all the rest continue it.

    They are compared with the rows above that first one, leaving out the summaries in `known`.
    """
    end = body.end_of_numbers()
    found = {}
    for start in range(max(end - CLOSING_ROWS, 1), end):
        above = body.places_above(start, without=known)
        first = body.compare(start, above)
        if not opens_summary(body, start, first) and not is_mean_over_sd(body, start, above):
            continue
        if is_counted_by_next_row(body, start, known):
            continue
        rest = {place: body.compare(place, above) for place in range(start + 1, end)}
        all_continue = all(continues_summary(body, start, place, rest[place]) for place in rest)
        if all_continue or is_block_under_a_gap(body, start, first):
            found[start] = _description(first)
            for place, row in rest.items():
                found[place] = _description(row)
            break
        if first.is_one_statistic_throughout() and first.has_unmistakable_number():
            found[start] = _description(first)  # Rows of data have been added under it.
    return found


def opens_summary(body: Body, place: int, row: Comparison) -> bool:
    """Is this closing row a summary by its label, by its numbers, or by a little of each?"""
    if has_label(body, place, SUMMARY_WORD):
        return True
    if row.is_one_statistic_throughout() or row.has_unmistakable_number():
        return True
    if place < 3:  # Too few rows are above it for the weaker signs to mean anything.
        return False
    after_gap = body.follows_first_gap(place)
    odd_label = has_odd_label(body, place, start=place)
    if after_gap and odd_label:
        return True
    if after_gap or odd_label or is_outside_the_categories(body, place, row):
        return row.statistic_of_most_columns() is not None or row.dwarfs_the_others()
    return False


def is_outside_the_categories(body: Body, place: int, row: Comparison) -> bool:
    """Has the row a label of its own, under ten or more rows whose labels all recur?"""
    if place < 10 or not body.text_columns:
        return False
    if all(number in range(10) for number in row.numbers):  # These match anything by chance.
        return False
    shapes = body.text_columns[0].shapes
    if shapes.counts[shapes.at(place)] > 1 or not is_word(shapes.at(place)):
        return False
    return 1 not in np.bincount(shapes.codes[:place])


def is_mean_over_sd(body: Body, place: int, above: slice | np.ndarray) -> bool:
    """In the only column of numbers, is this the mean, and the next an SD with decimals?"""
    if len(body.amounts) > 1 or place < 3 or place + 1 == len(body.rows):
        return False
    row, next_row = body.compare(place, above), body.compare(place + 1, above)
    if all(number.is_integer() for number in next_row.numbers):
        return False
    return row.is_mostly("mean") and next_row.is_mostly("SD")


def is_counted_by_next_row(body: Body, place: int, known: set[int]) -> bool:
    """A row with an ordinary label is data if the next is a sum or a mean that includes it."""
    if place + 1 == len(body.rows) or has_odd_label(body, place, start=place):
        return False
    if body.follows_first_gap(place):
        return False
    next_row = body.compare(place + 1, body.places_above(place + 1, without=known))
    return next_row.has_unmistakable_number()


def continues_summary(body: Body, start: int, place: int, row: Comparison) -> bool:
    """Is this row, under the summary at `start`, another summary and not data added later?"""
    if not body.has_number[place] or has_odd_label(body, place, start):
        return True
    if _has_label_of_the_data(body, place, start):
        return False
    # Under "Total, 44", the row "Gus, 9" is no maximum: its label would have said so.
    if len(row.numbers) == 1 and row.is_repeat() and has_odd_label(body, start, start):
        return False
    return row.statistic_of_most_columns() is not None


def is_block_under_a_gap(body: Body, place: int, row: Comparison) -> bool:
    """In a table with no labels, a sure summary under a gap takes all the later rows with it."""
    if body.text_columns or has_odd_label(body, place, start=place):
        return False
    if not body.follows_first_gap(place):
        return False
    return row.is_one_statistic_throughout() or row.has_unmistakable_number()


def has_label(body: Body, place: int, word: re.Pattern[str]) -> bool:
    """Is the word in one of the row's first cells? One that recurs is only a category."""
    for column in body.columns[:LABEL_COLUMNS]:
        label = column.shapes.at(place)
        if word.search(label) and column.shapes.counts[label] == 1:
            return True
    return False


def has_odd_label(body: Body, place: int, start: int) -> bool:
    """Has the row a possible summary word, a word where numbers belong, or no label at all?

    The rows above `start` are taken to be data.
    """
    if has_label(body, place, SUMMARY_WORD) or has_label(body, place, POSSIBLE_SUMMARY_WORD):
        return True
    if _has_word_among_numbers(body, place):
        return True
    for column in [body.columns[0], *body.text_columns[:1]]:
        if column.shapes.at(place) == "" and column.shapes.filled[:start].all():
            return True
    return False


def _has_word_among_numbers(body: Body, place: int) -> bool:
    """Has the row a word of its own in a first column of numbers?"""
    first = body.columns[0].shapes
    label = first.at(place)
    if not first.holds_amounts or not first.filled[place]:
        return False
    return is_word(label) and first.counts[label] == 1


def _has_label_of_the_data(body: Body, place: int, start: int) -> bool:
    """Is the row's first text spelt like that of some row above `start`?"""
    if not body.text_columns:
        return False
    shapes = body.text_columns[0].shapes
    return bool(shapes.filled[place]) and shapes.codes[place] in shapes.codes[:start]


def _description(row: Comparison) -> str:
    statistic = row.statistic_of_most_columns()
    return f"the {statistic} of the rows above it" if statistic else "a summary of other rows"
