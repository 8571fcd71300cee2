"""Exercises of notebook 08: conditioning, standardising and undoing it."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from teachkit.checking.course_data import curvatures, penguins_fit, simulation, trees_fit
from teachkit.checking.kinds import Choice, Function, Mistake, Value
from teachkit.datasets import load
from teachkit.descent import gradient_descent
from teachkit.model.fit import Fit
from teachkit.model.fitting import lm, ols
from teachkit.r_random import RRandom
from teachkit.support.arrays import Floats

_LENGTHS = "body_mass_g ~ flipper_length_mm + bill_length_mm"
_NEW_TREE = (16, 70)


def _z(columns: pd.DataFrame, ddof: int = 1) -> pd.DataFrame:
    return (columns - columns.mean()) / columns.std(ddof=ddof)


def _changed(fit: Fit, change: Callable[[pd.DataFrame], Any] = _z, first: int = 1) -> pd.DataFrame:
    """Return a model's X with its columns changed, from the one numbered `first` onwards."""
    X = pd.DataFrame(fit.X, columns=fit.names, copy=True)
    X.iloc[:, first:] = change(X.iloc[:, first:])
    return X


def _from_trees(method: Callable[[float, Floats, Floats, Floats], Any]) -> Callable[[], Any]:
    """Supply a method with the standardised intercept and slopes, the means and the SDs."""

    def answer() -> Any:
        fit = trees_fit()
        coef, covariates = ols(_changed(fit), fit.y).coef.to_numpy(), fit.X[:, 1:]
        return method(coef[0], coef[1:], covariates.mean(axis=0), covariates.std(axis=0, ddof=1))

    return answer


def _five_steps(X: Any, y: Floats, share: float = 1) -> pd.Series:
    return gradient_descent(X, y, alpha=share / curvatures(X).max(), num_iters=5).coef


def _short_run(fit: Fit, share: float = 1) -> pd.Series:
    Z = _changed(fit)
    # The raw columns reproduce the run's predictions exactly, with the converted coefficients.
    predictions = Z @ _five_steps(Z, fit.y, share)
    return ols(fit.X, predictions).coef.set_axis(fit.names)


def _unseen() -> list[tuple[Floats]]:
    rng = RRandom(8)
    return [
        (np.column_stack([np.ones(n), rng.rnorm(n * k, 4, 2).reshape(n, k)]),)
        for n, k in [(20, 2), (9, 1), (40, 4)]
    ]


_STILL_STANDARDISED = (
    "Those are still the standardised coefficients, with slopes per SD. Convert them back with "
    "the means and SDs of the raw columns."
)

EXERCISES = [
    Value(
        "scaling_raw_limit",
        lambda: 2 / curvatures(trees_fit().X).max(),
        [
            Mistake(
                "simulated_limit",
                lambda: 2 / curvatures(simulation()[0]).max(),
                "That was the limit for the simulated line. It depends on the data: work it out "
                "again from the trees' X.",
            ),
            Mistake(
                "overshoot_begins",
                lambda: 1 / curvatures(trees_fit().X).max(),
                "That is 1 over the largest curvature, where overshooting begins. Descent "
                "survives some overshooting.",
            ),
            Mistake(
                "no_n",
                lambda: 2 / (curvatures(trees_fit().X).max() * trees_fit().nobs),
                "You took the eigenvalues of X.T @ X. Divide it by the number of rows first.",
            ),
            Mistake(
                "gentlest",
                lambda: 2 / curvatures(trees_fit().X).min(),
                "You used the smallest curvature, which eigvalsh lists first. The largest sets "
                "the limit.",
            ),
        ],
        nudge="Find the eigenvalues of X.T @ X / len(X), and divide 2 by the largest.",
    ),
    Choice(
        "scaling_flat_cost",
        "a",
        {
            "b": (
                "flat_means_converged",
                "The cost is flat at the bottom, but is it flat only there? Compare the last "
                "row of the history with the least-squares coefficients.",
            ),
            "c": (
                "local_minimum",
                "This cost is convex: it has one bottom, and no side hollows to be caught in.",
            ),
            "d": (
                "about_to_diverge",
                "The rate is below the limit, and the limit does not change during a run. The "
                "cost will go on falling.",
            ),
        },
    ),
    Function(
        "scaling_condition_function",
        lambda X: curvatures(X).max() / curvatures(X).min(),
        [
            Mistake(
                "upside_down",
                lambda X: curvatures(X).min() / curvatures(X).max(),
                "The ratio is upside down. The largest curvature goes on top.",
            ),
            Mistake(
                "of_X",
                np.linalg.cond,
                "That is the condition number of X itself, the square root of the one wanted. "
                "Use the curvatures, which come from X.T @ X / n.",
            ),
            Mistake(
                "first_two",
                lambda X: curvatures(X)[1] / curvatures(X)[0],
                "Entry [1] is the largest only when X has two columns. Use .max().",
            ),
            Mistake(
                "difference",
                lambda X: np.ptp(curvatures(X)),
                "You subtracted the smallest curvature from the largest. Divide instead.",
            ),
        ],
        cases=_unseen,
        nudge="Work out the curvatures inside the function, from the X that it is given.",
    ),
    Value(
        "scaling_standardise",
        lambda: _changed(trees_fit()),
        [
            Mistake(
                "ones_too",
                lambda: _changed(trees_fit(), first=0),
                "Your first column is NaN: the ones have an SD of 0, so you divided 0 by 0. "
                "Leave that column alone.",
            ),
            Mistake(
                "ones_too_with_numpy",
                lambda: _changed(trees_fit(), lambda columns: _z(columns, 0), first=0),
                "You standardised the ones too, and their SD is 0, so they became NaN. Change "
                "only the covariates.",
            ),
            Mistake(
                "ones_dropped",
                lambda: _changed(trees_fit()).iloc[:, 1:],
                "The covariates are right, but the column of ones has gone. Without it there "
                "is no intercept.",
            ),
            Mistake(
                "centred_only",
                lambda: _changed(trees_fit(), lambda x: x - x.mean()),
                "The covariates are centred. Now divide each by its SD.",
            ),
            Mistake(
                "scaled_only",
                lambda: _changed(trees_fit(), lambda x: x / x.std()),
                "You divided by the SDs but did not subtract the means first.",
            ),
            Mistake(
                "no_brackets",
                lambda: _changed(trees_fit(), lambda x: x - x.mean() / x.std()),
                "Python divides before it subtracts. Put brackets round the column minus its mean.",
            ),
            Mistake(
                "population_sd",
                lambda: _changed(trees_fit(), lambda columns: _z(columns, 0)),
                "Your SDs divide by n, as numpy's do, and pandas' by n - 1. Either will serve.",
                accepted=True,
            ),
        ],
        nudge="Girth and Height should each end with mean 0 and SD 1, beside a column of ones.",
        tolerance=0.01,  # the means and SDs may be copied from rounded output
    ),
    Value(
        "scaling_predict",
        _from_trees(lambda c0, c, means, sds: c0 + c @ ((_NEW_TREE - means) / sds)),
        [
            Mistake(
                "raw_inputs",
                _from_trees(lambda c0, c, means, sds: c0 + c @ _NEW_TREE),
                "You multiplied slopes per SD by inches and feet. Standardise the new tree first.",
            ),
            Mistake(
                "centred_only",
                _from_trees(lambda c0, c, means, sds: c0 + c @ (_NEW_TREE - means)),
                "You subtracted the means from the new tree, but did not divide by the SDs.",
            ),
            Mistake(
                "scaled_only",
                _from_trees(lambda c0, c, means, sds: c0 + c @ (_NEW_TREE / sds)),
                "You divided the new tree by the SDs, but did not subtract the means first.",
            ),
            Mistake(
                "no_intercept",
                _from_trees(lambda c0, c, means, sds: c @ ((_NEW_TREE - means) / sds)),
                "That is how far this tree is above an average one. Add the intercept.",
            ),
        ],
        nudge="Turn each measurement into (value - mean) / SD before you use the coefficients.",
    ),
    Value(
        "scaling_undo",
        lambda: trees_fit().coef,
        [
            Mistake(
                "still_standardised",
                _from_trees(lambda c0, c, means, sds: [c0, *c]),
                _STILL_STANDARDISED,
            ),
            Mistake(
                "intercept_unchanged",
                _from_trees(lambda c0, c, means, sds: [c0, *c / sds]),
                "The slopes are right, but the intercept is still that of an average tree. The "
                "terms with the means in them belong to it too.",
            ),
            Mistake(
                "old_slopes_in_intercept",
                _from_trees(lambda c0, c, means, sds: [c0 - c @ means, *c / sds]),
                "The slopes are right. In the intercept, multiply the means by these new "
                "slopes, not by the standardised ones.",
            ),
            Mistake(
                "means_added",
                _from_trees(lambda c0, c, means, sds: [c0 + (c / sds) @ means, *c / sds]),
                "The slopes are right. Check the sign in the intercept: the means were subtracted.",
            ),
            Mistake(
                "multiplied",
                _from_trees(lambda c0, c, means, sds: [c0 - (c * sds) @ means, *c * sds]),
                "You multiplied the slopes by the SDs. In the model, each is divided by its SD.",
            ),
        ],
        nudge="Find the slopes first: each is whatever multiplies the raw covariate.",
        tolerance=2e-3,
    ),
    Value(
        "scaling_penguins",
        lambda: _short_run(penguins_fit(_LENGTHS)),
        [
            Mistake(
                "still_standardised",
                lambda: _five_steps(_changed(fit := penguins_fit(_LENGTHS)), fit.y),
                _STILL_STANDARDISED,
            ),
            Mistake(
                "raw_descent",
                lambda: _five_steps((fit := penguins_fit(_LENGTHS)).X, fit.y),
                "You ran descent on the raw columns. Standardise them first.",
            ),
            Mistake(
                "converged",
                lambda: penguins_fit(_LENGTHS).coef,
                "That is least squares, where a long run ends. Stop after exactly 5 steps.",
            ),
            Mistake(
                "at_the_limit",
                lambda: _short_run(penguins_fit(_LENGTHS), share=2),
                "Your learning rate is the limit itself. Use 1 over the largest curvature.",
            ),
            Mistake(
                "too_few_birds",
                lambda: _short_run(lm(_LENGTHS, load("penguins").dropna())),
                "You left out the birds of unknown sex, which this model can use. Make a new "
                "model matrix from the whole table.",
            ),
        ],
        nudge="Take a new alpha from this standardised matrix, and convert back with the raw one.",
    ),
]
