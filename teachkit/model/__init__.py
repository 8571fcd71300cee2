"""Fitting a model with `lm` or `ols`, and all that can be asked of the fit."""

from teachkit.model.fit import Fit

__all__ = ["Fit"]
