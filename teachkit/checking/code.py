"""Which names a piece of code reads and sets. The code is parsed, and never run."""

import ast
import hashlib
import re
import symtable
from types import CodeType, FunctionType, ModuleType
from typing import Any

from teachkit.support.student_function import source_of

# Found in text, because a cell with a syntax error still has its check.
CHECK = re.compile(r"""^[^#\n]*\bcheck\(\s*["'](\w+)["'](?:[^#]*?\bkey=["'](\w+))?""", re.MULTILINE)
MAGIC = re.compile(r"^([ \t]*)(?:%[%a-z]|![^=]|get_ipython\(\)).*", re.MULTILINE)


def digest(text: str | bytes, length: int = 6) -> str:
    """Return a few characters that stand for a text."""
    content = text.encode(errors="replace") if isinstance(text, str) else text
    return hashlib.sha256(content).hexdigest()[:length]


def statements(code: str) -> list[ast.stmt]:
    """Return a cell's statements, without IPython's commands, or none if it is not Python."""
    try:
        return ast.parse(MAGIC.sub(r"\1pass", code)).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def is_same(first: str, second: str) -> bool:
    """Say whether two cells differ only in comments, spacing and IPython's commands."""
    if first.strip() == second.strip():
        return True
    ours, theirs = _structure(first), _structure(second)
    return bool(ours) and ours == theirs


def _structure(code: str) -> list[str]:
    return [ast.dump(each) for each in statements(code) if not isinstance(each, ast.Pass)]


def names_in(tree: ast.AST) -> set[str]:
    """Return the notebook's names in some code: not a function's arguments or own variables."""
    try:
        return _global_names(symtable.symtable(ast.unparse(tree), "cell", "exec"))
    except SyntaxError:
        return set()


def _global_names(scope: symtable.SymbolTable) -> set[str]:
    names = {symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global()}
    return names.union(*map(_global_names, scope.get_children()))


def bound_by(tree: ast.AST) -> set[str]:
    """Return the names to which a statement gives a new value, with =, def, for or import."""
    match tree:
        case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
            return {name}
        case ast.alias(name, other_name):
            return {other_name or name.partition(".")[0]}
        case ast.comprehension() | ast.Lambda():
            return set()
    return set().union(*map(bound_by, ast.iter_child_nodes(tree)))


def set_by(statement: ast.AST) -> set[str]:
    """Return the names that a statement binds, or changes a part of, as in table["x"] = 0."""
    names = bound_by(statement)
    for node in [] if isinstance(statement, ast.FunctionDef) else ast.walk(statement):
        match node:
            case ast.Subscript(whole, _, ast.Store()) | ast.Attribute(whole, _, ast.Store()):
                names |= names_in(whole)
    return names


def mentioned(code: str) -> set[str]:
    """Return every name of the notebook's that a cell has in it."""
    return set().union(*map(names_in, statements(code)))


def read_from_above(body: list[ast.stmt]) -> set[str]:
    """Return the names that some statements use without first binding them."""
    read: set[str] = set()
    bound: set[str] = set()
    for statement in body:
        match statement:
            case ast.Assign(targets, value):
                in_targets = set().union(*map(names_in, targets)) - bound_by(statement)
                used = names_in(value) | in_targets
            case ast.AugAssign():
                used = names_in(statement)
            case ast.For(target, items, inside):
                used = names_in(items) | (read_from_above(inside) - bound_by(target))
            case _:
                used = names_in(statement) - bound_by(statement)
        read |= used - bound
        bound |= bound_by(statement)
    return read


def leading_to(answer: ast.expr, body: list[ast.stmt]) -> list[ast.stmt]:
    """Return the statements that lead to an answer, and not those that only look at it."""
    kept: list[ast.stmt] = [ast.Expr(answer)]
    needed = names_in(answer)
    for statement in reversed(body):
        if needed & set_by(statement):
            kept.insert(0, statement)
            needed |= names_in(statement)
    return kept


def checked_in(body: list[ast.stmt], exercise: str) -> tuple[ast.expr, list[ast.stmt]] | None:
    """Return what a cell gives to an exercise's check, and the statements above the check."""
    for position, statement in reversed(list(enumerate(body))):
        for node in ast.walk(statement):
            match node:
                case ast.Call(args=[ast.Constant(name), answer]) if name == exercise:
                    return answer, body[:position]
                case ast.Call(args=[ast.Constant(name)], keywords=keywords) if name == exercise:
                    for each in keywords:
                        if each.arg == "answer":
                            return each.value, body[:position]
    return None


def words_in(body: list[ast.stmt]) -> set[str]:
    """Return the names in some statements, and their attributes with a dot in front."""
    nodes = [node for statement in body for node in ast.walk(statement)]
    attributes = {f".{node.attr}" for node in nodes if isinstance(node, ast.Attribute)}
    return attributes.union(*map(names_in, body))


def words_in_function(function: Any) -> set[str]:
    """Return the same for a function, wherever it was defined."""
    if not isinstance(function, FunctionType):
        return set()
    source, words = source_of(function), set()
    for word in _words(function.__code__):  # Python lists names and attributes together
        stands_alone = not source or re.search(rf"(?<![\w.]){word}\b", source)
        words.add(word if stands_alone and word in function.__globals__ else f".{word}")
    return words


def globals_of(function: object) -> dict[str, Any]:
    """Return the variables of the notebook that defined a function."""
    return function.__globals__ if isinstance(function, FunctionType) else {}


def _words(code: CodeType) -> set[str]:
    inner = [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return set(code.co_names).union(*map(_words, inner))


def through_functions(names: set[str], variables: dict[str, Any]) -> set[str]:
    """Add the names that the notebook's functions among these use, and so on."""
    found = set(names)
    waiting = list(names)
    while waiting:
        value = variables.get(waiting.pop())
        if isinstance(value, FunctionType) and value.__globals__ is variables:
            new = (words_in_function(value) & variables.keys()) - found
            found |= new
            waiting += new
    return found


def is_imported(value: Any) -> bool:
    """Say whether a variable holds a library, or one of its functions, and so no data."""
    if isinstance(value, ModuleType):
        return True
    return callable(value) and getattr(value, "__module__", "__main__") != "__main__"
