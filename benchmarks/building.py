"""Time `teachkit build` on the whole course, beside one plain run of its solved notebooks."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.timing import duration, print_table
from teachkit.classroom.copying import copy_course
from tools.solved_course import run


def timed_build(folder: Path) -> float:
    command = [sys.executable, "-m", "teachkit", "build", "sources", "--out", "course"]
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        copy_course(folder / "solved", "solved")
        copy_course(folder / "sources", "source")
        start = time.perf_counter()
        for path in sorted(folder.glob("solved/*.ipynb")):
            run(path)
        plain = time.perf_counter() - start
        times = {"A plain run": plain, "A full build": timed_build(folder)}
        times["An unchanged rebuild"] = timed_build(folder)
    rows = [[job, duration(taken), f"{taken / plain:.3f}"] for job, taken in times.items()]
    print_table("Building the course", ["Job", "Time", "Time / a plain run"], rows)


if __name__ == "__main__":
    main()
