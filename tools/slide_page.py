"""Write slides as one web page, which holds reveal.js, MathJax, its pictures and its explorers."""

import base64
import mimetypes
import re
from html import escape
from importlib.util import find_spec
from pathlib import Path
from string import Template, ascii_lowercase
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from teachkit.authoring.cells import Cell, without_comments
from tools.site_explorers import is_explorer, recording_of
from tools.slide_outline import Code, Options, Pause, Slide, Text

PARTS = Path(__file__).resolve().parent.parent / "docs/slides"
SERIES_FOOTER = re.compile(r"\n(Name: .*, )?dtype: \w+$")


def _tex(formula: str, options: dict[str, bool]) -> str:
    if not options["display_mode"]:
        return escape(rf"\({formula}\)")
    # On a slide, an equation is no longer part of a sentence.
    alone = re.sub(r"(?<!\\)(?<!\\right)[.,]\s*$", "", formula)
    return escape(rf"\[{alone}\]")


MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin, double_inline=True, renderer=_tex)


class Page:
    """Makes a deck's HTML, given the folders of its source and of its explorers' recordings."""

    def __init__(self, sources: Path, recordings: Path) -> None:
        self.sources, self.recordings = sources, recordings

    def html(self, slides: list[Slide]) -> str:
        reveal = _package("sphinx_revealjs") / "_static/revealjs"
        mathjax = _package("sphinx-mathjax-offline") / "static/mathjax"
        return Template(_read(PARTS / "deck.html")).substitute(
            title=escape(slides[0].heading),
            slides="\n".join(map(self._slide, slides)),
            licence=_read(reveal / "LICENSE"),
            fonts=_fonts(reveal / "dist/theme/fonts/source-sans-pro"),
            reveal_style=_read(reveal / "dist/reveal.css"),
            code_style=HtmlFormatter(style="xcode").get_style_defs(".highlight"),
            style=_read(PARTS / "deck.css"),
            explorer_style=_read(PARTS / "explorer.css"),
            reveal=_script(reveal / "dist/reveal.js"),
            speaker_view=_script(reveal / "plugin/notes/notes.js"),
            mathjax=_script(mathjax / "tex-svg-full.js"),
            script=_script(PARTS / "deck.js"),
        )

    def _slide(self, slide: Slide) -> str:
        parts, pauses = [], 0
        for part in slide.parts:
            if isinstance(part, Pause):
                pauses += 1
                continue
            timing = f' fragment" data-fragment-index="{pauses}' if pauses else ""
            parts += [
                f'<div class="{kind}{timing}">{html}</div>' for kind, html in self._part(part)
            ]
        section = slide.section if slide.section != slide.heading else ""
        notes = "".join(self._markdown(text.markdown, text.cell) for text in slide.notes)
        return (
            f"<section><h2>{MARKDOWN.renderInline(slide.heading)}</h2>\n"
            f'<div class="body">{"".join(parts)}</div>\n'
            f"<footer>{MARKDOWN.renderInline(section)}</footer>\n"
            f'<aside class="notes">{notes}</aside></section>'
        )

    def _part(self, part: Text | Code | Options) -> list[tuple[str, str]]:
        """Return the blocks that a part fills: each one's class in deck.css, and its HTML."""
        if isinstance(part, Text):
            return [("text", self._markdown(part.markdown, part.cell))]
        if isinstance(part, Options):
            return [("answer" if part.answered else "options", self._options(part))]
        blocks = [self._output(output, part) for output in part.outputs]
        if "show-code" in part.cell.tags:
            blocks.insert(0, ("code", highlight(part.code, PythonLexer(), HtmlFormatter())))
        if not blocks:
            part.cell.refuse('it has no output to show. To show its code, use tags=["show-code"].')
        return blocks

    def _options(self, options: Options) -> str:
        task = options.task
        # A wrong option's attempt is the line that a student would type.
        feedback = {attempt.code: attempt.message for attempt in task.attempts}
        items = []
        for letter, option in zip(ascii_lowercase, task.choices, strict=False):
            text = self._markdown(option, options.cell)
            typed = f'{task.variable} = "{letter}"'
            if not options.answered:
                items.append(f"<li>{text}</li>")
            elif typed == task.solution.code:
                items.append(f'<li class="right">{text}</li>')
            else:
                items.append(f'<li>{text}<p class="why">{escape(feedback[typed])}</p></li>')
        listed = f"<ol>{''.join(items)}</ol>"
        if options.answered:
            return listed
        above, below = (self._markdown(text, options.cell) for text in task.around_choices)
        return above + listed + below

    def _output(self, output: NotebookNode, code: Code) -> tuple[str, str]:
        data = output.get("data", {})
        if output.output_type == "error":  # from a cell that is tagged raises-exception
            return "output", f"<pre>{escape(output.ename)}: {escape(output.evalue)}</pre>"
        if is_explorer(output):
            return "explorer", self._explorer(output)
        for kind in ("image/png", "image/jpeg"):
            if kind in data:
                description = self._markdown(code.description, code.cell)
                alt = BeautifulSoup(description, "html.parser").get_text().strip()
                return "figure", _image(f"data:{kind};base64,{data[kind]}", alt)
        for kind in ("image/svg+xml", "text/html"):
            if kind in data:
                return "output", data[kind]
        for kind in ("text/markdown", "text/latex"):
            if kind in data:
                return "text", self._markdown(data[kind], code.cell)
        text = output.get("text") or data.get("text/plain", "")
        return "output", f"<pre>{escape(SERIES_FOOTER.sub('', text.rstrip()))}</pre>"

    def _explorer(self, output: NotebookNode) -> str:
        """Return its saved page, which deck.js opens with the slide, and a still for printing."""
        page = escape(_read(recording_of(output, self.recordings)))
        caption = output.metadata["image/png"]["alt"]
        still = _image(f"data:image/png;base64,{output.data['image/png']}", "")
        return (
            f'<iframe aria-label="{escape(caption)}" data-page="{page}"></iframe>'
            f"<figure>{still}<figcaption>{escape(caption)}</figcaption></figure>"
        )

    def _markdown(self, text: str, cell: Cell) -> str:
        """Render it so that it needs no other file."""
        soup = BeautifulSoup(MARKDOWN.render(without_comments(text)), "html.parser")
        for link in soup.select("a[href]"):
            if not urlsplit(link["href"]).scheme:
                link.unwrap()
        for image in soup.select("img[src]"):
            image["src"] = self._embedded(image["src"], cell)
        return str(soup)

    def _embedded(self, address: str, cell: Cell) -> str:
        scheme, name = urlsplit(address).scheme, unquote(urlsplit(address).path)
        if scheme == "attachment" and name in cell.attachments:
            kind, content = next(iter(cell.attachments[name].items()))
        elif not scheme and (self.sources / name).is_file():
            kind = mimetypes.guess_type(name)[0]
            content = _base64(self.sources / name)
        elif scheme in ("", "attachment"):
            cell.refuse(f"its picture {name} is neither pasted into it nor beside the source.")
        else:
            return address
        return f"data:{kind};base64,{content}"


def _image(address: str, alt: str) -> str:
    return f'<img src="{address}" alt="{escape(alt)}">'


def _package(name: str) -> Path:
    return Path(find_spec(name).origin).parent


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _base64(path: Path) -> str:
    return base64.b64encode(path.read_bytes()).decode()


def _fonts(folder: Path) -> str:
    """Return reveal.js's own typeface as CSS, so that lines break alike on every computer."""
    faces = {"regular": "", "italic": "font-style: italic;", "semibold": "font-weight: bold;"}
    rules = []
    for face, style in faces.items():
        address = f"data:font/woff;base64,{_base64(folder / f'source-sans-pro-{face}.woff')}"
        rules.append(f"@font-face {{ font-family: Slides; {style} src: url({address}); }}")
    return "\n".join(rules)


def _script(path: Path) -> str:
    """Return an element that runs a file. As an address, nothing in it can end the element."""
    return f'<script src="data:text/javascript;charset=utf-8;base64,{_base64(path)}"></script>'
