"""What `uncertainty` and `bootstrap` draw and say, against `tk.lm`."""

import numpy as np
import pytest

import teachkit as tk
from teachkit.explore.live.drawing import number


def drawn(explorer, name):
    [line] = explorer.figure.figure.findobj(lambda artist: artist.get_gid() == name)
    return np.array(line.get_data(), dtype=float)


def test_each_interval_is_lms_for_the_points_shown():
    explorer = tk.explore.uncertainty()
    explorer.set(n=10, spread=0.5, level=0.8)
    limits = []
    for samples in range(1, 13):
        explorer.set(samples=samples)
        fit = tk.lm("y ~ x", dict(zip("xy", drawn(explorer, "points"), strict=True)))
        assert f"standard error {number(fit.coef_table['std_error']['x'], 3)}" in explorer.sentence
        x, y = drawn(explorer, "line")
        np.testing.assert_allclose(y, fit.coef.iloc[0] + fit.coef["x"] * x)
        limits.append(fit.confint(0.8).loc["x"].tolist())
    covers = np.array([low < 4.429 < high for low, high in limits])
    for name, which in [("covering", covers), ("missing", ~covers)]:
        ends = drawn(explorer, name)[0].reshape(-1, 3)[:, :2]
        np.testing.assert_allclose(ends, np.array(limits)[which])
    assert f"{covers.sum()} of 12 cover it" in explorer.sentence


@pytest.mark.parametrize(
    ("preset", "ratio"),
    [("Four times the rows", 0.5), ("Half the noise", 0.5), ("Half the spread", 2)],
)
def test_the_presets_change_the_spread_of_the_slopes_as_theory_says(preset, ratio):
    explorer, spreads = tk.explore.uncertainty(), []
    for name in ("100 samples", preset):
        explorer.set(**explorer.presets[name])
        spreads.append(float(explorer.sentence.split("deviation of ")[1].split(". ")[0].strip(".")))
    assert spreads[1] / spreads[0] == pytest.approx(ratio, rel=0.15)


def test_the_bootstrap_is_the_plain_loop(trees):
    rng, explorer = tk.RRandom(1), tk.explore.bootstrap()
    resamples = [trees.iloc[rng.sample(range(31), replace=True)] for _ in range(100)]
    slopes = [tk.lm("Volume ~ Girth + Height", rows).coef["Height"] for rows in resamples]
    explorer.set(resamples=100)
    np.testing.assert_allclose(
        drawn(explorer, "interval")[0, :2], np.quantile(slopes, [0.025, 0.975])
    )
    assert f"its slope is {number(slopes[-1], 3)}" in explorer.sentence
    left_out = trees.drop(resamples[-1].index)["Height"]
    assert drawn(explorer, "left out")[0].tolist() == left_out.tolist()


def test_resamples_that_lose_a_level_are_left_out_and_counted(trees):
    explorer = tk.explore.bootstrap("Volume ~ I(Height > 85) + Girth", trees)
    explorer.set(resamples=1000)
    lost = int(explorer.sentence.split("aliased column: ")[1].split()[0])
    assert lost == pytest.approx(1000 * (29 / 31) ** 31, rel=0.25)


def test_the_first_samples_are_a_typical_stream():
    explorer, misses = tk.explore.uncertainty(), []
    for samples in range(1, 101):
        explorer.set(samples=samples)
        if "misses" in explorer.sentence:
            misses.append(samples)
    assert len(misses) == 5
    assert misses[0] < 20 and np.diff([*misses, 100]).max() < 35


@pytest.mark.parametrize("formula", ["body_mass_g ~ sex", "body_mass_g ~ I(bill_length_mm > 58)"])
def test_a_covariate_with_two_values_keeps_them(formula, penguins):
    explorer = tk.explore.uncertainty(formula, penguins)
    assert "spread" not in explorer.controls
    assert explorer.figure.axes[0].get_xticks().tolist() == [0, 1]
    for n in (5, 25, 200):
        explorer.set(n=n, samples=100)
        assert set(drawn(explorer, "points")[0]) == {0, 1}
        assert int(explorer.sentence.split("So far ")[1].split()[0]) >= 89


def test_a_skewed_covariate_is_sampled_inside_its_range(trees):
    explorer = tk.explore.uncertainty("Height ~ I(Volume^2)", trees)
    explorer.set(n=200)
    x = drawn(explorer, "points")[0]
    assert 10.2**2 <= x.min() < x.max() <= 77**2
