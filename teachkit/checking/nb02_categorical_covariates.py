"""Exercises of notebook 02: dummy variables and reference levels, on the births."""

from collections.abc import Iterable

import pandas as pd

from teachkit.checking.course_data import births, births_fit
from teachkit.checking.kinds import Choice, Function, Mistake, Model, Value
from teachkit.datasets import load
from teachkit.model.fitting import lm
from teachkit.support.arrays import Floats

WHITE_FIRST = 'relevel(race, ref = "white")'


def _smoking_sum(intercept: int, dummy: int) -> float:
    return float(births_fit().coef.to_numpy() @ [intercept, dummy])


def _dummies(column: pd.Series, levels: Iterable[str]) -> pd.DataFrame:
    return pd.DataFrame({level: (column == level).astype(int) for level in levels})


def _race_dummies(*levels: str) -> pd.DataFrame:
    return _dummies(births()["race"], levels)


def _race_coef(term: str = WHITE_FIRST) -> Floats:
    return births_fit(f"bwt_grams ~ {term}").coef.to_numpy()


def _code_coef() -> Floats:
    return lm("bwt ~ race", load("birthwt")).coef.to_numpy()


def _coded(column: pd.Series, reference: str) -> pd.DataFrame:
    return _dummies(column, sorted(set(column) - {reference}))


def _columns_and_references() -> list[tuple[pd.Series, str]]:
    return [
        (pd.Series(["oak", "ash", "elm", "ash", "oak", "elm", "oak"]), "elm"),
        (pd.Series(["west", "north", "south", "east", "north", "west"], range(11, 17)), "west"),
        (pd.Series(["yes", "no", "no", "yes", "no"]), "no"),
    ]


EXERCISES = [
    Value(
        "births_smoker_count",
        lambda: (births()["mother_smokes"] == "Yes").sum(),
        [
            Mistake(
                "non_smokers",
                lambda: (births()["mother_smokes"] == "No").sum(),
                'That is how many did not smoke. Count the level "Yes".',
            ),
            Mistake(
                "every_row",
                lambda: len(births()),
                "That is every mother. len() and .count() count all the rows, whatever is in "
                "them; try .value_counts().",
            ),
            Mistake(
                "old_code",
                lambda: (births()["mother_smokes"] == 1).sum(),
                'Nothing matched. The column now holds "No" and "Yes", with capital letters, '
                "and no longer 0 and 1.",
            ),
        ],
        tolerance=0,
        nudge='Count the rows in which mother_smokes is "Yes", and give only that number.',
    ),
    Value(
        "births_smokers_mean",
        lambda: _smoking_sum(1, 1),
        [
            Mistake(
                "difference",
                lambda: _smoking_sum(0, 1),
                "That is the difference between the two groups, and no baby weighs less than "
                "nothing. What is it a difference from?",
            ),
            Mistake(
                "reference",
                lambda: _smoking_sum(1, 0),
                "That is the intercept, the mean where the dummy is 0: the non-smokers. For "
                "smokers the dummy is 1.",
            ),
            Mistake(
                "sign_reversed",
                lambda: _smoking_sum(1, -1),
                "That makes the smokers' babies the heavier ones. The coefficient is already "
                "negative, so add it as it is.",
            ),
        ],
        nudge="Write down the fitted equation, and put in 1 for the dummy.",
    ),
    Choice(
        "births_smoking_meaning",
        "d",
        {
            "a": (
                "causal",
                "That is a claim about cause. These mothers were observed, not assigned to "
                "smoke, and the groups may differ in other ways too.",
            ),
            "b": (
                "every_baby",
                "Look at the box plot: the groups overlap widely. The coefficient compares "
                "their means, not individual babies.",
            ),
            "c": (
                "against_overall_mean",
                "A dummy's coefficient compares its level with the reference level, not with "
                "everybody. Which rows have a dummy of 0?",
            ),
        },
    ),
    Value(
        "births_race_dummies",
        lambda: _race_dummies("black", "other"),
        [
            Mistake(
                "all_levels",
                lambda: _race_dummies("black", "other", "white"),
                "You have a column for every level. The reference needs none: it is the rows "
                "where all the other dummies are 0.",
            ),
            Mistake(
                "black_reference",
                lambda: _race_dummies("other", "white"),
                "These columns make black the reference. The level that you leave out is the "
                "reference, so leave out white.",
            ),
            Mistake(
                "other_reference",
                lambda: _race_dummies("black", "white"),
                "These columns make other the reference. White should be the level with no column.",
            ),
            Mistake(
                "nothing_matched",
                lambda: _race_dummies("Black", "Other"),
                'Every entry is 0, so nothing matched. The levels in births["race"] are words, '
                "in lower case.",
            ),
        ],
        tolerance=0,
        nudge="Each column has a row for every birth: 1 where race equals its level, or else 0.",
    ),
    Value(
        "births_race_differences",
        lambda: pd.Series(_race_coef()[1:], ["raceblack", "raceother"]),
        [
            Mistake(
                "codes_as_numbers",
                lambda: _code_coef()[1],
                "That single slope comes from treating the codes 1, 2 and 3 as a quantity. Use "
                "births, where race holds words, and you will get two coefficients.",
            ),
            Mistake(
                "codes_with_intercept",
                _code_coef,
                "Those are an intercept and one slope, so race went in as the numbers 1, 2 and "
                "3. Use births, where race holds words.",
            ),
            Mistake(
                "alphabetical_reference",
                lambda: pd.Series(_race_coef("race")[:0:-1], ["racewhite", "raceother"]),
                "Those are differences from black, which comes first alphabetically. Make white "
                "the reference.",
            ),
            Mistake(
                "alphabetical_in_order",
                lambda: _race_coef("race")[1:],
                "Those compare other and white with black, the alphabetical reference. Choose "
                "white as the reference and fit again.",
            ),
            Mistake(
                "sign_reversed",
                lambda: -_race_coef()[1:],
                "The subtraction is the wrong way round. A coefficient is its own level's mean "
                "minus the reference level's.",
            ),
            Mistake(
                "swapped",
                lambda: _race_coef()[:0:-1],
                "Check the order: black comes first, and then other.",
            ),
            Mistake(
                "group_means",
                lambda: _race_coef()[0] + _race_coef()[1:],
                "Those are the two groups' means. A coefficient is the difference between such a "
                "mean and the reference level's.",
            ),
            Mistake(
                "with_intercept",
                _race_coef,
                "The last two are the differences asked for. The first is the intercept, the "
                "mean of the reference level.",
                accepted=True,
            ),
        ],
        nudge="Fit race alone, with white as the reference, and leave out the intercept's value.",
    ),
    Choice(
        "births_new_reference",
        "a",
        {
            "b": (
                "fit_changes",
                "Whichever level is the reference, the model can still give each group its own "
                "mean. So would any baby's fitted value move?",
            ),
            "c": (
                "intercept_fixed",
                "The intercept is the mean of the reference level, not of all the babies, so it "
                "moves when the reference does.",
            ),
            "d": (
                "nothing_changes",
                "Each coefficient is a comparison with the reference. With another reference, "
                "they are other comparisons.",
            ),
        },
    ),
    Function(
        "births_dummy_function",
        _coded,
        [
            Mistake(
                "all_levels",
                lambda column, _: _dummies(column, sorted(set(column))),
                "Your function makes a column for every level. Skip the one that equals reference.",
            ),
            Mistake(
                "always_first_level",
                lambda column, _: _coded(column, min(column)),
                "Your function always leaves out the first level in alphabetical order. It "
                "should leave out whichever level it is given as reference.",
            ),
            Mistake(
                "inverted",
                lambda column, reference: 1 - _coded(column, reference),
                "Your 0s and 1s are the wrong way round. A dummy is 1 where the column equals "
                "its level.",
            ),
            Mistake(
                "returns_inside_loop",
                lambda column, reference: _coded(column, reference).iloc[:, :1],
                "Only the first dummy comes back. Is return indented inside the loop? It should "
                "run once the loop has finished.",
            ),
            Mistake(
                "only_last_level",
                lambda column, reference: _coded(column, reference).iloc[:, -1:],
                "Only the last dummy comes back, so each turn of the loop overwrites the one "
                "before. Start the table before the loop, and name each column after its level.",
            ),
        ],
        cases=_columns_and_references,
        nudge="Find the levels from the column itself, and name each dummy after its level.",
    ),
    Model(
        "births_two_categories",
        lambda: births_fit(f"bwt_grams ~ mother_smokes + {WHITE_FIRST}"),
        [
            Mistake(
                "alphabetical_reference",
                lambda: births_fit("bwt_grams ~ mother_smokes + race"),
                "The covariates are right, but black is the reference level of race. Use "
                "relevel to make it white.",
            ),
            Mistake(
                "codes_as_numbers",
                lambda: lm("bwt ~ smoke + race", load("birthwt")),
                "race has a single slope, so its codes were treated as a quantity. Use births, "
                "where it holds words.",
            ),
            Mistake(
                "race_only",
                lambda: births_fit(f"bwt_grams ~ {WHITE_FIRST}"),
                "Smoking is missing from the model. Join the two covariates with +.",
            ),
            Mistake(
                "interaction",
                lambda: births_fit(f"bwt_grams ~ mother_smokes * {WHITE_FIRST}"),
                "A * gives smoking a different coefficient in each race category. For one "
                "coefficient shared by all three, use +.",
            ),
        ],
        same_coefficients=True,
        nudge="It needs an intercept, one dummy for smoking and two for race.",
    ),
]
