"""How `tk.check` reads an answer, whatever the exercise."""

import numpy as np
import pandas as pd
import pytest

import teachkit as tk
from teachkit.checking import by_name
from teachkit.checking.course_data import penguins_fit, trees_fit
from teachkit.checking.kinds import Choice, Function, Mistake, Model, Value

RSS = trees_fit().rss


@pytest.mark.parametrize(
    "answer",
    [RSS, 421.92, 422, np.float32(RSS), [RSS], np.array([[RSS]]), pd.Series({"rss": RSS})],
)
def test_rounding_and_containers(answer):
    assert tk.check("trees_rss", answer)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (300, "not the answer"),
        (400, "rounded too far"),
        (trees_fit().summary(), "whole summary"),
        (trees_fit().coef, "label in quotes"),
        (trees_fit().residuals ** 2, "add up the squares"),
        (423, "near"),
        ("421.92", "is text"),
        (None, "print"),
        ([1, 2], "2 numbers, but should give one number"),
        (np.nan, "NaN"),
        (trees_fit(), "whole model"),
        (trees_fit().residuals.sum, "Add ()"),
    ],
)
def test_a_stray_answer_is_explained(answer, message):
    result = tk.check("trees_rss", answer)
    assert result.status == "wrong" and message in result.message


class Hostile:
    def __getattr__(self, name):
        raise RuntimeError


ODD = [Hostile(), object, b"", {}, [], [[1], [1, 2]], 10**400, 1j, range(10**12), pd.NA, {1}, True]
ODD += [pd.DataFrame(), pd.DataFrame({"a": ["b"]}), np.zeros((2, 0, 3)), lambda *_: 1 / 0, 1e308]


def test_no_answer_raises_or_passes_by_accident():
    for name in by_name():
        assert tk.check(name, ...).status == "not attempted"
        assert {tk.check(name, answer).status for answer in ODD} == {"wrong"}, name


def test_a_misspelt_exercise():
    with pytest.raises(ValueError, match="Did you mean 'trees_rss'"):
        tk.check("tree_rss", 1)


def test_labelled_answers_go_by_name():
    exercise = Value("slopes", lambda: trees_fit().coef[1:])
    assert exercise.mark({"height": 0.339, "girth": 4.708})
    assert exercise.mark(trees_fit().coef)
    assert exercise.mark([4.71, 0.34])
    assert not exercise.mark({"Height": 4.708, "Girth": 0.339})


def test_a_model_may_be_written_any_way():
    exercise = Model("model", lambda: penguins_fit("body_mass_g ~ sex + island"))
    assert exercise.mark(penguins_fit("body_mass_g ~ 0 + island + sex"))
    assert "342 rows" in exercise.mark(penguins_fit("body_mass_g ~ island")).message
    assert "left of the ~" in exercise.mark(penguins_fit("year ~ sex + island")).message


def test_functions():
    exercise = Function(
        "mean",
        np.mean,
        [Mistake("sum", np.sum, "Divide.")],
        cases=lambda: [(np.array([1.0, 2, 6]),), (np.array([5.0, 7]),)],
    )

    def in_place(x):
        x /= len(x)
        return x.sum()

    def fails(x):
        raise KeyError("<script>$x$")

    assert exercise.mark(in_place) and exercise.mark(in_place)
    assert exercise.mark(sum).mistake == "sum"
    assert not exercise.mark(lambda x: 3.0)
    assert exercise.mark(lambda x: ...).status == "not attempted"
    assert "return" in exercise.mark(lambda x: None).message
    shown, saved = exercise.mark(fails)._repr_mimebundle_()
    assert "KeyError" in shown["text/plain"] and "&lt;script&gt;" in shown["text/html"]
    assert saved["teachkit"] == {
        "version": 1,
        "exercise": "mean",
        "status": "wrong",
        "mistake": None,
    }


def test_a_function_is_blamed_for_the_notebook_s_data_only_if_it_reads_some():
    def message(body):
        notebook = {"np": np, "x": np.ones(1000), "n": 1000, "T": 1}
        exec(f"def mine(X, y, beta): return {body}", notebook)
        return tk.check("descent_gradient_function", notebook["mine"]).message

    assert "takes 'x' from the notebook" in message("np.mean(x * y)")
    assert "takes 'n' from the notebook" in message("X.T @ (X @ beta) / n")
    own_slip = message("X.T @ X @ beta - y")
    assert "brackets" in own_slip and "notebook" not in own_slip


def test_a_pair_of_results_that_do_not_fit_together():
    assert "None" in tk.check("qq_points_function", lambda v: (v, v.sort())).message
    assert "10 values and 11 values" in tk.check("qq_points_function", lambda v: (v[1:], v)).message
    assert not tk.check("qq_points_function", lambda v: ([[1], [1, 2]], v))


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("trees_slope_per_metre", 0.34 / 0.3048),
        ("trees_percent_wider", 100 * (1.1**1.98 - 1)),
        ("trees_log_prediction", np.exp(-6.63) * 15**1.98 * 80**1.12),
    ],
)
def test_working_from_coefficients_with_two_decimals(name, answer):
    assert str(tk.check(name, answer)) == "Correct."


def test_choices():
    exercise = Choice("pick", "b", {"a": ("hasty", "Look again.")})
    assert exercise.mark(" (B) ")
    assert exercise.mark("a").mistake == "hasty"
    assert "'a' and 'b'" in exercise.mark("ab").message


def test_rounding_may_not_cost_more_than_two_percent():
    assert Value("near", lambda: 101.5).mark(100)
    assert not Value("far", lambda: 104.0).mark(100)
