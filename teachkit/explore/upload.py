"""A button that uploads a table and saves it beside the notebook."""

import contextlib
import itertools
import os
import re
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import Any

import anywidget
import traitlets
from IPython.display import Javascript, display

from teachkit.atomic_files import atomic_create
from teachkit.support.errors import InputError, InputTypeError, listing, short_traceback

TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx")
# A Jupyter server drops the connection, and says nothing, at a message of over 10 MiB.
MOST_UPLOAD_BYTES = 10_000_000


@short_traceback
def upload(path: str | os.PathLike[str]) -> "Upload":
    """Return an upload button whose `.path` is the uploaded file, or `path` until there is one.

    The file is saved in the notebook's folder, never over another. A note saved beside it records
    this notebook's choice, so that survives Run All and a new kernel.

    >>> upload("plants.csv").path
    'plants.csv'
    """
    if not isinstance(path, str | os.PathLike):
        raise InputTypeError(
            f'upload needs a file name, such as "plants.csv", not a {type(path).__name__}.'
        )
    return Upload(os.fspath(path))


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
      back.onclick = () => model.send({ back: true });

      // A restarted kernel never answers, and Run All would then read the old file.
      // So the button takes a file only once Python has said that it is listening.
      let wantsFile = false;
      const waitFor = (request, text, content = []) => {
        input.disabled = choose.disabled = back.disabled = true;
        status.textContent = `${text} If this message stays, the kernel is busy or has been `
          + "restarted: choose Run All Cells from the Run menu, and only then upload your file.";
        try {
          model.send(request, undefined, content);
        } catch {
          // The kernel has gone, so the message stays.
        }
      };
      const ping = () => waitFor({ ping: true }, "This button cannot take a file yet.");
      model.on("comm_live_update", ping);  // which JupyterLab signals at a restart
      choose.onclick = () => {
        wantsFile = true;
        ping();
      };
      input.onchange = async () => {
        const [file] = input.files;
        input.value = "";
        if (!file) return;
        const content = file.size <= model.get("most_bytes") ? [await file.arrayBuffer()] : [];
        waitFor({ name: file.name }, `${file.name} is not saved.`, content);
      };

      const show = () => {
        status.textContent = model.get("message");
        back.textContent = model.get("way_back");
        back.style.display = back.textContent ? "" : "none";
      };
      model.on("change:message change:way_back", show);
      model.on("msg:custom", () => {
        input.disabled = choose.disabled = back.disabled = false;
        show();
        if (wantsFile) input.click();
        wantsFile = false;
      });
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
        # Jupyter's server names the notebook. Elsewhere, a folder's notebooks share one note.
        notebook = PureWindowsPath(os.environ.get("JPY_SESSION_NAME", "")).stem
        shared = f"uploaded-in-place-of-{_safe_name(given)}.txt"
        own = f"{_safe_name(notebook)}-{shared}" if notebook else shared
        self._notes = [Path(own).absolute(), Path(shared).absolute()]
        self._say()
        self.on_msg(self._receive)

    @property
    def path(self) -> str:
        """The file to read. An upload that has gone missing gives an error, not the other file."""
        for note in filter(Path.is_file, self._notes):
            return note.read_text(encoding="utf-8").removesuffix("\n")
        return self._given

    @contextlib.contextmanager
    def errors_in_view(self) -> Iterator[None]:
        """Scroll to the cell if it fails, because Run All leaves the view at the notebook's end."""
        try:
            yield
        except Exception:
            # JupyterLab's own scroll can come late on a busy computer, so try more than once.
            scroll = "() => element.scrollIntoView({block: 'center'})"
            display(Javascript(f"for (const wait of [500, 1500, 3000]) setTimeout({scroll}, wait)"))
            raise

    def _receive(self, widget: object, request: dict[str, Any], buffers: list[Any]) -> None:
        if not request.get("ping"):
            self._change_file(request, buffers)
        self.send({})  # The page waits for an answer, even if the message is the same as before.

    def _change_file(self, request: dict[str, Any], buffers: list[Any]) -> None:
        next_step = (
            "\nThe results below are not from that file yet. Change the formula to suit it, "
            "then choose Run All Cells from the Run menu."
        )
        try:
            if request.get("back"):
                self._notes[0].write_text(self._given + "\n", encoding="utf-8")
                self._say(after=next_step)
            else:
                name = _save(request["name"], bytes(buffers[0]) if buffers else None)
                self._notes[0].write_text(name + "\n", encoding="utf-8")
                self._say(f"Saved {name!r} beside this notebook. ", next_step)
        except InputError as error:
            self._say(f"Not uploaded. {error}\n")
        except OSError as error:
            self._say(f"Nothing has changed: writing to this folder failed ({error.strerror}).\n")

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
    while not (path.is_file() and path.read_bytes() == content) and not atomic_create(
        path, content
    ):
        path = wanted.with_stem(f"{wanted.stem}-{next(copies)}")
    return path.name
