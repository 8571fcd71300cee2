"""Short notes on what happened in a fit, only where there is something to say."""

from collections.abc import Iterator

import numpy as np

from teachkit.formula.collation import near_twins
from teachkit.formula.design import Design
from teachkit.formula.frame import reasons_for_dropping
from teachkit.model.estimates import Estimates
from teachkit.model.qr import column_lengths
from teachkit.support.errors import counted, listing

MOST_ALIASES_EXPLAINED = 5
_SMALL_INTEGERS = frozenset(range(11))
_CURE = "Centring the variable, as in I(x - mean(x)), or using poly() would help."


def about(fit: Estimates) -> list[str]:
    """Return every note that applies to a fit."""
    found: list[str] = []
    if design := fit.design:
        found += [*design.remarks, *_rows(design), *_levels(design), *_possible_labels(fit, design)]
    return [*found, *_options(fit), *_aliasing(fit), *_quality(fit)]


def _rows(design: Design) -> Iterator[str]:
    if dropped := design.n_given - len(design.rows):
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
    compared = {text for term in design.terms for text, drops in term.parts if drops}
    for text, levels in design.levels.items():
        if text in compared:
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
    names = {v.text for v in design.variables if v.kind == "name"} - design.levels.keys()
    for term in design.terms:
        values = fit.X[:, term.columns.start]
        # The first few rows are enough to clear nearly every column.
        if term.label not in names or not _SMALL_INTEGERS.issuperset(values[:30].tolist()):
            continue
        codes = [code for code in sorted(_SMALL_INTEGERS) if (values == code).any()]
        # With only two values, a slope and a dummy give the same fit.
        if 3 <= len(codes) <= min(6, fit.nobs / 2) and np.isin(values, codes).all():
            yield (
                f"{term.label} takes only the values {listing(codes)} and is treated as a "
                f"quantity. If these are labels, write factor({term.label})."
            )


def _aliasing(fit: Estimates) -> Iterator[str]:
    if fit.rank == len(fit.names):
        return
    kept, aliased, R = fit.qr.kept, fit.qr.aliased, fit.qr.full_triangle
    if fit.df_residual == 0 and aliased[0] > kept[-1]:
        names = listing([fit.names[j] for j in aliased], quote=False)
        yield f"There are more coefficients than rows. Aliased, with no estimate: {names}."
        return
    lengths = column_lengths(R)
    for j in aliased[:MOST_ALIASES_EXPLAINED]:
        opening = f"{fit.names[j]} is aliased and has no estimate"
        if lengths[j] == 0:
            yield f"{opening}: it is 0 in every row used."
            continue
        earlier = kept[kept < j]
        weights = fit.qr.combination(earlier, np.array([j]))[:, 0]
        shares = np.abs(weights) * lengths[earlier] / lengths[j]
        partners = listing([fit.names[k] for k in earlier[shares > 1e-9]], quote=False)
        left_over = np.linalg.norm(R[:, j] - R[:, earlier] @ weights) / lengths[j]
        if left_over > 1e-13 * shares.sum():
            yield f"{opening}: it is nearly, but not exactly, a combination of {partners}. {_CURE}"
        else:
            yield f"{opening}: it can be worked out exactly from {partners}."
    if rest := [fit.names[j] for j in aliased[MOST_ALIASES_EXPLAINED:]]:
        yield f"Also aliased: {listing(rest, quote=False)}."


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
    elif fit.rss <= 1e-28 * (fit.qr.Qty @ fit.qr.Qty) or fit.r_squared == 1:
        yield (
            "This is a perfect fit, so the standard errors and p-values reflect only rounding. "
            "Was the response calculated from the covariates?"
        )
