"""The course's data sets, and where the files that ship with the package are."""

from pathlib import Path

import pandas as pd

from teachkit.r_random import RRandom
from teachkit.support.errors import InputError, did_you_mean, listing, short_traceback

NAMES = ("trees", "birthwt", "penguins")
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


def shipped(folder: str) -> Path:
    """Find `data` or `notebooks`: inside an installed package, beside it in a checkout."""
    package = Path(__file__).parent
    if (package / folder).is_dir():
        return package / folder
    return package.parent / folder


@short_traceback
def load(name: str) -> pd.DataFrame:
    """Return a fresh copy of "trees", "birthwt" or "penguins". In R: `data(trees)`.

    >>> load("trees").head(2)
       Girth  Height  Volume
    0    8.3      70    10.3
    1    8.6      65    10.3
    """
    if not isinstance(name, str) or name not in NAMES:
        raise InputError(
            f"There is no data set called {name!r}. The course has {listing(NAMES)}."
            f"{did_you_mean(name, NAMES)}\nTo read a file of your own, use tk.read_table(path)."
        )
    row_labels = 0 if name == "birthwt" else None
    return pd.read_csv(shipped("data") / f"{name}.csv", index_col=row_labels, encoding="utf-8")


def births() -> pd.DataFrame:
    """Return birthwt as the course renames and recodes it, with categories as plain text."""
    table = load("birthwt").rename(columns=_BIRTH_NAMES)
    table["race"] = table["race"].map({1: "white", 2: "black", 3: "other"})
    for name in ("mother_smokes", "hypertension", "uterine_irr"):
        table[name] = table[name].map({0: "No", 1: "Yes"})
    return table


def simulated() -> pd.DataFrame:
    """Return the course's data for gradient descent: y = 3x + 2 plus noise, from R's seed 200."""
    rng = RRandom(200)
    x = rng.runif(1000, -5, 5)
    return pd.DataFrame({"x": x, "y": 3 * x + 2 + rng.rnorm(1000)})
