"""`teachkit build`: turn a source into a student notebook and its key."""

import json
import os
import re
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import nbformat
from nbformat import NotebookNode, v4

from teachkit.checking.exercise import Exercise
from teachkit.checking.keys import SUFFIX, Key, key_files, read_key
from teachkit.checking.session import digest
from teachkit.classroom.course import PRIVATE, is_source, keys_of, sources_in
from teachkit.classroom.editions import lay_out, unchecked, with_import
from teachkit.classroom.replacing import replace_whole
from teachkit.classroom.running import Step, execute, solve
from teachkit.classroom.source import Cell, Lesson, Task, read_source
from teachkit.stills import drop_widget_views
from teachkit.support.errors import InputError

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
UNSOLVED = (
    "This cell runs only once an exercise is solved. Make it work from the lesson's own cells."
)
UNSEEDED = re.compile(r"\brandom\b|default_rng|\.(sample|rvs)\(|train_test_split")


def build_all(paths: list[Path], out: Path | None, *, homework: bool) -> Iterator[str]:
    """Build each source, or each one in a folder, and yield a line on what was done."""
    sources = [
        source for path in paths for source in (sources_in(path) if path.is_dir() else [path])
    ]
    if not sources:
        raise InputError(f"There is no source in {paths[0]}: no .py file of # %% cells, or .ipynb.")
    targets = [(out or default_out(source)) / source.stem for source in sources]
    if twins := [target.name for target in targets if targets.count(target) > 1]:
        raise InputError(f"Two sources would both make {twins[0]}.ipynb. Rename or remove one.")
    for source, target in zip(sources, targets, strict=True):
        notebook, key = build(source, target.parent, homework=homework)
        yield f"Built {notebook}\n  and {key}{' (keep this from students)' * homework}"
    written = {
        path.stem for source in sources for path in source.parent.iterdir() if is_source(path)
    }
    for folder in sorted({target.parent for target in targets}):
        for name in sorted({key.notebook for key in keys_of(folder).values()} - written):
            yield f"The course still has {folder / name}.ipynb. To drop it, delete that file."


def default_out(source: Path) -> Path:
    """Return the folder above one that is called source, or else one called built."""
    return source.parent.parent if source.parent.name == "source" else source.parent / "built"


def build(source: Path, out: Path, *, homework: bool = False) -> tuple[Path, Path]:
    """Write a source's notebook, key and data files, and return where the first two are."""
    target = out / f"{source.stem}.ipynb"
    _require_replaceable(target, source)
    lesson, key = make_key(source, homework=homework)
    _require_own_data(key.files, source.parent, out)
    cells = lay_out(lesson, key.exercises, homework)
    with tempfile.TemporaryDirectory() as scratch:
        _carry(key.files, source.parent, Path(scratch))
        execute([Step(unchecked(cell), place) for cell, place in cells], Path(scratch), UNSOLVED)
    notebook = finished([cell for cell, _ in cells])
    open_key, private_key = (folder / f"{source.stem}{SUFFIX}" for folder in (out, out / PRIVATE))
    key_path = private_key if homework else open_key
    key_path.parent.mkdir(parents=True, exist_ok=True)
    _carry(key.files, source.parent, out)
    replace_whole(key_path, key.to_text().encode())
    replace_whole(target, (nbformat.writes(notebook) + "\n").encode())
    if homework:
        open_key.unlink(missing_ok=True)  # an earlier build's key would give the answers away
    return target, key_path


def make_key(source: Path, *, homework: bool = False) -> tuple[Lesson, Key]:
    """Read a source and run it with its solutions, in a folder that has only what students get."""
    lesson = with_import(read_source(source))
    tasks = [each for each in lesson if isinstance(each, Task)]
    files = data_files(lesson, source)

    def run() -> list[Exercise]:
        with tempfile.TemporaryDirectory() as scratch:
            _carry(files, source.parent, Path(scratch))
            return list(map(Exercise.from_json, solve(lesson, Path(scratch))))

    exercises = run()
    code = [each.text for each in lesson if isinstance(each, Cell) and each.kind == "code"]
    if UNSEEDED.search("\n".join(code + [task.solution.code for task in tasks])):
        for task, first, second in zip(tasks, exercises, run(), strict=True):
            if not first.form.trials and _by_answer(first, task) != _by_answer(second, task):
                raise InputError(
                    f"{task.solution.place}: its answer changes from one run to the next. Give "
                    "the random numbers a seed."
                )
    identify = _by_question if homework else _by_answer
    exercises = [replace(e, key=identify(e, t)) for e, t in zip(exercises, tasks, strict=True)]
    return lesson, Key(source.stem, homework, files, exercises)


def _by_answer(exercise: Exercise, task: Task) -> str:
    """Identify an exercise by its right answer, so that rewording it does not make it another."""
    numbers = [f"{value:.5g}" for part in exercise.right.parts for value in part.values.flat]
    wrong = [each for each in task.attempts if task.choices]
    options = [each.message if each.name.startswith("option_") else each.name for each in wrong]
    text = "" if exercise.right.parts else exercise.right.text
    return digest(json.dumps([exercise.name, numbers, text, options]))


def _by_question(exercise: Exercise, task: Task) -> str:
    """Identify homework by what students see, so that its solution can be put right later."""
    seen = _without_comments(" ".join([task.prompt, *task.choices])).split()
    return digest(json.dumps([exercise.name, seen, exercise.form.trials]))


def data_files(lesson: Lesson, source: Path) -> list[str]:
    """Return the files, beside a source or below it, that the students' cells name."""
    cells = (each for each in lesson if isinstance(each, Cell))
    texts = [cell.text for cell in cells if cell.role in ("", "written")]
    texts += [f"{each.starter} {each.hint}" for each in lesson if isinstance(each, Task)]
    text = _without_comments("\n".join(texts))
    text += " ".join(f" {name}.py" for name in re.findall(r"^(?:from|import) (\w+)", text, re.M))

    def is_named(name: str, then: str) -> bool:
        return name[0] != "." and bool(re.search(rf"(?<![\w.-]){re.escape(name)}{then}", text))

    paths = []
    for parent, folders, names in os.walk(source.parent):
        folders[:] = [name for name in folders if name != PRIVATE and is_named(name, "[/\"']")]
        paths += [Path(parent, n) for n in names if "." in n and is_named(n, r"(?![\w-]|\.\w)")]
    data = (p for p in paths if not (p.name.endswith((".ipynb", SUFFIX)) or is_source(p)))
    return sorted(path.relative_to(source.parent).as_posix() for path in data)


def _carry(files: list[str], origin: Path, folder: Path) -> None:
    for name in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        replace_whole(folder / name, (origin / name).read_bytes())


def _without_comments(markdown: str) -> str:
    return re.sub(
        r"(```.*?```)|<!--.*?-->", lambda found: found[1] or "", markdown, flags=re.DOTALL
    )


def finished(cells: list[NotebookNode]) -> NotebookNode:
    """Number the cells, and take out the author's comments and whatever differs between runs."""
    for number, cell in enumerate(cells, start=1):
        cell.id = f"cell-{number}"
        if cell.cell_type == "markdown":
            cell.source = _without_comments(cell.source)
    for count, cell in enumerate((c for c in cells if c.cell_type == "code"), start=1):
        for part in (cell, *cell.outputs):
            if "execution_count" in part:
                part.execution_count = count
    notebook = v4.new_notebook(metadata=METADATA | {"teachkit": {"built": _seal(cells)}})
    notebook.cells = cells
    drop_widget_views(notebook)
    return notebook


def _seal(cells: list[NotebookNode]) -> str:
    return digest(json.dumps([cell.source for cell in cells]))


def _require_replaceable(target: Path, source: Path) -> None:
    """Replace only what an earlier build wrote, and nobody has worked in since."""
    if not source.is_file():
        raise InputError(f"There is no file at {source}.")
    if not target.exists():
        return
    if target.samefile(source):
        raise InputError(f"The notebook would replace its source, {source}. Give another --out.")
    try:
        notebook = nbformat.read(target, as_version=4)
        untouched = notebook.metadata.teachkit.built == _seal(notebook.cells)
    except (ValueError, AttributeError, nbformat.ValidationError):
        untouched = False
    if not untouched:
        raise InputError(
            f"{target} is not as a build left it, and may hold someone's work. Move or delete "
            "it, or give another --out."
        )


def _require_own_data(files: list[str], origin: Path, out: Path) -> None:
    """Replace a data file only if an earlier build put it there."""
    keys = map(read_key, key_files(out) + key_files(out / PRIVATE))
    for name in set(files).difference(*(key.files for key in keys)):
        if (out / name).exists() and (out / name).read_bytes() != (origin / name).read_bytes():
            raise InputError(
                f"{out / name} is not the file of that name beside the source, and no build put "
                "it there. Move or delete it, or give another --out."
            )
