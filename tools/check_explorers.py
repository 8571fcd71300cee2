"""Run every explorer on real tables from R's packages, and check each sentence against the table.

    python tools/check_explorers.py [EXPLORER ...]

It needs Rscript, with MASS and carData. Each explorer is taken to its presets and to both ends of
every control, and what it says is worked out again by refitting or by a plain loop.
"""

import io
import re
import subprocess
import sys
import warnings

import numpy as np
import pandas as pd
from tqdm import tqdm

import teachkit as tk
from teachkit.explore.live.controls import stops_of

# Each table's response, two numeric covariates, and a grouping.
TABLES = {
    "mtcars": ("mpg", "wt", "am", "cyl"),
    "airquality": ("Ozone", "Temp", "Wind", "Month"),
    "anscombe": ("y4", "x4", "x1", "x1 > 8"),
    "state.x77": ("Life.Exp", "Murder", "Income", "Frost > 100"),
    "iris": ("Sepal.Length", "Sepal.Width", "Petal.Length", "Species"),
    "swiss": ("Fertility", "Education", "Catholic", "Catholic > 50"),
    "longley": ("Year", "GNP", "Population", "Unemployed > 300"),
    "stackloss": ("stack.loss", "Air.Flow", "Water.Temp", "Air.Flow > 60"),
    "LifeCycleSavings": ("sr", "pop15", "dpi", "pop75 > 2"),
    "ChickWeight": ("weight", "Time", "Chick", "Diet"),
    "quakes": ("stations", "mag", "depth", "long > 175"),
    "Boston": ("medv", "crim", "chas", "chas"),
    "Cars93": ("Price", "Horsepower", "Luggage.room", "Type"),
    "cats": ("Hwt", "Bwt", "I(Bwt^2)", "Sex"),
    "hills": ("time", "dist", "climb", "dist > 6"),
    "Prestige": ("prestige", "income", "education", "type"),
    "Duncan": ("prestige", "income", "education", "type"),
    "Davis": ("weight", "height", "repwt", "sex"),
    "Salaries": ("salary", "yrs.service", "yrs.since.phd", "rank"),
    "UN": ("infantMortality", "ppgdp", "fertility", "group"),
}
FIGURE = r"(−?\d[\d,]*(?:\.\d+)?(?:e[−+]\d+)?)"


def says(sentence, pattern, *expected):
    """Require each # in the pattern to be its expected value, to the digits that are shown."""
    found = re.search(pattern.replace("#", FIGURE), sentence)
    assert found, f"no {pattern!r}"
    for text, value in zip(found.groups(), expected, strict=True):
        text = text.replace("−", "-").replace(",", "")
        digits, _, power = text.partition("e")
        last_place = 10.0 ** (int(power or 0) - len(digits.partition(".")[2]))
        assert abs(float(text) - value) <= 0.51 * last_place + 1e-6 * abs(value), (text, value)


def solve(X, y):
    return np.linalg.lstsq(X, y)[0]


def loop(X, y, alpha, num_iters, beta):
    curvature, pull = X.T @ X / len(y), X.T @ y / len(y)
    for _ in range(num_iters):
        beta = beta - alpha * (curvature @ beta - pull)
    return beta


def plane(said, fit, level, slope1, slope2, angle):
    intercept = level - fit.X[:, 1:].mean(axis=0) @ (slope1, slope2)
    rss = np.sum((fit.y - fit.X @ (intercept, slope1, slope2)) ** 2)
    says(said, "RSS (?:is|below) #.* = #", rss, intercept)
    assert said.startswith("Least squares") == np.isclose(rss, fit.rss, rtol=1e-9)


def coding(said, fit, coding, reference):
    group = fit.X[:, 1:] @ np.arange(1, fit.rank)
    if coding == "Reference level":
        says(said, "intercept, #", fit.y[group == reference].mean())
    if coding == "Integer codes":
        codes = np.where(group == reference, 1, group + 1 + (group < reference))
        says(said, "step of #", np.polyfit(codes, fit.y, 1)[0])


def qq(said, fit, residuals, **_):
    assert "simulated" in said
    if residuals:
        says(said, "real: the model's # residuals", fit.influence()["std_residual"].count())


def influence(said, fit, x, y, row):
    # The points are adjusted to the other covariates of the row that the explorer opens on.
    if fit.rank > 2:
        first = fit.influence()["cooks_distance"].fillna(np.inf).argmax()
        y -= (fit.X[first, 2] - fit.X[row, 2]) * fit.coef.iloc[2]
    X, response = fit.X.copy(), fit.y.copy()
    X[row, 1], response[row] = x, y
    others = np.delete(X, row, axis=0), np.delete(response, row)
    if np.linalg.matrix_rank(X) < fit.rank:
        assert "cannot give a slope" in said
    elif np.linalg.matrix_rank(others[0]) < fit.rank:
        says(said, "Leverage 1.* It alone sets the slope, #", solve(X, response)[1])
    else:
        coef, without, h = solve(X, response), solve(*others), X[row] @ np.linalg.pinv(X)[:, row]
        variance = np.sum((response - X @ coef) ** 2) / fit.df_residual
        residual = (y - X[row] @ coef) / np.sqrt(variance * (1 - h))
        cook = np.sum((X @ (coef - without)) ** 2) / (fit.rank * variance)
        says(said, "leverage # and standardised residual # .* of #", h, residual, cook)
        says(said, "slope is # with the point and #", coef[1], without[1])
        sigma = np.sqrt(np.sum((others[1] - others[0] @ without) ** 2) / (fit.df_residual - 1))
        pull = abs(coef[1] - without[1]) / (sigma * np.linalg.norm(np.linalg.pinv(X)[1]))
        says(said, ": # standard errors apart", pull)
        assert said.startswith("Influential") == (cook > 0.5 or pull > 1)
        assert pull <= 0.25 or not re.search("little pull|near the line|ordinary", said)


def descent_verdict(said, X, alpha, end, best):
    limit = 2 / np.linalg.eigvalsh(X.T @ X / len(X)).max()
    assert said.startswith("Diverging") == (alpha > limit)
    says(said, "(?:limit of|α under) #", limit)
    if said.startswith("Converged"):
        assert np.allclose(end, best, rtol=1e-5)
    if said.startswith(("Zigzagging", "Descending")):
        assert said.startswith("Zigzagging") == (alpha > limit / 2)


def gradient_descent(said, fit, alpha, num_iters, **start):
    end = loop(fit.X, fit.y, alpha, num_iters, np.array([*start.values()]))
    descent_verdict(said, fit.X, alpha, end, fit.coef)
    if np.abs(end).max() < 1e290:
        says(said, "b0 = # and b1 = #", *end)


def scaling(said, fit, alpha, num_iters, columns):
    X = fit.X.copy()
    if columns != "Raw":
        X[:, 1:] -= X[:, 1:].mean(axis=0)
    if columns == "Standardised":
        X[:, 1:] /= X[:, 1:].std(axis=0, ddof=1)
    end = loop(X, fit.y, alpha, num_iters, np.zeros(fit.rank))
    descent_verdict(said, X, alpha, end, solve(X, fit.y))
    if not said.startswith(("Diverging", "One step")):
        shares = solve(fit.X, X @ end) / fit.coef.to_numpy()
        off = 100 * np.abs(shares - 1)
        if off.max() < 0.01:
            assert "every coefficient is within 0.01%" in said
        else:
            says(said, "is #% from", off.max())
            assert ("wrong sign" in said) == (shares.min() < 0)


def optimisers(said, fit, alpha, momentum, batch_size, num_iters, **start):
    options = [{}, {"momentum": momentum}, {"batch_size": batch_size}]
    for report, option in zip(said.split(". ")[:3], options, strict=True):
        run = tk.gradient_descent(fit.X, fit.y, alpha, num_iters, [*start.values()], **option)
        excess = 100 * (run.history["cost"] / (fit.rss / 2 / fit.nobs) - 1)
        if "diverges" in report or "blown up" in report:
            assert run.status == "diverging"
        elif "within" in report:
            since = int(re.findall(r"since step (\d+)", report)[0])
            assert excess[max(since - 1, 0) :].max() <= 1
        else:
            says(report, "is #% above", excess.iloc[-1])


def prediction(said, fit, **case):
    with warnings.catch_warnings(record=True, action="always") as doubts:
        mean, one = (fit.predict(case, kind).iloc[0] for kind in ("confidence", "prediction"))
    says(said, r": #\. .* is # to # .* and # to #", *mean, *one.iloc[1:])
    assert not doubts or str(doubts[0].message) in said
    assert not re.search(rf" {FIGURE} to \1 for", said)


def holding_constant(said, fit, percent, axes):
    rest, pair = np.delete(fit.X, 1, axis=1), np.column_stack([fit.X[:, 1], fit.y])
    taken_from = [1, 1] if axes == "Both axes" else [0, 1]
    pair -= rest @ solve(rest, pair) * taken_from * percent / 100
    says(said, r"slope of \S+ is #", np.polyfit(*pair.T, 1)[0])


def sampling(said, fit, **_):
    says(said, r"true slope of \S+, #", fit.coef.iloc[1])
    assert int(said.split()[0]) >= 85


def uncertainty(said, fit, **_):
    says(said, "the true #", fit.coef.iloc[1])


def bootstrap(said, fit, resamples):
    rng = tk.RRandom(1)
    drawn = [rng.sample(np.arange(fit.nobs), replace=True) for _ in range(resamples)]
    says(said, "leaves out # of", fit.nobs - len(set(drawn[-1])))
    usable = [rows for rows in drawn if np.linalg.matrix_rank(fit.X[rows]) == fit.rank]
    if len(usable) >= 100:
        middle = np.quantile([solve(fit.X[r], fit.y[r])[-1] for r in usable], [0.025, 0.975])
        says(said, "from # to #; .* # to #", *middle, *fit.confint().iloc[-1])


ONE, TWO, ALL = "{0} ~ {1}", "{0} ~ {1} + {2}", "{0} ~ {1} + {2} + factor({3})"
TRIALS = [
    *((check, ONE) for check in (influence, gradient_descent, optimisers, uncertainty)),
    *((check, TWO) for check in (plane, influence, scaling, holding_constant, sampling, bootstrap)),
    *((check, ALL) for check in (qq, prediction)),
    (coding, "{0} ~ factor({3})"),
]


def r_table(name):
    code = f"library(MASS); library(carData); write.csv(data.frame({name}), row.names = FALSE)"
    return pd.read_csv(io.BytesIO(subprocess.check_output(["Rscript", "-e", code])))


def settings(explorer):
    ends = [{name: stops_of(c)[end]} for name, c in explorer.controls.items() for end in (0, -1)]
    return [*explorer.presets.values(), *ends]


def main(chosen):
    checked, untrue = 0, 0
    for name, columns in tqdm(TABLES.items(), disable=None):
        table = r_table(name)
        for check, formula in TRIALS:
            if chosen and check.__name__ not in chosen:
                continue
            formula = formula.format(*columns)
            try:
                explorer = getattr(tk.explore, check.__name__)(formula, table)
            except tk.InputError as error:
                tqdm.write(f"{name}, {check.__name__}: refused. {error}")
                continue
            fit = tk.lm(formula, table)
            for values in settings(explorer):
                explorer.set(**explorer.presets["Reset"])
                explorer.set(**values)
                checked += 1
                try:
                    with np.errstate(all="ignore"):
                        check(explorer.sentence, fit, **explorer.values)
                except AssertionError as error:
                    untrue += 1
                    tqdm.write(f"{name}, {explorer.values}: {explorer.sentence}\n    {error!r}")
    print(f"{checked:,} sentences on {len(TABLES)} tables: {untrue} untrue.")
    return bool(untrue)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
