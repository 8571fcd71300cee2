"""Exercises of notebook 03: residuals, Q-Q plots and influence."""

import numpy as np
from scipy.special import ndtri

from teachkit.checking.course_data import (
    TREES_FORMULA,
    TREES_LOG_FORMULA,
    births_fit,
    trees_fit,
)
from teachkit.checking.kinds import Choice, Function, Mistake, Model, Value
from teachkit.datasets import load
from teachkit.model.fitting import lm
from teachkit.quantiles import normal_quantiles, qq_points
from teachkit.r_random import RRandom
from teachkit.support.arrays import Floats

_LARGEST_TREE = 30


def _quantiles(n: int, less: float = 0.5, extra: float = 0) -> Floats:
    """Return the normal quantiles of the shares (i - less) / (n + extra)."""
    return ndtri((np.arange(1, n + 1) - less) / (n + extra))


def _points(values: Floats, less: float = 0.5, extra: float = 0) -> tuple[Floats, Floats]:
    return _quantiles(len(values), less, extra), np.sort(values)


def _shares(n: int) -> Floats:
    return (np.arange(n) + 0.5) / n


def _cooks(*, p: int = 3, power: int = 2, with_leverage: bool = True) -> float:
    fit = trees_fit()
    h = fit.influence()["leverage"][_LARGEST_TREE]
    r = fit.residuals[_LARGEST_TREE] / (fit.sigma * np.sqrt(1 - h * with_leverage))
    return float(r**power / p * h / (1 - h))


def _slope_without(row: int, formula: str = TREES_FORMULA) -> float:
    return float(lm(formula, load("trees").drop(index=row)).coef["Girth"])


_NO_HALF = (
    "With i / n the largest value gets a share of exactly 1, whose quantile is infinite. "
    "Take a half off i first."
)
_FROM_ZERO = "You counted i from 0, as Python does. In this formula it runs from 1 to n."
_NO_PPF = "You stopped at the share, which lies between 0 and 1. Pass it to norm.ppf."
_WEIBULL = "You used i / (n + 1), another valid convention. This notebook uses (i - 0.5) / n."
_BLOM = (
    "You used (i - 3/8) / (n + 1/4), another valid convention, which R keeps for small samples. "
    "This notebook uses (i - 0.5) / n."
)

EXERCISES = [
    Value(
        "residuals_one_baby",
        lambda: births_fit().residuals.iloc[0],
        [
            Mistake(
                "sign_reversed",
                lambda: -births_fit().residuals.iloc[0],
                "The sign is reversed. A residual is observed minus fitted.",
            ),
            Mistake(
                "fitted_value",
                lambda: births_fit().fitted.iloc[0],
                "That is the fitted value. The residual is how far the baby's weight is from it.",
            ),
            Mistake(
                "smokers_mean",
                lambda: births_fit().y[0] - births_fit().coef.sum(),
                "You compared the baby with the smokers' mean. This mother did not smoke, so "
                "the dummy is 0.",
            ),
            Mistake(
                "overall_mean",
                lambda: births_fit("bwt_grams ~ 1").residuals.iloc[0],
                "You subtracted the mean of all the babies. Subtract what the model predicts "
                "for this baby's group.",
            ),
        ],
        nudge="Find the model's prediction for a non-smoker, and subtract it from the weight.",
    ),
    Choice(
        "residuals_skewed_response",
        "b",
        {
            "a": (
                "normal_response",
                "The simulated y above was far from normal, yet every assumption held. What is "
                "the assumption about?",
            ),
            "c": (
                "normal_covariates",
                "The model assumes nothing about how a covariate is distributed: a dummy is "
                "only ever 0 or 1.",
            ),
            "d": (
                "normal_by_construction",
                "Least squares makes the residuals average zero, but it cannot choose their "
                "shape. Skewed errors leave skewed residuals.",
            ),
        },
    ),
    Value(
        "qq_top_quantile",
        lambda: normal_quantiles(births_fit().nobs)[-1],
        [
            Mistake("no_half", lambda: _quantiles(births_fit().nobs, 0)[-1], _NO_HALF),
            Mistake("from_zero", lambda: _quantiles(births_fit().nobs, 1.5)[-1], _FROM_ZERO),
            Mistake(
                "no_brackets",
                lambda: ndtri(births_fit().nobs - 0.5 / births_fit().nobs),
                "norm.ppf gives nan, 'not a number', unless the share is between 0 and 1. Put "
                "brackets round i - 0.5 before you divide by n.",
            ),
            Mistake("share", lambda: _shares(births_fit().nobs)[-1], _NO_PPF),
            Mistake(
                "smallest",
                lambda: normal_quantiles(births_fit().nobs)[0],
                "That is the quantile of the smallest residual. The largest has i = n.",
            ),
            Mistake(
                "observed",
                lambda: births_fit().influence()["std_residual"].max(),
                "That is the largest standardised residual itself. The theoretical quantile "
                "needs no data, only n.",
            ),
            Mistake(
                "weibull", lambda: _quantiles(births_fit().nobs, 0, 1)[-1], _WEIBULL, accepted=True
            ),
            Mistake(
                "blom",
                lambda: _quantiles(births_fit().nobs, 3 / 8, 1 / 4)[-1],
                _BLOM,
                accepted=True,
            ),
            Mistake(
                "filliben",
                lambda: ndtri(0.5 ** (1 / births_fit().nobs)),
                "You used the median of the largest value, as scipy's probplot does: another "
                "valid convention. This notebook uses (i - 0.5) / n.",
                accepted=True,
            ),
        ],
        nudge="Work out (i - 0.5) / n for the largest value, and pass it to norm.ppf unrounded.",
        tolerance=3e-3,  # the share may be copied with four decimals
    ),
    Function(
        "qq_points_function",
        _points,
        [
            Mistake("no_half", lambda values: _points(values, 0), _NO_HALF),
            Mistake("from_zero", lambda values: _points(values, 1.5), _FROM_ZERO),
            Mistake("share", lambda values: (_shares(len(values)), np.sort(values)), _NO_PPF),
            Mistake(
                "unsorted",
                lambda values: (_quantiles(len(values)), values),
                "The quantiles are right, but the values are still in their original order. "
                "Return np.sort(values).",
            ),
            Mistake(
                "swapped",
                lambda values: _points(values)[::-1],
                "Both arrays are right, in the wrong order. Return the theoretical one first.",
            ),
            Mistake(
                "quantiles_only",
                lambda values: _quantiles(len(values)),
                "Those are the theoretical quantiles. Return the sorted values too, after a comma.",
            ),
            Mistake("weibull", lambda values: _points(values, 0, 1), _WEIBULL, accepted=True),
            Mistake("blom", lambda values: _points(values, 3 / 8, 1 / 4), _BLOM, accepted=True),
            Mistake(
                "as_table",
                qq_points,
                "You returned the points as a table of two columns, as tk.qq_points does.",
                accepted=True,
            ),
        ],
        cases=lambda: [(RRandom(n).rnorm(n, 50, 8),) for n in (11, 24, 60)],
        nudge="Count the values with len(values), and sort them without rescaling them.",
    ),
    Choice(
        "qq_below_the_line",
        "d",
        {
            "a": (
                "large_outliers",
                "Unusually large values would be higher than the line predicts, so they would "
                "lie above it.",
            ),
            "b": (
                "line_as_zero",
                "Read their height on the vertical axis: these residuals are positive. The line "
                "is not zero, but what a normal sample would give.",
            ),
            "c": (
                "axis_as_covariate",
                "The horizontal axis shows only each residual's rank, not its group, and both "
                "groups' means have already been subtracted.",
            ),
        },
    ),
    Model(
        "residuals_add_a_square",
        lambda: trees_fit("Volume ~ Girth + I(Girth^2) + Height"),
        [
            Mistake(
                "no_I",
                lambda: trees_fit("Volume ~ Girth + Girth^2 + Height"),
                "That fits just as the additive model does, so it has no square in it. Without "
                "I(...), Girth^2 means just Girth; and Girth * 2 only doubles it.",
            ),
            Mistake(
                "square_only",
                lambda: trees_fit("Volume ~ I(Girth^2) + Height"),
                "You replaced Girth by its square. Keep Girth as well.",
            ),
            Mistake(
                "no_height",
                lambda: trees_fit("Volume ~ Girth + I(Girth^2)"),
                "The square is right, but Height has gone. Keep it in the model.",
            ),
            Mistake(
                "logs",
                lambda: trees_fit(TREES_LOG_FORMULA),
                "Logs are a good cure too, but this exercise keeps Volume as it is and adds a "
                "squared term.",
            ),
        ],
        nudge="It should have an intercept, Girth, Height and the square of Girth.",
    ),
    Value(
        "influence_cooks_distance",
        lambda: trees_fit().influence()["cooks_distance"][_LARGEST_TREE],
        [
            Mistake(
                "no_intercept",
                lambda: _cooks(p=2),
                "You counted the covariates. p counts coefficients, and the intercept is one.",
            ),
            Mistake(
                "sigma_only",
                lambda: _cooks(with_leverage=False),
                "You standardised by sigma alone. Divide the residual by the square root of "
                "1 - h as well.",
            ),
            Mistake(
                "not_squared", lambda: _cooks(power=1), "Square the standardised residual first."
            ),
            Mistake(
                "std_residual",
                lambda: trees_fit().influence()["std_residual"][_LARGEST_TREE],
                "That is the standardised residual, r. Now put it into the formula for D.",
            ),
        ],
        nudge="The formula takes the standardised residual, not the one in cubic feet.",
        tolerance=5e-3,  # the inputs may be copied from rounded output
    ),
    Value(
        "influence_refit",
        lambda: _slope_without(_LARGEST_TREE),
        [
            Mistake(
                "nothing_dropped",
                lambda: trees_fit().coef["Girth"],
                "That is the slope with every tree. drop gives a new table and leaves trees as "
                "it was, so pass the new one to tk.lm.",
            ),
            Mistake(
                "girth_only",
                lambda: _slope_without(_LARGEST_TREE, "Volume ~ Girth"),
                "That is the explorer's model, with Girth alone. Include Height.",
            ),
            Mistake(
                "example_row",
                lambda: _slope_without(5),
                "Row 5 was only an example. Drop the row with the largest Cook's distance.",
            ),
            Mistake(
                "the_change",
                lambda: trees_fit().coef["Girth"] - _slope_without(_LARGEST_TREE),
                "That is how much the slope changes. Give the new slope itself.",
            ),
        ],
        nudge="Drop the row whose label is on the tallest spike, and fit the same formula.",
    ),
]
