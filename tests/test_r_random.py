"""R's random stream. The expected numbers are R 4.2.2's."""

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
