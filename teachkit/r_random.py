"""The random numbers that R gives after `set.seed`, so that a simulation can match a handout."""

import numbers
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtri

from teachkit.support.arrays import Floats, as_floats, as_series
from teachkit.support.checks import as_count
from teachkit.support.errors import InputError, counted, short_traceback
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

    @short_traceback
    def sample(self, values: Any, size: int | None = None, replace: bool = False) -> NDArray[Any]:
        """Return `size` of the values, by default all, in random order. In R: `sample`.

        As in R, a single number n stands for 1 to n. For positions from 0, give `range(n)`.

        >>> RRandom(1).sample(["a", "b", "c", "d"], 6, replace=True).tolist()
        ['a', 'd', 'c', 'a', 'b', 'a']
        """
        pool = _population(values)
        n = len(pool)
        size = n if size is None else _count(size, "size")
        if size > n and not (replace and n):
            raise InputError(
                f"Cannot take {size:,} of {counted(n, 'value')}. "
                "To let a value be drawn more than once, give replace=True."
            )
        return pool[self._with_repeats(n, size) if replace else self._without_repeats(n, size)]

    def _with_repeats(self, n: int, size: int) -> NDArray[np.int64]:
        """Join 16 random bits at a time into a number, and try again if it is n or more."""
        bits, chosen = max(n - 1, 0).bit_length(), np.empty(0, dtype=np.int64)
        places = 65536 ** np.arange(bits // 16, -1, -1, dtype=np.int64)
        while needed := size - len(chosen):
            chunks = (self._uniforms(needed * len(places)) * 65536).astype(np.int64)
            drawn = chunks.reshape(needed, -1) @ places % 2**bits
            chosen = np.append(chosen, drawn[drawn < n])
        return chosen

    def _without_repeats(self, n: int, size: int) -> list[int]:
        if n > 10**7 and size <= n / 2:  # from so many, R just draws again after a repeat
            distinct: dict[int, None] = {}
            while needed := size - len(distinct):
                distinct |= dict.fromkeys(self._with_repeats(n, needed).tolist())
            return list(distinct)
        left, chosen = list(range(n)), list[int]()
        while needed := size - len(chosen):
            # Draw together as many as have the same number of bits, and are sure to be needed.
            bits = (len(left) - 1).bit_length()
            for place in self._with_repeats(
                2**bits, min(needed, len(left) - 2**bits // 2)
            ).tolist():
                if place < len(left):
                    chosen.append(left[place])
                    left[place] = left[-1]
                    left.pop()
        return chosen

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


def _count(value: Any, name: str) -> int:
    if (count := as_count(value, name)) > MAX_CELLS:
        raise InputError(f"{name} = {count:,} is over the limit of {MAX_CELLS:,} numbers.")
    return count


def _population(values: Any) -> NDArray[Any]:
    if isinstance(values, numbers.Real):
        return np.arange(1, _count(values, "values") + 1, dtype=np.int64)
    if isinstance(values, pd.DataFrame):
        raise InputError("To sample a table's rows, use data.iloc[rng.sample(range(len(data)))].")
    return as_series(values).to_numpy()


def _parameters(n: int, **named: ArrayLike) -> list[Floats]:
    _count(n, "n")
    values = [as_floats(value, name) for name, value in named.items()]
    for name, value in zip(named, values, strict=True):
        if value.shape not in [(), (1,), (n,)] or not np.isfinite(value).all():
            raise InputError(f"{name} must be one finite number, or {n} of them, not {value}.")
    return values
