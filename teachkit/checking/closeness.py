"""When two numbers count as the same answer.

Each number may be as far from the solution's as rounded working takes it: its `slack`, which the
build measures, and 0.05% more. One that has itself been rounded, to six figures or
fewer, may be further out by half a unit in its third figure.
"""

import math

import numpy as np

from teachkit.checking.labels import aligned
from teachkit.checking.numbers import Numbers, largest
from teachkit.support.arrays import Floats

FEWEST_FIGURES = 3
MOST_TYPED_FIGURES = 6
LEAST_SLACK = 5e-4
ARITHMETIC_ERROR = 1e-6  # between two ways of computing the same thing
NOISE = 2e-9  # beside the largest number of a list, anything smaller is zero


def is_near_enough(answer: Numbers, target: Numbers) -> bool:
    """Say whether every number is near enough to the target's, by the rule above."""
    given = aligned(answer, target)
    if given is None:
        return False
    wanted = target.values
    slack = target.slack + LEAST_SLACK * np.abs(wanted)
    rounding = np.where(is_rounded(given), half_unit(wanted, FEWEST_FIGURES), 0)
    allowed = np.where(is_whole(wanted), target.slack, slack + rounding)  # a count is exact
    return _all_within(given, wanted, allowed)


def agrees_to_figures_given(answer: Numbers, target: Numbers, slack: Floats | float = 0) -> bool:
    """Say whether every number is the target's, to all the figures given and at least three."""
    given = aligned(answer, target)
    if given is None:
        return False
    wanted = target.values
    rounding = half_unit(wanted, np.maximum(figures(given), FEWEST_FIGURES))
    allowed = np.where(is_rounded(given), rounding, ARITHMETIC_ERROR * np.abs(wanted))
    return _all_within(given, wanted, np.where(is_whole(wanted), 0, allowed) + slack)


def could_come_from(answer: Numbers, mistake: Numbers) -> bool:
    """Say whether a mistake, with rounded working, explains every figure. Being near does not."""
    return agrees_to_figures_given(
        answer, mistake, mistake.slack + LEAST_SLACK / 5 * np.abs(mistake.values)
    )


def is_within(answer: Numbers, target: Numbers, tolerance: float) -> bool:
    """Say whether every number is within a relative error of the target's."""
    given = aligned(answer, target)
    if given is None:
        return False
    return _all_within(given, target.values, tolerance * np.abs(target.values))


def is_rounded_too_far(answer: Numbers, target: Numbers) -> bool:
    """Say whether the numbers are the target's, but some to only one or two figures."""
    given = aligned(answer, target)
    if given is None or is_whole(target.values).all():
        return False
    last_figure = half_unit(given, np.minimum(figures(given), FEWEST_FIGURES))
    allowed = np.where(given == 0, 0.5, last_figure) + target.slack
    return bool((figures(given) < FEWEST_FIGURES).any()) and _all_within(
        given, target.values, allowed
    )


@np.errstate(all="ignore")
def relative_error(answer: Numbers, target: Numbers) -> float:
    """Return the largest error as a share of its number, to choose between two that are close."""
    given = aligned(answer, target)
    return math.inf if given is None else largest(np.asarray(given / target.values - 1))


@np.errstate(all="ignore")
def _all_within(given: Floats, wanted: Floats, allowed: Floats | float) -> bool:
    noise = NOISE * np.where(wanted == 0, largest(wanted) or 1, np.abs(wanted))
    gap = np.abs(given - wanted)
    near = np.isfinite(gap) & (gap <= allowed + noise)
    both_missing = np.isnan(given) & np.isnan(wanted)
    return bool(np.all(near | both_missing | (given == wanted)))


def is_whole(values: Floats) -> Floats:
    """Say of each value whether it is a whole number that a computer can hold exactly."""
    return np.asarray((values == np.round(values)) & (np.abs(values) < 1e9))


def is_rounded(values: Floats) -> Floats:
    """Say of each value whether it is short enough to have been typed."""
    return np.asarray(figures(values) <= MOST_TYPED_FIGURES)


@np.errstate(all="ignore")
def figures(values: Floats) -> Floats:
    """Count each value's significant figures, up to one more than can be typed: 420 has two."""
    leading = np.abs(values) / _first_place(values)
    count = np.full(np.shape(values), MOST_TYPED_FIGURES + 1.0)
    for kept in range(MOST_TYPED_FIGURES, 0, -1):
        unchanged = np.abs(np.round(leading, kept - 1) - leading) < 1e-12
        count = np.where(unchanged | (values == 0), kept, count)
    return count


@np.errstate(all="ignore")
def half_unit(values: Floats, figure: Floats | int) -> Floats:
    """Return half a unit in a significant figure: 0.5 for the third figure of 421.92."""
    return np.asarray(0.5 * _first_place(values) / 10.0 ** (figure - 1))


def _first_place(values: Floats) -> Floats:
    return np.asarray(10.0 ** np.floor(np.log10(np.abs(values))))
