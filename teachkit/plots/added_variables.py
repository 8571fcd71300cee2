"""Added-variable plots: each coefficient of a multiple regression as the slope of one scatter."""

import numpy as np
from matplotlib.figure import Figure

from teachkit.model.fit import Fit, require_fit
from teachkit.plots.figures import panels
from teachkit.plots.points import label_rows, largest, scatter
from teachkit.plots.style import VERMILION, plain
from teachkit.support.errors import InputError, short_traceback

MOST_PANELS = 30


@short_traceback
def plot_added_variables(fit: Fit) -> Figure:
    """Draw a panel for each slope, and return their Figure. In R: `car::avPlots(fit)`.

    Both axes show what the model's other columns leave unexplained, so the line's slope is the
    coefficient. The two rows farthest from the line are labelled, and the two farthest sideways.

    >>> import teachkit as tk
    >>> figure = plot_added_variables(tk.lm("Volume ~ Girth + Height", data=tk.load("trees")))
    >>> [ax.get_title() for ax in figure.axes]
    ['slope 4.708', 'slope 0.3393']
    """
    require_fit(fit, "plot_added_variables")
    slopes = [j for j in fit.qr.kept if np.ptp(fit.X[:, j]) > 0]  # the intercept does not vary
    if not 1 <= len(slopes) <= MOST_PANELS:
        raise InputError(
            f"There is a panel for each slope, from 1 to a limit of {MOST_PANELS}, but "
            f"{fit.call} has {len(slopes)}."
        )
    if len(slopes) in (2, 4):
        figure = panels(len(slopes), across=2)
    else:
        figure = panels(len(slopes), across=3, size=(3.6, 3.2))
    root, residuals = fit.qr.covariance_root, fit.residuals.to_numpy()
    for ax, j in zip(figure.axes, slopes, strict=True):
        # Column j of (XᵀX)⁻¹, scaled to hold a 1, takes the other columns out of column j.
        x = fit.X @ (root @ root[j]) / (root[j] @ root[j])
        slope, ends = fit.solution.coef[j], np.array([x.min(), x.max()])
        y = slope * x + residuals
        scatter(ax, x, y)
        ax.plot(ends, slope * ends, color=VERMILION, linewidth=1.5)
        notable = np.union1d(largest(np.abs(residuals), 2), largest(np.abs(x), 2))
        label_rows(ax, x, y, notable, fit.rows)
        ax.set_xlabel(f"{plain(fit.names[j])} | others")
        ax.set(title=f"slope {slope:.4g}", ylabel=f"{plain(fit.response)} | others")
    return figure
