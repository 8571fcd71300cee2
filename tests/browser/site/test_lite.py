"""The course in the browser, as the built site offers it."""

import copy
import filecmp
import io
import json
import os
import re
import warnings
import zipfile
from pathlib import Path

import nbformat
import openpyxl
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from teachkit.checking.notebook import WARNING
from teachkit.classroom.cli import main
from teachkit.classroom.copying import course_files
from tools.browser import NOTEBOOK, find_browser
from tools.lite_browser import (
    PATIENCE,
    build_release,
    new_visitor,
    notebook_in_view,
    open_new,
    open_notebook,
    run_all,
    serve,
    show_cell,
    wait_for_python,
    wait_until_saved,
)
from tools.solved_course import faults, is_exercise

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("pyodide")]

SOLVED = {
    name: nbformat.reads(content.decode(), as_version=4)
    for name, content in course_files("solved").items()
    if name.endswith(".ipynb")
}
FIRST = min(SOLVED)
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
# The pandas that is compiled for offline tests cannot hold any date. With that one, and no other,
# this makes the example's dates into words, so that the rest of its notebook is still tested.
IF_PANDAS_HAS_NO_DATES = r"""
import pathlib, re, pandas
try:
    pandas.to_datetime(["2024-03-04"])
except TypeError:
    example = pathlib.Path("seedlings.csv")
    example.write_text(re.sub(r"2024-(\d\d)-(\d\d)", r"batch \1\2", example.read_text()))
    print("no dates")
"""
# The checks know `norm` by its type. scipy's is a norm_gen, but that of its imitation is a class.
IF_NORM_IS_A_CLASS = """
import scipy.stats
if isinstance(scipy.stats.norm, type):
    scipy.stats.norm = type("norm_gen", (scipy.stats.norm,), {})()
"""
WHAT_IS_COMPILED = [
    """import os, sys, teachkit
compiled = set()
sys.addaudithook(lambda event, about: event == "compile" and compiled.add(str(about[1])))
import teachkit.release, wave
teachkit.release.WORD, sorted({"release.py", "wave.py"} & set(map(os.path.basename, compiled)))""",
    "len(os.listdir('/teachkit-bytecode'))",
]
WAIT_FOR_BYTECODE = """async (files) => {
  const result = (request) => new Promise((done) => request.onsuccess = () => done(request.result));
  const kept = await result(indexedDB.open("/teachkit-bytecode"));
  while (await result(kept.transaction("FILE_DATA").objectStore("FILE_DATA").count()) < files);
}"""
LESSON = """# %% [markdown]
# # Rents

# %%
import teachkit as tk

flats = tk.read_table("flats.csv")

# %% [markdown]
# ### The price of a square metre

# %% tags=["solution"]
# area_slope
my_slope = tk.lm("rent ~ area", data=flats).coef["area"]
"""


def notebook_of(*sources):
    return new_notebook(cells=[new_code_cell(source) for source in sources], metadata=KERNEL)


def reload(page):
    page.reload()
    return notebook_in_view(page)


def lacks_statsmodels(pyodide):
    """Pyodide's own distribution has it. A folder made for offline tests may not."""
    lock = Path(pyodide, "pyodide-lock.json")
    return lock.is_file() and "statsmodels" not in json.loads(lock.read_bytes())["packages"]


@pytest.fixture(scope="module")
def student(browser, built):
    """One visitor for the whole course, so that later notebooks run from the kept bytecode."""
    with serve(built) as site, new_visitor(browser) as page:
        yield page, site


@pytest.mark.parametrize("name", SOLVED)
def test_every_solved_notebook_runs_and_is_correct(student, pyodide, name):
    page, site = student
    if name == "14_beyond_teachkit.ipynb" and lacks_statsmodels(pyodide):
        pytest.skip("This Pyodide distribution has no statsmodels.")
    notebook = copy.deepcopy(SOLVED[name])
    if any("import norm" in cell.source for cell in notebook.cells):
        notebook.cells.insert(0, new_code_cell(IF_NORM_IS_A_CLASS))
    if has_dates := any('"seedlings.csv"' in cell.source for cell in notebook.cells):
        notebook.cells.insert(0, new_code_cell(IF_PANDAS_HAS_NO_DATES))
    open_new(page, site.url, name, notebook)
    ran = run_all(page)
    assert faults(ran) == []
    assert [cell.source for cell in ran.cells if WARNING in str(cell.get("outputs"))] == []
    if has_dates and ran.cells[0].outputs:
        warnings.warn(f"{name} ran without its dates, which this pandas cannot hold.", stacklevel=1)
    assert sum(map(is_exercise, ran.cells)) == sum(map(is_exercise, SOLVED[name].cells))


def test_an_answer_outlives_a_reload_and_a_release_and_progress_reads_it(
    page, site, pyodide, tmp_path
):
    from tools.lite import build_lite

    page.goto(f"{site.url}notebooks/{FIRST.removesuffix('.ipynb')}.html")
    page.get_by_role("link", name="Run in your browser").click()
    page.get_by_text("Python is starting").wait_for()
    wait_for_python(page)
    assert "in this browser only" in page.inner_text("#tk-bar")
    cells = SOLVED[FIRST].cells
    place = next(i for i, cell in enumerate(cells) if is_exercise(cell))
    answer = f"# my own answer\n{cells[place].source}"
    show_cell(page, place).locator(".cm-content").fill(answer)
    run_all(page)
    wait_until_saved(page)  # by itself
    assert reload(page).cells[place].source == answer
    # Students' work is under this name. If JupyterLite changes it, they will find none.
    assert "JupyterLite Storage - /course/lite/" in str(page.evaluate("indexedDB.databases()"))

    rewritten = nbformat.writes(notebook_of("'rewritten'")).encode()
    release = {FIRST: rewritten, "new.csv": b"x\n", "keys/other.key.json": b"{}"}  # not its old key
    build_lite(release, tmp_path / "lite", pyodide)
    site.folder = tmp_path
    assert reload(page).cells[place].source == answer
    page.locator(".jp-DirListing-item", has_text="new.csv").wait_for(state="attached")
    assert run_all(page).cells[place].outputs[0].data["text/plain"].startswith("Correct.")

    with page.expect_download() as download:
        page.get_by_role("button", name="Download this notebook").click()
    download.value.save_as(tmp_path / "class" / "ada" / download.value.suggested_filename)
    assert main(["progress", str(tmp_path / "class"), "--csv", str(tmp_path / "class.csv")]) == 0
    report = pd.read_csv(tmp_path / "class.csv")
    assert report[["student", "solved"]].to_numpy().tolist() == [["ada", 1]]


def test_work_saved_in_the_last_releases_site_is_whole_in_this_one(page, built, pyodide, tmp_path):
    build_release(tmp_path / "lite", pyodide)
    for path in tmp_path.rglob("*"):
        os.utime(path, (1e9, 1e9))  # published earlier, as the server tells the browser's cache
    data = list(tmp_path.glob("lite/files/*.csv"))  # which its notebooks read
    assert data and all(filecmp.cmp(path, built / "lite/files" / path.name, False) for path in data)
    with serve(tmp_path) as site:
        open_notebook(page, site.url, FIRST)
        cells = notebook_in_view(page).cells
        place = next(i for i, cell in enumerate(cells) if is_exercise(cell))
        solution = re.search(r"```python\n(.*?)\n```", str(cells[place + 2].source), re.S)[1]
        check = cells[place].source.splitlines()[-1]
        show_cell(page, place).locator(".cm-content").fill(f"{solution}\n{check}")
        before = run_all(page)
        page.wait_for_function(f"() => !{NOTEBOOK}.model.dirty")
        assert before.cells[place].outputs[0].data["text/plain"].startswith("Correct.")

        site.folder = built
        page.goto("about:blank")
        open_notebook(page, site.url, FIRST)
        wait_until_saved(page)  # which only the new site says
        after = notebook_in_view(page)
        assert [cell.source for cell in after.cells] == [cell.source for cell in before.cells]
        assert after.cells[place].outputs == before.cells[place].outputs
        assert run_all(page).cells[place].outputs[0].data["text/plain"].startswith("Correct.")


def test_on_a_phone_the_notebook_is_readable_and_a_thumb_moves_a_slider(browser, site):
    with new_visitor(browser, width=390, phone=True) as page:
        page.goto(site.url)
        start = page.get_by_role("link", name="Start the course").bounding_box()
        assert start["y"] + start["height"] < page.viewport_size["height"]
        page.get_by_role("link", name="Start the course").tap()
        notebook_in_view(page)
        text = show_cell(page, 0).locator(".jp-MarkdownOutput").bounding_box()
        assert text["width"] > 320 and text["x"] + text["width"] <= 390

        explorer = notebook_of("import teachkit as tk\ntk.explore.gradient_descent()")
        open_new(page, site.url, "thumb.ipynb", explorer)
        run_all(page)
        page.locator(".tk-picture[data-frame]").wait_for()
        page.locator(".noUi-handle").first.scroll_into_view_if_needed()
        handle = page.locator(".noUi-touch-area").first.bounding_box()
        track = page.locator(".noUi-base").first.bounding_box()
        assert handle["height"] >= 40 and track["width"] > 150
        touch = page.context.new_cdp_session(page)
        for kind, x in [("touchStart", handle["x"] + 5), ("touchMove", 389)]:
            point = {"x": x, "y": handle["y"] + 5}
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        page.locator(".tk-sentence", has_text="Diverging").wait_for()


def test_a_slider_is_dragged_and_a_workbook_uploaded(page, site, tmp_path):
    book = openpyxl.Workbook()
    for row in [("dose", "count"), (1, 60_000), (2, 70_000), (4, 50_000)]:
        book.active.append(row)
    book.save(tmp_path / "mine.xlsx")
    cells = [
        "import teachkit as tk\ntk.explore.gradient_descent()",
        "file = tk.upload('airquality.csv')\nfile",
        "print((tk.read_table(file.path).select_dtypes('number').iloc[:, -1] ** 2).max())",
    ]
    open_new(page, site.url, "widgets.ipynb", notebook_of(*cells))
    assert faults(run_all(page)) == []

    page.locator(".tk-picture[data-frame]").wait_for()
    page.locator(".noUi-handle").first.hover()
    track = page.locator(".noUi-base").first.bounding_box()
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"], track["y"], steps=10)
    page.locator(".tk-sentence", has_text="Diverging").wait_for()  # before letting go
    page.mouse.up()

    page.locator(".jp-OutputArea input[type=file]").set_input_files(tmp_path / "mine.xlsx")
    page.get_by_text("Saved 'mine.xlsx'").wait_for()
    assert run_all(page).cells[2].outputs[0].text.strip() == "4900000000"

    wait_until_saved(page)
    [still] = reload(page).cells[0].outputs
    assert "image/png" in still.data and not any("widget" in kind for kind in still.data)
    assert run_all(page).cells[2].outputs[0].text.strip() == "4900000000"


def test_the_courses_files_are_there_after_a_forced_reload(page, site):
    open_new(page, site.url, "files.ipynb", notebook_of("len(open('seedlings.csv').read())"))
    page.goto(f"{site.url}lite/lab/index.html?path=files.ipynb")
    page.evaluate("window.before = true")
    page.context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})
    page.wait_for_function("() => !window.before && navigator.serviceWorker.controller")
    assert faults(run_all(page)) == []


def test_an_instructors_course_runs_from_a_rooms_server_without_https(
    page, build, pyodide, tmp_path
):
    (tmp_path / "flats.csv").write_text("rent,area\n500,20\n760,31\n990,44\n", encoding="utf-8")
    (tmp_path / "my rents.py").write_text(LESSON, encoding="utf-8")
    assert main(["build", str(tmp_path / "my rents.py"), "--out", str(tmp_path / "course")]) == 0
    # Pyodide comes from another server, as it does for a published site.
    with serve(Path(pyodide)) as elsewhere, serve(tmp_path / "site") as room:
        address = elsewhere.url if Path(pyodide).is_dir() else pyodide
        options = ["--course", tmp_path / "course", "--edition=solved", "--pyodide", address]
        result = build("--out", room.folder, *options)
        assert result.returncode == 0, result.stderr
        page.goto(room.url.replace("127.0.0.1", "room.test"))
        page.locator("article").get_by_role("link", name="Rents").click()
        page.get_by_role("link", name="Run in your browser").click()
        ran = run_all(page)
    assert not page.evaluate("isSecureContext")
    assert faults(ran) == [] and sum(map(is_exercise, ran.cells)) == 1


def test_kept_bytecode_is_used_until_its_source_changes(page, pyodide, tmp_path, monkeypatch):
    from tools import lite_wheels
    from tools.lite import build_lite

    module = tmp_path / "release.py"
    files = lite_wheels.teachkit_files() | {"teachkit/release.py": module}
    monkeypatch.setattr(lite_wheels, "teachkit_files", lambda: files)
    for word in ("old", "new"):  # the two modules have the same name, size and version
        module.write_text(f"WORD = {word!r}", encoding="utf-8")
        build_lite({}, tmp_path / word / "lite", pyodide)

    with serve(tmp_path / "old") as site:
        open_new(page, site.url, "compiled.ipynb", notebook_of(*WHAT_IS_COMPILED))
        compiled, kept = (cell.outputs[0].data["text/plain"] for cell in run_all(page).cells)
        assert compiled == "('old', ['release.py', 'wave.py'])"
        page.evaluate(WAIT_FOR_BYTECODE, int(kept))
        wait_until_saved(page)
        site.folder = tmp_path / "new"
        page.reload()
        assert run_all(page).cells[0].outputs[0].data["text/plain"] == "('new', ['release.py'])"


def test_a_browser_that_refuses_storage_runs_the_course_and_says_so(browser, site, tmp_path):
    refusal = {"profile": {"default_content_setting_values": {"cookies": 2}}}  # and all site data
    (tmp_path / "Default").mkdir()
    (tmp_path / "Default/Preferences").write_text(json.dumps(refusal), encoding="utf-8")
    launch = browser.browser_type.launch_persistent_context
    with launch(tmp_path, executable_path=find_browser()) as context:
        context.set_default_timeout(PATIENCE * 1000)
        page = context.pages[0]
        open_notebook(page, site.url, FIRST)
        page.get_by_text("this browser refuses storage").wait_for()
        nbformat.write(SOLVED[FIRST], tmp_path / FIRST)
        page.set_input_files("#tk-file", tmp_path / FIRST)
        page.get_by_text("is now the notebook that you uploaded").wait_for()
        assert faults(run_all(page)) == []  # its checks have found their keys


def test_a_missing_distribution_is_reported(page, tmp_path):
    from tools.lite import build_lite

    with serve(tmp_path) as served:
        build_lite({}, tmp_path / "lite", f"{served.url}nothing")
        open_new(page, served.url, "any.ipynb", notebook_of("1"))
        with pytest.raises(RuntimeError, match=r"Python could not start.*nothing"):
            wait_for_python(page)


def test_the_browsers_wheel_has_the_data_and_no_notebook():
    from tools.lite_wheels import wheel

    names = zipfile.ZipFile(io.BytesIO(wheel("teachkit", "0"))).namelist()
    assert "teachkit/data/trees.csv" in names
    assert not [name for name in names if name.endswith(".ipynb")]
