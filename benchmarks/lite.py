"""The wait from a notebook's "Run in your browser" link to its first finished cell.

Run with `TEACHKIT_PYODIDE=FOLDER python -m benchmarks.lite [ROUNDS]`, naming a Pyodide
distribution. It needs the `site` extra, and the clone's history, from which it builds the last
release. The two sites take turns, and are on loopback, so the times leave out the network.
"""

import gzip
import os
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, Playwright, sync_playwright

from teachkit.classroom.copying import course_files
from tools.browser import NOTEBOOK, find_browser
from tools.lite import build_lite
from tools.lite_browser import (
    PATIENCE,
    RELEASE,
    Served,
    build_release,
    open_notebook,
    serve,
    wait_for_python,
)

VISITS = {
    "First visit": "01_multiple_regression.ipynb",
    "Return visit": "01_multiple_regression.ipynb",
    "Second notebook": "02_categorical_covariates.ipynb",
}
RUN_FIRST_CELL = f"""async () => {{
  const notebook = {NOTEBOOK}.content;
  notebook.activeCellIndex = notebook.widgets.findIndex((cell) => cell.model.type == 'code');
  return await jupyterapp.commands.execute('notebook:run-cell');
}}"""


def visit(page: Page, site: Served, name: str) -> tuple[float, float]:
    """Open a notebook and run its first cell. Return the seconds, and the megabytes if gzipped."""
    site.sent.clear()
    start = time.perf_counter()
    open_notebook(page, site.url, name)
    wait_for_python(page)
    assert page.evaluate(RUN_FIRST_CELL), "The first cell failed."
    seconds = time.perf_counter() - start
    return seconds, sum(len(gzip.compress(path.read_bytes(), 6)) for path in site.sent) / 1e6


def one_round(playwright: Playwright, sites: dict[str, Served], results: dict) -> None:
    """Make each visit to each site, as someone who has seen neither."""
    launch = playwright.chromium.launch_persistent_context
    # Profiles on disk, since a private window's cache is too small for these files.
    with tempfile.TemporaryDirectory() as profiles:
        for kind, name in VISITS.items():
            for label, site in sites.items():
                with launch(Path(profiles, label), executable_path=find_browser()) as context:
                    context.set_default_timeout(PATIENCE * 1000)
                    results[kind, label].append(visit(context.pages[0], site, name))


def main(rounds: str = "3") -> None:
    pyodide = os.environ.get("TEACHKIT_PYODIDE", "")
    if not (pyodide and Path(pyodide).is_dir()):
        sys.exit("Set TEACHKIT_PYODIDE to the folder of a Pyodide distribution.")
    results = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        now, before = Path(scratch, "now"), Path(scratch, "before")
        build_lite(course_files(), now / "lite", pyodide)
        build_release(before / "lite", pyodide)
        with serve(now) as new, serve(before) as old, sync_playwright() as playwright:
            for _ in range(int(rounds)):
                one_round(playwright, {"now": new, RELEASE: old}, results)

    print(f"| Medians | Now | {RELEASE} | Ratio | Each round's |\n|---|---|---|---|---|")
    for kind in VISITS:
        both = [results[kind, "now"], results[kind, RELEASE]]
        ratios = [ours[0] / theirs[0] for ours, theirs in zip(*both, strict=True)]
        each = ", ".join(f"{ratio:.2f}" for ratio in ratios)
        print(f"| {kind} | {' | '.join(map(describe, both))} | {median(ratios):.2f} | {each} |")


def describe(visits: list[tuple[float, float]]) -> str:
    seconds, megabytes = zip(*visits, strict=True)
    return f"{median(seconds):.1f} s, {median(megabytes):.1f} MB"


if __name__ == "__main__":
    main(*sys.argv[1:])
