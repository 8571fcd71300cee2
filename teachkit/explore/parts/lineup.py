"""A lineup: can you pick the real Q-Q plot out from simulated ones?"""

from functools import lru_cache

import numpy as np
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
    scale = 0.45 / max(np.abs(real).max(), 1.3 * quantiles[-1])
    across = 0.42 / quantiles[-1]

    figure = LiveFigure(widths=(1, 1), height=360)
    plots: list[tuple[int, int, Line2D, Line2D, Text]] = []
    for ax in figure.axes:
        figure.set_margins(ax, left=0, bottom=0, right=0, top=0)
        ax.set(xlim=(-0.5, 2.5), ylim=(-1.5, 0.5))
        ax.set_axis_off()
        for x, y in np.ndindex(3, 2):
            ax.plot(BOX[0] + x, BOX[1] - y, color="#cccccc", linewidth=1)
            ends = quantiles[[0, -1]]
            ax.plot(x + across * ends, scale * ends - y, color="#999999", linewidth=1)
            ax.text(x - 0.42, 0.34 - y, str(len(plots) + 1), weight="bold", size=12)
            points = moving(ax, f"plot {len(plots) + 1}", "o", color=BLUE, markersize=3.2)
            frame = moving(ax, f"frame {len(plots) + 1}", linewidth=3)
            frame.set_data(BOX[0] + x, BOX[1] - y)
            word = moving_text(
                ax, f"word {len(plots) + 1}", x + 0.42, -0.41 - y, ha="right", weight="bold"
            )
            plots.append((x, -y, points, frame, word))

    @lru_cache(maxsize=1)
    def deal(lineup: str) -> tuple[int, list[Floats]]:
        rng = np.random.default_rng(ord(lineup))
        # Decoys are residuals of the same X, so they differ from the real ones only in the errors.
        samples = [
            standardised_residuals(ols(fit.X, rng.standard_normal(fit.nobs)))
            for _ in range(PLOTS - 1)
        ]
        place = int(rng.integers(PLOTS))
        samples.insert(place, real)
        return place + 1, [sample[rows] for sample in samples]

    def update(lineup: str, pick: int | None) -> str:
        answer, samples = deal(lineup)
        for place, ((x, y, points, frame, word), sample) in enumerate(
            zip(plots, samples, strict=True), start=1
        ):
            points.set_data(x + across * quantiles, y + (scale * sample).clip(-0.46, 0.46))
            marked, colour = (
                pick is not None and place in (pick, answer),
                GREEN if place == answer else VERMILION,
            )
            frame.set(visible=marked, color=colour)
            word.set(visible=marked, color=colour, text="real" if place == answer else "simulated")
        note = f" (Each draws {len(rows)} of its {len(real):,} points.)" * (len(rows) < len(real))
        if pick is None:
            return (
                f"One of these is the Q-Q plot of the model's residuals; the other {PLOTS - 1} "
                f"come from truly normal errors. Which looks different?{note}"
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

    pick = choice("Your pick", range(1, PLOTS + 1), value=None)
    lineup = choice("Lineup", "ABCDE")
    lineup.observe(lambda _: setattr(pick, "value", None), "value")
    return Explorer(
        "A lineup of Q-Q plots",
        figure,
        update,
        controls={"lineup": lineup, "pick": pick},
        main_controls=["pick"],
    )
