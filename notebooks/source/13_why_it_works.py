# %% [markdown]
# # 13 · Why least squares works
#
# <!-- show -->Why minimise squares? Why divide the RSS by $n - p$, and where does the F test come from?<!-- /show --> This notebook gives the theory behind the summary table. Most results are derived in a few lines, computed with numpy, and then confirmed against `tk.lm` or by simulation. The distributions of the test statistics are stated without proof.
#
# **Goals.**
#
# - Write the fitted values as a projection, with the hat matrix.
# - Find the variance of a residual, and test for an outlier.
# - Build the analysis of variance table.
# - State the Gauss–Markov theorem, and say what it does not promise.
# - Show that least squares is maximum likelihood when the errors are normal.
# - Test any linear hypothesis, and choose a transformation by the Box–Cox method.
#
# **Builds on.** [05 · The matrix form](05_matrix_form.ipynb), [06 · How sure are we?](06_uncertainty.ipynb), [08 · Comparing models](08_comparing_models.ipynb) and [09 · When the checks fail](09_when_checks_fail.ipynb). You need to multiply and transpose matrices, and to know that $(AB)^\top = B^\top A^\top$.
#
# **Time.** About 75 minutes.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from scipy import stats

import teachkit as tk

sns.set_theme(style="whitegrid", palette="colorblind")

# %% [markdown]
# ## The model and its assumptions
#
# <!-- slide: The data: savings in 50 countries -->
# Why do people save more in some countries than in others? The table has averages over 1960<!-- given --> to 1970<!-- given --> for 50 countries. It is from Belsley, Kuh and Welsch (1980<!-- given -->), by way of R's `datasets` package.
#
# <!-- show -->
# | Column | Meaning |
# |:--|:--|
# | `sr` | Savings, as a percentage of disposable income |
# | `pop15`, `pop75` | Percentages of the population under 15<!-- given --> and over 75<!-- given --> |
# | `dpi` | Disposable income per person |
# | `ddpi` | Its rate of growth, as a percentage |

# %%
savings = pd.read_csv("data/LifeCycleSavings.csv", index_col=0)
fit = tk.lm("sr ~ pop15 + pop75 + dpi + ddpi", data=savings)

X = tk.model_matrix(fit.formula, savings).to_numpy()
y = savings["sr"].to_numpy()
n, p = X.shape
print(f"n = {n} rows, p = {p} coefficients")
fit.coef_table.round(4)

# %% [markdown]
# <!-- slide: Three assumptions -->
# <!-- show -->The model is $y = X\beta + \varepsilon$. We treat $X$ as fixed and of full rank, and $p$ counts the intercept.<!-- /show --> As before, $E$ stands for a mean over repeated samples, and $\text{Var}$ for a variance. There are three assumptions about the errors, and each result below needs only some of them.
#
# <!-- show -->
# 1. **Zero mean.** $E[\varepsilon] = 0$, so the formula for the mean is right.
# 2. **Constant variance and no correlation.** $\text{Var}(\varepsilon) = \sigma^2 I$, where the identity matrix $I$ has ones on its diagonal and zeros elsewhere.
# 3. **Normality.** The errors are *jointly normal*: every weighted sum of them is normal.
#
# <!-- slide: Two rules
# For any fixed matrix $A$: -->
# The variance of a vector is its covariance matrix: variances on the diagonal, and covariances off it. A *covariance* measures how two entries vary together, and is zero if they are uncorrelated. We need two rules, which hold for any fixed matrix $A$:
#
# <!-- show -->
# $$E[Ay] = A \, E[y], \qquad \text{Var}(Ay) = A \, \text{Var}(y) \, A^\top.$$
#
# <!-- show -->
# They are the matrix forms of $E[ay] = a E[y]$ and $\text{Var}(ay) = a^2 \text{Var}(y)$.

# %% [markdown]
# ## Fitted values are a projection
#
# <!-- slide: Least squares finds the nearest point -->
# Think of the whole column $y$ as one point, in a space with an axis for each *case*. The vectors $Xb$, for all possible coefficients $b$, make a flat surface in that space, the **column space** of $X$. <!-- show -->The RSS is the squared distance from $y$ to $Xb$, so least squares looks for the nearest point of the surface.
#
# We can draw this for two cases and one column. The column space is then a line. You need only the picture, not the code.

# %% tags=["show"]
column, response = np.array([2.0, 1.0]), np.array([2.0, 3.5])
nearest = column * (column @ response) / (column @ column)

figure, ax = plt.subplots(figsize=(6.5, 4), layout="constrained")
ax.axline((0, 0), column, color="grey", label="Column space: every $Xb$")
ax.plot(*np.transpose([(0, 0), response]), "o-", markevery=[1], label="Response $y$")
ax.plot(*np.transpose([(0, 0), nearest]), "s-", markevery=[1], lw=3, label=r"Fitted $\hat y$")
ax.plot(*np.transpose([nearest, response]), "--", label="Residuals $e$")
ax.set(xlabel="Case 1", ylabel="Case 2", xlim=(0, 4), ylim=(0, 4), aspect="equal")
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* A triangle with one corner at the origin. The fitted vector runs along the column space, and the response points away from it. The dashed residual vector joins their tips, and meets the column space at a right angle.

# %% [markdown]
# <!-- slide: Fitted values are a projection
# The residuals are orthogonal to every column: $X^\top e = 0$. -->
# The nearest point, $\hat y$, is the **orthogonal projection** of $y$: the residual vector $e = y - \hat y$ is at right angles, or *orthogonal*, to the surface. Two vectors are orthogonal when the products of their entries add up to zero, so this says $X^\top e = 0$. Put in $e = y - X\hat\beta$, and you have the normal equations, $X^\top X \hat\beta = X^\top y$.
#
# No other $b$ does as well. Write $\|v\|^2$ for the sum of the squares of a vector $v$. Then by Pythagoras' theorem,
#
# $$\|y - Xb\|^2 = \|e\|^2 + \|X(\hat\beta - b)\|^2,$$
#
# and the last term is positive unless $b = \hat\beta$. Solving the normal equations gives
#
# <!-- pause -->
# <!-- show -->
# $$\hat y = X\hat\beta = Hy, \qquad H = X (X^\top X)^{-1} X^\top.$$
#
# <!-- show -->$H$ is the **hat matrix**, since it puts the hat on $y$.<!-- /show --> It is $n \times n$, is *symmetric* ($H^\top = H$), and depends only on the covariates.


# %%
def hat_matrix(X):
    return X @ np.linalg.solve(X.T @ X, X.T)


H = hat_matrix(X)
fitted = H @ y
e = y - fitted

print("Hy is tk.lm's fitted values:", np.allclose(fitted, fit.fitted))
print("e is orthogonal to X:       ", np.allclose(X.T @ e, 0, atol=1e-6))
print("H is symmetric:             ", np.allclose(H, H.T))
print("H @ H is H:                 ", np.allclose(H @ H, H))

# %% [markdown]
# $HH = H$, because a point that is already on the surface stays where it is. Such a matrix is called **idempotent**. For the same reason, $HX = X$. None of this needed an assumption about the errors.
#
# <!-- slide: Leverage -->
# <!-- show -->Row $i$ of $\hat y = Hy$ reads $\hat y_i = \sum_j H_{ij} \, y_j$, so each fitted value is a weighted sum of all the responses. The weight on a case's own response, $h_i = H_{ii}$, is its **leverage**.<!-- /show --> The sum of a matrix's diagonal is its *trace*, and $AB$ has the same trace as $BA$. <!-- pause --><!-- show: The leverages add up to $p$. -->So $H$ has the trace of $(X^\top X)^{-1} X^\top X$, the $p \times p$ identity matrix, and the leverages add up to $p$.

# %% tags=["show"]
hat = pd.DataFrame(H, index=savings.index, columns=savings.index)  # H, with the countries' names
leverage = pd.Series(np.diag(H), index=savings.index)  # np.diag takes the diagonal
print(f"Sum of the leverages: {leverage.sum():.3f}")
leverage.nlargest(3).round(3)

# %% tags=["claim"]
assert np.isclose(column @ (response - nearest), 0)
assert np.allclose(H, H.T) and np.allclose(H @ H, H) and np.allclose(H @ X, X)
assert np.allclose(fitted, fit.fitted) and np.allclose(X.T @ e, 0, atol=1e-6)
other = X @ (fit.coef.to_numpy() + 0.01)
assert np.isclose(np.sum((y - other) ** 2), e @ e + np.sum((fitted - other) ** 2))
assert np.allclose(leverage, fit.influence()["leverage"]) and np.isclose(leverage.sum(), p)
assert leverage.idxmax() == savings["ddpi"].idxmax() == "Libya"
assert savings["ddpi"].max() > 1.5 * savings["ddpi"].drop("Libya").max()

# %% [markdown]
# <!-- slide: Move Libya up, then left. Which move changes its leverage? -->
# The average leverage is $p/n$, or 0.1<!-- p / n -->. Libya's is 0.531, mainly because its income grew far faster than any other country's. In the explorer, move Libya straight up, and then left towards the other countries. Which move changes its leverage?

# %% tags=["show"]
tk.explore.influence(fit.formula, savings, covariate="ddpi")

# %% [markdown] tags=["description"]
# *Explorer.* Savings against the growth of income, with Libya marked. Every country's savings are adjusted to Libya's values of the other covariates, and lines are fitted with and without Libya. A second panel places every country by its leverage and standardised residual.

# %% tags=["claim"]
for name, value, expected in [("sr", 20, leverage["Libya"]), ("ddpi", 4, 0.12)]:
    changed = savings.copy()
    changed.loc["Libya", name] = value
    assert abs(tk.lm(fit.formula, changed).influence().loc["Libya", "leverage"] - expected) < 0.01

# %% [markdown]
# Only the move to the left does, because $y$ has no part in $H$.
#
# ### One country moves another
#
# Suppose that Libya's savings rate were corrected upwards by 6 percentage points. By how much would *Jamaica's* fitted value change? Use `hat`, without fitting again, and give one number. `hat.loc[row, column]` picks an entry by its two names.

# %% tags=["solution"]
# hat_entry
my_change = 6 * hat.loc["Jamaica", "Libya"]

# %% tags=["mistake"]
# own_fitted_value: That is the change in Libya's own fitted value. Jamaica's is in Jamaica's row.
my_change = 6 * hat.loc["Libya", "Libya"]

# %% tags=["mistake"]
# own_leverage: That would be the change if Jamaica's own rate rose. You need the weight that
# Jamaica's fitted value gives to Libya, which is off the diagonal.
my_change = 6 * hat.loc["Jamaica", "Jamaica"]

# %% tags=["mistake"]
# one_point: That is the change for a rise of one point. Libya's rate rises by more.
my_change = hat.loc["Jamaica", "Libya"]

# %% tags=["mistake"]
# new_fitted_value: That is Jamaica's new fitted value. Subtract its old one.
my_change = fit.fitted["Jamaica"] + 6 * hat.loc["Jamaica", "Libya"]

# %% [markdown] tags=["hint"]
# Write out $\hat y_i = \sum_j H_{ij} \, y_j$ with Jamaica as $i$. Only one term of the sum changes.

# %% [markdown] tags=["explanation"]
# It rises by 1.59<!-- my_change --> points. Jamaica's income also grew quickly, so Libya's response has more weight in Jamaica's fitted value, 0.264<!-- hat.loc["Jamaica", "Libya"] -->, than Jamaica's own, 0.141<!-- leverage["Jamaica"] -->.

# %% tags=["claim"]
corrected = savings.copy()
corrected.loc["Libya", "sr"] += 6
moved = tk.lm(fit.formula, corrected).fitted - fit.fitted
assert np.isclose(moved["Jamaica"], 6 * hat.loc["Jamaica", "Libya"])
assert list(savings["ddpi"].nlargest(2).index) == ["Libya", "Jamaica"]

# %% [markdown]
# ## Residuals are not the errors
#
# <!-- slide: Residuals are not the errors -->
# The residuals are $e = (I - H)y$. <!-- show -->Since $HX = X$, the mean $X\beta$ drops out, and $e = (I - H)\varepsilon$.<!-- /show --> Like $H$, the matrix $I - H$ is symmetric and idempotent, so under assumptions 1 and 2,
#
# <!-- show -->
# $$\text{Var}(e) = (I - H) \, \sigma^2 I \, (I - H)^\top = \sigma^2 (I - H).$$
#
# The errors all have variance $\sigma^2$, but residual $i$ has variance $\sigma^2 (1 - h_i)$. Each residual has mean zero, so adding up these variances gives the expected RSS:
#
# <!-- pause -->
# <!-- show -->
# $$E[\text{RSS}] = \sigma^2 \sum_i (1 - h_i) = \sigma^2 (n - p).$$
#
# <!-- show -->That is why we divide by $n - p$.<!-- /show --> It makes $\hat\sigma^2 = \text{RSS}/(n - p)$ **unbiased**: right on average, over repeated samples.
#
# <!-- slide: Check it on 5,000 simulated samples -->
# To test this we need to know the truth. So we choose a $\beta$ and a $\sigma$, keep the countries' $X$, and simulate 5,000 samples that meet all three assumptions. Each column of `Y` is one sample, so `H @ Y` fits them all at once.

# %% tags=["show"]
true_beta, true_sigma = np.array([28, -0.5, -1.7, 0, 0.5]), 4
errors = tk.RRandom(1).rnorm(n * 5000, sd=true_sigma).reshape(n, 5000)
Y = (X @ true_beta).reshape(n, 1) + errors

residuals = Y - H @ Y
sample_rss = (residuals**2).sum(axis=0)  # axis=0 adds down each column: one RSS per sample
print(f"True variance:          {true_sigma**2:.1f}")
print(f"Average RSS / n:        {sample_rss.mean() / n:.1f}")
print(f"Average RSS / (n - p):  {sample_rss.mean() / (n - p):.1f}")

# %% [markdown]
# <!-- slide: High leverage shrinks a residual -->

# %% tags=["show"]
figure, ax = plt.subplots(figsize=(6.5, 4), layout="constrained")
ax.scatter(leverage, residuals.var(axis=1), label="A country, over 5,000 samples")
ax.axline((0, true_sigma**2), (1, 0), color="C1", label=r"Theory: $\sigma^2 (1 - h)$")
ax.set(xlabel="Leverage, $h$", ylabel="Variance of the residual", xlim=(0, 0.6), ylim=(0, 18))
ax.legend(loc="lower left")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* The variance of each country's simulated residuals against its leverage. The points follow the theory's falling line. Libya, alone at the right, has about half the variance of the errors.

# %% tags=["claim"]
assert np.allclose(residuals, (np.eye(n) - H) @ errors)
assert abs(sample_rss.mean() / (n - p) / true_sigma**2 - 1) < 0.01
assert np.allclose(residuals.var(axis=1), true_sigma**2 * (1 - leverage), rtol=0.07)
assert 0.4 < residuals.var(axis=1)[leverage.argmax()] / true_sigma**2 < 0.55

# %% [markdown]
# <!-- slide: Testing for an outlier -->
# So a case with high leverage tends to have a small residual, and residuals must be scaled before they are compared. <!-- show -->The **studentised residual** divides each by its estimated standard deviation:
#
# <!-- show -->
# $$t_i = \frac{e_i}{\hat\sigma_{(i)} \sqrt{1 - h_i}}.$$
#
# Here $\hat\sigma_{(i)}$ comes from the fit *without* case $i$, so that an outlier cannot inflate it; the usual $\hat\sigma$ would give the *standardised* residual. No refit is needed, as leaving the case out lowers the RSS by $e_i^2 / (1 - h_i)$. Under all three assumptions, $t_i$ has a t distribution on $n - p - 1$ degrees of freedom.
# <!-- pause -->

# %% tags=["show"]
rss = e @ e
sigma_without = np.sqrt((rss - e**2 / (1 - leverage)) / (n - p - 1))
studentised = e / (sigma_without * np.sqrt(1 - leverage))

largest = studentised.abs().max()
p_value = 2 * stats.t.sf(largest, n - p - 1)  # sf is the area of the upper tail
print(f"{studentised.abs().idxmax()}: t = {largest:.3f}, p = {p_value:.4f}")
print(f"Multiplied by n: {n * p_value:.3f}")

# %% tags=["claim"]
assert np.allclose(studentised, fit.influence()["student_residual"])
assert np.isclose(sigma_without["Zambia"], tk.lm(fit.formula, savings.drop("Zambia")).sigma)
assert studentised.idxmax() == studentised.abs().idxmax() == "Zambia"
scaled = residuals**2 / (1 - np.diag(H))[:, None]
most = np.sqrt(scaled / (sample_rss - scaled) * (n - p - 1)).max(axis=0)
assert 0.25 < np.mean(most >= largest) < n * p_value

# %% [markdown]
# Zambia's p-value of 0.0066 would be right if we had named Zambia before seeing the data. But we picked the most extreme of 50<!-- n --> countries. The chance that *at least one* of $n$ cases is so extreme is at most $n$ times the chance for one. <!-- show -->Multiplying by the number of tests, and stopping at 1, is the **Bonferroni correction**.<!-- /show --> It gives 0.328, so there is no good evidence that Zambia is an outlier.
#
# ### An outlier in a report
#
# A report fits an intercept and 3 slopes to 24<!-- given --> cases. Its most extreme studentised residual is −3.9<!-- given -->. Find the two-sided p-value, with the Bonferroni correction. Give one number, to at least three significant figures.

# %% tags=["solution"]
# bonferroni_outlier
my_p = 24 * 2 * stats.t.sf(3.9, 24 - 4 - 1)

# %% tags=["mistake"]
# uncorrected: That is the p-value for a case named in advance. This one was picked as the most
# extreme of them all.
my_p = 2 * stats.t.sf(3.9, 19)

# %% tags=["mistake"]
# one_degree_too_many: You have one degree of freedom too many. In n - p - 1, p counts the
# intercept, and the last 1 is for the case that is left out.
my_p = 24 * 2 * stats.t.sf(3.9, 20)

# %% tags=["mistake"]
# sign_kept: A p-value cannot exceed 1. The tail above a negative number is most of the curve, so
# give sf the residual's size.
my_p = 24 * 2 * stats.t.sf(-3.9, 19)

# %% tags=["mistake"]
# coefficients_counted: You multiplied by the number of coefficients. There is a test for each case.
my_p = 4 * 2 * stats.t.sf(3.9, 19)

# %% tags=["mistake"]
# our_sizes: That uses n and p from the savings data. The report has its own.
my_p = n * 2 * stats.t.sf(3.9, n - p - 1)

# %% [markdown] tags=["hint"]
# Write down the report's $n$ and $p$ first, as `my_n` and `my_columns`, since the lesson still needs its own. Then follow the last code cell, with the residual's size in place of `largest`.

# %% [markdown] tags=["explanation"]
# There are 19<!-- 24 - 4 - 1 --> degrees of freedom, and the corrected p-value is 0.023<!-- my_p -->. Even as the most extreme case, this one is surprising. That is a reason to check its record, and not yet a reason to delete it.

# %% [markdown]
# ## Sums of squares and the ANOVA table
#
# <!-- slide: Sums of squares -->
# Split each response's distance from the mean in two: $y - \bar y = (\hat y - \bar y) + e$. If the model has an intercept, the first part lies in the column space, so it is orthogonal to $e$. Pythagoras' theorem applies again:
#
# <!-- show -->
# $$\underbrace{\sum_i (y_i - \bar y)^2}_{\text{total, TSS}} = \underbrace{\sum_i (\hat y_i - \bar y)^2}_{\text{explained, ESS}} + \underbrace{\sum_i e_i^2}_{\text{residual, RSS}}.$$
#
# The **degrees of freedom** of each sum are the dimensions in which its vector can vary, and they add up too: $n - 1 = (p - 1) + (n - p)$. A sum of squares over its degrees of freedom is a **mean square**. The **analysis of variance** (ANOVA) table sets them out.
# <!-- pause -->

# %% tags=["show"]
tss = np.sum((y - y.mean()) ** 2)
ess = np.sum((fitted - y.mean()) ** 2)

table = pd.DataFrame(
    {"df": [p - 1, n - p, n - 1], "sum_sq": [ess, rss, tss]},
    index=["Explained", "Residual", "Total"],
)
table["mean_sq"] = table["sum_sq"] / table["df"]
table.round(1)

# %% [markdown]
# <!-- slide: Where the F statistic comes from -->
# $R^2$ is ESS / TSS. <!-- show -->Under assumptions 1 and 2, the residual mean square estimates $\sigma^2$. If every slope is zero, the explained mean square estimates $\sigma^2$ too, and otherwise it tends to be larger. Their ratio is the summary's F statistic.
#
# If the errors are also normal and every slope is zero, ESS$/\sigma^2$ and RSS$/\sigma^2$ are independent, and each has a *chi-squared* distribution: that of a sum of the squares of independent standard normals, one for each degree of freedom. The ratio of two such mean squares is what defines the **F distribution**.
# <!-- pause -->

# %% tags=["show"]
F = (ess / (p - 1)) / (rss / (n - p))
print(f"R² = {ess / tss:.4f}")
print(
    f"F = {F:.3f} on {p - 1} and {n - p} degrees of freedom, p = {stats.f.sf(F, p - 1, n - p):.5f}"
)
print(f"tk.lm has R² = {fit.r_squared:.4f} and F = {fit.f_statistic:.3f}")

# %% [markdown]
# The simulated `errors`, taken as responses, are samples in which every slope is zero. About 5% of them should give a p-value below 0.05.

# %%
null_ess = ((H @ errors - errors.mean(axis=0)) ** 2).sum(axis=0)
null_rss = ((errors - H @ errors) ** 2).sum(axis=0)
null_F = (null_ess / (p - 1)) / (null_rss / (n - p))
print(f"Below 0.05: {np.mean(stats.f.sf(null_F, p - 1, n - p) < 0.05):.1%} of samples")

# %% tags=["claim"]
assert np.isclose(tss, ess + rss) and np.isclose(F, fit.f_statistic)
assert np.isclose(ess / tss, fit.r_squared)
assert abs(null_ess.mean() / (p - 1) / true_sigma**2 - 1) < 0.03
assert abs(np.corrcoef(null_ess, null_rss)[0, 1]) < 0.04
assert abs(np.mean(stats.f.sf(null_F, p - 1, n - p) < 0.05) - 0.05) < 0.007
in_order = tk.anova(fit)["sum_sq"]
reordered = tk.anova(tk.lm("sr ~ ddpi + dpi + pop75 + pop15", savings))["sum_sq"]
assert np.isclose(in_order.iloc[:-1].sum(), ess) and in_order["pop15"] > 1.2 * reordered["pop15"]

# %% [markdown]
# `tk.anova(fit)` divides the ESS further, giving each term what it adds to those before it. When the covariates are correlated, these *sequential* sums of squares depend on the order of the terms.
#
# ### Complete the table
#
# A study fits an intercept and 3 slopes to 40<!-- given --> cases. The total sum of squares is 480<!-- given -->, and the residual standard error, $\hat\sigma$, is 2.5<!-- given -->. Give its F statistic, as one number.

# %% tags=["solution"]
# anova_from_report
my_rss = 2.5**2 * (40 - 4)
my_f = ((480 - my_rss) / 3) / 2.5**2

# %% tags=["accept"]
# from_r_squared
my_r_squared = 1 - my_rss / 480
my_f = (my_r_squared / 3) / ((1 - my_r_squared) / 36)

# %% tags=["mistake"]
# total_on_top: The top of your F is the total sum of squares. Take the RSS from it first.
my_f = (480 / 3) / 2.5**2

# %% tags=["mistake"]
# sigma_not_squared: You took the residual standard error for the residual mean square, which is
# its square.
my_f = ((480 - 2.5 * 36) / 3) / 2.5

# %% tags=["mistake"]
# intercept_on_top: The explained sum of squares has p - 1 degrees of freedom, one for each slope.
# You counted the intercept too.
my_f = ((480 - my_rss) / 4) / 2.5**2

# %% tags=["mistake"]
# intercept_forgotten: The RSS has n - p degrees of freedom, and p counts the intercept as well as
# the slopes.
my_f = ((480 - 2.5**2 * 37) / 3) / 2.5**2

# %% tags=["mistake"]
# sums_not_means: That is ESS / RSS. Divide each by its degrees of freedom first.
my_f = (480 - my_rss) / my_rss

# %% [markdown] tags=["hint"]
# Draw the table on paper. Fill in the degrees of freedom, and then the residual mean square. The RSS follows from those, and the ESS from the total.

# %% [markdown] tags=["explanation"]
# The residual mean square is 6.25<!-- 2.5**2 -->, on 36<!-- 40 - 4 --> degrees of freedom, so the RSS is 225<!-- my_rss -->. That leaves 255<!-- 480 - my_rss --> explained, a mean square of 85<!-- (480 - my_rss) / 3 -->, and $F$ is 13.6<!-- my_f -->.

# %% [markdown]
# ## The Gauss–Markov theorem
#
# <!-- slide: A rival: weight each country by its income -->
# Least squares fits *this* sample best. Does it also estimate $\beta$ best?
#
# An *estimator* is a rule that turns a sample into an estimate. It is **linear** if it is $Ay$, for a matrix $A$ that does not depend on $y$. By assumption 1 its mean is $AX\beta$, so it is unbiased for every $\beta$ just when $AX = I$. By assumption 2 its variance is $\sigma^2 AA^\top$. Least squares has $A = (X^\top X)^{-1} X^\top$, so it is unbiased, with variance $\sigma^2 (X^\top X)^{-1}$.
#
# Here is a rival. Someone who believes that richer countries keep better accounts might weight each country by its income. That is weighted least squares, with $A = (X^\top W X)^{-1} X^\top W$ and the weights on the diagonal of $W$. Try both on the simulated samples, whose errors in fact have constant variance.

# %%
W = np.diag(savings["dpi"])  # given a column, np.diag makes a matrix with that diagonal
A_least = np.linalg.solve(X.T @ X, X.T)
A_rival = np.linalg.solve(X.T @ W @ X, X.T @ W)

# Row 1 of the estimates is pop15's slope, in each of the samples.
slopes = pd.DataFrame({"Least squares": (A_least @ Y)[1], "Weighted by income": (A_rival @ Y)[1]})
slopes.agg(["mean", "std"]).round(3)

# %% tags=["show"]
figure, ax = plt.subplots(figsize=(7.5, 4), layout="constrained")
bins = np.linspace(-1.3, 0.3, 41)
ax.hist(slopes["Least squares"], bins, alpha=0.6, label="Least squares")
ax.hist(slopes["Weighted by income"], bins, histtype="step", lw=2, label="Weighted by income")
ax.axvline(true_beta[1], color="black", linestyle="--", label="True slope")
ax.set(xlabel="Estimated slope of pop15", ylabel="Samples")
ax.legend()
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Histograms of the two estimators over the simulated samples. Both are centred on the true slope. That of least squares is taller and narrower.

# %% [markdown]
# <!-- pause -->
# <!-- show -->Both are right on average, but the rival varies more.<!-- /show --> No rival of this kind can do better.
#
# <!-- slide: The Gauss–Markov theorem -->
# **Gauss–Markov theorem.** <!-- show -->Under assumptions 1 and 2, no linear unbiased estimator of a coefficient, or of a combination $c^\top\beta$ of them, has a smaller variance than least squares.<!-- /show --> It is the *best linear unbiased estimator*, or BLUE.
#
# *Proof.* <!-- pause --><!-- show -->Write the rival's matrix as that of least squares plus a difference: $A = (X^\top X)^{-1} X^\top + D$. Being unbiased means $AX = I$, so $DX = 0$.<!-- /show --> When we multiply out $AA^\top$, the two cross terms contain $DX$ or its transpose, and vanish:
#
# <!-- show -->
# $$\text{Var}(Ay) = \sigma^2 (X^\top X)^{-1} + \sigma^2 DD^\top.$$
#
# The first term is the variance of least squares. For $c^\top\beta$, the second adds $\sigma^2 c^\top DD^\top c = \sigma^2 \|D^\top c\|^2$, which cannot be negative. A single coefficient is the case in which $c$ has one 1 and otherwise zeros. ∎

# %% tags=["claim"]
D = A_rival - A_least
assert np.allclose(A_rival @ X, np.eye(p), atol=1e-6) and np.allclose(D @ X, 0, atol=1e-6)
assert np.allclose(A_rival @ A_rival.T, np.linalg.inv(X.T @ X) + D @ D.T)
assert np.allclose(A_rival @ y, tk.lm(fit.formula, savings, weights=savings["dpi"]).coef)
assert np.allclose(slopes.mean(), true_beta[1], atol=0.01)
assert slopes["Weighted by income"].std() > 1.2 * slopes["Least squares"].std()
assert np.allclose(
    slopes.std(), true_sigma * np.linalg.norm([A_least[1], A_rival[1]], axis=1), 0.03
)

# %% [markdown]
# ### A slope from two trees
#
# For `Volume ~ Girth`, a quick estimate of the slope joins the thinnest tree to the thickest:
#
# $$\frac{y_\text{thickest} - y_\text{thinnest}}{x_\text{thickest} - x_\text{thinnest}}.$$
#
# Suppose that assumptions 1 and 2 hold, so that this linear estimator is unbiased. How many times as large is its variance as that of the least-squares slope, $\sigma^2 / \sum_i (x_i - \bar x)^2$? Give one number. The $x$ values are `tk.load("trees")["Girth"]`.

# %% tags=["solution"]
# two_point_variance
my_x = tk.load("trees")["Girth"]
my_range = my_x.max() - my_x.min()
my_sxx = np.sum((my_x - my_x.mean()) ** 2)
my_ratio = (2 / my_range**2) / (1 / my_sxx)

# %% tags=["mistake"]
# one_error: You allowed for one tree's error. Both responses vary, and the variances of
# uncorrelated terms add, even in a difference.
my_ratio = my_sxx / my_range**2

# %% tags=["mistake"]
# range_not_squared: Dividing an estimator by a number divides its variance by that number squared.
my_ratio = 2 * my_sxx / my_range

# %% tags=["mistake"]
# not_centred: Your sum of squares is of the diameters themselves. Subtract their mean first.
my_ratio = 2 * np.sum(my_x**2) / my_range**2

# %% tags=["mistake"]
# variance_for_sum: You used the variance of the diameters. The formula has their sum of squares
# about the mean, divided by nothing.
my_ratio = 2 * my_x.var() / my_range**2

# %% tags=["mistake"]
# not_compared: That is the quick slope's variance, in units of σ². Divide it by that of least
# squares.
my_ratio = 2 / my_range**2

# %% [markdown] tags=["hint"]
# The bottom of the fraction is a fixed number. The top is the difference of two uncorrelated responses, each with variance $\sigma^2$. In the ratio, $\sigma^2$ cancels.

# %% [markdown] tags=["explanation"]
# The quick slope has variance $2\sigma^2 / (x_\text{thickest} - x_\text{thinnest})^2$, which is 3.91<!-- my_ratio --> times that of least squares. The theorem told us that the ratio could not be below 1.

# %% [markdown]
# ### What the theorem promises
#
# <!-- slide -->
# <!-- show -->
# In a study, the formula for the mean is right, and the errors are uncorrelated with constant variance. But they are strongly skewed. What can you say about the least-squares slope?

# %% [markdown] tags=["choice", "show"]
# gauss_markov_scope
#
# - [ ] It is biased, because the errors are not normal.
#   > normality_for_bias: Look at how we showed that least squares is unbiased. Which of the three
#   > assumptions did that use?
# - [ ] No unbiased estimator of any kind can have a smaller variance.
#   > linear_forgotten: The proof began by writing the rival as Ay. It says nothing about an
#   > estimator that cannot be written in that way.
# - [x] It is unbiased, and an unbiased estimator with a smaller variance cannot be linear.
# - [ ] It is unbiased, but weighted least squares with well-chosen fixed weights varies less.
#   > weights_for_skew: With fixed weights, that is a linear unbiased estimator. Weights help when
#   > the variance is not constant, and here it is.
# - [ ] In every sample, it is at least as near the true slope as any other linear unbiased estimate.
#   > every_sample: A variance describes repeated samples. In any one of them, the rival may happen
#   > to land nearer.

# %% [markdown] tags=["hint"]
# Which assumptions does the theorem need? And which estimators does it compare?

# %% [markdown] tags=["explanation"]
# The theorem does not need normality, so it still holds. But it compares only linear unbiased estimators. With skewed or heavy-tailed errors a non-linear one may vary less, and a biased one may be nearer the truth on average. Nor does least squares win every time: in our simulation, the rival was nearer in 37%<!-- 100 * np.mean((slopes - true_beta[1]).abs().idxmin(axis=1) != "Least squares") --> of the samples.

# %% [markdown]
# ## Least squares is maximum likelihood
#
# <!-- slide: Least squares is maximum likelihood
# With normal errors, the log-likelihood is -->
# Now add assumption 3. Each $y_i$ is normal, with mean $(X\beta)_i$ and standard deviation $\sigma$, and they are independent, as uncorrelated variables are when they are jointly normal. A value's *density* is the height of its bell curve at that value. The **likelihood** of any proposed $\beta$ and $\sigma$ is the density that they give to the responses that we saw: the product of $n$ normal densities. Its log is a sum,
#
# <!-- show -->
# $$\ell(\beta, \sigma) = -\frac{n}{2} \log(2\pi\sigma^2) - \frac{\|y - X\beta\|^2}{2\sigma^2}.$$
#
# The **maximum likelihood estimates** are the values that make $\ell$ largest. <!-- pause --><!-- show -->But $\beta$ appears only in the sum of squares, which is subtracted. So whatever $\sigma$ is, maximising the likelihood is minimising the RSS.
#
# <!-- slide: Whatever $\sigma$ is, the peak is at least squares -->
# To see it, compute $\ell$ straight from the normal density, and move the last slope away from its estimate.


# %% tags=["show"]
def log_likelihood(beta, sigma):
    return np.sum(np.log(stats.norm.pdf(y, loc=X @ beta, scale=sigma)))


others = fit.coef.drop("ddpi")
tried = np.linspace(0, 0.8, 81)
figure, ax = plt.subplots(figsize=(7.5, 4), layout="constrained")
for sigma, style in [(3, ":"), (3.6, "-"), (5, "--")]:
    heights = [log_likelihood(np.append(others, slope), sigma) for slope in tried]
    ax.plot(tried, heights, style, label=f"σ = {sigma}")
ax.axvline(fit.coef["ddpi"], color="black", lw=1, label="Least squares")
ax.set(xlabel="Slope of ddpi, with the other coefficients fixed", ylabel="Log-likelihood")
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* The log-likelihood against one slope, for three values of σ. All three curves peak at the least-squares estimate. The middle value of σ has the highest peak.

# %% [markdown]
# Setting the derivative with respect to $\sigma$ to zero gives $\sigma^2 = \text{RSS}/n$. This estimate divides by $n$, so it is too small on average, as our simulation showed. Put it back into $\ell$, and the maximum is
#
# $$\hat\ell = -\frac{n}{2} \left( \log \frac{2\pi \, \text{RSS}}{n} + 1 \right).$$
#
# AIC is $-2\hat\ell$ plus 2 for each parameter: the $p$ coefficients, and $\sigma$.

# %%
sigma_ml = np.sqrt(rss / n)
maximum = -n / 2 * (np.log(2 * np.pi * rss / n) + 1)
print(f"Maximum likelihood σ: {sigma_ml:.3f}")
print(f"Maximum from the formula:   {maximum:.3f}")
print(f"Maximum from the densities: {log_likelihood(fit.coef, sigma_ml):.3f}")
print(f"AIC by hand: {-2 * maximum + 2 * (p + 1):.3f}   from tk.lm: {fit.aic:.3f}")

# %% tags=["claim"]
from scipy import optimize

for sigma in (3, 3.6, 5):
    heights = [log_likelihood(np.append(others, slope), sigma) for slope in tried]
    assert abs(tried[np.argmax(heights)] - fit.coef["ddpi"]) < 0.005
assert max((3, 3.6, 5), key=lambda sigma: log_likelihood(fit.coef, sigma)) == 3.6
found = optimize.minimize_scalar(lambda sigma: -log_likelihood(fit.coef, sigma), bounds=(2, 6))
assert np.isclose(found.x, sigma_ml, atol=1e-4) and np.isclose(-found.fun, maximum)
assert np.isclose(-2 * maximum + 2 * (p + 1), fit.aic)

# %% [markdown]
# Likelihood also compares nested models. The **likelihood ratio statistic** is $2(\hat\ell_\text{large} - \hat\ell_\text{small})$, with each model at its own maximum. If the smaller model is true and the sample is large, it is roughly chi-squared, with a degree of freedom for each coefficient that was fixed.
#
# ### A likelihood ratio
#
# Find the likelihood ratio statistic for dropping both `pop75` and `dpi` from `fit`. A fitted model keeps its RSS as `.rss`. Give one number.

# %% tags=["solution"]
# likelihood_ratio
my_small = tk.lm("sr ~ pop15 + ddpi", data=savings)
my_maximum = -n / 2 * (np.log(2 * np.pi * my_small.rss / n) + 1)
my_statistic = 2 * (maximum - my_maximum)

# %% tags=["mistake"]
# unbiased_variances: You divided each RSS by its degrees of freedom. The likelihood is largest
# when the variance is RSS / n.
my_statistic = n * np.log(my_small.sigma**2 / fit.sigma**2)

# %% tags=["mistake"]
# wrong_pair_kept: Your smaller model keeps pop75 and dpi. Those are the two to drop.
my_statistic = n * np.log(tk.lm("sr ~ pop75 + dpi", data=savings).rss / rss)

# %% tags=["mistake"]
# logs_divided: You divided one log-likelihood by the other. The log of a ratio is a difference.
my_statistic = maximum / my_maximum

# %% tags=["mistake"]
# aic_difference: That is the difference in AIC, which includes a charge for each coefficient.
my_statistic = my_small.aic - fit.aic

# %% tags=["mistake"]
# f_statistic: That is the F statistic for the same two models. Use their log-likelihoods.
my_statistic = tk.anova(my_small, fit)["f_value"].iloc[1]

# %% [markdown] tags=["hint"]
# Fit the smaller model, and put its RSS into the formula for $\hat\ell$. The larger model's is `maximum`.

# %% [markdown] tags=["explanation"]
# The statistic simplifies to $n \log(\text{RSS}_\text{small} / \text{RSS}_\text{large})$, which is 3.69<!-- my_statistic -->. On 2 degrees of freedom its p-value is 0.16<!-- stats.chi2.sf(my_statistic, 2) -->. The F test depends on the same ratio of RSSs, and gives 0.19<!-- tk.anova(my_small, fit)["p_value"].iloc[1] -->. For a linear model prefer F, which is exact with normal errors. The likelihood ratio carries over to models that have no RSS.

# %% [markdown]
# ## Any linear hypothesis
#
# <!-- slide: Any linear hypothesis -->
# Do the young and the old have the same slope? That hypothesis is $\beta_\text{pop15} - \beta_\text{pop75} = 0$, and no row of the summary tests it.
#
# <!-- show -->A **linear hypothesis** is a set of $q$ equations, $C\beta = d$, none of which follows from the others.<!-- /show --> $C$ has a row for each equation and a column for each coefficient. Here $C = (0, 1, -1, 0, 0)$ and $d = 0$.
#
# The estimates miss the hypothesis by $C\hat\beta - d$. By the rule for variances, that gap has estimated variance $C \hat V C^\top$, where $\hat V = \hat\sigma^2 (X^\top X)^{-1}$ is the fit's `.vcov`. The test compares the gap with its variance:
#
# <!-- show -->
# $$F = \frac{(C\hat\beta - d)^\top \, (C \hat V C^\top)^{-1} \, (C\hat\beta - d)}{q}.$$
#
# If the hypothesis and all three assumptions hold, this has an F distribution on $q$ and $n - p$ degrees of freedom. With one equation, it is the square of a t statistic: the gap over its standard error. We test the two age slopes, and also whether the slope of `ddpi` could be 0.5.
# <!-- pause -->


# %% tags=["show"]
def hypothesis_f(model, C, d):
    C = np.array(C)
    gap = C @ model.coef.to_numpy() - d
    variance = C @ model.vcov.to_numpy() @ C.T
    return gap @ np.linalg.solve(variance, gap) / len(C)


same_slope = hypothesis_f(fit, C=[[0, 1, -1, 0, 0]], d=[0])
half = hypothesis_f(fit, C=[[0, 0, 0, 0, 1]], d=[0.5])
print(f"pop15 = pop75: F = {same_slope:.3f}, p = {stats.f.sf(same_slope, 1, n - p):.3f}")
print(f"ddpi = 0.5:    F = {half:.3f}, p = {stats.f.sf(half, 1, n - p):.3f}")

# %% [markdown]
# Neither is rejected at the 5% level. That does not show that the two age slopes are equal: their difference has a standard error of 0.98<!-- abs(fit.coef["pop15"] - fit.coef["pop75"]) / same_slope**0.5 -->, so the data say little about it.
#
# This is the F test for nested models in another form. If two slopes are equal, their columns can be added into one, and `tk.anova` compares that model with ours. And the hypothesis that all four slopes are zero gives the ANOVA table's $F$.

# %%
merged = tk.lm("sr ~ I(pop15 + pop75) + dpi + ddpi", data=savings)
print(f"Nested models:   F = {tk.anova(merged, fit)['f_value'].iloc[1]:.3f}")

every_slope = [
    [0, 1, 0, 0, 0],
    [0, 0, 1, 0, 0],
    [0, 0, 0, 1, 0],
    [0, 0, 0, 0, 1],
]
print(f"All slopes zero: F = {hypothesis_f(fit, C=every_slope, d=[0, 0, 0, 0]):.3f}")

# %% tags=["claim"]
assert np.isclose(same_slope, tk.anova(merged, fit)["f_value"].iloc[1])
assert np.isclose(hypothesis_f(fit, every_slope, [0, 0, 0, 0]), F)
assert np.isclose(half, ((fit.coef["ddpi"] - 0.5) / fit.coef_table.loc["ddpi", "std_error"]) ** 2)
assert stats.f.sf(max(same_slope, half), 1, n - p) > 0.05

# %% [markdown]
# ### Is a tree a cylinder?
#
# The volume of a cylinder or a cone is proportional to its diameter squared, times its height. For `tk.load("trees")`, where `Girth` is the diameter, fit `log(Volume) ~ log(Girth) + log(Height)`. Test, as one hypothesis, that the first slope is 2 *and* the second is 1. Give the F statistic from `hypothesis_f`, as one number.

# %% tags=["solution"]
# joint_hypothesis
my_logs = tk.lm("log(Volume) ~ log(Girth) + log(Height)", data=tk.load("trees"))
my_f = hypothesis_f(my_logs, C=[[0, 1, 0], [0, 0, 1]], d=[2, 1])

# %% tags=["mistake"]
# against_zero: That tests whether both slopes are zero. The values to test go in d.
my_f = hypothesis_f(my_logs, C=[[0, 1, 0], [0, 0, 1]], d=[0, 0])

# %% tags=["mistake"]
# one_equation: Your one row tests whether the slopes add up to 3. Two equations need two rows.
my_f = hypothesis_f(my_logs, C=[[0, 1, 1]], d=[3])

# %% tags=["mistake"]
# values_in_c: You put the values 2 and 1 into C. Each row of C picks out a coefficient, and d
# holds the value that it should have.
my_f = hypothesis_f(my_logs, C=[[0, 2, 1]], d=[0])

# %% tags=["mistake"]
# intercept_picked: Your first row picks the intercept, which has the first column of C.
my_f = hypothesis_f(my_logs, C=[[1, 0, 0], [0, 1, 0]], d=[2, 1])

# %% tags=["mistake"]
# values_swapped: You tested 1 for the diameter and 2 for the height. Keep d in the order of the
# rows of C.
my_f = hypothesis_f(my_logs, C=[[0, 1, 0], [0, 0, 1]], d=[1, 2])

# %% tags=["mistake"]
# covariance_ignored: That averages two separate tests, which ignores the covariance of the two
# estimates. Put both rows in one C.
my_f = (hypothesis_f(my_logs, [[0, 1, 0]], [2]) + hypothesis_f(my_logs, [[0, 0, 1]], [1])) / 2

# %% tags=["mistake"]
# first_slope_only: That tests the first slope alone. C needs a second row, for the height.
my_f = hypothesis_f(my_logs, C=[[0, 1, 0]], d=[2])

# %% [markdown] tags=["hint"]
# This model has three coefficients, and the hypothesis has two equations. So `C` is a list of two rows, with three numbers in each.

# %% [markdown] tags=["explanation"]
# $F$ is 0.168<!-- my_f --> on 2 and 28<!-- my_logs.df_residual --> degrees of freedom, with a p-value of 0.85<!-- stats.f.sf(my_f, 2, 28) -->. The data agree well with these exponents. A cone and a cylinder differ only in the intercept, which we did not test.

# %% [markdown]
# ## The Box–Cox transformation
#
# <!-- slide: The Box–Cox transformation -->
# <!-- show -->Should a positive response be logged, square-rooted or left alone?<!-- /show --> Box and Cox put these choices in one family, with a power $\lambda$:
#
# <!-- show -->
# $$z = \frac{y^\lambda - 1}{\lambda}, \qquad\text{and } z = \log y \text{ when } \lambda = 0.$$
#
# The log is the limit of the fraction as $\lambda$ nears zero. Suppose that for some $\lambda$, $z$ follows a linear model with normal errors. We can estimate that $\lambda$ by maximum likelihood.
#
# Each $z$ is on its own scale, so their RSSs cannot be compared. We need the density of the original $y$. Stretching a scale spreads its probability more thinly, so to allow for that we multiply the density of $z$ by the stretch, $dz/dy = y^{\lambda - 1}$, the *Jacobian*. Taking logs, and dropping a constant,
#
# <!-- pause -->
# <!-- show: Choose the $\lambda$ with the greatest log-likelihood: -->
# <!-- show -->
# $$\ell(\lambda) = -\frac{n}{2} \log \frac{\text{RSS}_\lambda}{n} + (\lambda - 1) \sum_i \log y_i.$$
#
# This is a **profile log-likelihood**: at each $\lambda$, the other parameters take their best values. We compute it for the trees, at powers from −0.5 to 1.2 in steps of 0.001<!-- given -->.


# %%
def box_cox_profile(X, y, powers):
    H, n = hat_matrix(X), len(y)
    heights = []
    for power in powers:
        z = np.log(y) if power == 0 else (y**power - 1) / power
        rss = np.sum((z - H @ z) ** 2)
        heights.append(-n / 2 * np.log(rss / n) + (power - 1) * np.sum(np.log(y)))
    return np.array(heights)


trees = tk.load("trees")
tree_X = tk.model_matrix("Volume ~ Girth + Height", trees).to_numpy()
volume = trees["Volume"].to_numpy()
powers = np.linspace(-0.5, 1.2, 1701).round(3)
profile = box_cox_profile(tree_X, volume, powers)

# %% [markdown]
# <!-- slide: Which power suits the trees' volume? -->
# An approximate 95% confidence interval holds every $\lambda$ that a likelihood ratio test would not reject. On one degree of freedom, that test rejects when twice the fall from the maximum exceeds 3.84. So we keep the powers whose log-likelihood is within $3.84/2$ of the maximum.

# %% tags=["show"]
cutoff = profile.max() - 3.84 / 2
inside = powers[profile >= cutoff]  # keeps the powers for which this is true
print(f"Best power: {powers[profile.argmax()]:.3f}")  # argmax is the position of the maximum
print(f"95% interval: {inside.min():.3f} to {inside.max():.3f}")

figure, ax = plt.subplots(figsize=(7.5, 4), layout="constrained")
ax.plot(powers, profile)
ax.axhline(cutoff, color="black", linestyle="--", label="Cutoff")
ax.axvspan(inside.min(), inside.max(), color="C1", alpha=0.25, label="95% interval")
ax.set(xlabel="Power, λ", ylabel="Profile log-likelihood")
ax.legend(loc="lower left")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* The profile log-likelihood against the power. It has one peak, and is above the cutoff only in a shaded interval that lies between 0 and one half.

# %% [markdown]
# <!-- slide: Take the cube root, and check again -->
# The interval runs from 0.118 to 0.492. It excludes both the raw volume, $\lambda = 1$, and its log, $\lambda = 0$. Choose a power in it that you can explain: the cube root, $\lambda = 1/3$, turns a volume into a length, like the two covariates. Then check the residuals again.

# %% tags=["show"]
figure, panels = plt.subplots(1, 2, figsize=(9, 3.5), layout="constrained")
for ax, name in zip(panels, ["Volume", "I(Volume^(1/3))"], strict=True):
    model = tk.lm(f"{name} ~ Girth + Height", data=trees)
    ax.scatter(model.fitted, model.residuals)
    ax.axhline(0, color="black", lw=1)
    ax.set(title=model.formula, xlabel="Fitted value", ylabel="Residual")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Residuals against fitted values for two models of the trees. For the raw volume they form a U. For its cube root they scatter about zero with no clear curve.

# %% tags=["claim"]
assert round(stats.chi2.ppf(0.95, 1), 2) == 3.84
assert 0 < inside.min() < 1 / 3 < inside.max() < 0.5
assert np.count_nonzero(np.diff(np.sign(np.diff(profile)))) == 1
bends = []
for name in ["Volume", "I(Volume^(1/3))"]:
    model = tk.lm(f"{name} ~ Girth + Height", trees)
    bent = tk.lm(model.formula + " + square", trees.assign(square=model.fitted**2))
    bends.append(bent.coef_table.loc["square", "p_value"])
assert bends[0] < 0.001 and bends[1] > 0.5

# %% [markdown]
# The standard errors of the transformed model treat $\lambda$ as known, so say that the data chose it.
#
# ### The power depends on the covariates
#
# Take logs of the two covariates, so that $X$ is that of `Volume ~ log(Girth) + log(Height)`. Using the same `powers`, find the 95% interval for $\lambda$. Give its two ends, unrounded, as `[lower, upper]`.

# %% tags=["solution"]
# box_cox_interval
my_X = tk.model_matrix("Volume ~ log(Girth) + log(Height)", trees).to_numpy()
my_profile = box_cox_profile(my_X, volume, powers)
my_inside = powers[my_profile >= my_profile.max() - 3.84 / 2]
my_interval = [my_inside.min(), my_inside.max()]

# %% tags=["mistake"]
# old_covariates: That is the interval for Girth and Height themselves. Build a new X, and compute
# a new profile from it.
my_interval = [inside.min(), inside.max()]

# %% tags=["mistake"]
# old_cutoff: You used the cutoff of the lesson's profile. Measure down from your own profile's
# maximum.
my_inside = powers[my_profile >= cutoff]
my_interval = [my_inside.min(), my_inside.max()]

# %% tags=["mistake"]
# cutoff_not_halved: Your interval is too wide. The test statistic is twice the fall in the
# log-likelihood, so the fall itself may be only half of the critical value.
my_inside = powers[my_profile >= my_profile.max() - 3.84]
my_interval = [my_inside.min(), my_inside.max()]

# %% tags=["mistake"]
# response_logged: You took the log of the volume first. Give box_cox_profile the volume itself,
# since it does the transforming.
my_profile = box_cox_profile(my_X, np.log(volume), powers)
my_inside = powers[my_profile >= my_profile.max() - 3.84 / 2]
my_interval = [my_inside.min(), my_inside.max()]

# %% [markdown] tags=["hint"]
# Make the new $X$ with `tk.model_matrix(...).to_numpy()`, and pass it to `box_cox_profile` with `volume`. The new profile needs its own cutoff.

# %% [markdown] tags=["explanation"]
# It runs from −0.242<!-- my_interval[0] --> to 0.109<!-- my_interval[1] -->. Now it holds 0 and excludes the cube root: with logs of the covariates, the likelihood supports a log of the response. The best power belongs to a model, and not to the response alone.

# %% [markdown]
# ## In your own words
#
# A classmate says: "My residuals are not normal, so least squares is the wrong method and my slopes are biased." Reply in three or four sentences. Say which results need normal errors and which do not.

# %% [markdown] tags=["written"]
# *Double-click here, press Enter, and write your answer.*

# %% [markdown] tags=["model-answer"]
# The slopes are unbiased as long as the errors have mean zero, that is, if the formula for the mean is right. If the errors are also uncorrelated with constant variance, the usual formula for the variances holds, and no linear unbiased estimator varies less. Normality is what makes least squares the maximum likelihood estimator, and makes the t and F tests exact. Without it those tests are usually still close in a large sample, but prediction intervals may be wrong, and a non-linear estimator may be more precise.

# %% [markdown]
# ## Recap
#
# <!-- slide -->
# <!-- show -->
# | Result | What it assumes of the errors |
# |:--|:--|
# | $\hat y = Hy$ is a projection, and the leverages add up to $p$ | Nothing |
# | TSS = ESS + RSS, in a model with an intercept | Nothing |
# | $\hat\beta$ is unbiased | Zero mean |
# | $\text{Var}(e) = \sigma^2 (I - H)$, and $\hat\sigma^2$ is unbiased | Zero mean, constant variance and no correlation |
# | $\hat\beta$ is the best linear unbiased estimator | Zero mean, constant variance and no correlation |
# | $\hat\beta$ is the maximum likelihood estimator | All of those, and normality |
# | The t and F tests are exact, for any linear hypothesis | All of those, and normality |
#
# The Box–Cox method uses the likelihood to choose a scale on which those assumptions come nearest to holding.
#
# The course goes on with [10 · Descent on real data](10_descent_on_real_data.ipynb). To stay with the statistics, go to [11 · Your own data](11_your_own_data.ipynb).
