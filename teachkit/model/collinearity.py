"""Variance inflation factors: what a term's overlap with the others costs in precision."""

import numpy as np
import pandas as pd

from teachkit.model.fit import Fit, require_fit
from teachkit.model.qr import column_lengths
from teachkit.model.term_tests import term_positions
from teachkit.support.errors import InputError, listing, short_traceback


@short_traceback
def vif(fit: Fit) -> pd.DataFrame:
    """Return each term's `vif`, `df` and `se_factor`. In R: `car::vif(fit)`.

    For one column, `vif` is 1 / (1 - R²) from regressing it on the other covariates. For a term
    of several columns it is Fox and Monette's generalised VIF. `se_factor`, vif^(1/(2 df)), is
    how many times larger the overlap makes a standard error, and compares across terms.

    >>> import teachkit as tk
    >>> vif(tk.lm("Volume ~ Girth + Height", data=tk.load("trees"))).round(2)
             vif  df  se_factor
    Girth   1.37   1       1.17
    Height  1.37   1       1.17
    """
    require_fit(fit, "vif")
    if not fit.has_intercept:
        raise InputError("VIFs need a model with an intercept. Fit it without the + 0 or - 1.")
    if aliased := [name for name, value in fit.coef.items() if np.isnan(value)]:
        raise InputError(
            f"The VIF is infinite, because of aliasing in {listing(aliased, quote=False)}.\n"
            "fit.notes says with what; remove one of the terms involved."
        )
    terms = term_positions(fit)
    if not terms:
        raise InputError("VIFs compare covariates with each other, and this model has none.")
    R, r_inverse = fit.qr.R, fit.qr.covariance_root
    [constant] = set(range(fit.rank)).difference(*(positions for _, positions in terms))
    ones = R[:, constant] / column_lengths(R[:, [constant]])
    centred = R - np.outer(ones, ones @ R)

    def log_volume(columns: np.ndarray) -> float:
        return float(np.log(np.linalg.svd(columns, compute_uv=False)).sum())

    # The size of a term's confidence region, over its size with no other covariates.
    scale = np.where(np.arange(fit.rank) == constant, 1, column_lengths(centred))
    alone, together = centred / scale, r_inverse.T * scale
    log_ratio = np.array([log_volume(alone[:, j]) + log_volume(together[:, j]) for _, j in terms])
    df = np.array([len(positions) for _, positions in terms])
    table = {"vif": np.exp(2 * log_ratio), "df": df, "se_factor": np.exp(log_ratio / df)}
    return pd.DataFrame(table, index=[label for label, _ in terms])
