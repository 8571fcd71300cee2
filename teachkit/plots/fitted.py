"""The data, the fitted curve and its bands, along one covariate."""

import textwrap
import warnings
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from teachkit.formula.design import Design
from teachkit.model.fit import Fit, require_fit
from teachkit.model.prediction import PredictionWarning, margins, read_cases
from teachkit.plots.figures import new_axes
from teachkit.plots.points import scatter
from teachkit.plots.style import BLUE, GREEN, GREY, PURPLE, VERMILION, plain
from teachkit.support.arrays import Floats
from teachkit.support.columns import as_factor, label, levels_in_use, with_levels
from teachkit.support.errors import InputError, did_you_mean, listing, short_traceback
from teachkit.support.limits import MAX_LEVELS

COLOURS, MARKERS = (BLUE, VERMILION, GREEN, PURPLE, GREY, "black"), "o^sDvP"
MOST_CATEGORIES = 30
BANDS = {"prediction": ("95% for one case", 0.1), "confidence": ("95% for the mean", 0.3)}


@short_traceback
def plot_fit(fit: Fit, x: str | None = None, by: str | None = None, ax: Axes | None = None) -> Axes:
    """Draw the data, the fitted curve and both 95% bands, and return the Axes.

    `x` is the covariate along the bottom, by default the first numeric one. `by` gives a curve
    for each group. Other covariates are held at their mean or their first level, as the title
    says. A fit with weights or robust errors has no one spread, and so no band for one case.
    In R: `plot`, then `matlines` of `predict(fit, grid, interval = ...)`.

    >>> import teachkit as tk
    >>> plot_fit(tk.lm("Volume ~ Girth + Height", data=tk.load("trees"))).get_title()
    'Held at Height = 76'
    """
    design = require_fit(fit, "plot_fit").design
    if design is None or not design.covariates:
        raise InputError('plot_fit needs a model from tk.lm with a covariate, such as "y ~ x".')
    x = x or min(design.covariates, key=lambda name: (name == by, not _is_smooth(design, name)))
    for argument, name in [("x", x), ("by", by)]:
        if name is not None and name not in design.covariates:
            raise InputError(
                f"{argument} must be one of the model's covariates, {listing(design.covariates)}, "
                f"not {name!r}.{did_you_mean(name, design.covariates)}"
            )
    if x == by:
        raise InputError(f"x and by must be different covariates, but both are {x!r}.")
    held = {name: _typical(design, name) for name in design.covariates if name not in (x, by)}
    groups, group_of = _categories(design, by, len(COLOURS)) if by else ([None], 0 * fit.y)
    smooth = _is_smooth(design, x)
    levels, across = ([], design.covariates[x].values) if smooth else _categories(design, x)
    bands = ["confidence"] if fit.se or fit.weights is not None else list(BANDS)

    ax, key = ax or new_axes(), []
    for number, group in enumerate(groups):
        colour, marker = COLOURS[number], MARKERS[number]
        rows = (group_of == number) & ~np.isnan(across)
        seen = across[rows]
        if smooth:
            places = values = np.linspace(seen.min(), seen.max(), 100)
        else:
            places, values = np.unique(seen), np.array(levels)[np.unique(seen).astype(int)]
            shift = 0.7 * ((number + 0.5) / len(groups) - 0.5)
            jitter = np.random.default_rng(0).uniform(-0.2, 0.2, len(seen)) / len(groups)
            places, seen = places + shift, seen + shift + jitter
        scatter(ax, seen, fit.y[rows], colour, marker)
        new = pd.DataFrame({x: values} | held | ({by: group} if by else {}))
        X, _, doubts = read_cases(fit, new)
        for doubt in doubts:
            warnings.warn(doubt, PredictionWarning, stacklevel=3)
        centre = X @ fit.solution.coef
        ax.plot(places, centre, "-" if smooth else "_", color=colour, ms=44 / len(groups), mew=2)
        for band in bands:
            margin, alpha = margins(fit, X, band, 0.95), BANDS[band][1]
            low, high = centre - margin, centre + margin
            if smooth:
                ax.fill_between(places, low, high, linewidth=0, color=colour, alpha=alpha)
            else:
                ax.bar(places, high - low, 0.6 / len(groups), low, color=colour, alpha=alpha)
        if by:
            name = plain(f"{by} = {label(group)}")
            key.append(Line2D([], [], color=colour, marker=marker, label=name))

    shade = GREY if by else BLUE
    patches = [Patch(color=shade, label=BANDS[b][0], alpha=BANDS[b][1]) for b in bands[::-1]]
    ax.legend(handles=[*key, *patches], fontsize="small", framealpha=0.6, loc="best")
    if not smooth:
        ax.use_sticky_edges = False
        ax.set_xticks(range(len(levels)), [plain(label(level)) for level in levels])
    title = ", ".join(f"{name} = {_shown(value)}" for name, value in held.items())
    ax.set_title(plain(textwrap.fill(title and f"Held at {title}", 64)), size="medium")
    ax.set(xlabel=plain(x), ylabel=plain(fit.response))
    return ax


def _is_smooth(design: Design, name: str) -> bool:
    """Say whether the model can predict between the values that it has seen."""
    factors = [v for v in design.variables if v.value in ("factor", "as.factor", "relevel")]
    return name in design.measured and not any(name in factor.names() for factor in factors)


def _categories(design: Design, name: str, most: int = MOST_CATEGORIES) -> tuple[list[Any], Floats]:
    """Return a covariate's different values in order, and each row's place among them."""
    column = design.covariates[name]
    if column.is_numeric:
        codes, numbers = pd.factorize(column.values, sort=True)
        values = numbers.astype(bool if column.kind == "logical" else float).tolist()
    else:
        values = levels_in_use(as_factor(column, name))
        codes = with_levels(column, values).values
    if len(values) > most:
        raise InputError(
            f"{name} has {len(values):,} different values, and there is room for {most} groups.\n"
            "Choose a covariate with fewer."
        )
    return values, np.where(codes < 0, np.nan, codes)


def _typical(design: Design, name: str) -> Any:
    if _is_smooth(design, name):
        return np.nanmean(design.covariates[name].values)
    return _categories(design, name, MAX_LEVELS)[0][0]


def _shown(value: Any) -> str:
    return label(float(f"{value:.4g}") if isinstance(value, float) else value)
