"""Evaluate a formula's variables and find the rows that have them all. In R: `model.frame`."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from teachkit.formula.columns import Column
from teachkit.formula.evaluate import Evaluator
from teachkit.formula.syntax import Node
from teachkit.formula.table import Table
from teachkit.support.arrays import Positions
from teachkit.support.errors import InputError, counted, listing

Rows = slice | Positions  # all the rows are a slice, which selects them without a copy
_Gaps = dict[
    Node, NDArray[np.bool_]
]  # for each variable that lacks a value, the rows where it does


class Frame(NamedTuple):
    variables: dict[str, Column]  # over all rows
    rows: Rows  # the complete ones
    n: int
    missing: dict[str, int]  # how many rows lack each column
    undefined: dict[str, int]  # how many have their columns, yet give no value, as log(-1) does

    def copy_of(self, column: Column) -> Column:
        """Return a column's complete rows, where later edits to the table cannot reach them."""
        if isinstance(self.rows, slice):
            return Column(column.kind, column.values.copy(), column.levels)
        return column.on_rows(self.rows)


def model_frame(nodes: Sequence[Node], evaluator: Evaluator) -> Frame:
    """Like R, transform first and drop incomplete rows afterwards."""
    table = evaluator.table
    with np.errstate(all="ignore"):
        variables = {node.text: _whole_column(node, evaluator) for node in nodes}
        suspects = [node for node in nodes if not _is_surely_complete(variables[node.text])]
    if not suspects:
        return Frame(variables, slice(None), table.n, {}, {})

    gaps = {node: variables[node.text].missing() for node in suspects}
    is_incomplete = np.logical_or.reduce(list(gaps.values()))
    rows = np.flatnonzero(~is_incomplete)
    frame = Frame(variables, rows, len(rows), *_count_gaps(gaps, table))
    for node in suspects:
        _refuse_infinite(node, frame, table)
    return frame


def _whole_column(node: Node, evaluator: Evaluator) -> Column:
    column = evaluator.value(node)
    if column.is_constant or len(column.values) != evaluator.table.n:
        raise InputError(
            f"{node.text} is one value, not a column. Use it together with a column, as in "
            "I(x - mean(x))."
        )
    return column


def _is_surely_complete(column: Column) -> bool:
    """Clear most columns in one quick pass."""
    if column.is_numeric:
        return math.isfinite(column.values.sum())  # any NaN or infinity spoils the sum
    return bool(column.values.min(initial=0) >= 0)  # a missing level has the code -1


def _count_gaps(gaps: _Gaps, table: Table) -> tuple[dict[str, int], dict[str, int]]:
    """Put each gap down to a column that is missing there, or else to the variable's arithmetic."""
    missing, undefined = {}, {}
    for node, unexplained in gaps.items():
        if not unexplained.any():
            continue
        columns = [name for name in node.names() if name in table.read]
        for name in columns:
            is_missing = table.read[name].missing()
            if count := int(np.count_nonzero(is_missing)):
                missing[name] = count
                unexplained = unexplained & ~is_missing
        if count := int(np.count_nonzero(unexplained)):
            undefined[node.text] = count
    return missing, undefined


def reasons_for_dropping(missing: dict[str, int], undefined: dict[str, int]) -> str:
    """Say which columns cost rows, and how many each."""
    reasons = [f"{name} is missing in {count:,}" for name, count in missing.items()]
    reasons += [f"{text} is undefined in {count:,}" for text, count in undefined.items()]
    return listing(reasons, quote=False)


def _refuse_infinite(node: Node, frame: Frame, table: Table) -> None:
    column = frame.variables[node.text]
    if not column.is_numeric:
        return
    is_infinite = np.isinf(column.values)[frame.rows]
    if not is_infinite.any():
        return
    if is_infinite.ndim == 2:
        is_infinite = is_infinite.any(axis=1)
    labels = table.frame.index[frame.rows][is_infinite]
    if node.kind == "name":
        fix = "Correct or remove those rows."
    elif "log" in node.text:
        fix = "log(0) is minus infinity. If zeros are real values, try log1p() or sqrt()."
    else:
        fix = "Look for a division by zero or a huge power, or remove those rows."
    raise InputError(
        f"{node.text} is infinite in {counted(len(labels), 'row')}, labelled "
        f"{listing(labels, most=5, quote=False)}.\n{fix}"
    )
