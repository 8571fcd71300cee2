"""Find the numbers quoted in a notebook's text, and what each one rests on.

A number in Markdown must be one of these:

- followed by a comment with the Python that computes it, which the build runs:
  20.8<!-- 100 * (1.1**slope - 1) -->
- followed by <!-- given -->, if it is a fact or a setting and not a result
- a rounding of a number that a code cell of the same section prints or contains
- a whole number up to 10, or 95% or 100
"""

import itertools
import re
from decimal import Decimal
from typing import NamedTuple

from teachkit.authoring.runs import NUMBER

QUOTE = re.compile(NUMBER + r"(%?)(?:[*`$]*<!--\s*(.*?)\s*-->)?", re.DOTALL)
NOT_PROSE = re.compile(
    r"```.*?```|\]\([^)]*\)|(?:Exercise|[Nn]otebook) P?\d+(\.\d+)?|\d+ minutes|\d\d ·", re.DOTALL
)


class Quote(NamedTuple):
    text: str
    value: float
    slack: float  # half a unit in the last place shown
    source: str | None


def quotes(markdown):
    for digits, percent, source in QUOTE.findall(NOT_PROSE.sub(" ", markdown).replace("{,}", ",")):
        number = Decimal(digits.replace("−", "-").replace(",", ""))
        if source or digits.lstrip("-−0") not in ["", *map(str, range(11)), "100"]:
            slack = 0.500001 * 10.0 ** number.as_tuple().exponent
            if source != "given" and digits + percent != "95%":
                yield Quote(digits, float(number), slack, source or None)


def numbers_in(cells):
    texts = []
    for cell in cells:
        if cell.cell_type == "code":
            texts.append(re.sub(r"(?<=\d)_(?=\d)", "", cell.source))
            texts += [
                o.get("text") or o.get("data", {}).get("text/plain", "") for o in cell.outputs
            ]
    text = re.sub(r"<Figure size.*", "", "\n".join(texts))
    return [float(n.replace("−", "-").replace(",", "")) for n in re.findall(NUMBER, text)]


def unsupported(notebook):
    """Return the numbers that have no comment and match nothing in their section."""
    starts = [i for i, cell in enumerate(notebook.cells) if i == 0 or cell.source.startswith("## ")]
    found = []
    for start, end in itertools.pairwise([*starts, len(notebook.cells)]):
        section = notebook.cells[start:end]
        sums_up = start == 0 or section[0].source.startswith(("## Recap", "## In your own words"))
        shown = numbers_in(notebook.cells if sums_up else section)
        for cell in section:
            for quote in quotes(cell.source) if cell.cell_type == "markdown" else ():
                # "284 g lighter" may quote -283.78, but "-284" may not quote 283.78.
                candidates = shown if quote.value < 0 else map(abs, shown)
                if not quote.source and all(abs(n - quote.value) > quote.slack for n in candidates):
                    found.append(f"{quote.text} under {section[0].source.splitlines()[0]!r}")
    return found
