"""The model that `lm` and `ols` return."""

from typing import Any

import pandas as pd

from teachkit.model import influence, notes, prediction
from teachkit.model.estimates import Estimates
from teachkit.model.summary import Summary, summarise
from teachkit.support.errors import InputTypeError, short_traceback


class Fit(Estimates):
    """A model fitted by `tk.lm` or `tk.ols`.

    >>> import teachkit as tk
    >>> fit = tk.lm("Volume ~ Girth", data=tk.load("trees"))
    >>> fit.nobs, round(fit.rss, 1), round(fit.r_squared, 4)
    (31, 524.3, 0.9353)
    """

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

    @short_traceback
    def predict(
        self,
        new: Any = None,
        interval: str | None = None,
        level: float = 0.95,
        *,
        weights: Any = None,
    ) -> Any:
        """Return a Series of predictions for `new`. In R: `predict(fit, new)`.

        `new` is a DataFrame, or a dict of single values or lists; columns are matched by name.
        With `interval="confidence"` (for the mean) or `"prediction"` (for one new case), return
        a DataFrame of `fit`, `lower` and `upper`. A row with a missing value gives NaN, and a
        value outside the fitted range gives a warning. After a weighted fit, a prediction interval
        needs the new cases' `weights`; as in R, it otherwise warns and takes them to be 1.

        >>> import teachkit as tk
        >>> fit = tk.lm("Volume ~ Girth", data=tk.load("trees"))
        >>> fit.predict({"Girth": 15}, interval="prediction").round(1)
            fit  lower  upper
        0  39.0   30.2   47.9
        """
        return prediction.predict(self, new, interval, level, weights)

    def influence(self) -> pd.DataFrame:
        """Return each row's `leverage`, `std_residual`, `student_residual` and `cooks_distance`.

        In R: `hatvalues`, `rstandard`, `rstudent` and `cooks.distance`. A row with leverage 1 is
        fitted exactly whatever its y, so its other three are NaN.

        >>> import teachkit as tk
        >>> fit = tk.lm("Volume ~ Girth", data=tk.load("trees"))
        >>> fit.influence().loc[30].round(2).tolist()
        [0.22, 2.55, 2.84, 0.89]
        """
        return influence.measures(self)

    def dfbetas(self) -> pd.DataFrame:
        """Return how far each row moves each coefficient, in standard errors. In R: `dfbetas`.

        A positive value means that the coefficient is larger with the row than without it.

        >>> import teachkit as tk
        >>> tk.lm("Volume ~ Girth", data=tk.load("trees")).dfbetas().loc[30].round(2).tolist()
        [-1.2, 1.37]
        """
        return influence.dfbetas(self)


def require_fit(fit: object, caller: str) -> Fit:
    """Refuse anything but a fitted model."""
    if not isinstance(fit, Fit):
        raise InputTypeError(
            f"{caller} takes a model made by tk.lm or tk.ols, not a {type(fit).__name__}."
        )
    return fit
