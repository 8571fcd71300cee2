"""Build the design matrix X from a formula and a table, and later again for new rows."""

import itertools
import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from teachkit.dummies import dummy
from teachkit.formula.collation import dictionary_key
from teachkit.formula.columns import Column, Kind, as_factor, as_labels, levels_in_use, with_levels
from teachkit.formula.evaluate import Evaluator
from teachkit.formula.frame import Frame, Rows, model_frame, reasons_for_dropping
from teachkit.formula.functions import call
from teachkit.formula.quoting import quoting_advice
from teachkit.formula.syntax import Node, parse, require_formula
from teachkit.formula.table import Table, as_frame
from teachkit.formula.terms import Expansion, expand
from teachkit.formula.weights import usable_weights, weights_variable
from teachkit.support.arrays import Floats, require_size
from teachkit.support.errors import InputError, InputTypeError, counted, did_you_mean, listing
from teachkit.support.limits import MAX_COLUMNS

INTERCEPT = "(Intercept)"


class Term(NamedTuple):
    """A main effect or an interaction."""

    label: str
    parts: list[tuple[str, bool]]  # each variable, and whether its reference level is left out
    columns: range  # where it sits in X


@dataclass
class Design:
    """All that a formula learnt from its table: enough to turn new rows into rows of X."""

    response: Node | None
    has_intercept: bool
    remarks: list[str]
    variables: list[Node]
    terms: list[Term]
    names: list[str]
    levels: dict[str, list[str]]  # of each categorical variable, reference first
    memory: dict[str, Any]
    covariates: dict[str, Column]  # the table's columns that the right side reads, as fitted
    measured: list[str]  # those of them that it reads as numbers
    weights: Floats | None
    rows: pd.Index  # labels of the rows used
    selection: Rows
    n_given: int
    missing: dict[str, int]
    undefined: dict[str, int]

    @property
    def columns(self) -> dict[str, Kind]:
        """What each covariate held."""
        return {name: column.kind for name, column in self.covariates.items()}

    @cached_property
    def ranges(self) -> dict[str, tuple[float, float]]:
        """The least and greatest fitted value of each column that is read as numbers."""
        return {name: _extremes(self.covariates[name].values) for name in self.measured}

    @property
    def kept(self) -> np.ndarray:
        """The positions in the table of the rows used."""
        return np.arange(self.n_given)[self.selection]

    def encode(self, table: Table) -> Floats:
        """Return X for a new table, with NaN throughout each incomplete row."""
        require_size(len(table.frame), len(self.names), "Predict fewer rows at a time.")
        frame = model_frame(self.variables, Evaluator(table, self.memory, call, fitting=False))
        coded = {}
        for text, levels in self.levels.items():
            factor = as_labels(frame.variables[text], text)
            recoded = with_levels(factor, levels)
            if (unseen := recoded.missing() & ~factor.missing()).any():
                level = factor.levels[factor.values[unseen.argmax()]]
                raise InputError(
                    f"Cannot predict for {text} = {level!r}: the model never saw that level.\n"
                    f"It was fitted on {listing(levels)}.{did_you_mean(level, levels)}"
                )
            coded[text] = recoded._replace(values=recoded.values[frame.rows])
        X = np.full((len(table.frame), len(self.names)), np.nan, order="F")
        X[frame.rows] = _fill(self.terms, len(self.names), frame, coded)
        return X


def build(formula: str, data: Any, weights: Any = None) -> tuple[Design, Floats, Column | None]:
    """Return the design, X, and the response (if the formula has one) on the rows used."""
    require_formula(formula)
    table = Table(as_frame(data, "data"))
    weighting = [] if weights is None else [weights_variable(weights, table)]
    try:
        return _build(formula, table, weighting)
    except InputError as error:
        advice = quoting_advice(formula, table.names, error, lambda text: _build(text, table, []))
        raise (advice or error) from None


def _build(
    formula: str, table: Table, weighting: list[Node]
) -> tuple[Design, Floats, Column | None]:
    response, right = parse(formula)
    ev = Evaluator(table, {}, call, fitting=True)
    expansion = expand(response, right, table.names)
    used = {variable.text for term in expansion.terms for variable in term}
    variables = [variable for variable in expansion.mentioned if variable.text in used]
    for variable in expansion.mentioned:  # a misspelt "- x" would otherwise leave x in
        for name in variable.names() if variable.text not in used else ():
            if not ev.is_constant(name):
                table.require(name)
    if not (expansion.terms or expansion.has_intercept):
        raise InputError("The formula has no terms and no intercept. For the mean alone: y ~ 1.")
    if len(table.frame) == 0:
        raise InputError("The data has no rows. If you filtered it, check the condition.")
    require_size(len(table.frame), len(expansion.terms))

    frame = model_frame([*filter(None, [response]), *variables, *weighting], ev)
    if frame.n == 0:
        raise InputError(
            f"No rows are left to fit. Of {counted(len(table.frame), 'row')}, "
            f"{reasons_for_dropping(frame.missing, frame.undefined)}.\n"
            "Leave the emptiest column out of the formula, or fill in its values."
        )
    factors = {
        v.text: _used_levels(frame.variables[v.text], frame, v.text)
        for v in variables
        if frame.variables[v.text].kind != "number"
    }
    terms, names = _lay_out(expansion, frame, factors)
    X = _fill(terms, len(names), frame, factors)

    read = {name: None for v in variables for name in v.names() if name in table.read}
    index = table.frame.index
    design = Design(
        response=response,
        has_intercept=expansion.has_intercept,
        remarks=expansion.remarks,
        variables=variables,
        terms=terms,
        names=names,
        levels={text: list(factor.levels) for text, factor in factors.items()},
        memory=ev.memory,
        covariates={name: frame.copy_of(table.read[name]) for name in read},
        measured=[name for name in read if name in table.measured],
        weights=usable_weights(weighting[0], frame, index) if weighting else None,
        rows=index if frame.n == len(index) else index[frame.rows],
        selection=frame.rows,
        n_given=len(index),
        missing=frame.missing,
        undefined=frame.undefined,
    )
    if response is None:
        return design, X, None
    y = frame.variables[response.text]
    if y.values.ndim == 2:
        raise InputTypeError(f"The response must be one column, and {response.text} is several.")
    return design, X, frame.copy_of(y)


def _extremes(values: Floats) -> tuple[float, float]:
    return float(np.fmin.reduce(values)), float(np.fmax.reduce(values))


def _used_levels(column: Column, frame: Frame, text: str) -> Column:
    column = column._replace(values=column.values[frame.rows])
    if column.kind == "logical":  # R always gives these both levels
        return as_factor(column, text)
    used = levels_in_use(column)
    if len(used) > MAX_COLUMNS:
        require_size(frame.n, len(used), f"{text} has {len(used):,} levels. Is it an identifier?")
    if len(used) < 2:
        raise InputError(
            f"{text} has only one level, {used[0]!r}, in the rows used, so there is nothing to "
            "compare it with.\nLeave it out of the formula, or include rows with other levels."
        )
    if column.kind == "text":
        used.sort(key=dictionary_key)
    return with_levels(column, used)


def _lay_out(
    expansion: Expansion, frame: Frame, factors: dict[str, Column]
) -> tuple[list[Term], list[str]]:
    """Decide which dummies each term gets, and name the columns."""
    suffixes = {
        text: [str(k + 1) for k in range(c.values.shape[1])] if c.values.ndim == 2 else [""]
        for text, c in frame.variables.items()
    } | {text: list(factor.levels) for text, factor in factors.items()}
    terms, width = [], int(expansion.has_intercept)
    earlier: dict[str, list[set[str]]] = {}
    constant_is_covered = expansion.has_intercept
    for variables in expansion.terms:
        texts = [variable.text for variable in variables]
        parts = []
        for text in texts:
            # A level can be left out when an earlier term already holds the rest of this one.
            rest = set(texts) - {text}
            drops = text in factors and (
                not rest or any(rest <= term for term in earlier.get(min(rest), ()))
            )
            if text in factors and not constant_is_covered:
                drops, constant_is_covered = False, True  # the first factor stands in for it
            parts.append((text, drops))
        for text in texts:
            earlier.setdefault(text, []).append(set(texts))
        count = math.prod(len(suffixes[text]) - drops for text, drops in parts)
        terms.append(Term(":".join(texts), parts, range(width, width + count)))
        width += count
    require_size(frame.n, width, "Use fewer interactions, or factors with fewer levels.")

    names = [INTERCEPT] if expansion.has_intercept else []
    for term in terms:
        choices = [[text + s for s in suffixes[text][drops:]] for text, drops in term.parts]
        names += map(":".join, _combinations(choices))
    return terms, names


def _combinations(choices: list[Any]) -> list[tuple[Any, ...]]:
    """Return every way to take one of each, with the first varying fastest, as in R."""
    return [backwards[::-1] for backwards in itertools.product(*choices[::-1])]


def _fill(terms: list[Term], width: int, frame: Frame, factors: dict[str, Column]) -> Floats:
    X = np.empty((frame.n, width), order="F")
    if not terms or terms[0].columns.start == 1:
        X[:, 0] = 1
    for term in terms:
        choices = [
            [dummy(factors[text].values, code) for code in range(drops, len(factors[text].levels))]
            if text in factors
            else np.atleast_2d(frame.variables[text].values[frame.rows].T)
            for text, drops in term.parts
        ]
        for j, (first, *others) in zip(term.columns, _combinations(choices), strict=True):
            X[:, j] = first
            for other in others:
                X[:, j] *= other
    return X
