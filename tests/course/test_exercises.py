"""Each key is what its source builds, and the released exercises keep their right answers."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm

import teachkit as tk
from teachkit.checking.exercise import Answer
from teachkit.checking.keys import SUFFIX, read_key
from teachkit.checking.marking import mark
from teachkit.classroom.building import finished, make_key
from teachkit.classroom.course import keys_of, own_course, sources_in
from teachkit.classroom.editions import lay_out
from teachkit.datasets import births

KEYS = list(keys_of(own_course()).values())
EXERCISES = {exercise.name: exercise for key in KEYS for exercise in key.exercises}
NOTEBOOK_OF = {exercise.name: key.notebook for key in KEYS for exercise in key.exercises}
RELEASED = json.loads(Path(__file__).with_name("released_answers.json").read_text("utf-8"))


def each_of(names):
    return pytest.mark.parametrize("name", names, ids=lambda n: f"{NOTEBOOK_OF.get(n)}-{n}")


def assert_alike(built, stored, where):
    """Another machine's arithmetic may differ in the last digits."""
    if isinstance(built, dict):
        assert built.keys() - {"slack"} == stored.keys() - {"slack"}, where
        for field in built.keys() & stored.keys():
            assert_alike(built[field], stored[field], f"{where}/{built.get('name', '')}:{field}")
    elif where.endswith((":values", ":slack")):
        built, stored = np.array(built, float), np.array(stored, float)
        tolerance = 0.02 if where.endswith(":slack") else 1e-6
        np.testing.assert_allclose(built, stored, rtol=tolerance, atol=1e-12, err_msg=where)
    elif isinstance(built, list):
        for ours, theirs in zip(built, stored, strict=True):
            assert_alike(ours, theirs, where)
    else:
        assert built == (pytest.approx(stored, rel=1e-8) if type(built) is float else stored), where


def test_it_is_not_stale_and_its_claims_hold(source, path, notebook):
    """If this fails, run teachkit build on the source. nbval sees to the stored outputs."""
    lesson, key = make_key(source)
    stored = path.with_suffix(SUFFIX).read_text(encoding="utf-8")
    assert_alike(json.loads(key.to_text()), json.loads(stored), source.stem)
    built = finished([cell for cell, _ in lay_out(lesson, key.exercises, homework=False)])
    for ours, theirs in zip(built.cells, notebook.cells, strict=True):
        assert (ours.source, ours.metadata) == (theirs.source, theirs.metadata)
    for name in key.files:
        assert (path.parent / name).read_bytes() == (source.parent / name).read_bytes()


def test_every_notebook_has_a_source_and_no_two_exercises_share_a_name():
    sources = {path.stem for path in sources_in(own_course() / "source")}
    assert {path.stem for path in own_course().glob("*.ipynb")} == sources
    assert len(EXERCISES) == sum(len(key.exercises) for key in KEYS) >= len(RELEASED) == 72


@each_of(RELEASED)
def test_a_released_exercise_keeps_its_answer_and_the_names_of_its_mistakes(name):
    """Students' copies of the released notebooks still call these, so never edit the file."""
    released = RELEASED[name]
    variables = {"tk": tk, "np": np, "pd": pd, "norm": norm, "births": births()}
    variables |= {table: tk.load(table) for table in ("trees", "penguins", "birthwt")}
    exec(released.get("code", ""), variables)
    answer = released["answer"] if "answer" in released else variables.popitem()[1]
    assert str(tk.check(name, answer)) == "Correct."
    assert set(released["mistakes"]) <= {each.name for each in EXERCISES[name].attempts}


def test_values_survive_rounding_and_messages_do_not_reveal_them(path):
    def typed(answer):
        [part] = answer.parts
        copy = np.vectorize(lambda v: v if v % 1 == 0 else float(f"{v:.4g}"), otypes=[float])
        with np.errstate(invalid="ignore"):
            return Answer([part._replace(values=copy(part.values))], typed=True)

    for exercise in read_key(path.with_suffix(SUFFIX)).exercises:
        assert any(not attempt.accepted for attempt in exercise.attempts), exercise.name
        if exercise.form.kind != "value" or exercise.tolerance is not None:
            continue
        assert mark(exercise, typed(exercise.right)), exercise.name
        right = np.abs(exercise.right.parts[0].values.ravel())
        for mistake in (each for each in exercise.attempts if not (each.accepted or each.uses)):
            assert mark(exercise, typed(mistake.answer)).mistake == mistake.name, exercise.name
            for said in re.findall(r"\d+\.\d+|\d\d+", mistake.message) if len(right) <= 6 else ():
                assert not np.isclose(float(said), right, rtol=0.005).any(), mistake.message


def test_a_key_keeps_the_name_that_students_notebooks_have_for_it():
    assert EXERCISES["trees_rss"].key == "5fa5d7"
