"""Build a new case, and watch its prediction add up term by term."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.path import Path

from teachkit.datasets import load
from teachkit.explore.live.drawing import legend, moving, moving_text, number, segments, short, span
from teachkit.explore.live.explorer import Explorer
from teachkit.explore.live.figure import LiveFigure, house_style
from teachkit.explore.live.handles import Handle
from teachkit.explore.live.rows import MOST_STILL_POINTS, dots, sample_note, some_rows
from teachkit.explore.parts.cases import controls_for, presets_for
from teachkit.explore.parts.models import chosen_fit, design_of
from teachkit.formula.table import as_frame
from teachkit.model.cases import read_cases
from teachkit.model.fit import Fit
from teachkit.model.hat import leverage
from teachkit.model.prediction import INTERVALS, margins
from teachkit.plots.style import BLUE, GREEN, GREY, VERMILION
from teachkit.support.arrays import Floats
from teachkit.support.errors import InputError, short_traceback

FORMULA = "body_mass_g ~ flipper_length_mm + bill_length_mm + sex + island"
MALE_ON_DREAM = {"flipper_length_mm": 180, "bill_length_mm": 40, "sex": "male", "island": "Dream"}
MOST_TERMS = 8
# Two arrowheads that point at a place from either side, and leave it clear.
POINTERS = Path.make_compound_path(
    *(Path([(x, 0.3), (0.62 * x, 0), (x, -0.3), (x, 0.3)], closed=True) for x in (-1, 1))
)


@short_traceback
@house_style()
def prediction(formula: str | None = None, data: pd.DataFrame | None = None) -> Explorer:
    """Return an explorer with a control for each covariate, and the prediction with its intervals.

    Any formula with up to twelve covariates will do.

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
    presets = {name: opening | case for name, case in presets_for(controls, design, used).items()}
    if formula is None and data is None:
        presets = {"A male on Dream": MALE_ON_DREAM} | presets
    coef, spread = fit.solution.coef, margins(fit, fit.X, "prediction", 0.95)
    most_leverage = leverage(fit.X, fit.qr).max()

    figure = LiveFigure(widths=(11, 9), height=340)
    sums, plot = figure.axes
    figure.set_margins(sums, left=150, right=90)
    draw_sum = _waterfall(sums, fit, coef)
    rows, across = some_rows(fit.nobs, MOST_STILL_POINTS), next(iter(design.ranges), None)
    x = fit.fitted.to_numpy() if across is None else used[across].to_numpy(dtype=float)
    plot.plot(x[rows], fit.y[rows], "o", color="#999999", **dots(len(rows)))
    plot.set(
        title="95% intervals" + ": drag the case" * bool(across),
        xlabel=short(across or "prediction"),
        ylabel=short(fit.response),
    )
    plot.set(
        xlim=span(x, pad=0.33), ylim=span(fit.y, fit.fitted - spread, fit.fitted + spread, pad=0.22)
    )
    legend(plot, {"▮ for the mean": BLUE, "▮ for one new case": GREEN})
    for_one = moving(plot, "prediction interval", color=GREEN, linewidth=4)
    # The caps keep an interval in sight however short it is, and the marker lies beside it.
    caps: dict[str, Any] = {"markersize": 13, "markeredgewidth": 1.5}
    for_mean = moving(plot, "confidence interval", "-_", color=BLUE, linewidth=9, **caps)
    point = moving(plot, "prediction", color="black", marker=POINTERS, markersize=21)
    flag = moving_text(plot, "flag", 0.99, 0.03, ha="right", transform=plot.transAxes)
    flag.set(color=VERMILION, weight="bold")

    def update(**case: Any) -> str:
        try:
            X, _, doubts = read_cases(fit, case)
        except InputError:  # such as the log of zero
            X, doubts = np.full((1, len(coef)), np.nan), []
        draw_sum(X[0])
        centre = X[0] @ coef
        mean, one = (centre + margins(fit, X, kind, 0.95) * [-1, 1] for kind in INTERVALS)
        at = centre if across is None else case[across]
        for_one.set_data([at, at], one)
        for_mean.set_data([at, at], mean)
        point.set_data([at], [centre])
        if not doubts and leverage(X, fit.qr)[0] > most_leverage * (1 + 1e-9):
            doubts.append("Extrapolating: each value was seen, but never so unusual a mix.")
        flag.set_text("Outside the data" if doubts or np.isnan(centre) else "")
        if np.isnan(centre):
            return "No prediction: the formula cannot be worked out for these values."
        digits = _digits(mean)
        return (
            f"Predicted {fit.response}: {number(centre, max(digits, 5))}. The 95% interval is "
            f"{_between(mean, digits)} for the mean of such cases, and "
            f"{_between(one, digits)} for one of them."
            + "".join(f" {doubt}" for doubt in dict.fromkeys(doubts[:1] + doubts[-1:]))
            + sample_note(len(rows), fit.nobs)
        )

    return Explorer(
        "A prediction, term by term",
        figure,
        update,
        controls=controls,
        presets=presets,
        handles=[Handle("The new case", point, x=across)] if across else [],
        main_controls=dict(zip(controls, (30, 8, 3, 3), strict=False)),
    )


def _digits(ends: Floats) -> int:
    """Return enough significant digits to show an interval's width to two."""
    size = np.abs(ends).max()
    width = max(ends[1] - ends[0], 1e-10 * size)
    return max(4, int(np.floor(np.log10(size)) - np.floor(np.log10(width))) + 2) if size else 4


def _between(ends: Floats, digits: int) -> str:
    return " to ".join(number(end, digits) for end in ends)


def _waterfall(ax: Axes, fit: Fit, coef: Floats) -> Callable[[Floats], None]:
    """Return a function that draws a row of X as bars, each starting where the last one ended."""
    terms = [("intercept", 0)] * fit.has_intercept
    terms += [(term.label, term.columns.start) for term in design_of(fit).terms]
    if len(terms) > MOST_TERMS:
        terms[MOST_TERMS - 1 :] = [("other terms", terms[MOST_TERMS - 1][1])]
    names, starts = zip(*terms, strict=True)
    places = np.arange(len(names) + 1)
    totals = np.add.reduceat(fit.X * coef, starts, axis=1).cumsum(axis=1)
    ax.set(
        title="The sum",
        xlabel=short(fit.response),
        xlim=span(totals, 0, pad=0.12),
        ylim=(len(names) + 0.6, -0.6),
    )
    ax.set_yticks(places, [*(short(name, 18) for name in names), "prediction"])
    ax.axvline(0, color=GREY, linewidth=1)
    thickness = min(20, 130 / len(places))
    rises, falls, total = (
        moving(ax, name, color=colour, linewidth=thickness)
        for name, colour in [("rises", BLUE), ("falls", VERMILION), ("total", GREY)]
    )
    joins = moving(ax, "joins", color="black", linewidth=0.75)
    beside = {"transform": ax.get_yaxis_transform(), "ha": "right", "va": "center"}
    amounts = [moving_text(ax, f"amount {place}", 1.24, float(place), **beside) for place in places]
    amounts[-1].set_fontweight("bold")

    def draw(row: Floats) -> None:
        parts = np.add.reduceat(row * coef, starts)
        ends = parts.cumsum()
        for bars, which in [(rises, parts > 0), (falls, parts < 0)]:
            at = places[:-1][which]
            bars.set_data(*segments((ends - parts)[which], at, ends[which], at))
        total.set_data([0, ends[-1]], places[[-1, -1]])
        joins.set_data(*segments(ends, places[:-1], ends, places[1:]))
        for amount, value, sign in zip(
            amounts, [*parts, ends[-1]], "+" * len(parts) + "=", strict=True
        ):
            amount.set_text(
                "" if np.isnan(value) else f"{sign} {number(value, 5)}".replace("+ −", "− ")
            )

    return draw
