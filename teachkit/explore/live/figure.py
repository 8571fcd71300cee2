"""A matplotlib figure whose background is rendered once and whose moving parts a browser draws."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from teachkit.explore.live.strokes import Recorder

WIDTH = 960  # of every figure, in CSS pixels
DENSITY = 2  # rendered pixels to each of those, unless a screen asks for more
STYLE = {
    "font.size": 10.5,
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.titley": 1.0,  # a fixed place, so that matplotlib need not measure everything first
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.labelsize": 9.5,
    "ytick.labelsize": 9.5,
    "lines.linewidth": 2,
    "lines.markeredgewidth": 0,
    "lines.solid_capstyle": "butt",
    "text.parse_math": False,  # a column called "$ per $100" is not a formula
}


@contextmanager
def house_style() -> Iterator[None]:
    """Use the explorers' own look for a while, whatever style the notebook has set."""
    with matplotlib.style.context(["default", STYLE]):
        yield


class LiveFigure:
    """A row of panels, `height` pixels tall, with one matplotlib Axes in each, in `.axes`.

    `widths` gives the panels' relative widths. Draw on the axes as usual, and pass
    `animated=True` to whatever will move. In a narrow window the panels stack.

    >>> left, right = LiveFigure(widths=(3, 2)).axes
    """

    def __init__(self, *, widths: Sequence[float] = (1,), height: int = 360) -> None:
        self.height = height
        self.edges = [round(WIDTH * edge / sum(widths)) for edge in accumulate(widths, initial=0)]
        with house_style():
            self.figure = Figure(figsize=(WIDTH / 96, height / 96))
        self.set_density(DENSITY)
        self._canvas = FigureCanvasAgg(self.figure)
        self._panel_of: dict[Axes, int] = {}
        self._moving: list[tuple[Artist, int]] = []
        self.axes = [self.add_axes(panel) for panel in range(len(widths))]

    def add_axes(self, panel: int) -> Axes:
        """Put another Axes in a panel, and return it. Give it room with `set_margins`."""
        with house_style():
            ax = self.figure.add_axes((0, 0, 1, 1))
        self._panel_of[ax] = panel
        self.set_margins(ax)
        ax.locator_params(nbins=6, steps=[1, 2, 5, 10])
        ax.xaxis.set_major_formatter(tick_label)
        ax.yaxis.set_major_formatter(tick_label)
        return ax

    def set_margins(
        self, ax: Axes, *, left: int = 66, bottom: int = 46, right: int = 14, top: int = 28
    ) -> None:
        """Leave this many pixels between the axes and the edges of their panel."""
        start, end = self.edges[self._panel_of[ax] :][:2]
        box = np.array(
            [start + left, bottom, end - start - left - right, self.height - bottom - top]
        )
        ax.set_position(tuple(box / (WIDTH, self.height, WIDTH, self.height)))

    def set_density(self, density: int) -> None:
        """Render this many pixels to each CSS pixel from now on."""
        self._density = density
        self.figure.set_dpi(96 * density)

    def changes(self) -> dict[str, Any]:
        """Return what a browser needs to show the figure: the background only if it has changed."""
        # Changing an animated artist leaves its figure fresh; changing anything else does not.
        changed = {"background": self._render_background()} if self.figure.stale else {}
        return changed | {"frame": self._recorder.frame(self._moving)}

    def still(self) -> bytes:
        """Return the whole picture as matplotlib draws it, in a small PNG."""
        np.asarray(self._canvas.buffer_rgba())[..., :3] = Image.open(io.BytesIO(self._background))
        for artist, _ in self._moving:
            self.figure.draw_artist(artist)
        small = self._pixels().reduce(self._density)
        return _png(small.quantize(method=Image.Quantize.FASTOCTREE), effort=6)

    def _render_background(self) -> dict[str, Any]:
        with house_style():
            self._canvas.draw()
        self._background = _png(self._pixels(), effort=1)
        self._recorder = Recorder(self.figure)
        self._moving = [
            (artist, panel)
            for ax, panel in self._panel_of.items()
            for artist in sorted(ax.get_children(), key=Artist.get_zorder)
            if artist.get_animated()
        ]
        edges = [edge * self._density for edge in self.edges]
        return {"png": self._background, "edges": edges, "density": self._density}

    def _pixels(self) -> Image.Image:
        return Image.fromarray(np.asarray(self._canvas.buffer_rgba())).convert("RGB")


def tick_label(value: float, position: float) -> str:
    """Keep labels narrow, since margins are fixed: 25000 is "25k"."""
    size, suffix = (1e6, "M") if abs(value) >= 1e6 else (1e3, "k")
    text = f"{value / size:g}{suffix}" if 1e4 <= abs(value) < 1e10 else f"{value + 0:g}"
    return text.replace("-", "−")


def _png(image: Image.Image, effort: int) -> bytes:
    file = io.BytesIO()
    image.save(file, "png", compress_level=effort)
    return file.getvalue()
