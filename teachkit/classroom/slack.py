"""Find what an answer becomes when a student works it out from the rounded numbers on the page."""

import ast
import contextlib
from typing import Any

import numpy as np
import pandas as pd

from teachkit.checking.comparing import MOST_ROUNDING
from teachkit.checking.marking import VALUE_TOLERANCE
from teachkit.checking.numbers import Numbers, as_numbers, largest
from teachkit.classroom.scratch import apart, result_of

MOST_COPIED = 12  # nobody types in more numbers than this from the page
COPYING = ("{:.3g}", "{:.4g}", "{:.2f}", "{:.3f}")


class _CopyingOperands(ast.NodeTransformer):
    """Pass each number that goes into a sum or a product through `_copied`."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.BinOp:
        self.generic_visit(node)
        node.left, node.right = (
            side
            if isinstance(side, ast.BinOp | ast.Constant | ast.UnaryOp)
            else ast.Call(ast.Name("_copied", ast.Load()), [side], [])
            for side in (node.left, node.right)
        )
        return node


def slack_of(code: str, variable: str, exact: Numbers) -> Any:
    """Find how far an answer moves if the numbers behind it are copied from the page, rounded."""
    code = ast.unparse(_CopyingOperands().visit(ast.parse(code)))
    size, slack = np.abs(exact.values), np.zeros(exact.values.shape)
    limit = MOST_ROUNDING * (size if exact.values.size <= MOST_COPIED else largest(size))
    for style in COPYING if "_copied" in code else ():
        with contextlib.suppress(Exception), apart() as variables:
            variables["_copied"] = lambda value, style=style: _copied(value, style)
            moved = as_numbers(result_of(code, variable, variables)).values
            if (np.abs(moved - exact.values) <= limit).all():
                slack = np.maximum(slack, 1.01 * np.abs(moved - exact.values))
    return np.where(slack > VALUE_TOLERANCE / 10 * np.maximum(size, 1e-6), slack, 0)


def _copied(value: Any, style: str) -> Any:
    if not isinstance(value, float | np.ndarray | pd.Series) or np.size(value) > MOST_COPIED:
        return value
    if np.asarray(value).dtype.kind != "f":
        return value
    rounded = np.vectorize(lambda v: v if v % 1 == 0 else float(style.format(v)))(value)
    return value * 0 + rounded  # in the same container
