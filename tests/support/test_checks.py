"""Labels count wherever a matrix meets a response, coefficients or a new row."""

import numpy as np
import pandas as pd
import pytest

import teachkit as tk

pytestmark = pytest.mark.filterwarnings("error")
TREES = tk.load("trees")
X, Y = pd.DataFrame({"one": 1.0, "g": TREES["Girth"]}), TREES["Volume"]
FIT = tk.ols(X, Y)
B0, B1 = FIT.coef


@pytest.mark.parametrize("last", [[30], [29, 30], []])
def test_rows_with_other_labels_are_refused_and_the_advice_gives_lms_fit(trees, last):
    trees.loc[0, "Girth"] = trees.loc[last, "Volume"] = np.nan
    given = {"X": tk.model_matrix("~ Girth", trees), "y": trees["Volume"].dropna()}
    with pytest.raises(tk.InputError, match="different row labels") as error:
        tk.ols(**given)
    exec(str(error.value).splitlines()[1].split(":  ")[1], {}, given)
    np.testing.assert_allclose(tk.ols(**given).coef, tk.lm("Volume ~ Girth", trees).coef)


@pytest.mark.parametrize(
    "row",
    [
        pd.Series({"g": 15, "one": 1}),
        pd.Series({"g": 15, "note": 7, "one": 1}),
        {"g": 15, "one": 1},
        pd.Series([1, 15]),
        [1, 15],
    ],
)
def test_a_new_row_goes_by_name_if_it_has_names(row):
    assert FIT.predict(row).item() == pytest.approx(39.04, abs=0.005)


def test_a_new_row_with_other_names_is_refused():
    with pytest.raises(tk.InputError, match="missing 'one' and 'g'"):
        FIT.predict(pd.Series({"girth": 15, "ones": 1}))


def test_a_series_is_the_column_of_a_model_that_has_only_one():
    fit = tk.ols(X[["g"]], Y)
    predicted = fit.predict(pd.Series({"oak": 10, "elm": 20}))
    assert predicted.to_dict() == pytest.approx({"oak": 10 * fit.coef.g, "elm": 20 * fit.coef.g})


@pytest.mark.parametrize(
    ("matrix", "coef"),
    [
        (X, pd.Series({"g": B1, "one": B0})),
        (X, {"g": B1, "one": B0}),
        (X, pd.Series({"g": B1, "(Intercept)": B0})),
        (X, pd.Series({"b1": B1, "b0": B0})),
        (X, pd.Series([B0, B1])),
        (X.to_numpy(), pd.Series({"b1": B1, "b0": B0})),
        (X.to_numpy(), FIT.coef),
    ],
)
def test_coefficients_go_by_name_if_they_have_names(matrix, coef):
    assert tk.cost(matrix, Y, coef) == pytest.approx(FIT.rss / 62)
    assert tk.gradient_descent(matrix, Y, 0.001, 1, start=coef).status == "converged"


def test_another_models_coefficients_are_refused():
    with pytest.raises(tk.InputError, match=r"labelled 'one' and 'Height'.*'one' and 'g'"):
        tk.cost(X, Y, pd.Series({"one": B0, "Height": B1}))
