"""Sphinx's settings. The source is laid out like the repository, so relative links work."""

import ast
import doctest
import inspect
import re
import sys
from importlib import metadata
from pathlib import Path

from docutils import nodes
from sphinx import addnodes

import teachkit

project = "teachkit"
release = metadata.version("teachkit")

extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.viewcode", "sphinx-mathjax-offline"]
root_doc = "docs/index"
include_patterns = ["README.md", "CHANGELOG.md", "data/*.md", "docs/*.md", "notebooks/*.ipynb"]
exclude_patterns = ["notebooks/source"]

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
html_theme_options = {"top_of_page_buttons": []}
html_js_files = ["site.js", "choices.js"]
html_copy_source = False
html_search_scorer = str(Path(__file__).parent / "site" / "search_scorer.js")


def list_options(app, what, name, obj, options, lines):
    """Turn a docstring's aligned columns, "name    what it does", into a list."""
    in_example = False
    for place, line in enumerate(lines):
        in_example = line.startswith(">>>") or (in_example and bool(line))
        if not in_example:
            lines[place] = re.sub(r"^(\w+) {2,}", r"- `\1`: ", line)


def complete_example(app, what, name, obj, options, lines):
    """Make a docstring's example run when pasted. As a doctest, it has its module's names."""
    examples = doctest.DocTestParser().get_examples("\n".join(lines))
    if not examples:
        return
    tree = ast.parse("".join(example.source for example in examples))
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    made = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    module = sys.modules[getattr(obj, "__module__", name)]
    borrowed = ({node.id for node in names} - made) & vars(module).keys()

    imports = {"import teachkit as tk"}
    for each in borrowed:
        if public := public_name(vars(module)[each]):
            lines[:] = [rename_in_example(line, each, public) for line in lines]
        else:
            imports.add(import_line(each, vars(module)[each]))
    missing = [f">>> {line}" for line in sorted(imports) if f">>> {line}" not in lines]
    start = examples[0].lineno
    lines[start:start] = missing


def public_name(value):
    for prefix, package in [("tk", teachkit), ("tk.explore", teachkit.explore)]:
        for name in package.__all__:
            if getattr(package, name) is value:
                return f"{prefix}.{name}"
    return None


def rename_in_example(line, name, public):
    if not line.startswith((">>> ", "... ")):
        return line
    return re.sub(rf"(?<![\w.]){name}(?=[(.])", public, line)


def import_line(name, value):
    if not inspect.ismodule(value):
        return f"from {value.__module__} import {name}"
    return f"import {name}" if value.__name__ == name else f"import {value.__name__} as {name}"


def as_typed(name):
    """Users import teachkit as tk, so they look for tk.lm and not teachkit.lm."""
    return re.sub(r"^teachkit\.", "tk.", name)


def show_names_as_typed(app, doctree):
    for prefix in doctree.findall(addnodes.desc_addname):
        prefix[:] = [nodes.Text(as_typed(prefix.astext()))]


def index_names_as_typed(app, env):
    objects = env.domains.python_domain.objects
    for name in list(objects):
        objects[as_typed(name)] = objects.pop(name)


def setup(app):
    app.connect("doctree-read", show_names_as_typed)
    app.connect("env-updated", index_names_as_typed)
    app.connect("autodoc-process-docstring", list_options)
    app.connect("autodoc-process-docstring", complete_example)
