"""Work out the values of one variable of a formula, such as log(x) or I(a > 2 & b == "yes")."""

import math
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from teachkit.formula.columns import Column, as_labels, label, with_levels
from teachkit.formula.syntax import Node
from teachkit.formula.table import Table, date_error, refuse_numbers_held_as_text
from teachkit.support.arrays import Floats, require_size
from teachkit.support.errors import InputError, InputTypeError, did_you_mean, listing

Learnt = TypeVar("Learnt")

_ARITHMETIC = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": np.power}
_ARITHMETIC |= {"%%": np.mod, "%/%": np.floor_divide}
_COMPARISONS = {"<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal}
_COMPARISONS |= {"==": np.equal, "!=": np.not_equal}
# As in R, a column with one of these names takes precedence.
CONSTANTS = {"pi": math.pi, "T": True, "F": False}
CHOOSE_REFERENCE = 'Choose the reference level with relevel(x, ref = "a").'


class Evaluator:
    """Evaluates variables on one table.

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
        self.table, self.memory, self.call, self.fitting = table, memory, call, fitting

    def remember(self, key: str, learn: Callable[[], Learnt]) -> Learnt:
        if key not in self.memory:
            self.memory[key] = learn()
        return self.memory[key]

    def is_constant(self, name: str) -> bool:
        return name in CONSTANTS and self.remember(name, lambda: name not in self.table.names)

    def value(self, node: Node) -> Column:
        if node.kind == "name":
            column = self.labels(node)
            if column.kind == "number" and column.values.ndim:
                self.table.measured.add(node.value)
            elif column.kind == "date":
                raise date_error(column, node.value)
            elif column.kind == "text" and self.fitting:
                refuse_numbers_held_as_text(column, node.value)
            return column
        if node.kind == "constant":
            return _constant(node.value)
        if node.kind == "call":
            return self.call(self, node)
        if node.kind == "brackets":
            return self.value(node.parts[0])
        if node.kind == "unary":
            x = self.numbers(node.parts[0])
            if node.value == "!":
                return Column("logical", 1 - _truth(x))
            return Column("number", -x if node.value == "-" else x)
        if node.kind == "dot":
            raise InputError("A dot stands for all the other columns only as a term: y ~ .")
        return self._chain(node)

    def labels(self, node: Node) -> Column:
        """Evaluate something that is meant as categories, whatever its values look like."""
        if node.kind != "name":
            return self.single(node)
        if self.is_constant(node.value):
            return _constant(CONSTANTS[node.value])
        return self.table.column(node.value)

    def single(self, node: Node) -> Column:
        column = self.value(node)
        if column.values.ndim == 2:
            raise InputError(f"{node.text} makes several columns, so it must be a term by itself.")
        return column

    def numbers(self, node: Node) -> Floats:
        column = self.single(node)
        if not column.is_numeric:
            raise InputTypeError(
                f"{node.text} holds categories or text ({listing(column.levels, most=3)}), but "
                "the formula does arithmetic on it.\nUse a column of numbers, or compare it with "
                "== to a level in quotes."
            )
        return column.values

    def setting(self, node: Node) -> float:
        value = self.numbers(node)
        if value.ndim or not np.isfinite(value):
            raise InputError(f"{node.text} must be one number, or TRUE or FALSE, in that place.")
        return float(value)

    def constants(self, node: Node) -> list[str]:
        """Return the values listed in c(...), or in a range such as 1:3, as names of levels."""
        if node.kind == "chain" and node.value == (":",):
            first, last = map(self.setting, node.parts)
            require_size(1, int(min(abs(last - first), 1e18)))
            run = first + np.arange(int(abs(last - first)) + 1) * np.sign(last - first)
            return [label(value) for value in run]
        refusal = InputError(
            f'{node.text} must list plain values, as in c("low", "high") or c(1, 2).\n'
            + CHOOSE_REFERENCE
        )
        if node.kind == "name" and not self.is_constant(node.value):
            self.table.refuse_bare_level(node.value)
            raise refusal
        parts = node.parts if node.kind == "call" and node.value == "c" else [node]
        factors = [as_labels(self.single(part), part.text) for part in parts]
        if any(factor.values.ndim or factor.missing() for factor in factors):
            raise refusal
        return [factor.levels[int(factor.values)] for factor in factors]

    def _chain(self, node: Node) -> Column:
        if node.value[0] in _COMPARISONS:
            return self._compare(node.value[0], *node.parts)
        if node.value == ("%in%",):
            wanted = self.constants(node.parts[1])
            factor = as_labels(self.labels(node.parts[0]), node.parts[0].text)
            if not self._is_numeric(node.parts[0]):
                for level in wanted:
                    self._require_level(factor, level, node.parts[0])
            return Column("logical", np.asarray(with_levels(factor, wanted).values >= 0, float))
        result = self.numbers(node.parts[0])
        for sign, part in zip(node.value, node.parts[1:], strict=True):
            if sign in _ARITHMETIC:
                result = _ARITHMETIC[sign](result, self.numbers(part))
            elif sign in ("&", "|"):
                a, b = _truth(result), _truth(self.numbers(part))
                decisive = float(sign == "|")  # settles the answer even if the other is missing
                result = np.where((a == decisive) | (b == decisive), decisive, np.maximum(a, b))
            else:
                raise InputError(
                    f"In {node.text}, {sign} joins terms, so it cannot be inside a function or "
                    "left of the ~.\nTo multiply two columns there, use *."
                )
        return Column("logical" if node.value[0] in "&|" else "number", result)

    def _is_numeric(self, node: Node) -> bool:
        return self.labels(node).is_numeric

    def _compare(self, sign: str, left: Node, right: Node) -> Column:
        if sign in ("==", "!=") and not (self._is_numeric(left) and self._is_numeric(right)):
            a, b = (as_labels(self.labels(side), side.text) for side in (left, right))
            for column, other, node in [(a, b, left), (b, a, right)]:
                if column.values.ndim and not other.values.ndim and other.levels:
                    self._require_level(column, other.levels[0], node)
            result = _COMPARISONS[sign](a.values, with_levels(b, a.levels).values)
            return Column("logical", np.where(a.missing() | b.missing(), np.nan, result))
        x, y = self.numbers(left), self.numbers(right)
        result = _COMPARISONS[sign](x, y)
        return Column("logical", np.where(np.isnan(x) | np.isnan(y), np.nan, result))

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


def _truth(x: Floats) -> Floats:
    """Return 0 for zero, 1 for any other number and NaN for missing."""
    return np.sign(np.abs(x))
