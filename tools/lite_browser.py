"""A built site on loopback, and its JupyterLite driven in Chromium: for tests and benchmarks."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import nbformat
from playwright.sync_api import Browser, Page

from tools.browser import NOTEBOOK

PATIENCE = 600  # seconds; a busy machine starts Pyodide slowly, and every wait is on a condition


@dataclass
class Served:
    """A folder at an address. Change `folder` to publish a new release there."""

    folder: Path
    url: str = ""
    sent: list[Path] = field(default_factory=list)  # every file that was sent in full


@contextmanager
def serve(folder: Path) -> Iterator[Served]:
    """Serve a folder below the root of a site, as GitHub Pages does."""
    served = Served(folder)

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            self.directory = str(served.folder)
            return super().translate_path(path.removeprefix("/course"))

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
def new_visitor(browser: Browser, width: int = 1280) -> Iterator[Page]:
    """Yield a page in a browser that has never seen the site."""
    with browser.new_context(viewport={"width": width, "height": 800}) as context:
        context.set_default_timeout(PATIENCE * 1000)
        yield context.new_page()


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
    return nbformat.reads(page.evaluate(f"() => {NOTEBOOK}.model.toString()"), as_version=4)


def open_new(page: Page, url: str, name: str, notebook: nbformat.NotebookNode) -> None:
    """Put a notebook among the visitor's own files in the site at `url`, and open it."""
    page.goto(f"{url}lite/lab/index.html")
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
