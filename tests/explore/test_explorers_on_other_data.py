"""Explorers on a caller's formula and table: they work, or say what they need."""

import re

import numpy as np
import pandas as pd
import pytest
from drawn import EVERY, artist, extremes, least_squares, made_up, make, read, with_ones, xy
from matplotlib.text import Text

import teachkit as tk
from teachkit.explore.live.drawing import number

RIGHT_SIDES = dict.fromkeys(EVERY, "a + b + group") | {
    "plane": "a + b",
    "sampling": "a + b",
    "coding": "group",
    "influence": "a",
    "uncertainty": "a",
    "gradient_descent": "a",
    "optimisers": "a",
}


@pytest.fixture(scope="module")
def large():
    return made_up(100_000)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", EVERY)
def test_awkward_names_and_missing_rows(name):
    data = made_up(40).set_axis(["same label"] * 40)
    data.iloc[::7, 1], data.iloc[1::9, 3] = np.nan, None
    data = data.rename(columns={"y": "$^$ <b>", "a": "self"}).replace({"group": {"p": "$_$"}})
    untouched = data.copy()
    right = " ".join("self" if word == "a" else word for word in RIGHT_SIDES[name].split())
    explorer = make(name, f"`$^$ <b>` ~ {right}", data)
    for _ in extremes(explorer):
        assert "nan" not in explorer.sentence
    texts = explorer.figure.figure.findobj(lambda a: isinstance(a, Text) and "$" in a.get_text())
    assert not any(text.get_parse_math() for text in texts)
    pd.testing.assert_frame_equal(data, untouched)


@pytest.mark.parametrize("name", EVERY)
def test_a_large_table_is_sampled_for_drawing_and_says_so(name, large):
    table = large[:3000] if name == "bootstrap" else large  # it has a limit
    explorer = make(name, f"y ~ {RIGHT_SIDES[name]}", table)
    lines = [line for ax in explorer.figure.axes for line in ax.lines]
    assert max(len(line.get_xdata()) for line in lines) <= 1200
    if name not in ("sampling", "scaling", "uncertainty", "optimisers"):  # these draw no rows
        assert "draw" in explorer.sentence.lower()


def test_the_numbers_use_all_of_a_large_table(large):
    coef = least_squares(with_ones(large["a"], large["b"]), large["y"])
    explorer = tk.explore.holding_constant("y ~ a + b", data=large, covariate="b")
    explorer.set(percent=100)
    assert xy(explorer, "slope")[0, 1] == pytest.approx(coef[2], rel=1e-9)
    ends, heights = xy(tk.explore.influence("y ~ a", data=large), "line").T
    assert heights == pytest.approx(np.polyval(np.polyfit(large["a"], large["y"], 1), ends))
    means = xy(tk.explore.coding("y ~ 0 + group", data=large), "fitted")[::2, 1]
    assert means == pytest.approx(large.groupby("group")["y"].mean().to_numpy())


def test_prediction_follows_transformations_and_survives_impossible_values():
    data = made_up(60).assign(flag=lambda d: d["b"] > 1, code=np.arange(60) % 3)
    formula = "y ~ sqrt(a - 20) * group + poly(b, 2) + flag + factor(code)"
    explorer = tk.explore.prediction(formula, data)
    explorer.set(group="r", flag=True, code=2)
    expected = tk.lm(formula, data).predict(explorer.values, interval="prediction").iloc[0]
    assert xy(explorer, "prediction interval")[:, 1] == pytest.approx(expected.to_numpy()[1:])
    explorer.controls["a"].index = 0
    assert explorer.sentence.startswith("No prediction")
    assert artist(explorer, "flag").get_text() == "Outside the data"


def test_a_formula_alone_is_fitted_to_the_courses_data():
    assert tk.explore.influence("Volume ~ Height").controls["x"].description == "Point's Height"


@pytest.mark.parametrize(
    ("name", "formula", "message"),
    [
        ("plane", "y ~ a", "two numeric covariates"),
        ("plane", "y ~ 0 + a + b + I(a^2)", "needs an intercept"),
        ("plane", "y ~ a + I(2 * a)", "cannot be estimated"),
        ("sampling", "y ~ a + b + group", "two numeric covariates"),
        ("gradient_descent", "y ~ a + b", "use explore.scaling"),
        ("influence", "y ~ group", "one numeric covariate"),
        ("influence", "y ~ a + I(a^2)", "in only one term"),
        ("holding_constant", "y ~ a", "two or more covariates"),
        ("scaling", "y ~ 1", "at least one covariate"),
        ("prediction", "y ~ 1", "from 1 to 12 covariates"),
        ("coding", "y ~ a", r"factor\(group\)"),
        ("coding", "y ~ group + a", "one categorical covariate"),
        ("coding", "y ~ factor(ifelse(a > 55, a, 0))", "room for 6 levels"),
        ("qq", "I(2 * a) ~ a", "fits every row exactly"),
        ("qq", "I(0 * y) ~ a", "a response that varies"),
        ("qq", "y ~ c", "no column called 'c'"),
        ("plane", None, "Give a formula for your data too"),
    ],
)
def test_the_wrong_kind_of_formula_is_explained(name, formula, message):
    with pytest.raises(ValueError, match=message):
        make(name, formula, made_up(40))


def test_bad_arguments_are_explained():
    with pytest.raises(TypeError, match="formula comes before the table"):
        tk.explore.plane(made_up(40))
    with pytest.raises(ValueError, match="Did you mean 'bill_length_mm'"):
        tk.explore.holding_constant(covariate="bill_length")
    with pytest.raises(ValueError, match="alpha must be a positive number"):
        tk.explore.gradient_descent(alpha=-1)
    with pytest.raises(ValueError, match="up to 10,000"):
        tk.explore.gradient_descent(num_iters=20_000)
    with pytest.raises(ValueError, match="num_iters"):
        tk.explore.gradient_descent(num_iters=0)


def test_influence_opens_on_the_row_that_sets_the_slope_alone():
    heights = [6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.5, 5.56, 7.91, 6.89]
    anscombes_fourth = pd.DataFrame({"x": [8] * 7 + [19] + [8] * 3, "y": heights})
    explorer = tk.explore.influence("y ~ x", anscombes_fourth)
    assert explorer.values == {"x": 19, "y": 12.5, "row": 7}
    assert "It alone sets the slope, 0.4999" in explorer.sentence
    explorer.set(x=8)
    assert "cannot give a slope" in explorer.sentence


def test_influence_moves_a_row_along_one_of_several_covariates():
    data = made_up(40)
    explorer = tk.explore.influence("y ~ group + a + b", data, covariate="b")
    first, before = explorer.values["row"], tk.lm("y ~ group + a + b", data)
    as_the_first = data.assign(group=data["group"][first], a=data["a"][first])
    adjusted = before.predict(as_the_first) + before.residuals
    assert xy(explorer, "points")[:, 1] == pytest.approx(adjusted.drop(first).to_numpy())
    explorer.set(row=3)
    assert explorer.values == pytest.approx({"x": data["b"][3], "y": adjusted[3], "row": 3})
    explorer.set(x=data["b"][0], y=data["y"][first], row=5)
    data.loc[5, ["b", "y"]] = data["b"][0], data["y"][5] + data["y"][first] - adjusted[5]
    fit = tk.lm("y ~ group + a + b", data)
    assert f"{abs(fit.dfbetas()['b'][5]):.2f} standard errors apart" in explorer.sentence
    assert xy(explorer, "marker")[0] == pytest.approx(fit.influence().iloc[5, :2].to_numpy())
    assert -np.diff(xy(explorer, "residual")[:, 1]) == pytest.approx(fit.residuals[5])
    assert f"The slope is {number(fit.coef['b'])} with" in explorer.sentence


def test_a_large_intercept_does_not_hide_a_slope_that_is_far_off():
    data = made_up(50).assign(y=lambda d: 5000 + d["a"] - 0.02 * d["y"], a=lambda d: d["a"] / 50)
    explorer = tk.explore.scaling("y ~ a + b", data)
    explorer.set(columns="Centred", num_iters=100)
    explorer.controls["alpha"].value = explorer.presets["Centred: 100 steps"]["alpha"]
    shown = np.array([read(artist(explorer, f"b{j}").get_text()) for j in range(3)])
    off = 100 * np.abs(shown / tk.lm("y ~ a + b", data).coef - 1)
    assert off.iloc[0] < 1 and off["b"] > 100
    [said] = re.findall(r"the furthest coefficient, b, is (\d+)% from", explorer.sentence)
    assert int(said) == pytest.approx(off["b"], abs=1)


def test_qq_says_which_points_are_simulated_and_which_are_real():
    sentence = tk.explore.qq("b ~ a", made_up(60)).sentence
    assert "the blue sample is simulated" in sentence
    assert "orange squares are real: the model's 60 residuals" in sentence


@pytest.mark.parametrize(
    ("held", "key"),
    [
        ([0, 1] * 20, ["▼ 0", "▲ 1"]),
        ([4, 6, 8, 8] * 10, ["▼ 4", "● 6", "▲ 8"]),
        ([1, 2, 3, *[9] * 37], ["▼ 1 to 3", "▲ 9"]),
        (range(40), ["▼ 0 to 13", "● 14 to 26", "▲ 27 to 39"]),
    ],
)
def test_holding_constant_names_its_groups_by_their_values(held, key):
    explorer = tk.explore.holding_constant("y ~ a + held", made_up(40).assign(held=held))
    assert [text.get_text() for text in explorer.figure.axes[0].texts] == key


def test_prediction_has_digits_enough_for_a_narrow_interval():
    data = made_up(60).assign(year=lambda d: 1954 + d["y"] / 1000)
    explorer = tk.explore.prediction("year ~ a", data)
    low, high = map(read, re.findall(r"is (\S+) to (\S+) for", explorer.sentence)[0])
    expected = tk.lm("year ~ a", data).predict(explorer.values, "confidence").iloc[0]
    assert high - low == pytest.approx(expected["upper"] - expected["lower"], rel=0.1)


def test_prediction_flags_a_case_that_predict_calls_arbitrary():
    explorer = tk.explore.prediction("y ~ a + twice", made_up(60).assign(twice=lambda d: 2 * d.a))
    explorer.controls["twice"].index += 10
    assert "the prediction is arbitrary" in explorer.sentence
    assert artist(explorer, "flag").get_text() == "Outside the data"
