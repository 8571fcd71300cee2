"""Cut a formula's text into numbers, names, quoted text and signs, and point at a wrong one."""

import re
from typing import NamedTuple

from teachkit.support.errors import InputError

_WORD_PROCESSOR_SIGNS = "“”‘’−–—×÷∼˜"
_LETTER = rf"(?:[A-Za-z_.]|[^\x00-\x7f\s{_WORD_PROCESSOR_SIGNS}])"
_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?L?)"
    rf"|(?P<name>{_LETTER}(?:{_LETTER}|[0-9])*)"
    r"|(?P<backticked>`(?:[^`\\]|\\.)*`)"
    r"""|(?P<string>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
    r"|(?P<sign>\*\*|[<>=!]=|%(?:in|/)?%|\S)"
)

# What to say when a token is out of place.
_HINTS = {
    "=": "Write ~ between the response and the covariates, and == to compare.",
    "~": "A formula has exactly one ~, between the response and the covariates.",
    ",": "Join covariates with +, as in y ~ a + b.",
    "$": "Name the column alone, as in y ~ x, and give the table as data=.",
    "[": "Name the column alone, as in y ~ x. Select rows in the table, before fitting.",
    ")": "Check that the brackets match and that each operator has something on both sides.",
    **dict.fromkeys("\"'", "This quotation mark is never closed."),
    **dict.fromkeys(_WORD_PROCESSOR_SIGNS, "Word processors change signs; type this one again."),
    **dict.fromkeys(["and", "or", "&", "|"], "Join covariates with +, as in y ~ a + b."),
}
_HINTS_IN_A_CALL = {
    **_HINTS,
    **dict.fromkeys(["and", "or", "&", "|"], "Write one & for 'and' and one | for 'or'."),
    **dict.fromkeys("[{,", "List values with c(...), as in levels = c('b', 'a')."),
}


class Token(NamedTuple):
    kind: str | None  # "number", "name", "backticked", "string", "sign" or "end"
    text: str
    start: int  # its place in the formula


def tokenize(formula: str) -> list[Token]:
    """Return the formula's tokens, and then an empty one that marks the end.

    >>> [token.text for token in tokenize("y ~ x**2 + `a b`")]
    ['y', '~', 'x', '**', '2', '+', '`a b`', '']
    """
    tokens = [Token(found.lastgroup, found[0], found.start()) for found in _TOKEN.finditer(formula)]
    for token in tokens:
        if token.text == "`":
            hint = "Backticks come in pairs, one on each side of a name: `hours studied`."
            raise syntax_error(formula, token, hint)
    return [*tokens, Token("end", "", len(formula))]


def hint_for(token: Token, *, in_a_call: bool) -> str | None:
    """Return advice on a token that is out of place, if it is a common slip."""
    hints = _HINTS_IN_A_CALL if in_a_call else _HINTS
    return hints.get(token.text)


def syntax_error(formula: str, token: Token, hint: str) -> InputError:
    """Return an error that shows the formula with a ^ under the token."""
    first = max(0, token.start - 50)
    excerpt = re.sub(r"\s", " ", formula[first : token.start + 30])
    pointer = " " * (token.start - first) + "^"
    found = "ends too soon" if token.kind == "end" else f"has an unexpected {token.text[:30]!r}"
    return InputError(f"The formula {found}:\n  {excerpt}\n  {pointer}\n{hint}")


def quoted(text: str, mark: str) -> str:
    """Put text between quotation marks or backticks, with backslashes where R would have them."""
    escaped = text.replace("\\", "\\\\").replace(mark, "\\" + mark).replace("\n", "\\n")
    return mark + escaped + mark


def unquoted(written: str) -> str:
    """Undo `quoted`."""

    def unescape(escape: re.Match[str]) -> str:
        return "\n" if escape[1] == "n" else escape[1]

    return re.sub(r"\\([\\`'\"n])", unescape, written[1:-1])


def pasteable(part: str) -> str:
    """Write part of a formula so that it can be pasted into Python text in double quotes.

    >>> print(pasteable('I(sex == "male")'))
    I(sex == 'male')
    """

    def in_single_quotes(token: re.Match[str]) -> str:
        return quoted(unquoted(token[0]), "'") if token.lastgroup == "string" else token[0]

    return _TOKEN.sub(in_single_quotes, part).replace("\\", "\\\\").replace('"', '\\"')


def pasteable_level(level: str) -> str:
    """Write a level in quotes, for advice that is to be pasted into a formula."""
    return pasteable(quoted(level, "'"))
