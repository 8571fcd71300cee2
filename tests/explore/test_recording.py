"""What `explorer.save` records and refuses. The browser tests work the page itself."""

import ast
import json
import math
import re

import ipywidgets
import pytest
from drawn import EVERY, made_up, opened
from matplotlib.text import Text

import teachkit as tk
from teachkit.explore import Explorer, LiveFigure
from teachkit.explore.live.stops import chosen_stops


def recording(file):
    text = file.read_text(encoding="utf-8")
    return json.loads(re.findall(r'id="recording">(.*?)</script>', text)[0])


def own_explorer(**controls):
    def update(**values):
        return str(1 / (values["degree"] - 9))

    degree = ipywidgets.IntSlider(1, max=4, description="Degree")
    return Explorer("Mine", LiveFigure(height=100), update, controls={"degree": degree, **controls})


def test_too_many_frames_are_refused_with_advice_that_works(tmp_path):
    explorer, frames = opened("plane"), []
    explorer.controls["level"].observe(frames.append, "value")
    with pytest.raises(ValueError, match=r"holds 30,000.\nFix 'slope1', 'slope2' and") as refusal:
        explorer.save(tmp_path / "plane.html")
    assert frames == list(tmp_path.iterdir()) == []
    vary = ast.literal_eval(re.findall(r"vary=(\[.*\])", str(refusal.value))[0])
    saved = recording(explorer.save(tmp_path / "plane.html", vary=vary))
    assert [control["name"] for control in saved["controls"]] == vary == ["level"]
    assert saved["fixed"][0] == "Girth slope = 0"


def test_fewer_stops_keep_the_opening_and_the_presets_and_leave_the_explorer_alone(tmp_path):
    explorer = opened("gradient_descent")
    explorer.set(alpha=0.25)
    before = explorer.values, explorer.sentence, explorer.figure.still()
    saved = recording(explorer.save(tmp_path / "demo.html", vary={"alpha": 2}))
    [alpha] = saved["controls"]
    assert alpha["stops"] == "0.00129 0.02 0.1 0.2 0.25 0.26 0.5 1.03".split()
    assert dict(saved["presets"])["α = 0.5"] == {"alpha": 6}
    assert alpha["index"] == dict(saved["presets"])["Reset"]["alpha"] == 4
    assert (explorer.values, explorer.sentence, explorer.figure.still()) == before


@pytest.mark.parametrize("name", EVERY)
def test_the_main_controls_make_a_short_recording(name):
    explorer = opened(name)
    stops = chosen_stops(explorer._scene, explorer.presets, explorer.main_controls)
    assert 10 < math.prod(map(len, stops.values())) < 2500


@pytest.mark.parametrize("name", EVERY)
def test_the_main_controls_keep_every_option_and_enough_stops_to_play(name):
    explorer = opened(name)
    stops = chosen_stops(explorer._scene, explorer.presets, explorer.main_controls)
    for key, control in explorer.controls.items():
        if key in stops and isinstance(control, ipywidgets.Dropdown | ipywidgets.ToggleButtons):
            assert len(stops[key]) >= len(control.options)
        if any(play.control is control for play in explorer.buttons):
            assert len(stops[key]) >= 10


def test_a_saved_prediction_has_every_category(tmp_path):
    table = made_up(40).assign(group=[*"pqrs"] * 10, flag=[True, False, False, False, True] * 8)
    explorer = tk.explore.prediction("y ~ flag + a + group", table)
    saved = recording(explorer.save(tmp_path / "a.html", vary=explorer.main_controls))
    assert saved["controls"][2]["stops"] == [*"pqrs"]


def test_play_is_not_offered_where_it_would_only_jump(tmp_path):
    saved = recording(opened("optimisers").save(tmp_path / "a.html", vary={"num_iters": 0}))
    assert [control["played"] for control in saved["controls"]] == [False]


@pytest.mark.parametrize(
    ("name", "still", "moving"),
    [
        ("gradient_descent", "alpha", "start_b0"),
        ("influence", "row", "x"),
        ("plane", "level", "angle"),
        ("prediction", "bill_length_mm", "flipper_length_mm"),
    ],
)
def test_a_page_invites_a_drag_only_if_it_can_follow_one(tmp_path, name, still, moving):
    explorer, invited = opened(name), []
    before = explorer.figure.still()

    def note(change):
        texts = explorer.figure.figure.findobj(Text)
        invited.append(any("drag" in text.get_text() for text in texts if text.get_visible()))

    for control, expected in [(still, False), (moving, True)]:
        explorer.controls[control].observe(note, "value")
        invited.clear()
        explorer.save(tmp_path / "a.html", vary={control: 3})
        explorer.controls[control].unobserve(note, "value")
        assert set(invited) == {expected}
    assert explorer.figure.still() == before


def test_a_value_that_a_link_would_undo_is_refused_with_advice_that_works(tmp_path):
    explorer = opened("influence")
    explorer.set(**explorer.presets["Far out, off the line"])
    with pytest.raises(ValueError, match=r"first run explorer.set\(y=77.0\)"):
        explorer.save(tmp_path / "a.html", vary={"x": 2, "row": 2})
    explorer.set(y=77.0)
    assert recording(explorer.save(tmp_path / "a.html", vary={"x": 2, "row": 2}))["fixed"] == []


def test_a_control_that_moves_another_must_say_so(tmp_path):
    explorer = own_explorer(done=ipywidgets.Checkbox())
    degree, done = explorer.controls.values()
    degree.observe(lambda _: setattr(done, "value", False), "value")
    with pytest.raises(ValueError, match="Moving 'degree' also moves 'done'"):
        explorer.save(tmp_path / "a.html")


def test_a_preset_that_needs_a_fixed_control_is_left_out(tmp_path):
    saved = recording(opened("holding_constant").save(tmp_path / "a.html", vary={"percent": 3}))
    assert list(dict(saved["presets"])) == ["Halfway", "Held constant", "Reset"]


def test_ordinary_controls_are_recorded_and_an_endless_one_is_named(tmp_path):
    explorer = own_explorer(
        share=ipywidgets.FloatSlider(0.25, max=0.3, step=0.1), note=ipywidgets.Text()
    )
    with pytest.raises(ValueError, match=r"'note' .* vary=\['degree', 'share'\]"):
        explorer.save(tmp_path / "mine.html")
    saved = recording(explorer.save(tmp_path / "mine.html", vary=["degree", "share"]))
    assert [c["stops"] for c in saved["controls"]] == [[*"01234"], "0 0.1 0.2 0.25 0.3".split()]


def test_a_recording_that_fails_keeps_the_old_file_and_the_controls(tmp_path):
    explorer = own_explorer()
    file = explorer.save(tmp_path / "mine.html")
    explorer.controls["degree"].max, before = 9, file.read_bytes()
    with pytest.raises(ZeroDivisionError):
        explorer.save(file)
    assert (file.read_bytes(), explorer.values) == (before, {"degree": 1})


@pytest.mark.parametrize(
    ("name", "vary", "message"),
    [
        ("lesson.ipynb", None, 'name it like "demo.html"'),
        ("nowhere/demo.html", None, "no folder called"),
        ("demo.html", "alfa", "Did you mean 'alpha'"),
        ("demo.html", {"alpha": [0.1]}, "must be a whole number"),
    ],
)
def test_bad_arguments_are_refused_before_recording(tmp_path, name, vary, message):
    with pytest.raises((ValueError, TypeError), match=message):
        opened("gradient_descent").save(tmp_path / name, vary=vary)
