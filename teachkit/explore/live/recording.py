"""Record an explorer's frames into one web page, which replays them with no Python."""

import base64
import html
import itertools
import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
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
from teachkit.explore.live.stops import Presets, Stops
from teachkit.support.errors import InputError

PIECE = 64  # frames compressed together: more would be smaller, but slower to unpack
FEWEST_TO_PLAY = 10  # stops: through any fewer, Play would only jump
SLOWEST_PLAY = 3  # times as long on each frame as in a notebook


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


def page(scene: Scene, stops: Stops, presets: Presets, players: list[Play]) -> str:
    """Return the text of the page. The explorer is left as it was found."""
    backgrounds: list[dict[str, Any]] = []
    with _set_up_for_recording(scene, stops):
        pieces = list(_compressed(_frames(scene, stops, backgrounds)))
    played = [player.control for player in players]
    recording = {
        "title": scene.title,
        "controls": [_describe(scene, name, stops, played) for name in stops],
        "fixed": _fixed_readings(scene, stops),
        "presets": _reachable_presets(scene, presets, stops),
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


@contextmanager
def _set_up_for_recording(scene: Scene, stops: Stops) -> Iterator[None]:
    """Hide each invitation to a drag that the page cannot follow. Afterwards, put all back."""
    opening = scene.values
    hidden = []
    for handle in scene.handles:
        can_move = any(name in stops for name in handle.sliders().values())
        if handle.hint is not None and not can_move:
            handle.hint.set_visible(False)
            hidden.append(handle.hint)
    try:
        yield
    finally:
        scene.move(opening)
        for hint in hidden:
            hint.set_visible(True)


def _frames(
    scene: Scene, stops: Stops, backgrounds: list[dict[str, Any]]
) -> Iterator[dict[str, Any]]:
    """Yield the frame for each setting, and add each new background to `backgrounds`."""
    settings = list(itertools.product(*stops.values()))
    for setting in Progress(settings, desc="Recording", unit=" frames", delay=1, leave=False):
        values = dict(zip(stops, setting, strict=True))
        for name in scene.linking_first(values):
            _move_one(scene, name, values[name])
        drawn = scene.draw(stops)
        if drawn["background"] not in backgrounds:
            backgrounds.append(drawn["background"])
        background = backgrounds.index(drawn["background"])
        yield drawn["frame"] | {"sentence": drawn["sentence"], "background": background}


def _move_one(scene: Scene, name: str, value: Any) -> None:
    """Move a control, and refuse if that moves another in a way that the page is not told of."""
    if scene.controls[name].value == value:
        return
    expected = {**scene.values, name: value, **scene.linked_values(name, value)}
    scene.move({name: value})
    for other, found in scene.values.items():
        if found != expected[other]:
            raise InputError(
                f"Moving {name!r} also moves {other!r}, and a saved page would not.\n"
                "In place of observe, give Explorer "
                f"links={{{name!r}: lambda value: {{{other!r}: ...}}}}."
            )


def _compressed(frames: Iterator[dict[str, Any]]) -> Iterator[str]:
    """Yield pieces in which each frame is two 32-bit lengths, its JSON, and its points."""
    while True:
        piece = list(itertools.islice(frames, PIECE))
        if not piece:
            return
        parts = []
        for frame in piece:
            # No eye can see an eighth of a pixel, and rounder numbers compress far better.
            exact = np.frombuffer(frame.pop("points"), "<f4")
            points = (np.round(4 * exact) / 4).tobytes()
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
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return number(value, 6) if isinstance(value, float) else str(value)


def _kind(control: Any) -> str:
    if isinstance(
        control, ipywidgets.SelectionSlider | ipywidgets.IntSlider | ipywidgets.FloatSlider
    ):
        return "slider"
    if isinstance(
        control, ipywidgets.ToggleButtons | ipywidgets.Checkbox | ipywidgets.ToggleButton
    ):
        return "buttons"
    return "menu"


def _describe(scene: Scene, name: str, stops: Stops, played: list[Any]) -> dict[str, Any]:
    """Return what the page needs to build a control."""
    control, values = scene.controls[name], stops[name]
    share_recorded = len(values) / len(stops_of(control))
    return {
        "name": name,
        "position": list(scene.controls).index(name),
        "kind": _kind(control),
        "label": _label(control),
        "stops": [_shown(control, value) for value in values],
        "index": values.index(control.value),
        "links": [_indices(scene.linked_values(name, value), stops) for value in values],
        "hidden": name not in scene.on_show,
        "played": control in played and len(values) >= FEWEST_TO_PLAY,
        "slowdown": min(1 / share_recorded, SLOWEST_PLAY),
    }


def _indices(values: Mapping[str, Any], stops: Stops) -> dict[str, int]:
    """Return the place of each value among its control's recorded stops, if that control varies."""
    return {name: stops[name].index(value) for name, value in values.items() if name in stops}


def _fixed_readings(scene: Scene, stops: Stops) -> list[str]:
    """Return the label and value of each control that nothing on the page can move."""
    opening, moving = scene.values, set(stops)
    for name in stops:
        moving.update(scene.linked_values(name, opening[name]))
    fixed = [scene.controls[name] for name in scene.on_show if name not in moving]
    return [f"{_label(control)} = {_shown(control, control.value)}" for control in fixed]


def _reachable_presets(
    scene: Scene, presets: Presets, stops: Stops
) -> list[tuple[str, dict[str, int]]]:
    """Return the presets that leave the fixed controls alone. Reset goes back to the opening."""
    opening, reachable = scene.values, []
    for label, values in {**presets, "Reset": opening}.items():
        indices = _indices(values, stops)
        on_the_page = dict(opening)
        for name in indices:
            on_the_page |= scene.linked_values(name, values[name])
        fixed = [name for name in values if name not in stops]
        if indices and all(values[name] == on_the_page[name] for name in fixed):
            reachable.append((label, indices))
    return reachable


def _handle_stops(handle: Handle, scene: Scene, stops: Stops) -> dict[str, Any]:
    """Return where each recorded stop of a handle's sliders lies, and the points it can pick."""
    sliders = [
        {"axis": axis, "name": name, "pixels": handle.stop_pixels(axis, stops[name]).tolist()}
        for axis, name in handle.sliders().items()
        if name in stops
    ]
    pickable = []
    if handle.pick in stops:
        options = stops_of(scene.controls[handle.pick])
        pickable = [options.index(value) for value in stops[handle.pick]]
    return {"sliders": sliders, "pick": handle.pick, "pickable": pickable}
