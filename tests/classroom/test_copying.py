"""`teachkit copy` and `teachkit lab` never cost a student any work."""

import json
import os
import re
import subprocess
import sys
import time
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest

from teachkit.classroom.cli import main
from teachkit.classroom.copying import copy_course, course_files
from teachkit.stills import WIDGET_VIEW
from teachkit.support.saving import create_whole

FILES = course_files()
STILL = {"text/plain": "<Explorer>"}
OUTPUT = nbformat.v4.new_output("display_data", STILL | {WIDGET_VIEW: {"model_id": "1"}})
CELL = nbformat.v4.new_code_cell(outputs=[OUTPUT])
LIVE = {"type": "notebook", "content": nbformat.v4.new_notebook(cells=[CELL])}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_second_copy_keeps_work_restores_gaps_and_says_so(tmp_path, capsys):
    folder = tmp_path / "mon cours é" / "one"
    assert main(["copy", str(folder)]) == 0
    (folder / "03_residuals.ipynb").write_bytes(b"my work")
    (folder / "00_start_here.ipynb").unlink()
    assert main(["copy", str(folder)]) == 0
    assert contents(folder) == FILES | {"03_residuals.ipynb": b"my work"}
    assert re.search(r"Copied 1 file .*own version of 1 file:\s+03_", capsys.readouterr().out, re.S)


def test_copies_made_at_once_add_each_file_once(tmp_path):
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(copy_course, [tmp_path] * 3))
    assert sorted(name for result in results for name in result.added) == sorted(FILES)
    assert contents(tmp_path) == FILES


def failing(error):
    def fail(*_):
        raise error

    return fail


@pytest.mark.parametrize(("error", "status"), [(KeyboardInterrupt, 130), (OSError("full"), 1)])
def test_an_interrupted_copy_leaves_no_part_file(tmp_path, monkeypatch, error, status):
    monkeypatch.setattr(os, "fsync", failing(error))
    assert main(["copy", str(tmp_path)]) == status
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("hard_links", [True, False])
def test_a_file_that_appears_meanwhile_is_kept(tmp_path, monkeypatch, hard_links):
    if not hard_links:
        monkeypatch.setattr(os, "link", failing(PermissionError()))
    assert create_whole(tmp_path / "a", b"first")
    assert not create_whole(tmp_path / "a", b"second")
    assert contents(tmp_path) == {"a": b"first"}


def test_a_file_is_not_a_folder(tmp_path, capsys):
    (tmp_path / "a").touch()
    assert main(["copy", str(tmp_path / "a")]) == 1
    assert "is a file, not a folder" in capsys.readouterr().err


def fetch(url):
    """Read a page, waiting for the server: it prints its address just before it listens."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(300):
        try:
            return opener.open(url, timeout=60).read()
        except urllib.error.URLError as error:
            if not isinstance(error.reason, ConnectionRefusedError):
                raise
            time.sleep(0.1)
    raise TimeoutError(url)


def test_lab_is_local_needs_its_token_whatever_the_settings_and_saves_stills(tmp_path):
    settings = 'c.IdentityProvider.token = ""\nc.ServerApp.ip = "127.0.0.2"\n'
    (tmp_path / "jupyter_server_config.py").write_text(settings, encoding="utf-8")
    command = [sys.executable, "-m", "teachkit", "lab", tmp_path / "course", "--no-browser"]
    folders = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"], str(tmp_path))
    with subprocess.Popen(
        command, env=os.environ | folders, stderr=subprocess.PIPE, text=True, errors="replace"
    ) as server:
        try:
            addresses = (re.search(r"(http://[\d.:]+)/lab\S*", line) for line in server.stderr)
            address = next(filter(None, addresses))
            assert address[1].startswith("http://127.0.0.1:")
            [token] = re.findall(r"\?token=[0-9a-f]{48}", address[0])
            assert b"04_gradient" in fetch(f"{address[1]}/api/contents{token}")
            with pytest.raises(urllib.error.HTTPError, match="403"):
                fetch(f"{address[1]}/api/contents")
            url = f"{address[1]}/api/contents/live.ipynb{token}"
            fetch(urllib.request.Request(url, json.dumps(LIVE).encode(), method="PUT"))
            saved = nbformat.read(tmp_path / "course" / "live.ipynb", as_version=4)
            assert saved.cells[0].outputs[0].data == STILL
        finally:
            server.terminate()
