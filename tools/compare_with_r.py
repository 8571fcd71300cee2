"""Fit random formulas in real R and in teachkit, and list the differences.

Usage: python -m tools.compare_with_r [--cases 500] [--seed 1] [--record]

--record stores the cases and R's answers in tests/r_reference/, so that the tests need no R.
Needs Debian's r-base-core, r-cran-jsonlite and r-cran-car, and the en_US.UTF-8 locale.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np
import pandas as pd

import teachkit as tk
from tools import random_cases

REFERENCE = Path(__file__).parent.parent / "tests" / "r_reference"
IN_ENGLISH = os.environ | {"LC_ALL": "en_US.UTF-8"}


def require_english_locale() -> None:
    """Stop at once without it: R would carry on, and put levels in another order."""
    command = ["Rscript", "-e", 'cat(sort(c("B", "a")))']
    order = subprocess.run(command, capture_output=True, text=True, env=IN_ENGLISH).stdout
    if order != "a B":
        sys.exit("R cannot use the en_US.UTF-8 locale. Install it, with locale-gen on Debian.")


def record(folder: Path, cases: int, seed: int) -> None:
    rng = random.Random(seed)
    tables = {f"table{i}": random_cases.table(rng) for i in range(max(1, cases // 15))}
    chosen = [
        {"table": rng.choice(list(tables)), "formula": random_cases.formula(rng)}
        for _ in range(cases)
    ]
    for case in chosen:
        case |= random_cases.options(rng, len(tables[case["table"]]["columns"]["y"]))
    job = json.dumps({"tables": tables, "cases": chosen}, ensure_ascii=False)
    (folder / "cases.json").write_text(job + "\n", encoding="utf-8")
    script = Path(__file__).with_name("record_r.R")
    command = ["Rscript", script, folder / "cases.json", folder / "answers.jsonl"]
    subprocess.run(command, check=True, env=IN_ENGLISH)


def recorded(folder: Path = REFERENCE) -> list[tuple[pd.DataFrame, dict]]:
    """Return each case's table with R's answer."""
    tables = {}
    job = json.loads((folder / "cases.json").read_text(encoding="utf-8"))
    for name, spec in job["tables"].items():
        tables[name] = table = pd.DataFrame(spec["columns"])
        for column, levels in spec["levels"].items():
            table[column] = pd.Categorical(table[column], levels)
    lines = (folder / "answers.jsonl").read_text(encoding="utf-8").splitlines()
    return [(tables[answer["table"]], answer) for answer in map(json.loads, lines)]


def differences(table: pd.DataFrame, answer: dict) -> list[str]:
    """Name whatever teachkit gives differently from R."""
    weights = None
    if answer.get("weights"):
        weights = [np.nan if weight < 0 else weight for weight in answer["weights"]]
    try:
        fit = tk.lm(answer["formula"], table, weights=weights)
    except ValueError as error:
        return [] if "error" in answer else [f"refused: {error}"]
    if "error" in answer:
        return [f"R refused: {answer['error']}"]
    wrong = []
    for name, values in _numbers(fit, table, answer).items():
        floor = 1e-9 if name == "dfbetas" else 0  # many of those are exactly 0 but for rounding
        if not _close(values, answer[name], floor):
            wrong.append(name)
    if answer["robust"] and fit.influence()["std_residual"].notna().all():
        robust = tk.lm(answer["formula"], table, weights=weights, se=answer["se"])
        wrong += _robust_differences(robust, answer["robust"])
    if list(fit.coef.index) != answer["names"] or list(tk.anova(fit).index) != answer["terms"]:
        wrong.append("names")
    if not _same_summary(fit, answer["summary"]):
        wrong.append("summary")
    return wrong


def _numbers(fit: tk.Fit, table: pd.DataFrame, answer: dict) -> dict:
    """Return each result that can be compared with R's, under the name that R's has."""
    numbers = {
        "coef": fit.coef,
        "confint": fit.confint(),
        "anova": tk.anova(fit),
        "vcov": fit.vcov.iloc[:, -1:],
    }
    if not re.search(r"mean\(|sd\(", answer["formula"]):  # R recomputes these on the new rows
        with warnings.catch_warnings(action="ignore"):
            numbers["prediction"] = fit.predict(table.loc[fit.rows], interval="prediction").head(4)
    if fit.df_residual > 0:
        numbers["criteria"] = [fit.aic, fit.bic]
    if fit.df_residual > 1:  # with fewer, R's studentised residuals are rounding noise
        numbers["influence"] = fit.influence().head(4)
        numbers["dfbetas"] = fit.dfbetas().head(4)
    if answer["type_2"] and fit.terms:
        numbers["type_2"] = tk.anova(fit, type=2).drop(columns="mean_sq")
    if answer["vif"] and fit.rank == len(fit.names) and fit.df_residual > 0:
        numbers["vif"] = tk.vif(fit)["vif"]
    return numbers


def _robust_differences(fit: tk.Fit, answer: dict) -> list[str]:
    wrong = []
    if not _close(fit.coef_table["std_error"].dropna(), answer["errors"]):
        wrong.append("robust errors")
    if answer["f"] and fit.terms:
        f_values = tk.anova(fit, type=2)["f_value"][:-1]
        if not _close(f_values, answer["f"]):
            wrong.append("robust tests")
    return wrong


def _same_summary(fit: tk.Fit, r_lines: list[str]) -> bool:
    """Compare the text from the residuals onwards."""
    summary = str(fit.summary())
    ours = summary[re.search("(Weighted )?Residuals:", summary).start() :].splitlines()
    theirs = "\n".join(line.rstrip() for line in r_lines).rstrip().split("\n")
    # Where it lists every residual, R prints the rounding noise of a row that is fitted exactly.
    lists_every_residual = 0 < fit.df_residual <= 5
    if lists_every_residual and (fit.residuals.abs() < 1e-9 * fit.sigma).any():
        return ours[3:] == theirs[3:]
    return ours == theirs


def _close(ours, theirs, floor=0.0) -> bool:
    ours, theirs = np.asarray(ours, float), np.asarray(theirs, float)
    ours = np.where(np.isinf(ours), np.nan, ours)  # JSON has no infinity
    noise = np.maximum(floor, 1e-13 * np.nanmax(np.abs(theirs), axis=0, initial=1e-15))
    return ours.shape == theirs.shape and np.allclose(ours, theirs, 1e-6, noise, equal_nan=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--record", action="store_true")
    arguments = parser.parse_args()
    require_english_locale()
    with tempfile.TemporaryDirectory() as scratch:
        folder = REFERENCE if arguments.record else Path(scratch)
        record(folder, arguments.cases, arguments.seed)
        cases = recorded(folder)
    failed = 0
    for table, answer in cases:
        if wrong := differences(table, answer):
            print(f"{answer['table']}: {answer['formula']}\n    {', '.join(wrong)}")
            failed += 1
    print(f"{len(cases) - failed} of {len(cases)} formulas agree with R")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
