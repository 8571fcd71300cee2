"""Empty figures, laid out with fixed margins: measuring every label takes longer than drawing."""

import math
from typing import Any

import matplotlib.figure
import matplotlib.pyplot as plt
from matplotlib.axes import Axes

# In units of the font's size, so that a larger font gets more room.
LEFT, RIGHT, BOTTOM, TOP = 5.8, 1.4, 3.8, 2.6


class Figure(matplotlib.figure.Figure):
    """A notebook shows a cell's last value and then every open figure, so this one closes first."""

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        if "inline" in plt.get_backend():
            plt.close(self)
        return {}  # IPython then makes the picture as it does for any figure


def panels(
    count: int, *, across: int, size: tuple[float, float] = (4.8, 3.7), footnote: str = ""
) -> matplotlib.figure.Figure:
    """Return a figure of empty Axes, each with `size` inches for itself and its labels."""
    across = min(across, count)
    down = math.ceil(count / across)
    em = plt.rcParams["font.size"] / 72  # in inches, like every length here
    width, height = size
    axes_width = width - (LEFT + RIGHT) * em
    axes_height = height - (BOTTOM + TOP) * em
    figure_width, figure_height = across * width, down * height
    if footnote:
        figure_height += 2 * em

    figure = plt.figure(figsize=(figure_width, figure_height), FigureClass=Figure, layout="none")
    for place in range(count):
        row, column = divmod(place, across)
        left = column * width + LEFT * em
        bottom = figure_height - (row + 1) * height + BOTTOM * em
        ax = figure.add_axes(
            (
                left / figure_width,
                bottom / figure_height,
                axes_width / figure_width,
                axes_height / figure_height,
            )
        )
        ax.xaxis.set_label_coords(0.5, -2.1 * em / axes_height)
        ax.yaxis.set_label_coords(-4.3 * em / axes_width, 0.5)
        ax.locator_params(nbins=8, steps=[1, 2, 5, 10])
        ax.ticklabel_format(scilimits=(-3, 5))  # so that no tick label outgrows the margin
    if footnote:
        figure.supxlabel(footnote, size="medium")
    return figure


def new_axes() -> Axes:
    """Return the Axes of a new figure that has only one."""
    return panels(1, across=1, size=(5.5, 4.2)).axes[0]
