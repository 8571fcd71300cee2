"""`tk.qq_points`: check the values, and give them to `quantiles`."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from teachkit.quantiles import qq_table
from teachkit.support.arrays import as_vector
from teachkit.support.errors import InputError, short_traceback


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
    sample = as_vector(values, "values")
    if np.isnan(sample).all():
        raise InputError("A Q-Q plot needs numbers, but the values are empty or all missing.")
    if np.isinf(sample).any():
        raise InputError("Some values are infinite, as log(0) is. Correct or remove them first.")
    labels = values.index if isinstance(values, pd.Series | pd.DataFrame) else None
    return qq_table(pd.Series(sample, index=labels))
