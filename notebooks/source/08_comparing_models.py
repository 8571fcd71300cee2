# %% [markdown]
# # 08 · Comparing models
#
# Add a column to a model, even a column of random numbers, and its RSS cannot rise. So the model that fits best is always the biggest, and "fits best" is no way to choose. This notebook gives you better ways to ask whether a bigger model has earned its extra coefficients.
#
# **Goals.**
#
# - Let a slope differ between groups with an interaction, and read its coefficients.
# - Test several coefficients at once with an F test, and one against any value with a t test.
# - Compare models by adjusted R², AIC and leave-one-out error.
# - Recognise overfitting.
#
# **Builds on.** [01 · Multiple regression](01_multiple_regression.ipynb), [02 · Categorical covariates](02_categorical_covariates.ipynb) and [07 · Holding other things constant](07_holding_constant.ipynb).
#
# **Time.** About 70 minutes.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns

import teachkit as tk

sns.set_theme(style="whitegrid", palette="colorblind")

# %% [markdown]
# ## Interactions: a slope for each group
#
# Does birth weight change with the mother's age in the same way for smokers as for non-smokers? We return to the births of notebook 02, and rename the three columns that we need. The penguins are for the exercises.

# %%
names = {"bwt": "bwt_grams", "age": "mother_age", "smoke": "mother_smokes"}
births = tk.load("birthwt").rename(columns=names)
births["mother_smokes"] = births["mother_smokes"].map({0: "No", 1: "Yes"})
penguins = tk.load("penguins")

# %% [markdown]
# The model `bwt_grams ~ mother_smokes + mother_age` cannot answer that, because it has only one slope for age. Its two lines must be parallel. To free them, add a column that is the *product* of the dummy and the age:
#
# $$E[Y \mid X] = \beta_0 + \beta_1 \, \text{smokes} + \beta_2 \, \text{age} + \beta_3 \, (\text{smokes} \times \text{age}).$$
#
# The product is called an *interaction*. First we make it by hand.

# %%
smokes = (births["mother_smokes"] == "Yes").astype(int)
by_hand = births.assign(product=smokes * births["mother_age"])
tk.lm("bwt_grams ~ mother_smokes + mother_age + product", data=by_hand).coef.round(2)

# %% [markdown]
# In a formula, `a:b` is the product, and `a * b` is short for `a + b + a:b`.

# %%
crossed = tk.lm("bwt_grams ~ mother_smokes * mother_age", data=births)
crossed.coef_table.round(3)

# %% [markdown]
# The estimates are the same. For a non-smoker, the dummy is 0, so two terms vanish and her line is $\beta_0 + \beta_2 \, \text{age}$. It rises by 27.73 g a year.
#
# ### The smokers' slope
#
# What is the slope of birth weight on age for mothers who smoke, according to `crossed`? Give one number, in grams per year.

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

# %% [markdown] tags=["hint"]
# Put smokes = 1 into the equation, and collect every term that is multiplied by age.

# %% [markdown] tags=["explanation"]
# The smokers' slope is $\beta_2 + \beta_3$, or −18.84<!-- my_slope --> g a year. The interaction's coefficient is the *difference* between the two slopes.

# %% [markdown]
# Here are the two models side by side. `plt.subplots(1, 2)` makes a row of two panels, `zip` pairs each panel with its model, and `**groups` hands the same three settings to both kinds of plot.

# %%
parallel = tk.lm("bwt_grams ~ mother_smokes + mother_age", data=births)
groups = {"x": "mother_age", "hue": "mother_smokes", "style": "mother_smokes"}

figure, axes = plt.subplots(1, 2, figsize=(10, 4), sharey=True)
for ax, model in zip(axes, [parallel, crossed], strict=True):
    sns.scatterplot(births, y="bwt_grams", alpha=0.5, ax=ax, legend=False, **groups)
    sns.lineplot(births, y=model.fitted, errorbar=None, linewidth=2.5, ax=ax, **groups)
    ax.set(title=model.formula, xlabel="Mother's age (years)", ylabel="Birth weight (g)")
    sns.move_legend(ax, "lower right", title="Smokes")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Birth weight against mother's age, twice. On the left, the two groups' lines are parallel, with the smokers' lower. On the right, the non-smokers' line rises and the smokers' falls, and they cross in the late teens. One non-smoker, far older than the rest, has the heaviest baby.

# %% [markdown]
# Take care with `mother_smokesYes`, which is now +798 g. It is the gap between the lines *where age is zero*, and says nothing about real mothers. With an interaction there is no single gap: at 30<!-- given -->, the smokers' line is 599<!-- -(crossed.coef.iloc[1] + 30 * crossed.coef.iloc[3]) --> g lower.
#
# The interaction's p-value is 0.024, but that lone point at the top right should make you wary. Let us refit without the oldest mother. `idxmax` gives the label of the row with the largest value.

# %%
without_oldest = births.drop(index=births["mother_age"].idxmax())
tk.lm(crossed.formula, data=without_oldest).coef_table.tail(1).round(3)

# %% [markdown]
# One birth moves the p-value across the usual 5% line. That is no reason to delete the row, but it is a reason to call the evidence for different slopes modest.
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
# blanket_dropna: The formula is right, but dropna() has removed the penguins of unknown sex,
# which this model can use. Give tk.lm the whole table.
my_model = tk.lm("body_mass_g ~ flipper_length_mm * species", data=penguins.dropna())

# %% [markdown] tags=["hint"]
# You need both covariates and their product. One sign gives all three.

# %% [markdown] tags=["explanation"]
# Three lines take six coefficients. The Adelies' slope is 32.8<!-- my_model.coef["flipper_length_mm"] --> g per mm, and the Gentoos' is steeper by 21.8<!-- my_model.coef["flipper_length_mm:speciesGentoo"] -->.

# %% [markdown]
# **Remember.** An interaction lets one covariate's slope depend on another, and its coefficient is a difference between slopes.

# %% [markdown]
# ## The F test: several columns at once
#
# Does age matter at all, once we know about smoking? Age is in two columns of `crossed`, so no single row of its table can say. Instead we compare it with the model that has neither column.
#
# That smaller model is *nested* in the larger: it is the larger one with some coefficients set to zero. The larger model's RSS is sure to be no bigger. The question is whether it fell by more than useless columns would manage:
#
# $$F = \frac{(\text{RSS}_\text{small} - \text{RSS}_\text{large}) \,/\, q}{\text{RSS}_\text{large} \,/\, (n - p)},$$
#
# where $q$ is the number of extra columns and $p$ belongs to the larger model. The top is the fall in RSS for each extra column. The bottom is $\hat\sigma^2$, which is about what one useless column would remove. So useless columns give an $F$ of about 1 on average. A model keeps its $n - p$, the *residual degrees of freedom*, in `df_residual`.

# %%
smoking = tk.lm("bwt_grams ~ mother_smokes", data=births)
q = smoking.df_residual - crossed.df_residual
F = ((smoking.rss - crossed.rss) / q) / (crossed.rss / crossed.df_residual)
print(f"F = {F:.2f} on {q} and {crossed.df_residual} degrees of freedom")

# %% [markdown]
# `tk.anova` confirms it, and adds the p-value. Its second row compares the second model with the first, so `["f_value"].iloc[1]` would pick out the $F$.

# %%
tk.anova(smoking, crossed)[["df_residual", "df", "f_value", "p_value"]].round(3)

# %% [markdown]
# If age really told us nothing, an $F$ this large would turn up in about 4%<!-- 100 * tk.anova(smoking, crossed)["p_value"].iloc[1] --> of samples. That is some evidence that it matters, though it leans on the oldest mother again: without her, the figure is 20%<!-- 100 * tk.anova(tk.lm(smoking.formula, without_oldest), tk.lm(crossed.formula, without_oldest))["p_value"].iloc[1] -->. The test makes the usual assumptions about the errors, and it needs both models to have the same response and the *same rows*.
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
# whole_column: That is the right table's whole column. Pick its second value with .iloc[1].
my_f = tk.anova(my_small, my_large)["f_value"]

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

# %% [markdown] tags=["hint"]
# Compare the two models' `nobs`. If they differ, make one table of the rows that both can use, and fit both models to it.

# %% [markdown] tags=["explanation"]
# Sex and island add 3 columns, and $F$ is 47.31<!-- my_f -->, far beyond chance. If the smaller model keeps the nine penguins of unknown sex, their residuals are counted as if the new columns had explained them, and the 3 degrees of freedom become 12<!-- tk.lm(my_small.formula, penguins).df_residual - my_large.df_residual -->.

# %% [markdown]
# **Remember.** An F test asks whether extra columns lower the RSS by more than chance would, on the same rows.

# %% [markdown]
# ## Testing a value other than zero
#
# The t value in a summary counts the standard errors between an estimate and zero. But zero is not always the interesting value. In notebook 01, a trunk shaped like a cylinder predicted exponents of 2 for the diameter (the column called `Girth`) and 1 for the height.

# %%
trees = tk.load("trees")
logs = tk.lm("log(Volume) ~ log(Girth) + log(Height)", data=trees)
logs.coef_table[["estimate", "std_error", "t_value"]].round(3)

# %% [markdown]
# To test any value, measure the distance from that value instead:
#
# $$t = \frac{\text{estimate} - \text{value}}{\text{standard error}}.$$
#
# Is the diameter's exponent 2? `.loc` picks a row of the table by its name.

# %%
girth = logs.coef_table.loc["log(Girth)"]
print(f"t = {(girth['estimate'] - 2) / girth['std_error']:.2f}")

# %% [markdown]
# It takes a $t$ beyond about ±2 to reject a value at the 5% level, so the data agree well with an exponent of 2.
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
# sign_reversed: The size is right but the sign is not. It is the estimate minus the value.
my_t = (1 - my_height["estimate"]) / my_height["std_error"]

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


# %% [markdown] tags=["hint"]
# The table's own `t_value` tests a different hypothesis. Start from the estimate and the standard error in the `log(Height)` row.

# %% [markdown] tags=["explanation"]
# The estimate is only 0.57<!-- my_t --> standard errors above 1, so the data agree with the cylinder here too. That does not prove the exponent is 1: `logs.confint()` shows that anything from 0.70<!-- logs.confint().iloc[2, 0] --> to 1.54<!-- logs.confint().iloc[2, 1] --> would also pass.

# %% [markdown]
# **Remember.** A summary tests each coefficient against zero, and you can test it against any value that your question suggests.

# %% [markdown]
# ## Adjusted R² and AIC: a charge for each column
#
# An F test needs nested models. Another approach gives every model a score that rewards fit and charges for coefficients. *Adjusted R²* is one:
#
# $$R^2_\text{adj} = 1 - (1 - R^2)\,\frac{n - 1}{n - p}.$$
#
# Each new column raises $p$, so it has to raise $R^2$ by enough to pay for itself. Higher is better.
#
# ### Adjusted R²
#
# Write a function that returns adjusted R² from an array of responses `y`, an array of `fitted` values, and the number of coefficients `p`, which includes the intercept. Recall from notebook 01 that $R^2 = 1 - \text{RSS}/\text{TSS}$.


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


# %% [markdown] tags=["hint"]
# $1 - R^2$ is the RSS divided by the total sum of squares, `((y - y.mean()) ** 2).sum()`. And $n$ is `len(y)`.

# %% [markdown] tags=["explanation"]
# For the model with the interaction, this turns an R² of 0.069<!-- crossed.r_squared --> into 0.054<!-- my_adjusted(births["bwt_grams"], crossed.fitted, 4) -->, as `crossed.adj_r_squared` does.

# %% [markdown]
# *Akaike's information criterion*, AIC, charges more heavily, and for this one *lower* is better:
#
# $$\text{AIC} = n \log(\text{RSS}/n) + 2p + \text{a constant}.$$
#
# The constant depends only on $n$, so it cancels when we compare two models of the same rows. Only such differences mean anything.


# %%
def score(fit):
    return fit.nobs * np.log(fit.rss / fit.nobs) + 2 * len(fit.coef)


print(f"By hand:   {score(crossed) - score(smoking):.2f}")
print(f"From .aic: {crossed.aic - smoking.aic:.2f}")

# %% [markdown]
# Now all three models of birth weight together. The square brackets build a list with one entry for each model.

# %%
models = [smoking, parallel, crossed]
pd.DataFrame(
    [[fit.r_squared, fit.adj_r_squared, fit.aic] for fit in models],
    index=[fit.formula for fit in models],
    columns=["R²", "adjusted R²", "AIC"],
).round(3)

# %% [markdown]
# R² rises down the table, as it must. Adjusted R² just prefers the parallel lines to smoking alone, and AIC just prefers smoking alone, but a difference in AIC of under 2 is little to go on. Both like the interaction best. Notice too that even the winner explains only 7%<!-- 100 * crossed.r_squared --> of the variation: the best of three need not be a good model.
#
# ### An enormous difference
#
# For the trees, `Volume ~ Girth + Height` has an AIC of 176.9<!-- tk.lm("Volume ~ Girth + Height", trees).aic -->, and `log(Volume) ~ log(Girth) + log(Height)` has an AIC of −62.7<!-- logs.aic -->. What follows?

# %% [markdown] tags=["choice"]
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
# One RSS is in squared cubic feet and the other in squared logs. Merely changing the units would move the AIC without changing the model at all. The next section compares these two fairly.

# %% [markdown]
# **Remember.** Adjusted R² and AIC compare models, nested or not, that have the same response and the same rows.

# %% [markdown]
# ## Leave one out
#
# The most direct test of a model is to make it predict a case that it has not seen. We have no spare trees, so we hide one, fit the model to the rest, and predict the hidden one. Then we do the same for each tree in turn. This is *leave-one-out cross-validation*. In the matrix form of notebook 05, it is a short loop. `tk.ols`, for *ordinary least squares*, is `tk.lm` for when you already have $X$ and $y$.

# %%
X = tk.model_matrix("Volume ~ Girth + Height", trees)
y = trees["Volume"]
errors = []
for row in trees.index:
    beta = tk.ols(X.drop(index=row), y.drop(index=row)).coef
    errors.append(y[row] - X.loc[row] @ beta)


# %% [markdown]
# To sum up the errors, we square them, average and take the square root. This *root mean square* is a typical error in cubic feet. Compare it with the same summary of the ordinary residuals.


# %%
def rms(values):
    return np.sqrt(np.mean(np.square(values)))


additive = tk.lm("Volume ~ Girth + Height", data=trees)
print(f"Trees the model has seen: {rms(additive.residuals):.2f}")
print(f"Trees left out:           {rms(errors):.2f}")


# %% [markdown]
# The residuals flatter the model, because each tree has pulled the plane towards itself. How hard it can pull is its *leverage*, $h_i$, from notebook 03, and that gives an exact shortcut: the error on leaving out case $i$ is its residual divided by $1 - h_i$. One fit is enough.


# %%
def left_out_errors(fit):
    return fit.residuals / (1 - fit.influence()["leverage"])


np.allclose(left_out_errors(additive), errors)

# %% [markdown]
# Now we can compare the two models of the trees fairly. An error is observed minus predicted, so a prediction is observed minus error. The model with logs predicts log volume, and `np.exp` turns that back into cubic feet before we measure its errors.

# %%
predicted = np.exp(np.log(y) - left_out_errors(logs))
print(f"Additive:  {rms(left_out_errors(additive)):.2f} cubic feet")
print(f"With logs: {rms(y - predicted):.2f} cubic feet")

# %% [markdown]
# With the same number of coefficients, the logs cut the typical error from 4.26 to 2.64 cubic feet.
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

# %% [markdown] tags=["hint"]
# An error is observed minus predicted, so the left-out prediction is `np.log(y)` minus the left-out error. Undo the log on the predictions, and only then compare them with `y`.

# %% [markdown] tags=["explanation"]
# The typical error is 3.40<!-- my_error --> cubic feet, so the height does help. Yet the diameter alone, in a model of the right shape, beats both measurements in the additive model.

# %% [markdown]
# **Remember.** Judge predictions on cases that the model has not seen, and in the same units for every model.

# %% [markdown]
# ## Overfitting
#
# What if we keep on adding columns? `poly(Girth, 3)` fits a curve made of the diameter, its square and its cube, and a higher *degree* allows more bends. What will the two kinds of error do as the degree rises? Decide, then run the cell. The `f` before the formula lets `{degree}` stand for each number in turn.

# %%
rows = []
for degree in range(1, 7):
    curved = tk.lm(f"Volume ~ poly(Girth, {degree})", data=trees)
    rows.append([degree, rms(curved.residuals), rms(left_out_errors(curved))])

by_degree = pd.DataFrame(rows, columns=["degree", "seen", "left out"]).set_index("degree")
by_degree.round(2)

# %% [markdown]
# The error on trees that the model has seen never rises. The error on trees left out is lowest at degree 2, and then climbs to 61.53 cubic feet. To see why, hide the thickest tree, which is the last row, and draw two of the curves. `np.polyfit` fits the same polynomials, and `np.polyval` works out their heights.

# %%
rest, hidden = trees.iloc[:-1], trees.iloc[-1]
grid = np.linspace(8.3, 20.6, 200)

ax = sns.scatterplot(rest, x="Girth", y="Volume", color="grey", label="Trees seen")
ax.plot(hidden["Girth"], hidden["Volume"], "k*", markersize=14, label="Tree left out")
for degree, style in [(2, "-"), (6, "--")]:
    curve = np.polyfit(rest["Girth"], rest["Volume"], degree)
    ax.plot(grid, np.polyval(curve, grid), style, label=f"Degree {degree}")
ax.set(xlabel="Diameter (inches)", ylabel="Volume (cubic feet)", ylim=(0, 90))
ax.legend()
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Volume against diameter, with two curves fitted to all but the thickest tree. Among the trees seen, the curves are close. Beyond them, the curve of degree 2 carries on to pass near the hidden tree, while the curve of degree 6 turns and plunges off the chart.

# %% [markdown]
# The flexible curve has bent to follow accidents of this sample, and pays for it where the data run out. That is *overfitting*.
#
# Columns of pure noise do the same. In the explorer, two covariates really matter, and you can add useless ones. What will each of the three R² bars do as you raise **Useless columns**? Will a larger sample make it better or worse? Decide, then try it, and finish with **Overfitted**.

# %%
tk.explore.sampling()

# %% [markdown] tags=["description"]
# *Explorer.* The slopes and intervals from 100 simulated samples, and three bars: the average R² in the sample, adjusted R², and R² on new data. Adding useless columns raises the first bar, leaves the second almost still, and lowers the third.

# %% [markdown]
# R² in the sample climbs while R² on new data falls. Adjusted R² is not fooled into rising, but neither does it show the harm. With many rows for each coefficient, the three bars nearly agree.
#
# One last trap: if you try many models and report the winner, its p-values and even its leave-one-out error will look better than they should, because luck helped it to win. Choose a few models for good reasons, and say how many you tried.
#
# **Remember.** Past some point, a closer fit to this sample means worse predictions for the next.

# %% [markdown]
# ## In your own words
#
# A classmate says: "My curve of degree 6 has a higher R² than your curve of degree 2, so it will predict the volume of new trees better." Reply in three or four sentences, with evidence from this notebook.

# %% [markdown] tags=["written"]
# *Double-click here and write your answer.*

# %% [markdown] tags=["model-answer"]
# The curve of degree 2 is nested in the curve of degree 6, so the larger model's R² could not have been lower, whether or not its extra columns are any use. What matters is the error on trees that a model has not seen. Leaving one out at a time, the typical error is about 3.5<!-- by_degree.loc[2, "left out"] --> cubic feet for degree 2 and about 62<!-- by_degree.loc[6, "left out"] --> for degree 6, mostly from one wild prediction for the thickest tree. The larger model has overfitted, so I would use the smaller.
#
# Nothing marks your prose, so compare the ideas and not the wording.

# %% [markdown]
# ## Recap
#
# | Question | Tool | What it needs |
# |---|---|---|
# | Does a slope differ between groups? | An interaction, `a * b` | Care in reading `a` and `b` alone |
# | Do these extra columns help? | `tk.anova(small, large)` | Nested models, with the same response and rows |
# | Could a coefficient have this value? | A t test, or `fit.confint()` | The estimate and its standard error |
# | Which model balances fit and size? | `fit.adj_r_squared`, `fit.aic` | The same response and rows |
# | Which model predicts best? | Leave-one-out error | Errors in the same units, on the same rows |
#
# Next, [10 · Descent on real data](10_descent_on_real_data.ipynb) returns to gradient descent, and finds that real tables make it much harder.
