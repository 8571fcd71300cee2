"""Run the solved course in this Python: nothing may fail or warn, and every answer must be correct.

Usage: python -m tools.solved_course [PATTERN]      (such as "04*")

Unlike nbval it does not compare outputs, whose layout depends on the libraries' versions.
"""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from teachkit.authoring.editions import has_tag
from teachkit.checking.notebook import WARNING
from teachkit.classroom.copying import copy_course


def faults(notebook: nbformat.NotebookNode) -> list[str]:
    """Describe whatever is wrong in a solved notebook that has been run."""
    found = []
    for cell in notebook.cells:
        if cell.cell_type != "code" or not cell.source:
            continue
        said = [out.data.get("text/plain", "") for out in cell.outputs if "data" in out]
        wrong = [f"{out.ename}: {out.evalue}" for out in cell.outputs if "ename" in out]
        wrong += [out.text for out in cell.outputs if out.get("name") == "stderr"]
        wrong += [text for text in said if text.startswith(WARNING)]
        if cell.execution_count is None:
            wrong.append("It did not run.")
        elif is_exercise(cell) and not any(text.startswith("Correct.") for text in said):
            wrong.append(f"Its check said {said}")
        found += [f"{cell.source}\n--> {fault}" for fault in wrong]
    return found


def is_exercise(cell: nbformat.NotebookNode) -> bool:
    """Say whether a cell checks a student's answer. A lesson may show a wrong one on purpose."""
    return has_tag(cell, "answer")


def run(path: Path) -> nbformat.NotebookNode:
    """Run a notebook in its folder, carrying on past errors."""
    notebook = nbformat.read(path, as_version=4)
    return NotebookClient(notebook, allow_errors=True).execute(cwd=path.parent)


def main(pattern: str = "*") -> None:
    found, exercises = [], 0
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(2) as pool:
        copy_course(Path(scratch), "solved")
        paths = sorted(Path(scratch).rglob(f"{pattern}.ipynb"))
        for path, notebook in zip(paths, pool.map(run, paths), strict=True):
            found += [f"{path.name}:\n{fault}" for fault in faults(notebook)]
            exercises += sum(map(is_exercise, notebook.cells))
    print(*found, sep="\n\n")
    print(f"Ran {len(paths)} notebooks with {exercises} exercises, and found {len(found)} faults.")
    sys.exit(bool(found) or not exercises)


if __name__ == "__main__":
    main(*sys.argv[1:])
