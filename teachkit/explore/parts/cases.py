"""Controls for making up a new row of a model's data, and some rows worth trying."""

from typing import Any

import ipywidgets
import numpy as np
import pandas as pd

from teachkit.explore.live.controls import in_full, menu, nearest, round_values, slider
from teachkit.explore.live.drawing import span
from teachkit.formula.columns import label
from teachkit.formula.design import Design
from teachkit.support.arrays import Floats
from teachkit.support.errors import InputError

MOST_COVARIATES = 12


def controls_for(design: Design, used: pd.DataFrame) -> dict[str, ipywidgets.ValueWidget]:
    """Return a slider or a menu for each column that the model reads, set to a typical value."""
    if not 1 <= len(design.columns) <= MOST_COVARIATES:
        raise InputError(
            f'This explorer needs from 1 to {MOST_COVARIATES} covariates, as in "y ~ x + group", '
            f"but the formula has {len(design.columns)}."
        )
    controls = {}
    for name in design.columns:
        seen = used[name].dropna()
        if name in design.ranges:
            controls[name] = _measurement(name, seen.to_numpy(dtype=float))
        else:
            values = {label(value): value for value in seen.drop_duplicates()}
            controls[name] = menu(name, sorted(values.items()))
    return controls


def presets_for(
    controls: dict[str, Any], design: Design, used: pd.DataFrame
) -> dict[str, dict[str, Any]]:
    """Return cases that leave the data: plainly, and with every value inside its own range."""
    presets: dict[str, dict[str, Any]] = {}
    inside = {}
    for name, (low, high) in design.ranges.items():
        stops = [stop for _, stop in controls[name].options]
        inside[name] = [stop for stop in stops if low <= stop <= high]
        if stops[-1] > high and not presets:
            presets["Beyond the data"] = {name: stops[-1]}
    if len(inside) > 1:
        first, second = list(inside)[:2]
        rise_together = used[first].astype(float).cov(used[second].astype(float)) > 0
        against_the_trend = inside[second][0 if rise_together else -1]
        presets["An unlikely mix"] = {first: inside[first][-1], second: against_the_trend}
    return presets


def _measurement(name: str, seen: Floats) -> ipywidgets.SelectionSlider:
    """Return a slider that goes somewhat past the values seen, and starts near their median."""
    low, high = seen.min(), seen.max()
    first, last = span(seen, pad=0.3)
    if low > 0:
        first = max(first, low / 4)  # what is always positive stays so, and can be logged
    whole = (seen % 1 == 0).all()
    stops = round_values(first, last, most=min(250, last - first) if whole else 250)
    inside = [stop for stop in stops if low <= stop <= high] or [low]
    return slider(name, stops, nearest(inside, float(np.median(seen))), show=in_full)
