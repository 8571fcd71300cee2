"""Two small widgets for tables: one to page through and sort, and one to upload a file."""

import html
import itertools
import math
import os
import re
from pathlib import Path, PureWindowsPath
from typing import Any

import anywidget
import ipywidgets
import pandas as pd
import traitlets

from teachkit.copying import create_whole
from teachkit.errors import InputError, InputTypeError, counted, listing, short_traceback
from teachkit.formula.table import as_frame

PAGE_ROWS = 10
TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx")
# A Jupyter server drops the connection, and says nothing, at a message of over 10 MiB.
MOST_UPLOAD_BYTES = 10_000_000


@short_traceback
def browse(data: pd.DataFrame) -> "Browser":
    """Return a widget that shows a table ten rows at a time, in any order. In R: `View(data)`.

    >>> import teachkit as tk
    >>> browser = browse(tk.load("trees"))
    >>> browser.sort_by.label, browser.descending.value = "Height", True
    >>> browser.rows["Height"].tolist()[:3]
    [87, 86, 85]
    """
    return Browser(as_frame(data, "data"))


@short_traceback
def upload(path: str | os.PathLike[str]) -> "Upload":
    """Return an upload button whose `.path` is the uploaded file, or `path` until there is one.

    The file is saved in the notebook's folder, never over another. A note saved beside it says
    which file it stands in for, so the choice survives Run All and a new kernel.

    >>> upload("plants.csv").path
    'plants.csv'
    """
    if not isinstance(path, str | os.PathLike):
        raise InputTypeError(
            f'upload needs a file name, such as "plants.csv", not a {type(path).__name__}.'
        )
    return Upload(os.fspath(path))


class Browser(ipywidgets.VBox):
    """A table with controls for the page and the order."""

    def __init__(self, data: pd.DataFrame) -> None:
        self._data = self._sorted = data.copy(deep=False)
        columns = [(str(name), place) for place, name in enumerate(data.columns)]
        self.sort_by = ipywidgets.Dropdown(
            description="Sort by", options=[("original order", -1), *columns]
        )
        narrow = {"width": "auto"}
        self.descending = ipywidgets.Checkbox(description="Descending", indent=False, layout=narrow)
        self.page = ipywidgets.BoundedIntText(
            1, min=1, max=max(1, math.ceil(len(data) / PAGE_ROWS)), description="Page"
        )
        self.page.layout.width, self.page.style.description_width = "9em", "auto"
        self.sort_by.style.description_width = "auto"
        self.previous = ipywidgets.Button(description="Previous", layout=narrow)
        self.next = ipywidgets.Button(description="Next", layout=narrow)
        self.table = ipywidgets.HTML(layout={"overflow": "auto"})
        self.previous.on_click(lambda _: self._turn(-1))
        self.next.on_click(lambda _: self._turn(1))
        self.page.observe(self._show, "value")
        self.sort_by.observe(self._sort, "value")
        self.descending.observe(self._sort, "value")
        self._show()
        controls = [self.previous, self.next, self.page, self.sort_by, self.descending]
        super().__init__([ipywidgets.Box(controls, layout={"flex_flow": "row wrap"}), self.table])

    @property
    def rows(self) -> pd.DataFrame:
        """The rows now on show."""
        return self._sorted.iloc[(self.page.value - 1) * PAGE_ROWS : self.page.value * PAGE_ROWS]

    def _turn(self, pages: int) -> None:
        self.page.value += pages

    def _sort(self, change: object) -> None:
        keys = pd.Series(range(len(self._data)))
        if self.sort_by.value >= 0:
            keys = self._data.iloc[:, self.sort_by.value].reset_index(drop=True)
        how: dict[str, Any] = {"ascending": not self.descending.value, "kind": "stable"}
        try:
            order = keys.sort_values(**how).index
        except TypeError:  # numbers and text in one column
            order = keys.map(str, na_action="ignore").sort_values(**how).index
        self._sorted = self._data.iloc[order]
        self.page.value = 1
        self._show()

    def _show(self, change: object = None) -> None:
        rows, before = self.rows, (self.page.value - 1) * PAGE_ROWS
        self.previous.disabled = self.page.value == 1
        self.next.disabled = self.page.value == self.page.max
        span = f"Rows {before + 1:,} to {before + len(rows):,} of {len(self._data):,}"
        body = "".join(
            f"<tr>{_cells('th', row[:1])}{_cells('td', row[1:])}</tr>"
            for row in rows.itertuples(name=None)
        )
        # The first class gives JupyterLab's table style; the others keep $...$ from MathJax.
        self.table.value = (
            '<div class="jp-RenderedHTMLCommon mathjax_ignore tex2jax_ignore" '
            'style="line-height: 1.3; white-space: nowrap">'
            '<table style="margin-left: 0">'
            f"<thead><tr>{_cells('th', ['', *rows.columns])}</tr></thead>"
            f"<tbody>{body}</tbody></table><p>{span if len(rows) else 'No rows'}</p></div>"
        )

    def __repr__(self) -> str:
        rows, columns = self._data.shape
        return f"<Table of {counted(rows, 'row')} and {counted(columns, 'column')}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        """Offer a still page too, for readers who have no kernel."""
        return super()._repr_mimebundle_(**kwargs) | {"text/html": self.table.value}


def _cells(tag: str, values: Any) -> str:
    def text(value: object) -> str:
        if isinstance(value, float):
            return "NaN" if math.isnan(value) else f"{value:.15g}"
        return str(value).removesuffix(" 00:00:00" if isinstance(value, pd.Timestamp) else "")

    return "".join(f"<{tag}>{html.escape(text(value))}</{tag}>" for value in values)


class Upload(anywidget.AnyWidget):
    """An upload button, a sentence on which file is in use, and a way back to the first one."""

    # ipywidgets' own FileUpload cannot refuse a file that is too large to send.
    _esm = """
    export default { render({ model, el }) {
      el.innerHTML = `<input type="file" hidden>
        <button class="jupyter-button mod-primary" style="width: auto">Upload a table</button>
        <button class="jupyter-button" style="width: auto"></button>
        <p role="status" style="color: var(--jp-content-font-color1); white-space: pre-line"></p>`;
      const [input, choose, back, status] = el.children;
      input.accept = model.get("endings");
      choose.onclick = () => input.click();
      back.onclick = () => model.send({ back: true });
      input.onchange = async () => {
        const [file] = input.files;
        if (!file) return;
        status.textContent = `Sending ${file.name}. It is not saved until this message changes.`;
        const content = file.size <= model.get("most_bytes") ? [await file.arrayBuffer()] : [];
        model.send({ name: file.name }, undefined, content);
        input.value = "";
      };
      const show = () => {
        status.textContent = model.get("message");
        back.textContent = model.get("way_back");
        back.style.display = back.textContent ? "" : "none";
      };
      model.on("change:message change:way_back msg:custom", show);
      show();
    } };
    """
    endings = traitlets.Unicode(",".join(TABLE_ENDINGS)).tag(sync=True)
    most_bytes = traitlets.Int(MOST_UPLOAD_BYTES).tag(sync=True)
    message = traitlets.Unicode().tag(sync=True)
    way_back = traitlets.Unicode().tag(sync=True)

    def __init__(self, given: str) -> None:
        super().__init__()
        self._given = given
        self._note = Path(f"uploaded-in-place-of-{_safe_name(given)}.txt")
        self._say()
        self.on_msg(self._receive)

    @property
    def path(self) -> str:
        """The file to read. An upload that has gone missing gives an error, not the other file."""
        if self._note.is_file():
            return self._note.read_text(encoding="utf-8").removesuffix("\n")
        return self._given

    def _receive(self, widget: object, request: dict[str, Any], buffers: list[Any]) -> None:
        next_step = (
            "\nThe results below are not from that file yet. Change the formula to suit it, "
            "then choose Run All Cells from the Run menu."
        )
        try:
            if request.get("back"):
                self._note.unlink(missing_ok=True)
                self._say(after=next_step)
            else:
                name = _save(request["name"], bytes(buffers[0]) if buffers else None)
                self._note.write_text(name + "\n", encoding="utf-8")
                self._say(f"Saved {name!r} beside this notebook. ", next_step)
        except InputError as error:
            self._say(f"Not uploaded. {error}\n")
        except OSError as error:
            self._say(f"Nothing has changed: writing to this folder failed ({error.strerror}).\n")
        self.send({})  # clears "Sending" even if the message is the same as last time

    def _say(self, before: str = "", after: str = "") -> None:
        replaced = self.path != self._given
        now = f"Using your upload {self.path!r} in place of " if replaced else "Using "
        self.message = f"{before}{now}{self._given!r}.{after}"
        self.way_back = f"Go back to {self._given}" if replaced else ""

    def __repr__(self) -> str:
        return "<Upload button: run this cell to use it>"


def _safe_name(name: str) -> str:
    """Drop any folders, and replace what Windows forbids in a name."""
    return re.sub(r'[<>:"|?*\0-\x1f]', "_", PureWindowsPath(name).name)


def _save(name: str, content: bytes | None) -> str:
    """Save under the file's own name or, if another file has that, the next free one."""
    wanted = Path(_safe_name(name))
    if wanted.suffix.lower() not in TABLE_ENDINGS:
        raise InputError(
            f"Only {listing(TABLE_ENDINGS, quote=False)} files can be read, and {name!r} is none "
            "of these. Save the table as CSV or xlsx."
        )
    if content is None:
        raise InputError(
            f"{name!r} is over this button's limit of {MOST_UPLOAD_BYTES / 1e6:.0f} MB. Drag it "
            "into JupyterLab's file browser, and type its name in the cell above."
        )
    path, copies = wanted, itertools.count(2)
    while not (path.is_file() and path.read_bytes() == content) and not create_whole(path, content):
        path = wanted.with_stem(f"{wanted.stem}-{next(copies)}")
    return path.name
