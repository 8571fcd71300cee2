"""Controls for making up a new row of a model's data, and some rows worth trying."""

from typing import Any

import ipywidgets
import numpy as np
import pandas as pd

from teachkit.explore.live.controls import in_full, menu, nearest, round_values, slider, stops_of
from teachkit.explore.live.drawing import span
from teachkit.formula.columns import label
from teachkit.formula.design import Design
from teachkit.support.arrays import Floats
from teachkit.support.errors import InputError

MOST_COVARIATES = 12
SMALL_PAGE = 2400  # frames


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


def beyond_the_data(controls: dict[str, Any], design: Design) -> dict[str, float]:
    """Return the top of the first slider that goes past the values seen, or nothing."""
    for name, (_, high) in design.ranges.items():
        top = stops_of(controls[name])[-1]
        if top > high:
            return {name: top}
    return {}


def against_the_trend(
    controls: dict[str, Any], design: Design, used: pd.DataFrame
) -> dict[str, float]:
    """Return values of two covariates, each at an end of its range, that seldom go together."""
    if len(design.ranges) < 2:
        return {}
    first, second = list(design.ranges)[:2]
    firsts = _within(stops_of(controls[first]), *design.ranges[first])
    seconds = _within(stops_of(controls[second]), *design.ranges[second])
    rise_together = used[first].astype(float).cov(used[second].astype(float)) > 0
    return {first: firsts[-1], second: seconds[0] if rise_together else seconds[-1]}


def main_controls_of(controls: dict[str, Any], design: Design) -> dict[str, int | None]:
    """Return a `vary` for a small page: the first few controls, with every option of a menu."""
    vary: dict[str, int | None] = {}
    frames, slider_stops = 1, [30, 8]
    for name, control in controls.items():
        count, size = None, len(control.options)
        if name in design.ranges:
            count = slider_stops.pop(0) if slider_stops else 3
            size = min(size, count + 2)  # the opening and the presets add stops
        if frames * size <= SMALL_PAGE:
            vary[name] = count
            frames *= size
    return vary


def _within(stops: list[float], low: float, high: float) -> list[float]:
    return [stop for stop in stops if low <= stop <= high]


def _measurement(name: str, seen: Floats) -> ipywidgets.SelectionSlider:
    """Return a slider that goes somewhat past the values seen, and starts near their median."""
    low, high = seen.min(), seen.max()
    first, last = span(seen, pad=0.3)
    if low >= 0:
        first = max(first, low / 4)  # what is never negative stays so, and can still be logged
    most: float = 250
    if (seen % 1 == 0).all():
        most = min(most, last - first)  # so that every stop is a whole number too
    stops = round_values(first, last, most)
    inside = _within(stops, low, high) or [low]
    return slider(name, stops, nearest(inside, float(np.median(seen))), show=in_full)
