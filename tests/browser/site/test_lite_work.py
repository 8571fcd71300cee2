"""Each way of losing work in the browser. None needs Python, so the site withholds it."""

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell

from tools.browser import NOTEBOOK
from tools.lite_browser import (
    notebook_in_view,
    open_notebook,
    show_cell,
    wait_until_saved,
)

pytestmark = pytest.mark.browser

NAME = "01_multiple_regression.ipynb"
EARLIER = "01_multiple_regression (earlier 1).ipynb"
# Every write of a notebook waits at a gate, and then fails if `refusal` is set.
GATE = """() => {
  const drive = jupyterapp.serviceManager.contents.defaultDrive;
  return drive.storage.then((storage) => {
    const write = storage.setItem.bind(storage);
    Object.assign(window, {waiting: 0, gate: new Promise((open) => window.openGate = open)});
    storage.setItem = async (path, file) => {
      waiting += 1;
      await gate;
      if (window.refusal) throw new DOMException("", refusal);
      return write(path, file);
    };
  });
}"""


@pytest.fixture
def site(site):
    site.unreachable = "*/python.json"
    return site


@pytest.fixture
def opened(page, site):
    open_notebook(page, site.url, NAME)
    return page


def refuse_writes(page):
    page.evaluate(GATE)
    page.evaluate("() => { window.refusal = 'QuotaExceededError'; openGate() }")


def place_of(page, tag, skip=0):
    cells = notebook_in_view(page).cells
    return [i for i, cell in enumerate(cells) if tag in cell.metadata.get("tags", ())][skip]


def answer(page, text, exercise=0):
    show_cell(page, place_of(page, "answer", exercise)).locator(".cm-content").fill(text)
    page.wait_for_function(f"text => {NOTEBOOK}.model.toString().includes(text)", arg=text)


def sources(notebook):
    return {cell.source for cell in notebook.cells}


def after_reload(page):
    wait_until_saved(page)
    page.reload()
    return sources(notebook_in_view(page))


def stored(page, path):
    get = "path => jupyterapp.serviceManager.contents.get(path, {content: true})"
    return sources(nbformat.from_dict(page.evaluate(get, path)["content"]))


def files(page):
    listing = page.evaluate("() => jupyterapp.serviceManager.contents.get('', {content: true})")
    return [file["name"] for file in listing["content"]]


def download(page, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download this notebook").click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def upload(page, path):
    """Upload with the button above the list of files."""
    page.wait_for_selector("#jupyterlite-loading-indicator", state="hidden")
    with page.expect_file_chooser() as chooser:
        page.get_by_title("Upload Files").first.click()
    chooser.value.set_files(path)


def command(page, name):
    page.evaluate("name => { jupyterapp.commands.execute(name) }", name)


def test_answers_typed_during_a_slow_save_are_saved_with_no_dialog(opened):
    wait_until_saved(opened)
    opened.evaluate(GATE)
    answer(opened, "first = 1")
    opened.wait_for_function("() => waiting")
    answer(opened, "second = 2", exercise=1)
    command(opened, "docmanager:save")  # as an anxious student would
    assert opened.inner_text("#tk-work").startswith("Saving")
    opened.evaluate("openGate()")
    wait_until_saved(opened)
    assert opened.locator(".jp-Dialog").count() == 0
    assert {"first = 1", "second = 2"} <= after_reload(opened)
    assert EARLIER not in files(opened)


def test_a_failed_save_is_reported_and_leaving_asks_first(opened, tmp_path):
    refuse_writes(opened)
    answer(opened, "unsaved = 1")
    opened.locator("#tk-work", has_text="Not saved").wait_for()
    assert "unsaved = 1" in sources(nbformat.read(download(opened, tmp_path), 4))

    with opened.expect_event("dialog") as asked:
        opened.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    opened.evaluate("window.refusal = null")
    assert "unsaved = 1" in after_reload(opened)


def test_a_second_tab_takes_the_notebook_over_with_its_last_keystrokes(opened, site):
    opened.evaluate(GATE)
    answer(opened, "first = 1")
    second = opened.context.new_page()
    open_notebook(second, site.url, NAME)
    opened.evaluate("openGate()")
    second.get_by_text("It is now closed there").wait_for()
    opened.get_by_text("is now open in another tab").wait_for()
    assert opened.locator(".jp-Notebook").count() == 0
    assert "first = 1" in sources(notebook_in_view(second))

    answer(second, "second = 2", exercise=1)
    opened.get_by_role("button", name="Open it here").click()
    opened.get_by_text("It is now closed there").wait_for()
    assert {"first = 1", "second = 2"} <= after_reload(opened)


def test_tabs_that_cannot_hear_each_other_keep_both_versions(opened, site):
    second = opened.context.new_page()
    second.add_init_script("BroadcastChannel.prototype.postMessage = () => {}")  # as if asleep
    open_notebook(second, site.url, NAME)
    refuse_writes(second)
    answer(second, "second = 2")
    answer(opened, "first = 1")
    wait_until_saved(opened)
    second.evaluate("window.refusal = null")
    second.get_by_text(f"That version is kept as {EARLIER}").wait_for()
    wait_until_saved(second)
    assert "first = 1" in stored(second, EARLIER) and "second = 2" in stored(second, NAME)


def test_an_upload_replaces_the_blank_notebook_in_view(opened, tmp_path):
    mine = notebook_in_view(opened)
    mine.cells[place_of(opened, "answer")].source = "from_home = 1"
    mine.cells.append(new_markdown_cell("long " * 300_000))  # JupyterLab would send it in pieces
    nbformat.write(mine, tmp_path / NAME)
    upload(opened, tmp_path / NAME)
    opened.get_by_text("is now the notebook that you uploaded").wait_for()
    assert sources(notebook_in_view(opened)) == sources(mine) == after_reload(opened)
    assert EARLIER not in files(opened)


def test_uploading_an_older_download_or_half_a_file_keeps_newer_work(opened, tmp_path):
    answer(opened, "monday = 1")
    older = download(opened, tmp_path)
    answer(opened, "tuesday = 2", exercise=1)
    half = {"name": NAME, "mimeType": "text/plain", "buffer": older.read_bytes()[:5000]}
    opened.set_input_files("#tk-file", half)
    opened.get_by_text("is not a whole notebook").wait_for()
    assert "tuesday = 2" in sources(notebook_in_view(opened))

    opened.set_input_files("#tk-file", older)
    opened.get_by_text(f"is kept as {EARLIER}").wait_for()
    assert sources(notebook_in_view(opened)) == sources(nbformat.read(older, 4))
    assert "tuesday = 2" in stored(opened, EARLIER)


def test_without_the_site_work_is_saved_and_downloaded(opened, site, tmp_path):
    answer(opened, "online = 1")
    site.unreachable = "*"
    answer(opened, "offline = 2", exercise=1)
    both = {"online = 1", "offline = 2"}
    assert both <= sources(nbformat.read(download(opened, tmp_path), 4))
    with opened.expect_download() as started:
        command(opened, "docmanager:download")  # the File menu's
    assert both <= sources(nbformat.read(started.value.path(), 4))
    site.unreachable = "*/python.json"
    assert both <= after_reload(opened)


def test_a_download_leaves_a_windows_csv_untouched(opened, tmp_path):
    content = "café,prix\r\nthé,2\r\n".encode("cp1252")
    (tmp_path / "menu.csv").write_bytes(content)
    upload(opened, tmp_path / "menu.csv")
    opened.locator(".jp-DirListing-item", has_text="menu.csv").dblclick()
    opened.locator(".jp-CSVViewer").wait_for()
    assert download(opened, tmp_path).name == NAME
    with opened.expect_download() as started:
        command(opened, "docmanager:download")
    assert started.value.path().read_bytes() == content


def test_enter_in_a_dialog_and_a_rename_discard_nothing(opened):
    answer(opened, "mine = 1")
    wait_until_saved(opened)
    for name in (
        "docmanager:restore-checkpoint",
        "application:clear-browser-data",
        "docmanager:delete",
    ):
        command(opened, name)
        opened.locator(".jp-Dialog :focus").wait_for()
        opened.keyboard.press("Enter")
        opened.locator(".jp-Dialog").wait_for(state="detached")
    rename = "name => jupyterapp.serviceManager.contents.rename('00_start_here.ipynb', name)"
    with pytest.raises(Exception, match="You already have a notebook"):
        opened.evaluate(rename, NAME)
    assert "mine = 1" in after_reload(opened)


def test_typing_after_a_double_click_writes_the_answer(opened):
    before, place = notebook_in_view(opened).cells, place_of(opened, "written")
    show_cell(opened, place).locator(".jp-MarkdownOutput em").dblclick()
    opened.keyboard.type("add a box")  # as commands, these would add, delete and cut cells
    after = notebook_in_view(opened).cells
    assert len(after) == len(before) and "add a box" in after[place].source


def test_a_renamed_notebook_is_the_one_that_a_reload_shows(opened):
    answer(opened, "mine = 1")
    opened.evaluate(f"() => {NOTEBOOK}.context.rename('mine.ipynb')")
    opened.wait_for_url("**path=mine.ipynb**")
    after_reload(opened)
    opened.wait_for_function(f"() => {NOTEBOOK}?.context.path == 'mine.ipynb'")
    assert "mine = 1" in sources(notebook_in_view(opened))


def test_back_returns_to_the_page_before(page, site):
    page.goto(before := f"{site.url}docs/index.html")
    open_notebook(page, site.url, NAME)
    answer(page, "mine = 1")
    wait_until_saved(page)
    page.go_back()
    assert page.url == before


def test_stored_results_are_shown_without_commas(opened):
    cells = notebook_in_view(opened).cells
    place = next(i for i, cell in enumerate(cells) if "<table" in str(cell.get("outputs")))
    shown = show_cell(opened, place).locator(".jp-OutputArea-output:has(table)").inner_text()
    assert "Girth" in shown and "," not in shown
