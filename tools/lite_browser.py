"""A built site on loopback, and its JupyterLite driven in Chromium: for tests and benchmarks."""

import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from fnmatch import fnmatch
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlencode

import nbformat
from playwright.sync_api import Browser, Locator, Page

from tools.browser import NOTEBOOK

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "d3357fd"  # students have work in sites built from it
PATIENCE = 600  # seconds; a busy machine starts Pyodide slowly, and every wait is on a condition


@dataclass
class Served:
    """A folder at an address. Change `folder` to publish a new release there."""

    folder: Path
    url: str = ""
    sent: list[Path] = field(default_factory=list)  # every file that was sent in full
    unreachable: str = ""  # a pattern of the addresses whose requests are dropped


@contextmanager
def serve(folder: Path) -> Iterator[Served]:
    """Serve a folder below the root of a site, as GitHub Pages does."""
    served = Served(folder)

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            self.directory = str(served.folder)
            return super().translate_path(path.removeprefix("/course"))

        def do_GET(self) -> None:
            if not fnmatch(self.path, served.unreachable):
                super().do_GET()

        def end_headers(self) -> None:
            self.send_header("Access-Control-Allow-Origin", "*")  # as Pyodide's own server does
            self.send_header("Cache-Control", "no-cache")
            super().end_headers()

        def copyfile(self, source, outputfile) -> None:
            if hasattr(source, "name"):
                served.sent.append(Path(source.name))
            super().copyfile(source, outputfile)

        def log_message(self, *_: object) -> None:
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 128  # a page asks for dozens of files at once

    with Server(("127.0.0.1", 0), Handler) as server:
        served.url = f"http://127.0.0.1:{server.server_port}/course/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield served
        finally:
            server.shutdown()


@contextmanager
def new_visitor(browser: Browser, width: int = 1280, *, phone: bool = False) -> Iterator[Page]:
    """Yield a page in a browser that has never seen the site."""
    viewport = {"width": width, "height": 664 if phone else 800}
    with browser.new_context(viewport=viewport, has_touch=phone, is_mobile=phone) as context:
        context.set_default_timeout(PATIENCE * 1000)
        yield context.new_page()


def build_release(folder: Path, pyodide: str) -> None:
    """Build the JupyterLite of the last release, with its own code, from this clone's history."""
    build = (
        "import pathlib, sys, teachkit.classroom.copying as copying, tools.lite as lite\n"
        "lite.build_lite(copying.course_files(), pathlib.Path(sys.argv[1]), sys.argv[2])"
    )
    pyodide = str(Path(pyodide).resolve()) if Path(pyodide).is_dir() else pyodide
    with tempfile.TemporaryDirectory() as scratch:
        archive = Path(scratch, "release.zip")
        subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, scratch)
        subprocess.run([sys.executable, "-c", build, folder, pyodide], cwd=scratch, check=True)


def open_notebook(page: Page, url: str, name: str) -> None:
    """Follow a notebook's "Run in your browser" link, and wait until it is in view."""
    query = urlencode({"path": name, "workspace": Path(name).stem})
    page.goto(f"{url}lite/lab/index.html?{query}")
    notebook_in_view(page)


def notebook_in_view(page: Page) -> nbformat.NotebookNode:
    page.wait_for_function(f"() => {NOTEBOOK}?.context?.isReady")
    return nbformat.reads(page.evaluate(f"() => {NOTEBOOK}.model.toString()"), as_version=4)


def show_cell(page: Page, place: int) -> Locator:
    """Scroll to a cell of the notebook in view, and return it."""
    page.wait_for_selector("#jupyterlite-loading-indicator", state="hidden")
    page.evaluate(f"place => {{ ({NOTEBOOK}.content).activeCellIndex = place }}", place)
    page.evaluate(f"place => {NOTEBOOK}.content.scrollToItem(place)", place)
    return page.locator(".jp-Cell.jp-mod-active:visible")


def wait_until_saved(page: Page) -> None:
    page.wait_for_selector("#tk-work[data-state=saved]")


def wait_for_python(page: Page) -> None:
    """Wait until the bar says that Python is ready, and fail at once if it cannot start."""
    state = page.locator("#tk-python:is([data-state=ready], [data-state=failed])")
    if state.get_attribute("data-state") == "failed":
        raise RuntimeError(state.inner_text())


def run_all(page: Page) -> nbformat.NotebookNode:
    """Run the notebook in view, and return it with its outputs."""
    wait_for_python(page)
    page.evaluate(
        """() => {
          window.ran = false;
          jupyterapp.commands.execute('notebook:run-all-cells').finally(() => ran = true);
        }"""
    )
    page.wait_for_function("() => ran")
    return notebook_in_view(page)


def open_new(page: Page, url: str, name: str, notebook: nbformat.NotebookNode) -> None:
    """Put a notebook among the visitor's own files in the site at `url`, and open it."""
    page.goto(f"{url}lite/lab/index.html?{urlencode({'workspace': Path(name).stem})}")
    page.wait_for_selector("#tk-python[data-state=none]")
    page.wait_for_function("() => !isSecureContext || navigator.serviceWorker.controller")
    page.evaluate(
        """async ([path, content]) => {
          await jupyterapp.serviceManager.contents.save(
            path, {type: 'notebook', format: 'json', content});
          await jupyterapp.commands.execute('docmanager:open', {path});
        }""",
        [name, notebook],
    )
