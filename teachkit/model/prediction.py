"""Predictions for new rows, and the intervals round them."""

import numbers
import warnings
from typing import Any

import numpy as np
import pandas as pd

from teachkit.formula.table import Table, as_frame
from teachkit.formula.weights import read_weights
from teachkit.model.cases import read_cases
from teachkit.model.estimates import Estimates
from teachkit.support.arrays import Floats
from teachkit.support.checks import as_fraction
from teachkit.support.errors import InputError, did_you_mean

INTERVALS = ("confidence", "prediction")


class PredictionWarning(UserWarning):
    """A prediction was asked for where the model has seen no data, or cannot give one."""


def predict(
    fit: Estimates, new: Any, interval: str | None, level: float, weights: Any
) -> pd.Series | pd.DataFrame:
    """Do the work of `Fit.predict`."""
    if interval not in (None, *INTERVALS):
        raise InputError(
            f"interval must be 'confidence' or 'prediction', not {interval!r}."
            + did_you_mean(interval, INTERVALS)
        )
    as_fraction(level, "level", 0.95)
    X, labels, doubts = read_cases(fit, new)
    if weights is not None:
        weights = _new_weights(weights, new, labels)
    elif new is None:
        weights = fit.weights
    elif fit.weights is not None and interval == "prediction" and not fit.se:
        doubts.append("This interval is for new cases of weight 1. Give their own with weights=.")
    for doubt in doubts:
        warnings.warn(doubt, PredictionWarning, stacklevel=4)
    centre = X @ fit.solution.coef
    if interval is None:
        return pd.Series(centre, index=labels, name="fit", copy=False)
    margin = margins(fit, X, interval, level, weights)
    table = {"fit": centre, "lower": centre - margin, "upper": centre + margin}
    return pd.DataFrame(table, index=labels, copy=False)


def margins(
    fit: Estimates, X: Floats, interval: str, level: float, weights: Floats | None = None
) -> Floats:
    """Return half the width of the interval at each row of X."""
    spread = X @ fit.vcov_root
    variance = np.einsum("ij,ij->i", spread, spread)  # each row's sum of squares
    if interval == "prediction":
        if fit.se:
            raise InputError(
                f"A prediction interval needs the spread of the errors, which se={fit.se!r} leaves "
                'unknown.\nAsk for interval="confidence", or model the spread with weights or logs.'
            )
        # One new case varies about its mean by sigma, on top of the doubt about that mean.
        with np.errstate(divide="ignore"):
            variance += fit.sigma**2 / (1 if weights is None else weights)
    return fit.t_multiplier(level) * np.sqrt(variance)


def _new_weights(weights: Any, new: Any, labels: pd.Index) -> Floats:
    by_name = isinstance(weights, str) and new is not None
    table = Table(as_frame(new, "new") if by_name else pd.DataFrame(index=labels))
    if isinstance(weights, numbers.Real):
        weights = [weights] * len(labels)
    values = read_weights(weights, table).values
    if (values < 0).any():
        raise InputError(f"weights cannot be negative, but one is {np.nanmin(values):g}.")
    return values
