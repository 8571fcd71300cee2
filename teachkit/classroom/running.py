"""Run a source in a kernel, with its solutions, to check its claims and collect its key."""

import re
from dataclasses import asdict
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, v4
from traitlets.config import Config

from teachkit.checking.session import definitions
from teachkit.classroom.connection import ENCRYPTION, ThisPython
from teachkit.classroom.source import Cell, Lesson, Task
from teachkit.support.errors import InputError

MOST_SECONDS = 600
NUMBER = r"(?<![\w.^])([-−]?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:e[-+]?\d+)?)(?!\w|\.\d)"
TIED_NUMBER = re.compile(NUMBER + r"%?[*`$]*<!--\s*(.*?)\s*-->", re.DOTALL)
# Reached with no import statement, which would leave a name in the notebook.
IN_KERNEL = "__import__('teachkit.classroom.solving').classroom"
NO_PICTURES = "get_ipython().display_formatter.active_types = ['text/plain']"


class Step(NamedTuple):
    """A cell to run, and the place in the source to name if it fails."""

    cell: NotebookNode
    place: str


def execute(steps: list[Step], folder: Path, advice: str = "") -> None:
    """Run the cells in a new kernel of this Python, and fill in their outputs."""
    started: list[Step] = []
    notebook = v4.new_notebook()
    notebook.cells = [step.cell for step in steps]
    settings = Config(KernelManager={"transport_encryption": ENCRYPTION})
    client = NotebookClient(
        notebook,
        km=AsyncKernelManager(
            kernel_name="python3", kernel_spec_manager=ThisPython(), config=settings
        ),
        timeout=MOST_SECONDS,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        on_cell_start=lambda cell, cell_index: started.append(steps[cell_index]),
        extra_arguments=["--log-level=ERROR", "--HistoryManager.hist_file=:memory:"],
    )
    try:
        client.execute(cwd=str(folder), cleanup_kc=True)
    except CellExecutionError as error:
        place = started[-1].place
        reason = f"{place}: {error.ename}: {error.evalue}" if place else error.evalue
        if "FileNotFoundError" in reason:
            advice = (
                "A data file must lie beside the source, and be named in a cell that students see."
            )
        raise InputError(f"{reason}\n{advice}".strip()) from None
    except CellTimeoutError:
        raise InputError(f"{started[-1].place}: it ran for over {MOST_SECONDS} seconds.") from None
    except DeadKernelError:
        raise InputError(f"{started[-1].place}: Python stopped while running it.") from None


def steps_for(lesson: Lesson) -> list[Step]:
    """Return the lesson's cells, with its exercises and the checks on its text among them."""
    steps = [_step(NO_PICTURES, "")]
    helpers: dict[str, str] = {}
    for each in lesson:
        if isinstance(each, Task):
            steps.append(
                _step(f"{IN_KERNEL}.solving.make_exercise({asdict(each)!r}, {helpers!r})", "")
            )
            texts = "\n".join([*each.choices, each.hint, each.explanation])
            steps += _tied_numbers(Cell("markdown", texts, [], each.solution.place))
        elif each.role == "claim":
            steps.append(_step(f"{IN_KERNEL}.scratch.run_claim({each.text!r})", each.place))
        elif each.kind == "code":
            steps.append(
                Step(v4.new_code_cell(each.text, metadata={"tags": each.tags}), each.place)
            )
            helpers |= definitions(each.text)
        else:
            steps += _tied_numbers(each)
    return steps


def solve(lesson: Lesson, folder: Path) -> list[dict[str, Any]]:
    """Return each exercise's entry for the key, as plain data."""
    steps = steps_for(lesson)
    execute(steps, folder)
    own = (step.cell for step in steps if not step.place)
    shown = [output.get("data", {}) for cell in own for output in cell.outputs]
    return [data["application/json"]["exercise"] for data in shown if "application/json" in data]


def _step(code: str, place: str) -> Step:
    return Step(v4.new_code_cell(code), place)


def _tied_numbers(cell: Cell) -> list[Step]:
    """Check each number that is followed by its Python, as in 20.8<!-- percent -->."""
    lines = []
    for digits, code in TIED_NUMBER.findall(cell.text.replace("{,}", ",")):
        quoted = Decimal(digits.replace("−", "-").replace(",", ""))
        slack = 0.500001 * 10.0 ** int(quoted.as_tuple().exponent)
        if code != "given":
            lines += [
                f"_value = __import__('numpy').asarray({code}).item()",
                f"assert abs(_value - {float(quoted)}) <= {slack}, "
                f"f'the text says {digits} where the notebook gives {{_value}}'",
            ]
    claim = "\n".join(lines)
    return [_step(f"{IN_KERNEL}.scratch.run_claim({claim!r})", cell.place)] if lines else []
