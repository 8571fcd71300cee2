"""`teachkit lab` does what it says, whatever the user's own Jupyter settings are."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, Request, build_opener

import ipykernel
import jupyter_client
import nbformat
import pytest

from teachkit.classroom import connection
from teachkit.stills import WIDGET_VIEW

STILL = {"text/plain": "<Explorer>"}
OUTPUT = nbformat.v4.new_output("display_data", STILL | {WIDGET_VIEW: {"model_id": "1"}})
CELL = nbformat.v4.new_code_cell(outputs=[OUTPUT])
LIVE = {"type": "notebook", "content": nbformat.v4.new_notebook(cells=[CELL])}


def fetch(url):
    """Read a page, waiting for the server: it prints its address just before it listens."""
    for _ in range(300):
        try:
            return build_opener(ProxyHandler({})).open(url, timeout=60).read()
        except URLError as error:
            if not isinstance(error.reason, ConnectionRefusedError):
                raise
            time.sleep(0.1)
    raise TimeoutError(url)


@contextmanager
def started(home, **streams):
    """Yield the server, its address and its token, for a user with awkward settings."""
    elsewhere = dict.fromkeys(["root_dir", "preferred_dir"], str(home))
    settings = {
        "IdentityProvider": {"token": ""},
        "ServerApp": {"ip": "127.0.0.2"} | elsewhere,
        "FileContentsManager": elsewhere,
    }
    (home / "jupyter_server_config.json").write_text(json.dumps(settings), encoding="utf-8")
    for name in ("python3", "other"):
        (home / "kernels" / name).mkdir(parents=True)
        kernel = {"argv": ["another-python"], "display_name": name, "language": "python"}
        (home / "kernels" / name / "kernel.json").write_text(json.dumps(kernel), encoding="utf-8")
    folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_PATH"]
    with subprocess.Popen(
        [sys.executable, "-m", "teachkit", "lab", home / "course", "--no-browser"],
        env=os.environ | dict.fromkeys(folders, str(home)),
        stderr=subprocess.PIPE,
        text=True,
        errors="replace",
        **streams,
    ) as server:
        try:
            pattern = r"(http://[\d.:]+)/lab\S*(\?token=[0-9a-f]{48})"
            address = next(filter(None, (re.search(pattern, line) for line in server.stderr)))
            fetch(f"{address[1]}/api/status{address[2]}")
            yield server, address[1], address[2]
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    home = tmp_path_factory.mktemp("user")
    with started(home) as (_, address, token):
        yield home / "course", address, token


def test_it_serves_the_course_to_this_computer_with_a_token(lab):
    _, address, token = lab
    assert address.startswith("http://127.0.0.1:")
    assert b"04_gradient" in fetch(f"{address}/api/contents{token}")
    with pytest.raises(HTTPError, match="403"):
        fetch(f"{address}/api/contents")


def test_notebooks_run_in_the_python_that_has_teachkit(lab):
    _, address, token = lab
    kernels = json.loads(fetch(f"{address}/api/kernelspecs{token}"))["kernelspecs"]
    assert kernels["python3"]["spec"]["argv"][0] == sys.executable
    assert kernels["other"]["spec"]["argv"] == ["another-python"]


def test_a_kernel_starts_and_is_encrypted_wherever_jupyter_can(lab):
    folder, address, token = lab
    kernel = json.loads(fetch(Request(f"{address}/api/kernels{token}", b"{}")))
    secrets = (folder.parent / f"kernel-{kernel['id']}.json").read_text(encoding="utf-8")
    fetch(Request(f"{address}/api/kernels/{kernel['id']}{token}", method="DELETE"))
    if ipykernel.version_info >= (7, 4) and jupyter_client.version_info >= (8, 10):
        assert json.loads(secrets)["curve_secretkey"]


@pytest.mark.parametrize(
    ("python", "javascript", "warned"),
    [("7.7.1", "3.0.16", True), ("7.7.1", "1.1.11", False), ("8.1.9", "3.0.17", False)],
)
def test_widgets_that_cannot_be_shown_are_reported(monkeypatch, capsys, python, javascript, warned):
    versions = {"ipywidgets": python, "jupyterlab-widgets": javascript}
    monkeypatch.setattr(connection, "version", versions.get)
    connection.warn_of_mismatched_widgets()
    assert ("--upgrade ipywidgets" in capsys.readouterr().err) == warned


def test_a_live_widget_is_saved_as_its_still_picture(lab):
    folder, address, token = lab
    url = f"{address}/api/contents/live.ipynb{token}"
    fetch(Request(url, json.dumps(LIVE).encode(), method="PUT"))
    assert nbformat.read(folder / "live.ipynb", as_version=4).cells[0].outputs[0].data == STILL


@pytest.mark.skipif(os.name == "nt", reason="Jupyter asks its question only on a Unix terminal")
def test_one_ctrl_c_stops_it(tmp_path):
    keyboard, terminal = os.openpty()
    with (
        os.fdopen(keyboard),
        os.fdopen(terminal),
        started(tmp_path, stdin=terminal) as (server, *_),
    ):
        server.send_signal(signal.SIGINT)
        assert server.wait(timeout=60) == 0
