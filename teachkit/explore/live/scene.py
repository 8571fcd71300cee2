"""A figure, the controls that move it, and the frames that come of them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import traitlets

from teachkit.explore.live.controls import Slider, limit_place, stops_of
from teachkit.explore.live.figure import LiveFigure
from teachkit.explore.live.handles import Handle
from teachkit.support.errors import InputError, require_among


def browser_code(*names: str) -> str:
    """Return some of the files that a browser runs, joined into one."""
    folder = Path(__file__).parent / "browser"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


PAINTER = browser_code("paint.js", "handles.js", "controls.js", "picture.js")


@dataclass
class Scene:
    """What an explorer shows, whether to a notebook or to a saved page."""

    title: str
    figure: LiveFigure
    update: Callable[..., str]
    controls: dict[str, Any]
    handles: Sequence[Handle]
    held: bool = False  # while several controls move
    background: dict[str, Any] = field(default_factory=dict)

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    @property
    def on_show(self) -> list[str]:
        """The names of the controls, but for those that only a handle moves."""
        return [name for name, c in self.controls.items() if c.layout.display != "none"]

    def require_control(self, name: str) -> None:
        require_among(name, self.controls, "control", "This explorer")

    def move(self, values: Mapping[str, Any]) -> None:
        """Set some controls."""
        for name, value in 2 * list(values.items()):  # twice, since one control may move another
            self.require_control(name)
            try:
                if self.controls[name].value is not value:
                    self.controls[name].value = value
            except traitlets.TraitError:
                raise InputError(
                    f"{name} cannot be set to {value!r}. "
                    f"Its choices are in explorer.controls[{name!r}].options."
                ) from None

    @contextmanager
    def holding(self, then: Callable[[], None]) -> Iterator[None]:
        """Keep the controls' changes back, call `then`, and only then tell the browser of them."""
        with ExitStack() as stack:
            for control in self.controls.values():
                stack.enter_context(control.hold_sync())
            stack.callback(then)
            stack.callback(setattr, self, "held", self.held)
            self.held = True
            yield

    def draw(self, stops: Mapping[str, list[Any]] | None = None) -> dict[str, Any]:
        """Return the background, frame and sentence. `stops` replaces some sliders' own."""
        values = self.values
        sentence = self.update(**values)
        changes = self.figure.changes()
        if "background" in changes:
            handles = [handle.describe() for handle in self.handles]
            self.background = changes["background"] | {"handles": handles}
        limits = [
            (position, limit_place((stops or {}).get(name) or stops_of(control), control.limit))
            for position, (name, control) in enumerate(self.controls.items())
            if isinstance(control, Slider) and control.limit is not None
        ]
        places = [handle.place(values) for handle in self.handles]
        frame = changes["frame"] | {"limits": limits, "handles": places}
        return {"background": self.background, "frame": frame, "sentence": sentence}
