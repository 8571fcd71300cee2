"""Wheels of what the course imports and Pyodide lacks, packed from the installed copies.

So the build needs no network, and each widget's Python matches its JavaScript.
"""

import hashlib
import io
import zipfile
from importlib import metadata
from pathlib import Path

import teachkit
from teachkit.datasets import shipped

# Each package, and what it imports. Only `teachkit` loads at the start; `seaborn` waits for a use.
DEPENDS = {
    "teachkit": "anywidget beautifulsoup4 matplotlib pandas python-calamine scipy tqdm".split(),
    "anywidget": ["ipywidgets", "psygnal", "typing-extensions"],
    "ipywidgets": ["comm", "ipython"],
    "comm": [],
    "psygnal": [],
    "seaborn": ["matplotlib", "pandas", "scipy"],
    "tqdm": [],
}
# JupyterLite's own wheels. Its kernel would install them one after another, with micropip.
KERNEL = ["piplite", "ipykernel", "pyodide-kernel"]
PURE_PYTHON = "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def write_wheels(folder: Path, kernel_wheels: Path) -> dict[str, dict]:
    """Save the wheels under a folder, and return their entries for Pyodide's lock file."""
    entries = {}
    for name, depends in DEPENDS.items():
        version = metadata.version(name)
        entries[name] = write_wheel(folder, name, version, wheel(name, version), depends)
    for name in KERNEL:
        [path] = kernel_wheels.glob(f"{name.replace('-', '_')}-*.whl")
        entries[name] = write_wheel(folder, name, path.name.split("-")[1], path.read_bytes(), [])
    return entries


def write_wheel(folder: Path, name: str, version: str, content: bytes, depends: list[str]) -> dict:
    module, digest = name.replace("-", "_"), hashlib.sha256(content).hexdigest()
    # A changed wheel has a new address, so no browser runs an old one from its cache.
    file_name = f"{digest[:12]}/{module}-{version}-py3-none-any.whl"
    (folder / file_name).parent.mkdir(parents=True)
    (folder / file_name).write_bytes(content)
    return {
        "name": name,
        "version": version,
        "file_name": file_name,
        "sha256": digest,
        "imports": [module],
        "depends": depends,
        "package_type": "package",
        "install_dir": "site",
    }


def wheel(name: str, version: str) -> bytes:
    """Pack a package's code and licence, without its tests or anything compiled."""
    distribution, info = metadata.distribution(name), f"{name}-{version}.dist-info"
    installed = {file.as_posix(): Path(file.locate()) for file in distribution.files}
    if name == "teachkit":
        files = teachkit_files()
    else:
        files = {
            inside: path
            for inside, path in installed.items()
            if inside.startswith(f"{name}/") and path.suffix == ".py" and "/tests/" not in inside
        }
    files |= {
        inside: path
        for inside, path in installed.items()
        if inside.startswith(info) and path.name.startswith(("METADATA", "LICEN"))
    }
    contents = {inside: path.read_bytes() for inside, path in files.items()}
    return zipped(contents | {f"{info}/WHEEL": PURE_PYTHON.encode(), f"{info}/RECORD": b""})


def teachkit_files() -> dict[str, Path]:
    """The package and its data. The site has the notebooks, and a browser has no command line."""
    left_out = {"__pycache__", "authoring", "marking", "classroom", "notebooks"}
    folders = {"teachkit": Path(teachkit.__file__).parent, "teachkit/data": shipped("data")}
    return {
        f"{inside}/{path.relative_to(folder).as_posix()}": path
        for inside, folder in folders.items()
        for path in folder.rglob("*")
        if path.is_file() and left_out.isdisjoint(path.relative_to(folder).parts)
    }


def zipped(files: dict[str, bytes]) -> bytes:
    """Return a zip archive, whose bytes depend on nothing but the files' names and contents."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
