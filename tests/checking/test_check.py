"""How `tk.check` reads an answer, whatever the exercise."""

import numpy as np
import pandas as pd
import pytest

import teachkit as tk
from teachkit.authoring.course import keys_of, own_course
from tests.lessons import kernel

FIT = tk.lm("Volume ~ Girth + Height", tk.load("trees"))
RSS = FIT.rss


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
        (FIT.summary(), "whole summary"),
        (FIT.coef, "label in square brackets"),
        (FIT.residuals**2, "Add them up"),
        (423, "near"),
        ("421.92", "is text"),
        (None, "print"),
        ([1, 2], "2 numbers, but should give one number"),
        (np.nan, "NaN"),
        (FIT, "whole model"),
        (FIT.residuals.sum, "Add ()"),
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
    for name in (each.name for key in keys_of(own_course()).values() for each in key.exercises):
        assert tk.check(name, ...).status == "not attempted"
        assert {tk.check(name, answer).status for answer in ODD} == {"wrong"}, name


def test_a_misspelt_exercise():
    with pytest.raises(ValueError, match="Did you mean 'trees_rss'"):
        tk.check("tree_rss", 1)


def test_a_function_is_blamed_for_the_notebook_s_data_only_if_it_reads_some():
    def message(body):
        with kernel() as run:
            run("import numpy as np, teachkit as tk\nx, n, T = np.ones(1000), 1000, 1")
            run(f"def mine(X, y, beta): return {body}")
            return run('tk.check("descent_gradient_function", mine)').message

    assert "takes 'x' from the notebook" in message("np.mean(x * y)")
    assert "takes 'n' from the notebook" in message("X.T @ (X @ beta) / n")
    own_slip = message("X.T @ (X @ beta + y**2) / len(y)")
    assert "by hand" in own_slip and "notebook" not in own_slip


def test_a_pair_of_results_that_do_not_fit_together():
    assert "None" in tk.check("qq_points_function", lambda v: (v, v.sort())).message
    assert "3 values and 4 values" in tk.check("qq_points_function", lambda v: (v[1:], v)).message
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
