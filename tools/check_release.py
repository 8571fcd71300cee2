"""Run each release's solved notebooks, and its manual's examples, on today's package.

Usage: python tools/check_release.py      (in a clone with its history)
"""

import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).resolve().parent.parent
RELEASES = {"e585b73": 72, "d3357fd": 112}  # 0.1.0 and 0.2.0, with their exercises


def verdicts(path: Path) -> list[str]:
    """Run a notebook, which must raise no error, and return the status of each check."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": path.parent}}).execute()
    metadata = [out.get("metadata", {}) for c in notebook.cells for out in c.get("outputs", ())]
    return [each["teachkit"]["status"] for each in metadata if "teachkit" in each]


def holds(commit: str, exercises: int, scratch: Path) -> bool:
    """Say whether a release's examples run, and its solved notebooks are all correct."""
    archive, release, solved = (scratch / name for name in ("old.zip", "old", "solved"))
    subprocess.run(["git", "archive", "-o", archive, commit], cwd=ROOT, check=True)
    with zipfile.ZipFile(archive) as files:
        files.extractall(release)
    copy = [sys.executable, "-m", "teachkit", "copy", solved, "--edition", "solved"]
    subprocess.run(copy, cwd=release, check=True)

    for page in {release / "README.md", *release.glob("docs/*.md")}:
        code = re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)
        if code and page.stem != "contributing":
            example = [sys.executable, "-c", "\n".join(code)]
            subprocess.run(example, cwd=solved, check=True, stdout=subprocess.DEVNULL)
    found = [status for path in sorted(solved.glob("*.ipynb")) for status in verdicts(path)]
    print(f"{commit}: the examples run, and {found.count('correct')} of {exercises} are correct.")
    return found == ["correct"] * exercises


def main() -> None:
    for commit, exercises in RELEASES.items():
        with tempfile.TemporaryDirectory() as scratch:
            if not holds(commit, exercises, Path(scratch)):
                sys.exit(1)


if __name__ == "__main__":
    main()
