"""Each note appears when it applies, and an ordinary fit has none."""

import numpy as np
import pytest

import teachkit as tk


@pytest.fixture
def data(trees):
    return trees.assign(
        gappy=trees.Height.mask(trees.index < 2),
        code=np.arange(31) % 3 + 1,
        year=1990.0 + np.arange(31),
        genotype=np.resize(["Aa", "aa", "bb"], 31),
        name=[f"tree {i // 2 * 2}" for i in range(31)],
        nothing=0.0,
    )


def test_an_ordinary_fit_has_nothing_to_say(trees):
    fit = tk.lm("Volume ~ Girth + Height", trees)
    assert fit.notes == []
    assert "Notes" not in fit.summary()


@pytest.mark.parametrize(
    ("formula", "note"),
    [
        ("Volume ~ gappy", "Dropped 2 of 31 rows: gappy is missing in 2."),
        ("Volume ~ sqrt(Girth - 9)", "sqrt(Girth - 9) is undefined in 3."),
        ("Volume ~ factor(code)", "The reference level of factor(code) is '1'."),
        ("Volume ~ . + I(Girth + Height) - name", "worked out exactly from Girth and Height."),
        ("Volume ~ nothing", "nothing is aliased and has no estimate: it is 0 in every row"),
        ("Volume ~ year + I(year^2) + I(year^3)", "I(year^3) is aliased"),
        ("Volume ~ year + I(year^2) + I(year^3)", "nearly, but not exactly"),
        ("Volume ~ year + I(year^2) + I(year^3)", "poly()"),
        ("Volume ~ 0 + Girth", "about zero"),
        ("I(3*Girth + 0.1) ~ Girth", "perfect fit"),
        ("I(nothing + 2) ~ Girth", "the same in every row"),
        ("Volume ~ factor(year)", "no residual degrees of freedom"),
        ("Volume ~ code", "1, 2 and 3 … factor(code)"),
        ("Volume ~ genotype", "letter case, spaces or a full stop: 'aa' and 'Aa'"),
        ("Volume ~ name", "16 levels in 31 rows"),
        ("Volume ~ Girth + Girth^2", "Girth^2 is just Girth … I(Girth^2)"),
        ("Volume ~ factor(year) + Girth", "more coefficients than rows … Girth"),
        ("Volume ~ Volume + Girth", "Volume is the response"),
    ],
)
def test_note(data, formula, note):
    fit = tk.lm(formula, data)
    assert any(all(part in said for part in note.split(" … ")) for said in fit.notes), fit.notes
    before_the_table = fit.summary().partition("Residuals:")[0]
    assert all(" ".join(said.split())[:30] in before_the_table for said in fit.notes)


def test_levels_that_differ_in_case_are_not_merged(data):
    assert tk.lm("Volume ~ genotype", data).names == ["(Intercept)", "genotypeAa", "genotypebb"]
