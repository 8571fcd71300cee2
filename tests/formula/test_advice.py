"""Formulas written with other habits get advice that leads to the fit that was meant."""

import ast
import re

import numpy as np
import pytest

import teachkit as tk

PENGUINS = tk.load("penguins").rename(columns={"body_mass_g": "y", "bill_depth_mm": "x"})
AWKWARD = ["Temp (°C)", "feed type", "a-b", "2nd", "cost/kg", "log(size)", "dose%", "x + z"]


def refusal(formula, data=PENGUINS):
    with pytest.raises(tk.InputError) as error:
        tk.lm(formula, data)
    return str(error.value)


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("written", ["{}", '"{}"', 'C("{}")', "factor({})", "factor('{}')"])
def test_an_awkward_name_is_named_and_the_mended_formula_fits(name, written):
    data = PENGUINS.rename(columns={"island": name})
    message = refusal(f"y ~ x + {written.format(name)}", data)
    assert repr(name) in message and "backticks" in message
    fit = tk.lm(message.splitlines()[-1], data)
    np.testing.assert_allclose(fit.coef, tk.lm("y ~ x + island", PENGUINS).coef)


def test_a_name_is_not_blamed_for_another_fault():
    data = PENGUINS.assign(**{"1": 0, "male": 0})
    assert "'yaer'" in refusal("y ~ relevel(sex, 'male') - 1 + yaer", data)
    assert "'yaer'" in refusal("y ~ x - 1 + yaer", data)


@pytest.mark.parametrize(
    ("right", "advice"),
    [
        ("x and year", "Join covariates with +"),
        ("x & year", "+ does"),
        ("I(x > 17 and year > 2007)", "one & for 'and'"),
        ("C(sex, levels=['male', 'female'])", "c('b', 'a')"),
        ("C(sex, levels=('male', 'female'))", "c('b', 'a')"),
        ("C(sex, contr.treatment(2, base=2))", "relevel"),
        ("C(sex, Treatment('male'))", "relevel"),
        ("C(sex, contr.sum)", "relevel"),
    ],
)
def test_other_habits(right, advice):
    assert advice in refusal(f"y ~ {right}")


@pytest.mark.parametrize(
    ("test", "years"),
    [
        ("year %% 2 %in% c(0)", [2008]),
        ("year %/% 2 %% 2 %in% 0:0", [2008, 2009]),
        ("year %in% c(2007) %in% c(FALSE)", [2008, 2009]),
    ],
)
def test_percent_operators_apply_from_left_to_right(test, years):
    column = tk.model_matrix(f"~ I({test})", PENGUINS).iloc[:, 1]
    assert column.tolist() == PENGUINS["year"].isin(years).tolist()


def pasted(formula):
    """Return the text that Python makes of a formula typed between double quotes."""
    return ast.literal_eval(f'"{formula}"')


def last_line(message):
    return message.splitlines()[-1].strip()


@pytest.mark.parametrize(
    "right",
    [
        "relevel(island, ref = {})",
        "relevel(factor(island), {})",
        "I(island == {})",
        "I({} != island)",
        "I(island %in% c('Biscoe', {}))",
        "factor(island, levels = c({}, 'Biscoe', 'Torgersen'))",
        "ifelse(x > 17, {}, island)",
    ],
)
@pytest.mark.parametrize("level", ["Dream", "St John's", 'the "Rock"'])
def test_a_level_without_quotes_is_offered_in_quotes_that_can_be_pasted(right, level):
    data = PENGUINS.replace("Dream", level)
    bare = level if level.isalpha() else f"`{level}`"
    offer = last_line(refusal(f"y ~ {right.format(bare)}", data))
    fit = tk.lm(pasted(f"y ~ {right.format(offer)}"), data)
    meant = tk.lm(f"y ~ {right.format(repr('Dream'))}", PENGUINS)
    np.testing.assert_allclose(fit.fitted, meant.fitted)


@pytest.mark.parametrize("level", ["male", "O'Neill"])
def test_a_text_response_is_offered_as_a_comparison_that_can_be_pasted(level):
    data = PENGUINS.replace("male", level)
    fit = tk.lm(pasted(last_line(refusal("sex ~ x", data)) + " ~ x"), data)
    np.testing.assert_allclose(fit.coef, tk.lm("I(sex == 'male') ~ x", PENGUINS).coef)


@pytest.mark.parametrize("written", ["Dream", "'Dream'", '"Dream"', "islandDream"])
@pytest.mark.parametrize("formula", ["y ~ {}", "y ~ island + {}", "y ~ x * {}"])
def test_a_level_used_as_a_term_is_offered_as_a_dummy(formula, written):
    message = refusal(formula.format(written))
    assert "'Dream' is a level of 'island'" in message
    offer = re.search(r"(?m)^  (.*)", message)[1]
    fit = tk.lm(pasted(formula.format(offer)), PENGUINS)
    meant = tk.lm(formula.format("d"), PENGUINS.assign(d=PENGUINS["island"] == "Dream"))
    np.testing.assert_allclose(fit.coef, meant.coef)


@pytest.mark.parametrize(
    "formula",
    [
        "`body mass` ~ `bill depth + year",
        "`body mass` ~ bill depth` + year",
        "`body mass ~ `bill depth` + year",
        "`body mass ~ `bill depth + year",
        "`body mass` ~ `bill depth` + `year",
    ],
)
def test_an_unclosed_backtick_is_mended(formula):
    data = PENGUINS.rename(columns={"y": "body mass", "x": "bill depth"})
    fit = tk.lm(last_line(refusal(formula, data)), data)
    np.testing.assert_allclose(fit.coef, tk.lm("y ~ x + year", PENGUINS).coef)


def test_an_unclosed_backtick_beside_another_fault_is_still_named():
    assert "Backticks come in pairs" in refusal("y ~ `x + yaer")
