"""One built site for all these tests, which need the `site` extra.

TEACHKIT_PYODIDE names the Pyodide distribution, as for tools/build_site.py. Without it, the tests
that start Python in the browser are skipped.
"""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from tools.browser import chromium
from tools.lite_browser import new_visitor, serve

BUILD = [sys.executable, Path(__file__).parents[3] / "tools" / "build_site.py"]


@pytest.fixture(scope="session")
def build():
    if not (find_spec("myst_nb") and find_spec("jupyterlite_pyodide_kernel")):
        pytest.skip('The site needs its extra: pip install -e ".[site]"')
    return lambda *options: subprocess.run([*BUILD, *options], capture_output=True, text=True)


@pytest.fixture(scope="session")
def pyodide(build):
    return os.environ.get("TEACHKIT_PYODIDE") or pytest.skip("TEACHKIT_PYODIDE is not set")


@pytest.fixture(scope="session")
def built(build, tmp_path_factory):
    if ready := os.environ.get("TEACHKIT_SITE"):  # a site that is about to be published
        return Path(ready).resolve()
    folder = tmp_path_factory.mktemp("site")
    result = build("--out", folder)
    assert result.returncode == 0, result.stdout + result.stderr
    return folder


@pytest.fixture
def site(built):
    with serve(built) as served:
        yield served


@pytest.fixture(scope="module")
def browser():
    # room.test stands for a server in a classroom, which browsers do not trust as they do loopback.
    with chromium("--host-resolver-rules=MAP room.test 127.0.0.1", "--no-proxy-server") as started:
        yield started


@pytest.fixture
def page(browser):
    with new_visitor(browser) as opened:
        yield opened
