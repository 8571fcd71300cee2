"""`teachkit present` in Chromium: from the menu to a moving picture, with no network."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from teachkit.classroom.present import PAGES
from tools.browser import PATIENCE, chromium

GUIDE = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")

pytest.importorskip("voila")
pytestmark = pytest.mark.browser
expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@contextmanager
def presenting(data):
    """Present on a computer whose own "python3" kernel has no teachkit."""
    (data / "kernels/python3").mkdir(parents=True)
    kernel = {"argv": [sys.executable, "-c", ""], "display_name": "Other", "language": "python"}
    (data / "kernels/python3/kernel.json").write_text(json.dumps(kernel), encoding="utf-8")
    with subprocess.Popen(
        [sys.executable, "-m", "teachkit", "present", "gradient_descent", "--no-browser"],
        env=os.environ | {"JUPYTER_PATH": str(data)},
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            yield server, server.stdout.readline().split()[-1]
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with presenting(tmp_path_factory.mktemp("jupyter")) as (_, url):
        yield url


@pytest.fixture
def page(browser, address):
    """The first page, watched for errors and for any attempt to reach another server."""
    faults = []
    here = (address[: address.index("/voila/")], "blob:", "data:")
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: sent.url.startswith(here) or faults.append(sent.url))
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.goto(address)
        page.wait_for_selector(".tk-picture[data-frame]")
        yield page
    assert not faults


def test_dragging_a_slider_moves_the_picture(page):
    sentence, canvas = page.locator(".tk-sentence"), page.locator(".tk-picture canvas").first
    expect(sentence).to_contain_text("Converged")
    before = canvas.screenshot()
    track = page.locator(".noUi-base").first.bounding_box()
    page.locator(".noUi-handle").first.hover()
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"], track["y"], steps=10)
    expect(sentence).to_contain_text("Diverging", timeout=PATIENCE * 1000)  # before letting go
    page.mouse.up()
    assert canvas.screenshot() != before
    assert "tk.explore" not in page.inner_text("body")


def test_a_preset_moves_the_picture(browser, address):
    """tools/check_versions.py runs this with ipywidgets 7 too, whose sliders are made otherwise."""
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        page.goto(address)
        page.locator(".tk-sentence", has_text="Converged").wait_for()
        page.locator(".tk-presets button", has_text="α = 0.5").click()
        expect(page.locator(".tk-sentence")).to_contain_text("Diverging", timeout=PATIENCE * 1000)


def test_every_page_fits_a_projector_and_has_the_teaching_guides_presets(page):
    advised = set()
    for name, (title, _) in PAGES.items():
        page.get_by_role("link", name="All explorers").click()
        page.click(f"a[href$='/{name}.ipynb']")
        page.wait_for_selector(".tk-picture[data-frame]")
        assert page.inner_text("h1") == title
        sentence = page.locator(".tk-sentence").first.bounding_box()
        assert sentence["y"] + sentence["height"] <= 720, name
        advice = "".join(part for part in GUIDE.split("\n#") if part.startswith(f"## `{name}`"))
        presets = set(re.findall(r"\*\*(.+?)\*\*", advice))
        assert presets <= set(page.locator(".tk-presets button").all_inner_texts())
        advised |= presets
    assert "Least squares" in advised  # so the guide was read


def test_a_page_says_so_when_its_server_has_stopped(browser, tmp_path):
    with presenting(tmp_path) as (server, url), browser.new_context() as context:
        page = context.new_page()
        page.goto(url, timeout=PATIENCE * 1000)
        page.wait_for_selector(".tk-picture[data-frame]", timeout=PATIENCE * 1000)
        server.terminate()
        server.wait()
        page.locator(".noUi-handle").first.drag_to(page.locator(".widget-readout").first)
        expect(page.get_by_role("alert")).to_contain_text("connection to Python is lost")
        expect(page.locator(".tk-sentence")).to_be_hidden()
