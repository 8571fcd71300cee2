# %% [markdown]
# # 03 · Residuals
#
# <!-- show -->
# `tk.lm` prints standard errors and p-values whether or not the model suits the data. To learn when to distrust them, look at the residuals. If the model is right, they should look like plain noise.
#
# **Goals.**
#
# - Say what a linear model assumes, and about what.
# - Build a normal Q-Q plot, read one, and tell a real departure from chance.
# - Check linearity and constant variance before normality.
# - Find the rows that have most influence on a fit.
#
# **Builds on.** [01 · Multiple regression](01_multiple_regression.ipynb) and [02 · Categorical covariates](02_categorical_covariates.ipynb).
#
# **Time.** About 70 minutes.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from scipy.stats import norm

import teachkit as tk

sns.set_theme(style="whitegrid", palette="colorblind")

# %% [markdown]
# ## What the model leaves over
#
# <!-- slide: Four assumptions
# Intervals and p-values assume that the errors -->
# A linear model says that each $y$ is a mean, set by the covariates, plus an **error**. Its intervals and p-values assume that the errors
#
# <!-- show -->
# 1. average zero at every value of the covariates, so that the model has the right shape (**linearity**);
# 2. have **constant variance**: the same spread everywhere;
# 3. are **independent** of one another;
# 4. follow a **normal** distribution, the bell curve.
#
# <!-- slide: We never see the errors -->
# We never see the errors, because we never know the true coefficients. <!-- show -->Their stand-ins are the **residuals**, $e_i = y_i - \hat{y}_i$, observed minus fitted.<!-- /show --> Here is the smoking model again.

# %%
births = tk.load("birthwt").rename(columns={"smoke": "mother_smokes", "bwt": "bwt_grams"})
births["mother_smokes"] = births["mother_smokes"].map({0: "No", 1: "Yes"})
smoking = tk.lm("bwt_grams ~ mother_smokes", data=births)
smoking.coef.round(2)

# %% [markdown]
# ### One residual
#
# The baby in the first row weighed 2523<!-- births["bwt_grams"].iloc[0] --> g, and the mother did not smoke. From the coefficients above, work out this baby's residual. Give one number, in grams, with its sign.

# %% tags=["solution"]
# residuals_one_baby
my_residual = 2523 - smoking.coef["(Intercept)"]

# %% tags=["mistake"]
# sign_reversed: The sign is reversed. A residual is observed minus fitted.
my_residual = smoking.coef["(Intercept)"] - 2523

# %% tags=["mistake"]
# fitted_value: That is the fitted value. The residual is how far the baby's weight is from it.
my_residual = smoking.coef["(Intercept)"]

# %% tags=["mistake"]
# smokers_mean: You compared the baby with the smokers' mean. This mother did not smoke, so the
# dummy is 0.
my_residual = 2523 - (smoking.coef["(Intercept)"] + smoking.coef["mother_smokesYes"])

# %% tags=["mistake"]
# overall_mean: You subtracted the mean of all the babies. Subtract what the model predicts for
# this baby's group.
my_residual = 2523 - births["bwt_grams"].mean()

# %% tags=["mistake"]
# slope_as_fitted: You subtracted the smoking coefficient, which is a difference between groups.
# Subtract the fitted weight for a non-smoker's baby.
my_residual = 2523 - smoking.coef["mother_smokesYes"]

# %% tags=["mistake"]
# second_row: That is the second baby's residual. Positions start at 0.
my_residual = smoking.residuals.iloc[1]

# %% [markdown] tags=["hint"]
# First find the fitted value. For a non-smoker the dummy `mother_smokesYes` is 0, so only one coefficient is left.

# %% [markdown] tags=["explanation"]
# The residual is −532.7<!-- my_residual --> g. It is negative because the baby was lighter than the model expected.

# %% [markdown]
# A **quantile** is the value below which a given share of the data falls. Here are the residuals' minimum, quartiles and maximum, and then their histogram.

# %%
smoking.residuals.quantile([0, 0.25, 0.5, 0.75, 1]).round(1)

# %% tags=["show"]
figure, ax = plt.subplots(figsize=(6, 3.4))
sns.histplot(smoking.residuals, bins=10, ax=ax)
ax.set(xlabel="Residual (g)", ylabel="Number of babies", xticks=range(-2000, 2001, 1000))
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* The residuals form one broad, roughly symmetric hump, whose median, 34.3 g, is near zero. It tapers on the left and drops abruptly on the right, where the last two of the 10 bins hold only two babies each.

# %% tags=["claim"]
assert abs(smoking.residuals.skew()) < 0.5
assert np.histogram(smoking.residuals, 10)[0][-3:].tolist() == [27, 2, 2]

# %% [markdown]
# ## The errors, not y
#
# <!-- slide: It is the errors that are normal, not $y$ -->
# Why draw the residuals, and not the weights themselves? <!-- show -->Make up two groups whose means are 6 apart, with perfectly normal errors, so that every assumption holds.

# %% tags=["show"]
group = np.repeat([0, 1], 200)  # 200 zeros, then 200 ones
errors = tk.RRandom(1).rnorm(400)  # random normal numbers, the same on every run
made_up = pd.DataFrame({"group": group, "y": 6 * group + errors})

figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3), layout="constrained")
sns.histplot(made_up["y"], bins=25, ax=left)
sns.histplot(tk.lm("y ~ group", data=made_up).residuals, bins=12, ax=right)
left.set(xlabel="The response, y")
right.set(xlabel="The residuals")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Two histograms. The response has two separate humps, at 0 and at 6. The residuals of the same data form a single bell around zero.

# %% [markdown]
# The response mixes the covariates' part with the errors, so it can have almost any shape. It is the errors that are assumed to be normal.
#
# ### A skewed response
#
# <!-- slide -->
# <!-- show -->You plan to predict house prices from floor area. A histogram of the prices has a long tail to the right. What does that tell you about the normality assumption?<!-- /show --> Answer with one letter, in quotes.

# %% [markdown] tags=["choice", "show"]
# residuals_skewed_response
#
# - [ ] It fails, so the prices must be transformed before any fitting.
#   > normal_response: The simulated y above was far from normal, yet every assumption held. What
#   > is the assumption about?
# - [x] Nothing yet: fit the model, and then look at its residuals.
# - [ ] It holds, provided that the floor areas are themselves normal.
#   > normal_covariates: The model assumes nothing about how a covariate is distributed: a dummy
#   > is only ever 0 or 1.
# - [ ] It holds, because least squares makes the residuals normal.
#   > normal_by_construction: Least squares makes the residuals average zero, but it cannot choose
#   > their shape. Skewed errors leave skewed residuals.

# %% [markdown] tags=["hint"]
# Suppose that a few of the houses are enormous. What would the prices look like, even if the errors were normal?

# %% [markdown] tags=["explanation"]
# The long tail may come from the floor areas, from the errors or from both. The residuals will show whether the errors have a part in it. The model assumes nothing about the distribution of the covariates.

# %% [markdown]
# ## A Q-Q plot by hand
#
# <!-- slide: A normal Q-Q plot, by hand -->
# A histogram changes with its bins, and its tails are hard to see. A **normal Q-Q plot** (quantile against quantile) compares each value with where it would fall in a normal sample:
#
# <!-- show -->
# 1. Sort the $n$ values, smallest first.
# 2. Cut the range from 0 to 1 into $n$ equal slices, and give the $i$-th value the middle of the $i$-th slice: the share $(i - \tfrac{1}{2})/n$, for $i = 1, \dots, n$.
# 3. Find the point with that share below it in the *standard* normal distribution, which has mean 0 and standard deviation 1. This is the **theoretical quantile**, and `norm.ppf` gives it.
# 4. Plot the sorted values against these quantiles. Normal values lie near a straight line.
#
# Here are steps 1 to 3 for five values. `np.array` makes an *array*, a list of numbers in which arithmetic is done to every entry.
# <!-- slide: Steps 1 to 3, for five values -->

# %% tags=["show"]
in_order = np.sort([12, 7, 15, 10, 9])
shares = (np.array([1, 2, 3, 4, 5]) - 0.5) / 5
pd.DataFrame({"share": shares, "theoretical": norm.ppf(shares), "value": in_order}).round(2)

# %% [markdown]
# ### The top quantile
#
# The smoking model has 189<!-- smoking.nobs --> residuals. What is $i$ for the largest of them? Use steps 2 and 3 to find its theoretical quantile, without rounding the share. Give the quantile, as one number.

# %% tags=["solution"]
# qq_top_quantile
my_top = norm.ppf((189 - 0.5) / 189)

# %% tags=["accept"]
# weibull: You used i / (n + 1), another valid convention. This notebook uses (i - 0.5) / n.
my_top = norm.ppf(189 / (189 + 1))

# %% tags=["accept"]
# blom: You used (i - 3/8) / (n + 1/4), another valid convention, which R keeps for small samples.
# This notebook uses (i - 0.5) / n.
my_top = norm.ppf((189 - 3 / 8) / (189 + 1 / 4))

# %% tags=["accept"]
# filliben: You used the median of the largest value, as scipy's probplot does: another valid
# convention. This notebook uses (i - 0.5) / n.
my_top = norm.ppf(0.5 ** (1 / 189))

# %% tags=["accept"]
# share_copied
my_top = norm.ppf(0.9974)

# %% tags=["accept"]
# share_copied
my_top = norm.ppf(0.99735)

# %% tags=["mistake"]
# no_half: That is infinite, the quantile of a share of exactly 1, which is what i / n gives. Take a
# half off i first.
my_top = norm.ppf(189 / 189)

# %% tags=["mistake"]
# from_zero: That is the quantile of the second largest. In this formula i runs from 1 to n, and not
# from 0 as in Python.
my_top = norm.ppf((188 - 0.5) / 189)

# %% tags=["mistake"]
# no_brackets: norm.ppf gives nan, 'not a number', unless the share is between 0 and 1. Print
# yours. It should be (i - 0.5) / n, brackets included, where i is a rank and not a residual.
my_top = norm.ppf(189 - 0.5 / 189)

# %% tags=["mistake"]
# share: You stopped at the share, which lies between 0 and 1. Pass it to norm.ppf.
my_top = (189 - 0.5) / 189

# %% tags=["mistake"]
# smallest: That is the quantile of the smallest residual. The largest has i = n.
my_top = norm.ppf((1 - 0.5) / 189)

# %% tags=["mistake"]
# observed: That is the largest standardised residual itself. The theoretical quantile needs no
# data, only n.
my_top = smoking.influence()["std_residual"].max()

# %% tags=["mistake"]
# cdf: norm.cdf goes from a point to a share. You need the other direction, norm.ppf.
my_top = norm.cdf(188.5 / 189)

# %% tags=["mistake"]
# whole_one_off: That is the quantile of the share (n - 1) / n. Take only a half off i, to reach the
# middle of the slice.
my_top = norm.ppf(188 / 189)

# %% tags=["mistake"]
# share_rounded: The share was rounded too far: this near to 1, its last digits matter. Let Python
# work it out inside norm.ppf.
my_top = norm.ppf(0.997)

# %% [markdown] tags=["hint"]
# The largest value has $i = n$. Work out its share, which should be just under 1, and pass that to `norm.ppf`.

# %% [markdown] tags=["explanation"]
# It is 2.789<!-- my_top -->: roughly how many standard deviations above the mean the largest value of such a normal sample lies. Without the half, the share would be exactly 1, and its quantile infinite. Some programs use slightly different shares, such as $i/(n + 1)$, and get 2.558<!-- norm.ppf(189 / 190) -->. The picture hardly changes.

# %% [markdown]
# ### Write the Q-Q points function
#
# `my_qq_points` is given a numpy array of any length, in any order. Make it do steps 1 to 3 by hand, without `tk.qq_points`, and return two arrays, both smallest first: the theoretical quantiles, then the values. `return first, second` gives back two things.
#
# `np.arange(1, 4)` counts 1, 2, 3, stopping *before* its second number. `len(values)` is $n$.


# %% tags=["solution"]
# qq_points_function
def my_qq_points(values):
    my_ranks = np.arange(1, len(values) + 1)
    return norm.ppf((my_ranks - 0.5) / len(values)), np.sort(values)


# %% tags=["trials"]
trials = [(np.array([7.0, 2.0, 9.0, 4.0]),), (tk.RRandom(24).rnorm(24, 50, 8).round(1),)]


# %% tags=["accept"]
# weibull: You used i / (n + 1), another valid convention. This notebook uses (i - 0.5) / n.
def my_qq_points(values):
    i = np.arange(1, len(values) + 1)
    return norm.ppf(i / (len(values) + 1)), np.sort(values)


# %% tags=["accept"]
# blom: You used (i - 3/8) / (n + 1/4), another valid convention, which R keeps for small samples.
# This notebook uses (i - 0.5) / n.
def my_qq_points(values):
    i = np.arange(1, len(values) + 1)
    return norm.ppf((i - 3 / 8) / (len(values) + 1 / 4)), np.sort(values)


# %% tags=["accept"]
# as_table: You returned the points as a table of two columns, which does just as well.
def my_qq_points(values):
    i = np.arange(1, len(values) + 1)
    theoretical = norm.ppf((i - 0.5) / len(values))
    return pd.DataFrame({"theoretical": theoretical, "observed": np.sort(values)})


# %% tags=["mistake"]
# no_half: With i / n the largest value gets a share of exactly 1, whose quantile is infinite.
# Take a half off i first.
def my_qq_points(values):
    i = np.arange(1, len(values) + 1)
    return norm.ppf(i / len(values)), np.sort(values)


# %% tags=["mistake"]
# from_zero: Each i is 1 too small. In this formula it runs from 1 to n, and not from 0 as in
# Python.
def my_qq_points(values):
    i = np.arange(len(values))
    return norm.ppf((i - 0.5) / len(values)), np.sort(values)


# %% tags=["mistake"]
# share: You stopped at the share, which lies between 0 and 1. Pass it to norm.ppf.
def my_qq_points(values):
    i = np.arange(1, len(values) + 1)
    return (i - 0.5) / len(values), np.sort(values)


# %% tags=["mistake"]
# unsorted: The quantiles are right, but the values are still in their original order. Return
# np.sort(values).
def my_qq_points(values):
    i = np.arange(1, len(values) + 1)
    return norm.ppf((i - 0.5) / len(values)), values


# %% tags=["mistake"]
# swapped: Both arrays are right, in the wrong order. Return the theoretical one first.
def my_qq_points(values):
    i = np.arange(1, len(values) + 1)
    return np.sort(values), norm.ppf((i - 0.5) / len(values))


# %% tags=["mistake"]
# quantiles_only: Those are the theoretical quantiles. Return the sorted values too, after a
# comma.
def my_qq_points(values):
    i = np.arange(1, len(values) + 1)
    return norm.ppf((i - 0.5) / len(values))


# %% tags=["mistake"]
# borrowed uses=.qq_points: That hands the work to tk.qq_points. Follow the three steps yourself.
def my_qq_points(values):
    return tk.qq_points(values)


# %% tags=["mistake"]
# no_brackets: Only the half was divided by n. Put brackets round i - 0.5.
def my_qq_points(values):
    i = np.arange(1, len(values) + 1)
    return norm.ppf(i - 0.5 / len(values)), np.sort(values)


# %% [markdown] tags=["hint"]
# `np.arange(1, len(values) + 1)` is every $i$ at once. Put it in place of the single $i$ in your last answer.

# %% [markdown] tags=["explanation"]
# The theoretical quantiles depend only on how many values there are. The data enter only through the sorted values. (For 10 values or fewer, `tk.qq_points` follows the statistics language R in using slightly different shares.)

# %% [markdown]
# <!-- slide: Vote: which plot is the odd one out? -->
# Even normal samples stray from the line. So, before you have seen the smoking model's plot, try to find it in a **lineup**, among eleven made from normal errors. Choose the oddest under **Your pick**.
#
# A blind guess is right one time in twelve. If the real plot stands out, that is evidence against normal errors. If not, you have found no reason to doubt them, which is not proof.

# %% tags=["show"]
tk.explore.qq("bwt_grams ~ mother_smokes", births, lineup=True)

# %% [markdown] tags=["description"]
# *Explorer.* Twelve small numbered Q-Q plots. All follow their line in the middle and wander at the ends. Picking a number reveals the real one, and each letter deals a new lineup.

# %% [markdown]
# <!-- slide: Put the residuals on a standard scale -->
# Now draw the real one. Residuals are first put on the standard normal's scale. <!-- show -->A **standardised residual** is a residual divided by the residual standard error $\hat\sigma$ (`.sigma`), with a correction:
#
# <!-- show -->
# $$r_i = \frac{e_i}{\hat\sigma \sqrt{1 - h_i}}$$
#
# <!-- pause -->
# <!-- show -->Each row pulls the fit towards itself, which shrinks its residual, and the square root makes up for that. The strength of the pull is the row's **leverage**, $h_i$.<!-- /show --> Here it is one over the size of the baby's group, so the correction is tiny.

# %%
leverage = smoking.influence()["leverage"]
standardised = smoking.residuals / (smoking.sigma * np.sqrt(1 - leverage))

# %% tags=["claim"]
assert np.allclose(leverage, 1 / births.groupby("mother_smokes")["bwt_grams"].transform("size"))
assert np.sqrt(1 - leverage).min() > 0.99
assert np.allclose(standardised, smoking.influence()["std_residual"])
assert np.allclose(tk.qq_points(standardised).T, my_qq_points(standardised))

# %% [markdown]
# `tk.qq_points` does steps 1 to 3, so only the drawing is left. The line to judge by goes through the lower and upper quartiles, where a few odd values cannot tilt it.

# %%
points = tk.qq_points(standardised)
lower = (norm.ppf(0.25), standardised.quantile(0.25))
upper = (norm.ppf(0.75), standardised.quantile(0.75))

figure, ax = plt.subplots(figsize=(5.5, 4))
ax.plot(points["theoretical"], points["observed"], ".")
ax.axline(lower, upper, color="grey", linestyle="--")
ax.set(xlabel="Theoretical normal quantiles", ylabel="Standardised residuals")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* The sorted standardised residuals against their theoretical quantiles. The points follow the dashed line through the middle, and stray from it towards the ends.

# %% [markdown]
# ## Reading a Q-Q plot
#
# <!-- slide: The smoking model: look at the right-hand end -->
# `tk.qq_plot` draws the same picture from a model, and labels the three most extreme rows.

# %% tags=["show"]
tk.qq_plot(smoking)
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* The same Q-Q plot. The two largest residuals in size are both negative: the rows labelled 4 and 10, at −2.89<!-- standardised[4] --> and −2.85<!-- standardised[10] -->, two very small babies. Row 226<!-- standardised.idxmax() --> is at the top right. Beyond a theoretical quantile of about 1, every point lies below the line.

# %% tags=["claim"]
assert standardised.abs().nlargest(3).index.tolist() == [4, 10, 226]
line = lower[1] + (points["theoretical"] - lower[0]) * (upper[1] - lower[1]) / (upper[0] - lower[0])
gap = points["observed"] - line
assert (gap[points["theoretical"] > 1] < 0).all()
assert gap[points["theoretical"].abs() < 1].abs().max() < 0.2

# %% [markdown]
# ### Below the line
#
# <!-- slide -->
# <!-- show -->At the right-hand end, the points lie *below* the line. What does that say about those residuals, the highest in the sample?<!-- /show --> Answer with one letter, in quotes.

# %% [markdown] tags=["choice", "show"]
# qq_below_the_line
#
# - [ ] They are larger than a normal sample's would be: there are big outliers.
#   > large_outliers: Unusually large values would be higher than the line predicts, so they would
#   > lie above it.
# - [ ] They are negative: the model predicts too much for the heaviest babies.
#   > line_as_zero: Read their height on the vertical axis: these residuals are positive. The line
#   > is not zero, but what a normal sample would give.
# - [ ] They belong to the smokers: that group has a lower mean than the other.
#   > axis_as_covariate: The horizontal axis shows only each residual's rank, not its group, and
#   > both groups' means have already been subtracted.
# - [x] They are smaller than a normal sample's would be: the right tail is short.

# %% [markdown] tags=["hint"]
# Choose one point near the right-hand end. Its height is what we saw. The height of the line there is what a normal distribution would give. Which is further from zero?

# %% [markdown] tags=["explanation"]
# On the right, below the line means *nearer* to zero than expected. On the left it is the other way round: below the line means *further* from zero, a long tail.

# %% [markdown]
# <!-- slide: With 15 truly normal values, how straight is the plot? -->
# <!-- guide: qq -->
# Practise on simulated samples. Predict each picture before you make it.
#
# 1. Press **Right skew**, which stretches the right tail. Which way will the points bend? Then try **Left skew**.
# 2. Press **Long tails**, then **Short tails**. At which end are the points above the line?
# 3. Press **Normal, but small**, and drag **Sample number**. All of these samples are normal. Raise **Sample size n** and do it again.

# %% tags=["show"]
tk.explore.qq()

# %% [markdown] tags=["description"]
# *Explorer.* A histogram and a Q-Q plot of one simulated sample, with sliders for its size, its skew and the length of its tails. The smoking model's residuals can be laid over both.

# %% [markdown]
# <!-- slide: Reading a Q-Q plot -->
# <!-- show -->
# | The points | The distribution |
# |:--|:--|
# | curve upwards, above the line at both ends | is skewed to the right |
# | curve downwards, below the line at both ends | is skewed to the left |
# | start below the line and end above it | has long tails |
# | start above the line and end below it | has short tails |
#
# <!-- pause -->
# <!-- show -->Small normal samples can imitate any of these, which is why the lineup is useful.<!-- /show --> With as many rows as ours, a mild departure has little effect on the coefficients' intervals anyway. It matters more for predicting one new baby's weight, which depends on a single error.

# %% [markdown]
# ## Linearity and constant variance come first
#
# <!-- slide: The Q-Q plot looks fine. Is the model? -->
# Normality is usually the least important of the four assumptions. Go back to the additive model of the trees. `tk.plot_diagnostics` draws numbered plots: 1 shows the residuals against the fitted values, and 2 is the Q-Q plot.

# %% tags=["show"]
trees = tk.load("trees")
additive = tk.lm("Volume ~ Girth + Height", data=trees)
tk.plot_diagnostics(additive, which=(1, 2))

# %% [markdown] tags=["description"]
# *Figure.* On the left, the residuals form a U: positive for the smallest trees, mostly negative in the middle and mostly positive for the largest. On the right, the Q-Q plot is fairly straight.

# %% tags=["claim"]
assert tk.qq_points(additive.residuals).corr().iloc[0, 1] > 0.98
positive = additive.residuals[additive.fitted.sort_values().index].to_numpy() > 0
assert positive[:3].all() and positive[3:-6].mean() < 0.4 and positive[-6:].mean() > 0.6

# %% [markdown]
# <!-- slide: Linearity and constant variance come first
# Plot the residuals against the fitted values, and hope for a level band. -->
# The Q-Q plot looks normal, yet the model is plainly wrong. Sorting the residuals threw away which tree each came from.
#
# So begin with plot 1, and hope for a level band. <!-- pause --><!-- show -->**Non-linearity** shows as a curve: the model's shape is wrong, so its predictions are too high in some places and too low in others.<!-- /show --> <!-- pause --><!-- show -->**Non-constant variance** often shows as a funnel, a band that widens from one end to the other, and means that the standard errors may mislead.<!-- /show --> [Notebook 09](09_when_checks_fail.ipynb) has the remedies for both.
#
# The smoking model gives each group its own mean, so its shape cannot be wrong. Its spreads are similar: standard deviations of 753<!-- births.groupby("mother_smokes")["bwt_grams"].std()["No"] --> g for non-smokers and 660<!-- births.groupby("mother_smokes")["bwt_grams"].std()["Yes"] --> g for smokers. None of these plots can establish independence, which depends on how the data were collected: twins, say, would not be independent.
#
# ### Let the model bend
#
# Add the square of `Girth` to the additive trees model, as a third covariate. In a formula, arithmetic goes inside `I(...)`: the square of `x` is `I(x**2)`. (There, but not in ordinary Python, `I(x^2)` works too.) Give the fitted model, and then draw its plot 1 in a new cell.

# %% tags=["solution"]
# residuals_add_a_square
my_curved = tk.lm("Volume ~ Girth + I(Girth^2) + Height", data=trees)

# %% tags=["mistake"]
# no_I: That fits just as the additive model does, so it has no square in it. Without I(...),
# Girth^2 means just Girth; and Girth * 2 only doubles it.
my_curved = tk.lm("Volume ~ Girth + Girth^2 + Height", data=trees)

# %% tags=["mistake"]
# square_only: You replaced Girth by its square. Keep Girth as well.
my_curved = tk.lm("Volume ~ I(Girth^2) + Height", data=trees)

# %% tags=["mistake"]
# height_squared: You squared Height. It is the square of Girth that is wanted.
my_curved = tk.lm("Volume ~ Girth + Height + I(Height^2)", data=trees)

# %% tags=["mistake"]
# product: Girth * Height adds the product of two different columns. The new term is Girth times
# itself.
my_curved = tk.lm("Volume ~ Girth * Height", data=trees)

# %% [markdown] tags=["hint"]
# Copy the line that made `additive`, and add one more term to its formula with `+`. Afterwards, try `tk.plot_diagnostics(my_curved, which=1)`.

# %% [markdown] tags=["explanation"]
# The U goes, and the residual standard error falls from 3.88<!-- additive.sigma --> to 2.62<!-- my_curved.sigma --> cubic feet. This is still a linear model, because it is still a sum of coefficients times columns. The larger trees do still have the larger residuals.

# %% tags=["claim"]
for fit, curved in [(additive, True), (my_curved, False)]:
    bend = tk.lm("e ~ f + I(f^2)", pd.DataFrame({"e": fit.residuals, "f": fit.fitted}))
    assert (bend.coef_table["p_value"].iloc[2] < 0.05) == curved
assert my_curved.residuals.abs().corr(my_curved.fitted) > 0.3

# %% [markdown]
# <!-- slide: With logs, the U has gone -->
# Logs are another remedy. Plot 3, the **scale-location** plot, is made for judging spread. It shows the square root of each standardised residual's *size*, so a variance that grows with the fitted value appears as a rising trend.

# %% tags=["show"]
logged = tk.lm("log(Volume) ~ log(Girth) + log(Height)", data=trees)
tk.plot_diagnostics(logged, which=(1, 3))

# %% [markdown] tags=["description"]
# *Figure.* The log model's residuals scatter around zero with no clear curve. Its scale-location plot has a hump in the middle, but no steady rise.

# %% tags=["claim"]
size = logged.influence()["std_residual"].abs() ** 0.5
left_over = pd.DataFrame({"e": logged.residuals, "size": size, "f": logged.fitted})
assert tk.lm("e ~ f + I(f^2)", left_over).f_p_value > 0.5
assert tk.lm("size ~ f", left_over).f_p_value > 0.1
hump = tk.lm("size ~ f + I(f^2)", left_over).coef_table["t_value"].iloc[2]
assert hump < 0

draws, bends = tk.RRandom(1), []
for _ in range(500):
    size = tk.ols(logged.X, draws.rnorm(len(trees))).influence()["std_residual"].abs() ** 0.5
    bends.append(tk.ols(np.vander(logged.fitted, 3), size).coef_table["t_value"].iloc[0])
assert 0.07 < np.mean(np.abs(bends) >= abs(hump)) < 0.13

# %% [markdown]
# These plots give no reason to change the log model. The U has gone, and there is no sign that the variance grows with the size of the tree. The hump says that a few middle-sized trees have the largest residuals, but a smooth curve through so few points wanders: with errors of constant variance, about one sample in ten shows as clear a bend, up or down. Act on a clear trend, and not on every bend.

# %% [markdown]
# ## Leverage and influence
#
# <!-- slide: Can one row change the answer? -->
# Can one row change the answer? <!-- show -->Its leverage is high when its covariates are far from those of the other rows.<!-- /show --> <!-- pause --><!-- show -->**Cook's distance** combines the leverage $h_i$ with the standardised residual $r_i$, to measure how far the fitted values would move without the row:
#
# <!-- show -->
# $$D_i = \frac{r_i^2}{p} \cdot \frac{h_i}{1 - h_i}$$
#
# Here $p$ is no p-value, but the number of coefficients, intercept included. Take the largest tree, labelled 30, under the additive model.

# %%
largest = 30
tree_leverage = additive.influence()["leverage"]
print(f"residual: {additive.residuals[largest]:.3f}   leverage: {tree_leverage[largest]:.4f}")
print(f"residual standard error: {additive.sigma:.3f}")

# %% [markdown]
# ### Cook's distance by hand
#
# From these numbers, work out the tree's standardised residual, and then its Cook's distance. Give the distance, as one number.

# %% tags=["solution"]
# influence_cooks_distance
my_h = tree_leverage[largest]
my_r = additive.residuals[largest] / (additive.sigma * np.sqrt(1 - my_h))
my_cooks = my_r**2 / 3 * my_h / (1 - my_h)

# %% tags=["mistake"]
# no_intercept: That is the distance with p = 2. p counts every coefficient, and the intercept is
# one.
my_h = tree_leverage[largest]
my_r = additive.residuals[largest] / (additive.sigma * np.sqrt(1 - my_h))
my_cooks = my_r**2 / 2 * my_h / (1 - my_h)

# %% tags=["mistake"]
# sigma_only: One division by 1 - h is missing. Standardise by sigma and by the square root of
# 1 - h; then, in D, divide h by 1 - h too.
my_h = tree_leverage[largest]
my_r = additive.residuals[largest] / additive.sigma
my_cooks = my_r**2 / 3 * my_h / (1 - my_h)

# %% tags=["mistake"]
# not_squared: Square the standardised residual first.
my_h = tree_leverage[largest]
my_r = additive.residuals[largest] / (additive.sigma * np.sqrt(1 - my_h))
my_cooks = my_r / 3 * my_h / (1 - my_h)

# %% tags=["mistake"]
# std_residual: That is the standardised residual, r. Now put it into the formula for D.
my_cooks = additive.residuals[largest] / (additive.sigma * np.sqrt(1 - tree_leverage[largest]))

# %% tags=["mistake"]
# raw_residual: You used the residual itself. Standardise it first.
my_cooks = additive.residuals[largest] ** 2 / 3 * my_h / (1 - my_h)

# %% tags=["mistake"]
# no_square_root: When you standardise, 1 - h goes under a square root.
my_cooks = (
    (additive.residuals[largest] / (additive.sigma * (1 - my_h))) ** 2 / 3 * my_h / (1 - my_h)
)

# %% tags=["mistake"]
# no_p: You have not divided by p, the number of coefficients.
my_cooks = my_r**2 * my_h / (1 - my_h)

# %% tags=["mistake"]
# rows_for_p: You divided by the number of trees. p counts the coefficients.
my_cooks = my_r**2 / 31 * my_h / (1 - my_h)

# %% tags=["mistake"]
# leverage_fraction: Check the second fraction: h is divided by the whole of 1 - h, in brackets.
my_cooks = my_r**2 / 3 * my_h / 1 - my_h

# %% tags=["mistake"]
# leverage_fraction
my_cooks = my_r**2 / 3 * (1 - my_h) / my_h

# %% tags=["mistake"]
# root_multiplied: When you standardise, the square root belongs below the line. Put brackets round
# all that you divide by.
my_cooks = (my_r * (1 - my_h)) ** 2 / 3 * my_h / (1 - my_h)

# %% [markdown] tags=["hint"]
# First standardise the residual: divide it by $\hat\sigma\sqrt{1 - h}$. When you count the coefficients, include the intercept.

# %% [markdown] tags=["explanation"]
# The standardised residual is 2.49<!-- my_r -->, and Cook's distance is 0.605<!-- my_cooks -->. The column `cooks_distance` of `additive.influence()` has the same number, 0.605<!-- additive.influence()["cooks_distance"][largest] -->, along with every other tree's.

# %% tags=["claim"]
assert additive.influence().query("cooks_distance > 0.5").index.tolist() == [largest]
assert trees["Volume"].idxmax() == largest

# %% [markdown]
# <!-- slide: Which tilts the line more: a huge residual, or a point far out? -->
# <!-- guide: influence -->
# A common rule is to look into any distance above 0.5<!-- given -->, or far above the rest. The explorer moves the largest tree, in a model with girth alone. Which will tilt the line most: **Outlier in the middle**, **Far out, on the line** or **Far out, off the line**? Press each. Then drag the point: does moving it up or down change its leverage?

# %% tags=["show"]
tk.explore.influence()

# %% [markdown] tags=["description"]
# *Explorer.* Volume against girth, with one tree marked, and the fitted line with and without it. Any point can be dragged. A second panel places every tree by its leverage and standardised residual.

# %% [markdown]
# <!-- slide: Influence is no reason to delete a row -->
# Only a point that is both far out and off the line swings it round. Leverage depends on the covariates alone, so moving up or down leaves it unchanged.
#
# Influence is no reason to delete a row. <!-- show -->Check that it was recorded correctly, and then question the model.<!-- /show --> Under the log model the largest tree's Cook's distance is only 0.002<!-- logged.influence()["cooks_distance"][largest] -->, so the fault seems to lie in the additive model.
#
# To find influential rows in any model, draw plot 4, which shows every row's Cook's distance.

# %% tags=["show"]
tk.plot_diagnostics(additive, which=4)

# %% [markdown] tags=["description"]
# *Figure.* A spike for each tree's Cook's distance. The last, labelled 30<!-- largest -->, is more than three times as tall as any other.

# %% tags=["claim"]
first, second = additive.influence()["cooks_distance"].nlargest(2)
assert first > 3 * second

# %% [markdown]
# ### With and without
#
# Cook's distance says that the largest tree matters, but not what it does to any one coefficient. Fit `Volume ~ Girth + Height` again without that tree. What is the `Girth` coefficient now? Give one number. `trees.drop(index=5)` is a copy of the table without the row labelled 5.

# %% tags=["solution"]
# influence_refit
my_slope = tk.lm("Volume ~ Girth + Height", data=trees.drop(index=largest)).coef["Girth"]

# %% tags=["mistake"]
# nothing_dropped: That is the slope with every tree. drop gives a new table and leaves trees as
# it was, so pass the new one to tk.lm.
trees.drop(index=largest)
my_slope = tk.lm("Volume ~ Girth + Height", data=trees).coef["Girth"]

# %% tags=["mistake"]
# girth_only: That is the explorer's model, with Girth alone. Include Height.
my_slope = tk.lm("Volume ~ Girth", data=trees.drop(index=largest)).coef["Girth"]

# %% tags=["mistake"]
# example_row: Row 5 was only an example. Drop the row with the largest Cook's distance.
my_slope = tk.lm("Volume ~ Girth + Height", data=trees.drop(index=5)).coef["Girth"]

# %% tags=["mistake"]
# the_change: That is how much the slope changes. Give the new slope itself.
my_fit = tk.lm("Volume ~ Girth + Height", data=trees.drop(index=largest))
my_slope = additive.coef["Girth"] - my_fit.coef["Girth"]

# %% tags=["mistake"]
# neighbour: You dropped row 29. Use the label as the plot shows it: it needs no adjusting.
my_slope = tk.lm("Volume ~ Girth + Height", data=trees.drop(index=29)).coef["Girth"]

# %% tags=["mistake"]
# height_slope: Right model, wrong row: that is the slope of Height.
my_slope = tk.lm("Volume ~ Girth + Height", data=trees.drop(index=largest)).coef["Height"]

# %% [markdown] tags=["hint"]
# Read the row's label from the tallest spike in plot 4. Pass the shortened table to `tk.lm` as its `data`, and take `.coef["Girth"]`.

# %% [markdown] tags=["explanation"]
# One tree moves the slope from 4.708<!-- additive.coef["Girth"] --> to 4.477<!-- my_slope -->, nearly a whole standard error.

# %% tags=["claim"]
assert 0.8 < (additive.coef["Girth"] - my_slope) / additive.coef_table["std_error"]["Girth"] < 1

# %% [markdown]
# ## A band around the Q-Q plot (optional)
#
# Some programs draw a 95% band on a Q-Q plot. How often would a truly normal sample leave it? You can follow the answer without following all the code. Draw 2,000 samples the size of ours, one in each row. `zscore` gives each a mean of 0 and a standard deviation of 1, and `axis=1` means "along each row".

# %%
from scipy.stats import zscore

draws = tk.RRandom(3).rnorm(2000 * 189).reshape(2000, 189)
samples = np.sort(zscore(draws, axis=1), axis=1)

# %% [markdown]
# The first column holds every sample's smallest value, the second its next smallest, and so on. A **pointwise** band takes the middle 95% of each column. Guess how many samples leave it somewhere. (`|` means "or".)

# %%
low, high = np.quantile(samples, [0.025, 0.975], axis=0)
outside = (samples < low) | (samples > high)
print(f"{outside.any(axis=1).mean():.0%} of normal samples leave the pointwise band")

# %% [markdown]
# About four in five: each point stays inside 95% of the time, but a sample has 189 chances to stray.
#
# A fair band is **simultaneous**: it holds the *whole* plot 95% of the time. Measure how far each sample's worst point strays, in standard deviations of its column, and widen the band until only 5% go further.

# %%
centre, spread = samples.mean(axis=0), samples.std(axis=0)
worst = (np.abs(samples - centre) / spread).max(axis=1)
margin = np.quantile(worst, 0.95) * spread

figure, ax = plt.subplots(figsize=(5.5, 4))
ax.fill_between(points["theoretical"], centre - margin, centre + margin, color="silver")
ax.plot(points["theoretical"], zscore(points["observed"]), ".", markersize=4)
ax.set(xlabel="Theoretical normal quantiles", ylabel="Standardised residuals")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* The smoking model's Q-Q plot in a grey simultaneous band, which is narrow in the middle and flares at both ends. Every point is inside, so the short upper tail could well be chance.

# %% tags=["claim"]
assert 0.75 < outside.any(axis=1).mean() < 0.85
assert (np.abs(zscore(points["observed"]) - centre) / margin).max() < 1

# %% [markdown]
# ## In your own words
#
# A report on the additive trees model says: "The Q-Q plot is close to a straight line, so the model's assumptions hold." In three or four sentences, say what is wrong with this argument, and what you would do instead.

# %% [markdown] tags=["written"]
# *Double-click here, press Enter, and write your answer.*

# %% [markdown] tags=["model-answer"]
# A Q-Q plot asks only whether the residuals, taken all together, look normal. It does not check linearity, constant variance or independence. Against the fitted values these residuals form a U, so the model tends to predict too little for the smallest and largest trees. I would mend that first, for instance by taking logs, and then check the new model for linearity, constant variance and normality, in that order.

# %% [markdown]
# ## Recap
#
# <!-- slide -->
# <!-- show -->
# - The assumptions are about the errors, not about $y$. Residuals are our view of them.
# - Check linearity first, then constant variance, and normality last.
# - Normal samples wobble too. A lineup or a simultaneous band shows by how much.
# - Cook's distance finds the rows with most influence on a fit.
#
# When a check fails, turn to [09 · When the checks fail](09_when_checks_fail.ipynb). Next, [04 · Gradient descent](04_gradient_descent.ipynb) shows one way for a computer to find the coefficients. If your course leaves out descent, go to [05 · The matrix form](05_matrix_form.ipynb).
