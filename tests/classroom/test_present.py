"""`teachkit present`, as far as it can be tested without a browser."""

import json
import re
import socket
import subprocess
import sys
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

from teachkit import explore
from teachkit.classroom import present
from teachkit.classroom.cli import main


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """Present from a folder that holds a private file and a careless Voilà configuration."""
    pytest.importorskip("voila")
    folder = tmp_path_factory.mktemp("instructor")
    (folder / "marks.png").write_bytes(b"private")
    careless = {
        "Voila": {"ip": "0.0.0.0", "token": "", "root_dir": str(folder)},
        "VoilaConfiguration": {"file_allowlist": [".*"]},
    }
    (folder / "voila.json").write_text(json.dumps(careless), encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with subprocess.Popen(
            [sys.executable, "-m", "teachkit", "present", "--no-browser", f"--port={port}"],
            cwd=folder,
            stdout=subprocess.PIPE,
            text=True,
        ) as server:
            try:
                printed = urlsplit(server.stdout.readline().split()[-1])
                assert printed.port != port
                yield printed
            finally:
                server.terminate()


def get(address, path, *, token=True):
    url = address._replace(path=path, query=address.query if token else "").geturl()
    with build_opener(ProxyHandler({})).open(url, timeout=30) as response:
        return response.url, response.read().decode()


def test_there_is_a_page_for_every_explorer():
    assert tuple(present.PAGES) == explore.NAMES


def test_the_menu_links_to_every_page_on_this_computer(address):
    _, menu = get(address, "/")
    assert address.hostname == "127.0.0.1"
    assert re.findall(r"/voila/render/(\w+)\.ipynb", menu) == list(present.PAGES)


@pytest.mark.parametrize("path", ["/", "/voila/render/plane.ipynb"])
def test_without_the_token_there_is_only_a_login_page(address, path):
    url, _ = get(address, path, token=False)
    assert urlsplit(url).path == "/login"


@pytest.mark.parametrize("path", ["/voila/files/marks.png", "/voila/api/contents/marks.png"])
def test_the_instructors_files_are_not_served(address, path):
    with pytest.raises(HTTPError, match=r"40[34]"):
        get(address, path)


def test_an_unknown_explorer_gets_a_suggestion(capsys):
    assert main(["present", "gradient-descent"]) == 1
    assert "Did you mean 'gradient_descent'?" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("installed", "command"), [({"pip"}, "-m pip install voila"), (set(), "uv pip install")]
)
def test_without_voila_the_install_command_is_given(monkeypatch, capsys, installed, command):
    monkeypatch.setattr(present, "find_spec", lambda name: name in installed or None)
    assert main(["present"]) == 1
    message = capsys.readouterr().err
    assert command in message and sys.executable in message


def test_an_impossible_port_is_refused(capsys):
    with pytest.raises(SystemExit):
        main(["present", "--port=70000"])
    assert "from 1 to 65535" in capsys.readouterr().err
