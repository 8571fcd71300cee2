"""Work out how long a notebook takes, by the rule in docs/teaching.md.

Usage: python -m tools.lesson_time NOTEBOOK.ipynb ...
"""

import math
import re
import sys

import nbformat

WORDS_A_MINUTE = 150
MINUTES = {"code cell": 0.5, "explorer": 3, "question": 4}


def minutes(notebook: nbformat.NotebookNode) -> int:
    """Return the time for a student edition, rounded up to five minutes."""
    total = 0.0
    for cell in notebook.cells:
        if {"answer", "written"} & set(cell.metadata.get("tags", ())):
            total += MINUTES["question"]
        elif cell.cell_type == "code":
            total += MINUTES["explorer" if "tk.explore." in cell.source else "code cell"]
        else:
            unfolded = re.sub(r"<details>.*?</details>", "", cell.source, flags=re.DOTALL)
            total += len(unfolded.split()) / WORDS_A_MINUTE
    return 5 * math.ceil(total / 5)


if __name__ == "__main__":
    for path in sys.argv[1:]:
        notebook = nbformat.read(path, as_version=4)
        print(f"{path}: {minutes(notebook)} minutes, {len(notebook.cells)} cells")
