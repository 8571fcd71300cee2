"""Work out the values of one variable of a formula, such as log(x) or I(a > 2 & b == "yes")."""

import math
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from teachkit.formula.columns import Column, label, with_any_levels, with_levels
from teachkit.formula.held_as_text import date_error, refuse_measurements
from teachkit.formula.syntax import Node
from teachkit.formula.table import Table
from teachkit.formula.tokens import pasteable_level
from teachkit.support.arrays import Floats, require_size
from teachkit.support.errors import InputError, InputTypeError, did_you_mean, listing

Learnt = TypeVar("Learnt")

_ARITHMETIC = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "%%": np.mod,
    "%/%": np.floor_divide,
}
_COMPARISONS = {
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
    "==": np.equal,
    "!=": np.not_equal,
}
# As in R, a column with one of these names takes precedence.
CONSTANTS = {"pi": math.pi, "T": True, "F": False}
CHOOSE_REFERENCE = "Choose the reference level with relevel(x, ref = 'a')."


class Evaluator:
    """Evaluates variables on one table: the one being fitted, or new rows to predict for.

    What a fit learns from its data, such as the mean in scale(x), goes into `memory`, so that
    new rows are later transformed in just the same way.
    """

    def __init__(
        self,
        table: Table,
        memory: dict[str, Any],
        call: Callable[["Evaluator", Node], Column],
        *,
        fitting: bool,
    ) -> None:
        self.table = table
        self.memory = memory
        self.call = call  # `functions.call`, which in turn evaluates its arguments here
        self.fitting = fitting

    def remember(self, key: str, learn: Callable[[], Learnt]) -> Learnt:
        """Return what `learn` gave on the fitted table."""
        if key not in self.memory:
            self.memory[key] = learn()
        return self.memory[key]

    def is_constant(self, name: str) -> bool:
        """Say whether a name is pi, T or F, and the fitted table had no such column."""
        return name in CONSTANTS and self.remember(name, lambda: name not in self.table.names)

    def value(self, node: Node) -> Column:
        """Evaluate any part of a formula."""
        if node.kind == "name":
            return self._named_value(node)
        if node.kind == "constant":
            return _constant(node.value)
        if node.kind == "call":
            return self.call(self, node)
        if node.kind == "brackets":
            return self.value(node.parts[0])
        if node.kind == "unary":
            return self._unary(node)
        if node.kind == "chain":
            return self._chain(node)
        raise InputError("A dot stands for all the other columns only as a term: y ~ .")

    def one_column(self, node: Node) -> Column:
        """Evaluate a part that must not make several columns, as poly(x, 2) does."""
        column = self.value(node)
        if column.values.ndim == 2:
            raise InputError(f"{node.text} makes several columns, so it must be a term by itself.")
        return column

    def categories(self, node: Node) -> Column:
        """Evaluate a part that is meant as categories, even if they look like numbers or dates."""
        if node.kind != "name":
            return self.one_column(node)
        if self.is_constant(node.value):
            return _constant(CONSTANTS[node.value])
        return self.table.column(node.value)

    def numbers(self, node: Node) -> Floats:
        """Evaluate a part that is to be used in arithmetic."""
        column = self.one_column(node)
        if not column.is_numeric:
            raise InputTypeError(
                f"{node.text} holds categories or text ({listing(column.levels, most=3)}), but "
                "the formula does arithmetic on it.\nUse a column of numbers, or compare it with "
                "== to a level in quotes."
            )
        return column.values

    def one_number(self, node: Node) -> float:
        """Evaluate a function's setting, such as the 2 in poly(x, 2)."""
        value = self.numbers(node)
        if value.ndim > 0 or not np.isfinite(value):
            raise InputError(f"{node.text} must be one number, or TRUE or FALSE, in that place.")
        return float(value)

    def listed_levels(self, node: Node) -> list[str]:
        """Return one value, those in c(...) or a range such as 1:3, as names of levels."""
        if node.kind == "chain" and node.value == (":",):
            first, last = map(self.one_number, node.parts)
            count = int(min(abs(last - first), 1e18)) + 1
            require_size(1, count - 1)
            return [label(value) for value in first + np.sign(last - first) * np.arange(count)]
        parts = node.parts if node.is_call_to("c") else [node]
        return [self._listed_level(part, node) for part in parts]

    def _listed_level(self, part: Node, whole_list: Node) -> str:
        if part.kind == "name" and not self.is_constant(part.value):
            if self.table.has_level(part.value):
                raise _unquoted_level_error(part.value)
        else:
            factor = with_any_levels(self.one_column(part), part.text)
            if factor.is_constant and not factor.missing():
                return factor.levels[int(factor.values)]
        raise InputError(
            f"{whole_list.text} must list plain values, as in c('low', 'high') or c(1, 2).\n"
            + CHOOSE_REFERENCE
        )

    def refuse_unquoted_level(self, node: Node) -> None:
        """Refuse the bare word in sex == male, where a level or a column could stand."""
        if node.kind != "name" or node.value in self.table.names or self.is_constant(node.value):
            return
        if self.table.has_level(node.value):
            raise _unquoted_level_error(node.value)

    def _named_value(self, node: Node) -> Column:
        column = self.categories(node)
        if column.kind == "number" and not column.is_constant:
            self.table.measured.add(node.value)
        elif column.kind == "date":
            raise date_error(column, node.value)
        elif column.kind == "text" and self.fitting:
            refuse_measurements(column, node.value)
        return column

    def _unary(self, node: Node) -> Column:
        x = self.numbers(node.parts[0])
        if node.value == "!":
            return _logical(x == 0, missing=np.isnan(x))
        return Column("number", -x if node.value == "-" else x)

    def _chain(self, node: Node) -> Column:
        """The operators of a chain share a precedence, so the first tells what sort they are."""
        operator = node.value[0]
        if operator in _ARITHMETIC:
            return self._arithmetic(node)
        if operator in _COMPARISONS:
            return self._comparison(operator, *node.parts)
        if operator in ("&", "|"):
            return self._and_or(node)
        if operator == "%in%":
            return self._membership(*node.parts)
        raise InputError(
            f"In {node.text}, {operator} joins terms, so it cannot be inside a function or "
            "left of the ~.\nTo multiply two columns there, use *."
        )

    def _arithmetic(self, node: Node) -> Column:
        result = self.numbers(node.parts[0])
        for operator, part in zip(node.value, node.parts[1:], strict=True):
            result = _ARITHMETIC[operator](result, self.numbers(part))
        return Column("number", result)

    def _and_or(self, node: Node) -> Column:
        """As in R, one FALSE settles &, and one TRUE settles |, even beside a missing value."""
        values = np.array(np.broadcast_arrays(*[self.numbers(part) for part in node.parts]))
        any_missing = np.isnan(values).any(axis=0)
        if node.value[0] == "&":
            any_false = (values == 0).any(axis=0)
            return _logical(~any_false, missing=any_missing & ~any_false)
        any_true = (np.abs(values) > 0).any(axis=0)
        return _logical(any_true, missing=any_missing & ~any_true)

    def _membership(self, left: Node, right: Node) -> Column:
        wanted = self.listed_levels(right)
        column = self.categories(left)
        factor = with_any_levels(column, left.text)
        if not column.is_numeric:
            for level in wanted:
                self._require_level(factor, level, left)
        is_wanted = ~with_levels(factor, wanted).missing()
        return _logical(is_wanted, missing=False)

    def _comparison(self, operator: str, left: Node, right: Node) -> Column:
        if operator in ("==", "!="):
            self.refuse_unquoted_level(left)
            self.refuse_unquoted_level(right)
            if not (self.categories(left).is_numeric and self.categories(right).is_numeric):
                return self._comparison_of_levels(operator, left, right)
        x, y = self.numbers(left), self.numbers(right)
        return _logical(_COMPARISONS[operator](x, y), missing=np.isnan(x) | np.isnan(y))

    def _comparison_of_levels(self, operator: str, left: Node, right: Node) -> Column:
        a = with_any_levels(self.categories(left), left.text)
        b = with_any_levels(self.categories(right), right.text)
        if b.is_constant and b.levels and not a.is_constant:
            self._require_level(a, b.levels[0], left)
        if a.is_constant and a.levels and not b.is_constant:
            self._require_level(b, a.levels[0], right)
        result = _COMPARISONS[operator](a.values, with_levels(b, a.levels).values)
        return _logical(result, missing=a.missing() | b.missing())

    def _require_level(self, factor: Column, level: str, node: Node) -> None:
        if self.fitting and level not in factor.levels:
            raise InputError(
                f"{node.text} is never {level!r}. Its levels are {listing(factor.levels)}."
                + did_you_mean(level, factor.levels)
            )


def _constant(value: float | bool | str) -> Column:
    if isinstance(value, str):
        return Column("text", np.array(0), [value])
    return Column("logical" if isinstance(value, bool) else "number", np.array(float(value)))


def _logical(truths: Any, *, missing: Any) -> Column:
    """Return a column of 1 for true, 0 for false and NaN for missing."""
    return Column("logical", np.where(missing, np.nan, truths))


def _unquoted_level_error(level: str) -> InputError:
    return InputError(
        f"If you mean the level {level}, put it in single quotes, with double quotes round the "
        f"whole formula:\n  {pasteable_level(level)}"
    )
