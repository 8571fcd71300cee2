"""Count teachkit's correct digits on NIST's certified linear regression problems (StRD).

Usage: python tools/nist_digits.py FOLDER

FOLDER holds Norris.dat and the rest, from https://www.itl.nist.gov/div898/strd/lls/lls.shtml.
"""

import argparse
import re
from pathlib import Path

import numpy as np
import pandas as pd

import teachkit as tk


def read_problem(path: Path) -> tuple[str, pd.DataFrame, np.ndarray]:
    """Return the formula, the data, and each coefficient's certified value and standard error."""
    preamble, rows = path.read_text(encoding="ascii").rsplit("Data:", maxsplit=1)
    header, *lines = filter(None, map(str.split, rows.splitlines()))
    data = pd.DataFrame(np.array(lines, dtype=float), columns=header)
    found = re.findall(r"^ *B(\d+) +(\S+) +(\S+) *$", preamble, re.MULTILINE)
    certified = np.array(found, dtype=float)
    first, last = certified[[0, -1], 0].astype(int)
    terms = "." if len(header) > 2 else f"poly(x, {last}, raw = TRUE)"
    intercept = "1" if first == 0 else "0"  # B0 is certified only where there is one
    return f"y ~ {intercept} + {terms}", data, certified[:, 1:]


def main() -> None:
    parser = argparse.ArgumentParser(description="Count correct digits on NIST's problems.")
    parser.add_argument("folder", type=Path)
    paths = sorted(parser.parse_args().folder.glob("*.dat"))
    if not paths:
        parser.error("that folder has no .dat files")
    print(f"{'':10}coefficients  standard errors")
    for path in paths:
        formula, data, certified = read_problem(path)
        # At the default tolerance Filip's tenth power is aliased, as it is in R.
        ours = tk.lm(formula, data, tol=1e-12).coef_table[["estimate", "std_error"]].to_numpy()
        worst = (np.abs(ours - certified) / np.where(certified, np.abs(certified), 1)).max(axis=0)
        coefficients, errors = -np.log10(np.maximum(worst, 1e-15))
        print(f"{path.stem:10}{coefficients:12.1f}{errors:17.1f}")


if __name__ == "__main__":
    main()
