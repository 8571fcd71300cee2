"""Each key is what its source builds, and the released exercises keep their right answers."""

import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm

import teachkit as tk
from teachkit.authoring.building import plan_for
from teachkit.authoring.course import all_keys, own_course, sources_in
from teachkit.authoring.editions import finished, lay_out
from teachkit.authoring.key_making import make_key
from teachkit.checking.diagnosis import mark
from teachkit.checking.exercise import Answer
from teachkit.checking.fingerprints import agrees
from teachkit.datasets import births

KEYS = list(all_keys(own_course()).values())
EXERCISES = {exercise.name: exercise for key in KEYS for exercise in key.exercises}
NOTEBOOK_OF = {exercise.name: key.notebook for key in KEYS for exercise in key.exercises}
RELEASED = json.loads(Path(__file__).with_name("released_answers.json").read_text("utf-8"))
RELEASED_KEYS = json.loads(Path(__file__).with_name("released_keys.json").read_text("utf-8"))
VALUES = [n for n, each in EXERCISES.items() if each.form.kind == "value" and not each.tolerance]


def each_of(names):
    return pytest.mark.parametrize("name", names, ids=lambda n: f"{NOTEBOOK_OF.get(n)}-{n}")


def assert_alike(built, stored, where):
    """Another machine's arithmetic may differ in the last digits."""
    if isinstance(built, dict) and not where.endswith(":fingerprint"):
        assert built.keys() - {"slack"} == stored.keys() - {"slack"}, where
        for field in built.keys() & stored.keys():
            assert_alike(built[field], stored[field], f"{where}/{built.get('name', '')}:{field}")
    elif where.endswith(":fingerprint"):
        assert agrees(built, stored), where
    elif where.endswith((":values", ":slack")):
        built, stored = np.array(built, float), np.array(stored, float)
        tolerance = 0.02 if where.endswith(":slack") else 1e-6
        np.testing.assert_allclose(built, stored, rtol=tolerance, atol=1e-12, err_msg=where)
    elif isinstance(built, list):
        for ours, theirs in zip(built, stored, strict=True):
            assert_alike(ours, theirs, where)
    else:
        assert built == (pytest.approx(stored, rel=1e-8) if type(built) is float else stored), where


def test_it_is_not_stale_and_its_claims_hold(source, notebook):
    """If this fails, run teachkit build --force on it. nbval sees to the stored outputs."""
    plan = plan_for(source, own_course())
    assert plan.is_done()
    key, outputs = make_key(plan.job, pictures=False)
    key = replace(key, built_from=plan.earlier.built_from)
    assert_alike(json.loads(key.to_text()), json.loads(plan.earlier.to_text()), source.stem)
    built = finished(lay_out(plan.job.lesson, key, outputs), source.stem)
    for ours, theirs in zip(built.cells, notebook.cells, strict=True):
        assert (ours.source, ours.metadata) == (theirs.source, theirs.metadata)


def test_every_notebook_has_a_source_and_no_two_exercises_share_a_name():
    sources = {path.stem for path in sources_in(own_course() / "source")}
    assert {path.stem for path in own_course().glob("*.ipynb")} == sources
    assert len(EXERCISES) == sum(len(key.exercises) for key in KEYS)


@each_of(RELEASED)
def test_an_exercise_of_the_first_release_keeps_its_answer(name):
    """Students' copies of the released notebooks still call these, so never edit the file."""
    released = RELEASED[name]
    variables = {"tk": tk, "np": np, "pd": pd, "norm": norm, "births": births()}
    variables |= {table: tk.load(table) for table in ("trees", "penguins", "birthwt")}
    exec(released.get("code", ""), variables)
    answer = released["answer"] if "answer" in released else variables.popitem()[1]
    assert repr(tk.check(name, answer)) == "Correct."


def test_every_released_exercise_keeps_its_key():
    """A key's name is a digest of the right answer, so this holds each to what was released."""
    assert len(RELEASED_KEYS) == 112
    assert {name: EXERCISES[name].key for name in RELEASED_KEYS} == RELEASED_KEYS


def typed(answer, change):
    [part] = answer.parts
    copy = np.vectorize(lambda v: v if v % 1 == 0 else change(v), otypes=[float])
    with np.errstate(invalid="ignore"):
        return Answer([part._replace(values=copy(part.values), slack=0)])


def figures(count):
    return lambda value: float(f"{value:.{count}g}")


@each_of(VALUES)
def test_values_survive_rounding_and_messages_do_not_reveal_them(name):
    exercise = EXERCISES[name]
    for count in (3, 4, 5, 8):
        assert repr(mark(exercise, typed(exercise.right, figures(count)))) == "Correct."
    right = np.abs(exercise.right.parts[0].values.ravel())
    for mistake in (each for each in exercise.attempts if not (each.accepted or each.uses)):
        assert mark(exercise, typed(mistake.answer, figures(4))).mistake == mistake.name
        for said in re.findall(r"\d+\.\d+|\d\d+", mistake.message) if len(right) <= 6 else ():
            assert not np.isclose(float(said), right, rtol=0.005).any(), mistake.message


@each_of(VALUES)
def test_a_closer_number_is_never_refused_while_a_farther_one_passes(name):
    exercise = EXERCISES[name]
    [right] = exercise.right.parts
    if right.values.size > 3:
        return
    for place, value in enumerate(right.values.flat):
        passed, refused = [0], [np.inf]
        for factor in np.linspace(0.97, 1.03, 41):
            for count in (2, 3, 5):
                values = right.values.copy()
                values.flat[place] = figures(count)(value * factor)
                result = mark(exercise, Answer([right._replace(values=values, slack=0)]))
                gap = abs(values.flat[place] - value)
                if result and not result.message:  # another valid method has a remark
                    passed.append(gap)
                elif not result and not result.mistake:
                    refused.append(gap)
        assert max(passed) <= min(refused)
