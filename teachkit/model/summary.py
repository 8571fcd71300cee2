"""The text of `fit.summary()`: the call, the notes, then what R prints."""

import math
import textwrap
from typing import Any

import numpy as np

from teachkit.model import notes, r_format
from teachkit.model.estimates import Estimates
from teachkit.support.arrays import Floats

_STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, "."))
_LEGEND = "Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1"
_NOTE_WIDTH = 88


class Summary(str):
    """Text that a notebook shows as it is, without quotes, and never as HTML."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def summarise(fit: Estimates) -> Summary:
    """Return the whole summary."""
    sections = [["Call:", fit.call]]
    if remarks := notes.about(fit):
        sections.append(["Notes:", *map(_bullet, remarks)])
    sections += [_residuals(fit), _coefficients(fit), _overall(fit)]
    return Summary("\n\n".join(["\n".join(lines) for lines in sections]))


def _bullet(note: str) -> str:
    line = f"- {note}"
    if len(line) <= _NOTE_WIDTH:
        return line
    return textwrap.fill(line, _NOTE_WIDTH, subsequent_indent="  ", break_on_hyphens=False)


def _residuals(fit: Estimates) -> list[str]:
    weights_vary = fit.weights is not None and np.ptp(fit.weights) > 0
    title = "Weighted Residuals:" if weights_vary else "Residuals:"
    if fit.df_residual == 0:
        return [title, f"ALL {fit.nobs} residuals are 0: no residual degrees of freedom!"]
    residuals = fit.solution.residuals
    if fit.weights is not None:  # R counts the rows of weight 0 here
        residuals = fit.residuals.to_numpy() * np.sqrt(fit.weights)
    if fit.df_residual <= 5:
        headings, values = list(map(str, fit.rows)), residuals.tolist()
    else:
        headings, values = ["Min", "1Q", "Median", "3Q", "Max"], _five_numbers(residuals)
    cells = r_format.numbers(values, 4)
    width = max(map(len, headings + cells))
    return [
        title,
        " ".join(_right_aligned(headings, width)),
        " ".join(_right_aligned(cells, width)),
    ]


def _five_numbers(residuals: Floats) -> list[float]:
    """Return the extremes and quartiles, rounded so that mere noise beside the largest is 0."""
    values = _quartiles(residuals)
    largest = max(map(abs, values))
    if largest == 0:
        return values
    decimals = max(0, math.floor(5.5 - math.log10(largest)))  # about five digits of the largest
    return [round(value, decimals) for value in values]


def _quartiles(values: Floats) -> list[float]:
    """Give what np.quantile does at 0, 0.25, ... 1. It takes a tenth of a small fit's time."""
    ordered = np.sort(values)
    quartiles = []
    for share in (0, 0.25, 0.5, 0.75, 1):
        place = share * (len(ordered) - 1)
        below, above = ordered[math.floor(place)], ordered[math.ceil(place)]
        quartiles.append(float(below + (above - below) * (place % 1)))
    return quartiles


def _coefficients(fit: Estimates) -> list[str]:
    estimate, std_error, t, p = fit.estimates[:, fit.qr.kept].tolist()
    both = _with_shared_decimals(estimate + std_error)
    columns = [
        ["Estimate", *both[: len(estimate)]],
        ["Std. Error", *both[len(estimate) :]],
        ["t value", *r_format.numbers([round(value, 3) for value in t], 4)],
        ["Pr(>|t|)", *r_format.p_values(p, 3)],
    ]
    stars = ["", *map(_stars, p)]
    aliased = fit.qr.aliased.tolist()
    for j in aliased:  # each goes back in its place; the headings are line 0
        for column in columns:
            column.insert(j + 1, "NA")
        stars.insert(j + 1, "")

    name_width = max(map(len, fit.names))
    names = [name.ljust(name_width) for name in ["", *fit.names]]
    columns = [_right_aligned(column, max(map(len, column))) for column in columns]
    lines = [" ".join(cells).rstrip() for cells in zip(names, *columns, stars, strict=True)]
    if any(value < 0.1 for value in p):
        lines += ["---", _LEGEND]
    title = f"Coefficients, with {fit.se} standard errors:" if fit.se else "Coefficients:"
    if aliased:
        title += f" ({len(aliased)} not defined because of singularities)"
    return [title, *lines]


def _with_shared_decimals(values: list[float]) -> list[str]:
    """Write estimates and standard errors alike, with decimals for four digits of the smallest."""
    smallest = min([abs(value) for value in values if 0 < abs(value) < math.inf], default=1)
    decimals = max(1, 3 - math.floor(math.log10(smallest)))
    cells = r_format.numbers([round(value, decimals) for value in values], 4)
    return _right_aligned(cells, max(map(len, cells)))


def _right_aligned(cells: list[str], width: int) -> list[str]:
    return [cell.rjust(width) for cell in cells]


def _stars(p: float) -> str:
    for limit, stars in _STARS:
        if p <= limit:
            return stars
    return ""


def _overall(fit: Estimates) -> list[str]:
    sigma = r_format.numbers([float(f"{fit.sigma:.4g}")], 4)[0]
    lines = [f"Residual standard error: {sigma} on {fit.df_residual} degrees of freedom"]
    if fit.design and fit.design.n_dropped > 0:
        noun = "observation" if fit.design.n_dropped == 1 else "observations"
        lines.append(f"  ({fit.design.n_dropped} {noun} deleted due to missingness)")
    if fit.df_model > 0:
        r_squared = r_format.statistic(fit.r_squared).rjust(5)
        adjusted = r_format.statistic(fit.adj_r_squared).rjust(5)
        f = r_format.statistic(fit.f_statistic).rjust(5)
        p = r_format.p_values([fit.f_p_value], 4)[0].replace("NaN", "NA")
        lines.append(f"Multiple R-squared:  {r_squared},\tAdjusted R-squared:  {adjusted}")
        lines.append(f"F-statistic: {f} on {fit.df_model} and {fit.df_residual} DF,  p-value: {p}")
    return lines
