# %% [markdown]
# # Problems 1 · Fitting and reading
#
# Two new tables, and questions as people really ask them. Nobody tells you which tool to use. Add cells of your own to plot and try things before you answer.
#
# **Goals.**
#
# - Turn a question into a model, and its output into a sentence.
# - Find the flaw in someone else's analysis.
# - Choose a model and defend it.
#
# **Builds on.** The course up to [07 · Holding other things constant](07_holding_constant.ipynb).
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
# ## The hearts of cats
#
# The table has the `Sex`, body weight (`Bwt`, in kilograms) and heart weight (`Hwt`, in grams) of 144<!-- len(pd.read_csv("data/cats.csv")) --> adult cats. R. A. Fisher published it in *Biometrics* in 1947<!-- given -->, and it comes from R's `MASS` package.

# %%
cats = pd.read_csv("data/cats.csv")  # from the folder data, beside this notebook
ax = sns.scatterplot(cats, x="Bwt", y="Hwt", hue="Sex", style="Sex")
ax.set(xlabel="Body weight (kg)", ylabel="Heart weight (g)", xticks=np.arange(2, 4.5, 0.5))
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Heart weight against body weight, in one rising cloud. The females weigh from 2<!-- cats["Bwt"][cats["Sex"] == "F"].min() --> to 3<!-- cats["Bwt"][cats["Sex"] == "F"].max() --> kg, and the males from 2<!-- cats["Bwt"][cats["Sex"] == "M"].min() --> to 3.9<!-- cats["Bwt"].max() --> kg.

# %% [markdown]
# ### The vet's question
#
# A vet says: "Male cats have heavier hearts, but then they are heavier cats. How many grams heavier is a male's heart than that of a female who weighs the same?" Fit the simplest model in which one coefficient answers her, and give the fitted model itself.

# %% tags=["solution"]
# fitting_cats_model
my_model = tk.lm("Hwt ~ Bwt + Sex", data=cats)

# %% tags=["mistake"]
# sex_alone: That compares all males with all females. The vet wants to compare cats that weigh
# the same.
my_model = tk.lm("Hwt ~ Sex", data=cats)

# %% tags=["mistake"]
# interaction: That gives a different gap at every body weight, so no one coefficient answers her.
my_model = tk.lm("Hwt ~ Bwt * Sex", data=cats)

# %% tags=["mistake"]
# logs: That model compares hearts in percentages. She asks for grams.
my_model = tk.lm("log(Hwt) ~ log(Bwt) + Sex", data=cats)

# %% [markdown] tags=["hint"]
# Decide what is measured, what is compared and what is held constant.

# %% [markdown] tags=["explanation"]
# Males' hearts are 2.12<!-- tk.lm("Hwt ~ Sex", cats).coef["SexM"] --> g heavier on average, but at equal body weight the estimate is −0.08<!-- my_model.coef["SexM"] --> g. The model assumes one gap at every weight. That is a simplification: fitted separately, the males' line is the steeper, and no female here is over 3 kg.

# %% tags=["claim"]
slopes = {sex: tk.lm("Hwt ~ Bwt", rows).coef["Bwt"] for sex, rows in cats.groupby("Sex")}
assert slopes["M"] > slopes["F"]

# %% [markdown]
# ### Your reply
#
# In a new cell, print that coefficient, its p-value and its 95% interval. Which reply do they support?

# %% [markdown] tags=["choice"]
# fitting_cats_reply
#
# - [ ] "At equal body weight, the sexes have been shown to have the same mean heart weight."
#   > no_evidence_as_no_effect: The interval includes zero, but other values too. Failing to find
#   > a difference does not show that there is none.
# - [ ] "At equal body weight, a male's heart is heavier on average, by about two grams."
#   > marginal: That is the gap between all males and all females, whatever they weigh.
# - [x] "At equal body weight, these data leave it open which sex's mean is the higher."
# - [ ] "At equal body weight, a male's heart and a female's are nearly always within a gram."
#   > means_as_cases: The interval is for a difference between means. See in the figure how much
#   > single cats of one weight differ.

# %% [markdown] tags=["hint"]
# `.confint()` gives the intervals. Ask what yours is an interval *for*, and which values it rules out.

# %% [markdown] tags=["explanation"]
# The interval runs from −0.68<!-- my_model.confint().loc["SexM"].iloc[0] --> to 0.52<!-- my_model.confint().loc["SexM"].iloc[1] --> g, for hearts that average 10.6<!-- cats["Hwt"].mean() --> g. It holds gaps in both directions, so give her its ends: they say far more than "not significant", or p = 0.79<!-- my_model.coef_table["p_value"]["SexM"] -->. The reply stands even if each sex has its own slope. At every weight at which both sexes were seen, the interval for the gap still includes zero.

# %% tags=["claim"]
for weight in np.linspace(2, 3, 21):
    centred = tk.lm("Hwt ~ Bwt * Sex", cats.assign(Bwt=cats["Bwt"] - weight))
    lower, upper = centred.confint().loc["SexM"]
    assert lower < 0 < upper

# %% [markdown]
# ### Is this heart too large?
#
# A cat of 2.8<!-- given --> kg has died, and the vet wants to know whether its heart is unusual. From a straight line on body weight alone, give the 95% interval with which she should compare this heart's weight: two numbers, in grams, the lower first.

# %% tags=["solution"]
# fitting_cats_range
my_line = tk.lm("Hwt ~ Bwt", data=cats)
my_range = my_line.predict({"Bwt": 2.8}, interval="prediction")[["lower", "upper"]]

# %% tags=["accept"]
# two_sigma: Two residual standard errors each way is close here. The exact interval also allows
# for the uncertainty in the line.
my_range = my_line.predict({"Bwt": 2.8}).item() + np.array([-2, 2]) * my_line.sigma

# %% tags=["accept"]
# two_sigma
my_range = my_line.predict({"Bwt": 2.8}).item() + np.array([-1.96, 1.96]) * my_line.sigma

# %% tags=["accept"]
# two_sigma
my_range = my_line.predict({"Bwt": 2.8}).item() + np.array([-1.977, 1.977]) * my_line.sigma

# %% tags=["mistake"]
# for_the_mean: That is the interval for the mean heart of all such cats. Most single cats fall
# outside it, and she is judging one cat.
my_range = my_line.predict({"Bwt": 2.8}, interval="confidence")[["lower", "upper"]]

# %% tags=["mistake"]
# for_the_slope: That is the interval for the slope, in grams per kilogram. She needs heart weights.
my_range = my_line.confint().loc["Bwt"]

# %% tags=["mistake"]
# all_cats: That range holds 95% of cats of every size. Use what she knows of this one's weight.
my_range = cats["Hwt"].quantile([0.025, 0.975])

# %% tags=["mistake"]
# with_sex: That matches a model with Sex in it, and we do not know this cat's. Use body weight
# alone.
my_cat = {"Bwt": 2.8, "Sex": "F"}
my_range = my_model.predict(my_cat, interval="prediction")[["lower", "upper"]]

# %% tags=["mistake"]
# with_sex
my_cat = {"Bwt": 2.8, "Sex": "M"}
my_range = my_model.predict(my_cat, interval="prediction")[["lower", "upper"]]

# %% tags=["mistake"]
# one_sigma: One residual standard error each way holds only about two cats in three.
my_range = my_line.predict({"Bwt": 2.8}).item() + np.array([-1, 1]) * my_line.sigma

# %% tags=["mistake"]
# fit_for_an_end: One of those is the prediction itself. Take the columns lower and upper.
my_range = my_line.predict({"Bwt": 2.8}, interval="prediction").to_numpy()[0, :2]

# %% [markdown] tags=["hint"]
# `.predict` can give two kinds of interval. What does each one try to contain?

# %% [markdown] tags=["explanation"]
# One cat needs the prediction interval, 8.1<!-- my_range["lower"] --> to 13.8<!-- my_range["upper"] --> g. The interval for the mean is only 0.5<!-- np.ptp(my_line.predict({"Bwt": 2.8}, interval="confidence").to_numpy()) --> g wide, and would have her alarmed by most cats.

# %% tags=["claim"]
assert (my_line.residuals.abs() > 0.25).mean() > 0.75

# %% [markdown]
# ### A student's report
#
# A student runs the next cell and writes: "Taking logs has cut the residual standard error to less than a tenth, so the second model's predictions are ten times as accurate."

# %%
for formula in ["Hwt ~ Bwt", "log(Hwt) ~ log(Bwt)"]:
    print(f"{formula:20} residual standard error {tk.lm(formula, data=cats).sigma:.3f}")

# %% [markdown]
# Test the claim: how far are each model's predictions from the real heart weights? What is the right verdict?

# %% [markdown] tags=["choice"]
# fitting_cats_report
#
# - [x] It is wrong: on a fair comparison, the two are about equally accurate.
# - [ ] It is right: both models have the same cats and as many coefficients.
#   > units_ignored: They do, but what are the units of each residual standard error?
# - [ ] It is overstated: on a fair comparison, logs about halve the errors.
#   > as_for_trees: Logs helped with the trees, but need not here. Turn the fitted logs back
#   > into grams, and work out the RSS.
# - [ ] It is backwards: on a fair comparison, logs about double the errors.
#   > half_undone: Compare np.exp of the fitted logs with the heart weights themselves, and
#   > work out the RSS of those differences.

# %% [markdown] tags=["hint"]
# Put both models' errors in grams. `np.exp` turns a fitted log back into a weight.

# %% [markdown] tags=["explanation"]
# One figure is in grams and the other in log units. In grams, the RSS is 299.5<!-- my_line.rss --> for the line and 301.3<!-- ((cats["Hwt"] - np.exp(tk.lm("log(Hwt) ~ log(Bwt)", cats).fitted)) ** 2).sum() --> for the logs. The log model's exponent is 1.01<!-- tk.lm("log(Hwt) ~ log(Bwt)", cats).coef.iloc[1] -->, so it is very nearly a straight line itself.

# %% [markdown]
# ## Does money buy marks?
#
# Each row is one of the fifty United States, or Washington, DC. The figures are from the *Statistical Abstract of the United States* for 1992<!-- given -->, by way of R's `carData` package. The SAT is a test that pupils may choose to take when they apply to university.
#
# | Column | Meaning |
# |:--|:--|
# | `SATM`, `SATV` | Mean score in the test's mathematical and verbal parts |
# | `dollars` | Spending on public education, in thousands of dollars per pupil |
# | `pay` | Teachers' mean salary, in thousands of dollars |
# | `percent` | Percentage of school leavers who took the test |
# | `pop` | Population, in thousands |
# | `region` | One of nine census regions |

# %%
states = pd.read_csv("data/States.csv", index_col=0)  # the first column labels the rows
headline = tk.lm("SATM ~ dollars", data=states)
headline.coef_table.round(4)

# %% [markdown]
# ### The headline
#
# A newspaper reports this fit as "Spending on schools lowers maths scores". A teacher objects: "In some states only the strongest pupils sit the test, and in others most of them do."
#
# Meet her objection by adding one covariate, without transforming it. In your model, what difference in mean score goes with 500<!-- given --> dollars more per pupil? Give one number, with its sign.

# %% tags=["solution"]
# fitting_states_slope
my_adjusted = tk.lm("SATM ~ dollars + percent", data=states)
my_difference = 0.5 * my_adjusted.coef["dollars"]

# %% tags=["mistake"]
# per_thousand: That is for one unit of dollars. Look up what one unit is.
my_difference = my_adjusted.coef["dollars"]

# %% tags=["mistake"]
# per_dollar: The column is not in single dollars. How many of its units make 500 dollars?
my_difference = 500 * my_adjusted.coef["dollars"]

# %% tags=["mistake"]
# marginal: That is from the newspaper's model, which holds nothing constant.
my_difference = 0.5 * headline.coef["dollars"]

# %% tags=["mistake"]
# population: The size of a state does not say how select its candidates are.
my_difference = 0.5 * tk.lm("SATM ~ dollars + pop", data=states).coef["dollars"]

# %% tags=["mistake"]
# verbal_score: The verbal score is another result of the test. Which column says who sat it?
my_difference = 0.5 * tk.lm("SATM ~ dollars + SATV", data=states).coef["dollars"]

# %% tags=["mistake"]
# salaries: Teachers' pay is part of the spending. Which column says who sat the test?
my_difference = 0.5 * tk.lm("SATM ~ dollars + pay", data=states).coef["dollars"]

# %% tags=["mistake"]
# verbal_response: That is for the verbal scores. The headline is about mathematics.
my_difference = 0.5 * tk.lm("SATV ~ dollars + percent", data=states).coef["dollars"]

# %% [markdown] tags=["hint"]
# Which states would the teacher agree to compare? Read the table of columns, units and all.

# %% [markdown] tags=["explanation"]
# Among states where the same share sit the test, 500<!-- given --> dollars more goes with 3.2<!-- my_difference --> points *more*. States that spend more tend to test more of their pupils (the correlation is 0.71<!-- states["dollars"].corr(states["percent"]) -->), and states that test more have lower means. That is enough to reverse the sign.

# %% [markdown]
# ### Another analyst's plot
#
# An analyst wants only to predict the verbal scores, and fits a line.

# %%
verbal = tk.lm("SATV ~ percent", data=states)
tk.plot_diagnostics(verbal, which=(1, 2))

# %% [markdown] tags=["description"]
# *Figure.* On the left, residuals against fitted scores. Their smooth curve starts above zero, is below it for fitted scores in the middle of the range, and ends above it. On the right, the Q-Q plot's points roughly follow its line.

# %% [markdown]
# She now predicts for a state in which 45%<!-- given --> of school leavers sit the test. Find its fitted score. What do the plots tell her about it?

# %% [markdown] tags=["choice"]
# fitting_states_plot
#
# - [ ] The prediction is as likely too high as too low, since the Q-Q plot is nearly straight.
#   > qq_is_enough: A Q-Q plot pools all the residuals. It cannot say whether those at one
#   > fitted value are centred on zero.
# - [ ] The prediction is probably too low, to judge by the residuals of states like this one.
#   > sign_reversed: Find this state's fitted value on the left-hand plot. A residual is observed
#   > minus fitted: what does its sign there mean?
# - [ ] The prediction is as likely too high as too low, since the residuals add up to zero.
#   > zero_mean: They add up to zero in any model with an intercept, good or bad. Look at those
#   > near this state's fitted value.
# - [x] The prediction is probably too high, to judge by the residuals of states like this one.

# %% [markdown] tags=["hint"]
# `verbal.predict` gives the fitted score. Where does it fall in the left-hand plot, and what sign do most residuals have there?

# %% [markdown] tags=["explanation"]
# The prediction, 436<!-- verbal.predict({"percent": 45}).item() -->, is in the dip of a U, where most residuals are negative: the line is above those states. Scores fall quickly as the share tested first rises, and then level off. With `log(percent)` the residual standard error falls from 15.7<!-- verbal.sigma --> to 13.2<!-- tk.lm("SATV ~ log(percent)", states).sigma -->, a fair comparison since the response is the same.

# %% tags=["claim"]
assert (verbal.residuals[states["percent"].between(35, 55)] < 0).mean() > 0.7
assert tk.lm("SATV ~ poly(percent, 2)", states).predict({"percent": 45}).item() < 430

# %% [markdown]
# ### The highest R²
#
# A consultant is asked whether states that spend more get better results. He tries many models, and sends the one below. "It explains nearly all of the variation," he writes, "and spending is not significant. So money makes no difference."

# %%
consultant = tk.lm("SATM ~ dollars + SATV", data=states)
print(f"R² = {consultant.r_squared:.3f}")
consultant.coef_table.round(3)

# %% [markdown]
# "Not significant" does not show that there is no difference. What else is wrong with his argument?

# %% [markdown] tags=["choice"]
# fitting_states_consultant
#
# - [ ] The two covariates are so collinear that neither of their slopes can be estimated.
#   > collinear: Try tk.vif(consultant). Is either VIF large?
# - [x] If money raised both scores together, his slope for spending would miss that gain.
# - [ ] Spending is in thousands of dollars, which makes its slope look smaller than it is.
#   > units: A change of units rescales a slope and its interval alike. It changes no conclusion.
# - [ ] An R² as high as this shows that the errors of the model cannot be independent.
#   > high_r_squared: R² says nothing about independence. Which states does his slope compare?

# %% [markdown] tags=["hint"]
# Put his slope for `dollars` into a sentence that begins "Of two states with the same ...".

# %% [markdown] tags=["explanation"]
# He compares states with the same verbal score, which is itself one of the results in question. His slope asks only whether spending goes with being better at mathematics *than at words*. The R² is high because the two scores are so alike (their correlation is 0.96<!-- states["SATM"].corr(states["SATV"]) -->). The question, not R², decides what to hold constant.

# %% tags=["claim"]
assert tk.vif(consultant)["vif"].max() < 2

# %% [markdown]
# ## In your own words
#
# A state governor asks you: "Do states that spend more get better maths scores?" Choose a model, fit it and check its residuals. Then reply in five or six sentences. Give your formula and the reason for each covariate, the slope for spending with its units and interval, and one thing that these data cannot tell her.

# %% [markdown] tags=["written"]
# *Double-click here, press Enter, and write your answer.*

# %% [markdown] tags=["model-answer"]
# I used `SATM ~ dollars + log(percent)`. The share who sit the test must be held constant, because it says how select the candidates are and it varies with spending, and I took its log because a straight line left a U in the residuals. I left out the verbal score, which is another result, and teachers' pay, which is part of the spending. Among states that test the same share, a thousand dollars more per pupil goes with 5.2<!-- tk.lm("SATM ~ dollars + log(percent)", states).coef["dollars"] --> points more (95% interval 0.8<!-- tk.lm("SATM ~ dollars + log(percent)", states).confint().iloc[1, 0] --> to 9.7<!-- tk.lm("SATM ~ dollars + log(percent)", states).confint().iloc[1, 1] -->). The evidence is modest: with `region` added, the slope is 3.5<!-- tk.lm("SATM ~ dollars + log(percent) + region", states).coef["dollars"] --> and its interval includes zero. States differ in much that is not in the table, such as parents' incomes, so this does not show what would happen if you spent more.
#
# Other models can be defended. What matters is that the reasons come from the question and the residuals.

# %% tags=["claim"]
assert tk.lm("SATM ~ dollars + log(percent) + region", states).confint().iloc[1, 0] < 0
assert tk.lm("SATM ~ dollars + percent + I(percent^2)", states).coef_table["t_value"].iloc[3] > 2

# %% [markdown]
# The course goes on with [08 · Comparing models](08_comparing_models.ipynb).
