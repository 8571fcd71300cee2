# %% [markdown]
# # 14 · Beyond teachkit
#
# teachkit is made for learning. At work you are more likely to meet **statsmodels**, the standard Python library for regression. This notebook fits the course's models with it, shows a common way to misuse any such library, and ends with a model for a response that is yes or no.
#
# **Goals.**
#
# - Fit, read and predict from a linear model in statsmodels, and know where it differs.
# - Explain why p-values mislead after they have been used to select variables.
# - Read a logistic regression, as probabilities and as odds ratios.
# - Fit one with a gradient descent loop of your own.
#
# **Builds on.** [05 · The matrix form](05_matrix_form.ipynb), [06 · How sure are we?](06_uncertainty.ipynb) and [08 · Comparing models](08_comparing_models.ipynb). Likelihood and gradient descent are explained again where they are needed.
#
# **Time.** About 65 minutes.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.api as sm
import statsmodels.formula.api as smf

import teachkit as tk

sns.set_theme(style="whitegrid", palette="colorblind")

penguins = tk.load("penguins")
birthwt = tk.load("birthwt")

# %% [markdown]
# ## The same model in statsmodels
#
# statsmodels has two ways in: `smf` takes a formula and a table, and `sm` takes arrays. Fitting is two steps. `smf.ols` describes a model for *ordinary least squares*, and `.fit()` estimates it. Here is the penguin model of [notebook 05](05_matrix_form.ipynb).

# %%
formula = "body_mass_g ~ flipper_length_mm + bill_length_mm + sex + island"
mass = smf.ols(formula, data=penguins).fit()
print(mass.summary(slim=True).tables[0])
print(mass.summary(slim=True).tables[1])

# %% [markdown]
# `coef` is the estimate, `P>|t|` is the p-value, and the last two columns are the 95% confidence interval. The dummy `sexmale` is now called `sex[T.male]`. The categorical covariates have moved to the top, so take coefficients by name and never by position.
#
# Plain `mass.summary()` shows both tables, with the date and more statistics. It also notes a large *condition number*, a warning that the columns of $X$ may be nearly redundant. Here it comes only from the covariates' units and their distance from zero.
#
# The numbers are the same as teachkit's, under other names.
#
# | teachkit | statsmodels |
# |:--|:--|
# | `fit.coef` | `fit.params` |
# | `fit.coef_table` | `fit.params`, `fit.bse`, `fit.tvalues`, `fit.pvalues` |
# | `fit.confint()` | `fit.conf_int()` |
# | `fit.fitted`, `fit.residuals` | `fit.fittedvalues`, `fit.resid` |
# | `fit.rss`, `fit.df_residual` | `fit.ssr`, `fit.df_resid` |
# | `fit.sigma` | `np.sqrt(fit.scale)` |
# | `fit.r_squared`, `fit.adj_r_squared` | `fit.rsquared`, `fit.rsquared_adj` |
# | `fit.vcov` | `fit.cov_params()` |
# | `fit.influence()` | `fit.get_influence().summary_frame()` |
# | `tk.anova(small, large)` | `sm.stats.anova_lm(small, large)` |
# | `tk.lm(..., weights=w)` | `smf.wls(..., weights=w).fit()` |
# | `tk.lm(..., se="HC3")` | `smf.ols(...).fit(cov_type="HC3", use_t=True)` |

# %% tags=["claim"]
ours = tk.lm(formula, penguins)
order = [0, 4, 5, 1, 2, 3]
assert list(mass.params.index[:2]) == ["Intercept", "sex[T.male]"]
theirs = np.column_stack([mass.params, mass.bse, mass.tvalues, mass.pvalues])
assert np.allclose(theirs[order], ours.coef_table)
assert np.allclose(mass.conf_int().iloc[order], ours.confint())
assert np.allclose(mass.fittedvalues, ours.fitted) and np.allclose(mass.resid, ours.residuals)
assert np.allclose([mass.ssr, mass.df_resid], [ours.rss, ours.df_residual])
assert np.isclose(np.sqrt(mass.scale), ours.sigma)
assert np.allclose([mass.rsquared, mass.rsquared_adj], [ours.r_squared, ours.adj_r_squared])
assert np.allclose(mass.cov_params().iloc[order, order], ours.vcov)
cooks = mass.get_influence().summary_frame()["cooks_d"]
assert np.allclose(cooks, ours.influence()["cooks_distance"])
weighted = smf.wls("bwt ~ lwt", birthwt, weights=birthwt["age"]).fit()
assert np.allclose(weighted.params, tk.lm("bwt ~ lwt", birthwt, weights=birthwt["age"]).coef)
robust = smf.ols("bwt ~ lwt", birthwt).fit(cov_type="HC3", use_t=True)
assert np.allclose(robust.pvalues, tk.lm("bwt ~ lwt", birthwt, se="HC3").coef_table["p_value"])
assert "Date:" in str(mass.summary()) and "condition number is large" in str(mass.summary())
rescaled = penguins.copy()
for length in ["flipper_length_mm", "bill_length_mm"]:
    rescaled[length] = (penguins[length] - penguins[length].mean()) / penguins[length].std()
assert smf.ols(formula, rescaled).fit().condition_number < 10

# %% [markdown]
# To predict, put the new cases in a table. One call gives both intervals: `mean_ci` is the confidence interval for the mean, and `obs_ci` is the prediction interval for one new observation. `alpha` is one minus the level, so these are 95% intervals.

# %%
bird = pd.DataFrame(
    {"flipper_length_mm": [180], "bill_length_mm": [40], "sex": ["male"], "island": ["Dream"]}
)
mass.get_prediction(bird).summary_frame(alpha=0.05).round(1)

# %% tags=["claim"]
frame = mass.get_prediction(bird).summary_frame(alpha=0.05)
for kind, prefix in [("confidence", "mean_ci"), ("prediction", "obs_ci")]:
    ends = tk.lm(formula, penguins).predict(bird, interval=kind).iloc[:, 1:]
    assert np.allclose(frame[[f"{prefix}_lower", f"{prefix}_upper"]], ends)

# %% [markdown]
# ### An interval from statsmodels
#
# A female on Biscoe has flippers of 210<!-- given --> mm and a bill of 45<!-- given --> mm. Use `mass` to find an 80%<!-- given --> interval for her own mass. Give `[lower, upper]`, in grams.

# %% tags=["solution"]
# statsmodels_interval
my_bird = pd.DataFrame(
    {"flipper_length_mm": [210], "bill_length_mm": [45], "sex": ["female"], "island": ["Biscoe"]}
)
my_table = mass.get_prediction(my_bird).summary_frame(alpha=0.2)
my_interval = [my_table.loc[0, "obs_ci_lower"], my_table.loc[0, "obs_ci_upper"]]

# %% tags=["mistake"]
# for_the_mean: That is the interval for the mean of all such penguins. One bird needs the wider
# one.
my_interval = [my_table.loc[0, "mean_ci_lower"], my_table.loc[0, "mean_ci_upper"]]

# %% tags=["mistake"]
# usual_level: That is the 95% interval. Change alpha.
my_interval = mass.get_prediction(my_bird).conf_int(obs=True)[0]

# %% tags=["mistake"]
# level_as_alpha: That is a 20% interval. alpha is the share left outside, not the level.
my_interval = mass.get_prediction(my_bird).conf_int(obs=True, alpha=0.8)[0]

# %% tags=["mistake"]
# one_tail_as_alpha: That is a 90% interval. alpha is the share in both tails together.
my_interval = mass.get_prediction(my_bird).conf_int(obs=True, alpha=0.1)[0]

# %% tags=["mistake"]
# lessons_bird: That is the interval for the male on Dream. Make a table for the new bird.
my_interval = mass.get_prediction(bird).conf_int(obs=True, alpha=0.2)[0]

# %% [markdown] tags=["hint"]
# Make a table like `bird`, with `"female"` and `"Biscoe"`. What share of such penguins should fall outside the interval? `.loc[0, "name"]` picks one number from the table that you get back.

# %% [markdown] tags=["explanation"]
# With `alpha=0.2`<!-- given -->, the `obs_ci` columns give 4,110<!-- my_interval[0] --> to 4,962<!-- my_interval[1] --> g.

# %% [markdown]
# ## Where statsmodels differs
#
# Each of these differences can give a wrong result with no error.
#
# **A formula holds Python.** A log is `np.log(x)`, a power is `I(x**2)`, and `C(x)` makes number codes categorical, as `factor(x)` did. In Python, `^` is not a power: it is an operation on the binary digits of whole numbers. Here are two models of the birth weight `bwt`, from `birthwt`. The mother's `age` is a whole number, so the second one runs, and means nothing.

# %%
for square in ["I(age**2)", "I(age^2)"]:
    curve = smf.ols(f"bwt ~ age + {square}", data=birthwt).fit()
    print(curve.params.round(2).to_dict())
print("20**2 is", 20**2, "but 20^2 is", 20 ^ 2)

# %% [markdown]
# Because a formula is run as code, never fit one that comes from someone you do not trust.
#
# **Incomplete rows are dropped silently.** And `anova_lm` does not check that two models use the same rows. Do sex and island add anything to the two lengths?

# %%
lengths = "body_mass_g ~ flipper_length_mm + bill_length_mm"
for rows in [penguins, penguins.dropna(subset=["sex"])]:
    small = smf.ols(lengths, data=rows).fit()
    test = sm.stats.anova_lm(small, mass).iloc[1]
    counts = f"{small.nobs:.0f} and {mass.nobs:.0f} rows"
    print(f"{counts}: F = {test['F']:.2f} on {test['df_diff']:.0f} degrees of freedom")

# %% [markdown]
# Only the second test is valid. The first counts nine penguins of unknown sex as if they were nine more coefficients. Compare `nobs` before you compare models.
#
# **Arrays get no intercept.** `sm.OLS(y, X)` takes the response first, and uses just the columns that you give it. `sm.add_constant` adds the ones.

# %%
print(sm.OLS(birthwt["bwt"], birthwt[["lwt"]]).fit().params.round(2).to_dict())
print(sm.OLS(birthwt["bwt"], sm.add_constant(birthwt[["lwt"]])).fit().params.round(2).to_dict())

# %% [markdown]
# `lwt` is the mother's weight in pounds. Forced through the origin, its slope is five times as steep.
#
# **Redundant columns still get coefficients.** Where teachkit and R report a missing coefficient, statsmodels picks one of the many sets that fit equally well. The fitted values are right, but those coefficients mean nothing one at a time.
#
# **AIC is lower by 2.** statsmodels does not count $\sigma$ as a parameter, where R and teachkit do. Differences between models are the same, so take all your AICs from one library.

# %%
print(f"statsmodels: {mass.aic:.2f}   teachkit: {tk.lm(formula, data=penguins).aic:.2f}")

# %% tags=["claim"]
import warnings

with warnings.catch_warnings(action="ignore"):
    redundant = smf.ols("bwt ~ smoke + I(1 - smoke)", birthwt).fit()
aliased = tk.lm("bwt ~ smoke + I(1 - smoke)", birthwt)
assert redundant.params.notna().all() and aliased.coef.isna().any()
assert np.allclose(redundant.fittedvalues, aliased.fitted)
squared = tk.lm("bwt ~ age + I(age^2)", birthwt).coef
assert np.allclose(smf.ols("bwt ~ age + I(age**2)", birthwt).fit().params, squared)
assert not np.allclose(curve.params, squared, rtol=0.1)
assert np.isclose(
    test["F"], tk.anova(tk.lm(lengths, rows), tk.lm(formula, rows))["f_value"].iloc[1]
)
all_rows = smf.ols(lengths, penguins).fit()
assert all_rows.nobs - mass.nobs == 9 == sm.stats.anova_lm(all_rows, mass)["df_diff"][1] - 3
through_origin = sm.OLS(birthwt["bwt"], birthwt[["lwt"]]).fit().params["lwt"]
assert round(through_origin / tk.lm("bwt ~ lwt", birthwt).coef["lwt"]) == 5
assert np.isclose(tk.lm(formula, penguins).aic - mass.aic, 2)

# %% [markdown]
# ### Translate a model
#
# Fit this model with statsmodels, not `tk.lm`, and give the fitted model that `.fit()` returns. In `birthwt`, `race` holds the codes 1, 2 and 3.
#
# ```python
# tk.lm("log(bwt) ~ lwt + I(lwt^2) + factor(race)", data=birthwt)
# ```

# %% tags=["solution"]
# statsmodels_formula
my_model = smf.ols("np.log(bwt) ~ lwt + I(lwt**2) + C(race)", data=birthwt).fit()

# %% tags=["mistake"]
# caret: In statsmodels, ^ inside I() is Python's operation on binary digits. A power is **.
my_model = smf.ols("np.log(bwt) ~ lwt + I(lwt^2) + C(race)", data=birthwt).fit()

# %% tags=["mistake"]
# no_square: The square of lwt is missing. In a formula, a bare lwt**2 is just lwt, so keep the I()
# round it.
my_model = smf.ols("np.log(bwt) ~ lwt + lwt**2 + C(race)", data=birthwt).fit()

# %% tags=["mistake"]
# codes_as_numbers: race has one slope, so its codes were used as numbers. Write C(race).
my_model = smf.ols("np.log(bwt) ~ lwt + I(lwt**2) + race", data=birthwt).fit()

# %% tags=["mistake"]
# still_teachkit uses=.lm: That is the right model, but fitted by teachkit. Use smf.ols.
my_model = tk.lm("log(bwt) ~ lwt + I(lwt^2) + factor(race)", data=birthwt)

# %% [markdown] tags=["hint"]
# Three parts of the formula change: the log, the power and the factor.

# %% [markdown] tags=["explanation"]
# Both libraries give the same five coefficients. When you move to a new tool, first refit a model whose results you know.

# %% tags=["claim"]
translated = smf.ols("np.log(bwt) ~ lwt + I(lwt**2) + C(race)", birthwt).fit().params
original = tk.lm("log(bwt) ~ lwt + I(lwt^2) + factor(race)", birthwt).coef
assert len(original) == 5 and np.allclose(sorted(translated), sorted(original))

# %% [markdown]
# ## A curve from a spline
#
# statsmodels also does much that teachkit does not. A **regression spline** is a curve made of cubic pieces that join smoothly. `bs(x, df=4)` puts four columns for it into $X$, so this is still a linear model. `bs` cannot take missing values, so drop them first.

# %%
measured = penguins.dropna(subset=["flipper_length_mm"])
spline = smf.ols("body_mass_g ~ bs(flipper_length_mm, df=4)", data=measured).fit()

grid = pd.DataFrame({"flipper_length_mm": np.linspace(172, 231, 60)})
figure, ax = plt.subplots(figsize=(7, 4), layout="constrained")
ax.scatter(measured["flipper_length_mm"], measured["body_mass_g"], s=15, alpha=0.5)
ax.plot(grid["flipper_length_mm"], spline.predict(grid), color="C1", lw=3)
ax.set(xlabel="Flipper length (mm)", ylabel="Body mass (g)")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Body mass against flipper length, with the fitted spline. The curve rises gently among the short flippers, and more than twice as steeply among most of the longer ones.

# %% tags=["claim"]
rises = np.diff(spline.predict(grid))
assert len(spline.params) == 5 and rises.min() > 0 and rises[:15].max() < rises[30:50].min() / 2

# %% [markdown]
# A spline's coefficients mean little one at a time. Read it from a plot, and test its columns together with an F test.

# %% [markdown]
# ## Selecting variables by their p-values
#
# With many covariates it is tempting to fit them all, keep those with the smallest p-values, and report the smaller model. Try that where we know the truth. Here the response and all 30<!-- given --> covariates are independent random numbers, so every true slope is zero.


# %%
def pure_noise(rng):
    # A table of random numbers, with the columns y, x1, x2 and so on.
    names = ["y"] + [f"x{k}" for k in range(1, 31)]
    return pd.DataFrame(rng.rnorm(100 * 31).reshape(100, 31), columns=names)


def fit_on(table, covariates):
    return sm.OLS(table["y"], sm.add_constant(table[covariates])).fit()


def best_five(table):
    # The names of the five covariates with the smallest p-values.
    everything = fit_on(table, table.columns.drop("y"))
    return everything.pvalues.drop("const").nsmallest(5).index


rng = tk.RRandom(4)
noise = pure_noise(rng)
chosen = best_five(noise)
selected = fit_on(noise, chosen)
print(selected.summary().tables[1])
print(f"R² = {selected.rsquared:.3f}, and the overall F test has p = {selected.f_pvalue:.4f}")

# %% [markdown]
# Three slopes have p-values below 0.05. This looks like a finding, and nothing in the table shows that 25<!-- 30 - len(chosen) --> other covariates were tried. Was it an unlucky sample? Repeat the study 200 times. Compare the five selected covariates with five that were named in advance.

# %%
studies = []
for _ in range(200):
    study = pure_noise(rng)
    in_advance = fit_on(study, ["x1", "x2", "x3", "x4", "x5"])
    afterwards = fit_on(study, best_five(study))
    studies.append({"Named in advance": in_advance.f_pvalue, "Selected": afterwards.f_pvalue})
p_values = pd.DataFrame(studies)

figure, panels = plt.subplots(1, 2, figsize=(9, 3.5), sharey=True, layout="constrained")
for ax, name in zip(panels, p_values, strict=True):
    print(f"{name}: p < 0.05 in {np.mean(p_values[name] < 0.05):.1%} of studies")
    ax.hist(p_values[name], bins=np.linspace(0, 1, 21))
    ax.set(title=name, xlabel="p-value of the overall F test")
panels[0].set(ylabel="Studies")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Two histograms of p-values from pure noise. For covariates named in advance they are spread roughly evenly from 0 to 1. For selected covariates, most are in the lowest bar.

# %% tags=["claim"]
from scipy import stats

assert selected.f_pvalue < 0.05 and (selected.pvalues.drop("const") < 0.05).sum() == 3
assert stats.kstest(p_values["Named in advance"], "uniform").pvalue > 0.05
assert np.mean(p_values["Selected"] < 0.05) > 0.7

# %% [markdown]
# A p-value assumes that the model was fixed before the data were seen. When it was, about 5% of these studies find something that is not there. After selection, most of them do. The covariates were kept *because* chance gave them large slopes, so their estimates tend to be too far from zero, their p-values too small and $R^2$ too high.
#
# A new sample from the same source shows what the first study's model is worth.

# %%
fresh = pure_noise(rng)

# %% [markdown]
# ### The selected model on new data
#
# Predict the `y` of `fresh` from the model `selected`, without fitting again. Then find $R^2$ on the new data, $1 - \text{RSS}/\text{TSS}$, where the RSS is that of your predictions and the TSS is the sum of squares of the new `y` about its own mean. Give one number.

# %% tags=["solution"]
# selected_on_new_data
my_predicted = selected.predict(sm.add_constant(fresh[chosen]))
my_rss = np.sum((fresh["y"] - my_predicted) ** 2)
my_tss = np.sum((fresh["y"] - fresh["y"].mean()) ** 2)
my_r_squared = 1 - my_rss / my_tss

# %% tags=["mistake"]
# old_sample: That is R² on the sample that chose the model. Use the new responses.
my_r_squared = selected.rsquared

# %% tags=["mistake"]
# fitted_again: You fitted the five slopes again, to the new sample. Keep the old estimates.
my_r_squared = fit_on(fresh, chosen).rsquared

# %% tags=["mistake"]
# squared_correlation: That is the squared correlation of the responses and the predictions, which
# equals R² only on the data that were fitted. Use the two sums of squares.
my_r_squared = fresh["y"].corr(my_predicted) ** 2

# %% tags=["mistake"]
# old_total: Your TSS comes from the old sample. Both sums should be of the new one.
my_r_squared = 1 - my_rss / selected.centered_tss

# %% tags=["mistake"]
# old_fitted_values: You compared the new responses with the old sample's fitted values. Predict
# from the new covariates.
my_r_squared = 1 - np.sum((fresh["y"] - selected.fittedvalues) ** 2) / my_tss

# %% [markdown] tags=["hint"]
# `selected.predict` needs the same columns as the fit had: `sm.add_constant(fresh[chosen])`. The errors are `fresh["y"]` minus the predictions.

# %% [markdown] tags=["explanation"]
# $R^2$ falls from 0.15<!-- selected.rsquared --> to −0.2<!-- my_r_squared -->. A negative value means that the model predicts worse than the new sample's mean does.

# %% [markdown]
# Other rules for selecting have the same fault. **Backward elimination** drops one covariate at a time, here for as long as that lowers the AIC. R does this with `step`. statsmodels has no such function, but the loop is short: `while` repeats its lines, and `break` leaves it. No exercise needs this code.


# %%
def backward(table):
    kept = table.columns.drop("y")
    while len(kept) > 0:
        without = {name: fit_on(table, kept.drop(name)).aic for name in kept}
        weakest = min(without, key=without.get)  # its removal leaves the lowest AIC
        if without[weakest] >= fit_on(table, kept).aic:  # no removal helps
            break
        kept = kept.drop(weakest)
    return kept


stepwise = fit_on(noise, backward(noise))
print(f"{stepwise.df_model:.0f} covariates kept, and the F test has p = {stepwise.f_pvalue:.4f}")

# %% tags=["claim"]
assert stepwise.df_model >= 3 and stepwise.f_pvalue < 0.05

# %% [markdown]
# Selection can still be a reasonable way to build a model for prediction. What it spoils is the tests, the intervals and $R^2$ as a guide to how well the model will predict.
#
# ### P-values that can be trusted
#
# You have 2,000<!-- given --> rows and 40<!-- given --> possible covariates. You want a small model, with valid p-values. Which plan gives them?

# %% [markdown] tags=["choice"]
# selection_remedy
#
# - [ ] Select by AIC instead of by p-values, and report the final model's p-values.
#   > aic_is_safe: AIC also keeps the covariates that happened to fit well. See what backward
#   > elimination found in pure noise.
# - [ ] Select on all the rows, then refit on a random half and report those p-values.
#   > split_too_late: The rows in that half helped to choose the covariates, so their luck is
#   > still in the result.
# - [ ] Select on all the rows, and report p-values from robust standard errors.
#   > robust_errors: Those allow for non-constant variance. They know nothing of the covariates
#   > that were tried and dropped.
# - [x] Select on a random half of the rows, then fit that model to the rest and report those p-values.
# - [ ] Select on all the rows, and multiply each p-value by the number of covariates kept.
#   > corrected_for_kept: A correction has to allow for all the covariates that were tried, and not
#   > only for those that were kept.

# %% [markdown] tags=["hint"]
# In which plan is the model fixed before the rows that test it are seen?

# %% [markdown] tags=["explanation"]
# This is **sample splitting**. For the second half, the model really was named in advance, provided that the rows are independent. Its tests still need the usual assumptions. The price is wider intervals, since they use half the rows. If you can choose the covariates from knowledge of the subject, before looking, you keep all the rows.

# %% [markdown]
# ## A yes-or-no response
#
# In `birthwt`, `low` is 1 if the baby weighed under 2,500<!-- given --> g and 0 if not, and `smoke` is 1 if the mother smoked. The mean of a 0-or-1 response is a probability, which we write as $\pi$ (the Greek p, not the circle's constant). A straight line is a poor model for that, because it can leave the range from 0 to 1.
#
# **Logistic regression** makes the *log-odds* linear instead. The **odds** are $\pi / (1 - \pi)$, so a probability of 0.2<!-- given --> is odds of 1 to 4.
#
# $$\log \frac{\pi}{1 - \pi} = X\beta, \qquad\text{so}\qquad \pi = \frac{1}{1 + e^{-X\beta}}.$$
#
# The second form is the **logistic function** of $X\beta$, and always lies between 0 and 1. The coefficients are estimated by **maximum likelihood**: they are those that give the highest probability to the 0s and 1s that we saw. That probability is the *likelihood*. In general there is no formula for them, so statsmodels searches. `disp=False` stops it from reporting on the search.

# %%
risk = smf.logit("low ~ lwt + smoke", data=birthwt).fit(disp=False)
print(f"Deviance: {-2 * risk.llf:.2f}")  # llf is the log of the highest likelihood
pd.DataFrame({"estimate": risk.params, "std_error": risk.bse, "p_value": risk.pvalues}).round(6)

# %% [markdown]
# For a 0-or-1 response, the **deviance** is −2 times the log of that highest probability. It plays the part of the RSS: smaller is a closer fit. The p-values are approximations for a large sample, and assume that the births are independent.
#
# `risk.predict` gives probabilities. Take care with `risk.fittedvalues`, which holds the log-odds.

# %%
pounds = np.linspace(80, 250, 100)
figure, ax = plt.subplots(figsize=(7.5, 4), layout="constrained")
for smoke, name, style, marker in [(0, "Non-smokers", "-", "o"), (1, "Smokers", "--", "x")]:
    mothers = birthwt[birthwt["smoke"] == smoke]
    ax.scatter(mothers["lwt"], mothers["low"], marker=marker, alpha=0.5)
    ax.plot(pounds, risk.predict({"lwt": pounds, "smoke": [smoke] * 100}), style, label=name)
ax.set(xlabel="Mother's weight (lb)", ylabel="Probability of a low birth weight")
ax.legend(loc="center right")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* The births lie in two rows, at 0 and at 1. Between them, two fitted curves fall as the mother's weight rises, flattening as they near zero. The smokers' curve is the higher at every weight.

# %% tags=["claim"]
assert ((birthwt["bwt"] < 2500) == birthwt["low"]).all()
assert tk.lm("low ~ lwt + smoke", birthwt).fitted.min() < 0
assert risk.params["lwt"] < 0 < risk.params["smoke"]
assert np.allclose(risk.predict(), 1 / (1 + np.exp(-risk.fittedvalues)))
assert np.isclose(
    risk.llf, np.log(np.where(birthwt["low"], risk.predict(), 1 - risk.predict())).sum()
)

# %% [markdown]
# ### From coefficients to a probability
#
# Fit the logistic regression `low ~ age + smoke` to `birthwt`. What probability of a low birth weight does it give for a smoker aged 30<!-- given -->? Work it out from the model's `.params`, as a number between 0 and 1 with at least three significant figures.

# %% tags=["solution"]
# logistic_probability
my_risk = smf.logit("low ~ age + smoke", data=birthwt).fit(disp=False)
my_log_odds = my_risk.params["Intercept"] + 30 * my_risk.params["age"] + my_risk.params["smoke"]
my_probability = 1 / (1 + np.exp(-my_log_odds))

# %% tags=["mistake"]
# log_odds: That is the log-odds. Put it through the logistic function.
my_probability = my_log_odds

# %% tags=["mistake"]
# odds: Those are the odds. The probability is odds / (1 + odds).
my_probability = np.exp(my_log_odds)

# %% tags=["mistake"]
# non_smoker: That is for a non-smoker. Add the coefficient of smoke to the log-odds.
my_probability = 1 / (1 + np.exp(-(my_log_odds - my_risk.params["smoke"])))

# %% tags=["mistake"]
# no_intercept: Your log-odds leave out the intercept.
my_probability = 1 / (1 + np.exp(-(my_log_odds - my_risk.params["Intercept"])))

# %% tags=["mistake"]
# normal_weight: That is the probability that the weight is not low. Check the minus sign inside
# np.exp.
my_probability = 1 / (1 + np.exp(my_log_odds))

# %% tags=["mistake"]
# least_squares: That is the prediction of a linear model. Fit with smf.logit.
my_line = smf.ols("low ~ age + smoke", data=birthwt).fit()
my_probability = my_line.params @ [1, 30, 1]

# %% tags=["mistake"]
# lessons_model: That comes from risk, whose covariate is the mother's weight. Fit a new model, with
# age.
my_probability = risk.predict({"lwt": [30], "smoke": [1]}).item()

# %% [markdown] tags=["hint"]
# Fit the model as `risk` was fitted. Then add up $X\beta$ for this mother, as for any prediction; statsmodels calls the intercept `"Intercept"`. That is her log-odds. `np.exp(x)` is $e^x$.

# %% [markdown] tags=["explanation"]
# Her log-odds are −0.741<!-- my_log_odds -->, so the probability is 0.323<!-- my_probability -->. It describes this study, in which 31%<!-- 100 * birthwt["low"].mean() --> of the babies had a low weight, far more than is usual.

# %% [markdown]
# A slope adds to the log-odds, so its exponential *multiplies* the odds. That factor is an **odds ratio**.

# %%
lower, upper = np.exp(risk.conf_int().loc["smoke"])
print(f"Odds ratio: {np.exp(risk.params['smoke']):.2f}, 95% interval {lower:.2f} to {upper:.2f}")

# %% [markdown]
# Among mothers of the same weight, a smoker has an estimated 1.97 times the odds of a low birth weight. That is not 1.97 times the *probability*: at 130<!-- given --> pounds the two probabilities are 0.39<!-- risk.predict({"lwt": [130], "smoke": [1]})[0] --> and 0.25<!-- risk.predict({"lwt": [130], "smoke": [0]})[0] -->. And as ever, it is an association in an observational study.
#
# ### An odds ratio for weight
#
# Two mothers both smoke, and one is 30<!-- given --> pounds heavier. According to `risk`, what are the heavier mother's odds of a low birth weight, divided by the lighter mother's? Give one number.

# %% tags=["solution"]
# logistic_odds_ratio
my_odds_ratio = np.exp(30 * risk.params["lwt"])

# %% tags=["mistake"]
# one_pound: That is the odds ratio for one pound. The mothers differ by more.
my_odds_ratio = np.exp(risk.params["lwt"])

# %% tags=["mistake"]
# multiplied_afterwards: You multiplied after taking the exponential. The pounds add up on the
# scale of the log-odds, so multiply the slope first.
my_odds_ratio = 30 * np.exp(risk.params["lwt"])

# %% tags=["mistake"]
# smoking_included: Both mothers smoke, so the coefficient of smoke cancels.
my_odds_ratio = np.exp(30 * risk.params["lwt"] + risk.params["smoke"])

# %% tags=["mistake"]
# made_a_probability: The logistic function turns log-odds into a probability. A difference in
# log-odds needs only np.exp.
my_odds_ratio = 1 / (1 + np.exp(-30 * risk.params["lwt"]))

# %% [markdown] tags=["hint"]
# Write down each mother's log-odds, and subtract. A difference of logs is the log of a ratio.

# %% [markdown] tags=["explanation"]
# The ratio is 0.67<!-- my_odds_ratio -->, so the heavier mother's odds are 33%<!-- 100 * (1 - my_odds_ratio) --> lower. It is the same wherever the 30<!-- given --> pounds start, and for non-smokers too. The difference in probability is not.

# %% [markdown]
# Linear and logistic regression are both **generalised linear models**, in which some function of the mean is $X\beta$. `smf.glm` fits the whole family, as R's `glm` does. `Binomial` gives our model again, and `Poisson` is for counts. For grouped data, such as pupils within schools, there are mixed models, in `smf.mixedlm`.

# %%
general = smf.glm("low ~ lwt + smoke", data=birthwt, family=sm.families.Binomial()).fit()
print(general.params.round(4).to_dict(), f"deviance {general.deviance:.2f}")

# %% tags=["claim"]
assert np.allclose(general.params, risk.params) and np.isclose(general.deviance, -2 * risk.llf)

# %% [markdown]
# ## Logistic regression by gradient descent
#
# You can do the search yourself. **Gradient descent** minimises a cost by taking small steps downhill. The *gradient* holds the cost's slope along each coefficient, and each step subtracts the gradient times a *learning rate*, $\alpha$.
#
# For least squares the cost is $\text{RSS}/2n$, and its gradient is $X^\top (X\beta - y)/n$. Here is the whole method.


# %%
def linear_descent(X, y, alpha, num_iters):
    beta = np.zeros(X.shape[1])
    for _ in range(num_iters):
        predicted = X @ beta
        gradient = X.T @ (predicted - y) / len(y)
        beta = beta - alpha * gradient
    return beta


# %% [markdown]
# Descent is slow unless the columns are of similar size and roughly centred. So we *standardise* the mother's weight: subtract its mean, and divide by its standard deviation. That changes the intercept and its own slope, but no prediction. The loop then reaches the least-squares fit for `low`.

# %%
births = birthwt.assign(weight=(birthwt["lwt"] - birthwt["lwt"].mean()) / birthwt["lwt"].std())
X = np.column_stack([np.ones(len(births)), births["weight"], births["smoke"]])
y = births["low"].to_numpy()

print("The loop:", linear_descent(X, y, alpha=1, num_iters=200).round(4))
print("smf.ols: ", smf.ols("low ~ weight + smoke", data=births).fit().params.to_numpy().round(4))

# %% [markdown]
# For logistic regression, the cost is minus the log-likelihood, divided by $n$. Machine learning calls it the *log loss*:
#
# $$J(\beta) = -\frac{1}{n} \sum_i \big[ y_i \log \pi_i + (1 - y_i) \log(1 - \pi_i) \big].$$
#
# Each birth contributes the log of the probability that the model gave to what happened. The derivative of the logistic function is $\pi(1 - \pi)$, which cancels the fractions that come from differentiating the logs, and leaves
#
# $$\text{gradient} = X^\top (\pi - y) / n.$$
#
# This is the least-squares gradient with one change: the prediction is $\pi$, the logistic function of $X\beta$. At statsmodels' estimates it should be zero.

# %%
gradient = X.T @ (risk.predict() - y) / len(y)
print("The gradient is zero:", np.allclose(gradient, 0))

# %% tags=["claim"]
from scipy import optimize

assert np.allclose(
    linear_descent(X, y, 1, 200), smf.ols("low ~ weight + smoke", births).fit().params
)
standardised = smf.logit("low ~ weight + smoke", births).fit(disp=False)
assert np.allclose(standardised.predict(), risk.predict()) and np.allclose(gradient, 0)
assert np.isclose(standardised.params["smoke"], risk.params["smoke"])
somewhere = np.array([0.3, -0.7, 1.1])
slope = optimize.approx_fprime(somewhere, lambda beta: -standardised.model.loglike(beta) / len(y))
assert np.allclose(slope, X.T @ (1 / (1 + np.exp(-X @ somewhere)) - y) / len(y), atol=1e-6)

# %% [markdown]
# ### Write the logistic loop
#
# Write `my_logistic_descent`. It should start with every coefficient at zero, take `num_iters` steps down the log loss, and return the coefficients. It will be tried on numpy arrays of several sizes, whose `X` already has its column of ones.


# %% tags=["solution"]
# logistic_loop
def my_logistic_descent(X, y, alpha, num_iters):
    my_beta = np.zeros(X.shape[1])
    for _ in range(num_iters):
        my_predicted = 1 / (1 + np.exp(-(X @ my_beta)))
        my_beta = my_beta - alpha * X.T @ (my_predicted - y) / len(y)
    return my_beta


# %% tags=["trials"]
small_X, small_y = np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([1.0, 0, 1])
wide_X = np.column_stack([np.ones(8), tk.RRandom(4).rnorm(24).reshape(8, 3).round(2)])
wide_y = np.array([0.0, 1, 1, 0, 0, 0, 1, 0])
trials = [(small_X, small_y, 0.6, 2), (wide_X, wide_y, 0.3, 6), (wide_X[:, :3], wide_y, 0.8, 15)]


# %% tags=["mistake"]
# still_linear: That is the loop for least squares. Put X @ beta through the logistic function
# before you subtract y.
def my_logistic_descent(X, y, alpha, num_iters):
    return linear_descent(X, y, alpha, num_iters)


# %% tags=["mistake"]
# exponent_sign: Your probabilities fall as the log-odds rise. The logistic function has a minus
# sign inside np.exp.
def my_logistic_descent(X, y, alpha, num_iters):
    beta = np.zeros(X.shape[1])
    for _ in range(num_iters):
        beta = beta - alpha * X.T @ (1 / (1 + np.exp(X @ beta)) - y) / len(y)
    return beta


# %% tags=["mistake"]
# brackets_missing: Python reads 1 / 1 + np.exp(...) as 1 plus the exponential. Put brackets round
# the whole of the bottom of the fraction.
def my_logistic_descent(X, y, alpha, num_iters):
    beta = np.zeros(X.shape[1])
    for _ in range(num_iters):
        beta = beta - alpha * X.T @ (1 / 1 + np.exp(-X @ beta) - y) / len(y)
    return beta


# %% tags=["mistake"]
# logistic_of_the_error: You took the logistic function of X @ beta - y. Take it of X @ beta alone,
# and then subtract y.
def my_logistic_descent(X, y, alpha, num_iters):
    beta = np.zeros(X.shape[1])
    for _ in range(num_iters):
        beta = beta - alpha * X.T @ (1 / (1 + np.exp(-(X @ beta - y)))) / len(y)
    return beta


# %% tags=["mistake"]
# predicted_once: Your probabilities stay at their starting values. Work them out inside the loop,
# from the latest coefficients.
def my_logistic_descent(X, y, alpha, num_iters):
    return -num_iters * alpha * X.T @ (0.5 - y) / len(y)


# %% tags=["mistake"]
# summed_gradient: Your gradient is a sum over the rows. Divide it by their number, len(y).
def my_logistic_descent(X, y, alpha, num_iters):
    beta = np.zeros(X.shape[1])
    for _ in range(num_iters):
        beta = beta - alpha * X.T @ (1 / (1 + np.exp(-X @ beta)) - y)
    return beta


# %% [markdown] tags=["hint"]
# Copy the body of `linear_descent`. Only the line that makes `predicted` has to change.

# %% [markdown] tags=["explanation"]
# One line turns least squares into logistic regression. The log loss is convex, like the RSS, so descent has no false minimum to be caught in. But if the covariates separate the 0s from the 1s perfectly, it has no minimum at all, and the coefficients grow without end.

# %% [markdown]
# ### Your loop against statsmodels
#
# `ht` is 1 if the mother has a history of hypertension. Using `births`, fit the logistic regression `low ~ weight + smoke + ht` twice: with your own loop, at $\alpha = 1$, and with `smf.logit`. Take more steps until your coefficients stop changing. Give the two estimates of the coefficient of `ht`, as `[from your loop, from statsmodels]`.

# %% tags=["solution"]
# logistic_agreement
my_X = np.column_stack([X, births["ht"]])
my_coef = my_logistic_descent(my_X, y, alpha=1, num_iters=5000)
my_logit = smf.logit("low ~ weight + smoke + ht", data=births).fit(disp=False)
my_estimates = [my_coef[3], my_logit.params["ht"]]

# %% tags=["mistake"]
# stopped_early: statsmodels' estimate is right, but your loop's is still moving. Take many more
# steps.
my_estimates = [my_logistic_descent(my_X, y, 1, 200)[3], my_logit.params["ht"]]

# %% tags=["mistake"]
# stopped_early
my_estimates = [my_logistic_descent(my_X, y, 1, 100)[3], my_logit.params["ht"]]

# %% tags=["mistake"]
# linear_loop: Your first number is a least-squares slope. Use your logistic loop.
my_estimates = [linear_descent(my_X, y, 1, 5000)[3], my_logit.params["ht"]]

# %% tags=["mistake"]
# no_ones: Your loop's X has no column of ones. The formula adds an intercept, and the loop does
# not.
my_estimates = [my_logistic_descent(my_X[:, 1:], y, 1, 5000)[2], my_logit.params["ht"]]

# %% tags=["mistake"]
# smoke_picked: Your first number is the coefficient of smoke. Positions start at 0, with the
# intercept.
my_estimates = [my_coef[2], my_logit.params["ht"]]

# %% tags=["mistake"]
# ols_for_logit: Your loop's estimate is right, but the second is a least-squares slope. Use
# smf.logit.
my_estimates = [my_coef[3], smf.ols("low ~ weight + smoke + ht", data=births).fit().params["ht"]]

# %% [markdown] tags=["hint"]
# `np.column_stack([X, births["ht"]])` adds a column on the right, so its coefficient comes last, at position `[-1]`. Try 100 steps, then ten times as many, and so on.

# %% [markdown] tags=["explanation"]
# Both give 1.822<!-- my_estimates[0] -->, an odds ratio of 6.2<!-- np.exp(my_estimates[1]) -->. Only 12<!-- births["ht"].sum() --> mothers had hypertension, so its 95% interval is wide: 1.6<!-- np.exp(my_logit.conf_int().loc["ht", 0]) --> to 24<!-- np.exp(my_logit.conf_int().loc["ht", 1]) -->. statsmodels gets there in a few steps by Newton's method, which uses the cost's curvature as well as its gradient. The curvature also gives the standard errors.

# %% [markdown]
# ## In your own words
#
# A colleague tried 60<!-- given --> covariates in a logistic regression, and kept the four with the smallest p-values. They write: "The first has an odds ratio of 3, so it triples the risk, and its p-value is below 0.05<!-- given -->." Give two reasons to doubt that sentence, and say what you would do next.

# %% [markdown] tags=["written"]
# *Double-click here, press Enter, and write your answer.*

# %% [markdown] tags=["model-answer"]
# The covariate was picked for its small p-value, and among so many, pure noise would give about three below 0.05<!-- given -->. So the p-value is too small, and the odds ratio is probably too far from 1. Also, three times the odds is near to three times the probability only if the outcome is rare, and an association does not show that the covariate causes anything. I would fit the same four covariates to new data, report fitted probabilities with their intervals, and say how many covariates were tried.

# %% [markdown]
# ## Recap
#
# - `smf.ols(formula, data).fit()` gives the same fit as `tk.lm`. Its formulas hold Python: `np.log(x)`, `I(x**2)` and `C(x)`.
# - In statsmodels, check `nobs`, take coefficients by name, and add the constant to an array yourself.
# - Tests and intervals do not hold on the rows that selected the model. Choose it in advance, or test it on other rows.
# - Logistic regression makes the log-odds linear. The exponential of a slope is an odds ratio.
# - Its gradient is $X^\top (\pi - y)/n$, so the least-squares loop fits it with one change.
#
# That is the last of the lessons. Go back to the map in [00 · Start here](00_start_here.ipynb), or fit a model of your own from [11 · Your own data](11_your_own_data.ipynb) again in statsmodels.
