"""Each folder is a layer, imports point one way, and fitting a model loads nothing that draws."""

import ast
import graphlib
import subprocess
import sys
from pathlib import Path

import jedi
import pytest

import teachkit as tk

PACKAGE = Path(tk.__file__).parent
# "." is the lesson, at the top of the package.
ORDER = "support . formula model tables plots explore checking authoring marking classroom".split()
DRAWING = {"matplotlib", "seaborn", "IPython", "ipywidgets", "anywidget"}
ENTRY_POINTS = {PACKAGE / "__init__.py", PACKAGE / "__main__.py"}
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted(set(PACKAGE.rglob("*.py")) - ENTRY_POINTS)
}


def folder(module):
    first, *rest = MODULES[module].relative_to(PACKAGE).parts
    return first if rest else "."


def imports(module):
    """Yield every import, including those inside functions and those for type checkers alone."""
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{module} has a relative import"
            inner = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in inner)


NEEDS = {module: set(imports(module)) & MODULES.keys() for module in MODULES}


def test_every_folder_is_a_layer():
    assert set(map(folder, MODULES)) == set(ORDER)


def test_a_module_imports_only_from_its_own_layer_and_those_before():
    backwards = [
        (module, needed)
        for module in MODULES
        for needed in NEEDS[module]
        if ORDER.index(folder(needed)) > ORDER.index(folder(module))
    ]
    assert backwards == []


def test_there_are_no_import_circles():
    assert set(graphlib.TopologicalSorter(NEEDS).static_order()) == set(MODULES)


@pytest.mark.parametrize("name", ["least_squares", "dummies", "quantiles", "descent"])
def test_the_four_modules_stand_alone_and_the_package_uses_them(name):
    module = f"teachkit.{name}"
    libraries = {needed.split(".")[0] for needed in imports(module)}
    assert libraries <= {"numpy", "pandas", "scipy", "dataclasses"}
    assert any(module in NEEDS[user] for user in MODULES if folder(user) in ("formula", "model"))


def test_nothing_before_plots_imports_a_drawing_library():
    early = [module for module in MODULES if folder(module) in ORDER[: ORDER.index("plots")]]
    assert not {name.split(".")[0] for module in early for name in imports(module)} & DRAWING


def test_a_first_summary_loads_no_drawing_library():
    code = (
        "import sys, teachkit as tk; tk.lm('Volume ~ .', tk.load('trees')).summary(); "
        f"assert not {DRAWING | {'scipy.stats'}} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def editor(line):
    return jedi.Script(f"import teachkit as tk\n{line}", project=jedi.Project(PACKAGE.parent))


@pytest.mark.parametrize("name", tk.__all__)
def test_an_editor_finds_each_public_name_where_python_does(name):
    [found] = editor(f"tk.{name}").goto(follow_imports=True)
    assert found.module_name == getattr(getattr(tk, name), "__module__", f"teachkit.{name}")


def test_an_editor_shows_the_signature_of_lm():
    [signature] = editor("tk.lm(").get_signatures()
    assert [parameter.name for parameter in signature.params[:2]] == ["formula", "data"]
