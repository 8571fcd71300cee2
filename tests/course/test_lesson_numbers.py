"""The numbers that the course must reproduce to every digit, computed and in the notebooks."""

import re
from decimal import Decimal

import nbformat
import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import stats

import teachkit as tk
from teachkit.datasets import births, shipped, simulated
from tests.course.prose import numbers_in

PENGUINS_FORMULA = "body_mass_g ~ flipper_length_mm + bill_length_mm + sex + island"


def trees(formula="Volume ~ Girth + Height"):
    return tk.lm(formula, tk.load("trees"))


def smoking():
    return tk.lm("bwt_grams ~ mother_smokes", births())


def penguins(formula=PENGUINS_FORMULA):
    return tk.lm(formula, tk.load("penguins"))


def table_of(fit):
    interleaved = fit.coef_table[["estimate", "std_error"]].to_numpy().ravel()
    overall = fit.sigma, fit.df_residual, fit.r_squared, fit.adj_r_squared, fit.f_statistic
    return [*interleaved, *overall]


def last_steps():
    x, y = simulated().to_numpy().T
    run = tk.gradient_descent(np.column_stack([np.ones(len(x)), x]), y, alpha=0.2, num_iters=100)
    return run.history.set_index("itr").loc[95:100].to_numpy().ravel()


def weights():
    bwt = tk.load("birthwt")["bwt"]
    return [*bwt.quantile([0, 0.25, 0.5]), bwt.mean(), *bwt.quantile([0.75, 1])]


def two_lengths():
    fit = penguins("body_mass_g ~ bill_length_mm + flipper_length_mm")
    return [fit.nobs, *fit.y[:5]]


def column_counts():
    formulas = [
        PENGUINS_FORMULA.removesuffix(" + island"),
        PENGUINS_FORMULA,
    ]
    return [tk.model_matrix(formula, tk.load("penguins")).shape[1] for formula in formulas]


def savings(formula="sr ~ pop15 + pop75 + dpi + ddpi"):
    table = pd.read_csv(shipped("notebooks") / "data" / "LifeCycleSavings.csv", index_col=0)
    return tk.lm(formula, table)


def savings_anova():
    fit = savings()
    sums = fit.explained_ss, fit.rss, fit.explained_ss + fit.rss
    return [*sums, fit.f_statistic, fit.df_model, fit.df_residual]


def savings_cases():
    cases = savings().influence()
    zambia = cases.loc["Zambia", "student_residual"]
    bonferroni = len(cases) * 2 * stats.t.sf(zambia, savings().df_residual - 1)
    return [cases["leverage"].sum(), cases.loc["Libya", "leverage"], zambia, bonferroni]


def savings_hypotheses():
    fit = savings()
    same_slope = tk.anova(savings("sr ~ I(pop15 + pop75) + dpi + ddpi"), fit)["f_value"].iloc[1]
    estimate, std_error = fit.coef_table.loc["ddpi", ["estimate", "std_error"]]
    return [same_slope, ((estimate - 0.5) / std_error) ** 2]


def box_cox():
    """Dividing the response by its geometric mean does the work of the notebook's Jacobian."""
    fit, powers = trees(), np.arange(1, 1000) / 1000
    scaled = fit.y / stats.gmean(fit.y)
    rss = np.array([tk.ols(fit.X, stats.boxcox(scaled, power)).rss for power in powers])
    inside = powers[fit.nobs * np.log(rss / rss.min()) <= stats.chi2.ppf(0.95, 1)]
    return [powers[rss.argmin()], inside.min(), inside.max()]


def logistic():
    fit = smf.logit("low ~ lwt + smoke", tk.load("birthwt")).fit(disp=False)
    return [*np.column_stack([fit.params, fit.bse]).ravel(), -2 * fit.llf]


BIRD = {"flipper_length_mm": 180, "bill_length_mm": 40, "sex": "male", "island": "Dream"}
LESSONS = [
    (
        "01",
        lambda: table_of(trees("Volume ~ Girth")),
        "-36.9435 3.3651 5.0659 0.2474 4.252 29 0.9353 0.9331 419.4",
    ),
    (
        "01",
        lambda: table_of(trees()),
        "-57.9877 8.6382 4.7082 0.2643 0.3393 0.1302 3.882 28 0.948 0.9442 255",
    ),
    (
        "01",
        lambda: table_of(trees("log(Volume) ~ log(Girth) + log(Height)")),
        "-6.63162 0.79979 1.98265 0.07501 1.11712 0.20444 0.08139 28 0.9777 0.9761 613.2",
    ),
    ("01", lambda: [trees("Volume ~ Girth").rss, trees().rss], "524.3 421.92"),
    ("01", lambda: [trees().coef_table.loc["Height", "p_value"]], "0.0145"),
    ("02", lambda: tk.load("birthwt").index[:6], "85 86 87 88 89 91"),
    ("02", weights, "709 2414 2977 2945 3487 4990"),
    (
        "02",
        lambda: table_of(smoking()),
        "3055.70 66.93 -283.78 106.97 717.8 187 0.03627 0.03112 7.038",
    ),
    ("02", lambda: [smoking().coef_table.loc["mother_smokesYes", "p_value"]], "0.00867"),
    (
        "03",
        lambda: smoking().residuals.quantile([0, 0.25, 0.5, 0.75, 1]),
        "-2062.9 -475.9 34.3 545.1 1934.3",
    ),
    ("04", last_steps, "0.5275707 2.034285 3.014512 " * 6),
    ("05", two_lengths, "342 3750 3800 3250 3450 3650"),
    ("05", column_counts, "4 6"),
    (
        "05",
        lambda: penguins().coef,
        "-3629.562552 37.637788 5.808086 390.055414 -376.124225 -288.380366",
    ),
    (
        "05",
        lambda: [penguins().coef["flipper_length_mm"], *penguins().predict(BIRD)],
        "37.6 3391.494",
    ),
    ("13", savings_anova, "332.9 650.7 983.6 5.756 4 45"),
    ("13", lambda: [6 - savings().aic / 2, savings().aic], "-135.098 282.196"),
    ("13", savings_cases, "5.000 0.531 2.854 0.328"),
    ("13", savings_hypotheses, "1.585 0.212"),
    ("13", box_cox, "0.307 0.118 0.492"),
    ("14", logistic, "0.6220 0.7959 -0.013324 0.006090 0.6767 0.3247 224.34"),
]


def rounds_to(value, text):
    return np.abs(value - float(text)) <= 0.5 * 10.0 ** Decimal(text).as_tuple().exponent


@pytest.mark.parametrize(("notebook", "compute", "expected"), LESSONS)
def test_computed_and_shown(notebook, compute, expected):
    [path] = shipped("notebooks").glob(f"{notebook}_*.ipynb")
    cells = nbformat.read(path, as_version=4).cells
    for cell in cells:
        cell.source = ""  # only outputs count
    shown = np.array(numbers_in(cells))
    for value, text in zip(compute(), expected.split(), strict=True):
        assert rounds_to(value, text), (value, text)
        assert rounds_to(shown, text).any(), f"notebook {notebook} does not show {text}"


def test_dummy_names():
    assert re.findall(r"sex\w+|island\w+", " ".join(penguins().coef.index)) == [
        "sexmale",
        "islandDream",
        "islandTorgersen",
    ]
