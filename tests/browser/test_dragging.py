"""Each handle, moved by mouse, finger and keyboard, against `tk.lm` or a plain loop."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import teachkit as tk
from teachkit.datasets import simulated
from teachkit.explore.live.drawing import number
from tools.browser import NOTEBOOK, PATIENCE, handle_centre, jupyterlab

pytestmark = pytest.mark.browser
expect.set_options(timeout=PATIENCE * 250)
NAMES = ["gradient_descent", "optimisers", "influence", "plane", "prediction"]
SCROLLER = ".jp-Notebook .jp-WindowedPanel-outer"


@pytest.fixture(scope="module")
def tab():
    cells = ["import teachkit as tk", *(f"{n} = tk.explore.{n}()\n{n}" for n in NAMES)]
    with jupyterlab() as lab:
        opened = lab.open(lab.write("dragging.ipynb", cells), touch=True)
        opened.run_all()
        yield opened
        assert not opened.errors


def show(tab, name):
    widget = tab.page.locator(".tk-explorer").nth(NAMES.index(name))
    widget.get_by_role("button", name="Reset").click()
    widget.evaluate("widget => widget.scrollIntoView({block: 'center'})")
    settled(tab, widget, name)
    return widget


def python(tab, expression):
    """Return the value of an expression in the notebook's kernel."""
    ask = f"""async it => (await {NOTEBOOK}.sessionContext.session.kernel.requestExecute({{
        code: '', user_expressions: {{it}}
    }}).done).content.user_expressions.it.data['text/plain']"""
    return eval(tab.page.evaluate(ask, expression))


def settled(tab, widget, name):
    """Wait until Python has heard the last move and the page shows it. Return the values."""
    values, before = python(tab, f"{name}.values"), None
    while values != before:
        tab.page.wait_for_timeout(200)
        before, values = values, python(tab, f"{name}.values")
    expect(widget.get_by_role("status")).to_have_text(python(tab, f"{name}.sentence"))
    return values


def on_screen(tab, widget, name, panel, point):
    """Return where a point in the data's units is in the window, by matplotlib's reckoning."""
    x, y, left, right = python(
        tab,
        f"[*({name}.figure.axes[{panel}].transData.transform({point}) * 96"
        f" / {name}.figure.figure.dpi).tolist(), *{name}.figure.edges[{panel}:][:2]]",
    )
    box = widget.locator("canvas").nth(panel).bounding_box()
    zoom = box["width"] / (right - left)
    return box["x"] + (x - left) * zoom, box["y"] + box["height"] - y * zoom


def mouse(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=6)
    page.mouse.up()


def finger(page, start, end):
    screen = page.context.new_cdp_session(page)
    for step, (x, y) in enumerate(np.linspace(start, end, 7)):
        touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        screen.send("Input.dispatchTouchEvent", touch)
    page.wait_for_timeout(150)  # so that it is not a flick
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


either_hand = pytest.mark.parametrize("drag", [mouse, finger])


@either_hand
def test_descent_starts_where_the_start_is_dropped(tab, drag):
    widget = show(tab, "gradient_descent")
    widget.get_by_role("button", name="α = 0.02").click()
    drag(tab.page, handle_centre(widget), on_screen(tab, widget, "gradient_descent", 1, (3, 6)))
    values = settled(tab, widget, "gradient_descent")
    beta, data = np.array([values["start_b0"], values["start_b1"]]), simulated()
    assert beta == pytest.approx([3, 6], abs=0.06)
    X = np.column_stack([np.ones(1000), data["x"]])
    for _ in range(100):
        beta -= 0.02 * X.T @ (X @ beta - data["y"].to_numpy()) / 1000
    expect(widget.get_by_role("status")).to_contain_text(f"b0 = {beta[0]:.4g} and")


@either_hand
def test_the_race_starts_where_the_start_is_dropped(tab, drag, penguins):
    widget = show(tab, "optimisers")
    drag(tab.page, handle_centre(widget), on_screen(tab, widget, "optimisers", 0, (10, 15)))
    values = settled(tab, widget, "optimisers")
    beta = np.array([values["start_b0"], values["start_b1"]])
    assert beta == pytest.approx([10, 15], abs=0.25)
    fit = tk.lm("bill_length_mm ~ I(body_mass_g / 1000)", penguins)
    for _ in range(values["num_iters"]):
        beta -= values["alpha"] * fit.X.T @ (fit.X @ beta - fit.y) / fit.nobs
    excess = 100 * (np.sum((fit.X @ beta - fit.y) ** 2) / fit.rss - 1)
    expect(widget.get_by_role("status")).to_contain_text(f"plain descent is {excess:.2g}% above")


@either_hand
@pytest.mark.parametrize("row", [30, 0, 25])
def test_any_point_can_be_dragged_and_the_fit_is_lms(tab, drag, row, trees):
    widget = show(tab, "influence")
    start, end = (
        on_screen(tab, widget, "influence", 0, point)
        for point in (trees.loc[row, ["Girth", "Volume"]].tolist(), (24, -10))
    )
    drag(tab.page, start, end)
    values = settled(tab, widget, "influence")
    assert values == {"row": row, "x": pytest.approx(24, abs=0.2), "y": pytest.approx(-10, abs=1)}
    trees.loc[row, ["Girth", "Volume"]] = values["x"], values["y"]
    fit = tk.lm("Volume ~ Girth", trees)
    cook, slope = fit.influence()["cooks_distance"][row], fit.coef["Girth"]
    expect(widget.get_by_role("status")).to_contain_text(f"{cook:.3g}. The slope is {slope:.4g} ")
    expect(widget.locator(".widget-readout").first).to_have_text(f"{values['x']:g}")
    assert handle_centre(widget) == pytest.approx(end, abs=3)


@either_hand
def test_the_plane_turns_with_the_hand(tab, drag, trees):
    widget = show(tab, "plane")
    start = on_screen(tab, widget, "plane", 0, (1, 0.5))
    # The panel is 4.6 wide, and one full turn: so this is from −35° to 90°.
    drag(tab.page, start, on_screen(tab, widget, "plane", 0, (1 - 4.6 * 125 / 360, 0.5)))
    assert settled(tab, widget, "plane")["angle"] == pytest.approx(90, abs=1)
    across = python(tab, "plane.figure.axes[0].lines[-1].get_xdata().tolist()")
    assert np.corrcoef(across, trees["Height"])[0, 1] > 0.999


@either_hand
def test_the_dragged_case_gets_lms_prediction(tab, drag, penguins):
    widget = show(tab, "prediction")
    drag(tab.page, handle_centre(widget), on_screen(tab, widget, "prediction", 1, (215, 3000)))
    case = settled(tab, widget, "prediction")
    assert case["flipper_length_mm"] == 215
    predicted = tk.lm(f"body_mass_g ~ {' + '.join(case)}", penguins).predict(case)[0]
    expect(widget.get_by_role("status")).to_contain_text(f": {number(predicted, 5)}.")


@pytest.mark.parametrize("name", NAMES)
def test_tab_reaches_each_handle_and_the_arrow_keys_move_it(tab, name):
    widget = show(tab, name)
    before = settled(tab, widget, name)
    widget.get_by_role("button", name="Reset").press("Tab")
    expect(widget.get_by_role("application", name=re.compile("arrow keys"))).to_be_focused()
    tab.page.keyboard.press("Shift+ArrowRight")
    assert settled(tab, widget, name) != before
    for _ in range(10):
        tab.page.keyboard.press("ArrowLeft")
    assert settled(tab, widget, name) == before


@pytest.mark.parametrize("name", ["influence", "plane"])
def test_a_swipe_that_grabs_nothing_scrolls_the_page(tab, name):
    widget = show(tab, name)
    before, box = settled(tab, widget, name), widget.locator("canvas").first.bounding_box()
    top = tab.page.locator(SCROLLER).evaluate("node => node.scrollTop")
    x, y = box["x"] + 0.25 * box["width"], box["y"] + 0.2 * box["height"]
    finger(tab.page, (x, y), (x + 8, y + 150))
    assert settled(tab, widget, name) == before
    assert tab.page.locator(SCROLLER).evaluate("node => node.scrollTop") < top - 80


def test_keys_work_a_menu_and_leave_the_notebook_alone(tab):
    widget = show(tab, "prediction")
    widget.get_by_role("combobox").first.focus()
    for key in ["m", "Tab", "ArrowDown", "ArrowDown"]:
        tab.page.keyboard.press(key)
    for key in "bmdd":
        widget.get_by_role("slider").first.press(key)
    case = settled(tab, widget, "prediction")
    assert (case["sex"], case["island"]) == ("male", "Torgersen")
    expect(tab.page.locator(".jp-Cell.jp-CodeCell")).to_have_count(1 + len(NAMES))


def test_play_carries_on_after_every_pause(tab):
    widget, counts = show(tab, "gradient_descent"), []
    for _ in range(12):
        widget.get_by_role("button", name="Play").click()
        tab.page.wait_for_timeout(400)
        widget.get_by_role("button", name="Pause").click()
        counts.append(settled(tab, widget, "gradient_descent")["num_iters"])
    assert counts == sorted(counts) and 10 < counts[-1] < 10_000


def test_a_press_that_changes_nothing_is_not_taken_for_a_lost_connection(tab):
    widget = show(tab, "prediction")
    widget.get_by_role("status").click()
    tab.page.wait_for_timeout(3000)
    settled(tab, widget, "prediction")
    expect(widget.locator(".tk-notice")).to_be_empty()
