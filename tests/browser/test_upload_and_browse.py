"""The upload button and the table browser in real JupyterLab."""

import pytest
from playwright.sync_api import expect

from teachkit.classroom.connection import SERVER_OPTION
from tools.browser import NOTEBOOK, jupyterlab


@pytest.mark.browser
def test_in_jupyterlab_an_upload_outlives_the_kernel_and_is_shown_as_text(tmp_path):
    (tmp_path / "big.csv").write_bytes(b"1\n" * 6_000_000)
    (tmp_path / "mine.csv").write_bytes(b"y,name\n" + b"1,$a_1$ <b>x</b>\n" * 12)
    with jupyterlab(SERVER_OPTION) as lab:
        (lab.folder / "example.csv").write_bytes(b"x,y\n1,2\n")
        cells = [
            "import teachkit as tk\nfile = tk.upload('example.csv')\nfile",
            "tk.browse(tk.read_table(file.path))",
        ]
        tab = lab.open(lab.write("upload.ipynb", cells))
        tab.run_all()
        page = tab.page
        for name, reply in [("big.csv", "limit of 10 MB"), ("mine.csv", "Saved 'mine.csv'")]:
            page.locator(".jp-OutputArea input[type=file]").set_input_files(tmp_path / name)
            page.get_by_text(reply).wait_for()
        page.evaluate(f"async () => {{ await {NOTEBOOK}.sessionContext.restartKernel() }}")
        tab.run_all()
        page.get_by_text("Rows 1 to 10 of 12").wait_for()
        page.get_by_role("button", name="Next", exact=True).click()
        page.get_by_text("Rows 11 to 12 of 12").wait_for()
        assert page.locator(".jp-OutputArea td").all_inner_texts() == ["1", "$a_1$ <b>x</b>"] * 2
        assert tab.errors == []


@pytest.mark.browser
def test_a_corrected_file_uploaded_after_a_restart_gives_the_corrected_fit(tmp_path):
    mine = tmp_path / "mine.csv"
    with jupyterlab(SERVER_OPTION) as lab:
        (lab.folder / "example.csv").write_bytes(b"x,y\n1,1\n2,2\n4,4\n")
        cells = [
            "import teachkit as tk\nfile = tk.upload('example.csv')\nfile",
            "slope = tk.lm('y ~ x', tk.read_table(file.path)).coef['x']\n"
            "print(file.path, 'gives', round(slope))",
        ]
        tab = lab.open(lab.write("project.ipynb", cells))
        page = tab.page

        def upload(content, reply):
            mine.write_bytes(content)
            page.locator(".jp-OutputArea input[type=file]").set_input_files(mine)
            page.get_by_text(reply).wait_for()

        tab.run_all()
        upload(b"x,y\n1,2\n2,4\n4,8\n", "Saved 'mine.csv'")
        tab.run_all()
        page.get_by_text("mine.csv gives 2").wait_for()
        page.evaluate(f"async () => {{ await {NOTEBOOK}.sessionContext.restartKernel() }}")
        upload(b"x,y\n1,3\n2,6\n4,12\n", "mine.csv is not saved yet")
        tab.run_all()
        page.get_by_text("Saved 'mine-2.csv'").wait_for()
        page.get_by_text("The results below are not from that file yet").wait_for()
        tab.run_all()
        page.get_by_text("mine-2.csv gives 3").wait_for()

        copy = lab.open(lab.write("copy.ipynb", cells))
        copy.run_all()
        copy.page.get_by_text("example.csv gives 1").wait_for()


@pytest.mark.browser
def test_when_run_all_stops_the_error_is_in_view():
    with jupyterlab(SERVER_OPTION) as lab:
        failing = "with file.errors_in_view():\n    tk.read_table(file.path)"
        cells = ["import teachkit as tk\nfile = tk.upload('gone.csv')", failing, *["1"] * 60]
        tab = lab.open(lab.write("project.ipynb", cells))
        tab.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")
        expect(tab.page.locator(".jp-Cell").last).to_be_in_viewport(timeout=60_000)
        expect(tab.page.get_by_text("no file called")).to_be_in_viewport(timeout=60_000)
        [error] = tab.raised()
        assert error.startswith("InputError: There is no file called 'gone.csv'")
