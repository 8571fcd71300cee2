"""Variance inflation factors: what a term's overlap with the others costs in precision."""

import numpy as np
import pandas as pd

from teachkit.model.fit import Fit, require_fit
from teachkit.model.qr import column_lengths
from teachkit.model.term_tests import term_positions
from teachkit.support.arrays import Floats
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
    if aliased := [fit.names[j] for j in fit.qr.aliased]:
        raise InputError(
            f"The VIF is infinite, because of aliasing in {listing(aliased, quote=False)}.\n"
            "fit.notes says with what; remove one of the terms involved."
        )
    terms = term_positions(fit)
    if not terms:
        raise InputError("VIFs compare covariates with each other, and this model has none.")
    df = np.array([len(positions) for _, positions in terms])
    log_ratio = _log_volume_ratios(fit, [positions for _, positions in terms])
    table = {"vif": np.exp(2 * log_ratio), "df": df, "se_factor": np.exp(log_ratio / df)}
    return pd.DataFrame(table, index=[label for label, _ in terms])


def _log_volume_ratios(fit: Fit, terms: list[list[int]]) -> Floats:
    """Compare the size of each term's confidence region with its size with no other covariates.

    For one column, that is the ratio of two standard errors. R stands in for X throughout.
    """
    R = fit.qr.R
    in_terms = {j for positions in terms for j in positions}
    intercept = next(j for j in range(fit.rank) if j not in in_terms)
    ones = R[:, intercept] / column_lengths(R[:, intercept])
    centred = R - np.outer(ones, ones @ R)

    ratios = []
    for positions in terms:
        lengths = column_lengths(centred[:, positions])  # rescale, so that units cost no digits
        with_the_others = _log_volume(fit.qr.covariance_root[positions].T * lengths)
        alone = -_log_volume(centred[:, positions] / lengths)
        ratios.append(with_the_others - alone)
    return np.array(ratios)


def _log_volume(columns: Floats) -> float:
    """Return the log of the volume of the slanted box that has these columns for its edges."""
    return float(np.log(np.linalg.svd(columns, compute_uv=False)).sum())
