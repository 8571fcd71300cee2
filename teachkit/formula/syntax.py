"""Read a formula's text into a tree, with R's precedence, and name each part as R would."""

import re
import unicodedata
from typing import Any, Literal, NamedTuple, NoReturn

from teachkit.formula.columns import r_number
from teachkit.support.errors import InputError, InputTypeError
from teachkit.support.limits import MAX_FORMULA_LENGTH, MAX_NESTING

# The higher the number, the tighter an operator binds.
_BINARY = {"|": 1, "&": 2, "+": 5, "-": 5, "*": 6, "/": 6, ":": 8, "^": 10}
_BINARY |= dict.fromkeys(["<", "<=", ">", ">=", "==", "!="], 4)
_BINARY |= dict.fromkeys(["%in%", "%%", "%/%"], 7)
_UNARY = {"!": 3, "+": 9, "-": 9}
_WRITTEN_TIGHT = {"/", ":", "^", "%%", "%/%"}

_LOGICAL = {"TRUE": True, "True": True, "FALSE": False, "False": False}
_RESERVED = {"if", "else", "repeat", "while", "function", "for", "in", "next", "break"}
_RESERVED |= {"TRUE", "FALSE", "NULL", "NA", "Inf", "NaN"}
_PYTHON_NAMES = {"C": "factor", "absolute": "abs", "where": "ifelse"}

_LETTER = r"(?:[A-Za-z_.]|[^\x00-\x7f\s“”‘’−–—×÷∼˜])"
_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?L?)"
    rf"|(?P<name>{_LETTER}(?:{_LETTER}|[0-9])*)"
    r"|(?P<backticked>`(?:[^`\\]|\\.)*`)"
    r"""|(?P<string>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
    r"|(?P<sign>\*\*|[<>=!]=|%(?:in|/)?%|\S)"
)
_HINTS = {
    "=": "Write ~ between the response and the covariates, and == to compare.",
    "~": "A formula has exactly one ~, between the response and the covariates.",
    ",": "Join covariates with +, as in y ~ a + b.",
    "$": "Name the column alone, as in y ~ x, and give the table as data=.",
    "[": "Name the column alone, as in y ~ x. Select rows in the table, before fitting.",
    ")": "Check that the brackets match and that each operator has something on both sides.",
    **dict.fromkeys("`\"'", "This quotation mark is never closed."),
    **dict.fromkeys("“”‘’−–—×÷∼˜", "Word processors change signs; type this one again."),
    **dict.fromkeys(["and", "or", "&", "|"], "Join covariates with +, as in y ~ a + b."),
}
_HINTS_IN_A_CALL = {
    **dict.fromkeys(["and", "or", "&", "|"], "Write one & for 'and' and one | for 'or'."),
    **dict.fromkeys("[{,", 'List values with c(...), as in levels = c("b", "a").'),
}


class Node(NamedTuple):
    """A part of a formula. Parts with the same `text` are the same variable."""

    kind: Literal["name", "dot", "constant", "call", "chain", "unary", "brackets"]
    text: str
    value: Any  # the name, the constant, the function, or the operators between the parts
    parts: tuple["Node", ...] = ()
    keywords: tuple[str, ...] = ()  # for a call: each argument's name, or ""
    height: int = 0

    def names(self) -> list[str]:
        """Return the names of the columns that this part mentions."""
        if self.kind == "name":
            return [self.value]
        return [name for part in self.parts for name in part.names()]


def name_node(name: str) -> Node:
    """Return the node for a column, in backticks if R would need them."""
    plain = name.replace(".", "").replace("_", "")
    simple = (plain.isascii() and plain.isalnum()) or all(
        c.isalpha() or c.isdecimal() or unicodedata.category(c)[0] == "M" for c in plain
    )
    if simple and name not in _RESERVED and not re.match(r"[_\d]|\.\d|\.?$", name):
        return Node("name", name, name)
    return Node("name", _quoted(name, "`"), name)


def require_formula(formula: object) -> None:
    """Refuse anything but text of a reasonable length."""
    if not isinstance(formula, str):
        raise InputTypeError(
            'The formula comes first and is text in quotes, such as "y ~ a + b", '
            f"but a {type(formula).__name__} was given."
        )
    if len(formula) > MAX_FORMULA_LENGTH:
        raise InputError(
            f"The formula has {len(formula):,} characters; the limit is {MAX_FORMULA_LENGTH:,}.\n"
            'Write "y ~ ." to use every other column.'
        )


def parse(formula: str) -> tuple[Node | None, Node]:
    """Return the left side, if there is one, and the right side.

    >>> [side.text for side in parse("np.log(y)~I(x**2)+`a b`")]
    ['log(y)', 'I(x^2) + `a b`']
    """
    parser = _Parser(formula)
    left = None if parser.sign == "~" else parser.expression()
    parser.expect("~")
    right = parser.expression()
    parser.expect("")
    return left, right


def _quoted(text: str, mark: str) -> str:
    escaped = text.replace("\\", "\\\\").replace(mark, "\\" + mark).replace("\n", "\\n")
    return mark + escaped + mark


def _unquoted(token: str) -> str:
    return re.sub(r"\\([\\`'\"n])", lambda m: "\n" if m[1] == "n" else m[1], token[1:-1])


class _Parser:
    def __init__(self, formula: str) -> None:
        self.formula = formula
        self.tokens = [(m.lastgroup, m[0], m.start()) for m in _TOKEN.finditer(formula)]
        self.tokens.append(("end", "", len(formula)))
        self.position, self.depth, self.open_calls = -1, 0, 0
        self.advance()

    def advance(self) -> None:
        self.position += 1
        text = self.tokens[self.position][1]
        self.sign = "^" if text == "**" else text

    def expression(self, loosest: int = 1) -> Node:
        self.depth += 1
        _require_shallow(self.depth)
        left = self.operand()
        while (level := _BINARY.get(self.sign, 0)) >= loosest:
            # a + b - c is one flat chain, so that a thousand terms are not a thousand deep.
            operators: list[str] = []
            parts, pieces = [left], [left.text]
            while _BINARY.get(sign := self.sign) == level:
                if operators and level == _BINARY["<"]:
                    self.refuse("Make one comparison at a time, as in 1 < x & x < 5.")
                self.advance()
                parts.append(self.expression(level if sign == "^" else level + 1))
                operators.append(sign)
                pieces += [sign if sign in _WRITTEN_TIGHT else f" {sign} ", parts[-1].text]
                if sign.startswith("%"):  # arithmetic or matching: take one at a time
                    break
            left = _branch("chain", "".join(pieces), tuple(operators), parts)
        self.depth -= 1
        return left

    def operand(self) -> Node:
        kind, text, _ = self.tokens[self.position]
        if kind in ("sign", "end") and text != "(" and text not in _UNARY:
            self.refuse(self.hint() or "A column name or a number should come here.")
        self.advance()
        if text == "(":
            inner = self.expression()
            self.expect(")")
            return _branch("brackets", f"({inner.text})", None, [inner])
        if text in _UNARY:
            inner = self.expression(_UNARY[text])
            return _branch("unary", text + inner.text, text, [inner])
        if kind == "number":
            value = float(text.removesuffix("L"))
            return Node("constant", text if text.endswith("L") else r_number(value), value)
        if kind == "string":
            return Node("constant", _quoted(_unquoted(text), '"'), _unquoted(text))
        if kind == "backticked":
            return name_node(_unquoted(text))
        if self.sign == "(":
            return self.call(text)
        if text in _LOGICAL:
            return Node("constant", text.upper(), _LOGICAL[text])
        if text == "NA":
            return Node("constant", text, float("nan"))
        return Node("dot", text, text) if text == "." else name_node(text)

    def call(self, written: str) -> Node:
        function = re.sub(r"^(np|numpy|math)\.", "", written)
        function = _PYTHON_NAMES.get(function, function)
        keywords: list[str] = []
        parts: list[Node] = []
        self.advance()
        self.open_calls += 1
        while self.sign != ")":
            if parts:
                self.expect(",")
            keyword = ""
            if self.tokens[self.position][0] == "name" and self.tokens[self.position + 1][1] == "=":
                keyword = self.sign
                self.advance()
                self.advance()
            keywords.append(keyword)
            parts.append(self.expression())
        self.open_calls -= 1
        self.advance()
        shown = [f"{k} = {p.text}" if k else p.text for k, p in zip(keywords, parts, strict=True)]
        node = _branch("call", f"{function}({', '.join(shown)})", function, parts)
        return node._replace(keywords=tuple(keywords))

    def expect(self, sign: str) -> None:
        if self.sign != sign:
            if self.sign:
                self.refuse(
                    self.hint()
                    or "Put + between covariates, and backticks round a column name that has "
                    "spaces or signs in it or starts with a digit: `hours studied`."
                )
            self.refuse('It needs a ~, as in "y ~ a + b".' if sign == "~" else "A ) is missing.")
        if sign:
            self.advance()

    def hint(self) -> str | None:
        return (_HINTS | _HINTS_IN_A_CALL if self.open_calls else _HINTS).get(self.sign)

    def refuse(self, hint: str) -> NoReturn:
        _, text, start = self.tokens[self.position]
        first = max(0, start - 50)
        excerpt = re.sub(r"\s", " ", self.formula[first : start + 30])
        found = f"has an unexpected {text[:30]!r}" if text else "ends too soon"
        raise InputError(f"The formula {found}:\n  {excerpt}\n  {' ' * (start - first)}^\n{hint}")


def _branch(kind: Any, text: str, value: Any, parts: list[Node]) -> Node:
    height = 1 + max([part.height for part in parts], default=0)
    _require_shallow(height)
    return Node(kind, text, value, tuple(parts), (), height)


def _require_shallow(depth: int) -> None:
    if depth > MAX_NESTING:
        raise InputError(
            f"The formula is nested past the limit of {MAX_NESTING} levels.\n"
            "Work out the long expression as a new column of the table first."
        )
