"""`teachkit copy` never costs a student any work."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from teachkit.atomic_files import atomic_create
from teachkit.classroom.cli import main
from teachkit.classroom.copying import copy_course, course_files

FILES = course_files()


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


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
    assert atomic_create(tmp_path / "a", b"first")
    assert not atomic_create(tmp_path / "a", b"second")
    assert contents(tmp_path) == {"a": b"first"}


def test_a_file_is_not_a_folder(tmp_path, capsys):
    (tmp_path / "a").touch()
    assert main(["copy", str(tmp_path / "a")]) == 1
    assert "is a file, not a folder" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["~course", "Łukasz"])
def test_any_folder_name_works_whatever_the_terminal_can_show(tmp_path, name):
    command = [sys.executable, "-m", "teachkit", "copy", name]
    subprocess.run(
        command, cwd=tmp_path, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, check=True
    )
    assert contents(tmp_path / name) == FILES
