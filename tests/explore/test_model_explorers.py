"""What the explorers of fitted models draw, against numpy and the textbook formulas."""

import re

import numpy as np
import pandas as pd
import pytest
from drawn import artist, extremes, least_squares, opened, read, with_ones, xy
from scipy import stats

import teachkit as tk


def test_plane_draws_each_residual_and_their_sum_of_squares(trees):
    explorer, (girth, height, volume) = opened("plane"), trees.to_numpy().T
    for values in extremes(explorer):
        tilt = values["slope1"] * (girth - girth.mean()) + values["slope2"] * (height - 76)
        residuals = volume - values["level"] - tilt
        tops, bottoms = xy(explorer, "residuals").reshape(-1, 2, 2).swapaxes(0, 1)
        per_unit = np.cos(np.radians(16)) * 2 / np.ptp(volume)
        assert tops == pytest.approx(xy(explorer, "points"))
        assert tops - bottoms == pytest.approx(np.outer(residuals, [0, per_unit]))
        shown = artist(explorer, "rss label").get_text().removesuffix("↑")
        assert read(shown) == pytest.approx(residuals @ residuals, rel=1e-4)


def test_plane_snaps_to_least_squares_and_turns(trees):
    explorer = opened("plane")
    explorer.set(**explorer.presets["Girth alone"])
    assert "Your RSS is 524.3," in explorer.sentence
    explorer.set(**explorer.presets["Least squares"])
    assert explorer.sentence.endswith("421.92. Volume = −57.99 + 4.708 × Girth + 0.3393 × Height.")
    for name in ("Girth", "Height"):
        explorer.set(**explorer.presets[f"Face {name}"])
        assert np.corrcoef(xy(explorer, "points")[:, 0], trees[name])[0, 1] == pytest.approx(1)


@pytest.mark.parametrize("formula", ["Volume ~ Girth + Height", "I(-Volume) ~ Height + Girth"])
def test_the_least_squares_plane_is_not_edge_on_and_its_fall_can_be_seen(formula):
    explorer, heights = tk.explore.plane(formula), []
    for preset in list(explorer.presets.values())[:2]:
        explorer.set(angle=25)
        explorer.set(**preset)
        heights.append(artist(explorer, "rss").get_window_extent().height / 2)
    corners = artist(explorer, "plane").get_xy()
    assert abs(np.linalg.det(corners[[1, 3]] - corners[0])) > 2  # square on, it would be 4
    assert heights[0] - heights[1] > 25


@pytest.mark.parametrize("first", range(3))
@pytest.mark.parametrize(
    ("coding", "shape"),
    [
        ("Reference level", "189 × 3, and its rank is 3"),
        ("All levels", "189 × 4, and its rank is 3"),
        ("No intercept", "189 × 3, and its rank is 3"),
        ("Integer codes", "189 × 2, and its rank is 2"),
    ],
)
def test_coding_shows_a_matrix_and_coefficients_that_give_its_means(coding, shape, first):
    explorer, births = opened("coding"), tk.load("birthwt")
    explorer.set(coding=coding, reference=first)
    texts = [[artist(explorer, f"cell {i} {j}").get_text() for i in range(4)] for j in range(4)]
    table = np.array(
        [[read(t.replace("NA", "0")) for t in column] for column in texts if column[0]]
    )
    X, coef = table[:, :3].T, table[:, 3]
    expected = births.groupby("race")["bwt"].mean().to_numpy()
    if coding == "Integer codes":
        assert X[first, 1] == 1 and sorted(X[:, 1]) == [1, 2, 3]
        expected = X @ least_squares(X[births["race"] - 1], births["bwt"])
    if coding == "Reference level":
        assert X[first].tolist() == [1, 0, 0]
    assert xy(explorer, "fitted")[::2, 1] == pytest.approx(expected)
    assert X @ coef == pytest.approx(expected, abs=1)
    assert artist(explorer, "rank").get_text().endswith(shape)
    assert (texts[3][3] == "NA") == (coding == "All levels")


def test_influence_agrees_with_leaving_the_point_out(trees):
    explorer = opened("influence")
    for values in extremes(explorer):
        X = with_ones(np.append(trees["Girth"].drop(values["row"]), values["x"]))
        y = np.append(trees["Volume"].drop(values["row"]), values["y"])
        coef, without = least_squares(X, y), least_squares(X[:30], y[:30])
        leverage, variance = np.diag(X @ np.linalg.pinv(X)), np.sum((y - X @ coef) ** 2) / 29
        standardised = (y - X @ coef) / np.sqrt(variance * (1 - leverage))
        cook = np.sum((X @ (coef - without)) ** 2) / (2 * variance)
        ends, heights = xy(explorer, "line").T
        assert heights == pytest.approx(with_ones(ends) @ coef)
        drawn = np.vstack([xy(explorer, "others"), xy(explorer, "marker")])
        assert drawn == pytest.approx(np.column_stack([leverage, standardised]))
        assert read(artist(explorer, "cook").get_text()[4:]) == pytest.approx(cook, rel=6e-3)


@pytest.mark.parametrize(
    ("preset", "verdict"),
    [
        ("Outlier in the middle", "An outlier, but with little pull"),
        ("Far out, on the line", "High leverage, but near the line"),
        ("Far out, off the line", "Influential"),
    ],
)
def test_influence_presets_show_what_they_promise(preset, verdict):
    explorer = opened("influence")
    explorer.set(**explorer.presets[preset])
    assert explorer.sentence.startswith(verdict)


def test_prediction_draws_the_textbook_intervals_and_terms(penguins):
    def row(d):
        dummies = [d["sex"] == "male", d["island"] == "Dream", d["island"] == "Torgersen"]
        return with_ones(d["flipper_length_mm"], d["bill_length_mm"], *dummies)

    explorer, birds = opened("prediction"), penguins.dropna()
    X, y = row(birds), birds["body_mass_g"].to_numpy()
    coef = least_squares(X, y)
    margin = stats.t.ppf(0.975, 327) * np.sqrt(np.sum((y - X @ coef) ** 2) / 327)
    for values in extremes(explorer):
        (x,) = row(pd.DataFrame([values]))
        leverage = x @ np.linalg.solve(X.T @ X, x)
        for name, variance in [("confidence", leverage), ("prediction", 1 + leverage)]:
            expected = x @ coef + np.array([-1, 1]) * margin * np.sqrt(variance)
            assert xy(explorer, f"{name} interval")[:, 1] == pytest.approx(expected)
        amounts = [read(artist(explorer, f"amount {k}").get_text()) for k in range(6)]
        parts = x * coef
        assert amounts == pytest.approx([*parts[:4], parts[4:].sum(), parts.sum()], rel=1e-4)


@pytest.mark.parametrize(
    ("preset", "flag", "words"),
    [
        ("A male on Dream", "", "3,391.5. The 95% interval is 3,302 to 3,481"),
        ("A male on Dream", "", "2,736 to 4,047 for one of them."),
        ("Beyond the data", "Outside the data", "fitted on, 172 to 231"),
        ("An unlikely mix", "Outside the data", "never so unusual a mix"),
    ],
)
def test_prediction_flags_leaving_the_data(preset, flag, words):
    explorer = opened("prediction")
    explorer.set(**explorer.presets[preset])
    assert artist(explorer, "flag").get_text() == flag
    assert words in explorer.sentence


def test_holding_constant_draws_the_line_of_its_own_points(penguins):
    explorer, birds = opened("holding_constant"), penguins.dropna(subset="body_mass_g")
    pair = birds[["bill_length_mm", "body_mass_g"]].to_numpy()
    flipper = with_ones(birds["flipper_length_mm"])
    explained = flipper @ least_squares(flipper, pair) - pair.mean(axis=0)
    for values in extremes(explorer):
        shares = np.array([values["axes"] == "Both axes", 1]) * values["percent"] / 100
        points = np.vstack([xy(explorer, third) for third in ("low", "middle", "high")])
        assert np.sort(points, axis=0) == pytest.approx(np.sort(pair - shares * explained, axis=0))
        ends, heights = xy(explorer, "line").T
        assert heights == pytest.approx(np.polyval(np.polyfit(*points.T, 1), ends))


@pytest.mark.parametrize(
    ("preset", "slope"), [("Reset", 87.415), ("Held constant", 6.047), ("Forget the x axis", 3.444)]
)
def test_holding_constant_reaches_the_courses_slopes(preset, slope):
    explorer = opened("holding_constant")
    explorer.set(**explorer.presets[preset])
    assert xy(explorer, "slope")[0, 1] == pytest.approx(slope, abs=1e-3)
    assert read(re.findall(r"bill_length_mm is ([\d.]*\d)", explorer.sentence)[0]) == (
        pytest.approx(slope, rel=2e-3)
    )
