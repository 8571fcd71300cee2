"""Exercises of notebook 04: gradient descent on a simulated line."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from teachkit.checking.course_data import curvatures, simulation
from teachkit.checking.kinds import Choice, Function, Mistake, Value
from teachkit.descent import cost
from teachkit.model.fitting import ols
from teachkit.r_random import RRandom
from teachkit.support.arrays import Floats

Rule = Callable[[Floats, Floats, Floats], Any]


def _gradient(X: Floats, y: Floats, beta: Floats) -> Floats:
    return X.T @ (X @ beta - y) / len(y)


def _descend(X: Floats, y: Floats, alpha: float, num_iters: int) -> Floats:
    beta = np.zeros(X.shape[1])
    for _ in range(num_iters):
        beta = beta - alpha * _gradient(X, y, beta)
    return beta


def _unseen() -> list[tuple[Floats, Floats, Floats]]:
    rng = RRandom(4)
    return [
        (np.column_stack([np.ones(n), rng.rnorm(n * k).reshape(n, k)]), rng.rnorm(n, 3), beta)
        for n, k, beta in [(12, 1, rng.rnorm(2)), (25, 3, rng.rnorm(4)), (7, 2, rng.rnorm(3))]
    ]


def _at_start(rule: Rule) -> Any:
    return rule(*simulation(), np.zeros(2))


def _slips_at_start(slips: list[Mistake]) -> list[Mistake]:
    """Turn wrong functions into the wrong values that they give for the starting line."""
    return [Mistake(slip.name, partial(_at_start, slip.method), slip.message) for slip in slips]


_COST_SLIPS = [
    Mistake(
        "mean_squared_error",
        lambda X, y, beta: 2 * cost(X, y, beta),
        "That is the mean squared error. J is half of it: divide the sum by 2n, not by n.",
    ),
    Mistake(
        "no_n",
        lambda X, y, beta: len(y) * cost(X, y, beta),
        "You halved the sum of squares but did not divide it by the number of rows.",
    ),
    Mistake(
        "sum_of_squares",
        lambda X, y, beta: 2 * len(y) * cost(X, y, beta),
        "That is the plain sum of squares. It still has to be divided by 2n.",
    ),
    Mistake(
        "times_n",
        lambda X, y, beta: len(y) ** 2 * cost(X, y, beta),
        "Python reads / 2 * n as halving and then multiplying by n. Put brackets round 2 * n.",
    ),
    Mistake(
        "squared_the_sum",
        lambda X, y, beta: np.sum(X @ beta - y) ** 2 / (2 * len(y)),
        "You added the misses and then squared, so misses above and below the line cancelled. "
        "Square each one first.",
    ),
]

_GRADIENT_SLIPS = [
    Mistake(
        "doubled",
        lambda X, y, beta: 2 * _gradient(X, y, beta),
        "That is the gradient of the mean squared error. J is half of that, so no 2 is left.",
    ),
    Mistake(
        "halved",
        lambda X, y, beta: _gradient(X, y, beta) / 2,
        "You divided by 2n. The 2 cancels when the square is differentiated, leaving only n.",
    ),
    Mistake(
        "negated",
        lambda X, y, beta: -_gradient(X, y, beta),
        "The signs are reversed: you used y - Xβ. The gradient has prediction minus y.",
    ),
    Mistake(
        "no_n",
        lambda X, y, beta: len(y) * _gradient(X, y, beta),
        "Those are sums over the rows, and the gradient has means. Divide by the number of rows.",
    ),
    Mistake(
        "star",
        lambda X, y, beta: X.T * (X @ beta - y) / len(y),
        "You have a number for every row as well as every column. X.T * multiplies entry by "
        "entry and adds nothing up: use @ for the matrix product.",
    ),
    Mistake(
        "beta_as_column",
        lambda X, y, beta: _gradient(X, y, beta[:, None]),
        "You have a whole table, because beta is a column and y is flat, so numpy took every y "
        "from every prediction (broadcasting). Keep beta flat, as np.zeros(2) is.",
    ),
    Mistake(
        "y_as_column",
        lambda X, y, beta: _gradient(X, y[:, None], beta),
        "You have a whole table, because y is a column and X @ beta is flat, so numpy paired "
        "every y with every prediction (broadcasting). Leave y flat, with no reshape.",
    ),
]

_OUR_N = (
    "Your function divides by this notebook's n, which is wrong for data of any other size. "
    "Count the rows inside the function, with len(y)."
)
_ASCENT = "You added the gradient, which goes uphill. Subtract it to go down."

EXERCISES = [
    Value(
        "descent_first_cost",
        lambda: _at_start(cost),
        _slips_at_start(_COST_SLIPS),
        nudge="Every prediction is 0. Square the misses, add them up, and divide by 2n.",
    ),
    Function(
        "descent_cost_function",
        cost,
        [
            *_COST_SLIPS,
            Mistake("our_n", lambda X, y, b: cost(X, y, b) * len(y) / 1000, _OUR_N),
            Mistake(
                "no_sum",
                lambda X, y, beta: (X @ beta - y) ** 2 / (2 * len(y)),
                "Your function returns one number for each row. Add them up with np.sum.",
            ),
        ],
        cases=_unseen,
        nudge="Start from X @ beta - y, which works for any number of columns.",
    ),
    Value(
        "descent_first_gradient",
        lambda: _at_start(_gradient),
        _slips_at_start(_GRADIENT_SLIPS),
        nudge="Find the misses X @ beta - y first, then multiply by X.T and divide by n.",
    ),
    Function(
        "descent_gradient_function",
        _gradient,
        [
            *_GRADIENT_SLIPS,
            Mistake("our_n", lambda X, y, b: _gradient(X, y, b) * len(y) / 1000, _OUR_N),
            Mistake(
                "always_at_zero",
                lambda X, y, beta: _gradient(X, y, 0 * beta),
                "Your function gives the gradient at zero, whatever beta is. Use X @ beta.",
            ),
        ],
        cases=_unseen,
        nudge="Check the .T and the brackets: X.T multiplies the whole of X @ beta - y.",
    ),
    Value(
        "descent_one_step",
        lambda: _descend(*simulation(), 0.2, 1),
        [
            Mistake("ascent", lambda: _descend(*simulation(), -0.2, 1), _ASCENT),
            Mistake(
                "no_alpha",
                lambda: _descend(*simulation(), 1, 1),
                "You subtracted the whole gradient. Multiply it by the learning rate first.",
            ),
            Mistake(
                "doubled",
                lambda: _descend(*simulation(), 2 * 0.2, 1),
                "Your step is twice too long. The gradient of J has no factor of 2 in it.",
            ),
        ],
        nudge="The new coefficients are the old ones minus alpha times the gradient.",
    ),
    Function(
        "descent_loop_function",
        _descend,
        [
            Mistake("ascent", lambda X, y, alpha, k: _descend(X, y, -alpha, k), _ASCENT),
            Mistake(
                "one_step",
                lambda X, y, alpha, k: _descend(X, y, alpha, 1),
                "Your function gets only one step from zero. Is return inside the loop, or does "
                "each step start from zero again?",
            ),
            Mistake(
                "never_moves",
                lambda X, y, alpha, k: _descend(X, y, alpha, 0),
                "Your coefficients are still zero. Keep each step, by assigning its result with = "
                "to the name that you return.",
            ),
            Mistake(
                "one_short",
                lambda X, y, alpha, k: _descend(X, y, alpha, k - 1),
                "You are one step short. range(1, num_iters) stops before num_iters.",
            ),
            Mistake(
                "stale_gradient",
                lambda X, y, alpha, k: k * _descend(X, y, alpha, 1),
                "Every step uses the gradient at the start. Work it out again inside the loop, "
                "at the current coefficients.",
            ),
            Mistake(
                "no_n",
                lambda X, y, alpha, k: _descend(X, y, alpha * len(y), k),
                "Your steps are far too long: the gradient was not divided by the number of rows.",
            ),
            Mistake("our_n", lambda X, y, a, k: _descend(X, y, a * len(y) / 1000, k), _OUR_N),
        ],
        cases=lambda: [(X, y, 0.3 / len(b), 2 + len(b)) for X, y, b in _unseen()],
        nudge="Start from np.zeros(X.shape[1]), and use the alpha and num_iters passed in.",
    ),
    Value(
        "descent_end",
        lambda: ols(*simulation()).coef,
        [
            Mistake(
                "the_truth",
                lambda: [2, 3],
                "Those are the values that made the data, but descent sees only the noisy "
                "points. Run it, and keep three decimals or more.",
            ),
            Mistake(
                "stopped_early",
                lambda: _descend(*simulation(), 0.02, 100),
                "That is where it is after 100 steps, with the intercept still moving. Give it "
                "many more.",
            ),
            Mistake(
                "swapped",
                lambda: ols(*simulation()).coef.to_numpy()[::-1],
                "The order is reversed. Give the intercept first.",
            ),
        ],
        nudge="Has it stopped moving? Try ten times as many iterations and compare.",
    ),
    Value(
        "descent_limit",
        lambda: 2 / curvatures(simulation()[0]).max(),
        [
            Mistake(
                "overshoot_begins",
                lambda: 1 / curvatures(simulation()[0]).max(),
                "That is where overshooting begins. A zigzag still converges as long as each "
                "swing is smaller than the last.",
            ),
            Mistake(
                "fastest",
                lambda: 2 / curvatures(simulation()[0]).sum(),
                "Adding the curvatures gives the fastest rate, not the largest. The limit "
                "depends on just one of them.",
            ),
            Mistake(
                "gentlest",
                lambda: 2 / curvatures(simulation()[0]).min(),
                "That is the limit for the gentle direction. The steep one diverges long before.",
            ),
        ],
        nudge="For which alpha does one of the factors 1 - alpha * curvature first reach -1?",
    ),
    Choice(
        "descent_units",
        "c",
        {
            "a": (
                "units_do_not_matter",
                "The best line is the same, but the steps depend on X.T @ X / n. What happens to "
                "that when x is multiplied by 10?",
            ),
            "b": (
                "longer_is_faster",
                "The steps are longer, but a longer step helps only up to a point. Work out the "
                "new curvatures.",
            ),
            "d": (
                "further_to_go",
                "The best slope becomes a tenth of what it was, so it is nearer the start. Think "
                "about the curvature instead of the distance.",
            ),
        },
    ),
]
