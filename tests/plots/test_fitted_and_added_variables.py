"""`plot_fit` draws what `predict` gives, and an added-variable plot what two refits do."""

import numpy as np
import pytest
from matplotlib.collections import PathCollection

import teachkit as tk

pytestmark = pytest.mark.filterwarnings("error")


def test_the_curve_and_both_bands_are_predictions(trees):
    fit = tk.lm("Volume ~ poly(Girth, 2) + Height", trees)
    trees.loc[0, "Girth"] = 99.0
    ax = tk.plot_fit(fit)
    x, y = ax.lines[0].get_data()
    assert (x[0], x[-1], ax.get_title()) == (8.3, 20.6, "Held at Height = 76")
    for band, interval in zip(ax.collections[1:], ["prediction", "confidence"], strict=True):
        expected = fit.predict({"Girth": x, "Height": 76}, interval)
        np.testing.assert_allclose(y, expected["fit"])
        edges = np.unique(band.get_paths()[0].vertices[:, 1])
        np.testing.assert_allclose(edges, np.unique(expected[["lower", "upper"]]))


def test_each_group_has_its_own_curve_over_its_own_range(penguins):
    fit = tk.lm("body_mass_g ~ species * flipper_length_mm + sex + factor(year)", penguins)
    ax = tk.plot_fit(fit, by="species")
    assert ax.get_title() == "Held at sex = female, year = 2007"
    for line, (species, birds) in zip(ax.lines, penguins.dropna().groupby("species"), strict=True):
        x, y = line.get_data()
        assert x[-1] == birds["flipper_length_mm"].max()
        new = {"species": species, "flipper_length_mm": x, "sex": "female", "year": 2007}
        np.testing.assert_allclose(y, fit.predict(new))


@pytest.mark.parametrize("options", [{}, {"by": "species"}, {"x": "sex", "by": "species"}])
def test_points_are_adjusted_to_the_values_that_are_held(penguins, options):
    birds = penguins.dropna()
    fit = tk.lm("body_mass_g ~ log(bill_length_mm) * species + flipper_length_mm + sex", birds)
    ax = tk.plot_fit(fit, **options)
    held = {name: birds[name].mean() for name in ("bill_length_mm", "flipper_length_mm")}
    held |= {"species": "Adelie", "sex": "female"}
    for name in ({"x": "bill_length_mm"} | options).values():
        del held[name]
    expected = fit.predict(birds.assign(**held)) + fit.residuals
    clouds = [each for each in ax.collections if isinstance(each, PathCollection)]
    heights = np.concatenate([cloud.get_offsets()[:, 1] for cloud in clouds])
    np.testing.assert_allclose(np.sort(heights), np.sort(expected))
    assert ax.get_ylabel() == "body_mass_g, adjusted"


def test_the_band_for_one_case_holds_about_95_per_cent_of_the_points(penguins):
    ax = tk.plot_fit(tk.lm("body_mass_g ~ bill_length_mm + flipper_length_mm + sex", penguins))
    points, band, _ = ax.collections
    assert 0.93 < band.get_paths()[0].contains_points(points.get_offsets()).mean() < 0.98


@pytest.mark.parametrize("weights", [None, "Height"])
def test_with_nothing_held_the_points_are_the_data(trees, weights):
    ax = tk.plot_fit(tk.lm("Volume ~ Girth", trees, weights=weights))
    np.testing.assert_allclose(ax.collections[0].get_offsets(), trees[["Girth", "Volume"]])
    assert (ax.get_title(), ax.get_ylabel()) == ("", "Volume")


def test_a_centred_covariate_is_held_at_zero(trees):
    standardised = (trees - trees.mean()) / trees.std()
    ax = tk.plot_fit(tk.lm("Volume ~ Height + Girth", standardised))
    assert ax.get_title() == "Held at Girth = 0"


def test_categories_get_their_means(penguins):
    ax = tk.plot_fit(tk.lm("body_mass_g ~ island", penguins))
    means = penguins.groupby("island")["body_mass_g"].mean()
    assert [tick.get_text() for tick in ax.get_xticklabels()] == list(means.index)
    np.testing.assert_allclose(ax.lines[0].get_ydata(), means)


@pytest.mark.parametrize("option", [{"se": "HC3"}, {"weights": "Height"}])
def test_no_band_for_one_case_where_the_spread_varies(trees, option):
    ax = tk.plot_fit(tk.lm("Volume ~ Girth", trees, **option))
    assert [text.get_text() for text in ax.get_legend().texts] == ["95% for the mean"]


@pytest.mark.parametrize(
    ("given", "message"), [({"x": "girth"}, "'Girth'?"), ({"by": "Height"}, "6")]
)
def test_unusable_covariates_are_named(trees, given, message):
    with pytest.raises(tk.InputError, match=message):
        tk.plot_fit(tk.lm("Volume ~ Girth + Height", trees), **given)


@pytest.mark.parametrize("weights", [None, "Girth"])
def test_added_variables_are_residuals_on_the_rest(trees, weights):
    fit = tk.lm("Volume ~ Girth + I(2 * Girth) + Height", trees, weights=weights)
    _, height = tk.plot_added_variables(fit).axes
    left = [tk.lm(f"{v} ~ Girth", trees, weights=weights).residuals for v in ("Height", "Volume")]
    np.testing.assert_allclose(height.collections[0].get_offsets().T, left, atol=1e-10)
    x, y = height.lines[0].get_data()
    np.testing.assert_allclose(y / x, fit.coef["Height"])
    assert str(fit.residuals.abs().idxmax()) in [text.get_text() for text in height.texts]
