"""The ways to make a model: from a formula and a table, or from a matrix."""

from typing import Any

import pandas as pd
from numpy.typing import ArrayLike

from teachkit.formula.design import build
from teachkit.formula.tokens import pasteable, pasteable_level
from teachkit.model import robust
from teachkit.model.fit import Fit
from teachkit.model.keywords import explain_unknown_keywords
from teachkit.model.solution import solve, weighted
from teachkit.support import checks
from teachkit.support.arrays import Floats
from teachkit.support.errors import InputError, InputTypeError, listing, short_traceback


@short_traceback
@explain_unknown_keywords
def lm(
    formula: str, data: Any, *, weights: Any = None, se: str | None = None, tol: float = 1e-7
) -> Fit:
    """Fit a linear model by least squares and return it. In R: `lm(formula, data)`.

    Rows with a missing value in a column that the formula uses are dropped. A column is aliased,
    and gets NaN, if the columns before it leave less than `tol` of its length unexplained.

    `weights` is a column's name, or a number for each row: a row of weight 2 is taken to have
    half the variance. `se`, from "HC0" to "HC3", asks for standard errors that hold even if the
    spread of the errors varies. In R: `car::hccm(fit, "hc3")`.

    >>> import teachkit as tk
    >>> fit = lm("log(Volume) ~ log(Girth) + log(Height)", data=tk.load("trees"))
    >>> fit.coef.round(3).to_dict()
    {'(Intercept)': -6.632, 'log(Girth)': 1.983, 'log(Height)': 1.117}
    """
    tol = checks.as_fraction(tol, "tol", 1e-7)
    se = robust.checked_kind(se)
    design, X, response = build(formula, data, weights)
    if design.response is None or response is None:
        raise InputError('The formula needs a response to the left of the ~, as in "y ~ x".')
    name = design.response.text
    if not response.is_numeric:
        raise InputTypeError(
            f"The response {name} holds categories or text ({listing(response.levels, most=4)}), "
            "but a linear model predicts a number.\nPut a column of numbers left of the ~. For "
            "a yes-or-no outcome, this gives 1s and 0s, in a formula inside double quotes:\n"
            f"  I({pasteable(name)} == {pasteable_level(response.levels[0])})"
        )
    y = response.values
    fit = Fit(
        X=X,
        y=y,
        names=design.names,
        rows=design.rows,
        response=name,
        has_intercept=design.has_intercept,
        solution=solve(weighted(X, design.weights), weighted(y, design.weights), tol),
        formula=formula.replace("\n", " ").strip(),
        design=design,
        weights=design.weights,
        se=se,
    )
    if se:
        robust.require_residuals(se, fit.weighted_X, fit.qr, fit.counted_rows)
    return fit


@short_traceback
@explain_unknown_keywords
def ols(X: ArrayLike, y: ArrayLike, *, tol: float = 1e-7) -> Fit:
    """Fit y on the columns of X, exactly as given, and return the model. In R: `lm.fit(X, y)`.

    No intercept is added: include a column of ones for one.

    >>> ols([[1, 0], [1, 1], [1, 2]], [1, 3, 5]).coef.round(6).to_dict()
    {'b0': 1.0, 'b1': 2.0}
    """
    tol = checks.as_fraction(tol, "tol", 1e-7)
    matrix, response = checks.as_matrix_and_response(X, y)
    matrix, response = matrix.copy(order="K"), response.copy()
    labelled = [given.index for given in (X, y) if isinstance(given, pd.DataFrame | pd.Series)]
    return Fit(
        X=matrix,
        y=response,
        names=checks.column_names(X, matrix.shape[1]),
        rows=labelled[0] if labelled else pd.RangeIndex(len(response)),
        response=str(getattr(y, "name", None) or "y"),
        has_intercept=_has_constant_column(matrix),
        solution=solve(matrix, response, tol),
    )


def _has_constant_column(X: Floats) -> bool:
    """Say whether a column has one value throughout, other than 0, and so is an intercept."""
    never_varies = (X[0] == X).all(axis=0)
    return bool(X[0, never_varies].any())


@short_traceback
def model_matrix(formula: str, data: Any) -> pd.DataFrame:
    """Return the matrix X that `lm` would use, with its rows' labels. In R: `model.matrix`.

    >>> model_matrix("~ size + colour", {"size": [3, 5], "colour": ["red", "blue"]})
       (Intercept)  size  colourred
    0          1.0   3.0        1.0
    1          1.0   5.0        0.0
    """
    design, X, _ = build(formula, data)
    return pd.DataFrame(X, index=design.rows, columns=design.names, copy=False)
