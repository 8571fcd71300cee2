"""A widget to page through a table and sort it."""

import html
import math
import numbers
from typing import Any

import ipywidgets
import pandas as pd

from teachkit.formula.collation import dictionary_key
from teachkit.formula.table import as_frame
from teachkit.support.errors import counted, short_traceback

PAGE_ROWS = 10
ORIGINAL_ORDER = -1  # in place of a column's position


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


class Browser(ipywidgets.VBox):
    """A table with controls for the page and the order."""

    def __init__(self, data: pd.DataFrame) -> None:
        self._data = data.copy(deep=False)
        self._sorted = self._data
        columns = [(str(name), place) for place, name in enumerate(data.columns)]
        self.sort_by = ipywidgets.Dropdown(
            description="Sort by", options=[("original order", ORIGINAL_ORDER), *columns]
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
        if self.sort_by.value == ORIGINAL_ORDER:
            keys = pd.Series(range(len(self._data)))
        else:
            keys = _sortable(self._data.iloc[:, self.sort_by.value].reset_index(drop=True))
        order = keys.sort_values(ascending=not self.descending.value, kind="stable").index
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


def _sortable(column: pd.Series) -> pd.Series:
    """Return a column as it is or, if it holds text or a mixture, each value's rank."""
    if column.dtype.kind != "O" or isinstance(column.dtype, pd.CategoricalDtype):
        return column
    values = column.map(lambda value: value if pd.api.types.is_scalar(value) else str(value))
    distinct = sorted(values.dropna().unique().tolist(), key=_sheet_order)
    return values.map({value: rank for rank, value in enumerate(distinct)})


def _sheet_order(value: Any) -> tuple[int, Any]:
    """As a spreadsheet sorts: numbers first, then words as in a dictionary."""
    if isinstance(value, numbers.Real):
        return 0, value
    return 1, dictionary_key(str(value))


def _cells(tag: str, values: Any) -> str:
    def text(value: object) -> str:
        if isinstance(value, float):
            return "NaN" if math.isnan(value) else f"{value:.15g}"
        if isinstance(value, pd.Timedelta):
            return str(value).removeprefix("0 days ")
        if isinstance(value, pd.Timestamp):
            return str(value).removesuffix(" 00:00:00")
        return str(value)

    return "".join(f"<{tag}>{html.escape(text(value))}</{tag}>" for value in values)
