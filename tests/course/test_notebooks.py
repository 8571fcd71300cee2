"""What a green nbval run of the student notebooks cannot see."""

import base64
import io
import itertools
import re
import shutil
import subprocess
import symtable
import sys

import matplotlib.image
import nbformat
import pytest

from teachkit.checking import by_notebook
from teachkit.classroom.editions import derive, exercise_name, has_tag
from teachkit.datasets import shipped
from tests.course import prose

FOLDER = shipped("notebooks")
PATHS = sorted(FOLDER.glob("*.ipynb"))


@pytest.fixture(params=PATHS, ids=lambda path: path.stem)
def path(request):
    return request.param


@pytest.fixture
def notebook(path):
    return nbformat.read(path, as_version=4)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def pictures(cell):
    return [
        o.data["image/png"] for o in cell.get("outputs", ()) if "image/png" in o.get("data", ())
    ]


def test_the_course_is_complete():
    assert [path.stem[:2] for path in PATHS] == [f"{number:02}" for number in range(11)]


def test_every_cell_ran_in_order_and_none_is_excused(notebook):
    cells = code_cells(notebook)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    for cell in cells:
        assert not re.search("nbval|raises-exception", f"{cell.source}{cell.metadata}".lower())
        for output in cell.outputs:
            assert output.output_type != "error"
            assert output.get("name") != "stderr", cell.source


def test_nothing_of_the_authors_machine_is_stored(path):
    text = path.read_text(encoding="utf-8")
    assert not re.search(r"site-packages|/tmp/|/home/|/Users/|ipykernel_|widget-(view|state)", text)
    assert len(text) < 1_000_000


def test_it_opens_with_goals_and_closes_with_a_recap_and_a_link(notebook):
    first, last = notebook.cells[0].source, notebook.cells[-1].source
    assert first.startswith("# ")
    for part in ("**Goals", "**Builds on", "**Time"):
        assert part in first
    assert last.startswith("## Recap")
    assert re.search(r"\]\(\d\d_\w+\.ipynb\)", last)


def test_links_lead_somewhere(notebook):
    for cell in notebook.cells:
        for target in re.findall(r"\]\((\d\d_[^)#]+)", cell.source):
            assert (FOLDER / target).is_file()


def test_every_figure_has_ink_and_a_description(notebook):
    for cell, following in itertools.pairwise(notebook.cells):
        for picture in pictures(cell):
            pixels = matplotlib.image.imread(io.BytesIO(base64.b64decode(picture)))[..., :3]
            coloured = pixels.max(axis=2) - pixels.min(axis=2) > 0.15
            assert coloured.sum() > 100, f"only axes and text were drawn by: {cell.source}"
            assert has_tag(following, "description"), cell.source
            assert len(following.source) > 60


def test_each_exercise_has_its_four_cells_and_is_known_to_the_checker(notebook, path):
    names = []
    for i, cell in enumerate(notebook.cells):
        if has_tag(cell, "answer"):
            check, hint, solution = notebook.cells[i + 1 : i + 4]
            assert (
                has_tag(check, "check") and has_tag(hint, "hint") and has_tag(solution, "solution")
            )
            assert hint.source.startswith("<details>") and solution.source.startswith("<details>")
            assert not cell.outputs
            assert check.outputs[0].data["text/plain"].startswith("Not attempted")
            names.append(exercise_name(check))
    assert names == [exercise.name for exercise in by_notebook()[path.stem]]


def test_it_asks_for_a_written_interpretation(notebook):
    for tag in ("written", "model-answer"):
        assert sum(has_tag(cell, tag) for cell in notebook.cells) == 1


def test_an_answer_cannot_disturb_a_lesson_cell(notebook):
    answers, lessons = set(), set()
    for cell in code_cells(derive(notebook, "solved")):
        symbols = symtable.symtable(cell.source, "cell", "exec").get_symbols()
        if has_tag(cell, "answer"):
            answers |= {symbol.get_name() for symbol in symbols if symbol.is_assigned()}
        elif not has_tag(cell, "check"):
            lessons |= {symbol.get_name() for symbol in symbols}
    assert answers
    assert answers & lessons <= {"_"}


def test_the_handout_runs_the_same_code_without_the_solutions(notebook):
    handout = derive(notebook, "handout")
    assert code_cells(handout) == code_cells(notebook)
    assert not re.search("<summary>(Solution|A model answer)", nbformat.writes(handout))


def test_numbers_in_the_text_rest_on_the_output(notebook):
    assert prose.unsupported(notebook) == []


def test_the_solved_edition_passes_nbval_and_computes_what_the_text_quotes(
    notebook, path, tmp_path
):
    for data in FOLDER.glob("*.csv"):
        shutil.copy(data, tmp_path)
    nbformat.write(prose.with_assertions(derive(notebook, "solved")), tmp_path / path.name)
    command = [sys.executable, "-m", "pytest", "-q", "--nbval", "--nbval-current-env", path.name]
    run = subprocess.run(
        command, cwd=tmp_path, capture_output=True, encoding="utf-8", errors="replace"
    )
    assert run.returncode == 0, run.stdout
    assert "skipped" not in run.stdout
