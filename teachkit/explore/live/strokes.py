"""Turn matplotlib artists into the few things a browser canvas needs: paths, markers and text."""

import math
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Transform


class MovingLine(Line2D):
    """A line whose points change in every frame. It is `stale` only if its style has changed."""

    def set_data(self, *points: Any) -> None:
        restyled = self.stale
        super().set_data(*points)
        self.stale = restyled


class Pen(NamedTuple):
    """How matplotlib asked for a path to be drawn: along it, or as a marker at each point."""

    style: dict[str, Any]
    marker: Path | None = None


class Recorder(RendererBase):
    """A matplotlib renderer that writes down what it is asked to draw, a frame at a time."""

    def __init__(self, figure: Figure) -> None:
        super().__init__()
        self.figure = figure
        self._pens: dict[Artist, list[Pen]] = {}
        self._places: dict[Text, tuple[Any, Any]] = {}

    def frame(self, artists: list[tuple[Artist, int]]) -> dict[str, Any]:
        """Record some artists, each with the number of its panel.

        Each of the "shapes" is one thing to draw. Its coordinates are a run of rows in "points":
        x and y in the figure's pixels from the bottom left, and the path code, as 32-bit floats.
        """
        self._shapes: list[dict[str, Any]] = []
        self._vertices: list[Any] = [np.empty((0, 2))]
        self._codes: list[Any] = [np.empty(0)]
        self._count = 0
        for artist, panel in artists:
            self._artist, self._panel = artist, panel
            self._record(artist)
        vertices = np.concatenate(self._vertices).clip(-1e6, 1e6)
        points = np.column_stack([vertices, np.concatenate(self._codes)])
        return {"shapes": self._shapes, "points": points.astype("<f4").tobytes()}

    def _record(self, artist: Artist) -> None:
        if isinstance(artist, Text):
            self._record_text(artist)
        elif isinstance(artist, MovingLine) and self._has_its_old_style(artist):
            self._record_with_old_pens(artist)
        else:
            self._pens[artist] = []
            artist.draw(self)  # which calls draw_path and draw_markers

    def _has_its_old_style(self, line: MovingLine) -> bool:
        return not line.stale and bool(self._pens.get(line))

    def _record_with_old_pens(self, line: MovingLine) -> None:
        """Most of the time that matplotlib takes over a line goes on choosing its pens."""
        points = np.array(line.get_data(), dtype=float).T
        if len(points) == 0:
            return
        transform = line.get_transform()
        path, affine = Path(transform.transform_non_affine(points)), transform.get_affine()
        for pen in self._pens[line]:
            self._add(pen, path, affine)

    def points_to_pixels(self, points: Any) -> Any:
        return points * self.figure.dpi / 72

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        self._add(self._new_pen(gc, rgbFace), path, transform)

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        self._add(self._new_pen(gc, rgbFace, marker_path.cleaned(marker_trans)), path, trans)

    def _new_pen(self, gc: GraphicsContextBase, face: Any, marker: Path | None = None) -> Pen:
        clip = gc.get_clip_rectangle()
        alpha = gc.get_alpha() if gc.get_forced_alpha() else None
        style = {
            "panel": self._panel,
            "clip": None if clip is None else clip.get_points().ravel().tolist(),
            "fill": None if face is None else _colour(face, alpha),
            "stroke": _colour(gc.get_rgb()),
            "width": self.points_to_pixels(gc.get_linewidth()),
            "dashes": self.points_to_pixels(np.array(gc.get_dashes()[1] or ())).tolist(),
        }
        pen = Pen(style, marker)
        self._pens[self._artist].append(pen)
        return pen

    def _add(self, pen: Pen, path: Path, transform: Transform) -> None:
        if pen.marker is not None:
            places = path.cleaned(transform, remove_nans=True)
            where = {"path": self._store(pen.marker), "at": self._store(places)}
        else:
            # A diverging line can leave the page by 1e300 pixels, which no canvas can hold.
            # Clipping would open up a filled shape, so only lines are clipped.
            clip = None if pen.style["fill"] else self.figure.bbox.extents
            crowded = path.codes is None and len(path) > 20  # A run that settles repeats itself.
            path = path.cleaned(transform, remove_nans=True, clip=clip, simplify=crowded)
            where = {"path": self._store(path)}
        self._shapes.append(pen.style | where)

    def _store(self, path: Any) -> tuple[int, int]:
        # A cleaned path ends with a STOP row, which is not a point.
        self._vertices.append(path.vertices[:-1])
        self._codes.append(path.codes[:-1])
        start = self._count
        self._count += len(path) - 1
        return start, self._count

    def _record_text(self, text: Text) -> None:
        if not text.get_visible() or not text.get_text():
            return
        if isinstance(text, Annotation):
            text.update_positions(self)
            if text.arrow_patch:
                self._pens[text] = []
                text.arrow_patch.draw(self)
        # The browser lays text out itself, which is far quicker than sending its outlines.
        x, y = self._place(text)
        if math.isfinite(x + y):
            self._shapes.append(
                {
                    "panel": self._panel,
                    "text": text.get_text(),
                    "x": x,
                    "y": y,
                    "size": self.points_to_pixels(text.get_fontsize()),
                    "weight": text.get_fontweight(),
                    "fill": to_hex(text.get_color()),
                    "ha": text.get_horizontalalignment(),
                    "va": text.get_verticalalignment(),
                }
            )

    def _place(self, text: Text) -> tuple[float, float]:
        """Return a text's pixels. Most texts change their words and stay where they are."""
        transform, position = text.get_transform(), text.get_unitless_position()
        known, pixels = self._places.get(text, (None, None))
        if known != (transform, position) or isinstance(text, Annotation):
            pixels = transform.transform(position).tolist()
            self._places[text] = (transform, position), pixels
        return pixels


def _colour(rgba: Any, alpha: float | None = None) -> str:
    red, green, blue = rgba[:3]
    if alpha is None:
        alpha = rgba[3] if len(rgba) == 4 else 1
    return f"rgb({red:.1%} {green:.1%} {blue:.1%} / {alpha:.3f})"
