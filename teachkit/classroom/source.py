"""Read a lesson's source: ordinary cells, among which each exercise is a run of tagged ones."""

import ast
import difflib
import re
import string
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

import jupytext
import nbformat

from teachkit.checking.session import assigned
from teachkit.support.errors import InputError, listing

CODE_TAGS = ("solution", "starter", "mistake", "accept", "trials", "claim")
TEXT_TAGS = ("choice", "hint", "explanation", "model-answer", "written", "with-solutions")
OPTIONS = {"solution": ("tolerance", "compare"), "mistake": ("uses",), "accept": ("uses",)}
COMPARE = ("labels", "coefficients", "errors")
HEADING = re.compile(r"^### +(?:Exercise\b(?: [A-Z]?\d[\d.]*)? *[·:]? *)?(.*)", re.MULTILINE)
OPTION = re.compile(r"^[-*] \[([ xX])\] +(.*?)(?=^[-*] \[|\Z)", re.MULTILINE | re.DOTALL)


@dataclass
class Cell:
    """A cell of the source, and where it is, for messages."""

    kind: str
    text: str
    tags: list[str]
    place: str
    attachments: dict[str, Any] = field(default_factory=dict)
    """Pictures that were pasted into it."""

    @property
    def role(self) -> str:
        return next((tag for tag in self.tags if tag in CODE_TAGS + TEXT_TAGS), "")

    def refuse(self, reason: str) -> NoReturn:
        raise InputError(f"{self.place}: {reason}")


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
    trials: Method | None = None
    hint: str = ""
    explanation: str = ""
    number: str = ""
    title: str = ""
    prompt: str = ""


Lesson = list[Cell | Task]


def read_source(path: Path) -> Lesson:
    """Return a source's cells in order, with each exercise's gathered into a Task."""
    lesson: Lesson = []
    cells = _cells(path)
    for i, cell in enumerate(cells):
        if cell.role == "starter" and i + 1 < len(cells) and cells[i + 1].role == "solution":
            cells[i], cells[i + 1] = cells[i + 1], cell  # it belongs to the solution below it
    for cell in cells:
        if cell.role in ("solution", "choice"):
            lesson.append(_task(cell) if cell.role == "solution" else _choice(cell))
        elif cell.role in ("starter", "mistake", "accept", "trials", "hint", "explanation"):
            _attach(cell, lesson)
        else:
            lesson.append(cell)
    _number(lesson, path.stem)
    return lesson


def _cells(path: Path) -> list[Cell]:
    if path.suffix not in (".py", ".ipynb"):
        raise InputError(
            f"{path.name} is not a source. Give a .py file of # %% cells, or an .ipynb."
        )
    try:
        text = path.read_text(encoding="utf-8-sig")
        if path.suffix == ".py":
            # Without comment_magics, a message's line that starts "# copy" would become code.
            percent = {"extension": ".py", "format_name": "percent", "comment_magics": False}
            notebook = jupytext.reads(text.lstrip(), percent)
        else:
            notebook = nbformat.reads(text, as_version=4)
    except UnicodeError:
        raise InputError(
            f"{path.name} is not in UTF-8. Save it again with that encoding."
        ) from None
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise InputError(f"{path.name} cannot be read as a notebook: {error}") from None
    if "teachkit" in notebook.metadata:
        raise InputError(f"{path.name} is a built notebook. Give the source that it came from.")
    lines = [n for n, line in enumerate(text.splitlines(), 1) if re.match(r"\s*# ?%%( |$)", line)]
    cells = []
    for i, each in enumerate(notebook.cells):
        line = f", line {lines[i]}" if len(lines) == len(notebook.cells) else ""
        start = each.source.strip().partition("\n")[0][:50]
        place = f"{path.name}{line}, cell {i + 1} ({start})"
        cell = Cell(each.cell_type, each.source.strip(), list(each.metadata.get("tags", ())), place)
        cell.attachments = each.get("attachments", {})
        _check_tags(cell, each.metadata)
        cells += [cell] if cell.text else []
    return cells


def _check_tags(cell: Cell, metadata: dict[str, object]) -> None:
    """A solution that is not recognised as one would be handed to the students."""
    if "incorrectly_encoded_metadata" in metadata or not isinstance(metadata.get("tags", []), list):
        cell.refuse('its # %% line cannot be read. Write tags as in: # %% tags=["solution"]')
    if {*metadata, metadata.get("title", "")} & {"tag", *CODE_TAGS, *TEXT_TAGS}:
        cell.refuse('write its tag as in: # %% tags=["solution"]')
    for tag in set(cell.tags) - {*CODE_TAGS, *TEXT_TAGS, "description"}:
        if close := difflib.get_close_matches(tag.lower(), CODE_TAGS + TEXT_TAGS, cutoff=0.8):
            cell.refuse(f"there is no tag {tag!r}. Did you mean {close[0]!r}?")
    kind = "code" if cell.role in CODE_TAGS else "markdown"
    if cell.role and cell.kind != kind:
        cell.refuse(f"a cell tagged {cell.role!r} must be a {kind} cell.")


def _method(cell: Cell) -> Method:
    """Split "# name option=value: a message, over any number of lines" from the code below."""
    comments = re.match(r"#.*\n" if cell.role == "solution" else r"(#.*\n)+", cell.text + "\n")
    heading = " ".join(line[1:].strip() for line in comments[0].splitlines()) if comments else ""
    named = re.fullmatch(r"(\w+)((?:,? +\w+=[^\s:,]+)*)(?:: *(.*))?", heading)
    if not (comments and named):
        example = "# my_exercise" if cell.role == "solution" else "# mean: That is the mean."
        cell.refuse(f"its first line must be a comment with its name, as in: {example}")
    options = dict(re.findall(r"(\w+)=([^\s,]+)", named[2]))
    if unknown := sorted(options.keys() - OPTIONS[cell.role]):
        cell.refuse(
            f"there is no option {unknown[0]!r}. It can take {listing(OPTIONS[cell.role])}."
        )
    if options.get("compare", COMPARE[0]) not in COMPARE:
        cell.refuse(f"compare must be one of {listing(COMPARE)}.")
    if not re.fullmatch(r"0|0?\.\d+|\d(\.\d+)?e-\d+", options.get("tolerance", "0")):
        cell.refuse("tolerance must be a relative error below 1, such as 0.01.")
    code = cell.text[comments.end() :].strip()
    return Method(named[1], code, cell.place, named[3] or "", cell.role != "mistake", options)


def _task(cell: Cell) -> Task:
    solution = _method(cell)
    try:
        statements = ast.parse(solution.code).body
    except SyntaxError as error:
        cell.refuse(f"the solution fails with SyntaxError: {error.msg}")
    # A line at the end that only shows the answer is for the author, and is not part of it.
    changed: set[str] = set()  # by a loop at the end
    for statement in reversed(statements):
        target = statement.targets[0] if isinstance(statement, ast.Assign) else statement
        target = statement.target if isinstance(statement, ast.AugAssign) else target
        while isinstance(target, ast.Subscript | ast.Attribute):
            target = target.value
        if isinstance(target, ast.Name) and (target.id in changed or not changed):
            return Task(solution, target.id, f"{target.id} = ...")
        if isinstance(target, ast.FunctionDef) and not changed:
            starter = f"def {target.name}({ast.unparse(target.args)}):\n    return ..."
            return Task(solution, target.name, starter)
        if isinstance(statement, ast.For | ast.While):
            changed |= assigned(statement)
        elif not (changed or isinstance(statement, ast.Expr)):
            break
    raise InputError(f"{cell.place}: a solution must end by naming its answer, with = or def.")


def _choice(cell: Cell) -> Task:
    name, _, rest = cell.text.partition("\n")
    options = OPTION.findall(rest)
    ticked = [tick != " " for tick, _ in options]
    if not re.fullmatch(r"\w+", name.strip()) or not 2 <= len(options) <= 26 or sum(ticked) != 1:
        cell.refuse(
            'a choice is its name on one line, then its options: "- [x] ..." for the one that '
            'is right, and "- [ ] ..." for each of the others.'
        )
    letters = string.ascii_lowercase[: len(options)]
    right = Method(name.strip(), f'my_choice = "{letters[ticked.index(True)]}"', cell.place)
    quoted = [f'"{letter}"' for letter in letters]
    task = Task(right, "my_choice", f"my_choice = ...  # {', '.join(quoted[:-1])} or {quoted[-1]}")
    for letter, is_right, (_, option) in zip(letters, ticked, options, strict=True):
        text, *lines = re.split(r"\n\s*>", option)
        task.choices.append(" ".join(text.split()))
        feedback = " ".join(" ".join(lines).split())
        if is_right and feedback:
            cell.refuse(
                "the right option takes no feedback. Put it in a cell tagged 'explanation'."
            )
        if not is_right:
            named = re.fullmatch(r"([a-z]\w*): *(.*)", feedback)
            mistake, message = named.groups() if named else (f"option_{letter}", feedback)
            code = f'my_choice = "{letter}"'
            task.attempts.append(Method(mistake, code, cell.place, message or "That is not it."))
    return task


def _attach(cell: Cell, lesson: Lesson) -> None:
    earlier = (each for each in reversed(lesson) if isinstance(each, Task) or each.role != "claim")
    task = next(earlier, None)
    if not isinstance(task, Task):
        cell.refuse(f"a cell tagged {cell.role!r} must follow its exercise's solution or choice.")
    if cell.role in ("mistake", "accept"):
        attempt = _method(cell)
        same = (each.message for each in task.attempts if each.name == attempt.name)
        attempt.message = attempt.message or next(same, "")
        if not (attempt.message or attempt.accepted):
            cell.refuse(f"a mistake needs a message, as in: # {attempt.name}: That is the mean.")
        task.attempts.append(attempt)
    elif cell.role == "trials":
        task.trials = Method("trials", cell.text, cell.place)
    elif cell.role == "starter":
        task.starter = cell.text
    else:
        setattr(task, cell.role, f"{getattr(task, cell.role)}\n\n{cell.text}".strip())


def _number(lesson: Lesson, stem: str) -> None:
    """Put each exercise's number in its heading: 3.1 in 03_residuals, and P2.1 in problems_2."""
    chapter = re.search(r"\d+", stem)
    prefix = f"{stem[0].upper() * stem[0].isalpha()}{int(chapter[0])}." if chapter else ""
    names: list[str] = []
    above: list[Cell] = []
    for each in lesson:
        if isinstance(each, Cell):
            above += [each] if each.kind == "markdown" and not each.role else []
            continue
        if each.solution.name in names:
            raise InputError(f"{each.solution.place}: an earlier exercise has the same name.")
        if not above:
            raise InputError(f"{each.solution.place}: it needs a Markdown cell above, its prompt.")
        names.append(each.solution.name)
        each.number = f"{prefix}{len(names)}"
        _put_heading(each, above)
        above = []


def _put_heading(task: Task, above: list[Cell]) -> None:
    heading = f"### Exercise {task.number}"
    for i, cell in reversed(list(enumerate(above))):
        if found := list(HEADING.finditer(cell.text)):
            start, end = found[-1].span()
            task.title = found[-1][1].strip()
            task.prompt = "\n".join([cell.text[end:], *(each.text for each in above[i + 1 :])])
            titled = f"{heading} · {task.title}" if task.title else heading
            cell.text = cell.text[:start] + titled + cell.text[end:]
            break
    else:
        task.prompt = above[-1].text
        above[-1].text = re.sub(r"\A(#.*\n+)?", rf"\1{heading}\n\n", above[-1].text)
    task.title = task.title or task.solution.name
