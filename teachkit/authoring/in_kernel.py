"""What a build's own steps call, between the lesson's cells, and how they report back."""

import contextlib
import io
import os
import sys
import warnings
from pathlib import Path
from typing import Any

from teachkit.authoring.isolation import defined_names, run
from teachkit.authoring.isolation import run_claim as run_claim
from teachkit.authoring.solver import Solver, Spec
from teachkit.checking.fingerprints import fingerprint
from teachkit.checking.notebook import shell

REPORT = "application/vnd.teachkit.build+json"


def start_afresh(folder: str) -> None:
    """Forget an earlier run: its variables, and the lesson's own modules."""
    for name in defined_names():
        del shell().user_ns[name]
    for path in Path(folder).glob("*.py"):
        sys.modules.pop(path.stem, None)
    os.chdir(folder)


def begin(*, homework: bool) -> None:
    """Start on a lesson's exercises."""
    shell().teachkit_solver = Solver(homework=homework)


def draw_nothing() -> None:
    """Save the time that pictures take."""
    shell().display_formatter.active_types = ["text/plain"]


def solve(task: Spec, page: list[str]) -> None:
    """Report an exercise's entry for the key."""
    shell().teachkit_solver.page = page
    _report(shell().teachkit_solver.solve(task).to_json())


def describe(names: list[str]) -> None:
    """Report the fingerprints of those of the names that exist."""
    _report(_fingerprints(names))


def solve_with(cells: list[dict[str, Any]]) -> None:
    """Go through a whole lesson, and report its variables and exercises, or its error."""
    solver = Solver(homework=True, strict=False)
    found: dict[str, Any] = {"variables": [], "exercises": []}
    try:
        with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            for cell in cells:
                if "task" in cell:
                    found["exercises"].append(solver.solve(cell["task"], cell["trials"]).to_json())
                else:
                    run(cell["code"])
                    found["variables"].append(_fingerprints(cell["names"]))
    except Exception as error:
        found = {"error": f"{type(error).__name__}: {error}"}
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")  # or the kernel would draw them
    _report(found)


def _fingerprints(names: list[str]) -> dict[str, Any]:
    variables = shell().user_ns
    return {name: fingerprint(variables[name]) for name in names if name in variables}


def _report(content: dict[str, Any]) -> None:
    shell().display_pub.publish({REPORT: content})
