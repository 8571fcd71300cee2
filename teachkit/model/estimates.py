"""The numbers of a fitted linear model, with one small accessor for each statistic."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import fdtrc, stdtr, stdtrit

from teachkit.formula.design import Design
from teachkit.model import robust
from teachkit.model.qr import QR, column_lengths
from teachkit.model.solution import Solution, weighted
from teachkit.support.arrays import Floats, Positions
from teachkit.support.checks import as_fraction
from teachkit.support.errors import short_traceback


def _ratio(top: float, bottom: float) -> float:
    """Divide as R does, where a zero below gives infinity or NaN and not an error."""
    return top / bottom if bottom else top * math.inf


@dataclass(eq=False, repr=False)
class Estimates:
    """What was fitted, and what was found. `Fit` adds all that is built on these."""

    X: Floats
    y: Floats
    names: list[str]
    rows: pd.Index
    response: str
    has_intercept: bool
    solution: Solution
    formula: str | None = None
    design: Design | None = None
    weights: Floats | None = None
    se: str | None = None

    def __post_init__(self) -> None:
        self.X.flags.writeable = False
        self.y.flags.writeable = False

    def __repr__(self) -> str:
        return f"{self.call}\n\nCoefficients:\n{self.coef.to_string()}"

    @property
    def qr(self) -> QR:
        return self.solution.qr

    @property
    def weighted_X(self) -> Floats:
        return weighted(self.X, self.weights)

    @property
    def counted_rows(self) -> pd.Index:
        return self.rows if self.weights is None else self.rows[self.weights > 0]

    @cached_property
    def vcov_root(self) -> Floats:
        # Times its transpose, this is `vcov`. The length of each row is a standard error.
        if self.se:
            return robust.covariance_root(self.se, self.weighted_X, self.solution)
        return self.sigma * self.qr.covariance_root

    @property
    def call(self) -> str:
        """How the model was asked for."""
        if not self.formula:
            return "ols(X, y)"
        arguments = [self.formula]
        if self.weights is not None:
            arguments.append("weights = ...")
        if self.se:
            arguments.append(f"se = {self.se!r}")
        return f"lm({', '.join(arguments)})"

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
        std_error = column_lengths(self.vcov_root.T)
        with np.errstate(all="ignore"):
            t = coef / std_error
        p = 2 * stdtr(self.df_residual, -np.abs(t))  # as scipy.stats.t.cdf
        table = np.array([coef, std_error, t, p])
        table[:, self.qr.aliased] = np.nan
        return table

    @property
    def vcov(self) -> pd.DataFrame:
        """The estimates' variances and covariances, NaN where aliased. In R: `vcov(fit)`."""
        table = self.vcov_root @ self.vcov_root.T
        table[self.qr.aliased, :] = np.nan
        table[:, self.qr.aliased] = np.nan
        return pd.DataFrame(table, index=self.names, columns=self.names)

    @property
    def residuals(self) -> pd.Series:
        """Observed minus fitted, under the data's row labels. In R: `residuals(fit)`."""
        return pd.Series(self._unweighted_residuals(), index=self.rows, name="residual", copy=True)

    @property
    def fitted(self) -> pd.Series:
        """Xβ, under the data's row labels. In R: `fitted(fit)`."""
        values = self.y - self._unweighted_residuals()
        return pd.Series(values, index=self.rows, name="fitted", copy=False)

    def _unweighted_residuals(self) -> Floats:
        if self.weights is None:
            return self.solution.residuals
        return self.y - self.X @ self.solution.coef

    @property
    def nobs(self) -> int:
        """The number of rows used, n. A row of weight 0 does not count."""
        return len(self.solution.residuals)

    @property
    def rank(self) -> int:
        """The number of coefficients that could be estimated, p."""
        return len(self.qr.kept)

    @property
    def df_residual(self) -> int:
        """n - p."""
        return self.nobs - self.rank

    @property
    def df_model(self) -> int:
        """The number of estimated coefficients besides the intercept."""
        return self.rank - 1 if self.has_intercept else self.rank

    @cached_property
    def rss(self) -> float:
        """The residual sum of squares, weighted if the fit is. In R: `deviance(fit)`."""
        return float(self.solution.residuals @ self.solution.residuals)

    @cached_property
    def explained_ss(self) -> float:
        """The fitted values' sum of squares: about their mean, or about 0 with no intercept."""
        if self.df_model == 0:
            return 0.0
        fitted = self.y - self._unweighted_residuals()
        if self.has_intercept:
            fitted -= np.average(fitted, weights=self.weights)
        fitted = weighted(fitted, self.weights)
        return float(fitted @ fitted)

    @cached_property
    def sigma(self) -> float:
        """The residual standard error, √(RSS / (n - p))."""
        return math.sqrt(_ratio(self.rss, self.df_residual))

    @cached_property
    def r_squared(self) -> float:
        """The share of the variation in y that the model explains; NaN if y has none."""
        if self.has_intercept and (self.y == self.y[0]).all():
            return math.nan
        return _ratio(self.explained_ss, self.explained_ss + self.rss)

    @property
    def adj_r_squared(self) -> float:
        """R², less what this many useless columns would be expected to explain."""
        df_total = self.df_model + self.df_residual
        return 1 - (1 - self.r_squared) * _ratio(df_total, self.df_residual)

    @property
    def f_statistic(self) -> float:
        """F for the hypothesis that every coefficient but the intercept is zero.

        With robust standard errors it is a Wald test, which uses them.
        """
        if math.isnan(self.r_squared):
            return math.nan
        if self.se:  # only `lm` gives these, and it puts the intercept first
            slopes = self.qr.kept[1:] if self.has_intercept else self.qr.kept
            return _ratio(self.wald(slopes), self.df_model)
        return _ratio(_ratio(self.explained_ss, self.df_model), self.sigma**2)

    def wald(self, columns: Positions) -> float:
        # βᵀV⁻¹β, for the hypothesis that these coefficients are all zero.
        # It is worked out from the t values, so that the columns' units cost it no digits.
        root = self.vcov_root[columns]
        errors = np.maximum(column_lengths(root.T), 1e-300)
        t = self.solution.coef[columns] / errors
        uncorrelated, _, rank, _ = np.linalg.lstsq(root / errors[:, None], t, rcond=1e-12)
        return float(uncorrelated @ uncorrelated) if rank == len(columns) else math.nan

    @property
    def f_p_value(self) -> float:
        """The p-value of `f_statistic`."""
        return float(fdtrc(self.df_model, self.df_residual, self.f_statistic))  # scipy.stats.f.sf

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
        if self.weights is not None:
            log_variance -= np.log(self.weights[self.weights > 0]).mean()
        return self.nobs * (math.log(2 * math.pi) + log_variance + 1) + penalty * (self.rank + 1)

    def t_multiplier(self, level: float) -> float:
        """Return how many standard errors an interval at this level spans on each side."""
        lower_tail = (1 - as_fraction(level, "level", 0.95)) / 2
        return -float(stdtrit(self.df_residual, lower_tail))  # as scipy.stats.t.ppf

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
