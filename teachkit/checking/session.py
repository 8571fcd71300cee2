"""What the running notebook can tell the checker. Outside a notebook, it tells nothing."""

import ast
import contextlib
import hashlib
import re
import sys
from collections.abc import Iterator
from typing import Any

_not_reassigned: set[str] = set()


def shell() -> Any:
    """Return IPython's shell, or None. It is never imported just to ask."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def cells_run() -> list[str]:
    """Return the code of each cell that this kernel has run, ending with the one running now."""
    return shell().history_manager.input_hist_parsed if shell() else []


def _statements(code: str) -> list[ast.stmt]:
    try:
        return ast.parse(code).body
    except (SyntaxError, ValueError):
        return []


def _names(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def assigned(statement: ast.AST) -> set[str]:
    """Return the variables that a statement makes or changes."""
    if isinstance(statement, ast.FunctionDef):
        return {statement.name}
    nodes = ast.walk(statement)
    targets = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)]
    return set().union(*map(_names, targets))


def names_behind(code: str, exercise: str) -> list[str]:
    """Return the names, and .attributes, in the lines of a cell that lead to an answer.

    A line that only compares the answer with something else is not among them.
    """
    needed: set[str] = set()
    trees: list[ast.AST] = []
    for statement in reversed(_statements(code)):
        if needed & assigned(statement):
            trees.append(statement)
        for node in ast.walk(statement):
            match node:
                case ast.Call(args=[ast.Constant(name), answer]) if name == exercise:
                    trees.append(answer)
        needed = needed.union(*map(_names, trees))
    nodes = (node for tree in trees for node in ast.walk(tree))
    return sorted(needed | {f".{node.attr}" for node in nodes if isinstance(node, ast.Attribute)})


def definitions(code: str) -> Iterator[tuple[str, str]]:
    """Yield the name of each function that a cell defines, and a digest of its text."""
    for node in _statements(code):
        if isinstance(node, ast.FunctionDef):
            yield node.name, digest("".join(str(ast.get_source_segment(code, node)).split()))


def digest(text: str) -> str:
    """Return six characters that stand for a text."""
    return hashlib.sha256(text.encode()).hexdigest()[:6]


def is_redefined(name: str, original: str) -> bool:
    """Say whether the notebook's own function was run, and has since been replaced."""
    found = [text for code in cells_run() for each, text in definitions(code) if each == name]
    return original in found and found[-1] != original


def note_failure(run: Any) -> None:
    """After each cell, keep track of the variables that an error stopped it from assigning."""
    names = _set_by(run.info.raw_cell) if run else set()
    _not_reassigned.difference_update(names)
    if run and not run.success:
        _not_reassigned.update(names)


def _set_by(code: str) -> set[str]:
    # A cell with a syntax error cannot be parsed, so go by how its lines begin as well.
    starts = re.findall(r"^def (\w+)|^(\w+) *=", code, re.MULTILINE)
    return set(map("".join, starts)).union(*map(assigned, _statements(code)))


def is_left_over(answer: object, uses: list[str]) -> bool:
    """Say whether an answer is an old one, because the last cell to assign it failed."""
    names = _not_reassigned.intersection(uses) - _set_by("".join(cells_run()[-1:]))
    return bool(shell()) and any(shell().user_ns.get(name, name) is answer for name in names)


def earlier_check(exercise: str) -> dict[str, Any]:
    """Return the options that this notebook's own check of an exercise was last run with."""
    for code in reversed(cells_run()):
        for statement in _statements(code) if "key=" in code else ():
            match statement:
                case ast.Expr(ast.Call(args=[ast.Constant(name), _], keywords=[_, *_] as options)):
                    with contextlib.suppress(ValueError):  # not as the build wrote it
                        if name == exercise:
                            return {str(k.arg): ast.literal_eval(k.value) for k in options}
    return {}
