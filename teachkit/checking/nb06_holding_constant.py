"""Exercises of notebook 06: partial slopes, confounding and collinearity."""

from teachkit.checking.course_data import PENGUINS_FORMULA, penguins_fit
from teachkit.checking.kinds import Choice, Mistake, Model, Value
from teachkit.datasets import load
from teachkit.model.fitting import lm

MASS, BILL, FLIPPER, DEPTH = "body_mass_g", "bill_length_mm", "flipper_length_mm", "bill_depth_mm"


def _slope(covariates: str, *, drop_any_missing: bool = False) -> float:
    """Return the slope of body mass on the first of the covariates."""
    table = load("penguins").dropna() if drop_any_missing else load("penguins")
    return lm(f"{MASS} ~ {covariates}", table).coef.iloc[1]


def _residual_slope(y_formula: str, x_formula: str) -> float:
    extras = {"y": penguins_fit(y_formula).residuals, "x": penguins_fit(x_formula).residuals}
    return lm("y ~ x", extras).coef["x"]


def _vif(formula: str = f"{FLIPPER} ~ {BILL} + {DEPTH}") -> float:
    return 1 / (1 - penguins_fit(formula).r_squared)


EXERCISES = [
    Value(
        "partial_bill",
        lambda: _slope(f"{BILL} + {FLIPPER}"),
        [
            Mistake(
                "marginal",
                lambda: _slope(BILL),
                "That is the marginal slope, with nothing held constant. Put flipper length in "
                "the formula too.",
            ),
            Mistake(
                "blanket_dropna",
                lambda: _slope(f"{BILL} + {FLIPPER}", drop_any_missing=True),
                "A plain dropna() also removes the penguins of unknown sex, which this model can "
                "use. Give tk.lm the whole table, and it drops only the rows that it must.",
            ),
            Mistake(
                "flipper_slope",
                lambda: _slope(f"{FLIPPER} + {BILL}"),
                "The model is right, but that is the flipper's slope. Pick the bill's by its name.",
            ),
        ],
        nudge="The model has body mass as its response, and exactly two covariates.",
    ),
    Value(
        "partial_residuals",
        lambda: _residual_slope(f"{MASS} ~ {FLIPPER}", f"{BILL} ~ {FLIPPER}"),
        [
            Mistake(
                "only_y",
                lambda: _residual_slope(f"{MASS} ~ {FLIPPER}", f"{BILL} ~ 1"),
                "You took flipper length out of the mass, but not out of the bill length. The "
                "last regression needs residuals on both sides.",
            ),
            Mistake(
                "axes_swapped",
                lambda: _residual_slope(f"{BILL} ~ {FLIPPER}", f"{MASS} ~ {FLIPPER}"),
                "The last regression is the wrong way round. The residuals of mass are its "
                "response, so they go on the left of the ~.",
            ),
            Mistake(
                "flipper_slope",
                lambda: _residual_slope(f"{MASS} ~ {BILL}", f"{FLIPPER} ~ {BILL}"),
                "That is the flipper's partial slope again. This time, regress both mass and "
                "bill length on flipper length.",
            ),
            Mistake(
                "old_mass_residuals",
                lambda: _residual_slope(f"{MASS} ~ {BILL}", f"{BILL} ~ {FLIPPER}"),
                "Your residuals of mass have the bill taken out, as extra_mass does. Make new "
                "ones, with flipper length taken out.",
            ),
        ],
        nudge="Regress mass on flipper length, then bill length on flipper length.",
    ),
    Choice(
        "confounding_dream",
        "b",
        {
            "a": (
                "no_evidence_as_no_effect",
                "The interval includes zero, but it includes sizeable differences too. Failing to "
                "find a difference does not show that there is none.",
            ),
            "c": (
                "first_model_miscalculated",
                "Both were calculated correctly. They differ because they hold different things "
                "constant, and so compare different penguins.",
            ),
            "d": (
                "estimate_as_cause",
                "The interval runs well to both sides of zero, so even the sign is in doubt. And "
                "these data cannot show what living somewhere causes.",
            ),
        },
    ),
    Model(
        "confounding_question",
        lambda: penguins_fit(f"{MASS} ~ sex + species"),
        [
            Mistake(
                "species_left_out",
                lambda: penguins_fit(f"{MASS} ~ sex"),
                "That compares all males with all females. The question asks for birds of the "
                "same species.",
            ),
            Mistake(
                "size_held_constant",
                lambda: penguins_fit(f"{MASS} ~ sex + species + {FLIPPER}"),
                "That compares birds with equally long flippers, but the question says whatever "
                "their size. Leave the measurements out.",
            ),
            Mistake(
                "everything_held_constant",
                lambda: penguins_fit(f"{PENGUINS_FORMULA} + species"),
                "That holds both lengths and the island constant as well. Keep only what the "
                "question says is the same.",
            ),
            Mistake(
                "interaction",
                lambda: penguins_fit(f"{MASS} ~ sex * species"),
                "That gives each species its own gap between the sexes. For one coefficient "
                "that covers them all, join the covariates with +.",
            ),
        ],
        nudge="Include what is being compared and what is to be the same, and nothing else.",
    ),
    Value(
        "simpson_depth",
        lambda: _slope(f"{DEPTH} + species"),
        [
            Mistake(
                "species_pooled",
                lambda: _slope(DEPTH),
                "That is the slope with the species pooled. Add species to the formula.",
            ),
            Mistake(
                "adelie_only",
                lambda: _slope(f"{DEPTH} * species"),
                "That is the slope for Adelies alone. Fit all the birds with + species, which "
                "gives one slope that the three species share.",
            ),
            Mistake(
                "species_coefficient",
                lambda: _slope(f"species + {DEPTH}"),
                "The model is right, but that is the Chinstraps' coefficient. Pick the slope by "
                "its name, bill_depth_mm.",
            ),
            Mistake(
                "bill_length",
                lambda: _slope(f"{BILL} + species"),
                "That is the slope of bill length. This question is about bill_depth_mm.",
            ),
        ],
        nudge="The model has exactly two covariates: bill depth and species.",
    ),
    Value(
        "collinear_vif",
        _vif,
        [
            Mistake(
                "response_used",
                lambda: _vif(f"{MASS} ~ {FLIPPER} + {BILL} + {DEPTH}"),
                "You used the R² of the model for body mass. A VIF ignores the response: put "
                "flipper length on the left of the ~.",
            ),
            Mistake(
                "one_other_covariate",
                lambda: _vif(f"{FLIPPER} ~ {BILL}"),
                "That is the overlap with bill length alone. Regress flipper length on both of "
                "the other covariates.",
            ),
            Mistake(
                "r_squared",
                lambda: 1 - 1 / _vif(),
                "That is the right R². Now put it into 1 / (1 - R²).",
            ),
            Mistake(
                "no_brackets",
                lambda: 1 / _vif(),
                "That is 1 - R², and the VIF is 1 over it. Python divides before it subtracts, "
                "so put brackets round the subtraction.",
            ),
            Mistake(
                "squared_twice",
                lambda: 1 / (1 - (1 - 1 / _vif()) ** 2),
                "You squared R² again. r_squared is already the square.",
            ),
            Mistake(
                "se_factor",
                lambda: _vif() ** 0.5,
                "That is the factor for the standard error. The VIF is the one for the variance, "
                "with no square root.",
            ),
        ],
        nudge="Regress flipper length on the two bill measurements, and use its R² unrounded.",
    ),
    Choice(
        "collinear_cost",
        "d",
        {
            "a": (
                "biased",
                "Single estimates stray further, but look at the middle of the cloud: it stays "
                "where the two lines cross.",
            ),
            "b": (
                "coverage_falls",
                "Read the count under the figure at each setting. It stays near 95 in 100. What "
                "do the intervals do to manage that?",
            ),
            "c": (
                "predictions_worse",
                "The bar for new data does not fall. The errors in the two slopes cancel for "
                "cases like those in the sample.",
            ),
        },
    ),
]
