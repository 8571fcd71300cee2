"""Build the design matrix X from a formula and a table, and later again for new rows."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from teachkit.formula import matrix
from teachkit.formula.collation import dictionary_key
from teachkit.formula.columns import (
    Column,
    Kind,
    as_factor,
    levels_in_use,
    with_any_levels,
    with_levels,
)
from teachkit.formula.evaluate import Evaluator
from teachkit.formula.frame import Frame, Rows, model_frame, reasons_for_dropping
from teachkit.formula.functions import call
from teachkit.formula.matrix import Term
from teachkit.formula.quoting import quoting_advice
from teachkit.formula.syntax import Node, name_node, parse, require_formula
from teachkit.formula.table import Table, as_frame
from teachkit.formula.terms import Expansion, expand, refuse_offsets
from teachkit.formula.weights import WEIGHTS, read_weights, usable_weights
from teachkit.support.arrays import Floats, Positions, require_size
from teachkit.support.errors import InputError, InputTypeError, counted, did_you_mean, listing
from teachkit.support.limits import MAX_COLUMNS


@dataclass
class Design:
    """All that a formula learnt from its table: enough to turn new rows into rows of X."""

    response: Node | None
    has_intercept: bool
    remarks: list[str]  # on parts of the formula that had no effect
    variables: list[Node]  # those that the terms are made of, such as x or log(x)
    terms: list[Term]
    names: list[str]  # of the columns of X
    levels: dict[str, list[str]]  # of each categorical variable, reference first
    memory: dict[str, Any]  # see `Evaluator`
    covariates: dict[str, Column]  # the table's columns that the right side reads, as fitted
    measured: list[str]  # those of them that it reads as numbers
    weights: Floats | None
    rows: pd.Index  # labels of the rows used
    selection: Rows  # what picks those rows out of the table
    n_given: int  # how many rows the table had
    missing: dict[str, int]  # see `Frame`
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
    def kept(self) -> Positions:
        """The positions in the table of the rows used."""
        return np.arange(self.n_given)[self.selection]

    @property
    def n_dropped(self) -> int:
        """How many of the table's rows were incomplete."""
        return self.n_given - len(self.rows)

    def encode(self, table: Table) -> Floats:
        """Return X for a new table, with NaN throughout each incomplete row."""
        require_size(table.n, len(self.names), "Predict fewer rows at a time.")
        frame = model_frame(self.variables, Evaluator(table, self.memory, call, fitting=False))
        factors = {
            text: _with_fitted_levels(frame, text, levels) for text, levels in self.levels.items()
        }
        X = np.full((table.n, len(self.names)), np.nan, order="F")
        X[frame.rows] = matrix.fill(self.terms, self.has_intercept, frame, factors)
        return X


def build(formula: str, data: Any, weights: Any = None) -> tuple[Design, Floats, Column | None]:
    """Return the design, X, and the response (if the formula has one) on the rows used."""
    require_formula(formula)
    table = Table(as_frame(data, "data"))
    if weights is not None:
        table.read[WEIGHTS.value] = read_weights(weights, table)

    def build_on_table(text: str) -> tuple[Design, Floats, Column | None]:
        return _build(text, table, is_weighted=weights is not None)

    try:
        return build_on_table(formula)
    except InputError as error:
        better_error = quoting_advice(formula, table.names, error, build_on_table)
        raise (better_error or error) from None


def _build(formula: str, table: Table, is_weighted: bool) -> tuple[Design, Floats, Column | None]:
    response, right = parse(formula)
    expansion = expand(response, right, table)
    refuse_offsets(response, expansion)
    evaluator = Evaluator(table, {}, call, fitting=True)
    variables = _variables_in_terms(expansion, evaluator)
    _require_something_to_fit(expansion, table)

    needed = list(variables)
    if response is not None:
        needed.insert(0, response)
    if is_weighted:
        needed.append(WEIGHTS)
    frame = model_frame(needed, evaluator)
    _require_complete_rows(frame, table)

    factors = {
        variable.text: _with_used_levels(frame, variable.text)
        for variable in variables
        if frame.variables[variable.text].kind != "number"
    }
    terms, names = matrix.lay_out(expansion, frame, factors)
    X = matrix.fill(terms, expansion.has_intercept, frame, factors)

    covariates = _covariates(variables, table, frame, terms, X)
    labels = table.frame.index
    design = Design(
        response=response,
        has_intercept=expansion.has_intercept,
        remarks=expansion.remarks,
        variables=variables,
        terms=terms,
        names=names,
        levels={text: list(factor.levels) for text, factor in factors.items()},
        memory=evaluator.memory,
        covariates=covariates,
        measured=[name for name in covariates if name in table.measured],
        weights=usable_weights(frame, labels) if is_weighted else None,
        rows=labels if frame.n == table.n else labels[frame.rows],
        selection=frame.rows,
        n_given=table.n,
        missing=frame.missing,
        undefined=frame.undefined,
    )
    return design, X, _response_values(response, frame)


def _variables_in_terms(expansion: Expansion, evaluator: Evaluator) -> list[Node]:
    """Return the variables that are still in a term, in order of first mention."""
    in_terms = {variable.text for term in expansion.terms for variable in term}
    variables = []
    for variable in expansion.mentioned:
        if variable.text in in_terms:
            variables.append(variable)
            continue
        # Check the others' names too, or a misspelt "- x" would leave x in.
        for name in variable.names():
            if not evaluator.is_constant(name):
                evaluator.table.require(name)
    return variables


def _require_something_to_fit(expansion: Expansion, table: Table) -> None:
    if not expansion.terms and not expansion.has_intercept:
        raise InputError("The formula has no terms and no intercept. For the mean alone: y ~ 1.")
    if table.n == 0:
        raise InputError("The data has no rows. If you filtered it, check the condition.")
    require_size(table.n, len(expansion.terms))


def _require_complete_rows(frame: Frame, table: Table) -> None:
    if frame.n == 0:
        raise InputError(
            f"No rows are left to fit. Of {counted(table.n, 'row')}, "
            f"{reasons_for_dropping(frame.missing, frame.undefined)}.\n"
            "Leave the emptiest column out of the formula, or fill in its values."
        )


def _covariates(
    variables: list[Node], table: Table, frame: Frame, terms: list[Term], X: Floats
) -> dict[str, Column]:
    """Return the complete rows of each of the table's columns that the variables read."""
    column_of_term = {term.label: term.columns.start for term in terms}
    names = [name for variable in variables for name in variable.names() if name in table.read]
    covariates = {}
    for name in dict.fromkeys(names):
        column, label = table.read[name], name_node(name).text
        if column.kind == "number" and label in column_of_term:  # X has it, so make no copy
            covariates[name] = Column("number", X[:, column_of_term[label]])
        else:
            covariates[name] = frame.copy_of(column)
    return covariates


def _response_values(response: Node | None, frame: Frame) -> Column | None:
    if response is None:
        return None
    y = frame.variables[response.text]
    if y.values.ndim == 2:
        raise InputTypeError(f"The response must be one column, and {response.text} is several.")
    return frame.copy_of(y)


def _extremes(values: Floats) -> tuple[float, float]:
    """Return the least and greatest of the values that are not missing."""
    return float(np.fmin.reduce(values)), float(np.fmax.reduce(values))


def _with_used_levels(frame: Frame, text: str) -> Column:
    """Return a categorical variable's complete rows, as a factor of the levels that they have."""
    column = frame.variables[text].on_rows(frame.rows)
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


def _with_fitted_levels(frame: Frame, text: str, levels: list[str]) -> Column:
    """Return a categorical variable's complete new rows, as a factor of the fitted levels."""
    factor = with_any_levels(frame.variables[text], text)
    recoded = with_levels(factor, levels)
    unseen_codes = factor.values[recoded.missing() & ~factor.missing()]
    if len(unseen_codes) > 0:
        level = factor.levels[unseen_codes[0]]
        raise InputError(
            f"Cannot predict for {text} = {level!r}: the model never saw that level.\n"
            f"It was fitted on {listing(levels)}.{did_you_mean(level, levels)}"
        )
    return recoded.on_rows(frame.rows)
