"""The data that the figures draw."""

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from scipy import stats

import teachkit as tk
from teachkit.datasets import births

pytestmark = pytest.mark.filterwarnings("error")


def points(ax):
    return np.asarray(ax.collections[0].get_offsets()).T


def test_qq_plot_of_a_model():
    fit = tk.lm("bwt_grams ~ mother_smokes", births())
    ax = tk.qq_plot(fit)
    x, y = points(ax)
    np.testing.assert_allclose(x, stats.norm.ppf((np.arange(189) + 0.5) / 189))
    assert y[:2].round(2).tolist() == [-2.89, -2.85]
    on_line = np.interp(stats.norm.ppf([0.25, 0.75]), *ax.lines[0].get_data())
    np.testing.assert_allclose(on_line, np.quantile(y, [0.25, 0.75]))
    assert {text.get_text() for text in ax.texts} == set(
        map(str, fit.residuals.abs().nlargest(3).index)
    )


def test_all_six_diagnostics():
    fit = tk.lm("Volume ~ Girth + Height", tk.load("trees"))
    h = np.diag(fit.X @ np.linalg.pinv(fit.X))
    r = fit.residuals / fit.sigma / np.sqrt(1 - h)
    cooks = r**2 * h / (3 * (1 - h))
    one, two, three, four, five, six = tk.plot_diagnostics(fit, which=range(1, 7)).axes
    np.testing.assert_allclose(points(one), [fit.fitted, fit.residuals])
    np.testing.assert_allclose(points(two)[1], np.sort(r))
    np.testing.assert_allclose(points(three), [fit.fitted, np.abs(r) ** 0.5])
    np.testing.assert_allclose([s[1, 1] for s in four.collections[0].get_segments()], cooks)
    np.testing.assert_allclose(points(five), [h, r])
    np.testing.assert_allclose(points(six), [h / (1 - h), cooks])
    r_lowess = [5.42774030144927, -0.754573724538633, -2.76272744908038, 7.3157647995253]
    np.testing.assert_allclose(
        np.interp(np.sort(fit.fitted)[[0, 9, 19, 30]], *one.lines[1].get_data()),
        r_lowess,
        rtol=1e-6,
    )


def test_a_large_plot_keeps_its_outlier():
    rng = np.random.default_rng(0)
    data = pd.DataFrame(rng.normal(size=(30_000, 2)), columns=["x", "y"])
    data.loc[777, "y"] = 40
    fit = tk.lm("y ~ x", data)
    [ax] = tk.plot_diagnostics(fit, which=1).axes
    assert points(ax).shape[1] < 10_000
    assert points(ax)[1].max() == fit.residuals[777]


@pytest.mark.parametrize("right", ["1", "group", "0 + group", "I(Height == 87)"])
def test_awkward_models_and_names_draw(trees, right):
    data = trees.assign(**{"$\\oops{$": trees.Volume, "group": np.resize(["a", "b"], 31)})
    data.index = ["$\\bad{$"] * 31
    figure = tk.plot_diagnostics(tk.lm(f"`$\\oops{{$` ~ {right}", data), which=range(1, 7))
    figure.canvas.draw()
    assert figure.axes[0].get_xlabel().count(r"\$") == 2


def test_a_columns_name_does_not_change_which_points_are_labelled():
    values = pd.Series(np.random.default_rng(0).normal(50, 1, 40))
    for name in ("residual_sugar", "sugar"):
        labelled = {text.get_text() for text in tk.qq_plot(values.rename(name)).texts}
        assert labelled == set(map(str, (values - values.median()).abs().nlargest(3).index))


def test_each_cook_contour_has_its_distance():
    fit = tk.lm("Volume ~ Girth + Height", tk.load("trees"))
    [ax] = tk.plot_diagnostics(fit, which=5).axes
    for line, distance in zip(ax.lines[2:], [0.5, 0.5, 1, 1], strict=True):
        h, r = line.get_data()
        np.testing.assert_allclose(r**2 * h / (3 * (1 - h)), distance)


def test_a_notebook_shows_each_figure_once():
    pictures = {
        "import matplotlib.pyplot as plt, teachkit as tk": 0,
        "fit = tk.lm('Volume ~ Girth', tk.load('trees'))": 0,
        "tk.plot_diagnostics(fit, 1)": 1,
        "tk.plot_diagnostics(fit, 1); plt.show()": 1,
        "figure = tk.plot_diagnostics(fit, 1); figure": 1,
        "for which in (1, 2): tk.plot_diagnostics(fit, which)": 2,
    }
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, pictures)))
    NotebookClient(notebook).execute()
    shown = [sum("image/png" in out.get("data", ()) for out in c.outputs) for c in notebook.cells]
    assert shown == list(pictures.values())
