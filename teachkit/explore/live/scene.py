"""A figure, the controls that move it, and the frames that come of them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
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

# For each control that moves others: a function from its new value to theirs.
Links = Mapping[str, Callable[[Any], Mapping[str, Any]]]


@dataclass
class Scene:
    """What an explorer shows, whether to a notebook or to a saved page."""

    title: str
    figure: LiveFigure
    update: Callable[..., str]
    controls: dict[str, Any]
    handles: Sequence[Handle]
    links: Links
    paused: bool = False  # while several controls move
    background: dict[str, Any] = field(default_factory=dict)

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    @property
    def on_show(self) -> list[str]:
        """The names of the controls, but for those that only a handle moves."""
        return [name for name, control in self.controls.items() if control.layout.display != "none"]

    def require_control(self, name: str) -> None:
        require_among(name, self.controls, "control", "This explorer")

    def linked_values(self, name: str, value: Any) -> Mapping[str, Any]:
        """Return the values that other controls take when this one changes to `value`."""
        return self.links[name](value) if name in self.links else {}

    def linking_first(self, names: Iterable[str]) -> list[str]:
        """Put the controls that move others first, so that they undo nothing when they are set."""
        return sorted(names, key=lambda name: name not in self.links)

    def move(self, values: Mapping[str, Any]) -> None:
        """Set some controls."""
        for name in self.linking_first(values):
            self.require_control(name)
            control, value = self.controls[name], values[name]
            try:
                if control.value is not value:
                    control.value = value
            except traitlets.TraitError:
                raise InputError(
                    f"{name} cannot be set to {value!r}. "
                    f"Its choices are in explorer.controls[{name!r}].options."
                ) from None

    @contextmanager
    def drawing_once(self, redraw: Callable[[], None]) -> Iterator[None]:
        """Let controls move with no drawing, then redraw, and only then tell the browser."""
        with ExitStack() as held_back:
            for control in self.controls.values():
                held_back.enter_context(control.hold_sync())
            was_paused = self.paused
            self.paused = True
            try:
                yield
            finally:
                self.paused = was_paused
                redraw()

    def draw(self, stops: Mapping[str, list[Any]] | None = None) -> dict[str, Any]:
        """Return the background, frame and sentence. `stops` replaces some sliders' own."""
        values = self.values
        sentence = self.update(**values)
        changes = self.figure.changes()
        if "background" in changes:
            handles = [handle.describe() for handle in self.handles]
            self.background = changes["background"] | {"handles": handles}
        places = [handle.place(values) for handle in self.handles]
        frame = changes["frame"] | {"limits": self._limits(stops or {}), "handles": places}
        return {"background": self.background, "frame": frame, "sentence": sentence}

    def _limits(self, stops: Mapping[str, list[Any]]) -> list[tuple[int, float]]:
        """Return the position of each slider that has a limit, and how far along it that lies."""
        limits = []
        for position, (name, control) in enumerate(self.controls.items()):
            if isinstance(control, Slider) and control.limit is not None:
                shown = stops[name] if name in stops else stops_of(control)
                limits.append((position, limit_place(shown, control.limit)))
        return limits
