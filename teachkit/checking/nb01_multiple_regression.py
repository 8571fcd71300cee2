"""Exercises of notebook 01: multiple regression on the trees."""

import numpy as np
import pandas as pd

from teachkit.checking.course_data import TREES_FORMULA, TREES_LOG_FORMULA, trees_fit
from teachkit.checking.kinds import Choice, Function, Mistake, Model, Value

METRES_PER_FOOT = 0.3048
NEW_TREE = {"Girth": 15, "Height": 80}


def _height_slope(formula: str = TREES_FORMULA) -> float:
    return trees_fit(formula).coef["Height"]


def _exponent(name: str = "Girth") -> float:
    return trees_fit(TREES_LOG_FORMULA).coef[f"log({name})"]


def _predicted(formula: str = TREES_LOG_FORMULA) -> float:
    return trees_fit(formula).predict(NEW_TREE).iloc[0]


def _sum_of_squares(values: pd.Series) -> float:
    return (values**2).sum()


def _unexplained_share(y: pd.Series, fitted: pd.Series) -> float:
    return _sum_of_squares(y - fitted) / _sum_of_squares(y - y.mean())


def _observed_and_fitted() -> list[tuple[pd.Series, pd.Series]]:
    # Least-squares fits with an intercept, on which every usual definition of R² agrees.
    rng, cases = np.random.default_rng(1), []
    for n in (8, 50):
        x = rng.normal(size=n)
        y = 5 + 2 * x + rng.normal(size=n)
        cases.append((pd.Series(y), pd.Series(np.polyval(np.polyfit(x, y, 1), x))))
    return cases


EXERCISES = [
    Value(
        "trees_height_slope",
        _height_slope,
        [
            Mistake(
                "height_alone",
                lambda: _height_slope("Volume ~ Height"),
                "That is the slope with Height as the only covariate, where it also takes the "
                "credit for tall trees being wide. Put both covariates in one formula.",
            ),
            Mistake(
                "no_intercept",
                lambda: _height_slope(f"{TREES_FORMULA} + 0"),
                "Your model has no intercept, which is what + 0 or - 1 does in a formula. Name "
                "only the two covariates, and the intercept is included for you.",
            ),
            Mistake(
                "standard_error",
                lambda: trees_fit().coef_table.loc["Height", "std_error"],
                "Right row, wrong column: that is the standard error. Read the Estimate column.",
            ),
            Mistake(
                "girth_slope",
                lambda: trees_fit().coef["Girth"],
                "Right model, wrong row: that is the slope of Girth.",
            ),
        ],
        nudge="Put Volume left of the ~, and both covariates on the right with + between them.",
    ),
    Choice(
        "trees_slope_meaning",
        "b",
        {
            "a": (
                "nothing_held_constant",
                "That describes the slope in the model with Girth alone. Wider trees also tend "
                "to be taller; what does this model do about that?",
            ),
            "c": (
                "growth",
                "Each tree was measured once, so the data compare different trees and cannot "
                "follow one as it grows. A growing tree would also get taller.",
            ),
            "d": (
                "percentage",
                "A slope is in units of the response per unit of the covariate. Here that is "
                "cubic feet per inch, which is not a percentage.",
            ),
        },
    ),
    Value(
        "trees_slope_per_metre",
        lambda: _height_slope() / METRES_PER_FOOT,
        [
            Mistake(
                "converted_like_a_height",
                lambda: _height_slope() * METRES_PER_FOOT,
                "The conversion has gone the wrong way. A metre is more than a foot, so one more "
                "metre must go with more timber than one more foot does.",
            ),
            Mistake(
                "still_per_foot",
                _height_slope,
                "That is still the slope per foot. If you refitted, check that the formula names "
                "your new column.",
            ),
            Mistake(
                "height_alone",
                lambda: _height_slope("Volume ~ Height") / METRES_PER_FOOT,
                "The units are right, but Girth has dropped out of the model. Keep it in.",
            ),
        ],
        nudge="Start from the slope of Height in both. The volume stays in cubic feet.",
        tolerance=5e-3,  # the slope may be copied with two decimals
    ),
    Value(
        "trees_rss",
        lambda: trees_fit().rss,
        [
            Mistake(
                "girth_only",
                lambda: trees_fit("Volume ~ Girth").rss,
                "That is the RSS of the model with Girth alone. Use the residuals of the model "
                "that also has Height.",
            ),
            Mistake(
                "divided_by_n",
                lambda: trees_fit().rss / trees_fit().nobs,
                "That is the mean of the squared residuals. The RSS is their sum, so do not "
                "divide by the number of trees.",
            ),
            Mistake(
                "divided_by_df",
                lambda: trees_fit().sigma ** 2,
                "That is the RSS divided by its degrees of freedom, which estimates the variance "
                "of the errors. Stop at the sum.",
            ),
            Mistake(
                "explained",
                lambda: trees_fit().explained_ss,
                "That is the sum of squares that the model explains. The RSS is what it leaves "
                "over: start from observed minus fitted.",
            ),
            Mistake(
                "absolute_values",
                lambda: trees_fit().residuals.abs().sum(),
                "You added up the sizes of the residuals. Square each one instead, with ** 2.",
            ),
            Mistake(
                "summed_first",
                lambda: round(trees_fit().residuals.sum(), 9),
                "That is zero, give or take rounding, because positive and negative residuals "
                "cancel. Square each one first, inside brackets, and then sum.",
            ),
        ],
        nudge="Take the residuals of both, square each one, and add up the squares.",
    ),
    Model(
        "trees_log_model",
        lambda: trees_fit(TREES_LOG_FORMULA),
        [
            Mistake(
                "response_not_logged",
                lambda: trees_fit("Volume ~ log(Girth) + log(Height)"),
                "The covariates are logged but the response is not. Logs must be taken on both "
                "sides of the equation.",
            ),
            Mistake(
                "covariates_not_logged",
                lambda: trees_fit("log(Volume) ~ Girth + Height"),
                "Only the response is logged. Each covariate needs its own log() too.",
            ),
            Mistake(
                "log_of_sum",
                lambda: trees_fit("log(Volume) ~ log(Girth + Height)"),
                "Inside log(), the + adds inches to feet and makes a single covariate. Log each "
                "covariate separately, and put the + between them.",
            ),
            Mistake(
                "log_of_product",
                lambda: trees_fit("log(Volume) ~ log(Girth * Height)"),
                "One log of the product forces diameter and height to share one exponent. Give "
                "each its own log(), so that each gets its own coefficient.",
            ),
            Mistake(
                "interaction",
                lambda: trees_fit("log(Volume) ~ log(Girth) * log(Height)"),
                "A * between covariates adds their product as a further column. The logs have "
                "already turned multiplying into adding, so use +.",
            ),
            Mistake(
                "base_ten",
                lambda: trees_fit("log10(Volume) ~ log10(Girth) + log10(Height)"),
                "Base-ten logs give the same two slopes. The rest of the notebook uses natural "
                "logs, so its intercept will differ from yours.",
                accepted=True,
            ),
        ],
        nudge="It needs three logs: one for the response and one for each covariate.",
    ),
    Value(
        "trees_percent_wider",
        lambda: 100 * (1.1 ** _exponent() - 1),
        [
            Mistake(
                "linear_approximation",
                lambda: 10 * _exponent(),
                "Multiplying the percentage by the slope is a good approximation for small "
                "changes. The exact figure, from 1.1 ** slope, is about one point higher.",
                accepted=True,
            ),
            Mistake(
                "factor",
                lambda: 1.1 ** _exponent(),
                "That is the factor by which the volume is multiplied. Turn it into a percentage "
                "increase: subtract 1, then multiply by 100.",
            ),
            Mistake(
                "fraction",
                lambda: 1.1 ** _exponent() - 1,
                "That is the increase as a fraction. Multiply by 100 for a percentage.",
            ),
            Mistake(
                "percent_of_original",
                lambda: 100 * 1.1 ** _exponent(),
                "That is the wider tree's volume as a percentage of the other's. How much more "
                "than 100% is it?",
            ),
            Mistake(
                "height_exponent",
                lambda: 100 * (1.1 ** _exponent("Height") - 1),
                "That is for a tree that is 10% taller. Use the slope of log(Girth).",
            ),
        ],
        nudge="Multiplying the diameter by k multiplies the volume by k ** slope.",
        tolerance=5e-3,
    ),
    Value(
        "trees_log_prediction",
        lambda: np.exp(_predicted()),
        [
            Mistake(
                "still_logged",
                _predicted,
                "That is the log of the volume, which is what this model predicts. Undo the log "
                "to get cubic feet.",
            ),
            Mistake(
                "additive_model",
                lambda: _predicted(TREES_FORMULA),
                "That is the prediction of the model without logs. Use the one called logged.",
            ),
            Mistake(
                "base_ten",
                lambda: 10 ** _predicted(),
                "log() is the natural logarithm, so it is undone by np.exp, not a power of ten.",
            ),
        ],
        nudge="Give predict the measurements as they are: the formula takes their logs for you.",
        tolerance=1e-2,  # rounded coefficients, made worse by exp
    ),
    Function(
        "trees_r_squared",
        lambda y, fitted: 1 - _unexplained_share(y, fitted),
        [
            Mistake(
                "unexplained_share",
                _unexplained_share,
                "That is the share of the variation that the model leaves unexplained. R² is "
                "the rest.",
            ),
            Mistake(
                "not_centred",
                lambda y, fitted: 1 - _sum_of_squares(y - fitted) / _sum_of_squares(y),
                "Your total sum of squares is measured from zero. Subtract the mean of y from "
                "each value before squaring.",
            ),
            Mistake(
                "correlation",
                lambda y, fitted: y.corr(fitted),
                "That is R, the correlation between observed and fitted values. Square it.",
            ),
            Mistake(
                "variance_for_total",
                lambda y, fitted: 1 - _sum_of_squares(y - fitted) / y.var(),
                "You divided a sum of squares by a variance, which is an average. Use a sum "
                "above the line and a sum below it.",
            ),
        ],
        cases=_observed_and_fitted,
        nudge="Work out the RSS and the TSS on separate lines, from y and fitted alone.",
    ),
]
