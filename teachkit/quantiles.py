"""The numbers behind a normal Q-Q plot."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import ndtri

from teachkit.support.arrays import Floats, as_sample
from teachkit.support.errors import short_traceback


def normal_quantiles(n: int) -> Floats:
    """Return where n sorted normal values typically fall. In R: `qnorm(ppoints(n))`."""
    offset = 3 / 8 if n <= 10 else 1 / 2
    return ndtri((np.arange(1, n + 1) - offset) / (n + 1 - 2 * offset))


@short_traceback
def qq_points(values: ArrayLike) -> pd.DataFrame:
    """Return `theoretical` and `observed` quantiles, smallest first. In R: `qqnorm(values)`.

    Each point keeps its row label. Missing values are left out.

    >>> qq_points([5, 1, 2]).round(3)
       theoretical  observed
    1       -0.869       1.0
    2        0.000       2.0
    0        0.869       5.0
    """
    observed = as_sample(values)
    n = int(np.count_nonzero(~np.isnan(observed)))
    order = np.argsort(observed, kind="stable")[:n]  # NaN sorts last
    labels = values.index[order] if isinstance(values, pd.Series | pd.DataFrame) else order
    points = {"theoretical": normal_quantiles(n), "observed": observed[order]}
    return pd.DataFrame(points, index=labels)


def quartiles(values: Floats) -> list[float]:
    """Return the least value, the three quartiles and the greatest. In R: `quantile(values)`."""
    ordered = np.sort(values)
    places = [divmod(quarter * (len(ordered) - 1), 4) for quarter in range(5)]
    return [ordered[i] + (ordered[i + (past > 0)] - ordered[i]) * past / 4 for i, past in places]


def quartile_line(values: Floats) -> tuple[float, float]:
    """Return the intercept and slope of the line through the quartiles. In R: `qqline`."""
    _, lower, _, upper, _ = quartiles(values)
    return float((lower + upper) / 2), float((upper - lower) / (2 * ndtri(0.75)))
