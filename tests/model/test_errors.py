"""Each error names its cause and a fix, and shows none of teachkit's inner frames."""

import re

import numpy as np
import pandas as pd
import pytest

import teachkit as tk

P, T = tk.load("penguins"), tk.load("trees")
FIT = tk.lm("body_mass_g ~ flipper_length_mm + island", P)
X, Y = np.column_stack([np.ones(31), T["Girth"]]), T["Volume"].to_numpy()
WIDE = pd.DataFrame(np.eye(41)).add_prefix("x")


def with_girth(values):
    return tk.lm("Volume ~ Girth", T.assign(Girth=values))


def says(error, fragments):
    for fragment in fragments.split(" … "):
        assert fragment in str(error.value)


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("body_mass_g ~ Island", "no column called 'Island' … Did you mean 'island'?"),
        ("body_mass_g ~ . - yaer", "Did you mean 'year'?"),
        ("body_mass_g ~ relevel(island, 'dream')", "Did you mean 'Dream'?"),
        ("body_mass_g ~ relevel(sex, ref = male)", "single quotes … 'male'"),
        ("body_mass_g ~ I(sex == 'Male')", "never 'Male' … Did you mean 'male'?"),
        ("body_mass_g ~ factor(sex, levels = c('Male', 'female'))", "'male' … not among"),
        ("body_mass_g ~ factor(sex, labels = c('a'))", "2 levels … 1 label"),
        ("body_mass_g ~ relevel(factor(year), 2008)", "position … '2008'"),
        ("species ~ year", "response species holds categories or text"),
        ("log(year - 2007) ~ sex", "infinite in 103 rows … log(0)"),
        ("body_mass_g ~ I(1/(year - 2007))", "infinite … division by zero"),
        ("body_mass_g ~ log(-year)", "No rows are left … log(-year) is undefined in 344"),
        ("body_mass_g ~ log(sex)", "sex holds categories"),
        ("body_mass_g ~ offset(year)", "offset() … I(body_mass_g - year) ~ 1"),
        ("body_mass_g ~ sqr(year)", "sqr() … Did you mean 'sqrt'?"),
        ("body_mass_g ~ log(year, bass = 2)", "log(x, base = ...)"),
        ("body_mass_g ~ poly(year, 3)", "needs 4 different values"),
        ("body_mass_g ~ poly(year, 1e9)", "limit of 50"),
        ("body_mass_g ~ log(poly(year, 2))", "several columns"),
        ("body_mass_g ~ mean(year)", "one value, not a column"),
        ("body_mass_g ~ 2 * year", "I(2 * x)"),
        ("body_mass_g ~ year^0.5", "I(x^0.5)"),
        ("body_mass_g ~ year > 2007", "inside I()"),
        ("body_mass_g ~ (1 | island)", "Random effects"),
        ("body_mass_g ~ 'year'", "Write it as … body_mass_g ~ year"),
        ("body_mass_g ~ 0", "no terms"),
        ("body_mass_g = year", "Write ~"),
        ("body_mass_g ~ year, sex", "Join covariates with +"),
        ("body mass ~ year", "backticks"),
        ("body_mass_g ~ (year", "A ) is missing"),
        ("body_mass_g ~ year +", "ends too soon"),
        ("body_mass_g ~ year − 1", "type this one again"),
        ("P$body_mass_g ~ P$year", "data="),
        ("~ year", "needs a response"),
        ("year", "needs a ~"),
    ],
)
def test_formulas(formula, message):
    with pytest.raises(ValueError) as error:
        tk.lm(formula, P)
    says(error, message)
    assert len(error.traceback) == 2


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tk.lm(T, "Volume ~ Girth"), "formula comes first"),
        (lambda: tk.lm("Volume ~ Girth", "trees"), "DataFrame … tk.load"),
        (lambda: tk.lm("Volume ~ Girth", T[:0]), "no rows"),
        (lambda: tk.lm("Volume ~ Girth", pd.concat([T, T], axis=1)), "2 columns called"),
        (lambda: tk.lm("Volume ~ Girth", T, tol=2), "tol must be between"),
        (lambda: tk.lm("Volume ~ Girth", T, weight="Height"), "Did you mean 'weights'?"),
        (lambda: tk.lm("Volume ~ Girth", T, subset=T.Girth > 9), "Select the rows first"),
        (lambda: tk.ols(X, Y, cov_type="HC3"), "tk.ols has no option … tk.lm … se="),
        (lambda: tk.lm("year ~ sex", P[P.sex == "male"]), "only one level, 'male'"),
        (lambda: with_girth(np.nan), "No rows are left … Girth is missing in 31"),
        (lambda: with_girth([*T.Girth[1:], "n/a"]), "because of 'n/a' … to_numeric"),
        (lambda: with_girth([*T.Girth[1:].astype(str), "tall"]), "because of 'tall'"),
        (lambda: with_girth(T.Girth.astype(str).str.replace(".", ",")), "as text, such as '8,3'"),
        (lambda: with_girth(pd.date_range("2020", periods=31)), "dates … pd.Timedelta(days=1)"),
        (lambda: with_girth([0, 1] * 15 + ["one"]), "because of 'one'"),
        (lambda: with_girth([[1]] * 31), "lists"),
        (lambda: with_girth(T.Girth * 1e200), "so large"),
        (lambda: FIT.predict({"flipper_length_mm": 180}), "missing 'island'"),
        (lambda: FIT.predict({"flipper_length_mm": 180, "Island": "Dream"}), "It has 'Island'"),
        (lambda: FIT.predict({"flipper_length_mm": "180", "island": "Dream"}), "now holds text"),
        (lambda: FIT.predict({"flipper_length_mm": 180, "island": "dream"}), "mean 'Dream'?"),
        (lambda: FIT.predict({"flipper_length_mm": 180, "island": 2}), "never saw that level"),
        (lambda: FIT.predict({"flipper_length_mm": [1, 2], "island": ["a"]}), "same length"),
        (lambda: FIT.predict(P, interval="predict"), "Did you mean 'prediction'?"),
        (lambda: FIT.confint(95), "such as 0.95, not 95"),
        (lambda: tk.ols(X, Y).predict([1, 2, 3]), "2 columns"),
        (lambda: tk.anova(FIT, tk.lm("body_mass_g ~ sex", P)), "different rows: 342 … 333"),
        (lambda: tk.anova(FIT, tk.lm("body_mass_g ~ species", P)), "not nested"),
        (lambda: tk.anova(FIT, tk.lm("log(body_mass_g) ~ 1", P)), "different responses"),
        (lambda: tk.anova(FIT.summary()), "takes a model"),
        (lambda: tk.vif(tk.lm("Volume ~ 0 + .", T)), "intercept"),
        (lambda: tk.vif(tk.lm("Volume ~ Girth + I(2*Girth)", T)), "aliasing in I(2 * Girth)"),
        (lambda: tk.plot_diagnostics(FIT, which=7), "1 to 6"),
        (lambda: tk.qq_points([]), "empty"),
        (lambda: tk.dummy_code(P["sex"], reference="Male"), "Did you mean 'male'?"),
        (lambda: tk.dummy_code("sex"), 'data["sex"]'),
        (lambda: tk.load("tree"), "Did you mean 'trees'?"),
        (lambda: tk.cost(X, Y, [1, 2, 3]), "3 values but X has 2 columns"),
        (lambda: tk.gradient_descent(X, Y, alpha=-1), "positive"),
        (lambda: tk.gradient_descent(X, Y, num_iters=2.5), "whole number"),
        (lambda: tk.gradient_descent(X, Y, start=[0, np.nan]), "NaN"),
        (lambda: tk.RRandom(2**31), "at most"),
        (lambda: tk.RRandom(1).rnorm(3, sd=-1), "negative"),
    ],
)
def test_calls(call, message):
    with pytest.raises(ValueError) as error:
        call()
    says(error, message)


@pytest.mark.parametrize("function", [tk.ols, tk.gradient_descent, lambda *a: tk.cost(*a, [0, 0])])
@pytest.mark.parametrize(
    ("matrix", "response", "message"),
    [
        (np.where(X == 8.8, np.nan, X), Y, "X has 1 missing (NaN) … row 2, column 1"),
        (X, np.append(Y[1:], np.inf), "y has 1 missing … row 30"),
        (X, Y[1:], "31 rows but y has 30"),
        (X.T, Y, "X.T"),
        (X, X, "one column"),
        (P[["sex", "year"]], P["year"], "only numbers"),
        (T[["Girth", "Height"]], T["Volume"][::-1], "different orders"),
    ],
)
def test_matrices(function, matrix, response, message):
    with pytest.raises(ValueError) as error:
        function(matrix, response)
    says(error, message)


def test_cov_type_leads_to_robust_errors():
    with pytest.raises(TypeError, match="no option cov_type=") as error:
        tk.lm("Volume ~ Girth", T, cov_type="HC3")
    assert len(error.traceback) == 2
    option, value = re.search(r'(\w+)="(\w+)"', str(error.value)).groups()
    assert tk.lm("Volume ~ Girth", T, **{option: value}).se == "HC3"


def many_levels(rows, levels):
    return pd.DataFrame({"y": 1.0, "a": pd.Categorical(np.arange(rows) % levels)})


@pytest.mark.parametrize(
    "call",
    [
        lambda: tk.lm("x0 ~ " + "(" * 5000 + "x1" + ")" * 5000, WIDE),
        lambda: tk.lm("x0 ~ I(" + "-" * 5000 + "x1)", WIDE),
        lambda: tk.lm("x0 ~ " + "x1 + " * 50_000 + "1", WIDE),
        lambda: tk.lm("x0 ~ .^40", WIDE),
        lambda: tk.lm("x0 ~ " + "*".join(WIDE.columns[1:]), WIDE),
        lambda: tk.lm("y ~ a", many_levels(12_000, 6_000)),
        lambda: tk.lm("y ~ a", many_levels(100_000, 4_000)),
        lambda: tk.dummy_code(np.arange(6_000)),
        lambda: tk.dummy_code(np.arange(30_000)),
        lambda: tk.ols(np.broadcast_to(1, (10**6, 10**3)), np.ones(10**6)),
        lambda: tk.gradient_descent(X, Y, num_iters=10**12),
    ],
)
def test_past_a_limit(call):
    with pytest.raises(ValueError, match=re.compile("limit")):
        call()
