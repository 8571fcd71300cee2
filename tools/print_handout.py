"""Print the handout as plain text with its outputs, and with no hints, solutions or keys.

Usage: python -m tools.print_handout [PATTERN]      (such as "04*")

It is all that a writer of answers for tools/score_answers.py should see.
"""

import fnmatch
import sys

import nbformat

from teachkit.authoring.editions import has_tag
from teachkit.classroom.copying import course_files


def as_text(cell: nbformat.NotebookNode) -> str:
    if cell.cell_type != "code":
        return cell.source
    outputs = () if has_tag(cell, "answer") else cell.outputs
    shown = (each.get("text") or each.get("data", {}).get("text/plain", "") for each in outputs)
    return "\n".join([f"```python\n{cell.source}\n```", *map(str.rstrip, shown)])


def main(pattern: str = "*") -> None:
    files = course_files("handout")
    for name in fnmatch.filter(files, f"{pattern}.ipynb"):
        cells = nbformat.reads(files[name].decode(), as_version=4).cells
        texts = (as_text(cell) for cell in cells if not has_tag(cell, "hint"))
        print(f"===== {name} =====", *texts, "", sep="\n\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
