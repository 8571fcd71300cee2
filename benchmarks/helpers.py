"""Gradient descent, dummies, random numbers, plots, the checker, starting up and the notebooks."""

import io
import subprocess
import sys
import time

import matplotlib
import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd
import statsmodels.api as sm
from nbclient import NotebookClient

import teachkit as tk
from benchmarks.models import Shape
from benchmarks.timing import R, duration, print_table, ratio, seconds
from teachkit.checking import by_name
from teachkit.datasets import shipped


def plain_loop(X, y, alpha, num_iters):
    """The lesson's loop, using each step's errors for both its cost and the next gradient."""
    beta, errors, history = np.zeros(X.shape[1]), -y, []
    for itr in range(1, num_iters + 1):
        beta = beta - alpha / len(y) * (X.T @ errors)
        errors = X @ beta - y
        history.append((itr, errors @ errors / (2 * len(y)), *beta))
    return pd.DataFrame(history)


def descent_row(n: int, p: int, steps: int) -> list[str]:
    rng = np.random.default_rng(n)
    X = np.column_stack([np.ones(n), rng.normal(size=(n, p - 1))])
    y = X.sum(axis=1) + rng.normal(size=n)
    history = tk.gradient_descent(X, y, 0.01, steps).history
    gap = np.abs(history.to_numpy() - plain_loop(X, y, 0.01, steps).to_numpy()).max()
    ours = seconds(lambda: tk.gradient_descent(X, y, 0.01, steps).history)
    target = 50 if steps >= 5_000 or n >= 100_000 else 0
    speed = ratio(seconds(lambda: plain_loop(X, y, 0.01, steps)) / ours, target)
    return [f"{n:,} × {p}", f"{steps:,}", duration(ours), speed, f"{gap:.0e}"]


def rendered(figure) -> None:
    figure.savefig(io.BytesIO(), format="png")
    plt.close(figure)


def small_jobs(r: R, n: int):
    formula, table = Shape(n, 2, "text").make()
    fit = tk.lm(formula, table)
    r.send(table)
    r.run(f"fit <- lm({formula}, d)")
    to_png = "png(tempfile(), 960, 740); {}; dev.off()".format
    jobs = {
        "dummy_code": (
            lambda: tk.dummy_code(table["g"]),
            "model.matrix(~g, d)",
            ("pandas", lambda: pd.get_dummies(table["g"], drop_first=True, dtype=float)),
        ),
        "RRandom, seeded rnorm": (lambda: tk.RRandom(1).rnorm(n), f"set.seed(1); rnorm({n})", None),
        "qq_plot to PNG": (
            lambda: rendered(tk.qq_plot(fit).figure),
            to_png("plot(fit, 2)"),
            ("statsmodels", lambda: rendered(sm.qqplot(fit.residuals, line="q"))),
        ),
        "plot_diagnostics to PNG": (
            lambda: rendered(tk.plot_diagnostics(fit)),
            to_png("par(mfrow = c(2, 2)); plot(fit)"),
            None,
        ),
    }
    for name, (job, r_code, peer) in jobs.items():
        ours = seconds(job)
        other = f"{ratio(seconds(peer[1]) / ours)} {peer[0]}" if peer else ""
        yield [name, f"{n:,}", duration(ours), ratio(r.seconds(r_code) / ours), other]


def whole_jobs():
    def new_process(code):
        return seconds(lambda: subprocess.run([sys.executable, "-c", code], check=True))

    data = f"import pandas; d = pandas.read_csv({str(shipped('data') / 'trees.csv')!r}); "
    ours = new_process(data + "import teachkit; str(teachkit.lm('Volume ~ Girth', d).summary())")
    peer = new_process(
        data
        + "import statsmodels.formula.api as f; str(f.ols('Volume ~ Girth', d).fit().summary())"
    )
    yield [
        "New process to first summary",
        f"{duration(ours)}, {ratio(peer / ours, 1.5)} statsmodels",
    ]

    first_checks = []
    for name, exercise in by_name().items():
        answer, start = exercise.answer_from(exercise.right), time.perf_counter()
        tk.check(name, answer)
        first_checks.append(time.perf_counter() - start)
    median, slowest = duration(np.median(first_checks)), duration(max(first_checks))
    yield ["First `check` of an exercise", f"{median} median, {slowest} slowest"]

    runs = {}
    for path in sorted(shipped("notebooks").glob("*.ipynb")):
        notebook, start = nbformat.read(path, as_version=4), time.perf_counter()
        NotebookClient(notebook, resources={"metadata": {"path": path.parent}}).execute()
        runs[path.stem[:2]] = time.perf_counter() - start
    yield ["Each notebook, new kernel", ", ".join(f"{k}: {duration(t)}" for k, t in runs.items())]


def main() -> None:
    matplotlib.use("agg")
    sizes = [(1_000, 2, 100), (31, 3, 5_000), (1_000, 2, 5_000), (1_000, 10, 50_000)]
    sizes += [(100_000, 2, 100), (100_000, 10, 1_000), (1_000_000, 5, 100)]
    headings = ["X", "Steps", "teachkit", "vs the numpy loop", "Largest difference"]
    print_table("Gradient descent with history", headings, (descent_row(*size) for size in sizes))
    with R() as r:
        rows = (row for n in (300, 100_000) for row in small_jobs(r, n))
        print_table("Other helpers", ["Job", "Rows", "teachkit", "vs R", "vs Python peer"], rows)
    print_table("Starting and checking", ["Job", "Time"], whole_jobs())


if __name__ == "__main__":
    main()
