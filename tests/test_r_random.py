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


def test_samples_are_rs_and_use_as_much_of_the_stream():
    rng = tk.RRandom(1)
    assert rng.sample(10).tolist() == [9, 4, 7, 1, 2, 5, 3, 10, 6, 8]
    assert rng.sample(70_000)[-2:].tolist() == [26238, 46138]
    assert rng.sample(65_536, 2, replace=True).tolist() == [58633, 55010]
    assert rng.sample(range(65_537), 2).tolist() == [63527, 18034]
    assert rng.sample(["only"]).tolist() == ["only"]
    assert rng.sample(2e7, 2).tolist() == [14813270, 7698054]
    assert rng.sample(31, 1000, replace=True)[-2:].tolist() == [25, 7]
    assert rng.runif(1) == pytest.approx(0.9408987)


@pytest.mark.parametrize(("values", "replace"), [([1, 2], False), ([], True)])
def test_a_sample_cannot_outgrow_its_values(values, replace):
    with pytest.raises(tk.InputError, match="Cannot take 3"):
        tk.RRandom(1).sample(values, 3, replace)
