"""The functions that a formula may call. Each takes its arguments under R's names."""

import functools
import inspect
from collections.abc import Callable

import numpy as np

from teachkit.formula import polynomials
from teachkit.formula.columns import (
    Column,
    Kind,
    as_factor,
    levels_in_use,
    merge_namesakes,
    with_any_levels,
    with_levels,
    with_reference,
)
from teachkit.formula.evaluate import CHOOSE_REFERENCE, Evaluator
from teachkit.formula.syntax import Node
from teachkit.formula.tokens import pasteable_level
from teachkit.support.arrays import Floats, require_size
from teachkit.support.errors import InputError, counted, did_you_mean, listing
from teachkit.support.limits import MAX_POLY_DEGREE

Function = Callable[..., Column]  # of the evaluator, and then a Node for each argument

# What to say of a function that people expect, and a formula here does not have.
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


def call(evaluator: Evaluator, node: Node) -> Column:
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
    return function(evaluator, **_match_arguments(node, function))


def _match_arguments(node: Node, function: Function) -> dict[str, Node]:
    """Name every argument. As in R, unnamed ones fill whichever places the named ones leave."""
    required, optional = _parameters(function)
    arguments, unnamed = {}, []
    for keyword, part in zip(node.keywords, node.parts, strict=True):
        if keyword:
            arguments[keyword.replace(".", "_")] = part  # R's na.rm is na_rm here
        else:
            unnamed.append(part)
    places_left = [name for name in required + optional if name not in arguments]
    arguments.update(zip(places_left, unnamed, strict=False))

    has_extra = len(arguments) < len(node.parts)  # too many, or one name twice
    has_unknown = any(name not in required + optional for name in arguments)
    lacks_one = any(name not in arguments for name in required)
    if has_extra or has_unknown or lacks_one:
        usage = ", ".join(required + [f"{name} = ..." for name in optional]).replace("_", ".")
        raise InputError(f"Cannot read {node.text}: write it as {node.value}({usage}).")
    return arguments


@functools.cache
def _parameters(function: Function) -> tuple[list[str], list[str]]:
    """Return the names of a function's required and optional parameters, after the evaluator."""
    parameters = list(inspect.signature(function).parameters.values())[1:]
    required = [each.name for each in parameters if each.default is each.empty]
    optional = [each.name for each in parameters if each.default is not each.empty]
    return required, optional


def _as_is(evaluator: Evaluator, x: Node) -> Column:
    return evaluator.value(x)


def _elementwise(numpy_function: Callable[[Floats], Floats]) -> Function:
    def function(evaluator: Evaluator, x: Node) -> Column:
        return Column("number", numpy_function(evaluator.numbers(x)))

    return function


def _log(evaluator: Evaluator, x: Node, base: Node | None = None) -> Column:
    natural = np.log(evaluator.numbers(x))
    if base is None:
        return Column("number", natural)
    return Column("number", natural / np.log(evaluator.numbers(base)))


def _without_missing(evaluator: Evaluator, x: Node) -> Floats:
    """Return the values from which a mean, a spread or a polynomial is learnt."""
    values = np.atleast_1d(evaluator.numbers(x))
    if np.isinf(values).any():
        raise InputError(f"{x.text} has infinite values. Correct or remove those rows first.")
    if np.isnan(values).all():
        raise InputError(f"No rows are left to fit: {x.text} is missing in every row.")
    return values[~np.isnan(values)]


def _spread_about(centre: float, values: Floats) -> float:
    """Return the standard deviation, if the centre is the mean."""
    deviations = values - centre
    return float(np.sqrt(deviations @ deviations / max(1, len(values) - 1)))


def _mean(evaluator: Evaluator, x: Node, na_rm: Node | None = None) -> Column:
    def learn() -> float:
        return float(_without_missing(evaluator, x).mean())

    _refuse_keeping_missing(evaluator, na_rm)
    return Column("number", np.array(evaluator.remember(f"mean({x.text})", learn)))


def _sd(evaluator: Evaluator, x: Node, na_rm: Node | None = None) -> Column:
    def learn() -> float:
        values = _without_missing(evaluator, x)
        return _spread_about(values.mean(), values)

    _refuse_keeping_missing(evaluator, na_rm)
    return Column("number", np.array(evaluator.remember(f"sd({x.text})", learn)))


def _refuse_keeping_missing(evaluator: Evaluator, na_rm: Node | None) -> None:
    if na_rm is not None and evaluator.one_number(na_rm) == 0:
        raise InputError("mean() and sd() always skip missing values. Leave out na.rm = FALSE.")


def _scale(
    evaluator: Evaluator, x: Node, center: Node | None = None, scale: Node | None = None
) -> Column:
    def chosen(setting: Node | None, if_true: float, if_false: float) -> float:
        """Each setting is a number to use, or TRUE (the default), or FALSE."""
        if setting is None:
            return if_true
        value = evaluator.one_number(setting)
        if evaluator.value(setting).kind == "number":
            return value
        return if_true if value else if_false

    def learn() -> tuple[float, float]:
        values = _without_missing(evaluator, x)
        middle = chosen(center, if_true=values.mean(), if_false=0)
        spread = chosen(scale, if_true=_spread_about(middle, values), if_false=1)
        if spread == 0:
            raise InputError(f"Cannot scale {x.text}: it never varies. Leave it out of the model.")
        return middle, spread

    middle, spread = evaluator.remember(f"scale({x.text}, {center}, {scale})", learn)
    return Column("number", (evaluator.numbers(x) - middle) / spread)


def _poly(
    evaluator: Evaluator, x: Node, degree: Node | None = None, raw: Node | None = None
) -> Column:
    values = np.atleast_1d(evaluator.numbers(x))
    asked = 1.0 if degree is None else evaluator.one_number(degree)
    if not asked.is_integer() or not 1 <= asked <= MAX_POLY_DEGREE:
        raise InputError(
            f"poly()'s degree must be a whole number from 1 to the limit of {MAX_POLY_DEGREE}, "
            f"not {asked:g}."
        )
    highest = int(asked)
    require_size(len(values), highest)

    def learn() -> polynomials.Recipe:
        return polynomials.learn(_without_missing(evaluator, x), highest, x.text)

    if raw is not None and evaluator.one_number(raw):
        columns = np.array([values**power for power in range(1, highest + 1)]).T
    else:
        recipe = evaluator.remember(f"poly({x.text}, {highest})", learn)
        columns = polynomials.apply(values, recipe)
    return Column("number", columns if highest > 1 else columns[:, 0])


def _factor(
    evaluator: Evaluator, x: Node, levels: Node | None = None, labels: Node | None = None
) -> Column:
    factor = as_factor(evaluator.categories(x), x.text)
    if levels is None and labels is None:
        return factor
    present = levels_in_use(factor)
    if levels is None:
        order = evaluator.remember(f"levels({x.text})", lambda: present)
    else:
        order = evaluator.listed_levels(levels)
    names = order if labels is None else evaluator.listed_levels(labels)
    if len(names) != len(order) or len(set(order)) != len(order):
        raise InputError(
            f"factor() needs each level of {x.text} once, and one label for each, but has "
            f"{counted(len(order), 'level')} ({listing(order)}) and {counted(len(names), 'label')}."
        )
    _refuse_unlisted_values(x, present, order, evaluator.fitting)
    return merge_namesakes(Column("factor", with_levels(factor, order).values, names))


def _refuse_unlisted_values(x: Node, present: list[str], listed: list[str], fitting: bool) -> None:
    unlisted = set(present) - set(listed)
    if not unlisted:
        return
    # In a fit, leaving a level out drops its rows, as in R. But if one that is listed never
    # occurs, it is more likely to be a misspelling.
    if fitting and set(listed).issubset(present):
        return
    value = min(unlisted)
    raise InputError(
        f"{x.text} has the value {value!r}, which is not among the levels "
        f"{listing(listed)}.{did_you_mean(value, listed)}"
    )


def _relevel(evaluator: Evaluator, x: Node, ref: Node) -> Column:
    factor = as_factor(evaluator.categories(x), x.text)
    if not evaluator.fitting:  # the design knows the order, and new rows may lack the reference
        return factor
    wanted = evaluator.listed_levels(ref)
    if len(wanted) != 1:
        raise InputError(f"relevel() takes one reference level, not {ref.text}.")
    reference = wanted[0]
    if evaluator.value(ref).kind == "number":
        level_at = {str(i): level for i, level in enumerate(factor.levels, start=1)}
        if reference not in level_at:
            raise InputError(
                f"ref = {ref.text} asks for a level by its position, as in R, but {x.text} has "
                f"{counted(len(factor.levels), 'level')}.\n"
                f"To name one, use quotes: {pasteable_level(reference)}."
            )
        reference = level_at[reference]
    return with_reference(factor, reference, x.text)


def _ifelse(evaluator: Evaluator, test: Node, yes: Node, no: Node) -> Column:
    condition = evaluator.numbers(test)
    evaluator.refuse_unquoted_level(yes)
    evaluator.refuse_unquoted_level(no)
    a, b = evaluator.one_column(yes), evaluator.one_column(no)
    if a.is_numeric and b.is_numeric:
        values = np.where(condition, a.values, b.values)
        kinds = {branch.kind for branch in (a, b) if not branch.missing().all()}  # NA has no say
        kind: Kind = "logical" if kinds == {"logical"} else "number"
        return Column(kind, np.where(np.isnan(condition), np.nan, values))
    a, b = with_any_levels(a, yes.text), with_any_levels(b, no.text)
    levels = list(dict.fromkeys([*a.levels, *b.levels]))
    codes = np.where(condition, with_levels(a, levels).values, with_levels(b, levels).values)
    return Column("text", np.where(np.isnan(condition), -1, codes), levels)


FUNCTIONS: dict[str, Function] = {
    "I": _as_is,
    "log": _log,
    "log2": _elementwise(np.log2),
    "log10": _elementwise(np.log10),
    "log1p": _elementwise(np.log1p),
    "exp": _elementwise(np.exp),
    "sqrt": _elementwise(np.sqrt),
    "abs": _elementwise(np.abs),
    "sin": _elementwise(np.sin),
    "cos": _elementwise(np.cos),
    "mean": _mean,
    "sd": _sd,
    "scale": _scale,
    "poly": _poly,
    "factor": _factor,
    "as.factor": _factor,
    "relevel": _relevel,
    "ifelse": _ifelse,
}
