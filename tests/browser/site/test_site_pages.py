"""The site's pages for reading, and the command that builds them."""

import doctest
import re

import pytest
from bs4 import BeautifulSoup

from teachkit.authoring.course import keys_of, own_course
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
    live, replaced = 0, 0
    for address in notebook_pages(site):
        page.goto(address)
        for frame in page.locator(".tk-live").all():
            move_first_control(frame)
            live += 1
        replaced += page.get_by_text("This explorer runs your own code").count()
    stills = b"".join(path.read_bytes() for path in site.folder.glob("lite/files/*.ipynb"))
    assert live + replaced == stills.count(b'"<Explorer:') and live > 10 * replaced


def read_page(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def test_no_explorer_on_a_page_needs_the_readers_own_code(built):
    page = read_page(built / "notebooks/04_gradient_descent.html")
    cells = page.select(".cell:has(.tk-live)")
    assert cells and not [cell for cell in cells if "my_" in cell.text]


def test_every_choice_has_buttons_that_know_the_right_letter(built):
    found = 0
    for key in keys_of(own_course()).values():
        right = [each.right.text for each in key.exercises if each.form.kind == "choice"]
        page = read_page(built / f"notebooks/{key.notebook}.html")
        assert [button.text for button in page.select(".tk-option[data-status=correct]")] == right
        found += len(right)
    assert found > 10


def test_a_tap_on_an_option_gives_its_feedback(browser, site):
    with new_visitor(browser, width=390, phone=True) as page:
        page.goto(f"{site.url}notebooks/01_multiple_regression.html")
        page.get_by_text("Of any two trees, the one an inch wider").tap()
        assert re.match(r"Not yet\. .{20}", page.inner_text(".tk-feedback"))
        page.get_by_text(re.compile("equally tall trees.* 4.7 ft³")).tap()
        assert page.locator(".tk-feedback").all_inner_texts() == ["Correct."]


def test_the_sidebar_is_in_the_order_of_the_course_map(built):
    page = read_page(built / "notebooks/00_start_here.html")
    in_map = [link.text for link in page.select("article td a")]
    in_sidebar = [link.text for link in page.select(".sidebar-tree a")]
    numbers = [[text.split(" · ")[0] for text in links] for links in (in_map, in_sidebar)]
    assert len(in_map) > 10
    assert [number for number in numbers[1] if number in numbers[0]] == numbers[0]


def test_search_results_have_no_latex(page, site):
    page.goto(f"{site.url}search.html?q=variance")
    page.get_by_text("Search finished").wait_for()
    page.wait_for_load_state("networkidle")  # each result fetches its own excerpt
    excerpts = page.locator("ul.search .context").all_inner_texts()
    assert any("…" in text for text in excerpts)  # where a formula was
    assert not [text for text in excerpts if re.search(r"\\[([a-z]", text)]


def test_every_example_on_the_api_page_runs_by_itself(built):
    blocks = read_page(built / "docs/api.html").select(".doctest pre")
    assert len(blocks) > 10
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS)
    for block in blocks:
        runner.run(doctest.DocTestParser().get_doctest(block.text, {}, "api", None, 0))
    assert runner.failures == 0
