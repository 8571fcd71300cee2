"""Dummies, random numbers, plots, the checker and starting up."""

import io
import subprocess
import sys

import matplotlib
import matplotlib.pyplot as plt
import pandas as pd
import statsmodels.api as sm

import teachkit as tk
from benchmarks.models import Shape
from benchmarks.timing import R, duration, print_table, ratio, seconds
from teachkit.datasets import shipped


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
        f"{duration(ours)}, {ratio(peer / ours)} statsmodels",
    ]

    first = new_process("import teachkit as tk; assert tk.check('trees_rss', 421.92)")
    later = seconds(lambda: tk.check("trees_rss", 524.3))
    yield ["`check`", f"{duration(first)} in a new process, then {duration(later)}"]


def main() -> None:
    matplotlib.use("agg")
    with R() as r:
        rows = (row for n in (300, 100_000) for row in small_jobs(r, n))
        print_table("Other helpers", ["Job", "Rows", "teachkit", "vs R", "vs Python peer"], rows)
    print_table("Starting and checking", ["Job", "Time"], whole_jobs())


if __name__ == "__main__":
    main()
