"""Inside the kernel of a build: run code on copies, so that the lesson never notices."""

import contextlib
import copy
import io
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from teachkit.checking import session
from teachkit.r_random import RRandom

CHANGEABLE = (list, dict, set, np.ndarray, pd.Series, pd.DataFrame, RRandom, np.random.Generator)


def defined_names() -> list[str]:
    """Return the names that the notebook's cells have made so far."""
    shell = session.shell()
    return sorted(n for n in shell.user_ns.keys() - shell.user_ns_hidden.keys() if n[0] != "_")


@contextlib.contextmanager
def apart() -> Iterator[dict[str, Any]]:
    """Lend the notebook's variables, and afterwards put every one back as it was."""
    variables = session.shell().user_ns
    kept, stream = dict(variables), np.random.get_state()
    for name in defined_names():
        if isinstance(kept[name], CHANGEABLE):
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


def run_claim(code: str) -> None:
    """Run the assertions behind a sentence."""
    with apart() as variables:
        exec(code, variables)


def result_of(code: str, variable: str, variables: dict[str, Any]) -> Any:
    """Run an answer's code and return what it gives its variable, never what was there before."""
    before = variables.pop(variable, None)
    try:
        exec(code, variables)
    except NameError as error:  # the code may change a variable that the lesson made
        if error.name != variable or before is None:
            raise
        variables[variable] = before
        exec(code, variables)
    if variable not in variables:
        raise NameError(f"it must give its answer the name {variable}")
    return variables[variable]
