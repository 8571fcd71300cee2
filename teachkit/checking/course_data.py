"""The tables and models that several notebooks' exercises start from."""

import numpy as np

from teachkit.datasets import births, load, simulated
from teachkit.model.fit import Fit
from teachkit.model.fitting import lm
from teachkit.support.arrays import Floats

TREES_FORMULA = "Volume ~ Girth + Height"
TREES_LOG_FORMULA = "log(Volume) ~ log(Girth) + log(Height)"
PENGUINS_FORMULA = "body_mass_g ~ flipper_length_mm + bill_length_mm + sex + island"


def simulation() -> tuple[Floats, Floats]:
    """Return notebook 04's X, with its column of ones, and y."""
    table = simulated()
    return np.column_stack([np.ones(len(table)), table["x"]]), np.array(table["y"])


def trees_fit(formula: str = TREES_FORMULA) -> Fit:
    return lm(formula, load("trees"))


def births_fit(formula: str = "bwt_grams ~ mother_smokes") -> Fit:
    return lm(formula, births())


def penguins_fit(formula: str = PENGUINS_FORMULA) -> Fit:
    return lm(formula, load("penguins"))


def curvatures(X: Floats) -> Floats:
    """Return the eigenvalues of XᵀX/n, smallest first, as notebooks 04 and 08 find them."""
    return np.linalg.eigvalsh(X.T @ X / len(X)).astype(float)
