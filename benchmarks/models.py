"""Fitting, and what is done with a fit, against R and statsmodels."""

import tracemalloc
import warnings
from typing import NamedTuple

import numpy as np
import pandas as pd
import patsy
import statsmodels.api as sm
import statsmodels.formula.api as smf
from statsmodels.stats.outliers_influence import variance_inflation_factor

import teachkit as tk
from benchmarks.timing import R, duration, print_table, ratio, seconds


class Shape(NamedTuple):
    rows: int
    numbers: int
    factors: str = ""  # "text" or "Categorical": two of them, with 4 and 7 levels
    missing: bool = False

    def __str__(self) -> str:
        parts = [f"{self.rows:,} rows", f"{self.numbers} numbers"]
        if self.factors:
            parts.append(f"2 {self.factors} factors")
        if self.missing:
            parts.append("missing")
        return ", ".join(parts)

    def make(self) -> tuple[str, pd.DataFrame]:
        rng = np.random.default_rng(self.rows)
        n = self.rows
        table = pd.DataFrame({f"x{j}": rng.normal(10 * j, 3, n) for j in range(self.numbers)})
        y = table.sum(axis=1) + rng.normal(0, 5, n)
        for name, levels in [("f", 4), ("g", 7)] if self.factors else []:
            labels = np.array([f"level{k:02}" for k in range(levels)], dtype=object)
            column = pd.Series(labels[rng.permutation(n) % levels], dtype="str")
            table[name] = column if self.factors == "text" else column.astype("category")
        if self.missing:
            table.loc[rng.choice(n, n // 20, replace=False), "x0"] = np.nan
        return "y ~ " + " + ".join(table.columns), table.assign(y=y)


FIT_SHAPES = [
    Shape(30, 2),
    Shape(333, 2, "text", missing=True),
    Shape(1_000, 5, "Categorical"),
    Shape(10_000, 5, "text"),
    Shape(10_000, 200),
    Shape(100_000, 40, "Categorical", missing=True),
    Shape(1_000_000, 2),
    Shape(1_000_000, 8, "text", missing=True),
    Shape(1_000_000, 8, "Categorical"),
]
METHOD_SHAPES = [Shape(30, 2), Shape(10_000, 5, "text"), Shape(1_000_000, 8, "Categorical")]


def summaries(r: R):
    for shape in FIT_SHAPES:
        yield summary_row(r, shape)


def summary_row(r: R, shape: Shape) -> list[str]:
    formula, table = shape.make()
    r.send(table)

    ours = seconds(lambda: str(tk.lm(formula, table).summary()))
    in_r = r.seconds(f"print(summary(lm({formula}, d)))")
    statsmodels = seconds(lambda: str(smf.ols(formula, table).fit().summary(slim=True)))
    return [str(shape), duration(ours), ratio(in_r / ours), ratio(statsmodels / ours)]


def method_rows(r: R, shape: Shape):
    formula, table = shape.make()
    r.send(table)
    r.run(f"fit <- lm({formula}, d); small <- lm(y ~ x0, d)")
    fit, small = tk.lm(formula, table), tk.lm("y ~ x0", table)
    peer, peer_small = smf.ols(formula, table).fit(), smf.ols("y ~ x0", table).fit()

    def peer_influence():
        # Its leave-one-out residuals refit once for each row, so they are left out.
        found = peer.get_influence()
        return found.hat_matrix_diag, found.resid_studentized_internal, found.cooks_distance

    jobs = {
        "predict with intervals": (
            lambda: fit.predict(table, interval="prediction"),
            'predict(fit, d, interval = "prediction")',
            lambda: peer.get_prediction(table).conf_int(obs=True),
        ),
        "influence": (
            fit.influence,
            "i <- lm.influence(fit, FALSE); rstandard(fit, i); rstudent(fit, i); "
            "cooks.distance(fit, i)",
            peer_influence,
        ),
        "anova": (lambda: tk.anova(fit), "anova(fit)", lambda: sm.stats.anova_lm(peer)),
        "anova, nested": (
            lambda: tk.anova(small, fit),
            "anova(small, fit)",
            lambda: sm.stats.anova_lm(peer_small, peer),
        ),
        "model_matrix": (
            lambda: tk.model_matrix(formula, table),
            f"model.matrix({formula}, d)",
            lambda: patsy.dmatrices(formula, table),
        ),
        "vif": (
            lambda: tk.vif(fit),
            "car::vif(fit)",
            lambda: [variance_inflation_factor(peer.model.exog, j) for j in range(1, fit.rank)],
        ),
    }
    for name, (job, r_code, peer_job) in jobs.items():
        ours = seconds(job)
        in_r = ratio(r.seconds(r_code) / ours)
        too_slow = name == "vif" and shape.rows > 100_000  # minutes
        in_statsmodels = "not run" if too_slow else ratio(seconds(peer_job) / ours)
        yield [name, f"{shape.rows:,}", duration(ours), in_r, in_statsmodels]


def growth_row(shape: Shape) -> list[str]:
    def measure(formula, table):
        tracemalloc.start()
        fit = tk.lm(formula, table)
        fit.summary()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return seconds(lambda: tk.lm(formula, table).summary()), peak, fit.X.nbytes

    small_time, small_peak, _ = measure(*shape._replace(rows=shape.rows // 10).make())
    time_taken, peak, matrix = measure(*shape.make())
    memory = f"{peak / matrix:.2f}x"
    return [str(shape), memory, ratio(time_taken / small_time), ratio(peak / small_peak)]


def main() -> None:
    warnings.simplefilter("ignore")
    with R() as r:
        headings = ["Table", "teachkit", "vs R", "vs statsmodels"]
        print_table("Formula to printed summary", headings, summaries(r))
        headings = ["Job", "Rows", "teachkit", "vs R", "vs statsmodels"]
        rows = (row for shape in METHOD_SHAPES for row in method_rows(r, shape))
        print_table("Using a fit", headings, rows)
    headings = ["Table", "Peak memory / X", "Time / a tenth the rows", "Memory / a tenth the rows"]
    print_table("Memory and growth", headings, map(growth_row, FIT_SHAPES[-3:]))


if __name__ == "__main__":
    main()
