"""Work out each student's own key, by running the instructor's source with their number."""

import ast
from dataclasses import replace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from teachkit.atomic_files import atomic_write
from teachkit.authoring.cells import Cell
from teachkit.authoring.course import kept_source, sources_in
from teachkit.authoring.data_files import Files
from teachkit.authoring.kernel import CORES, side_by_side
from teachkit.authoring.numbering import number
from teachkit.authoring.outlining import variables_of
from teachkit.authoring.runs import own_step, runner
from teachkit.authoring.source import Lesson, Task, code_in, read_source, tasks_in
from teachkit.checking import code
from teachkit.checking.exercise import Exercise
from teachkit.checking.fingerprints import agrees
from teachkit.checking.keys import SUFFIX, Key, read_key
from teachkit.checking.matching import is_close
from teachkit.support.errors import InputError

FOR_ONE_KERNEL = 20  # fewer numbers than this take less time than starting another


def keys_for(numbers: set[int], key: Key, course: Path) -> dict[int, Key | str]:
    """Return the key for each number, or the error with which the source stopped on it."""
    folder = kept_source(course, key)
    saved = {each: folder / "keys" / f"{key.built_from}.{each}{SUFFIX}" for each in numbers}
    found: dict[int, Key | str] = {n: read_key(path) for n, path in saved.items() if path.is_file()}
    waiting = sorted(numbers - found.keys())
    if not waiting:
        return found
    sources = [path for path in sources_in(folder) if path.stem == key.notebook]
    if not sources:
        raise InputError(f"{folder} should hold the source of {key.notebook}. Build it again.")
    lesson = read_source(sources[0])
    number(lesson, key.notebook)
    files = {name: folder / name for name in key.files}
    [example] = key.outline.individual.values()
    made = _run([example, *waiting], _without_displays(lesson), files, key)
    if not _is_same(made[example], key):  # a cell that was left out mattered after all
        made = _run(waiting, lesson, files, key)
    for each in waiting:
        found[each] = own = made[each]
        if isinstance(own, Key):
            atomic_write(saved[each], own.to_text().encode())
    return found


def _run(numbers: list[int], lesson: Lesson, files: Files, key: Key) -> dict[int, Key | str]:
    kernels = min(CORES, 1 + len(numbers) // FOR_ONE_KERNEL)
    shares = [numbers[start::kernels] for start in range(kernels)]
    with tqdm(total=len(numbers), unit=" keys", leave=False, disable=None) as bar:

        def run_share(share: list[int]) -> dict[int, dict[str, Any]]:
            found = {}
            with runner(files) as run:
                for each in share:
                    [found[each]] = run([own_step(f"solve_with({_cells(lesson, key, each)!r})")])
                    bar.update()
            return found

        reports = list(side_by_side(run_share, shares))
    return {
        each: report.get("error") or _key_from(report, lesson, key)
        for share in reports
        for each, report in share.items()
    }


def _cells(lesson: Lesson, key: Key, student_number: int) -> list[dict[str, Any]]:
    """Return the lesson as plain data, with one student's number in it."""
    [variable] = key.outline.individual
    trials = {each.name: each.form.trials for each in key.exercises}
    names = {each.name for each in key.outline.variables}
    cells: list[dict[str, Any]] = []
    for each in lesson:
        if isinstance(each, Task):
            cells.append({"task": each.for_kernel(), "trials": trials[each.solution.name]})
        elif each.is_lesson_code:
            text = f"{variable} = {student_number}" if "individual" in each.tags else each.text
            described = sorted(names & code.mentioned(each.text))
            cells.append({"code": text, "names": described})
    return cells


def _without_displays(lesson: Lesson) -> Lesson:
    """Leave out the code that makes nothing that is needed, since figures take most of the time."""
    texts = [cell.text for cell in code_in(lesson)]
    texts += [m.code for task in tasks_in(lesson) for m in [task.solution, *task.attempts]]
    needed = set().union(*(code.read_from_above(code.statements(text)) for text in texts))
    shorter: Lesson = []
    for each in lesson:
        if isinstance(each, Cell) and each.is_lesson_code:
            each = replace(each, text=_making(needed, each.text))
        shorter.append(each)
    return shorter


def _making(names: set[str], cell: str) -> str:
    """Return the statements of a cell that lead to some names."""
    wanted = ast.Tuple([ast.Name(name, ast.Load()) for name in sorted(names)], ast.Load())
    *steps, _ = code.leading_to(wanted, code.statements(cell))
    lines = cell.splitlines()
    kept = {line for step in steps for line in range(step.lineno, (step.end_lineno or 0) + 1)}
    return "\n".join(lines[line - 1] for line in sorted(kept)) or "pass"


def _is_same(own: Key | str, key: Key) -> bool:
    if isinstance(own, str):
        return False
    pairs = zip(own.exercises, key.exercises, strict=True)
    same_answers = all(is_close(exact, ours.right, exact.right) for ours, exact in pairs)
    expected = {(each.name, each.position): each.fingerprint for each in key.outline.variables}
    return same_answers and all(
        agrees(each.fingerprint, expected.get((each.name, each.position), ""))
        for each in own.outline.variables
    )


def _key_from(report: dict[str, Any], lesson: Lesson, key: Key) -> Key:
    exercises = []
    for example, stored in zip(key.exercises, report["exercises"], strict=True):
        own = Exercise.from_json(stored)
        exercises.append(replace(example, right=own.right, attempts=own.attempts, rows=own.rows))
    names = {each.name for each in key.outline.variables}
    outline = replace(key.outline, variables=variables_of(lesson, report["variables"], names))
    return replace(key, exercises=exercises, outline=outline)
