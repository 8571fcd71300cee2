"""Saved explorers, opened from their files with no server, kernel or network."""

import random
from functools import partial

import ipywidgets
import pytest
from canvases import SAME, difference
from playwright.sync_api import expect

import teachkit as tk
from teachkit.explore.live.controls import options_of, stops_of
from teachkit.explore.live.stops import chosen_stops
from tools.browser import PATIENCE, chromium, handle_centre
from tools.site_explorers import record_front_page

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


class Twins:
    """A saved page and the live explorer that it came from. Each action is done to both."""

    def __init__(self, explorer, vary, save):
        self.explorer, self.page = explorer, save(explorer, vary)
        self.stops = chosen_stops(explorer._scene, explorer.presets, vary)
        self.buttons = {
            button.description: button
            for button in explorer.children[1].children
            if isinstance(button, ipywidgets.Button)
        }
        self.handles = []
        for handle in explorer._scene.handles:
            if set(handle.sliders().values()) & set(self.stops):
                self.handles.append(handle)
            else:
                handle.hint.set_visible(False)
        explorer.set()

    def actions(self):
        """Return everything that the page offers. Each takes a random number generator."""
        offered = self.page.locator(".tk-presets button").all_text_contents()
        on_show = [name for name in self.explorer._scene.on_show if name in self.stops]
        return [
            *(partial(self.choose, name) for name in on_show),
            *(partial(self.drag, handle) for handle in self.handles),
            *(self.play if label == "Play" else partial(self.press, label) for label in offered),
        ]

    def row(self, name):
        return self.page.locator(f".tk-control-{list(self.explorer.controls).index(name)}")

    def choose(self, name, rng):
        index, row = rng.randrange(len(self.stops[name])), self.row(name)
        if row.locator("input").count():
            row.locator("input").fill(str(index))
        elif row.locator("select").count():
            row.locator("select").select_option(index=index)
        else:
            row.get_by_role("button").nth(index).dispatch_event("click")
        self.explorer.controls[name].value = self.stops[name][index]

    def press(self, label, rng):
        self.page.get_by_role("button", name=label, exact=True).last.dispatch_event("click")
        self.buttons[label].click()

    def play(self, rng):
        """Let Play run to the end, with the page's clock hurried."""
        self.page.clock.install()
        self.page.get_by_role("button", name="Play").dispatch_event("click")
        self.page.clock.run_for(15_000)
        (play,) = self.explorer.buttons
        play.playing = True
        while play.playing:
            play.ticks += 1

    def drag(self, handle, rng):
        """Drag to a place that was recorded, where the live handle would stop too."""
        start = handle.place(self.explorer.values)
        end = list(start)
        for axis, name in handle.sliders().items():
            if name in self.stops:
                end[axis] = handle.stop_pixels(axis, [rng.choice(self.stops[name])])[0]
        zoom = (
            self.page.locator("canvas").first.bounding_box()["height"] / self.explorer.figure.height
        )
        x, y = handle_centre(self.page.locator("main"))
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + zoom * (end[0] - start[0]), y - zoom * (end[1] - start[1]))
        self.page.mouse.up()
        self.explorer.picture.drag = {"handle": 0, "to": end, "timeStamp": rng.random()}

    def assert_agreed(self):
        expect(self.page.get_by_role("status")).to_have_text(self.explorer.sentence)
        for name in self.stops:
            for slider in self.row(name).locator("input").all():
                control = self.explorer.controls[name]
                expect(slider).to_have_attribute(
                    "aria-valuetext", options_of(control)[control.index][0]
                )


# Few stops, to be quick. The presets add theirs.
PAGES = [
    ("plane", {"slope1": 2, "slope2": 0, "angle": 4}),
    ("coding", ["coding", "reference"]),
    ("qq", {"n": 0, "skew": 0, "tails": 0, "residuals": None}),
    ("lineup", ["lineup", "pick"]),
    ("influence", {"x": 4, "y": 4}),
    ("influence", {"x": 3, "row": 6}),
    ("gradient_descent", {"alpha": 0, "num_iters": 10}),
    ("gradient_descent", {"alpha": 0, "start_b0": 3, "start_b1": 3}),
    ("prediction", {"flipper_length_mm": 3, "bill_length_mm": 0, "sex": None, "island": None}),
    ("uncertainty", {"samples": 10, "n": 0, "level": None}),
    ("bootstrap", {"resamples": 12}),
    ("holding_constant", {"percent": 5, "axes": None}),
    ("sampling", {"n": 0, "correlation": 0, "useless": 0, "batch": 2}),
    ("scaling", {"alpha": 0, "num_iters": 10, "columns": None}),
    ("optimisers", {"momentum": 0, "batch_size": 0, "num_iters": 10}),
]


@pytest.mark.parametrize(("name", "vary"), PAGES)
def test_a_saved_page_and_its_live_explorer_agree(save, name, vary):
    explorer = tk.explore.qq(lineup=True) if name == "lineup" else getattr(tk.explore, name)()
    twins, rng = Twins(explorer, vary, save), random.Random(f"{name} {vary}")
    actions = twins.actions()
    reset = actions.pop()
    turns = actions + rng.choices(actions, k=12)  # each at least once
    rng.shuffle(turns)
    for action in turns:
        action(rng)
        twins.assert_agreed()
    assert difference(twins.page, explorer.figure.still()) <= SAME
    reset(rng)
    twins.assert_agreed()


def test_every_explorer_has_a_page_to_compare():
    assert {name for name, _ in PAGES} == {*tk.explore.NAMES, "lineup"}


def test_the_front_pages_start_can_be_dragged_and_it_fits_in_3_mb(browser, tmp_path):
    record_front_page(tmp_path)
    file = tmp_path / "learning_rate.html"
    assert file.stat().st_size < 3e6
    with browser.new_page() as page:
        page.goto(file.as_uri())
        page.get_by_role("button", name="α = 0.02").click()
        expect(page.get_by_role("status")).to_contain_text("b0 = 1.763")
        x, y = handle_centre(page.locator("main"))
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 400, y)
        expect(page.get_by_role("status")).to_contain_text("b0 = 2.1")


def test_another_lineup_does_not_give_its_answer_away(save):
    page = save(tk.explore.qq(lineup=True))
    page.get_by_role("button", name="3", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text("real one")
    page.get_by_role("button", name="B", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text("Which looks different?")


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
