"""Every explorer in real JupyterLab, worked with the mouse and the keyboard."""

import io
import re
import time

import ipywidgets
import nbformat
import numpy as np
import pytest
from canvases import PIXELS, SAME, difference, pixels
from PIL import Image
from playwright.sync_api import expect

import teachkit as tk
from tools.browser import NOTEBOOK, PATIENCE, jupyterlab

pytestmark = pytest.mark.browser
expect.set_options(timeout=PATIENCE * 1000)

CALLS = {name: (name, {}) for name in tk.explore.NAMES} | {"lineup": ("qq", {"lineup": True})}
AWKWARD = "$x^2$ \\(y\\) <img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def lab():
    with jupyterlab() as running:
        yield running


def running(lab, name, cells, **window):
    """Run a notebook for some tests, and fail if its page has an error or needs the internet."""
    tab = lab.open(lab.write(name, ["import teachkit as tk", *cells]), **window)
    here = (lab.url, "blob:", "data:")
    tab.page.on("request", lambda sent: sent.url.startswith(here) or tab.errors.append(sent.url))
    tab.run_all()
    yield tab
    tab.close()


@pytest.fixture(scope="module")
def projector(lab):
    cells = [f"tk.explore.{function}(**{options})" for function, options in CALLS.values()]
    yield from running(lab, "projector.ipynb", cells)


@pytest.fixture(scope="module")
def laptop(lab):
    """A dark, high-density window, with one explorer shown twice and one with an awkward name."""
    table = f"tk.load('trees').rename(columns={{'Girth': {AWKWARD!r}}})"
    cells = [
        "shared = tk.explore.influence()\nshared",
        "shared",
        "tk.explore.influence()",
        f"tk.explore.prediction('Volume ~ .', {table})",
    ]
    yield from running(lab, "laptop.ipynb", cells, density=2, dark=True)


@pytest.fixture
def show(projector):
    """Give a test an explorer's place on the page, and a twin in this process to compare with."""
    used = []

    def find(name):
        function, options = CALLS[name]
        widget = projector.page.locator(".tk-explorer").nth(list(CALLS).index(name))
        widget.evaluate("widget => widget.scrollIntoView({block: 'center'})")
        twin = getattr(tk.explore, function)(**options)
        used.append((widget, twin.sentence, twin.figure.still()))
        return widget, twin

    yield find
    for widget, sentence, still in used:
        widget.get_by_role("button", name="Reset").click()
        wait_for(widget, sentence, still)
    assert not projector.errors


def wait_for(widget, sentence, still):
    expect(widget.get_by_role("status")).to_have_text(sentence)
    deadline = time.monotonic() + PATIENCE / 4
    while (found := difference(widget, still)) > SAME:
        assert time.monotonic() < deadline, f"The canvas and the still differ by {found}."


def wait_until_agreed(widget, twin):
    """Wait until the page shows the twin's sentence, and matplotlib's own picture of the twin."""
    wait_for(widget, twin.sentence, twin.figure.still())


def drag(slider, share):
    page, track = slider.page, slider.locator(".noUi-base").bounding_box()
    slider.get_by_role("slider").hover()
    page.mouse.down()
    page.mouse.move(track["x"] + share * track["width"], track["y"], steps=8)
    page.mouse.up()


@pytest.mark.parametrize("name", CALLS)
def test_the_canvas_agrees_with_matplotlibs_still(name, show):
    widget, twin = show(name)
    wait_until_agreed(widget, twin)
    for artist in twin.figure.figure.findobj(lambda artist: artist.get_animated()):
        artist.set_alpha(0)
    assert difference(widget, twin.figure.still()) > SAME  # so the comparison can tell


@pytest.mark.parametrize("name", CALLS)
def test_each_control_ends_on_the_picture_for_its_final_value(name, show):
    widget, twin = show(name)
    rows = widget.locator(".tk-controls > *").all()
    for row, control in zip(rows, twin.children[0].children, strict=True):
        before = pixels(widget)
        if isinstance(control, ipywidgets.Checkbox):
            row.get_by_role("checkbox").click()
            control.value = True
        else:
            control.index = end = (
                0 if control.index == len(control.options) - 1 else len(control.options) - 1
            )
            if isinstance(control, ipywidgets.SelectionSlider):
                drag(row, 1.05 if end else -0.05)
            elif isinstance(control, ipywidgets.Dropdown):
                row.get_by_role("combobox").select_option(index=end)
            else:
                row.get_by_role("button").nth(end).click()
        wait_until_agreed(widget, twin)
        widget.page.wait_for_function(
            f"([picture, before]) => String(({PIXELS})(picture)) != String(before)",
            arg=[widget.locator(".tk-picture").element_handle(), before],
        )
        widget.get_by_role("button", name="Reset").click()
        twin.set(**twin.presets["Reset"])
        wait_until_agreed(widget, twin)


def test_a_preset_keeps_its_exact_value(show):
    widget, twin = show("plane")
    widget.get_by_role("button", name="Least squares").click()
    twin.set(**twin.presets["Least squares"])
    wait_until_agreed(widget, twin)
    expect(widget.locator(".widget-readout").nth(1)).to_have_text("4.708")


def test_the_keyboard_reaches_and_works_named_controls(show):
    widget, twin = show("gradient_descent")
    keyboard = widget.page.keyboard
    widget.get_by_role("slider", name="Learning rate α").focus()
    keyboard.press("ArrowRight")
    keyboard.press("Tab")
    expect(widget.get_by_role("slider", name="Iterations")).to_be_focused()
    keyboard.press("ArrowDown")
    twin.controls["alpha"].index += 1
    twin.controls["num_iters"].index -= 1
    wait_until_agreed(widget, twin)
    for key, rate in [("Enter", 0.5), ("Space", 0.02)]:
        widget.get_by_role("button", name=f"α = {rate}", exact=True).press(key)
        twin.set(alpha=rate, num_iters=100)
        wait_until_agreed(widget, twin)


def test_play_steps_through_the_iterations_until_paused(show):
    widget, _ = show("gradient_descent")
    widget.get_by_role("button", name="Play").click()
    # Under load a frame may be missed, so any count on the way will do, but not the opening 100.
    expect(widget.get_by_role("status")).to_contain_text(re.compile(r"After (?!100 )[\d,]+ steps"))
    widget.get_by_role("button", name="Pause").click()
    expect(widget.get_by_role("button", name="Play")).to_be_visible()


def test_explorers_fit_a_projector_and_a_narrow_window(projector):
    page, widgets = projector.page, projector.page.locator(".tk-explorer")
    room = page.locator(".jp-Notebook .jp-WindowedPanel-outer").bounding_box()["height"]
    assert max(widgets.evaluate_all("all => all.map(widget => widget.offsetHeight)")) <= room
    page.set_viewport_size({"width": 480, "height": 720})
    try:
        page.wait_for_function(
            """() => [...document.querySelectorAll('.tk-explorer')].every(widget =>
                widget.clientWidth < 480 && widget.scrollWidth <= widget.clientWidth)"""
        )
    finally:
        page.set_viewport_size({"width": 1280, "height": 720})


def test_a_dense_dark_screen_gets_every_pixel_and_light_ink(laptop):
    canvas = laptop.page.locator(".tk-picture canvas").first
    assert canvas.evaluate("c => c.width / c.clientWidth") == pytest.approx(2, abs=0.01)
    grey = np.asarray(Image.open(io.BytesIO(canvas.screenshot())).convert("L"))
    assert np.median(grey) < 30 and grey.max() > 200


def test_a_dense_screen_asks_for_a_background_as_fine_as_itself(laptop):
    ask = f"""async () => (await {NOTEBOOK}.sessionContext.session.kernel.requestExecute({{
        code: '', user_expressions: {{width: 'shared.picture.background["edges"][-1]'}}
    }}).done).content.user_expressions.width.data['text/plain']"""
    needed, deadline = (
        2 * laptop.page.locator(".tk-picture").first.bounding_box()["width"],
        time.monotonic() + PATIENCE,
    )
    while int(laptop.page.evaluate(ask)) < needed:
        assert time.monotonic() < deadline


def test_one_explorer_shown_twice_moves_as_one_and_leaves_another_alone(laptop):
    first, again, other, _ = laptop.page.locator(".tk-explorer").all()
    first.get_by_role("button", name="Far out, on the line").click()
    for widget in (first, again):
        expect(widget.get_by_role("status")).to_contain_text("High leverage")
    expect(other.get_by_role("status")).to_contain_text("Influential")
    assert pixels(first) == pixels(again) != pixels(other)
    assert not laptop.errors


def test_a_columns_name_stays_text(laptop):
    widget = laptop.page.locator(".tk-explorer").last
    widget.get_by_role("button", name="Beyond the data").click()
    expect(widget.get_by_role("status")).to_contain_text(AWKWARD)
    expect(widget.locator(".widget-label").first).to_have_text(AWKWARD)
    assert widget.locator("img, mjx-container").count() == 0


def test_a_slider_moved_while_disconnected_agrees_with_the_sentence_afterwards(lab):
    tab = lab.open(
        lab.write("reconnect.ipynb", ["import teachkit as tk\ntk.explore.gradient_descent()"])
    )
    tab.run_all()
    widget = tab.page.locator(".tk-explorer")
    kernel = f"{NOTEBOOK}.sessionContext.session.kernel"
    # With its socket gone, JupyterLab queues the slider's moves until it is told to reconnect.
    tab.page.evaluate(f"{kernel}._clearSocket(), {kernel}._updateConnectionStatus('connecting')")
    drag(widget.locator(".widget-slider").first, 1.05)
    expect(widget.get_by_role("alert")).to_contain_text("connection to Python is lost")
    tab.page.evaluate(f"{kernel}.reconnect()")
    expect(widget.get_by_role("status")).to_contain_text("Diverging: 1.03 ")
    tab.page.wait_for_timeout(500)  # for JupyterLab to put back the older value
    expect(widget.locator(".widget-readout").first).to_have_text("1.03", timeout=20_000)
    tab.close()


def test_a_saved_notebook_opens_on_the_still_picture(lab):
    bundle, metadata = tk.explore.plane()._repr_mimebundle_()
    del bundle["application/vnd.jupyter.widget-view+json"]  # as the course's notebooks are stored
    cell = nbformat.v4.new_code_cell("tk.explore.plane()", execution_count=1)
    cell.outputs = [nbformat.v4.new_output("execute_result", bundle, metadata=metadata)]
    notebook = nbformat.read(lab.folder / lab.write("saved.ipynb", []), as_version=4)
    notebook.cells = [cell]
    nbformat.write(notebook, lab.folder / "saved.ipynb")
    tab = lab.open("saved.ipynb")
    expect(tab.page.locator(".jp-OutputArea img")).to_have_js_property("naturalWidth", 960)
    tab.close()
