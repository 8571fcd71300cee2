"""What a green nbval run of the student notebooks cannot see."""

import base64
import io
import itertools
import re
import symtable

import matplotlib.image
import nbformat

from teachkit.authoring.building import plan_for
from teachkit.authoring.course import own_course
from teachkit.authoring.editions import derive, has_tag, lay_out
from teachkit.authoring.source import tasks_in
from tests.course import prose
from tools.lesson_time import minutes


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def pictures(cell):
    return [
        o.data["image/png"] for o in cell.get("outputs", ()) if "image/png" in o.get("data", ())
    ]


def test_every_cell_ran_in_order_and_none_is_excused(notebook):
    cells = code_cells(notebook)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    for cell in cells:
        assert "nbval" not in f"{cell.source}{cell.metadata}".lower()
        assert has_tag(cell, "raises-exception") == has_tag(cell, "answer")
        for output in cell.outputs:
            assert output.output_type != "error"
            assert output.get("name") != "stderr", cell.source


def test_nothing_of_the_authors_machine_is_stored(path):
    text = path.read_text(encoding="utf-8")
    assert not re.search(r"site-packages|/tmp/|/home/|/Users/|ipykernel_|widget-(view|state)", text)
    assert len(text) < 1_000_000


def test_it_opens_with_goals_and_closes_with_a_recap_and_a_link(notebook, path):
    first, last = notebook.cells[0].source, notebook.cells[-1].source
    assert first.startswith("# ")
    for part in ("**Goals", "**Builds on", "**Time"):
        assert part in first
    assert last.startswith("## Recap") or path.stem.startswith("problems")
    assert re.search(r"\]\(\w+\.ipynb\)", last)


def test_links_lead_somewhere(notebook, path):
    for cell in notebook.cells:
        for target in re.findall(r"\]\((\w+\.ipynb)", cell.source):
            assert (path.parent / target).is_file()


def test_every_figure_has_ink_and_a_description(notebook):
    for cell, following in itertools.pairwise(notebook.cells):
        for picture in pictures(cell):
            pixels = matplotlib.image.imread(io.BytesIO(base64.b64decode(picture)))[..., :3]
            coloured = pixels.max(axis=2) - pixels.min(axis=2) > 0.15
            assert coloured.sum() > 100, f"only axes and text were drawn by: {cell.source}"
            assert has_tag(following, "description"), cell.source
            assert len(following.source) > 60


def test_it_asks_for_a_written_interpretation(notebook):
    tags = ("written", "model-answer")
    asked, answered = (sum(has_tag(cell, tag) for cell in notebook.cells) for tag in tags)
    assert asked == answered >= 1


def test_an_answer_cannot_disturb_a_lesson_cell(notebook):
    answers, lessons = set(), set()
    for cell in code_cells(derive(notebook, "solved")):
        symbols = symtable.symtable(cell.source, "cell", "exec").get_symbols()
        if has_tag(cell, "answer"):
            answers |= {symbol.get_name() for symbol in symbols if symbol.is_assigned()}
        elif "tk.explore." not in cell.source:  # an explorer may show the student's own work
            lessons |= {symbol.get_name() for symbol in symbols}
    assert answers
    assert answers & lessons <= {"_"}


def test_the_handout_runs_the_same_code_without_the_solutions(notebook):
    handout = derive(notebook, "handout")
    assert code_cells(handout) == code_cells(notebook)
    assert not re.search("<summary>(Solution|A model answer)", nbformat.writes(handout))


def test_each_exercise_has_a_title_and_a_hint_and_its_solution_prints_nothing(source):
    tasks = tasks_in(plan_for(source, source.parent.parent).job.lesson)
    assert tasks
    for task in tasks:
        assert task.title != task.solution.name and task.hint, task.solution.name
        assert not all(each.accepted for each in task.attempts), task.solution.name
        assert "print(" not in task.solution.code


def test_numbers_in_the_text_rest_on_the_output(source, path, notebook):
    plan = plan_for(source, path.parent)
    with_comments = lay_out(plan.job.lesson, plan.earlier, [])
    for cell, original in zip(notebook.cells, with_comments, strict=True):
        cell.source = original.source
    assert prose.unsupported(notebook) == []


def test_the_stated_time_follows_the_rule(notebook):
    [stated] = re.findall(r"\*\*Time\W+About (\d+) minutes", notebook.cells[0].source)
    assert int(stated) == minutes(notebook)


def test_the_readme_the_course_map_and_the_site_give_one_order():
    root = own_course().parent
    pages = ["README.md", "notebooks/source/00_start_here.py", "docs/index.md"]
    row = r"^(?:(?:# )?\| \[[^]]*\]\((?:notebooks/)?|\.\./notebooks/)(\w+)"
    orders = [re.findall(row, (root / page).read_text("utf-8"), re.MULTILINE) for page in pages]
    readme, course_map, site = ([name for name in order if name != "docs"] for order in orders)
    assert readme == course_map == site
    assert set(site) == {path.stem for path in own_course().glob("*.ipynb")}
