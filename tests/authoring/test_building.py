"""An instructor's own course, from a source to students' verdicts, in real kernels."""

import csv
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time

import nbformat
import pytest
from nbclient import NotebookClient

import teachkit as tk
from teachkit.authoring.building import Plan, build_all, plan_for
from teachkit.authoring.course import own_course, sources_in
from teachkit.classroom.cli import main
from teachkit.classroom.copying import course_files
from tests.lessons import START, answered, exercise, kernel, students_and_notes

# The first exercise has the name of one of teachkit's own.
SOURCE = (
    START
    + "\n# %% [markdown]\n# Some text. <!-- a private remark -->\n"
    + exercise(
        "# trees_rss\nmy = trees['Height'].mean() + 0.5", ("mistake", "# low: Too low.\nmy = 76")
    )
    + exercise(
        "# half\ndef my_half(x):\n    return x / 2",
        ("trials", "trials = [(np.array([1.0, 4]),), (np.array([2.0, 8, 5]),)]"),
    )
)
HALF = "def my_half(x):\n    return 0.5 * x"


def command(*words):
    return main(list(map(str, words)))


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def built(folder, *options):
    (folder / "week1.py").write_text(SOURCE, encoding="utf-8")
    assert command("build", folder / "week1.py", "--out", folder / "course", *options) == 0
    return folder / "course"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return built(tmp_path_factory.mktemp("practice"))


@pytest.fixture(scope="module")
def homework(tmp_path_factory, course):
    folder = tmp_path_factory.mktemp("homework")
    shutil.copytree(course, folder / "course")  # it was once built with its answers
    return built(folder, "--homework")


def first_check(course, answer):
    cells = answered(course / "week1.ipynb", f"import teachkit as tk\nmy = {answer}").cells
    return next(cell.source for cell in cells if "tk.check" in cell.source)


def hand_in(notebook, folder):
    folder.mkdir(parents=True, exist_ok=True)
    nbformat.write(NotebookClient(notebook).execute(cwd=folder), folder / "week1.ipynb")


def test_a_second_build_changes_nothing_and_never_replaces_work(course, tmp_path, capsys):
    shutil.copytree(course, tmp_path / "course")
    assert contents(built(tmp_path)) == contents(course)
    path = tmp_path / "course" / "week1.ipynb"
    nbformat.write(answered(path, "my = 1"), path)
    assert command("build", tmp_path / "week1.py", "--out", path.parent) == 1
    assert "someone's work" in capsys.readouterr().err and "my = 1" in path.read_text()


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        (exercise("# a\nmy = 1") + "# %%\nmy + 1", r"cell 4 \(my \+ 1\): TypeError.*\n.*is solved"),
        (exercise("# a\nmy = np.random.default_rng().normal()"), r"cell 3 \(# a\).*a seed"),
    ],
    ids=["needs an answer", "unseeded"],
)
def test_a_refused_build_names_the_cell_and_writes_nothing(tmp_path, capsys, cells, reason):
    (tmp_path / "a.py").write_text(START + cells)
    assert command("build", tmp_path) == 1
    assert re.search(reason, capsys.readouterr().err)
    assert not (tmp_path / "built").exists()


def test_a_build_keeps_a_data_file_that_it_did_not_put_there(tmp_path, capsys):
    (tmp_path / "built").mkdir()
    files = {"a.py": "# %%\nname = 'a.csv'", "a.csv": "new", "built/a.csv": "someone's"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert command("build", tmp_path) == 1 and "no build put" in capsys.readouterr().err
    assert (tmp_path / "built" / "a.csv").read_text() == "someone's"


def test_two_courses_share_a_folder_and_a_name(course, tmp_path, monkeypatch):
    assert command("copy", tmp_path) == command("copy", tmp_path, "--course", course) == 0
    monkeypatch.chdir(tmp_path)
    released = tk.check("trees_rss", 421.92)
    assert released and "teachkit's own exercise" in released.message
    assert tk.check("half", lambda x: x / 2)
    with kernel() as run:
        assert run(first_check(course, 76.5))
        assert not run(first_check(course, 421.92))
        assert run("tk.check('trees_rss', 76)").mistake == "low"


def test_without_its_own_key_a_notebook_gets_no_verdict(course, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    key = (course / "week1.key.json").read_text()
    others = {
        "": "",
        "damaged": key[:-9],
        "newer teachkit": key.replace('"version": 2', '"version": 3'),
    }
    others["this version"] = re.sub(r'"key": "\w+"', '"key": "other"', key)
    with kernel() as run:
        for reason, text in others.items():
            (tmp_path / "week1.key.json").write_text(text)
            result = run(first_check(course, 421.92))
            assert result.status == "not checked" and reason in result.message
        (tmp_path / "week1.key (1).json").write_text(key)
        assert run(first_check(course, 76.5))


def test_a_newer_key_arrives_beside_the_one_that_an_old_notebook_needs(
    course, tmp_path, monkeypatch
):
    newer, student = shutil.copytree(course, tmp_path / "newer"), tmp_path / "ada"
    key = json.loads((newer / "week1.key.json").read_text())
    key["exercises"][0] |= {"key": "newer", "right": {"parts": [{"shape": [], "values": [5]}]}}
    (newer / "week1.key.json").write_text(json.dumps(key))
    assert (
        command("copy", student, "--course", course)
        == command("copy", student, "--course", newer)
        == 0
    )
    assert [path.name for path in student.glob("*.ipynb")] == ["week1.ipynb"]
    monkeypatch.chdir(student)
    assert tk.check("trees_rss", 5, key="newer")
    with kernel() as run:
        assert run(first_check(course, 76.5))


def test_run_all_passes_an_error_and_progress_counts_it(course, tmp_path):
    shutil.copytree(course, tmp_path / "ada")
    hand_in(answered(course / "week1.ipynb", "my = trees['x']", HALF), tmp_path / "ada")
    [ada], notes = students_and_notes(tmp_path, course)
    assert [(each.status, each.mistake) for each in ada.marks.values()] == [
        ("wrong", "KeyError"),
        ("correct", None),
    ]
    assert not notes
    [ada], notes = students_and_notes(tmp_path)
    assert not ada.marks and len(notes) == 2


def test_homework_gives_students_no_answer(homework):
    for edition in ("student", "solved", "handout"):
        [(name, content)] = course_files(edition, homework).items()
        text = "".join(cell.source for cell in nbformat.reads(content.decode(), 4).cells)
        assert name == "week1.ipynb" and not re.search(r"76|mean|x / 2|Too low|private", text)
    assert [path.name for path in homework.glob("*.*")] == ["week1.ipynb"]
    with kernel() as run:
        said = [str(run(first_check(homework, answer))) for answer in (76.5, 421.92, [1, 2])]
        assert run("tk.check('trees_rss', 421.92)").status == "recorded"
    assert said[0] == said[1] and "should give one number" in said[2]


def test_homework_is_marked_from_the_recorded_answers_alone(homework, tmp_path):
    work = {"ada": ("my = 76.5", HALF), "ben": ("my = 76", HALF.replace("0.5", "-0.5"))}
    for name, answers in work.items():
        hand_in(answered(homework / "week1.ipynb", *answers), tmp_path / name)
    edited = (tmp_path / "ben" / "week1.ipynb").read_text().replace('"recorded"', '"correct"')
    (tmp_path / "cy").mkdir()
    (tmp_path / "cy" / "week1.ipynb").write_text(edited)
    assert command("progress", tmp_path, "--course", homework, "--csv", tmp_path / "marks.csv") == 0
    rows = csv.reader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()[1:])
    assert [row[:5] for row in rows] == [
        ["ada", "2", "2", "correct", "correct"],
        ["ben", "0", "2", "wrong: low", "wrong: sign"],
        ["cy", "0", "0", "not checked", "not checked"],
    ]


def test_the_source_edition_has_every_source_and_its_data(tmp_path):
    assert command("copy", tmp_path, "--edition", "source") == 0
    ours = own_course() / "source"
    assert [path.name for path in sources_in(tmp_path)] == [path.name for path in sources_in(ours)]
    assert (tmp_path / "seedlings.csv").read_bytes() == (ours.parent / "seedlings.csv").read_bytes()


def test_an_unchanged_source_is_not_run_again(course, tmp_path, monkeypatch, capsys):
    shutil.copytree(course, tmp_path / "course")
    monkeypatch.setattr("teachkit.authoring.building.make_key", None)
    built(tmp_path)
    assert "1 notebook needed no change" in capsys.readouterr().out
    with pytest.raises(TypeError):
        built(tmp_path, "--force")


def test_two_lessons_cannot_overwrite_each_other_s_data(tmp_path, capsys):
    for name in ("a", "b"):
        (tmp_path / name).mkdir()
        (tmp_path / name / f"{name}.py").write_text("# %%\nopen('flats.csv').read()")
        (tmp_path / name / "flats.csv").write_text(name)
    out = ["--out", tmp_path / "course"]
    assert command("build", tmp_path / "a", tmp_path / "b", *out) == 1
    assert command("build", tmp_path / "a", *out) == 0
    assert command("build", tmp_path / "b", *out) == 1 and "rename" in capsys.readouterr().err
    assert (tmp_path / "course" / "flats.csv").read_text() == "a"


@pytest.mark.skipif(os.name == "nt", reason="Windows sends Ctrl-C in another way")
def test_ctrl_c_during_a_cell_says_one_line(tmp_path):
    started = tmp_path / "started"
    code = f"# %%\nimport time\nopen({str(started)!r}, 'w').close()\ntime.sleep(500)"
    (tmp_path / "a.py").write_text(code)
    build = subprocess.Popen(
        [sys.executable, "-m", "teachkit", "build", tmp_path],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    while not started.exists() and build.poll() is None:
        time.sleep(0.1)
    build.send_signal(signal.SIGINT)
    assert build.communicate(timeout=100)[1] == b"teachkit: stopped.\n"
    assert build.returncode == 130 and not (tmp_path / "built").exists()


def test_a_rearranged_course_has_right_headings_and_names_its_dead_links(tmp_path, monkeypatch):
    assert command("copy", tmp_path, "--edition", "source") == 0
    dropped = ["04_gradient_descent", "10_descent_on_real_data", "problems_3_descent"]
    for name in dropped:
        (tmp_path / f"{name}.py").unlink()
    (tmp_path / "06_uncertainty.py").rename(tmp_path / "04_uncertainty.py")
    matrix = tmp_path / "05_matrix_form.py"
    matrix.write_text(matrix.read_text("utf-8").replace("06_unc", "04_unc"), encoding="utf-8")
    # Running the other lessons would take minutes, and change none of what is checked here.
    monkeypatch.setattr(Plan, "is_done", lambda plan: plan.job.name != "04_uncertainty")
    said = list(build_all([tmp_path], tmp_path / "course"))
    text = "\n".join(
        c.source for c in nbformat.read(tmp_path / "course/04_uncertainty.ipynb", 4).cells
    )
    assert text.startswith("# 04 · ") and "### Exercise 4.1 " in text and "Exercise 6." not in text
    for source in sources_in(tmp_path):
        for name in [*dropped, "06_uncertainty"]:
            named = [s for s in said if re.match(rf"{source.name}, line \d+, cell .*to {name}", s)]
            assert bool(named) == (f"({name}.ipynb" in source.read_text("utf-8")), (source, name)
    renumbered = plan_for(matrix, tmp_path / "course").job.lesson[-1].text
    assert re.search(r"\[04 · [^]]*\]\(04_uncertainty", renumbered)
