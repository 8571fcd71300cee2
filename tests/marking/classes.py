"""An instructor's folder, and students who work in its notebooks."""

import contextlib
import csv
import json
import shutil

import nbformat
from nbformat import v4

from teachkit.checking.result import Result
from teachkit.classroom.cli import main
from teachkit.marking.marks import read_class
from tests.lessons import kernel

FLATS = "area,rent\n30,510\n45,690\n52,800\n61,870\n75,1100\n83,1150\n"
SOURCE = """
# %% [markdown]
# # Rents in town

# %%
import numpy as np

import teachkit as tk

flats = tk.read_table("flats.csv")

# %% [markdown]
# ### The price of a square metre
#
# Find the slope of rent on aera.

# %% tags=["solution"]
# area_slope points=3
secret_fit = tk.lm("rent ~ area", data=flats)
my_slope = secret_fit.coef["area"]

# %% tags=["mistake"]
# wrong_way_round credit=0.5: That is the slope of area on rent.
my_slope = tk.lm("area ~ rent", data=flats).coef["rent"]

# %% [markdown]
# ### Ten more

# %% tags=["solution"]
# ten_more
my_ten = 10 * my_slope

# %% [markdown]
# ### What it means

# %% [markdown] tags=["choice"]
# meaning points=2
#
# - [ ] A cause.
#   > causal: Nobody extended a flat.
# - [x] A comparison.
# - [ ] A percentage.

# %% [markdown]
# ### A function

# %% tags=["solution"]
# mean_rent
def my_mean(table):
    return table["rent"].mean()

# %% tags=["trials"]
trials = [(tk.load("trees").rename(columns={"Volume": "rent"}),), (flats.head(2),)]
"""
WRITTEN = """
# %% [markdown]
# Why?

# %% [markdown] tags=["written"]
# why points=4
# *Write here.*

# %% [markdown] tags=["model-answer"]
# Larger flats differ in other ways.
"""
RIGHT = {
    "area_slope": 'my_slope = flats["rent"].cov(flats["area"]) / flats["area"].var()',
    "ten_more": 'my_ten = 10 * tk.lm("rent ~ area", flats).coef["area"]',
    "meaning": "A comparison.",
    "mean_rent": 'def my_mean(table):\n    return sum(table["rent"]) / len(table)',
}
WRONG = {
    "area_slope": 'my_slope = tk.lm("area ~ rent", flats).coef["rent"]',
    "ten_more": "my_ten = 77.7",
    "meaning": "A cause.",
    "mean_rent": 'def my_mean(table):\n    return table["rent"].sum()',
}


def command(*words):
    return main(list(map(str, words)))


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


class Instructor:
    """Has a source and its data, a course and a class, all in one folder."""

    def __init__(self, folder):
        self.folder = folder
        self.course, self.handed_in = folder / "course", folder / "class"

    def write(self, text=SOURCE, name="rents.py"):
        (self.folder / "flats.csv").write_text(FLATS, encoding="utf-8")
        (self.folder / name).write_text(text, encoding="utf-8")
        return self

    def edit(self, old, new, name="rents.py"):
        text = (self.folder / name).read_text(encoding="utf-8")
        assert old in text
        (self.folder / name).write_text(text.replace(old, new), encoding="utf-8")
        return self

    def build(self, *options, name="rents.py"):
        assert command("build", self.folder / name, "--out", self.course, *options) == 0
        return self

    def copied_to(self, folder):
        return Instructor(shutil.copytree(self.folder, folder, dirs_exist_ok=True))

    @contextlib.contextmanager
    def student(self, path, lesson="rents"):
        """Yield a student who has run the lesson's own cells, and then hand their notebook in."""
        with contextlib.chdir(self.course), kernel() as run:
            sitting = Sitting(run, self.course / f"{lesson}.ipynb", self.handed_in)
            yield sitting
            sitting.hand_in(path)

    def hand_in(self, path, answers=RIGHT, lesson="rents"):
        with self.student(path, lesson) as sitting:
            sitting.answer_all(answers)

    def marks(self):
        group = read_class(self.handed_in, self.course)
        return {student.name: student.marks for student in group.students}

    def statuses(self):
        return {who: [m.status for m in marks.values()] for who, marks in self.marks().items()}

    def progress(self, *options):
        return command("progress", self.handed_in, "--course", self.course, *options)


class Sitting:
    """A notebook that is open, with its kernel."""

    def __init__(self, run, path, folder):
        self.kernel, self.folder, self.count = run, folder, 0
        self.notebook = nbformat.read(path, as_version=4)
        self.cells = self.notebook.cells
        self.run_lesson()

    def run_lesson(self):
        for cell in self.cells:
            if cell.cell_type == "code" and "answer" not in cell.metadata.get("tags", ()):
                self.run(cell)

    def cell(self, text):
        return next(
            cell for cell in self.cells if text in cell.source and "tk.lesson(" not in cell.source
        )

    def run(self, cell):
        self.count += 1
        cell.execution_count, cell.outputs = self.count, []
        try:
            value = self.kernel(cell.source)
            if isinstance(value, Result):
                data, metadata = value._repr_mimebundle_()
                cell.outputs = [v4.new_output("display_data", data, metadata=metadata)]
        except Exception as error:
            cell.outputs = [
                v4.new_output("error", ename=type(error).__name__, evalue="", traceback=[])
            ]
        for each in self.kernel.shown.outputs:
            cell.outputs.append(v4.new_output("display_data", each.data, metadata=each.metadata))

    def type(self, name, code, cell=None):
        """Put code in place of an exercise's. For a choice, give the option's text."""
        cell = cell or self.cell(f'check("{name}"')
        check = cell.source.rpartition("\n")[2]
        if name == "meaning":
            letter = self.cell(code).source.partition(f"** {code}")[0][-1]
            code = f'{check.split(", ")[1]} = "{letter}"'
        cell.source = f"{code}\n{check}"
        return cell

    def answer(self, name, code):
        self.run(self.type(name, code))

    def answer_all(self, answers):
        for name, code in answers.items():
            self.answer(name, code)

    def duplicate(self, name):
        """Return the upper and the lower copy."""
        upper = self.cell(f'check("{name}"')
        lower = nbformat.from_dict(
            json.loads(json.dumps(upper)) | {"id": f"copy-{len(self.cells)}"}
        )
        self.cells.insert(self.cells.index(upper) + 1, lower)
        return upper, lower

    def hand_in(self, path):
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_text(json.dumps(self.notebook), encoding="utf-8")
