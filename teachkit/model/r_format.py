"""Write groups of numbers as R's summaries do: with shared decimals, or all in e-notation."""

import math
from collections.abc import Sequence

_EPSILON = 2.0**-52


def numbers(values: Sequence[float], digits: int) -> list[str]:
    """Give every value at least `digits` significant digits, in the narrower notation.

    >>> numbers([1.5, 100.25, 0.012346], 4), numbers([1e-8, 123.0], 4)
    (['1.50000', '100.25000', '0.01235'], ['1.00e-08', '1.23e+02'])
    """
    known = [value for value in values if value and math.isfinite(value)] or [0.0]
    in_e_notation = f"%.{digits - 1}e"
    parts = [(in_e_notation % abs(value)).split("e") for value in known]
    needed = [len(mantissa.rstrip("0")) - 1 for mantissa, _ in parts]
    exponents = [int(power) for _, power in parts]
    decimals = max(0, *[count - power - 1 for count, power in zip(needed, exponents, strict=True)])
    significant, least = max(1, *needed), min(known)
    fixed_width = max(len(f"{least:.{decimals}f}"), len(f"{max(known):.{decimals}f}"))
    exponent_width = 5 if max(exponents) > 99 or min(exponents) < -99 else 4
    e_width = (least < 0) + significant + (significant > 1) + exponent_width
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
    shown: dict[float, str] = {}
    for group in filter(None, [ordinary, tiny]):
        shown |= zip(group, numbers(group, digits), strict=True)
    floor = "< 2.2e-16"
    if digits < 4:
        floor = "< 2e-16" if any(len(text) > 6 for text in shown.values()) else "<2e-16"
    return [shown.get(p, floor if p < _EPSILON else "NaN") for p in values]
