"""Read what an explorer has drawn, and move its controls."""

from functools import cache

import numpy as np
import pandas as pd

import teachkit as tk

EVERY = [*tk.explore.NAMES, "lineup"]


def make(name, *args):
    if name == "lineup":
        return tk.explore.qq(*args, lineup=True)
    return getattr(tk.explore, name)(*args)


_made_once = cache(make)


def opened(name):
    """Return an explorer on the course's data, as it first opens. Tests share it, to save time."""
    explorer = _made_once(name)
    explorer.set(**explorer.presets["Reset"])
    return explorer


def artist(explorer, name):
    (found,) = explorer.figure.figure.findobj(lambda artist: artist.get_gid() == name)
    return found


def xy(explorer, name):
    """Return a line's points, without the gaps between its strokes."""
    points = artist(explorer, name).get_xydata()
    return points[~np.isnan(points).any(axis=1)]


def stops(control):
    """Return every value that a control can take."""
    options = getattr(control, "options", (False, True))
    return [option[1] if isinstance(option, tuple) else option for option in options]


def extremes(explorer):
    """Visit the opening state, every preset, each control's two ends, and all ends together."""
    ends = [{name: stops(c)[end] for name, c in explorer.controls.items()} for end in (0, -1)]
    singly = [{name: value} for end in ends for name, value in end.items()]
    for values in [*explorer.presets.values(), *singly, *ends]:
        explorer.set(**explorer.presets["Reset"] | values)
        yield explorer.values


def read(text):
    """Turn a number as an explorer writes it back into a float."""
    return float(text.replace("−", "-").replace(",", "").replace(" ", "").lstrip("="))


def least_squares(X, y):
    return np.linalg.lstsq(X, y)[0]


def with_ones(*columns):
    return np.column_stack([np.ones(len(columns[0])), *columns])


def made_up(n):
    rng = np.random.default_rng(n)
    a, b, group = rng.normal(50, 10, n), rng.lognormal(size=n), rng.choice(["p", "q", "r"], n)
    y = 3 + 2 * a - 5 * b + 7 * (group == "q") + rng.normal(0, 8, n)
    return pd.DataFrame({"y": y, "a": a, "b": b, "group": group})
