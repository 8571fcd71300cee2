"""The site's pages for reading, and the command that builds them."""

import pytest

from tools.lite_browser import new_visitor

pytestmark = pytest.mark.browser


def notebook_pages(site):
    pages = sorted(site.folder.glob("notebooks/**/*.html"))
    assert pages
    return [site.url + path.relative_to(site.folder).as_posix() for path in pages]


@pytest.mark.parametrize("name", ["tk.lm", "tk.gradient_descent", "tk.explore.qq"])
def test_a_search_for_a_function_finds_it_first(page, site, name):
    page.goto(f"{site.url}search.html?q={name}")
    first = page.locator("ul.search li > a").first
    assert first.inner_text() == name
    first.click()
    assert page.inner_text("dt:target").startswith(f"{name}(")


def test_every_notebook_links_to_its_copy_and_its_equations_fit_a_phone(browser, site):
    equations = 0
    with new_visitor(browser, width=360) as page:
        for address in notebook_pages(site):
            page.goto(address)
            link = page.get_by_role("link", name="Run in your browser").get_attribute("href")
            assert (site.folder / "lite/files" / link.split("path=")[1].split("&")[0]).is_file()
            page.wait_for_function("() => !document.querySelector('div.math:not(:has(tk-term))')")
            for equation in page.locator("div.math mjx-math:visible").all():
                box = equation.bounding_box()
                assert box["x"] >= 0 and box["x"] + box["width"] <= 360, address
                equations += 1
    assert equations > 10


def test_a_folder_of_other_things_is_never_replaced(build, tmp_path):
    (tmp_path / "index.html").write_text("My home page", encoding="utf-8")
    assert "something other than a built site" in build("--out", tmp_path).stderr
    assert (tmp_path / "index.html").read_text(encoding="utf-8") == "My home page"


def test_a_folder_that_is_no_distribution_is_refused(build, tmp_path):
    assert "no pyodide.mjs" in build("--out", tmp_path, "--pyodide", tmp_path).stderr


def move_first_control(frame):
    frame.scroll_into_view_if_needed()
    explorer = frame.content_frame
    explorer.locator(".tk-picture[data-frame]").wait_for()
    before = explorer.locator(".tk-picture").get_attribute("data-frame")
    control = explorer.locator(".tk-controls :is(input, button[aria-pressed=false]):visible").first
    if control.get_attribute("type") == "range":
        control.press("End" if control.input_value() == "0" else "Home")
    else:
        control.click()
    explorer.locator(f".tk-picture:not([data-frame='{before}'])").wait_for()


def test_the_front_page_opens_on_the_live_demo(page, site):
    page.goto(site.url)
    demo = page.frame_locator(".tk-live")
    demo.locator(".tk-sentence", has_text="Converged").wait_for()
    demo.locator("input[type=range]").first.press("End")
    demo.locator(".tk-sentence", has_text="Diverging").wait_for()
    link = page.get_by_role("link", name="Start the course").get_attribute("href")
    assert (site.folder / "lite/files" / link.split("path=")[1].split("&")[0]).is_file()


def test_every_explorer_in_a_notebook_is_live(page, site):
    live = 0
    for address in notebook_pages(site):
        page.goto(address)
        for frame in page.locator(".tk-live").all():
            move_first_control(frame)
            live += 1
    stills = b"".join(path.read_bytes() for path in site.folder.glob("lite/files/*.ipynb"))
    assert live == stills.count(b'"<Explorer:') > 0
