"""Verdicts on the course's own notebooks, when the student does not work from top to bottom."""

import contextlib

import nbformat
import pytest

from teachkit.authoring.course import own_course
from teachkit.authoring.editions import derive, has_tag
from teachkit.checking.fingerprints import agrees, fingerprint
from teachkit.checking.notebook import WARNING
from tests.lessons import kernel

REVERSED = "def my_gradient(X, y, beta):\n    return X.T @ (y - X @ beta) / len(y)"


class Student:
    """Works in one solved notebook, without its figures."""

    def __init__(self, run, prefix):
        [path] = own_course().glob(f"{prefix}*.ipynb")
        cells = derive(nbformat.read(path, 4), "solved").cells
        self.cells = [cell for cell in cells if cell.cell_type == "code"]
        self.run = run

    def cell_with(self, text):
        return next(cell for cell in self.cells if text in cell.source)

    def run_above(self, text):
        for cell in self.cells[: self.cells.index(self.cell_with(text))]:
            if "tk.explore." not in cell.source:
                self.run(cell.source)

    def answer(self, name, code=None):
        """Run an exercise's cell, with its solution or other code."""
        solution, _, check = self.cell_with(f'tk.check("{name}"').source.rpartition("\n")
        return self.run(f"{solution if code is None else code}\n{check}")

    @property
    def shown(self):
        return [each.data["text/plain"] for each in self.run.shown.outputs]

    @property
    def warnings(self):
        return [text for text in self.shown if text.startswith(WARNING)]

    def follow(self, advice, until):
        """Run the cells again from the one that a message names."""
        first = self.cells.index(self.cell_with(advice.splitlines()[-1].strip()))
        for cell in self.cells[first : self.cells.index(self.cell_with(until))]:
            self.run(cell.source)


@pytest.fixture
def student(monkeypatch):
    monkeypatch.chdir(own_course())
    with kernel() as run:

        def at(prefix, text):
            student = Student(run, prefix)
            student.run_above(text)
            return student

        yield at


def test_no_verdict_rests_on_a_wrong_earlier_answer(student):
    ada = student("04", "descent_one_step")
    assert ada.answer("descent_gradient_function", REVERSED).status == "wrong"
    added = "my_step = np.zeros(2) + 0.2 * my_gradient(X, y, np.zeros(2))"
    for name, code in [
        ("descent_one_step", None),
        ("descent_one_step", added),  # two slips that cancel
        ("descent_one_step", "my_step = [-0.395, -4.652]"),
        ("descent_loop_function", None),
        ("descent_end", None),
    ]:
        result = ada.answer(name, code)
        assert result.status == "not checked" and "my_gradient, from Exercise 4.4" in result.message
    assert ada.answer("descent_one_step", "my_step = -0.2 * gradient(X, y, np.zeros(2))")
    assert ada.answer("descent_one_step", added.replace("my_gradient", "gradient")).mistake
    assert ada.answer("descent_gradient_function") and ada.answer("descent_one_step")
    assert ada.answer("descent_one_step", added).status == "wrong"


def test_an_input_is_blamed_only_when_it_is_at_fault(student):
    ada = student("04", "descent_loop_function")
    loop = ada.cell_with("def my_descent").source.rpartition("\n")[0]
    result = ada.answer(
        "descent_loop_function", loop.replace("return my_beta", "return my_beta + 1")
    )
    assert result.status == "wrong" and "my_gradient" not in result.message
    ada.run("x = 3")  # which this answer does not use
    assert ada.answer("descent_one_step", "my_step = gradient(X, y, np.zeros(2))").status == "wrong"


def test_a_redefined_helper_is_named_and_the_advice_works(student):
    ada = student("04", "descent_one_step")
    ada.run(REVERSED.replace("my_", ""))
    assert "gradient has changed" in ada.warnings[0]
    step = "my_step = -0.2 * gradient(X, y, np.zeros(2))"
    result = ada.answer("descent_one_step", step)
    assert result.status == "not checked" and not ada.warnings
    ada.follow(result.message, until="descent_one_step")
    assert ada.answer("descent_one_step", step)


def test_a_reused_name_is_told_at_once_and_blames_no_right_answer(student):
    ada = student("10", "scaling_penguins")
    solution = ada.cell_with("scaling_penguins").source.rpartition("\n")[0]
    assert ada.answer("scaling_penguins", f"{solution}\nc0, c1, c2 = my_c")
    assert "c0 has changed" in ada.warnings[0]
    result = ada.answer("scaling_predict")
    assert result.status == "not checked" and "c0, c1, c2 = fast.coef" in result.message
    assert ada.answer("scaling_predict", "my_volume = 41.1")  # by another road
    ada.follow(result.message, until="scaling_predict")
    assert ada.answer("scaling_predict") and not ada.warnings


def test_a_lesson_cell_says_when_it_works_from_a_changed_variable(student):
    ada = student("06", "uncertainty_interval")
    code = "multiplier = stats.t.ppf(0.95, 8)\n"
    code += "my_interval = [-4.5 - multiplier * 2.3, -4.5 + multiplier * 2.3]"
    assert ada.answer("uncertainty_interval", code)
    assert "multiplier has changed" in ada.warnings[0]
    coverage = ada.cell_with("intervals cover the true slope").source
    ada.run(coverage)
    [warning] = ada.warnings
    ada.follow(warning, until="uncertainty_interval")
    ada.run(coverage)
    assert not ada.warnings and "948 of 1000" in ada.run.shown.stdout


def test_an_overwrite_is_told_even_if_its_cell_then_fails(student):
    ada = student("05", "matrix_build")
    with pytest.raises(KeyError):
        ada.answer("matrix_build", "X = penguins[['year']]\nmy_X = X['ones']")
    assert "X has changed" in ada.warnings[0]


def test_a_name_is_free_until_the_lesson_uses_it_and_a_table_may_gain_a_column(student):
    ada = student("01", "trees_height_slope")
    code = "trees['z'] = 1\nboth = tk.lm('Volume ~ Height', trees)\nmy_slope = both.coef['Height']"
    assert ada.answer("trees_height_slope", code).status == "wrong" and not ada.warnings


@pytest.mark.parametrize(
    ("cell", "printed"),
    [("{}\nmy_mean", False), ("{};", False), ("result = {}", False), ("print({})", True)],
)
def test_the_verdict_is_shown_and_saved_once_wherever_the_check_stands(student, cell, printed):
    ada = student("00", "start_mean_volume")
    check = ada.cell_with("start_mean_volume").source.rpartition("\n")[2]
    ada.run("my_mean = 30.2\n" + cell.format(check))
    assert "".join([*ada.shown, ada.run.shown.stdout]).count("Correct.") == 1
    assert ("Correct." in ada.run.shown.stdout) == printed
    [saved] = [each.metadata["teachkit"] for each in ada.run.shown.outputs if each.metadata]
    assert saved["status"] == "correct"


def test_each_choice_has_its_own_variable_and_a_comparison_is_no_answer(student):
    ada = student("02", "births_two_categories")
    choices = [
        c.source.split()[0] for c in ada.cells if has_tag(c, "answer") and "choice" in c.source
    ]
    assert len(set(choices)) == len(choices) > 1
    for variable in choices:
        name = ada.cell_with(f"{variable} =").source.split('check("')[1].partition('"')[0]
        assert ada.answer(name, f'{variable} == "d"').status == "not attempted"


def test_a_scratch_cell_that_failed_later_still_made_its_model(student):
    ada = student("01", "trees_log_model")
    with pytest.raises(KeyError):
        ada.run("fit = tk.lm('log(Volume) ~ log(Girth) + log(Height)', trees)\nfit.coef['x']")
    assert ada.answer("trees_log_model", "my_log_fit = fit")


def test_a_function_is_unfinished_only_if_it_has_a_blank(student):
    ada = student("04", "descent_gradient_function")
    start = "def my_gradient(X, y, beta):\n    "
    result = ada.answer("descent_gradient_function", start + "return X[..., 0.5]")
    assert result.status == "wrong" and "IndexError" in result.message
    unfinished = ada.answer("descent_gradient_function", start + "e = ...\n    return X.T @ e")
    assert unfinished.status == "not attempted"


def test_the_lesson_runs_to_its_end_past_an_answer_with_a_syntax_error(student):
    ada = student("04", "descent_first_cost")
    for cell in ada.cells[ada.cells.index(ada.cell_with("descent_first_cost")) :]:
        if has_tag(cell, "answer"):
            with contextlib.suppress(SyntaxError):
                ada.run(f"my = (\n{cell.source}")
        elif "my_gradient" in cell.source:
            assert "is not finished" in ada.run(cell.source).sentence
        elif "tk.explore" not in cell.source and "three_pictures(" not in cell.source:
            ada.run(cell.source)


def test_an_error_from_a_blank_earlier_answer_is_explained(student):
    ada = student("01", "trees_log_model")
    with pytest.raises(AttributeError):
        ada.answer("trees_percent_wider")
    assert "my_log_fit, which has no answer yet" in ada.warnings[0]


def test_the_working_is_read_when_the_answer_is_given_by_keyword(student):
    ada = student("01", "trees_rss")
    assert ada.run("a = both.rss\ntk.check('trees_rss', answer=a)").mistake == "read_off"


def test_a_table_may_gain_columns_but_nothing_may_gain_rows():
    assert agrees(fingerprint({"a": [1, 2], "b": [3, 4]}), fingerprint({"a": [1, 2]}))
    assert not agrees(fingerprint([[1, 2], [3, 4], [5, 6]]), fingerprint([[1, 2], [3, 4]]))
    assert not agrees(fingerprint([2.0, 1.0]), fingerprint([1.0, 2.0]))
    assert agrees(fingerprint([1 + 1e-12, float("nan")]), fingerprint([1, float("nan")]))
