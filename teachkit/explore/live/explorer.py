"""The widget that joins controls, presets, a live figure and its sentence."""

import base64
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from teachkit.explore.live.controls import Choice, Play, Slider
from teachkit.explore.live.figure import DENSITY, LiveFigure
from teachkit.explore.live.handles import Handle
from teachkit.explore.live.recording import page, require_page_name
from teachkit.explore.live.scene import PAINTER, Links, Scene, browser_code
from teachkit.explore.live.stops import Vary, chosen_stops
from teachkit.stills import WIDGET_VIEW
from teachkit.support.errors import short_traceback


class Picture(anywidget.AnyWidget):
    """The canvases that show a LiveFigure, and the sentence under them."""

    _esm = PAINTER
    _css = browser_code("picture.css")
    title = traitlets.Unicode().tag(sync=True)
    sentence = traitlets.Unicode().tag(sync=True)
    background = traitlets.Dict().tag(sync=True)
    frame = traitlets.Dict().tag(sync=True)
    # The browser sets these two.
    density = traitlets.Int(DENSITY, min=1, max=4).tag(sync=True)
    drag = traitlets.Dict().tag(sync=True, echo_update=False)


class Explorer(ipywidgets.VBox):
    """A live figure with its controls. Make it the last line of a cell to show it.

    Whenever a control changes, `update` is called with every control's value, by name. It moves
    the figure's animated artists and returns a sentence that says what is happening.
    Each preset is a button that sets some of the controls; `buttons` are shown beside them.
    Each of `handles` lets something in the picture be dragged. If changing one control should
    set others, `links` has under its name a function from its new value to theirs.
    `main_controls` is the `vary` that makes a small page in `save`, by default with only the
    first control.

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

    # Before version 8, ipywidgets would show the widget by this route, with no still picture.
    _ipython_display_ = None

    def __init__(
        self,
        title: str,
        figure: LiveFigure,
        update: Callable[..., str],
        *,
        controls: Mapping[str, ipywidgets.ValueWidget],
        presets: Mapping[str, Mapping[str, Any]] | None = None,
        buttons: tuple[ipywidgets.Widget, ...] = (),
        handles: Sequence[Handle] = (),
        links: Links | None = None,
        main_controls: Vary = None,
    ) -> None:
        self.figure, self.controls, self.buttons = figure, dict(controls), buttons
        self._scene = Scene(title, figure, update, self.controls, handles, links or {})
        self.presets = {**(presets or {}), "Reset": self.values}
        self.main_controls = main_controls or dict.fromkeys(list(controls)[:1], 200)
        self.picture = Picture(title=title)
        self._redraw()
        for position, (name, control) in enumerate(controls.items()):
            control.add_class(f"tk-control-{position}")
            control.observe(partial(self._control_changed, name), "value")
        self.picture.observe(self._sharpen, "density")
        self.picture.observe(self._follow_drag, "drag")
        self.picture.on_msg(self._answer)

        on_show = [controls[name] for name in self._scene.on_show]
        preset_buttons = [self._preset_button(name) for name in self.presets]
        control_row = ipywidgets.Box(on_show).add_class("tk-controls")
        button_row = ipywidgets.Box([*buttons, *preset_buttons]).add_class("tk-presets")
        super().__init__([control_row, button_row, self.picture])
        self.add_class("tk-explorer")

    @property
    def values(self) -> dict[str, Any]:
        """Every control's value, by name."""
        return self._scene.values

    @property
    def sentence(self) -> str:
        """What the explorer is saying now."""
        return self.picture.sentence

    @short_traceback
    def set(self, /, **values: Any) -> None:
        """Move several controls, by name, and draw once."""
        with self._scene.drawing_once(self._redraw):
            self._scene.move(values)

    @short_traceback
    def save(self, path: str | Path, vary: Vary = None) -> Path:
        """Write one web page that works with no Python or network, and return its path.

        The page opens as the explorer is now, and replays a frame for each setting of the
        controls named in `vary`: by default all those on show. The rest stay as they are.
        A dict gives a slider fewer stops, as in `vary={"alpha": 40, "num_iters": None}`.
        """
        path = require_page_name(path)
        stops = chosen_stops(self._scene, self.presets, vary)
        players = [button for button in self.buttons if isinstance(button, Play)]
        with self._scene.drawing_once(self._redraw):
            text = page(self._scene, stops, self.presets, players)
        path.write_text(text, encoding="utf-8")
        return path

    def _control_changed(self, name: str, change: Any) -> None:
        linked = self._scene.linked_values(name, change.new)
        if linked:
            self.set(**linked)
        else:
            self._redraw()

    def _redraw(self) -> None:
        if not self._scene.paused:
            drawn = self._scene.draw()
            with self.picture.hold_sync():  # one message, so picture and sentence never disagree
                for name, value in drawn.items():
                    setattr(self.picture, name, value)

    def _sharpen(self, change: Any) -> None:
        self.figure.set_density(change.new)
        self._redraw()

    def _follow_drag(self, change: Any) -> None:
        handle = self._scene.handles[change.new["handle"]]
        self.set(**handle.dragged(self.controls, change.new["to"], change.new.get("picked")))

    def _answer(self, picture: Picture, message: dict[str, Any], buffers: object) -> None:
        """Act on a message from the browser."""
        if "steps" in message:  # an arrow key on a handle
            handle = self._scene.handles[message["handle"]]
            self.set(**handle.nudged(self.controls, message["steps"]))
        elif "settled" in message:
            # These do not echo each move, so after a lost connection they may show an older one.
            for control in self.controls.values():
                if isinstance(control, Slider | Choice):
                    control.send_state("index")
        else:  # it is asking whether Python is still here
            picture.send({})

    def _preset_button(self, name: str) -> ipywidgets.Button:
        button = ipywidgets.Button(description=name, icon="undo" if name == "Reset" else "")
        button.on_click(lambda _: self.set(**self.presets[name]))
        return button

    def __repr__(self) -> str:
        return f"<Explorer: {self.picture.title}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """Offer a still picture too, for readers who have no kernel."""
        self._redraw()  # in case the figure was drawn on after the explorer was made
        # The picture's bundle has what the host needs to know, such as Colab's widget manager.
        bundle, metadata = self.picture._repr_mimebundle_(**kwargs) or ({}, {})
        bundle[WIDGET_VIEW]["model_id"] = self.model_id
        bundle["text/plain"] = repr(self)
        bundle["image/png"] = base64.b64encode(self.figure.still()).decode("ascii")
        return bundle, metadata | {"image/png": {"alt": f"{self.picture.title}. {self.sentence}"}}
