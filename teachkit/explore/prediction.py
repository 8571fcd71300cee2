"""Build a new case, and watch its prediction add up term by term."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.path import Path

from teachkit.datasets import load
from teachkit.explore.live.controls import stops_of
from teachkit.explore.live.drawing import (
    drag_hint,
    legend,
    moving,
    moving_text,
    number,
    short,
    span,
    without_rounding_error,
)
from teachkit.explore.live.explorer import Explorer
from teachkit.explore.live.figure import LiveFigure, house_style
from teachkit.explore.live.handles import Handle
from teachkit.explore.live.rows import MOST_STILL_POINTS, dots, label_x_axis, sample_note, some_rows
from teachkit.explore.parts.cases import (
    against_the_trend,
    beyond_the_data,
    controls_for,
    main_controls_of,
)
from teachkit.explore.parts.models import chosen_fit, design_of
from teachkit.explore.parts.waterfall import waterfall
from teachkit.formula.design import Design
from teachkit.formula.table import as_frame
from teachkit.model.cases import read_cases
from teachkit.model.fit import Fit
from teachkit.model.hat import leverage
from teachkit.model.prediction import margins
from teachkit.plots.style import BLUE, GREEN, VERMILION
from teachkit.support.arrays import Floats
from teachkit.support.errors import InputError, short_traceback

FORMULA = "body_mass_g ~ flipper_length_mm + bill_length_mm + sex + island"
MALE_ON_DREAM = {"flipper_length_mm": 180, "bill_length_mm": 40, "sex": "male", "island": "Dream"}
# Two arrowheads that point at a place from either side, and leave it clear.
POINTERS = Path.make_compound_path(
    *(Path([(x, 0.3), (0.62 * x, 0), (x, -0.3), (x, 0.3)], closed=True) for x in (-1, 1))
)


class Prediction(NamedTuple):
    """What a model says about one new case. The numbers are NaN if it can say nothing."""

    row: Floats  # of X
    value: float
    for_mean: Floats  # the ends of each 95% interval
    for_one: Floats
    doubts: list[str]


@short_traceback
@house_style()
def prediction(formula: str | None = None, data: pd.DataFrame | None = None) -> Explorer:
    """Return an explorer with a control for each covariate, and the prediction with its intervals.

    Any formula with up to twelve covariates will do. Beside its own presets is **Reset**, which
    every explorer has.

    >>> explorer = prediction()
    >>> explorer.set(flipper_length_mm=180, bill_length_mm=40, sex="male", island="Dream")
    >>> explorer.sentence[:31]
    'Predicted body_mass_g: 3,391.5.'
    """
    fit = chosen_fit(formula, data, course=(FORMULA, "penguins"))
    design = design_of(fit)
    table = as_frame(load("penguins") if data is None else data, "data")
    used = table.iloc[design.kept].rename(columns=str)
    controls = controls_for(design, used)
    opening = {name: control.value for name, control in controls.items()}
    most_leverage = leverage(fit.X, fit.qr).max()

    def predict(case: dict[str, Any]) -> Prediction:
        return _predict(fit, case, most_leverage)

    presets = _unusual_cases(controls, design, used, predict)
    if formula is None and data is None:
        presets = {"A male on Dream": MALE_ON_DREAM} | presets
    in_view = [predict(case) for case in [opening, *presets.values()]]
    in_view = [each for each in in_view if np.isfinite(each.value)]

    figure = LiveFigure(widths=(11, 9), height=340)
    sums, plot = figure.axes
    figure.set_margins(sums, left=150, right=110)
    draw_sum = waterfall(sums, fit, [each.row for each in in_view])
    rows = some_rows(fit.nobs, MOST_STILL_POINTS)
    # Along the bottom is the first numeric covariate or, if there is none, the prediction.
    across = next(iter(design.ranges), None)
    if across is None:
        x = fit.fitted.to_numpy()
        plot.set_xlim(span(x, [each.value for each in in_view], pad=0.33))
    else:
        x = used[across].to_numpy(dtype=float)
        plot.set_xlim(span(stops_of(controls[across]), pad=0.07))
    label_x_axis(plot, across or "prediction", x)
    plot.plot(x[rows], fit.y[rows], "o", color="#999999", **dots(len(rows)))
    draw_intervals = _interval_panel(plot, fit, in_view)
    point = moving(plot, "prediction", color="black", marker=POINTERS, markersize=21)

    def update(**case: Any) -> str:
        found = predict(case)
        draw_sum(found.row)
        at = found.value if across is None else case[across]
        draw_intervals(at, found)
        point.set_data([at], [found.value])
        if np.isnan(found.value):
            return "No prediction: the formula cannot be worked out for these values."
        return _sentence(fit.response, found) + sample_note(len(rows), fit.nobs)

    handles = []
    if across is not None:
        hint = drag_hint(plot, "drag the case")
        handles.append(Handle("The new case", point, x=across, hint=hint))
    return Explorer(
        "A prediction, term by term",
        figure,
        update,
        controls=controls,
        presets=presets,
        handles=handles,
        main_controls=main_controls_of(controls, design),
    )


def _unusual_cases(
    controls: dict[str, Any],
    design: Design,
    used: pd.DataFrame,
    predict: Callable[[dict[str, Any]], Prediction],
) -> dict[str, dict[str, Any]]:
    """Return presets that leave the data. Each is offered only if the model does doubt it."""
    opening = {name: control.value for name, control in controls.items()}
    changes = {
        "Beyond the data": beyond_the_data(controls, design),
        "An unlikely mix": against_the_trend(controls, design, used),
    }
    presets = {}
    for name, change in changes.items():
        case = opening | change
        if change and predict(case).doubts:
            presets[name] = case
    return presets


def _predict(fit: Fit, case: dict[str, Any], most_leverage: float) -> Prediction:
    try:
        X, _, doubts = read_cases(fit, case)
    except InputError:  # such as the log of zero
        X, doubts = np.full((1, len(fit.names)), np.nan), []
    if not doubts and leverage(X, fit.qr)[0] > most_leverage * (1 + 1e-9):
        doubts = ["Extrapolating: each value was seen, but never so unusual a mix."]
    value = float(without_rounding_error(X[0] @ fit.solution.coef, fit.sigma))
    for_mean = value + margins(fit, X, "confidence", 0.95) * [-1, 1]
    for_one = value + margins(fit, X, "prediction", 0.95) * [-1, 1]
    return Prediction(X[0], value, for_mean, for_one, doubts)


def _interval_panel(
    ax: Axes, fit: Fit, in_view: list[Prediction]
) -> Callable[[float, Prediction], None]:
    """Return a function that draws both intervals. There is room for all those `in_view`."""
    spread = margins(fit, fit.X, "prediction", 0.95)
    intervals = [each.for_one for each in in_view]
    bottom, top = span(fit.y, fit.fitted - spread, fit.fitted + spread, *intervals, pad=0.18)
    ax.set(title="95% intervals", ylabel=short(fit.response), ylim=(bottom, top))
    legend(ax, {"▮ for the mean": BLUE, "▮ for one new case": GREEN})
    for_one = moving(ax, "prediction interval", color=GREEN, linewidth=4)
    # The caps keep an interval in sight however short it is, and the marker lies beside it.
    caps: dict[str, Any] = {"markersize": 13, "markeredgewidth": 1.5}
    for_mean = moving(ax, "confidence interval", "-_", color=BLUE, linewidth=9, **caps)
    flag = moving_text(ax, "flag", 0.99, 0.02, ha="right", transform=ax.transAxes)
    flag.set(color=VERMILION, weight="bold")

    def draw(at: float, found: Prediction) -> None:
        for_one.set_data([at, at], found.for_one)
        for_mean.set_data([at, at], found.for_mean)
        warnings = []
        if found.doubts or np.isnan(found.value):
            warnings.append("Outside the data")
        if found.for_one[0] < bottom or found.for_one[1] > top:
            warnings.append("Off the chart")
        flag.set_text(". ".join(warnings))

    return draw


def _sentence(response: str, found: Prediction) -> str:
    digits = _digits(found.for_mean)
    said = (
        f"Predicted {response}: {number(found.value, max(digits, 5))}. The 95% interval is "
        f"{_between(found.for_mean, digits)} for the mean of such cases, and "
        f"{_between(found.for_one, digits)} for one of them."
    )
    doubts = found.doubts
    if len(doubts) > 2:  # there is room for two, and the last may be of another kind
        doubts = [doubts[0], doubts[-1]]
    return " ".join([said, *doubts])


def _digits(ends: Floats) -> int:
    """Return enough significant digits to show an interval's width to two."""
    size = np.abs(ends).max()
    if size == 0:
        return 4
    width = max(ends[1] - ends[0], 1e-10 * size)
    shared_digits = math.floor(math.log10(size)) - math.floor(math.log10(width))
    return max(4, shared_digits + 2)


def _between(ends: Floats, digits: int) -> str:
    return " to ".join(number(end, digits) for end in ends)
