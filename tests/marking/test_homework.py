"""Every mark is right or set aside, whatever students and their instructor do."""

import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from teachkit.marking.marks import read_class
from teachkit.marking.report import report
from tests.marking.classes import FLATS, RIGHT, SOURCE, WRONG, Instructor, command, rows_of

ALL_RIGHT, ALL_WRONG = ["correct"] * 4, ["wrong"] * 4
RELEASED = Path(__file__).parents[1] / "saved_notebooks" / "homework_0.2.0.json"
IN_ORDER = "# - [ ] A cause.\n#   > causal: Nobody extended a flat.\n# - [x] A comparison.\n"
MOVED = "# - [x] A comparison.\n# - [ ] A cause.\n#   > causal: Nobody extended a flat.\n"


def test_points_credit_and_totals(instructor):
    instructor.hand_in("ada/rents.ipynb")
    instructor.hand_in("ben/rents.ipynb", WRONG)
    instructor.hand_in("cy/rents.ipynb", {})
    (instructor.handed_in / "di").mkdir()
    assert instructor.progress("--csv", instructor.folder / "marks.csv") == 0
    rows = rows_of(instructor.folder / "marks.csv")
    assert [row["rents total"] for row in rows] == ["7", "1.5", "0", ""]
    assert rows[1]["area_slope"] == "wrong: wrong_way_round"
    assert list(rows[0])[:7] == ["student", "solved", "attempted", *RIGHT]


def test_the_notebook_gives_nothing_away_and_its_checks_are_short(instructor):
    notebook = nbformat.read(instructor.course / "rents.ipynb", as_version=4)
    assert not re.search("secret_fit|rent ~ area|Nobody|12\\.7", nbformat.writes(notebook))
    checks = [c.source.rpartition("\n")[2] for c in notebook.cells if "tk.check" in c.source]
    assert len(checks) == 4 and max(map(len, checks)) < 150


def test_marks_stand_through_rewording_and_moved_options_and_a_correction_wins(instructor):
    instructor.hand_in("ada/rents.ipynb")
    instructor.hand_in("ben/rents.ipynb", WRONG)
    before = instructor.course / "instructor_only" / "rents.key.json"
    before.with_name("rents-old.key.json").write_bytes(before.read_bytes())
    instructor.edit("aera", "area").edit(IN_ORDER, MOVED).edit("A cause.", "One causes the other.")
    instructor.build()
    assert instructor.statuses() == {"ada": ALL_RIGHT, "ben": ALL_WRONG}
    assert instructor.marks()["ben"]["meaning"].mistake == "causal"
    instructor.edit("10 * my_slope", "77.7").edit(
        'my_slope = secret_fit.coef["area"]', "my_slope = secret_fit"
    )
    instructor.edit('.coef["rent"]', "").build()
    assert instructor.statuses() == {
        "ada": ["not checked", "wrong", "correct", "correct"],
        "ben": ["not checked", "correct", "wrong", "wrong"],
    }
    assert "another kind" in instructor.marks()["ada"]["area_slope"].message


def test_each_answer_is_marked_on_the_data_that_it_used(instructor):
    instructor.hand_in("ada/rents.ipynb")
    instructor.hand_in("ben/rents.ipynb", WRONG)
    instructor.edit("75,1100", "75,1010", "flats.csv").edit(
        "flats.head(2)", "flats.head(3)"
    ).build()
    instructor.hand_in("cy/rents.ipynb")
    with instructor.student("di/rents.ipynb") as di:
        di.cell("read_table").source += ".head(4)"
        di.run_lesson()
        di.answer_all(RIGHT)
    assert instructor.statuses() == {
        "ada": ALL_RIGHT,
        "ben": ALL_WRONG,
        "cy": ALL_RIGHT,
        "di": ["not checked", "not checked", "correct", "correct"],
    }
    assert "flats had changed" in instructor.marks()["di"]["area_slope"].message
    instructor.edit("10 * my_slope", "20 * my_slope").build()
    assert [marks["ten_more"].status for marks in instructor.marks().values()] == [
        "not checked",
        "not checked",
        "wrong",
        "not checked",
    ]


def test_two_homeworks_with_one_question_each_have_their_own_key(instructor):
    (instructor.folder / "other.csv").write_text(FLATS.replace("510", "610"), encoding="utf-8")
    instructor.write(SOURCE.replace("flats.csv", "other.csv"), "resit.py")
    instructor.build("--homework", name="resit.py")
    instructor.hand_in("ada/a.ipynb")
    instructor.hand_in("ada/b.ipynb", lesson="resit")
    marks = instructor.marks()["ada"]
    assert {mark.status for mark in marks.values()} == {"correct"}
    assert {"rents/area_slope", "resit/area_slope"} <= marks.keys()


def test_the_answer_that_was_run_last_counts_and_not_the_best_or_the_lowest(instructor):
    with instructor.student("ada/rents.ipynb") as ada:
        ada.answer_all(WRONG)
        upper, _ = ada.duplicate("area_slope")
        ada.run(ada.type("area_slope", RIGHT["area_slope"], upper))
    with instructor.student("ben/rents-1.ipynb") as ben:
        ben.answer_all(RIGHT)
        ben.hand_in("ben/rents.ipynb")
        ben.answer_all(WRONG)
    instructor.hand_in("cy/rents-1.ipynb", RIGHT)
    instructor.hand_in("cy/rents.ipynb", WRONG)
    for path in instructor.handed_in.rglob("*.ipynb"):
        os.utime(path, (10**9, 10**9))
    assert instructor.statuses() == {
        "ada": ["correct", "wrong", "wrong", "wrong"],
        "ben": ALL_WRONG,
        "cy": ALL_WRONG,
    }
    notes = read_class(instructor.handed_in, instructor.course).notes
    assert len(notes) == 2 and "run last counts" in notes[0]


def test_what_cannot_be_judged_is_set_aside_with_its_reason(instructor, capsys):
    with instructor.student("ada/rents.ipynb") as ada:
        ada.answer_all(RIGHT)
        ada.type("area_slope", WRONG["area_slope"])
        ada.type("ten_more", f"# a remark, added later\n{RIGHT['ten_more']}")
        ada.cells.remove(ada.cell('check("meaning"'))
        ada.cell("def my_mean").source = RIGHT["mean_rent"]
    with instructor.student("ben/rents.ipynb") as ben:
        ben.type("area_slope", f"my_slope = ...\n{RIGHT['area_slope']}")
    instructor.hand_in("cy/rents.ipynb", WRONG | {"ten_more": "my_ten = 10 * my_slope"})
    assert instructor.progress("--csv", instructor.folder / "marks.csv") == 0
    ada, ben, cy = rows_of(instructor.folder / "marks.csv")
    assert [ada[name] for name in RIGHT] == ["not checked", "correct", "not checked", "not checked"]
    assert "area_slope: changed after it was run; meaning: its cell" in ada["set aside"]
    assert ben["set aside"] == "area_slope: typed in, but never run"
    assert "ten_more: builds on my_slope" in cy["set aside"]
    assert ada["rents total"] == ben["rents total"] == cy["rents total"] == ""
    assert "changed after it was run\n      ada" in capsys.readouterr().out


def test_an_error_counts_as_wrong_under_its_name(instructor):
    instructor.hand_in("ada/rents.ipynb", {"area_slope": "my_slope = flats['Rent']"})
    with instructor.student("ben/rents.ipynb") as ben:
        cell = ben.type("area_slope", "my_slope = flats['Rent']")
        error = {"ename": "<class 'KeyError'>", "evalue": "", "traceback": []}
        cell.outputs = [nbformat.v4.new_output("error", **error)]
    for marks in instructor.marks().values():
        assert (marks["area_slope"].mistake, marks["area_slope"].points) == ("KeyError", 0)


def test_a_common_wrong_answer_can_be_named_and_marked_again(instructor):
    for name in ("ada", "ben"):
        instructor.hand_in(f"{name}/rents.ipynb", {"ten_more": "my_ten = 77.7"})
    text = report(read_class(instructor.handed_in, instructor.course))
    assert re.search(r"2 students: 77.7 in rents 2 Ten more.*\n +my_ten = 77.7", text)
    named = '\n# %% tags=["mistake"]\n# lucky credit=0.25: A guess.\nmy_ten = 77.7\n'
    instructor.edit("10 * my_slope\n", f"10 * my_slope\n{named}").build()
    assert instructor.marks()["ada"]["ten_more"].points == 0.25


def test_the_csv_is_written_even_if_nobody_reads_the_report(instructor):
    instructor.hand_in("ada/rents.ipynb")
    words = ["progress", "class", "--course", "course", "--csv", "x.csv"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    run = subprocess.Popen(
        [sys.executable, "-m", "teachkit", *words], cwd=instructor.folder, **pipes
    )
    run.stdout.close()
    assert b"Error" not in run.stderr.read() and run.wait() == 0
    assert rows_of(instructor.folder / "x.csv")[0]["solved"] == "4"


def test_homework_stays_homework_and_a_second_copy_is_safe_to_send(tmp_path, capsys):
    instructor = Instructor(tmp_path).write().build()
    copy = ["copy", tmp_path / "to_send", "--course", instructor.course]
    assert command(*copy) == 0
    instructor.build("--homework")
    instructor.edit("75,1100", "75,1010", "flats.csv").build()
    assert "as homework, with 4 exercises, out of 7" in capsys.readouterr().out
    assert command(*copy) == 0
    sent = {path.name: path.read_text("utf-8") for path in (tmp_path / "to_send").rglob("*")}
    assert sent.keys() == {"rents.ipynb", "flats.csv"}
    assert "secret_fit" not in sent["rents.ipynb"] and "1010" in sent["flats.csv"]

    worked = tmp_path / "to_send" / "rents.ipynb"
    worked.write_text(sent["rents.ipynb"].replace("my_ten = ...", "my_ten = 1"), encoding="utf-8")
    assert command(*copy) == 1 and "do not send" in capsys.readouterr().err
    assert "my_ten = 1" in worked.read_text("utf-8")

    instructor.hand_in("ada/rents.ipynb")
    instructor.build("--no-homework")
    assert "secret_fit" in (instructor.course / "rents.ipynb").read_text("utf-8")
    assert instructor.marks()["ada"]["area_slope"].points == 3


def test_homework_from_release_0_2_0_gets_its_marks_rebuilt_or_not(tmp_path):
    for name, text in json.loads(RELEASED.read_text(encoding="utf-8")).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    instructor, expected = Instructor(tmp_path), {"ada": ALL_RIGHT, "ben": ALL_WRONG}
    assert instructor.statuses() == expected
    assert instructor.edit("aera", "area").edit(IN_ORDER, MOVED).build().statuses() == expected
    instructor.edit("10 * my_slope", "77.7").build()
    assert [marks["ten_more"].status for marks in instructor.marks().values()] == [
        "wrong",
        "correct",
    ]
    instructor.edit("75,1100", "75,1010", "flats.csv").build()
    assert instructor.marks()["ada"]["area_slope"].status == "correct"  # on the data that it used


def work_untidily(sitting, name, rng):
    """Do a few things, and return the status of each answer that the student last wrote."""
    meant = dict.fromkeys(RIGHT, "not attempted")
    is_run = dict.fromkeys(RIGHT, True)
    for turn in range(rng.randint(3, 9)):
        question = rng.choice(list(RIGHT))
        meant[question] = rng.choice(["correct", "wrong"])
        code = (RIGHT if meant[question] == "correct" else WRONG)[question]
        action = rng.choice(["run", "run", "only type", "duplicate", "hand in"])
        cell = rng.choice(sitting.duplicate(question)) if action == "duplicate" else None
        if action == "only type":
            for each in sitting.cells:
                if f'check("{question}"' in each.source:
                    sitting.type(question, code, each)
        else:
            sitting.run(sitting.type(question, code, cell))
        is_run[question] = action != "only type"
        if action == "hand in":
            sitting.hand_in(f"{name}/{rng.choice('az')}{turn}.ipynb")
    return meant, is_run


@pytest.mark.parametrize("seed", [int(os.environ.get("TEACHKIT_SEED", 1))])
def test_a_term_of_edits_rebuilds_and_untidy_students(instructor, seed):
    rng = random.Random(seed)
    edits = [
        ("aera", "area", "rents.py"),
        (IN_ORDER, MOVED, "rents.py"),
        ("75,1100", "75,1010", "flats.csv"),
        ("30,510", "30,520", "flats.csv"),
    ]
    truth = {}
    for round_, edit in enumerate(rng.sample(edits, len(edits))):
        for name in (f"student{round_}{each}" for each in range(6)):
            with instructor.student(f"{name}/rents.ipynb") as sitting:
                truth[name] = work_untidily(sitting, name, rng)
        instructor.edit(*edit).build()
        assert command("copy", instructor.folder / "sent", "--course", instructor.course) == 0
        for name in ("rents.ipynb", "flats.csv"):
            assert (instructor.folder / "sent" / name).read_bytes() == (
                instructor.course / name
            ).read_bytes()
    for name, marks in instructor.marks().items():
        meant, is_run = truth[name]
        for question, mark in marks.items():
            allowed = {meant[question]} if is_run[question] else {meant[question], "not checked"}
            assert mark.status in allowed, (name, question, mark)
