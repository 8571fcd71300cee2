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
