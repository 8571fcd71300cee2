"""The course's data sets."""

import teachkit as tk


def test_the_data_sets_are_whole_and_fresh():
    spoilt = tk.load("trees")
    spoilt["Girth"] = 0
    assert tk.load("trees")["Girth"].max() == 20.6
    shapes = [tk.load(name).shape for name in ("trees", "birthwt", "penguins")]
    assert shapes == [(31, 3), (189, 10), (344, 8)]
