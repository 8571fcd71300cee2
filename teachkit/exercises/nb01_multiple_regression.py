"""Exercises of notebook 01: multiple regression on the trees."""

from teachkit.datasets import load
from teachkit.exercises.kinds import Mistake, Value
from teachkit.fitting import lm
from teachkit.model import Fit


def _fit(formula: str = "Volume ~ Girth + Height") -> Fit:
    return lm(formula, load("trees"))


EXERCISES = [
    Value(
        "trees_rss",
        lambda: _fit().rss,
        [
            Mistake(
                "girth_only",
                lambda: _fit("Volume ~ Girth").rss,
                "That is the RSS of the model with Girth alone. Use the residuals of the model "
                "that also has Height.",
            ),
        ],
    ),
]
