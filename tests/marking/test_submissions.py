"""A class as course sites export it, zipped or not."""

import io
import zipfile

import pytest

from teachkit.marking import files as submissions
from tests.lessons import students_and_notes
from tests.marking.test_progress import GIRTH_ONLY, SOLVED, notebook

RIGHT, WRONG = notebook(SOLVED).encode(), notebook(GIRTH_ONLY).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()


def read(folder, files, name=""):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    students, notes = students_and_notes(folder / name)
    return {student.name: student.status("trees_rss") for student in students}, notes


LAYOUTS = {
    "wrapped": {"week3/Ada L/a.ipynb": RIGHT, "week3/Ben/deep/a.ipynb": WRONG, "read me.txt": b""},
    "a zip inside": {"Ada L/work.zip": zipped({"x/a.ipynb": RIGHT}), "Ben/a.ipynb": WRONG},
    "a zip each": {"Ada L.zip": zipped({"a.ipynb": RIGHT}), "Ben.ZIP": zipped({"a.ipynb": WRONG})},
    "Canvas": {
        "Ada L_4101_90001_01_multiple_regression.ipynb": WRONG,
        "Ada L_LATE_4101_90007_01_multiple_regression-1.ipynb": RIGHT,
        "Ben_4102_90002_work.zip": zipped({"a.ipynb": WRONG}),
        "Ben_4102_text.html": b"",
    },
    "Moodle": {
        "Ada L_311_assignsubmission_file/a.ipynb": RIGHT,
        "Ada L_311_assignsubmission_onlinetext/onlinetext.html": b"",
        "Ben_312_assignsubmission_file_a.ipynb": WRONG,
    },
    "Google Classroom": {
        "Week 3/Ada L - 01_multiple_regression.ipynb": RIGHT,
        "Week 3/01_multiple_regression (1) - Ben.ipynb": WRONG,
    },
}


@pytest.mark.parametrize("packing", ["folder", "zip", "zip in a folder"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_two_students(tmp_path, layout, packing):
    files = LAYOUTS[layout] if packing == "folder" else {"submissions.zip": zipped(LAYOUTS[layout])}
    found = read(tmp_path, files, "submissions.zip" if packing == "zip" else "")
    assert found == ({"Ada L": "correct", "Ben": "wrong"}, [])


def test_namesakes_stay_apart_and_two_downloads_add_up(tmp_path):
    first = {"liwei_4101_1_a.ipynb": WRONG, "liwei_4102_2_a.ipynb": WRONG}
    second = {"liwei_4101_3_a.ipynb": RIGHT, "ng_4103_4_essay.pdf": b""}
    found, notes = read(tmp_path, {"1.zip": zipped(first), "2.zip": zipped(second)})
    assert found == {"liwei (4101)": "correct", "liwei (4102)": "wrong", "ng": "not attempted"}
    assert notes == ["ng: has no notebooks."]


def test_a_student_s_own_file_names_make_no_other_students(tmp_path):
    files = {"ada/hw_1_2_a.ipynb": RIGHT, "ada/try - two.ipynb": WRONG, "ben/x/a.ipynb": WRONG}
    assert read(tmp_path, files) == ({"ada": "correct", "ben": "wrong"}, [])


def test_folders_that_may_be_several_students_are_pointed_out(tmp_path):
    files = {f"{week}/{name}/a.ipynb": RIGHT for week in ("w1", "w2") for name in ("ada", "ben")}
    _, [note, _] = read(tmp_path, files)
    assert "'w1/ada' and 'w1/ben'" in note


def test_a_zip_s_limits_are_reported_and_the_rest_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "MOST_MEGABYTES", 1)
    monkeypatch.setattr(submissions, "MOST_UNPACKED_MEGABYTES", 1)
    deep = zipped({"2.zip": zipped({"3.zip": zipped({"4.zip": zipped({"a.ipynb": RIGHT})})})})
    files = {
        "ada/big.zip": zipped({"a.ipynb": RIGHT + b" " * 10**6, "b.ipynb": WRONG}),
        "ben/many.zip": zipped({f"{i}.ipynb": WRONG + b" " * 600_000 for i in range(3)}),
        "cy/deep.zip": deep,
        "di/cut.zip": deep[:-30],
    }
    found, notes = read(tmp_path, files)
    assert list(found.values()) == ["wrong", "wrong", "not attempted", "not attempted"]
    for reason, note in zip(["than 1 MB", "over 1 MB", "inside 3", "damaged"], notes, strict=True):
        assert reason in note


def test_blackboard_s_students_and_canvas_s_anonymous_ones_are_never_merged(tmp_path):
    attempt = "HW_1_{}_attempt_2026-10-01-09-00-00_beds.ipynb"
    files = {attempt.format(20231001): RIGHT, attempt.format(20231002): WRONG}
    files |= {"anon_Xk3Pq_9001_beds.ipynb": RIGHT, "LATE_anon_b7_9002_beds.ipynb": WRONG}
    assert read(tmp_path, files)[0] == {
        "20231001": "correct",
        "20231002": "wrong",
        "anon (Xk3Pq)": "correct",
        "anon (b7)": "wrong",
    }


def test_a_file_that_may_be_anyone_s_is_unassigned(tmp_path):
    names = [
        "Untitled - Eve F",
        "{} - final",
        "Copy of Ada L - {}",
        "Li Wei - {}",
        "Li Wei - {}(1)",
    ]
    files = {f"{name.format('01_multiple_regression')}.ipynb": WRONG for name in names}
    found, notes = read(tmp_path, files | {"Ada L - 01_multiple_regression.ipynb": RIGHT})
    assert found == {"Ada L": "correct"}
    assert len(notes) == 5 and all("unassigned" in note for note in notes)


def test_a_utf_8_name_needs_no_flag(tmp_path):
    content = zipped({"JosXX/a.ipynb": RIGHT, "Ben/a.ipynb": WRONG}).replace(b"XX", "é".encode())
    assert read(tmp_path, {"all.zip": content}, "all.zip")[0] == {"José": "correct", "Ben": "wrong"}


def test_a_notebook_of_endless_parts_and_a_damaged_lzma_zip_are_skipped(tmp_path):
    packed = bytearray(zipped({"a.ipynb": RIGHT}, zipfile.ZIP_LZMA))
    packed[45:70] = b"\xff" * 25
    endless = b'{"cells": [' + b"[]," * 2_000_000 + b"[]]}"
    files = {"ada.zip": bytes(packed), "ben.zip": zipped({"a.ipynb": endless}), "cy/a.ipynb": RIGHT}
    found, notes = read(tmp_path, files)
    assert found["cy"] == "correct" and "damaged" in notes[0] and "too large" in notes[1]
