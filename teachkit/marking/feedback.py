"""Give each student their own notebook back, with its marks, diagnoses and comments."""

import html
import io
import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from teachkit.atomic_files import atomic_write
from teachkit.checking.keys import Written
from teachkit.marking.files import Place, find
from teachkit.marking.questions import Question
from teachkit.marking.spreadsheet import number
from teachkit.marking.students import Class, Mark, Student
from teachkit.support.errors import InputError, counted

TAG = "teachkit-feedback"
OPENINGS = {
    "correct": "Correct.",
    "wrong": "Not right.",
    "not attempted": "Not attempted.",
    "not checked": "This could not be marked automatically:",
    "written": "",
}


def write_feedback(group: Class, folder: Path, out: Path, *, solutions: bool = False) -> str:
    """Write a folder or a zip file, under the names that were handed in, and say what is in it."""
    if out.resolve().is_relative_to(folder.resolve()):
        raise InputError(f"{out} would be read as handed-in work. Put it outside {folder}.")
    files = dict(_notebooks(group, folder, solutions))
    if out.suffix.lower() == ".zip":
        _write_zip(files, out)
    else:
        for name in files:
            if (out / name).exists() and TAG.encode() not in (out / name).read_bytes():
                raise _in_the_way(out / name)
        for name, content in files.items():
            atomic_write(out / name, content)
    return f"Wrote {out}, with feedback in {counted(len(files), 'notebook')}"


def _in_the_way(path: Path) -> InputError:
    return InputError(
        f"{path} already exists and is not feedback that teachkit wrote, so it was left alone. "
        "Give --feedback another name."
    )


def _write_zip(files: dict[str, bytes], out: Path) -> None:
    if out.exists() and not (out.is_file() and out.read_bytes().endswith(TAG.encode())):
        raise _in_the_way(out)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.comment = TAG.encode()
        for name, each in files.items():
            archive.writestr(name, each)
    atomic_write(out, content.getvalue())


def _notebooks(group: Class, folder: Path, solutions: bool) -> Iterator[tuple[str, bytes]]:
    whose = {
        place: (student, homework)
        for student in group.students
        for homework, places in student.handed_in.items()
        for place in places
    }
    for place, content, _, _ in find(folder):
        if place in whose and content is not None:
            notebook = json.loads(content)
            notebook["cells"] = _cells(notebook, place, group, *whose[place], solutions)
            yield _file_name(group.file_names[place]), json.dumps(notebook, indent=1).encode()


def _file_name(place: Place) -> str:
    """Canvas matches a file's own name, so a notebook from a zip file starts with the zip's."""
    *above, name = (re.sub(r'[<>:"|?*\0-\x1f\ud800-\udfff]', "_", part) for part in place)
    if above and above[0].lower().endswith(".zip"):
        return "_".join([above[0][:-4], *above[1:], name])
    return "/".join([*above, name])


def _cells(
    notebook: Any, place: Place, group: Class, student: Student, homework: str, solutions: bool
) -> list[Any]:
    total = group.total(student, homework)
    summary = [f"Total: {_score(total, group.out_of(homework))}", ""]
    under: dict[int, list[str]] = {}
    for question in group.questions_of(homework):
        mark = student.marks[question.column]
        summary.append(f"{question.label}: {_score(mark.points, question.points)}")
        remarks = _remarks(question, mark, solutions)
        if mark.where and mark.where[0] == place:
            under.setdefault(mark.where[1], []).append(remarks)
        else:  # its cell is missing, or its answer is in another of their files
            summary += [f"    {line}" for line in remarks.splitlines()[1:]]
    has_ids = notebook.get("nbformat_minor", 0) >= 5
    cells = [_box("\n".join(summary), "total" if has_ids else None)]
    for position, cell in enumerate(notebook["cells"]):
        if TAG not in cell.get("metadata", {}).get("tags", ()):  # an earlier round's
            cells.append(cell)
        if position in under:
            cells.append(_box("\n\n".join(under[position]), str(position) if has_ids else None))
    return cells


def _score(points: float | None, out_of: float) -> str:
    if points is None:
        return f"not marked yet, out of {number(out_of)}"
    return f"{number(points)} out of {number(out_of)}"


def _remarks(question: Question, mark: Mark, solutions: bool) -> str:
    lines = [f"Mark: {_score(mark.points, question.points)}", _verdict(mark, solutions)]
    if mark.comment:
        lines.append(f"Comment: {mark.comment}")
    if solutions:
        lines.append(_solution(question))
    return "\n".join(line.rstrip() for line in lines if line.strip())


def _verdict(mark: Mark, solutions: bool) -> str:
    is_overruled = mark.earned is not None and mark.points != mark.earned
    if is_overruled:
        return ""
    # The lines after a diagnosis's first may show what a function should give.
    message = mark.message if solutions else mark.message.partition("\n")[0]
    return f"{OPENINGS[mark.status]} {message.removesuffix(' Try this one by hand:')}"


def _solution(question: Question) -> str:
    asked = question.asked
    if isinstance(asked, Written):
        return f"\nA model answer:\n{asked.model_answer}" if asked.model_answer else ""
    return f"\nSolution:\n{asked.solution}\n{asked.explanation}" if asked.solution else ""


def _box(text: str, name: str | None) -> dict[str, Any]:
    """Return a Markdown cell in which text stays text: no HTML, links or mathematics."""
    escaped = html.escape(text).replace("$", "&#36;").replace("\\", "&#92;")
    style = "white-space: pre-wrap; word-break: normal; padding: 8px; border: 2px solid #0072B2"
    source = f'<pre style="{style}">{escaped}</pre>'
    cell: dict[str, Any] = {"cell_type": "markdown", "metadata": {"tags": [TAG]}, "source": source}
    return cell | {"id": f"feedback-{name}"} if name else cell
