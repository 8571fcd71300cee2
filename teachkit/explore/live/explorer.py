"""The widget that joins controls, presets, a live figure and its sentence."""

import base64
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from teachkit.explore.live.figure import DENSITY, LiveFigure
from teachkit.support.errors import InputError, did_you_mean, listing, short_traceback

HERE = Path(__file__).parent
# A widget can be given a class but not a style, so each place for a slider's limit has a class.
LIMIT_CLASSES = "".join(f".tk-limit-{at}{{--limit:{at}%}}" for at in range(101))


class Picture(anywidget.AnyWidget):
    """The canvases that show a LiveFigure, and the sentence under them."""

    _esm = (HERE / "picture.js").read_text(encoding="utf-8")
    _css = (HERE / "picture.css").read_text(encoding="utf-8") + LIMIT_CLASSES
    title = traitlets.Unicode().tag(sync=True)
    sentence = traitlets.Unicode().tag(sync=True)
    background = traitlets.Dict().tag(sync=True)
    density = traitlets.Int(DENSITY, min=1, max=4).tag(sync=True)  # the browser sets this one
    frame = traitlets.Dict().tag(sync=True)


class Explorer(ipywidgets.VBox):
    """A live figure with its controls. Make it the last line of a cell to show it.

    Whenever a control changes, `update` is called with every control's value, by name. It moves
    the figure's animated artists and returns a sentence that says what is happening.
    Each preset is a button that sets some of the controls; `buttons` are shown beside them.

    >>> figure = LiveFigure()
    >>> (dot,) = figure.axes[0].plot([], [], "o", animated=True)
    >>> def update(height):
    ...     dot.set_data([0], [height])
    ...     return f"The dot is at {height}."
    >>> height = ipywidgets.IntSlider(description="Height")
    >>> explorer = Explorer("One dot", figure, update, controls={"height": height})
    >>> explorer.set(height=3)
    >>> explorer.sentence
    'The dot is at 3.'
    """

    def __init__(
        self,
        title: str,
        figure: LiveFigure,
        update: Callable[..., str],
        *,
        controls: Mapping[str, ipywidgets.ValueWidget],
        presets: Mapping[str, Mapping[str, Any]] | None = None,
        buttons: tuple[ipywidgets.Widget, ...] = (),
    ) -> None:
        self.figure, self.controls, self._update = figure, dict(controls), update
        self.presets = {**(presets or {}), "Reset": self.values}
        self.picture = Picture(title=title)
        self._holding = False
        self._redraw()
        for control in controls.values():
            control.observe(self._redraw, "value")
        self.picture.observe(self._sharpen, "density")
        rows = {
            "tk-controls": list(controls.values()),
            "tk-presets": [*buttons, *map(self._preset_button, self.presets)],
        }
        boxes = [ipywidgets.Box(row).add_class(name) for name, row in rows.items()]
        super().__init__([*boxes, self.picture])
        self.add_class("tk-explorer")

    @property
    def values(self) -> dict[str, Any]:
        """Every control's value, by name."""
        return {name: control.value for name, control in self.controls.items()}

    @property
    def sentence(self) -> str:
        """What the explorer is saying now."""
        return self.picture.sentence

    @short_traceback
    def set(self, /, **values: Any) -> None:
        """Move several controls, by name, and draw once."""
        self._holding = True
        try:
            for name, value in values.items():
                self._move(name, value)
        finally:
            self._holding = False
            self._redraw()

    def _move(self, name: str, value: Any) -> None:
        if name not in self.controls:
            raise InputError(
                f"There is no control called {name!r}. This explorer has {listing(self.controls)}."
                + did_you_mean(name, self.controls)
            )
        try:
            self.controls[name].value = value
        except traitlets.TraitError:
            raise InputError(
                f"{name} cannot be set to {value!r}. "
                f"Its choices are in explorer.controls[{name!r}].options."
            ) from None

    def _redraw(self, change: object = None) -> None:
        if self._holding:
            return
        sentence = self._update(**self.values)
        # One message, so the picture and its sentence never disagree.
        with self.picture.hold_sync():
            for name, value in (self.figure.changes() | {"sentence": sentence}).items():
                setattr(self.picture, name, value)

    def _sharpen(self, change: Any) -> None:
        self.figure.set_density(change.new)
        self._redraw()

    def _preset_button(self, name: str) -> ipywidgets.Button:
        button = ipywidgets.Button(description=name, icon="undo" if name == "Reset" else "")
        button.on_click(lambda _: self.set(**self.presets[name]))
        return button

    def __repr__(self) -> str:
        return f"<Explorer: {self.picture.title}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """Offer a still picture too, for readers who have no kernel."""
        self._redraw()  # in case the figure was drawn on after the explorer was made
        still = base64.b64encode(self.figure.still()).decode("ascii")
        bundle = super()._repr_mimebundle_(**kwargs) | {"image/png": still}
        return bundle, {"image/png": {"alt": f"{self.picture.title}. {self.sentence}"}}
