"""Time tk.read_table against pandas.read_csv, and see how it grows with the file.

Run with `python benchmarks/reading.py`.
"""

import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import teachkit as tk

SMALL, LARGE = 100_000, 1_000_000
REPEATS = 7


def make_tables(rows: int) -> dict[str, pd.DataFrame]:
    rng = np.random.default_rng(1)
    numeric = pd.DataFrame(rng.normal(50, 20, (rows, 5)).round(4), columns=list("yabcd"))
    numeric["count"] = rng.integers(0, 1000, rows)
    mixed = numeric.assign(
        group=rng.choice(["control", "low dose", "high dose"], rows),
        site=rng.choice([f"site{number}" for number in range(200)], rows),
        day=np.datetime64("2020-01-01") + rng.integers(0, 1500, rows),
    )
    labelled = mixed.assign(label=[f"plant{number}" for number in range(rows)])
    return {
        "6 numeric": numeric,
        "6 numeric, 2 text": mixed.drop(columns="day"),
        "6 numeric, 2 text, 1 date": mixed,
        "and a unique label": labelled,
    }


def best_seconds(path: Path, *readers: Callable[[Path], object]) -> list[float]:
    """Take turns, so that a busy spell slows every reader alike."""
    seconds = np.empty((REPEATS, len(readers)))
    for repeat, place in np.ndindex(seconds.shape):
        start = time.perf_counter()
        readers[place](path)
        seconds[repeat, place] = time.perf_counter() - start
    return list(seconds.min(axis=0))


def peak_bytes(path: Path) -> int:
    tracemalloc.start()
    tk.read_table(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def main() -> None:
    print("| Columns | Time / `read_csv` | With `parse_dates` | 10× the rows: time | Memory |")
    print("|---|---|---|---|---|")
    small_tables = make_tables(SMALL)
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.csv"), Path(folder, "large.csv")
        for name, table in make_tables(LARGE).items():
            small_tables[name].to_csv(small, index=False)
            table.to_csv(large, index=False)
            with_dates = partial(pd.read_csv, parse_dates=["day"] if "day" in table else None)
            ours, plain, dated, on_small = best_seconds(
                large, tk.read_table, pd.read_csv, with_dates, lambda _: tk.read_table(small)
            )
            memory = peak_bytes(large) / peak_bytes(small)
            against = f"{ours / plain:.2f}× | {ours / dated:.2f}×"
            print(f"| {name} | {against} | {ours / on_small:.1f}× | {memory:.1f}× |")


if __name__ == "__main__":
    main()
