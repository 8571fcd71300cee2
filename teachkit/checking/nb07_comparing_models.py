"""Exercises of notebook 07: interactions, tests and scores for choosing between models."""

import numpy as np
import pandas as pd

from teachkit.checking.course_data import (
    TREES_LOG_FORMULA,
    births_fit,
    penguins_fit,
    trees_fit,
)
from teachkit.checking.kinds import Choice, Function, Mistake, Model, Value
from teachkit.datasets import load
from teachkit.model.comparison import anova
from teachkit.model.fit import Fit
from teachkit.model.fitting import lm, ols
from teachkit.support.arrays import Floats

AGE, SMOKES, PRODUCT = "mother_age", "mother_smokesYes", "mother_smokesYes:mother_age"
LENGTHS = "body_mass_g ~ flipper_length_mm + bill_length_mm"


def _sum_of(*names: str) -> float:
    return births_fit("bwt_grams ~ mother_smokes * mother_age").coef[list(names)].sum()


def _lengths_on_shared_rows() -> Fit:
    return lm(LENGTHS, load("penguins").loc[penguins_fit().rows])


def _f_column() -> pd.Series:
    return anova(_lengths_on_shared_rows(), penguins_fit())["f_value"]


def _f(small: Fit, extra_columns: int | None = None) -> float:
    large = penguins_fit()
    extra_columns = extra_columns or small.df_residual - large.df_residual
    return (small.rss - large.rss) / extra_columns / large.sigma**2


def _t(name: str, value: float) -> float:
    table = trees_fit(TREES_LOG_FORMULA).coef_table
    return (table["estimate"][name] - value) / table["std_error"][name]


def _unexplained(y: Floats, fitted: Floats) -> float:
    return np.sum((y - fitted) ** 2) / np.sum((y - y.mean()) ** 2)


def _small_fits() -> list[tuple[Floats, Floats, int]]:
    rng = np.random.default_rng(7)
    cases = []
    for n, p in [(10, 2), (18, 5), (40, 4)]:
        X = np.column_stack([np.ones(n), rng.normal(size=(n, p - 1))])
        y = 5 + X.sum(axis=1) + rng.normal(size=n)
        cases.append((y, np.array(ols(X, y).fitted), p))
    return cases


def _log_errors(formula: str = "log(Volume) ~ log(Girth)") -> pd.Series:
    fit = trees_fit(formula)
    return fit.residuals / (1 - fit.influence()["leverage"])


def _rms(errors: pd.Series) -> float:
    return (errors**2).mean() ** 0.5


def _in_cubic_feet(log_errors: pd.Series) -> float:
    volume = load("trees")["Volume"]
    return _rms(volume - volume / np.exp(log_errors))


EXERCISES = [
    Value(
        "interaction_slope",
        lambda: _sum_of(AGE, PRODUCT),
        [
            Mistake(
                "offset_only",
                lambda: _sum_of(PRODUCT),
                "That is how much the smokers' slope differs from the non-smokers'. Add it to "
                "the slope that it differs from.",
            ),
            Mistake(
                "non_smokers",
                lambda: _sum_of(AGE),
                "That is the slope for non-smokers, the reference level. For smokers, a second "
                "term also changes with age.",
            ),
            Mistake(
                "subtracted",
                lambda: _sum_of(AGE) - _sum_of(PRODUCT),
                "You subtracted the interaction's coefficient. It is already negative, so add it.",
            ),
            Mistake(
                "dummy_added",
                lambda: _sum_of(SMOKES, PRODUCT),
                "mother_smokesYes moves the intercept, not the slope. Use the two coefficients "
                "that multiply age.",
            ),
        ],
        nudge="Put smokes = 1 into the equation, and see what multiplies age.",
    ),
    Model(
        "interaction_species",
        lambda: penguins_fit("body_mass_g ~ flipper_length_mm * species"),
        [
            Mistake(
                "parallel",
                lambda: penguins_fit("body_mass_g ~ flipper_length_mm + species"),
                "Your three lines are parallel. For a slope each, the model needs the product of "
                "the two covariates too.",
            ),
            Mistake(
                "one_intercept",
                lambda: penguins_fit("body_mass_g ~ flipper_length_mm:species"),
                "Your lines have their own slopes, but share one intercept. a:b is only the "
                "product, so species must also be a term by itself.",
            ),
            Mistake(
                "blanket_dropna",
                lambda: lm("body_mass_g ~ flipper_length_mm * species", load("penguins").dropna()),
                "The formula is right, but dropna() has removed the penguins of unknown sex, "
                "which this model can use. Give tk.lm the whole table.",
            ),
        ],
        nudge="It needs flipper length, species and their interaction.",
    ),
    Value(
        "nested_f",
        lambda: _f_column().iloc[1],
        [
            Mistake(
                "whole_column",
                _f_column,
                "That is the right table's whole column. Pick its second value with .iloc[1].",
            ),
            Mistake(
                "different_rows",
                lambda: _f(penguins_fit(LENGTHS)),
                "Your models use different rows: only the smaller one has the nine penguins of "
                "unknown sex. Drop those rows, and fit both models to what is left.",
            ),
            Mistake(
                "different_rows_right_q",
                lambda: _f(penguins_fit(LENGTHS), penguins_fit().rank - penguins_fit(LENGTHS).rank),
                "Your q is right, but the smaller model's RSS includes nine penguins that the "
                "larger one drops. Fit both to the same rows.",
            ),
            Mistake(
                "covariates_counted",
                lambda: _f(_lengths_on_shared_rows(), len(["sex", "island"])),
                "You divided by the number of extra covariates. q counts columns, and island "
                "takes more than one.",
            ),
            Mistake(
                "overall_f",
                lambda: penguins_fit().f_statistic,
                "That is the F in the larger model's summary, which compares it with the mean "
                "alone. Compare it with the model that has the two lengths.",
            ),
        ],
        nudge="Fit both models to one table with no missing sex, and give them to tk.anova.",
    ),
    Value(
        "exponent_t",
        lambda: _t("log(Height)", 1),
        [
            Mistake(
                "against_zero",
                lambda: _t("log(Height)", 0),
                "That tests whether the exponent is 0. Subtract the value that you are testing "
                "before you divide.",
            ),
            Mistake(
                "sign_reversed",
                lambda: -_t("log(Height)", 1),
                "The size is right but the sign is not. It is the estimate minus the value.",
            ),
            Mistake(
                "against_two",
                lambda: _t("log(Height)", 2),
                "That tests whether the exponent is 2, which was the value for the diameter.",
            ),
            Mistake(
                "girth_row",
                lambda: _t("log(Girth)", 1),
                "That uses the log(Girth) row. Take both numbers from the log(Height) row.",
            ),
        ],
        nudge="Put brackets round the subtraction, so that it is done before the division.",
        tolerance=2e-3,  # the table shows three decimals
    ),
    Function(
        "adjusted_r_squared",
        lambda y, fitted, p: 1 - _unexplained(y, fitted) * (len(y) - 1) / (len(y) - p),
        [
            Mistake(
                "not_adjusted",
                lambda y, fitted, p: 1 - _unexplained(y, fitted),
                "That is plain R². Multiply the unexplained share by (n - 1) / (n - p) before "
                "you take it from 1.",
            ),
            Mistake(
                "intercept_counted_twice",
                lambda y, fitted, p: 1 - _unexplained(y, fitted) * (len(y) - 1) / (len(y) - p - 1),
                "You divided by n - p - 1, as books do when p leaves out the intercept. Here p "
                "already includes it.",
            ),
            Mistake(
                "upside_down",
                lambda y, fitted, p: 1 - _unexplained(y, fitted) * (len(y) - p) / (len(y) - 1),
                "Your adjustment rewards extra columns. The fraction is upside down.",
            ),
            Mistake(
                "shares_confused",
                lambda y, fitted, p: (
                    1 - (1 - _unexplained(y, fitted)) * (len(y) - 1) / (len(y) - p)
                ),
                "The RSS over the total sum of squares is already 1 - R², so do not take it from "
                "1 before you adjust it.",
            ),
        ],
        cases=_small_fits,
        nudge="Find the RSS and the TSS first, and keep the brackets in (n - 1) / (n - p).",
    ),
    Choice(
        "aic_comparable",
        "a",
        {
            "b": (
                "different_responses",
                "Lower is better only if the two RSSs measure the same thing. What are the units "
                "of each model's residuals?",
            ),
            "c": (
                "nesting_required",
                "It is the F test that needs nested models. AIC does not, but it does need "
                "something else to be the same.",
            ),
            "d": (
                "negative_aic",
                "The log of a small RSS / n is negative, so an AIC can be too. Its sign means "
                "nothing.",
            ),
        },
    ),
    Value(
        "loo_girth",
        lambda: _in_cubic_feet(_log_errors()),
        [
            Mistake(
                "still_logged",
                lambda: _rms(_log_errors()),
                "That error is on the log scale. Turn each left-out prediction into cubic feet, "
                "then compare it with the volume.",
            ),
            Mistake(
                "error_exponentiated",
                lambda: np.exp(_rms(_log_errors())),
                "np.exp of an error in logs is a ratio, not a volume. Undo the log on the "
                "predictions, before you find the errors.",
            ),
            Mistake(
                "each_error_exponentiated",
                lambda: _rms(_log_errors().map(np.exp)),
                "np.exp of each error gives observed over predicted, not observed minus "
                "predicted. Find the predictions first, and undo the log on those.",
            ),
            Mistake(
                "nothing_left_out",
                lambda: _in_cubic_feet(trees_fit("log(Volume) ~ log(Girth)").residuals),
                "That is the error on trees that the model has seen. Use left_out_errors, not "
                "the fitted values.",
            ),
            Mistake(
                "height_kept",
                lambda: _in_cubic_feet(_log_errors(TREES_LOG_FORMULA)),
                "That is the model that also has the height. Fit a new one with log(Girth) alone.",
            ),
        ],
        nudge="Follow the cell that found the error with logs, using your new model.",
    ),
]
