"""Fitting a model, by `lm`, `ols` or `gradient_descent`, and all that can be asked of the fit."""
