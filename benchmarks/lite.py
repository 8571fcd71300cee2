"""The time and the download from a notebook's "Run in your browser" link to its first result.

Run with `TEACHKIT_PYODIDE=FOLDER python -m benchmarks.lite`, naming a Pyodide distribution.
It needs the `site` extra. The site is on loopback, so the times leave out the network.
"""

import gzip
import os
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from playwright.sync_api import Page, sync_playwright

from teachkit.classroom.copying import course_files
from tools.browser import NOTEBOOK, find_browser
from tools.lite import build_lite
from tools.lite_browser import PATIENCE, Served, run_all, serve, wait_for_python

FIRST_RESULT = "import teachkit as tk\ntk.lm('Volume ~ Girth + Height', tk.load('trees')).summary()"


def visit(page: Page, site: Served) -> str:
    """Open the notebook and run it, and return the cells of a table's row."""
    site.sent.clear()
    start, times = time.perf_counter(), []
    page.goto(f"{site.url}lite/lab/index.html?path=first.ipynb")
    page.wait_for_function(f"() => {NOTEBOOK}?.context?.isReady")
    times.append(time.perf_counter() - start)
    wait_for_python(page)
    times.append(time.perf_counter() - start)
    assert "Residual standard error: 3.882" in nbformat.writes(run_all(page))
    times.append(time.perf_counter() - start)
    files = [path.read_bytes() for path in site.sent]
    sizes = [sum(map(len, files)), sum(len(gzip.compress(file, 6)) for file in files)]
    return " | ".join([*(f"{t:.1f} s" for t in times), *(f"{s / 1e6:.1f} MB" for s in sizes)])


def main() -> None:
    pyodide = os.environ.get("TEACHKIT_PYODIDE", "")
    if not (pyodide and Path(pyodide).is_dir()):
        sys.exit("Set TEACHKIT_PYODIDE to the folder of a Pyodide distribution.")
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(FIRST_RESULT)])
    files = course_files() | {"first.ipynb": nbformat.writes(notebook).encode()}
    with tempfile.TemporaryDirectory() as scratch:
        build_lite(files, Path(scratch, "lite"), pyodide)
        with serve(Path(scratch)) as site, sync_playwright() as playwright:
            print("| Visit | Notebook shown | Python ready | First summary | Sent | If gzipped |")
            print("|---|---|---|---|---|---|")
            # A profile on disk, since a private window's cache is too small for these files.
            launch = playwright.chromium.launch_persistent_context
            with launch(Path(scratch, "profile"), executable_path=find_browser()) as context:
                context.set_default_timeout(PATIENCE * 1000)
                for name in ("First", "Second"):
                    print(f"| {name} | {visit(context.pages[0], site)} |", flush=True)


if __name__ == "__main__":
    main()
