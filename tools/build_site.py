"""Build the course as a static site: pages to read, and JupyterLite to run them in the browser.

Run with `python tools/build_site.py`. It needs the `site` extra, and no network. Any warning fails
the build of teachkit's own course.
"""
# ruff: noqa: E402

import argparse
import os
import re
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from html import escape
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path
from urllib.parse import unquote, urlencode

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))  # so that `tools` is found when this file is run by its name

import nbformat
from tqdm import tqdm

from teachkit import InputError
from teachkit.authoring.course import keys_of, own_course
from teachkit.authoring.editions import EDITIONS
from teachkit.checking.keys import Key
from teachkit.classroom.copying import course_files
from tools.site_choices import make_tappable
from tools.site_explorers import explorers_in, make_live, record_front_page

MANUAL = ["README.md", "CHANGELOG.md", "LICENSE", "data", "deploy", "docs", "notebooks/source"]
MANUAL += [f"teachkit/{name}.py" for name in ("least_squares", "dummies", "quantiles", "descent")]
# A browser keeps a student's notebooks, but not the site's data. Saved notebooks read these from
# their own folder, and not from data/.
DATA_OF_SAVED_WORK = (
    "Duncan States Transact Wool airquality beav2 cats hills quake_runs quakes".split()
)
LINK_TO_HEADING = re.compile(r"(\]\((?:[\w.-]+\.ipynb)?#)([^)]+)")
NEEDS_PYTHON = (
    "<p>This explorer runs your own code. To try it, press <strong>Run in your browser</strong> "
    "at the top of the page.</p>"
)
FRONT_PAGE = """<!DOCTYPE html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0;url=docs/index.html">
<title>teachkit</title>
<a href="docs/index.html">teachkit</a>
"""


def build_site(
    site: Path, course: Path | None, sources: Path | None, edition: str, pyodide: str
) -> None:
    """Build aside, and replace `site` only once the whole of the new one is there."""
    from sphinx.cmd.build import build_main

    from tools.build_slides import add_slides
    from tools.lite import build_lite, write_files

    check_replaceable(site)
    check_distribution(pyodide)
    files = course_files(edition, course)
    with tempfile.TemporaryDirectory() as scratch:
        source, built = Path(scratch, "source"), Path(scratch, "site")
        copy_manual(source, other_course=course is not None)
        write_files(files, source / "notebooks")
        notebooks = sorted(source.glob("notebooks/*.ipynb"))
        record_explorers(notebooks, built / "explorers", front_page=course is None)
        for key in keys_of(course or own_course()).values():
            adapt_to_page(source / "notebooks" / f"{key.notebook}.ipynb", key)
        if edition != "handout":  # slides give answers
            add_slides(course, sources, source / "notebooks", built)
        folders = [str(source), str(built), f"--conf-dir={ROOT / 'docs'}"]
        strict = [] if course else ["--fail-on-warning"]  # an instructor may skip a heading's level
        if build_main([*folders, f"--doctree-dir={scratch}/trees", *strict, "--quiet"]):
            raise InputError("The site was not built. Put right what the warnings above name.")
        if course is None:
            files |= {f"{name}.csv": files[f"data/{name}.csv"] for name in DATA_OF_SAVED_WORK}
        build_lite(files, built / "lite", pyodide)
        (built / "index.html").write_text(FRONT_PAGE, encoding="utf-8")
        shutil.rmtree(site, ignore_errors=True)  # or a page that has been removed would linger
        shutil.move(built, site)


def check_replaceable(site: Path) -> None:
    front = site / "index.html"
    ours = front.is_file() and b"<title>teachkit</title>\n<a href=" in front.read_bytes()
    if site.exists() and not ours and (site.is_file() or any(site.iterdir())):
        raise InputError(f"{site} holds something other than a built site. Choose another --out.")


def check_distribution(pyodide: str) -> None:
    if pyodide == "cdn" or pyodide.startswith(("https://", "http://")):
        return
    for name in ("pyodide.mjs", "pyodide-lock.json"):
        if not Path(pyodide, name).is_file():
            raise InputError(
                f"{pyodide} is not an unpacked Pyodide distribution: it has no {name}."
            )


def copy_manual(source: Path, *, other_course: bool) -> None:
    """The manual links to teachkit's own notebooks, so another course has only a front page."""
    if other_course:
        (source / "docs").mkdir(parents=True)
        shutil.copyfile(ROOT / "docs/site/own_course.md", source / "docs/index.md")
        return
    source.mkdir()
    for path in (ROOT / name for name in MANUAL if (ROOT / name).exists()):
        copy = shutil.copytree if path.is_dir() else shutil.copyfile
        target = source / path.relative_to(ROOT)
        target.parent.mkdir(parents=True, exist_ok=True)
        copy(path, target)


def record_explorers(notebooks: list[Path], folder: Path, *, front_page: bool) -> None:
    folder.mkdir(parents=True)
    os.environ["TQDM_DISABLE"] = "1"  # in the workers, whose bars would overwrite the one below
    with ProcessPoolExecutor(min(os.cpu_count() or 1, 4), get_context("spawn")) as pool:
        jobs = [pool.submit(record_front_page, folder)] if front_page else []
        jobs += [pool.submit(make_live, path, folder) for path in notebooks]
        for job in tqdm(jobs, desc="Recording the explorers", leave=False, disable=None):
            job.result()


def adapt_to_page(path: Path, key: Key) -> None:
    """Fit a notebook for a reader, who cannot run its cells, and add the link that runs it."""
    notebook = nbformat.read(path, as_version=4)
    make_tappable(notebook, key)
    for cell in notebook.cells:
        if explores_an_answer(cell, key):
            cell.outputs = [nbformat.v4.new_output("display_data", {"text/html": NEEDS_PYTHON})]
        if cell.cell_type == "markdown":  # Jupyter's #The-Heading is Sphinx's #the-heading
            cell.source = LINK_TO_HEADING.sub(lambda to: to[1] + slug(to[2]), cell.source)
    # A workspace of its own, or every notebook opened before would start a Python too.
    query = urlencode({"path": path.name, "workspace": path.stem})
    address = f"../lite/lab/index.html?{query}"
    link = f'<p class="tk-run"><a href="{escape(address)}">Run in your browser</a></p>'
    notebook.cells.insert(0, nbformat.v4.new_markdown_cell(link))
    nbformat.write(notebook, path)


def explores_an_answer(cell: nbformat.NotebookNode, key: Key) -> bool:
    answers = {exercise.variable for exercise in key.exercises}
    names = re.findall(r"\w+", cell.source)
    return cell.cell_type == "code" and bool(explorers_in(cell)) and not answers.isdisjoint(names)


def slug(heading: str) -> str:
    return re.sub(r"[^\w-]", "", unquote(heading).lower())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--out", type=Path, default=ROOT / "build/site", help="default: build/site")
    parser.add_argument("--course", type=Path, help="a folder that `teachkit build` wrote")
    parser.add_argument("--sources", type=Path, help="its sources, as for build_slides.py")
    parser.add_argument("--edition", choices=EDITIONS, default="student")
    parser.add_argument(
        "--pyodide",
        default=os.environ.get("TEACHKIT_PYODIDE") or "cdn",
        help="a Pyodide distribution: a folder to copy into the site, an address, or cdn for "
        "Pyodide's own; default: $TEACHKIT_PYODIDE, or else cdn",
    )
    given = parser.parse_args()
    if not (find_spec("sphinx_revealjs") and find_spec("jupyterlite_pyodide_kernel")):
        sys.exit('The site needs its extra. In the repository, run: pip install -e ".[site]"')
    try:
        build_site(given.out.resolve(), given.course, given.sources, given.edition, given.pyodide)
    except (InputError, OSError) as error:
        sys.exit(str(error))
    print(f"Built {given.out}. To look at it: python -m http.server -b 127.0.0.1 -d {given.out}")


if __name__ == "__main__":
    main()
