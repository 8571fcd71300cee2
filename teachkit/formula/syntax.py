"""Read a formula's text into a tree, with R's precedence, and name each part as R would."""

import math
import re
import unicodedata
from typing import Any, Literal, NamedTuple

from teachkit.formula.columns import r_number
from teachkit.formula.tokens import Token, hint_for, quoted, syntax_error, tokenize, unquoted
from teachkit.support.errors import InputError, InputTypeError
from teachkit.support.limits import MAX_FORMULA_LENGTH, MAX_NESTING

_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_PERCENT_OPERATORS = ("%in%", "%%", "%/%")
# The higher its precedence, the tighter an operator binds.
_BINARY_PRECEDENCE = {
    "|": 1,
    "&": 2,
    **dict.fromkeys(_COMPARISONS, 4),
    **dict.fromkeys(["+", "-"], 5),
    **dict.fromkeys(["*", "/"], 6),
    **dict.fromkeys(_PERCENT_OPERATORS, 7),
    ":": 8,
    "^": 10,
}
_UNARY_PRECEDENCE = {"!": 3, "+": 9, "-": 9}
_WRITTEN_WITHOUT_SPACES = {"/", ":", "^", "%%", "%/%"}

_NAMED_VALUES = {"TRUE": True, "True": True, "FALSE": False, "False": False, "NA": math.nan}
_RESERVED = set(
    "if else repeat while function for in next break TRUE FALSE NULL NA Inf NaN".split()
)
_PYTHON_NAMES = {"C": "factor", "absolute": "abs", "where": "ifelse"}
_NEEDS_BACKTICKS = re.compile(r"[_\d]|\.\d|\.?$")  # at the start of a name

NodeKind = Literal["name", "dot", "constant", "call", "chain", "unary", "brackets"]


class Node(NamedTuple):
    """A part of a formula. Parts with the same `text` are the same variable.

    A chain is a run of operators of one precedence: a + b - c has the value ("+", "-") and three
    parts. It is flat so that a thousand terms are not a thousand levels deep.
    """

    kind: NodeKind
    text: str  # as R would write it
    value: Any  # the name, the constant, the function, or the operators between the parts
    parts: tuple["Node", ...] = ()
    keywords: tuple[str, ...] = ()  # for a call: each argument's name, or ""
    height: int = 0  # how many levels of parts lie below it

    def names(self) -> list[str]:
        """Return the names of the columns that this part mentions."""
        if self.kind == "name":
            return [self.value]
        return [name for part in self.parts for name in part.names()]

    def is_call_to(self, function: str) -> bool:
        return self.kind == "call" and self.value == function


def name_node(name: str) -> Node:
    """Return the node for a column, in backticks if R would need them."""
    return Node("name", name if _is_plain_name(name) else quoted(name, "`"), name)


def _is_plain_name(name: str) -> bool:
    if name in _RESERVED or _NEEDS_BACKTICKS.match(name):
        return False
    characters = name.replace(".", "").replace("_", "")
    if characters.isascii() and characters.isalnum():
        return True
    return all(_is_letter_digit_or_accent(character) for character in characters)


def _is_letter_digit_or_accent(character: str) -> bool:
    category = unicodedata.category(character)
    return category.startswith(("L", "M")) or category == "Nd"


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
    left = None if parser.next == "~" else parser.expression()
    parser.expect("~")
    right = parser.expression()
    if parser.token.kind != "end":
        raise parser.unexpected()
    return left, right


class _Parser:
    """Reads tokens from left to right. Each method takes the tokens of the part that it returns."""

    def __init__(self, formula: str) -> None:
        self.formula = formula
        self.tokens = tokenize(formula)
        self.depth = 0  # of expressions inside one another
        self.open_calls = 0
        self.move_to(0)

    def move_to(self, position: int) -> None:
        self.position = position
        self.token = self.tokens[position]  # the next one to be taken
        self.next = "^" if self.token.text == "**" else self.token.text  # its text, in R's spelling

    def take(self) -> Token:
        taken = self.token
        self.move_to(self.position + 1)
        return taken

    def expression(self, least_precedence: int = 1) -> Node:
        """Read an operand, and go on through every operator of at least this precedence."""
        self.depth += 1
        _require_shallow(self.depth)
        node = self.operand()
        while _BINARY_PRECEDENCE.get(self.next, 0) >= least_precedence:
            node = self.chain(node)
        self.depth -= 1
        return node

    def chain(self, first: Node) -> Node:
        """Read the operators after `first` that share a precedence, with their operands."""
        precedence = _BINARY_PRECEDENCE[self.next]
        operators: list[str] = []
        parts, texts = [first], [first.text]
        while _BINARY_PRECEDENCE.get(self.next) == precedence:
            operator = self.next
            if operators and operator in _COMPARISONS:
                raise self.error("Make one comparison at a time, as in 1 < x & x < 5.")
            self.take()
            # Only ^ groups from the right: a^b^c is a^(b^c).
            operand = self.expression(precedence if operator == "^" else precedence + 1)
            operators.append(operator)
            parts.append(operand)
            texts.append(operator if operator in _WRITTEN_WITHOUT_SPACES else f" {operator} ")
            texts.append(operand.text)
            if operator in _PERCENT_OPERATORS:  # %in% is not arithmetic, so it shares no chain
                break
        return _branch("chain", "".join(texts), tuple(operators), parts)

    def operand(self) -> Node:
        """Read what can stand beside an operator: (a + b), -x, log(x), a name or a constant."""
        if self.next == "(":
            self.take()
            inner = self.expression()
            self.expect(")")
            return _branch("brackets", f"({inner.text})", None, [inner])
        if self.next in _UNARY_PRECEDENCE:
            operator = self.take().text
            inner = self.expression(_UNARY_PRECEDENCE[operator])
            return _branch("unary", operator + inner.text, operator, [inner])
        if self.token.kind in ("sign", "end"):
            raise self.error(self.hint() or "A column name or a number should come here.")
        token = self.take()
        if token.kind == "name" and self.next == "(":
            return self.call(token.text)
        return _leaf(token)

    def call(self, written: str) -> Node:
        """Read the brackets and arguments that follow a function's name."""
        function = re.sub(r"^(np|numpy|math)\.", "", written)
        function = _PYTHON_NAMES.get(function, function)
        keywords: list[str] = []
        parts: list[Node] = []
        texts: list[str] = []
        self.expect("(")
        self.open_calls += 1
        while self.next != ")":
            if parts:
                self.expect(",")
            keyword = self.keyword()
            argument = self.expression()
            keywords.append(keyword)
            parts.append(argument)
            texts.append(f"{keyword} = {argument.text}" if keyword else argument.text)
        self.open_calls -= 1
        self.expect(")")
        node = _branch("call", f"{function}({', '.join(texts)})", function, parts)
        return node._replace(keywords=tuple(keywords))

    def keyword(self) -> str:
        """Read the `base =` of log(x, base = 2) and return "base", or "" if there is none."""
        if self.token.kind != "name" or self.tokens[self.position + 1].text != "=":
            return ""
        name = self.take()
        self.expect("=")
        return name.text

    def expect(self, sign: str) -> None:
        if self.next == sign:
            self.take()
        elif self.token.kind != "end":
            raise self.unexpected()
        elif sign == "~":
            raise self.error('It needs a ~, as in "y ~ a + b".')
        else:
            raise self.error("A ) is missing.")

    def unexpected(self) -> InputError:
        """Return the error for a token that follows a complete expression."""
        return self.error(
            self.hint()
            or "Put + between covariates, and backticks round a column name that has "
            "spaces or signs in it or starts with a digit: `hours studied`."
        )

    def hint(self) -> str | None:
        return hint_for(self.token, in_a_call=self.open_calls > 0)

    def error(self, hint: str) -> InputError:
        return syntax_error(self.formula, self.token, hint)


def _leaf(token: Token) -> Node:
    """Return the node for a single token: a constant, a column's name or the dot."""
    if token.kind == "number":
        if token.text.endswith("L"):  # R's way to write an integer
            return Node("constant", token.text, float(token.text[:-1]))
        return Node("constant", r_number(float(token.text)), float(token.text))
    if token.kind == "string":
        text = unquoted(token.text)
        return Node("constant", quoted(text, '"'), text)
    if token.kind == "backticked":
        return name_node(unquoted(token.text))
    if token.text in _NAMED_VALUES:
        return Node("constant", token.text.upper(), _NAMED_VALUES[token.text])
    if token.text == ".":
        return Node("dot", ".", ".")
    return name_node(token.text)


def _branch(kind: NodeKind, text: str, value: Any, parts: list[Node]) -> Node:
    height = 1 + max([part.height for part in parts], default=0)
    _require_shallow(height)
    return Node(kind, text, value, tuple(parts), height=height)


def _require_shallow(depth: int) -> None:
    if depth > MAX_NESTING:
        raise InputError(
            f"The formula is nested past the limit of {MAX_NESTING} levels.\n"
            "Work out the long expression as a new column of the table first."
        )
