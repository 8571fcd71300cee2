"""How much each row matters to a fit."""

import numpy as np
import pandas as pd

from teachkit.model.estimates import Estimates
from teachkit.model.hat import leverage_and_complement
from teachkit.model.qr import column_lengths
from teachkit.support.arrays import Floats


@np.errstate(all="ignore")
def measures(fit: Estimates) -> pd.DataFrame:
    """Do the work of `Fit.influence`."""
    h, one_minus_h = leverage_and_complement(fit.weighted_X, fit.qr)
    standardised = fit.solution.residuals / (fit.sigma * np.sqrt(one_minus_h))
    df = fit.df_residual
    # Leaving a row out changes sigma by this factor.
    sigma_ratio = np.sqrt(np.maximum(df - standardised**2, 0) / (df - 1)) if df > 1 else np.nan
    table = {
        "leverage": h,
        "std_residual": standardised,
        "student_residual": standardised / sigma_ratio,
        "cooks_distance": standardised**2 * h / (fit.rank * one_minus_h),
    }
    return pd.DataFrame(table, index=fit.counted_rows, copy=False)


@np.errstate(all="ignore")
def dfbetas(fit: Estimates) -> pd.DataFrame:
    """Do the work of `Fit.dfbetas`."""
    _, one_minus_h = leverage_and_complement(fit.weighted_X, fit.qr)
    size = measures(fit)["student_residual"].to_numpy() / np.sqrt(one_minus_h)
    size[np.isnan(one_minus_h)] = 0  # as in R: such a row settles only its own coefficient
    # A row x moves the coefficients along (XᵀX)⁻¹x, here over each one's standard error / sigma.
    Q = fit.weighted_X @ fit.qr.covariance_root
    R_inverse = fit.qr.covariance_root[fit.qr.kept]
    direction = Q @ (R_inverse.T / column_lengths(R_inverse.T))
    names = [fit.names[j] for j in fit.qr.kept]
    return pd.DataFrame(size[:, None] * direction, fit.counted_rows, names, copy=False)


def cooks_contour(h: Floats, distance: float, rank: int) -> Floats:
    """Return the standardised residual that has this Cook's distance, at each leverage h."""
    return np.sqrt(distance * rank * (1 - h) / h)
