"""`teachkit progress`, on the folders that a class might really hand in."""

import csv
import json
import os
import re
import shutil
from pathlib import Path

import nbformat
import pytest

import teachkit as tk
from teachkit.authoring.course import keys_of, own_course
from teachkit.checking.result import Result
from teachkit.classroom.cli import main
from teachkit.classroom.copying import copy_course
from teachkit.marking import files
from teachkit.marking.marks import read_class
from teachkit.marking.report import report
from teachkit.marking.students import Class, Student
from teachkit.marking.table import write_csv
from tests.lessons import students_and_notes

# Not named .ipynb, or nbval would run it.
VERSION_1 = Path(__file__).parent.parent / "saved_notebooks" / "version_1.json"
NAMES = [each.name for key in keys_of(own_course()).values() for each in key.exercises]
SOLVED = Result("trees_rss", "correct")
GIRTH_ONLY = Result("trees_rss", "wrong", mistake="girth_only")
STRAY = Result("trees_rss", "wrong")
BLANK = Result("trees_rss", "not attempted")
NO_N = Result("descent_first_cost", "wrong", mistake="no_n")


def notebook(*results, source="tk.check(name, answer)", **changed):
    cell = nbformat.v4.new_code_cell(source)
    for result in results:
        data, metadata = result._repr_mimebundle_()
        metadata["teachkit"] |= changed
        cell.outputs.append({"output_type": "display_data", "data": data, "metadata": metadata})
    return json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5})


def hand_in(folder, files):
    """Save the files, each a little later than the one before."""
    for time, (name, text) in enumerate(files.items(), start=10**9):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        os.utime(path, (time, time))
    return folder


def verdicts(student):
    return {name: (each.status, each.mistake) for name, each in student.marks.items()}


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_notebook_saved_with_version_1_is_read(tmp_path):
    (tmp_path / "ada").mkdir()
    shutil.copy(VERSION_1, tmp_path / "ada" / "work.ipynb")
    [ada], notes = students_and_notes(tmp_path)
    assert not notes
    assert verdicts(ada) == {
        "trees_rss": ("wrong", "girth_only"),
        "descent_first_cost": ("correct", None),
        "descent_limit": ("not attempted", None),
        "descent_end": ("wrong", None),
    }


def test_an_untouched_copy_of_the_course_has_no_attempts_and_no_complaints(tmp_path):
    copy_course(tmp_path / "ada")
    [ada], notes = students_and_notes(tmp_path)
    assert not notes
    assert verdicts(ada) == dict.fromkeys(NAMES, ("not attempted", None))


def test_the_report_and_the_csv_count_what_was_handed_in(tmp_path, capsys):
    work = {
        "ada/1.ipynb": notebook(SOLVED, NO_N),
        "ben/1.ipynb": notebook(GIRTH_ONLY, NO_N),
        "cy/1.ipynb": notebook(STRAY),
        "di/1.ipynb": notebook(BLANK),
    }
    folder, table = hand_in(tmp_path / "class", work), tmp_path / "out.csv"
    assert main(["progress", str(folder), "--csv", str(table)]) == 0
    printed = capsys.readouterr()
    text = " ".join(printed.out.split())
    assert "1/2 ada" in text and "0/2 ben" in text and "0/1 cy" in text and "- di" in text
    assert re.search(r"3 1 2 1\.\d [^:]+ stuck: ben, cy", text)
    assert text.index("2 students: no_n") < text.index("1 student: girth_only")
    assert tk.check("trees_rss", 524.3).message in text
    assert "3 of 4 students attempted" in text
    assert "/4 [" in printed.err  # the progress bar
    assert [(r["student"], r["solved"], r["attempted"], r["trees_rss"]) for r in rows(table)] == [
        ("ada", "1", "2", "correct"),
        ("ben", "0", "2", "wrong: girth_only"),
        ("cy", "0", "1", "wrong"),
        ("di", "0", "0", "not attempted"),
    ]


@pytest.mark.parametrize(
    ("older", "newer", "kept"),
    [
        (SOLVED, GIRTH_ONLY, SOLVED),
        (GIRTH_ONLY, SOLVED, SOLVED),
        (GIRTH_ONLY, BLANK, GIRTH_ONLY),
        (GIRTH_ONLY, STRAY, STRAY),
        (STRAY, GIRTH_ONLY, GIRTH_ONLY),
    ],
)
def test_of_two_copies_the_better_counts_and_then_the_newer(tmp_path, older, newer, kept):
    work = {"ada/z.ipynb": notebook(older), "ada/a/b/Mine (2).IPYNB": notebook(newer)}
    [ada], _ = students_and_notes(hand_in(tmp_path, work))
    assert verdicts(ada) == {"trees_rss": (kept.status, kept.mistake)}


@pytest.mark.parametrize("released", [False, True])
def test_an_error_in_an_answer_is_being_stuck_whatever_was_checked_before(tmp_path, released):
    error = nbformat.v4.new_output("error", ename="KeyError", evalue="'x'", traceback=[])
    answer = nbformat.v4.new_code_cell(
        "my = trees['x']", outputs=[error], metadata={"tags": ["answer"]}
    )
    saved = json.loads(notebook(SOLVED, source='tk.check("trees_rss", my)', version=1))
    if not released:
        answer.source += "\n" + saved["cells"].pop()["source"]
    saved["cells"] = [answer, *saved["cells"], *json.loads(notebook(NO_N))["cells"]]
    [ada], notes = students_and_notes(hand_in(tmp_path, {"ada/1.ipynb": json.dumps(saved)}))
    assert verdicts(ada) == {"trees_rss": ("wrong", "KeyError"), NO_N.exercise: ("wrong", "no_n")}
    assert not notes


def test_a_browser_leaves_out_the_fields_that_are_null(tmp_path):
    saved = re.sub(r', "\w+": null(?=[^]]*\]\}\])', "", notebook(SOLVED))
    [ada], _ = students_and_notes(hand_in(tmp_path, {"ada/1.ipynb": saved}))
    assert "mistake" not in saved and ada.status("trees_rss") == "correct"


def test_everyone_who_is_stuck_is_named(tmp_path):
    work = {f"student{n}/1.ipynb": notebook(STRAY) for n in range(40)}
    text = report(read_class(hand_in(tmp_path, work))).partition("stuck:")[2]
    assert len(set(re.findall(r"student\d+", text))) == 40


def test_checkpoints_and_other_hidden_files_are_ignored(tmp_path):
    hidden = ["ada/.ipynb_checkpoints/1.ipynb", "ada/._1.ipynb", "__MACOSX/1.ipynb", ".git/1.ipynb"]
    work = {"ada/1.ipynb": notebook(STRAY)} | dict.fromkeys(hidden, notebook(SOLVED))
    [ada], notes = students_and_notes(hand_in(tmp_path, work))
    assert (ada.status("trees_rss"), notes) == ("wrong", [])


BAD = {
    "empty": ("", "damaged"),
    "cut short": (notebook(SOLVED)[:-20], "damaged"),
    "a list": ("[1, 2]", "damaged"),
    "odd cells": ('{"cells": [3]}', "damaged"),
    "endless nesting": ("[" * 100_000, "damaged"),
    "odd status": (notebook(SOLVED, status="perfect"), "damaged"),
    "odd version": (notebook(SOLVED, version="1"), "damaged"),
    "odd exercise": (notebook(SOLVED, exercise=["trees_rss"]), "damaged"),
    "newer": (notebook(SOLVED, version=4), "newer teachkit"),
    "foreign": (notebook(source="print(1)"), "not a notebook of this course"),
    "cleared": (notebook(), "without the results of its checks"),
    "unknown exercise": (notebook(SOLVED, exercise="essay"), "'essay'"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_notebook_is_reported_and_the_rest_still_count(tmp_path, case):
    text, reason = BAD[case]
    work = {"ada/bad.ipynb": text, "ada/good.ipynb": notebook(NO_N)}
    [ada], [note] = students_and_notes(hand_in(tmp_path, work))
    assert note.startswith("ada/bad.ipynb: ") and reason in note
    assert list(ada.marks) == ["descent_first_cost"]
    assert note in report(Class([ada], [], [note]))


def test_an_unknown_mistake_is_a_wrong_answer_with_no_diagnosis(tmp_path):
    [ada], _ = students_and_notes(
        hand_in(tmp_path, {"ada/1.ipynb": notebook(STRAY, mistake="=1+1")})
    )
    assert verdicts(ada) == {"trees_rss": ("wrong", None)}


def test_a_huge_file_is_not_read(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MOST_MEGABYTES", 1)
    _, [note] = students_and_notes(
        hand_in(tmp_path, {"ada/1.ipynb": notebook(SOLVED) + " " * 10**6})
    )
    assert "larger than 1 MB" in note


@pytest.mark.skipif(os.name == "nt", reason="Windows has no named pipes among its files")
def test_links_and_pipes_are_not_opened(tmp_path):
    hand_in(tmp_path, {"ada/1.ipynb": notebook(SOLVED), "ben/notes.txt": ""})
    (tmp_path / "ben/link.ipynb").symlink_to(tmp_path / "ada/1.ipynb")
    (tmp_path / "ben/folder").symlink_to(tmp_path / "ada")
    os.mkfifo(tmp_path / "ben/pipe.ipynb")
    [_, ben], notes = students_and_notes(tmp_path)
    assert not ben.marks
    assert ["not an ordinary file" in note for note in notes] == [True, True]


def test_work_in_the_wrong_place_is_pointed_out(tmp_path):
    _, notes = students_and_notes(
        hand_in(tmp_path, {"ada/work.txt": "", "ben.ipynb": notebook(SOLVED)})
    )
    assert notes == [
        "ben.ipynb: unassigned, as its name and folder do not say whose it is.",
        "ada: has no notebooks.",
    ]


@pytest.mark.parametrize("name", ["", "missing", "1.ipynb"])
def test_a_folder_of_the_wrong_shape_is_refused(tmp_path, capsys, name):
    hand_in(tmp_path, {"1.ipynb": notebook(SOLVED)})
    assert main(["progress", str(tmp_path / name)]) == 1
    assert "one subfolder for each student" in capsys.readouterr().err


def test_control_characters_are_spelt_out():
    text = report(Class([Student("a\x1b[2J\nb\udcff")], [], ["c\x07"]))
    assert r"a\x1b[2J\nb\udcff" in text and r"c\x07" in text


def test_names_stay_text_in_a_spreadsheet(tmp_path):
    risky = ["=SUM(A1)", "+1", "-x", "@a", " =1", "007", "1e5", "TRUE", "March 5", "\t=1"]
    plain = ["Zoë, 王\u3000明", 'Al "B"', "May", "s007"]
    write_csv(Class([Student(name) for name in risky + plain], [], []), tmp_path / "out.csv")
    expected = [f"'{name}".replace("\t", r"\t") for name in risky] + plain
    assert [row["student"] for row in rows(tmp_path / "out.csv")] == expected


def test_the_csv_replaces_an_earlier_report_and_nothing_else(tmp_path):
    table = tmp_path / "out.csv"
    write_csv(Class([Student("ada")], [], []), table)
    write_csv(Class([Student("ben")], [], []), table)
    assert [row["student"] for row in rows(table)] == ["ben"]
    annotated = table.read_bytes().replace(b"\r\n", b',"my notes"\r\n')
    for precious in (b"student,mark\nada,71\n", annotated):
        table.write_bytes(precious)
        with pytest.raises(ValueError, match="left alone"):
            write_csv(Class([Student("cy")], [], []), table)
        assert table.read_bytes() == precious
    assert list(tmp_path.iterdir()) == [table]
