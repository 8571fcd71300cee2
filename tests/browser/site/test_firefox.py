"""The site in Firefox, which Playwright cannot drive as it is installed.

These are skipped unless `firefox` and `geckodriver` are on the PATH.
"""

import shutil

import nbformat
import pytest

from teachkit.classroom.copying import course_files
from tools.browser import NOTEBOOK
from tools.lite_browser import PATIENCE
from tools.solved_course import faults, is_exercise

webdriver = pytest.importorskip("selenium.webdriver")
pytestmark = pytest.mark.browser

CSS = "css selector"
NAME = "04_gradient_descent.ipynb"


@pytest.fixture
def firefox():
    program, driver = shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and driver):
        pytest.skip("firefox and geckodriver are not both on the PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as started:
        started.set_window_size(1280, 900)
        started.implicitly_wait(PATIENCE)
        yield started


def wait_for(firefox, expression):
    from selenium.webdriver.support.wait import WebDriverWait

    return WebDriverWait(firefox, PATIENCE).until(
        lambda _: firefox.execute_script(f"return {expression}")
    )


def test_the_pages_show_equations_take_a_choice_and_search(firefox, site):
    firefox.get(f"{site.url}notebooks/01_multiple_regression.html")
    assert firefox.find_element(CSS, "div.math tk-term").size["width"] > 0
    firefox.find_element(CSS, ".tk-option[data-status=correct]").click()
    assert firefox.find_element(CSS, ".tk-feedback").text == "Correct."
    firefox.get(f"{site.url}search.html?q=tk.lm")
    assert firefox.find_element(CSS, "ul.search li > a").text == "tk.lm"


def test_a_saved_explorer_follows_its_slider(firefox, site):
    firefox.get((site.folder / "explorers/learning_rate.html").as_uri())
    sentence = "document.querySelector('.tk-sentence')?.textContent"
    wait_for(firefox, f"{sentence}.includes('Converged')")
    firefox.find_element(CSS, "input[type=range]").send_keys(webdriver.Keys.END)
    wait_for(firefox, f"{sentence}.includes('Diverging')")
    assert firefox.find_element(CSS, ".tk-picture[data-frame]").size["height"] > 100


def test_a_deck_turns_its_slides(firefox, site):
    pages = sorted(site.folder.rglob("*.html"))
    decks = [page for page in pages if b'class="reveal"' in page.read_bytes()]
    if not decks:
        pytest.skip("This site has no slides.")
    firefox.get(site.url + decks[0].relative_to(site.folder).as_posix())
    shown = "document.querySelector('.reveal.ready section.present:not(.stack)')"
    assert wait_for(firefox, shown).text
    firefox.execute_script(f"window.first = {shown}")
    webdriver.ActionChains(firefox).send_keys(webdriver.Keys.PAGE_DOWN).perform()
    wait_for(firefox, f"{shown} !== window.first")


@pytest.mark.usefixtures("pyodide")
def test_a_notebook_is_uploaded_run_saved_and_reopened(firefox, site, tmp_path):
    def in_view():
        text = wait_for(firefox, f"{NOTEBOOK}?.context?.isReady && {NOTEBOOK}.model.toString()")
        return nbformat.reads(text, as_version=4)

    def wait_for_python():
        state = "#tk-python:is([data-state=ready], [data-state=failed])"
        assert firefox.find_element(CSS, state).text == "Python is ready."

    (tmp_path / NAME).write_bytes(course_files("solved")[NAME])
    firefox.get(f"{site.url}lite/lab/index.html")
    firefox.find_element(CSS, "#tk-upload:enabled")
    firefox.find_element(CSS, "#tk-file").send_keys(str(tmp_path / NAME))
    wait_for_python()
    firefox.execute_script(
        "jupyterapp.commands.execute('notebook:run-all-cells').finally(() => window.ran = true)"
    )
    wait_for(firefox, "window.ran")
    ran = in_view()
    assert faults(ran) == [] and any(map(is_exercise, ran.cells))

    firefox.find_element(CSS, "#tk-work[data-state=saved]")
    firefox.refresh()
    assert [cell.source for cell in in_view().cells] == [cell.source for cell in ran.cells]
    wait_for_python()  # this time from the bytecode that was kept
