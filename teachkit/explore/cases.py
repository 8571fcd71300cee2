"""Controls for making up a new row of a model's data, and some rows worth trying."""

from typing import Any

import ipywidgets
import numpy as np
import pandas as pd

from teachkit.columns import label
from teachkit.errors import InputError
from teachkit.explore.live.controls import in_full, round_values, slider
from teachkit.explore.live.drawing import span
from teachkit.formula.design import Design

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
            low, high = design.ranges[name]
            first, last = span([low, high], pad=0.3)
            # A measurement that is always positive stays so, and its log stays possible.
            stops = round_values(max(first, low / 4) if low > 0 else first, last)
            middle = float(np.quantile(seen.to_numpy(dtype=float), 0.5, method="lower"))
            controls[name] = slider(name, [*stops, low, high], middle, show=in_full)
        else:
            options = [(label(value), value) for value in seen.drop_duplicates()]
            controls[name] = ipywidgets.Dropdown(
                description=name, options=sorted(options, key=lambda option: option[0])
            )
    return controls


def presets_for(
    controls: dict[str, Any], design: Design, used: pd.DataFrame
) -> dict[str, dict[str, Any]]:
    """Return cases that leave the data: plainly, and with every value inside its own range."""
    names = list(design.ranges)
    presets = {}
    if names:
        presets["Beyond the data"] = {names[0]: controls[names[0]].options[-1][1]}
    if len(names) > 1:
        first, second = (used[name].astype(float) for name in names[:2])
        rise_together = ((first - first.mean()) * (second - second.mean())).sum() > 0
        against_the_trend = design.ranges[names[1]][0 if rise_together else 1]
        presets["An unlikely mix"] = {
            names[0]: design.ranges[names[0]][1],
            names[1]: against_the_trend,
        }
    return presets
