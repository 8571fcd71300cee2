"""What the explorers that simulate draw, against scipy and one fit at a time."""

import numpy as np
import pytest
from drawn import artist, extremes, least_squares, opened, read, stops, with_ones, xy
from scipy import stats

import teachkit as tk
from teachkit.explore.parts.known_model import KnownModel, draws_for


@pytest.fixture(scope="module")
def smoking_residuals():
    births = tk.load("birthwt")
    groups = births.groupby("smoke")["bwt"]
    residuals = births["bwt"] - groups.transform("mean")
    return np.sort(
        residuals / np.sqrt(np.sum(residuals**2) / 187 * (1 - 1 / groups.transform("size")))
    )


def test_qq_draws_the_sample_at_normal_quantiles_at_every_extreme():
    explorer = opened("qq")
    for values in extremes(explorer):
        n, normal = (
            values["n"],
            np.random.default_rng(values["sample"]).standard_normal(values["n"]),
        )
        if values["tails"] < 0:
            normal /= np.sqrt(1 - values["tails"] * normal**2 / 2)
        sample = np.sinh(3 ** max(values["tails"], 0) * (np.arcsinh(normal) + values["skew"]))
        sample = np.sort(stats.zscore(sample, ddof=1))
        x, y = np.vstack([xy(explorer, "points"), xy(explorer, "beyond")]).T
        offset = 3 / 8 if n <= 10 else 1 / 2
        ranks = stats.norm.cdf(x) * (n + 1 - 2 * offset) + offset
        assert ranks == pytest.approx(ranks.round())
        assert {1, n} <= set(ranks.round())
        assert y == pytest.approx(sample[ranks.round().astype(int) - 1].clip(-5, 5))
        on_line = np.interp(stats.norm.ppf([0.25, 0.75]), *xy(explorer, "line").T)
        assert on_line == pytest.approx(np.quantile(sample, [0.25, 0.75]))
        edges, heights = artist(explorer, "histogram").get_xy()[:-1].T
        assert np.trapezoid(heights, edges) == pytest.approx(np.mean(np.abs(sample) <= 5))


@pytest.mark.parametrize(
    ("preset", "measure", "sign"),
    [
        ("Right skew", stats.skew, 1),
        ("Left skew", stats.skew, -1),
        ("Long tails", stats.kurtosis, 1),
        ("Short tails", stats.kurtosis, -1),
    ],
)
def test_qq_presets_have_the_shape_they_name(preset, measure, sign):
    explorer = opened("qq")
    explorer.set(**explorer.presets[preset])
    assert sign * measure(xy(explorer, "points")[:, 1]) > 0.5
    assert preset.split()[0].lower() in explorer.sentence.lower()


def test_qq_can_show_the_models_residuals(smoking_residuals):
    explorer = opened("qq")
    assert not artist(explorer, "real points").get_visible()
    explorer.set(residuals=True)
    assert artist(explorer, "real points").get_visible()
    assert xy(explorer, "real points")[:, 1] == pytest.approx(smoking_residuals)


def test_each_lineup_hides_the_real_plot_once_and_says_where(smoking_residuals):
    explorer, places = opened("lineup"), []
    for lineup in stops(explorer.controls["lineup"]):
        explorer.controls["lineup"].value = lineup
        assert explorer.values["pick"] is None
        plots = {k: xy(explorer, f"plot {k}")[:, 1] for k in range(1, 13)}
        (real,) = (
            k for k, y in plots.items() if np.corrcoef(y, smoking_residuals)[0, 1] > 1 - 1e-9
        )
        assert not artist(explorer, f"frame {real}").get_visible()
        explorer.set(pick=real)
        assert explorer.sentence.startswith(f"Yes, plot {real} is the real one")
        explorer.set(pick=real % 12 + 1)
        assert f"the real one is plot {real}." in explorer.sentence
        places.append(real)
    assert len(set(places)) > 2


def test_sampling_agrees_with_fitting_each_sample_at_every_extreme(penguins):
    explorer, birds = opened("sampling"), penguins.dropna(subset="body_mass_g")
    lengths = birds[["bill_length_mm", "flipper_length_mm"]]
    truth = least_squares(with_ones(lengths), birds["body_mass_g"])[1:]
    for values in extremes(explorer):
        n, rho, found = values["n"], values["correlation"], []
        for errors, ones, z1, z2, *useless in draws_for(values["batch"])[:, :, :n]:
            x = (
                np.column_stack([z1, rho * z1 + np.sqrt(1 - rho**2) * z2])
                * lengths.std().to_numpy()
            )
            y = x @ truth + values["noise"] * errors
            fit = tk.ols(np.column_stack([ones, x, *useless[: values["useless"]]]), y)
            estimates, std_errors = fit.estimates[:2]
            found.append([*estimates[1:3], std_errors[1], fit.r_squared, fit.adj_r_squared])
        found = np.array(found)
        margins = stats.t.ppf(0.975, fit.df_residual) * found[:, 2]
        covers = np.abs(found[:, 0] - truth[0]) <= margins
        assert xy(explorer, "hits") == pytest.approx(found[covers, :2])
        assert xy(explorer, "misses") == pytest.approx(found[~covers, :2])
        assert xy(explorer, "covering")[::2, 0] == pytest.approx((found[:, 0] - margins)[covers])
        assert explorer.sentence.startswith(f"{covers.sum()} of the 100 intervals")
        shown = [read(artist(explorer, f"r squared {k}").get_text()) for k in range(2)]
        assert shown == pytest.approx(found[:, 3:].mean(axis=0), abs=0.006)


def test_sampling_r_squared_on_new_data_matches_drawing_new_rows():
    rng, slopes = np.random.default_rng(0), np.array([1.0, 2.0])
    model = KnownModel(slopes, sds=np.ones(2))
    new = np.column_stack([np.ones(20_000), rng.standard_normal((20_000, 12))])
    new_y = new[:, 1:3] @ slopes + 2 * rng.standard_normal(20_000)
    errors = []
    for noise, *X in draws_for("A")[:, :14, :30]:
        X = np.transpose(X)
        errors.append(
            np.mean((new_y - new @ least_squares(X, X[:, 1:3] @ slopes + 2 * noise)) ** 2)
        )
    r_squared = model.fit_samples(30, noise=2, correlation=0, useless=10, batch="A").r_squared
    assert r_squared[2] == pytest.approx(1 - np.mean(errors) / new_y.var(), abs=0.02)
