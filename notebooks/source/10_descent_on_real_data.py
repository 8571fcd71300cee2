# %% [markdown]
# # 10 · Descent on real data
#
# On simulated data, gradient descent found the best line in a few dozen steps. The trees have only 31<!-- given --> rows, so they ought to be easier still. In fact the same loop needs millions of steps, and along the way it gives every sign of having finished when it has not. One small change to the columns brings the millions down to a handful.
#
# **Goals.** By the end you can
#
# - explain why descent crawls on raw columns, and measure how badly;
# - standardise a model matrix, and turn the coefficients back into the original units;
# - choose a rule for stopping that a flat stretch cannot fool.
#
# **Builds on.** The loop, the curvatures and the limit on the learning rate, from [04 · Gradient descent](04_gradient_descent.ipynb), and the model matrix from [05 · Matrix form](05_matrix_form.ipynb).
#
# **Time.** About 55 minutes.

# %%
from bisect import bisect_left

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns

import teachkit as tk

sns.set_theme(style="whitegrid", palette="colorblind")

# %% [markdown]
# ## The old learning rate fails
#
# We shall fit `Volume ~ Girth + Height`. Descent needs the model matrix $X$ and the response $y$. We also keep the least-squares answer, so that we can tell how descent is doing. `tk.ols`, for *ordinary least squares*, finds it from $X$ and $y$.

# %%
trees = tk.load("trees")
X, y = tk.model_matrix("Volume ~ Girth + Height", data=trees), trees["Volume"]
best = tk.ols(X, y).coef
best.round(3)

# %% [markdown]
# A learning rate of 0.2 served us well before. Will it here? Five steps are enough to tell. They are printed to three significant digits, and `e+08` means "times ten to the power 8".

# %%
first_try = tk.gradient_descent(X, y, alpha=0.2, num_iters=5)
print(first_try.history.to_string(index=False, col_space=10, float_format="{:.3g}".format))

# %% [markdown]
# The cost grows more than a million times over at every step. Recall that the cost is a bowl, whose curvatures $\lambda$ are the eigenvalues of $X^\top X / n$, and that descent diverges when $\alpha$ is above $2/\lambda_{\max}$.
#
# ### The limit on the trees
#
# What is the limit on the learning rate for this `X`? Give one number, without rounding it. `np.linalg.eigvalsh` finds eigenvalues.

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
# no_n: You took the eigenvalues of X.T @ X. Divide it by the number of rows first.
my_limit = 2 / np.linalg.eigvalsh(X.T @ X).max()

# %% tags=["mistake"]
# gentlest: You used the smallest curvature, which eigvalsh lists first. The largest sets the
# limit.
my_limit = 2 / np.linalg.eigvalsh(X.T @ X / len(X))[0]

# %% [markdown] tags=["hint"]
# Pass `X.T @ X / len(X)` to `np.linalg.eigvalsh`, and take the `.max()` of the result.

# %% [markdown] tags=["explanation"]
# The limit is 0.000334<!-- my_limit -->, so our rate was about 600<!-- round(0.2 / my_limit, -1) --> times too large. The heights are around 76<!-- X["Height"].mean() --> feet, so a tiny change in their coefficient moves every prediction a long way. That makes the bowl very steep in one direction.

# %% [markdown]
# **Remember.** The limit on the learning rate belongs to the data, so a rate that worked once need not work again.

# %% [markdown]
# ## A run that looks finished
#
# Very well: we take a safe rate, 0.0003, and make up for it with 10,000 steps.

# %%
slow = tk.gradient_descent(X, y, alpha=0.0003, num_iters=10_000)

fig, ax = plt.subplots(figsize=(6, 3.2))
ax.plot(slow.history["itr"], slow.history["cost"])
ax.set(xlabel="iteration", ylabel="cost J", ylim=(0, 120))
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* The cost by iteration. It plunges in the first thousand steps, and for the remaining nine thousand it looks level.

# %% [markdown]
# The last three rows of the history tell the same story.

# %%
slow.history.tail(3).round(3)

# %% [markdown]
# ### A flat cost
#
# The cost seems to have settled at 17.3, and the coefficients have all but stopped moving. From this evidence alone, what can you conclude?

# %% [markdown] tags=["choice"]
# scaling_flat_cost
#
# - [x] Only that the steps are now tiny; the bottom may still be far away.
# - [ ] That descent has reached least squares, because the cost is flat.
#   > flat_means_converged: The cost is flat at the bottom, but is it flat only there? Compare the
#   > last row of the history with the least-squares coefficients.
# - [ ] That descent is caught in a local minimum, and needs a new start.
#   > local_minimum: This cost is convex: it has one bottom, and no side hollows to be caught in.
# - [ ] That the learning rate is too large, so the run is about to diverge.
#   > about_to_diverge: The rate is below the limit, and the limit does not change during a run.
#   > The cost will go on falling.

# %% [markdown] tags=["hint"]
# A step is the learning rate times the gradient. Is being at the bottom the only way for that product to be small?

# %% [markdown] tags=["explanation"]
# A tiny learning rate on gently sloping ground gives tiny steps, however far there is to go. The next cell shows how far that is.

# %% [markdown]
# We are lucky enough to know the answer, so let us compare.

# %%
print(f"cost after descent: {tk.cost(X, y, slow.coef):.2f}   lowest: {tk.cost(X, y, best):.2f}")
pd.DataFrame({"descent": slow.coef, "least squares": best}).round(3)


# %% [markdown]
# Descent is nowhere near. The lowest cost is 6.81, not 17.3. The intercept has barely left zero, and `Height` has the **wrong sign**: anyone who stopped here would report that, of two equally thick trees, the taller holds less wood.
#
# **Remember.** A cost that looks flat does not show that descent has arrived.

# %% [markdown]
# ## A valley, not a bowl
#
# What went wrong? With three coefficients, the cost has three curvatures.


# %%
def curvatures(X):
    return np.linalg.eigvalsh(X.T @ X / len(X))


for curvature in curvatures(X):
    print(f"{curvature:.4g}")


# %% [markdown]
# They run from 0.006513 to 5994. This is no round bowl but a long, narrow valley, with very steep sides and an almost level floor. The sides force $\alpha$ to be tiny, and then the steps along the floor are tinier still.
#
# The floor is level because the columns can stand in for one another. Every height is fairly near 76<!-- X["Height"].mean() -->, so `Height` is nearly a multiple of the column of ones. Raise the intercept and lower the height's coefficient to match, and the predictions hardly change.
#
# The ratio $\lambda_{\max} / \lambda_{\min}$ is the **condition number** of $X^\top X / n$. It is 1 for a round bowl, and a problem with a large one is called *ill-conditioned*.
#
# ### Write the condition number
#
# Complete `my_condition`, so that it returns this ratio for any model matrix `X`, given as a numpy array. You may call `curvatures`. The checker tries matrices of several sizes.


# %% tags=["solution"]
# scaling_condition_function
def my_condition(X):
    return curvatures(X).max() / curvatures(X).min()


# %% tags=["trials"]
wide_X = np.column_stack([np.ones(9), tk.RRandom(8).rnorm(27, 4, 2).reshape(9, 3).round(2)])
trials = [(np.array([[1.0, -3], [1, 3]]),), (wide_X,), (wide_X[:, :3],)]


# %% tags=["mistake"]
# upside_down: The ratio is upside down. The largest curvature goes on top.
def my_condition(X):
    return curvatures(X).min() / curvatures(X).max()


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


# %% [markdown] tags=["hint"]
# An array has the methods `.max()` and `.min()`. They work however many curvatures there are.

# %% [markdown] tags=["explanation"]
# For the trees it is about 920,000<!-- round(my_condition(X), -3) -->. For the simulated line of notebook 04 it was under 8.

# %% [markdown]
# How long would descent really take? Let us use $\alpha = 1/\lambda_{\max}$, the largest rate that never overshoots, and count the steps until the coefficients are within 1% of least squares. That is, the distance between the two sets of coefficients must be at most 1% of the distance from zero to the best ones. `np.linalg.norm` measures such distances.
#
# We need not take the steps to count them. Along each of the valley's directions, one step multiplies the distance left by $1 - \alpha\lambda$, so $k$ steps multiply it by $(1 - \alpha\lambda)^k$. The function below finds the first $k$ that is large enough. You need only its answer, but if you are curious: `eigh` gives the directions as well as the curvatures, and `bisect_left` searches for $k$ by repeatedly halving the range.


# %%
def steps_needed(X, y):
    lambdas, directions = np.linalg.eigh(X.T @ X / len(X))
    distances = directions.T @ tk.ols(X, y).coef.to_numpy()
    factors = 1 - lambdas / lambdas.max()

    def close_enough(k):
        return np.linalg.norm(distances * factors**k) <= 0.01 * np.linalg.norm(distances)

    return bisect_left(range(10**9), True, key=close_enough)


print(f"{steps_needed(X, y):,} steps")

# %% [markdown]
# That is 4,235,112 steps, to fit three coefficients to a small table.
#
# **Remember.** The steepest direction limits the learning rate and the flattest sets the pace, so the number of steps grows with the condition number.

# %% [markdown]
# ## Standardising
#
# We cannot cure this with $\alpha$, but we can change the shape of the valley. To **standardise** a covariate, subtract its mean and divide by its standard deviation (SD):
#
# $$z = \frac{x - \bar{x}}{s}.$$
#
# Subtracting the mean, called *centring*, stops a column from imitating the column of ones. Dividing by $s$ gives all the columns the same spread. Here are the means and SDs of the columns of $X$.

# %%
X.agg(["mean", "std"]).round(3)

# %% [markdown]
# ### Standardise the model matrix
#
# Make the matrix on which descent should run: a table with the same shape and column order as `X`, with the covariates standardised. It must still be able to fit an intercept. Start from `X.copy()`, so that `X` itself stays as it is.

# %% tags=["solution"]
# scaling_standardise
my_Z = X.copy()
my_Z["Girth"] = (X["Girth"] - X["Girth"].mean()) / X["Girth"].std()
my_Z["Height"] = (X["Height"] - X["Height"].mean()) / X["Height"].std()

# %% tags=["mistake"]
# ones_too: Your first column is NaN: the ones have an SD of 0, so you divided 0 by 0. Leave that
# column alone.
my_Z = (X - X.mean()) / X.std()

# %% tags=["mistake"]
# ones_too_with_numpy: You standardised the ones too, and their SD is 0, so they became NaN.
# Change only the covariates.
my_Z = (X - np.mean(X, axis=0)) / np.std(X, axis=0)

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

# %% tags=["accept"]
# population_sd: Your SDs divide by n, as numpy's do, and pandas' by n - 1. Either will serve.
my_Z = X.copy()
for name in ["Girth", "Height"]:
    my_Z[name] = (X[name] - np.mean(X[name])) / np.std(X[name])


# %% [markdown] tags=["hint"]
# Look at the SD of the first column before you divide by it. `X["Girth"].mean()` and `X["Girth"].std()` give one column's mean and SD, and `my_Z["Girth"] = ...` replaces one column.

# %% [markdown] tags=["explanation"]
# Leave the ones alone. Their SD is 0, so standardising them would divide zero by zero and fill the column with `NaN`.

# %% [markdown]
# Here is the same thing for any model matrix. `.iloc[:, 1:]` means every row, and every column but the first.


# %%
def standardise(X):
    covariates = X.iloc[:, 1:]
    Z = X.copy()
    Z.iloc[:, 1:] = (covariates - covariates.mean()) / covariates.std()
    return Z


Z = standardise(X)
Z.head(3).round(3)

# %% [markdown]
# The first tree is 1.577 SDs thinner than average. What has this done to the curvatures?

# %%
curvatures(Z).round(3)

# %% [markdown]
# They are now all of a similar size, and the condition number is 3.2<!-- curvatures(Z).max() / curvatures(Z).min() -->. Guess how many steps descent needs.

# %%
steps_needed(Z, y)

# %% [markdown]
# Nine. Let us confirm that by really taking the steps, and measuring how far off each one is. `percent_off` should first drop below 1 in the last row.

# %%
alpha = 1 / curvatures(Z).max()
best_z = tk.ols(Z, y).coef
path = tk.gradient_descent(Z, y, alpha=alpha, num_iters=9).history.set_index("itr")
gaps = np.linalg.norm(path[["b0", "b1", "b2"]] - best_z.to_numpy(), axis=1)
path.assign(percent_off=100 * gaps / np.linalg.norm(best_z)).round(2)

# %% [markdown]
# Now see it happen. The explorer opens on the stalled run from before.
#
# 1. Drag **Learning rate α** and **Iterations**. Can any setting get the **Raw** covariates to least squares?
# 2. Will centring alone be enough? Decide, then press **Centred: 100 steps**.
# 3. Press **Standardised: 10 steps**, and watch the contours. How high can the learning rate go now?

# %%
tk.explore.scaling()

# %% [markdown] tags=["description"]
# *Explorer.* A map of the cost with the path of descent, the cost by iteration, and a table that compares descent's coefficients with least squares in the original units. With raw covariates the contours look like parallel lines, and the path stalls far from the centre. Centred, they become long ovals. Standardised, they are nearly round, and the path reaches the centre in a few steps.

# %% [markdown]
# No setting rescues the raw columns, whose valley is nearly a thousand times as long as it is wide: that is the square root of the condition number. Centring does most of the work: alone, it cuts our count to 193<!-- steps_needed(X - X.mean() * [0, 1, 1], y) --> steps, and the explorer's bolder rate needs fewer still. Scaling does the rest. The bowl is still not quite round, because girth and height are correlated, and standardising does not change a correlation. With strongly collinear covariates, descent stays slow.
#
# Why is the explorer still more than 1% away after ten standardised steps, when we got there in nine? We measured the standardised coefficients. It first converts them to the original units, where the intercept magnifies any error in the slopes. That conversion is our next job.
#
# **Remember.** Standardise the covariates, leave the ones alone, and the valley becomes a bowl.

# %% [markdown]
# ## Back to inches and feet
#
# Let descent finish the job, and look at what it found.

# %%
fast = tk.gradient_descent(Z, y, alpha=alpha, num_iters=100)
fast.coef.round(2)

# %% [markdown]
# These are not the numbers in `best`, because they answer different questions. The intercept, 30.17 cubic feet, is now the volume of a tree of average girth and height. Each slope is the change in volume for one *standard deviation* of its covariate. Yet it is the same model, with the same fitted values.

# %%
np.allclose(Z @ fast.coef, X @ best)

# %% [markdown]
# To use these coefficients, we must keep the means and SDs that went into `Z`. Pick single values by name, as in `means["Girth"]` or `fast.coef["(Intercept)"]`.

# %%
means, sds = trees[["Girth", "Height"]].mean(), trees[["Girth", "Height"]].std()

# %% [markdown]
# ### Predict for a new tree
#
# Use `fast.coef` to predict the volume of a tree whose `Girth` is 16<!-- given --> inches and whose `Height` is 70<!-- given --> feet. Give one number, in cubic feet.

# %% tags=["solution"]
# scaling_predict
my_tree = ([16, 70] - means) / sds
my_volume = fast.coef["(Intercept)"] + (fast.coef[["Girth", "Height"]] * my_tree).sum()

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
my_volume = (fast.coef[["Girth", "Height"]] * ([16, 70] - means) / sds).sum()

# %% [markdown] tags=["hint"]
# These coefficients expect standardised values. Standardise the new tree's girth with `means["Girth"]` and `sds["Girth"]`, and its height likewise.

# %% [markdown] tags=["explanation"]
# The prediction is 41.09<!-- my_volume --> cubic feet. New data are always standardised with the means and SDs of the data that the model was fitted on.

# %% [markdown]
# It is handier to convert the coefficients once and for all. Call the standardised ones $c_0, c_1, c_2$, and write out the model that they belong to:
#
# $$\hat{y} = c_0 + c_1\,\frac{x_1 - \bar{x}_1}{s_1} + c_2\,\frac{x_2 - \bar{x}_2}{s_2}.$$
#
# ### Undo the standardising
#
# Split each fraction in two, and collect the terms into the form $b_0 + b_1 x_1 + b_2 x_2$. Then compute the coefficients on the original scale from `fast.coef`, `means` and `sds`. Give three numbers: the intercept, then the slopes of `Girth` and `Height`. You know from `best` what they should come to; the task is to get there.

# %% tags=["solution"]
# scaling_undo
my_slopes = fast.coef[["Girth", "Height"]] / sds
my_intercept = fast.coef["(Intercept)"] - (my_slopes * means).sum()
my_coef = [my_intercept, my_slopes["Girth"], my_slopes["Height"]]

# %% tags=["mistake"]
# still_standardised: Those are still the standardised coefficients, with slopes per SD. Convert
# them back with the means and SDs of the raw columns.
my_coef = fast.coef

# %% tags=["mistake"]
# intercept_unchanged: The slopes are right, but the intercept is still that of an average tree.
# The terms with the means in them belong to it too.
my_coef = [fast.coef["(Intercept)"], *my_slopes]

# %% tags=["mistake"]
# old_slopes_in_intercept: The slopes are right. In the intercept, multiply the means by these new
# slopes, not by the standardised ones.
my_coef = [fast.coef["(Intercept)"] - (fast.coef.iloc[1:] * means).sum(), *my_slopes]

# %% tags=["mistake"]
# means_added: The slopes are right. Check the sign in the intercept: the means were subtracted.
my_coef = [fast.coef["(Intercept)"] + (my_slopes * means).sum(), *my_slopes]

# %% tags=["mistake"]
# multiplied: You multiplied the slopes by the SDs. In the model, each is divided by its SD.
my_slopes = fast.coef[["Girth", "Height"]] * sds
my_coef = [fast.coef["(Intercept)"] - (my_slopes * means).sum(), *my_slopes]


# %% [markdown] tags=["hint"]
# Whatever multiplies $x_1$ is $b_1$. Everything with no $x_1$ or $x_2$ in it goes into $b_0$, and there are three such terms. Find the slopes first.

# %% [markdown] tags=["explanation"]
# This gives −57.99<!-- my_coef[0] -->, 4.708<!-- my_coef[1] --> and 0.339<!-- my_coef[2] -->. A slope per SD, divided by the number of inches in an SD, is a slope per inch.

# %% [markdown]
# In general, $b_j = c_j / s_j$ for each slope, and $b_0 = c_0 - \sum_j b_j \bar{x}_j$. As a function, with `pd.concat` to join the intercept to the slopes:


# %%
def original_scale(coef, X):
    covariates = X.iloc[:, 1:]
    slopes = coef.iloc[1:] / covariates.std()
    intercept = coef.iloc[:1] - (slopes * covariates.mean()).sum()
    return pd.concat([intercept, slopes])


pd.DataFrame({"descent": original_scale(fast.coef, X), "least squares": best}).round(4)

# %% [markdown]
# **Remember.** Standardising changes the coefficients but not the model: divide each slope by its SD, and then correct the intercept.

# %% [markdown]
# ## When to stop
#
# So far we have checked descent against the answer. In real use there is no answer to check against, and the loop must decide for itself when to stop. A popular rule is to stop once a step improves the cost by very little, say less than 0.0001. What would that do to our slow run? `.diff()` gives the change from each row to the next.

# %%
improvement = -slow.history["cost"].diff()
slow.history[improvement < 0.0001].head(1).round(2)


# %% [markdown]
# It would stop at step 2,089<!-- slow.history["itr"][improvement < 0.0001].iloc[0] -->, with the wrong sign, and report success. The improvement depends on $\alpha$, so timid steps look like arrival.
#
# The gradient is a better guide, because it does not depend on $\alpha$, and is zero only at the bottom. It even gives a guarantee. At a distance $d$ from the bottom, the ground slopes by at least $\lambda_{\min} d$, so
#
# $$\text{distance still to go} \le \frac{\text{length of the gradient}}{\lambda_{\min}}.$$
#
# This loop stops when that bound is small. It also has a largest number of steps, and it says which of the two ended the run.


# %%
def descend(X, y, tolerance=0.0001, max_iters=10_000):
    lambdas = curvatures(X)
    matrix, beta = X.to_numpy(), np.zeros(X.shape[1])
    for itr in range(max_iters):
        gradient = matrix.T @ (matrix @ beta - y.to_numpy()) / len(y)
        bound = np.linalg.norm(gradient) / lambdas.min()
        if bound < tolerance:
            return pd.Series(beta, X.columns), f"arrived after {itr} steps"
        beta = beta - gradient / lambdas.max()
    return pd.Series(beta, X.columns), f"gave up, with as much as {bound:.0f} still to go"


# %% [markdown]
# The function returns two things, the coefficients and a report, and `[1]` picks the report.

# %%
print("raw:         ", descend(X, y)[1])
print("standardised:", descend(Z, y)[1])

# %% [markdown]
# The flat stretch does not fool this rule. `tk.gradient_descent` is just as careful: its `status` is "converged" only when the coefficients are at the bottom.

# %%
slow.status, fast.status

# %% [markdown]
# **Remember.** Stop when the distance still to go is small, not when progress is slow, and always report a run that gave up.

# %% [markdown]
# ## The whole recipe, on the penguins
#
# Standardise, descend until the rule says stop, and convert back. Let us try that on the six-coefficient penguin model of notebook 05. The model matrix leaves out birds with missing values, so we use its row labels to pick the matching masses.

# %%
penguins = tk.load("penguins")
formula = "body_mass_g ~ flipper_length_mm + bill_length_mm + sex + island"
X_birds = tk.model_matrix(formula, data=penguins)
y_birds = penguins.loc[X_birds.index, "body_mass_g"]

# %% [markdown]
# Flippers are about 200<!-- round(X_birds["flipper_length_mm"].mean(), -1) --> mm long, and the dummies are 0 or 1. Will the raw columns be better or worse than the trees' were?

# %%
print(f"raw:          {steps_needed(X_birds, y_birds) / 1e6:.0f} million steps to get within 1%")
print(f"standardised: {steps_needed(standardise(X_birds), y_birds)} steps")

# %% [markdown]
# Much worse, and the cure works just as well. Dummies are standardised like any other column, and converting back restores their usual meaning.

# %%
coef_z, report = descend(standardise(X_birds), y_birds)
print(report)
by_lm = tk.lm(formula, data=penguins).coef
pd.DataFrame({"descent": original_scale(coef_z, X_birds), "lm": by_lm}).round(2)

# %% [markdown]
# For a table of this size `tk.lm` is the better tool: it needs no learning rate, and gives standard errors too. Descent earns its place when the data are too large for that, or the model has no direct solution. The same care over scaling is needed there.
#
# ### Five steps, start to finish
#
# How good is a very short run? Take the smaller model `body_mass_g ~ flipper_length_mm + bill_length_mm`, on every penguin that has those three measurements. Standardise, take exactly 5 steps from zero with $\alpha = 1/\lambda_{\max}$, and convert back. Give the three coefficients on the original scale, in the formula's order with the intercept first.

# %% tags=["solution"]
# scaling_penguins
my_X = tk.model_matrix("body_mass_g ~ flipper_length_mm + bill_length_mm", data=penguins)
my_y = penguins.loc[my_X.index, "body_mass_g"]
my_alpha = 1 / curvatures(standardise(my_X)).max()
my_run = tk.gradient_descent(standardise(my_X), my_y, alpha=my_alpha, num_iters=5)
my_short_run = original_scale(my_run.coef, my_X)

# %% tags=["mistake"]
# still_standardised: Those are still the standardised coefficients, with slopes per SD. Convert
# them back with the means and SDs of the raw columns.
my_short_run = my_run.coef

# %% tags=["mistake"]
# raw_descent: You ran descent on the raw columns. Standardise them first.
my_alpha = 1 / curvatures(my_X).max()
my_short_run = tk.gradient_descent(my_X, my_y, alpha=my_alpha, num_iters=5).coef

# %% tags=["mistake"]
# converged: That is least squares, where a long run ends. Stop after exactly 5 steps.
my_short_run = tk.ols(my_X, my_y).coef

# %% tags=["mistake"]
# at_the_limit: Your learning rate is the limit itself. Use 1 over the largest curvature.
my_run = tk.gradient_descent(standardise(my_X), my_y, alpha=2 * my_alpha, num_iters=5)
my_short_run = original_scale(my_run.coef, my_X)

# %% tags=["mistake"]
# too_few_birds: You left out the birds of unknown sex, which this model can use. Make a new model
# matrix from the whole table.
my_X = X_birds.iloc[:, :3]
my_alpha = 1 / curvatures(standardise(my_X)).max()
my_run = tk.gradient_descent(standardise(my_X), y_birds, alpha=my_alpha, num_iters=5)
my_short_run = original_scale(my_run.coef, my_X)

# %% [markdown] tags=["hint"]
# Make a new model matrix and response, as above, but under names of your own. Then you need `standardise`, `curvatures` of the *standardised* matrix, `tk.gradient_descent` and `original_scale`, whose second input is the *raw* matrix.

# %% [markdown] tags=["explanation"]
# The slopes are 41.0<!-- my_short_run.iloc[1] --> and 24.5<!-- my_short_run.iloc[2] --> g per mm, where least squares has 48.1<!-- tk.ols(my_X, my_y).coef.iloc[1] --> and 6.0<!-- tk.ols(my_X, my_y).coef.iloc[2] -->. Descent learns at once that bigger birds are heavier. It takes longer to share out the credit between two correlated lengths, because that is the flattest direction.

# %% [markdown]
# **Remember.** Standardise, descend, check that you have arrived, and convert back.

# %% [markdown]
# ## In your own words
#
# A colleague fits the trees by gradient descent on the raw columns, shows you a cost curve that has gone flat, and concludes that taller trees have less volume for their girth. In three or four sentences, explain what has happened and what they should do.

# %% [markdown] tags=["written"]
# *Double-click here and write your answer.*

# %% [markdown] tags=["model-answer"]
# The run has not converged. The raw columns are far from zero and on different scales, so the cost is a narrow valley: its steep sides force a tiny learning rate, and progress along its floor is too slow to see. The intercept is still near its starting value, and the height's coefficient has gone negative to make up for that. They should standardise the covariates, run until the gradient shows that little distance is left, and convert back, which gives a positive coefficient of 0.339.
#
# Nothing marks your prose. Compare the ideas, not the wording.

# %% [markdown]
# ## Recap
#
# - Raw columns can make the cost a narrow valley. The condition number, $\lambda_{\max} / \lambda_{\min}$, says how narrow.
# - A flat cost is not convergence. Judge by the gradient and the smallest curvature.
# - Standardising the covariates, but not the ones, cut the trees from 4,235,112 steps to 9.
# - To convert back, divide each slope by its SD, and take each new slope times its mean off the intercept.
#
# Next, [11 · Your own data](11_your_own_data.ipynb) puts the whole course to work on a file of yours.
