"""Evaluate a formula's variables and find the rows that have them all. In R: `model.frame`."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from teachkit.formula.columns import Column
from teachkit.formula.evaluate import Evaluator
from teachkit.formula.syntax import Node
from teachkit.support.errors import InputError, counted, listing

Rows = slice | NDArray[np.intp]


class Frame(NamedTuple):
    variables: dict[str, Column]  # over all rows
    rows: Rows  # the complete ones
    n: int
    missing: dict[str, int]  # how many rows lack each column
    undefined: dict[str, int]  # how many have their columns, yet give no value, as log(-1) does

    def copy_of(self, column: Column) -> Column:
        """Return a column's complete rows, where later edits to the table cannot reach them."""
        values = column.values[self.rows]
        return column._replace(values=values.copy() if isinstance(self.rows, slice) else values)


def model_frame(nodes: Iterable[Node], ev: Evaluator) -> Frame:
    """Like R, transform first and drop incomplete rows afterwards."""
    total = len(ev.table.frame)
    variables: dict[str, Column] = {}
    gaps: dict[Node, NDArray[np.bool_]] = {}
    infinite = []
    with np.errstate(all="ignore"):
        for node in nodes:
            column = variables[node.text] = ev.value(node)
            values = column.values
            if values.shape[:1] != (total,):
                raise InputError(
                    f"{node.text} is one value, not a column. Use it together with a column, as "
                    "in I(x - mean(x))."
                )
            # One quick pass clears most columns: any NaN or infinity spoils the sum.
            if abs(values.sum()) < np.inf if column.is_numeric else values.min(initial=0) >= 0:
                continue
            if (gap := column.missing()).any():
                gaps[node] = gap
            if column.is_numeric and np.isinf(values).any():
                infinite.append(node)

    frame = Frame(variables, slice(None), total, {}, {})
    if gaps:
        rows = np.flatnonzero(~np.logical_or.reduce(list(gaps.values())))
        frame = frame._replace(rows=rows, n=len(rows))
    for node, gap in gaps.items():
        for name in filter(ev.table.read.__contains__, node.names()):
            absent = ev.table.read[name].missing()
            if count := int(np.count_nonzero(absent)):
                frame.missing[name] = count
                gap = gap & ~absent
        if count := int(np.count_nonzero(gap)):
            frame.undefined[node.text] = count
    for node in infinite:
        _refuse_infinite(node, frame, ev)
    return frame


def reasons_for_dropping(missing: dict[str, int], undefined: dict[str, int]) -> str:
    """Say which columns cost rows, and how many each."""
    reasons = [f"{name} is missing in {count:,}" for name, count in missing.items()]
    reasons += [f"{text} is undefined in {count:,}" for text, count in undefined.items()]
    return listing(reasons, quote=False)


def _refuse_infinite(node: Node, frame: Frame, ev: Evaluator) -> None:
    infinite = np.isinf(frame.variables[node.text].values[frame.rows]).reshape(frame.n, -1)
    labels = ev.table.frame.index[frame.rows][infinite.any(axis=1)]
    if len(labels):
        fix = "Correct or remove those rows."
        if "log" in node.text and node.kind != "name":
            fix = "log(0) is minus infinity. If zeros are real values, try log1p() or sqrt()."
        elif node.kind != "name":
            fix = "Look for a division by zero or a huge power, or remove those rows."
        raise InputError(
            f"{node.text} is infinite in {counted(len(labels), 'row')}, labelled "
            f"{listing(labels, most=5, quote=False)}.\n{fix}"
        )
