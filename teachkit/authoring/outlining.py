"""Record what a lesson's own cells make, so that the checks can tell when it has changed."""

import ast

from teachkit.authoring.cells import Cell
from teachkit.authoring.data_files import Files
from teachkit.authoring.runs import Values
from teachkit.authoring.source import Lesson, code_in, tasks_in
from teachkit.checking import code
from teachkit.checking.fingerprints import Fingerprint, agrees, of_file
from teachkit.checking.outline import Outline, Variable, cell_digest


def outline_of(lesson: Lesson, files: Files, values: Values, names: set[str]) -> Outline:
    """Return a lesson's outline, with the values that its cells give to some of its names."""
    cells = [cell_digest(cell.text) for cell in code_in(lesson)]
    fingerprints = {name: of_file(path) for name, path in files.items()}
    return Outline(
        edition=edition_of(cells, fingerprints),
        cells=cells,
        variables=variables_of(lesson, values, names),
        files=fingerprints,
        answers=list(dict.fromkeys(task.variable for task in tasks_in(lesson))),
        individual=individual_number(lesson),
    )


def edition_of(cells: list[str], files: dict[str, Fingerprint]) -> str:
    """Return the digest that tells one edition of a lesson's code and data from another."""
    return code.digest(repr([cells, sorted(files.items())]))


def variables_of(lesson: Lesson, values: Values, names: set[str]) -> list[Variable]:
    """Return each new value that one of the names takes, in order."""
    editable = _editable_names(lesson)
    variables: list[Variable] = []
    latest: dict[str, Variable] = {}
    for position, (cell, found) in enumerate(zip(code_in(lesson), values, strict=True), start=1):
        for name in sorted(names & found.keys()):
            earlier = latest.get(name)
            if earlier and earlier.fingerprint == found[name]:
                continue
            made_by = _line_that_makes(name, cell) or (earlier.made_by if earlier else "")
            made_by = made_by or cell.text.partition("\n")[0]
            latest[name] = Variable(name, position, made_by, found[name], name in editable)
            variables.append(latest[name])
    return variables


def _line_that_makes(name: str, cell: Cell) -> str:
    """Return the line that makes a variable afresh, or "" if the cell only changes it."""
    body = code.statements(cell.text)
    if name in code.read_from_above(body):
        return ""
    for statement in body:
        if name in code.bound_by(statement):
            return cell.text.splitlines()[statement.lineno - 1]
    return ""


def names_to_watch(lesson: Lesson, *, homework: bool) -> set[str]:
    """Return the lesson's variables that another cell, a solution or a mistake needs.

    Students can read a homework's outline, so there it is all of them, and gives no hint.
    """
    bodies = [code.statements(cell.text) for cell in code_in(lesson)]
    names = set().union(*map(code.read_from_above, bodies))
    if homework:
        outside_loops = [each for body in bodies for each in body if not isinstance(each, ast.For)]
        names = names.union(*map(code.bound_by, outside_loops))
    for task in [] if homework else tasks_in(lesson):
        for method in [task.solution, *task.attempts]:
            names |= code.read_from_above(code.statements(method.code))
    for task in tasks_in(lesson):
        for statement in code.statements(f"{task.starter}\n{task.solution.code}"):
            names -= code.set_by(statement)  # students are meant to change these
    return names


def unsteady_names(first: Values, second: Values) -> set[str]:
    """Return the names whose values differ between two runs: by chance, or through an answer."""
    return {
        name
        for ours, theirs in zip(first, second, strict=True)
        for name in ours.keys() | theirs.keys()
        if name not in theirs or not agrees(ours.get(name), theirs[name])
    }


def _editable_names(lesson: Lesson) -> set[str]:
    """Return what the cells that students fill in make, and all that is worked out from it."""
    names: set[str] = set()
    for cell in code_in(lesson):
        body = code.statements(cell.text)
        is_filled_in = (
            bool({"editable", "individual"} & set(cell.tags)) or "tk.upload(" in cell.text
        )
        if is_filled_in or names & code.read_from_above(body):
            made = [each for each in body if not isinstance(each, ast.Import | ast.ImportFrom)]
            names = names.union(*map(code.set_by, made))
    return names


def individual_number(lesson: Lesson) -> dict[str, int]:
    """Return the variable that holds each student's own number, with its example, if any."""
    found: dict[str, int] = {}
    for cell in lesson:
        if not isinstance(cell, Cell) or "individual" not in cell.tags:
            continue
        match code.statements(cell.text):
            case [ast.Assign([ast.Name(name)], ast.Constant(int(example)))] if not found:
                found[name] = example
            case _:
                cell.refuse(
                    "one cell may be tagged 'individual', and it holds only an example of a "
                    "student's number, as in: student_number = 0"
                )
    return found
