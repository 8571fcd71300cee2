"""Install teachkit among old libraries, and run the solved course, `lab` and `present` there.

Usage: python tools/check_versions.py colab     (Colab's versions, of which none may be replaced)
       python tools/check_versions.py lowest    (every lower bound in pyproject.toml)

It needs uv. The lowest versions have no wheels for Pythons after 3.12.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COLAB = ROOT / "deploy" / "colab-constraints.txt"
TEST_TOOLS = ["hypothesis", "nbval", "openpyxl", "playwright", "pytest"]
SERVER_TESTS = [
    "tests/classroom/test_lab.py",
    "tests/classroom/test_present.py",
    "tests/browser/test_presented_pages.py::test_a_preset_moves_the_picture",
]


def uv(*arguments: str | Path) -> set[str]:
    """Run uv, and return the lines that it prints."""
    command = [sys.executable, "-m", "uv", "--quiet", *arguments]
    return set(subprocess.check_output(command, text=True).splitlines())


def install_on_colab(python: Path) -> None:
    uv("pip", "install", "--python", python, "--requirements", COLAB)
    before = uv("pip", "freeze", "--python", python)
    uv("pip", "install", "--python", python, "--editable", f"{ROOT}[present]")
    if replaced := before - uv("pip", "freeze", "--python", python):
        sys.exit(f"Installing teachkit replaced Colab's {', '.join(sorted(replaced))}.")


def install_lowest(python: Path) -> None:
    lowest = ["--resolution=lowest-direct", "--editable", f"{ROOT}[present]"]
    uv("pip", "install", "--python", python, *lowest)


def main() -> None:
    installers = {"colab": install_on_colab, "lowest": install_lowest}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("versions", choices=installers)
    install = installers[parser.parse_args().versions]
    with tempfile.TemporaryDirectory() as folder:
        python = Path(folder, "Scripts/python.exe" if os.name == "nt" else "bin/python")
        uv("venv", "--python", sys.executable, folder)
        install(python)
        uv("pip", "install", "--python", python, *TEST_TOOLS)
        # Colab brings its own JavaScript for ipywidgets 7. This is JupyterLab's, which stands in.
        uv("pip", "install", "--python", python, "jupyterlab-widgets<2")
        for command in (["tools.solved_course"], ["pytest", "-q", "-Wignore", *SERVER_TESTS]):
            subprocess.run([python, "-m", *command], cwd=ROOT, check=True)


if __name__ == "__main__":
    main()
