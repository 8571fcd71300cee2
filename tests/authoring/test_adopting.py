"""An instructor follows docs/authoring.md to the letter.

tools/check_install.py runs this again on an installed wheel.
"""

import csv
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

PAGE = (Path(__file__).parents[2] / "docs" / "authoring.md").read_text(encoding="utf-8")
FLATS = "area,rent\n30,510\n45,690\n52,800\n61,870\n75,1100\n"
ANSWERS = {
    "ada": 'flats["rent"].cov(flats["area"]) / flats["area"].var()',
    "ben": 'tk.lm("area ~ rent", flats).coef["rent"]',
    "cy": 'flats["Rent"].mean()',
}


def test_from_a_csv_to_three_students_marks(tmp_path):
    source = re.search(r"```py\n(.*?)```", PAGE, re.DOTALL)[1]
    (tmp_path / "rents.py").write_text(source, encoding="utf-8")
    (tmp_path / "flats.csv").write_text(FLATS, encoding="utf-8")
    section = PAGE.partition("## Set it as homework")[2].partition("\n## ")[0]
    build, copy, mark = re.findall(r"^teachkit .*", section, re.MULTILINE)

    def run(command):
        words = [sys.executable, "-m", *shlex.split(command)]
        return subprocess.check_output(words, cwd=tmp_path, encoding="utf-8", errors="replace")

    run(build)
    run(copy)
    assert sorted(path.name for path in (tmp_path / "to_send").iterdir()) == [
        "flats.csv",
        "rents.ipynb",
    ]
    for name, answer in ANSWERS.items():
        folder = shutil.copytree(tmp_path / "to_send", tmp_path / "class" / name)
        notebook = nbformat.read(folder / "rents.ipynb", as_version=4)
        for cell in notebook.cells:
            cell.source = cell.source.replace("= ...", f"= {answer}")
        nbformat.write(NotebookClient(notebook).execute(cwd=folder), folder / "rents.ipynb")
    report = run(mark)
    assert "stuck: ben, cy" in report and "That is the slope of area on rent." in report
    marks = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    assert [row["area_slope"] for row in marks] == [
        "correct",
        "wrong: wrong_way_round",
        "wrong: KeyError",
    ]
