"""Exercises of notebook 00: a first answer, and a first choice."""

from teachkit.checking.kinds import Choice, Mistake, Value
from teachkit.datasets import load

EXERCISES = [
    Value(
        "start_mean_volume",
        lambda: load("trees")["Volume"].mean(),
        [
            Mistake(
                "height",
                lambda: load("trees")["Height"].mean(),
                "That is the mean height. Change the column's name in the square brackets to the "
                "one that holds the volumes.",
            ),
            Mistake(
                "girth",
                lambda: load("trees")["Girth"].mean(),
                "That is the mean diameter, from the column Girth. The question is about volume.",
            ),
            Mistake(
                "median",
                lambda: load("trees")["Volume"].median(),
                "That is the median, the volume of the middle tree. Ask for the mean instead.",
            ),
            Mistake(
                "total",
                lambda: load("trees")["Volume"].sum(),
                "That is the total volume. The mean shares it out equally among the trees.",
            ),
            Mistake(
                "whole_column",
                lambda: load("trees")["Volume"],
                "That is the right column, with every tree still in it. Add .mean() after the "
                "square brackets to turn it into one number.",
            ),
        ],
        nudge="Pick the column out of trees with square brackets, then take its mean.",
    ),
    Choice(
        "start_name_error",
        "c",
        {
            "a": (
                "work_lost",
                "Nothing is lost: your text and code are in the saved file. It is the kernel's "
                "memory that starts empty each time.",
            ),
            "b": (
                "same_cell_again",
                "That cell uses trees but does not make it, so it would fail in the same way. "
                "Which cell does make it?",
            ),
            "d": (
                "saving_runs",
                "Saving writes the notebook to its file and runs nothing, so the kernel still "
                "would not know the name.",
            ),
        },
    ),
]
