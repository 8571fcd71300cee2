# %% [markdown]
# # 08 · Comparing models
#
# <!-- show -->
# Add a column to a model, even a column of random numbers, and its RSS cannot rise. So "fits best" is no way to choose. How can we tell whether a bigger model needs its extra coefficients?
#
# **Goals.**
#
# - Use an interaction to let a slope depend on a group, or on another measurement.
# - Test several coefficients at once, and one against any value.
# - Compare models by adjusted R², AIC and leave-one-out error.
# - Recognise overfitting.
#
# **Builds on.** [02 · Categorical covariates](02_categorical_covariates.ipynb), [06 · How sure are we?](06_uncertainty.ipynb) and [07 · Holding other things constant](07_holding_constant.ipynb).
#
# **Time.** About 65 minutes.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns

import teachkit as tk

sns.set_theme(style="whitegrid", palette="colorblind")

names = {"bwt": "bwt_grams", "age": "mother_age", "smoke": "mother_smokes"}
births = tk.load("birthwt").rename(columns=names)
births["mother_smokes"] = births["mother_smokes"].map({0: "No", 1: "Yes"})
penguins = tk.load("penguins")

# %% [markdown]
# ## Interactions: a slope for each group
#
# The cell above loads the births of [notebook 02](02_categorical_covariates.ipynb), and the penguins for the exercises. Does birth weight vary with the mother's age in the same way for smokers as for non-smokers?
#
# <!-- slide: An interaction: a slope for each group
# Does age matter in the same way for smokers as for non-smokers? -->
# `bwt_grams ~ mother_smokes + mother_age` has only one slope for age, so its two lines must be parallel. To free them, add a column that is the product of the dummy and the age, called an **interaction**:
#
# <!-- show -->
# $$E[Y \mid X] = \beta_0 + \beta_1 \, \text{smokes} + \beta_2 \, \text{age} + \beta_3 \, (\text{smokes} \times \text{age}).$$
#
# <!-- pause -->
# <!-- show -->
# In a formula, `a:b` is the product, and `a * b` is short for `a + b + a:b`.
# <!-- slide: What is the smokers' slope? -->

# %% tags=["show"]
crossed = tk.lm("bwt_grams ~ mother_smokes * mother_age", data=births)
crossed.coef_table.round(3)

# %% [markdown]
# <!-- pause -->
# <!-- show -->
# Put smokes = 0 in the equation, and the non-smokers' line is $\beta_0 + \beta_2 \, \text{age}$. It rises by 27.73 g a year.<!-- show: The smokers' slope is $\beta_2 + \beta_3$. -->
#
# ### The smokers' slope
#
# Now put smokes = 1. What is the slope of birth weight on age for mothers who smoke, according to `crossed`? Give one number, in grams per year.

# %% tags=["solution"]
# interaction_slope
my_slope = crossed.coef["mother_age"] + crossed.coef["mother_smokesYes:mother_age"]

# %% tags=["mistake"]
# offset_only: That is how much the smokers' slope differs from the non-smokers'. Add it to the
# slope that it differs from.
my_slope = crossed.coef["mother_smokesYes:mother_age"]

# %% tags=["mistake"]
# non_smokers: That is the slope for non-smokers, the reference level. For smokers, a second term
# also changes with age.
my_slope = crossed.coef["mother_age"]

# %% tags=["mistake"]
# subtracted: You subtracted the interaction's coefficient. It is already negative, so add it.
my_slope = crossed.coef["mother_age"] - crossed.coef["mother_smokesYes:mother_age"]

# %% tags=["mistake"]
# dummy_added: mother_smokesYes moves the intercept, not the slope. Use the two coefficients that
# multiply age.
my_slope = crossed.coef["mother_smokesYes"] + crossed.coef["mother_smokesYes:mother_age"]

# %% tags=["mistake"]
# dummy_added
my_slope = crossed.coef.iloc[1:].sum()

# %% tags=["mistake"]
# parallel: That is the one slope of the model with parallel lines. Use the coefficients of crossed.
my_slope = tk.lm("bwt_grams ~ mother_smokes + mother_age", data=births).coef["mother_age"]

# %% [markdown] tags=["hint"]
# With smokes = 1, more than one term of the equation is multiplied by age. Collect them.

# %% [markdown] tags=["explanation"]
# The smokers' slope is $\beta_2 + \beta_3$, or −18.84<!-- my_slope --> g a year. The interaction's coefficient is the *difference* between the two slopes.

# %% [markdown]
# <!-- slide: The two lines. Which point should worry you? -->
# `sns.lmplot` fits a line to each group, and these are the interaction's two lines.

# %% tags=["show"]
sns.lmplot(
    births,
    x="mother_age",
    y="bwt_grams",
    hue="mother_smokes",
    markers=["o", "x"],
    ci=None,
    aspect=1.3,
)
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Birth weight against mother's age. The non-smokers' line rises and the smokers' falls, and they cross in the late teens. One non-smoker, far older than the rest, has the heaviest baby.

# %% tags=["claim"]
b0, b1, b2, b3 = crossed.coef
smokers = tk.lm("bwt_grams ~ mother_age", births[births["mother_smokes"] == "Yes"])
assert np.allclose(smokers.coef, [b0 + b1, b2 + b3])
assert b2 + b3 < 0 < b2 and 17 <= -b1 / b3 < 20
oldest, next_oldest = births.nlargest(2, "mother_age").itertuples()
assert oldest.bwt_grams == births["bwt_grams"].max() and oldest.mother_smokes == "No"
assert oldest.mother_age - next_oldest.mother_age > 8

# %% [markdown]
# Take care with `mother_smokesYes`, now +798 g. It is the gap between the lines *at age zero*. There is no single gap any more: at 30<!-- given --> it is 798 − 46.57 × 30<!-- given -->, so the smokers' line is 599<!-- -(crossed.coef.iloc[1] + 30 * crossed.coef.iloc[3]) --> g lower.
#
# <!-- slide: Refit without the oldest mother -->
# <!-- show -->The interaction's p-value is 0.024, but that lone point at the top right should make you wary.<!-- /show --> Refit without the oldest mother, whose row label `idxmax` finds.
# <!-- pause -->

# %% tags=["show"]
without_oldest = births.drop(index=births["mother_age"].idxmax())
tk.lm(crossed.formula, data=without_oldest).coef_table.tail(1).round(3)

# %% tags=["claim"]
refit = tk.lm(crossed.formula, data=without_oldest)
assert crossed.coef_table["p_value"].iloc[3] < 0.05 < refit.coef_table["p_value"].iloc[3]

# %% [markdown]
# <!-- show -->
# One birth moves the p-value across the 5% line. That is no reason to delete the row, but it makes the evidence for different slopes modest.
#
# ### A line for each species
#
# Using `penguins`, fit a model of `body_mass_g` in which each `species` has its own intercept and its own slope on `flipper_length_mm`. Give the fitted model itself.

# %% tags=["solution"]
# interaction_species
my_model = tk.lm("body_mass_g ~ flipper_length_mm * species", data=penguins)

# %% tags=["mistake"]
# parallel: Your three lines are parallel. For a slope each, the model needs the product of the
# two covariates too.
my_model = tk.lm("body_mass_g ~ flipper_length_mm + species", data=penguins)

# %% tags=["mistake"]
# one_intercept: Your lines have their own slopes, but share one intercept. a:b is only the
# product, so species must also be a term by itself.
my_model = tk.lm("body_mass_g ~ flipper_length_mm:species", data=penguins)

# %% tags=["mistake"]
# other_length: That model uses bill length. The slopes should be on flipper_length_mm.
my_model = tk.lm("body_mass_g ~ bill_length_mm * species", data=penguins)

# %% [markdown] tags=["hint"]
# You need both covariates and their product. One sign gives all three.

# %% [markdown] tags=["explanation"]
# Three lines take six coefficients. The Adelies' slope is 32.8<!-- my_model.coef["flipper_length_mm"] --> g per mm, and the Gentoos' is steeper by 21.8<!-- my_model.coef["flipper_length_mm:speciesGentoo"] -->.

# %% [markdown]
# ## An interaction of two measurements
#
# <!-- slide: An interaction of two measurements -->
# A slope can depend on a number as well as on a group. <!-- show -->An extra foot of height should add more timber to a wide tree than to a slender one, which `Volume ~ Girth + Height` does not allow.<!-- /show --> The product of the two columns does. Collect the terms that hold the height:
#
# <!-- show -->
# $$E[Y \mid X] = \beta_0 + \beta_1 \, \text{Girth} + (\beta_2 + \beta_3 \, \text{Girth}) \times \text{Height}.$$

# %%
trees = tk.load("trees")
product = tk.lm("Volume ~ Girth * Height", data=trees)
product.coef_table[["estimate", "std_error", "t_value"]].round(5)

# %% [markdown]
# Each inch of diameter, `Girth`, raises the slope of height by 0.13465, with a standard error of 0.02438. The coefficient of `Height` is now negative, but that is its slope *at a diameter of zero*, which describes no tree. Work out the slope at diameters that occur.
# <!-- pause -->

# %% tags=["show"]
for inches in [10, 14, 18]:
    slope = product.coef["Height"] + product.coef["Girth:Height"] * inches
    print(f"{inches} inches wide: {slope:.2f} cubic feet for each foot of height")

# %% tags=["claim"]
assert product.coef["Height"] < 0 and product.coef_table["p_value"]["Girth:Height"] < 1e-4
assert trees["Girth"].min() < 10 and trees["Girth"].max() > 18
curved = tk.lm("Volume ~ Girth * Height + I(Girth^2)", trees)
assert curved.coef_table["p_value"][["I(Girth^2)", "Girth:Height"]].min() > 0.05
assert trees["Girth"].corr(trees["Height"]) > 0.5

# %% [markdown]
# The product clearly improves on the additive model, but an interaction can stand in for a curve. Wide trees tend to be tall, so the product is much like the square of `Girth`. With `I(Girth^2)` in the model too, the interaction's p-value is 0.27<!-- tk.lm(product.formula + " + I(Girth^2)", trees).coef_table["p_value"]["Girth:Height"] -->. These few trees cannot tell the two apart: it is the geometry that argues for an interaction.
#
# Keep both covariates in a model that has their product, whatever their own p-values. Without them, the fit would depend on where each scale has its zero.
#
# ### The slope of diameter in tall trees
#
# An interaction works both ways. According to `product`, what is the slope of `Volume` on `Girth` among trees that are 80<!-- given --> feet tall? Give one number, in cubic feet per inch.

# %% tags=["solution"]
# interaction_numeric
my_girth_slope = product.coef["Girth"] + product.coef["Girth:Height"] * 80

# %% tags=["mistake"]
# at_zero_height: That is the slope among trees of no height. The product term holds Girth too.
my_girth_slope = product.coef["Girth"]

# %% tags=["mistake"]
# product_only: That is the part that comes from the product. Add the coefficient of Girth itself.
my_girth_slope = product.coef["Girth:Height"] * 80

# %% tags=["mistake"]
# height_left_out: That is the slope among trees one foot tall. Height is not a dummy, so multiply
# the interaction's coefficient by the height.
my_girth_slope = product.coef["Girth"] + product.coef["Girth:Height"]

# %% tags=["mistake"]
# height_coefficient: You started from the coefficient of Height. Collect the terms that are
# multiplied by Girth.
my_girth_slope = product.coef["Height"] + product.coef["Girth:Height"] * 80

# %% [markdown] tags=["hint"]
# Multiply out the bracket in the equation, and collect the terms that hold `Girth` instead.

# %% [markdown] tags=["explanation"]
# The slope is $\beta_1 + \beta_3 \, \text{Height}$, which is 4.92<!-- my_girth_slope --> at 80<!-- given --> feet and only 2.90<!-- product.coef["Girth"] + product.coef["Girth:Height"] * 65 --> at 65<!-- given --> feet.

# %% [markdown]
# ## The F test: several columns at once
#
# <!-- slide: The F test: several columns at once
# Compare a small model with a larger one that contains it. -->
# Back to the births. Does age matter at all, once we know about smoking? It is in two columns of `crossed`, so no single row of the table can say. We compare `crossed` with the model that has neither column. That model is **nested** in the larger: it is the larger one with some coefficients set to zero.
#
# <!-- show -->
# $$F = \frac{(\text{RSS}_\text{small} - \text{RSS}_\text{large}) \,/\, q}{\text{RSS}_\text{large} \,/\, (n - p)}$$
#
# <!-- show -->The top is the fall in RSS for each of the $q$ extra columns. The bottom is the larger model's $\hat\sigma^2$, with its own $p$: the RSS for each degree of freedom that it has left.<!-- /show --> A useless column uses up one degree of freedom, and on average takes just that share of the RSS with it. <!-- pause --><!-- show -->So useless columns give an $F$ of about 1, on average.

# %%
smoking = tk.lm("bwt_grams ~ mother_smokes", data=births)
q = smoking.df_residual - crossed.df_residual
F = ((smoking.rss - crossed.rss) / q) / (crossed.rss / crossed.df_residual)
print(f"F = {F:.2f} on {q} and {crossed.df_residual} degrees of freedom")

# %% [markdown]
# <!-- slide: Does age matter at all? -->
# `tk.anova` confirms it, and adds the p-value. Its first row has nothing to be compared with, hence the `NaN`s. For the $F$ alone, write `tk.anova(smoking, crossed)["f_value"].iloc[1]`.

# %% tags=["show-code"]
tk.anova(smoking, crossed)[["df_residual", "df", "f_value", "p_value"]].round(3)

# %% tags=["claim"]
assert np.isclose(F, tk.anova(smoking, crossed)["f_value"].iloc[1])

# %% [markdown]
# If age told us nothing, an $F$ at least this large would turn up in about 4%<!-- 100 * tk.anova(smoking, crossed)["p_value"].iloc[1] --> of samples. Without the oldest mother, the figure is 20%<!-- 100 * tk.anova(tk.lm(smoking.formula, without_oldest), tk.lm(crossed.formula, without_oldest))["p_value"].iloc[1] -->. <!-- pause --><!-- show -->The test makes the usual assumptions about the errors, and both models must have the same response and the *same rows*.<!-- /show --> If a column has gaps, `table.dropna(subset=["column"])` keeps the rows that have it.
#
# ### Do sex and island help?
#
# For `penguins`, test `body_mass_g ~ flipper_length_mm + bill_length_mm` against the same model with `sex` and `island` added. Give the F statistic, as one number.

# %% tags=["solution"]
# nested_f
my_rows = penguins.dropna(subset=["body_mass_g", "sex"])
my_small = tk.lm("body_mass_g ~ flipper_length_mm + bill_length_mm", data=my_rows)
my_large = tk.lm(my_small.formula + " + sex + island", data=my_rows)
my_f = tk.anova(my_small, my_large)["f_value"].iloc[1]

# %% tags=["mistake"]
# different_rows: Your models use different rows: only the smaller one has the nine penguins of
# unknown sex. Drop those rows, and fit both models to what is left.
my_small = tk.lm("body_mass_g ~ flipper_length_mm + bill_length_mm", data=penguins)
my_q = my_small.df_residual - my_large.df_residual
my_f = (my_small.rss - my_large.rss) / my_q / my_large.sigma**2

# %% tags=["mistake"]
# different_rows_right_q: Your q is right, but the smaller model's RSS includes nine penguins that
# the larger one drops. Fit both to the same rows.
my_small = tk.lm("body_mass_g ~ flipper_length_mm + bill_length_mm", data=penguins)
my_f = (my_small.rss - my_large.rss) / 3 / my_large.sigma**2

# %% tags=["mistake"]
# covariates_counted: You divided by the number of extra covariates. q counts columns, and island
# takes more than one.
my_f = (my_small.rss - my_large.rss) / 2 / my_large.sigma**2

# %% tags=["mistake"]
# overall_f: That is the F in the larger model's summary, which compares it with the mean alone.
# Compare it with the model that has the two lengths.
my_f = my_large.f_statistic

# %% tags=["mistake"]
# p_value: That is the test's p-value. The F statistic is in the column f_value.
my_f = tk.anova(my_small, my_large)["p_value"].iloc[1]

# %% tags=["mistake"]
# smaller_variance: The bottom of your F comes from the smaller model. It should be the larger
# model's RSS, over its own degrees of freedom.
my_f = (my_small.rss - my_large.rss) / 3 / my_small.sigma**2

# %% tags=["mistake"]
# q_left_out: You did not divide the fall in RSS by q, the number of extra columns.
my_f = (my_small.rss - my_large.rss) / my_large.sigma**2

# %% [markdown] tags=["hint"]
# Compare the two models' `nobs`. If they differ, make one table of the rows that both can use, and fit both models to it.

# %% [markdown] tags=["explanation"]
# Sex and island add 3 columns, and $F$ is 47.31<!-- my_f -->, far beyond chance. If the smaller model keeps the nine penguins of unknown sex, their residuals are counted as if the new columns had explained them, and the 3 degrees of freedom become 12<!-- tk.lm(my_small.formula, penguins).df_residual - my_large.df_residual -->.

# %% [markdown]
# ## Testing a value other than zero
#
# <!-- slide: Testing a value other than zero -->
# A summary tests each coefficient against zero. But in [notebook 01](01_multiple_regression.ipynb), a cylinder predicted exponents of 2 for a tree's diameter, `Girth`, and 1 for its height. <!-- show -->To test any value, count the standard errors from that value:
#
# <!-- show -->
# $$t = \frac{\text{estimate} - \text{value}}{\text{standard error}}.$$
# <!-- pause -->

# %% tags=["show"]
logs = tk.lm("log(Volume) ~ log(Girth) + log(Height)", data=trees)
girth = logs.coef_table.loc["log(Girth)"]
print(f"Against 2: t = {(girth['estimate'] - 2) / girth['std_error']:.2f}")
logs.coef_table.round(3)

# %% [markdown]
# It takes a $t$ beyond about ±2 to reject a value at the 5% level, so the data are compatible with an exponent of 2. (The table's p-values, which test zero, are not exactly 0: they are too small for three decimals.)
#
# ### Is the height's exponent 1?
#
# Find the $t$ statistic for the hypothesis that the coefficient of `log(Height)` is 1. Give one number.

# %% tags=["solution"]
# exponent_t
my_height = logs.coef_table.loc["log(Height)"]
my_t = (my_height["estimate"] - 1) / my_height["std_error"]

# %% tags=["mistake"]
# against_zero: That tests whether the exponent is 0. Subtract the value that you are testing
# before you divide.
my_t = my_height["estimate"] / my_height["std_error"]

# %% tags=["mistake"]
# against_two: That tests whether the exponent is 2, which was the value for the diameter.
my_t = (my_height["estimate"] - 2) / my_height["std_error"]

# %% tags=["mistake"]
# girth_row: That uses the log(Girth) row. Take both numbers from the log(Height) row.
my_t = (girth["estimate"] - 1) / girth["std_error"]

# %% tags=["mistake"]
# no_brackets: Python divides before it subtracts. Put brackets round the estimate minus the
# value.
my_t = my_height["estimate"] - 1 / my_height["std_error"]


# %% tags=["mistake"]
# not_divided: That is the distance from 1. Divide it by the standard error.
my_t = my_height["estimate"] - 1

# %% tags=["mistake"]
# girth_error: That divides by the standard error of log(Girth). Take both numbers from the
# log(Height) row.
my_t = (my_height["estimate"] - 1) / girth["std_error"]

# %% [markdown] tags=["hint"]
# The table's own `t_value` tests a different hypothesis. Start from the estimate and the standard error in the `log(Height)` row.

# %% [markdown] tags=["explanation"]
# The estimate is only 0.57<!-- my_t --> standard errors above 1, so the data agree with the cylinder here too. That does not prove the exponent is 1: `logs.confint()` shows that anything from 0.70<!-- logs.confint().iloc[2, 0] --> to 1.54<!-- logs.confint().iloc[2, 1] --> would also pass.

# %% [markdown]
# ## Adjusted R² and AIC: a charge for each column
#
# <!-- slide: A charge for each column -->
# Another approach gives every model a score that rewards fit and charges for coefficients. <!-- show: **Adjusted R²**, for which higher is better: -->**Adjusted R²** is one, and higher is better:
#
# <!-- show -->
# $$R^2_\text{adj} = 1 - (1 - R^2)\,\frac{n - 1}{n - p}.$$
#
# ### Adjusted R²
#
# Write a function that returns adjusted R² from an array of responses `y`, an array of `fitted` values, and the number of coefficients `p`, which includes the intercept. Recall that $R^2 = 1 - \text{RSS}/\text{TSS}$, where $\text{TSS} = \sum (y_i - \bar y)^2$.


# %% tags=["solution"]
# adjusted_r_squared
def my_adjusted(y, fitted, p):
    unexplained = ((y - fitted) ** 2).sum() / ((y - y.mean()) ** 2).sum()
    return 1 - unexplained * (len(y) - 1) / (len(y) - p)


# %% tags=["trials"]
# Least-squares fits with an intercept, on which every usual definition of R² agrees.
heights = tk.lm("Height ~ Girth * Volume", data=trees)
trials = [
    (np.array([1.0, 3, 4, 8]), np.array([2.0, 2, 6, 6]), 2),
    (np.array(heights.y), np.array(heights.fitted), 4),
]


# %% tags=["mistake"]
# not_adjusted: That is plain R². Multiply the unexplained share by (n - 1) / (n - p) before you
# take it from 1.
def my_adjusted(y, fitted, p):
    unexplained = ((y - fitted) ** 2).sum() / ((y - y.mean()) ** 2).sum()
    return 1 - unexplained


# %% tags=["mistake"]
# intercept_counted_twice: You divided by n - p - 1, as books do when p leaves out the intercept.
# Here p already includes it.
def my_adjusted(y, fitted, p):
    unexplained = ((y - fitted) ** 2).sum() / ((y - y.mean()) ** 2).sum()
    return 1 - unexplained * (len(y) - 1) / (len(y) - p - 1)


# %% tags=["mistake"]
# upside_down: Your adjustment rewards extra columns. The fraction is upside down.
def my_adjusted(y, fitted, p):
    unexplained = ((y - fitted) ** 2).sum() / ((y - y.mean()) ** 2).sum()
    return 1 - unexplained * (len(y) - p) / (len(y) - 1)


# %% tags=["mistake"]
# shares_confused: The RSS over the total sum of squares is already 1 - R², so do not take it from
# 1 before you adjust it.
def my_adjusted(y, fitted, p):
    unexplained = ((y - fitted) ** 2).sum() / ((y - y.mean()) ** 2).sum()
    return 1 - (1 - unexplained) * (len(y) - 1) / (len(y) - p)


# %% tags=["mistake"]
# not_centred: Your TSS squares the responses themselves. Subtract their mean first.
def my_adjusted(y, fitted, p):
    unexplained = ((y - fitted) ** 2).sum() / (y**2).sum()
    return 1 - unexplained * (len(y) - 1) / (len(y) - p)


# %% tags=["mistake"]
# r_squared_scaled: You multiplied R² by the fraction. Multiply 1 - R² by it, and take the result
# from 1.
def my_adjusted(y, fitted, p):
    unexplained = ((y - fitted) ** 2).sum() / ((y - y.mean()) ** 2).sum()
    return (1 - unexplained) * (len(y) - 1) / (len(y) - p)


# %% tags=["mistake"]
# no_brackets: Python multiplies and divides before it subtracts. Put brackets round n - 1 and round
# n - p.
def my_adjusted(y, fitted, p):
    unexplained = ((y - fitted) ** 2).sum() / ((y - y.mean()) ** 2).sum()
    return 1 - unexplained * (len(y) - 1) / len(y) - p


# %% [markdown] tags=["hint"]
# $1 - R^2$ is the RSS divided by the total sum of squares, `((y - y.mean()) ** 2).sum()`. And $n$ is `len(y)`.

# %% [markdown] tags=["explanation"]
# For the model with the interaction, this turns an R² of 0.069<!-- crossed.r_squared --> into 0.054<!-- my_adjusted(births["bwt_grams"], crossed.fitted, 4) -->, as `crossed.adj_r_squared` does.

# %% [markdown]
# <!-- pause -->
# <!-- show -->
# **Akaike's information criterion**, AIC, usually charges more heavily, and *lower* is better:
#
# <!-- show -->
# $$\text{AIC} = n \log(\text{RSS}/n) + 2p + \text{a constant}.$$
#
# <!-- slide: Three models of birth weight -->
# The constant depends only on $n$, so it cancels between models of the same rows. Here are three models of birth weight.

# %% tags=["show"]
parallel = tk.lm("bwt_grams ~ mother_smokes + mother_age", data=births)
for fit in [smoking, parallel, crossed]:
    scores = f"R² {fit.r_squared:.3f}  adjusted {fit.adj_r_squared:.3f}  AIC {fit.aic:.1f}"
    print(f"{scores}  {fit.formula}")

# %% tags=["claim"]
models = [smoking, parallel, crossed]
constants = [m.aic - m.nobs * np.log(m.rss / m.nobs) - 2 * len(m.coef) for m in models]
assert np.allclose(constants, constants[0])
assert smoking.adj_r_squared < parallel.adj_r_squared < crossed.adj_r_squared
assert crossed.aic < smoking.aic < parallel.aic < smoking.aic + 2
assert tk.lm(smoking.formula, without_oldest).aic < tk.lm(crossed.formula, without_oldest).aic

# %% [markdown]
# <!-- pause -->
# <!-- show -->R² rises down the list, as it must when each model is nested in the next.<!-- /show --> The two scores disagree about the parallel lines, but a difference in AIC of under 2 is little to go on. Both prefer the interaction, though AIC would not without the oldest mother. And it explains only 7%<!-- 100 * crossed.r_squared --> of the variation: the best of three need not be a good model.
#
# ### An enormous difference
#
# <!-- slide -->
# <!-- show -->
# For the trees, `Volume ~ Girth + Height` has an AIC of 176.9<!-- tk.lm("Volume ~ Girth + Height", trees).aic -->, and `log(Volume) ~ log(Girth) + log(Height)` has an AIC of −62.7<!-- logs.aic -->. What follows?

# %% [markdown] tags=["choice", "show"]
# aic_comparable
#
# - [x] Nothing yet, because the two models have responses on different scales.
# - [ ] The model with logs is far better, because its AIC is so much lower.
#   > different_responses: Lower is better only if the two RSSs measure the same thing. What are
#   > the units of each model's residuals?
# - [ ] Nothing yet, because neither of the two models is nested in the other.
#   > nesting_required: It is the F test that needs nested models. AIC does not, but it does need
#   > something else to be the same.
# - [ ] The model with logs has gone wrong, because an AIC cannot be negative.
#   > negative_aic: The log of a small RSS / n is negative, so an AIC can be too. Its sign means
#   > nothing.

# %% [markdown] tags=["hint"]
# AIC is built from the RSS. What would happen to it if you measured the same volumes in litres?

# %% [markdown] tags=["explanation"]
# One RSS is in squared cubic feet and the other in squared logs. Merely changing the units would move an AIC. Nested or not, the models must share their response and their rows.

# %% [markdown]
# ## Leave one out
#
# <!-- slide: Leave one out -->
# <!-- show -->The most direct test of a model is to make it predict a case that it has not seen.<!-- /show --> So hide one tree, fit the model to the rest, and predict the hidden one. Doing that for each tree in turn is **leave-one-out cross-validation**. `tk.ols` is `tk.lm` for when you already have $X$ and $y$.

# %% tags=["show-code"]
X, y = tk.model_matrix("Volume ~ Girth + Height", trees), trees["Volume"]
errors = []
for row in trees.index:
    beta = tk.ols(X.drop(index=row), y.drop(index=row)).coef
    errors.append(y[row] - X.loc[row] @ beta)

# %% [markdown]
# To sum up the errors, square them, average and take the square root. Compare this **root mean square** with that of the ordinary residuals.
# <!-- pause -->


# %% tags=["show"]
def rms(values):
    return np.sqrt(np.mean(np.square(values)))


additive = tk.lm("Volume ~ Girth + Height", data=trees)
print(f"Trees seen: {rms(additive.residuals):.2f} cubic feet. Left out: {rms(errors):.2f}")

# %% [markdown]
# The residuals understate the error on a new tree, because each tree has pulled the plane towards itself. Its *leverage* $h_i$, from [notebook 03](03_residuals.ipynb), says how hard, and gives an exact shortcut: the error on leaving out case $i$ is its residual divided by $1 - h_i$.


# %%
def left_out_errors(fit):
    return fit.residuals / (1 - fit.influence()["leverage"])


np.allclose(left_out_errors(additive), errors)

# %% [markdown]
# The model with logs makes its errors in logs, and a fair comparison needs cubic feet. So we recover each left-out prediction, and undo its log as in [notebook 01](01_multiple_regression.ipynb).

# %%
predicted_log = np.log(y) - left_out_errors(logs)  # since error = observed - predicted
predicted = np.exp(predicted_log)  # in cubic feet
print(f"With logs: {rms(y - predicted):.2f} cubic feet")

# %% tags=["claim"]
assert np.allclose(left_out_errors(additive), errors)
assert rms(additive.residuals) < rms(errors)
assert rms(y - predicted) < rms(errors)

# %% [markdown]
# With the same number of coefficients, the logs cut the error from 4.26 to 2.64 cubic feet.
#
# ### Is the height worth measuring?
#
# A diameter is easy to measure and a height is not. Find the root mean square leave-one-out error of `log(Volume) ~ log(Girth)`, in cubic feet. Give one number.

# %% tags=["solution"]
# loo_girth
my_fit = tk.lm("log(Volume) ~ log(Girth)", data=trees)
my_predicted = np.exp(np.log(y) - left_out_errors(my_fit))
my_error = rms(y - my_predicted)

# %% tags=["mistake"]
# still_logged: That error is on the log scale. Turn each left-out prediction into cubic feet,
# then compare it with the volume.
my_error = rms(left_out_errors(my_fit))

# %% tags=["mistake"]
# error_exponentiated: np.exp of an error in logs is a ratio, not a volume. Undo the log on the
# predictions, before you find the errors.
my_error = np.exp(rms(left_out_errors(my_fit)))

# %% tags=["mistake"]
# each_error_exponentiated: np.exp of each error gives observed over predicted, not observed minus
# predicted. Find the predictions first, and undo the log on those.
my_error = rms(np.exp(left_out_errors(my_fit)))

# %% tags=["mistake"]
# nothing_left_out: That is the error on trees that the model has seen. Use left_out_errors, not
# the fitted values.
my_error = rms(y - np.exp(my_fit.fitted))

# %% tags=["mistake"]
# height_kept: That is the model that also has the height. Fit a new one with log(Girth) alone.
my_error = rms(y - np.exp(np.log(y) - left_out_errors(logs)))

# %% tags=["mistake"]
# no_logs: That is the error of Volume ~ Girth. This model takes the log of both.
my_error = rms(left_out_errors(tk.lm("Volume ~ Girth", data=trees)))

# %% tags=["mistake"]
# error_added: An error is observed minus predicted, so subtract it from the observed log to get
# the prediction.
my_error = rms(y - np.exp(np.log(y) + left_out_errors(my_fit)))

# %% [markdown] tags=["hint"]
# Fit the new model, and follow the last cell: undo the log on the predictions, and only then compare them with `y`.

# %% [markdown] tags=["explanation"]
# The error is 3.40<!-- my_error --> cubic feet, so the height does help. Yet the diameter alone, in a model of a better shape, beats both measurements in the additive model.

# %% [markdown]
# ## Overfitting
#
# <!-- slide: Add columns of noise: what will the errors do? -->
# What if we keep adding columns? Give the trees 20 columns of random numbers, and add them to the model one by one. What will the errors do on trees seen, and on trees left out?
# <!-- pause -->

# %% tags=["show"]
rng = tk.RRandom(1)
noisy = trees.copy()
formula = additive.formula
rows = []
for k in range(1, 21):
    noisy[f"noise{k}"] = rng.rnorm(len(trees))
    formula = f"{formula} + noise{k}"  # ... + noise1, then ... + noise1 + noise2
    fit = tk.lm(formula, data=noisy)
    left_out = left_out_errors(fit)
    rows.append([k, rms(fit.residuals), rms(left_out), left_out.abs().median()])

columns = ["Useless columns", "seen: RMS", "left out: RMS", "left out: median size"]
by_columns = pd.DataFrame(rows, columns=columns).set_index("Useless columns")
by_columns.plot(style=["-", "--", ":"], ylabel="Error (cubic feet)", xticks=[1, 5, 10, 15, 20])
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Errors against the number of useless columns. On trees seen, the root mean square (RMS) never rises. On trees left out, the RMS and the median size wander at first, and then both climb.

# %% tags=["claim"]
assert by_columns["seen: RMS"].is_monotonic_decreasing
assert rms(left_out) > 2 * rms(errors)
assert left_out.abs().median() > 1.8 * np.median(np.abs(errors))
for seed in range(2, 22):  # it is no accident of one set of random numbers
    draws = tk.RRandom(seed)
    other = trees.assign(**{f"noise{k}": draws.rnorm(len(trees)) for k in range(1, 21)})
    assert left_out_errors(tk.lm(formula, other)).abs().median() > np.median(np.abs(errors))

# %% [markdown]
# The model uses the noise to follow accidents of this sample, and predicts worse for it. That is **overfitting**. With all 20 columns, the left-out error has risen from 4.26<!-- rms(errors) --> to 9.63<!-- rms(left_out) -->, and 23<!-- (left_out.abs() > np.abs(errors)).sum() --> of the 31<!-- len(trees) --> trees are predicted worse.
#
# Check the errors' median size, because one case can dominate a root mean square. Try `left_out_errors` on `Volume ~ poly(Girth, 6)`, a flexible curve made of the diameter's powers 1 to 6. Its root mean square is 62<!-- rms(left_out_errors(tk.lm("Volume ~ poly(Girth, 6)", trees))) -->, but its median size is only 3.7<!-- left_out_errors(tk.lm("Volume ~ poly(Girth, 6)", trees)).abs().median() -->. It fails wildly on the thickest tree alone, which lies beyond all the others.
#
# <!-- slide: What will useless columns do to each R²? -->
# <!-- guide: sampling -->
# The explorer averages over 100 samples. What will each R² bar do as you raise **Useless columns**? Will a larger sample help? Try it, and finish with **Overfitted**.

# %% tags=["show"]
tk.explore.sampling()

# %% [markdown] tags=["description"]
# *Explorer.* The slopes and intervals from 100 simulated samples, and three bars: the average R² in the sample, adjusted R², and R² on new data.

# %% tags=["claim"]
wild = left_out_errors(tk.lm("Volume ~ poly(Girth, 6)", trees)).abs()
assert wild.idxmax() == trees["Girth"].idxmax() and rms(wild.drop(wild.idxmax())) < 4

explorer, bars = tk.explore.sampling(), []
for n, useless in [(50, 0), (50, 15), (200, 15)]:
    explorer.set(n=n, useless=useless)
    bars.append([bar.get_ydata()[1] for bar in explorer.figure.axes[2].lines[-3:]])
in_sample, adjusted, on_new_data = np.subtract(bars[1], bars[0])
assert in_sample > 0.05 and abs(adjusted) < 0.01 and on_new_data < -0.05
assert np.ptp(bars[2]) < np.ptp(bars[1]) / 3

draws, raised = tk.RRandom(1), []
for _ in range(200):
    padded = tk.lm(additive.formula + " + noise", trees.assign(noise=draws.rnorm(len(trees))))
    raised.append(padded.adj_r_squared > additive.adj_r_squared)
assert 0.25 < np.mean(raised) < 0.42

# %% [markdown]
# R² in the sample climbs while R² on new data falls. On average adjusted R² stays level, so it does not show the harm; in a single sample, a useless column raises it about one time in three. With many rows for each coefficient, the three nearly agree.
#
# <!-- slide: Beware of the winner -->
# **Remember.** <!-- show -->If you try many models and report the winner, its p-values and even its leave-one-out error will look too good, because luck helped it to win.<!-- /show --> <!-- pause --><!-- show -->Choose a few models for good reasons, and say how many you tried.
#
# ## In your own words
#
# A classmate says: "My model of the trees has twenty more columns than yours and a higher R², so it will predict new trees better." Reply in three or four sentences, with evidence from this notebook.

# %% [markdown] tags=["written"]
# *Double-click here, press Enter, and write your answer.*

# %% [markdown] tags=["model-answer"]
# Extra columns cannot lower R², so a higher one does not show that they are any use. What matters is the error on trees that a model has not seen. Twenty columns of pure noise raised R² from 0.948<!-- additive.r_squared --> to 0.989<!-- fit.r_squared -->, and more than doubled the leave-one-out error. Let us compare our models by that error instead.

# %% [markdown]
# ## Recap
#
# <!-- slide -->
# <!-- show -->
# | Question | Tool | What it needs |
# |---|---|---|
# | Does a slope depend on another covariate? | An interaction, `a * b` | Care in reading `a` and `b` alone |
# | Do these extra columns help? | `tk.anova(small, large)` | Nested models, with the same response and rows |
# | Could a coefficient have this value? | A t test, or `fit.confint()` | The estimate and its standard error |
# | Which model balances fit and size? | `fit.adj_r_squared`, `fit.aic` | The same response and rows |
# | Which model predicts best? | Leave-one-out error | Errors in the same units, on the same rows |
#
# The tests lean on the model's assumptions. Next, [09 · When the checks fail](09_when_checks_fail.ipynb) shows what to do when those do not hold.
