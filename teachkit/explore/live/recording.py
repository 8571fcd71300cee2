"""Record an explorer's frames into one web page, which replays them with no Python."""

import base64
import html
import itertools
import json
import math
import zlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from string import Template
from typing import Any

import ipywidgets
import numpy as np
from tqdm import tqdm

from teachkit.explore.live.controls import Play, options_of, stops_of
from teachkit.explore.live.drawing import number
from teachkit.explore.live.handles import Handle
from teachkit.explore.live.scene import PAINTER, Scene, browser_code
from teachkit.support.checks import as_count
from teachkit.support.errors import InputError, listing

MOST_FRAMES = 30_000
PIECE = 64  # frames compressed together: more would be smaller, but slower to unpack

Vary = Iterable[str] | Mapping[str, int | None] | None
Stops = dict[str, list[Any]]
Presets = Mapping[str, Mapping[str, Any]]


class Progress(tqdm):
    monitor_interval = 0  # the monitor is a thread, and Python in a browser has none


def require_page_name(path: str | Path) -> Path:
    """Refuse a name that would fail, or replace another kind of file, after a long recording."""
    path = Path(path).expanduser()
    if path.suffix.lower() not in (".html", ".htm") or path.is_dir():
        raise InputError(f'A saved explorer is a web page: name it like "demo.html", not "{path}".')
    if not path.parent.is_dir():
        raise InputError(f'There is no folder called "{path.parent}" to save in. Make it first.')
    return path


def chosen_stops(scene: Scene, presets: Presets, vary: Vary) -> Stops:
    """Return the values to record of each control that varies, if there are not too many."""
    names = scene.on_show if vary is None else [vary] if isinstance(vary, str) else list(vary)
    for name in names:
        scene.require_control(name)
    stops = {}
    for name in filter(names.__contains__, scene.controls):
        every = stops_of(scene.controls[name])
        if not every:
            raise InputError(
                f"The control {name!r} has no list of values to record. Leave it out, with "
                f"vary={[other for other in names if stops_of(scene.controls[other])]}."
            )
        most = vary[name] if isinstance(vary, Mapping) else None
        wanted = [values[name] for values in (scene.values, *presets.values()) if name in values]
        stops[name] = _thinned(every, most, wanted)
    if (count := math.prod(map(len, stops.values()))) > MOST_FRAMES:
        raise InputError(_too_many(stops, count))
    return stops


def _thinned(every: list[Any], most: int | None, wanted: list[Any]) -> list[Any]:
    """Return about `most` evenly spaced values, and those that the opening and presets need."""
    count = len(every) if most is None else as_count(most, "A number of stops in vary")
    evenly = set(np.linspace(0, len(every) - 1, min(count, len(every))).round().tolist())
    kept = [value for k, value in enumerate(every) if k in evenly or value in wanted]
    for value in wanted:
        if value not in kept:  # nothing picked yet, or a place between a slider's steps
            kept = [None, *kept] if value is None else sorted([*kept, value])
    return kept


def _too_many(stops: Stops, count: int) -> str:
    free: dict[str, int] = {}
    for name, values in stops.items():
        if math.prod(free.values()) * len(values) <= MOST_FRAMES:
            free[name] = len(values)
    sizes = " × ".join(f"{len(values):,} of {name}" for name, values in stops.items())
    fixed = [name for name in stops if name not in free]
    return (
        f"That would be {count:,} frames ({sizes}), and a page holds {MOST_FRAMES:,}.\n"
        f"Fix {listing(fixed)} by naming only the others: vary={list(free)}.\n"
        f"Or give sliders fewer stops, as in vary={dict.fromkeys([*free, *fixed][:2], 30)}."
    )


def page(scene: Scene, stops: Stops, presets: Presets, players: list[Play]) -> str:
    """Return the text of the page. The controls are left as they were found."""
    opening, backgrounds, moved = scene.values, list[dict[str, Any]](), set(stops)

    def frames() -> Iterator[dict[str, Any]]:
        settings = list(itertools.product(*stops.values()))
        for setting in Progress(settings, desc="Recording", unit=" frames", delay=1, leave=False):
            scene.move(dict(zip(stops, setting, strict=True)))
            drawn = scene.draw(stops)
            moved.update(name for name, value in scene.values.items() if value != opening[name])
            if drawn["background"] not in backgrounds:
                backgrounds.append(drawn["background"])
            background = backgrounds.index(drawn["background"])
            yield drawn["frame"] | {"sentence": drawn["sentence"], "background": background}

    try:
        pieces = list(_compressed(frames()))
    finally:
        scene.move(opening)
    played = [player.control for player in players]
    recording = {
        "title": scene.title,
        "controls": [_describe(scene, name, stops[name], played) for name in stops],
        "fixed": [_reading(scene.controls[name]) for name in scene.on_show if name not in moved],
        "presets": list(_reachable(presets, stops, opening)),
        "handles": [_handle_stops(handle, scene, stops) for handle in scene.handles],
        "backgrounds": [each | {"png": _base64(each["png"])} for each in backgrounds],
        "piece": PIECE,
        "pieces": pieces,
    }
    return Template(browser_code("page.html")).substitute(
        title=html.escape(scene.title),
        style=browser_code("picture.css", "page.css"),
        # With no "<" in it, nothing in a column's name can end the script.
        recording=json.dumps(recording).replace("<", "\\u003c"),
        script=PAINTER + browser_code("replay.js"),
    )


def _compressed(frames: Iterator[dict[str, Any]]) -> Iterator[str]:
    """Yield pieces in which each frame is two 32-bit lengths, its JSON, and its points."""
    while piece := list(itertools.islice(frames, PIECE)):
        parts = []
        for frame in piece:
            points = frame.pop("points")
            text = json.dumps(frame, separators=(",", ":")).encode()
            parts += [np.array([len(text), len(points)], "<u4").tobytes(), text, points]
        yield _base64(zlib.compress(b"".join(parts)))


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode("ascii")


def _label(control: Any) -> str:
    return getattr(control, "tooltip", None) or control.description


def _shown(control: Any, value: Any) -> str:
    for label, option in options_of(control):
        if option == value:
            return str(label)
    words = {"None": "none", "True": "yes", "False": "no"}
    return number(value, 6) if isinstance(value, float) else words.get(str(value), str(value))


def _reading(control: Any) -> str:
    return f"{_label(control)} = {_shown(control, control.value)}"


def _describe(scene: Scene, name: str, values: list[Any], played: list[Any]) -> dict[str, Any]:
    control = scene.controls[name]
    kinds = {
        "slider": ipywidgets.SelectionSlider | ipywidgets.IntSlider | ipywidgets.FloatSlider,
        "buttons": ipywidgets.ToggleButtons | ipywidgets.Checkbox | ipywidgets.ToggleButton,
    }
    return {
        "name": name,
        "position": list(scene.controls).index(name),
        "kind": next((kind for kind in kinds if isinstance(control, kinds[kind])), "menu"),
        "label": _label(control),
        "stops": [_shown(control, value) for value in values],
        "index": values.index(control.value),
        "hidden": name not in scene.on_show,
        "played": control in played,
    }


def _reachable(
    presets: Presets, stops: Stops, opening: dict[str, Any]
) -> Iterator[tuple[str, dict[str, int]]]:
    """Yield the presets that leave the fixed controls alone. Reset goes back to the opening."""
    for label, values in {**presets, "Reset": opening}.items():
        indices = {name: stops[name].index(values[name]) for name in values if name in stops}
        if indices and all(values[name] == opening[name] for name in values if name not in stops):
            yield label, indices


def _handle_stops(handle: Handle, scene: Scene, stops: Stops) -> dict[str, Any]:
    """Return where each recorded stop of a handle's sliders lies, and the points it can pick."""
    sliders = [
        {"way": way, "name": name, "pixels": handle.stop_pixels(way, stops[name]).tolist()}
        for way, name in handle.sliders()
        if name in stops
    ]
    options = stops_of(scene.controls[handle.pick]) if handle.pick else []
    recorded = stops.get(handle.pick or "", [])
    pickable = [k for k, option in enumerate(options) if option in recorded]
    return {"sliders": sliders, "pick": handle.pick, "pickable": pickable}
