"""Short notes on what happened in a fit, only where there is something to say."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from teachkit.formula.collation import near_twins
from teachkit.formula.design import Design
from teachkit.formula.frame import reasons_for_dropping
from teachkit.model.estimates import Estimates
from teachkit.model.qr import column_lengths
from teachkit.support.arrays import Floats
from teachkit.support.errors import counted, listing

MOST_ALIASES_EXPLAINED = 5
_SMALL_INTEGERS = frozenset(range(11))


def about(fit: Estimates) -> list[str]:
    """Return every note that applies to a fit."""
    found: list[str] = []
    if design := fit.design:
        found += design.remarks
        found += _dropped_rows(design)
        found += _levels(design)
        found += _possible_labels(fit, design)
    found += _options(fit)
    found += _aliasing(fit)
    found += _quality(fit)
    return found


def _dropped_rows(design: Design) -> Iterator[str]:
    if dropped := design.n_dropped:
        reasons = reasons_for_dropping(design.missing, design.undefined)
        yield f"Dropped {dropped:,} of {design.n_given:,} rows: {reasons}."


def _options(fit: Estimates) -> Iterator[str]:
    if ignored := len(fit.rows) - fit.nobs:
        yield f"The weight is 0 in {counted(ignored, 'row')}, which the fit does not count."
    if fit.se:
        yield (
            f"The standard errors are robust ({fit.se}): they allow the spread of the errors to "
            "vary. The p-values, the intervals and the F test use them."
        )


def _levels(design: Design) -> Iterator[str]:
    parts = [part for term in design.terms for part in term.parts]
    has_reference = {part.variable for part in parts if part.omits_reference}
    for text, levels in design.levels.items():
        if text in has_reference:
            yield f"The reference level of {text} is {levels[0]!r}."
        if twins := near_twins(levels):
            yield (
                f"{text} has levels that differ only in letter case, spaces or a full stop: "
                f"{'; '.join(map(listing, twins[:5]))}. They were kept apart; if they mean the "
                "same, correct the data."
            )
        if len(levels) > max(10, len(design.rows) / 2):
            yield (
                f"{text} has {len(levels):,} levels in {len(design.rows):,} rows, each with its "
                "own coefficient. If it is a name or a number with units, it is not a category."
            )


def _possible_labels(fit: Estimates, design: Design) -> Iterator[str]:
    plain_columns = {variable.text for variable in design.variables if variable.kind == "name"}
    for term in design.terms:
        if term.label not in plain_columns or term.label in design.levels:
            continue
        codes = _small_integers(fit.X[:, term.columns.start])
        # With only two values, a slope and a dummy give the same fit.
        if 3 <= len(codes) <= 6 and fit.nobs >= 2 * len(codes):
            yield (
                f"{term.label} takes only the values {listing(codes)} and is treated as a "
                f"quantity. If these are labels, write factor({term.label})."
            )


def _small_integers(values: Floats) -> list[int]:
    """Return the different values if all are whole numbers from 0 to 10, and otherwise none."""
    if not _SMALL_INTEGERS.issuperset(values[:30].tolist()):  # enough to clear most columns
        return []
    distinct = pd.unique(values).tolist()
    return sorted(map(int, distinct)) if _SMALL_INTEGERS.issuperset(distinct) else []


def _aliasing(fit: Estimates) -> Iterator[str]:
    aliased = fit.qr.aliased.tolist()
    if not aliased:
        return
    ran_out_of_rows = fit.df_residual == 0 and aliased[0] > fit.qr.kept[-1]
    if ran_out_of_rows:
        names = listing([fit.names[j] for j in aliased], quote=False)
        yield f"There are more coefficients than rows. Aliased, with no estimate: {names}."
        return
    for j in aliased[:MOST_ALIASES_EXPLAINED]:
        yield f"{fit.names[j]} is aliased and has no estimate: {_why_aliased(fit, j)}"
    if rest := [fit.names[j] for j in aliased[MOST_ALIASES_EXPLAINED:]]:
        yield f"Also aliased: {listing(rest, quote=False)}."


def _why_aliased(fit: Estimates, j: int) -> str:
    """Rebuild column j from the kept columns before it, and name those that contribute."""
    R = fit.qr.full_triangle
    lengths = column_lengths(R)
    if lengths[j] == 0:
        return "it is 0 in every row used."
    earlier = fit.qr.kept[fit.qr.kept < j]
    weights = fit.qr.combination(earlier, np.array([j]))[:, 0]
    contributions = np.abs(weights) * lengths[earlier] / lengths[j]
    partners = listing([fit.names[k] for k in earlier[contributions > 1e-9]], quote=False)
    left_over = np.linalg.norm(R[:, j] - R[:, earlier] @ weights) / lengths[j]
    rounding = 1e-13 * contributions.sum()
    if left_over <= rounding:
        return f"it can be worked out exactly from {partners}."
    return (
        f"it is nearly, but not exactly, a combination of {partners}. Centring the variable, as "
        "in I(x - mean(x)), or using poly() would help."
    )


def _quality(fit: Estimates) -> Iterator[str]:
    if not fit.has_intercept:
        yield (
            "With no intercept, R² measures variation about zero, not about the mean. "
            "Do not compare it with the R² of a model that has one."
        )
    if fit.df_residual == 0:
        yield (
            f"There are no residual degrees of freedom: with {counted(fit.rank, 'coefficient')} "
            f"for {counted(fit.nobs, 'row')} the fit is exact, and there are no standard errors. "
            "Use more rows or fewer terms."
        )
    elif np.isnan(fit.r_squared):
        yield f"{fit.response} is the same in every row: a perfect fit, with nothing to explain."
    elif fit.r_squared == 1 or _residuals_are_only_rounding(fit):
        yield (
            "This is a perfect fit, so the standard errors and p-values reflect only rounding. "
            "Was the response calculated from the covariates?"
        )


def _residuals_are_only_rounding(fit: Estimates) -> bool:
    """Say whether they are 14 digits smaller than the fitted values."""
    fitted_ss = fit.qr.Qty @ fit.qr.Qty
    return bool(fit.rss <= 1e-14**2 * fitted_ss)
