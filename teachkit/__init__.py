"""Helpers for learning and teaching multiple linear regression.

To see how it works, read `least_squares.py`, `dummies.py`, `quantiles.py` and `descent.py`. Each
stands alone. The rest of the package checks input, reads formulas and files, draws and marks.

>>> import teachkit as tk
>>> tk.lm("Volume ~ Girth + Height", data=tk.load("trees")).coef.round(2).to_dict()
{'(Intercept)': -57.99, 'Girth': 4.71, 'Height': 0.34}
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # for editors and type checkers
    from teachkit import explore as explore
    from teachkit.checking import check as check
    from teachkit.checking import lesson as lesson
    from teachkit.datasets import load as load
    from teachkit.explore.browse import browse as browse
    from teachkit.explore.upload import upload as upload
    from teachkit.formula.dummy_code import dummy_code as dummy_code
    from teachkit.model.collinearity import vif as vif
    from teachkit.model.comparison import anova as anova
    from teachkit.model.fit import Fit as Fit
    from teachkit.model.fitting import lm as lm
    from teachkit.model.fitting import model_matrix as model_matrix
    from teachkit.model.fitting import ols as ols
    from teachkit.model.gradient_descent import cost as cost
    from teachkit.model.gradient_descent import gradient_descent as gradient_descent
    from teachkit.model.qq_points import qq_points as qq_points
    from teachkit.plots.added_variables import plot_added_variables as plot_added_variables
    from teachkit.plots.diagnostics import plot_diagnostics as plot_diagnostics
    from teachkit.plots.diagnostics import qq_plot as qq_plot
    from teachkit.plots.fitted import plot_fit as plot_fit
    from teachkit.plots.style import plain as plain
    from teachkit.r_random import RRandom as RRandom
    from teachkit.support.errors import InputError as InputError
    from teachkit.tables import read_table as read_table
else:
    # Each name is imported on first use, so fitting a model loads no plotting or widget library.
    _MODULE_OF = {
        "load": "datasets",
        "read_table": "tables",
        "lm": "model.fitting",
        "ols": "model.fitting",
        "model_matrix": "model.fitting",
        "Fit": "model.fit",
        "anova": "model.comparison",
        "vif": "model.collinearity",
        "dummy_code": "formula.dummy_code",
        "qq_points": "model.qq_points",
        "qq_plot": "plots.diagnostics",
        "plot_diagnostics": "plots.diagnostics",
        "plot_fit": "plots.fitted",
        "plot_added_variables": "plots.added_variables",
        "plain": "plots.style",
        "cost": "model.gradient_descent",
        "gradient_descent": "model.gradient_descent",
        "RRandom": "r_random",
        "check": "checking",
        "lesson": "checking",
        "browse": "explore.browse",
        "upload": "explore.upload",
        "InputError": "support.errors",
    }
    __all__ = [*_MODULE_OF, "explore"]

    def __getattr__(name: str) -> object:
        if name == "explore":
            return import_module("teachkit.explore")
        if name in _MODULE_OF:
            return getattr(import_module(f"teachkit.{_MODULE_OF[name]}"), name)
        raise AttributeError(f"teachkit has no {name!r}. It has: {', '.join(__all__)}.", name=name)

    def __dir__() -> list[str]:
        return __all__
