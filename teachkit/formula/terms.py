"""Expand a formula's right side into terms: a*b becomes a, b and a:b."""

import functools
import operator
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from teachkit.formula.syntax import Node, name_node
from teachkit.support.errors import InputError
from teachkit.support.limits import MAX_TERMS

# While expanding, a term is an integer with one bit set for each variable in it,
# and a dict serves as a set that keeps its order.
_Terms = dict[int, None]
_MAX_STEPS = 200 * MAX_TERMS


class Expansion(NamedTuple):
    terms: list[tuple[Node, ...]]  # main effects first, then pairs, and so on
    has_intercept: bool
    mentioned: list[Node]  # every variable, even those that were subtracted
    remarks: list[str]  # on parts of the formula that had no effect


def expand(response: Node | None, right: Node, column_names: Sequence[str]) -> Expansion:
    """Return the terms in R's order, each with its variables in order of first mention."""
    expander = _Expander(response, column_names)
    terms = expander.terms(right, adding=True)
    if response is not None and 1 in terms:
        del terms[1]
        expander.remarks.append(f"{response.text} is the response, so it is not also a covariate.")
    variables = expander.variables
    ordered = [_members(term, variables) for term in sorted(terms, key=int.bit_count)]
    return Expansion(ordered, expander.has_intercept, variables, expander.remarks)


def _members(term: int, variables: list[Node]) -> tuple[Node, ...]:
    members = []
    while term:
        lowest_bit = term & -term
        members.append(variables[lowest_bit.bit_length() - 1])
        term ^= lowest_bit
    return tuple(members)


class _Expander:
    def __init__(self, response: Node | None, column_names: Sequence[str]) -> None:
        self.response, self.column_names = response, column_names
        self.variables: list[Node] = []
        self.bits: dict[str, int] = {}
        self.has_intercept = True
        self.remarks: list[str] = []
        self.steps = 0
        if response is not None:
            self.bit(response)

    def bit(self, variable: Node) -> int:
        if variable.text not in self.bits:
            self.bits[variable.text] = 1 << len(self.variables)
            self.variables.append(variable)
        return self.bits[variable.text]

    def terms(self, node: Node, adding: bool) -> _Terms:
        if node.kind in ("name", "call") or (node.kind == "unary" and node.value == "!"):
            return {self.bit(node): None}
        if node.kind == "dot":
            taken = self.response.names() if self.response else []
            others = (name for name in self.column_names if name not in taken)
            return self.extend({}, (self.bit(name_node(name)) for name in others))
        if node.kind == "constant":
            if isinstance(node.value, str):
                raise InputError(
                    f"{node.text} is in quotes, so it is text and not a column.\n"
                    f"Write it as {name_node(node.value).text}."
                )
            if node.value not in (0, 1):
                raise InputError(
                    f"The number {node.text} cannot be a term: only 0 and 1 can, to drop or keep "
                    "the intercept.\nPut arithmetic inside I(), as in I(2 * x)."
                )
            self.has_intercept = adding == (node.value == 1)
            return {}
        if node.kind == "chain":
            return self.chain(node, adding)
        subtracted = node.value == "-"
        inner = self.terms(node.parts[0], adding != subtracted)
        return {} if subtracted else inner

    def chain(self, node: Node, adding: bool) -> _Terms:
        if node.value[0] not in ("+", "-", "*", "/", ":", "%in%", "^"):
            raise InputError(
                f"{node.value[0]} does not join terms; + does, as in y ~ a + b. To use its result "
                "as a covariate, put that part inside I(), as in I(x > 5).\n"
                "Random effects such as (1 | group) are not supported; add group as a factor."
            )
        left = self.terms(node.parts[0], adding)
        for sign, part in zip(node.value, node.parts[1:], strict=True):
            if sign == "^":
                if len(left) == 1:
                    self.remarks.append(
                        f"Outside I(), {node.text} is just {node.parts[0].text}. "
                        f"For the power, write I({node.text})."
                    )
                return self.power(left, part)
            right = self.terms(part, adding != (sign == "-"))
            if sign == "+":
                self.extend(left, right)
            elif sign == "-":
                for term in right:
                    left.pop(term, None)
            elif left and right:
                left = self.combine(sign, left, right)
            else:
                raise InputError(
                    f"In {node.text}, {sign} needs a covariate on each side.\n"
                    f"If you mean arithmetic, write I({node.text})."
                )
        return left

    def combine(self, sign: str, left: _Terms, right: _Terms) -> _Terms:
        if sign == "%in%":
            return self.cross({}, left, [functools.reduce(operator.or_, right)])
        if sign == "/":
            return self.cross(dict(left), [functools.reduce(operator.or_, left)], right)
        return self.cross(left | right if sign == "*" else {}, left, right)

    def power(self, base: _Terms, exponent: Node) -> _Terms:
        order = exponent.value
        if not (isinstance(order, float) and order >= 1 and order.is_integer()):
            raise InputError(
                f"Outside I(), ^ crosses terms, and needs a whole number, not {exponent.text}.\n"
                f"To raise a column to a power, write I(x^{exponent.text})."
            )
        result = base
        for _ in range(min(int(order), len(base)) - 1):
            result = self.cross({}, base, result)
        return result

    def cross(self, terms: _Terms, left: Iterable[int], right: Iterable[int]) -> _Terms:
        return self.extend(terms, (a | b for a in left for b in right))

    def extend(self, terms: _Terms, more: Iterable[int]) -> _Terms:
        for term in more:
            terms[term] = None
            self.steps += 1
            if len(terms) > MAX_TERMS or self.steps > _MAX_STEPS:
                raise InputError(
                    f"The formula expands past the limit of {MAX_TERMS:,} terms.\n"
                    "Use fewer interactions: (a + b + c)^2 stops at pairs."
                )
        return terms
