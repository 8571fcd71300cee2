"""Helpers for learning and teaching multiple linear regression.

>>> import teachkit as tk
>>> tk.lm("Volume ~ Girth + Height", data=tk.load("trees")).coef.round(2).to_dict()
{'(Intercept)': -57.99, 'Girth': 4.71, 'Height': 0.34}
"""

from importlib import import_module
from typing import Any

# Each name is imported on first use, so fitting a model loads no plotting or widget library.
_MODULE_OF = {
    "load": "datasets",
    "read_table": "tables",
    "lm": "fitting",
    "ols": "fitting",
    "model_matrix": "fitting",
    "anova": "comparison",
    "vif": "collinearity",
    "dummy_code": "dummies",
    "qq_points": "quantiles",
    "qq_plot": "plots",
    "plot_diagnostics": "plots",
    "plain": "style",
    "cost": "descent",
    "gradient_descent": "descent",
    "RRandom": "r_random",
    "check": "exercises",
    "browse": "table_widgets",
    "upload": "table_widgets",
}

__all__ = [*_MODULE_OF, "explore"]


def __getattr__(name: str) -> Any:
    if name == "explore":
        return import_module("teachkit.explore")
    if name in _MODULE_OF:
        return getattr(import_module(f"teachkit.{_MODULE_OF[name]}"), name)
    raise AttributeError(f"teachkit has no {name!r}. It has: {', '.join(__all__)}.", name=name)


def __dir__() -> list[str]:
    return __all__
