"""Build JupyterLite around a course, so that its notebooks run in a browser with no install."""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from string import Template

from jupyter_core.paths import jupyter_path
from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_KERNEL_PLUGIN_ID

from tools.lite_wheels import write_wheels, zipped

PARTS = Path(__file__).resolve().parent.parent / "docs" / "lite"
KERNEL_EXTENSION = "@jupyterlite/pyodide-kernel-extension"
# Whatever else is installed for JupyterLab stays out of the students' download.
EXTENSIONS = [KERNEL_EXTENSION, "@jupyter-widgets/jupyterlab-manager", "anywidget"]
# The course's own extension, which is docs/lite/entry.js and what that loads.
MANIFEST = {
    "name": "teachkit",
    "version": "1.0.0",
    "jupyterlab": {"extension": True, "_build": {"load": "entry.js", "extension": "./plugin"}},
}
# Named here, they download while Python starts. The kernel installs jedi unless it is named, so
# python.mjs takes it off this list again.
PACKAGES = "teachkit micropip piplite ipykernel pyodide-kernel comm ipython jedi".split()
# The first that works is used. Without the last, a browser that refuses storage opens nothing.
STORAGE = ["asyncStorage", "localStorageWrapper", "memoryStorageDriver"]
SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
    "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},
}


def configuration() -> dict:
    kernel = {
        "pyodideUrl": f"./course/python.mjs?{digest([PARTS / 'python.mjs'])}",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": PACKAGES},
    }
    data = {
        "exposeAppInBrowser": True,  # for tests
        "enableMemoryStorage": True,
        "contentsStorageDrivers": STORAGE,
        "settingsStorageDrivers": STORAGE,
        "workspacesStorageDrivers": STORAGE,
        "disabledExtensions": ["@jupyterlite/application-extension:opener"],  # see plugin.js
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
        "settingsOverrides": SETTINGS,
    }
    return {"jupyter-lite-schema-version": 0, "jupyter-config-data": data}


def build_lite(files: dict[str, bytes], folder: Path, pyodide: str) -> None:
    """Build in `folder`. `pyodide` is a distribution's folder or address, or "cdn" for its own."""
    own = {
        "jupyter-lite.json": json.dumps(configuration()).encode(),
        "extensions/teachkit/package.json": json.dumps(MANIFEST).encode(),
        "extensions/teachkit/entry.js": (PARTS / "entry.js").read_bytes(),
    }
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch)
        write_files(own, source)
        write_files(files, source / "files")
        for name in EXTENSIONS:
            shutil.copytree(extension(name), source / "extensions" / name)
        command = [
            *(sys.executable, "-m", "jupyterlite_core", "build", f"--output-dir={folder}"),
            *("--apps=lab", "--no-sourcemaps", "--ignore-sys-prefix"),
            "--FederatedExtensionAddon.extra_labextensions_path=extensions",
        ]
        built = subprocess.run(command, cwd=source, capture_output=True, encoding="utf-8")
        if built.returncode:
            sys.exit(built.stdout + built.stderr)
    add_bar(folder)
    add_python(files, folder, PYODIDE_CDN_URL if pyodide == "cdn" else pyodide)


def add_bar(folder: Path) -> None:
    """Put the bar in JupyterLite's page, with the plugin and the styles that it names."""
    parts = f"course/{digest(PARTS.glob('page/*'))}"
    shutil.copytree(PARTS / "page", folder / parts)
    bar = Template((PARTS / "bar.html").read_text("utf-8")).substitute(page=f"../{parts}")
    page = folder / "lab" / "index.html"
    page.write_text(page.read_text("utf-8").replace("</body>", f"{bar}</body>"), "utf-8")


def add_python(files: dict[str, bytes], folder: Path, pyodide: str) -> None:
    """Save python.mjs and what it loads: the packages, the course's data, and where Pyodide is."""
    course = folder / "course"
    for name in ("python.mjs", "bytecode.py"):
        shutil.copyfile(PARTS / name, course / name)
    if Path(pyodide).is_dir():
        # The lock file has the digest of each package.
        runtime = [*Path(pyodide).glob("pyodide[.-]*"), Path(pyodide, "python_stdlib.zip")]
        copy = f"pyodide/{digest(path for path in runtime if path.is_file())}"
        shutil.copytree(pyodide, folder / copy, copy_function=shutil.copyfile)
        pyodide = f"../{copy}"
    packages = write_wheels(course, extension(KERNEL_EXTENSION) / "static" / "pypi")
    setup = {"pyodide": f"{pyodide.rstrip('/')}/", "packages": packages}
    (course / "python.json").write_text(json.dumps(setup), encoding="utf-8")
    data = {name: content for name, content in files.items() if not name.endswith(".ipynb")}
    (course / "data.zip").write_bytes(zipped(data))


def digest(paths: Iterable[Path]) -> str:
    """Name some files by their contents. At such an address, no browser's cache is out of date."""
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(paths))).hexdigest()[:12]


def extension(name: str) -> Path:
    """Find an installed JupyterLab extension, looking first beside this Python."""
    folders = [Path(sys.prefix, "share/jupyter/labextensions"), *jupyter_path("labextensions")]
    return next(Path(folder, name) for folder in folders if Path(folder, name).is_dir())


def write_files(files: dict[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
