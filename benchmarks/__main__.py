"""Run every benchmark, one after another, and print the results as Markdown.

Usage: python -m benchmarks [models descent helpers reading building marking sliders]

Needs the `bench` extra, R with the car package, Chromium, and a machine with nothing else to do.
"""

import subprocess
import sys

PARTS = ["models", "descent", "helpers", "reading", "building", "marking", "sliders"]

for part in sys.argv[1:] or PARTS:
    if part not in PARTS:
        sys.exit(f"There is no benchmark called {part!r}. Choose from: {', '.join(PARTS)}.")
    print(f"\n## {part}\n", flush=True)
    # A process each, so that one's memory and threads cannot slow the next.
    subprocess.run([sys.executable, "-m", f"benchmarks.{part}"], check=True)
