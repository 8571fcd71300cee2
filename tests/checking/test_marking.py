"""What any exercise accepts and recognises, with nothing written but its solution."""

import numpy as np
import pandas as pd
import pytest

import teachkit as tk
from teachkit.checking.inputs import Inputs
from teachkit.checking.outline import Outline
from teachkit.checking.trials import decode, encode
from teachkit.checking.verdict import judge
from teachkit.checking.working import Working
from tests.lessons import exercise, exercises_of

TREES = tk.load("trees")
VOLUME, COEF = TREES["Volume"], tk.lm("Volume ~ .", TREES).coef
TRIALS = "trials = [(np.array([1.0, 2, 6]), 2), (np.array([5.0, 7, 1, 1, 9]), 3)]"
SOURCE = (
    exercise("# spread\nmy = trees['Volume'].std()")
    + exercise("# slopes\nmy = tk.lm('Volume ~ .', trees).coef[1:]")
    + exercise("# centred\nmy = trees['Volume'] - trees['Volume'].mean()")
    + exercise("# near\nmy = 101.5")
    + exercise("# far\nmy = 104.1")
    + exercise("# coarse\nmy = -0.0719445", ("mistake", "# other: Another day.\nmy = -0.0704"))
    + exercise("# wide\nmy = [137.04, 0.015195]")
    + exercise("# interval\nmy = [200.12, 201.60]")
    + exercise("# rounded\nmy = round(trees['Volume'].mean(), 1)")
    + exercise("# tiny\nmy = np.round(0.015195, 2)")
    + exercise("# long\nmany = np.arange(400.0)\nmy = many.std(ddof=1)")
    + exercise("# count\nmy = 1001")
    + exercise("# strict tolerance=1e-4\nmy = 2.0343")
    + exercise("# best\nmy = trees.corr()['Volume'][:2].idxmax()")
    + exercise("# model\nmy = tk.lm('Volume ~ Girth + factor(Height > 75)', trees)")
    + exercise("# robust compare=errors\nmy = tk.lm('Volume ~ Girth', trees, se='HC3')")
    + exercise("# last\ndef my(x, k):\n    return x[-k:].mean()", ("trials", TRIALS))
)


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    key = {each.name: each for each in exercises_of(SOURCE, tmp_path_factory.mktemp("lesson"))}
    return lambda name, answer: judge(key[name], answer, Working(), Inputs({}, Outline(), []))


@pytest.mark.parametrize(
    ("name", "answer", "slip"),
    [
        ("spread", -VOLUME.std(), "sign"),
        ("spread", 2 * VOLUME.std(), "twice"),
        ("spread", VOLUME.std() * 31, "times_n"),
        ("spread", VOLUME.std() / 100, "over_100"),
        ("spread", VOLUME.std(ddof=0), "n_in_root"),
        ("spread", VOLUME.sem(), "over_root_n"),
        ("spread", VOLUME.var(), "square"),
        ("spread", 270.2, "square"),
        ("spread", VOLUME.std() ** 0.5, "root"),
        ("spread", np.log(VOLUME.std()), "log"),
        ("spread", TREES.std(), "not_picked_out"),
        ("spread", TREES["Height"].std(), None),
        ("spread", 16.1, None),
        ("slopes", list(COEF[:0:-1]), "order"),
        ("slopes", {"Height": 4.708, "Girth": 0.339}, "order"),
        ("slopes", COEF["Girth"], "incomplete"),
        ("centred", VOLUME.to_numpy()[:, None] - np.full(31, VOLUME.mean()), "broadcast"),
        ("far", 100, None),
        ("near", 100, None),
        ("near", 101.5 * (1 + np.pi / 1000), None),  # computed, so not rounded
        ("slopes", [4.71, 0.34], None),
        ("wide", [137, 0], None),
        ("wide", [137.04, 0.02], None),
        ("interval", [200, 200], None),
        ("coarse", -0.1, None),
        ("long", np.std(np.arange(400.0)), "n_in_root"),  # 0.13% out
        ("coarse", -0.07, None),
        ("coarse", -0.0704, "other"),
        ("count", 1000, None),
        ("strict", 2.03, None),
        ("best", "Height", None),
        ("model", tk.lm("Volume ~ Girth", TREES), "too_few_terms"),
        ("model", tk.lm("Volume ~ Girth", TREES[1:]), "other_rows"),
        ("model", tk.lm("Height ~ Girth", TREES), "other_response"),
        ("robust", tk.lm("Volume ~ Girth", TREES), "other_errors"),
        ("last", lambda x, k: x[1 - k :].mean(), "k_one_less"),
        ("last", lambda x, k: x[-k:].mean() / len(x), "over_n"),
        ("last", lambda x, k: x[-k:].mean() * 3, "factor"),
        ("last", lambda x, k: x[-k:] / k, "not_summed"),
        ("last", lambda x, k: 4, "constant"),
    ],
)
def test_wrong_answers(check, name, answer, slip):
    result = check(name, answer)
    assert (result.status, result.mistake) == ("wrong", slip)


def in_place(x, k):
    x /= k
    return x[-k:].sum()


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("slopes", {"height": 0.339, "girth": 4.708}),
        ("slopes", COEF),
        ("slopes", [4.71, 0.339]),
        ("centred", (VOLUME - VOLUME.mean()).round(3)),
        ("centred", VOLUME - 30.2),
        ("centred", (VOLUME - 30.17)[::-1]),
        ("near", 102),
        ("near", 101),
        ("wide", [137, 0.0152]),
        ("interval", [200, 202]),
        ("rounded", VOLUME.mean()),
        ("rounded", 30.17),
        ("tiny", 0.015195),
        ("tiny", 0.02),
        ("coarse", -0.072),
        ("best", " girth"),
        ("model", tk.lm("Volume ~ 0 + factor(Height < 76) + Girth", TREES[::-1])),
        ("robust", tk.lm("Volume ~ Girth", TREES, se="HC3")),
        ("last", in_place),
    ],
)
def test_right_answers_twice_over(check, name, answer):
    assert [str(check(name, answer)) for _ in range(2)] == ["Correct."] * 2


def test_a_function_s_error_is_shown_as_text(check):
    def fails(x, k):
        raise KeyError("<script>$x$")

    shown, saved = check("last", fails)._repr_mimebundle_()
    assert "KeyError" in shown["text/plain"] and "&lt;script&gt;" in shown["text/html"]
    assert (saved["teachkit"]["status"], saved["teachkit"]["version"]) == ("wrong", 3)


@pytest.mark.parametrize("result", [..., [1, ...], pd.DataFrame({"a": [1, 2], "b": ...})])
def test_a_function_that_is_half_filled_in_is_not_attempted(check, result):
    assert check("last", lambda x, k: result).status == "not attempted"


def test_choices():
    assert tk.check("trees_slope_meaning", " (B) ")
    assert tk.check("trees_slope_meaning", "c").mistake == "growth"
    assert "'c' and 'd'" in tk.check("trees_slope_meaning", "ab").message


def test_trials_come_back_as_they_were_written():
    table = tk.load("penguins").head(5).set_axis(range(3, 8)).astype({"island": "category"})
    pd.testing.assert_frame_equal(decode(encode(table)), table)
    plain = [1, 2.0, "a", None, (True, [np.inf]), {"x": 1}]
    assert repr(decode(encode(plain))) == repr(plain)
