"""Find the data files that go with a lesson."""

import ast
import os
import re
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from teachkit.atomic_files import atomic_write
from teachkit.authoring.cells import Cell, without_comments
from teachkit.authoring.course import PRIVATE, is_source
from teachkit.authoring.source import Lesson, code_in, tasks_in
from teachkit.checking.code import statements
from teachkit.checking.keys import SUFFIX
from teachkit.support.errors import InputError

Files = dict[str, Path]  # by the name under which students get each one


def data_files(lesson: Lesson, source: Path) -> Files:
    """Return the files that the students' cells name.

    They lie beside the source or below it. Sources in a folder called source can also use the
    files of the course above them, so that each is kept only once.
    """
    _require_relative_paths(lesson)
    cells = (each for each in lesson if isinstance(each, Cell))
    texts = [cell.text for cell in cells if cell.role in ("", "written")]
    texts += [f"{task.starter} {task.hint}" for task in tasks_in(lesson)]
    text = without_comments("\n".join(texts))
    text += " ".join(f" {name}.py" for name in re.findall(r"^(?:from|import) (\w+)", text, re.M))
    folders = [source.parent.parent] if source.parent.name == "source" else []
    files: Files = {}
    for folder in [*folders, source.parent]:
        files |= {path.relative_to(folder).as_posix(): path for path in _named_in(text, folder)}
    return dict(sorted(files.items()))


def _named_in(text: str, folder: Path) -> Iterator[Path]:
    def is_named(name: str, then: str) -> bool:
        return name[0] != "." and bool(re.search(rf"(?<![\w.-]){re.escape(name)}{then}", text))

    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name != PRIVATE and is_named(name, "[/\"']")]
        for name in names:
            if "." not in name or name.endswith((".ipynb", SUFFIX)):
                continue
            if is_named(name, r"(?![\w-]|\.\w)") and not is_source(Path(parent, name)):
                yield Path(parent, name)


def _require_relative_paths(lesson: Lesson) -> None:
    """A path that works on the author's computer would build, and then fail for every student."""
    cells = [(cell.text, cell.place) for cell in code_in(lesson)]
    for task in tasks_in(lesson):
        cells.append((f"{task.starter}\n{task.solution.code}", task.solution.place))
    for code, place in cells:
        for text in _texts_in(code):
            if _is_authors_path(text):
                raise InputError(
                    f"{place}: students will have no {text}. Put the data beside the source, and "
                    "give the file's name alone."
                )


def _texts_in(code: str) -> Iterator[str]:
    for statement in statements(code):
        for node in ast.walk(statement):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield node.value


def _is_authors_path(text: str) -> bool:
    is_absolute = text.startswith(("/", "~/")) or PureWindowsPath(text).is_absolute()
    # os.path says no to a text that is too long for a name, where Path raises an error.
    exists = os.path.exists(os.path.expanduser(text))  # noqa: PTH110, PTH111
    return is_absolute and exists and len(text.strip("/")) > 0


def carry(files: Files, folder: Path) -> None:
    """Put a copy of each file in a folder."""
    for name, path in files.items():
        atomic_write(folder / name, path.read_bytes())
