"""Exercises of notebook 05: the design matrix, the normal equations and a prediction."""

import numpy as np
import pandas as pd

from teachkit.checking.course_data import penguins_fit
from teachkit.checking.kinds import Choice, Function, Mistake, Value
from teachkit.datasets import load
from teachkit.dummies import dummy_code
from teachkit.support.arrays import Floats

BIRD = {"flipper_length_mm": 180, "bill_length_mm": 40, "sex": "male", "island": "Dream"}
FEMALE = {"flipper_length_mm": 210, "bill_length_mm": 45, "sex": "female", "island": "Biscoe"}
COUNTED = "body_mass_g ~ flipper_length_mm + bill_length_mm + bill_depth_mm + sex + species"


def _measured() -> pd.DataFrame:
    return load("penguins").dropna(subset="flipper_length_mm")


def _species_matrix(
    table: pd.DataFrame, reference: str = "Adelie", drop_reference: bool = True
) -> Floats:
    dummies = dummy_code(table["species"], reference, drop_reference)
    return np.column_stack([np.ones(len(table)), table["flipper_length_mm"], dummies])


def _problems() -> list[tuple[Floats, Floats]]:
    rng = np.random.default_rng(5)
    return [
        (np.column_stack([np.ones(n), rng.normal(2, 1, (n, p - 1))]), rng.normal(10, 3, n))
        for n, p in [(12, 2), (40, 3), (25, 5)]
    ]


def _mass(*row: float) -> float:
    return float(np.array(row) @ penguins_fit().coef)


def _sigma(lost: int) -> float:
    fit = penguins_fit()
    return np.sqrt(fit.rss / (fit.nobs - lost))


def _interval(kind: str, bird: dict[str, object] = BIRD) -> pd.Series:
    return penguins_fit().predict(bird, interval=kind).iloc[0]


EXERCISES = [
    Value(
        "matrix_count",
        lambda: penguins_fit(COUNTED).rank,
        [
            Mistake(
                "one_short",
                lambda: penguins_fit(COUNTED).df_model,
                "A column is missing. Did you count the ones, and give species as many dummies "
                "as its levels need?",
            ),
            Mistake(
                "covariates",
                lambda: len(COUNTED.split("+")),
                "That is the number of covariates. p counts the columns of X, with the ones and "
                "every dummy.",
            ),
            Mistake(
                "all_dummies",
                lambda: penguins_fit(COUNTED).rank + len(["female", "Adelie"]),
                "You have given every level a column. Each categorical covariate leaves out its "
                "reference level.",
            ),
        ],
        nudge="Write out the name of each column of X, starting with the ones, and count them.",
        tolerance=0,
    ),
    Value(
        "matrix_shape",
        lambda: penguins_fit().X.shape,
        [
            Mistake(
                "unknown_sex_kept",
                lambda: (len(_measured()), penguins_fit().rank),
                "The penguins of unknown sex are still in, and a dummy would code them as "
                "female. Look for gaps in every column of the formula.",
            ),
            Mistake(
                "missing_kept",
                lambda: (len(load("penguins")), penguins_fit().rank),
                "That is every row of the table, so missing values remain. X has a row only for "
                "a penguin with every column that the formula uses.",
            ),
            Mistake(
                "all_dummies",
                lambda: np.add(penguins_fit().X.shape, (0, len(["female", "Biscoe"]))),
                "The rows are right, but every level has a column. Sex and island each leave "
                "out a reference level.",
            ),
            Mistake(
                "one_short",
                lambda: penguins_fit().X[:, 1:].shape,
                "The rows are right, but a column is missing. Did you count the ones, and give "
                "island as many dummies as its levels need?",
            ),
            Mistake(
                "transposed",
                lambda: penguins_fit().X.T.shape,
                "That is the shape of the transpose. Give the rows first, then the columns.",
            ),
        ],
        nudge="Count the penguins with no gap in the formula's columns, then the coefficients.",
        tolerance=0,
    ),
    Value(
        "matrix_build",
        lambda: _species_matrix(_measured()),
        [
            Mistake(
                "dropped_too_many",
                lambda: _species_matrix(load("penguins").dropna()),
                "You have dropped the penguins of unknown sex, but this model does not use sex. "
                "Start from penguins, and name the formula's columns in dropna(subset=[...]).",
            ),
            Mistake(
                "missing_kept",
                lambda: _species_matrix(load("penguins")),
                "Two rows have no flipper length. Drop them before you build the matrix.",
            ),
            Mistake(
                "no_ones",
                lambda: _species_matrix(_measured())[:, 1:],
                "The column of ones is missing. Put it first, for the intercept.",
            ),
            Mistake(
                "all_dummies",
                lambda: _species_matrix(_measured(), drop_reference=False),
                "Your three dummies add up to the column of ones, so the matrix is rank "
                "deficient. Leave out the reference level.",
            ),
            Mistake(
                "transposed",
                lambda: _species_matrix(_measured()).T,
                "Your columns are lying down as rows. Add .T, or use np.column_stack.",
            ),
            Mistake(
                "dummies_swapped",
                lambda: _species_matrix(_measured())[:, [0, 1, 3, 2]],
                "Gentoo comes before Chinstrap in yours. The model is the same, with its "
                "coefficients in another order.",
                accepted=True,
            ),
        ],
        nudge="Look at my_X.head() and my_X.sum(). A misspelt species gives a column of zeros.",
        tolerance=0,
    ),
    Function(
        "matrix_solve",
        lambda X, y: np.linalg.solve(X.T @ X, X.T @ y),
        [
            Mistake(
                "reciprocals",
                lambda X, y: (1 / (X.T @ X)) @ X.T @ y,
                "1 / A and A ** -1 work on each entry separately, which is not the inverse of "
                "a matrix. Give both sides of the equations to np.linalg.solve.",
            ),
            Mistake(
                "multiplied",
                lambda X, y: X.T @ X @ X.T @ y,
                "You have multiplied by X.T @ X, where it has to be undone. Give it to "
                "np.linalg.solve as the first argument.",
            ),
            Mistake(
                "entry_by_entry",
                lambda X, y: np.linalg.inv(X.T @ X) * (X.T @ y),
                "Your function gives a table, because * multiplies entry by entry. The matrix "
                "product is @, and np.linalg.solve needs no inverse at all.",
            ),
            Mistake(
                "fitted_values",
                lambda X, y: X @ np.linalg.solve(X.T @ X, X.T @ y),
                "Those are the fitted values, one for each row. Return the coefficients.",
            ),
        ],
        cases=_problems,
        nudge="Both sides of the normal equations begin with X.T.",
    ),
    Choice(
        "matrix_reading",
        "c",
        {
            "a": (
                "causal",
                "That says what moving a penguin would cause, and no penguin was moved. The "
                "model compares different birds.",
            ),
            "b": (
                "nothing_held_constant",
                "That would be the reading if island were the only covariate. What else is in "
                "this model?",
            ),
            "d": (
                "wrong_reference",
                "Torgersen has a dummy of its own, so it is not the reference. Which island has "
                "0 in both columns?",
            ),
        },
    ),
    Value(
        "matrix_prediction",
        lambda: _mass(1, 180, 40, 1, 1, 0),
        [
            Mistake(
                "no_intercept",
                lambda: _mass(0, 180, 40, 1, 1, 0),
                "The intercept is left out. Every row of X starts with a 1.",
            ),
            Mistake(
                "dream_left_out",
                lambda: _mass(1, 180, 40, 1, 0, 0),
                "That is a male on Biscoe, the reference. Put a 1 in the islandDream column.",
            ),
            Mistake(
                "female",
                lambda: _mass(1, 180, 40, 0, 1, 0),
                "That is a female on Dream. Put a 1 in the sexmale column.",
            ),
            Mistake(
                "lengths_swapped",
                lambda: _mass(1, 40, 180, 1, 1, 0),
                "A negative mass: the two lengths are swapped. Follow the order of fit.coef.",
            ),
            Mistake(
                "torgersen",
                lambda: _mass(1, 180, 40, 1, 0, 1),
                "That is a male on Torgersen. Dream's dummy is the first of the two islands.",
            ),
        ],
        nudge="Write one entry for each coefficient, in the order of fit.coef.",
    ),
    Value(
        "matrix_sigma",
        lambda: penguins_fit().sigma,
        [
            Mistake(
                "divided_by_n",
                lambda: _sigma(0),
                "You divided the RSS by n. Divide by (n - p), and keep those brackets.",
            ),
            Mistake(
                "divided_by_n_minus_1",
                lambda: _sigma(1),
                "You divided by n - 1, as .std() does. That allows for one fitted mean, but this "
                "model has p coefficients.",
            ),
            Mistake(
                "intercept_not_counted",
                lambda: _sigma(penguins_fit().df_model),
                "Your p is one too small. The intercept counts as a coefficient.",
            ),
            Mistake(
                "variance",
                lambda: penguins_fit().sigma ** 2,
                "That is the variance, in grams squared. Take its square root.",
            ),
        ],
        nudge="Square the residuals, add them up, divide by n - p, and take the square root.",
    ),
    Value(
        "matrix_interval",
        lambda: _interval("prediction")[["lower", "upper"]],
        [
            Mistake(
                "for_the_mean",
                lambda: _interval("confidence")[["lower", "upper"]],
                "That is the interval for the mean of all such penguins. One bird also has an "
                "error of its own, so it needs the other kind.",
            ),
            Mistake(
                "other_bird",
                lambda: _interval("prediction", FEMALE)[["lower", "upper"]],
                "The right kind of interval, but for the female on Biscoe. Use bird.",
            ),
            Mistake(
                "two_sigmas",
                lambda: _interval("prediction")["fit"] + np.array([-2, 2]) * penguins_fit().sigma,
                "Two residual standard errors each way is a good rough guide. For the exact "
                "interval, ask fit.predict.",
            ),
        ],
        nudge="Give fit.predict the dictionary called bird, and the kind of interval.",
    ),
]
