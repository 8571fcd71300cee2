"""Read a lesson's source: ordinary cells, among which each exercise is a run of tagged ones."""

import ast
import re
import string
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from teachkit.authoring.cells import Cell, read_cells
from teachkit.checking.code import set_by
from teachkit.support.errors import InputError, listing

IMPORT = "import teachkit as tk"
PLACEHOLDER = "*Double-click here, press Enter, and write your answer.*"
OPTIONS = {
    "solution": ("tolerance", "compare", "points"),
    "mistake": ("uses", "credit"),
    "accept": ("uses",),
    "choice": ("points", "credit"),
    "written": ("points",),
}
# Each option's pattern, and what to say of a value that does not fit it.
VALUES = {
    "compare": ("labels|coefficients|errors", "one of 'labels', 'coefficients' and 'errors'"),
    "tolerance": (r"0|0?\.\d+|\d(\.\d+)?e-\d+", "a relative error below 1, such as 0.01"),
    "points": (r"\d+(\.\d+)?|\.\d+", "a number, such as 3 or 1.5"),
    "credit": (r"0|0?\.\d+|1(\.0+)?", "a share of the points, from 0 to 1, such as 0.5"),
    "uses": (r".+", "a name"),
}
NAMED = r"(\w+)((?:,? +\w+=[^\s:,]+)*)"  # a name, and any options after it
OPTION = re.compile(r"^[-*] \[([ xX])\] +(.*?)(?=^[-*] \[|\Z)", re.MULTILINE | re.DOTALL)


@dataclass
class Method:
    """A solution, a mistake or another valid answer, as a student would type it."""

    name: str
    code: str
    place: str
    message: str = ""
    accepted: bool = False
    options: dict[str, str] = field(default_factory=dict)


@dataclass
class Task:
    """An exercise as its author wrote it."""

    solution: Method
    variable: str
    starter: str
    attempts: list[Method] = field(default_factory=list)
    choices: list[str] = field(default_factory=list)
    around_choices: tuple[str, str] = ("", "")
    """Any text above the first option, and below the last."""
    trials: Method | None = None
    hint: str = ""
    explanation: str = ""
    attachments: dict[str, Any] = field(default_factory=dict)
    """Pictures that were pasted into its options, hint or explanation."""
    number: str = ""
    title: str = ""

    def for_kernel(self) -> dict[str, Any]:
        """Return it as plain data, without its pictures."""
        return asdict(replace(self, attachments={}))


@dataclass
class WrittenCell(Cell):
    """A place for students to write."""

    name: str = ""
    points: float = 1


Lesson = list[Cell | Task]


def read_source(path: Path) -> Lesson:
    """Return a source's cells in order, with each exercise's gathered into a Task."""
    lesson: Lesson = []
    cells = read_cells(path)
    for i, cell in enumerate(cells[:-1]):
        if cell.role == "starter" and cells[i + 1].role == "solution":
            cells[i], cells[i + 1] = cells[i + 1], cell  # it belongs to the solution below it
    for cell in cells:
        _name_the_choice(cell, lesson)
        match cell.role:
            case "solution":
                lesson.append(_task(cell))
            case "choice":
                lesson.append(_choice(cell, f"my_choice_{len(tasks_in(lesson)) + 1}"))
            case "written":
                lesson.append(_written(cell, f"written_{len(written_in(lesson)) + 1}"))
            case "starter" | "mistake" | "accept" | "trials" | "hint" | "explanation":
                _attach(cell, lesson)
            case _:
                lesson.append(cell)
    _require_own_names(lesson)
    return _with_import(lesson)


def tasks_in(lesson: Lesson) -> list[Task]:
    """Return a lesson's exercises."""
    return [each for each in lesson if isinstance(each, Task)]


def written_in(lesson: Lesson) -> list[WrittenCell]:
    """Return a lesson's written questions."""
    return [each for each in lesson if isinstance(each, WrittenCell)]


def code_in(lesson: Lesson) -> list[Cell]:
    """Return the lesson's own code cells, which students run as they are."""
    return [each for each in lesson if isinstance(each, Cell) and each.is_lesson_code]


def _options(text: str, cell: Cell) -> dict[str, str]:
    options = dict(re.findall(r"(\w+)=([^\s,]+)", text))
    for name, value in options.items():
        if name not in OPTIONS[cell.role]:
            cell.refuse(f"there is no option {name!r}. It can take {listing(OPTIONS[cell.role])}.")
        pattern, wanted = VALUES[name]
        if not re.fullmatch(pattern, value):
            cell.refuse(f"{name} must be {wanted}.")
    return options


def _method(cell: Cell) -> Method:
    """Split "# name option=value: a message, over any number of lines" from the code below."""
    comments = re.match(r"#.*\n" if cell.role == "solution" else r"(#.*\n)+", cell.text + "\n")
    heading = " ".join(line[1:].strip() for line in comments[0].splitlines()) if comments else ""
    named = re.fullmatch(NAMED + r"(?:: *(.*))?", heading)
    if not (comments and named):
        example = "# my_exercise" if cell.role == "solution" else "# mean: That is the mean."
        cell.refuse(f"its first line must be a comment with its name, as in: {example}")
    code = cell.text[comments.end() :].strip()
    accepted = cell.role != "mistake"
    return Method(named[1], code, cell.place, named[3] or "", accepted, _options(named[2], cell))


def _task(cell: Cell) -> Task:
    solution = _method(cell)
    try:
        statements = ast.parse(solution.code).body
    except SyntaxError as error:
        cell.refuse(f"the solution fails with SyntaxError: {error.msg}")
    match _answer_of(statements):
        case ast.FunctionDef(name, arguments):
            return Task(solution, name, f"def {name}({ast.unparse(arguments)}):\n    return ...")
        case ast.Name(name):
            return Task(solution, name, f"{name} = ...")
    raise InputError(f"{cell.place}: a solution must end by naming its answer, with = or def.")


def _answer_of(statements: list[ast.stmt]) -> ast.AST | None:
    """Return the last variable or function defined: after a loop, the last that it changes."""
    changed_by_loop: set[str] = set()
    for statement in reversed(statements):
        target = _target(statement)
        if isinstance(statement, ast.For | ast.While):
            changed_by_loop |= set_by(statement)
        elif changed_by_loop:
            if isinstance(target, ast.Name) and target.id in changed_by_loop:
                return target
        elif not isinstance(statement, ast.Expr):  # a last line may only show the answer
            return target
    return None


def _target(statement: ast.stmt) -> ast.AST:
    """Return the `table` of table["x"] = 0, or else the statement itself."""
    target: ast.AST = statement
    match statement:
        case ast.Assign([first, *_]) | ast.AugAssign(first):
            target = first
    while isinstance(target, ast.Subscript | ast.Attribute):
        target = target.value
    return target


def _choice(cell: Cell, variable: str) -> Task:
    first_line, _, rest = cell.text.partition("\n")
    named = re.fullmatch(NAMED, first_line.removeprefix("#").strip())
    options = OPTION.findall(rest)
    ticked = [tick != " " for tick, _ in options]
    if not named or not 2 <= len(options) <= 26 or sum(ticked) != 1:
        cell.refuse(
            'a choice is its name on one line, then its options: "- [x] ..." for the one that '
            'is right, and "- [ ] ..." for each of the others.'
        )
    texts = [text for _, text in options]
    texts[-1], *below = re.split(r"\n\s*\n(?=[^\s>])", texts[-1], maxsplit=1)
    letters = string.ascii_lowercase[: len(options)]
    code = f'{variable} = "{letters[ticked.index(True)]}"'
    right = Method(named[1], code, cell.place, options=_options(named[2], cell))
    quoted = [f'"{letter}"' for letter in letters]
    task = Task(right, variable, f"{variable} = ...  # {', '.join(quoted[:-1])} or {quoted[-1]}")
    task.around_choices = OPTION.split(rest)[0].strip(), "".join(below).strip()
    task.attachments |= cell.attachments
    for letter, is_right, option in zip(letters, ticked, texts, strict=True):
        text, *lines = re.split(r"\n\s*>", option)
        task.choices.append(" ".join(text.split()))
        feedback = " ".join(" ".join(lines).split())
        if is_right and feedback:
            cell.refuse(
                "the right option takes no feedback. Put it in a cell tagged 'explanation'."
            )
        if not is_right:
            task.attempts.append(_wrong_option(cell, variable, letter, feedback))
    return task


def _wrong_option(cell: Cell, variable: str, letter: str, feedback: str) -> Method:
    mistake = Method(f"option_{letter}", f'{variable} = "{letter}"', cell.place, feedback)
    if named := re.fullmatch(rf"(?=[a-z]){NAMED}: *(.*)", feedback):
        mistake.name, mistake.message = named[1], named[3]
        mistake.options = _options(named[2], cell)
    mistake.message = mistake.message or "That is not it."
    return mistake


def _written(cell: Cell, name: str) -> WrittenCell:
    """Take a first line such as "why_logs points=3", or "points=3" alone, off the text."""
    first_line, _, rest = cell.text.partition("\n")
    heading = first_line.removeprefix("#").strip()
    named = re.fullmatch(r"(?:([a-z]\w*)(?:,? +|$))?((?:\w+=\S+ *)*)", heading)
    if not named:
        return WrittenCell(**vars(cell), name=name)
    points = float(_options(named[2], cell).get("points", 1))
    cell.text = rest.strip() or PLACEHOLDER
    return WrittenCell(**vars(cell), name=named[1] or name, points=points)


def _name_the_choice(cell: Cell, lesson: Lesson) -> None:
    """In a source, my_choice stands for the variable of the last choice above."""
    choices = [task for task in tasks_in(lesson) if task.choices]
    if choices and cell.role in ("starter", "mistake", "accept", "claim"):
        cell.text = re.sub(r"\bmy_choice\b", choices[-1].variable, cell.text)


def _attach(cell: Cell, lesson: Lesson) -> None:
    earlier = (each for each in reversed(lesson) if isinstance(each, Task) or each.role != "claim")
    task = next(earlier, None)
    if not isinstance(task, Task):
        cell.refuse(f"a cell tagged {cell.role!r} must follow its exercise's solution or choice.")
    if cell.role in ("mistake", "accept"):
        task.attempts.append(_attempt(cell, task))
    elif cell.role == "trials":
        task.trials = Method("trials", cell.text, cell.place)
    elif cell.role == "starter":
        task.starter = cell.text
    elif cell.role == "hint":
        task.hint = f"{task.hint}\n\n{cell.text}".strip()
    else:
        task.explanation = f"{task.explanation}\n\n{cell.text}".strip()
    task.attachments |= cell.attachments


def _attempt(cell: Cell, task: Task) -> Method:
    attempt = _method(cell)
    for earlier in task.attempts:
        if earlier.name == attempt.name:
            attempt.message = attempt.message or earlier.message
            if "credit" in earlier.options:
                attempt.options.setdefault("credit", earlier.options["credit"])
    if not (attempt.message or attempt.accepted):
        cell.refuse(f"a mistake needs a message, as in: # {attempt.name}: That is the mean.")
    return attempt


def _require_own_names(lesson: Lesson) -> None:
    named: list[Method | WrittenCell] = [task.solution for task in tasks_in(lesson)]
    seen = set()
    for each in [*named, *written_in(lesson)]:
        if each.name in seen:
            raise InputError(f"{each.place}: an earlier exercise has the same name.")
        seen.add(each.name)


def has_import(cell: Cell) -> bool:
    """Say whether a cell has the import that the checks need."""
    return cell.is_lesson_code and bool(re.search(f"^{IMPORT}", cell.text, re.MULTILINE))


def _with_import(lesson: Lesson) -> Lesson:
    """Add that import under the title, unless it comes before the first exercise."""
    for position, each in enumerate(lesson):
        if isinstance(each, Task):
            at = 1 if position > 1 else 0  # a single cell above is the exercise's prompt
            return [*lesson[:at], Cell("code", IMPORT, [], each.solution.place), *lesson[at:]]
        if has_import(each):
            break
    return lesson
