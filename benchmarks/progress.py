"""Time `teachkit progress` on a generated class in which everyone hands in the whole course.

Run with `python benchmarks/progress.py`. It needs about 2 GB of temporary disk space.
"""

import csv
import json
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

import nbformat

from teachkit.authoring.course import keys_of, own_course
from teachkit.authoring.editions import has_tag
from teachkit.checking import check
from teachkit.checking.diagnosis import mark
from teachkit.checking.exercise import Exercise
from teachkit.marking.report import MOST_MISTAKES

STUDENTS = 300
MOST_SECONDS = 10
KEYS = keys_of(own_course()).values()
NUMBERS = {each.name: each.number for key in KEYS for each in key.exercises}


def possible_answers(exercise: Exercise) -> list[tuple[str, tuple[dict, dict]]]:
    """Return what each answer should appear as in the CSV, and the checker's output for it."""
    results = [("not attempted", check(exercise.name, key=exercise.key))]
    results.append(("correct", mark(exercise, exercise.right)))
    for each in exercise.attempts:
        expected = "correct" if each.accepted else f"wrong: {each.name}"
        results.append((expected, mark(exercise, replace(each.answer, uses=[each.uses]))))
    return [(expected, result._repr_mimebundle_()) for expected, result in results]


def make_class(folder: Path) -> dict[str, dict[str, str]]:
    """Save every student's notebooks, and return the answers that went in."""
    rng = random.Random(1)
    put_in = {f"student{number:03}": {} for number in range(STUDENTS)}
    for key in KEYS:
        file = f"{key.notebook}.ipynb"
        notebook = nbformat.from_dict(json.loads((own_course() / file).read_bytes()))
        cells = [cell for cell in notebook.cells if has_tag(cell, "answer")]
        answers = {exercise.name: possible_answers(exercise) for exercise in key.exercises}
        for student, verdicts in put_in.items():
            for cell, name in zip(cells, answers, strict=True):
                verdicts[name], (data, metadata) = rng.choice(answers[name])
                cell.outputs[-1].update(data=data, metadata=metadata)
            (folder / student).mkdir(exist_ok=True)
            (folder / student / file).write_text(json.dumps(notebook, indent=1), encoding="utf-8")
    return put_in


def verify(put_in: dict[str, dict[str, str]], table: Path, printed: str) -> None:
    with table.open(encoding="utf-8-sig", newline="") as file:
        rows = {row.pop("student"): row for row in csv.DictReader(file)}
    assert rows.keys() == put_in.keys()
    for student, verdicts in put_in.items():
        solved = sum(verdict == "correct" for verdict in verdicts.values())
        attempted = sum(verdict != "not attempted" for verdict in verdicts.values())
        assert rows[student] == {"solved": str(solved), "attempted": str(attempted), **verdicts}
        assert f" {solved}/{attempted}  {student}\n" in printed
    mistakes = Counter(
        (verdict.removeprefix("wrong: "), NUMBERS[name])
        for verdicts in put_in.values()
        for name, verdict in verdicts.items()
        if verdict.startswith("wrong")
    )
    listed = re.findall(r"(\d+) students: (\w+) in (\S+)", printed)
    assert [int(count) for count, *_ in listed] == [
        count for _, count in mistakes.most_common(MOST_MISTAKES)
    ]
    assert all(mistakes[mistake, name] == int(count) for count, mistake, name in listed)


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder, table = Path(temporary), Path(temporary, "progress.csv")
        put_in = make_class(folder)
        files = list(folder.rglob("*.ipynb"))
        start = time.perf_counter()
        size = sum(len(path.read_bytes()) for path in files)
        reading = time.perf_counter() - start
        command = [sys.executable, "-m", "teachkit", "progress", temporary, "--csv", table]
        start = time.perf_counter()
        printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
        seconds = time.perf_counter() - start
        verify(put_in, table, printed)
    print("| Students | Notebooks | Size | Answers verified | Time | Against reading the bytes |")
    print("|---|---|---|---|---|---|")
    print(
        f"| {STUDENTS} | {len(files):,} | {size / 1e6:,.0f} MB | {STUDENTS * len(NUMBERS):,} "
        f"| {seconds:.1f} s | {seconds / reading:.1f}× |"
    )
    if seconds > MOST_SECONDS:
        sys.exit(f"That is over the budget of {MOST_SECONDS} s.")


if __name__ == "__main__":
    main()
