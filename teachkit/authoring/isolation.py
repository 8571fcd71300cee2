"""Inside the kernel of a build: run code in an isolated namespace, so the lesson never notices."""

import contextlib
import copy
import io
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from teachkit.checking.code import mentioned, through_functions
from teachkit.checking.notebook import shell
from teachkit.r_random import RRandom

CHANGEABLE = (list, dict, set, np.ndarray, pd.Series, pd.DataFrame, RRandom, np.random.Generator)


def defined_names() -> list[str]:
    """Return the names that the notebook's cells have made so far."""
    own = shell().user_ns.keys() - shell().user_ns_hidden.keys()
    return sorted(name for name in own if not name.startswith("_"))


@contextlib.contextmanager
def isolated(code: str) -> Iterator[dict[str, Any]]:
    """Lend the notebook's variables, with a copy of each that some code could change."""
    variables = shell().user_ns
    kept, stream = dict(variables), np.random.get_state()
    for name in through_functions(mentioned(code), variables):
        if isinstance(kept.get(name), CHANGEABLE):
            with contextlib.suppress(Exception):  # a list of widgets, say, cannot be copied
                variables[name] = copy.deepcopy(kept[name])
    try:
        with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            yield variables
    finally:
        for name in variables.keys() - kept.keys():
            del variables[name]
        variables.update(kept)
        np.random.set_state(stream)


def run(code: str) -> None:
    """Run code as a cell would, with its text kept for `inspect`, but show nothing."""
    code = shell().transform_cell(code)
    exec(compile(code, shell().compile.cache(code), "exec"), shell().user_ns)


def run_claim(code: str) -> None:
    """Run the assertions behind a sentence."""
    with isolated(code):
        run(code)


def result_of(code: str, variable: str) -> Any:
    """Run an answer's code and return what it gives its variable, never what was there before."""
    variables = shell().user_ns
    before = variables.pop(variable, None)
    try:
        run(code)
    except NameError as error:  # the code may change a variable that the lesson made
        if error.name != variable or before is None:
            raise
        variables[variable] = before
        run(code)
    if variable not in variables:
        raise NameError(f"it must give its answer the name {variable}")
    return variables[variable]
