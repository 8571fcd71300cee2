"""Real JupyterLab on loopback, driven in Chromium: for browser tests, benchmarks and screenshots.

    python tools/browser.py NOTEBOOK OUTDIR [--dark] [--saved]

runs a copy of the notebook and saves screenshots of the whole of it, top to bottom.
Chromium is looked for on PATH, unless TEACHKIT_BROWSER gives its location.
"""

import argparse
import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
NO_BROWSER = "Chromium was not found: put it on PATH, or set TEACHKIT_BROWSER to its location."
PATIENCE = 120  # seconds; generous, because every wait is on a condition
NOTEBOOK = "window.jupyterapp?.shell.currentWidget"
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "apputils-extension/themes": {"adaptive-theme": True},  # follow each window's colour scheme
    "docmanager-extension/plugin": {"autosave": False},
    # Keep cells that are out of view in the page, so that they can be found.
    "notebook-extension/tracker": {"windowingMode": "none"},
}


def find_browser() -> str | None:
    """Return the location of Chromium, or None if there is none."""
    chosen = os.environ.get("TEACHKIT_BROWSER")
    return next(filter(None, map(shutil.which, [chosen] if chosen else BROWSERS)), None)


@contextmanager
def chromium(*options: str) -> Iterator[Browser]:
    """Start a headless Chromium, and close it afterwards."""
    executable = find_browser()
    if executable is None:
        raise FileNotFoundError(NO_BROWSER)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=executable, args=options) as browser,
    ):
        yield browser


@dataclass
class Tab:
    """A notebook open in JupyterLab. `errors` collects the page's uncaught exceptions."""

    page: Page
    errors: list[str] = field(default_factory=list)

    def command(self, name: str, **arguments: object) -> None:
        """Run one of JupyterLab's commands and wait for it."""
        self.page.evaluate(
            "async ([name, given]) => { await jupyterapp.commands.execute(name, given) }",
            [name, arguments],
        )

    def run_all(self) -> None:
        """Run every cell, and wait until every explorer has drawn its picture."""
        self.command("notebook:run-all-cells")
        self.page.wait_for_function(
            """() => document.querySelectorAll('.tk-picture[data-frame]').length
                  == document.querySelectorAll('.tk-explorer').length
                  && ![...document.querySelectorAll('.jp-OutputArea-output')]
                        .some(output => output.textContent == 'Loading widget...')"""
        )

    def raised(self) -> list[str]:
        """Return the errors that the notebook's cells show."""
        cells = self.page.evaluate(f"() => {NOTEBOOK}.model.toJSON().cells")
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        return [f"{output['ename']}: {output['evalue']}" for output in outputs if "ename" in output]

    def screenshots(self, folder: Path, stem: str) -> list[Path]:
        """Save the notebook a window at a time, and return the files."""
        scroller = self.page.locator(".jp-Notebook .jp-WindowedPanel-outer")
        window = scroller.evaluate("node => node.clientHeight")
        length = self.page.locator(".jp-WindowedPanel-viewport").evaluate("n => n.scrollHeight")
        files = []
        for number, top in enumerate(range(0, length, window - 60), start=1):
            scroller.evaluate("(node, top) => node.scrollTo(0, top)", top)
            files.append(folder / f"{stem}-{number:02}.png")
            scroller.screenshot(path=files[-1])
        return files

    def close(self) -> None:
        """Stop the notebook's kernel and close the window."""
        self.page.evaluate(f"() => {NOTEBOOK}.sessionContext.shutdown()")
        self.page.context.close()


def handle_centre(explorer: Locator) -> tuple[float, float]:
    """Return the middle of an explorer's handle, in the window's pixels."""
    box = explorer.locator(".tk-handle").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@dataclass
class Lab:
    """A running JupyterLab that serves `folder`, and a browser to look at it with."""

    browser: Browser
    folder: Path
    url: str
    token: str

    def write(self, name: str, cells: list[str]) -> str:
        """Save a notebook of code cells in the folder, and return its name."""
        notebook = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(source) for source in cells],
            metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        )
        nbformat.write(notebook, self.folder / name)
        return name

    def open(
        self,
        name: str,
        *,
        width: int = 1280,
        height: int = 720,
        density: int = 1,
        dark: bool = False,
        touch: bool = False,
    ) -> Tab:
        """Open a notebook of the folder in a new window, and wait for its kernel."""
        context = self.browser.new_context(
            viewport={"width": width, "height": height},
            device_scale_factor=density,
            color_scheme="dark" if dark else "light",
            has_touch=touch,
        )
        context.set_default_timeout(PATIENCE * 1000)
        tab = Tab(context.new_page())
        tab.page.on("pageerror", lambda error: tab.errors.append(str(error)))
        workspace = secrets.token_hex(4)  # a new one, or earlier notebooks would reopen
        tab.page.goto(f"{self.url}lab/workspaces/{workspace}/tree/{name}?token={self.token}")
        tab.page.wait_for_function(
            f"() => {NOTEBOOK}?.sessionContext?.session?.kernel?.status == 'idle'"
        )
        theme = f"body[data-jp-theme-light={str(not dark).lower()}]"
        tab.page.wait_for_selector(theme, state="attached")
        tab.page.wait_for_selector("#jupyterlab-splash", state="detached")
        tab.page.evaluate("() => jupyterapp.shell.collapseLeft()")
        return tab


@contextmanager
def jupyterlab(*options: str) -> Iterator[Lab]:
    """Serve an empty temporary folder, with none of the user's Jupyter settings."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        home, token = Path(temporary), secrets.token_hex(16)
        (home / "work").mkdir()
        for plugin, settings in SETTINGS.items():
            file = home / "lab/user-settings/@jupyterlab" / f"{plugin}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(settings), encoding="utf-8")
        folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        environment = os.environ | dict.fromkeys(folders, temporary) | {"JUPYTER_TOKEN": token}
        command = [
            *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
            *("--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
            "--LabApp.extension_manager=readonly",
            *options,
        ]
        log = home / "server.log"
        with log.open("wb") as output:
            server = subprocess.Popen(
                command, cwd=home / "work", env=environment, stdout=output, stderr=output
            )
        try:
            with chromium() as browser:
                yield Lab(browser, home / "work", _address(server, log), token)
        finally:
            server.terminate()
            with suppress(subprocess.TimeoutExpired):
                server.wait(PATIENCE)
            server.kill()


def _address(server: subprocess.Popen, log: Path) -> str:
    """Wait for the server to say which port it was given."""
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        if "is running at" in log.read_text(encoding="utf-8"):
            details = next(log.parent.glob("jpserver-*.json"))
            return json.loads(details.read_text(encoding="utf-8"))["url"]
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text(encoding='utf-8')}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Screenshot a notebook in real JupyterLab.")
    parser.add_argument("notebook", type=Path)
    parser.add_argument("outdir", type=Path)
    parser.add_argument("--dark", action="store_true", help="use the dark theme")
    parser.add_argument("--saved", action="store_true", help="show it as saved, without running")
    given = parser.parse_args()
    given.outdir.mkdir(parents=True, exist_ok=True)
    with jupyterlab() as lab:
        # Notebooks may read data files that lie beside them.
        for file in given.notebook.parent.iterdir():
            if file == given.notebook or file.suffix in (".csv", ".tsv", ".xlsx"):
                shutil.copy(file, lab.folder)
        tab = lab.open(given.notebook.name, height=1600, dark=given.dark)
        if not given.saved:
            tab.run_all()
        print(*tab.screenshots(given.outdir, given.notebook.stem), sep="\n")
        errors = tab.errors + tab.raised()
    sys.exit("\n".join(errors) or None)


if __name__ == "__main__":
    main()
