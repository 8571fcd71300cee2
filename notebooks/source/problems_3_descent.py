# %% [markdown]
# # Problems 3 · Descent
#
# A team is using gradient descent to model earthquakes, and you are reviewing their work.
#
# **Goals.** Diagnose a run from its cost curve, find the flaw in a loop and in an analysis, and choose and defend settings.
#
# **Builds on.** [04 · Gradient descent](04_gradient_descent.ipynb) and [10 · Descent on real data](10_descent_on_real_data.ipynb).
#
# **Time.** About 50 minutes.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns

import teachkit as tk

sns.set_theme(style="whitegrid", palette="colorblind")

# %% [markdown]
# ## The earthquakes
#
# The table has 1,000<!-- len(pd.read_csv("data/quakes.csv")) --> earthquakes near Fiji, from 1964<!-- given --> onwards. We use three columns: `mag`, the Richter magnitude; `depth`, in km; and `stations`, the number of stations that reported the quake. The files `quakes.csv` and `quake_runs.csv` are in the folder `data`, beside this notebook.
#
# The data came from John Woodhouse of Harvard University, through Harvard's PRIM-H project. This is the table `quakes` of R's `datasets` package, which is distributed under the GNU General Public License, version 2 or 3.

# %%
quakes = pd.read_csv("data/quakes.csv")
quakes[["mag", "depth", "stations"]].describe().round(1)

# %% [markdown]
# The team's main model is `stations ~ mag + depth`. `X` is its model matrix, and `Z` the standardised one.

# %%
y = quakes["stations"]
X = tk.model_matrix("~ mag + depth", data=quakes)
Z = tk.model_matrix("~ scale(mag) + scale(depth)", data=quakes)

# %% [markdown]
# ## Reading cost curves
#
# The team made four runs on `Z`, each from zero. They saved the costs, but lost the settings.

# %%
runs = pd.read_csv("data/quake_runs.csv", index_col="itr")
fig, axes = plt.subplots(2, 2, figsize=(9, 5), sharex=True, sharey=True, layout="constrained")
for name, ax in zip(runs, axes.flat, strict=True):
    ax.plot(runs[name])
    ax.set(title=name, xlabel="iteration", ylabel="cost J", ylim=(0, 850))
    ax.label_outer()
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Four cost curves of 100 iterations. Run 1 falls and rises in smooth waves that shrink. Run 2 falls, then climbs ever faster. Run 3 falls smoothly throughout. Run 4 falls quickly, then moves up and down irregularly.

# %% tags=["claim"]
# These settings made data/quake_runs.csv. It is a file so that students cannot read them.
settings = {
    "Run 1": {"alpha": 0.02, "momentum": 0.95},
    "Run 2": {"alpha": 1.638},
    "Run 3": {"alpha": 0.008},
    "Run 4": {"alpha": 0.3, "batch_size": 4},
}
for name, each in settings.items():
    costs = tk.gradient_descent(Z, y, num_iters=100, **each).history["cost"]
    assert np.allclose(runs[name], costs, rtol=0, atol=0.006), name
assert runs["Run 3"].is_monotonic_decreasing
assert runs["Run 2"].loc[runs["Run 2"].idxmin() :].is_monotonic_increasing

# %% [markdown]
# ### Whose curve is which?
#
# Each of these describes one run:
#
# - **A.** Plain descent, with a very small learning rate.
# - **B.** Plain descent, with a learning rate just above the limit.
# - **C.** Descent on the whole table, with a lot of momentum.
# - **D.** Mini-batches of a few rows.
#
# Give a list of four run numbers: A's, then B's, C's and D's.

# %% tags=["solution"]
# quakes_curves
my_runs = [3, 2, 1, 4]

# %% tags=["mistake"]
# waves_and_jitter: You have mixed up the two curves that go up and down. Which method involves
# chance, and would chance make a regular pattern?
my_runs = [3, 2, 4, 1]

# %% tags=["mistake"]
# waves_as_overshoot: Above the limit, each overshoot is larger than the last. Could the swings of
# such a run die away?
my_runs = [3, 1, 2, 4]

# %% tags=["mistake"]
# counted_from_zero: Each of those is one too small. Give the numbers in the titles of the panels,
# which start at 1.
my_runs = [2, 1, 0, 3]

# %% [markdown] tags=["hint"]
# For each method, ask whether the cost can ever rise, whether it can fall again afterwards, and whether chance plays a part.

# %% [markdown] tags=["explanation"]
# Run 3 is safe but slow. In run 2 the gentler directions converge at first, which hides that the steepest is growing. Momentum carries run 1 past the bottom and back, in regular waves. In run 4, each batch pulls towards its own best fit.

# %% [markdown]
# ### Rescue run 2
#
# The team wants the least-squares coefficients, and will change just one thing about run 2. Which change will get them there?

# %% [markdown] tags=["choice"]
# quakes_rescue
#
# - [ ] Keep the settings, but run for a hundred times as many steps.
#   > run_longer: Nothing about the rule changes as a run goes on. Why would the climb turn round?
# - [ ] Keep the settings, but stop at the step with the lowest cost.
#   > stop_at_lowest: That is the best that this run did. Compare its cost with the lowest that the
#   > other runs reach.
# - [ ] Keep the settings, but start again from random coefficients.
#   > new_start: The bowl has the same curvatures everywhere, so the start does not decide whether
#   > a run converges.
# - [x] Keep the start and the steps, but halve the learning rate.

# %% [markdown] tags=["hint"]
# Think of what one step does to the distance left in each of the bowl's directions. Which of the four changes alter that?

# %% [markdown] tags=["explanation"]
# The rate was just above the limit, so half of it is well inside. The run's lowest cost was 163<!-- runs["Run 2"].min() -->, against 62<!-- tk.cost(Z, y, tk.ols(Z, y).coef) --> for least squares, so stopping early is no cure.

# %% tags=["claim"]
assert tk.gradient_descent(Z, y, 1.638 / 2, 100).status == "converged"
assert tk.gradient_descent(Z, y, 1.638, 100, start=[5, -3, 8]).status == "diverging"

# %% [markdown]
# ## A loop under review
#
# This function is meant to make one pass through rows that are already shuffled. It should take them in order, `size` at a time, with whatever is left as a last, smaller batch. Each step should be `alpha` times the gradient of *that batch's* cost, half its mean squared error.
#
# `range(0, 7, 3)` counts 0, 3, 6, and `X[3:6]` is rows 3, 4 and 5. A slice that runs past the end just stops there.


# %%
def one_pass(X, y, alpha, size):
    beta = np.zeros(X.shape[1])
    for first in range(0, len(y), size):
        X_batch, y_batch = X[first : first + size], y[first : first + size]
        gradient = X_batch.T @ (X_batch @ beta - y_batch) / len(y)
        beta = beta - alpha * gradient
    return beta


# %% [markdown]
# ### Mend the loop
#
# With one batch of all the rows, the team gets just what they expect. With small batches, the result is far from least squares. Find the flaw, and write a version that does what is meant, for numpy arrays and batches of any size.


# %% tags=["solution"]
# quakes_loop_function
def my_pass(X, y, alpha, size):
    beta = np.zeros(X.shape[1])
    for first in range(0, len(y), size):
        X_batch, y_batch = X[first : first + size], y[first : first + size]
        gradient = X_batch.T @ (X_batch @ beta - y_batch) / len(y_batch)
        beta = beta - alpha * gradient
    return beta


# %% tags=["trials"]
small_X, small_y = np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([3.0, 0, 9])
trials = [(small_X, small_y, 0.5, 2), (np.array(Z)[:8].round(1), np.array(y, float)[:8], 0.1, 3)]


# %% tags=["mistake"]
# unchanged: That still does what the team's loop does. Work out by hand the first step that a
# batch of one row should give, and compare.
def my_pass(X, y, alpha, size):
    return one_pass(X, y, alpha, size)


# %% tags=["mistake"]
# short_batch: Every step is right but the last. How many rows does the last batch have?
def my_pass(X, y, alpha, size):
    beta = np.zeros(X.shape[1])
    for first in range(0, len(y), size):
        X_batch, y_batch = X[first : first + size], y[first : first + size]
        beta = beta - alpha * X_batch.T @ (X_batch @ beta - y_batch) / size
    return beta


# %% tags=["mistake"]
# summed: Your gradient is a sum over the batch, but the batch's cost is a mean.
def my_pass(X, y, alpha, size):
    beta = np.zeros(X.shape[1])
    for first in range(0, len(y), size):
        X_batch, y_batch = X[first : first + size], y[first : first + size]
        beta = beta - alpha * X_batch.T @ (X_batch @ beta - y_batch)
    return beta


# %% tags=["mistake"]
# whole_table: Each of your steps reads the whole table. It should use only its own batch.
def my_pass(X, y, alpha, size):
    beta = np.zeros(X.shape[1])
    for _ in range(0, len(y), size):
        beta = beta - alpha * X.T @ (X @ beta - y) / len(y)
    return beta


# %% tags=["mistake"]
# last_batch_dropped: The rows that are left over are never used. They should make a last, smaller
# batch.
def my_pass(X, y, alpha, size):
    beta = np.zeros(X.shape[1])
    for first in range(0, len(y) - size + 1, size):
        X_batch, y_batch = X[first : first + size], y[first : first + size]
        gradient = X_batch.T @ (X_batch @ beta - y_batch) / len(y_batch)
        beta = beta - alpha * gradient
    return beta


# %% tags=["mistake"]
# first_batch_only: Only the first batch is used. Check that return comes after the loop, lined up
# with for.
def my_pass(X, y, alpha, size):
    beta = np.zeros(X.shape[1])
    for first in range(0, len(y), size):
        X_batch, y_batch = X[first : first + size], y[first : first + size]
        gradient = X_batch.T @ (X_batch @ beta - y_batch) / len(y_batch)
        beta = beta - alpha * gradient
        return beta


# %% [markdown] tags=["hint"]
# Invent a table of three rows, work out the steps for batches of two by hand, and compare them with the loop's.

# %% [markdown] tags=["explanation"]
# The loop divided each batch's sum by the length of the whole table, so batches of 10 quakes took steps 100 times too short. Dividing by `size` is nearly right, but shortens the step of a smaller last batch.

# %% tags=["claim"]
lowest = tk.cost(Z, y, tk.ols(Z, y).coef)
assert tk.cost(Z, y, one_pass(np.array(Z), np.array(y), 0.1, 10)) > 5 * lowest
assert tk.cost(Z, y, my_pass(np.array(Z), np.array(y), 0.1, 10)) < 1.2 * lowest

# %% [markdown]
# ## Two reports under review
#
# The first report rests on this run.

# %%
reported = tk.gradient_descent(X, y, alpha=0.00001, num_iters=100_000)
print(reported.history["cost"].tail(3).round(2).to_list())
reported.coef.round(4)

# %% [markdown]
# > After 100,000 steps the cost is no longer changing in its second decimal, so the fit has converged. At a given magnitude, a quake 100 km deeper is reported by 1.2<!-- -100 * reported.coef["depth"] --> fewer stations on average.
#
# ### A check that could fail
#
# You want to test the claim of convergence without solving for least squares. Which check could tell a finished run from an unfinished one?

# %% [markdown] tags=["choice"]
# quakes_check
#
# - [ ] Confirm that the cost went down at every step of the run.
#   > cost_fell: That holds for any plain run below the limit, even one of three steps.
# - [x] Run again from a distant start, and compare the coefficients.
# - [ ] Take a hundred more steps, and see that the cost barely moves.
#   > more_steps: The report has shown as much already. Would the cost move quickly on an almost
#   > level floor?
# - [ ] Confirm that the learning rate is below the limit for `X`.
#   > below_limit: That says where the run would end if it went on for ever, and not how far it
#   > has got.

# %% [markdown] tags=["hint"]
# For each check, imagine a run that has arrived and one that has not. Would you see anything different?

# %% [markdown] tags=["explanation"]
# The cost has one bottom, so finished runs agree wherever they began. Started from an intercept of −100, the same settings end at an intercept of −95<!-- tk.gradient_descent(X, y, 0.00001, 100_000, start=[-100, 0, 0]).coef.iloc[0] -->, far from the report's. The report's run passes the other three checks.

# %% tags=["claim"]
longer = tk.gradient_descent(X, y, 0.00001, 100_100).history["cost"]
assert longer.is_monotonic_decreasing and longer.iloc[-101] - longer.iloc[-1] < 0.002
assert reported.alpha < reported.alpha_limit
assert abs(reported.coef.iloc[0]) < abs(tk.ols(X, y).coef.iloc[0]) / 100

# %% [markdown]
# ### Your own estimate
#
# Fit the same model by descent, on a matrix that lets the run finish, and convert back. At a given magnitude, how does the mean number of stations differ for a quake 100 km deeper? Give one number, negative if there are fewer, to three significant figures.

# %% tags=["solution"]
# quakes_depth
my_run = tk.gradient_descent(Z, y, alpha=1 / 3, num_iters=200)
my_difference = 100 * my_run.coef["scale(depth)"] / quakes["depth"].std()

# %% tags=["mistake"]
# as_reported: That is the report's figure. Has its run reached the bottom?
my_difference = 100 * reported.coef["depth"]

# %% tags=["mistake"]
# per_sd: That is the difference for one SD of depth. Convert it to kilometres.
my_difference = my_run.coef["scale(depth)"]

# %% tags=["mistake"]
# per_km: That is the difference for one kilometre, and the question asks about more.
my_difference = my_run.coef["scale(depth)"] / quakes["depth"].std()

# %% tags=["mistake"]
# still_standardised: You multiplied a slope per SD by a number of kilometres. Convert it first.
my_difference = 100 * my_run.coef["scale(depth)"]

# %% tags=["mistake"]
# depth_alone: That compares quakes of all magnitudes. Keep mag in the model.
my_difference = 100 * tk.lm("stations ~ depth", quakes).coef["depth"]

# %% tags=["mistake"]
# multiplied: You multiplied the slope by the SD. In the model, it is divided by the SD.
my_difference = 100 * my_run.coef["scale(depth)"] * quakes["depth"].std()

# %% [markdown] tags=["hint"]
# Decide which matrix to descend on, and how you will know that you have arrived. Then check the units of the coefficient.

# %% [markdown] tags=["explanation"]
# A quake 100 km deeper is reported by 1.32<!-- my_difference --> *more* stations on average, so the report has the wrong sign. The raw condition number is 22<!-- np.linalg.cond(X) ** 2 / 1e6 --> million, and its run had hardly begun to move the intercept.

# %% tags=["claim"]
assert np.isclose(my_difference, 100 * tk.ols(X, y).coef["depth"])

# %% [markdown]
# The second report turns the model round, to estimate magnitude from stations and depth. It checks that its run has converged, and then predicts for three new quakes, which we have made up.


# %%
def standardised(table):
    return (table - table.mean()) / table.std()


old = quakes[["stations", "depth"]]
Z_old = np.column_stack([np.ones(len(old)), standardised(old)])
run = tk.gradient_descent(Z_old, quakes["mag"], alpha=1 / 3, num_iters=200)
c0, c1, c2 = run.coef
run.status

# %%
new = pd.DataFrame({"stations": [70, 85, 110], "depth": [60, 550, 120]})
new.assign(mag=c0 + standardised(new) @ [c1, c2]).round(2)

# %% [markdown]
# ### Three new quakes
#
# These are not the predictions that the fitted model makes for such quakes. Find the flaw, and give the three right magnitudes as a list, in the table's order, to at least three significant figures.

# %% tags=["solution"]
# quakes_predictions
my_magnitudes = c0 + ((new - old.mean()) / old.std()) @ [c1, c2]

# %% tags=["mistake"]
# as_reported: Those are the report's predictions. Would the first quake's stay the same if the
# other two were different?
my_magnitudes = c0 + standardised(new) @ [c1, c2]

# %% tags=["mistake"]
# raw_inputs: You multiplied slopes per SD by stations and kilometres.
my_magnitudes = c0 + new @ [c1, c2]

# %% tags=["mistake"]
# own_sds: The centring is right now. Whose SDs are the slopes measured in?
my_magnitudes = c0 + ((new - old.mean()) / new.std()) @ [c1, c2]

# %% tags=["mistake"]
# own_means: The SDs are right now. Which quake does the intercept describe?
my_magnitudes = c0 + ((new - new.mean()) / old.std()) @ [c1, c2]

# %% tags=["mistake"]
# pooled: You standardised the old and new quakes together, which shifts the means and SDs a
# little from those that the model was fitted with.
my_magnitudes = c0 + standardised(pd.concat([old, new])).tail(3) @ [c1, c2]

# %% tags=["mistake"]
# scaled_only: You divided by the right SDs, but did not subtract the means first.
my_magnitudes = c0 + (new / old.std()) @ [c1, c2]

# %% tags=["mistake"]
# no_intercept: Those are the distances from an average quake's magnitude. Add the intercept.
my_magnitudes = ((new - old.mean()) / old.std()) @ [c1, c2]

# %% [markdown] tags=["hint"]
# Compare these quakes with the summary at the top. Are their predictions believable? Follow one of them through the code.

# %% [markdown] tags=["explanation"]
# The new quakes were standardised by their own means and SDs, which forces their predictions to average 4.62<!-- c0 -->, the old mean, however widely they were reported. With the old means and SDs, they are 5.26<!-- my_magnitudes[0] -->, 5.34<!-- my_magnitudes[1] --> and 5.86<!-- my_magnitudes[2] -->.

# %% tags=["claim"]
assert run.status == "converged"
assert np.allclose(my_magnitudes, tk.lm("mag ~ stations + depth", quakes).predict(new))

# %% [markdown]
# ## Choosing settings
#
# To allow for a curve, the team adds the square of the magnitude to the main model. They standardise every covariate, and yet descent has become slow: the status `converging` means that it has still not arrived.

# %%
W = tk.model_matrix("~ scale(mag) + scale(mag^2) + scale(depth)", data=quakes)
print("Correlation of mag and its square:", quakes["mag"].corr(quakes["mag"] ** 2).round(3))
tk.gradient_descent(W, y, alpha=0.25, num_iters=1000).status

# %% [markdown]
# ### Reshape the problem
#
# Which change lets plain descent converge in far fewer steps, and still gives the same predictions in the end?

# %% [markdown] tags=["choice"]
# quakes_valley
#
# - [x] Subtract the mean from `mag` before squaring it, then standardise.
# - [ ] Standardise the response too, and convert the predictions back.
#   > scale_response: The curvatures come from the model matrix alone. Does the response appear in
#   > it?
# - [ ] Measure `depth` in hundreds of kilometres, then standardise.
#   > change_units: Standardising removes the units, so this gives the same matrix as before.
# - [ ] Leave out `mag`, keep its square and `depth`, then standardise.
#   > drop_column: That is faster, but it is another model, with other predictions.

# %% [markdown] tags=["hint"]
# Try each: find the condition number of the new matrix, and compare the fitted values from `tk.ols`.

# %% [markdown] tags=["explanation"]
# Over this narrow range `mag` and its square have a correlation of 0.998<!-- quakes["mag"].corr(quakes["mag"] ** 2) -->, which standardising cannot change. Centring first cuts the condition number from 1,241<!-- np.linalg.cond(W) ** 2 --> to 3.3<!-- np.linalg.cond(tk.model_matrix("~ scale(mag) + scale((mag - mean(mag))^2) + scale(depth)", quakes)) ** 2 -->. The new square is the old one plus multiples of `mag` and the ones, so the model is the same.

# %% tags=["claim"]
centred = tk.model_matrix("~ scale(mag) + scale((mag - mean(mag))^2) + scale(depth)", quakes)
assert np.allclose(tk.ols(centred, y).fitted, tk.ols(W, y).fitted)
assert tk.gradient_descent(centred, y, 0.25, 200).status == "converged"
assert not np.allclose(tk.ols(W.iloc[:, [0, 2, 3]], y).fitted, tk.ols(W, y).fitted)

# %% [markdown]
# ### Spend a budget
#
# Go back to `Z`. As a rehearsal for a far longer table, the team may read only 2,000<!-- given --> rows in all, counting a row each time that it is read. Which plan can be relied on to end with the lowest cost? Predict, then experiment: `tk.gradient_descent(Z, y, alpha, num_iters, batch_size=5, seed=1)` takes `num_iters` steps, each on five rows. The `seed` fixes the shuffle, and one lucky seed is not enough.

# %% [markdown] tags=["choice"]
# quakes_budget
#
# - [ ] All the rows at once, for 2 steps, with α = 0.8<!-- given -->.
#   > whole_table: Each step is exact, but there are very few. Compare its final cost with the
#   > others'.
# - [ ] Batches of 1 row, for 2,000<!-- given --> steps, with α = 0.2<!-- given -->.
#   > one_row: It gets near quickly, but does it stay there? Try several seeds.
# - [x] Batches of 50<!-- given --> rows, for 40<!-- given --> steps, with α = 0.2<!-- given -->.
# - [ ] Batches of 50<!-- given --> rows, for 40<!-- given --> steps, with α = 0.02<!-- given -->.
#   > too_timid: There is little jitter, but look at the cost curve. Has it stopped falling?

# %% [markdown] tags=["hint"]
# Compare `tk.cost(Z, y, ...)` at each run's `.coef`, over several seeds.

# %% [markdown] tags=["explanation"]
# Forty steps at this rate are enough to arrive, and a mean over fifty rows jitters little. Two exact steps end 5%<!-- 100 * (tk.gradient_descent(Z, y, 0.8, 2).history["cost"][1] / tk.cost(Z, y, tk.ols(Z, y).coef) - 1) --> above the least cost. Single rows jitter widely, and the timid run is still on its way.

# %% tags=["claim"]
for seed in range(1, 6):
    plans = [(0.8, 1000), (0.2, 1), (0.2, 50), (0.02, 50)]
    ends = [tk.gradient_descent(Z, y, a, 2000 // b, batch_size=b, seed=seed).coef for a, b in plans]
    assert np.argmin([tk.cost(Z, y, end) for end in ends]) == 2

# %% [markdown]
# ## In your own words
#
# The team's next table has a hundred million rows and twenty covariates in mixed units, some of them strongly correlated. In five or six sentences, recommend how to fit it by descent. Defend each setting, and say what evidence of convergence you would want in the report.

# %% [markdown] tags=["written"]
# *Double-click here, press Enter, and write your answer.*

# %% [markdown] tags=["model-answer"]
# Standardise the covariates, and keep the means and SDs for converting back and for new cases. Use shuffled mini-batches of a few hundred rows, since they estimate the gradient well for a tiny share of the work. Start with a learning rate near one over the number of columns, and lower it if the cost climbs. The correlated covariates will still leave a narrow valley, so add momentum of about 0.9<!-- given -->, and reduce the learning rate towards the end to calm the jitter. The report should show that the whole table's gradient is a tiny share of its first length, and that a run from a distant start gives the same coefficients. With so few columns, it is also worth adding up $X^\top X$ and $X^\top y$ in one pass and solving directly.

# %% [markdown]
# Next, [11 · Your own data](11_your_own_data.ipynb) puts the course to work on a file of yours.
