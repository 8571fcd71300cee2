"""A figure that is shown once: by `plt.show()`, at the end of a cell, or as its last line."""

from typing import Any

import matplotlib.figure
import matplotlib.pyplot as plt


class Figure(matplotlib.figure.Figure):
    """A notebook shows a cell's last value and then every open figure, so this one closes first."""

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        if "inline" in plt.get_backend():
            plt.close(self)
        return {}  # IPython then makes the picture as it does for any figure


def new_figure(width: float, height: float) -> matplotlib.figure.Figure:
    """Return an empty figure of this size in inches."""
    return plt.figure(figsize=(width, height), layout="constrained", FigureClass=Figure)
