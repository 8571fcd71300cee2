"""A student who errs, reuses names, and runs cells twice and out of order, in a real kernel."""

import os
import random
from typing import NamedTuple

from nbformat.v4 import new_code_cell

from teachkit.authoring.building import plan_for
from teachkit.authoring.editions import derive, has_tag
from teachkit.authoring.kernel import Step, execute
from teachkit.authoring.runs import CARRY_ON, own_step
from teachkit.authoring.source import tasks_in
from teachkit.checking.notebook import WARNING
from teachkit.classroom.copying import copy_course

SEED = os.environ.get("TEACHKIT_SEED", "1")
# Another value of the same kind, so that the cells which use it still run.
REUSE = """
if hasattr({0}, "formula"):
    {0} = tk.ols({0}.X[3:], {0}.y[3:])
elif hasattr({0}, "columns"):
    {0} = {0}.iloc[3:]
else:
    {0} = 1.25 * {0}
"""


class Move(NamedTuple):
    kind: str  # "lesson", "right", "wrong" or "reuse"
    cell: object  # as it is run
    expected: object = None  # a lesson cell's stored text, or a mistake's name
    in_order: bool = False  # whether everything above it is as it should be


def text_of(cell):
    parts = [
        each.get("text") or each.get("data", {}).get("text/plain", "") for each in cell.outputs
    ]
    return [line for part in parts for line in part.splitlines() if not line.startswith("<Figure")]


def run_of(code):
    return new_code_cell(code, metadata={"tags": [CARRY_ON]})


def plan_moves(notebook, plan, rng):
    tasks = iter(tasks_in(plan.job.lesson))
    cells = [cell for cell in derive(notebook, "solved").cells if cell.cell_type == "code"]
    variables = [
        each
        for each in plan.earlier.outline.variables
        if not each.editable and not isinstance(each.fingerprint, str)
    ]

    def straight(cell, in_order):
        if has_tag(cell, "answer"):
            return [Move("right", run_of(cell.source), in_order=in_order)]
        if "tk.explore." in cell.source:  # slow, and they print no number
            return []
        return [Move("lesson", run_of(cell.source), text_of(cell), in_order)]

    moves, in_order, position = [], True, 0
    for i, cell in enumerate(cells):
        moves += straight(cell, in_order)
        if not has_tag(cell, "answer"):
            position += 1
            if rng.random() < 0.15:
                moves += straight(cell, False)
                in_order = False
            continue
        check = cell.source.rpartition("\n")[2]
        mistake = rng.choice([each for each in next(tasks).attempts if not each.accepted])
        moves.append(Move("wrong", run_of(f"{mistake.code}\n{check}"), mistake.name, in_order))
        if rng.random() < 0.6:
            moves += straight(cell, in_order)
        else:
            in_order = False  # the wrong answer stays
        made = [each.name for each in variables if each.position <= position]
        if made and rng.random() < 0.3:
            moves.append(Move("reuse", run_of(REUSE.format(rng.choice(made))), in_order=in_order))
            in_order = False
        if rng.random() < 0.4:
            moves += straight(rng.choice(cells[1 : i + 4]), False)
            in_order = False
    return moves


def verdict_of(cell):
    records = [
        each.metadata["teachkit"] for each in cell.outputs if "teachkit" in each.get("metadata", ())
    ]
    [record] = records  # always in view, and once
    return record


def test_no_verdict_is_untrue_and_no_number_is_wrong_without_a_word(source, notebook, tmp_path):
    plan = plan_for(source, source.parent.parent)
    moves = plan_moves(notebook, plan, random.Random(SEED + source.stem))
    copy_course(tmp_path)
    execute([own_step("draw_nothing()"), *(Step(move.cell, "") for move in moves)], tmp_path)
    for kind, cell, expected, in_order in moves:
        said = text_of(cell)
        stopped = any(each.output_type == "error" for each in cell.outputs)
        warned = any(line.startswith(WARNING) for line in said)
        story = f"{cell.source}\n--> {said}"
        if kind == "lesson":
            assert said == expected or ((warned or stopped) and not in_order), story
        elif kind == "reuse":
            assert warned or stopped or not in_order, story
        elif stopped:
            assert not in_order, story
        elif kind == "right":
            allowed = {"correct"} if in_order else {"correct", "not checked"}
            assert verdict_of(cell)["status"] in allowed, story
        elif in_order or verdict_of(cell)["status"] != "not checked":
            assert verdict_of(cell)["mistake"] == expected, story
