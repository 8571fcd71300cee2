"""The upload button, driven as its front end drives it."""

import errno
from pathlib import Path

import pytest

import teachkit as tk
from teachkit.explore import upload


@pytest.fixture
def button(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "project.ipynb"))
    Path("example.csv").write_bytes(b"example")
    return tk.upload("example.csv")


def send(button, name, content=b"x,y\n1,2\n"):
    button._handle_custom_msg({"name": name}, [] if content is None else [memoryview(content)])


def test_nothing_is_written_until_there_is_an_upload(button, tmp_path):
    assert (button.path, button.way_back) == ("example.csv", "")
    assert [path.name for path in tmp_path.iterdir()] == ["example.csv"]


def test_an_upload_is_still_in_use_when_the_cell_is_run_again(button):
    send(button, "mes données.csv")
    assert "Saved 'mes données.csv'" in button.message and "Run All" in button.message
    tomorrow = tk.upload("example.csv")
    assert button.path == tomorrow.path == "mes données.csv"
    assert "your upload 'mes données.csv'" in tomorrow.message
    assert Path(tomorrow.path).read_bytes() == b"x,y\n1,2\n"


def test_a_ping_is_answered_and_changes_nothing(button, monkeypatch):
    answers = []
    monkeypatch.setattr(button, "send", answers.append)
    button._handle_custom_msg({"ping": True}, [])
    assert answers == [{}] and button.message == "Using 'example.csv'."


def test_a_newly_typed_name_wins_over_an_earlier_upload(button):
    send(button, "mine.csv")
    assert tk.upload("typed.csv").path == "typed.csv"


def test_a_deleted_upload_is_an_error_and_not_the_example(button):
    send(button, "mine.csv")
    Path("mine.csv").unlink()
    with pytest.raises(ValueError, match="no file called 'mine"):
        tk.read_table(tk.upload("example.csv").path)


def test_going_back_keeps_the_uploaded_file(button):
    send(button, "mine.csv")
    button._handle_custom_msg({"back": True}, [])
    assert button.path == tk.upload("example.csv").path == "example.csv"
    assert Path("mine.csv").is_file()


def test_no_file_is_overwritten_and_none_is_saved_twice(button):
    for content, name in [(b"a", "example-2.csv"), (b"b", "example-3.csv")] * 2:
        send(button, "example.csv", content)
        assert button.path == name
    assert [Path(f"example{n}.csv").read_bytes() for n in ("", "-2")] == [b"example", b"a"]


@pytest.mark.parametrize(
    ("name", "saved"),
    [("../up.csv", "up.csv"), (r"C:\data\a.CSV", "a.CSV"), ("why?.xlsx", "why_.xlsx")],
)
def test_an_upload_stays_in_the_folder_under_a_portable_name(button, tmp_path, name, saved):
    send(button, name)
    assert button.path == saved and (tmp_path / saved).is_file()


@pytest.mark.parametrize(
    ("name", "content", "cause"), [("old.xls", b"x", "CSV or xlsx"), ("big.csv", None, "10 MB")]
)
def test_a_refusal_names_its_cause_and_the_file_still_in_use(button, name, content, cause):
    send(button, name, content)
    assert cause in button.message and button.message.endswith("Using 'example.csv'.")
    assert not Path(name).exists()


def test_a_full_disk_is_reported(button, monkeypatch):
    def fail(path, content):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(upload, "atomic_create", fail)
    send(button, "mine.csv")
    assert "No space left" in button.message and button.path == "example.csv"


def test_a_table_is_not_a_file_name():
    with pytest.raises(TypeError, match="file name"):
        tk.upload(tk.load("trees"))


def test_a_copy_of_the_notebook_keeps_its_own_upload(button, monkeypatch):
    send(button, "mine.csv")
    monkeypatch.setenv("JPY_SESSION_NAME", "project-Copy1.ipynb")
    copy = tk.upload("example.csv")
    send(copy, "other.csv")
    assert (button.path, copy.path) == ("mine.csv", "other.csv")


def test_a_note_that_names_no_notebook_holds_until_this_one_chooses(button):
    Path("uploaded-in-place-of-example.csv.txt").write_text("mine.csv\n", encoding="utf-8")
    assert button.path == "mine.csv"
    button._handle_custom_msg({"back": True}, [])
    assert button.path == "example.csv"
