"""Sphinx's settings. The source is the whole repository, so its relative links work unchanged."""

import re
from importlib import metadata

project = "teachkit"
release = metadata.version("teachkit")

extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.viewcode", "sphinx-mathjax-offline"]
root_doc = "docs/index"
include_patterns = ["README.md", "CHANGELOG.md", "data/*.md", "docs/*.md", "notebooks/*.ipynb"]
exclude_patterns = [".*", "build", "**/.ipynb_checkpoints"]

# The tests hold the stored outputs to the code, so the site need not run it again.
nb_execution_mode = "off"
myst_enable_extensions = ["dollarmath", "html_image"]
myst_dmath_double_inline = True
myst_fence_as_directive = ["math"]
myst_heading_anchors = 4
smartquotes = False  # it would turn --csv into a dash

default_role = "code"  # docstrings use single backticks, as Markdown does
autodoc_member_order = "bysource"
autodoc_typehints = "none"

html_theme = "furo"
html_title = "teachkit"
html_show_copyright = False
html_static_path = ["site"]
html_css_files = ["site.css"]
html_theme_options = {"top_of_page_buttons": ["view"]}
html_sourcelink_suffix = ""


def list_options(app, what, name, obj, options, lines):
    """Turn a docstring's aligned columns, "name    what it does", into a list."""
    in_example = False
    for place, line in enumerate(lines):
        in_example = line.startswith(">>>") or (in_example and bool(line))
        if not in_example:
            lines[place] = re.sub(r"^(\w+) {2,}", r"- `\1`: ", line)


def setup(app):
    app.connect("autodoc-process-docstring", list_options)
