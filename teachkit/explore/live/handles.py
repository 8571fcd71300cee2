"""Things in a picture that can be dragged. The browser reports a position; this sets controls."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.text import Text
from numpy.typing import ArrayLike

from teachkit.explore.live.controls import stops_of
from teachkit.support.arrays import Floats


@dataclass(frozen=True, eq=False)
class Handle:
    """A marker that can be dragged, or a whole Axes that can be.

    `x` and `y` name the sliders that follow it across and up. Their values, times `scale`, are in
    the units of the axes. To let other points be grabbed too, `pick` names a control that has an
    option for each row of `others`, which holds their x and y. `hint` is the text that invites the
    drag, which a saved page leaves out if it cannot follow one.
    """

    label: str
    grip: Line2D | Axes
    x: str | None = None
    y: str | None = None
    scale: float = 1
    pick: str | None = None
    others: ArrayLike = ()
    hint: Text | None = None

    def sliders(self) -> dict[int, str]:
        """Return the name of the slider that moves along each axis: 0 is across, and 1 is up."""
        return {axis: name for axis, name in enumerate([self.x, self.y]) if name is not None}

    def describe(self) -> dict[str, Any]:
        """Return what a browser needs to know, and that stays the same from frame to frame."""
        corners = self._ax.bbox.get_points() / self._density
        return {
            "label": self.label,
            "axes": list(self.sliders()),
            "box": corners.ravel().tolist(),
            "area": self.grip is self._ax,
            "others": self._pixels(self.others).tolist(),
        }

    def place(self, values: Mapping[str, Any]) -> list[float]:
        """Return where the handle is now, in CSS pixels from the figure's bottom left."""
        point = np.zeros(2)
        has_both_sliders = self.x is not None and self.y is not None
        if isinstance(self.grip, Line2D) and not has_both_sliders:  # the marker gives the rest
            point = np.nan_to_num(np.resize(self.grip.get_xydata(), 2))
        for axis, name in self.sliders().items():
            point[axis] = self.scale * values[name]
        return self._pixels(point)[0].tolist()

    def stop_pixels(self, axis: int, stops: ArrayLike) -> Floats:
        """Return where these values of the slider lie, across or up."""
        points = np.tile(self._ax.viewLim.p0, (np.size(stops), 1))
        points[:, axis] = self.scale * np.asarray(stops)
        return self._pixels(points)[:, axis]

    def dragged(
        self, controls: Mapping[str, Any], to: list[float], picked: int | None
    ) -> dict[str, Any]:
        """Return the values that put the handle as near as it can go to a place."""
        values = {}
        if self.pick is not None and picked is not None:
            values[self.pick] = stops_of(controls[self.pick])[picked]
        for axis, name in self.sliders().items():
            stops = stops_of(controls[name])
            values[name] = stops[np.abs(self.stop_pixels(axis, stops) - to[axis]).argmin()]
        return values

    def nudged(self, controls: Mapping[str, Any], steps: list[int]) -> dict[str, Any]:
        """Return the values that move the handle so many stops to the right and up."""
        values = {}
        for axis, name in self.sliders().items():
            stops = stops_of(controls[name])
            pixels = self.stop_pixels(axis, stops)
            now = np.abs(np.subtract(stops, controls[name].value)).argmin()
            runs_backwards = pixels[0] > pixels[-1]
            step = -steps[axis] if runs_backwards else steps[axis]
            values[name] = stops[np.clip(now + step, 0, len(stops) - 1)]
        return values

    @property
    def _ax(self) -> Any:
        return self.grip.axes

    @property
    def _density(self) -> float:
        return self._ax.figure.dpi / 96

    def _pixels(self, points: ArrayLike) -> Floats:
        return self._ax.transData.transform(np.reshape(points, (-1, 2))) / self._density
