"""Random formulas and tables against the answers that tools/compare_with_r.py recorded from R."""

import pytest

from tools.compare_with_r import differences, recorded

CASES = recorded()


def test_r_fitted_nearly_all_of_the_cases():
    assert sum("error" not in answer for _, answer in CASES) >= 170


@pytest.mark.parametrize(("table", "answer"), CASES, ids=range(len(CASES)))
def test_same_names_numbers_and_summary_text(table, answer):
    assert differences(table, answer) == [], answer["formula"]
