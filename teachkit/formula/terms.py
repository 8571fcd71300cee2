"""Expand a formula's right side into terms: a*b becomes a, b and a:b."""

from collections.abc import Iterable
from typing import NamedTuple

from teachkit.formula.syntax import Node, name_node
from teachkit.formula.table import Table
from teachkit.formula.tokens import pasteable
from teachkit.support.errors import InputError
from teachkit.support.limits import MAX_EXPANSION_STEPS, MAX_TERMS

# While expanding, a term is a set of variables, each given by its number in order of first mention.
_Term = frozenset[int]
# A dict's keys serve as a set of terms that keeps its order.
_Terms = dict[_Term, None]


class Expansion(NamedTuple):
    terms: list[tuple[Node, ...]]  # main effects first, then pairs, and so on
    has_intercept: bool
    mentioned: list[Node]  # every variable, even those that were subtracted
    remarks: list[str]  # on parts of the formula that had no effect


def expand(response: Node | None, right: Node, table: Table) -> Expansion:
    """Return the terms in R's order, each with its variables in order of first mention."""
    expander = _Expander(response, table)
    terms = expander.terms(right, adding=True)
    if response is not None and expander.main_effect(response) in terms:
        del terms[expander.main_effect(response)]
        expander.remarks.append(f"{response.text} is the response, so it is not also a covariate.")
    ordered = []
    for term in sorted(terms, key=len):
        ordered.append(tuple([expander.variables[number] for number in sorted(term)]))
    return Expansion(ordered, expander.has_intercept, expander.variables, expander.remarks)


def refuse_offsets(response: Node | None, expansion: Expansion) -> None:
    """Refuse y ~ a + offset(z), and give the formula that fits the same model: I(y - z) ~ a."""
    if response is None:
        return
    offsets, others = [], []
    for term in expansion.terms:
        if len(term) == 1 and term[0].is_call_to("offset") and len(term[0].parts) == 1:
            offsets.append(term[0].parts[0])
        else:
            others.append(term)
    if not offsets:
        return
    left = " - ".join(_in_brackets_if_needed(part) for part in [response, *offsets])
    right = [":".join(variable.text for variable in term) for term in others]
    if not expansion.has_intercept:
        right.insert(0, "0")
    formula = f"I({left}) ~ {' + '.join(right) or '1'}"
    raise InputError(
        "offset() cannot be used in a formula here. Subtracting it from the response gives the "
        "same coefficients and residuals, and tk.anova can test that model against a larger one "
        "for the plain response. Add the offset back to any prediction.\n"
        f"Write it as\n  {pasteable(formula)}"
    )


def _in_brackets_if_needed(part: Node) -> str:
    return f"({part.text})" if part.kind in ("chain", "unary") else part.text


class _Expander:
    """Walks the tree, and notes on the way its variables and whether it keeps the intercept.

    `adding` is False on the right of a minus sign. It matters only to 0 and 1: + 0 and - 1 drop
    the intercept, and + 1 and - 0 keep it.
    """

    def __init__(self, response: Node | None, table: Table) -> None:
        self.response = response
        self.table = table
        self.variables: list[Node] = []
        self.number_of: dict[str, int] = {}  # each variable's place in that list, by its text
        self.has_intercept = True
        self.remarks: list[str] = []
        self.steps = 0
        if response is not None:
            self.main_effect(response)  # so that it is the first variable mentioned

    def main_effect(self, variable: Node) -> _Term:
        """Return the term that is this variable alone."""
        if variable.text not in self.number_of:
            self.number_of[variable.text] = len(self.variables)
            self.variables.append(variable)
        return frozenset([self.number_of[variable.text]])

    def terms(self, node: Node, adding: bool) -> _Terms:
        """Return the terms that any part of the right side stands for."""
        if node.kind == "chain":
            return self.chain(node, adding)
        if node.kind == "dot":
            return self.other_columns()
        if node.kind == "constant":
            self.choose_intercept(node, adding)
            return {}
        if node.kind == "unary" and node.value == "-":
            self.terms(node.parts[0], not adding)  # there is nothing before it to remove them from
            return {}
        if node.kind == "brackets" or (node.kind == "unary" and node.value == "+"):
            return self.terms(node.parts[0], adding)
        return {self.main_effect(node): None}

    def other_columns(self) -> _Terms:
        in_response = self.response.names() if self.response else []
        others = [name for name in self.table.names if name not in in_response]
        return self.add({}, (self.main_effect(name_node(name)) for name in others))

    def choose_intercept(self, constant: Node, adding: bool) -> None:
        if isinstance(constant.value, str):
            self.table.require(constant.value)
            raise InputError(
                f"{constant.text} is in quotes, so it is text and not a column.\n"
                f"Write it as {name_node(constant.value).text}."
            )
        if constant.value == 1:
            self.has_intercept = adding
        elif constant.value == 0:
            self.has_intercept = not adding
        else:
            raise InputError(
                f"The number {constant.text} cannot be a term: only 0 and 1 can, to drop or keep "
                "the intercept.\nPut arithmetic inside I(), as in I(2 * x)."
            )

    def chain(self, node: Node, adding: bool) -> _Terms:
        """Apply the chain's operators from left to right."""
        if node.value[0] == "^":
            return self.power(node, adding)
        if node.value[0] not in ("+", "-", "*", "/", ":", "%in%"):
            raise InputError(
                f"{node.value[0]} does not join terms; + does, as in y ~ a + b. To use its result "
                "as a covariate, put that part inside I(), as in I(x > 5).\n"
                "Random effects such as (1 | group) are not supported; add group as a factor."
            )
        terms = self.terms(node.parts[0], adding)
        for operator, part in zip(node.value, node.parts[1:], strict=True):
            if operator == "+":
                self.add(terms, self.terms(part, adding))
            elif operator == "-":
                for term in self.terms(part, not adding):
                    terms.pop(term, None)
            else:
                terms = self.interaction(node, operator, terms, self.terms(part, adding))
        return terms

    def interaction(self, node: Node, operator: str, left: _Terms, right: _Terms) -> _Terms:
        if not left or not right:
            raise InputError(
                f"In {node.text}, {operator} needs a covariate on each side.\n"
                f"If you mean arithmetic, write I({pasteable(node.text)})."
            )
        if operator == ":":  # (a + b):c is a:c + b:c
            return self.add({}, _products(left, right))
        if operator == "*":  # (a + b) * c is a + b + c + a:c + b:c
            return self.add(left | right, _products(left, right))
        if operator == "/":  # (a + b) / c is a + b + a:b:c
            return self.add(left, _products([_all_variables(left)], right))
        return self.add({}, _products(left, [_all_variables(right)]))  # a %in% (b + c) is a:b:c

    def power(self, node: Node, adding: bool) -> _Terms:
        """Expand (a + b + c)^2: the terms, and their interactions up to that order."""
        base, exponent = node.parts
        terms = self.terms(base, adding)
        order = exponent.value
        if not (isinstance(order, float) and order >= 1 and order.is_integer()):
            raise InputError(
                f"Outside I(), ^ crosses terms, and needs a whole number, not {exponent.text}.\n"
                f"To raise a column to a power, write I(x^{exponent.text})."
            )
        if len(terms) == 1:
            self.remarks.append(
                f"Outside I(), {node.text} is just {base.text}. "
                f"For the power, write I({pasteable(node.text)})."
            )
        crossed = terms
        for _ in range(min(int(order), len(terms)) - 1):
            crossed = self.add({}, _products(terms, crossed))
        return crossed

    def add(self, terms: _Terms, more: Iterable[_Term]) -> _Terms:
        """Add to `terms`, one at a time so as to stop at the limit, and return it."""
        for term in more:
            terms[term] = None
            self.steps += 1
            if len(terms) > MAX_TERMS or self.steps > MAX_EXPANSION_STEPS:
                raise InputError(
                    f"The formula expands past the limit of {MAX_TERMS:,} terms.\n"
                    "Use fewer interactions: (a + b + c)^2 stops at pairs."
                )
        return terms


def _products(left: Iterable[_Term], right: Iterable[_Term]) -> Iterable[_Term]:
    """Yield the interaction of each term on the left with each on the right."""
    for a in left:
        for b in right:
            yield a | b


def _all_variables(terms: _Terms) -> _Term:
    return frozenset().union(*terms)
