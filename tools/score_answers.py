"""Score the checker on answers that were written without sight of its keys.

Usage: python -m tools.score_answers benchmarks/checker_answers.jsonl [MORE.jsonl ...]

Each line of a file is one answer, to go in place of the exercise's starter:

    {"exercise": "trees_rss", "code": "my_rss = both.sigma", "right": false, "slip": "gave sigma"}

It runs in its solved notebook, at its own place, and leaves nothing behind for the next. Whether a
diagnosis is the slip that was meant takes a reader, so each is printed beside it.
"""

import json
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from teachkit.authoring.editions import has_tag
from teachkit.authoring.runs import CARRY_ON
from teachkit.checking.code import CHECK
from teachkit.checking.result import RECORD_KEY
from teachkit.classroom.copying import copy_course

BEFORE = """from teachkit.authoring.isolation import isolated as _isolate
_isolated = _isolate({!r})
_isolated.__enter__();"""
AFTER = "_isolated.__exit__(None, None, None);"


def run(path: Path, answers: dict[str, list[dict]]) -> None:
    """Add to each of a notebook's answers what the checker said about it."""
    notebook = nbformat.read(path, as_version=4)
    cells, tried = [], []
    for cell in notebook.cells:
        if has_tag(cell, "answer"):
            check = cell.source.rpartition("\n")[2]
            for answer in answers.pop(CHECK.match(check)[1], ()):
                attempt = new_code_cell(f"{answer['code']}\n{check}", metadata={"tags": [CARRY_ON]})
                cells += [
                    new_code_cell(BEFORE.format(answer["code"])),
                    attempt,
                    new_code_cell(AFTER),
                ]
                tried.append((answer, attempt))
        cells.append(cell)
    if tried:
        notebook.cells = cells
        NotebookClient(notebook, timeout=60, interrupt_on_timeout=True).execute(cwd=path.parent)
    for answer, cell in tried:
        if errors := [each for each in cell.outputs if each.output_type == "error"]:
            answer |= {"status": "error", "said": f"{errors[0].ename}: {errors[0].evalue}"}
        else:
            [shown] = [each for each in cell.outputs if RECORD_KEY in each.get("metadata", ())]
            record = shown.metadata[RECORD_KEY]
            answer |= {"status": record["status"], "mistake": record["mistake"]}
            answer["said"] = shown.data["text/plain"]


def main(*files: str) -> None:
    lines = [line for file in files for line in Path(file).read_text("utf-8").splitlines()]
    answers = [json.loads(line) for line in lines if line.strip()]
    waiting = defaultdict(list)
    for answer in answers:
        waiting[answer["exercise"]].append(answer)
    with tempfile.TemporaryDirectory() as scratch:
        copy_course(Path(scratch), "solved")
        for path in sorted(Path(scratch).glob("*.ipynb")):
            run(path, waiting)
    if waiting:
        sys.exit(f"The course has no exercise called {', '.join(waiting)}.")
    groups = defaultdict(list)
    for answer in answers:
        groups[outcome(answer)].append(answer)
    for title, group in sorted(groups.items()):
        for each in group if title != "Right, and accepted" else ():
            print(f"== {title}: {each['exercise']}\n{each['code']}")
            print(
                f"   meant: {each.get('slip')}\n   said ({each.get('mistake')}): {each['said']}\n"
            )
    for title, group in sorted(groups.items()):
        print(f"{len(group):>5}  {title}")


def outcome(answer: dict) -> str:
    if answer["status"] == "error":
        return "Stopped by an error before its check"
    if answer["right"]:
        return "Right, and accepted" if answer["status"] == "correct" else "Right, but REFUSED"
    if answer["status"] == "correct":
        return "Wrong, but ACCEPTED"
    is_named = answer["mistake"] and not answer["mistake"].endswith("Error")
    return "Wrong, and named" if is_named else "Wrong, refused with no name"


if __name__ == "__main__":
    main(*sys.argv[1:])
