"""Imports point one way, and fitting a model loads nothing that draws."""

import ast
import subprocess
import sys
from pathlib import Path

import teachkit

LAYERS = [
    "errors limits arrays collation columns compensated least_squares descent quantiles smoothing "
    "triangle dummies r_random",
    "formula datasets tables",
    "model fitting prediction comparison collinearity notes summary r_format",
    "style plots explore",
    "exercises editions copying table_widgets lab present progress "
    "saved_checks stills connection cli __main__ __init__",
]
LAYER_OF = {name: number for number, names in enumerate(LAYERS) for name in names.split()}
DRAWING = ("matplotlib", "seaborn", "IPython", "ipywidgets", "anywidget")
PACKAGE = Path(teachkit.__file__).parent


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path.name} has a relative import"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def test_a_module_imports_only_from_its_own_layer_and_those_before():
    for path in PACKAGE.rglob("*.py"):
        layer = LAYER_OF[path.relative_to(PACKAGE).parts[0].removesuffix(".py")]
        for top, *inner in imports(path):
            if top == "teachkit" and inner:
                assert LAYER_OF[inner[0]] <= layer, f"{path.name} imports {inner[0]}"
            assert layer > 2 or top not in DRAWING, f"{path.name} imports {top}"


def test_a_first_summary_loads_no_drawing_library():
    code = (
        "import sys, teachkit as tk; tk.lm('Volume ~ .', tk.load('trees')).summary(); "
        f"assert not set({(*DRAWING, 'scipy.stats')}) & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
