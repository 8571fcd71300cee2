"""The model behind an explorer: the course's or the caller's, checked to be of the right kind."""

from collections import Counter

import numpy as np
import pandas as pd

from teachkit.datasets import load
from teachkit.formula.design import Design, Term
from teachkit.model.fit import Fit
from teachkit.model.fitting import lm
from teachkit.support.errors import InputError, InputTypeError, counted, did_you_mean, listing

TREES = "Volume ~ Girth + Height"
PENGUIN_LENGTHS = "body_mass_g ~ bill_length_mm + flipper_length_mm"


def chosen_fit(
    formula: str | None, data: pd.DataFrame | None, *, course: tuple[str, str | pd.DataFrame]
) -> Fit:
    """Fit the caller's formula and data. `course` gives the ones to use where they are missing."""
    course_formula, course_data = course
    if isinstance(formula, pd.DataFrame):
        raise InputTypeError(
            f'The formula comes before the table, as in ("{course_formula}", data).'
        )
    if data is None:
        data = load(course_data) if isinstance(course_data, str) else course_data
    try:
        fit = lm(course_formula if formula is None else formula, data=data)
    except InputError as error:
        if formula is None:
            raise InputError(
                f'Give a formula for your data too, like "{course_formula}".'
            ) from error
        raise
    if fit.df_residual < 1 or np.ptp(fit.y) == 0:
        raise InputError(
            f"There is nothing to explore in {fit.formula!r}: it needs a response that varies "
            f"and more rows than coefficients, and has {counted(fit.nobs, 'row')} "
            f"for {counted(fit.rank, 'coefficient')}."
        )
    return fit


def require_slopes(fit: Fit, least: int, most: float, *, needs: str) -> None:
    """Refuse a model unless it has an intercept and between `least` and `most` slopes."""
    slopes = len(fit.names) - 1
    if not fit.has_intercept or slopes < least or slopes > most:
        raise InputError(
            f"This explorer needs an intercept and {needs}.\n"
            f"{fit.formula!r} has {counted(len(fit.names), 'coefficient')}: {listing(fit.names)}."
        )
    if fit.rank < len(fit.names):
        raise InputError(
            f"This explorer needs every coefficient, but {listing(fit.coef.index[fit.coef.isna()])}"
            " cannot be estimated: the other columns already explain it.\nLeave it out."
        )


def require_scatter(fit: Fit) -> None:
    """Refuse a perfect fit, whose residuals are only rounding error."""
    if fit.sigma <= 1e-10 * fit.y.std():
        raise InputError(
            f"This explorer needs residuals, but {fit.formula!r} fits every row exactly."
        )


def design_of(fit: Fit) -> Design:
    """Return what the formula learnt from its table."""
    assert fit.design is not None  # only `ols` makes a fit without one
    return fit.design


def chosen_slope(fit: Fit, covariate: str | None, *, among: list[str]) -> int:
    """Return the column of X that the caller named, or else that of the first of `among`."""
    if covariate is not None and covariate not in among:
        raise InputError(
            f"covariate must be one of these slopes: {listing(among)}, not {covariate!r}."
            + did_you_mean(covariate, among)
        )
    return fit.names.index(among[0] if covariate is None else covariate)


def free_slopes(fit: Fit) -> list[str]:
    """Return the columns of X that can change while all the others stay, numeric ones first."""
    design = design_of(fit)
    reads = {variable.text: variable.names() for variable in design.variables}

    def covariates_of(term: Term) -> set[str]:
        return {name for text, _ in term.parts for name in reads[text]}

    terms_using = Counter(name for term in design.terms for name in covariates_of(term))
    free = []
    for term in design.terms:
        shares_a_covariate = any(terms_using[name] > 1 for name in covariates_of(term))
        if len(term.columns) == 1 and not shares_a_covariate:
            free.append(term)
    if not free:
        raise InputError(
            'This explorer needs one numeric covariate that is in only one term, as x is in "y ~ '
            f'x + group".\n{fit.formula!r} has the coefficients {listing(fit.names)}.'
        )
    free.sort(key=lambda term: term.label in design.levels)
    return [fit.names[term.columns.start] for term in free]
