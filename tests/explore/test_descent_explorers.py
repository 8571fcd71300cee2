"""What the two descent explorers draw, against the plain loop."""

import numpy as np
import pytest
from drawn import artist, extremes, least_squares, opened, read, stops, with_ones, xy

import teachkit as tk
from teachkit.explore.parts.runs import Landscape


def plain_loop(X, y, alpha, num_iters, **start):
    """Return the coefficients at each step from 0."""
    coefs, curvature, pull = (
        [np.zeros(X.shape[1]) + ([*start.values()] or 0)],
        X.T @ X / len(y),
        X.T @ y / len(y),
    )
    with np.errstate(all="ignore"):
        for _ in range(num_iters):
            coefs.append(coefs[-1] - alpha * (curvature @ coefs[-1] - pull))
    return np.array(coefs)


def assert_costs(explorer, X, y, coefs):
    steps, costs = xy(explorer, "cost").T
    errors = coefs[steps.astype(int)] @ X.T - y
    assert costs == pytest.approx((errors**2).mean(axis=1) / 2, rel=1e-7)
    return steps.astype(int)


@pytest.fixture(scope="module")
def simulated():
    rng = tk.RRandom(200)
    x = rng.runif(1000, -5, 5)
    return with_ones(x), 3 * x + 2 + rng.rnorm(1000)


def test_gradient_descent_draws_the_loops_steps_at_every_extreme(simulated):
    explorer, (X, y) = opened("gradient_descent"), simulated
    limit = 2 / np.linalg.eigvalsh(X.T @ X / len(y)).max()
    for values in extremes(explorer):
        coefs = plain_loop(X, y, **values)
        steps = assert_costs(explorer, X, y, coefs)
        assert xy(explorer, "path") == pytest.approx(coefs[steps], rel=1e-7)
        assert xy(explorer, "b1")[:, 1] == pytest.approx(coefs[steps, 1], rel=1e-7)
        assert explorer.sentence.startswith("Diverging") == (values["alpha"] > limit)
        if values["alpha"] < limit:
            ends, heights = xy(explorer, "line").T
            assert steps[-1] == values["num_iters"]
            assert heights == pytest.approx(with_ones(ends) @ coefs[-1])


def test_the_contours_are_lines_of_equal_cost(simulated):
    rings = opened("gradient_descent").figure.figure.findobj(lambda a: a.get_gid() == "contour")
    costs = [[tk.cost(*simulated, b) for b in ring.get_xydata()[::40]] for ring in rings]
    assert np.ptp(costs, axis=1) == pytest.approx(0, abs=1e-9)
    assert pytest.approx(37.596, abs=1e-3) in [ring[0] for ring in costs]


@pytest.mark.parametrize(
    ("alpha", "num_iters", "start", "then"),
    [
        (0.02, 100, "Descending: 0.02 is under half", "b0 = 1.763"),
        (0.2, 1, "Zigzagging: 0.2 overshoots", "b1 = 4.652"),
        (0.2, 100, "Converged", "b0 = 2.034 and b1 = 3.015"),
        (0.26, 100, "Diverging: 0.26 is above this data's limit of 0.259", "from least squares"),
        (0.5, 100, "Diverging", "1.5e+46 from least squares"),
        (0.5, 10_000, "Diverging", "the numbers have overflowed"),
    ],
)
def test_the_sentence_tells_each_story(alpha, num_iters, start, then):
    explorer = opened("gradient_descent")
    explorer.set(alpha=alpha, num_iters=num_iters)
    assert explorer.sentence.startswith(start)
    assert then in explorer.sentence


def test_a_rate_that_rounds_like_the_limit_is_told_apart_from_it():
    assert "0.259 is above this data's limit of 0.258" in (
        tk.explore.gradient_descent(alpha=0.259).sentence
    )


@pytest.mark.parametrize("columns", ["Raw", "Centred", "Standardised"])
def test_the_limit_is_marked_where_divergence_starts(columns):
    explorer = opened("scaling")
    explorer.set(columns=columns, num_iters=1)
    slider = explorer.controls["alpha"]
    [(_, percent)] = explorer.picture.frame["limits"]
    for offset, diverges in [(-1, False), (1, True)]:
        slider.index = round((percent + offset) / 100 * (len(stops(slider)) - 1))
        assert explorer.sentence.startswith("Diverging") == diverges


def test_scaling_draws_the_loop_on_rescaled_columns_at_every_extreme(trees):
    explorer, y = opened("scaling"), trees["Volume"].to_numpy()
    raw = trees[["Girth", "Height"]]
    tables = {"Raw": raw, "Centred": raw - raw.mean()}
    tables["Standardised"] = tables["Centred"] / raw.std()
    for values in extremes(explorer):
        X = with_ones(tables[values["columns"]])
        coefs = plain_loop(X, y, values["alpha"], values["num_iters"])
        assert_costs(explorer, X, y, coefs)
        assert np.hypot(*xy(explorer, "path")[0]) == pytest.approx(1)
        if not explorer.sentence.startswith("Diverging"):
            shown = [read(artist(explorer, f"b{j}").get_text()) for j in range(3)]
            assert shown == pytest.approx(least_squares(with_ones(raw), X @ coefs[-1]), rel=6e-3)


def test_raw_trees_look_finished_while_height_has_the_wrong_sign():
    explorer = opened("scaling")
    assert explorer.sentence.endswith("How many will it take to reach the best fit?")
    explorer.set(**explorer.presets["Raw: stuck"])
    assert "Height has the wrong sign" in explorer.sentence
    assert xy(explorer, "last cost")[0] == pytest.approx([10_000, 17.3], abs=0.05)
    assert read(artist(explorer, "b2").get_text()) < 0
    assert explorer.sentence.startswith("Crawling")


@pytest.mark.parametrize("share_of_limit", [1e-9, 0.3, 0.5, 0.99, 1.02])
def test_the_closed_form_is_the_loop(trees, share_of_limit):
    X, y = tk.model_matrix("~ Girth + Height", trees).to_numpy(), trees["Volume"].to_numpy()
    bowl = Landscape(X, y)
    trace = bowl.descend(share_of_limit * bowl.alpha_limit, 300)
    run = tk.gradient_descent(X, y, trace.alpha, 300)
    expected = run.history.to_numpy()[trace.steps[1:].astype(int) - 1, 1:]
    np.testing.assert_allclose(np.c_[trace.costs, trace.coefs][1:], expected, rtol=1e-8)
    assert trace.status == run.status


def extremes_of_the_race(explorer):
    for values in extremes(explorer):
        yield values
        yield values | {"num_iters": 200}


def test_each_runner_in_the_race_is_gradient_descent_with_that_option(penguins):
    explorer, birds = opened("optimisers"), penguins.dropna(subset="body_mass_g")
    X, y = with_ones(birds["body_mass_g"] / 1000), birds["bill_length_mm"]
    least = tk.cost(X, y, least_squares(X, y))
    for values in [*extremes_of_the_race(explorer)]:
        explorer.set(**values)
        given = values["alpha"], values["num_iters"], (values["start_b0"], values["start_b1"])
        runners = {"plain": None, "momentum": "momentum", "mini-batches": "batch_size"}
        reports = explorer.sentence.split(". ")[:3]
        for (name, option), report in zip(runners.items(), reports, strict=True):
            run = tk.gradient_descent(X, y, *given, **{option: values[option]} if option else {})
            assert ("diverges" in report or "blown up" in report) == (run.status == "diverging")
            if run.status != "diverging":
                path = run.history[["b0", "b1"]].to_numpy()
                assert xy(explorer, f"{name} path")[1:] == pytest.approx(path, rel=1e-6)
                far = np.flatnonzero([True, *(run.history["cost"] > 1.01 * least)])
                arrived = far[-1] < values["num_iters"]
                assert (f"since step {far[-1] + 1}" in report) == arrived


def test_the_race_opens_on_its_question_and_every_runner_can_be_seen():
    explorer = opened("optimisers")
    assert explorer.sentence.endswith("Which will get within 1% first?")
    assert "since step" not in explorer.sentence
    explorer.set(**explorer.presets["The race"])
    assert "With momentum it has been within 1% of the least cost since" in explorer.sentence
    lines = explorer.figure.axes[0].lines
    paths = [artist(explorer, f"{name} path") for name in ("momentum", "mini-batches", "plain")]
    contour = lines[0]
    assert all(path.get_linewidth() >= 2 * contour.get_linewidth() for path in paths)
    assert sorted(paths, key=lines.index) == paths  # plain descent is drawn on top


@pytest.mark.parametrize("name", ["gradient_descent", "optimisers"])
def test_standardised_data_give_a_round_bowl(name, trees):
    explorer = getattr(tk.explore, name)("scale(Volume) ~ scale(Girth)", trees)
    outermost = explorer.figure.figure.findobj(lambda a: a.get_gid() == "contour")[-1]
    ring, panel = outermost.get_window_extent(), outermost.axes.bbox
    assert ring.width == pytest.approx(ring.height, rel=0.03)
    assert 0.5 < ring.height / panel.height < 1.5


def test_a_students_run_and_the_right_one_are_named_in_each_panel():
    explorer = tk.explore.gradient_descent(gradient=lambda X, y, beta: X.T @ (y - X @ beta))
    on_data, on_map, on_coefs = explorer.figure.axes
    for ax, yours, right in [(on_data, "your line", "line"), (on_map, "your path", "path")]:
        key = {text.get_text(): text.get_color() for text in ax.texts}
        assert key["▬ yours"] == artist(explorer, yours).get_color()
        assert key["▬ the right one"] == artist(explorer, right).get_color()
    assert on_coefs.get_title("left") == "The right run's"
