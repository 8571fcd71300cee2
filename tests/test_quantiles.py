"""The points of a Q-Q plot. The expected numbers are R 4.2.2's."""

import numpy as np
import pytest

import teachkit as tk


@pytest.mark.parametrize(("n", "top"), [(10, 1.54663527139923), (11, 1.6906216295849)])
def test_plotting_positions_change_after_ten(n, top):
    points = tk.qq_points([np.nan, *range(n, 0, -1)])
    assert points["theoretical"].iloc[[0, -1]].tolist() == pytest.approx([-top, top])
    assert points["observed"].tolist() == list(range(1, n + 1))
