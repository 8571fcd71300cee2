"""The gradient-descent explorer's picture made in other ways, and a widget with no picture.

All have the explorer's own alpha slider and get their numbers from the same code as it does.
"""

import bqplot
import ipywidgets
import matplotlib.pyplot as plt
import numpy as np

import teachkit as tk
from teachkit.datasets import simulated
from teachkit.explore.parts.contour_map import contours
from teachkit.explore.parts.runs import Landscape, verdict

FIT = tk.lm("y ~ x", simulated())
BOWL = Landscape(FIT.X, FIT.y)
ENDS = np.array([-5.6, 5.6])


def my_gradient(X, y, beta):
    """As a student would write it."""
    return X.T @ (X @ beta - y) / len(y)


def opened_on(explorer, preset):
    """Make a preset the picture that an explorer opens on, and that Reset goes back to."""
    explorer.set(**explorer.presets[preset])
    explorer.presets["Reset"] = explorer.values
    return explorer


def alpha_slider():
    options = tk.explore.gradient_descent().controls["alpha"].options
    return ipywidgets.SelectionSlider(options=options, value=0.2, layout={"width": "540px"})


def text_only():
    """The least that any widget can do: Python changes one label."""
    slider, label = alpha_slider(), ipywidgets.Label("0.2")
    slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
    return ipywidgets.VBox([slider, label])


def with_interact():
    def draw(alpha):
        _, _, steps, J, b, _ = BOWL.descend(alpha, 100)
        _, (data, path, cost, coefs) = plt.subplots(1, 4, figsize=(11, 4))
        data.plot(FIT.X[:, 1], FIT.y, ".", color="grey")
        data.plot(ENDS, (b[:, :1] + b[:, 1:] * ENDS).T, "C0", lw=0.75)
        data.plot(ENDS, b[-1, 0] + b[-1, 1] * ENDS, "C1")
        data.set(title="The line at each step", xlabel="x", ylabel="y", ylim=(-22, 26))
        for ring in contours(BOWL):
            path.plot(*ring.T, color="silver")
        path.plot(*b.T, ".-")
        path.set(title="The path", xlabel="b0", ylabel="b1", xlim=(-1, 3), ylim=(-1, 7))
        cost.plot(np.log10(1 + steps), np.log10(J))
        cost.set(title="The cost", xlabel="iteration", ylim=(-1, 3))
        coefs.plot(np.log10(1 + steps), b)
        coefs.set(title="The coefficients", xlabel="iteration", ylim=(-1, 7))
        plt.show()

    return ipywidgets.interactive(draw, alpha=alpha_slider())


def with_bqplot():
    def panel(title, x_limits, y_limits):
        x, y = (bqplot.LinearScale(min=low, max=high) for low, high in (x_limits, y_limits))
        axes = [bqplot.Axis(scale=x), bqplot.Axis(scale=y, orientation="vertical")]
        size = {"width": "270px", "height": "400px"}
        return bqplot.Figure(title=title, axes=axes, layout=size, animation_duration=0)

    def add(figure, kind=bqplot.Lines, **settings):
        x, y = (axis.scale for axis in figure.axes)
        figure.marks = [*figure.marks, kind(scales={"x": x, "y": y}, **settings)]
        return figure.marks[-1]

    figures = data, path, cost, coefs = [
        panel("The line at each step", ENDS, (-22, 26)),
        panel("The path", (-1, 3), (-1, 7)),
        panel("The cost", (0, 4), (-1, 3)),
        panel("The coefficients", (0, 4), (-1, 7)),
    ]
    add(data, bqplot.Scatter, x=FIT.X[:, 1], y=FIT.y, default_size=12, colors=["grey"])
    rings = np.array(contours(BOWL))
    add(path, x=rings[..., 0], y=rings[..., 1], colors=["silver"])
    marks = [add(data, stroke_width=1), add(path, marker="circle"), add(cost), add(coefs)]
    slider, label = alpha_slider(), ipywidgets.Label()

    def update(change=None):
        run = BOWL.descend(slider.value, 100)
        steps, J, b = run.steps, run.costs, run.coefs
        xs = [ENDS, b[:, 0], np.log10(1 + steps), np.log10(1 + steps)]
        ys = [b[:, :1] + b[:, 1:] * ENDS, b[:, 1], np.log10(J), b.T]
        for mark, x, y in zip(marks, xs, ys, strict=True):
            with mark.hold_sync():
                mark.x, mark.y = x.clip(-1e3, 1e3), y.clip(-1e3, 1e3)
        label.value = verdict(run, BOWL)

    slider.observe(update, "value")
    update()
    return ipywidgets.VBox([slider, ipywidgets.HBox(figures), label])
