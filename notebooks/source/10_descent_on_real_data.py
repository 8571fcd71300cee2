# %% [markdown]
# # 10 · Descent on real data
#
# <!-- show -->
# On simulated data, gradient descent found the best line in a few dozen steps. A table of 31<!-- given --> trees ought to be easier still. It is not, and the reason leads to the methods that train large models.
#
# **Goals.** By the end you can
#
# - explain why descent crawls on raw columns;
# - standardise the columns, and convert the coefficients back;
# - decide when to stop;
# - say what momentum and mini-batches are for.
#
# **Builds on.** The loop and the curvatures, from [04 · Gradient descent](04_gradient_descent.ipynb).
#
# **Time.** About 65 minutes.

# %%
import matplotlib.pyplot as plt
import numpy as np
import seaborn as sns

import teachkit as tk

sns.set_theme(style="whitegrid", palette="colorblind")

# %% [markdown]
# ## The old learning rate fails
#
# <!-- slide: The old learning rate fails -->
# We shall predict a cherry tree's `Volume` of timber, in cubic feet, from two *covariates*: its `Girth`, or diameter, in inches and its `Height` in feet. From the formula `Volume ~ Girth + Height`, `tk.model_matrix` builds the *model matrix* $X$: a column of ones, and a column for each covariate.
#
# <!-- show -->
# A learning rate of 0.2 served us well before. Will it here?<!-- pause --><!-- show: The cost after each of three steps: -->

# %% tags=["show"]
trees = tk.load("trees")
X, y = tk.model_matrix("Volume ~ Girth + Height", data=trees), trees["Volume"]
tk.gradient_descent(X, y, alpha=0.2, num_iters=3).history["cost"].map("{:.3g}".format)

# %% tags=["claim"]
costs = tk.gradient_descent(X, y, alpha=0.2, num_iters=3).history["cost"]
assert (costs / costs.shift()).min() > 1e6

# %% [markdown]
# <!-- show -->The cost grows over a million times at each step.<!-- /show --> Recall that the cost is a bowl, whose curvatures $\lambda$ are the eigenvalues of $X^\top X / n$, and that descent diverges when $\alpha$ is above $2/\lambda_{\max}$.
#
# ### The limit on the trees
#
# What is the limit on the learning rate for this `X`? `np.linalg.eigvalsh` finds eigenvalues. Give one number, to at least three significant figures; the zeros in front do not count.

# %% tags=["solution"]
# scaling_raw_limit
my_limit = 2 / np.linalg.eigvalsh(X.T @ X / len(X)).max()

# %% tags=["mistake"]
# simulated_limit: That was the limit for the simulated line. It depends on the data: work it out
# again from the trees' X.
my_limit = 0.2587

# %% tags=["mistake"]
# overshoot_begins: That is 1 over the largest curvature, where overshooting begins. Descent
# survives some overshooting.
my_limit = 1 / np.linalg.eigvalsh(X.T @ X / len(X)).max()

# %% tags=["mistake"]
# gentlest: You used the smallest curvature, which eigvalsh lists first. The largest sets the
# limit.
my_limit = 2 / np.linalg.eigvalsh(X.T @ X / len(X))[0]

# %% tags=["mistake"]
# curvature: That is the largest curvature itself. The limit is 2 divided by it.
my_limit = np.linalg.eigvalsh(X.T @ X / len(X)).max()

# %% [markdown] tags=["hint"]
# Pass `X.T @ X / len(X)` to `np.linalg.eigvalsh`, and take the `.max()` of the result.

# %% [markdown] tags=["explanation"]
# The limit is 0.000334<!-- my_limit -->. Heights are around 76<!-- X["Height"].mean() --> feet, so a tiny change in their coefficient moves every prediction a long way: the bowl is very steep in that direction.

# %% [markdown]
# ### A flat cost
#
# <!-- slide -->
# <!-- show -->A colleague fits a regression to other data, with a rate just under its limit. After thousands of steps the cost curve looks flat, and the coefficients have all but stopped moving.<!-- /show --><!-- show: What can you conclude? --> Before reading on: from this alone, what can you conclude?

# %% [markdown] tags=["choice", "show"]
# scaling_flat_cost
#
# - [x] Only that the steps are now tiny; the bottom may still be far away.
# - [ ] That descent has reached least squares, because the cost is flat.
#   > flat_means_converged: The cost is flat at the bottom, but is it flat only there? Think of a
#   > valley whose floor is nearly level.
# - [ ] That descent is caught in a local minimum, and needs a new start.
#   > local_minimum: This cost is convex: it has one bottom, and no side hollows to be caught in.
# - [ ] That the learning rate is too large, so the run is about to diverge.
#   > about_to_diverge: The rate is below the limit, and the limit does not change during a run.
#   > The cost will go on falling.

# %% [markdown] tags=["hint"]
# A step is the learning rate times the gradient. Is being at the bottom the only way for that product to be small?

# %% [markdown] tags=["explanation"]
# A tiny learning rate on gently sloping ground gives tiny steps, however far there is to go.

# %% [markdown]
# ## A long, narrow valley
#
# <!-- slide: A safe rate, and 10,000 steps. Have we arrived? -->
# Back to the trees. We take a safe rate, 0.0003, and make up for it with 10,000 steps.

# %% tags=["show"]
slow = tk.gradient_descent(X, y, alpha=0.0003, num_iters=10_000)

fig, ax = plt.subplots(figsize=(6, 3.2))
ax.plot(slow.history["itr"], slow.history["cost"])
ax.set(xlabel="iteration", ylabel="cost J", ylim=(0, 120))
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* The cost plunges in the first thousand steps, and for the remaining nine thousand it looks level.

# %% [markdown]
# <!-- slide: How close did we get? -->
# `tk.ols`, for *ordinary least squares*, finds the bottom directly from $X$ and $y$. How close did we get?

# %% tags=["show"]
best = tk.ols(X, y).coef
for name, coef in [("descent", slow.coef), ("least squares", best)]:
    print(f"{name}: cost {tk.cost(X, y, coef):.2f}, Height's slope {coef['Height']:.2f}")

# %% tags=["claim"]
assert slow.coef["Height"] < 0 < best["Height"]
assert abs(slow.coef.iloc[0]) < abs(best.iloc[0]) / 40  # the intercept has hardly moved
assert slow.history["cost"][999] - slow.history["cost"].iloc[-1] < 120 / 50

# %% [markdown]
# <!-- pause -->
# <!-- show -->The cost is 17.3 where it could be 6.81, and `Height` has the **wrong sign**.<!-- /show --> <!-- slide: A long, narrow valley
# The cost's curvatures: -->To see why, look at the curvatures, smallest first. There are as many as coefficients, but each belongs to a direction that mixes them.


# %% tags=["show"]
def curvatures(X):
    return np.linalg.eigvalsh(X.T @ X / len(X))


print([f"{curvature:.4g}" for curvature in curvatures(X)])

# %% [markdown]
# <!-- show -->
# This is a valley with very steep sides and an almost level floor. The sides force $\alpha$ to be tiny, and then the steps along the floor are tinier still.
#
# The floor is level because `Height`, always fairly near 76<!-- X["Height"].mean() -->, is nearly a multiple of the column of ones. Raise the intercept and lower the height's slope to match, and the predictions hardly change.
#
# ### Write the condition number
#
# <!-- pause -->
# <!-- show -->The largest curvature divided by the smallest is the **condition number** of $X^\top X / n$.<!-- /show --> It is 1 for a round bowl. Complete `my_condition`, so that it returns this for a model matrix of any size. You may call `curvatures`.


# %% tags=["solution"]
# scaling_condition_function
def my_condition(X):
    return curvatures(X).max() / curvatures(X).min()


# %% tags=["trials"]
wide_X = np.column_stack([np.ones(9), tk.RRandom(8).rnorm(27, 4, 2).reshape(9, 3).round(2)])
trials = [(np.array([[1.0, -3], [1, 3]]),), (wide_X,), (wide_X[:, :3],)]


# %% tags=["mistake"]
# of_X: That is the condition number of X itself, the square root of the one wanted. Use the
# curvatures, which come from X.T @ X / n.
def my_condition(X):
    return np.linalg.cond(X)


# %% tags=["mistake"]
# first_two: Entry [1] is the largest only when X has two columns. Use .max().
def my_condition(X):
    return curvatures(X)[1] / curvatures(X)[0]


# %% tags=["mistake"]
# difference: You subtracted the smallest curvature from the largest. Divide instead.
def my_condition(X):
    return curvatures(X).max() - curvatures(X).min()


# %% tags=["mistake"]
# largest_only: That is the largest curvature. Divide it by the smallest.
def my_condition(X):
    return curvatures(X).max()


# %% tags=["claim"]
assert np.corrcoef(X @ best, X @ (best + [1, 0, -1 / 76]))[0, 1] > 0.9999
assert np.abs(X @ [1, 0, -1 / 76]).max() < 0.2


# %% [markdown] tags=["hint"]
# An array has the methods `.max()` and `.min()`, which work however many curvatures there are.

# %% [markdown] tags=["explanation"]
# For the trees it is about 920,000<!-- round(my_condition(X), -3) -->. For the simulated line of [notebook 04](04_gradient_descent.ipynb) it was under 8.

# %% [markdown]
# <!-- slide: How long would descent take?
# The share of the distance that is left: -->
# How long would descent take? Use $\alpha = 1/\lambda_{\max}$, the largest rate that never overshoots. Each step multiplies the distance left along the floor by $1 - \alpha\lambda_{\min}$, so we can see what share remains without taking the steps.
# <!-- pause -->

# %% tags=["show"]
factor = 1 - curvatures(X)[0] / curvatures(X)[-1]
for steps in [10_000, 1_000_000, 4_000_000]:
    print(f"after {steps:,} steps: {factor**steps:.1%}")

# %% tags=["claim"]
lambdas, directions = np.linalg.eigh(X.T @ X / len(X))


def share_left(steps):
    left = directions.T @ best.to_numpy() * (1 - lambdas / lambdas.max()) ** steps
    return np.linalg.norm(left) / np.linalg.norm(best)


assert share_left(4_235_112) <= 0.01 < share_left(4_235_111)

# %% [markdown]
# To come within 1% of the least-squares coefficients takes 4,235,112<!-- given --> steps. <!-- show -->The steepest direction limits the learning rate and the flattest sets the pace, so the work grows with the condition number.
#
# ## Standardising
#
# <!-- slide: Standardising reshapes the valley
# $$z = \frac{x - \bar{x}}{s}$$ -->
# No $\alpha$ cures this, but we can reshape the valley. To **standardise** a covariate, subtract its mean and divide by its standard deviation (SD): $z = (x - \bar{x})/s$. <!-- show -->Subtracting the mean, called *centring*, stops a column from imitating the ones. Dividing gives every covariate the same spread.
#
# ### Standardise the model matrix
#
# By arithmetic on its columns, make a standardised version of `X`, with the same shape and column order. It must still be able to fit an intercept, so think about the ones. The SD of either pandas or numpy will do. Start from `X.copy()`, so that `X` stays as it is.

# %% tags=["solution"]
# scaling_standardise
my_Z = X.copy()
my_Z["Girth"] = (X["Girth"] - X["Girth"].mean()) / X["Girth"].std()
my_Z["Height"] = (X["Height"] - X["Height"].mean()) / X["Height"].std()

# %% tags=["accept"]
# population_sd: Your SDs divide by n, as numpy's do, and pandas' by n - 1. Either will serve.
my_Z = X.copy()
for name in ["Girth", "Height"]:
    my_Z[name] = (X[name] - np.mean(X[name])) / np.std(X[name])

# %% tags=["mistake"]
# ones_too: Your first column is NaN. The ones have an SD of 0, so standardising them divides 0 by
# 0. Leave that column alone.
my_Z = (X - X.mean()) / X.std()

# %% tags=["mistake"]
# ones_dropped: The covariates are right, but the column of ones has gone. Without it there is no
# intercept.
my_columns = X[["Girth", "Height"]]
my_Z = (my_columns - my_columns.mean()) / my_columns.std()

# %% tags=["mistake"]
# centred_only: The covariates are centred. Now divide each by its SD.
my_Z = X.copy()
for name in ["Girth", "Height"]:
    my_Z[name] = X[name] - X[name].mean()

# %% tags=["mistake"]
# scaled_only: You divided by the SDs but did not subtract the means first.
my_Z = X.copy()
for name in ["Girth", "Height"]:
    my_Z[name] = X[name] / X[name].std()

# %% tags=["mistake"]
# no_brackets: Python divides before it subtracts. Put brackets round the column minus its mean.
my_Z = X.copy()
for name in ["Girth", "Height"]:
    my_Z[name] = X[name] - X[name].mean() / X[name].std()

# %% tags=["mistake"]
# variance: You divided by the variance. Divide by its square root, the SD.
my_Z = X.copy()
for name in ["Girth", "Height"]:
    my_Z[name] = (X[name] - X[name].mean()) / X[name].var()

# %% tags=["mistake"]
# ones_to_zeros: The covariates are right, but the ones have become zeros, which cannot fit an
# intercept. Leave that column alone.
my_Z = ((X - X.mean()) / X.std()).fillna(0)

# %% tags=["mistake"]
# one_mean_for_all: You used one mean and one SD for the whole table. Each covariate has its own,
# and the ones stay as they are.
my_Z = (X - np.array(X).mean()) / np.array(X).std()

# %% [markdown] tags=["hint"]
# Look at `X.std()` before you divide by it. `X["Girth"].mean()` gives one column's mean, and `my_Z["Girth"] = ...` replaces one column.

# %% [markdown] tags=["explanation"]
# Leave the ones alone. Their SD is 0, so standardising them would divide zero by zero and fill the column with `NaN`.

# %% [markdown]
# <!-- slide: Guess how many steps it needs now -->
# In a formula, `scale` standardises a covariate for you, and `tk.model_matrix` needs nothing left of the `~`. What does that do to the curvatures?

# %% tags=["show-code"]
Z = tk.model_matrix("~ scale(Girth) + scale(Height)", data=trees)
curvatures(Z).round(3)

# %% tags=["claim"]
assert np.allclose(Z, my_Z)
assert np.isclose(
    curvatures(Z)[-1] / curvatures(Z)[0], 2 / (1 - trees["Girth"].corr(trees["Height"])) - 1
)

# %% [markdown]
# The condition number is down to 3.2<!-- my_condition(Z) -->. It is not 1, because girth and height are correlated, and standardising does not change a correlation.
#
# Guess how many steps descent needs now. For a fair race we measure on the original scale, using the raw coefficients that make the same predictions. `np.linalg.norm` gives a vector's *length*, its distance from zero.
# <!-- pause -->

# %% tags=["show"]
for steps in [4, 8, 11, 12]:
    run = tk.gradient_descent(Z, y, alpha=1 / curvatures(Z).max(), num_iters=steps)
    raw = tk.ols(X, Z @ run.coef).coef  # the same predictions, from the raw columns
    print(f"after {steps} steps: {np.linalg.norm(raw - best) / np.linalg.norm(best):.1%} away")

# %% [markdown]
# <!-- show -->
# Twelve steps, in place of four million.
#
# <!-- slide: Can any setting rescue the raw column? Is centring enough? -->
# <!-- guide: scaling -->
# The explorer uses `Height` alone, so that the whole valley fits on one map. Can any setting get the **Raw** column to least squares? Will centring alone be enough? Try the buttons.

# %% tags=["show"]
tk.explore.scaling("Volume ~ Height", trees)

# %% [markdown] tags=["description"]
# *Explorer.* A map of the cost with the path of descent, the cost by iteration, and the coefficients beside those of least squares. Raw, the contours look like parallel lines and the path stalls. Centred, they are long ovals. Standardised, they are round.

# %% tags=["claim"]
height = X[["(Intercept)", "Height"]]
assert (1 - 2 / my_condition(height)) ** 10_000 > 0.97  # the best that the sliders allow
assert 30 < my_condition(height - [0, 76]) < 50
assert my_condition(Z.iloc[:, [0, 2]]) < 1.05

# %% [markdown]
# No setting rescues the raw column. Centring does most of the work, and dividing by the SD does the rest.
#
# ## Back to inches and feet
#
# Let descent finish with both covariates. We keep their means and SDs, because the coefficients are of no use without them.

# %%
means, sds = trees[["Girth", "Height"]].mean(), trees[["Girth", "Height"]].std()
fast = tk.gradient_descent(Z, y, alpha=0.5, num_iters=100)
c0, c1, c2 = fast.coef  # a name for each of the three coefficients
fast.coef.round(2)

# %% tags=["claim"]
assert np.allclose(Z @ fast.coef, X @ best)

# %% [markdown]
# <!-- slide: Back to inches and feet -->
# The fitted values are those of least squares, but the coefficients answer new questions. <!-- show -->The intercept is the predicted volume at the average girth and height, and each slope is per *SD* of its covariate:
#
# <!-- show -->
# $$\hat{y} = c_0 + c_1\,\frac{x_1 - \bar{x}_1}{s_1} + c_2\,\frac{x_2 - \bar{x}_2}{s_2}.$$
#
# ### Predict for a new tree
#
# Use `c0`, `c1` and `c2` to predict the volume, in cubic feet, of a tree whose `Girth` is 16<!-- given --> inches and whose `Height` is 70<!-- given --> feet. `means["Girth"]` picks out one mean. Give one number.

# %% tags=["solution"]
# scaling_predict
my_tree = ([16, 70] - means) / sds
my_volume = c0 + c1 * my_tree["Girth"] + c2 * my_tree["Height"]

# %% tags=["mistake"]
# raw_inputs: You multiplied slopes per SD by inches and feet. Standardise the new tree first.
my_volume = fast.coef @ [1, 16, 70]

# %% tags=["mistake"]
# centred_only: You subtracted the means from the new tree, but did not divide by the SDs.
my_volume = fast.coef @ [1, 16 - means["Girth"], 70 - means["Height"]]

# %% tags=["mistake"]
# scaled_only: You divided the new tree by the SDs, but did not subtract the means first.
my_volume = fast.coef @ [1, 16 / sds["Girth"], 70 / sds["Height"]]

# %% tags=["mistake"]
# no_intercept: That is how far this tree is above an average one. Add the intercept.
my_volume = ([c1, c2] * (([16, 70] - means) / sds)).sum()

# %% tags=["mistake"]
# swapped: The two measurements are swapped. The girth goes with c1, and the height with c2.
my_volume = c0 + ([c1, c2] * (([70, 16] - means) / sds)).sum()

# %% tags=["mistake"]
# reversed: The subtractions are the wrong way round. Take each mean from the new tree's value.
my_volume = c0 + ([c1, c2] * ((means - [16, 70]) / sds)).sum()

# %% tags=["mistake"]
# other_sds: Your SDs divide by n, as numpy's do. Use the ones that the model was fitted with, in
# sds.
my_volume = c0 + ([c1, c2] * (([16, 70] - means) / trees[["Girth", "Height"]].std(ddof=0))).sum()

# %% [markdown] tags=["hint"]
# These coefficients expect standardised values. `means["Girth"]` and `sds["Girth"]` are what you need for the girth.

# %% [markdown] tags=["explanation"]
# The prediction is 41.09<!-- my_volume --> cubic feet. New cases are always standardised with the means and SDs of the data that the model was fitted on.

# %% [markdown]
# ### Undo the standardising
#
# With one covariate, $10 + 6\,(x - 5)/2$ multiplies out to $-5 + 3x$. Do the same to the equation above, to get the form $b_0 + b_1 x_1 + b_2 x_2$. Then work these coefficients out by hand, from `c0`, `c1`, `c2`, `means` and `sds`, without `best` or a new fit. Give a list of three numbers: the intercept, then the slopes of `Girth` and `Height`.

# %% tags=["solution"]
# scaling_undo
my_slopes = np.array([c1, c2]) / sds
my_intercept = c0 - (my_slopes * means).sum()
my_coef = [my_intercept, my_slopes["Girth"], my_slopes["Height"]]

# %% tags=["mistake"]
# still_standardised: Those are still the standardised coefficients, with slopes per SD. Convert
# them back with the means and SDs of the raw columns.
my_coef = fast.coef

# %% tags=["mistake"]
# intercept_unchanged: The slopes are right, but the intercept is still that of an average tree.
# The terms with the means in them belong to it too.
my_coef = [c0, *my_slopes]

# %% tags=["mistake"]
# old_slopes_in_intercept: The slopes are right. In the intercept, multiply the means by these new
# slopes, not by the standardised ones.
my_coef = [c0 - (np.array([c1, c2]) * means).sum(), *my_slopes]

# %% tags=["mistake"]
# means_added: The slopes are right. Check the sign in the intercept: the means were subtracted.
my_coef = [c0 + (my_slopes * means).sum(), *my_slopes]

# %% tags=["mistake"]
# multiplied: You multiplied the slopes by the SDs. In the model, each is divided by its SD.
my_slopes = np.array([c1, c2]) * sds
my_coef = [c0 - (my_slopes * means).sum(), *my_slopes]

# %% tags=["mistake"]
# shortcut uses=best: Those come from tk.ols. Work them out from c0, c1 and c2.
my_coef = best

# %% tags=["mistake"]
# only_multiplied: You multiplied the slopes by the SDs, where the model divides. The intercept
# has to change too.
my_coef = [c0, *([c1, c2] * sds)]

# %% tags=["mistake"]
# one_mean: The slopes are right. The intercept has a term for Girth's mean, but needs one for
# Height's too.
my_coef = [c0 - my_slopes["Girth"] * means["Girth"], *my_slopes]

# %% [markdown] tags=["hint"]
# Whatever multiplies $x_1$ is $b_1$. Everything with no $x_1$ or $x_2$ in it goes into $b_0$, and there are three such terms. Find the slopes first.

# %% [markdown] tags=["explanation"]
# This gives −57.99<!-- my_coef[0] -->, 4.708<!-- my_coef[1] --> and 0.339<!-- my_coef[2] -->, as least squares does. Divide each slope by its SD, then take each new slope times its mean off the intercept.

# %% [markdown]
# ### Five steps, start to finish
#
# How good is a very short run? The table `penguins` has each bird's mass in grams, and its flipper and bill lengths in millimetres. Take `body_mass_g ~ flipper_length_mm + bill_length_mm`, and use names of your own, since `y`, `Z`, `means` and `sds` belong to the trees.
#
# 1. Keep every penguin that has those three measurements. `table.dropna(subset=[...])` drops the rows with a gap in the columns that you list.
# 2. Make the standardised model matrix. The response stays in grams.
# 3. Take exactly 5 steps from zero, with $\alpha = 1/\lambda_{\max}$ of that matrix.
# 4. Convert back, and give a list of the intercept and the two slopes, in the formula's order.

# %% tags=["starter"]
my_birds = tk.load("penguins")
my_short_run = ...

# %% tags=["solution"]
# scaling_penguins
my_birds = tk.load("penguins").dropna(subset=["body_mass_g", "flipper_length_mm", "bill_length_mm"])
my_lengths, my_y = my_birds[["flipper_length_mm", "bill_length_mm"]], my_birds["body_mass_g"]
my_Z = tk.model_matrix("~ scale(flipper_length_mm) + scale(bill_length_mm)", my_birds)
my_c = tk.gradient_descent(my_Z, my_y, alpha=1 / curvatures(my_Z).max(), num_iters=5).coef
my_slopes = my_c.to_numpy()[1:] / my_lengths.std()
my_short_run = [my_c.iloc[0] - (my_slopes * my_lengths.mean()).sum(), *my_slopes]

# %% tags=["mistake"]
# still_standardised: Those are still the standardised coefficients, with slopes per SD. Convert
# them back with the means and SDs of the raw columns.
my_short_run = my_c

# %% tags=["mistake"]
# raw_descent: You ran descent on the raw columns. Standardise them first.
my_X = tk.model_matrix("~ flipper_length_mm + bill_length_mm", my_birds)
my_short_run = tk.gradient_descent(my_X, my_y, alpha=1 / curvatures(my_X).max(), num_iters=5).coef

# %% tags=["mistake"]
# converged: That is least squares, where a long run ends. Stop after exactly 5 steps.
my_short_run = tk.lm("body_mass_g ~ flipper_length_mm + bill_length_mm", my_birds).coef

# %% tags=["mistake"]
# at_the_limit: Your learning rate is the limit itself. Use 1 over the largest curvature.
my_c = tk.gradient_descent(my_Z, my_y, alpha=2 / curvatures(my_Z).max(), num_iters=5).coef
my_slopes = my_c.to_numpy()[1:] / my_lengths.std()
my_short_run = [my_c.iloc[0] - (my_slopes * my_lengths.mean()).sum(), *my_slopes]

# %% tags=["mistake"]
# too_few_birds: You left out the birds of unknown sex, which this model can use. Name the
# formula's columns in dropna(subset=[...]).
my_birds = tk.load("penguins").dropna()
my_lengths, my_y = my_birds[["flipper_length_mm", "bill_length_mm"]], my_birds["body_mass_g"]
my_Z = tk.model_matrix("~ scale(flipper_length_mm) + scale(bill_length_mm)", my_birds)
my_c = tk.gradient_descent(my_Z, my_y, alpha=1 / curvatures(my_Z).max(), num_iters=5).coef
my_slopes = my_c.to_numpy()[1:] / my_lengths.std()
my_short_run = [my_c.iloc[0] - (my_slopes * my_lengths.mean()).sum(), *my_slopes]

# %% tags=["mistake"]
# trees_rate: Your learning rate comes from the trees' Z. Use 1 over the largest curvature of the
# penguins' standardised matrix.
my_c = tk.gradient_descent(my_Z, my_y, alpha=1 / curvatures(Z).max(), num_iters=5).coef
my_slopes = my_c.to_numpy()[1:] / my_lengths.std()
my_short_run = [my_c.iloc[0] - (my_slopes * my_lengths.mean()).sum(), *my_slopes]

# %% tags=["mistake"]
# intercept_unchanged: The slopes are right, but the intercept is still that of an average bird.
# Take each slope times its mean off it.
my_short_run = [my_c.iloc[0], *my_slopes]

# %% [markdown] tags=["hint"]
# Use `dropna(subset=[...])`, then `scale` in a formula. The learning rate comes from the *standardised* matrix, and the means and SDs from the *raw* columns.

# %% [markdown] tags=["explanation"]
# The slopes are 41.0<!-- my_short_run[1] --> and 24.5<!-- my_short_run[2] --> g per mm, where least squares has 48.1<!-- tk.ols(my_Z, my_y).coef.iloc[1] / my_lengths.std().iloc[0] --> and 6.0<!-- tk.ols(my_Z, my_y).coef.iloc[2] / my_lengths.std().iloc[1] -->. Descent learns at once that bigger birds are heavier. Sharing the credit between two correlated lengths takes longer, because that is the flattest direction.

# %% [markdown]
# ## When to stop
#
# <!-- slide: When to stop -->
# In real use there is no answer to compare with, and finding the curvatures costs as much as solving outright. But the gradient comes free with each step, and is zero only at the bottom. <!-- show: Stop when the gradient's length is a tiny share of what it was at the start. -->So stop when its length is a tiny share of what it was at the start, the *tolerance*, and report a run that never gets there.


# %%
def descend(X, y, alpha, tolerance=1e-6):
    X, y, beta = np.array(X), np.array(y), np.zeros(X.shape[1])
    first = np.linalg.norm(X.T @ y / len(y))  # the gradient's length at zero
    for itr in range(10_000):
        gradient = X.T @ (X @ beta - y) / len(y)
        if np.linalg.norm(gradient) < tolerance * first:
            return f"stopped after {itr} steps, at a cost of {tk.cost(X, y, beta):.2f}"
        beta = beta - alpha * gradient
    return "gave up"


# %% [markdown]
# We need no curvatures to choose $\alpha$ either. With $p$ standardised columns, counting the ones, the curvatures add up to at most $p$, so $\alpha = 1/p$ is always below the limit.
# <!-- pause -->

# %% tags=["show"]
print("standardised:", descend(Z, y, alpha=1 / 3))
print("raw:", descend(X, y, alpha=0.0003))
print("raw, loose tolerance:", descend(X, y, alpha=0.0003, tolerance=0.001))

# %% tags=["claim"]
assert curvatures(Z).sum() <= 3
assert descend(Z, y, 1 / 3).endswith("6.81") and descend(X, y, 0.0003) == "gave up"
assert "cost of 17" in descend(X, y, 0.0003, 0.001) or "cost of 18" in descend(X, y, 0.0003, 0.001)

# %% [markdown]
# The strict rule sees that the raw run has not arrived. <!-- show -->The loose one is fooled, because on an almost level floor the gradient is small even far from the bottom.<!-- /show --> So standardise first, and then tighten the tolerance until the answer stops changing.
#
# ## Momentum, for a narrow valley
#
# <!-- slide: Momentum, for a narrow valley -->
# Add the square of the girth, whose correlation with the girth is 0.99<!-- trees["Girth"].corr(trees["Girth"] ** 2) -->, and the valley is back in spite of standardising. (Inside `scale`, `^` is a power.) <!-- show -->**Momentum** makes each step keep a share $m$ of the one before, like a rolling ball:
#
# <!-- show -->
# $$\text{step} \leftarrow m \times \text{step} - \alpha \nabla J(\beta), \qquad \beta \leftarrow \beta + \text{step}.$$
#
# <!-- pause -->
# <!-- show -->Along the floor, every gradient points the same way, so the steps build up. Across the valley the gradient keeps changing sign, so there they partly cancel.<!-- /show --> <!-- slide: Is more momentum always better?
# The cost after the same number of steps: -->Is more momentum always better?
# <!-- pause -->

# %% tags=["show"]
W = tk.model_matrix("~ scale(Girth) + scale(Girth^2) + scale(Height)", data=trees)
print(f"lowest cost: {tk.cost(W, y, tk.ols(W, y).coef):.3f}")
for m in [0, 0.5, 0.9, 0.99]:
    run = tk.gradient_descent(W, y, alpha=1 / 4, num_iters=200, momentum=m)
    print(f"momentum {m}: {tk.cost(W, y, run.coef):.3f}")

# %% tags=["claim"]
runs = {m: tk.gradient_descent(W, y, 1 / 4, 200, momentum=m).history for m in [0, 0.9, 0.99]}
assert runs[0.9]["cost"].iloc[-1] < 3.002 and 3.9 < runs[0]["cost"].iloc[-1] < 4
assert (runs[0.99]["cost"].diff() > 0).sum() > 50 and my_condition(W) > 300

# %% [markdown]
# At 0.9, the same 200 steps all but reach the bottom. At 0.99 the ball has so little friction that it is still rolling to and fro, and its cost rises and falls.
#
# ### Add momentum
#
# Complete `my_momentum` by hand, with a loop of your own and without `tk.gradient_descent`, so that it returns the coefficients after `num_iters` such steps. Both the coefficients and the step start at zero.


# %% tags=["solution"]
# scaling_momentum_function
def my_momentum(X, y, alpha, m, num_iters):
    beta, step = np.zeros(X.shape[1]), np.zeros(X.shape[1])
    for _ in range(num_iters):
        step = m * step - alpha * X.T @ (X @ beta - y) / len(y)
        beta = beta + step
    return beta


# %% tags=["trials"]
small_X, small_y = np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([3.0, 0, 9])
trials = [(small_X, small_y, 0.5, 0.2, 2), (np.array(Z)[:8].round(2), np.array(y)[:8], 0.1, 0.9, 6)]


# %% tags=["mistake"]
# step_forgotten: That is plain descent: the last step is forgotten. Set step to zero once, before
# the loop, and keep a share of it each time round.
def my_momentum(X, y, alpha, m, num_iters):
    beta = np.zeros(X.shape[1])
    for _ in range(num_iters):
        step = 0
        step = m * step - alpha * X.T @ (X @ beta - y) / len(y)
        beta = beta + step
    return beta


# %% tags=["mistake"]
# ascent: You are going uphill. The gradient needs just one minus sign: subtract it in the step, and
# then add the step to the coefficients.
def my_momentum(X, y, alpha, m, num_iters):
    beta, step = np.zeros(X.shape[1]), 0
    for _ in range(num_iters):
        step = m * step - alpha * X.T @ (X @ beta - y) / len(y)
        beta = beta - step
    return beta


# %% tags=["mistake"]
# moved_first: You move before working out the step, so each move is one step out of date.
def my_momentum(X, y, alpha, m, num_iters):
    beta, step = np.zeros(X.shape[1]), 0
    for _ in range(num_iters):
        beta = beta + step
        step = m * step - alpha * X.T @ (X @ beta - y) / len(y)
    return beta


# %% tags=["mistake"]
# no_n: Your steps are far too long: the gradient was not divided by the number of rows.
def my_momentum(X, y, alpha, m, num_iters):
    beta, step = np.zeros(X.shape[1]), 0
    for _ in range(num_iters):
        step = m * step - alpha * X.T @ (X @ beta - y)
        beta = beta + step
    return beta


# %% tags=["mistake"]
# one_step: Your function takes only one step. Check that it has a loop, and that return comes after
# it, lined up with for.
def my_momentum(X, y, alpha, m, num_iters):
    beta, step = np.zeros(X.shape[1]), 0
    for _ in range(num_iters):
        step = m * step - alpha * X.T @ (X @ beta - y) / len(y)
        beta = beta + step
        return beta


# %% tags=["mistake"]
# m_on_both: m multiplies the gradient too. It should multiply only the step before.
def my_momentum(X, y, alpha, m, num_iters):
    beta, step = np.zeros(X.shape[1]), 0
    for _ in range(num_iters):
        step = m * (step - alpha * X.T @ (X @ beta - y) / len(y))
        beta = beta + step
    return beta


# %% tags=["mistake"]
# shortcut uses=.gradient_descent: That hands the work to teachkit. Write the loop yourself.
def my_momentum(X, y, alpha, m, num_iters):
    return tk.gradient_descent(X, y, alpha, num_iters, momentum=m).coef


# %% tags=["mistake"]
# gradient_first: You move before working out the step, so each move is one step out of date.
def my_momentum(X, y, alpha, m, num_iters):
    beta, step = np.zeros(X.shape[1]), 0
    for _ in range(num_iters):
        gradient = X.T @ (X @ beta - y) / len(y)
        beta = beta + step
        step = m * step - alpha * gradient
    return beta


# %% [markdown] tags=["hint"]
# Start from the loop in `descend`, without its stopping rule. The one line that moves `beta` becomes two.

# %% [markdown] tags=["explanation"]
# Where the gradient stays the same, the step grows towards $1/(1 - m)$ times a plain one: ten times, at a momentum of 0.9.

# %% [markdown]
# ## Mini-batches, for a long table
#
# <!-- slide: Mini-batches, for a long table -->
# <!-- show -->Each step so far reads every row, which is slow if there are millions. But the gradient is a mean over the rows, and a random sample can estimate a mean. So shuffle the rows, and give each step just the next few: a **mini-batch**.<!-- /show --> <!-- pause --><!-- show: The gradient, from all the trees and from three batches: -->Here is the gradient at zero from all the trees, and from three batches of ten.

# %% tags=["show"]
shuffled = tk.RRandom(1).sample(trees.index)
for rows in [trees.index, shuffled[:10], shuffled[10:20], shuffled[20:30]]:
    gradient = Z.loc[rows].T @ (0 - y.loc[rows]) / len(rows)
    print(len(rows), "rows:", gradient.to_numpy().round(1))

# %% tags=["claim"]
parts = [Z.loc[rows].T @ -y.loc[rows] / 10 for rows in np.reshape(shuffled[:30], (3, 10))]
assert (parts[0].iloc[1:] > 0).all() and (Z.T @ -y < 0).all()
assert np.allclose(sum(parts) / 3, Z.T @ -y / len(y), atol=1.5)

# %% [markdown]
# Each batch takes a third of the work and gives a rough estimate: the first even has two signs wrong. But their average is close, so over several steps the errors largely cancel. `tk.gradient_descent(..., batch_size=10)` steps like this, which is called *stochastic* gradient descent.
#
# <!-- slide: Which gets to the bottom first, and which reads the fewest rows? -->
# <!-- guide: optimisers -->
# The explorer races all three methods, on the penguins' bill length against mass.
#
# 1. Which will get within 1% of the least cost first, and which will read the fewest rows? Press **Play**.
# 2. Press **Past the plain limit**. Does momentum diverge too?
# 3. Press **One row at a time**. Will the path settle? Then press **Smaller steps, less jitter**.

# %% tags=["show"]
tk.explore.optimisers()

# %% [markdown] tags=["description"]
# *Explorer.* Three paths cross one narrow valley: plain, with momentum, and with mini-batches. Two panels show how far each is above the least cost, by iteration and by rows read. The sliders set α, the momentum, the batch size and the iterations.

# %% tags=["claim"]
race = tk.explore.optimisers()
race.set(num_iters=200)
assert "With momentum it has been within" in race.sentence and race.sentence.count("within") == 1
assert race.values["batch_size"] / 342 < 1 / 20
race.set(**race.presets["Past the plain limit"])
assert "plain descent diverges" in race.sentence and "momentum it has been within" in race.sentence

# %% [markdown]
# Only momentum gets there within 200<!-- given --> steps, and it also raises the limit on $\alpha$, by a factor of $1 + m$. Mini-batches roughly keep pace with plain descent while reading under a twentieth of the rows. But with a fixed $\alpha$ they never settle: even at the bottom, one batch's gradient is not zero. A smaller $\alpha$ or a larger batch calms the jitter, and a stopping rule must use the whole table's gradient.
#
# ## In your own words
#
# A colleague fits the trees by gradient descent on the raw columns, shows you a cost curve that has gone flat, and concludes that taller trees have less volume for their girth. In three or four sentences, explain what has happened and what they should do.

# %% [markdown] tags=["written"]
# *Double-click here, press Enter, and write your answer.*

# %% [markdown] tags=["model-answer"]
# The run has not converged. The raw columns make the cost a narrow valley, whose steep sides force a tiny learning rate, so progress along its floor is too slow to see. The intercept is still near zero, and the height's slope has gone negative to make up for that. They should standardise, run until the gradient is a tiny share of its first length, and convert back, which gives a positive slope.

# %% [markdown]
# ## Recap
#
# <!-- slide -->
# <!-- show -->
# - Raw columns can make the cost a narrow valley. The condition number says how narrow.
# - Standardising cut the trees from over four million steps to 12. Keep the means and SDs, to convert back.
# - Stop on the gradient's size, with a strict tolerance, and report a run that gave up.
# - Momentum speeds up a narrow valley. Mini-batches make each step cheap, at the price of jitter.
#
# For tables of this size `tk.lm` is the better tool. Descent earns its place when the data are huge, or the model has no direct solution.
#
# Practise on new data in [Problems 3 · Descent](problems_3_descent.ipynb), or go on to [11 · Your own data](11_your_own_data.ipynb).
