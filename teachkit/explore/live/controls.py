"""Controls for explorers, made of ordinary ipywidgets."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import numpy as np
import traitlets

from teachkit.explore.live.drawing import number, significant
from teachkit.plots.style import plain


class Slider(ipywidgets.SelectionSlider):
    """A slider with fixed stops."""

    # By default the kernel echoes each move back, and the picture waits behind that message.
    index = traitlets.Int(0).tag(sync=True, echo_update=False)
    limit: float | None = None

    def mark_limit(self, limit: float) -> None:
        """Colour the track red from `limit` up."""
        self.limit = limit


class Choice(ipywidgets.ToggleButtons):
    """A row of buttons whose presses are not echoed either."""

    index = traitlets.Int(None, allow_none=True).tag(sync=True, echo_update=False)


def limit_place(stops: list[float], limit: float) -> float:
    """Return how far along a slider a value lies, in per cent."""
    return round(float(np.interp(limit, stops, np.linspace(0, 100, len(stops)))), 1)


def stops_of(control: Any) -> list[Any]:
    """Return every value that a control can take, or nothing if there is no end to them."""
    if isinstance(control, ipywidgets.Checkbox | ipywidgets.ToggleButton):
        return [False, True]
    if isinstance(control, ipywidgets.IntSlider | ipywidgets.FloatSlider) and control.step:
        count = math.floor((control.max - control.min) / control.step + 1e-9)
        return [_tidied(control.min + k * control.step) for k in range(count + 1)]
    return [value for _, value in options_of(control)]


def _tidied(value: float) -> float:
    """Drop the rounding error that steps of 0.1 pile up."""
    return value if isinstance(value, int) else significant(value, 14)


def options_of(control: Any) -> list[tuple[str, Any]]:
    """Return the label and value of each option of a control that chooses one of them."""
    # A control that chooses several options at once has a tuple for its index.
    if not hasattr(control, "index") or isinstance(control.index, tuple):
        return []
    options = control.options.items() if isinstance(control.options, Mapping) else control.options
    return [option if isinstance(option, tuple) else (str(option), option) for option in options]


def slider(
    label: str, values: Iterable[float], start: float, *, show: Callable[[Any], str] = number
) -> Slider:
    """Return a slider that stops at each of `values`, and at `start`.

    A FloatSlider would round a preset to its nearest step; this one keeps it exactly.
    """
    stops = np.unique([*values, start]).tolist()
    options = [(show(stop), stop) for stop in stops]
    return _labelled(Slider(options=options, value=start), label).add_class("tk-stops")


def menu(label: str, options: Iterable[Any]) -> ipywidgets.Dropdown:
    """Return a drop-down menu."""
    return _labelled(ipywidgets.Dropdown(options=list(options)), label)


def _labelled(control: Any, label: str) -> Any:
    """Label a control with text that Jupyter will not take for mathematics or HTML."""
    control.description = plain(re.sub(r"[\\<&]", "\\g<0>\N{ZERO WIDTH SPACE}", label))
    control.tooltip = label
    return control


def in_full(value: float) -> str:
    """Label a stop that is a round number or a measurement, without rounding it further."""
    return number(value, 6)


def choice(label: str, options: Iterable[Any], **settings: Any) -> ipywidgets.ToggleButtons:
    """Return a row of buttons, of which one is down."""
    return Choice(description=label, options=list(options), **settings)


def round_values(low: float, high: float, most: float = 250) -> list[float]:
    """Return evenly spaced round numbers from about `low` to about `high`.

    >>> round_values(0.31, 0.98, most=4)
    [0.4, 0.6, 0.8]
    """
    power = math.floor(math.log10((high - low) / most))
    digit = min(digit for digit in (1, 2, 5, 10) if digit * 10.0**power * most >= high - low)
    step = digit * 10.0**power
    multiples = range(math.ceil(low / step), math.floor(high / step) + 1)
    return [float(f"{k * digit}e{power}") for k in multiples]  # k * step would not be round


def nearest(stops: Iterable[float], value: float) -> float:
    """Return the stop that is closest to a value."""
    return min(stops, key=lambda stop: abs(stop - value))


def log_values(low: float, high: float, count: int, digits: int) -> list[float]:
    """Return round numbers that are evenly spaced on a log scale.

    >>> log_values(1, 10, count=4, digits=2)
    [1.0, 2.2, 4.6, 10.0]
    """
    return [significant(value, digits) for value in np.geomspace(low, high, count)]


def hidden(control: Slider) -> Slider:
    """Keep a slider off the page, for a handle to move."""
    control.layout.display = "none"
    return control


class Play(anywidget.AnyWidget):
    """A button that runs a slider through its stops. The browser only keeps time."""

    _esm = (Path(__file__).parent / "browser/play.js").read_text(encoding="utf-8")
    playing = traitlets.Bool().tag(sync=True)
    ticks = traitlets.Int().tag(sync=True, echo_update=False)

    def __init__(self, control: ipywidgets.SelectionSlider) -> None:
        super().__init__()
        self.control = control
        self._left_at: int | None = None  # where to resume; None after a hand has moved it
        self.observe(self._start, "playing")
        self.observe(self._tick, "ticks")
        control.observe(self._yield_to_hand, "index")

    def _start(self, change: Any) -> None:
        if self.playing and self._left_at is None:
            self._left_at = 0
            self.control.index = 0

    def _tick(self, change: Any) -> None:
        if self.playing and self._left_at is not None:
            last = len(self.control.options) - 1
            self._left_at = min(self._left_at + 1, last)
            self.control.index = self._left_at
            if self._left_at == last:
                self._left_at, self.playing = None, False

    def _yield_to_hand(self, change: Any) -> None:
        if change.new != self._left_at:
            self._left_at, self.playing = None, False


def play_button(control: ipywidgets.SelectionSlider) -> Play:
    """Return a button that runs a slider from its first stop to its last, and pauses it."""
    return Play(control)
