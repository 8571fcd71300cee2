"""Build the course and its manual as a static site in build/site. Any warning fails the build.

Run with `python tools/build_site.py`. It needs the `site` extra, and no network.
"""

import shutil
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SITE = ROOT / "build" / "site"
FRONT_PAGE = """<!DOCTYPE html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0;url=README.html">
<title>teachkit</title>
<a href="README.html">teachkit</a>
"""


def main() -> None:
    if find_spec("myst_nb") is None:
        sys.exit('The site needs its extra. In the repository, run: pip install -e ".[site]"')
    from sphinx.cmd.build import build_main

    shutil.rmtree(SITE, ignore_errors=True)  # or a page that has been removed would linger
    with tempfile.TemporaryDirectory() as scratch:
        folders = [str(ROOT), str(SITE), f"--conf-dir={ROOT / 'docs'}", f"--doctree-dir={scratch}"]
        if status := build_main([*folders, "--fail-on-warning", "--quiet"]):
            sys.exit(status)
    (SITE / "index.html").write_text(FRONT_PAGE, encoding="utf-8")
    print(f"Built {SITE / 'index.html'}")


if __name__ == "__main__":
    main()
