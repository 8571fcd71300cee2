"""`check`, which compares an answer with the key that `teachkit build` made for its notebook.

An answer's way to its verdict:

    keys        finds the Exercise: what its solution and each mistake give     exercise
    working     reads the cell, to see which names lead to the answer           code
    verdict     takes the next four steps in turn
    answers     reduces the answer to numbers or text            numbers, functions, trials
    matching    finds the solution or mistake that it equals     closeness, labels
    diagnosis   words the verdict, and names a general slip      slips
    inputs      withholds it if an input is at fault             outline, fingerprints
    result      shows it, and saves a record of it               notebook
"""

import linecache
import sys
from dataclasses import replace
from itertools import takewhile
from typing import Any

from teachkit.checking import notebook
from teachkit.checking.code import globals_of
from teachkit.checking.exercise import Exercise
from teachkit.checking.inputs import Inputs
from teachkit.checking.keys import SUFFIX, Key, nearby_keys, open_keys, own_keys
from teachkit.checking.outline import Outline
from teachkit.checking.result import NotReady, Result
from teachkit.checking.verdict import judge, record
from teachkit.checking.working import working_of
from teachkit.support.errors import InputError, did_you_mean, short_traceback

OWN_CHECK = "Use the check in the exercise's own cell, whose key= says which is meant."


def lesson(edition: str, *, homework: dict[str, Any] | None = None) -> None:
    """Tell the checks which lesson this notebook is. `teachkit build` writes this line.

    From then on, a cell that changes one of the lesson's variables, or works from a changed one,
    says so. Homework has no key to look the lesson up in, so it describes itself.
    """
    if not (running := notebook.current()):
        return
    if homework is not None:
        running.start(Outline.from_json(homework), homework=True)
        return
    for key in open_keys(nearby_keys() + own_keys(), []):
        if key.outline.edition == edition:
            running.start(key.outline, homework=False)
            return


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
    running = notebook.current()
    if running:
        caller = sys._getframe(2)  # the frame between is short_traceback's
        cell = running.cell or "".join(linecache.getlines(caller.f_code.co_filename))
    else:
        running, cell = notebook.Notebook(globals_of(answer)), ""
    if key:
        running.options[name] = key, homework
    key, homework = running.options.get(name, (None, homework))
    working = working_of(answer, name, cell, running.variables)
    try:
        if homework:
            result = record(name, answer, running.homework_form(name, homework), working)
        else:
            found, exercise, remark = _with_key(name, key, running) if key else _by_name_alone(name)
            key = exercise.key
            result = judge(exercise, answer, working, _inputs(found, name, running))
            result.message = (result.message + remark).strip()
    except NotReady as reason:
        result = Result(name, "not checked", str(reason))
    result = replace(result, key=key, run=running.facts(cell))
    running.results[name] = result
    return result


def _inputs(key: Key, exercise: str, running: notebook.Notebook) -> Inputs:
    earlier = list(takewhile(lambda each: each.name != exercise, key.exercises))
    # Another edition of the lesson may have other variables, but its answers are the same.
    same_edition = key.outline.edition == running.outline.edition
    return Inputs(running.variables, key.outline if same_edition else Outline(), earlier)


def _named(name: str, keys: list[Key]) -> list[tuple[Key, Exercise]]:
    return [(key, each) for key in keys for each in key.exercises if each.name == name]


def _with_key(name: str, key: str, running: notebook.Notebook) -> tuple[Key, Exercise, str]:
    problems: list[str] = []
    keys = list(open_keys(nearby_keys() + own_keys(), problems))
    if edition := running.outline.edition:
        keys.sort(key=lambda each: each.outline.edition != edition)  # this notebook's own first
    for found, exercise in _named(name, keys):
        if exercise.key == key:
            return found, exercise, ""
    raise NotReady(
        f"The key to {name!r} is not in this notebook's folder. It is a file ending in {SUFFIX}, "
        "and it must be the one that came with this version of the notebook. Put it beside the "
        f"notebook, and run this cell again. {' '.join(problems)}".strip()
    )


def _by_name_alone(name: str) -> tuple[Key, Exercise, str]:
    """Return teachkit's own exercise or else the only one nearby, and a remark if in doubt."""
    own, nearby = list(open_keys(own_keys(), [])), list(open_keys(nearby_keys(), []))
    named = _named(name, own + nearby)
    if not named:
        names = [each.name for key in own + nearby for each in key.exercises]
        raise InputError(
            f"There is no exercise called {name!r}.{did_you_mean(name, names)}\n"
            'Give the name in quotes and then your answer: tk.check("trees_rss", rss).'
        )
    found, first = named[0]
    if all(each.key == first.key for _, each in named):
        return found, first, ""
    if not _named(name, own):
        raise NotReady(f"Several notebooks here have an exercise called {name!r}. {OWN_CHECK}")
    remark = (
        f"\nThis was marked as teachkit's own exercise, {first.title!r}. Another notebook here "
        f"has one of the same name. Did you mean that one? {OWN_CHECK}"
    )
    return found, first, remark
