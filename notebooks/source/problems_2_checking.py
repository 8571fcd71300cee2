# %% [markdown]
# # Problems 2 · Checking and mending
#
# Four studies, each with a model that looks respectable in its summary. Your job is to find out what can be trusted, and to mend what cannot. Add cells of your own to plot and try things before you answer.
#
# **Goals.**
#
# - Diagnose a model from plots that you have not seen, and say what the fault spoils.
# - Tell a remedy from something that only looks like one.
# - Choose a model and defend it.
#
# **Builds on.** The course up to [09 · When the checks fail](09_when_checks_fail.ipynb).
#
# **Time.** About 45 minutes.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns

import teachkit as tk

sns.set_theme(style="whitegrid", palette="colorblind")

# %% [markdown]
# ## A bank's branches
#
# An Australian bank counted two types of transaction, `t1` and `t2`, at each of 261<!-- len(pd.read_csv("data/Transact.csv")) --> branches, and the total `time` spent on them, in minutes. Each slope is then the minutes that go with one more transaction of that type. The table is from Cunningham and Heathcote (1989<!-- given -->), by way of R's `carData` package.

# %%
bank = pd.read_csv("data/Transact.csv")
minutes = tk.lm("time ~ t1 + t2", data=bank)
tk.plot_diagnostics(minutes, which=(1, 3))

# %% [markdown] tags=["description"]
# *Figure.* On the left, residuals against fitted times, with a smooth curve that stays near zero. They lie within a few hundred minutes of it at the far left, and up to several thousand further right. On the right, the trend of the scale-location plot rises.

# %% [markdown]
# ### Who gets a visit?
#
# Head office will visit every branch whose time falls outside its 95% prediction interval from this model. Busy branches have many transactions, and quiet ones few. If all are equally well run, what will happen?

# %% [markdown] tags=["choice"]
# checking_bank_visits
#
# - [ ] Quiet and busy branches alike will have about one chance in twenty of a visit.
#   > equal_spread: That holds if the model's assumptions do. The intervals are all of much the
#   > same width: are the residuals?
# - [x] Busy branches will be visited more often than quiet ones, for high or low times.
# - [ ] Quiet branches will be visited more often than busy ones, for high or low times.
#   > reversed: The intervals are all of much the same width. At which end of the plot do the
#   > residuals reach beyond it?
# - [ ] Busy branches will be visited more often than quiet ones, for high times only.
#   > read_as_a_curve: The scale-location plot shows the size of a residual, not its sign. Look
#   > at the left-hand plot for that.

# %% [markdown] tags=["hint"]
# Each interval is roughly the fitted value, give or take two residual standard errors. Picture those limits on the left-hand plot.

# %% [markdown] tags=["explanation"]
# The shape is right but the variance is not constant, and the intervals use one spread for all. All 14<!-- (minutes.residuals.abs() > 2 * minutes.sigma).sum() --> branches that are more than two residual standard errors out, above or below, are in the busier half.

# %% tags=["claim"]
limits = minutes.predict(bank, interval="prediction")
busy = minutes.fitted > minutes.fitted.median()
above, below = bank["time"] > limits["upper"], bank["time"] < limits["lower"]
assert busy[minutes.residuals.abs() > 2 * minutes.sigma].all()
assert min(above[busy].sum(), below[busy].sum()) > (above | below)[~busy].sum()

# %% [markdown]
# ### An interval to defend
#
# The bank has already published the coefficients of the model `minutes`, and will not change them. It asks you for a 95% confidence interval for the slope of `t1`. Give one that allows for what the plots show, without using the bootstrap: two numbers, the lower first.

# %% tags=["solution"]
# checking_bank_interval
my_interval = tk.lm("time ~ t1 + t2", data=bank, se="HC3").confint().loc["t1"]

# %% tags=["accept"]
# hc2: HC2 will do. HC3 is a little more cautious.
my_interval = tk.lm("time ~ t1 + t2", data=bank, se="HC2").confint().loc["t1"]

# %% tags=["accept"]
# hc1: HC1 will do with this many rows. HC3 is a little more cautious.
my_interval = tk.lm("time ~ t1 + t2", data=bank, se="HC1").confint().loc["t1"]

# %% tags=["accept"]
# hc0: HC0 will do with this many rows. HC3 is a little more cautious.
my_interval = tk.lm("time ~ t1 + t2", data=bank, se="HC0").confint().loc["t1"]

# %% tags=["accept"]
# two_errors: Two standard errors each way is close. The t multiplier is a little less.
my_error = tk.lm("time ~ t1 + t2", data=bank, se="HC3").coef_table.loc["t1", "std_error"]
my_interval = minutes.coef["t1"] + np.array([-2, 2]) * my_error

# %% tags=["accept"]
# normal_multiplier: 1.96 standard errors each way is close. The t multiplier is a little more.
my_error = tk.lm("time ~ t1 + t2", data=bank, se="HC3").coef_table.loc["t1", "std_error"]
my_interval = minutes.coef["t1"] + np.array([-1.96, 1.96]) * my_error

# %% tags=["mistake"]
# usual_errors: That is the usual interval. Do the plots support what it assumes?
my_interval = minutes.confint().loc["t1"]

# %% tags=["mistake"]
# weights: Weights are a sound idea, but they change the estimates, which the bank wants to keep.
my_interval = tk.lm(minutes.formula, bank, weights=1 / minutes.fitted).confint().loc["t1"]

# %% tags=["mistake"]
# weights
my_interval = tk.lm(minutes.formula, bank, weights=1 / minutes.fitted**2).confint().loc["t1"]

# %% tags=["mistake"]
# second_type: That is for the second type of transaction. The bank asks about t1.
my_interval = tk.lm("time ~ t1 + t2", data=bank, se="HC3").confint().loc["t2"]

# %% tags=["mistake"]
# one_error: That is one standard error each way. A 95% interval needs the t multiplier, which
# .confint() applies.
my_error = tk.lm("time ~ t1 + t2", data=bank, se="HC3").coef_table.loc["t1", "std_error"]
my_interval = minutes.coef["t1"] + np.array([-1, 1]) * my_error

# %% tags=["mistake"]
# one_covariate: Your model has lost t2, which changes the slope of t1. Keep the bank's formula.
my_interval = tk.lm("time ~ t1", bank, se="HC3").confint().loc["t1"]

# %% tags=["mistake"]
# logs: Logs change the coefficients, and the slope is no longer in minutes. The bank wants to keep
# its own.
my_interval = tk.lm("log(time) ~ t1 + t2", bank).confint().loc["t1"]

# %% [markdown] tags=["hint"]
# List the remedies for what you saw in the plots, and ask what each one changes.

# %% [markdown] tags=["explanation"]
# Robust standard errors leave the estimate at 5.46<!-- minutes.coef["t1"] --> minutes. The interval, 4.03<!-- my_interval.iloc[0] --> to 6.90<!-- my_interval.iloc[1] -->, is 1.7<!-- np.ptp(my_interval.to_numpy()) / np.ptp(minutes.confint().loc["t1"].to_numpy()) --> times as wide as the usual one. Logs would be a poor choice here: minutes really do add up, and the slopes would lose their meaning.

# %% [markdown]
# ### Too good to be true?
#
# An analyst has an idea of his own, and reports that he has "pinned down both slopes to within a few hundredths of a minute".

# %%
analyst = tk.lm("time ~ t1 + t2", data=bank, weights=1 / minutes.residuals**2)
analyst.coef_table[["estimate", "std_error"]].round(3)

# %% [markdown]
# What is wrong with his analysis?

# %% [markdown] tags=["choice"]
# checking_bank_analyst
#
# - [ ] The weights are upside down: the rows with large residuals should count for more.
#   > inverted: Noisy rows should count for less. But does one residual tell you how noisy its
#   > row is?
# - [ ] The weights do not add up to one, which shrinks every standard error by one factor.
#   > scale_of_weights: Divide the weights by their sum and fit again. Nothing in the table moves.
# - [ ] Nothing is wrong: good weights are meant to give smaller standard errors like these.
#   > believed: Good weights can help a little. See what share of the total weight his few
#   > heaviest rows have, and ask why they got it.
# - [x] The weights favour rows that lie near the first fit by luck, so it confirms itself.

# %% [markdown] tags=["hint"]
# Work out his weights, and sort them. Would the same branches come top with another year's figures?

# %% [markdown] tags=["explanation"]
# A weight should come from how much a row *could* vary, and one residual is a hopeless estimate of that. Three branches that happen to lie almost on the first plane get 90%<!-- 100 * (minutes.residuals**-2).nlargest(3).sum() / (minutes.residuals**-2).sum() --> of the weight. Weights from a smooth rule, such as `1 / minutes.fitted**2`, give `t1` a standard error of 0.43<!-- tk.lm(minutes.formula, bank, weights=1 / minutes.fitted**2).coef_table["std_error"]["t1"] -->.

# %% [markdown]
# ## Yarn under strain
#
# Lengths of worsted yarn were stretched again and again until they broke. The experiment tried all 27<!-- len(pd.read_csv("data/Wool.csv")) --> combinations of three lengths (`len`, in millimetres), three amplitudes of stretching (`amp`) and three loads (`load`, in grams), and counted the `cycles` that each piece survived. The table is from Box and Cox (1964<!-- given -->), by way of `carData`.

# %%
wool = pd.read_csv("data/Wool.csv")
lifetime = tk.lm("cycles ~ len + amp + load", data=wool)
lifetime.coef_table.round(3)

# %% [markdown]
# ### Three small p-values
#
# Every slope is significant, and the engineer is content. Check her model. Then mend it by changing only the left-hand side of the formula: try `sqrt(cycles)`, `log(cycles)` and `I(1 / cycles)`. Give the fitted model whose residuals show the least pattern.

# %% tags=["solution"]
# checking_wool_model
my_model = tk.lm("log(cycles) ~ len + amp + load", data=wool)

# %% tags=["accept"]
# base_ten: Logs to any base give the same model, in other units.
my_model = tk.lm("log10(cycles) ~ len + amp + load", data=wool)

# %% tags=["accept"]
# base_two: Logs to any base give the same model, in other units.
my_model = tk.lm("log2(cycles) ~ len + amp + load", data=wool)

# %% tags=["mistake"]
# unchanged: That is the engineer's model. Plot its residuals against its fitted values.
my_model = tk.lm("cycles ~ len + amp + load", data=wool)

# %% tags=["mistake"]
# too_weak: That helps, but check again: the residuals still form a U.
my_model = tk.lm("sqrt(cycles) ~ len + amp + load", data=wool)

# %% tags=["mistake"]
# too_strong: That goes too far. Check again: the residuals form a new curve.
my_model = tk.lm("I(1 / cycles) ~ len + amp + load", data=wool)

# %% tags=["mistake"]
# covariates_too: That is a good model, but the question keeps the right-hand side as it was.
my_model = tk.lm("log(cycles) ~ log(len) + log(amp) + log(load)", data=wool)

# %% [markdown] tags=["hint"]
# Draw `tk.plot_diagnostics(fit, which=(1, 3))` for each candidate. Their responses differ, so R² and AIC cannot choose between them.

# %% [markdown] tags=["explanation"]
# The engineer's residuals form a deep U, and her model gives 4<!-- (lifetime.fitted < 0).sum() --> pieces a negative life. The square root leaves some of the U, the reciprocal makes another, and the log leaves none. So a step in any one covariate multiplies the life by a roughly fixed factor.


# %% tags=["claim"]
def bend(response):
    fit = tk.lm(f"{response} ~ len + amp + load", wool)
    again = tk.lm(f"{response} ~ len + amp + load + square", wool.assign(square=fit.fitted**2))
    return again.coef_table["t_value"]["square"]


assert min(bend("cycles"), bend("sqrt(cycles)"), bend("I(1 / cycles)")) > 4
assert abs(bend("log(cycles)")) < 2
assert (lifetime.coef_table["p_value"] < 0.05).all()

# %% [markdown]
# ### How long will it last?
#
# The next piece to be tested has `len` 325<!-- given -->, `amp` 8.5<!-- given --> and `load` 42<!-- given -->. From your mended model, give a 95% interval for the number of cycles that it will survive: two numbers, in cycles, the lower first.

# %% tags=["solution"]
# checking_wool_range
my_piece = {"len": 325, "amp": 8.5, "load": 42}
my_logged = tk.lm("log(cycles) ~ len + amp + load", data=wool)
my_range = np.exp(my_logged.predict(my_piece, interval="prediction")[["lower", "upper"]])

# %% tags=["mistake"]
# still_transformed: Those are on the model's own scale. Turn each end back into cycles.
my_range = my_logged.predict(my_piece, interval="prediction")[["lower", "upper"]]

# %% tags=["mistake"]
# for_the_median: That is an interval for the median life of all such pieces. One piece varies more.
my_range = np.exp(my_logged.predict(my_piece, interval="confidence")[["lower", "upper"]])

# %% tags=["mistake"]
# unmended: That comes from the engineer's model. Use the one that passed your checks.
my_range = lifetime.predict(my_piece, interval="prediction")[["lower", "upper"]]

# %% tags=["mistake"]
# mean_factor: You raised both ends by the factor that turns a median into a mean. The ends of an
# interval need no such factor.
my_range = np.exp(my_logged.predict(my_piece, interval="prediction")[["lower", "upper"]])
my_range = my_range * np.exp(my_logged.residuals).mean()

# %% tags=["mistake"]
# for_the_median_in_logs: Two things to change: one piece needs a prediction interval, and its ends
# must be turned back into cycles.
my_range = my_logged.predict(my_piece, interval="confidence")[["lower", "upper"]]

# %% tags=["mistake"]
# base_ten: The formula's log is the natural log, so np.exp undoes it, not a power of ten.
my_range = 10 ** my_logged.predict(my_piece, interval="prediction")[["lower", "upper"]]

# %% [markdown] tags=["hint"]
# Decide which kind of interval one piece needs. Then look at the units of what `.predict` gives you.

# %% [markdown] tags=["explanation"]
# It runs from 994<!-- my_range["lower"] --> to 2,213<!-- my_range["upper"] --> cycles, and reaches further above the median, 1,483<!-- np.exp(my_logged.predict(my_piece)) -->, than below it. The ends need no correction: a log lies between two values exactly when the life lies between their `exp`s.

# %% [markdown]
# ## Hill races
#
# These are the record times in 1984<!-- given --> for 35<!-- len(pd.read_csv("data/hills.csv")) --> Scottish hill races: `dist` is in miles, `climb` in feet and `time` in minutes. The table is from Atkinson (1986<!-- given -->), by way of R's `MASS` package. The second plot gives each row's Cook's distance.

# %%
hills = pd.read_csv("data/hills.csv", index_col=0)
records = tk.lm("time ~ dist + climb", data=hills)
tk.plot_diagnostics(records, which=(1, 4))

# %% [markdown] tags=["description"]
# *Figure.* On the left, most residuals are near zero, but those of Knock Hill and Bens of Jura are far above it. On the right, Bens of Jura has much the largest Cook's distance, and then come Knock Hill and Lairig Ghru.

# %% [markdown]
# ### One of these is a misprint
#
# Several races stand out, but only one has a time that cannot be a record. Look at their rows of `hills` to find it, and fit the same model without that race alone. Give a list of two numbers, each to at least three significant figures: the minutes that now go with one more mile, and then those that go with 1,000<!-- given --> feet more climb.

# %% tags=["solution"]
# checking_hills_misprint
my_fit = tk.lm("time ~ dist + climb", data=hills.drop(index="Knock Hill"))
my_minutes = [my_fit.coef["dist"], 1000 * my_fit.coef["climb"]]

# %% tags=["mistake"]
# most_influential: You left out the most influential race, but influence is not error. Is its
# time absurd for so steep a course?
my_fit = tk.lm(records.formula, hills.drop(index="Bens of Jura"))
my_minutes = [my_fit.coef["dist"], 1000 * my_fit.coef["climb"]]

# %% tags=["mistake"]
# highest_leverage: You left out the longest race. It is unusual, but is its time unbelievable?
my_fit = tk.lm(records.formula, hills.drop(index="Lairig Ghru"))
my_minutes = [my_fit.coef["dist"], 1000 * my_fit.coef["climb"]]

# %% tags=["mistake"]
# both_dropped: You left out two races. One of them is hard, but there is no sign that it is wrong.
my_fit = tk.lm(records.formula, hills.drop(index=["Knock Hill", "Bens of Jura"]))
my_minutes = [my_fit.coef["dist"], 1000 * my_fit.coef["climb"]]

# %% tags=["mistake"]
# per_foot: Your second number is for one foot of climb. The question asks about a thousand.
my_minutes = [my_fit.coef["dist"], my_fit.coef["climb"]]

# %% tags=["mistake"]
# all_races: That is the fit to every race, misprint and all.
my_minutes = [records.coef["dist"], 1000 * records.coef["climb"]]

# %% [markdown] tags=["hint"]
# No statistic can tell you that a row is wrong. Look at the rows themselves, with `hills.loc["name"]`, and think about running them.

# %% [markdown] tags=["explanation"]
# Knock Hill is 3<!-- hills.loc["Knock Hill", "dist"] --> miles with 350<!-- hills.loc["Knock Hill", "climb"] --> feet of climb, and you could walk it in less than its "record" of 78.65<!-- hills.loc["Knock Hill", "time"] --> minutes. It is probably an hour too long. Without it, a mile goes with 6.36<!-- my_minutes[0] --> minutes and a thousand feet with 11.85<!-- my_minutes[1] -->. Bens of Jura has by far the largest Cook's distance, 1.9<!-- records.influence()["cooks_distance"]["Bens of Jura"] -->, but it is simply the race with the most climb: a reason to question the model, not the row.

# %% tags=["claim"]
assert hills["climb"].idxmax() == records.influence()["cooks_distance"].idxmax() == "Bens of Jura"
assert hills["dist"].idxmax() == records.influence()["leverage"].idxmax() == "Lairig Ghru"

# %% [markdown]
# ## A beaver's temperature
#
# A transmitter reported one beaver's body temperature (`temp`, in °C) every ten minutes, 100 times in all. `activ` is 1 when she was active outside her retreat, and 0 when not. The table is from Reynolds (1994<!-- given -->), by way of `MASS`. A student fits this model and draws its residuals.

# %%
beaver = pd.read_csv("data/beav2.csv")
warmth = tk.lm("temp ~ activ", data=beaver)
ax = warmth.residuals.plot(marker=".", figsize=(9, 3))
ax.set(xlabel="Row of the table", ylabel="Residual (°C)")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* The residuals in the order of the table's rows, joined by a line. It wanders between about −0.5<!-- warmth.residuals.min() --> and 0.5<!-- warmth.residuals.max() --> °C, and crosses zero 13<!-- (warmth.residuals * warmth.residuals.shift() < 0).sum() --> times.

# %% [markdown]
# ### A hundred readings
#
# The student writes: "This beaver is 0.81<!-- warmth.coef["activ"] --> °C warmer when active, with a 95% interval of 0.72<!-- warmth.confint().iloc[1, 0] --> to 0.89<!-- warmth.confint().iloc[1, 1] -->." What should you tell him about that interval?

# %% [markdown] tags=["choice"]
# checking_beaver_interval
#
# - [ ] It is too narrow, and HC3 standard errors would widen it to the right size.
#   > robust_cures_all: Try them: the interval hardly moves. What do they still assume?
# - [ ] It is too wide, as readings that follow on so smoothly contain little noise.
#   > smooth_as_precise: If you can guess each residual from the last, how much does one more
#   > reading add?
# - [x] It is too narrow, and neither HC3 standard errors nor weights would mend it.
# - [ ] It is about right, as the residuals centre on zero and have an even spread.
#   > order_ignored: Linearity and constant variance are two of the assumptions. Would shuffled
#   > residuals look like this plot?

# %% [markdown] tags=["hint"]
# Go through the four assumptions about the errors. You can try out any remedy that the options name.

# %% [markdown] tags=["explanation"]
# The residuals come in long runs: each has a correlation of 0.81<!-- warmth.residuals.autocorr() --> with the one before. So the errors are dependent, and the readings are worth far fewer than a hundred independent ones. HC3 assumes independence too, and gives the same standard error, 0.044<!-- tk.lm(warmth.formula, beaver, se="HC3").coef_table["std_error"]["activ"] -->. He needs a time-series method, which may move his estimate as well. He has also seen only one spell of rest and one of activity, so he cannot tell activity from the time of day.

# %% tags=["claim"]
assert (beaver["activ"].diff().abs() == 1).sum() == 1
assert round(warmth.coef_table["std_error"]["activ"], 3) == 0.044

# %% [markdown]
# ## In your own words
#
# A club is planning a hill race of 12<!-- given --> miles with 3,000<!-- given --> feet of climb, and asks what record time to expect. Fit at least two models to the hill races, check them and choose one. In five or six sentences, say which rows you used and why, why you prefer your model, what range of times you would give the club, and what still worries you.

# %% [markdown] tags=["written"]
# *Double-click here, press Enter, and write your answer.*

# %% [markdown] tags=["model-answer"]
# I left out Knock Hill, whose time is not credible, and kept every other race. The residuals of `time ~ dist + climb` then form a U, so I tried adding `I(climb^2)`, and also taking logs of all three columns. I prefer the square, because the root mean square of its leave-one-out errors is 7.3<!-- given --> minutes, against 11.3<!-- given --> for the first model and 11.4<!-- given --> for the logs. It predicts 91<!-- tk.lm("time ~ dist + climb + I(climb^2)", hills.drop(index="Knock Hill")).predict({"dist": 12, "climb": 3000}, interval="prediction")["fit"] --> minutes, with a 95% prediction interval of 78<!-- tk.lm("time ~ dist + climb + I(climb^2)", hills.drop(index="Knock Hill")).predict({"dist": 12, "climb": 3000}, interval="prediction")["lower"] --> to 103<!-- tk.lm("time ~ dist + climb + I(climb^2)", hills.drop(index="Knock Hill")).predict({"dist": 12, "climb": 3000}, interval="prediction")["upper"] -->. That may be too narrow, since the longer races have larger residuals and I chose the model after seeing the data. The bend also leans heavily on Bens of Jura, though all three models predict between 90<!-- given --> and 100 minutes.
#
# The log model can be defended too: no race has much influence on it, and its range, 68<!-- np.exp(tk.lm("log(time) ~ log(dist) + log(climb)", hills.drop(index="Knock Hill")).predict({"dist": 12, "climb": 3000}, interval="prediction")["lower"]) --> to 133<!-- np.exp(tk.lm("log(time) ~ log(dist) + log(climb)", hills.drop(index="Knock Hill")).predict({"dist": 12, "climb": 3000}, interval="prediction")["upper"]) --> minutes, allows for a spread that grows.

# %% tags=["claim"]
kept = hills.drop(index="Knock Hill")
race = {"dist": 12, "climb": 3000}
added = tk.lm("time ~ dist + climb", kept)
bent = tk.lm("time ~ dist + climb + I(climb^2)", kept)
logs = tk.lm("log(time) ~ log(dist) + log(climb)", kept)
left_out = [fit.residuals / (1 - fit.influence()["leverage"]) for fit in (bent, added, logs)]
left_out[2] = kept["time"] * (1 - np.exp(-left_out[2]))
assert np.allclose([np.sqrt(np.mean(e**2)) for e in left_out], [7.3, 11.3, 11.4], atol=0.05)
centres = [added.predict(race), bent.predict(race), np.exp(logs.predict(race))]
assert all(90 < centre.item() < 100 for centre in centres)
assert bent.dfbetas()["I(climb^2)"].abs().idxmax() == "Bens of Jura"
assert bent.residuals.abs().corr(bent.fitted) > 0.2
assert logs.influence()["cooks_distance"].max() < 0.3

# %% [markdown]
# The course goes on with [13 · Why least squares works](13_why_it_works.ipynb).
