"""The text of `fit.summary()`: the call, the notes, then what R prints."""

import math
import textwrap
from typing import Any

import numpy as np

from teachkit.model import notes, r_format
from teachkit.model.estimates import Estimates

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
    remarks = [_bullet(note) for note in notes.about(fit)]
    unequal = fit.weights is not None and bool(np.ptp(fit.weights))
    sections = [
        ["Call:", fit.call],
        ["Notes:", *remarks] if remarks else [],
        [f"{'Weighted ' * unequal}Residuals:", *_residuals(fit)],
        _coefficients(fit),
        _overall(fit),
    ]
    return Summary("\n\n".join("\n".join(lines) for lines in sections if lines))


def _bullet(note: str) -> str:
    line = f"- {note}"
    if len(line) <= _NOTE_WIDTH:
        return line
    return textwrap.fill(line, _NOTE_WIDTH, subsequent_indent="  ", break_on_hyphens=False)


def _residuals(fit: Estimates) -> list[str]:
    if fit.df_residual == 0:
        return [f"ALL {fit.nobs} residuals are 0: no residual degrees of freedom!"]
    residuals = fit.solution.residuals
    if fit.weights is not None:  # R counts the rows of weight 0 here
        residuals = fit.residuals.to_numpy() * np.sqrt(fit.weights)
    if fit.df_residual <= 5:
        headings, values = list(map(str, fit.rows)), residuals.tolist()
    else:
        headings = ["Min", "1Q", "Median", "3Q", "Max"]
        values = np.quantile(residuals, [0, 0.25, 0.5, 0.75, 1]).tolist()
        if largest := max(map(abs, values)):  # hide what is mere rounding beside the largest
            values = [round(v, max(0, math.floor(5.5 - math.log10(largest)))) for v in values]
    cells = r_format.numbers(values, 4)
    width = max(map(len, headings + cells))
    return [" ".join(text.rjust(width) for text in line) for line in (headings, cells)]


def _coefficients(fit: Estimates) -> list[str]:
    kept = fit.qr.kept.tolist()
    estimate, std_error, t, p = fit.estimates[:, kept].tolist()
    # Estimates and standard errors share their decimals, set by the smallest of them.
    both = estimate + std_error
    smallest = min([abs(value) for value in both if 0 < abs(value) < math.inf], default=1)
    decimals = max(1, 3 - math.floor(math.log10(smallest)))
    shown = r_format.numbers([round(value, decimals) for value in both], 4)
    widest = max(map(len, shown))
    shown = [cell.rjust(widest) for cell in shown]
    columns = {
        "Estimate": shown[: fit.rank],
        "Std. Error": shown[fit.rank :],
        "t value": r_format.numbers([round(value, 3) for value in t], 4),
        "Pr(>|t|)": r_format.p_values(p, 3),
    }
    name_width = max(map(len, fit.names))
    lines = [name.ljust(name_width) for name in ["", *fit.names]]
    for heading, cells in columns.items():
        width, cell_of = max(map(len, [heading, *cells])), dict(zip(kept, cells, strict=True))
        column = [heading, *[cell_of.get(j, "NA") for j in range(len(fit.names))]]
        lines = [f"{line} {cell.rjust(width)}" for line, cell in zip(lines, column, strict=True)]
    for j, value in zip(kept, p, strict=True):
        lines[j + 1] += next((f" {stars}" for limit, stars in _STARS if value <= limit), "")
    title = f"Coefficients, with {fit.se} standard errors:" if fit.se else "Coefficients:"
    if aliased := len(fit.names) - fit.rank:
        title += f" ({aliased} not defined because of singularities)"
    return [title, *lines, *(["---", _LEGEND] if any(value < 0.1 for value in p) else [])]


def _overall(fit: Estimates) -> list[str]:
    [sigma] = r_format.numbers([float(f"{fit.sigma:.4g}")], 4)
    lines = [f"Residual standard error: {sigma} on {fit.df_residual} degrees of freedom"]
    if dropped := fit.design.n_given - len(fit.rows) if fit.design else 0:
        lines.append(f"  ({dropped} observation{'s' * (dropped > 1)} deleted due to missingness)")
    if fit.df_model:
        r_squared, adjusted, f = (
            r_format.statistic(value).rjust(5)
            for value in (fit.r_squared, fit.adj_r_squared, fit.f_statistic)
        )
        p = r_format.p_values([fit.f_p_value], 4)[0].replace("NaN", "NA")
        lines.append(f"Multiple R-squared:  {r_squared},\tAdjusted R-squared:  {adjusted}")
        lines.append(f"F-statistic: {f} on {fit.df_model} and {fit.df_residual} DF,  p-value: {p}")
    return lines
