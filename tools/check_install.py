"""Install teachkit outside the checkout, copy the course, and run the copy under strict nbval.

Usage: python tools/check_install.py

It then follows the authoring page, from an exercise to its marks.
It installs twice: from a built wheel, and from a git URL (so from the last commit).
"""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ADOPTING = str(ROOT / "tests" / "authoring" / "test_adopting.py")


def check(source: str, editions: list[str], scratch: Path) -> None:
    venv.create(scratch / "venv", with_pip=True)
    python = scratch / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"

    def run(*arguments: str) -> None:
        subprocess.run([python, "-m", *arguments], cwd=scratch, check=True)

    run("pip", "install", "--quiet", source, "nbval", "pytest-xdist")
    for edition in editions:
        run("teachkit", "copy", edition, "--edition", edition)
        run("pytest", "-q", "--nbval", "--nbval-current-env", "-n2", "--dist=loadfile", edition)
    run("pytest", "-q", "--noconftest", "--rootdir=.", "-c", os.devnull, ADOPTING)


def main() -> None:
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", first, ROOT]
        subprocess.run(build, check=True)
        [wheel] = Path(first).glob("*.whl")
        check(str(wheel), ["student", "solved"], Path(first))
        check(f"git+{ROOT.as_uri()}", ["handout"], Path(second))


if __name__ == "__main__":
    main()
