# %% [markdown]
# # 06 · How sure are we?
#
# <!-- show -->
# We measured 31<!-- given --> trees and found a slope. Another sample of trees would have given another. How far from the truth might ours be, and how can we tell from the only sample that we have?
#
# **Goals.**
#
# - See a standard error as the spread of an estimate over samples, and compute it from one.
# - Build a confidence interval and a p-value by hand, and say what each means.
# - Get an interval from the bootstrap.
# - Tell the band for the mean from the band for one case.
#
# **Builds on.** [03 · Residuals](03_residuals.ipynb) and [05 · The matrix form](05_matrix_form.ipynb).
#
# **Time.** About 70 minutes.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from scipy import stats

import teachkit as tk

sns.set_theme(style="whitegrid", palette="colorblind")

# %% [markdown]
# ## What would another sample have said?
#
# <!-- slide: Follow one number: the slope of `Height`
# Every figure in this table assumes that the model is right. -->
# We shall follow one number: the slope of `Height` in the additive model of timber volume from [notebook 01](01_multiple_regression.ipynb).
#
# One warning first. Every standard error, interval and p-value in a table like this assumes that the model is right, and [notebook 03](03_residuals.ipynb) showed that this one is not: the real trees curve away from its plane. We use it because its slope is easy to read, and we learn the methods in a simulation where it *is* right. For the real trees, we shall see how far the interval moves when the curve is allowed for.

# %% tags=["show"]
trees = tk.load("trees")
both = tk.lm("Volume ~ Girth + Height", data=trees)
both.coef_table.round(4)

# %% [markdown]
# <!-- slide: Invent a forest, and sample it 1,000 times -->
# We cannot fell another forest, but we can invent one in which this fit is the truth. There, the slope is exactly 0.3393, and a tree's volume is its fitted value plus a normal error whose standard deviation is `both.sigma`.
#
# The function below takes a fitted model as its `truth`. It keeps the trees' diameters and heights, draws new errors with `rnorm`, and fits the model again, 1,000 times. (`_` names a loop counter that is not used.) That takes a few seconds.


# %%
def simulate(truth):
    rng = tk.RRandom(1)
    rows = []
    for _ in range(1000):
        errors = rng.rnorm(len(trees), sd=truth.sigma)
        sample = trees.assign(Volume=truth.fitted + errors)  # a copy, with new volumes
        fit = tk.lm("Volume ~ Girth + Height", data=sample)
        rows.append(fit.coef_table.loc["Height"])  # keep the table's Height row
    return pd.DataFrame(rows, index=range(1000))


samples = simulate(both)
samples[["estimate", "std_error"]].head(3).round(3)

# %% [markdown]
# Each row is one forester's result. They all used the right model, and they disagree. Here are all their slopes.

# %% tags=["show"]
ax = sns.histplot(samples, x="estimate", bins=30)
ax.axvline(both.coef["Height"], color="black", linestyle="--")
ax.set(xlabel="Estimated slope of Height (dashed: the truth)", ylabel="Samples")
plt.show()
print(f"Mean {samples['estimate'].mean():.3f}, standard deviation {samples['estimate'].std():.3f}")

# %% [markdown] tags=["description"]
# *Figure.* A bell-shaped histogram of the simulated slopes, centred on the true slope. Most lie between 0.1<!-- given --> and 0.6<!-- given -->, and a few are below zero.

# %% tags=["claim"]
assert samples["estimate"].between(0.1, 0.6).mean() > 0.9
assert 2 < (samples["estimate"] < 0).sum() < 15
assert abs(samples["estimate"].mean() - both.coef["Height"]) < 0.005
assert abs(samples["estimate"].std() / both.coef_table["std_error"]["Height"] - 1) < 0.02

# %% [markdown]
# <!-- slide: The standard error
# That histogram is the slope's **sampling distribution**. -->
# This is the slope's **sampling distribution**. It is centred on the truth: when the model is right, least squares is *unbiased*, or right on average. <!-- show -->Its standard deviation is called the slope's **standard error**.<!-- /show --> <!-- pause --><!-- show -->The simulation gives 0.131, and the first table said 0.1302 without simulating anything. How did it know?
#
# ## The standard error with one covariate
#
# Begin with a simpler model, from the births of [notebook 02](02_categorical_covariates.ipynb). Do heavier mothers have heavier babies?

# %%
names = {"bwt": "bwt_grams", "lwt": "mother_weight", "age": "mother_age"}
births = tk.load("birthwt").rename(columns=names)
by_weight = tk.lm("bwt_grams ~ mother_weight", data=births)
print(by_weight.nobs, "births")
by_weight.coef_table.round(3)

# %% [markdown]
# <!-- slide: What do four times the rows do to the spread of the slopes? -->
# <!-- guide: uncertainty -->
# In this study they do, on average, by 4.429 g for each pound. The explorer takes this line as the truth, and draws small samples from it. Drag **Samples drawn** slowly, and watch the lines and slopes pile up. Then press **100 samples**.
#
# What will **Four times the rows** do to the standard deviation of the slopes? And **Half the noise**? And **Half the spread**, which chooses mothers who are more alike in weight? Press each.

# %% tags=["show"]
tk.explore.uncertainty()

# %% [markdown] tags=["description"]
# *Explorer.* On the left, one simulated sample with its fitted line, over the true line and faint lines from earlier samples. In the middle, a dot for each sample's slope. On the right, each sample's interval, which a later section explains, with those that miss the true slope picked out.


# %% tags=["claim"]
def spread_at(preset):
    explorer = tk.explore.uncertainty()
    explorer.set(**explorer.presets[preset])
    return float(explorer.sentence.partition("standard deviation of ")[2].split()[0].rstrip("."))


usual = spread_at("100 samples")
assert 0.4 < spread_at("Four times the rows") / usual < 0.6
assert 0.49 < spread_at("Half the noise") / usual < 0.51
assert 1.98 < spread_at("Half the spread") / usual < 2.02
by_rule = by_weight.sigma / (births["mother_weight"].std() * np.sqrt(len(births) - 1))
assert np.isclose(by_rule, by_weight.coef_table["std_error"]["mother_weight"])

# %% [markdown]
# <!-- slide: Noise, spread and sample size -->
# Four times the rows roughly halves the slopes' standard deviation, and so does half the noise. Half the spread of the mothers' weights doubles it, because points that are bunched together hold a line less firmly. With one covariate, whose standard deviation is $s_x$, the formula holds just those three things:
#
# <!-- show -->
# $$\text{standard error of the slope} = \frac{\hat\sigma}{s_x \sqrt{n - 1}}.$$
#
# <!-- show -->Here $\hat\sigma$ is the residual standard error, our estimate of the noise.<!-- /show --> <!-- pause --><!-- show: Four times the rows: about half the standard error. -->Everything in the formula comes from the one sample, and it gives the figure in the table.

# %%
s_x = births["mother_weight"].std()
print(f"{by_weight.sigma / (s_x * np.sqrt(by_weight.nobs - 1)):.3f}")

# %% [markdown]
# ### Planning a larger study
#
# Our 189 births gave this slope a standard error of 1.713 g per pound. A new study of similar mothers wants 0.5<!-- given -->. About how many births does it need in all? Give one number, to three significant figures or more.

# %% tags=["solution"]
# uncertainty_sample_size
my_ratio = by_weight.coef_table.loc["mother_weight", "std_error"] / 0.5
my_births = 1 + (by_weight.nobs - 1) * my_ratio**2

# %% tags=["accept"]
# n_for_n_minus_1
my_births = 189 * (1.713 / 0.5) ** 2

# %% tags=["accept"]
# rounded_ratio
my_births = 189 * 3.4**2

# %% tags=["mistake"]
# in_proportion: That would be enough if the standard error fell in proportion to n. It falls only
# with the square root of n.
my_births = by_weight.nobs * my_ratio

# %% tags=["mistake"]
# root_taken: You took the square root of the ratio of the standard errors. It is n that is under
# the root, so you need to undo one.
my_births = by_weight.nobs * np.sqrt(my_ratio)

# %% tags=["mistake"]
# upside_down: That is fewer births than we have, and a smaller standard error needs more. Your
# ratio is upside down.
my_births = by_weight.nobs / my_ratio**2

# %% tags=["mistake"]
# upside_down
my_births = by_weight.nobs / my_ratio

# %% tags=["mistake"]
# factor_only: That is how many times larger the study must be. Now turn it into births.
my_births = my_ratio**2

# %% tags=["mistake"]
# halved: That many births would halve the standard error. The study wants to bring it down to 0.5,
# which is further.
my_births = 4 * by_weight.nobs

# %% tags=["mistake"]
# extra_births: That is how many more births it needs. Give the number in all.
my_births = by_weight.nobs * my_ratio**2 - by_weight.nobs

# %% tags=["mistake"]
# ratio_only: That is how many times smaller the standard error must be. How many times the births
# does that take?
my_births = my_ratio

# %% [markdown] tags=["hint"]
# How many times smaller must the standard error become? To make it 2 times smaller took 4 times the rows.

# %% [markdown] tags=["explanation"]
# The standard error must be 3.43<!-- my_ratio --> times smaller, which takes 11.7<!-- my_ratio**2 --> times the births: 2,209<!-- my_births --> or so. This assumes that the noise and the spread of the mothers' weights stay as they were.

# %% [markdown]
# ## Standard errors with several covariates
#
# <!-- slide: With several covariates -->
# With several covariates, a slope's standard error also depends on how they overlap, and a matrix keeps track of that. A *variance* is a standard deviation squared. If the errors are independent and all have variance $\sigma^2$, algebra gives the variances of all the estimates at once. They run down the diagonal of the **covariance matrix**,
#
# <!-- show -->
# $$V = \sigma^2 (X^\top X)^{-1}.$$
#
# We do not know $\sigma^2$, so again we use its estimate from [notebook 05](05_matrix_form.ipynb), $\hat\sigma^2 = \text{RSS}/(n - p)$, for $n$ rows and $p$ coefficients, counting the intercept. This time we need the inverse itself. `np.diag` picks out the diagonal, and square roots turn variances into standard errors. Here they are for the trees.
# <!-- pause -->

# %% tags=["show-code"]
X = tk.model_matrix("Volume ~ Girth + Height", trees)
V = both.sigma**2 * np.linalg.inv(X.T @ X)
np.sqrt(np.diag(V)).round(4)

# %% [markdown]
# Those are the three standard errors of the first table. A fitted model keeps $V$ as `.vcov`.

# %%
both.vcov.round(4)

# %% tags=["claim"]
assert np.allclose(V, both.vcov)
assert np.allclose(np.sqrt(np.diag(V)), both.coef_table["std_error"])
assert both.vcov.loc["Girth", "Height"] < 0

# %% [markdown]
# The entries off the diagonal say how two estimates vary together. The one for `Girth` and `Height` is negative: a sample that overestimates one slope tends to underestimate the other.
#
# ### Standard errors for any model
#
# Write a function that returns one array, the standard errors of all the coefficients, from two NumPy arrays: a design matrix `X`, which has its column of ones, and the fit's `residuals`. There is no fitted model to ask, so work out $\hat\sigma^2$ too, taking $n$ and $p$ from `X.shape`.


# %% tags=["solution"]
# uncertainty_std_errors
def my_std_errors(X, residuals):
    n, p = X.shape
    variance = (residuals**2).sum() / (n - p)
    return np.sqrt(np.diag(variance * np.linalg.inv(X.T @ X)))


# %% tags=["trials"]
fit = tk.lm("bwt ~ age + lwt + smoke", data=tk.load("birthwt").iloc[::10])
trials = [
    (np.array([[1.0, 1], [1, 1], [1, 3], [1, 3]]), np.array([1.0, -1, 7, -7])),
    (np.array(fit.X), np.array(fit.residuals)),
]


# %% tags=["mistake"]
# divided_by_n: You divided the RSS by n, as a mean or np.var does. The p fitted coefficients make
# the residuals too small, and the divisor must allow for that.
def my_std_errors(X, residuals):
    return np.sqrt(np.diag((residuals**2).mean() * np.linalg.inv(X.T @ X)))


# %% tags=["mistake"]
# divided_by_n_minus_1: You divided the RSS by n - 1, which allows for one fitted coefficient.
# This model has one for each column of X.
def my_std_errors(X, residuals):
    return np.sqrt(np.diag(residuals.var(ddof=1) * np.linalg.inv(X.T @ X)))


# %% tags=["mistake"]
# intercept_counted_twice: You divided by n - p - 1. The columns of X already include the
# intercept's.
def my_std_errors(X, residuals):
    n, p = X.shape
    return np.sqrt(np.diag((residuals**2).sum() / (n - p - 1) * np.linalg.inv(X.T @ X)))


# %% tags=["mistake"]
# sigma_not_squared: You multiplied the inverse by the residual standard error. V needs its square.
def my_std_errors(X, residuals):
    n, p = X.shape
    sigma = np.sqrt((residuals**2).sum() / (n - p))
    return np.sqrt(np.diag(sigma * np.linalg.inv(X.T @ X)))


# %% tags=["mistake"]
# squared_twice: The RSS over n - p is already a variance, so do not square it again.
def my_std_errors(X, residuals):
    n, p = X.shape
    sigma = (residuals**2).sum() / (n - p)
    return np.sqrt(np.diag(sigma**2 * np.linalg.inv(X.T @ X)))


# %% tags=["mistake"]
# not_inverted: You used X.T @ X itself. V needs its inverse.
def my_std_errors(X, residuals):
    n, p = X.shape
    return np.sqrt(np.diag((residuals**2).sum() / (n - p) * (X.T @ X)))


# %% tags=["mistake"]
# rss_not_divided: You multiplied the inverse by the whole RSS. Divide it by the degrees of freedom
# first.
def my_std_errors(X, residuals):
    return np.sqrt(np.diag((residuals**2).sum() * np.linalg.inv(X.T @ X)))


# %% tags=["mistake"]
# trees_sigma: both.sigma belongs to the trees. Work out the variance from the residuals that your
# function is given.
def my_std_errors(X, residuals):
    return np.sqrt(np.diag(both.sigma**2 * np.linalg.inv(X.T @ X)))


# %% tags=["mistake"]
# whole_matrix_rooted: You took the root of every entry of V. Pick out its diagonal first.
def my_std_errors(X, residuals):
    n, p = X.shape
    return np.sqrt((residuals**2).sum() / (n - p) * np.linalg.inv(X.T @ X))


# %% [markdown] tags=["hint"]
# `n, p = X.shape` gives both counts. Find the RSS from the residuals, and then follow the cell that made `V`. To test your function, try it on `X` and `both.residuals`.

# %% [markdown] tags=["explanation"]
# The response enters only through $\hat\sigma$. Everything else is decided by $X$: how many cases were measured, and which.

# %% [markdown]
# ## From a standard error to an interval
#
# <!-- slide: How many standard errors make 95%?
# The multiplier comes from the **t distribution**: -->
# The middle 95% of a normal curve lies within 1.96<!-- stats.norm.ppf(0.975) --> standard deviations of its centre. So with normal errors, 95% of estimates land within 1.96<!-- stats.norm.ppf(0.975) --> standard errors of the truth. But we work out our standard error from $\hat\sigma$, and in some samples that comes out too small. To allow for that, we need a larger multiplier. It comes from the **t distribution**, a bell with longer tails than the normal, whose shape depends on the *degrees of freedom*, $n - p$.
#
# For the middle 95%, we leave 2.5%<!-- given --> in each tail. `stats.t.ppf(0.975, df)` is the value with 97.5%<!-- given --> of the distribution below it.

# %% tags=["show"]
for df in [2, 5, 28, 1000]:
    print(f"{df:4} degrees of freedom: {stats.t.ppf(0.975, df):.3f}")

# %% [markdown]
# <!-- show -->The fewer the degrees of freedom, the less we know about $\sigma$, and the larger the multiplier.<!-- /show --> The trees have 28, which the model keeps as `.df_residual`. <!-- slide: A 95% confidence interval -->A 95% **confidence interval** is
#
# <!-- show -->
# $$\text{estimate} \pm \text{multiplier} \times \text{standard error}.$$

# %% tags=["show-code"]
height = both.coef_table.loc["Height"]
multiplier = stats.t.ppf(0.975, both.df_residual)
margin = multiplier * height["std_error"]
print(f"{height['estimate'] - margin:.3f} to {height['estimate'] + margin:.3f}")

# %% [markdown]
# That is 0.339<!-- height["estimate"] --> ± 2.048 × 0.130<!-- height["std_error"] -->. `.confint()` does the same for every coefficient.

# %%
both.confint().round(3)

# %% [markdown]
# Remember the warning: the interval is for a plane, and the real trees curve. Add `I(Girth^2)` to let the model bend, and the interval for `Height` becomes 0.195<!-- tk.lm("Volume ~ Girth + Height + I(Girth^2)", trees).confint().loc["Height", "lower"] --> to 0.557<!-- tk.lm("Volume ~ Girth + Height + I(Girth^2)", trees).confint().loc["Height", "upper"] -->. That is shorter, because the curve no longer counts as noise, and it still leaves out zero. Here the conclusion survives. It need not, so check a model before you report its intervals.

# %% [markdown]
# ### An interval from a report
#
# Suppose that a report fits an intercept and 3 slopes to 12<!-- given --> cases. One slope is −4.5<!-- given -->, with a standard error of 2.3<!-- given -->. Give its **90%**<!-- given --> confidence interval, as `[lower, upper]`.

# %% tags=["solution"]
# uncertainty_interval
my_margin = stats.t.ppf(0.95, 12 - 4) * 2.3
my_interval = [-4.5 - my_margin, -4.5 + my_margin]

# %% tags=["mistake"]
# level_95: That is the 95% interval. How much does a 90% interval leave in each tail?
my_margin = stats.t.ppf(0.975, 8) * 2.3
my_interval = [-4.5 - my_margin, -4.5 + my_margin]

# %% tags=["mistake"]
# one_tail: ppf(0.9, ...) leaves 10% in each tail, which makes an 80% interval. The two tails must
# share the 10%.
my_margin = stats.t.ppf(0.9, 8) * 2.3
my_interval = [-4.5 - my_margin, -4.5 + my_margin]

# %% tags=["mistake"]
# normal: That multiplier is the normal distribution's. The standard error was estimated from few
# cases, so use the t distribution.
my_margin = stats.norm.ppf(0.95) * 2.3
my_interval = [-4.5 - my_margin, -4.5 + my_margin]

# %% tags=["mistake"]
# intercept_forgotten: That is for one degree of freedom too many. Did you take only the slopes from
# n? The intercept uses one too.
my_margin = stats.t.ppf(0.95, 12 - 3) * 2.3
my_interval = [-4.5 - my_margin, -4.5 + my_margin]

# %% tags=["mistake"]
# n_minus_1: You used n - 1 degrees of freedom. Every fitted coefficient uses one up.
my_margin = stats.t.ppf(0.95, 12 - 1) * 2.3
my_interval = [-4.5 - my_margin, -4.5 + my_margin]

# %% tags=["mistake"]
# n_degrees: You used n as the degrees of freedom. Take away the number of coefficients.
my_margin = stats.t.ppf(0.95, 12) * 2.3
my_interval = [-4.5 - my_margin, -4.5 + my_margin]

# %% tags=["mistake"]
# trees_multiplier: That multiplier is for a 95% interval from the trees. This report needs its
# own, for its level and its degrees of freedom.
my_interval = [-4.5 - multiplier * 2.3, -4.5 + multiplier * 2.3]

# %% tags=["mistake"]
# no_multiplier: That is one standard error on each side. Multiply it by a value from the t
# distribution first.
my_interval = [-4.5 - 2.3, -4.5 + 2.3]

# %% tags=["mistake"]
# usual_multiplier: 1.96 is for a 95% interval with very many degrees of freedom. Get this report's
# multiplier from stats.t.ppf.
my_interval = [-4.5 - 1.96 * 2.3, -4.5 + 1.96 * 2.3]

# %% tags=["mistake"]
# trees_degrees: Those are the degrees of freedom of the trees. The report has its own n and p.
my_margin = stats.t.ppf(0.95, 28) * 2.3
my_interval = [-4.5 - my_margin, -4.5 + my_margin]

# %% [markdown] tags=["hint"]
# Both arguments of `stats.t.ppf` change. What share lies below the top of the middle 90%<!-- given -->? And what are $n$ and $p$?

# %% [markdown] tags=["explanation"]
# With 8 degrees of freedom the multiplier is 1.860<!-- my_margin / 2.3 -->, and the interval is −8.78<!-- my_interval[0] --> to −0.223<!-- my_interval[1] -->. A lower level buys a shorter interval, which misses more often.

# %% [markdown]
# <!-- slide: What does the "95%" promise? -->
# What does the "95%" promise? <!-- show -->In the invented forest we know the truth, so we can give every forester an interval, and count those that cover it.
# <!-- pause -->

# %% tags=["show"]
distance = (samples["estimate"] - both.coef["Height"]).abs()
covers = distance <= multiplier * samples["std_error"]
print(covers.sum(), "of", len(samples), "intervals cover the true slope")

# %% tags=["claim"]
assert 935 <= covers.sum() <= 965

# %% [markdown]
# <!-- show -->The unlucky foresters did nothing wrong, and cannot tell who they are.<!-- /show --> Go back to the explorer and press **50%<!-- given --> intervals** to see shorter intervals miss more often.
#
# ### Reading an interval
#
# <!-- slide -->
# <!-- show -->The real trees gave 0.073 to 0.606 for the slope of `Height`. If the model's assumptions hold, which sentence is right?<!-- /show --> Answer with one letter, in quotes.

# %% [markdown] tags=["choice", "show"]
# uncertainty_level
#
# - [ ] For 95% of trees, an extra foot of height adds an amount in this range.
#   > about_cases: The interval is for one number, the slope. It would shrink if we measured more
#   > trees, though the trees would vary as much as ever.
# - [ ] Of all other samples, 95% would give an estimate that is in this range.
#   > about_estimates: Other estimates gather round the truth, and this range is centred on our own
#   > estimate. If ours was unlucky, far fewer of them would land in it.
# - [x] Of all samples, 95% would give a range that has the true slope in it.
# - [ ] The true slope varies, and it is inside this range for 95% of the time.
#   > truth_varies: In the explorer the true slope stands still. What changes from one sample to
#   > the next?

# %% [markdown] tags=["hint"]
# Look at the explorer's right-hand panel. What moves from sample to sample, what stays still, and what is counted?

# %% [markdown] tags=["explanation"]
# The 95% is the success rate of the method. Our own interval either covers the true slope or does not. Read it as the range of slopes with which these data are compatible.

# %% [markdown]
# ## The p-value
#
# <!-- slide: Could height have no slope at all?
# That is the **null hypothesis**, and our estimate is well away from zero. -->
# Could height have no slope at all, once diameter is known? That supposition is called the **null hypothesis**. Our estimate over its standard error, 0.3393<!-- height["estimate"] --> / 0.1302<!-- height["std_error"] -->, is its **t value**: it lies 2.61<!-- height["t_value"] --> standard errors from zero. <!-- show -->To see how unusual that would be, invent a forest in which only diameter matters, and count the samples whose t value is at least as far from zero, on either side.
# <!-- pause -->

# %% tags=["show"]
null = simulate(tk.lm("Volume ~ Girth", data=trees))
as_far = null["t_value"].abs() >= abs(height["t_value"])
print(as_far.sum(), "of", len(null), "samples")

# %% [markdown]
# <!-- show -->That share estimates the **p-value**.<!-- /show --><!-- show: The t distribution gives it exactly: --> The t distribution gives it exactly: `abs` drops any minus sign, `stats.t.sf` is the area above a value, and we double it to count both tails.

# %% tags=["show"]
print(f"p = {2 * stats.t.sf(abs(height['t_value']), both.df_residual):.4f}")

# %% tags=["claim"]
assert np.isclose(2 * stats.t.sf(height["t_value"], both.df_residual), height["p_value"])
assert abs(as_far.mean() - height["p_value"]) < 0.005
assert np.isclose(both.confint(level=1 - height["p_value"]).loc["Height", "lower"], 0)

# %% [markdown]
# <!-- slide: What a p-value is not -->
# This is the p-value in the first table. If the model's assumptions hold, then either height has a slope, or we drew a rather rare sample. A p-value is below 0.05<!-- given --> exactly when the 95% interval leaves out zero, and the slope is then called *significant at 5%*.
#
# <!-- show -->The p-value was worked out by *assuming* the null hypothesis, so it is not the probability that the hypothesis is true.<!-- /show --> <!-- pause --><!-- show -->Nor does it measure importance: with enough rows, a trivial slope has a tiny p-value.
#
# ### A p-value from the same report
#
# The report's slope was −4.5<!-- given -->, with a standard error of 2.3<!-- given -->, from an intercept and 3 slopes fitted to 12<!-- given --> cases. Find its p-value, as one number between 0 and 1, to three significant figures or more.

# %% tags=["solution"]
# uncertainty_p_value
my_t = -4.5 / 2.3
my_p = 2 * stats.t.sf(abs(my_t), 12 - 4)

# %% tags=["accept"]
# rounded_t
my_p = 2 * stats.t.sf(1.96, 8)

# %% tags=["mistake"]
# one_tail: That is one tail. A t value as far from zero on the other side counts too.
my_p = stats.t.sf(abs(my_t), 8)

# %% tags=["mistake"]
# sign_kept: A probability cannot exceed 1. The area above a negative t is most of the bell, so
# start from the distance of t from zero.
my_p = 2 * stats.t.sf(my_t, 8)

# %% tags=["mistake"]
# estimate_as_t: You looked up the estimate itself. First count how many standard errors it lies
# from zero.
my_p = 2 * stats.t.sf(4.5, 8)

# %% tags=["mistake"]
# trees_degrees: Those are the degrees of freedom of the trees. The report has its own n and p.
my_p = 2 * stats.t.sf(abs(my_t), both.df_residual)

# %% tags=["mistake"]
# intercept_forgotten: That is for one degree of freedom too many. Did you take only the slopes from
# n? The intercept uses one too.
my_p = 2 * stats.t.sf(abs(my_t), 9)

# %% tags=["mistake"]
# n_minus_1: You used n - 1 degrees of freedom. Every fitted coefficient uses one up.
my_p = 2 * stats.t.sf(abs(my_t), 11)

# %% tags=["mistake"]
# n_degrees: You used n as the degrees of freedom. Take away the number of coefficients.
my_p = 2 * stats.t.sf(abs(my_t), 12)

# %% tags=["mistake"]
# normal: Those are the normal distribution's tails. With so few cases, the t distribution's are
# longer.
my_p = 2 * stats.norm.sf(abs(my_t))

# %% tags=["mistake"]
# t_value: That is the t value. Now find the area that lies further from zero.
my_p = abs(my_t)

# %% [markdown] tags=["hint"]
# Find the t value first. It is negative, and `abs` gives its distance from zero.

# %% [markdown] tags=["explanation"]
# The t value is −1.96<!-- my_t -->, and p = 0.0861<!-- my_p -->. That is below 0.10<!-- given -->, so the 90%<!-- given --> interval left out zero. It is above 0.05<!-- given -->, so a 95% interval would include zero.

# %% [markdown]
# <!-- slide: A large p-value -->
# Now a slope whose p-value is not small: birth weight on the mother's age, in grams per year.

# %% tags=["show"]
by_age = tk.lm("bwt_grams ~ mother_age", data=births)
by_age.coef_table.join(by_age.confint()).round(2)

# %% [markdown]
# ### A large p-value
#
# <!-- show -->What can you conclude from the `mother_age` row?<!-- /show --> Answer with one letter, in quotes.

# %% [markdown] tags=["choice", "show"]
# uncertainty_large_p
#
# - [ ] The data show that birth weight has no slope on the mother's age.
#   > no_evidence_as_no_slope: Zero is in the interval, but so are many other slopes. What would
#   > the one at its upper end amount to over ten years?
# - [ ] The probability that the true slope is zero is about one in five.
#   > probability_of_null: The p-value assumes that the slope is zero, and then asks about samples.
#   > It cannot also say how likely that assumption is.
# - [ ] A new study has about four chances in five of being significant.
#   > chance_of_repeating: One minus the p-value is not the chance of a significant result. That
#   > depends on the true slope and on the size of the new study.
# - [x] The data leave room for no slope, and also for a sizeable one.

# %% [markdown] tags=["hint"]
# Read both ends of the interval. What would each mean for two mothers who are ten years apart?

# %% [markdown] tags=["explanation"]
# Ten years could go with 73<!-- -10 * by_age.confint().iloc[1, 0] --> g less or 322<!-- 10 * by_age.confint().iloc[1, 1] --> g more. The study is too small to say. The interval shows that, and the p-value alone does not.

# %% [markdown]
# ## The bootstrap
#
# <!-- slide: The bootstrap -->
# Our invented forest had normal errors with constant variance, about a flat plane. Real data promise none of that. Can we imitate new samples with fewer assumptions?
#
# <!-- show -->The **bootstrap** lets the sample stand in for the forest. Draw as many trees as we have, *with replacement*: each is put back, and may be drawn again.<!-- /show --> The result is called a *resample*. Here are the row labels of one.
# <!-- pause -->

# %% tags=["show"]
np.sort(tk.RRandom(1).sample(trees.index, replace=True))

# %% [markdown]
# Some trees appear more than once, and others not at all, so each resample gives a different fit. We fit 1,000 of them, and `.quantile` finds the ends of the middle 95% of their slopes.

# %%
rng = tk.RRandom(1)
rows = []
for _ in range(1000):
    resample = trees.loc[rng.sample(trees.index, replace=True)]
    rows.append(tk.lm("Volume ~ Girth + Height", data=resample).coef)

resampled = pd.DataFrame(rows, index=range(1000))
resampled["Height"].quantile([0.025, 0.975]).round(3)

# %% [markdown]
# <!-- slide: Will 1,000 resamples give a narrower histogram than 100? -->
# <!-- guide: bootstrap -->
# The bootstrap's interval is 0.101 to 0.620, close to the formula's 0.073<!-- both.confint().iloc[2, 0] --> to 0.606<!-- both.confint().iloc[2, 1] -->. The explorer shows the same resamples. Step through a few: about what share of the trees does each leave out? Will the histogram grow narrower as you go from 100 to **1,000 resamples**?

# %% tags=["show"]
tk.explore.bootstrap()

# %% [markdown] tags=["description"]
# *Explorer.* On the left, the trees, marked as left out, drawn once or repeated, with the resample's line. On the right, a histogram of the slopes so far, under the intervals from the formula and from the bootstrap.

# %% tags=["claim"]
assert 0.33 < (1 - 1 / len(trees)) ** len(trees) < 0.38
assert 0.85 < resampled["Height"].std() / resampled["Height"].head(100).std() < 1.15
explorer = tk.explore.bootstrap()
explorer.set(resamples=1000)
assert all(
    f"{end:.2f}" in explorer.sentence for end in resampled["Height"].quantile([0.025, 0.975])
)

# %% [markdown]
# A resample leaves out just over a third of the trees, on average. The histogram grows smoother but no narrower, because resamples are not new data. The bootstrap does not need the errors to be normal, or to have constant variance. It does need independent cases that represent the population, and in small samples its intervals tend to be too short. Nor does it straighten a curve: it tells us how sure we are about the best plane.
#
# ### An interval with no formula
#
# A foot of `Height` goes with 0.339<!-- both.coef["Height"] --> cubic feet of timber, and an inch of diameter, `Girth`, with 4.708<!-- both.coef["Girth"] -->. So a foot of height is worth 0.339<!-- both.coef["Height"] --> / 4.708<!-- both.coef["Girth"] --> = 0.072<!-- both.coef["Height"] / both.coef["Girth"] --> inches of diameter. No table gives a standard error for this ratio. Use `resampled`, which has a column for each coefficient, to find the middle 95% of its bootstrap values, as `[lower, upper]`.

# %% tags=["solution"]
# uncertainty_bootstrap
my_ratios = resampled["Height"] / resampled["Girth"]
my_ends = list(my_ratios.quantile([0.025, 0.975]))

# %% tags=["accept"]
# counted_off
my_ends = np.sort(my_ratios)[[24, 974]]

# %% tags=["accept"]
# counted_from_zero
my_ends = np.sort(my_ratios)[[25, 975]]

# %% tags=["accept"]
# three_decimals
my_ends = list(my_ratios.quantile([0.025, 0.975]).round(3))

# %% tags=["mistake"]
# ends_divided: You divided the ends of one interval by the ends of the other, but those come from
# different resamples. Divide within each resample, and find the quantiles afterwards.
my_ends = resampled["Height"].quantile([0.025, 0.975]) / resampled["Girth"].quantile([0.025, 0.975])

# %% tags=["mistake"]
# girth_fixed: You divided by one fixed slope of Girth, as if it were known exactly. Each resample
# has its own.
my_ends = resampled["Height"].quantile([0.025, 0.975]) / both.coef["Girth"]

# %% tags=["mistake"]
# upside_down: That is the interval for Girth over Height. Turn the ratio the other way up.
my_ends = (resampled["Girth"] / resampled["Height"]).quantile([0.025, 0.975])

# %% tags=["mistake"]
# middle_90: Those quantiles leave 5% in each tail, so they hold the middle 90%.
my_ends = my_ratios.quantile([0.05, 0.95])

# %% tags=["mistake"]
# shares_as_percentages: np.percentile counts from 0 to 100, so both of your ends are in the lowest
# 1%. It is quantile that counts from 0 to 1.
my_ends = np.percentile(my_ratios, [0.025, 0.975])

# %% tags=["mistake"]
# height_only: That is the interval for the slope of Height. Divide by the slope of Girth first.
my_ends = resampled["Height"].quantile([0.025, 0.975])

# %% tags=["mistake"]
# ends_crossed: You divided the ends of one interval by the opposite ends of the other, which is too
# wide. Divide within each resample, and find the quantiles afterwards.
my_girths = resampled["Girth"].quantile([0.975, 0.025]).to_numpy()
my_ends = resampled["Height"].quantile([0.025, 0.975]) / my_girths

# %% [markdown] tags=["hint"]
# Dividing one column by another gives a ratio for every resample. Then do with the ratios what we did with the slopes.

# %% [markdown] tags=["explanation"]
# The interval is 0.020<!-- my_ends[0] --> to 0.131<!-- my_ends[1] --> inches. The recipe is always the same: work out your quantity in each resample, and take the middle 95%.

# %% [markdown]
# ## Two bands round a line
#
# <!-- slide: One band for the mean, and one for a single baby -->
# Doubt about the coefficients is doubt about the whole line. `tk.plot_fit` draws both of the intervals of [notebook 05](05_matrix_form.ipynb) at every value of a covariate: the confidence interval for the *mean*, and the prediction interval for *one case*.

# %% tags=["show"]
tk.plot_fit(by_weight)
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Birth weight against the mother's weight, with a gently rising line. A narrow band for the mean is pinched near the average mother and flares out on both sides. A far wider band for one baby holds nearly all of the points.

# %% tags=["claim"]
one = by_weight.predict(births, interval="prediction")
mean = by_weight.predict(births, interval="confidence")
assert 0.93 < births["bwt_grams"].between(one["lower"], one["upper"]).mean() < 0.99
narrowest = births["mother_weight"][(mean["upper"] - mean["lower"]).idxmin()]
assert abs(narrowest - births["mother_weight"].mean()) < 1

# %% [markdown]
# The inner band is narrowest at the average mother, because an error in the slope tilts the line about that point. A mother of 130 pounds has the row $x = (1, 130)$ in the design matrix. Her fitted mean uses both the intercept and the slope, and its variance, $x^\top V x$, combines our doubts about the two. A new baby also has an error of its own, which adds $\hat\sigma^2$. Here are the two margins.

# %%
x = np.array([1, 130])
mean_variance = x @ by_weight.vcov @ x  # a flat array needs no .T
t = stats.t.ppf(0.975, by_weight.df_residual)
print(f"The mean: ± {t * np.sqrt(mean_variance):.0f} g")
print(f"One baby: ± {t * np.sqrt(mean_variance + by_weight.sigma**2):.0f} g")

# %% tags=["claim"]
for kind, variance in [("confidence", 0), ("prediction", by_weight.sigma**2)]:
    ends = by_weight.predict({"mother_weight": 130}, interval=kind)
    assert np.allclose(ends["upper"] - ends["fit"], t * np.sqrt(mean_variance + variance))

# %% [markdown]
# ### A hundred times the births
#
# <!-- slide -->
# <!-- show -->Suppose that we had a hundred times as many births, from similar mothers.<!-- /show --><!-- show: What would happen to the margin for the mean, and to that for one baby? --> What would happen to those two margins? Answer with one letter, in quotes.

# %% [markdown] tags=["choice", "show"]
# uncertainty_bands
#
# - [ ] The mean's would fall to about a tenth, and so would the margin for one baby.
#   > both_shrink: More births tell us where the line is. Would they make babies any more alike?
# - [x] The mean's would fall to about a tenth, and one baby's would hardly change.
# - [ ] The mean's would fall to about a hundredth, and one baby's would hardly change.
#   > in_proportion: It is the variance that falls to a hundredth. A margin is built from its
#   > square root.
# - [ ] The mean's would hardly change, and one baby's would fall to about a tenth.
#   > bands_swapped: The mean's margin comes only from our doubt about the coefficients. What do
#   > more rows do to a standard error?

# %% [markdown] tags=["hint"]
# Look under each square root in the last cell. Which part shrinks as $n$ grows, and which part describes the babies themselves?

# %% [markdown] tags=["explanation"]
# The margins would be about 10<!-- 1.96 * np.sqrt(mean_variance / 100) --> g and 1,408<!-- 1.96 * np.sqrt(mean_variance / 100 + by_weight.sigma**2) --> g. More rows pin down the line. To predict one baby better, we need covariates that explain more.

# %% [markdown]
# ## In your own words
#
# A newspaper reports `by_weight` like this: "With p = 0.01<!-- by_weight.coef_table["p_value"].iloc[1] -->, scientists are 99%<!-- given --> sure that gaining weight gives you a heavier baby, and can now predict birth weight accurately." In four or five sentences, say what is wrong, and what you would report instead. Include an interval for the slope.

# %% [markdown] tags=["written"]
# *Double-click here, press Enter, and write your answer.*

# %% [markdown] tags=["model-answer"]
# The p-value says that a slope this many standard errors from zero would be rare if the true slope were zero; it is not the probability of any claim. The study compared different mothers, so it does not show what gaining weight would do. A small p-value does not mean accurate predictions either: the margin for one baby is about 1.4<!-- t * np.sqrt(mean_variance + by_weight.sigma**2) / 1000 --> kg each way. I would report that, in this study, mothers who were a pound heavier had babies 4.4 g heavier on average, with a 95% confidence interval of 1.0<!-- by_weight.confint().iloc[1, 0] --> to 7.8<!-- by_weight.confint().iloc[1, 1] --> g.

# %% [markdown]
# ## Recap
#
# <!-- slide -->
# <!-- show -->
# | Question | Answer | In Python |
# |---|---|---|
# | How much would the estimate vary between samples? | Its standard error | `fit.coef_table`, `fit.vcov` |
# | Which true values suit these data? | A confidence interval, by formula or bootstrap | `fit.confint()` |
# | How rare would this t value be if the slope were zero? | The p-value | `fit.coef_table` |
# | Where is the mean, and where will one case fall? | The two bands | `tk.plot_fit(fit)` |
#
# All of these allow for the luck of the sample, and for nothing else. They do not allow for a badly chosen sample, or for a covariate that was left out. That is the subject of [07 · Holding other things constant](07_holding_constant.ipynb).
