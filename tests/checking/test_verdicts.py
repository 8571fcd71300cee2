"""Answers to the course's own exercises that were once judged wrongly, and their kinds."""

import time

import nbformat
import numpy as np
import pandas as pd
import pytest

import teachkit as tk
from teachkit.authoring.course import keys_of, own_course
from teachkit.authoring.editions import derive, has_tag
from teachkit.checking import functions
from teachkit.datasets import births

RACE = births()["race"]
GRADIENT = "def gradient(X, y, beta):\n    return X.T @ (X @ beta - y) / len(y)\n"
LOOP = """
def my_descent(X, y, alpha, num_iters):
    beta = np.zeros(X.shape[1])
    for _ in range(num_iters):
        beta = beta - alpha * gradient(X, y, beta)
    return beta
"""
CHECK_LOOP = 'tk.check("descent_loop_function", my_descent)'


def check_loop(code, **variables):
    variables |= {"np": np, "tk": tk}
    exec(code, variables)
    return eval(CHECK_LOOP, variables)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("interaction_slope", 27.7 - 46.6),
        ("matrix_prediction", -3629.6 + 37.6 * 180 + 5.8 * 40 + 390.1 - 376.1),
        ("births_race_dummies", pd.DataFrame({f"is_{x}": x == RACE for x in ("other", "black")})),
        ("births_race_dummies", pd.crosstab(RACE.index, RACE)[["black", "other"]]),
        ("births_race_dummies", pd.get_dummies(RACE, prefix="race").drop(columns="race_white")),
        ("births_race_differences", {"other": -297.4, "black": -383.0}),
        ("births_race_differences", {"race[T.other]": -297.4, "race[T.black]": -383.0}),
        ("births_race_differences", {"black": -383.0, "other": -297.4}.values()),
        ("descent_end", [2.034, 3.015]),
        ("descent_limit", np.complex128(0.25872)),
    ],
)
def test_a_right_method_is_correct(name, answer):
    assert str(tk.check(name, answer)) == "Correct."


@pytest.mark.parametrize(
    ("name", "answer", "mistake"),
    [
        ("descent_end", [2.0, 3.01], None),
        ("trees_percent_wider", (1.1**2 - 1) * 100, "cylinder"),
        ("start_mean_volume", tk.load("trees").head()["Volume"].mean(), "first_rows"),
        ("trees_rss", 13.6 - np.pi / 1e3, None),  # computed, so not 13.61 rounded
        ("trees_rss", 13.6, "divided_by_n"),
        ("exponent_t", (1.12 - 1) / 0.20, None),
        ("births_race_differences", {"other": -383.0, "black": -297.4}, "order"),
    ],
)
def test_a_wrong_answer_gets_no_diagnosis_but_its_own(name, answer, mistake):
    result = tk.check(name, answer)
    assert (result.status, result.mistake) == ("wrong", mistake)
    assert "bracket" not in result.message


def test_a_function_s_labels_count_and_its_trials_have_names():
    def by_name(column, reference):
        levels = sorted(set(column) - {reference})
        return pd.DataFrame({column.name + "_" + level: column == level for level in levels})

    def unnamed(column, reference):
        return pd.concat([column == level for level in sorted(set(column) - {reference})], axis=1)

    assert tk.check("births_dummy_function", by_name)
    assert tk.check("births_dummy_function", unnamed).mistake == "labels"


def test_an_inverse_is_told_why_solving_is_better():
    result = tk.check("matrix_solve", lambda X, y: np.linalg.inv(X.T @ X) @ X.T @ y)
    assert "np.linalg.solve" in result.message
    assert (
        str(tk.check("matrix_solve", lambda X, y: np.linalg.solve(X.T @ X, X.T @ y))) == "Correct."
    )


def test_a_fit_from_statsmodels(trees):
    formulas = pytest.importorskip("statsmodels.formula.api")
    right = formulas.ols("np.log(Volume) ~ np.log(Height) + np.log(Girth)", trees).fit()
    assert tk.check("trees_log_model", right)
    unlogged = formulas.ols("np.log(Volume) ~ Girth + Height", trees).fit()
    assert tk.check("trees_log_model", unlogged).mistake == "covariates_not_logged"


@pytest.mark.parametrize(
    ("old", "new", "mistake"),
    [
        ("alpha *", "alpha * 2 *", "alpha_doubled"),
        ("alpha *", "alpha / 2 *", "alpha_halved"),
        ("range(num_iters)", "range(num_iters + 1)", "num_iters_one_more"),
        ("beta - alpha", "-alpha", "step_replaces"),
        ("return beta", "return beta, [0.5] * 50", "several_results"),
        ("return beta", "return beta.round(3)", "rounded"),
        ("return beta", "return [0 * beta, beta]", "history"),
        ("return beta", "print(beta)", "no_return"),
    ],
)
def test_slips_in_the_loop_are_named(old, new, mistake):
    assert check_loop(GRADIENT + LOOP.replace(old, new)).mistake == mistake


def test_an_unknown_slip_shows_a_trial_that_can_be_worked_by_hand():
    result = check_loop(GRADIENT + LOOP.replace("return beta", "return beta + len(y)"))
    *arguments, yours, right = result.message.splitlines()[1:]
    trial = {name.strip(): eval(text) for name, text in (line.split("=") for line in arguments)}
    assert result.mistake is None and len(trial["y"]) <= 5
    expected = tk.gradient_descent(**trial).coef
    assert eval(right.removeprefix("It should give")[:-1]) == pytest.approx(list(expected), 1e-6)
    assert yours.startswith("Yours gives")


def test_a_loop_that_never_ends_is_stopped(monkeypatch):
    monkeypatch.setattr(functions, "MOST_SECONDS", 0.2)
    start = time.monotonic()
    result = check_loop(GRADIENT + LOOP.replace("for _ in range(num_iters)", "while 0 < num_iters"))
    assert result.mistake == "never_ends" and time.monotonic() - start < 30


@pytest.mark.parametrize(
    ("code", "variables", "named"),
    [
        (LOOP, {}, "defines gradient"),
        (LOOP.replace("gradient", "own_helper"), {}, "defines own_helper"),
        (GRADIENT + LOOP, {"len": 3}, "del len"),
        (LOOP.replace("gradient", "my_gradient"), {"my_gradient": ...}, "my_gradient"),
    ],
)
def test_a_right_function_in_a_broken_notebook_gets_no_verdict(code, variables, named):
    result = check_loop(code, **variables)
    assert result.status == "not checked" and named in result.message


@pytest.mark.parametrize("key", keys_of(own_course()).values(), ids=lambda key: key.notebook)
def test_after_a_restart_no_right_function_is_called_wrong(key):
    notebook = derive(nbformat.read(own_course() / f"{key.notebook}.ipynb", 4), "solved")
    first = next(cell.source for cell in notebook.cells if cell.cell_type == "code")
    imports = [line for line in first.splitlines() if line.startswith(("import ", "from "))]
    answers = [cell.source for cell in notebook.cells if has_tag(cell, "answer")]
    for exercise, answer in zip(key.exercises, answers, strict=True):
        if exercise.form.kind == "function":
            solution, _, check = answer.rpartition("\n")
            variables = {}
            exec("\n".join([*imports, solution]), variables)
            result = eval(check, variables)
            assert result or "Run the cell above that defines" in result.message, exercise.name


def test_a_size_typed_into_a_function_is_named_with_the_trials_shapes():
    result = check_loop(GRADIENT + LOOP.replace("X.shape[1]", "7"))
    assert result.mistake == "shapes" and "data of shape (" in result.message


def test_solving_is_not_handing_the_work_to_teachkit():
    assert tk.check("matrix_solve", lambda X, y: tk.ols(X, y).coef).mistake == "shortcut"


def test_a_wrong_model_does_not_pass_by_being_near():
    wool = pd.read_csv(own_course() / "data" / "Wool.csv")
    piece = {"len": 325, "amp": 8.5, "load": 42}
    for formula, right in [
        ("log(cycles) ~ len + amp + load", True),
        ("log(cycles) ~ log(len) + log(amp) + log(load)", False),
        ("log(cycles) ~ len + amp + log(load)", False),
    ]:
        ends = np.exp(tk.lm(formula, wool).predict(piece, interval="prediction").iloc[0, 1:])
        assert bool(tk.check("checking_wool_range", ends)) == right


@pytest.mark.parametrize(
    ("name", "answer", "said"),
    [
        ("checking_hills_misprint", [6.36, 11.9], "Correct."),
        ("checking_hills_misprint", [6.37, 11.86], "Correct."),
        ("checking_hills_misprint", [6.36, 12.00], "Not yet."),
        ("uncertainty_p_value", 0.085, "Not yet."),
        ("uncertainty_p_value", 0.087, "Not yet."),
        ("checking_bank_interval", [4.0, 6.9], "Not yet. That may be rounded too far."),
        ("checking_bank_interval", [4.03, 6.90], "Correct."),
        ("mending_pull_on_wind", [47, -0.1], "Not yet."),
        ("mending_pull_on_wind", [47, -0.072], "Correct."),
    ],
)
def test_each_number_is_judged_by_its_own_size(name, answer, said):
    verdict = repr(tk.check(name, answer))
    assert verdict == said if said == "Correct." else verdict.startswith(said)
