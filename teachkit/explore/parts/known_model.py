"""A known model to draw samples from, and least squares on a hundred of them at once."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from teachkit.support.arrays import Floats

SAMPLES = 100
MOST_ROWS = 250
MOST_USELESS = 15


class Fits(NamedTuple):
    """What the samples' fits found."""

    slopes: Floats  # of the two real covariates, a row for each sample
    margins: Floats  # half the width of each 95% interval for the first slope
    r_squared: tuple[float, float, float]  # on average: in the sample, adjusted, and on new data


@lru_cache(maxsize=2)
def draws_for(batch: str) -> Floats:
    """Return each sample's errors, ones, two draws to make x1 and x2 from, and useless columns.

    A batch always has the same numbers, so a slider reshapes the same samples smoothly.
    """
    draws = np.random.default_rng(ord(batch)).standard_normal(
        (SAMPLES, 4 + MOST_USELESS, MOST_ROWS)
    )
    draws[:, 1] = 1
    return draws


class KnownModel(NamedTuple):
    """y = slopes[0] x1 + slopes[1] x2 + noise, where x1 and x2 are normal with these spreads."""

    slopes: Floats
    sds: Floats

    def mixing(self, correlation: float) -> Floats:
        """Return the matrix that turns two independent draws into x1 and x2."""
        return self.sds[:, None] * [(1, 0), (correlation, np.sqrt(1 - correlation**2))]

    def fit_samples(
        self, n: int, noise: float, correlation: float, useless: int, batch: str
    ) -> Fits:
        """Give what `lm` would for each sample in turn, but all at once."""
        p = 3 + useless  # coefficients
        df = n - p
        draws = draws_for(batch)[:, : 1 + p, :n]

        # Regress the errors on the independent draws, which are so well conditioned that the
        # normal equations are safe. What that finds is each estimate's distance from the truth.
        products = draws @ draws.mT
        XtX, Xty, yty = products[:, 1:, 1:], products[:, 1:, 0], products[:, 0, 0]
        # One solve also gives the two real covariates' columns of (XᵀX)⁻¹, for their variances.
        identity_columns = np.broadcast_to(np.eye(p)[:, 1:3], (SAMPLES, p, 2))
        solved = np.linalg.solve(XtX, np.concatenate([Xty[:, :, None], identity_columns], axis=2))
        errors, inverse = solved[:, :, 0], solved[:, 1:3, 1:]
        rss = noise**2 * (yty - np.vecdot(errors, Xty))

        # Turn the coefficients of the independent draws into those of x1 and x2.
        mixing = self.mixing(correlation)
        unmixing = np.linalg.inv(mixing)
        slopes = self.slopes + noise * errors[:, 1:3] @ unmixing
        variances = rss / df * (inverse @ unmixing[:, 0] @ unmixing[:, 0])

        signal = self.slopes @ mixing
        y = np.array([noise, 0, *signal]) @ draws[:, :4]
        unexplained = np.mean(rss / (n * y.var(axis=1)))
        # On endless new rows, the mean squared error is the noise plus the coefficients' errors.
        new_error = noise**2 * (1 + np.vecdot(errors, errors).mean())
        r_squared = (
            1 - unexplained,
            1 - unexplained * (n - 1) / df,
            1 - new_error / (signal @ signal + noise**2),
        )
        return Fits(slopes, stdtrit(df, 0.975) * np.sqrt(variances), r_squared)
