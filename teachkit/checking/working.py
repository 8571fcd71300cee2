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
    own_words = code.words_in_function(answer)
    check = code.checked_in(code.statements(cell), exercise)
    steps = code.leading_to(*check) if check else []
    uses = code.words_in(steps) | own_words
    binds = set().union(*map(code.bound_by, steps))
    in_functions = (code.through_functions(uses, variables) - uses) | own_words
    reads = code.read_from_above(steps) | ((in_functions & variables.keys()) - binds)
    if check is None or binds:
        return Working(uses, reads, binds)
    expression, above = check
    only_compares = any(_compares(statement, expression) for statement in above)
    return Working(uses, reads, binds, only_compares)


def _compares(statement: ast.stmt, answer: ast.expr) -> bool:
    match statement, answer:
        case ast.Expr(ast.Compare(ast.Name(name), [ast.Eq()])), ast.Name(variable):
            return name == variable
    return False
