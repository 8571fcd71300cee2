"""Controls for explorers, made of ordinary ipywidgets."""

import math
from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets
import numpy as np
import traitlets

from teachkit.explore.live.drawing import number
from teachkit.plots.style import plain


class Slider(ipywidgets.SelectionSlider):
    """A slider with fixed stops."""

    # By default the kernel echoes each move back, and the picture waits behind that message.
    index = traitlets.Int(0).tag(sync=True, echo_update=False)
    _limit_class = ""

    def mark_limit(self, limit: float) -> None:
        """Colour the track red from `limit` up."""
        stops = [stop for _, stop in self.options]
        place = f"tk-limit-{round(np.interp(limit, stops, np.linspace(0, 100, len(stops))))}"
        if place != self._limit_class:
            with self.hold_sync():
                self.remove_class(self._limit_class).add_class("tk-limit").add_class(place)
            self._limit_class = place


def slider(
    label: str, values: Iterable[float], start: float, *, show: Callable[[Any], str] = number
) -> Slider:
    """Return a slider that stops at each of `values`, and at `start`.

    A FloatSlider would round a preset to its nearest step; this one keeps it exactly.
    """
    stops = np.unique([*values, start]).tolist()
    options = [(show(stop), stop) for stop in stops]
    control = Slider(description=_as_text(label), options=options, value=start, tooltip=label)
    return control.add_class("tk-stops")


def menu(label: str, options: Iterable[Any]) -> ipywidgets.Dropdown:
    """Return a drop-down menu."""
    return ipywidgets.Dropdown(description=_as_text(label), options=list(options), tooltip=label)


def _as_text(label: str) -> str:
    """Stop Jupyter from typesetting a label's dollar signs and backslashes as mathematics."""
    return plain(label.replace("\\", "\\\N{ZERO WIDTH SPACE}"))


def in_full(value: float) -> str:
    """Label a stop that is a round number or a measurement, without rounding it further."""
    return number(value, 6)


def choice(label: str, options: Iterable[Any], **settings: Any) -> ipywidgets.ToggleButtons:
    """Return a row of buttons, of which one is down."""
    return ipywidgets.ToggleButtons(description=label, options=list(options), **settings)


def round_values(low: float, high: float, most: float = 250) -> list[float]:
    """Return evenly spaced round numbers from about `low` to about `high`.

    >>> round_values(0.31, 0.98, most=4)
    [0.4, 0.6, 0.8]
    """
    power = math.floor(math.log10((high - low) / most))
    step = next(size for size in (1, 2, 5, 10) if size * 10.0**power * most >= high - low)
    first, last = (end / (step * 10.0**power) for end in (low, high))
    return [float(f"{k * step}e{power}") for k in range(math.ceil(first), math.floor(last) + 1)]


def nearest(stops: Iterable[float], value: float) -> float:
    """Return the stop that is closest to a value."""
    return min(stops, key=lambda stop: abs(stop - value))


def log_values(low: float, high: float, count: int, digits: int) -> list[float]:
    """Return round numbers that are evenly spaced on a log scale.

    >>> log_values(1, 10, count=4, digits=2)
    [1.0, 2.2, 4.6, 10.0]
    """
    return [float(f"{value:.{digits}g}") for value in np.geomspace(low, high, count)]


def play_button(control: ipywidgets.SelectionSlider) -> ipywidgets.Box:
    """Return a button that runs a slider from its first stop to its last, and pauses it."""
    button = ipywidgets.ToggleButton(description="Play", icon="play")
    clock = ipywidgets.Play(max=len(control.options) - 1, interval=150, layout={"display": "none"})

    def start_or_pause(change: Any) -> None:
        paused_here = clock.value == control.index < clock.max
        if change.new and not paused_here:
            clock.value = control.index = 0
        button.description, button.icon = ("Pause", "pause") if change.new else ("Play", "play")

    def follow_clock(change: Any) -> None:
        if clock.playing:
            control.index = change.new

    def yield_to_hand(change: Any) -> None:
        if change.new != clock.value:
            button.value = False

    button.observe(start_or_pause, "value")
    ipywidgets.link((button, "value"), (clock, "playing"))
    clock.observe(follow_clock, "value")
    control.observe(yield_to_hand, "index")
    return ipywidgets.Box([button, clock])
