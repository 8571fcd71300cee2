"""Write groups of numbers as R's summaries do: with shared decimals, or all in e-notation."""

import math
from collections.abc import Sequence

_EPSILON = 2.0**-52


def numbers(values: Sequence[float], digits: int) -> list[str]:
    """Give every value at least `digits` significant digits, in the narrower notation.

    >>> numbers([1.5, 100.25, 0.012346], 4), numbers([1e-8, 123.0], 4)
    (['1.50000', '100.25000', '0.01235'], ['1.00e-08', '1.23e+02'])
    """
    whole = significant = 1
    decimals = negative = long_exponent = 0
    for value in values:
        if not value or not math.isfinite(value):
            continue
        mantissa, _, power = f"{abs(value):.{digits - 1}e}".partition("e")
        exponent, needed = int(power), max(1, len(mantissa.rstrip("0")) - 1)
        if exponent > 0 and abs(value) < 10.0**exponent - 0.5 / 10 ** max(0, digits - exponent):
            exponent -= 1  # 99999 rounds to 1e+05, yet written in full it has five digits
        whole = max(whole, (value < 0) + max(1, exponent + 1))
        decimals = max(decimals, needed - exponent - 1)
        significant = max(significant, needed)
        negative |= value < 0
        long_exponent |= len(power) > 3
    fixed_width = whole + decimals + (decimals > 0)
    e_width = negative + significant + (significant > 1) + 4 + long_exponent
    layout = f".{decimals}f" if fixed_width <= e_width else f".{significant - 1}e"
    return [format(v + 0.0, layout) if math.isfinite(v) else statistic(v) for v in values]


def statistic(value: float) -> str:
    """Write one number to four significant digits."""
    return f"{value:.4g}".replace("nan", "NaN").replace("inf", "Inf")


def p_values(values: Sequence[float], digits: int) -> list[str]:
    """Write ordinary p-values together, tiny ones together, and the rest as "< 2e-16".

    >>> p_values([0.5, 0.0123, 3e-9, 1e-30], 3)
    ['0.5000', '0.0123', '3e-09', '<2e-16']
    """
    ordinary = [p for p in values if p >= 1e-4]
    tiny = [p for p in values if _EPSILON <= p < 1e-4]
    shown = dict(zip(ordinary, numbers(ordinary, digits), strict=True))
    shown |= zip(tiny, numbers(tiny, digits), strict=True)
    floor = "< 2.2e-16"
    if digits < 4:
        floor = "< 2e-16" if any(len(text) > 6 for text in shown.values()) else "<2e-16"
    return [shown.get(p, floor if p < _EPSILON else "NaN") for p in values]
