"""Every exercise accepts its right method and tells each wrong one apart."""

import re

import numpy as np
import pytest

import teachkit as tk
from teachkit.checking import by_name, by_notebook
from teachkit.checking.answers import as_numbers
from teachkit.checking.kinds import Value

EXERCISES = [
    pytest.param(exercise, id=f"{notebook}-{exercise.name}")
    for notebook, exercises in by_notebook().items()
    for exercise in exercises
]
pytestmark = pytest.mark.filterwarnings("ignore")  # wrong methods go wrong


def test_the_course_is_as_large_as_it_says():
    assert len(by_name()) == len(EXERCISES) >= 60
    assert sum(not m.accepted for e in by_name().values() for m in e.mistakes) >= 120


@pytest.mark.parametrize("exercise", EXERCISES)
def test_the_right_method_is_correct_and_each_wrong_one_gets_its_own_diagnosis(exercise):
    assert str(tk.check(exercise.name, exercise.answer_from(exercise.right))) == "Correct."
    assert len({m.name for m in exercise.mistakes}) == len(exercise.mistakes) > 0
    assert len({m.message for m in exercise.mistakes}) == len(exercise.mistakes)
    for mistake in exercise.mistakes:
        result = tk.check(exercise.name, exercise.answer_from(mistake.method))
        assert (result.message, bool(result)) == (mistake.message, mistake.accepted), mistake.name


@pytest.mark.parametrize("exercise", [p for p in EXERCISES if isinstance(p.values[0], Value)])
def test_values_survive_rounding_and_messages_do_not_reveal_them(exercise):
    def typed(method):
        values = as_numbers(method()).values
        return np.vectorize(lambda v: float(f"{v:.4g}"))(values) if exercise.tolerance else values

    assert tk.check(exercise.name, typed(exercise.right))
    right = as_numbers(exercise.right()).values.ravel()
    for mistake in exercise.mistakes:
        assert tk.check(exercise.name, typed(mistake.method)).message == mistake.message
        if not mistake.accepted and len(right) <= 6:
            for said in re.findall(r"\d+\.\d+|\d\d+", mistake.message):
                assert not np.isclose(float(said), np.abs(right), rtol=0.005).any(), mistake.name
