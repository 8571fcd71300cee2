"""The functions that a formula may call. Each takes its arguments under R's names."""

import functools
import inspect
from collections.abc import Callable

import numpy as np

from teachkit.formula import polynomials
from teachkit.formula.columns import (
    Column,
    as_factor,
    as_labels,
    levels_in_use,
    with_levels,
    with_reference,
)
from teachkit.formula.evaluate import CHOOSE_REFERENCE, Evaluator
from teachkit.formula.syntax import Node
from teachkit.support.arrays import Floats, require_size
from teachkit.support.errors import InputError, counted, did_you_mean, listing
from teachkit.support.limits import MAX_POLY_DEGREE

_INSTEAD = {
    "offset": "Subtract it from the response instead, as in I(y - z) ~ x.",
    "cbind": "Fit one response at a time.",
    "cut": "Make the groups with pd.cut as a new column first.",
    "interaction": "Write a:b instead.",
    "ordered": "Use factor(), with levels = c(...) to set the order.",
    "c": "It only lists values, in factor(x, levels = c(...)) or I(x %in% c(...)).",
    "Q": "Put the name in backticks instead: `hours studied`.",
    "ln": "The natural logarithm is log().",
    **dict.fromkeys(
        "Treatment Sum Helmert contr.treatment contr.sum contr.helmert contr.poly".split(),
        f"Every factor gets dummies. {CHOOSE_REFERENCE}",
    ),
    **dict.fromkeys(["bs", "ns", "s"], "For a curve, try poly(x, 3)."),
    **dict.fromkeys(["power", "pow", "square"], "Write a power as I(x^2)."),
    **dict.fromkeys(["center", "standardize"], "Use scale(x), or I(x - mean(x))."),
}


def call(ev: Evaluator, node: Node) -> Column:
    """Evaluate a function call, or refuse it by name."""
    if node.value not in FUNCTIONS:
        advice = _INSTEAD.get(node.value) or (
            "Work the values out as a new column of the table first."
            + did_you_mean(node.value, FUNCTIONS)
        )
        raise InputError(
            f"{node.value}() cannot be used in a formula here. {advice}\n"
            f"The functions are {listing(FUNCTIONS, most=99, quote=False)}."
        )
    function = FUNCTIONS[node.value]
    required, allowed = _arguments(function)
    keywords = [keyword.replace(".", "_") for keyword in node.keywords]
    named = {keyword: part for keyword, part in zip(keywords, node.parts, strict=True) if keyword}
    unnamed = [part for keyword, part in zip(keywords, node.parts, strict=True) if not keyword]
    # As in R, unnamed arguments fill whichever places the named ones leave.
    given = named | dict(zip([a for a in allowed if a not in named], unnamed, strict=False))
    if len(given) != len(node.parts) or not set(required) <= set(given) <= set(allowed):
        shown = [a.replace("_", ".") + ("" if a in required else " = ...") for a in allowed]
        raise InputError(f"Cannot read {node.text}: write it as {node.value}({', '.join(shown)}).")
    return function(ev, **given)


@functools.cache
def _arguments(function: Callable[..., Column]) -> tuple[list[str], list[str]]:
    parameters = list(inspect.signature(function).parameters.values())[1:]
    return [p.name for p in parameters if p.default is p.empty], [p.name for p in parameters]


def _known(ev: Evaluator, x: Node) -> Floats:
    values = np.atleast_1d(ev.numbers(x))
    if np.isinf(values).any():
        raise InputError(f"{x.text} has infinite values. Correct or remove those rows first.")
    if np.isnan(values).all():
        raise InputError(f"No rows are left to fit: {x.text} is missing in every row.")
    return values[~np.isnan(values)]


def _elementwise(function: Callable[[Floats], Floats]) -> Callable[[Evaluator, Node], Column]:
    return lambda ev, x: Column("number", function(ev.numbers(x)))


def _log(ev: Evaluator, x: Node, base: Node | None = None) -> Column:
    natural = np.log(ev.numbers(x))
    return Column("number", natural if base is None else natural / np.log(ev.numbers(base)))


def _mean(ev: Evaluator, x: Node, na_rm: Node | None = None) -> Column:
    _require_skipping(ev, na_rm)
    return Column("number", ev.remember(f"mean({x.text})", lambda: np.array(_known(ev, x).mean())))


def _sd(ev: Evaluator, x: Node, na_rm: Node | None = None) -> Column:
    _require_skipping(ev, na_rm)
    spread = ev.remember(f"sd({x.text})", lambda: _spread(_known(ev, x) - _mean(ev, x).values))
    return Column("number", np.array(spread))


def _require_skipping(ev: Evaluator, na_rm: Node | None) -> None:
    if na_rm is not None and not ev.setting(na_rm):
        raise InputError("mean() and sd() always skip missing values. Leave out na.rm = FALSE.")


def _spread(deviations: Floats) -> float:
    return float(np.sqrt(deviations @ deviations / max(1, len(deviations) - 1)))


def _scale(ev: Evaluator, x: Node, center: Node | None = None, scale: Node | None = None) -> Column:
    def chosen(setting: Node | None, if_true: float, if_false: float) -> float:
        if setting is None:
            return if_true
        value = ev.setting(setting)
        return value if ev.value(setting).kind == "number" else if_true if value else if_false

    def learn() -> tuple[float, float]:
        known = _known(ev, x)
        middle = chosen(center, known.mean(), 0)
        if (spread := chosen(scale, _spread(known - middle), 1)) == 0:
            raise InputError(f"Cannot scale {x.text}: it never varies. Leave it out of the model.")
        return middle, spread

    middle, spread = ev.remember(f"scale{x.text, center, scale}", learn)
    return Column("number", (ev.numbers(x) - middle) / spread)


def _poly(ev: Evaluator, x: Node, degree: Node | None = None, raw: Node | None = None) -> Column:
    values = np.atleast_1d(ev.numbers(x))
    order = 1.0 if degree is None else ev.setting(degree)
    if not (order.is_integer() and 1 <= order <= MAX_POLY_DEGREE):
        raise InputError(
            f"poly()'s degree must be a whole number from 1 to the limit of {MAX_POLY_DEGREE}, "
            f"not {order:g}."
        )
    require_size(len(values), int(order))
    if raw is not None and ev.setting(raw):
        columns = np.array([values**power for power in range(1, int(order) + 1)]).T
    else:
        key = f"poly({x.text}, {order})"
        recipe = ev.remember(key, lambda: polynomials.learn(_known(ev, x), int(order), x.text))
        columns = polynomials.apply(values, recipe)
    return Column("number", columns if order > 1 else columns[:, 0])


def _factor(
    ev: Evaluator, x: Node, levels: Node | None = None, labels: Node | None = None
) -> Column:
    factor = as_factor(ev.labels(x), x.text)
    if levels is None and labels is None:
        return factor
    present = levels_in_use(factor._replace(values=np.atleast_1d(factor.values)))
    order = ev.constants(levels) if levels else ev.remember(f"levels({x.text})", lambda: present)
    names = ev.constants(labels) if labels else order
    if len(names) != len(order) or len(set(order)) != len(order):
        raise InputError(
            f"factor() needs each level of {x.text} once, and one label for each, but has "
            f"{counted(len(order), 'level')} ({listing(order)}) and {counted(len(names), 'label')}."
        )
    left_out, absent = set(present) - set(order), set(order) - set(present)
    # Leaving a level out drops its rows, as in R; beside a level that never occurs, it is a slip.
    if left_out and (absent or not ev.fitting):
        stray = min(left_out)
        raise InputError(
            f"{x.text} has the value {stray!r}, which is not among the levels "
            f"{listing(order)}.{did_you_mean(stray, order)}"
        )
    renamed = with_levels(factor, order)._replace(levels=names)
    return with_levels(renamed, list(dict.fromkeys(names)))


def _relevel(ev: Evaluator, x: Node, ref: Node) -> Column:
    factor = as_factor(ev.labels(x), x.text)
    if not ev.fitting:  # the design knows the order, and new rows need not include the reference
        return factor
    wanted = ev.constants(ref)
    if len(wanted) != 1:
        raise InputError(f"relevel() takes one reference level, not {ref.text}.")
    reference = wanted[0]
    if ev.value(ref).kind == "number":
        if reference not in map(str, range(1, len(factor.levels) + 1)):
            raise InputError(
                f"ref = {ref.text} asks for a level by its position, as in R, but {x.text} has "
                f'{counted(len(factor.levels), "level")}.\nTo name one, use quotes: "{ref.text}".'
            )
        reference = factor.levels[int(reference) - 1]
    return with_reference(factor, reference, x.text)


def _ifelse(ev: Evaluator, test: Node, yes: Node, no: Node) -> Column:
    condition, a, b = ev.numbers(test), ev.single(yes), ev.single(no)
    if a.is_numeric and b.is_numeric:
        values = np.where(np.isnan(condition), np.nan, np.where(condition, a.values, b.values))
        kinds = {c.kind for c in (a, b) if not c.missing().all()}
        return Column("logical" if kinds == {"logical"} else "number", values)
    a, b = as_labels(a, yes.text), as_labels(b, no.text)
    levels = list(dict.fromkeys([*a.levels, *b.levels]))
    codes = np.where(condition, with_levels(a, levels).values, with_levels(b, levels).values)
    return Column("text", np.where(np.isnan(condition), -1, codes), levels)


FUNCTIONS: dict[str, Callable[..., Column]] = {
    "I": lambda ev, x: ev.value(x),
    "log": _log,
    **{
        name: _elementwise(getattr(np, name))
        for name in ("log2", "log10", "log1p", "exp", "sqrt", "abs", "sin", "cos")
    },
    "mean": _mean,
    "sd": _sd,
    "scale": _scale,
    "poly": _poly,
    "factor": _factor,
    "as.factor": _factor,
    "relevel": _relevel,
    "ifelse": _ifelse,
}
