"""Time Python and R side by side, and print the results as Markdown."""

import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import pandas as pd

BUDGET = 0.6  # seconds spent repeating each job, after one warm-up
R_TIMER = f"""
options(warn = -1); pdf(NULL)
median_seconds <- function(job) {{
  job(); times <- c()
  while (length(times) < 3 || sum(times) < {BUDGET}) {{
    start <- as.numeric(Sys.time()); job(); times <- c(times, as.numeric(Sys.time()) - start)
  }}
  median(times)
}}
"""


def seconds(job: Callable[[], object]) -> float:
    """Return the median time of a job, run at least three times."""
    job()
    times: list[float] = []
    while len(times) < 3 or sum(times) < BUDGET:
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return float(np.median(times))


class R:
    """One R process that stays open, so that starting it is never counted."""

    def __enter__(self) -> "R":
        command = ["R", "--no-echo", "--vanilla"]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8")
        self.run(R_TIMER)
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()

    def run(self, code: str, result: str = "0") -> float:
        self.process.stdin.write(f'{code}\ncat({result}, "\\n")\n')
        self.process.stdin.flush()
        return float(self.process.stdout.readline())

    def seconds(self, code: str) -> float:
        """Time R code. What it prints goes to a null file, as quickly as R can write."""
        timed = f"sink(nullfile()); t <- median_seconds(function() {{ {code} }}); sink()"
        return self.run(timed, "t")

    def send(self, table: pd.DataFrame) -> None:
        """Make a table R's `d`, with text as character and each Categorical as a factor."""
        self.run(f"d <- data.frame(row.names = seq_len({len(table)})); rownames(d) <- NULL")
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "column")
            read = f'readBin("{path.as_posix()}", "double", {len(table)})'
            for name, column in table.items():
                if column.dtype.kind == "f":
                    column.to_numpy().tofile(path)
                    self.run(f"d${name} <- {read}")
                else:
                    (pd.factorize(column, sort=True)[0] + 1.0).tofile(path)
                    convert = "factor" if column.dtype == "category" else "identity"
                    self.run(f'd${name} <- {convert}(sprintf("level%02d", {read}))')


def duration(time_taken: float) -> str:
    return f"{time_taken:.1f} s" if time_taken >= 1 else f"{time_taken * 1e3:.3g} ms"


def ratio(value: float) -> str:
    """Write how many times as fast teachkit is."""
    return f"{value:.1f}x" if value < 20 else f"{value:.0f}x"


def print_table(title: str, headings: list[str], rows: Iterable[list[str]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
