"""`gradient_descent` against the loops that it stands in for, all keeping the same history."""

import numpy as np
import pandas as pd

import teachkit as tk
from benchmarks.timing import duration, print_table, ratio, seconds

SIZES = [(31, 3, 1_000), (1_000, 2, 1_000), (1_000, 10, 50_000)]
SIZES += [(100_000, 2, 500), (100_000, 10, 500), (1_000_000, 5, 500)]


def plain_loop(X, y, alpha, num_iters):
    """The loop as notebook 04 writes it."""
    beta, rows = np.zeros(X.shape[1]), []
    for itr in range(1, num_iters + 1):
        beta = beta - alpha * (X.T @ (X @ beta - y) / len(y))
        rows.append([itr, np.sum((X @ beta - y) ** 2) / (2 * len(y)), *beta])
    return pd.DataFrame(rows)


def tuned_loop(X, y, alpha, num_iters):
    """The same, using each step's errors for both its cost and the next gradient."""
    beta, errors, rows = np.zeros(X.shape[1]), -y, []
    for itr in range(1, num_iters + 1):
        beta = beta - alpha / len(y) * (X.T @ errors)
        errors = X @ beta - y
        rows.append((itr, errors @ errors / (2 * len(y)), *beta))
    return pd.DataFrame(rows)


def row(n: int, p: int, steps: int) -> list[str]:
    rng = np.random.default_rng(n)
    X = np.column_stack([np.ones(n), rng.normal(size=(n, p - 1))])
    job = X, X.sum(axis=1) + rng.normal(size=n), 0.01, steps
    gap = np.abs(tk.gradient_descent(*job).history.to_numpy() - tuned_loop(*job).to_numpy()).max()
    ours = seconds(lambda: tk.gradient_descent(*job))
    plain, tuned = seconds(lambda: plain_loop(*job)), seconds(lambda: tuned_loop(*job))
    speeds = [duration(ours), ratio(plain / ours), ratio(tuned / ours)]
    return [f"{n:,} × {p}", f"{steps:,}", *speeds, f"{gap:.0e}"]


if __name__ == "__main__":
    headings = ["X", "Steps", "teachkit", "vs the plain loop", "vs a tuned loop", "Largest gap"]
    print_table("Gradient descent with history", headings, (row(*size) for size in SIZES))
