"""A fitted linear model, with one small accessor for each statistic."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import fdtrc, stdtr, stdtrit

from teachkit.formula.design import Design
from teachkit.least_squares import Solution, column_lengths, squared_lengths
from teachkit.model import notes, prediction
from teachkit.model.summary import Summary, summarise
from teachkit.support.arrays import Floats, as_fraction
from teachkit.support.errors import InputTypeError, short_traceback

_INFLUENCE = pd.Index(["leverage", "std_residual", "student_residual", "cooks_distance"])


def _ratio(top: float, bottom: float) -> float:
    """Divide as R does, where a zero below gives infinity or NaN and not an error."""
    return top / bottom if bottom else top * math.inf


@dataclass(eq=False, repr=False)
class Fit:
    """A model fitted by `tk.lm` or `tk.ols`.

    >>> import teachkit as tk
    >>> fit = tk.lm("Volume ~ Girth", data=tk.load("trees"))
    >>> fit.nobs, round(fit.rss, 1), round(fit.r_squared, 4)
    (31, 524.3, 0.9353)
    """

    X: Floats
    y: Floats
    names: list[str]
    rows: pd.Index
    response: str
    has_intercept: bool
    solution: Solution
    formula: str | None = None
    design: Design | None = None

    def __post_init__(self) -> None:
        self.X.flags.writeable = self.y.flags.writeable = False

    def __repr__(self) -> str:
        return f"{self.call}\n\nCoefficients:\n{self.coef.to_string()}"

    @property
    def call(self) -> str:
        """How the model was asked for."""
        return f"lm({self.formula})" if self.formula else "ols(X, y)"

    @property
    def terms(self) -> list[str]:
        """The formula's terms, such as "log(x)" or "a:b". In R: `labels(terms(fit))`."""
        return [term.label for term in self.design.terms] if self.design else list(self.names)

    @property
    def covariates(self) -> list[str]:
        """The columns of the data that a prediction needs."""
        return list(self.design.columns if self.design else self.names)

    @property
    def coef(self) -> pd.Series:
        """The estimates, NaN where a column is aliased. In R: `coef(fit)`."""
        return pd.Series(self.estimates[0], index=self.names, name="estimate")

    @property
    def coef_table(self) -> pd.DataFrame:
        """`estimate`, `std_error`, `t_value` and `p_value`. In R: `coef(summary(fit))`."""
        columns = ["estimate", "std_error", "t_value", "p_value"]
        return pd.DataFrame(self.estimates.T, index=self.names, columns=columns)

    @property
    def estimates(self) -> Floats:
        """The four columns of `coef_table`, as the rows of an array."""
        coef = self.solution.coef
        std_error = self.sigma * column_lengths(self.solution.r_inverse.T)
        with np.errstate(all="ignore"):
            t = coef / std_error
        table = np.full((4, len(self.names)), np.nan)
        table[:, self.solution.kept] = coef, std_error, t, 2 * stdtr(self.df_residual, -np.abs(t))
        return table

    @property
    def residuals(self) -> pd.Series:
        """Observed minus fitted, under the data's row labels. In R: `residuals(fit)`."""
        return pd.Series(self.solution.residuals, index=self.rows, name="residual", copy=True)

    @property
    def fitted(self) -> pd.Series:
        """Xβ, under the data's row labels. In R: `fitted(fit)`."""
        values = self.y - self.solution.residuals
        return pd.Series(values, index=self.rows, name="fitted", copy=False)

    @property
    def nobs(self) -> int:
        """The number of rows used, n."""
        return len(self.y)

    @property
    def rank(self) -> int:
        """The number of coefficients that could be estimated, p."""
        return len(self.solution.kept)

    @property
    def df_residual(self) -> int:
        """n - p."""
        return self.nobs - self.rank

    @property
    def df_model(self) -> int:
        """The number of estimated coefficients besides the intercept."""
        return self.rank - self.has_intercept

    @cached_property
    def rss(self) -> float:
        """The residual sum of squares. In R: `deviance(fit)`."""
        return float(np.einsum("i,i", self.solution.residuals, self.solution.residuals))

    @cached_property
    def explained_ss(self) -> float:
        """The fitted values' sum of squares: about their mean, or about 0 with no intercept."""
        if self.df_model == 0:
            return 0.0
        fitted = self.y - self.solution.residuals
        if self.has_intercept:
            fitted -= fitted.sum() / self.nobs
        return float(np.einsum("i,i", fitted, fitted))

    @property
    def sigma(self) -> float:
        """The residual standard error, √(RSS / (n - p))."""
        return math.sqrt(_ratio(self.rss, self.df_residual))

    @cached_property
    def r_squared(self) -> float:
        """The share of the variation in y that the model explains; NaN if y has none."""
        if self.has_intercept and self.y[0] == self.y[-1] and np.ptp(self.y) == 0:
            return math.nan
        return _ratio(self.explained_ss, self.explained_ss + self.rss)

    @property
    def adj_r_squared(self) -> float:
        """R², less what this many useless columns would be expected to explain."""
        return 1 - (1 - self.r_squared) * _ratio(self.nobs - self.has_intercept, self.df_residual)

    @property
    def f_statistic(self) -> float:
        """F for the hypothesis that every coefficient but the intercept is zero."""
        if math.isnan(self.r_squared):
            return math.nan
        return _ratio(_ratio(self.explained_ss, self.df_model), self.sigma**2)

    @property
    def f_p_value(self) -> float:
        """The p-value of `f_statistic`."""
        return float(fdtrc(self.df_model, self.df_residual, self.f_statistic))

    @property
    def aic(self) -> float:
        """Akaike's criterion, counting sigma as a parameter. In R: `AIC(fit)`."""
        return self._criterion(penalty=2)

    @property
    def bic(self) -> float:
        """The Bayesian information criterion. In R: `BIC(fit)`."""
        return self._criterion(penalty=math.log(self.nobs))

    def _criterion(self, penalty: float) -> float:
        log_variance = math.log(self.rss / self.nobs) if self.rss else -math.inf
        return self.nobs * (math.log(2 * math.pi) + log_variance + 1) + penalty * (self.rank + 1)

    @property
    def notes(self) -> list[str]:
        """Sentences on what happened: dropped rows, reference levels, aliasing and so on."""
        return notes.about(self)

    def summary(self) -> Summary:
        """Return the call, the notes and R's summary, to show or print. In R: `summary(fit)`.

        >>> import teachkit as tk
        >>> print(tk.lm("Volume ~ Girth", data=tk.load("trees")).summary().splitlines()[-1])
        F-statistic: 419.4 on 1 and 29 DF,  p-value: < 2.2e-16
        """
        return summarise(self)

    def t_multiplier(self, level: float) -> float:
        """Return how many standard errors an interval at this level spans on each side."""
        return -float(stdtrit(self.df_residual, (1 - as_fraction(level, "level", 0.95)) / 2))

    @short_traceback
    def confint(self, level: float = 0.95) -> pd.DataFrame:
        """Return `lower` and `upper` limits for each coefficient. In R: `confint(fit)`.

        >>> import teachkit as tk
        >>> tk.lm("Volume ~ Girth", data=tk.load("trees")).confint().round(2)
                     lower  upper
        (Intercept) -43.83 -30.06
        Girth         4.56   5.57
        """
        estimate, std_error = self.estimates[:2]
        margin = self.t_multiplier(level) * std_error
        return pd.DataFrame({"lower": estimate - margin, "upper": estimate + margin}, self.names)

    @short_traceback
    def predict(self, new: Any = None, interval: str | None = None, level: float = 0.95) -> Any:
        """Return a Series of predictions for `new`. In R: `predict(fit, new)`.

        `new` is a DataFrame, or a dict of single values or lists; columns are matched by name.
        With `interval="confidence"` (for the mean) or `"prediction"` (for one new case), return
        a DataFrame of `fit`, `lower` and `upper`. A row with a missing value gives NaN, and a
        value outside the fitted range gives a warning.

        >>> import teachkit as tk
        >>> fit = tk.lm("Volume ~ Girth", data=tk.load("trees"))
        >>> fit.predict({"Girth": 15}, interval="prediction").round(1)
            fit  lower  upper
        0  39.0   30.2   47.9
        """
        return prediction.predict(self, new, interval, level)

    def influence(self) -> pd.DataFrame:
        """Return each row's `leverage`, `std_residual`, `student_residual` and `cooks_distance`.

        In R: `hatvalues`, `rstandard`, `rstudent` and `cooks.distance`. A row with leverage 1 is
        fitted exactly whatever its y, so its other three are NaN.

        >>> import teachkit as tk
        >>> fit = tk.lm("Volume ~ Girth", data=tk.load("trees"))
        >>> fit.influence().loc[30].round(2).tolist()
        [0.22, 2.55, 2.84, 0.89]
        """
        table = np.empty((4, self.nobs))
        leverage, standardised, studentised, cooks = table
        leverage[:] = squared_lengths(self.X, self.solution)
        room = 1 - leverage
        # Rounding can leave a leverage of 1 a little short; its zero residual gives it away.
        near = np.flatnonzero(room < 1e-6)
        exact = np.abs(self.solution.residuals[near]) <= 1e-9 * self.sigma
        pinned = near[(room[near] < 1e-12) | exact]
        leverage[pinned], room[pinned] = 1, np.nan
        df = self.df_residual
        with np.errstate(all="ignore"):
            np.divide(self.solution.residuals, self.sigma * np.sqrt(room), out=standardised)
            squared = standardised**2
            np.divide(squared * leverage, self.rank * room, out=cooks)
            rescaled = np.sqrt((df - 1) / (df - squared)) if df > 1 else np.nan
            np.multiply(standardised, rescaled, out=studentised)
        return pd.DataFrame(table.T, index=self.rows, columns=_INFLUENCE.view(), copy=False)


def require_fit(fit: object, caller: str) -> Fit:
    """Refuse anything but a fitted model."""
    if not isinstance(fit, Fit):
        raise InputTypeError(
            f"{caller} takes a model made by tk.lm or tk.ols, not a {type(fit).__name__}."
        )
    return fit
