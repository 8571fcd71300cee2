"""Influence at the edge: rows whose leverage is 1, or very nearly."""

import numpy as np
import pandas as pd
import pytest

import teachkit as tk

pytestmark = pytest.mark.filterwarnings("error")


def people(typo):
    rng = np.random.default_rng(0)
    height = rng.normal(1.7, 0.1, 30)
    table = pd.DataFrame({"height": height, "weight": 40 * height + rng.normal(0, 3, 30)})
    table.loc[7, "height"] = typo
    return table


@pytest.mark.parametrize("typo", [170, 9999, 999_999, 999_999_999])
def test_a_missing_value_code_is_the_most_influential_row(typo):
    table = people(typo)
    fit, without = tk.lm("weight ~ height", table), tk.lm("weight ~ height", table.drop(7))
    by_definition = np.sum((fit.X @ (fit.coef - without.coef)) ** 2) / (2 * fit.sigma**2)
    assert fit.influence().loc[7, "cooks_distance"] == pytest.approx(by_definition, rel=1e-4)
    for ax in tk.plot_diagnostics(fit, which=(4, 5, 6)).axes:
        assert "7" in [text.get_text() for text in ax.texts]


@pytest.mark.parametrize("right", ["height + own", "poly(height, 5, raw = TRUE) + own"])
def test_a_row_with_a_column_to_itself_has_no_standardised_residual(right):
    table = people(1.8).assign(own=np.arange(30) == 3)
    measures = tk.lm(f"weight ~ {right}", table).influence()
    assert measures.loc[3, "leverage"] == 1
    assert measures.index[measures["cooks_distance"].isna()].tolist() == [3]
