"""How much each row matters to a fit."""

import numpy as np
import pandas as pd

from teachkit.least_squares import leverage
from teachkit.model.estimates import Estimates
from teachkit.support.arrays import Floats


@np.errstate(all="ignore")
def measures(fit: Estimates) -> pd.DataFrame:
    """Do the work of `Fit.influence`."""
    h, residual_share = _leverage_and_complement(fit)
    standardised = fit.solution.residuals / (fit.sigma * np.sqrt(residual_share))
    df = fit.df_residual
    # Leaving a row out changes sigma by this factor.
    rescaled = np.sqrt(np.maximum(df - standardised**2, 0) / (df - 1)) if df > 1 else np.nan
    table = {
        "leverage": h,
        "std_residual": standardised,
        "student_residual": standardised / rescaled,
        "cooks_distance": standardised**2 * h / (fit.rank * residual_share),
    }
    return pd.DataFrame(table, index=fit.rows, copy=False)


def cooks_contour(h: Floats, distance: float, rank: int) -> Floats:
    """Return the standardised residual that has this Cook's distance, at each leverage h."""
    return np.sqrt(distance * rank * (1 - h) / h)


def _leverage_and_complement(fit: Estimates) -> tuple[Floats, Floats]:
    """Return h and 1 - h; the second is NaN where a row is fitted exactly whatever its y."""
    h, root = leverage(fit.X, fit.qr), fit.qr.covariance_root
    complement = 1 - h
    # Near 1, subtracting leaves only rounding. But h(1 - h) is also the sum of squares of the
    # rest of that column of the hat matrix, which keeps its digits.
    near = np.flatnonzero(complement < 1e-4)
    hat = fit.X @ (root @ (fit.X[near] @ root).T)
    hat[near, np.arange(len(near))] = 0
    rest = (hat**2).sum(axis=0) / h[near]
    rounding = fit.nobs * (1e-14 * fit.qr.condition) ** 2
    complement[near] = np.where(rest > rounding, rest, np.nan)
    h[near] = 1 - np.nan_to_num(complement[near])
    return h, complement
