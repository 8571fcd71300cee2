"""The upload button and the table browser in real JupyterLab."""

from pathlib import Path

import jupytext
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
def test_after_a_restart_the_button_takes_no_file_until_python_can_receive_it(tmp_path):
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
        button = page.get_by_role("button", name="Upload a table")

        def upload(content, reply):
            mine.write_bytes(content)
            with page.expect_file_chooser() as chooser:
                button.click()
            chooser.value.set_files(mine)
            page.get_by_text(reply).wait_for()

        tab.run_all()
        upload(b"x,y\n1,2\n2,4\n4,8\n", "Saved 'mine.csv'")
        tab.run_all()
        page.get_by_text("mine.csv gives 2").wait_for()

        page.evaluate(f"async () => {{ await {NOTEBOOK}.sessionContext.restartKernel() }}")
        page.get_by_text("choose Run All Cells from the Run menu, and only then").wait_for()
        expect(button).to_be_disabled()
        tab.run_all()
        upload(b"x,y\n1,3\n2,6\n4,12\n", "Saved 'mine-2.csv'")
        tab.run_all()
        page.get_by_text("mine-2.csv gives 3").wait_for()

        # A kernel that is shut down gives no signal, so pressing the button asks it first.
        choosers = []
        page.on("filechooser", lambda chooser: choosers.append(chooser))
        page.evaluate(f"async () => {{ await {NOTEBOOK}.sessionContext.shutdown() }}")
        button.dispatch_event("click")
        page.get_by_text("This button cannot take a file yet").wait_for()
        assert choosers == [] and tab.errors == []

        copy = lab.open(lab.write("copy.ipynb", cells))
        copy.run_all()
        copy.page.get_by_text("example.csv gives 1").wait_for()


@pytest.mark.browser
def test_a_syntax_error_in_the_projects_formula_leaves_no_result_of_the_last_one():
    source = jupytext.read(Path(__file__).parents[2] / "notebooks/source/11_your_own_data.py")
    code = [cell for cell in source.cells if cell.cell_type == "code"]
    cells = [cell.source for cell in code if not cell.metadata.get("tags")]
    [place] = [place for place, cell in enumerate(cells) if "tk.upload(" in cell]
    cells[place] = "file = tk.upload('mine.csv')\nformula = 'y ~ x'\nfile"
    with jupyterlab(SERVER_OPTION) as lab:
        (lab.folder / "mine.csv").write_bytes(b"x,y\n1,1\n2,3\n4,4\n5,7\n7,8\n")
        tab = lab.open(lab.write("project.ipynb", cells))
        tab.run_all()
        tab.page.get_by_text("Model: y ~ x").wait_for()

        # Run All stops only the cells that have reached the kernel, and a SyntaxError comes at
        # once. This tag makes it carry on every time.
        tab.page.evaluate(
            f"""place => {{
                const cells = [...{NOTEBOOK}.model.cells];
                cells[place].sharedModel.source = "formula = 'y ~ log(x)";
                for (const cell of cells) cell.setMetadata("tags", ["raises-exception"]);
            }}""",
            place,
        )
        tab.page.evaluate(
            "() => jupyterapp.commands.execute('notebook:run-all-cells').catch(String)"
        )
        tab.page.wait_for_function(
            f"last => [...{NOTEBOOK}.model.cells].at(-1).executionCount == last", arg=2 * len(cells)
        )
        errors = tab.raised()
        assert errors[0].startswith("SyntaxError") and len(errors) == len(cells) - place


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
