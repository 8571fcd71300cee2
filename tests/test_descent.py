"""Gradient descent against the plain loop that the lesson writes."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import teachkit as tk
from teachkit.datasets import simulated

pytestmark = pytest.mark.filterwarnings("error")
X, Y = tk.model_matrix("~ x", simulated()).to_numpy(), simulated()["y"].to_numpy()


@given(st.integers(0, 10**6), st.integers(1, 40), st.integers(1, 5), st.floats(0.01, 1.3))
def test_every_step_is_the_loops(seed, n, p, share_of_limit):
    rng = np.random.default_rng(seed)
    X, y, beta = rng.normal(1, 2, (n, p)), rng.normal(size=n), rng.normal(size=p)
    X[:, -1] = X[:, 0] if seed % 3 == 0 else X[:, -1]
    limit = 2 / np.linalg.eigvalsh(X.T @ X / n).max()
    run = tk.gradient_descent(X, y, share_of_limit * limit, 60, start=beta)
    assert run.alpha_limit == pytest.approx(limit)
    for itr, row in enumerate(run.history.to_numpy(), start=1):
        beta = beta - run.alpha * X.T @ (X @ beta - y) / n
        np.testing.assert_allclose(row[:2], [itr, tk.cost(X, y, beta)], rtol=1e-9, atol=1e-12)
        np.testing.assert_allclose(row[2:], beta, atol=1e-9 * np.abs(beta).max())


@pytest.mark.parametrize(
    ("alpha", "steps", "status"),
    [
        (0.2, 100, "converged"),
        (0.02, 100, "converging"),
        (0.258, 100, "converging"),
        (0.26, 1, "diverging"),
        (0.5, 10_000, "diverging"),
        (1e308, 5, "diverging"),
    ],
)
def test_status(alpha, steps, status):
    run = tk.gradient_descent(X, Y, alpha, steps)
    assert (run.status, len(run.history)) == (status, steps)


@pytest.mark.parametrize("units", [1, 1e20])
def test_a_plateau_is_not_convergence(trees, units):
    X = tk.model_matrix("~ Girth + Height", trees) * [1, 1, units]
    run = tk.gradient_descent(X, trees["Volume"], 0.0003 / units**2, 10_000)
    assert run.history["cost"].iloc[-2] == pytest.approx(run.history["cost"].iloc[-1], rel=1e-5)
    assert run.status == "converging"
    assert list(run.coef.index) == list(X.columns)


def test_columns_and_integers_just_work():
    start = np.array([[1], [1]])
    run = tk.gradient_descent(X, Y[:, None], start=start, num_iters=3)
    assert run.history.equals(tk.gradient_descent(X, Y, start=[1.0, 1.0], num_iters=3).history)
    assert start.tolist() == [[1], [1]]
    assert tk.cost(X, Y[:, None], [[0], [0]]) == pytest.approx(37.596, abs=5e-4)


@pytest.mark.parametrize(("error", "status"), [(3e-6, "converging"), (3e-7, "converged")])
def test_converged_means_six_digits(error, status):
    start = tk.ols(X, Y).coef * [1 + error, 1]
    assert tk.gradient_descent(X, Y, 1e-6, 1, start=start).status == status


@pytest.mark.parametrize("batch_size", [None, 7, 1000, 5000])
@pytest.mark.parametrize("momentum", [0, 0.9])
def test_momentum_and_batches_are_the_loops(momentum, batch_size):
    run = tk.gradient_descent(X, Y, 0.02, 200, momentum=momentum, batch_size=batch_size, seed=3)
    rng, size = np.random.default_rng(3), min(batch_size or 1000, 1000)
    beta, step, left = np.zeros(2), 0, []
    for row in run.history.to_numpy():
        left = left if len(left) >= size else rng.permutation(1000)
        rows, left = left[:size], left[size:]
        step = momentum * step - 0.02 * X[rows].T @ (X[rows] @ beta - Y[rows]) / size
        beta = beta + step
        np.testing.assert_allclose(row[1:], [tk.cost(X, Y, beta), *beta], rtol=1e-9)


@pytest.mark.parametrize("momentum", [0.5, 0.9])
def test_the_limit_parts_runs_that_stay_from_runs_that_leave(momentum):
    def run(alpha):
        return tk.gradient_descent(X, Y, alpha, 4000, momentum=momentum)

    limit = run(0.01).alpha_limit
    below, above = run(limit / 1.01), run(limit * 1.01)
    assert below.status == "converged"
    assert above.status == "diverging" and not above.history["cost"].iloc[-1] < 1e12


def on_standardised_trees(**settings):
    trees = tk.load("trees")
    Z = tk.model_matrix("~ scale(Girth) + scale(Height)", trees)
    first_cost = tk.cost(Z, trees["Volume"], [0, 0, 0])
    return tk.gradient_descent(Z, trees["Volume"], num_iters=3000, **settings), first_cost


def test_mini_batches_that_blow_up_below_the_limit_are_diverging():
    run, first_cost = on_standardised_trees(alpha=1.44, batch_size=16, momentum=0.9)
    assert run.alpha < run.alpha_limit
    assert run.history["cost"].iloc[-1] > 1000 * first_cost
    assert run.status == "diverging"
    assert "the limit without mini-batches is" in repr(run)


@pytest.mark.parametrize(("batch_size", "momentum"), [(1, 0), (16, 0), (4, 0.5), (16, 0.9)])
def test_the_costs_of_mini_batches_bear_out_their_status(batch_size, momentum):
    statuses = set()
    for alpha in np.geomspace(0.05, 5, 6):
        run, first_cost = on_standardised_trees(
            alpha=alpha, batch_size=batch_size, momentum=momentum
        )
        fell = run.history["cost"].iloc[-1] < first_cost
        assert run.status == ("converging" if fell else "diverging")
        statuses.add(run.status)
    assert len(statuses) == 2


def test_jitter_from_a_start_at_the_best_fit_is_not_diverging():
    run = tk.gradient_descent(X, Y, 0.05, 200, start=tk.ols(X, Y).coef, batch_size=10)
    assert run.status == "converging"


def test_mini_batches_repeat_with_their_seed_and_never_claim_to_have_settled():
    one, again, other = (
        tk.gradient_descent(X, Y, 0.1, 500, batch_size=9, seed=s) for s in (1, 1, 2)
    )
    assert one.history.equals(again.history) and not one.history.equals(other.history)
    assert one.status == "converging"


@pytest.mark.parametrize("setting", [{"momentum": 1}, {"batch_size": 0}, {"seed": -1}])
def test_impossible_settings_are_named(setting):
    with pytest.raises(tk.InputError, match=f"{next(iter(setting))} must"):
        tk.gradient_descent(X, Y, **setting)
