"""Time `teachkit progress` on a class of 300, beside the running of their notebooks.

The homework is the course's first problem set, with and without individual data. Every student
really works through it, with a mistake now and then, and every mark is verified.
"""

import csv
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import matplotlib.pyplot as plt

from benchmarks.timing import duration, print_table
from teachkit.authoring.source import read_source, tasks_in
from teachkit.classroom.copying import copy_course
from tests.marking.classes import Instructor
from tools.solved_course import run

STUDENTS = 300
LESSON = "problems_1_fitting"
READING = '# %%\ncats = pd.read_csv("data/cats.csv")'
INDIVIDUAL = (
    f'# %% tags=["individual"]\nstudent_number = 0\n\n{READING}\n'
    'cats["Hwt"] += student_number * tk.RRandom(student_number).rnorm(len(cats), sd=0.001)'
)


def make_class(instructor: Instructor, *, individual: bool) -> dict[str, dict[str, str]]:
    """Build the homework, hand it in, and return the status that each answer should get."""
    copy_course(instructor.folder, "source")
    if individual:
        instructor.edit(READING, INDIVIDUAL, f"{LESSON}.py")
    instructor.build("--homework", name=f"{LESSON}.py")
    tasks = tasks_in(read_source(instructor.folder / f"{LESSON}.py"))
    rng, expected = random.Random(1), {}
    for number in range(1, STUDENTS + 1):
        name = f"student{number:03}"
        with instructor.student(f"{name}/{LESSON}.ipynb", LESSON) as student:
            if individual:
                student.cell("student_number = 0").source = f"student_number = {number}"
                student.run_lesson()
            expected[name] = {}
            for task in tasks:
                mistakes = [each for each in task.attempts if not each.accepted]
                method = task.solution if rng.random() < 0.7 else rng.choice(mistakes)
                student.answer(task.solution.name, f"{task.solution.code}\n{method.code}")
                is_right = method is task.solution
                expected[name][task.solution.name] = "correct" if is_right else "wrong"
        plt.close("all")
    return expected


def timed_marking(instructor: Instructor, expected: dict[str, dict[str, str]]) -> float:
    command = [sys.executable, "-m", "teachkit", "progress", "class", "--course", "course"]
    command += ["--csv", "marks.csv", "--feedback", "feedback.zip"]
    start = time.perf_counter()
    subprocess.run(command, cwd=instructor.folder, capture_output=True, check=True)
    taken = time.perf_counter() - start
    with (instructor.folder / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    for name, statuses in expected.items():
        for question, status in statuses.items():
            builds_on_a_mistake = f"{question}: builds on" in rows[name]["set aside"]
            assert builds_on_a_mistake or rows[name][question].startswith(status), (
                name,
                question,
                rows[name],
            )
    return taken


def timed_running(instructor: Instructor, sample: int = 5) -> float:
    """Return how long the whole class's notebooks would take, going by a few."""
    start = time.perf_counter()
    for path in sorted(instructor.handed_in.glob("*/*.ipynb"))[:sample]:
        copy_course(path.parent, course=instructor.course)
        run(path)
    return (time.perf_counter() - start) * STUDENTS / sample


def main() -> None:
    plt.switch_backend("agg")
    rows = []
    for individual in (False, True):
        with tempfile.TemporaryDirectory() as scratch:
            instructor = Instructor(Path(scratch))
            expected = make_class(instructor, individual=individual)
            first, again = (timed_marking(instructor, expected) for _ in range(2))
            share = first / timed_running(instructor)
        data = "Individual" if individual else "The same"
        rows.append([data, duration(first), f"{share:.3f}", duration(again)])
    headings = ["Data", "Time", "Time / running the notebooks", "Marking again"]
    print_table(f"Marking {STUDENTS} students, with feedback", headings, rows)


if __name__ == "__main__":
    main()
