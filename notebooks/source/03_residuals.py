# %% [markdown]
# # 03 · Residuals
#
# `tk.lm` will fit a model to any data, and print standard errors and p-values whether the model suits them or not. The summary cannot tell you when to distrust it. The residuals can: they are everything that the model failed to explain, and if the model is right they should look like plain noise.
#
# **Goals.** By the end you can
#
# - say what a linear model assumes, and about what;
# - build a normal Q-Q plot by hand, and read one;
# - tell a real departure from a chance wobble;
# - check a model's shape and spread before its normality.
#
# **Builds on.** The trees model from [01 · Multiple regression](01_multiple_regression.ipynb) and the smoking model from [02 · Categorical covariates](02_categorical_covariates.ipynb).
#
# **Time.** About 55 minutes, and 20 minutes more for the optional sections.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from scipy.stats import norm, zscore

import teachkit as tk

sns.set_theme(style="whitegrid", palette="colorblind")

# %% [markdown]
# ## What the model leaves over
#
# A linear model says that each $y$ is a mean, set by the covariates, plus an **error** $\varepsilon$. Its standard errors and p-values rest on four assumptions. The errors
#
# 1. average zero at every value of the covariates, so that the model has the right **shape**;
# 2. have the same **spread** everywhere;
# 3. are **independent** of one another;
# 4. follow a **normal** distribution, the symmetric bell curve.
#
# We never see the errors, because we never know the true coefficients. What we have are their stand-ins, the **residuals**:
#
# $$e_i = y_i - \hat{y}_i = \text{observed} - \text{fitted}.$$
#
# Let us fit the smoking model again, preparing only the two columns that it needs.

# %%
births = tk.load("birthwt").rename(columns={"smoke": "mother_smokes", "bwt": "bwt_grams"})
births["mother_smokes"] = births["mother_smokes"].map({0: "No", 1: "Yes"})
smoking = tk.lm("bwt_grams ~ mother_smokes", data=births)
smoking.coef.round(2)

# %% [markdown]
# ### One residual
#
# The baby in the first row weighed 2523<!-- births["bwt_grams"].iloc[0] --> g, and the mother did not smoke. Use the coefficients above to work out this baby's residual. Give one number, in grams, with its sign.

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

# %% [markdown] tags=["hint"]
# First find the fitted value. For a non-smoker the dummy `mother_smokesYes` is 0, so only one coefficient is left.

# %% [markdown] tags=["explanation"]
# The residual is −532.7<!-- my_residual --> g. It is negative because the baby was lighter than the model expected.

# %% [markdown]
# Subtracting one column from another does this for all 189<!-- smoking.nobs --> babies. `np.allclose` asks whether two sets of numbers agree, apart from rounding, and confirms that the model already keeps them as `.residuals`.

# %%
residuals = births["bwt_grams"] - smoking.fitted
np.allclose(residuals, smoking.residuals)

# %% [markdown]
# A *quantile* is the value below which a given share of the data falls. Here are the minimum, the three quartiles and the maximum: the five numbers under "Residuals" in the model's summary.

# %%
residuals.quantile([0, 0.25, 0.5, 0.75, 1]).round(1)

# %% [markdown]
# The median, 34.3 g, is near zero. The quartiles, −475.9 and 545.1, are about equally far from it, and so are the extremes, −2062.9 and 1934.3. So the residuals are roughly symmetric. (Their *mean* is exactly zero, but that proves nothing: least squares makes it so in any model with an intercept.)
#
# A histogram shows more of the shape.

# %%
fig, ax = plt.subplots(figsize=(6, 3.4))
sns.histplot(residuals, bins=10, ax=ax)
ax.set(
    xlabel="Residual birth weight (g)", ylabel="Number of babies", xticks=range(-2000, 2001, 1000)
)
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* A histogram of the residuals in 10 bins. It has one broad hump, centred near zero. On the left it tapers gradually. On the right it drops abruptly, and the last two bins hold only two babies each.

# %% [markdown]
# **Remember.** A residual is observed minus fitted, and it is our only view of the error.

# %% [markdown]
# ## The errors, not y
#
# Why draw the residuals, and not the birth weights themselves? A small simulation gives the reason. We make two groups whose means are 6 apart, and add perfectly normal errors, so that every assumption holds. `tk.RRandom` is a repeatable source of random numbers, and `np.repeat` gives 200 zeros and then 200 ones.

# %%
group = np.repeat([0, 1], 200)
made_up = pd.DataFrame({"group": group, "y": 6 * group + tk.RRandom(1).rnorm(400)})
two_groups = tk.lm("y ~ group", data=made_up)

# %% [markdown]
# Picture the histogram of `y` before you look. `plt.subplots(1, 2)` makes two panels side by side.

# %%
fig, (left, right) = plt.subplots(1, 2, figsize=(9, 3), layout="constrained")
sns.histplot(made_up["y"], bins=25, ax=left)
sns.histplot(two_groups.residuals, bins=12, ax=right)
left.set(title="The response", xlabel="y (no units)")
right.set(title="The residuals", xlabel="Residual (no units)")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Two histograms. The response has two separate humps, at 0 and at 6, and looks nothing like a bell. The residuals of the same data form a single bell around zero.

# %% [markdown]
# The response mixes the covariates' effects with the errors, so it can have almost any shape. Only when the model has taken those effects out can we see the errors.
#
# ### A skewed response
#
# You plan to predict house prices from floor area. A histogram of the prices has a long tail to the right. What does that tell you about the normality assumption?

# %% [markdown] tags=["choice"]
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
# The long tail may come from the floor areas, from the errors or from both. The residuals will show which. The model assumes nothing about the distribution of the covariates.

# %% [markdown]
# **Remember.** It is the errors that are assumed to be normal, not $y$ and not the covariates.

# %% [markdown]
# ## A Q-Q plot by hand
#
# A histogram changes with its bins, and its tails, which matter most, are the hardest part to see. A **normal Q-Q plot** (quantile against quantile) needs no bins. It compares each value with where it would be expected to fall in a normal sample:
#
# 1. Sort the $n$ values, smallest first.
# 2. Cut the range from 0 to 1 into $n$ equal slices, and give the $i$-th value the middle of the $i$-th slice: $p_i = (i - \tfrac{1}{2})/n$, for $i = 1, \dots, n$.
# 3. Find the point with that share below it in the *standard* normal distribution, whose mean is 0 and standard deviation 1. This is the **theoretical quantile**.
# 4. Plot the sorted values against the theoretical quantiles. Normal values lie near a straight line.
#
# `norm.ppf` does step 3. For instance, here are the points with 2.5%<!-- given -->, half and 97.5%<!-- given --> of the distribution below them.

# %%
norm.ppf([0.025, 0.5, 0.975]).round(2)

# %% [markdown]
# ### The top quantile
#
# There are 189<!-- smoking.nobs --> residuals. What is the theoretical quantile of the largest? Give one number.

# %% tags=["solution"]
# qq_top_quantile
my_top = norm.ppf((189 - 0.5) / 189)

# %% tags=["mistake"]
# no_half: With i / n the largest value gets a share of exactly 1, whose quantile is infinite.
# Take a half off i first.
my_top = norm.ppf(189 / 189)

# %% tags=["mistake"]
# from_zero: You counted i from 0, as Python does. In this formula it runs from 1 to n.
my_top = norm.ppf((188 - 0.5) / 189)

# %% tags=["mistake"]
# no_brackets: norm.ppf gives nan, 'not a number', unless the share is between 0 and 1. Put
# brackets round i - 0.5 before you divide by n.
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


# %% [markdown] tags=["hint"]
# The largest value has $i = n$. Work out its $p_i$, which should be just under 1, and pass that to `norm.ppf`.

# %% [markdown] tags=["explanation"]
# It is 2.789<!-- my_top -->: roughly how many standard deviations above the mean the largest value of such a normal sample lies. Without the half, the share would be exactly 1, and its quantile infinite. Some programs use slightly different shares, such as $i/(n + 1)$, and get 2.558<!-- norm.ppf(189 / 190) -->. The picture hardly changes.

# %% [markdown]
# ### Write the Q-Q points function
#
# Complete `my_qq_points`. It is given a numpy array of values in any order. It should return two arrays of the same length, both smallest first: the theoretical quantiles, and then the values themselves. Write `return first, second` to give back two things.
#
# You will want `np.sort(values)`, and `np.arange`, which counts up to but *not including* its second number: `np.arange(1, 4)` is 1, 2, 3. Arithmetic and `norm.ppf` both act on a whole array at once. The checker tries samples of several sizes.


# %% tags=["solution"]
# qq_points_function
def my_qq_points(values):
    my_ranks = np.arange(1, len(values) + 1)
    return norm.ppf((my_ranks - 0.5) / len(values)), np.sort(values)


# %% tags=["trials"]
trials = [(np.array([7.0, 2.0, 9.0, 4.0]),), (tk.RRandom(24).rnorm(24, 50, 8).round(1),)]


# %% tags=["mistake"]
# no_half: With i / n the largest value gets a share of exactly 1, whose quantile is infinite.
# Take a half off i first.
def my_qq_points(values):
    i = np.arange(1, len(values) + 1)
    return norm.ppf(i / len(values)), np.sort(values)


# %% tags=["mistake"]
# from_zero: You counted i from 0, as Python does. In this formula it runs from 1 to n.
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
# as_table: You returned the points as a table of two columns, as tk.qq_points does.
def my_qq_points(values):
    return tk.qq_points(values)


# %% [markdown] tags=["hint"]
# `np.arange(1, len(values) + 1)` is every $i$ at once. Put it in place of the single $i$ in your last answer.

# %% [markdown] tags=["explanation"]
# The theoretical quantiles depend only on how many values there are. All the information in the data is in the sorted values.

# %% [markdown]
# Before we plot our residuals, we put them on the normal distribution's scale. A **standardised residual** is a residual divided by its own estimated standard deviation:
#
# $$r_i = \frac{e_i}{\hat\sigma \sqrt{1 - h_i}}.$$
#
# $\hat\sigma$ is the residual standard error. The **leverage** $h_i$ measures how strongly row $i$ pulls the fit towards itself, which makes its residual vary a little less than its error does. Here it is just one over the size of the baby's group. `.influence()` gives a table that includes it.

# %%
leverage = smoking.influence()["leverage"]
standardised = residuals / (smoking.sigma * np.sqrt(1 - leverage))

# %% [markdown]
# Now steps 1 to 3, checked against teachkit's `tk.qq_points`. (For 10 values or fewer it follows R, the statistics language, in using slightly different shares.)

# %%
n = len(standardised)
observed = np.sort(standardised)
theoretical = norm.ppf((np.arange(1, n + 1) - 0.5) / n)

points = tk.qq_points(standardised)
np.allclose(points["theoretical"], theoretical), np.allclose(points["observed"], observed)

# %% [markdown]
# For step 4 we also want a line to judge by. It goes through the lower and upper quartiles, so that it follows the middle of the data and a few odd values cannot tilt it. `axline` draws the line through two points.

# %%
normal_low, normal_high = norm.ppf([0.25, 0.75])
our_low, our_high = np.quantile(observed, [0.25, 0.75])

fig, ax = plt.subplots(figsize=(5.5, 4))
ax.plot(theoretical, observed, ".")
ax.axline((normal_low, our_low), (normal_high, our_high), color="grey", linestyle="--")
ax.set(xlabel="Theoretical normal quantiles", ylabel="Standardised residuals")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* The sorted standardised residuals against their theoretical quantiles. The points climb from lower left to upper right and stay close to the dashed line, straying a little only near the two ends.

# %% [markdown]
# **Remember.** A Q-Q plot sets the sorted values against normal quantiles, and normal values fall near a straight line.

# %% [markdown]
# ## Reading a Q-Q plot
#
# `tk.qq_plot` draws the same picture from a model, as R's `plot(fit, which = 2)` does. It also marks the three most extreme points with their row labels.

# %%
fig, ax = plt.subplots(figsize=(9, 4.2))
tk.qq_plot(smoking, ax=ax)
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* The same Q-Q plot, with rows 4 and 10 labelled at the bottom left and row 226<!-- standardised.idxmax() --> at the top right. The middle follows the line. At the far left the points dip slightly below it, and beyond a theoretical quantile of about 1 they lie below it too.

# %% [markdown]
# ### Below the line
#
# At the right-hand end, the points lie *below* the line. What does that say about those residuals, the highest in the sample?

# %% [markdown] tags=["choice"]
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
# Who are the three labelled babies? `.abs().nlargest(3)` finds the three values furthest from zero, `.index` gives their row labels, and `.loc` picks out those rows. `.assign` adds a column to what is shown.

# %%
extreme = standardised.abs().nlargest(3).index
births.loc[extreme, ["mother_smokes", "bwt_grams"]].assign(standardised=standardised.round(2))

# %% [markdown]
# The two residuals that are largest in size, −2.89 and −2.85 once standardised, are both negative: two very small babies. Neither is startling among so many births. Taken together, the residuals are close to normal, with a slightly short upper tail.
#
# Reading these plots takes practice, and the explorer gives you as much as you like. Predict each picture before you make it.
#
# 1. Drag **Skew** to the right. Which way will the points bend? Then try the left.
# 2. Press **Long tails**, then **Short tails**. At which end are the points above the line?
# 3. Press **Normal, but small**, and drag **Sample number**. Every one of these samples is truly normal. Then raise **Sample size n** and do it again.
# 4. Tick **Show the model's residuals**, and look for settings that imitate them.

# %%
tk.explore.qq()

# %% [markdown] tags=["description"]
# *Explorer.* A histogram and a Q-Q plot of the same simulated sample, side by side, with sliders for its size, its skew and the length of its tails. A sentence names the pattern. The smoking model's residuals can be laid over both in orange.

# %% [markdown]
# The patterns to know are these.
#
# | The points | The distribution |
# |---|---|
# | curve upwards, above the line at both ends | skewed to the right |
# | curve downwards, below the line at both ends | skewed to the left |
# | start below the line and end above it | long tails: more extreme values than normal |
# | start above the line and end below it | short tails |
#
# Small normal samples can imitate any of them. So is our plot's slight downward curve real, or chance? A **lineup** puts that to the test. One of the twelve plots below is ours, and the rest come from truly normal errors. Choose the oddest under **Your pick**. You have already studied the real one, so for a fair test ask a friend who has not.

# %%
tk.explore.qq("bwt_grams ~ mother_smokes", births, lineup=True)

# %% [markdown] tags=["description"]
# *Explorer.* Twelve small numbered Q-Q plots, one real and eleven simulated. All follow their line in the middle and wander at the ends. Picking a number reveals which is real, and each lettered lineup deals a new set.

# %% [markdown]
# If the real plot does not stand out, it gives you no reason to doubt normality. That is not proof that the errors are normal, but we do not need proof. With this many rows, a mild departure has little effect on the coefficients' p-values. It matters more if you want a range for one new baby's weight, which depends on a single error.
#
# **Remember.** Every Q-Q plot wobbles at its ends, so judge yours against what normal samples of the same size do.

# %% [markdown]
# ## Shape and spread come first
#
# A good Q-Q plot checks just one of the four assumptions, and usually the least important. Go back to the trees, and the model that adds a girth effect to a height effect. `tk.plot_diagnostics` draws R's numbered diagnostic plots. Number 2 is the Q-Q plot, and number 1 shows the residuals against the fitted values.

# %%
trees = tk.load("trees")
additive = tk.lm("Volume ~ Girth + Height", data=trees)
tk.plot_diagnostics(additive, which=(2, 1))

# %% [markdown] tags=["description"]
# *Figure.* On the left, the Q-Q plot of the additive trees model is fairly straight. On the right, its residuals against the fitted volumes, in cubic feet, form a U, traced by a smooth curve: positive for the smallest trees, mostly negative in the middle and positive again for the largest.

# %% [markdown]
# The Q-Q plot looks normal, and the model is plainly wrong. It predicts too little for small and large trees, and too much for those between. The Q-Q plot cannot see this, because sorting the residuals throws away which tree each came from.
#
# So begin with residuals against fitted values, and hope for a level band with no pattern. A **curve** means that the shape is wrong, and then so are the predictions. A **funnel** means that the spread changes, and then the standard errors are wrong.
#
# ### Let the model bend
#
# Keep `Volume` as the response, keep both covariates, and add the square of `Girth` as a third. In a formula, arithmetic goes inside `I(...)`: the square of a column `x` is `I(x^2)` or `I(x**2)`. Give the fitted model, and then look at its residuals in a new cell.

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
# no_height: The square is right, but Height has gone. Keep it in the model.
my_curved = tk.lm("Volume ~ Girth + I(Girth^2)", data=trees)

# %% tags=["mistake"]
# logs: Logs are a good cure too, but this exercise keeps Volume as it is and adds a squared term.
my_curved = tk.lm("log(Volume) ~ log(Girth) + log(Height)", data=trees)

# %% [markdown] tags=["hint"]
# Copy the line that made `additive`, and add one more term to its formula with `+`. Afterwards, try `tk.plot_diagnostics(my_curved, which=1)`.

# %% [markdown] tags=["explanation"]
# The U goes, and the residual standard error falls from 3.88<!-- additive.sigma --> to 2.62<!-- my_curved.sigma --> cubic feet. This is still a linear model, because it is still a sum of coefficients times columns. The larger trees do still have the larger residuals.

# %% [markdown]
# The log model deals with shape and spread together. Plot number 3, the *scale-location* plot, is made for judging spread: it shows the square root of the *size* of each standardised residual, whatever its sign, so a funnel appears as a rising trend.

# %%
logged = tk.lm("log(Volume) ~ log(Girth) + log(Height)", data=trees)
tk.plot_diagnostics(logged, which=(1, 3))

# %% [markdown] tags=["description"]
# *Figure.* For the log model, the residuals against the fitted values scatter around zero with no U. The scale-location plot beside it has a hump in the middle, where most of the trees are, but no steady rise.

# %% [markdown]
# And the smoking model? It has only two fitted values, one for each group, so its shape cannot be wrong. To check the spread, use `groupby` to compare the groups' standard deviations.

# %%
residuals.groupby(births["mother_smokes"]).std().round()

# %% [markdown]
# They are 753 g and 660 g, near enough alike. That leaves independence, which none of these plots can establish. It depends on how the data were collected: twins, say, would not be independent.
#
# **Remember.** Check the shape first, then the spread, and normality last.

# %% [markdown]
# ## A band around the Q-Q plot (optional)
#
# Some programs draw a 95% band on a Q-Q plot. It is tempting to worry whenever a point falls outside. How often would that happen if the errors really were normal?
#
# Let us find out, with 2,000 normal samples the size of ours, one in each row of a table. `zscore` gives each sample mean 0 and standard deviation 1, and `axis=1` means "along each row".

# %%
draws = tk.RRandom(3).rnorm(2000 * n).reshape(2000, n)
samples = np.sort(zscore(draws, axis=1), axis=1)


# %% [markdown]
# The first column now holds every sample's smallest value, the second its next smallest, and so on. A **pointwise** band takes the middle 95% of each column. Guess what share of the samples leave it somewhere. (`|` means "or".)


# %%
def share_outside(band):
    low, high = band
    return ((samples < low) | (samples > high)).any(axis=1).mean()


pointwise = np.quantile(samples, [0.025, 0.975], axis=0)
print(f"{share_outside(pointwise):.0%} of normal samples leave the pointwise band")

# %% [markdown]
# About four in five. Each point stays inside 95% of the time, but a sample has 189<!-- n --> chances to stray.
#
# A **simultaneous** band holds the *whole* plot 95% of the time. To make one, measure how far each sample's worst point strays, in standard deviations of its column, and widen the band until only 5% of the samples go further.

# %%
centre, spread = samples.mean(axis=0), samples.std(axis=0)
worst = (np.abs(samples - centre) / spread).max(axis=1)
margin = np.quantile(worst, 0.95) * spread
simultaneous = [centre - margin, centre + margin]
print(f"{share_outside(simultaneous):.0%} of normal samples leave the simultaneous band")

# %% [markdown]
# That is 5% by design, and this is the band to draw. We scale our residuals as we did the samples.

# %%
ours = np.sort(zscore(observed))

fig, ax = plt.subplots(figsize=(5.5, 4))
ax.fill_between(theoretical, centre - margin, centre + margin, color="silver", label="95% band")
ax.plot(theoretical, ours, ".", markersize=4, label="Smoking model")
ax.set(xlabel="Theoretical normal quantiles", ylabel="Standardised residuals")
ax.legend()
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* The smoking model's Q-Q plot inside a grey band that is narrow in the middle and flares at both ends. Every point lies within the band.

# %% [markdown]
# The pointwise band would have flagged 11<!-- ((ours < pointwise[0]) | (ours > pointwise[1])).sum() --> of our points. The simultaneous band flags 0<!-- (np.abs(ours - centre) > margin).sum() -->, so the short upper tail could well be chance.
#
# **Remember.** A band is a fair test of a whole Q-Q plot only if it is simultaneous.

# %% [markdown]
# ## Leverage and influence (optional)
#
# Can a single row change the answer? That depends on two things. One is its **leverage**, which is high when its covariates are unusual, like a child at the far end of a see-saw. The other is how far it disagrees with the other rows. **Cook's distance** combines the two, and measures how far the fitted values would move if the row were left out:
#
# $$D_i = \frac{r_i^2}{p} \cdot \frac{h_i}{1 - h_i},$$
#
# where $r_i$ is the standardised residual, $h_i$ the leverage and $p$ the number of coefficients. Here is the largest tree, in row 30, under the additive model.

# %%
largest = 30
tree_leverage = additive.influence()["leverage"]
print(f"residual: {additive.residuals[largest]:.3f}   leverage: {tree_leverage[largest]:.4f}")
print(f"residual standard error: {additive.sigma:.3f}")

# %% [markdown]
# ### Cook's distance by hand
#
# Use these numbers to work out the largest tree's standardised residual, as we did for the babies, and then its Cook's distance. Give the distance, as one number.

# %% tags=["solution"]
# influence_cooks_distance
my_h = tree_leverage[largest]
my_r = additive.residuals[largest] / (additive.sigma * np.sqrt(1 - my_h))
my_cooks = my_r**2 / 3 * my_h / (1 - my_h)

# %% tags=["mistake"]
# no_intercept: You counted the covariates. p counts coefficients, and the intercept is one.
my_h = tree_leverage[largest]
my_r = additive.residuals[largest] / (additive.sigma * np.sqrt(1 - my_h))
my_cooks = my_r**2 / 2 * my_h / (1 - my_h)

# %% tags=["mistake"]
# sigma_only: You standardised by sigma alone. Divide the residual by the square root of 1 - h as
# well.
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

# %% [markdown] tags=["hint"]
# First standardise the residual: divide it by $\hat\sigma\sqrt{1 - h}$. When you count the coefficients, include the intercept.

# %% [markdown] tags=["explanation"]
# The standardised residual is 2.49<!-- my_r -->, and Cook's distance is 0.605<!-- my_cooks -->. The column `cooks_distance` of `additive.influence()` has the same number, 0.605<!-- additive.influence()["cooks_distance"][largest] -->, along with every other tree's.

# %% [markdown]
# A common rule of thumb is to look into any distance above 0.5<!-- given -->, or any that towers over the rest. Diagnostic plots 4 and 5 show them all. The number beside a spike is its row label. Labels start at 0, so row 30 is the last of the 31<!-- len(trees) --> trees.

# %%
tk.plot_diagnostics(additive, which=(4, 5))

# %% [markdown] tags=["description"]
# *Figure.* On the left, one spike for each tree's Cook's distance: the last, row 30, is more than twice as tall as any other. On the right, standardised residuals against leverage: row 30 sits alone in the top right corner, beyond the dashed curve on which Cook's distance is 0.5<!-- given -->.

# %% [markdown]
# The explorer lets you move that tree, in a model with girth alone so that the line can be drawn. Which will tilt the line most: **Outlier in the middle**, **Far out, on the line** or **Far out, off the line**? Decide, then press each. Then find out which of the two sliders changes the leverage.

# %%
tk.explore.influence()

# %% [markdown] tags=["description"]
# *Explorer.* Volume against girth, with one large movable point and the fitted line with and without it. A second panel places every tree by its leverage and standardised residual, with curves of equal Cook's distance. A sentence gives the three measures and both slopes.

# %% [markdown]
# An outlier in the middle lifts the line a little but hardly tilts it. A far-out point on the line leaves it where it was. Only a point that is both far out and off the line swings it round. Leverage depends on the covariates alone, so moving the point up or down leaves it unchanged.
#
# ### With and without
#
# The direct test of influence is to fit again without the row. What is the `Girth` coefficient of the additive model, `Volume ~ Girth + Height`, when the most influential tree is left out? Give one number. `trees.drop(index=5)` is a copy of the table without the row labelled 5.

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

# %% [markdown] tags=["hint"]
# Read the row's label from the Cook's distance plot. Pass the shortened table to `tk.lm` as its `data`, and take `.coef["Girth"]`.

# %% [markdown] tags=["explanation"]
# One tree moves the slope from 4.708<!-- additive.coef["Girth"] --> to 4.477<!-- my_slope -->, nearly a whole standard error.

# %% [markdown]
# That is no reason to delete the tree. Check that the row was recorded correctly, and then question the model. Under the log model this tree's Cook's distance is only 0.002<!-- logged.influence()["cooks_distance"][largest] -->: the fault seems to lie in the additive model, not in the tree.
#
# **Remember.** Influence grows with unusual covariates and a surprising response, and it calls for a closer look, not for deletion.

# %% [markdown]
# ## In your own words
#
# A report on the additive trees model says: "The Q-Q plot is close to a straight line, so the model's assumptions hold." In three or four sentences, say what is wrong with this argument, and what you would do instead.

# %% [markdown] tags=["written"]
# *Double-click here and write your answer.*

# %% [markdown] tags=["model-answer"]
# A Q-Q plot looks only at whether the residuals, taken all together, are distributed normally. It says nothing about the shape of the model, equal spread or independence. Plotted against the fitted values, these residuals form a U, so the model predicts too little for the smallest and largest trees. I would fix that first, for instance by taking logs, and then check the new model's shape, spread and normality, in that order.
#
# Nothing marks your prose. Compare the ideas, not the wording.

# %% [markdown]
# ## Recap
#
# - A residual is observed minus fitted. The assumptions are about the errors, not about $y$.
# - A Q-Q plot sets sorted, standardised residuals against normal quantiles. Points below the line on the right mean a short right tail.
# - Normal samples wobble too. A lineup or a simultaneous band shows by how much.
# - Look at residuals against fitted values first: a curve or a funnel matters more than normality.
# - Cook's distance finds the rows on which a fit leans.
#
# Next, [04 · Gradient descent](04_gradient_descent.ipynb) shows one way for a computer to find the coefficients.
