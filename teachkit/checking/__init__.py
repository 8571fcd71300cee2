"""The course's exercises, one module for each notebook, and `check`, which marks them."""

import functools
import importlib
import pkgutil
import warnings

import numpy as np

from teachkit.checking.marking import Exercise
from teachkit.checking.result import Result
from teachkit.support.errors import InputError, did_you_mean, short_traceback


@functools.cache
def by_notebook() -> dict[str, list[Exercise]]:
    """Return the exercises of each notebook, under its name, such as "03_residuals"."""
    modules = sorted(m.name for m in pkgutil.iter_modules(__path__) if m.name.startswith("nb"))
    return {
        name.removeprefix("nb"): importlib.import_module(f"{__name__}.{name}").EXERCISES
        for name in modules
    }


@functools.cache
def by_name() -> dict[str, Exercise]:
    """Return every exercise under its name, in the course's order."""
    return {each.name: each for exercises in by_notebook().values() for each in exercises}


@short_traceback
def check(name: str, answer: object = ...) -> Result:
    """Say whether an answer is correct and, if it is not, what probably went wrong.

    No answer makes this raise an error, and it never shows the right one.

    >>> check("trees_rss", 421.9)
    Correct.
    >>> check("trees_rss", 524.3).mistake
    'girth_only'
    """
    if not isinstance(name, str) or name not in by_name():
        raise InputError(
            f"There is no exercise called {name!r}.{did_you_mean(name, by_name())}\n"
            'Give the name in quotes and then your answer: tk.check("trees_rss", rss).'
        )
    # The wrong methods divide by zero and extrapolate on purpose.
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        return by_name()[name].mark(answer)
