"""Formulas written with other habits get advice that leads to the fit that was meant."""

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
        ("C(sex, levels=['male', 'female'])", 'c("b", "a")'),
        ("C(sex, levels=('male', 'female'))", 'c("b", "a")'),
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
