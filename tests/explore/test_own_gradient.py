"""The gradient-descent explorer, moved by a student's own function."""

import sys

import numpy as np
import pytest
from drawn import with_ones, xy

import teachkit as tk
from teachkit.explore.parts import own_gradient


def right(X, y, beta):
    return X.T @ (X @ beta - y) / len(y)


def unfinished(X, y, beta):
    errors = ...
    return X.T @ errors / len(y)


def never_ends(X, y, beta):
    while True:
        try:
            beta = beta + 1
        except Exception:
            continue


def row_by_row(X, y, beta):
    return sum(X[i] * (X[i] @ beta - y[i]) for i in range(len(y))) / len(y)


def untidy(X, y, beta):
    print(beta)
    y -= X @ beta
    X *= -1
    beta[:] = 0
    return list(X.T @ y / len(y))


@pytest.fixture(scope="module")
def watch():

    table = tk.load("trees").assign(x=lambda d: (d["Girth"] - 12) / 3)
    return lambda function: tk.explore.gradient_descent("Volume ~ x", table, gradient=function)


def test_the_students_path_is_their_own_loop_under_the_same_controls(watch, trees):
    def squashed(X, y, beta):
        return np.tanh(right(X, y, beta))

    explorer = watch(squashed)
    explorer.set(num_iters=20, start_b0=10, start_b1=5)
    X, betas = with_ones((trees["Girth"] - 12) / 3), [np.array([10.0, 5])]
    for _ in range(20):
        betas.append(betas[-1] - explorer.values["alpha"] * squashed(X, trees["Volume"], betas[-1]))
    assert xy(explorer, "your path") == pytest.approx(np.array(betas))
    assert explorer.sentence.startswith("Your path strays at step 1: your gradient is (−1, −1),")


def test_a_right_gradient_is_right_at_every_rate_and_cannot_spoil_the_data(capsys):
    explorer = tk.explore.gradient_descent(gradient=untidy)
    for preset in explorer.presets.values():
        explorer.set(**preset)
        assert explorer.sentence.startswith("Your gradient takes the right path")
    assert xy(explorer, "your path")[:3] == pytest.approx(xy(explorer, "path")[:3])
    assert capsys.readouterr().out == ""


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda *given: -right(*given), "has the wrong sign, so it climbs out of the bowl"),
        (lambda *given: 31 * right(*given), "31 times the right size (is 1/n missing?)"),
        (lambda *given: 2 * right(*given), "which explodes"),
        (lambda *given: right(*given) / 2, "is 0.5 times the right size, so it acts like α ="),
        (lambda X, y, beta: X.T * (X @ beta - y), "has the shape (2, 31)"),
        (lambda X, y, beta: None, "gives nothing back"),
        (lambda X, y, beta: beta * np.nan, "your gradient is (NaN, NaN)"),
        (lambda X, y, beta: errors, "NameError: name 'errors' is not defined"),  # noqa: F821
        (lambda X, y, beta: [..., ..., ...], "is not finished"),
        (unfinished, "is not finished"),
        (..., "is not finished"),
    ],
)
def test_each_slip_is_named_and_the_sliders_stay_alive(watch, function, words):
    explorer = watch(function)
    assert words in explorer.sentence
    explorer.set(num_iters=3)
    assert len(xy(explorer, "path")) == 4
    assert words in explorer.sentence


def test_an_endless_loop_is_stopped_once_and_never_called_again(watch, monkeypatch):
    monkeypatch.setattr(own_gradient, "FOR_A_CALL", 0.05)
    tracer = sys.gettrace()
    explorer = watch(never_ends)
    monkeypatch.setattr(own_gradient, "guarded", None)  # so that another call would fail
    explorer.set(num_iters=3)
    assert "loop that never ends" in explorer.sentence
    assert sys.gettrace() is tracer


def test_a_slow_function_is_drawn_as_far_as_it_gets():
    explorer = tk.explore.gradient_descent(gradient=row_by_row, alpha=0.002, num_iters=10_000)
    assert "right path so far. It is slow, so only" in explorer.sentence


def test_calling_the_function_instead_of_naming_it_is_explained(watch):
    with pytest.raises(TypeError, match="no brackets"):
        watch(np.zeros(2))


def spin():
    while True:
        pass


def test_an_endless_loop_in_a_helper_is_stopped_too(monkeypatch):
    monkeypatch.setattr("teachkit.explore.parts.own_gradient.FOR_A_CALL", 0.05)
    assert "stopped" in tk.explore.gradient_descent(gradient=lambda X, y, beta: spin()).sentence
