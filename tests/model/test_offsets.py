"""An offset is refused, and its advice leads to R's fit and F test. The numbers are R 4.2.2's."""

import pytest

import teachkit as tk

TREES = tk.load("trees")
LARGE = "Volume ~ Girth + Height"


def following_the_advice(formula, **options):
    with pytest.raises(tk.InputError, match="offset") as refusal:
        tk.lm(formula, TREES, **options)
    return tk.lm(str(refusal.value).splitlines()[-1], TREES, **options)


@pytest.mark.parametrize(
    ("small", "large", "weights", "f"),
    [
        ("Volume ~ Girth + offset(0.5 * Height)", LARGE, None, 1.52545383669),
        ("Volume ~ . - Height + offset(0.5 * Height)", LARGE, "Girth", 0.439041556203),
        ("Volume ~ 0 + Girth + offset(0.5 * Height - 1)", LARGE, None, 238.278447324),
        (
            "log(Volume) ~ offset(2 * log(Girth)) + offset(log(Height))",
            "log(Volume) ~ log(Girth) + log(Height)",
            None,
            0.16776174796,
        ),
    ],
)
def test_the_advice_leads_to_the_f_test_in_either_order(small, large, weights, f):
    fits = following_the_advice(small, weights=weights), tk.lm(large, TREES, weights=weights)
    assert tk.anova(*fits)["f_value"].iloc[1] == pytest.approx(f)
    assert tk.anova(*fits[::-1])["f_value"].iloc[1] == pytest.approx(f)


@pytest.mark.parametrize(
    ("small", "large"),
    [
        ("I(Volume - 0.5 * Height) ~ 1", "Volume ~ Girth"),
        ("I(Volume - Height^2 / 1000) ~ Girth", LARGE),
        ("I(Volume * 1.001) ~ Girth", LARGE),
    ],
)
def test_a_response_that_the_larger_model_cannot_reach_is_refused(small, large):
    with pytest.raises(tk.InputError, match="different responses"):
        tk.anova(tk.lm(small, TREES), tk.lm(large, TREES))
