"""The numbers behind a normal Q-Q plot."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import ndtri

from teachkit.support.arrays import Floats, as_vector
from teachkit.support.errors import InputError, short_traceback


def normal_quantiles(n: int) -> Floats:
    """Return where n sorted normal values typically fall. In R: `qnorm(ppoints(n))`."""
    offset = 3 / 8 if n <= 10 else 1 / 2
    return ndtri((np.arange(1, n + 1) - offset) / (n + 1 - 2 * offset))


def quartile_line(values: Floats) -> tuple[float, float]:
    """Return the intercept and slope of the line through the quartiles. In R: `qqline`."""
    lower, upper = np.quantile(values, [0.25, 0.75])
    return float((lower + upper) / 2), float((upper - lower) / (2 * ndtri(0.75)))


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
    observed = as_vector(values, "values")
    n = int(np.count_nonzero(~np.isnan(observed)))
    if n == 0:
        raise InputError("A Q-Q plot needs numbers, but the values are empty or all missing.")
    if np.isinf(observed).any():
        raise InputError("Some values are infinite, as log(0) is. Correct or remove them first.")
    order = np.argsort(observed, kind="stable")[:n]  # NaN sorts last
    labels = values.index[order] if isinstance(values, pd.Series | pd.DataFrame) else order
    points = {"theoretical": normal_quantiles(n), "observed": observed[order]}
    return pd.DataFrame(points, index=labels)
