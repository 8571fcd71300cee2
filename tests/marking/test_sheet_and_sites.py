"""The marking sheet, individual data, and the files that go back to Canvas and Moodle."""

import csv
import io
import json
import zipfile

import nbformat
import pytest

from teachkit.marking.marks import read_class
from tests.lessons import kernel
from tests.marking.classes import RIGHT, SOURCE, WRITTEN, WRONG, Instructor, command, rows_of

INDIVIDUAL = """
# %% tags=["individual"]
student_number = 0

# %%
flats["rent"] += tk.RRandom(student_number).rnorm(6, sd=40).round()

# %%
flats.plot(x="area", y="rent")

# %% [markdown]
# ### The price"""
NAMES = ["Ada Lovelace", "Ben Ng", "Cy Young", "Di José", "Eve Fox"]
CANVAS = (
    "\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Rents in town (81),Final Score\r\n"
    "    Points Possible,,,,,5.00,11.00,(read only)\r\n"
    '"Lovelace, Ada",4101,0001,ada1,A,3.50,{},70\r\n'
    '"Ng, Ben",4102,0002,ben2,A,,{},\r\n'
    '"Young, Cy",4103,0003,cy3,"A, B",=1+1,{},\r\n'
    '"José, Di",4104,0004,di4,A,,{},\r\n'
    '"Fox, Eve",4105,0005,eve5,A,,EX,\r\n'
    '"Gray, Flo",4106,0006,flo6,A,,,\r\n'
)
MOODLE = (
    'ID,"Vollständiger Name",E-Mail-Adresse,Status,Bewertung,Bestwertung,"Zuletzt geändert"\n'
    '"Teilnehmer/in4101","Ada Lovelace",ada@example.org,Abgegeben,{},"22,00",-\n'
    '"Teilnehmer/in4102","Ben Ng",ben@example.org,Abgegeben,{},"22,00",-\n'
    '"Teilnehmer/in4103","Cy Young",cy@example.org,Abgegeben,{},"22,00",-\n'
    '"Teilnehmer/in4104","Di José",di@example.org,Abgegeben,{},"22,00",-\n'
    '"Teilnehmer/in4106","Flo Gray",flo@example.org,"Keine Abgabe",,"22,00",-\n'
).replace("ID,", "Kennung,", 1)


@pytest.fixture(scope="module")
def built_individual(tmp_path_factory):
    source = SOURCE.replace("\n# %% [markdown]\n# ### The price", INDIVIDUAL) + WRITTEN
    return Instructor(tmp_path_factory.mktemp("individual")).write(source).build("--homework")


@pytest.fixture
def lecturer(built_individual, tmp_path):
    return built_individual.copied_to(tmp_path)


def hand_in(lecturer, path, number, answers, words=""):
    with lecturer.student(path) as sitting:
        sitting.cell("student_number = 0").source = f"student_number = {number}"
        sitting.run_lesson()
        sitting.answer_all(answers)
        sitting.cell("Write here").source += f"\n{words}"


def type_in_sheet(lecturer, typed, delimiter=",", encoding="utf-8-sig"):
    """Save the sheet as a spreadsheet would, with points and a comment in some rows."""
    path = lecturer.course / "instructor_only" / "marking.csv"
    rows = rows_of(path)
    for row in rows:
        points, comment = typed.get(
            (row["student"], row["question"]), (row["points"], row["comment"])
        )
        row |= {"points": points, "comment": comment, "mine": "kept"}
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, rows[0].keys(), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(reversed(rows))
    return path


def canvas_name(i):
    late = "LATE_" if i == 1 else ""
    return f"{NAMES[i].split()[0].lower()}_{late}410{i + 1}_900{i}_rents.ipynb"


def moodle_name(i):
    return f"{NAMES[i]}_410{i + 1}_assignsubmission_file/rents.ipynb"


@pytest.mark.parametrize(
    ("named", "gradebook", "grades"),
    [(canvas_name, CANVAS, ["11", "3.5", "7", ""]), (moodle_name, MOODLE, ["22", "7", "14", ""])],
    ids=["Canvas", "Moodle"],
)
def test_five_students_from_download_to_upload(lecturer, named, gradebook, grades, capsys):
    hand_in(lecturer, named(0), 20231001, RIGHT, "They differ in <b>other</b> ways.")
    hand_in(lecturer, named(1), 20231002, WRONG, "=SUM(A1)")
    hand_in(lecturer, named(2), 20231003, RIGHT)
    hand_in(lecturer, named(3), 20231003, RIGHT, "Not marked yet.")
    hand_in(lecturer, named(4), 20231005, RIGHT)
    download, export = lecturer.folder / "submissions.zip", lecturer.folder / "grades.csv"
    with zipfile.ZipFile(download, "w") as archive:
        for path in lecturer.handed_in.rglob("*.ipynb"):
            archive.write(path, path.relative_to(lecturer.handed_in))
    export.write_bytes(gradebook.format(*[""] * 4).encode())
    words = ["progress", download, "--course", lecturer.course, "--gradebook", export]
    words += ["--feedback", lecturer.folder / "back.zip", "--csv", lecturer.folder / "marks.csv"]
    assert command(*words) == 0
    assert "used the same number, 20231003" in capsys.readouterr().out

    ada, ben, *_ = rows = rows_of(lecturer.course / "instructor_only" / "marking.csv")
    assert [row["question"] for row in rows[:4]] == ["why", "why", "why", "area_slope"]
    assert ben["answer"] == "'=SUM(A1)"
    typed = {(ada["student"], "why"): ("4", "Good: $5 <i>"), (ben["student"], "why"): ("2", "")}
    type_in_sheet(lecturer, typed)
    assert command(*words) == 0
    assert export.with_name("grades-filled.csv").read_bytes() == gradebook.format(*grades).encode()
    assert export.read_bytes() == gradebook.format(*[""] * 4).encode()
    ben = rows_of(lecturer.folder / "marks.csv")[1]
    assert ben["student id"] == "'4102" and bool(ben["handed in late"]) == (named is canvas_name)

    with zipfile.ZipFile(lecturer.folder / "back.zip") as archive:
        assert sorted(archive.namelist()) == sorted(map(named, range(5)))
        first, second = (archive.read(named(i)).decode() for i in range(2))
    nbformat.validate(json.loads(first))
    assert "Total: 11 out of 11" in first and "Good: &#36;5 &lt;i&gt;" in first
    assert "in <b>other</b> ways" in first and "That is the slope of area on rent." in second
    assert "secret_fit" not in first + second and "Larger flats" not in first + second
    assert command(*words, "--solutions") == 0
    with zipfile.ZipFile(lecturer.folder / "back.zip") as archive:
        assert b"secret_fit" in archive.read(named(1)) and b"Larger flats" in archive.read(named(1))


def test_each_student_is_marked_on_their_own_data_and_their_code_is_not_run(lecturer):
    trap = f"open({str(lecturer.folder / 'ran')!r}, 'w').close()\n"
    hand_in(lecturer, "ada/rents.ipynb", 11, RIGHT | {"ten_more": trap + RIGHT["ten_more"]})
    (lecturer.folder / "ran").unlink()
    hand_in(lecturer, "ben/rents.ipynb", 12, WRONG)
    copied = lecturer.marks()["ada"]["area_slope"].value
    hand_in(lecturer, "cy/rents.ipynb", 13, {"area_slope": f"my_slope = {copied}"})
    hand_in(lecturer, "di/rents.ipynb", 0, RIGHT)
    (lecturer.folder / "rents.py").unlink()
    slopes = [marks["area_slope"] for marks in lecturer.marks().values()]
    assert [each.status for each in slopes] == ["correct", "wrong", "wrong", "not checked"]
    assert slopes[1].mistake == "wrong_way_round" and "own number" in slopes[3].message
    assert not (lecturer.folder / "ran").exists()


def test_the_sheet_overrules_and_never_loses_what_was_typed(instructor, capsys):
    instructor.hand_in("zoë/rents.ipynb", WRONG)
    assert instructor.progress() == 0
    typed = {("zoë", "area_slope"): ("2,5", "Très bien"), ("zoë", "ten_more"): ("1", "")}
    path = type_in_sheet(instructor, typed, ";", "cp1252")
    for _ in range(2):
        assert instructor.progress() == 0 and "3.5  zoë" in capsys.readouterr().out
    instructor.hand_in("zoë/rents.ipynb", WRONG | {"area_slope": "my_slope = 1.23"})
    assert instructor.progress() == 0
    printed = capsys.readouterr().out
    assert "  1  zoë" in printed and "changed since you marked it" in printed
    rows = list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig")), delimiter=";"))
    assert (rows[-1]["comment"], rows[-1]["mine"]) == ("Très bien", "kept")


@pytest.mark.parametrize("points", ["4", "-1", "good"])
def test_points_that_cannot_be_meant_are_refused(instructor, points, capsys):
    instructor.hand_in("ada/rents.ipynb")
    assert instructor.progress() == 0
    path = type_in_sheet(instructor, {("ada", "area_slope"): (points, "")})
    before = path.read_bytes()
    assert instructor.progress() == 1 and path.read_bytes() == before
    assert "ada, area_slope in rents" in capsys.readouterr().err


def test_the_roster_assigns_files_and_the_advice_on_a_column_works(instructor, capsys):
    for name in ["Untitled - Ada Lovelace.ipynb", "ben2/rents.ipynb", "rents - final.ipynb"]:
        instructor.hand_in(name)
    export = instructor.folder / "grades.csv"
    text = CANVAS.replace("Rents in town", "Week 3").replace("11.00", "7")
    export.write_bytes(text.format(*[""] * 4).encode())
    assert instructor.progress("--gradebook", export) == 1
    assert "--assignment" in capsys.readouterr().err
    assert instructor.progress("--gradebook", export, "--assignment", "Week 3") == 0
    assert "rents - final.ipynb: unassigned" in capsys.readouterr().out
    assert export.with_name("grades-filled.csv").read_bytes() == text.format(7, 7, "", "").encode()


def test_feedback_replaces_only_feedback(instructor, capsys):
    instructor.hand_in("ada/rents.ipynb")
    back = instructor.folder / "back"
    assert instructor.progress("--feedback", back) == instructor.progress("--feedback", back) == 0
    (back / "ada" / "rents.ipynb").write_text("someone's work")
    assert instructor.progress("--feedback", back) == 1
    assert instructor.progress("--feedback", instructor.handed_in) == 1
    assert (back / "ada" / "rents.ipynb").read_text() == "someone's work"


def test_words_in_a_new_cell_under_the_written_one_are_gathered(lecturer):
    with lecturer.student("ada/rents.ipynb") as ada:
        ada.cells.append(nbformat.v4.new_markdown_cell("Because."))
    [ada] = read_class(lecturer.handed_in, lecturer.course).students
    assert (ada.marks["why"].work, ada.marks["why"].points) == ("Because.", None)


def test_a_student_is_told_of_a_late_number_a_reused_name_and_a_skipped_setup(lecturer):
    def said(cell):
        return " ".join(output.data["text/plain"] for output in cell.outputs)

    with lecturer.student("ada/rents.ipynb") as ada:
        number, answer = ada.cell("student_number = 0"), ada.type("ten_more", "my_ten = 1.23")
        number.source = "student_number = 7"
        ada.run(number)
        ada.run(answer)
        assert "before your own number was given" in said(answer)
        ada.run_lesson()
        ada.run(ada.type("ten_more", "flats = flats.head(3)\nmy_ten = 1.23"))
        assert "Recorded." in said(answer) and "flats has changed" in said(answer)
        function = ada.type("mean_rent", RIGHT["mean_rent"])
    with kernel() as run:
        run("import teachkit as tk")
        assert "not been set up" in run(function.source).message


def test_a_column_that_has_marks_is_never_chosen_unasked(instructor, capsys):
    instructor.hand_in("ada1/rents.ipynb")
    export = instructor.folder / "grades.csv"
    text = CANVAS.replace("Quiz", "Rents quiz").replace("Rents in town", "Week 3: rents")
    export.write_bytes(text.replace("EX", "").format(*[""] * 4).encode())
    assert instructor.progress("--gradebook", export) == 0
    assert "1 mark under 'Week 3: rents (81)', scaled from 7" in capsys.readouterr().out
    assert instructor.progress("--gradebook", export, "--assignment", "Rents quiz") == 0
    assert "Replaced a different mark: ada1" in capsys.readouterr().out
