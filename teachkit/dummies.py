"""Dummy coding: a category becomes one column of 0s and 1s for each of its levels.

The first level is the reference. It usually gets no column, because the intercept stands for it.
`tk.dummy_code` makes its table here, and a formula makes each of its dummies with `dummy`.

>>> island = pd.Series(["Dream", "Biscoe", "Torgersen", None])
>>> levels = reference_first(["Biscoe", "Dream", "Torgersen"], "Dream")
>>> levels
['Dream', 'Biscoe', 'Torgersen']
>>> dummy_table(island, levels[1:], "island")
   islandBiscoe  islandTorgersen
0           0.0              0.0
1           1.0              0.0
2           0.0              1.0
3           NaN              NaN
"""

import numpy as np
import pandas as pd


def reference_first(levels: list[str], reference: str) -> list[str]:
    """Return the levels with the reference moved to the front."""
    others = [level for level in levels if level != reference]
    return [reference, *others]


def dummy(column: pd.Series | np.ndarray, level: str | int) -> np.ndarray:
    """Ask of every row: is this your level? In arithmetic, True counts as 1 and False as 0."""
    return np.asarray(column == level)


def dummy_table(column: pd.Series, levels: list[str], name: str) -> pd.DataFrame:
    """Return a dummy for each of these levels, headed by the category's name and the level."""
    dummies = np.zeros((len(column), len(levels)))
    for j, level in enumerate(levels):
        dummies[:, j] = dummy(column, level)

    # A missing value equals no level, so its row of 0s would pass for the reference.
    dummies[column.isna()] = np.nan

    headings = [name + level for level in levels]
    return pd.DataFrame(dummies, index=column.index, columns=headings)
