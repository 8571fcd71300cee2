"""Errors that say what is wrong, what was found and what to do."""

import difflib
import functools
from collections.abc import Callable, Collection, Iterable
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class InputError(ValueError):
    """Something the caller gave cannot be used; the message says why."""


class InputTypeError(InputError, TypeError):
    """Something the caller gave is the wrong kind of thing."""


def short_traceback(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Show an InputError at the caller's own line, without teachkit's inner frames."""

    @functools.wraps(function)
    def checked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        try:
            return function(*args, **kwargs)
        except InputError as error:
            raise error.with_traceback(None) from None

    return checked


def listing(items: Iterable[object], *, most: int = 12, quote: bool = True) -> str:
    """Join items as a sentence would: 'a', 'b' and 'c'."""
    every = list(items)
    shown = [repr(item) if quote else str(item) for item in every[:most]]
    if len(every) > most:
        shown.append(f"{len(every) - most:,} more")
    if len(shown) < 2:
        return "".join(shown)
    return f"{', '.join(shown[:-1])} and {shown[-1]}"


def did_you_mean(word: object, choices: Iterable[object]) -> str:
    """Return " Did you mean 'x'?" for the closest choice, or nothing if none is close."""
    by_spelling = {str(choice).casefold(): choice for choice in choices}
    close = difflib.get_close_matches(str(word).casefold(), by_spelling, n=1)
    return f" Did you mean {by_spelling[close[0]]!r}?" if close else ""


def counted(count: int, noun: str) -> str:
    """Return "1 row" or "2 rows"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def require_among(name: object, choices: Collection[object], noun: str, owner: str) -> None:
    """Refuse a name that is not among the choices, and list them."""
    if name not in choices:
        advice = f"{owner} has {listing(choices)}.{did_you_mean(name, choices)}"
        raise InputError(f"There is no {noun} called {name!r}. {advice}")
