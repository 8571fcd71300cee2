"""Random numbers, quantiles and dummies. The expected numbers are R 4.2.2's."""

import numpy as np
import pandas as pd
import pytest

import teachkit as tk


@pytest.mark.parametrize(
    ("seed", "expected"),
    [
        (0, [0.970451730070636, 5, 0.867066451844982, 3, 0.900939270388335]),
        (-7, [0.0917748366482556, 5, -1.19734026913356, 3, 0.198768042493612]),
        (2**31 - 1, [0.41103949630633, 5, 1.66464777107524, 3, 0.748295130440965]),
    ],
)
def test_the_stream_is_rs(seed, expected):
    rng = tk.RRandom(seed)
    draws = rng.runif(700), rng.rnorm(1, 5, 0), rng.rnorm(1, 1, 2), rng.runif(1, 3, 3), rng.runif(1)
    assert [each[-1] for each in draws] == pytest.approx(expected, rel=1e-13)


@pytest.mark.parametrize(("n", "top"), [(10, 1.54663527139923), (11, 1.6906216295849)])
def test_plotting_positions_change_after_ten(n, top):
    points = tk.qq_points([np.nan, *range(n, 0, -1)])
    assert points["theoretical"].iloc[[0, -1]].tolist() == pytest.approx([-top, top])
    assert points["observed"].tolist() == list(range(1, n + 1))


def test_dummies_match_the_model_matrix_and_keep_gaps(penguins):
    dummies = tk.dummy_code(penguins["sex"])
    pd.testing.assert_frame_equal(dummies.dropna(), tk.model_matrix("~ sex", penguins)[["sexmale"]])
    assert dummies["sexmale"].isna().equals(penguins["sex"].isna())


def test_dummies_with_a_chosen_reference_or_none(penguins):
    island = penguins["island"]
    assert list(tk.dummy_code(island, reference="Dream")) == ["islandBiscoe", "islandTorgersen"]
    assert tk.dummy_code(island, drop_reference=False).sum().tolist() == [168, 124, 52]
    assert list(tk.dummy_code([10, 9, 2], reference=9)) == ["2", "10"]


def test_the_data_sets_are_whole_and_fresh():
    spoilt = tk.load("trees")
    spoilt["Girth"] = 0
    assert tk.load("trees")["Girth"].max() == 20.6
    shapes = [tk.load(name).shape for name in ("trees", "birthwt", "penguins")]
    assert shapes == [(31, 3), (189, 10), (344, 8)]
