"""The course's data sets, and where the files that ship with the package are."""

from pathlib import Path

import pandas as pd

from teachkit.errors import InputError, did_you_mean, listing, short_traceback

NAMES = ("trees", "birthwt", "penguins")


def shipped(folder: str) -> Path:
    """Find `data` or `notebooks`: inside an installed package, beside it in a checkout."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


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
