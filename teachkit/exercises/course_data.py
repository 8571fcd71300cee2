"""The tables and models that several notebooks' exercises start from."""

import numpy as np
import pandas as pd

from teachkit.arrays import Floats
from teachkit.datasets import load
from teachkit.fitting import lm
from teachkit.model import Fit
from teachkit.r_random import RRandom

TREES_FORMULA = "Volume ~ Girth + Height"
TREES_LOG_FORMULA = "log(Volume) ~ log(Girth) + log(Height)"
PENGUINS_FORMULA = "body_mass_g ~ flipper_length_mm + bill_length_mm + sex + island"

_BIRTH_NAMES = {
    "low": "bwt_below_2500",
    "age": "mother_age",
    "lwt": "mother_weight",
    "smoke": "mother_smokes",
    "ptl": "previous_prem_labor",
    "ht": "hypertension",
    "ui": "uterine_irr",
    "ftv": "physician_visits",
    "bwt": "bwt_grams",
}


def births() -> pd.DataFrame:
    """Return birthwt renamed and recoded as in notebook 02, with categories as plain text."""
    table = load("birthwt").rename(columns=_BIRTH_NAMES)
    table["race"] = table["race"].map({1: "white", 2: "black", 3: "other"})
    for name in ("mother_smokes", "hypertension", "uterine_irr"):
        table[name] = table[name].map({0: "No", 1: "Yes"})
    return table


def simulation() -> tuple[Floats, Floats]:
    """Return notebook 04's X, with its column of ones, and y."""
    rng = RRandom(200)
    x = rng.runif(1000, -5, 5)
    X: Floats = np.ones((1000, 2))
    X[:, 1] = x
    return X, rng.rnorm(1000, mean=3 * x + 2)


def trees_fit(formula: str = TREES_FORMULA) -> Fit:
    return lm(formula, load("trees"))


def births_fit(formula: str = "bwt_grams ~ mother_smokes") -> Fit:
    return lm(formula, births())


def penguins_fit(formula: str = PENGUINS_FORMULA) -> Fit:
    return lm(formula, load("penguins"))


def curvatures(X: Floats) -> Floats:
    """Return the eigenvalues of XᵀX/n, smallest first, as notebooks 04 and 08 find them."""
    return np.linalg.eigvalsh(X.T @ X / len(X)).astype(float)
