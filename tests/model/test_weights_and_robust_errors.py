"""Weights, robust errors and type 2 tests. The fixed numbers are from R 4.2.2 and car 3.1."""

import numpy as np
import pandas as pd
import pytest

import teachkit as tk

pytestmark = pytest.mark.filterwarnings("error")
TREES = tk.load("trees").assign(w=lambda t: 1 / t["Girth"] ** 2, kind="cherry")
FORMULA, NEW = "Volume ~ Girth + Height", {"Girth": 15, "Height": 80}
WEIGHTED = tk.lm(FORMULA, TREES, weights="w")
ROBUST = tk.lm(FORMULA, TREES, weights="w", se="HC3")


@pytest.mark.parametrize(
    "weights",
    [TREES["w"][::-1], TREES["w"].reindex(range(40)), TREES["w"].tolist(), TREES["w"].to_numpy()],
)
def test_weights_go_by_row_label_or_else_by_position(weights):
    pd.testing.assert_series_equal(tk.lm(FORMULA, TREES, weights=weights).coef, WEIGHTED.coef)


def test_weights_from_a_fit_that_dropped_rows(penguins):
    first = tk.lm("body_mass_g ~ flipper_length_mm", penguins)
    second = tk.lm(first.formula, penguins, weights=1 / first.fitted**2)
    assert second.rows.equals(first.rows)
    np.testing.assert_allclose(second.weights, 1 / first.fitted**2)


@pytest.mark.parametrize("weights", [1 / 225, [1 / 225], "w"])
def test_a_prediction_interval_uses_the_new_cases_weight(weights):
    found = WEIGHTED.predict(NEW | {"w": 1 / 225}, "prediction", weights=weights).iloc[0]
    assert found.tolist() == pytest.approx([38.5944117159, 29.6330889322, 47.5557344996])


def test_without_it_the_weight_is_1_and_a_warning_says_so():
    with pytest.warns(UserWarning, match="weight 1"):
        assert WEIGHTED.predict(NEW, "prediction").at[0, "lower"] == pytest.approx(36.5429490174)


def test_robust_errors_reach_the_f_test_the_intervals_and_the_summary():
    assert ROBUST.f_statistic == pytest.approx(102.498680377)
    fit, lower, _ = ROBUST.predict(NEW, "confidence").iloc[0]
    assert (fit - lower) / ROBUST.t_multiplier(0.95) == pytest.approx(1.19281575099)
    half_width = ROBUST.confint()["upper"] - ROBUST.coef
    np.testing.assert_allclose(half_width, 2.048407 * np.diag(ROBUST.vcov) ** 0.5, rtol=1e-6)
    assert "with HC3 standard errors" in ROBUST.summary()


def test_weighted_models_can_be_nested():
    table = tk.anova(tk.lm("Volume ~ Girth", TREES, weights="w"), WEIGHTED)
    assert table["f_value"].iloc[1] == pytest.approx(4.35279855305)


def test_a_row_of_weight_0_has_a_residual_and_nothing_else():
    fit = tk.lm(FORMULA, TREES, weights=[0] + [1] * 30, se="HC1")
    without = tk.lm(FORMULA, TREES[1:], se="HC1")
    pd.testing.assert_frame_equal(fit.coef_table, without.coef_table)
    pd.testing.assert_frame_equal(fit.dfbetas(), without.dfbetas())
    assert (len(fit.residuals), fit.nobs) == (31, 30)
    assert len(tk.plot_diagnostics(fit, 1).axes[0].collections[0].get_offsets()) == 30


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tk.lm(FORMULA, TREES, weights=TREES["Height"] - 64), "negative.*labelled 2"),
        (lambda: tk.lm(FORMULA, TREES, weights="kind"), "must be numbers.*'cherry'"),
        (lambda: tk.lm(FORMULA, TREES, weights=TREES["w"] > 0), "must be numbers"),
        (lambda: tk.lm(FORMULA, TREES, weights="1/Girth"), "give the numbers"),
        (lambda: tk.lm(FORMULA, TREES, weights=[1, 2]), "31 rows"),
        (lambda: tk.lm(FORMULA, TREES, weights=[0] * 31), "Every weight is 0"),
        (lambda: tk.lm(FORMULA, TREES, weights=[np.inf] + [1] * 30), "infinite in 1 row"),
        (lambda: tk.lm(FORMULA, TREES[1:], weights=TREES["w"].rename(str)), "row labels"),
        (lambda: tk.lm(FORMULA, TREES, se="robust"), "'HC3' is the usual"),
        (lambda: tk.lm("Volume ~ I(Height == 87)", TREES, se="HC0"), "leverage 1.*30"),
        (lambda: tk.anova(ROBUST), "type=2"),
        (lambda: tk.anova(tk.lm("Volume ~ Girth", TREES, weights="w"), ROBUST), "type=2"),
        (lambda: tk.anova(tk.lm("Volume ~ Girth", TREES), WEIGHTED), "different weights"),
        (lambda: tk.anova(WEIGHTED, type=3), "type must be"),
        (lambda: ROBUST.predict(NEW, "prediction"), "confidence"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(tk.InputError, match=message):
        call()
