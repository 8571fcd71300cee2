"""The words, names and axes of explorers agree with their numbers, whatever the data's scale."""

import itertools
import re

import numpy as np
import pytest
from drawn import artist, made_up, make, read, xy
from matplotlib.text import Text

import teachkit as tk

pytestmark = pytest.mark.filterwarnings("error")

BASE = made_up(60)
NUMBERS = BASE[["y", "a", "b"]]
TABLES = {
    "standardised": BASE.assign(**(NUMBERS - NUMBERS.mean()) / NUMBERS.std()),
    "two-level": BASE.assign(a=BASE["a"] > 50, b=BASE["b"] > 1),
    "six rows": BASE[:6],
    "small values": BASE.assign(**NUMBERS * [1e-7, 1e-6, 1e-5]),
    "huge values": BASE.assign(**NUMBERS * [1e10, 1e7, 1e3]),
    "weakly related": BASE.assign(y=np.random.default_rng(0).normal(100, 10, 60)),
}
every_table = pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)


def texts(explorer):
    found = explorer.figure.figure.findobj(Text)
    return [text for text in found if text.get_visible() and text.get_text()]


def assert_apart(labels):
    for one, other in itertools.combinations(labels, 2):
        boxes = one.get_window_extent(), other.get_window_extent()
        assert not boxes[0].overlaps(boxes[1]), (one, other)


@every_table
def test_each_influence_preset_is_what_its_name_says(table):
    explorer = tk.explore.influence("y ~ a", table)
    assert len(explorer.presets) > 1
    for name, values in explorer.presets.items():
        explorer.set(**values)
        moved = table.astype({"a": float})
        moved.loc[values["row"], ["a", "y"]] = values["x"], values["y"]
        fit = tk.lm("y ~ a", moved)
        leverage, residual, _, distance = fit.influence().iloc[values["row"]]
        pull = abs(fit.dfbetas()["a"][values["row"]])
        if "utlier" in name:
            assert abs(residual) > 2
        if name.startswith("Far out"):
            assert leverage > 2 * fit.rank / fit.nobs
            assert (abs(residual) < 0.1) == name.endswith("on the line")
        assert explorer.sentence.startswith("Influential") == (distance > 0.5 or pull > 1)
        is_called_harmless = re.search("little pull|near the line|ordinary", explorer.sentence)
        assert not (is_called_harmless and pull > 0.25)
        assert explorer.figure.axes[0].viewLim.contains(values["x"], values["y"])


def test_a_row_that_triples_the_slope_is_said_to_pull_the_line():
    explorer = tk.explore.influence("bwt ~ age", tk.load("birthwt"))
    assert explorer.sentence.startswith("An outlier that pulls the line")
    assert "12.43 with the point and 4.344 without: 0.82 standard errors" in explorer.sentence
    assert explorer.controls["x"].options[0][1] == 0  # no negative ages


def test_a_point_put_on_the_exact_line_of_the_others_is_not_influential():
    explorer = tk.explore.influence("y ~ x", {"x": [1, 2, 3, 4, 5, 6], "y": [2, 4, 6, 8, 10, 20]})
    explorer.set(**explorer.presets["Far out, on the line"])
    assert explorer.sentence.startswith("Every row is fitted exactly")
    assert explorer.sentence.endswith("The slope is 2 with the point and 2 without.")


def test_a_dummy_can_be_moved_only_to_its_other_value():
    explorer = tk.explore.influence("bwt ~ smoke", tk.load("birthwt"))
    assert [value for _, value in explorer.controls["x"].options] == [0, 1]


@every_table
def test_raw_descent_is_called_stuck_only_if_it_is(table):
    explorer = tk.explore.scaling("y ~ a + b", table)
    name, values = next(iter(explorer.presets.items()))
    explorer.set(**values)
    off = re.findall(r"is (\S+)% from", explorer.sentence) or ["0"]
    assert (name == "Raw: stuck") == (read(off[0]) > 10)
    explorer.set(**explorer.presets["Standardised: 10 steps"])
    assert explorer.sentence.startswith(("Descending", "Converged"))


@every_table
@pytest.mark.parametrize("formula", ["y ~ a + b", "y ~ a * b"])
def test_each_prediction_preset_is_outside_the_data_and_on_the_chart(table, formula):
    explorer = tk.explore.prediction(formula, table)
    for name, values in explorer.presets.items():
        explorer.set(**values)
        assert name == "Reset" or artist(explorer, "flag").get_text() == "Outside the data"
        for line, ax in zip(["total", "prediction interval"], explorer.figure.axes, strict=True):
            assert all(ax.viewLim.contains(*point) for point in xy(explorer, line))


def test_a_curve_beyond_the_data_stays_on_the_chart_or_says_that_it_has_left(trees):
    explorer = tk.explore.prediction("Volume ~ poly(Girth, 4) * Height", trees)
    explorer.set(**explorer.presets["Beyond the data"])
    view = explorer.figure.axes[1].viewLim
    assert all(view.contains(*point) for point in xy(explorer, "prediction interval"))
    explorer.controls["Height"].index = 0
    assert artist(explorer, "flag").get_text() == "Outside the data. Off the chart"


@pytest.mark.parametrize("table", [*TABLES, "penguins"])
def test_the_labels_of_the_rss_never_overlap(table, penguins):
    if table == "penguins":
        explorer = tk.explore.plane("body_mass_g ~ flipper_length_mm + bill_length_mm", penguins)
    else:
        explorer = tk.explore.plane("y ~ a + b", TABLES[table])
    for values in explorer.presets.values():
        explorer.set(**values)
        assert_apart([*explorer.figure.axes[1].texts, artist(explorer, "rss")])


@pytest.mark.parametrize("table", ["small values", "huge values"])
def test_long_numbers_fit_their_cells_and_leave_room_for_the_axis_name(table):
    explorer = tk.explore.coding("y ~ group", TABLES[table].assign(group=[*"pqrs"] * 15))
    assert_apart([artist(explorer, f"cell 4 {j}") for j in range(4)])
    name = tk.explore.influence("y ~ a", TABLES[table]).figure.axes[0].yaxis.label
    assert name.get_window_extent().x0 >= 0


@pytest.mark.parametrize(
    ("name", "formula"),
    [
        ("gradient_descent", "y ~ a"),
        ("optimisers", "y ~ a"),
        ("plane", "y ~ a + b"),
        ("scaling", "y ~ a + b"),
        ("prediction", "y ~ a + b"),
    ],
)
def test_rounding_error_is_not_shown_as_a_number(name, formula):
    explorer = make(name, formula, TABLES["standardised"])
    for values in explorer.presets.values():
        explorer.set(**values)
        if not explorer.sentence.startswith("Diverging"):
            shown = [explorer.sentence, *(text.get_text() for text in texts(explorer))]
            assert not re.search(r"e−1\d", " ".join(shown))
