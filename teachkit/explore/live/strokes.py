"""Turn matplotlib artists into the few things a browser canvas needs: paths, markers and text."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Transform


class Recorder(RendererBase):
    """A matplotlib renderer that writes down what it is asked to draw.

    Each entry of `shapes` is one thing to draw. Its coordinates are a run of rows in `points()`:
    x and y in the figure's pixels, from the bottom left, and matplotlib's path code.
    """

    def __init__(self, figure: Figure) -> None:
        super().__init__()
        self.figure = figure
        self.shapes: list[dict[str, Any]] = []
        self._rows: list[np.ndarray] = [np.empty((0, 3))]
        self._count = 0
        self._panel = 0

    def record(self, artist: Artist, panel: int) -> None:
        """Add an artist, which belongs to the panel with this number."""
        self._panel = panel
        if not isinstance(artist, Text):
            artist.draw(self)
        elif artist.get_visible() and artist.get_text():
            if isinstance(artist, Annotation):
                artist.update_positions(self)
                if artist.arrow_patch:
                    artist.arrow_patch.draw(self)
            self._record_text(artist)

    def points(self) -> bytes:
        """Return every shape's coordinates, as rows of three 32-bit floats."""
        return np.concatenate(self._rows, dtype="<f4").tobytes()

    def points_to_pixels(self, points: Any) -> Any:
        return points * self.figure.dpi / 72

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        # A diverging line can leave the page by 1e300 pixels, which no canvas can hold.
        # Clipping would open up a filled shape, so only lines are clipped.
        clip = self.figure.bbox.extents if rgbFace is None else None
        path = path.cleaned(transform, remove_nans=True, clip=clip, simplify=path.should_simplify)
        self._add(gc, rgbFace, path=self._store(path))

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        outline = marker_path.cleaned(marker_trans)
        places = path.cleaned(trans, remove_nans=True)
        self._add(gc, rgbFace, path=self._store(outline), at=self._store(places))

    def _store(self, path: Path) -> tuple[int, int]:
        # A cleaned path ends with a STOP row, which is not a point.
        rows = np.column_stack([np.clip(path.vertices, -1e6, 1e6), np.asarray(path.codes)])[:-1]
        self._rows.append(rows)
        self._count += len(rows)
        return self._count - len(rows), self._count

    def _add(self, gc: GraphicsContextBase, face: Any, **where: tuple[int, int]) -> None:
        clip = gc.get_clip_rectangle()
        alpha = gc.get_alpha() if gc.get_forced_alpha() else None
        self.shapes.append(
            {
                "panel": self._panel,
                "clip": None if clip is None else clip.get_points().ravel().tolist(),
                "fill": None if face is None else _colour(face, alpha),
                "stroke": _colour(gc.get_rgb()),
                "width": self.points_to_pixels(gc.get_linewidth()),
                "dashes": self.points_to_pixels(np.array(gc.get_dashes()[1] or ())).tolist(),
                **where,
            }
        )

    def _record_text(self, text: Text) -> None:
        # The browser lays text out itself, which is far quicker than sending its outlines.
        x, y = text.get_transform().transform(text.get_unitless_position())
        if np.isfinite(x + y):
            self.shapes.append(
                {
                    "panel": self._panel,
                    "text": text.get_text(),
                    "x": float(x),
                    "y": float(y),
                    "size": self.points_to_pixels(text.get_fontsize()),
                    "weight": text.get_fontweight(),
                    "fill": to_hex(text.get_color()),
                    "ha": text.get_horizontalalignment(),
                    "va": text.get_verticalalignment(),
                }
            )


def _colour(rgba: Any, alpha: float | None = None) -> str:
    red, green, blue, opacity = (*rgba, 1)[:4]
    return f"rgb({red:.1%} {green:.1%} {blue:.1%} / {opacity if alpha is None else alpha:.3f})"
