"""Prediction, matrices, nested tests and the deliberate differences from R."""

import pickle

import numpy as np
import pandas as pd
import pytest

import teachkit as tk

pytestmark = pytest.mark.filterwarnings("error")


def test_python_habits_mean_what_they_say(penguins):
    python = tk.lm("np.log(body_mass_g) ~ C(year) + poly(bill_depth_mm**2, 2, raw=True)", penguins)
    r = tk.lm("log(body_mass_g) ~ factor(year) + poly(bill_depth_mm^2, 2, raw=TRUE)", penguins)
    pd.testing.assert_series_equal(python.coef, r.coef)


def test_integers_do_not_overflow():
    matrix = tk.model_matrix("~ I(k^5)", {"k": np.array([100, 120], dtype=np.int8)})
    assert matrix["I(k^5)"].tolist() == [100**5, 120**5]


def test_a_subtracted_column_costs_no_rows(penguins):
    assert tk.lm("body_mass_g ~ . - sex", penguins).nobs == 342


def test_codes_made_text_on_purpose_are_levels(penguins):
    fit = tk.lm("body_mass_g ~ year", penguins.astype({"year": str}))
    assert fit.names[1:] == ["year2008", "year2009"]
    assert fit.predict({"year": 2008}).item() == pytest.approx(fit.coef.iloc[:2].sum())


@pytest.mark.parametrize(
    "right",
    [
        "I((bill_depth_mm - mean(bill_depth_mm))/sd(bill_depth_mm))",
        "poly(bill_depth_mm, 3) + scale(year)",
        "relevel(island, 'Dream') * factor(year, labels = c('a', 'b', 'c'))",
        "ifelse(sex == 'female', 'f', 'm') + I(island %in% c('Dream'))",
    ],
)
def test_one_new_row_is_transformed_as_the_fitted_rows_were(penguins, right):
    fit = tk.lm(f"body_mass_g ~ {right}", penguins)
    assert fit.predict(penguins.loc[0]).item() == pytest.approx(fit.fitted[0])


def test_prediction_goes_by_name_and_keeps_incomplete_rows(penguins):
    fit = tk.lm("body_mass_g ~ flipper_length_mm + sex", penguins)
    result = fit.predict(penguins.iloc[:, ::-1], interval="confidence")
    pd.testing.assert_series_equal(result["fit"].dropna(), fit.fitted, check_names=False)
    assert result.isna().all(axis=1).sum() == 11
    for new in (
        {"flipper_length_mm": None, "sex": "male"},
        {"flipper_length_mm": 200, "sex": None},
    ):
        assert np.isnan(fit.predict(new).item())
    assert fit.predict(penguins[:0]).empty


def test_extrapolation_names_the_column_and_its_range_at_the_callers_line(trees):
    with pytest.warns(UserWarning, match=r"Girth = 30 .* 8\.3 to 20\.6") as caught:
        tk.lm("Volume ~ log(Girth)", trees).predict({"Girth": [10, 30]})
    assert caught[0].filename == __file__


def test_a_combination_never_observed_is_flagged(penguins):
    fit = tk.lm("body_mass_g ~ species * island", penguins)
    fit.predict({"species": "Adelie", "island": "Dream"})
    with pytest.warns(UserWarning, match="arbitrary in 1 row"):
        fit.predict({"species": "Gentoo", "island": "Dream"})


def test_ols_matches_lm_wherever_the_ones_are(trees):
    by_formula = tk.lm("Volume ~ Girth + Height", trees)
    X = trees[["Girth", "Height"]].assign(one=1)
    fit = tk.ols(X, trees[["Volume"]])
    assert (fit.r_squared, fit.aic) == pytest.approx((by_formula.r_squared, by_formula.aic))
    pd.testing.assert_frame_equal(tk.anova(fit), tk.anova(by_formula))
    pd.testing.assert_frame_equal(tk.vif(fit), tk.vif(by_formula))
    np.testing.assert_allclose(fit.predict(X.iloc[:, ::-1]), by_formula.fitted)
    np.testing.assert_allclose(fit.predict(X.to_numpy()[3]), by_formula.fitted[3])


def test_nested_f_test(penguins):
    complete = penguins.dropna()
    small = tk.lm("body_mass_g ~ flipper_length_mm + bill_length_mm", complete)
    large = tk.lm(f"{small.formula} + sex + island", complete)
    row = tk.anova(small, large).iloc[1]
    assert (row["df"], round(row["f_value"], 2)) == (3, 47.31)
    assert tk.anova(large, small).iloc[1]["p_value"] == pytest.approx(row["p_value"])


def test_awkward_names_stay_text(trees):
    name = "<script>$a`b$"
    fit = tk.lm("Volume ~ .", trees.rename(columns={"Girth": name}))
    assert "`<script>$a\\`b$`" in fit.summary()
    assert not hasattr(fit.summary(), "_repr_html_")
    assert tk.lm(f"Volume ~ {fit.names[1]}", trees.rename(columns={"Girth": name})).rank == 2


def test_a_fit_can_be_saved(trees):
    fit = tk.lm("Volume ~ poly(Girth, 2) + scale(Height)", trees)
    pd.testing.assert_series_equal(
        pickle.loads(pickle.dumps(fit)).predict(trees), fit.predict(trees)
    )


def test_a_bare_number_gets_the_call_that_works(trees):
    fit = tk.lm("Volume ~ Girth", trees)
    with pytest.raises(tk.InputError) as error:
        fit.predict(15)
    assert eval(str(error.value).splitlines()[-1]).item() == pytest.approx(39.04, abs=0.005)


def test_none_where_none_is_a_level_is_pointed_out():
    fit = tk.lm("y ~ feed", {"y": [1, 2, 3, 5], "feed": ["None", "None", "Dung", "Dung"]})
    with pytest.warns(UserWarning, match="feed is missing in 1 row.*level 'None'"):
        assert np.isnan(fit.predict({"feed": None}).item())
    assert fit.predict({"feed": "None"}).item() == pytest.approx(1.5)
