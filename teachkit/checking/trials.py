"""Store a function's trial arguments as JSON, and make fresh ones from it for each call."""

from typing import Any

import numpy as np
import pandas as pd

from teachkit.checking.numbers import STORED_DIGITS
from teachkit.support.errors import InputError


def encode(value: Any) -> Any:
    """Return an argument as plain data."""
    match value:
        case np.generic():
            return encode(value.item())
        case None | bool() | int() | str():
            return value
        case float() if np.isfinite(value):
            return float(f"{value:.{STORED_DIGITS}g}")
        case float():
            return {"float": str(value)}
        case list():
            return list(map(encode, value))
        case tuple():
            return {"tuple": encode(list(value))}
        case dict():
            return {"dict": [encode(list(item)) for item in value.items()]}
        case np.ndarray():
            return {"array": encode(value.tolist())}
        case pd.Series():
            # How a gap in text is held depends on the version of pandas.
            items = [np.nan if pd.isna(item) else item for item in value.tolist()]
            stored = {"series": encode(items), "name": encode(value.name)}
            if isinstance(value.dtype, pd.CategoricalDtype):
                stored["levels"] = encode(value.cat.categories.tolist())
            if value.index.tolist() != list(range(len(value))):
                stored["index"] = encode(value.index.tolist())
            return stored
        case pd.DataFrame():
            return {"table": [encode(column) for _, column in value.items()]}
    raise InputError(
        f"A trial cannot hold a {type(value).__name__}, because a key is plain data. Use numbers, "
        "text, lists, tuples, dicts, arrays, Series and DataFrames."
    )


def decode(stored: Any) -> Any:
    """Undo `encode`."""
    match stored:
        case list():
            return list(map(decode, stored))
        case {"float": text}:
            return float(text)
        case {"tuple": items}:
            return tuple(decode(items))
        case {"dict": items}:
            return dict(decode(items))
        case {"array": items}:
            return np.array(decode(items))
        case {"series": items, "name": name}:
            kind = pd.CategoricalDtype(stored["levels"]) if "levels" in stored else None
            return pd.Series(decode(items), decode(stored.get("index")), kind, decode(name))
        case {"table": columns}:
            return pd.concat(decode(columns), axis=1)
    return stored


def show(value: Any, *, whole: bool = False) -> str:
    """Write an argument or a result on one line, cut short if it is too long to work by hand."""
    if isinstance(value, pd.DataFrame):
        value = value.to_dict("list")
    text = repr(_plain(value))
    return text if whole or len(text) <= 300 else f"{text[:300]} …"


def _plain(value: Any) -> Any:
    match value:
        case np.ndarray() | np.generic() | pd.Series():
            return _plain(value.tolist())
        case list() | tuple():
            return list(map(_plain, value))
        case dict():
            return {name: _plain(item) for name, item in value.items()}
        case float():
            return int(value) if value.is_integer() and abs(value) < 1e7 else float(f"{value:.7g}")
    return value
