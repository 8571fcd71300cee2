# %% [markdown]
# # 09 · When the checks fail
#
# <!-- show -->
# You fit a model, plot its residuals, and see a pattern. What now? The routine is always the same: name the symptom, try one remedy, and check again.
#
# **Goals.**
#
# - Mend non-linearity with a new term or a transformation.
# - Deal with non-constant variance by logs, robust standard errors or weights.
# - Find the influential cases behind a coefficient, and report them.
# - Look for an omitted covariate before you blame a row.
# - Recognise errors that are not independent.
#
# **Builds on.** The plots of [03 · Residuals](03_residuals.ipynb), the intervals of [06 · How sure are we?](06_uncertainty.ipynb), the added-variable plots of [07 · Holding other things constant](07_holding_constant.ipynb) and the leave-one-out errors of [08 · Comparing models](08_comparing_models.ipynb).
#
# **Time.** About 75 minutes.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns

import teachkit as tk

sns.set_theme(style="whitegrid", palette="colorblind")

# %% [markdown]
# ## Non-linearity
#
# <!-- slide: Ozone on temperature and wind: what is wrong? -->
# How does smog vary with the weather? Each row is a day in New York between May and September 1973<!-- given -->. `Ozone` is in parts per billion (ppb), `Temp` in degrees Fahrenheit and `Wind` in miles per hour. The readings were made by the New York State Department of Conservation and the National Weather Service, and come from R's `datasets` package. We keep the 116<!-- pd.read_csv("data/airquality.csv")["Ozone"].count() --> days that have an ozone reading. A plain `dropna()` would lose 5<!-- pd.read_csv("data/airquality.csv")["Ozone"].count() - len(pd.read_csv("data/airquality.csv").dropna()) --> more, for gaps in a column that we do not use.
#
# `pd.read_csv` reads the table from the folder `data`, beside this notebook. `which` picks the diagnostic plots: 1 is residuals against fitted values, 2 is the Q-Q plot, and 3 is scale-location, whose trend is level if the spread is even.

# %% tags=["show"]
summer = pd.read_csv("data/airquality.csv")
air = summer.dropna(subset=["Ozone"])
plain = tk.lm("Ozone ~ Temp + Wind", data=air)
tk.plot_diagnostics(plain, which=(1, 2))

# %% [markdown] tags=["description"]
# *Figure.* On the left, the residuals against the fitted values form a U: positive at the far left, mostly negative in the middle and widely scattered on the right. On the right, the top of the Q-Q plot rises well above its line. The highest point in both is labelled 116<!-- plain.residuals.idxmax() -->.

# %% tags=["claim"]
assert air[["Temp", "Wind"]].notna().all(axis=None)
assert air["Ozone"].idxmax() == 116 and air.loc[116, ["Month", "Day"]].tolist() == [8, 25]
assert (air["Wind"] < air.loc[116, "Wind"]).sum() <= 2

# %% [markdown]
# Both plots look bad, and one day stands out. The row labelled 116<!-- plain.residuals.idxmax() --> is 25<!-- air.loc[116, "Day"] --> August, which had very little wind and the summer's highest reading, 168<!-- air["Ozone"].max() --> ppb. We have no reason to think it a mistake, so it stays in. Later we measure how much it matters.
#
# <!-- slide: Non-linearity: which covariate needs to bend? -->
# Begin with the U. It shows **non-linearity**: the model has the wrong shape. That makes the predictions themselves wrong, and can spoil the other plots too. This model even predicts less than no ozone on 6<!-- (plain.fitted < 0).sum() --> days. To see which covariate needs to bend, plot the residuals against each. `order=2` draws a parabola through the points.

# %% tags=["show"]
figure, axes = plt.subplots(1, 2, figsize=(9, 3.2), sharey=True, layout="constrained")
for ax, name in zip(axes, ["Temp", "Wind"], strict=True):
    sns.regplot(x=air[name], y=plain.residuals, order=2, ci=None, line_kws={"color": "C3"}, ax=ax)
    ax.set(ylabel="Residual (ppb)")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* The residuals against temperature and against wind. Both parabolas dip in the middle and rise at the ends, the one for wind more sharply.

# %% [markdown]
# <!-- slide: Add their squares, and check again -->
# Both bend. The remedy is to give each covariate its square as a further term, written `I(Temp^2)`, and then to **check again**.

# %% tags=["show"]
curved = tk.lm("Ozone ~ Temp + I(Temp^2) + Wind + I(Wind^2)", data=air)
tk.plot_diagnostics(curved, which=(1, 3))

# %% [markdown] tags=["description"]
# *Figure.* With the squares, the residuals on the left form no U, but fan out as the fitted value grows. The trend of the scale-location plot, on the right, rises.


# %% tags=["claim"]
def bend(fit):
    table = pd.DataFrame({"e": fit.residuals, "f": fit.fitted})
    return tk.lm("e ~ f + I(f^2)", table).coef_table.iloc[2]


assert bend(plain)["estimate"] > 0 and bend(plain)["p_value"] < 0.001
assert bend(curved)["p_value"] > 0.05
assert (curved.coef_table.loc[["I(Temp^2)", "I(Wind^2)"], "t_value"] > 2).all()

# %% [markdown]
# <!-- slide: Read a curved model from its picture -->
# The U has gone. The price is that wind no longer has one slope: you cannot change `Wind` and hold its square constant. Read such a model from its picture, or from its predictions.

# %% tags=["show"]
tk.plot_fit(curved, x="Wind")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Ozone against wind, with each day's reading adjusted to the average temperature. The fitted curve falls steeply at first, flattens near 14<!-- -curved.coef["Wind"] / 2 / curved.coef["I(Wind^2)"] --> miles per hour, and turns up among the last few points. The wider of its two bands reaches below zero.

# %% [markdown]
# <!-- pause -->
# <!-- show -->Do not trust the upturn on the right.<!-- /show --> A parabola has to turn somewhere, and only 3<!-- (air["Wind"] > 17).sum() --> days had winds above 17<!-- given --> miles per hour.
#
# ### Reading a fitted curve
#
# Two days both reach 80<!-- given --> °F. The wind is 5 miles per hour on one and 10 on the other. How much more ozone does `curved` predict on the calmer day? Give one number, in ppb.

# %% tags=["solution"]
# ozone_read_a_curve
my_calm = curved.predict({"Temp": 80, "Wind": 5}).item()
my_breezy = curved.predict({"Temp": 80, "Wind": 10}).item()
my_gap = my_calm - my_breezy

# %% tags=["mistake"]
# square_left_out: That uses the coefficient of Wind alone. The square of the wind differs
# between the two days as well.
my_gap = -5 * curved.coef["Wind"]

# %% tags=["mistake"]
# squared_the_difference: You squared the difference between the winds. The model squares each
# day's wind, so you need the difference between the squares.
my_gap = -(5 * curved.coef["Wind"] + 5**2 * curved.coef["I(Wind^2)"])

# %% tags=["mistake"]
# straight_model: That comes from plain, which has no bend. Use curved.
my_gap = -5 * plain.coef["Wind"]

# %% tags=["mistake"]
# one_day: That is the prediction for the calmer day. Subtract the prediction for the other.
my_gap = my_calm

# %% [markdown] tags=["hint"]
# Predict each day, as in `curved.predict({"Temp": ..., "Wind": ...}).item()`, and subtract. The model works out the squares for you.

# %% [markdown] tags=["explanation"]
# The gap is 30.1<!-- my_gap --> ppb. Between 10 and 15<!-- given --> miles per hour it is only 7.7<!-- my_breezy - curved.predict({"Temp": 80, "Wind": 15}).item() -->, whereas `plain` gives 15.3<!-- -5 * plain.coef["Wind"] --> for both.

# %% [markdown]
# ## Non-constant variance
#
# <!-- slide: Non-constant variance
# The residuals' standard deviation, in each third of the days: -->
# Mending the shape has uncovered a second symptom: the residuals widen like a funnel. To measure this, `pd.qcut` sorts the days into thirds by their fitted values, and we take the standard deviation of the residuals in each.

# %% tags=["show"]
third = pd.qcut(curved.fitted, 3, labels=["low", "middle", "high"]).rename("fitted ozone")
curved.residuals.groupby(third, observed=True).std().round(1)

# %% [markdown]
# The spread nearly triples. <!-- pause --><!-- show -->**Non-constant variance**, also called *heteroscedasticity*, does not bias the coefficients.<!-- /show --><!-- show: It spoils the standard errors and the intervals. --> But the usual standard errors assume one spread for all rows, and so do prediction intervals, which here are too wide where the fitted ozone is low and too narrow where it is high. There are three remedies.

# %% tags=["claim"]
spreads = curved.residuals.groupby(third, observed=True).std()
assert 2.7 < spreads["high"] / spreads["low"] < 3
assert spreads["low"] < curved.sigma < spreads["high"]

# %% [markdown]
# ## First remedy: take logs
#
# <!-- slide: First remedy: take logs -->
# When a response is positive and its spread grows with its size, the errors may be percentages. <!-- show -->Logs turn equal percentages into equal distances.<!-- /show --> They bend the fit too, so we try them in place of the squares.

# %% tags=["show"]
logged = tk.lm("log(Ozone) ~ Temp + Wind", data=air)
tk.plot_diagnostics(logged, which=(1, 3))

# %% [markdown] tags=["description"]
# *Figure.* The log model's residuals no longer fan out to the right. The smooth curve lifts at the far left, and one point, row 20<!-- logged.residuals.idxmin() -->, lies far below the rest. The scale-location trend falls gently.

# %% tags=["claim"]
spreads = logged.residuals.groupby(pd.qcut(logged.fitted, 3, labels=False)).std()
assert 1 < spreads[0] / spreads[2] < 2
assert air["Ozone"].idxmin() == 20
assert logged.influence()["std_residual"][116] < 0.5 * plain.influence()["std_residual"][116]

# %% [markdown]
# That is better, though not perfect. A slight bend remains, and the logs have gone a little too far: the days with the lowest fitted values now vary most, and one stands out, with a reading of 1<!-- air["Ozone"].min() --> ppb. The day with the highest reading is much less extreme on this scale.
#
# <!-- slide: Undoing a log gives a median
# `exp` of a prediction estimates the **median**. -->
# Logs also change what is predicted. If the errors are symmetric, half of the days lie above the predicted log, so half lie above its `exp`. That makes `exp` of a prediction an estimate of the **median**. <!-- pause --><!-- show -->The mean is higher, because `exp` stretches high values more than low ones.<!-- /show --> How much higher? A day's log is fitted plus residual, so its ozone is `exp(fitted)` times `exp(residual)`. <!-- show: The factor that turns a median into a mean: -->If the errors have the same distribution on every day, the average of that second part is the factor that turns a median into a mean.

# %% tags=["show"]
factor = np.exp(logged.residuals).mean()
print(f"From the residuals:        {factor:.3f}")
print(f"If the errors were normal: {np.exp(logged.sigma**2 / 2):.3f}")

# %% [markdown]
# The second line uses a formula for normal errors, $e^{\hat\sigma^2/2}$. Either factor will do. For days of 70<!-- given --> °F with a wind of 10 miles per hour, the predicted log is 2.96<!-- logged.predict({"Temp": 70, "Wind": 10}) -->, so the median is 19.3<!-- np.exp(logged.predict({"Temp": 70, "Wind": 10})) --> ppb and the mean about 22<!-- factor * np.exp(logged.predict({"Temp": 70, "Wind": 10})) -->, some 15%<!-- 100 * (factor - 1) --> more.
#
# ### The mean on hot, still days
#
# Use `logged` to estimate the *mean* ozone on days of 90<!-- given --> °F with a wind of 5 miles per hour. Give one number, in ppb.

# %% tags=["solution"]
# ozone_mean_from_logs
my_log = logged.predict({"Temp": 90, "Wind": 5}).item()
my_mean = np.exp(my_log) * factor

# %% tags=["accept"]
# normal_formula: You used the factor for normal errors, which is as good here.
my_mean = np.exp(my_log) * np.exp(logged.sigma**2 / 2)

# %% tags=["accept"]
# fifteen_percent: You added 15%, which is the factor from the residuals, rounded.
my_mean = np.exp(my_log) * 1.15

# %% tags=["mistake"]
# median: That estimates the median of such days. Their mean is higher.
my_mean = np.exp(my_log)

# %% tags=["mistake"]
# still_logged: That is a log. Undo it with np.exp, and then go from the median to the mean.
my_mean = my_log

# %% tags=["mistake"]
# factor_inside: You multiplied the log by the factor. Undo the log first, and then multiply.
my_mean = np.exp(my_log * factor)

# %% tags=["mistake"]
# not_undone: That is still on the log scale. Undo the log before you multiply by the factor.
my_mean = my_log * factor

# %% [markdown] tags=["hint"]
# There are three steps: predict the log, undo the log, and allow for the gap between median and mean.

# %% [markdown] tags=["explanation"]
# The median is 79.0<!-- np.exp(my_log) --> ppb and the mean 90.8<!-- my_mean -->. Use the median for a typical day, and the mean for anything that adds up, such as a summer's total exposure. One factor serves all days only if the spread of the logs is even, so it is approximate here.

# %% [markdown]
# ## Second remedy: robust standard errors
#
# <!-- slide: Second remedy: robust standard errors -->
# Perhaps you want to keep the response in ppb. Then keep the estimates, and mend only their standard errors. We go back to `plain`, where wind has a single slope to follow.
#
# <!-- show -->A **robust standard error** does not assume that all the errors have one variance.<!-- /show --> It still needs them to be independent, and it is an approximation that improves as the sample grows. There are several recipes, and a good one is called HC3. <!-- show -->Ask for it with `se="HC3"`, and the p-values and `.confint()` follow suit.

# %% tags=["show"]
robust = tk.lm("Ozone ~ Temp + Wind", data=air, se="HC3")
errors = {"usual": plain.coef_table["std_error"], "robust": robust.coef_table["std_error"]}
pd.DataFrame(errors).round(3)

# %% [markdown]
# Wind's standard error grows from 0.663 to 0.907, because the days that count most towards its slope tend to have large residuals. Temperature's *shrinks*, so the usual figure can err either way.
#
# The next two cells show where wind's two figures come from; no exercise needs them. Since $\hat\beta = (X^\top X)^{-1} X^\top y$, a slope is a sum $\sum a_i y_i$. The number $a_i$ says how much day $i$ counts towards it, and comes from that slope's row of $(X^\top X)^{-1} X^\top$. If the errors are independent and day $i$'s has standard deviation $\sigma_i$, then
#
# $$\text{standard error} = \sqrt{\textstyle\sum_i (a_i \sigma_i)^2}.$$
#
# The usual standard error puts the same $\hat\sigma$ in place of every $\sigma_i$.

# %%
X = tk.model_matrix(plain.formula, air).to_numpy()
recipes = np.linalg.inv(X.T @ X) @ X.T  # a row for each coefficient, a column for each day
a = recipes[2]  # rows 0, 1, 2: intercept, Temp, Wind
print(f"Usual: {np.sqrt(np.sum((a * plain.sigma) ** 2)):.3f}")

# %% [markdown]
# HC3 puts in each day's own leave-one-out error, $e_i / (1 - h_i)$, where $e_i$ is its residual and $h_i$ its leverage. One error is a poor guess at one day's spread, so this works best when many days share the sum. Here 25<!-- air.loc[116, "Day"] --> August alone supplies 39%<!-- 100 * (plain.coef["Wind"] - tk.lm(plain.formula, air.drop(index=116)).coef["Wind"]) ** 2 / errors["robust"]["Wind"] ** 2 --> of it, so the robust figure is itself rough.

# %%
own_spread = plain.residuals / (1 - plain.influence()["leverage"])
print(f"Robust: {np.sqrt(np.sum((a * own_spread) ** 2)):.3f}")

# %% tags=["claim"]
assert np.allclose(robust.coef, plain.coef)
assert errors["robust"]["Temp"] < errors["usual"]["Temp"]
assert np.isclose(np.sqrt(np.sum((a * own_spread) ** 2)), errors["robust"]["Wind"])
assert np.isclose(np.sqrt(np.sum((a * plain.sigma) ** 2)), errors["usual"]["Wind"])
assert round(100 * ((a * own_spread) ** 2)[116] / errors["robust"]["Wind"] ** 2) == 39
assert np.average(own_spread**2, weights=a**2) > 1.5 * np.mean(own_spread**2)

# %% [markdown]
# Robust errors move no fitted value. `plain` still has the wrong shape, and we have only learnt how uncertain its straight-line summary is. Nor do they give an interval for a single day.
#
# ### Is the bend real?
#
# The usual standard errors of `curved` ignore its non-constant variance. Find the 95% interval for its coefficient of `I(Wind^2)` with HC3 standard errors. Give two numbers, as `[lower, upper]`.

# %% tags=["solution"]
# ozone_robust_interval
my_robust = tk.lm("Ozone ~ Temp + I(Temp^2) + Wind + I(Wind^2)", data=air, se="HC3")
my_interval = my_robust.confint().loc["I(Wind^2)"]

# %% tags=["accept"]
# two_errors: Two standard errors each way is close. The t multiplier is a little less.
my_error = my_robust.coef_table.loc["I(Wind^2)", "std_error"]
my_interval = my_robust.coef["I(Wind^2)"] + np.array([-2, 2]) * my_error

# %% tags=["accept"]
# normal_multiplier: 1.96 standard errors each way is close. The t multiplier is a little more.
my_error = my_robust.coef_table.loc["I(Wind^2)", "std_error"]
my_interval = my_robust.coef["I(Wind^2)"] + np.array([-1.96, 1.96]) * my_error

# %% tags=["mistake"]
# usual_errors: That interval assumes one variance for all days. Fit the model again with se="HC3".
my_interval = curved.confint().loc["I(Wind^2)"]

# %% tags=["mistake"]
# wind_itself: That is the interval for Wind. The bend is in the coefficient of its square.
my_interval = my_robust.confint().loc["Wind"]

# %% tags=["mistake"]
# one_square: Your model has lost the square of Temp. Keep the whole formula of curved.
my_interval = tk.lm("Ozone ~ Temp + Wind + I(Wind^2)", air, se="HC3").confint().loc["I(Wind^2)"]

# %% tags=["mistake"]
# straight_model: That is the slope of wind in robust, which has no squares. Fit the formula of
# curved with the same option.
my_interval = robust.confint().loc["Wind"]

# %% [markdown] tags=["hint"]
# Copy the line that made `curved`, and add the option. `.confint()` has a row for each coefficient, and `.loc["name"]` picks one.

# %% [markdown] tags=["explanation"]
# It runs from 0.098<!-- my_interval.iloc[0] --> to 0.800<!-- my_interval.iloc[1] -->, where the usual one runs from 0.239<!-- curved.confint().loc["I(Wind^2)"].iloc[0] --> to 0.658<!-- curved.confint().loc["I(Wind^2)"].iloc[1] -->. It still excludes zero, so there is evidence of a bend, but we know its size less well than we thought.

# %% [markdown]
# ## Third remedy: weights
#
# <!-- slide: Third remedy: weights -->
# If you know how the spread changes, you can get more precise estimates, by giving more weight to the rows whose errors vary less. <!-- show -->**Weighted least squares** minimises $\sum w_i e_i^2$. The best weight $w_i$ is one over the variance, $\sigma_i^2$, of that row's error.<!-- /show --> Only the ratios between the weights matter.
#
# Logs suit a *standard deviation* that is proportional to the mean, and they went too far. So we try a milder guess, that the *variance* is proportional to the mean. The fitted values of `curved` estimate that mean, and all are positive, so we weight by one over them.

# %% tags=["show"]
weighted = tk.lm(curved.formula, data=air, weights=1 / curved.fitted)
tk.plot_diagnostics(weighted, which=(1, 3))

# %% [markdown] tags=["description"]
# *Figure.* On the left, the weighted model's residuals, in ppb, still fan out. On the right, the trend of its scale-location plot is close to level.

# %% tags=["claim"]
assert (curved.fitted > 0).all()
spreads = (weighted.residuals / np.sqrt(curved.fitted)).groupby(third, observed=True).std()
assert spreads.max() / spreads.min() < 1.6

# %% [markdown]
# The funnel on the left stays, and should: weights allow for non-constant variance, and do not remove it. Judge them on the right, where each residual is divided by the spread that its weight implies. That trend is now nearly level. Our weights were a guess, so it would be prudent to add `se="HC3"` as well.
#
# ### Weights that you know
#
# <!-- slide -->
# Sometimes no guess is needed. <!-- show -->Each row of a table is a school, and the response is its mean mark. The column `pupils` counts the marks in each mean, from ten to a thousand. Suppose that the only error is the luck of which pupils a school has, so that a mean of $n$ marks has standard error $\sigma / \sqrt{n}$. Which weights are right?

# %% [markdown] tags=["choice", "show"]
# mending_known_weights
#
# - [ ] `1 / pupils`, so that the large schools do not swamp the small.
#   > inverted: That gives most weight to the smallest schools. Whose mean mark is the more precise?
# - [ ] `np.sqrt(pupils)`, since a mean's standard error has a square root.
#   > one_over_sd: That is one over the standard deviation. A weight is one over the variance.
# - [x] `pupils`, since the variance of a mean falls as the group grows.
# - [ ] Equal weights, since each school has given us exactly one row.
#   > equal: Equal weights say that every row is equally precise. Is a mean of ten marks as
#   > steady as a mean of a thousand?

# %% [markdown] tags=["hint"]
# A variance is the square of a standard error. What is one over that?

# %% [markdown] tags=["explanation"]
# A mean of $n$ marks has variance $\sigma^2 / n$, and one over that is proportional to $n$. If schools also differ in ways that the model omits, that part of the error does not shrink with $n$, and the best weights are more nearly equal.

# %% [markdown]
# ## An influential case
#
# <!-- slide: How much does one day matter? -->
# <!-- show -->A case is **influential** if leaving it out would change the fit noticeably.<!-- /show --> How much does 25<!-- air.loc[116, "Day"] --> August, the row labelled 116, matter to `plain`? Fit the model without it, and count the change in each coefficient in standard errors.
# <!-- pause -->

# %% tags=["show"]
without_peak = tk.lm(plain.formula, data=air.drop(index=116))
change = (plain.coef - without_peak.coef) / plain.coef_table["std_error"]
pd.DataFrame({"with": plain.coef, "without": without_peak.coef, "change in SEs": change}).round(3)

# %% [markdown]
# One day steepens the wind slope from −2.491 to −3.055, a change of most of a standard error. Cook's distance measures a row's influence on the whole fit. <!-- show -->This measure of its influence on *one coefficient* is called **DFBETAS**, and `.dfbetas()` gives it for every row.<!-- /show --> Its values differ a little from ours, because its standard errors use the $\hat\sigma$ of the fit without the row.

# %%
plain.dfbetas().loc[116].round(2)

# %% tags=["claim"]
assert plain.dfbetas()["Wind"].abs().idxmax() == 116
assert without_peak.confint().loc["Wind", "upper"] < 0
assert all(fit.influence()["cooks_distance"].idxmax() == 116 for fit in (plain, curved))

# %% [markdown]
# With that day or without it, windier days have less ozone at a given temperature, though the size of the slope depends on it. Influence also depends on the model. The day's Cook's distance is 0.31<!-- plain.influence()["cooks_distance"][116] --> in `plain` and 0.56<!-- curved.influence()["cooks_distance"][116] --> in `curved`, the largest in both, but only 0.07<!-- logged.influence()["cooks_distance"][116] --> in `logged`.
#
# ### The day that moves the wind slope
#
# In `logged`, find the day with the most influence, in either direction, on the `Wind` coefficient, and fit the model again without that day. `.drop` takes a row's label, which here is not its position. Give a list of two numbers: the day's row label, and then the new coefficient of `Wind`.

# %% tags=["solution"]
# ozone_influence_on_wind
my_day = logged.dfbetas()["Wind"].abs().idxmax()
my_slope = tk.lm(logged.formula, data=air.drop(index=my_day)).coef["Wind"]
my_pair = [my_day, my_slope]

# %% tags=["mistake"]
# largest_cooks: That day has the most influence on the fit as a whole. Another has more on Wind:
# look in that column of .dfbetas().
my_day = logged.influence()["cooks_distance"].idxmax()
my_pair = [my_day, tk.lm(logged.formula, data=air.drop(index=my_day)).coef["Wind"]]

# %% tags=["mistake"]
# same_day: That day has the most influence on the wind slope of plain. Use the .dfbetas() of
# logged, and .abs() to count both directions.
my_pair = [116, tk.lm(logged.formula, data=air.drop(index=116)).coef["Wind"]]

# %% tags=["mistake"]
# all_days: The day is right, but that is the coefficient with every day in. .drop returns a new
# table, so pass that one to tk.lm.
my_pair = [my_day, logged.coef["Wind"]]

# %% tags=["mistake"]
# the_dfbetas: That is the day's DFBETAS, in standard errors. Now fit the model without the day.
my_pair = [my_day, logged.dfbetas()["Wind"].abs().max()]

# %% tags=["mistake"]
# not_logged: That slope is in ppb. Keep log(Ozone) as the response.
my_pair = [my_day, tk.lm("Ozone ~ Temp + Wind", data=air.drop(index=my_day)).coef["Wind"]]

# %% tags=["mistake"]
# position: The coefficient is right, but the first number is the day's position. Give its label,
# as .idxmax() does.
my_pair = [air.index.get_loc(my_day), my_slope]

# %% [markdown] tags=["hint"]
# `logged.dfbetas()` has a column for each coefficient. `.abs().idxmax()` gives the label of the value furthest from zero in a column, and `air.drop(index=label)` is the table without that row.

# %% [markdown] tags=["explanation"]
# Without row 47<!-- my_day -->, the windiest day, the slope goes from −0.0525<!-- logged.coef["Wind"] --> to −0.0634<!-- my_slope -->. The conclusion, less ozone on windier days, stands. The largest Cook's distance belongs to another day, row 20<!-- logged.influence()["cooks_distance"].idxmax() -->, whose influence is mostly on the temperature slope.

# %% tags=["claim"]
assert air["Wind"].idxmax() == my_day
assert logged.dfbetas().loc[20, "Temp"] > 1.5 * abs(logged.dfbetas().loc[20, "Wind"])

# %% [markdown]
# ## Two cases that act together
#
# Does an occupation's standing go more with pay or with schooling? O. D. Duncan (1961<!-- given -->) studied 45<!-- len(pd.read_csv("data/Duncan.csv")) --> occupations in the United States of 1950<!-- given -->; his table comes from R's `carData` package. Three columns are percentages: `prestige`, of people surveyed who rated the job good or better; `income`, of its workers who earned at least 3,500<!-- given --> dollars a year; and `education`, of those who had finished high school. The fourth, `type`, is `bc` for blue-collar work, `wc` for white-collar and `prof` for professional or managerial. We begin, as Duncan did, with the percentages.

# %%
jobs = pd.read_csv("data/Duncan.csv", index_col=0)  # the first column labels the rows
everyone = tk.lm("prestige ~ income + education", data=jobs)
everyone.coef_table[["estimate", "std_error"]].round(3)

# %% [markdown]
# <!-- slide: Prestige of jobs: do the slopes rest on a few rows? -->
# The two slopes are about equal. Do they rest on all the occupations, or on a few? An added-variable plot shows the points behind each slope, with the other covariate taken out of both axes; that is what `| others` means. Look for points that are far out sideways *and* off the line.

# %% tags=["show"]
tk.plot_added_variables(everyone)

# %% [markdown] tags=["description"]
# *Figure.* Two rising clouds. In the plot for income, minister is far to the left and above the line, and conductor far to the right and below it. In the plot for education, minister is far to the right and above the line. RR.engineer is also far out, but near the line.

# %% [markdown]
# Ministers had little income for their education, and high prestige. Railway conductors were the opposite. Together they flatten the income slope and steepen the other. `.nlargest(3)` picks the three rows whose DFBETAS for income are furthest from zero.

# %%
dfbetas = everyone.dfbetas()
dfbetas.loc[dfbetas["income"].abs().nlargest(3).index].round(2)

# %% [markdown]
# <!-- slide: Drag the minister down to the line: what happens to the slope? -->
# The ministers' row alone lowers that slope by more than a standard error. The explorer shows the added-variable plot for income, with that row marked. It has the full model's slope, though not quite its leverages or Cook's distances. Drag it straight down to the dashed line. What will happen to the slope, to the row's leverage and to its Cook's distance?

# %% tags=["show"]
extras = pd.DataFrame(
    {
        "extra_prestige": tk.lm("prestige ~ education", data=jobs).residuals,
        "extra_income": tk.lm("income ~ education", data=jobs).residuals,
    }
)
tk.explore.influence("extra_prestige ~ extra_income", extras)

# %% [markdown] tags=["description"]
# *Explorer.* Prestige against income, each measured from what education predicts. The minister is marked at the left, far above the lines fitted with and without that row. A second panel places every occupation by its leverage and standardised residual. A sentence gives the marked row's leverage, residual and Cook's distance in this one-covariate fit, and both slopes.

# %% [markdown]
# The slope rises to 0.73<!-- tk.lm("extra_prestige ~ extra_income", extras.drop(index="minister")).coef.iloc[1] -->, as if the row were not there, and its Cook's distance falls to zero. Its leverage stays high, since that depends only on the covariates. Influence takes both leverage and disagreement with the other rows.
#
# <!-- slide: Two cases that act together -->
# <!-- show -->Two rows that pull the same way can partly hide each other, since each stays in while the other is tested. This is called **masking**.<!-- /show --> So refit without both.
# <!-- pause -->

# %% tags=["show"]
without_two = tk.lm(everyone.formula, data=jobs.drop(index=["minister", "conductor"]))
pd.DataFrame({"all": everyone.coef, "without two": without_two.coef}).round(3)

# %% tags=["claim"]
assert list(dfbetas["income"].abs().nlargest(2).index) == ["minister", "conductor"]
assert dfbetas.loc["minister", "income"] < -1
assert (without_two.confint().iloc[1:, 0] > 0).all() and (everyone.confint().iloc[1:, 0] > 0).all()
assert without_two.influence()["cooks_distance"].max() < 0.15

# %% [markdown]
# The slopes were 0.599 and 0.546. Now they are 0.867 and 0.332, and on checking again, no Cook's distance exceeds 0.14<!-- np.ceil(100 * without_two.influence()["cooks_distance"].max()) / 100 -->.
#
# ### What to report
#
# <!-- slide -->
# <!-- show -->
# You look up both rows, and find that they were recorded correctly. What should a report of this model give?

# %% [markdown] tags=["choice", "show"]
# mending_what_to_report
#
# - [ ] The fit without the two, since it suits the remaining occupations better.
#   > delete: Dropping the rows that fit worst always makes a model look better. These are real
#   > occupations, and your reader would never know that they disagree.
# - [ ] The fit with every row, alone, since correct data need no further comment.
#   > keep_quiet: The rows do belong. But your reader would take the two slopes to be about
#   > equal, and not know how little that rests on.
# - [ ] Neither fit, since a result that two rows can change tells us nothing.
#   > give_up: Compare the two columns again. Is there nothing on which they agree?
# - [x] Both fits, naming the two rows and saying which conclusions they change.

# %% [markdown] tags=["hint"]
# What would you want to be told, if you were to rely on the result?

# %% [markdown] tags=["explanation"]
# In both fits, prestige rises with income and with education. Whether the two slopes are about equal depends on two occupations. Correct or remove a row when it is an error, or lies outside the population that you meant to study, and say that you did.

# %% [markdown]
# ## An omitted covariate
#
# <!-- slide: An omitted covariate: plot residuals against unused columns -->
# A row that is recorded correctly and fits badly may be a sign that the model lacks a covariate. So plot the residuals against the columns that you did *not* use. We have one, `type`.

# %% tags=["show"]
figure, ax = plt.subplots(figsize=(6, 3.6))
sns.swarmplot(x=jobs["type"], y=everyone.residuals, order=["bc", "wc", "prof"], ax=ax)
ax.axhline(0, color="grey")
ax.set(xlabel="Type of occupation", ylabel="Residual (percentage points)")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* The residuals for each type of occupation. The blue-collar ones scatter around zero, and most of the professional ones are above it. All 6<!-- (jobs["type"] == "wc").sum() --> white-collar ones are well below zero.

# %% tags=["claim"]
by_type = everyone.residuals.groupby(jobs["type"])
assert by_type.max()["wc"] < -5 and abs(by_type.mean()["bc"]) < 1
assert (by_type.get_group("prof") > 0).mean() > 0.6
assert jobs.loc[["minister", "conductor"], "type"].tolist() == ["prof", "wc"]

# %% [markdown]
# White-collar jobs had less prestige than their income and education predict, by 21<!-- -everyone.residuals[jobs["type"] == "wc"].mean() --> points on average, and the conductor's is one of them. The remedy for an **omitted covariate** is to put it in, keeping every row.

# %%
with_type = tk.lm("prestige ~ income + education + type", data=jobs)
print(tk.anova(everyone, with_type)[["rss", "df", "f_value"]].round(2))
with_type.coef_table[["estimate", "std_error"]].round(3)

# %% [markdown]
# <!-- slide: Put the covariate in, and check again
# Cook's distances: -->
# The RSS halves, and $F$ = 19.53 is far beyond chance. Among occupations of the same type, the slopes are 0.598 for income and 0.345 for education. So part of education's old slope came from the professions' having both more schooling and more prestige. Now check again.

# %% tags=["show"]
distances = {
    "without type": everyone.influence()["cooks_distance"],
    "with type": with_type.influence()["cooks_distance"],
}
pd.DataFrame(distances).loc[["minister", "conductor"]].round(2)

# %% tags=["claim"]
assert 0.49 < with_type.rss / everyone.rss < 0.52
assert tk.anova(everyone, with_type)["p_value"].iloc[1] < 1e-5
assert (jobs.groupby("type")[["education", "prestige"]].mean().idxmax() == "prof").all()
assert distances["with type"]["conductor"] < 0.05
assert distances["with type"].drop("minister").max() < 0.12 < 0.5 < distances["with type"].max()

# %% [markdown]
# <!-- pause -->
# <!-- show -->The conductor is no longer influential: the fault was in the model, not in that row.<!-- /show --> The minister still is, and without that row the income slope would be 0.718<!-- tk.lm(with_type.formula, jobs.drop(index="minister")).coef["income"] -->. A good report gives the model with `type` on all the rows, and says how much the minister changes it.
#
# The ozone table has an unused column too: `Solar.R`, the sunshine. On the days that have it, adding it to `logged` gives a t value of 4.5<!-- tk.lm(logged.formula + " + Solar.R", air).coef_table.loc["Solar.R", "t_value"] -->, so a full analysis would include it.

# %% [markdown]
# ## Dependence
#
# <!-- slide: Dependence -->
# <!-- show -->Errors are **dependent** when one tells you something about another: readings close in time, pupils in one class, plants in one pot.<!-- /show --> <!-- show: Enter every day four times. What will happen to wind's standard error? -->For an extreme case, `pd.concat` enters every day four times. We have learnt nothing new. What will happen to the standard error for wind?
# <!-- pause -->

# %% tags=["show"]
copies = pd.concat([air] * 4, ignore_index=True)
for se in (None, "HC3"):  # None gives the usual standard errors
    once = tk.lm(logged.formula, data=air, se=se).coef_table.loc["Wind", "std_error"]
    repeated = tk.lm(logged.formula, data=copies, se=se).coef_table.loc["Wind", "std_error"]
    print(f"se={se}: {once:.4f} becomes {repeated:.4f}")

# %% [markdown]
# It roughly halves, robust or not. <!-- show -->Both formulas count every row as independent evidence, so rows that repeat one another make us too sure.
#
# Our real rows are days in order, so ask whether each residual resembles the one before. `.reindex` restores all 153<!-- len(summer) --> days of the summer, with the missing ones as gaps, and `.shift()` moves everything down by one day.

# %%
today = logged.residuals.reindex(summer.index)
print(f"Correlation with the day before: {today.corr(today.shift()):.2f}")

# %% tags=["claim"]
for se in (None, "HC3"):
    fits = [tk.lm(logged.formula, table, se=se) for table in (air, copies)]
    once, repeated = (fit.coef_table.loc["Wind", "std_error"] for fit in fits)
    assert 0.45 < repeated / once < 0.55
assert abs(today.corr(today.shift())) < 2 / np.sqrt((today * today.shift()).count())

# %% [markdown]
# This is called **autocorrelation**. We have $n$ = 98<!-- (today * today.shift()).count() --> pairs of neighbouring days. Independent errors would give a correlation within $2/\sqrt{n}$, or 0.2<!-- 2 / np.sqrt((today * today.shift()).count()) -->, of zero about 95% of the time, so there is little sign of it here. When there is, look first for a trend or a covariate that the model has left out. If it remains, neither HC3 nor weights will help. For rows in time order, look up *Newey–West standard errors* or *time-series regression*; for rows in groups, *cluster-robust standard errors* or *mixed models*. The Python package statsmodels has all four.
#
# ### Which study should worry you?
#
# <!-- slide: Which study is at risk of dependence? -->
# Dependence is best found by asking how the data were collected. <!-- show -->Each of these studies has 200<!-- given --> rows. In which is it the greatest danger?

# %% [markdown] tags=["choice", "show"]
# mending_spot_dependence
#
# - [x] Blood pressure on dose, for ten patients who were each measured twenty times.
# - [ ] Spending on income, for random households, of which the richer vary far more.
#   > funnel: That is non-constant variance. One household's error still says nothing about another's.
# - [ ] Weight on height and leg length, two closely related sizes, for random adults.
#   > collinearity: Those are related columns, which is collinearity. Dependence is about rows.
# - [ ] Price on floor area, for random house sales, one of which is an enormous castle.
#   > influence: The castle may be influential, but it tells you nothing about the other errors.

# %% [markdown] tags=["hint"]
# In which study could you guess one row's error from another row's?

# %% [markdown] tags=["explanation"]
# A patient whose pressure is above the model's prediction once will probably be above it again. For comparing one patient with another there are ten independent cases, not two hundred.

# %% [markdown]
# ## Four plots that you have not seen
#
# <!-- slide: Four more models: name each symptom -->
# Here are the residuals of four more models, fitted to tables that you know. You need only the picture, not the code.

# %% tags=["show"]
penguins = tk.load("penguins")
unseen = {
    "A": tk.lm("bill_depth_mm ~ flipper_length_mm", data=penguins),
    "B": tk.lm("Temp ~ I(Month + Day / 31)", data=summer),
    "C": tk.lm("bill_depth_mm ~ body_mass_g", data=penguins[penguins["species"] == "Adelie"]),
    "D": tk.lm("Volume ~ Height", data=tk.load("trees")),
}
figure, axes = plt.subplots(2, 2, figsize=(9, 5.5), layout="constrained")
for ax, (letter, fit) in zip(axes.flat, unseen.items(), strict=True):
    ax.scatter(fit.fitted, fit.residuals, s=14)
    ax.axhline(0, color="grey")
    ax.set(title=letter, xlabel="Fitted value", ylabel="Residual")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Four plots of residuals against fitted values, labelled A to D.
#
# <details><summary>The four plots in words, if you cannot see them</summary>
#
# A has two slanting clouds with a gap between them. B is mostly below zero at both ends and above it in the middle. C is one level cloud. D stays nearer to zero on the left than on the right.
#
# </details>

# %% [markdown]
# ### Choose the remedies
#
# <!-- slide -->
# <!-- show -->
# Which list gives a sensible next step for all four models?

# %% [markdown] tags=["choice", "show"]
# mending_unseen_plots
#
# - [ ] A: add a grouping covariate. B: use robust errors. C: leave it. D: take logs.
#   > robust_for_a_curve: Robust errors change no fitted value. Are the residuals of B centred
#   > on zero all the way along?
# - [x] A: add a grouping covariate. B: add a square. C: leave it. D: take logs.
# - [ ] A: use weights. B: add a square. C: leave it. D: use robust errors.
#   > weights_for_groups: Weights are for a spread that changes. What might split the penguins
#   > of A in two?
# - [ ] A: add a grouping covariate. B: add a square. C: drop the top point. D: leave it.
#   > chasing_noise: Every cloud has a highest point, and that is no reason to drop it. Then
#   > compare the left of D with its right.

# %% [markdown] tags=["hint"]
# Ask of each plot, in this order: is it centred on zero all the way along? Is it one cloud? Is it equally tall everywhere?

# %% [markdown] tags=["explanation"]
# A has left out species: the Gentoos are a cloud of their own. B fits a straight line to a summer, which warms and then cools; its runs of warm and cool days suggest dependence too. C shows nothing to mend. D has non-constant variance, for which logs, robust errors or weights would each be worth trying.

# %% tags=["claim"]
gentoo = penguins["species"][unseen["A"].fitted.index] == "Gentoo"
assert ((unseen["A"].fitted < 16.7) == gentoo).mean() > 0.95
assert tk.lm("Temp ~ poly(Month + Day / 31, 2)", summer).coef_table["t_value"].iloc[2] < -5
assert unseen["D"].residuals.abs().corr(unseen["D"].fitted) > 0.5
assert abs(unseen["C"].residuals.abs().corr(unseen["C"].fitted)) < 0.15

# %% [markdown]
# ## In your own words
#
# A classmate's residuals form a U that widens to the right. She writes: "I used robust standard errors, so the model is now fine." In three or four sentences, say what she has mended, what she has not, and what you would do.

# %% [markdown] tags=["written"]
# *Double-click here, press Enter, and write your answer.*

# %% [markdown] tags=["model-answer"]
# Her standard errors no longer assume equal spread. But her coefficients and fitted values are unchanged, so the model still predicts too little at both ends and too much in the middle. I would mend the shape first, with a square or, if the response is positive, with logs, which might even out the variance too. Then I would plot the residuals again, and use robust errors or weights if the variance still changed.

# %% [markdown]
# ## Recap
#
# <!-- slide -->
# <!-- show -->
# | Fault | How it shows | What it spoils | What to try |
# |:--|:--|:--|:--|
# | Non-linearity | A curve in the residuals | Predictions, and the meaning of the slopes | A square or a transformation |
# | Non-constant variance | A funnel | Standard errors and intervals | Logs, `se="HC3"` or `weights=` |
# | An influential case | A large Cook's distance or DFBETAS | Conclusions that rest on it | Check the row and the model; report both fits |
# | An omitted covariate | Residuals that vary with an unused column | Predictions, and perhaps the slopes | Add it |
# | Dependence | Runs or groups of like residuals | Standard errors, usually too small | Methods for time series or groups |
#
# After each remedy, check again. And say what you tried: a p-value takes no account of the models that you looked at first.
#
# Practise on new data in [Problems 2 · Checking and mending](problems_2_checking.ipynb), or go on to [13 · Why least squares works](13_why_it_works.ipynb).
