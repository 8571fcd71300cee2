"""Build JupyterLite around a course, so that its notebooks run in a browser with no install."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from jupyter_core.paths import jupyter_path
from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_KERNEL_PLUGIN_ID

from tools.lite_wheels import write_wheels, zipped

PARTS = Path(__file__).resolve().parent.parent / "docs" / "lite"
# Whatever else is installed for JupyterLab stays out of the students' download.
EXTENSIONS = [
    "@jupyterlite/pyodide-kernel-extension",
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
]
KERNEL = {
    "pyodideUrl": "./course/python.mjs",
    "disablePyPIFallback": True,
    # Named here, they download while Python starts and not one after another.
    "loadPyodideOptions": {"packages": ["teachkit", "micropip", "comm", "ipython", "jedi"]},
}
CONFIG = {
    "exposeAppInBrowser": True,  # for bar.js
    "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: KERNEL},
    "settingsOverrides": {
        "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
        "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},
    },
}


def build_lite(files: dict[str, bytes], folder: Path, pyodide: str) -> None:
    """Build in `folder`. `pyodide` is a distribution's folder or address, or "cdn" for its own."""
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch)
        write_files(files, source / "files")
        for name in EXTENSIONS:
            shutil.copytree(extension(name), source / "extensions" / name)
        config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": CONFIG}
        (source / "jupyter-lite.json").write_text(json.dumps(config), encoding="utf-8")
        command = [
            *(sys.executable, "-m", "jupyterlite_core", "build", f"--output-dir={folder}"),
            *("--apps=lab", "--no-sourcemaps", "--ignore-sys-prefix"),
            "--FederatedExtensionAddon.extra_labextensions_path=extensions",
        ]
        built = subprocess.run(command, cwd=source, capture_output=True, encoding="utf-8")
        if built.returncode:
            sys.exit(built.stdout + built.stderr)
    add_python(files, folder, PYODIDE_CDN_URL if pyodide == "cdn" else pyodide)
    page = folder / "lab" / "index.html"
    bar = (PARTS / "bar.html").read_text(encoding="utf-8")
    page.write_text(page.read_text("utf-8").replace("</body>", f"{bar}</body>"), "utf-8")


def add_python(files: dict[str, bytes], folder: Path, pyodide: str) -> None:
    """Save what python.mjs loads: the packages, the course's data, and where Pyodide is."""
    course = folder / "course"
    shutil.copytree(PARTS, course, ignore=shutil.ignore_patterns("*.html"))
    if Path(pyodide).is_dir():
        shutil.copytree(pyodide, folder / "pyodide", copy_function=shutil.copyfile)
        pyodide = "../pyodide"
    setup = {"pyodide": f"{pyodide.rstrip('/')}/", "packages": write_wheels(course)}
    (course / "python.json").write_text(json.dumps(setup), encoding="utf-8")
    data = {name: content for name, content in files.items() if not name.endswith(".ipynb")}
    (course / "data.zip").write_bytes(zipped(data))


def extension(name: str) -> Path:
    """Find an installed JupyterLab extension, looking first beside this Python."""
    folders = [Path(sys.prefix, "share/jupyter/labextensions"), *jupyter_path("labextensions")]
    return next(Path(folder, name) for folder in folders if Path(folder, name).is_dir())


def write_files(files: dict[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
