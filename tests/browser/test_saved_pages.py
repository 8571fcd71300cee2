"""Saved explorers, opened from their files with no server, kernel or network."""

import random

import pytest
from playwright.sync_api import expect

import teachkit as tk
from teachkit.explore.live.controls import stops_of
from tools.browser import PATIENCE, chromium, handle_centre

pytestmark = pytest.mark.browser
expect.set_options(timeout=PATIENCE * 250)


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def save(browser, tmp_path):
    """Save an explorer and open it. Fail if the page has an error, or asks for another file."""
    faults = []
    with browser.new_context(offline=True) as context:

        def opened(explorer, vary=None):
            url = explorer.save(tmp_path / "demo.html", vary=vary).as_uri()
            page = context.new_page()
            page.on("pageerror", faults.append)
            page.on("request", lambda sent: sent.url == url or faults.append(sent.url))
            page.goto(url)
            expect(page.get_by_role("status")).to_have_text(explorer.sentence)
            return page

        yield opened
    assert not faults


def test_the_learning_rate_demo_is_small_and_says_what_python_says(save, tmp_path):
    explorer, rng = tk.explore.gradient_descent(), random.Random(1)
    page = save(explorer)
    sentence, sliders = page.get_by_role("status"), page.get_by_role("slider").all()
    assert (tmp_path / "demo.html").stat().st_size < 8e6
    assert sentence.bounding_box()["y"] + sentence.bounding_box()["height"] <= 720
    for _ in range(30):
        for slider, name in zip(sliders, ["alpha", "num_iters"], strict=True):
            control = explorer.controls[name]
            control.index = rng.randrange(len(control.options))
            slider.fill(str(control.index))
        expect(sentence).to_have_text(explorer.sentence)

    page.get_by_role("button", name="α = 0.02").click()
    expect(sentence).to_contain_text("After 100 steps b0 = 1.763")
    places = []
    for _ in range(3):
        page.get_by_role("button", name="Play").click()
        page.wait_for_timeout(500)
        page.get_by_role("button", name="Pause").click()
        places.append(int(sliders[1].input_value()))
    assert places[0] < places[1] < places[2]
    steps = stops_of(explorer.controls["num_iters"])[places[2]]
    expect(sentence).to_contain_text(f"After {steps} steps")


def test_a_saved_point_can_be_dragged_and_nudged(save):
    explorer = tk.explore.influence()
    page = save(explorer, {"x": 2, "y": 2})
    page.mouse.move(*handle_centre(page.locator("main")))
    page.mouse.down()
    page.mouse.move(1270, 715, steps=4)
    page.mouse.up()
    explorer.set(x=stops_of(explorer.controls["x"])[-1], y=stops_of(explorer.controls["y"])[0])
    expect(page.get_by_role("status")).to_have_text(explorer.sentence)
    page.keyboard.press("ArrowLeft")
    explorer.set(x=explorer.presets["Far out, on the line"]["x"])
    expect(page.get_by_role("status")).to_have_text(explorer.sentence)


def test_buttons_and_menus_work_and_names_stay_text(save, penguins):
    name = "</script><img src=x> $x$ ${title} <!--"
    penguins["species"] = penguins["species"].astype(str).replace("Gentoo", name)
    explorer = tk.explore.coding("body_mass_g ~ species", penguins)
    page = save(explorer)
    page.get_by_role("combobox").select_option(label=name)
    expect(page.get_by_role("status")).to_contain_text(name)
    page.get_by_role("button", name="No intercept").click()
    expect(page.get_by_role("status")).to_contain_text("With no intercept")
    assert page.locator("img").count() == 0


def test_a_new_background_is_replayed_too(save):
    explorer = tk.explore.holding_constant()
    slider, ax = explorer.controls["percent"], explorer.figure.axes[0]
    slider.observe(lambda change: ax.set_facecolor("red" if change.new else "white"), "value")
    page = save(explorer, {"percent": 2})
    page.get_by_role("slider").press("End")
    page.wait_for_function(
        """() => String(document.querySelector('canvas').getContext('2d')
            .getImageData(300, 60, 1, 1).data) == '255,0,0,255'"""
    )
