"""Have R write every data frame in datasets, MASS and carData, and read each with read_table.

Run `python tools/read_r_tables.py`, with Rscript on PATH. It lists any file that is refused, or
that comes back different from the data frame, and fails if there is one.
"""

import contextlib
import io
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import teachkit as tk

WRITE = r"""
for (package in c("datasets", "MASS", "carData")) {
  library(package, character.only = TRUE)
  for (name in sub(" .*", "", data(package = package)$results[, "Item"])) {
    d <- get(name, paste0("package:", package))
    if (!is.data.frame(d)) next
    file <- function(ending) paste0(package, " ", name, "/", ending)
    dir.create(file(""))
    write.csv(d, file("labelled.csv"))
    write.csv(d, file("plain.csv"), row.names = FALSE)
    write.csv2(d, file("semicolons.csv"), row.names = FALSE)
    write.table(d, file("labelled.txt"))
    write.table(d, file("plain.txt"), row.names = FALSE)
    write.table(d, file("tabs.txt"), row.names = FALSE, sep = "\t", quote = FALSE)
    d <- read.csv(file("plain.csv"), check.names = FALSE, colClasses = "character")
    cell <- function(x) ifelse(is.na(x), "null", encodeString(x, quote = '"'))
    quoted <- function(x) paste(cell(x), collapse = ",")
    writeLines(paste0("[", sapply(c(list(names(d)), d), quoted), "]"), file("expected"))
  }
}
"""


def agrees(column: pd.Series, written: list[str | None]) -> bool:
    expected = pd.Series([(cell or "").strip() or None for cell in written], dtype=object)
    if column.dtype.kind in "if":
        return np.allclose(column, expected.astype(float), rtol=1e-14, atol=0, equal_nan=True)
    if column.dtype.kind == "M":
        return column.tolist() == pd.to_datetime(expected, format="ISO8601").tolist()
    as_written = column.astype(object).map(str, na_action="ignore")
    if column.dtype.kind == "b":
        as_written = as_written.str.upper()
    return as_written.fillna("").tolist() == expected.fillna("").tolist()


def fault(file: Path) -> str:
    names, *columns = map(json.loads, file.with_name("expected").read_text().splitlines())
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            table = tk.read_table(file)
    except tk.InputError as refusal:
        return f"refused: {refusal}"
    if list(table) != names or len(table) != len(columns[0]):
        return f"has {len(table)} rows of {list(table)}"
    wrong = [
        name for name, cells in zip(names, columns, strict=True) if not agrees(table[name], cells)
    ]
    return f"differs in {wrong}" if wrong else ""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["Rscript", "-"], input=WRITE, text=True, cwd=folder, check=True)
        faults = {file: fault(file) for file in sorted(Path(folder).glob("*/*.*"))}
    for file, problem in faults.items():
        if problem:
            print(file.parent.name, file.name, problem)
    right = list(faults.values()).count("")
    frames = len({file.parent for file in faults})
    print(f"{right} of {len(faults)} files, from {frames} data frames, were read as R wrote them.")
    sys.exit(right < len(faults))


if __name__ == "__main__":
    main()
