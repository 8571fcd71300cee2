"""The numbers behind a normal Q-Q plot, which `tk.qq_points` and `tk.qq_plot` both use.

Sort the values, and pair each with the place where a normal sample would typically have it.
If the values are normal too, the pairs lie near a straight line.

>>> qq_table(pd.Series([5, 1, 2], index=["oak", "elm", "ash"])).round(3)
     theoretical  observed
elm       -0.869         1
ash        0.000         2
oak        0.869         5
"""

import numpy as np
import pandas as pd

# This is the function behind norm.ppf, and is far quicker to import. Given a share, it returns
# the point of the standard normal distribution that has that share below it.
from scipy.special import ndtri as norm_ppf


def normal_quantiles(n: int) -> np.ndarray:
    """Return where n sorted normal values typically fall. In R: `qnorm(ppoints(n))`."""
    i = np.arange(1, n + 1)
    if n <= 10:  # R's rule, which is a little more accurate for a small sample
        return norm_ppf((i - 3 / 8) / (n + 1 / 4))
    return norm_ppf((i - 0.5) / n)


def qq_table(values: pd.Series) -> pd.DataFrame:
    """Return the plot's points, smallest first, under their row labels. Skip missing values."""
    observed = values.dropna().sort_values(kind="stable")  # "stable": ties keep their order
    theoretical = normal_quantiles(len(observed))
    return pd.DataFrame({"theoretical": theoretical, "observed": observed})


def quartile_line(values: np.ndarray) -> tuple[float, float]:
    """Return the intercept and slope of the line through the quartiles. In R: `qqline`."""
    x_lower, x_upper = norm_ppf([0.25, 0.75])
    y_lower, y_upper = np.quantile(values, [0.25, 0.75])
    slope = (y_upper - y_lower) / (x_upper - x_lower)
    intercept = y_lower - slope * x_lower
    return intercept, slope
