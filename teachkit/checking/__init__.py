"""`check`, which compares an answer with the key that `teachkit build` made for its notebook."""

from dataclasses import replace
from typing import Any

from teachkit.checking import session
from teachkit.checking.exercise import Exercise, Form
from teachkit.checking.functions import NotReady
from teachkit.checking.judging import judge
from teachkit.checking.keys import SUFFIX, exercises_in, nearby_keys, own_keys
from teachkit.checking.result import Result, save_with_cell
from teachkit.support.errors import InputError, did_you_mean, short_traceback

OWN_CHECK = "Use the check in the exercise's own cell, whose key= says which is meant."


@short_traceback
def check(
    name: str,
    answer: object = ...,
    *,
    key: str | None = None,
    homework: dict[str, Any] | None = None,
) -> Result:
    """Say whether an answer is correct and, if it is not, what probably went wrong.

    No answer makes this raise an error, and it never shows the right one, except for a function's
    result on one small trial. `teachkit build` fills in `key`, which tells exercises of the same
    name apart, and `homework`, which has the answer recorded instead of marked.

    >>> check("trees_rss", 421.9)
    Correct.
    >>> check("trees_rss", 524.3).mistake
    'girth_only'
    """
    if key is None:
        options = session.earlier_check(name)
        key, homework = options.get("key"), options.get("homework")
    uses = session.names_behind("".join(session.cells_run()[-1:]), name)
    try:
        if homework:
            result = judge(name, answer, Form(**homework), uses)
        else:
            exercise, remark = (_with_key(name, key), "") if key else _by_name_alone(name)
            result, key = judge(name, answer, exercise, uses), exercise.key
            result = replace(result, message=(result.message + remark).strip())
    except NotReady as reason:
        result = Result(name, "not checked", str(reason))
    result = replace(result, key=key)
    save_with_cell(result)
    return result


def _with_key(name: str, key: str) -> Exercise:
    problems: list[str] = []
    for each in exercises_in(nearby_keys() + own_keys(), problems):
        if (each.name, each.key) == (name, key):
            return each
    raise NotReady(
        f"The key to {name!r} is not in this notebook's folder. It is a file ending in {SUFFIX}, "
        "and it must be the one that came with this version of the notebook. Put it beside the "
        f"notebook, and run this cell again. {' '.join(problems)}".strip()
    )


def _by_name_alone(name: str) -> tuple[Exercise, str]:
    """Return teachkit's own exercise or else the only one nearby, and a remark if in doubt."""
    own, nearby = (list(exercises_in(paths, [])) for paths in (own_keys(), nearby_keys()))
    named = [each for each in own + nearby if each.name == name]
    if not named:
        raise InputError(
            f"There is no exercise called {name!r}."
            f"{did_you_mean(name, [each.name for each in own + nearby])}\n"
            'Give the name in quotes and then your answer: tk.check("trees_rss", rss).'
        )
    first = named[0]
    if all(each.key == first.key for each in named):
        return first, ""
    if all(each is not first for each in own):
        raise NotReady(f"Several notebooks here have an exercise called {name!r}. {OWN_CHECK}")
    return first, (
        f"\nThis was marked as teachkit's own exercise, {first.title!r}. Another notebook here "
        f"has one of the same name. Did you mean that one? {OWN_CHECK}"
    )
