"""Time tk.read_table against pandas.read_csv, and see how it grows with the file.

Run with `python benchmarks/reading.py`. The target is 8x for a clean file of a million rows.
`read_csv` is told the separator, the marks and the rows to skip. Times are processor times, because
pandas 3.1 may use several threads and read_table uses one.
"""

import contextlib
import io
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
REPEATS = 3
UNTIDY = {"sep": ";", "decimal": ",", "thousands": ".", "skiprows": 2, "na_values": ["-"]}


def make_files(rows: int) -> dict[str, str]:
    rng = np.random.default_rng(1)
    numeric = pd.DataFrame(rng.normal(50, 20, (rows, 5)).round(4), columns=list("yabcd"))
    numeric["count"] = rng.integers(0, 1000, rows)
    mixed = numeric.assign(
        group=rng.choice(["control", "low dose", "high dose"], rows),
        site=rng.choice([f"site{number}" for number in range(200)], rows),
        day=np.datetime64("2020-01-01") + rng.integers(0, 1500, rows),
    )
    labelled = mixed.assign(label=[f"plant{number}" for number in range(rows)])
    untidy = mixed.assign(
        y=mixed["y"].mask(rng.random(rows) < 0.05),
        count=[f"{count:_}".replace("_", ".") for count in rng.integers(0, 50_000, rows)],
        group=" " + mixed["group"] + " ",
    ).to_csv(index=False, sep=";", decimal=",", na_rep="-", date_format="%d.%m.%Y")
    return {
        "6 numeric": numeric.to_csv(index=False),
        "6 numeric, 2 text, 1 date": mixed.to_csv(index=False),
        "and a unique label": labelled.to_csv(index=False),
        "Untidy: title, gaps, 1.234,5, padding, 31.01.2024": "Trial\r\n\r\n"
        + untidy.replace("\n", "\r\n").replace("\r\n", "\r\n\r\n", 2),
    }


def best_seconds(*jobs: Callable[[], object]) -> list[float]:
    """Take turns, so that a busy spell slows every reader alike."""
    seconds = np.empty((REPEATS, len(jobs)))
    for repeat, place in np.ndindex(seconds.shape):
        start = time.process_time()
        jobs[place]()
        seconds[repeat, place] = time.process_time() - start
    return list(seconds.min(axis=0))


def read_quietly(path: Path) -> None:
    with contextlib.redirect_stdout(io.StringIO()):
        tk.read_table(path)


def peak_bytes(path: Path) -> int:
    tracemalloc.start()
    read_quietly(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def main() -> None:
    print("| File | Time / `read_csv` | 10× the rows: time | Memory |\n|---|---|---|---|")
    small_files = make_files(SMALL)
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.csv"), Path(folder, "large.csv")
        for name, text in make_files(LARGE).items():
            small.write_bytes(small_files[name].encode())
            large.write_bytes(text.encode())
            ours, on_small, theirs = best_seconds(
                partial(read_quietly, large),
                partial(read_quietly, small),
                partial(pd.read_csv, large, **(UNTIDY if name.startswith("Untidy") else {})),
            )
            memory = peak_bytes(large) / peak_bytes(small)
            print(f"| {name} | {ours / theirs:.1f}× | {ours / on_small:.1f}× | {memory:.1f}× |")


if __name__ == "__main__":
    main()
