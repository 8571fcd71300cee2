"""Make a deck of slides, as one web page, of each lesson whose source has marks for them.

Run with `python tools/build_slides.py`. It needs the `site` extra, and no network.
"""
# ruff: noqa: E402

import argparse
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))  # so that `tools` is found when this file is run by its name

import nbformat
from nbformat import v4
from tqdm import tqdm

from teachkit import InputError
from teachkit.atomic_files import atomic_write
from teachkit.authoring.building import plan_for
from teachkit.authoring.course import keys_of, own_course, sources_in
from teachkit.authoring.data_files import carry
from teachkit.authoring.kernel import Step, execute, side_by_side
from teachkit.authoring.source import tasks_in
from teachkit.support.errors import listing
from tools.site_explorers import start_recording, stop_recording
from tools.slide_outline import Outline, is_shown
from tools.slide_page import Page

SETUP = """%config InlineBackend.figure_formats = ["retina"]
import teachkit as tk"""
LINKS = (
    '<p>Slides: <a href="{address}">open them</a>, or '
    '<a href="{address}" download>download them as one file</a>.</p>'
)


class Deck(NamedTuple):
    source: Path
    outline: Outline
    data_files: dict[str, Path]


def decks_of(course: Path, sources: Path | None = None) -> dict[str, Deck]:
    """Return the deck of each lesson that has one, by the lesson's name. Homework has none."""
    if sources is None:
        sources = course / "source" if (course / "source").is_dir() else course.resolve().parent
    if not sources.is_dir():
        raise InputError(f"There is no folder of sources at {sources}.")
    lessons = {key.notebook: key for key in keys_of(course).values() if not key.homework}
    decks = {}
    for source in sources_in(sources):
        if source.stem in lessons:
            job = plan_for(source, course).job
            outline = Outline(source, lessons[job.name].title or job.name, tasks_in(job.lesson))
            if len(outline.slides) > 1:
                decks[job.name] = Deck(source, outline, job.files)
    return decks


def write_decks(decks: dict[str, Deck], out: Path, recordings: Path) -> None:
    """Write the decks. An explorer that is already among the recordings is not recorded again."""

    def write(name: str) -> None:
        source, outline, _ = decks[name]
        run_code(decks[name], recordings)
        page = Page(source.parent, recordings).html(outline.slides)
        out.mkdir(parents=True, exist_ok=True)
        atomic_write(out / f"{name}.html", page.encode())

    written = side_by_side(write, decks)
    for _ in tqdm(written, desc="Making the slides", total=len(decks), leave=False, disable=None):
        pass


def run_code(deck: Deck, recordings: Path) -> None:
    """Run the lesson with its solutions, and keep each cell's outputs, but for its warnings."""
    steps, cells = [Step(v4.new_code_cell(SETUP), deck.source.name)], []
    for code in deck.outline.code:
        recording = start_recording(recordings) if is_shown(code.cell) else stop_recording()
        cells.append(v4.new_code_cell(code.code, metadata={"tags": code.cell.tags}))
        steps += [Step(recording, code.cell.place), Step(cells[-1], code.cell.place)]
    with tempfile.TemporaryDirectory() as folder:
        carry(deck.data_files, Path(folder))
        execute(steps, Path(folder))
    for code, cell in zip(deck.outline.code, cells, strict=True):
        code.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]


def add_slides(course: Path | None, sources: Path | None, pages: Path, site: Path) -> None:
    """Put the decks in a site, and links to them under the first cell of the notebooks' pages."""
    decks = decks_of(course or own_course(), sources)
    write_decks(decks, site / "slides", site / "explorers")
    for name in decks:
        notebook = nbformat.read(pages / f"{name}.ipynb", as_version=4)
        links = LINKS.format(address=f"../slides/{quote(name)}.html")
        notebook.cells.insert(1, v4.new_markdown_cell(links))
        nbformat.write(notebook, pages / f"{name}.ipynb")


def chosen_decks(course: Path, sources: Path | None, lessons: list[str]) -> dict[str, Deck]:
    decks = decks_of(course, sources)
    if not decks:
        raise InputError(
            f"No lesson in {course} has a source with a <!-- slide --> in it, and homework never "
            "has slides. If the sources are in a folder of their own, name it with --sources."
        )
    for lesson in lessons:
        if not any(name.startswith(lesson) for name in decks):
            raise InputError(f"There are no slides for {lesson!r}, only for {listing(decks)}.")
    return {name: deck for name, deck in decks.items() if name.startswith(tuple(lessons) or "")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("lessons", nargs="*", help="how their names begin, as in 04; default: all")
    parser.add_argument("--course", type=Path, help="a folder that `teachkit build` wrote")
    parser.add_argument(
        "--sources",
        type=Path,
        help="the folder of its sources; default: COURSE/source, or else COURSE/..",
    )
    parser.add_argument(
        "--out", type=Path, default=ROOT / "build/slides", help="default: build/slides"
    )
    given = parser.parse_args()
    if not (find_spec("sphinx_revealjs") and find_spec("sphinx-mathjax-offline")):
        sys.exit('Slides need the site extra. In the repository, run: pip install -e ".[site]"')
    try:
        decks = chosen_decks(given.course or own_course(), given.sources, given.lessons)
        with tempfile.TemporaryDirectory() as recordings:
            write_decks(decks, given.out, Path(recordings))
    except (InputError, OSError) as error:
        sys.exit(str(error))
    for name, deck in decks.items():
        print(f"Made {given.out / name}.html, with {len(deck.outline.slides)} slides")


if __name__ == "__main__":
    main()
