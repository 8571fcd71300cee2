"""The random numbers that R gives after `set.seed`, so that a simulation can match a handout."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri

from teachkit.support.arrays import Floats, as_floats
from teachkit.support.checks import as_count
from teachkit.support.errors import InputError, short_traceback
from teachkit.support.limits import MAX_CELLS

LARGEST_SEED = 2**31 - 1


class RRandom:
    """R's default random stream. In R: `set.seed(seed)`.

    >>> rng = RRandom(1)
    >>> rng.runif(2).round(7)
    array([0.2655087, 0.3721239])
    """

    @short_traceback
    def __init__(self, seed: int) -> None:
        seed = as_count(seed, "seed", least=-LARGEST_SEED)
        if seed > LARGEST_SEED:
            raise InputError(f"seed must be at most {LARGEST_SEED:,}, as in R, not {seed:,}.")
        # R fills the Mersenne Twister's 624 words from s ← 69069 s + 1, after 51 warm-up steps.
        words = []
        for _ in range(51 + 624):
            seed = (69069 * seed + 1) % 2**32
            words.append(seed)
        self._twister = np.random.MT19937(0)
        key = np.array(words[51:], dtype=np.uint32)
        self._twister.state = {"bit_generator": "MT19937", "state": {"key": key, "pos": 624}}

    @short_traceback
    def runif(self, n: int, min: ArrayLike = 0.0, max: ArrayLike = 1.0) -> Floats:
        """Return n uniform numbers between `min` and `max`. In R: `runif(n, min, max)`.

        >>> RRandom(200).runif(2, -5, 5).round(4)
        array([0.3377, 0.8377])
        """
        low, high = _parameters(n, min=min, max=max)
        if (high < low).any():
            raise InputError(f"max must not be below min, but min = {low} and max = {high}.")
        return self._stretched(n, low, high - low, normal=False)

    @short_traceback
    def rnorm(self, n: int, mean: ArrayLike = 0.0, sd: ArrayLike = 1.0) -> Floats:
        """Return n normal numbers. In R: `rnorm(n, mean, sd)`.

        >>> RRandom(1).rnorm(2).round(7)
        array([-0.6264538,  0.1836433])
        """
        centre, spread = _parameters(n, mean=mean, sd=sd)
        if (spread < 0).any():
            raise InputError(f"sd must not be negative, but it is {spread}.")
        return self._stretched(n, centre, spread, normal=True)

    def _stretched(self, n: int, shift: Floats, scale: Floats, *, normal: bool) -> Floats:
        draw = self._normals if normal else self._uniforms
        if scale.all():
            return shift + scale * draw(int(n))
        # With no spread R draws nothing, so its stream does not move on.
        values, random = np.zeros(int(n)), np.broadcast_to(scale != 0, int(n))
        values[random] = draw(int(random.sum()))
        return shift + scale * values

    def _uniforms(self, n: int) -> Floats:
        words = self._twister.random_raw(n).view(np.int64)
        return np.maximum(words * 2.0**-32, 0.5 / (2**32 - 1))  # never exactly 0

    def _normals(self, n: int) -> Floats:
        # Two uniforms make one fine enough to reach the far tails.
        coarse, fine = self._uniforms(2 * n).reshape(n, 2).T
        return ndtri((np.floor(coarse * 2**27) + fine) / 2**27)


def _parameters(n: int, **named: ArrayLike) -> list[Floats]:
    if as_count(n, "n") > MAX_CELLS:
        raise InputError(f"n = {n:,} is over the limit of {MAX_CELLS:,} numbers.")
    values = [as_floats(value, name) for name, value in named.items()]
    for name, value in zip(named, values, strict=True):
        if value.shape not in [(), (1,), (n,)] or not np.isfinite(value).all():
            raise InputError(f"{name} must be one finite number, or {n} of them, not {value}.")
    return values
