"""Show the explorers as code-free pages through Voilà, for this computer only."""

import os
import secrets
import shlex
import subprocess
import sys
import tempfile
import threading
import webbrowser
from importlib.util import find_spec
from pathlib import Path

import nbformat
from tornado.web import RequestHandler
from traitlets.config import Config

from teachkit.authoring.kernel import ENCRYPTION, ThisPython
from teachkit.classroom.connection import (
    PromptConnection,
    warn_of_mismatched_widgets,
)
from teachkit.support.errors import InputError, did_you_mean, listing

PAGES = {
    "plane": ("Fitting a plane", "Can you beat least squares?"),
    "coding": ("Coding categories", "What changes with the reference level?"),
    "qq": ("Q-Q plots", "How straight is straight enough?"),
    "influence": ("Influence", "How far can one point move the line?"),
    "gradient_descent": ("Gradient descent", "Is a bigger step always faster?"),
    "prediction": ("Prediction", "How heavy is this penguin, and how sure are we?"),
    "uncertainty": ("Uncertainty", "What does 95% mean?"),
    "bootstrap": ("The bootstrap", "Can one sample show how samples vary?"),
    "holding_constant": ("Holding other things constant", "Why does a slope change?"),
    "sampling": ("Sampling", "What would another sample have said?"),
    "scaling": ("Scaling", "Why is descent slow on real data?"),
    "optimisers": ("Momentum and mini-batches", "What gets down a narrow valley first?"),
}
TEMPLATES = Path(__file__).parent / "presenting"
# Whatever else is installed for JupyterLab stays out of the pages.
WIDGET_EXTENSIONS = [
    "anywidget",
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager7",  # Voilà chooses one of these two
    "@voila-dashboards/widgets-manager8",
]
# The browser itself refuses anything from elsewhere, so a lecture never waits for a network.
ONLY_THIS_SERVER = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data: ws://127.0.0.1:*; "
    "frame-ancestors 'self'"
)


def present(explorer: str | None, *, port: int | None, browser: bool) -> None:
    """Serve every explorer until Ctrl-C, and open the one named, or else the menu."""
    if explorer is not None and explorer not in PAGES:
        raise InputError(
            f"There is no explorer called {explorer!r}.{did_you_mean(explorer, PAGES)}\n"
            f"The explorers are {listing(PAGES, quote=False)}."
        )
    if find_spec("voila") is None:
        raise InputError(f"Presenting needs Voilà. Install it with:\n\n    {install_command()}\n")
    with tempfile.TemporaryDirectory(prefix="teachkit-", ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary, "pages")
        folder.mkdir()
        for name in PAGES:
            nbformat.write(page(name), folder / f"{name}.ipynb")
        _serve(folder, f"voila/render/{explorer}.ipynb" if explorer else "", port, browser)


def install_command() -> str:
    """Return the command that adds Voilà to the very Python that is running."""
    words = [sys.executable, "-m", "pip", "install", "voila"]
    if find_spec("pip") is None:  # uv makes environments without pip
        words = ["uv", "pip", "install", "--python", sys.executable, "voila"]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def page(explorer: str) -> nbformat.NotebookNode:
    """Return a notebook that shows one explorer, and under the Q-Q plot its lineup."""
    calls = [f"{explorer}()", *(["qq(lineup=True)"] if explorer == "qq" else [])]
    cells = ["import teachkit as tk", *(f"tk.explore.{call}" for call in calls)]
    return nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(source) for source in cells],
        metadata={
            "title": PAGES[explorer][0],
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        },
    )


def _serve(folder: Path, first_page: str, port: int | None, browser: bool) -> None:
    from voila.app import Voila

    token = secrets.token_hex(24)

    class Presenter(Voila):
        def launch_browser(self) -> None:
            """Voilà calls this once it has a port. Its own version leaves out the token."""
            url = f"{self.connection_url}{first_page}?token={token}"
            print(f"Presenting at {url}\nLeave this window open; Ctrl-C stops it.", flush=True)
            if browser:
                _open(url, folder.parent / "open.html")

    # Voilà looks for templates on Jupyter's search path.
    searched = [str(TEMPLATES), os.environ.get("JUPYTER_PATH")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, searched))
    settings = {
        "template": "teachkit",
        "classic_tree": True,
        "file_allowlist": [],
        "show_tracebacks": True,
        "kernel_spec_manager_class": ThisPython,
        "prelaunch_hook": _let_page_stop_its_kernel,
        "extension_allowlist": WIDGET_EXTENSIONS,
    }
    kernels = {"transport_encryption": ENCRYPTION}
    server = Presenter.instance(
        config=Config(VoilaConfiguration=settings, MappingKernelManager=kernels),
        config_file_paths=[],  # a voila.json lying about must not open the server to others
        ip="127.0.0.1",
        token=token,
        kernel_websocket_connection_class=PromptConnection,
        root_dir=str(folder),
        connection_dir_root=str(folder.parent),
        log_level="ERROR",
        tornado_settings={
            "headers": {"Content-Security-Policy": ONLY_THIS_SERVER},
            "jinja_template_vars": {"pages": PAGES},
            "ws_ping_interval": 0,  # a page in a background tab is never dropped for being slow
        },
        **({} if port is None else {"port": port}),
    )
    server.initialize([])
    warn_of_mismatched_widgets()
    server.start()


def _let_page_stop_its_kernel(request: RequestHandler, **_: object) -> None:
    """Set the cookie that a closing page needs. Voilà sets it only for those who saw the menu."""
    request.xsrf_token  # noqa: B018 (reading it sets the cookie)


def _open(url: str, redirect: Path) -> None:
    """Go by way of a private file, since other users can read a browser's command line."""
    redirect.write_text(f'<meta http-equiv="refresh" content="0;url={url}">', encoding="utf-8")
    threading.Thread(target=webbrowser.open, args=[redirect.as_uri()], daemon=True).start()
