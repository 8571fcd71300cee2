"""Choose the settings of the controls that a saved page records."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from teachkit.explore.live.controls import stops_of
from teachkit.explore.live.scene import Scene
from teachkit.support.checks import as_count
from teachkit.support.errors import InputError, listing

MOST_FRAMES = 30_000

Vary = Iterable[str] | Mapping[str, int | None] | None
Stops = dict[str, list[Any]]  # the values to record, of each control that varies
Presets = Mapping[str, Mapping[str, Any]]


def chosen_stops(scene: Scene, presets: Presets, vary: Vary) -> Stops:
    """Return the values to record of each control that varies, if there are not too many."""
    counts = _counts_asked_for(scene, vary)
    _require_recordable(scene, list(counts))

    # However few stops were asked for, the page must be able to reach these settings.
    needed = [scene.values, *presets.values()]
    stops = {}
    for name in scene.linking_first(counts):
        wanted = [setting[name] for setting in needed if name in setting]
        stops[name] = _thinned(stops_of(scene.controls[name]), counts[name], wanted)
        needed += [scene.linked_values(name, value) for value in stops[name]]

    # A control with one stop does not vary.
    stops = {name: stops[name] for name in scene.controls if len(stops.get(name, [])) > 1}
    _require_fixed_controls_in_place(scene, stops)
    _require_few_enough(stops)
    return stops


def _counts_asked_for(scene: Scene, vary: Vary) -> dict[str, int | None]:
    """Return the number of stops for each control in `vary`, with None for all that it has."""
    if vary is None:
        return dict.fromkeys(scene.on_show)
    if isinstance(vary, str):
        return {vary: None}
    if isinstance(vary, Mapping):
        return dict(vary)
    return dict.fromkeys(vary)


def _thinned(every: list[Any], count: int | None, wanted: list[Any]) -> list[Any]:
    """Return `count` evenly spaced values, and those that are wanted."""
    if count is None:
        count = len(every)
    count = min(as_count(count, "A number of stops in vary"), len(every))
    evenly_spaced = set(np.linspace(0, len(every) - 1, count).round().tolist())
    kept = [value for k, value in enumerate(every) if k in evenly_spaced or value in wanted]
    for value in wanted:
        if value is None and None not in kept:  # a row of buttons with none down
            kept = [None, *kept]
        elif value not in kept:  # a place between a slider's steps
            kept = sorted([*kept, value])
    return kept


def _require_recordable(scene: Scene, names: list[str]) -> None:
    for name in names:
        scene.require_control(name)
    recordable = [name for name in names if stops_of(scene.controls[name])]
    for name in names:
        if name not in recordable:
            raise InputError(
                f"The control {name!r} has no list of values to record. Leave it out, with "
                f"vary={recordable}."
            )


def _require_fixed_controls_in_place(scene: Scene, stops: Stops) -> None:
    """A page has one frame for each setting, so it cannot show a value that a link would undo."""
    opening = scene.values
    for name in stops:
        for other, value in scene.linked_values(name, opening[name]).items():
            if other not in stops and opening[other] != value:
                raise InputError(
                    f"Changing {name!r} sets {other!r}, so the page could not come back to "
                    f"{other}={opening[other]}.\nName {other!r} in vary too, or first run "
                    f"explorer.set({other}={value})."
                )


def _require_few_enough(stops: Stops) -> None:
    frames = math.prod(len(values) for values in stops.values())
    if frames <= MOST_FRAMES:
        return
    free, fixed, frames_so_far = [], [], 1
    for name, values in stops.items():
        if frames_so_far * len(values) <= MOST_FRAMES:
            frames_so_far *= len(values)
            free.append(name)
        else:
            fixed.append(name)
    sizes = " × ".join(f"{len(values):,} of {name}" for name, values in stops.items())
    fewer_stops = dict.fromkeys([*free, *fixed][:2], 30)
    raise InputError(
        f"That would be {frames:,} frames ({sizes}), and a page holds {MOST_FRAMES:,}.\n"
        f"Fix {listing(fixed)} by naming only the others: vary={free}.\n"
        f"Or give sliders fewer stops, as in vary={fewer_stops}."
    )
