"""A few figures that tell whether a variable still has its value, on any computer."""

from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numpy as np
import pandas as pd

from teachkit.checking.code import digest
from teachkit.checking.numbers import STORED_DIGITS, is_model
from teachkit.support.student_function import source_of

# Three numbers for numbers, a digest for text, and a dict of these for a thing with parts.
Fingerprint = list[float] | str | dict[str, Any]

MOST_ITEMS = 50  # of a list whose items are described one by one
RELATIVE_ERROR = 1e-7  # between two computers' arithmetic
ABSOLUTE_ERROR = 1e-10


def fingerprint(value: Any) -> Fingerprint:
    """Describe a value. Of anything but data, a fit or a function, only the type is noted."""
    try:
        return _describe(value)
    except Exception:  # an object of the student's own can fail in any way
        return type(value).__name__


def _describe(value: Any) -> Fingerprint:
    match value:
        case ModuleType():
            return value.__name__
        case FunctionType() if value.__module__ == "__main__":
            return digest("".join(source_of(value).split()))
        case pd.DataFrame() | dict():
            return {str(name): _describe(part) for name, part in value.items()}
        case list() | tuple() if len(value) <= MOST_ITEMS and not all(map(np.isscalar, value)):
            items = {str(position): _describe(item) for position, item in enumerate(value)}
            return items | {"length": str(len(value))}
        case list() | tuple() | np.ndarray() | pd.Series() | pd.Index():
            return _of_array(np.asarray(value))
    if np.isscalar(value):
        return _of_array(np.asarray(value))
    if is_model(value):
        errors = value.bse if hasattr(value, "bse") else value.coef_table["std_error"]
        estimates = value.params if hasattr(value, "params") else value.coef
        return _of_array(np.concatenate([[value.nobs], estimates, errors]))
    if hasattr(value, "coef"):  # a run of gradient descent
        return _describe(value.coef)
    return type(value).__name__


def _of_array(array: Any) -> Fingerprint:
    if array.dtype.kind in "mM":
        array = array.astype(f"{array.dtype.kind}8[s]").astype(float)
    if array.dtype.kind not in "biuf":
        words = np.where(pd.isna(array), "", array).ravel()
        return digest("\n".join(map(str, words)))
    values = np.nan_to_num(array.astype(float).ravel(), nan=np.pi).clip(-1e150, 1e150)
    # Uneven weights notice a change of order, and give away no mean or total.
    terms = values * (2 + np.cos(1 + np.arange(values.size)))
    figures = [values.size, terms.sum(), np.abs(terms).sum()]
    return [float(f"{figure:.{STORED_DIGITS}g}") for figure in figures]


def of_file(path: Path) -> Fingerprint:
    """Describe a data file, whichever line endings it has."""
    return digest(path.read_bytes().replace(b"\r\n", b"\n"), 12)


def agrees(found: Fingerprint | None, expected: Fingerprint) -> bool:
    """Say whether a value is as expected. A table may have gained columns."""
    match found, expected:
        case dict(parts), dict(expected_parts):
            return all(agrees(parts.get(name), part) for name, part in expected_parts.items())
        case [count, total, size], [expected_count, expected_total, expected_size]:
            allowed = RELATIVE_ERROR * expected_size + ABSOLUTE_ERROR
            gap = max(abs(total - expected_total), abs(size - expected_size))
            return count == expected_count and gap <= allowed
    return found == expected
