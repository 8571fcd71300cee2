"""Exercises of notebook 10: translations from R, each with a trap in it."""

import numpy as np
import pandas as pd

from teachkit.checking.kinds import Function, Mistake, Model, Value
from teachkit.datasets import load
from teachkit.model.fit import Fit
from teachkit.model.fitting import lm
from teachkit.r_random import RRandom
from teachkit.support.arrays import Floats

COUNTS = (1, 4, 4, 7, 9)
BY_COLUMN = ((1, 3), (2, 4))


def _mean_volume(start: int, stop: int) -> float:
    return load("trees")["Volume"].iloc[start:stop].mean()


def _births_fit(terms: str = "I(age^2) + factor(race)", smoke: tuple[int, ...] = (0,)) -> Fit:
    births = load("birthwt")
    return lm(f"bwt ~ age + {terms}", births[births["smoke"].isin(smoke)])


def _line(x: Floats, noise: Floats) -> pd.Series:
    return lm("y ~ x", {"x": x, "y": 1 + 2 * x + noise}).coef


def _simulated(seed: int, n: int, mean: float = 0, sd: float = 3) -> pd.Series:
    rng = RRandom(seed)
    return _line(rng.runif(n, 0, 10), rng.rnorm(n, mean, sd))


def _numpy_slope(rng: np.random.Generator | np.random.RandomState, n: int) -> float:
    return _line(rng.uniform(0, 10, n), rng.normal(0, 3, n))["x"]


def _reseeded_slope(seed: int, n: int) -> float:
    return _line(RRandom(seed).runif(n, 0, 10), RRandom(seed).rnorm(n, 0, 3))["x"]


EXERCISES = [
    Value(
        "r_positions",
        lambda: _mean_volume(9, 15),
        [
            Mistake(
                "same_numbers",
                lambda: _mean_volume(10, 15),
                "You kept R's numbers, and so missed the first of the six trees. Python counts "
                "from 0, so the start moves down by one.",
            ),
            Mistake(
                "labels",
                lambda: _mean_volume(10, 16),
                "Those are six trees, but each is one row too late. The labels and positions of "
                "trees start at 0, where R's start at 1.",
            ),
            Mistake(
                "both_ends_moved",
                lambda: _mean_volume(9, 14),
                "The start is right, but the last tree is missing. A slice stops just before its "
                "end, so the end keeps R's number.",
            ),
        ],
        nudge="R takes six trees here. Look at your slice before you take its mean.",
    ),
    Value(
        "r_standard_deviation",
        lambda: np.std(np.square(COUNTS), ddof=1),
        [
            Mistake(
                "divided_by_n",
                lambda: np.std(np.square(COUNTS)),
                "numpy divides by n unless told otherwise, and R divides by n - 1. Add ddof=1.",
            ),
            Mistake(
                "exclusive_or",
                lambda: np.std(np.array(COUNTS) ^ 2, ddof=1),
                "In Python, ^ is not a power: it flips the bits of whole numbers. Use **.",
            ),
            Mistake(
                "word_for_word",
                lambda: np.std(np.array(COUNTS) ^ 2),
                "Two traps have caught you: ^ is not a power in Python, and numpy's standard "
                "deviation divides by n.",
            ),
            Mistake(
                "squared_last",
                lambda: np.var(COUNTS, ddof=1),
                "That is the variance of x. Square the values first, then take the standard "
                "deviation.",
            ),
        ],
        nudge="Make an array, square it, and take the standard deviation as R defines it.",
    ),
    Value(
        "r_matrix_product",
        lambda: np.array(BY_COLUMN) @ BY_COLUMN,
        [
            Mistake(
                "filled_by_row",
                lambda: (np.array(BY_COLUMN) @ BY_COLUMN).T,
                "Your matrix was filled a row at a time, as numpy does. R fills a column at a "
                "time, so its first column is 1, 2.",
            ),
            Mistake(
                "entry_by_entry",
                lambda: np.square(BY_COLUMN),
                "The matrix is right, but * multiplies entry by entry. The matrix product is @.",
            ),
            Mistake(
                "by_row_and_entry_by_entry",
                lambda: np.square(BY_COLUMN).T,
                "There are two things to change: R fills a matrix by columns, and its %*% is "
                "Python's @, not *.",
            ),
        ],
        tolerance=0,
        nudge="Print your A first: it should hold 1, 2, 3 and 4, in R's order.",
    ),
    Model(
        "r_subset_model",
        _births_fit,
        [
            Mistake(
                "every_row",
                lambda: _births_fit(smoke=(0, 1)),
                "The formula is right, but you fitted every birth. tk.lm has no subset option, "
                "so pick out the rows first.",
            ),
            Mistake(
                "smokers",
                lambda: _births_fit(smoke=(1,)),
                "You kept the smokers. R's subset names the rows to keep: those where smoke is 0.",
            ),
            Mistake(
                "codes_as_numbers",
                lambda: _births_fit("I(age^2) + race"),
                "race has one slope, so its codes were used as numbers. Keep factor(race).",
            ),
            Mistake(
                "no_square",
                lambda: _births_fit("factor(race)"),
                "The square of age is missing. As in R, a bare age^2 in a formula is just age, "
                "so keep the I() round it.",
            ),
        ],
        nudge="The formula goes in quotes, unchanged. Only the subset needs translating.",
    ),
    Function(
        "r_simulated_slope",
        lambda seed, n: _simulated(seed, n)["x"],
        [
            Mistake(
                "numpy_generator",
                lambda seed, n: _numpy_slope(np.random.default_rng(seed), n),
                "That is a sound simulation, but numpy's generator gives other numbers than R's "
                "from the same seed. Use tk.RRandom.",
            ),
            Mistake(
                "numpy_seed",
                lambda seed, n: _numpy_slope(np.random.RandomState(seed), n),
                "np.random.seed does not start the stream that set.seed does. Use tk.RRandom.",
            ),
            Mistake(
                "seeded_twice",
                _reseeded_slope,
                "You started the stream again for the noise. Make one tk.RRandom, and draw from "
                "it twice.",
            ),
            Mistake(
                "unit_noise",
                lambda seed, n: _simulated(seed, n, sd=1)["x"],
                "Your noise has a standard deviation of 1. The second argument of rnorm is the "
                "mean, so give sd by name.",
            ),
            Mistake(
                "intercept",
                lambda seed, n: _simulated(seed, n)["(Intercept)"],
                "That is the intercept, at position 0. Take the slope by its name.",
            ),
        ],
        cases=lambda: [(7, 12), (2024, 40)],
        nudge="Draw x first and the noise second, from one stream, as the R code does.",
    ),
]
