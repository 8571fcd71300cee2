"""Build a new case, and watch its prediction add up term by term."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from teachkit.datasets import load
from teachkit.explore.live.drawing import moving, moving_text, number, segments, short, span
from teachkit.explore.live.explorer import Explorer
from teachkit.explore.live.figure import LiveFigure, house_style
from teachkit.explore.live.rows import MOST_STILL_POINTS, dots, sample_note, some_rows
from teachkit.explore.parts.cases import controls_for, presets_for
from teachkit.explore.parts.models import chosen_fit, design_of
from teachkit.formula.table import as_frame
from teachkit.least_squares import leverage
from teachkit.model.fit import Fit
from teachkit.model.prediction import INTERVALS, margins, read_cases
from teachkit.plots.style import BLUE, GREEN, GREY, VERMILION
from teachkit.support.arrays import Floats
from teachkit.support.errors import InputError, short_traceback

FORMULA = "body_mass_g ~ flipper_length_mm + bill_length_mm + sex + island"
MALE_ON_DREAM = {"flipper_length_mm": 180, "bill_length_mm": 40, "sex": "male", "island": "Dream"}
MOST_TERMS = 8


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
    presets = presets_for(controls, design, used)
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
        title="95% intervals", xlabel=short(across or "prediction"), ylabel=short(fit.response)
    )
    plot.set(
        xlim=span(x, pad=0.33), ylim=span(fit.y, fit.fitted - spread, fit.fitted + spread, pad=0.22)
    )
    plot.text(0.02, 0.95, "▮ for the mean", color=BLUE, transform=plot.transAxes)
    plot.text(0.02, 0.88, "▮ for one new case", color=GREEN, transform=plot.transAxes)
    for_one = moving(plot, "prediction interval", color=GREEN, linewidth=5)
    for_mean = moving(plot, "confidence interval", color=BLUE, linewidth=11)
    point = moving(
        plot,
        "prediction",
        "o",
        color="white",
        markeredgecolor="black",
        markeredgewidth=1.2,
        markersize=5,
    )
    flag = moving_text(
        plot,
        "flag",
        0.99,
        0.03,
        color=VERMILION,
        weight="bold",
        ha="right",
        transform=plot.transAxes,
    )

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
        if leverage(X, fit.qr)[0] > most_leverage * (1 + 1e-9):
            doubts.append("Extrapolating: each value was seen, but never so unusual a mix.")
        doubt = f" {doubts[0]}" if doubts else ""
        flag.set_text("Outside the data" if doubt or np.isnan(centre) else "")
        if np.isnan(centre):
            return "No prediction: the formula cannot be worked out for these values."
        return (
            f"Predicted {fit.response}: {number(centre, 5)}. The 95% interval is "
            f"{_between(mean)} for the mean of such cases, and {_between(one)} for one of them."
            + doubt
            + sample_note(len(rows), fit.nobs)
        )

    return Explorer(
        "A prediction, term by term", figure, update, controls=controls, presets=presets
    )


def _between(ends: Floats) -> str:
    return " to ".join(map(number, ends))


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
