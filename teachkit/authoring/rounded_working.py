"""Inside the kernel of a build: see how far an answer moves if its working is rounded."""

import ast
import contextlib
import functools
import itertools
from collections.abc import Callable
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd

from teachkit.authoring.isolation import isolated, result_of
from teachkit.checking.closeness import LEAST_SLACK
from teachkit.checking.numbers import Numbers, as_numbers, largest
from teachkit.support.arrays import Floats

Rounding = Callable[[float], float]

MOST_COPIED = 12  # nobody types in more numbers than this from the page
MOST_SLACK = 0.02  # rounding that moves an answer further than this has spoilt it


def roundings(page: list[str]) -> list[Rounding]:
    """Return the ways in which a student copies a number. `page` has the lesson's own."""
    return [
        lambda x: float(f"{x:.3g}"),
        lambda x: float(f"{x:.4g}"),
        lambda x: round(x, 2) if abs(x) >= 0.1 else x,
        functools.partial(_as_shown, page=[Decimal(each) for each in page]),
    ]


def _as_shown(value: float, page: list[Decimal]) -> float:
    """Return the roughest form in which the page shows a number, or else the number."""
    shown = [abs(value)]
    for number in page:
        if abs(float(number) - abs(value)) <= 0.5 * 10.0 ** int(number.as_tuple().exponent):
            shown.append(float(number))
    return float(np.copysign(max(shown, key=lambda each: abs(each - abs(value))), value))


class _CopyingOperands(ast.NodeTransformer):
    """Pass each number that goes into a sum, a product, exp or sqrt through `_copied`."""

    def __init__(self) -> None:
        self.count = 0

    def visit_BinOp(self, node: ast.BinOp) -> ast.BinOp:
        self.generic_visit(node)
        node.left, node.right = self._copied(node.left), self._copied(node.right)
        return node

    def visit_Call(self, node: ast.Call) -> ast.Call:
        self.generic_visit(node)
        match node:
            case ast.Call(ast.Attribute(attr="exp" | "sqrt"), [operand]):
                node.args = [self._copied(operand)]
        return node

    def _copied(self, operand: ast.expr) -> ast.expr:
        if isinstance(operand, ast.BinOp | ast.Constant | ast.UnaryOp):
            return operand
        self.count += 1
        return ast.Call(ast.Name("_copied", ast.Load()), [operand, ast.Constant(self.count)], [])


def slack_of(
    code: str, variable: str, exact: Numbers, ways: list[Rounding], *, singly: bool
) -> Floats:
    """Return how far each number of an answer moves when its operands are rounded.

    They are rounded all together and, with `singly`, one at a time too, since errors can cancel.
    """
    operands = _CopyingOperands()
    code = ast.unparse(operands.visit(ast.parse(code)))
    rounded: set[int] = set()  # the operands that a student could have copied

    def gap(rounding: Rounding, only: int | None) -> Floats | float:
        def copied(value: Any, operand: int) -> Any:
            if only not in (None, operand) or not _could_be_copied(value):
                return value
            rounded.add(operand)
            numbers = np.vectorize(lambda x: x if x % 1 == 0 else rounding(float(x)))(value)
            return value * 0 + numbers  # in the same container

        with contextlib.suppress(Exception), isolated(code) as variables:
            variables["_copied"] = copied
            moved = np.abs(as_numbers(result_of(code, variable)).values - exact.values)
            return moved if is_small(moved, exact) else 0
        return 0

    gaps = [gap(ways[0], None)] if operands.count else []
    if rounded:
        subsets = [None, *sorted(rounded)] if singly and len(rounded) > 1 else [None]
        gaps += [gap(*each) for each in itertools.product(ways, subsets)]
    slack = 1.01 * functools.reduce(np.maximum, gaps, np.zeros(exact.values.shape))
    return without_noise(slack, exact)


def without_noise(slack: Floats, exact: Numbers) -> Floats:
    """Leave out slack that is too small to matter, and would differ between computers."""
    return np.where(slack > LEAST_SLACK / 10 * np.abs(exact.values) + 1e-10, slack, 0)


def _could_be_copied(value: Any) -> bool:
    if not isinstance(value, float | np.ndarray | pd.Series | pd.DataFrame):
        return False
    return 0 < np.size(value) <= MOST_COPIED and np.asarray(value).dtype.kind == "f"


def is_small(gap: Floats, exact: Numbers) -> bool:
    """Say whether rounding could excuse a gap. A long list may have entries that are almost 0."""
    size = np.abs(exact.values) if exact.values.size <= MOST_COPIED else largest(exact.values)
    return bool(np.all(gap <= MOST_SLACK * size))


class _NotRounding(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Call(ast.Name("round"), [value, *_]):
                return value
            case ast.Call(ast.Attribute(ast.Name("np" | "numpy"), "round" | "around"), [value, *_]):
                return value
            case ast.Call(ast.Attribute(value, "round")):
                return value
        return node


def without_rounding(code: str) -> str | None:
    """Return a solution with its own rounding taken out, or None if it has none."""
    unrounded = ast.unparse(_NotRounding().visit(ast.parse(code)))
    return None if unrounded == ast.unparse(ast.parse(code)) else unrounded
