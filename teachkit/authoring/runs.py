"""The two runs of a build: as a student finds the lesson, and with its solutions."""

import contextlib
import re
import tempfile
from collections.abc import Callable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from nbformat import NotebookNode, v4

from teachkit.authoring.cells import Cell, without_comments
from teachkit.authoring.data_files import Files, carry
from teachkit.authoring.in_kernel import REPORT
from teachkit.authoring.kernel import Step, new_kernel
from teachkit.authoring.source import Lesson, Task
from teachkit.checking.code import mentioned
from teachkit.checking.exercise import Exercise
from teachkit.checking.fingerprints import Fingerprint

CARRY_ON = "raises-exception"  # Run All goes on past an error in a cell with this tag
NUMBER = r"(?<![\w.^])([-−]?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:e[-+]?\d+)?)(?!\w|\.\d)"
TIED_NUMBER = re.compile(NUMBER + r"%?[*`$]*<!--\s*(.*?)\s*-->", re.DOTALL)
# Reached with no import statement, which would leave a name in the notebook.
IN_KERNEL = "__import__('teachkit.authoring.in_kernel').authoring.in_kernel"

Runner = Callable[[list[Step]], list[dict[str, Any]]]
Values = list[dict[str, Fingerprint]]  # after each of the lesson's code cells, the names in it


class Unsolved(NamedTuple):
    """What the lesson's code cells show and make before any exercise is answered."""

    outputs: list[list[NotebookNode]]
    values: Values


class Solved(NamedTuple):
    """The results of every solution and mistake, and what the lesson's code cells then make."""

    exercises: list[Exercise]
    values: Values


def run_unsolved(lesson: Lesson, run: Runner, *, pictures: bool = True) -> Unsolved:
    """Run the lesson with each exercise's starter."""
    steps = [] if pictures else [own_step("draw_nothing()")]
    cells = []
    for each in lesson:
        if isinstance(each, Task):
            steps.append(_step(each.starter, each.solution.place, [CARRY_ON]))
        elif each.is_lesson_code:
            shown, described = _lesson_steps(each)
            steps += [shown, described]
            cells.append(shown.cell)
    reports = run(steps)
    return Unsolved([cell.outputs for cell in cells], reports)


def run_solved(
    lesson: Lesson, run: Runner, outputs: list[list[NotebookNode]], *, homework: bool
) -> Solved:
    """Run the lesson with its solutions and mistakes, and check what its text claims."""
    return solved_from(lesson, run(solved_steps(lesson, outputs, homework=homework)))


def solved_steps(
    lesson: Lesson, outputs: list[list[NotebookNode]], *, homework: bool
) -> list[Step]:
    """Return the lesson's cells, with its exercises and the checks on its text among them."""
    steps = [own_step("draw_nothing()"), own_step(f"begin(homework={homework})")]
    shown = iter(outputs)
    page: set[str] = set()
    for each in lesson:
        if isinstance(each, Task):
            task = each.for_kernel()
            steps.append(own_step(f"solve({task!r}, {sorted(page)!r})"))
            text = "\n".join([*each.choices, *each.around_choices, each.hint, each.explanation])
            steps += _tied_numbers(text, each.solution.place)
        elif each.role == "claim":
            steps.append(own_step(f"run_claim({each.text!r})", each.place))
        elif each.kind == "code":
            steps += _lesson_steps(each)
            page |= _numbers_in("\n".join(map(_text_of, next(shown, ()))))
        else:
            steps += _tied_numbers(each.text, each.place)
            page |= _numbers_in(without_comments(each.text))
    return steps


def solved_from(lesson: Lesson, reports: list[dict[str, Any]]) -> Solved:
    """Sort the kernel's reports, of which there is one for each exercise and each code cell."""
    solved = Solved([], [])
    reporting = [each for each in lesson if isinstance(each, Task) or each.is_lesson_code]
    for each, report in zip(reporting, reports, strict=True):
        if isinstance(each, Task):
            solved.exercises.append(Exercise.from_json(report | {"position": len(solved.values)}))
        else:
            solved.values.append(report)
    return solved


@contextlib.contextmanager
def runner(files: Files) -> Iterator[Runner]:
    """Yield a function that runs steps afresh, and returns the kernel's reports.

    Each run has no variables, and a new folder with only what students get. They share a kernel,
    because starting one and importing the libraries takes as long as most lessons do.
    """
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        new_kernel(Path(scratch)) as run,
    ):

        def run_afresh(steps: list[Step]) -> list[dict[str, Any]]:
            folder = tempfile.mkdtemp(dir=scratch)
            carry(files, Path(folder))
            for step in [own_step(f"start_afresh({folder!r})"), *steps]:
                run(step)
            shown = [output.get("data", {}) for step in steps for output in step.cell.outputs]
            return [data[REPORT] for data in shown if REPORT in data]

        yield run_afresh


def own_step(call: str, place: str = "") -> Step:
    """Return a step that calls a function of `in_kernel`."""
    return _step(f"{IN_KERNEL}.{call}", place, [])


def _step(code: str, place: str, tags: list[str]) -> Step:
    return Step(v4.new_code_cell(code, metadata={"tags": tags}), place)


def _lesson_steps(cell: Cell) -> tuple[Step, Step]:
    names = sorted(mentioned(cell.text))
    return _step(cell.text, cell.place, cell.tags), own_step(f"describe({names!r})", cell.place)


def _text_of(output: NotebookNode) -> str:
    return str(output.get("text") or output.get("data", {}).get("text/plain", ""))


def _decimal(digits: str) -> Decimal:
    return Decimal(digits.replace("−", "-").replace(",", ""))


def _numbers_in(text: str) -> set[str]:
    """Return the numbers that could be a result: 0.34 and 328, but not 0.3 or 12."""
    numbers = [abs(_decimal(digits)) for digits in re.findall(NUMBER, text)]
    return {
        str(number)
        for number in numbers
        if len(number.as_tuple().digits) >= (3 if number.as_tuple().exponent == 0 else 2)
        and abs(number.adjusted()) < 300
    }


def _tied_numbers(text: str, place: str) -> list[Step]:
    """Check each number that is followed by its Python, as in 20.8<!-- percent -->."""
    lines = []
    for digits, code in TIED_NUMBER.findall(text.replace("{,}", ",")):
        quoted = _decimal(digits)
        half_unit = 0.500001 * 10.0 ** int(quoted.as_tuple().exponent)
        if code != "given":
            lines += [
                f"_value = __import__('numpy').asarray({code}).item()",
                f"assert abs(_value - {float(quoted)}) <= {half_unit}, "
                f"f'the text says {digits} where the notebook gives {{_value}}'",
            ]
    claim = "\n".join(lines)
    return [own_step(f"run_claim({claim!r})", place)] if lines else []
