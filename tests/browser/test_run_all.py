"""An instructor's notebook in real JupyterLab, from Run All to the class's report."""

import nbformat
import pytest
from playwright.sync_api import expect

from teachkit.classroom.building import build
from teachkit.classroom.students import read_class
from tests.lessons import START, answered, exercise
from tools.browser import jupyterlab

SOURCE = (
    START
    + exercise("# mean\nmy = trees['Volume'].mean()")
    + exercise("# spread\nmy = trees['Volume'].std()")
    + exercise(
        "# total\ndef my(x):\n    return x.sum()",
        ("trials", "trials = [(np.array([1, 4]),), (np.array([2, 8, 5]),)]"),
    )
)
ANSWERS = [
    "my = trees['volume'].mean()",
    "my = 16.44\nprint(tk.check('spread', my))",
    "def my(x):\n    return x.max()",
]


@pytest.mark.browser
def test_run_all_goes_past_an_error_and_the_saved_notebook_is_counted(tmp_path):
    (tmp_path / "week1.py").write_text(SOURCE, encoding="utf-8")
    path, key = build(tmp_path / "week1.py", tmp_path / "course")
    with jupyterlab() as lab:
        (lab.folder / key.name).write_bytes(key.read_bytes())
        nbformat.write(answered(path, *ANSWERS), lab.folder / path.name)
        tab = lab.open(path.name, height=1500)
        tab.run_all()
        expect(tab.page.get_by_text("It should give 5.")).to_be_visible(timeout=60_000)
        tab.command("docmanager:save")
        (tmp_path / "class" / "ada").mkdir(parents=True)
        (tmp_path / "class" / "ada" / path.name).write_bytes((lab.folder / path.name).read_bytes())
        tab.close()
    [ada], _, _ = read_class(tmp_path / "class", tmp_path / "course")
    assert [verdict[:2] for verdict in ada.verdicts.values()] == [
        ("wrong", "KeyError"),
        ("correct", None),
        ("wrong", None),
    ]
