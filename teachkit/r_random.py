"""The random numbers that R gives after `set.seed`, so that a simulation can match a handout."""

import numbers
from collections.abc import Callable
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
        n = _count(n, "n")
        low, high = _parameter(min, "min", n), _parameter(max, "max", n)
        if (high < low).any():
            raise InputError(f"max must not be below min, but min = {low} and max = {high}.")
        return low + _scaled_draws(self._uniforms, n, high - low)

    @short_traceback
    def rnorm(self, n: int, mean: ArrayLike = 0.0, sd: ArrayLike = 1.0) -> Floats:
        """Return n normal numbers. In R: `rnorm(n, mean, sd)`.

        >>> RRandom(1).rnorm(2).round(7)
        array([-0.6264538,  0.1836433])
        """
        n = _count(n, "n")
        centre, spread = _parameter(mean, "mean", n), _parameter(sd, "sd", n)
        if (spread < 0).any():
            raise InputError(f"sd must not be negative, but it is {spread}.")
        return centre + _scaled_draws(self._normals, n, spread)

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
        if size > n and not replace:
            raise InputError(
                f"Cannot take {size:,} of {counted(n, 'value')}. "
                "To let a value be drawn more than once, give replace=True."
            )
        if size > 0 and n == 0:
            raise InputError(f"Cannot take {size:,} values when there are none to take.")
        if replace:
            return pool[self._with_repeats(n, size)]
        if n > 10**7 and size <= n / 2:  # R changes its method for a small share of so many
            return pool[self._skipping_repeats(n, size)]
        return pool[self._without_repeats(n, size)]

    def _random_bits(self, bits: int, count: int) -> NDArray[np.int64]:
        """Return numbers below 2**bits. R takes 16 bits from each uniform, and joins them up."""
        uniforms_each = bits // 16 + 1
        pieces = (self._uniforms(count * uniforms_each) * 2**16).astype(np.int64)
        joined = np.zeros(count, dtype=np.int64)
        for piece in pieces.reshape(count, uniforms_each).T:
            joined = joined * 2**16 + piece
        return joined % 2**bits

    def _with_repeats(self, n: int, size: int) -> NDArray[np.int64]:
        """Return positions below n. Draw just enough bits, and try again if that gives too much."""
        chosen = np.empty(0, dtype=np.int64)
        while len(chosen) < size:
            drawn = self._random_bits((n - 1).bit_length(), size - len(chosen))
            chosen = np.append(chosen, drawn[drawn < n])
        return chosen

    def _skipping_repeats(self, n: int, size: int) -> list[int]:
        """Return different positions below n, by drawing again after a repeat."""
        chosen: dict[int, None] = {}  # its keys are a set that keeps its order
        while len(chosen) < size:
            chosen.update(dict.fromkeys(self._with_repeats(n, size - len(chosen)).tolist()))
        return list(chosen)

    def _without_repeats(self, n: int, size: int) -> list[int]:
        """Return different positions below n. The last one left fills the gap of each one taken."""
        left = list(range(n))
        chosen: list[int] = []
        while len(chosen) < size:
            # One draw at a time is slow, but a spare one would move the stream on. So draw as many
            # as are sure to be needed before so few are left that a bit fewer will do.
            bits = (len(left) - 1).bit_length()
            until_fewer_bits = len(left) - 2**bits // 2
            count = min(size - len(chosen), until_fewer_bits)
            for place in self._random_bits(bits, count).tolist():
                if place < len(left):
                    chosen.append(left[place])
                    left[place] = left[-1]
                    left.pop()
        return chosen

    def _uniforms(self, n: int) -> Floats:
        words = self._twister.random_raw(n).view(np.int64)
        return np.maximum(words * 2.0**-32, 0.5 / (2**32 - 1))  # never exactly 0

    def _normals(self, n: int) -> Floats:
        # Two uniforms make one fine enough to reach the far tails.
        coarse, fine = self._uniforms(2 * n).reshape(n, 2).T
        return ndtri((np.floor(coarse * 2**27) + fine) / 2**27)


def _scaled_draws(draw: Callable[[int], Floats], n: int, scale: Floats) -> Floats:
    """Return n draws times `scale`. Where that is 0, R draws nothing, and its stream stays put."""
    if np.all(scale != 0):
        return scale * draw(n)
    is_random = np.broadcast_to(scale != 0, n)
    values = np.zeros(n)
    values[is_random] = draw(int(is_random.sum()))
    return scale * values


def _count(value: Any, name: str) -> int:
    count = as_count(value, name)
    if count > MAX_CELLS:
        raise InputError(f"{name} = {count:,} is over the limit of {MAX_CELLS:,} numbers.")
    return count


def _population(values: Any) -> NDArray[Any]:
    if isinstance(values, numbers.Real):
        return np.arange(1, _count(values, "values") + 1, dtype=np.int64)
    if isinstance(values, pd.DataFrame):
        raise InputError("To sample a table's rows, use data.iloc[rng.sample(range(len(data)))].")
    return as_series(values).to_numpy()


def _parameter(value: ArrayLike, name: str, n: int) -> Floats:
    array = as_floats(value, name)
    if array.shape not in [(), (1,), (n,)] or not np.isfinite(array).all():
        raise InputError(f"{name} must be one finite number, or {n} of them, not {array}.")
    return array
