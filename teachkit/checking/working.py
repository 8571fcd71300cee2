"""How a student reached an answer: the names in the code that leads to it."""

import ast
from dataclasses import dataclass, field
from typing import Any

from teachkit.checking import code


@dataclass(frozen=True)
class Working:
    """What the code behind an answer has in it. With no code to read, it has nothing."""

    uses: set[str] = field(default_factory=set)
    """Its names, and its attributes with a dot in front."""
    reads: set[str] = field(default_factory=set)
    """What it takes from other cells, itself or through the functions that it calls."""
    binds: set[str] = field(default_factory=set)
    only_compares: bool = False
    """Whether the cell says `my_answer == 3`, and never `my_answer = 3`."""


def working_of(answer: Any, exercise: str, cell: str, variables: dict[str, Any]) -> Working:
    """Read the cell that gives an answer to an exercise's check."""
    expression, above = code.checked_in(code.statements(cell), exercise) or (ast.Constant(0), [])
    steps = code.leading_to(expression, above)
    own_words = code.words_in_function(answer)
    uses = code.words_in(steps) | own_words
    binds = set().union(*map(code.bound_by, steps))
    reached = code.through_functions(uses, variables) - uses
    reads = code.read_from_above(steps) | ((own_words | reached) & variables.keys()) - binds
    only_compares = not binds and any(_compares(each, expression) for each in above)
    return Working(uses, reads, binds, only_compares)


def _compares(statement: ast.stmt, answer: ast.expr) -> bool:
    match statement, answer:
        case ast.Expr(ast.Compare(ast.Name(name), [ast.Eq()])), ast.Name(variable):
            return name == variable
    return False
