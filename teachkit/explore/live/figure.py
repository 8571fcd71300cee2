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
NAME_WIDTH, LETTER_WIDTH = 29, 8.5  # of an axis's name with its ticks, and of a tick's letter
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
        panel = self._panel_of[ax]
        x0, x1 = (self.edges[panel] + left) / WIDTH, (self.edges[panel + 1] - right) / WIDTH
        y0, y1 = bottom / self.height, 1 - top / self.height
        ax.set_position((x0, y0, x1 - x0, y1 - y0))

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
        canvas = np.asarray(self._canvas.buffer_rgba())
        canvas[..., :3] = Image.open(io.BytesIO(self._background))  # over the last still
        for artist, _ in self._moving:
            self.figure.draw_artist(artist)
        small = self._pixels().reduce(self._density)
        return _png(small.quantize(method=Image.Quantize.FASTOCTREE), effort=6)

    def _render_background(self) -> dict[str, Any]:
        with house_style():
            for ax in self._panel_of:
                self._make_room_for_ticks(ax)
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

    def _make_room_for_ticks(self, ax: Axes) -> None:
        """Widen a left margin whose tick labels would push the axis's name out of the panel."""
        if not ax.get_ylabel():
            return
        bottom, top = ax.get_ybound()
        ticks = [tick for tick in ax.get_yticks() if bottom <= tick <= top]
        labels = ax.yaxis.get_major_formatter().format_ticks(ticks)
        needed = NAME_WIDTH + LETTER_WIDTH * max(map(len, labels), default=0)
        least_x0 = (self.edges[self._panel_of[ax]] + needed) / WIDTH
        box = ax.get_position()
        if box.x0 < least_x0:
            ax.set_position((least_x0, box.y0, box.x1 - least_x0, box.height))

    def _pixels(self) -> Image.Image:
        return Image.fromarray(np.asarray(self._canvas.buffer_rgba())).convert("RGB")


def tick_label(value: float, position: float) -> str:
    """Keep labels narrow: 25000 is "25k"."""
    if value == 0:
        text = "0"  # even for -0.0
    elif 1e4 <= abs(value) < 1e6:
        text = f"{value / 1e3:.10g}k"
    elif 1e6 <= abs(value) < 1e10:
        text = f"{value / 1e6:.10g}M"
    else:
        text = f"{value:.10g}".replace("e+", "e").replace("e-0", "e-")
    return text.replace("-", "−")


def _png(image: Image.Image, effort: int) -> bytes:
    file = io.BytesIO()
    image.save(file, "png", compress_level=effort)
    return file.getvalue()
