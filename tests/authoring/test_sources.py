"""What a source may say, and how the build refuses one that would mark wrongly."""

import jupytext
import nbformat
import pytest

from teachkit.authoring.building import plan_for
from teachkit.authoring.data_files import data_files
from teachkit.authoring.editions import lay_out
from teachkit.authoring.numbering import number
from teachkit.authoring.source import Task, read_source
from teachkit.checking.keys import Key
from teachkit.support.errors import InputError
from tests.lessons import START, exercise, exercises_of

MEAN = "# mean\nmy = trees['Volume'].mean()"
CHOICE = """
# %% [markdown]
# Which is it?

# %% [markdown] tags=["choice"]
# pick
#
# - [{}] The first,
#   on two lines.
# - [{}] The second.
# - [ ] The third.
#   > hasty: Look
#   > again.
"""
REFUSED = {
    "line 13, cell 3 .# mean.: KeyError": exercise("# mean\nmy = trees['x']"),
    "cell 4 .# same.*cannot be told from the right": exercise(
        MEAN, ("mistake", "# same: No.\nmy = 30.171")
    ),
    "cannot be told from 'a'": exercise(
        MEAN, ("mistake", "# a: No.\nmy = 1.5"), ("mistake", "# b: Nor.\nmy = 1.5")
    ),
    "must give its answer the name my": exercise(MEAN, ("mistake", "# a: No.\nyours = 1")),
    "needs a message": exercise(MEAN, ("mistake", "# a\nmy = 1")),
    "does not use inv": exercise(MEAN, ("mistake", "# a uses=inv: No.\nmy = 1")),
    "starter is already": exercise(MEAN, ("starter", "my = 30.17")),
    "first line must be a comment": exercise("my = 1"),
    "no option 'tolerence'": exercise("# a tolerence=0.1\nmy = 1"),
    "SyntaxError": exercise("# a\nmy = (1"),
    "must end by naming": exercise("# a\ntrees.mean()"),
    "same name": exercise(MEAN) * 2,
    "tagged 'trials'": exercise("# a\ndef my(x):\n    return x"),
    "cannot hold a Fit": exercise(
        "# a\ndef my(x):\n    return 1", ("trials", "trials = [(tk.lm('Volume ~ 1', trees),)]")
    ),
    "only rounding error": exercise("# a\nmy = 0.1 + 0.2 - 0.3"),
    "Did you mean 'solution'": exercise(MEAN).replace("solution", "solutions"),
    r"as in: # %% tags": exercise(MEAN).replace('tags=["solution"]', "tags=[solution]"),
    "write its tag": exercise(MEAN).replace('tags=["solution"]', "solution"),
    "must follow its exercise": '\n# %% tags=["mistake"]\n# a: No.\nmy = 1\n',
    "for the one that is right": CHOICE.format("x", "x"),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_source_that_would_mark_wrongly_is_refused(tmp_path, reason):
    with pytest.raises(InputError, match=reason):
        exercises_of(REFUSED[reason], tmp_path)


@pytest.mark.parametrize(
    "cell", ['# %% tags=["claim"]\nassert my > 31', "# %% [markdown]\n# It is 30.3<!-- my -->."]
)
def test_what_the_text_claims_is_run(tmp_path, cell):
    exercises_of(exercise(MEAN) + cell.replace("31", "30").replace("30.3", "30.2"), tmp_path)
    with pytest.raises(AssertionError):
        exercises_of(exercise(MEAN) + cell, tmp_path)


def test_a_mistake_cannot_disturb_the_lesson(tmp_path):
    vandal = "# a: No.\ntrees['Volume'] = 0\nnp = None\nmy = 1"
    first, second = exercises_of(
        exercise(MEAN, ("mistake", vandal)) + exercise("# again\nmy = np.mean(trees['Volume'])"),
        tmp_path,
    )
    assert first.right.parts[0].values == second.right.parts[0].values == pytest.approx(30.170968)


def test_a_choice_s_key_follows_its_options(tmp_path):
    [first], [second] = (exercises_of(CHOICE.format(*ticks), tmp_path) for ticks in ("x ", " x"))
    assert (first.right.text, second.right.text) == ("a", "b")
    hasty = first.attempts[-1]
    assert (hasty.name, hasty.message, hasty.answer.text) == ("hasty", "Look again.", "c")


def test_a_notebook_is_as_good_a_source_and_exercises_are_numbered(tmp_path):
    text = START + exercise(MEAN, title="Exercise 9.9 · The mean") + CHOICE.format("x", " ")
    nbformat.write(jupytext.reads(text, "py:percent"), tmp_path / "problems_2.ipynb")
    (tmp_path / "03_a.py").write_text(text.replace("\n", "\r\n"), "utf-8-sig", newline="")
    for name, prefix in [("problems_2.ipynb", "P2"), ("03_a.py", "3")]:
        lesson = read_source(tmp_path / name)
        number(lesson, (tmp_path / name).stem)
        _, prompt, first, untitled, second = lesson
        assert prompt.text == f"### Exercise {prefix}.1 · The mean"
        assert untitled.text == f"### Exercise {prefix}.2\n\nWhich is it?"
        assert isinstance(first, Task) and second.choices[0] == "The first, on two lines."


def test_only_the_files_that_students_see_named_go_with_a_notebook(tmp_path):
    (tmp_path / "data").mkdir()
    for name in ["a.csv", "aa.csv", "data/b.csv", "data/c.csv", "answers.csv", "helpers.py"]:
        (tmp_path / name).touch()
    text = "# %%\nimport helpers\nread('a.csv'), read('data/b.csv')  # as in lesson.py\n"
    (tmp_path / "lesson.py").write_text(text + exercise("# a\nmy = read('answers.csv')"))
    lesson = read_source(tmp_path / "lesson.py")
    assert list(data_files(lesson, tmp_path / "lesson.py")) == ["a.csv", "data/b.csv", "helpers.py"]


def test_a_solution_may_end_with_a_loop(tmp_path):
    code = "# a\nmy = 0\nstep = 0.5\nfor _ in range(3):\n    my += step\nprint(my)"
    [found] = exercises_of(exercise(code), tmp_path)
    assert found.right.parts[0].values == 1.5


def test_a_pasted_picture_is_kept(tmp_path):
    picture = {"a.png": {"image/png": "AAAA"}}
    cell = nbformat.v4.new_markdown_cell("![](attachment:a.png)", attachments=picture)
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "a.ipynb")
    [built] = lay_out(read_source(tmp_path / "a.ipynb"), Key("a", False, [], []), [])
    assert built.attachments == picture


HOMEWORK_REFUSED = {
    "has no exercise": "\n# %%\nslope = 1\n",
    "looks like a solution": exercise(MEAN) + "\n# %% [markdown]\n# ### B\n\n# %%\n# a_b\nx = 1\n",
    "this looks like": exercise(MEAN) + "\n# %% [markdown]\n# ### B\n\n# %%\nmy_b = 1\n",
    "write its tag": exercise(MEAN).replace('tags=["solution"]', "[solution]"),
    "write its tag as": exercise(MEAN).replace('tags=["solution"]', "Solution"),
    "does not start a cell": exercise(MEAN).replace("%% tags", "%%tags"),
    "students will have no": f"\n# %%\npd.read_csv({__file__!r})\n" + exercise(MEAN),
    "points must be": exercise("# a points=two\nmy = 1"),
    "credit must be": exercise(MEAN, ("mistake", "# a credit=2: No.\nmy = 1")),
}


@pytest.mark.parametrize("reason", HOMEWORK_REFUSED)
def test_homework_that_would_leak_or_fail_is_refused(tmp_path, reason):
    (tmp_path / "a.py").write_text(START + HOMEWORK_REFUSED[reason], encoding="utf-8")
    with pytest.raises(InputError, match=reason):
        plan_for(tmp_path / "a.py", tmp_path / "out", homework=True)


def test_a_homework_s_trials_cannot_hold_an_earlier_answer(tmp_path):
    text = exercise(MEAN) + exercise("# b\ndef f(x):\n    return x", ("trials", "trials = [(my,)]"))
    assert exercises_of(text, tmp_path)
    with pytest.raises(InputError, match="my comes from a solution"):
        exercises_of(text, tmp_path, homework=True)


def test_a_magic_a_hint_s_picture_and_text_after_the_options_are_kept(tmp_path):
    text = "# %%\n# %precision 3\n# copy this\n" + CHOICE.format("x", " ") + "#\n# Think first.\n"
    (tmp_path / "a.py").write_text(text, encoding="utf-8")
    notebook = jupytext.reads(CHOICE.format("x", " "), "py:percent")
    hint = nbformat.v4.new_markdown_cell("![](attachment:a.png)", metadata={"tags": ["hint"]})
    hint.attachments = {"a.png": {"image/png": "AAAA"}}
    notebook.cells.append(hint)
    nbformat.write(notebook, tmp_path / "b.ipynb")
    key = Key("a", False, [], exercises_of(CHOICE.format("x", " "), tmp_path))
    first, second = (lay_out(read_source(tmp_path / name), key, []) for name in ("a.py", "b.ipynb"))
    assert first[0].source == "%precision 3\n# copy this"
    assert any(cell.source.endswith("**c** The third.\n\nThink first.") for cell in first)
    assert [cell.metadata.tags for cell in second if "attachments" in cell] == [["hint"]]


def test_claims_from_release_0_2_0_still_hold(tmp_path):
    race = (
        'race = tk.explore.optimisers()\nassert "With momentum it has been within" in race.sentence'
    )
    claims = [race, 'assert my_choice == "a"']
    text = CHOICE.format("x", " ") + "".join(f'\n# %% tags=["claim"]\n{each}\n' for each in claims)
    assert len(exercises_of(text, tmp_path)) == 1
