"""Run the course's notebooks and store their outputs. Running it twice changes nothing more.

Usage: python tools/refresh_notebooks.py [NOTEBOOK ...]      (default: all of them)
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from teachkit.stills import drop_widget_views

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    drop_widget_views(notebook)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for notebook_path in map(Path, sys.argv[1:] or sorted(NOTEBOOKS.glob("*.ipynb"))):
        refresh(notebook_path)
        print(f"Refreshed {notebook_path.name}")
