"""What one row does to a fit when it is moved, in numbers and in words."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from teachkit.explore.live.drawing import ROUNDING_ERROR, number, without_rounding_error
from teachkit.model.fit import Fit
from teachkit.model.fitting import ols
from teachkit.support.arrays import Floats

OUTLIER = 2  # standardised residual
HIGH_LEVERAGE = 2  # times the average
INFLUENTIAL_DISTANCE = 0.5  # Cook's
# How far the row moves the slope, in standard errors.
SOME_PULL, INFLUENTIAL_PULL = 0.25, 1


class Effect(NamedTuple):
    """A row's place in a fit, and what it does to one slope."""

    leverage: float
    residual: float  # standardised
    cooks_distance: float
    average_leverage: float
    slope_with: float
    slope_without: float
    pull: float  # the difference between those, in standard errors: the size of `dfbetas`

    @property
    def is_outlier(self) -> bool:
        return abs(self.residual) > OUTLIER

    @property
    def has_high_leverage(self) -> bool:
        return self.leverage > HIGH_LEVERAGE * self.average_leverage

    @property
    def is_influential(self) -> bool:
        return self.cooks_distance > INFLUENTIAL_DISTANCE or self.pull > INFLUENTIAL_PULL

    def sentence(self) -> str:
        """Give a verdict on the row, and the numbers that it rests on."""
        if self.leverage > 1 - 1e-9 and np.isnan(self.cooks_distance):
            said = "Leverage 1: the fit goes through this point wherever it is, so D is undefined."
        elif np.isnan(self.cooks_distance):
            said = "Every row is fitted exactly, so D is undefined."
        else:
            said = (
                f"{self._verdict()}: leverage {number(self.leverage, 2)} and standardised residual "
                f"{number(self.residual, 3)} give a Cook's distance of "
                f"{number(self.cooks_distance, 3)}."
            )
        return f"{said} {self._slopes()}"

    def _verdict(self) -> str:
        if self.is_influential:
            return "Influential"
        if self.pull > SOME_PULL:
            return "An outlier that pulls the line" if self.is_outlier else "It pulls the line"
        if self.is_outlier:
            return "An outlier, but with little pull"
        if self.has_high_leverage:
            return "High leverage, but near the line"
        return "An ordinary point"

    def _slopes(self) -> str:
        if np.isnan(self.slope_with):
            return "With the point here, the rows cannot give a slope at all."
        if np.isnan(self.slope_without):
            return f"It alone sets the slope, {number(self.slope_with)}: without it there is none."
        both = (
            f"The slope is {number(self.slope_with)} with the point and "
            f"{number(self.slope_without)} without"
        )
        if np.isnan(self.pull):
            return f"{both}."
        return f"{both}: {self.pull:.2f} standard errors apart."


class MovableRows:
    """A model's rows as points in two dimensions, any one of which can be moved.

    Across is column j of X. Up is y, adjusted to the other covariates of the most influential row,
    so that the points lie about one line. That row's own y, and every residual, are unchanged.
    """

    def __init__(self, fit: Fit, j: int) -> None:
        # With its column last, it is this slope that comes out as NaN if the rows cannot give one.
        self.X = np.column_stack([np.delete(fit.X, j, axis=1), fit.X[:, j]])
        self.y = fit.y
        self.without = lru_cache(maxsize=1)(self._fit_without)
        self.most_influential = self._most_influential(fit)
        other_covariates = self.X[self.most_influential, :-1] - self.X[:, :-1]
        self._adjustments = other_covariates @ np.delete(fit.solution.coef, j)
        self.points = np.column_stack([self.X[:, -1], self.y + self._adjustments])
        self._rounding_error = ROUNDING_ERROR * np.abs(self.y).max()
        self._slope_size = np.abs(self.y).max() / np.ptp(self.X[:, -1])

    def moved(self, row: int, x: float, y: float) -> Fit:
        """Return the fit with this row's point at (x, y)."""
        moved_X, moved_y = self.X.copy(), self.y.copy()
        moved_X[row, -1] = x
        moved_y[row] = y - self._adjustments[row]
        return ols(moved_X, moved_y)

    def heights(self, fit: Fit, row: int, xs: Floats | float) -> Floats:
        """Return the height of a fit's line, from which this row's residual is measured."""
        coef = _coef(fit)
        return np.asarray(self.X[row, :-1] @ coef[:-1] + self._adjustments[row] + coef[-1] * xs)

    def measures(self, fit: Fit) -> Floats:
        """Return `fit.influence()` as an array. An exact fit has only its leverages."""
        measures = fit.influence().to_numpy(copy=True)
        if fit.sigma < self._rounding_error:
            measures[:, 1:] = np.nan
        return measures

    def effect(self, moved: Fit, measures: Floats, row: int) -> Effect:
        """Return what a row does to a fit. It is given the fit's `measures`."""
        leverage, residual, _, cooks_distance = measures[row]
        rest = self.without(row)
        slopes = [_coef(moved)[-1], _coef(rest)[-1]]
        slope_with, slope_without = without_rounding_error(slopes, self._slope_size)
        pull = np.nan  # there is no standard error if the other rows are fitted exactly
        if rest.sigma > self._rounding_error and not np.isnan(slope_with):
            std_error = rest.sigma * np.linalg.norm(moved.qr.covariance_root[-1])
            pull = abs(slope_with - slope_without) / std_error
        return Effect(
            leverage=leverage,
            residual=residual,
            cooks_distance=cooks_distance,
            average_leverage=moved.rank / moved.nobs,
            slope_with=slope_with,
            slope_without=slope_without,
            pull=pull,
        )

    def effect_at(self, row: int, x: float, y: float) -> Effect:
        """Return what a row would do with its point at (x, y)."""
        moved = self.moved(row, x, y)
        return self.effect(moved, self.measures(moved), row)

    def _fit_without(self, row: int) -> Fit:
        return ols(np.delete(self.X, row, axis=0), np.delete(self.y, row))

    def _most_influential(self, fit: Fit) -> int:
        """A row with leverage 1 has no Cook's distance, but wins if the slope rests on it alone."""
        distances = fit.influence()["cooks_distance"].to_numpy()
        for row in np.flatnonzero(np.isnan(distances)).tolist():
            if np.isnan(self.without(row).coef.iloc[-1]):
                return row
        return int(np.nanargmax(distances))


def _coef(fit: Fit) -> Floats:
    """Return `fit.coef` without its labels, which take longer to make than the fit."""
    coef = fit.solution.coef.copy()
    coef[fit.qr.aliased] = np.nan
    return coef
