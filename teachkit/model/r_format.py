"""Write groups of numbers as R's summaries do: with shared decimals, or all in e-notation."""

import math
from collections.abc import Sequence

_EPSILON = 2.0**-52  # R shows no p-value below this


def numbers(values: Sequence[float], digits: int) -> list[str]:
    """Give every value at least `digits` significant digits, in the narrower notation.

    >>> numbers([1.5, 100.25, 0.012346], 4), numbers([1e-8, 123.0], 4)
    (['1.50000', '100.25000', '0.01235'], ['1.00e-08', '1.23e+02'])
    """
    nonzero = [value for value in values if value != 0 and math.isfinite(value)]
    layout = _shared_layout(nonzero, digits) if nonzero else "%.0f"
    # Adding 0.0 turns -0.0 into 0.0.
    return [layout % (v + 0.0) if math.isfinite(v) else statistic(v) for v in values]


def _shared_layout(values: list[float], digits: int) -> str:
    """Return a format such as "%.3f" or "%.2e" that shows all that each value needs."""
    in_e_notation = f"%.{digits - 1}e"
    decimals = 0  # needed in fixed notation
    mantissa_decimals = 0  # needed in e-notation
    for value in values:
        mantissa, _, exponent = (in_e_notation % abs(value)).partition("e")
        needed = len(mantissa.rstrip("0")) - len("1.")  # 1.250e+01 needs two, and 12.5 one
        if needed > mantissa_decimals:
            mantissa_decimals = needed
        if needed - int(exponent) > decimals:
            decimals = needed - int(exponent)
    fixed, scientific = f"%.{decimals}f", f"%.{mantissa_decimals}e"
    least, greatest = min(values), max(values)
    fixed_width = max(len(fixed % least), len(fixed % greatest))
    scientific_width = max(len(scientific % least), len(scientific % greatest))
    return fixed if fixed_width <= scientific_width else scientific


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
    text_of: dict[float, str] = {}
    for group in (ordinary, tiny):
        if group:
            text_of.update(zip(group, numbers(group, digits), strict=True))
    if digits >= 4:
        too_small = "< 2.2e-16"
    elif any(len(text) > len("<2e-16") for text in text_of.values()):
        too_small = "< 2e-16"
    else:
        too_small = "<2e-16"
    return [too_small if p < _EPSILON else text_of.get(p, "NaN") for p in values]
