"""Dummy coding."""

import pandas as pd

import teachkit as tk


def test_dummies_match_the_model_matrix_and_keep_gaps(penguins):
    dummies = tk.dummy_code(penguins["sex"])
    pd.testing.assert_frame_equal(dummies.dropna(), tk.model_matrix("~ sex", penguins)[["sexmale"]])
    assert dummies["sexmale"].isna().equals(penguins["sex"].isna())


def test_dummies_with_a_chosen_reference_or_none(penguins):
    island = penguins["island"]
    assert list(tk.dummy_code(island, reference="Dream")) == ["islandBiscoe", "islandTorgersen"]
    assert tk.dummy_code(island, drop_reference=False).sum().tolist() == [168, 124, 52]
    assert list(tk.dummy_code([10, 9, 2], reference=9)) == ["2", "10"]


def test_a_category_that_never_occurs_gets_no_column_and_is_not_the_reference():
    sizes = pd.Categorical(["m", "l", "m"], categories=["s", "m", "l", "xl"])
    assert tk.dummy_code(sizes).to_dict("list") == {"l": [0, 1, 0]}
