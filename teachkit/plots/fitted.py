"""The data, the fitted curve and its bands, along one covariate."""

import textwrap
import warnings
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from teachkit.formula.columns import as_factor, label, levels_in_use, with_levels
from teachkit.formula.design import Design
from teachkit.model.cases import read_cases
from teachkit.model.fit import Fit, require_fit
from teachkit.model.prediction import PredictionWarning, margins
from teachkit.plots.figures import new_axes
from teachkit.plots.points import scatter
from teachkit.plots.style import BLUE, GREEN, GREY, PURPLE, VERMILION, plain
from teachkit.support.arrays import Floats
from teachkit.support.errors import InputError, did_you_mean, listing, short_traceback
from teachkit.support.limits import MAX_LEVELS

COLOURS = (BLUE, VERMILION, GREEN, PURPLE, GREY, "black")
MARKERS = "o^sDvP"
MOST_CATEGORIES = 30


class Band(NamedTuple):
    """A 95% interval, as it is drawn."""

    interval: str
    label: str
    opacity: float


FOR_ONE_CASE = Band("prediction", "95% for one case", 0.1)
FOR_THE_MEAN = Band("confidence", "95% for the mean", 0.3)


class Group(NamedTuple):
    """The rows that share a curve, and how they are drawn."""

    rows: np.ndarray  # True for each of them
    fixed: dict[str, Any]  # the value of every covariate but x, all along the curve
    colour: str
    marker: str


@short_traceback
def plot_fit(fit: Fit, x: str | None = None, by: str | None = None, ax: Axes | None = None) -> Axes:
    """Draw the data, the fitted curve and both 95% bands, and return the Axes.

    `x` is the covariate along the bottom, by default the first numeric one. `by` gives a curve
    for each group. Other covariates are held at their mean or their first level, as the title
    says. The points are then adjusted to those values too: each is a partial residual, as far
    from the curve as its row is from its own fitted value.

    A fit with weights or robust errors has no one spread, and so no band for one case.
    In R: `plot`, then `matlines` of `predict(fit, grid, interval = ...)`.

    >>> import teachkit as tk
    >>> ax = plot_fit(tk.lm("Volume ~ Girth + Height", data=tk.load("trees")))
    >>> ax.get_title(), ax.get_ylabel()
    ('Held at Height = 76', 'Volume, adjusted')
    """
    design = require_fit(fit, "plot_fit").design
    if design is None or not design.covariates:
        raise InputError('plot_fit needs a model from tk.lm with a covariate, such as "y ~ x".')
    x = x or _default_x(design, by)
    _require_covariates(design, x, by)
    held = {name: _typical(design, name) for name in design.covariates if name not in (x, by)}
    groups = _groups(design, by, held)
    has_one_spread = not fit.se and fit.weights is None
    bands = [FOR_ONE_CASE, FOR_THE_MEAN] if has_one_spread else [FOR_THE_MEAN]

    if _is_smooth(design, x):
        ax = ax or new_axes()
        for group in groups:
            _draw_curve(ax, fit, x, design.covariates[x].values, group, bands)
    else:
        levels, codes = _categories(design, x)
        ax = ax or new_axes()
        _draw_categories(ax, fit, x, levels, codes, groups, bands)

    ax.set(xlabel=plain(x), ylabel=plain(fit.response))
    if held:
        values = ", ".join(f"{name} = {_shown(value)}" for name, value in held.items())
        ax.set_title(plain(textwrap.fill(f"Held at {values}", 64)), size="medium")
        ax.set_ylabel(plain(f"{fit.response}, adjusted"))
    ax.legend(handles=_key(by, groups, bands), fontsize="small", framealpha=0.6, loc="best")
    return ax


def _default_x(design: Design, by: str | None) -> str:
    others = [name for name in design.covariates if name != by]
    numeric = [name for name in others if _is_smooth(design, name)]
    in_order_of_preference = [*numeric, *others, *design.covariates]
    return in_order_of_preference[0]


def _require_covariates(design: Design, x: str, by: str | None) -> None:
    for argument, name in [("x", x), ("by", by)]:
        if name is not None and name not in design.covariates:
            raise InputError(
                f"{argument} must be one of the model's covariates, {listing(design.covariates)}, "
                f"not {name!r}.{did_you_mean(name, design.covariates)}"
            )
    if x == by:
        raise InputError(f"x and by must be different covariates, but both are {x!r}.")


def _groups(design: Design, by: str | None, held: dict[str, Any]) -> list[Group]:
    if by is None:
        every_row = np.full(len(design.rows), True)
        return [Group(every_row, held, COLOURS[0], MARKERS[0])]
    levels, codes = _categories(design, by, most=len(COLOURS))
    return [
        Group(codes == code, held | {by: level}, COLOURS[code], MARKERS[code])
        for code, level in enumerate(levels)
    ]


def _draw_curve(
    ax: Axes, fit: Fit, x: str, values: Floats, group: Group, bands: list[Band]
) -> None:
    """Draw one group's points, curve and bands, over its own range of a numeric x."""
    rows = group.rows & ~np.isnan(values)
    seen = values[rows]
    heights = _partial_residuals(fit, rows, {x: seen} | group.fixed)
    scatter(ax, seen, heights, group.colour, group.marker)

    grid = np.linspace(seen.min(), seen.max(), 100)
    X = _rows_of_X(fit, {x: grid} | group.fixed)
    curve = X @ fit.solution.coef
    ax.plot(grid, curve, color=group.colour)
    for band in bands:
        margin = margins(fit, X, band.interval, 0.95)
        low, high = curve - margin, curve + margin
        ax.fill_between(grid, low, high, linewidth=0, color=group.colour, alpha=band.opacity)


def _draw_categories(
    ax: Axes,
    fit: Fit,
    x: str,
    levels: list[Any],
    codes: Floats,
    groups: list[Group],
    bands: list[Band],
) -> None:
    """Draw the points, the mean and its bands at each level of x, with the groups side by side."""
    share = 1 / len(groups)  # of the room at each level
    for number, group in enumerate(groups):
        shift = 0.7 * ((number + 0.5) * share - 0.5)
        rows = group.rows & ~np.isnan(codes)
        seen = codes[rows].astype(int)
        heights = _partial_residuals(fit, rows, {x: np.array(levels)[seen]} | group.fixed)
        jitter = share * np.random.default_rng(0).uniform(-0.2, 0.2, len(seen))
        scatter(ax, seen + shift + jitter, heights, group.colour, group.marker)

        present = np.unique(seen)
        X = _rows_of_X(fit, {x: np.array(levels)[present]} | group.fixed)
        places, means = present + shift, X @ fit.solution.coef
        ax.plot(places, means, "_", color=group.colour, markersize=44 * share, markeredgewidth=2)
        for band in bands:
            margin = margins(fit, X, band.interval, 0.95)
            low = means - margin
            ax.bar(places, 2 * margin, 0.6 * share, low, color=group.colour, alpha=band.opacity)
    ax.use_sticky_edges = False
    ax.set_xticks(range(len(levels)), [plain(label(level)) for level in levels])


def _partial_residuals(fit: Fit, rows: np.ndarray, covariates: dict[str, Any]) -> Floats:
    """Return the model's prediction at these covariates, plus each row's own residual.

    If they are the row's own covariates, that is simply its y.
    """
    X = read_cases(fit, pd.DataFrame(covariates)).X
    return X @ fit.solution.coef + fit.residuals.to_numpy()[rows]


def _rows_of_X(fit: Fit, covariates: dict[str, Any]) -> Floats:
    """Return X for these covariates, with the warnings that `predict` would give."""
    cases = read_cases(fit, pd.DataFrame(covariates))
    for doubt in cases.doubts:
        warnings.warn(doubt, PredictionWarning, stacklevel=5)
    return cases.X


def _key(by: str | None, groups: list[Group], bands: list[Band]) -> list[Artist]:
    key: list[Artist] = []
    if by is not None:
        for group in groups:
            name = plain(f"{by} = {label(group.fixed[by])}")
            key.append(Line2D([], [], color=group.colour, marker=group.marker, label=name))
    shade = BLUE if by is None else GREY
    for band in reversed(bands):
        key.append(Patch(color=shade, label=band.label, alpha=band.opacity))
    return key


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
        values = design.covariates[name].values
        mean = np.nanmean(values)
        is_centred = abs(mean) < 1e-12 * np.nanmax(np.abs(values))  # but for rounding error
        return 0.0 if is_centred else mean
    levels, _ = _categories(design, name, most=MAX_LEVELS)
    return levels[0]


def _shown(value: Any) -> str:
    if isinstance(value, float):
        value = float(f"{value:.4g}")
    return label(value)
