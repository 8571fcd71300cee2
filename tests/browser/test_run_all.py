"""An instructor's notebook in real JupyterLab, from Run All to the class's report."""

import nbformat
import pytest
from playwright.sync_api import expect

from teachkit.authoring.building import build_all
from tests.lessons import START, answered, exercise, students_and_notes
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
    list(build_all([tmp_path / "week1.py"], tmp_path / "course"))
    path, key = tmp_path / "course" / "week1.ipynb", tmp_path / "course" / "week1.key.json"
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
    [ada], _ = students_and_notes(tmp_path / "class", tmp_path / "course")
    assert [(each.status, each.mistake) for each in ada.marks.values()] == [
        ("wrong", "KeyError"),
        ("correct", None),
        ("wrong", None),
    ]
