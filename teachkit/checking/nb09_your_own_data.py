"""Exercises of notebook 09. None depends on the student's file."""

import pandas as pd

from teachkit.checking.course_data import penguins_fit
from teachkit.checking.kinds import Choice, Function, Mistake, Model
from teachkit.datasets import load
from teachkit.model.fitting import lm

BY_YEAR = "body_mass_g ~ flipper_length_mm + factor(year)"


def _tables_with_gaps() -> list[tuple[pd.DataFrame, list[str]]]:
    penguins = load("penguins")
    survey = pd.DataFrame(
        {
            "age": [31, None, 45, 27, 52, None, 38],
            "town": ["Ely", "Rye", None, "Ely", "Rye", None, "Ely"],
            "pay": [None, 28, 35, 22, 41, 30, 33],
        }
    )
    return [
        (survey, ["age", "town"]),
        (survey, ["pay"]),
        (penguins, ["body_mass_g", "bill_length_mm", "island"]),
    ]


EXERCISES = [
    Function(
        "project_rows",
        lambda table, columns: len(table.dropna(subset=columns)),
        [
            Mistake(
                "blanket_dropna",
                lambda table, columns: len(table.dropna()),
                "You dropped rows for gaps in any column, even one that was not asked about. "
                "Look only in the columns given.",
            ),
            Mistake(
                "gaps_counted",
                lambda table, columns: len(table) - table[columns].isna().sum().sum(),
                "You took off one for every gap, so a row with two gaps is lost twice. Count rows.",
            ),
            Mistake(
                "counted_by_column",
                lambda table, columns: table[columns].dropna().count(),
                "The rows are right, but .count() gives a number for each column. Use len.",
            ),
            Mistake(
                "rows_lost",
                lambda table, columns: table[columns].isna().any(axis=1).sum(),
                "That is the number of rows lost. Return the number that are left.",
            ),
            Mistake(
                "nothing_dropped",
                lambda table, columns: len(table),
                "No rows were dropped. dropna returns a new table and leaves the old one as it "
                "was, so count the rows of the new one.",
            ),
        ],
        cases=_tables_with_gaps,
        nudge="Drop the rows with a gap in those columns, and count what remains.",
        tolerance=0,
    ),
    Model(
        "project_labels",
        lambda: penguins_fit(BY_YEAR),
        [
            Mistake(
                "year_as_number",
                lambda: penguins_fit("body_mass_g ~ flipper_length_mm + year"),
                "Year has one slope, so it is still a quantity. Mark it as labels in the formula.",
            ),
            Mistake(
                "flipper_left_out",
                lambda: penguins_fit("body_mass_g ~ factor(year)"),
                "The years are groups now, but flipper length has gone. Keep it in the formula.",
            ),
            Mistake(
                "slope_for_each_year",
                lambda: penguins_fit("body_mass_g ~ flipper_length_mm * factor(year)"),
                "That also gives each year its own flipper slope. Join the two terms with +.",
            ),
            Mistake(
                "blanket_dropna",
                lambda: lm(BY_YEAR, load("penguins").dropna()),
                "The formula is right, but dropna() has cost rows that this model can use. Give "
                "tk.lm the whole table.",
            ),
        ],
        nudge="It needs one slope for flipper length, and a dummy for each year but the first.",
    ),
    Choice(
        "project_sentence",
        "c",
        {
            "a": (
                "causal",
                "That says what changing a flat would cause. A survey compares different flats, "
                "and larger ones may differ in other ways too.",
            ),
            "b": (
                "interval_for_cases",
                "A confidence interval is our doubt about one average slope. It does not say "
                "where 95% of single flats lie.",
            ),
            "d": (
                "nothing_held_constant",
                "That describes the marginal slope, from rent ~ area. What else is in this "
                "formula?",
            ),
        },
    ),
]
