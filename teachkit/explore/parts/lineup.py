"""A lineup: can you pick the real Q-Q plot out from simulated ones?"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.text import Text
from numpy.typing import NDArray

from teachkit.explore.live.controls import choice
from teachkit.explore.live.drawing import moving, moving_text
from teachkit.explore.live.explorer import Explorer
from teachkit.explore.live.figure import LiveFigure
from teachkit.model.fit import Fit
from teachkit.model.fitting import ols
from teachkit.plots.style import BLUE, GREEN, VERMILION
from teachkit.quantiles import normal_quantiles
from teachkit.support.arrays import Floats

PLOTS = 12
MOST_EACH = 200
BOX = np.array([(-1, 1, 1, -1, -1), (-1, -1, 1, 1, -1)]) * 0.47


class Plot(NamedTuple):
    """One of the twelve: the middle of its box, and the things in it that change."""

    x: int
    y: int
    points: Line2D
    frame: Line2D
    word: Text


def standardised_residuals(fit: Fit) -> Floats:
    """Return them smallest first, without the undefined ones of rows that are fitted exactly."""
    return np.sort(fit.influence()["std_residual"].dropna().to_numpy())


def evenly(n: int, most: int) -> NDArray[np.intp]:
    """Choose which of n sorted values to draw: both tails in full, the crowded middle thinned."""
    if n <= most:
        return np.arange(n)
    quantiles = normal_quantiles(n)
    chosen = quantiles.searchsorted(np.linspace(quantiles[0], quantiles[-1], most))
    return np.unique(chosen.clip(max=n - 1))


def residual_lineup(fit: Fit) -> Explorer:
    """Return an explorer that hides this model's residuals among those of normal errors."""
    real = standardised_residuals(fit)
    rows = evenly(len(real), MOST_EACH)
    quantiles = normal_quantiles(len(real))[rows]
    # Each plot has a box about 1 wide and 1 tall.
    up_scale = 0.45 / max(np.abs(real).max(), 1.3 * quantiles[-1])
    across = 0.42 * quantiles / quantiles[-1]

    figure = LiveFigure(widths=(1, 1), height=360)
    plots: dict[int, Plot] = {}
    for ax in figure.axes:
        figure.set_margins(ax, left=0, bottom=0, right=0, top=0)
        ax.set(xlim=(-0.5, 2.5), ylim=(-1.5, 0.5))
        ax.set_axis_off()
        for column, row in np.ndindex(3, 2):
            place = len(plots) + 1
            plots[place] = _empty_plot(ax, place, x=column, y=-row)
            diagonal = up_scale * quantiles[[0, -1]]
            ax.plot(column + across[[0, -1]], diagonal - row, color="#999999", linewidth=1)

    @lru_cache(maxsize=1)
    def answer_and_samples(lineup: str) -> tuple[int, list[Floats]]:
        rng = np.random.default_rng(ord(lineup))
        # Decoys are residuals of the same X, so they differ from the real ones only in the errors.
        samples = [
            standardised_residuals(ols(fit.X, rng.standard_normal(fit.nobs)))
            for _ in range(PLOTS - 1)
        ]
        position = int(rng.integers(PLOTS))
        samples.insert(position, real)
        return position + 1, [sample[rows] for sample in samples]

    def update(lineup: str, pick: int | None) -> str:
        answer, samples = answer_and_samples(lineup)
        marked = [] if pick is None else [pick, answer]
        for (place, plot), sample in zip(plots.items(), samples, strict=True):
            heights = (up_scale * sample).clip(-0.46, 0.46)
            plot.points.set_data(plot.x + across, plot.y + heights)
            word, colour = ("real", GREEN) if place == answer else ("simulated", VERMILION)
            plot.frame.set(visible=place in marked, color=colour)
            plot.word.set(visible=place in marked, color=colour, text=word)
        sentence = _sentence(pick, answer)
        if pick is None and len(rows) < len(real):
            sentence += f" (Each draws {len(rows)} of its {len(real):,} points.)"
        return sentence

    return Explorer(
        "A lineup of Q-Q plots",
        figure,
        update,
        controls={
            "lineup": choice("Lineup", "ABCDE"),
            "pick": choice("Your pick", range(1, PLOTS + 1), value=None),
        },
        links={"lineup": lambda _: {"pick": None}},
        main_controls=["lineup", "pick"],
    )


def _empty_plot(ax: Axes, place: int, x: int, y: int) -> Plot:
    ax.plot(BOX[0] + x, BOX[1] + y, color="#cccccc", linewidth=1)
    ax.text(x - 0.42, y + 0.34, str(place), weight="bold", size=12)
    points = moving(ax, f"plot {place}", "o", color=BLUE, markersize=3.2)
    frame = moving(ax, f"frame {place}", linewidth=3)
    frame.set_data(BOX[0] + x, BOX[1] + y)
    word = moving_text(ax, f"word {place}", x + 0.42, y - 0.41, ha="right", weight="bold")
    return Plot(x, y, points, frame, word)


def _sentence(pick: int | None, answer: int) -> str:
    if pick is None:
        return (
            f"One of these is the Q-Q plot of the model's residuals; the other {PLOTS - 1} "
            "come from truly normal errors. Which looks different?"
        )
    if pick == answer:
        return (
            f"Yes, plot {answer} is the real one. A guess finds it one time in {PLOTS}, so "
            "if it stood out on your first look, that is some evidence against normal errors."
        )
    return (
        f"Plot {pick} is simulated; the real one is plot {answer}. If it does not stand out, "
        "the residuals are no odder than normal errors can be."
    )
