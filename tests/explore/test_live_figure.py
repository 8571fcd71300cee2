"""The mechanism that every explorer shares."""

import base64
import gc
import io
import json
import sys

import ipywidgets
import matplotlib.style
import numpy as np
import pytest
from drawn import EVERY, extremes, opened, stops
from IPython.core.formatters import DisplayFormatter
from PIL import Image

import teachkit as tk
from teachkit.explore import Explorer, LiveFigure
from teachkit.explore.live.drawing import moving
from teachkit.explore.live.figure import DENSITY


def points_of(frame):
    return np.frombuffer(frame["points"], "<f4").reshape(-1, 3)


def one_line():
    figure = LiveFigure(height=200)
    (ax,) = figure.axes
    figure.set_margins(ax, left=0, bottom=0, right=0, top=0)
    ax.set(xlim=(0, 960), ylim=(0, 200))
    (line,) = ax.plot([], [], color="red", animated=True)

    def update(height):
        line.set_data([100, 300], [50, height])
        return f"At {height}."

    height = ipywidgets.FloatText(150, description="Height")
    return Explorer("A line", figure, update, controls={"height": height})


def test_a_moving_line_is_sent_as_its_pixel_coordinates():
    frame = one_line().picture.frame
    assert (points_of(frame)[:, :2] / DENSITY).tolist() == [[100, 50], [300, 150]]
    assert frame["shapes"][0]["stroke"] == "rgb(100.0% 0.0% 0.0% / 1.000)"


def test_a_line_to_a_huge_value_is_cut_at_the_edge_and_keeps_its_direction():
    explorer = one_line()
    explorer.set(height=1e12)
    assert points_of(explorer.picture.frame)[-1, :2] / DENSITY == pytest.approx([100, 200], abs=1)


def test_scatter_plots_and_annotations_can_move_too():
    explorer = one_line()
    (ax,) = explorer.figure.axes
    ax.scatter([400], [30], animated=True)
    ax.annotate("here", (400, 30), (500, 90), arrowprops={}, animated=True)
    explorer.set()
    dot, _, _, text = explorer.picture.frame["shapes"]
    assert points_of(explorer.picture.frame)[dot["at"][0], :2].tolist() == [800, 60]
    assert (text["text"], text["x"], text["y"]) == ("here", 1000, 180)


def test_the_background_is_sent_again_only_when_something_in_it_changes():
    explorer = one_line()
    first = explorer.picture.background
    explorer.set(height=10)
    assert explorer.picture.background is first
    explorer.figure.axes[0].axhline(100)
    explorer.set(height=20)
    assert explorer.picture.background["png"] != first["png"]


def test_a_denser_screen_gets_a_finer_picture_and_the_same_size_of_still():
    explorer = one_line()
    explorer.picture.density = 3
    assert Image.open(io.BytesIO(explorer.picture.background["png"])).size == (2880, 600)
    assert points_of(explorer.picture.frame)[0, :2].tolist() == [300, 150]
    assert Image.open(io.BytesIO(explorer.figure.still())).size == (960, 200)


def test_setting_an_unknown_control_or_value_is_explained():
    explorer = opened("gradient_descent")
    with pytest.raises(ValueError, match="Did you mean 'alpha'"):
        explorer.set(alfa=0.1)
    with pytest.raises(ValueError, match="alpha cannot be set to 7"):
        explorer.set(alpha=7)


def test_the_still_shows_the_moving_parts_where_they_are_now():
    explorer = one_line()
    explorer.figure.still()
    explorer.set(height=50)
    pixels = np.asarray(Image.open(io.BytesIO(explorer.figure.still())).convert("RGB"))
    rows, columns = np.nonzero((pixels[..., 0] > 200) & (pixels[..., 1] < 60))
    assert (rows.mean(), columns.mean()) == pytest.approx((150, 200), abs=1)


def test_the_notebooks_style_neither_leaks_in_nor_is_changed():
    with matplotlib.style.context(["dark_background", {"font.size": 30}]):
        styled = tk.explore.influence().figure.still()
        assert matplotlib.rcParams["font.size"] == 30
    assert styled == opened("influence").figure.still()


@pytest.mark.parametrize("name", EVERY)
def test_output_has_a_small_still_and_fixed_text(name):
    explorer = opened(name)
    bundle, metadata = explorer._repr_mimebundle_()
    still = base64.b64decode(bundle["image/png"])
    assert Image.open(io.BytesIO(still)).width == 960
    assert len(still) < 40_000
    assert bundle["text/plain"] == f"<Explorer: {explorer.picture.title}>"
    assert explorer.sentence in metadata["image/png"]["alt"]
    assert "application/vnd.jupyter.widget-view+json" in bundle


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", EVERY)
def test_every_extreme_gives_a_frame_that_a_browser_can_draw(name):
    explorer = opened(name)
    background, opening = explorer.picture.background, explorer.picture.frame
    for _ in extremes(explorer):
        frame = explorer.picture.frame
        assert json.dumps(frame["shapes"], allow_nan=False) != "[]"
        assert np.isfinite(points_of(frame)).all()
        assert "nan" not in explorer.sentence
        assert explorer.picture.background is background
    explorer.children[1].children[-1].click()  # Reset
    assert explorer.picture.frame == opening


@pytest.mark.parametrize("name", EVERY)
def test_every_control_has_a_label_and_changes_the_picture(name):
    for key, control in opened(name).controls.items():
        explorer = opened(name)
        before = explorer.picture.frame
        control.value = next(stop for stop in stops(control) if stop != control.value)
        assert control.description
        assert explorer.picture.frame != before, key


@pytest.mark.parametrize("name", [name for name in tk.explore.NAMES if name != "coding"])
def test_a_preset_tells_its_story_whichever_came_before(name):
    explorer = opened(name)
    stories = {label: v for label, v in explorer.presets.items() if not label.startswith("Face")}
    for label, values in stories.items():
        sentences = set()
        for earlier in stories.values():
            explorer.set(**earlier)
            explorer.set(**values)
            sentences.add(explorer.sentence)
        assert len(sentences) == 1, label


def test_a_preset_draws_once():
    explorer, frames = tk.explore.plane(), []
    explorer.picture.observe(frames.append, "frame")
    explorer.set(**explorer.presets["Least squares"])
    assert len(frames) == 1


def test_two_explorers_do_not_share_anything_that_moves():
    first, second = opened("gradient_descent"), tk.explore.gradient_descent()
    before = first.figure.still()
    second.set(alpha=0.5)
    assert first.figure.still() == before != second.figure.still()


@pytest.mark.parametrize("name", ["gradient_descent", "prediction"])
def test_memory_does_not_grow_over_a_thousand_changes(name):
    slider = next(iter(opened(name).controls.values()))

    def held_after(changes):
        for change in range(changes):
            slider.index = change % len(slider.options)
        gc.collect()
        return sys.getallocatedblocks()

    before = held_after(100)
    assert held_after(1000) - before < 500  # one object kept from each change would be 1,000


def test_play_runs_the_iterations_from_the_start_pauses_and_yields_to_the_hand():
    explorer = opened("gradient_descent")
    (play,) = explorer.buttons
    play.playing = True
    assert explorer.values["num_iters"] == 1
    for _ in range(4):
        play.ticks += 1
    play.playing = False
    play.ticks += 1  # one that was already on its way
    play.playing = True
    assert explorer.values["num_iters"] == 5
    explorer.set(num_iters=100)
    assert not play.playing


def test_play_stops_at_the_end_and_does_not_spoil_the_next_preset():
    explorer = opened("gradient_descent")
    (play,) = explorer.buttons
    play.playing = True
    while play.playing:
        play.ticks += 1
    assert explorer.values["num_iters"] == 10_000
    explorer.set(**explorer.presets["α = 0.02"])
    assert "After 100 steps b0 = 1.763" in explorer.sentence
    play.playing = True
    assert explorer.values["num_iters"] == 1


def test_ipython_shows_the_widget_with_its_still():
    explorer = opened("gradient_descent")
    shown, _ = DisplayFormatter().format(explorer)
    assert shown["application/vnd.jupyter.widget-view+json"]["model_id"] == explorer.model_id
    assert base64.b64decode(shown["image/png"]) == explorer.figure.still()


def test_a_moving_line_keeps_its_pens_until_it_is_restyled():
    figure = LiveFigure()
    line = moving(figure.axes[0], "line", "-o", color="red")
    line.set_data([0, 1], [0, 1])
    first = figure.changes()["frame"]
    for points in ([0.5, 0.2, 0.1], [], [0, 1]):
        line.set_data(points, points)
        again = figure.changes()["frame"]
    assert again == first
    line.set_color("blue")
    line.set_data([0, 1], [0, 1])
    assert figure.changes()["frame"]["shapes"][0]["stroke"] == "rgb(0.0% 0.0% 100.0% / 1.000)"
