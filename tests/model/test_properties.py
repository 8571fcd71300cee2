"""What must not change a fit, and what no formula may do."""

import contextlib
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import teachkit as tk
from teachkit.support.errors import InputError

PENGUINS = tk.load("penguins")
FORMULA = "body_mass_g ~ flipper_length_mm * sex + island"
FIT = tk.lm(FORMULA, PENGUINS)


@given(st.integers(0, 2**31))
def test_row_order(seed):
    shuffled = tk.lm(FORMULA, PENGUINS.sample(frac=1, random_state=seed))
    pd.testing.assert_series_equal(shuffled.fitted.sort_index(), FIT.fitted, rtol=1e-11)


@given(st.floats(-30, 30), st.floats(-1e4, 1e4))
def test_units(power, shift):
    data = PENGUINS.assign(flipper_length_mm=(PENGUINS.flipper_length_mm + shift) * 10**power)
    np.testing.assert_allclose(tk.lm(FORMULA, data).fitted, FIT.fitted, rtol=1e-9)


@given(st.permutations(["Biscoe", "Dream", "Torgersen"]), st.booleans())
def test_reference_level(levels, ordered):
    data = PENGUINS.assign(island=pd.Categorical(PENGUINS.island, levels, ordered=ordered))
    fit = tk.lm(FORMULA, data)
    assert f"island{levels[0]}" not in fit.names
    np.testing.assert_allclose(fit.fitted, FIT.fitted, rtol=1e-11)


@pytest.mark.parametrize("text", ["str", "object", "string", "category"])
@pytest.mark.parametrize("number", ["float32", "Float64", "Int64", "UInt8", "object"])
@pytest.mark.parametrize("logical", ["boolean", "object", "category"])
def test_dtypes_and_index(text, number, logical):
    formula = "body_mass_g ~ flipper_length_mm + island + male"
    data = PENGUINS.assign(male=PENGUINS.sex.map({"male": True, "female": False}))
    data = data.astype({"island": text, "flipper_length_mm": number, "male": logical})
    data.index = ["same"] * len(data)
    fit = tk.lm(formula, data)
    assert fit.names[-1] == "maleTRUE"
    expected = tk.lm(formula.replace("male", "sex"), PENGUINS)
    np.testing.assert_allclose(fit.coef, expected.coef, rtol=1e-12)
    np.testing.assert_allclose(fit.predict(data).dropna(), expected.fitted, rtol=1e-12)


def test_the_table_and_the_fit_do_not_touch_each_other(trees):
    fit = tk.lm("Volume ~ Girth", trees)
    pd.testing.assert_frame_equal(trees, tk.load("trees"))
    before = str(fit.summary()), fit.fitted.tolist()
    trees.loc[0, ["Volume", "Girth"]] = 0.0
    residuals = fit.residuals
    residuals.iloc[:] = 0
    assert (str(fit.summary()), fit.fitted.tolist()) == before


PIECES = "year sex island body_mass_g . 0 1 2 1e308 NA TRUE 'male' pi + - * / : ^ %in% %% ( ) ( ) "
PIECES += "~ , = == < & ! ` I( log( poly( scale( factor( relevel( ifelse( c( sd( mean( levels="
ATOMS = st.sampled_from("year sex bill_length_mm 0 1 2 1e308 NA TRUE 'male' . c(1,2) 1:3".split())
CALLS = st.sampled_from("I log poly scale factor relevel ifelse sd mean exp c - !".split())
SIGNS = st.sampled_from("+ - * / : ^ %in% == < & %%".split())
EXPRESSIONS = st.recursive(
    ATOMS,
    lambda inner: (
        st.builds("{} {} {}".format, inner, SIGNS, inner)
        | st.builds(lambda f, a: f"{f}({', '.join(a)})", CALLS, st.lists(inner, max_size=3))
    ),
    max_leaves=5,
)


@settings(max_examples=600)
@given(st.text() | st.lists(st.sampled_from(PIECES.split())).map(" ".join) | EXPRESSIONS)
@example("I(1:1e308)")
@pytest.mark.filterwarnings("error")
def test_any_text_gives_a_fit_or_a_clear_error(text):
    for formula in (text, f"body_mass_g ~ {text}", f"{text} ~ year"):
        try:
            assert "Residual standard error" in tk.lm(formula, PENGUINS[::9]).summary()
        except InputError as error:
            assert len(str(error)) > 20


@pytest.mark.parametrize("form", ["open({!r}, 'w')", "I(__import__('os').mkdir({!r}))"])
def test_a_formula_runs_no_code(form, tmp_path):
    with contextlib.suppress(InputError):
        tk.lm("body_mass_g ~ " + form.format(str(tmp_path / "made")), PENGUINS)
    assert not list(tmp_path.iterdir())


def exact_least_squares(X, y):
    rows = np.vectorize(lambda v: Fraction(float(v)))(np.column_stack([X, y]))
    system = rows[:, :-1].T @ rows
    for j in range(len(system)):
        system[j] /= system[j, j]
        for i in set(range(len(system))) - {j}:
            system[i] -= system[i, j] * system[j]
    return system[:, -1].astype(float)


@pytest.mark.parametrize(("rows", "noise"), [(25, 0), (25, 1e7), (4500, 1e7)])
def test_thirteen_digits_on_an_ill_conditioned_polynomial(rows, noise):
    X = np.vander(np.linspace(10, 30, rows), 6, increasing=True)
    y = X.sum(axis=1) + noise * np.random.default_rng(0).normal(size=rows)
    np.testing.assert_allclose(tk.ols(X, y).coef, exact_least_squares(X, y), rtol=1e-13)


@pytest.mark.parametrize("overlap", [0, 10, 1e4])
@pytest.mark.parametrize("first", [1, 2])
def test_a_long_wide_table_keeps_its_digits(overlap, first):
    rng = np.random.default_rng(1)
    X = (rng.normal(size=(2100, 7)) + overlap * rng.normal(size=(2100, 1)) + 3 * first).round(3)
    X[:, 0] = first
    y = X @ np.arange(1, 8) + rng.normal(0, 9, 2100)
    fit = tk.ols(X, y)
    np.testing.assert_allclose(fit.coef, exact_least_squares(X, y), rtol=1e-11)
    errors = fit.sigma * np.linalg.norm(np.linalg.pinv(X), axis=1)
    np.testing.assert_allclose(fit.coef_table["std_error"], errors, rtol=1e-9)
