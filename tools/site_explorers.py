"""Put a recording in the place of each explorer's still picture, so that it is live on the site."""

import hashlib
import html
import re
from pathlib import Path

import nbformat
from IPython import get_ipython
from nbformat import NotebookNode

from teachkit import explore
from teachkit.authoring.kernel import Step, execute
from teachkit.explore.live.explorer import Explorer

ROOT = Path(__file__).resolve().parent.parent
CALL = """__import__("sys").path.append({root!r})
__import__("tools.site_explorers").site_explorers.{call}"""


def record_front_page(folder: Path) -> None:
    """Save the learning-rate demo, with a start to drag. It keeps to 100 steps, to fit in 3 MB."""
    demo = explore.gradient_descent()
    demo.save(folder / "learning_rate.html", vary={"alpha": 44, "start_b0": 6, "start_b1": 7})


def make_live(path: Path, folder: Path) -> None:
    """Run a notebook as far as its last explorer, and store the recordings' frames in it."""
    notebook = nbformat.read(path, as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    while code and not explorers_in(code[-1]):
        code.pop()
    if not code:
        return
    again = [nbformat.v4.new_code_cell(cell.source, metadata=cell.metadata) for cell in code]
    steps = [Step(cell, path.name) for cell in [start_recording(folder), *again]]
    execute(steps, path.parent)
    for stored, ran in zip(code, again, strict=True):
        for still, live in zip(explorers_in(stored), explorers_in(ran), strict=True):
            still.data["text/html"] = live.data["text/html"]
    nbformat.write(notebook, path)


def explorers_in(cell: NotebookNode) -> list[NotebookNode]:
    return [output for output in cell.outputs if is_explorer(output)]


def is_explorer(output: NotebookNode) -> bool:
    return output.get("data", {}).get("text/plain", "").startswith("<Explorer:")


def start_recording(folder: Path) -> NotebookNode:
    """Return a cell after which every explorer that is shown is recorded in `folder`."""
    call = f"record_when_shown({str(folder)!r})"
    return nbformat.v4.new_code_cell(CALL.format(root=str(ROOT), call=call))


def stop_recording() -> NotebookNode:
    return nbformat.v4.new_code_cell(CALL.format(root=str(ROOT), call="record_nothing()"))


def recording_of(output: NotebookNode, folder: Path) -> Path:
    """Return the page that was saved when an explorer was shown."""
    return folder / re.findall(r'src="../explorers/(\w+\.html)"', output.data["text/html"])[0]


def record_nothing() -> None:
    get_ipython().display_formatter.formatters["text/html"].pop(Explorer, None)


def record_when_shown(folder: str) -> None:
    """In a notebook's kernel: have each explorer that is shown save itself, and offer an iframe."""

    def iframe(explorer: Explorer) -> str:
        # Named by its opening picture, so that one which two notebooks show is recorded once.
        opening = explorer.figure.still() + f"{explorer.sentence}{explorer.presets}".encode()
        page = Path(folder, f"{hashlib.sha256(opening).hexdigest()[:12]}.html")
        if not page.exists():
            explorer.save(page, vary=explorer.main_controls)
        title = html.escape(explorer.picture.title)
        address = f"../explorers/{page.name}"
        return f'<iframe class="tk-live" loading="lazy" title="{title}" src="{address}"></iframe>'

    get_ipython().display_formatter.formatters["text/html"].for_type(Explorer, iframe)
