# %% [markdown]
# # 01 · Multiple regression
#
# <!-- show -->
# To measure the timber in a tree you have to cut it down. Its diameter and height can be measured while it stands. How well can those two numbers, together, predict the third?
#
# **Goals.**
#
# - Fit a model with more than one covariate, and read its summary.
# - Say what a slope means when other covariates are in the model.
# - Compute the residual sum of squares, which least squares makes as small as it can be.
# - Use logs to fit quantities that multiply.
#
# **Builds on.** [00 · Start here](00_start_here.ipynb), and fitting a straight line.
#
# **Time.** About 60 minutes.

# %%
import matplotlib.pyplot as plt
import numpy as np
import seaborn as sns

import teachkit as tk

sns.set_theme(style="whitegrid", palette="colorblind")

# %% [markdown]
# ## The trees
#
# <!-- slide: 31 felled black cherry trees -->
# Our data are 31<!-- len(tk.load("trees")) --> felled black cherry trees, from Ryan, Joiner and Ryan's *Minitab Student Handbook* (1976<!-- given -->). <!-- show -->`Volume` is the timber in cubic feet (ft³) and `Height` is in feet. `Girth` is misnamed: it is the trunk's *diameter*, in inches.

# %% tags=["show"]
trees = tk.load("trees")
trees.head()

# %% [markdown]
# <!-- slide: Look before you fit -->
# <!-- show -->What we want to predict, `Volume`, is the **response**. What we predict it from are the **covariates**.<!-- /show --> Look before you fit. (Here and later, you can run the code that draws a figure without studying it.)

# %% tags=["show"]
figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.4), sharey=True, layout="constrained")
sns.scatterplot(trees, x="Girth", y="Volume", ax=left)
sns.scatterplot(trees, x="Height", y="Volume", ax=right)
left.set(xlabel="Girth: diameter (inches)", ylabel="Volume (ft³)")
right.set(xlabel="Height (ft)")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Volume against diameter, on the left, rises in a narrow band that bends slightly upwards. Against height, on the right, it rises too, but fans out: a tall tree may hold little timber or a lot.

# %% tags=["claim"]
assert trees["Volume"].corr(trees["Girth"]) > 0.95 > 0.6 > trees["Volume"].corr(trees["Height"]) > 0
assert tk.lm("Volume ~ Girth + I(Girth^2)", trees).confint()["lower"].iloc[2] > 0
short, tall = trees.groupby(trees["Height"] > trees["Height"].median())["Volume"].std()
assert tall > 2 * short

# %% [markdown]
# ## One covariate, and how to read a summary
#
# <!-- slide: One covariate -->
# <!-- show -->
# Simple regression says that volume $y$ is a straight line in diameter $x_1$, plus an **error** $\varepsilon$ for everything that the line leaves out:
#
# <!-- show -->
# $$y = \beta_0 + \beta_1 x_1 + \varepsilon$$
#
# <!-- pause -->
# <!-- show -->We describe this to `tk.lm` ("linear model") with a **formula**, in which `~` means "is modelled by".<!-- /show --> A formula names only columns, never the coefficients $\beta$ or the error. The intercept $\beta_0$ is included for you.
# <!-- slide: Find the estimate, its standard error and $R^2$ -->

# %% tags=["show"]
girth_only = tk.lm("Volume ~ Girth", data=trees)
girth_only.summary()

# %% [markdown]
# Three numbers matter most for now: the estimate, its standard error and $R^2$. Begin with the `Girth` row.
#
# | Piece | Here | What it tells you |
# |:--|:--|:--|
# | Estimate | 5.0659 | The slope: trees one inch wider hold about 5 ft³ more, on average. In code it is `girth_only.coef["Girth"]`. |
# | Std. Error | 0.2474 | The **standard error**: how much the estimate would vary from one sample of trees to another. |
# | t value | 20.48 | The estimate divided by its standard error. |
# | Pr(>\|t\|) | < 2e-16 | The **p-value**: the chance of a t at least this far from zero if the model held and the true slope were zero. `2e-16` is a 2 in the sixteenth decimal place. Stars mark small p-values. |
#
# The intercept, -36.9435, is the line's value at a diameter of zero. No tree is near that, so the negative volume only sets the line's level.
#
# The rest describes the whole fit. The volume that the model gives a tree is its **fitted value**, and observed minus fitted is its **residual**.
#
# | Piece | Here | What it tells you |
# |:--|:--|:--|
# | Residuals | -8.065 to 9.587 | The smallest, the largest and the three **quartiles**, which cut the sorted residuals into quarters. |
# | Residual standard error | 4.252 | An estimate of the errors' standard deviation, in ft³. |
# | Degrees of freedom | 29 | The number of trees, less the 2 coefficients. |
# | Multiple R-squared | 0.9353 | $R^2$, the share of the variation in volume that the model accounts for. |
# | Adjusted R-squared | 0.9331 | The same, with a penalty for each covariate. |
# | F-statistic | 419.4 | A test of whether *all* the slopes could be zero. |

# %% [markdown]
# ## Two covariates
#
# <!-- slide: Two covariates -->
# <!-- show -->
# **Multiple regression** makes room for height, $x_2$, by giving it a slope of its own:
#
# <!-- show -->
# $$y = \beta_0 + \beta_1 x_1 + \beta_2 x_2 + \varepsilon$$
#
# <!-- pause -->
# <!-- show -->Each slope now says how the mean of $y$ differs with its own covariate when the other is **held constant**.<!-- /show --> The formula is `"y ~ x1 + x2"`, where `+` means "and also this covariate". It does not add the two columns together.
#
# ### The slope of height
#
# Fit one model of `Volume` on both `Girth` and `Height`, and give the estimated slope of `Height`, as one number. You may add lines of your own above the answer.

# %% tags=["solution"]
# trees_height_slope
my_fit = tk.lm("Volume ~ Girth + Height", data=trees)
my_slope = my_fit.coef["Height"]

# %% tags=["mistake"]
# height_alone: That is the slope with Height as the only covariate, where it also reflects
# tall trees being wide. Put both covariates in one formula.
my_slope = tk.lm("Volume ~ Height", data=trees).coef["Height"]

# %% tags=["mistake"]
# no_intercept: Your model has no intercept, which is what + 0 or - 1 does in a formula. Name only
# the two covariates, and the intercept is included for you.
my_slope = tk.lm("Volume ~ Girth + Height + 0", data=trees).coef["Height"]

# %% tags=["mistake"]
# standard_error: Right row, wrong column: that is the standard error. Read the Estimate column.
my_slope = tk.lm("Volume ~ Girth + Height", data=trees).coef_table["std_error"]["Height"]

# %% tags=["mistake"]
# girth_slope: Right model, wrong row: that is the slope of Girth.
my_slope = tk.lm("Volume ~ Girth + Height", data=trees).coef["Girth"]

# %% tags=["mistake"]
# interaction: A * between covariates adds their product as a further column. Join them with +.
my_slope = tk.lm("Volume ~ Girth * Height", data=trees).coef["Height"]

# %% tags=["mistake"]
# intercept: That is the intercept, which comes first in .coef. Ask for the slope by its name.
my_slope = my_fit.coef.iloc[0]

# %% [markdown] tags=["hint"]
# Copy the line that made `girth_only`, give the result a new name, and add the second covariate to the formula. Then take the slope from `.coef`.

# %% [markdown] tags=["explanation"]
# Among trees of the same diameter, each extra foot of height goes with 0.339<!-- my_slope --> ft³ more timber. With `Height` as the only covariate the slope is 1.543<!-- tk.lm("Volume ~ Height", trees).coef["Height"] -->, because tall trees also tend to be wide.

# %% [markdown]
# ### What a slope says
#
# <!-- slide -->
# <!-- show -->With `Height` in the model, the slope of `Girth` falls from 5.1<!-- girth_only.coef["Girth"] --> to 4.7<!-- my_fit.coef["Girth"] -->. Which sentence says what the new slope means?<!-- /show --> Answer with one letter, in quotes.

# %% [markdown] tags=["choice", "show"]
# trees_slope_meaning
#
# - [ ] Of any two trees, the one an inch wider holds 4.7<!-- my_fit.coef["Girth"] --> ft³ more, on average.
#   > nothing_held_constant: That describes the slope in the model with Girth alone. Wider trees
#   > also tend to be taller; what does this model do about that?
# - [x] Of two equally tall trees, the one an inch wider holds 4.7<!-- my_fit.coef["Girth"] --> ft³ more, on average.
# - [ ] As a tree grows an inch wider over the years, it gains 4.7<!-- my_fit.coef["Girth"] --> ft³, on average.
#   > growth: Each tree was measured once, so the data compare different trees and cannot follow
#   > one as it grows. A growing tree would also get taller.
# - [ ] Of two equally tall trees, the one an inch wider holds 4.7%<!-- my_fit.coef["Girth"] --> more, on average.
#   > percentage: A slope is in units of the response per unit of the covariate. Here that is
#   > cubic feet per inch, which is not a percentage.

# %% [markdown] tags=["hint"]
# In the model's equation, what must stay the same for the prediction to change by exactly the slope? And in what units is that change?

# %% [markdown] tags=["explanation"]
# Subtract the predictions for two trees of the same height, and the intercept and the height term cancel. Only the slope of `Girth` is left, in cubic feet. It compares different trees; nobody watched one grow.

# %% [markdown]
# We shall call the model with two covariates `both`. To predict, `.predict` puts a tree's measurements into the fitted equation. It takes a *dictionary*, which pairs names with values as `{"name": value}`, and `.item()` turns its result into a plain number. In `f"..."`, Python fills in the curly brackets, here to one decimal.

# %%
both = tk.lm("Volume ~ Girth + Height", data=trees)
volume = both.predict({"Girth": 12, "Height": 70}).item()
print(f"{volume:.1f} cubic feet")

# %% [markdown]
# ## A slope has units
#
# <!-- slide: A slope has units -->
# <!-- show -->The slope of height is far smaller than the slope of diameter. That does not make height unimportant, because a slope's size depends on its units.<!-- /show --> Measure the diameter in centimetres instead: `.assign` makes a copy of the table with an extra column.
# <!-- pause -->

# %% tags=["show-code"]
metric = trees.assign(Girth_cm=trees["Girth"] * 2.54)
in_cm = tk.lm("Volume ~ Girth_cm + Height", data=metric)
print(f"{both.coef['Girth']:.4f} per inch, {in_cm.coef['Girth_cm']:.4f} per centimetre")

# %% tags=["claim"]
assert both.coef["Height"] < both.coef["Girth"] / 10
assert np.allclose(in_cm.fitted, both.fitted)
assert np.allclose(in_cm.coef_table["t_value"], both.coef_table["t_value"])

# %% [markdown]
# A centimetre is a smaller step than an inch, so it goes with less timber. The fitted values, t values and p-values are unchanged.
#
# ### Height in metres
#
# A foot is 0.3048<!-- given --> metres. What would the slope of height be in `both` if height were measured in metres? Give one number, in cubic feet per metre. Reason it out, or refit.

# %% tags=["solution"]
# trees_slope_per_metre
my_per_metre = both.coef["Height"] / 0.3048

# %% tags=["mistake"]
# converted_like_a_height: The conversion has gone the wrong way. A metre is more than a foot, so
# one more metre must go with more timber than one more foot does.
my_per_metre = both.coef["Height"] * 0.3048

# %% tags=["mistake"]
# still_per_foot: That is still the slope per foot. If you refitted, check that the formula names
# your new column.
my_per_metre = both.coef["Height"]

# %% tags=["mistake"]
# height_alone: The units are right, but Girth has dropped out of the model. Keep it in.
my_per_metre = tk.lm("Volume ~ Height", data=trees).coef["Height"] / 0.3048

# %% tags=["mistake"]
# girth_slope: You converted the slope of Girth. Start from the slope of Height.
my_per_metre = both.coef["Girth"] / 0.3048

# %% tags=["mistake"]
# inches_factor: That is the slope divided by 2.54, which converts inches. Height is in feet, and a
# foot is 0.3048 metres.
my_per_metre = both.coef["Height"] / 2.54

# %% [markdown] tags=["hint"]
# How many feet taller is a tree that is one metre taller? Each of those feet is worth `both.coef["Height"]`.

# %% [markdown] tags=["explanation"]
# The slope is 1.113<!-- my_per_metre --> ft³ per metre. Multiplying a column by a number divides its slope by that number, so every prediction stays as it was.

# %% [markdown]
# ## The residual sum of squares
#
# <!-- slide: How were the coefficients chosen? -->
# How were the coefficients chosen? <!-- show -->Tree $i$ has a fitted value $\hat y_i$ ("y hat") and a residual $y_i - \hat y_i$.<!-- /show --> Square the residuals, so that positive and negative ones cannot cancel, and add them up ($\sum$) over all $n$ trees:
#
# <!-- show -->
# $$\text{RSS} = \sum_{i=1}^{n} (y_i - \hat y_i)^2$$
#
# <!-- pause -->
# <!-- show -->This is the **residual sum of squares**, and **least squares** chooses the coefficients that make it smallest.<!-- /show --> Here it is for `girth_only`. Arithmetic on a column is done to every row at once, and `**2` squares (`^` does not).

# %%
fitted = girth_only.coef["(Intercept)"] + girth_only.coef["Girth"] * trees["Girth"]
residuals = trees["Volume"] - fitted
print(f"RSS = {(residuals**2).sum():.1f}")

# %% [markdown]
# ### The RSS with both covariates
#
# A model keeps its own `.fitted` and `.residuals`. Compute the RSS of `both` by hand, from its residuals, as one number. Should it be above or below 524.3?

# %% tags=["solution"]
# trees_rss
my_rss = (both.residuals**2).sum()

# %% tags=["accept"]
# from_the_coefficients
my_rss = ((trees["Volume"] - (-57.99 + 4.71 * trees["Girth"] + 0.34 * trees["Height"])) ** 2).sum()

# %% tags=["mistake"]
# girth_only: That is the RSS of the model with Girth alone. Use the residuals of the model that
# also has Height.
my_rss = (girth_only.residuals**2).sum()

# %% tags=["mistake"]
# divided_by_n: That is the mean of the squared residuals. The RSS is their sum, so do not divide
# by the number of trees.
my_rss = (both.residuals**2).mean()

# %% tags=["mistake"]
# divided_by_df: That is the RSS divided by its degrees of freedom, which estimates the variance
# of the errors. Stop at the sum.
my_rss = (both.residuals**2).sum() / 28

# %% tags=["mistake"]
# explained: That is the sum of squares that the model explains. The RSS is what it leaves over:
# start from observed minus fitted.
my_rss = ((both.fitted - trees["Volume"].mean()) ** 2).sum()

# %% tags=["mistake"]
# absolute_values: You added up the sizes of the residuals. Square each one instead, with ** 2.
my_rss = both.residuals.abs().sum()

# %% tags=["mistake"]
# summed_first: That is zero, give or take rounding, because positive and negative residuals
# cancel. Square each one first, inside brackets, and then sum.
my_rss = both.residuals.sum() ** 2

# %% tags=["mistake"]
# read_off uses=.rss: That reads the model's own RSS. Work it out from the residuals instead.
my_rss = both.rss

# %% tags=["mistake"]
# residual_standard_error: That is the residual standard error. The RSS is the plain sum of the
# squared residuals, with no division and no square root.
my_rss = both.sigma

# %% [markdown] tags=["hint"]
# Start from `both.residuals`. Square first and sum afterwards; brackets set the order.

# %% [markdown] tags=["explanation"]
# The RSS is 421.92<!-- my_rss -->, so height accounts for about a fifth of what diameter left unexplained.

# %% tags=["claim"]
assert 0.18 < 1 - my_rss / girth_only.rss < 0.22

# %% [markdown]
# ## Does height matter?
#
# <!-- slide: Does height matter? -->
# Another sample of trees would have given another slope for height. <!-- show -->A **95% confidence interval** shows which true slopes are compatible with this sample.<!-- /show --> It reaches about two standard errors either side of the estimate.

# %% tags=["show"]
both.confint().round(3)

# %% [markdown]
# Among equally wide trees, the data are compatible with anything from 0.073 to 0.606 ft³ more timber for each foot of height. <!-- pause --><!-- show -->The size is uncertain, but the whole interval is above zero.<!-- /show --> ([Notebook 06](06_uncertainty.ipynb) builds it, and says what the 95% means.) Now read the `Height` row of the summary.
# <!-- slide: Now read the `Height` row -->

# %% tags=["show"]
both.summary()

# %% [markdown]
# Its p-value, 0.0145, is below 0.05<!-- given -->, so height earns a star and is called **significant at 5%**, even with diameter in the model. That is another way to say that the 95% interval leaves out zero.
#
# **Remember.** Read the interval first. It says how large a slope may be, and the p-value does not.

# %% tags=["claim"]
lower, upper = both.confint().loc["Height"]
assert lower > 0 and both.coef_table.loc["Height", "p_value"] < 0.05
assert round((upper - lower) / 2 / both.coef_table.loc["Height", "std_error"]) == 2

# %% [markdown]
# ## Can you beat least squares?
#
# <!-- slide: Will a slope for Height lower the RSS, and move Girth's slope? -->
# <!-- guide: plane -->
# With two covariates the model is a **plane**: a flat sheet, with one slope along diameter and another along height. Can you find a plane with a smaller RSS?
#
# 1. Move **Girth slope** until the RSS is as low as you can make it, then **Height slope**, and go back and forth.
# 2. Drag the picture to turn it, or press **Face Girth** and **Face Height**.
# 3. Press **Girth alone**, then **Least squares**. From there, nudge either slope.

# %% tags=["show"]
tk.explore.plane()

# %% [markdown] tags=["description"]
# *Explorer.* The trees are points in three dimensions, with diameter and height along the floor and volume upwards. A stick, the residual, joins each to a plane that starts level. Beside them, the RSS of your plane is compared with that of least squares.

# %% [markdown]
# <!-- slide: Least squares cannot be beaten -->
# You can match least squares, but never beat it. <!-- show -->**Girth alone** is a plane too, the one whose height slope is zero. Least squares could have chosen it, so what it did choose is at least as good.
#
# **Remember.** <!-- pause --><!-- show -->Adding a column can never raise the RSS, even a column of random numbers. A fall, by itself, proves nothing.

# %% [markdown]
# ## When covariates multiply
#
# <!-- slide: When covariates multiply
# A trunk is roughly a cylinder or a cone: -->
# Our model is **additive**: it adds a diameter term to a height term, so a foot of height is worth the same timber on a slender trunk as on a massive one. That cannot be right. A trunk is roughly a cylinder or a cone, whose volume is a *product*, for some constant $c$:
#
# <!-- show -->
# $$\text{volume} = c \times \text{diameter}^2 \times \text{height}$$
#
# <!-- pause -->
# <!-- show: Logs turn a product into a sum: -->
# Logs turn a product into a sum, $\log(ab) = \log a + \log b$, and bring a power down in front:
#
# <!-- show -->
# $$\log(\text{volume}) = \log c + 2 \log(\text{diameter}) + 1 \log(\text{height})$$
#
# <!-- pause -->
# <!-- show -->
# That is a linear model again, and the geometry predicts its slopes: 2 and 1.
#
# ### Fit the log model
#
# On either side of a formula's `~`, `log(x)` is the natural logarithm of the column `x`. Model the log of `Volume` on the logs of `Girth` and `Height`, and let least squares estimate the intercept and both slopes. Give the fitted model itself, as `tk.lm` returns it. The next two exercises use it.

# %% tags=["solution"]
# trees_log_model
my_log_fit = tk.lm("log(Volume) ~ log(Girth) + log(Height)", data=trees)

# %% tags=["accept"]
# base_ten: Base-ten logs give the same two slopes, but another intercept. The rest of the notebook
# uses natural logs, so change to log before you go on.
my_log_fit = tk.lm("log10(Volume) ~ log10(Girth) + log10(Height)", data=trees)

# %% tags=["mistake"]
# response_not_logged: The covariates are logged but the response is not. Logs must be taken on
# both sides of the equation.
my_log_fit = tk.lm("Volume ~ log(Girth) + log(Height)", data=trees)

# %% tags=["mistake"]
# covariates_not_logged: Only the response is logged. Each covariate needs its own log() too.
my_log_fit = tk.lm("log(Volume) ~ Girth + Height", data=trees)

# %% tags=["mistake"]
# log_of_sum: Inside log(), the + adds inches to feet and makes a single covariate. Log each
# covariate separately, and put the + between them.
my_log_fit = tk.lm("log(Volume) ~ log(Girth + Height)", data=trees)

# %% tags=["mistake"]
# height_not_logged: Height is not logged. Each covariate needs its own log().
my_log_fit = tk.lm("log(Volume) ~ log(Girth) + Height", data=trees)

# %% tags=["mistake"]
# girth_not_logged: Girth is not logged. Each covariate needs its own log().
my_log_fit = tk.lm("log(Volume) ~ Girth + log(Height)", data=trees)

# %% [markdown] tags=["hint"]
# Start from the formula of `both`, and count the logged columns in the equation. Is the response one of them?

# %% [markdown] tags=["explanation"]
# All three columns are logged. The model is still *linear*, because that word is about the coefficients: each multiplies one column, and the results are added.

# %% [markdown]
# Raising the number $e$ to a power undoes a natural log, and the slopes become exponents:
#
# $$\text{Volume} = e^{\beta_0} \times \text{Girth}^{\beta_1} \times \text{Height}^{\beta_2}$$
#
# So this model speaks in ratios. Of two equally tall trees, one that is 50%<!-- given --> wider has 1.5<!-- given --> times the diameter. Its predicted timber is multiplied by that ratio to the power $\beta_1$. If $\beta_1$ were 2, that would be 2.25<!-- 1.5**2 --> times, or 125%<!-- 100 * (1.5**2 - 1) --> more.
#
# ### Ten per cent wider
#
# Two trees are equally tall, and one has a diameter 10% greater. By what percentage is its volume greater, according to `my_log_fit`? Its $\beta_1$ is `.coef["log(Girth)"]`; write $a^b$ as `a**b`. Give one number, such as `12.3`<!-- given --> for 12.3%<!-- given -->.

# %% tags=["solution"]
# trees_percent_wider
my_percent = 100 * (1.1 ** my_log_fit.coef["log(Girth)"] - 1)

# %% tags=["accept"]
# linear_approximation: Multiplying the percentage by the slope is a good approximation for small
# changes. The exact figure, from 1.1 ** slope, is about one point higher.
my_percent = 10 * my_log_fit.coef["log(Girth)"]

# %% tags=["mistake"]
# factor: That is the factor by which the volume is multiplied. Turn it into a percentage
# increase: subtract 1, then multiply by 100.
my_percent = 1.1 ** my_log_fit.coef["log(Girth)"]

# %% tags=["mistake"]
# percent_of_original: That is the wider tree's volume as a percentage of the other's. How much
# more than 100% is it?
my_percent = 100 * 1.1 ** my_log_fit.coef["log(Girth)"]

# %% tags=["mistake"]
# height_exponent: That is for a tree that is 10% taller. Use the slope of log(Girth).
my_percent = 100 * (1.1 ** my_log_fit.coef["log(Height)"] - 1)

# %% tags=["mistake"]
# cylinder: That is what an exponent of exactly 2 gives, as for a cylinder. Use the slope that your
# model estimated, and keep three significant figures or more.
my_percent = (1.1**2 - 1) * 100

# %% tags=["mistake"]
# power_of_the_increase: You raised the increase itself to the power. Ten per cent greater means
# multiplied by 1.1, and that factor is what takes the power.
my_percent = 100 * 0.1 ** my_log_fit.coef["log(Girth)"]

# %% tags=["mistake"]
# times_the_slope: You multiplied 1.1 by the slope. The slope is an exponent, so use **.
my_percent = 100 * (1.1 * my_log_fit.coef["log(Girth)"] - 1)

# %% tags=["mistake"]
# exp_of_a_tenth: That adds 0.1 to the log of the diameter, which is a little more than 10% wider.
# Multiplying by 1.1 adds log(1.1).
my_percent = 100 * (np.exp(0.1 * my_log_fit.coef["log(Girth)"]) - 1)

# %% tags=["mistake"]
# the_exponent: That is the exponent itself. Raise the ratio of the two diameters to that power.
my_percent = my_log_fit.coef["log(Girth)"]

# %% [markdown] tags=["hint"]
# Ten per cent greater means multiplied by 1.1<!-- given -->. Follow the example above, with `my_log_fit.coef["log(Girth)"]` as the power. Then turn the factor into a percentage increase.

# %% [markdown] tags=["explanation"]
# The volume is 20.8%<!-- my_percent --> greater, whatever the size of the trees. The shortcut of multiplying 10% by the slope gives 19.8%<!-- 10 * my_log_fit.coef["log(Girth)"] -->; it gets better as the change gets smaller.

# %% [markdown]
# ### A tree still standing
#
# A tree is 15<!-- given --> inches in diameter and 80<!-- given --> feet tall. What volume does `my_log_fit` predict for it? Give `.predict` the measurements as they are, and undo the log of its result with `np.exp(...)`, which raises $e$ to a power. (`np` is numpy, Python's library for numbers.) Give one number, in cubic feet.

# %% tags=["solution"]
# trees_log_prediction
my_log_volume = my_log_fit.predict({"Girth": 15, "Height": 80}).item()
my_volume = np.exp(my_log_volume)

# %% tags=["accept"]
# from_the_coefficients
my_b0, my_b1, my_b2 = my_log_fit.coef
my_volume = np.exp(my_b0 + np.log(15**my_b1 * 80**my_b2))

# %% tags=["mistake"]
# still_logged: That is the log of the volume, which is what this model predicts. Undo the log to
# get cubic feet.
my_volume = my_log_fit.predict({"Girth": 15, "Height": 80}).item()

# %% tags=["mistake"]
# additive_model: That is the prediction of the model without logs. Use your log model.
my_volume = both.predict({"Girth": 15, "Height": 80}).item()

# %% tags=["mistake"]
# base_ten: log() is the natural logarithm, so it is undone by np.exp, not a power of ten.
my_volume = 10 ** my_log_fit.predict({"Girth": 15, "Height": 80}).item()

# %% tags=["mistake"]
# logged_twice: The measurements were logged twice. The formula takes their logs for you, so give
# predict the inches and feet as they are.
my_volume = np.exp(my_log_fit.predict({"Girth": np.log(15), "Height": np.log(80)}).item())

# %% tags=["mistake"]
# swapped: The measurements have changed places. Girth is the diameter.
my_volume = np.exp(my_log_fit.predict({"Girth": 80, "Height": 15}).item())

# %% tags=["mistake"]
# example_tree: That is the tree of the earlier example. Put in this tree's measurements.
my_volume = np.exp(my_log_fit.predict({"Girth": 12, "Height": 70}).item())

# %% tags=["mistake"]
# not_logged: By hand, the slopes multiply the logs of the measurements, not the measurements
# themselves.
my_volume = np.exp(my_log_fit.coef @ [1, 15, 80])

# %% [markdown] tags=["hint"]
# Copy the line that predicted from `both`. The formula takes the measurements' logs for you, and what comes back is whatever stands to the left of the `~`.

# %% [markdown] tags=["explanation"]
# The model predicts a log volume of 3.633<!-- my_log_volume -->, which is 37.82<!-- my_volume --> ft³. The additive model, `both`, says 39.77<!-- both.predict({"Girth": 15, "Height": 80}) -->.

# %% [markdown]
# Undoing the log estimates the **median** volume of such trees: if the errors on the log scale are symmetric, half hold more and half less. Their mean is higher, because `np.exp` stretches the high side more than the low, though here by only 0.3%<!-- 100 * (np.exp(my_log_fit.residuals).mean() - 1) -->.

# %% [markdown]
# ## A fair comparison
#
# <!-- slide: Was the geometry right? Look for 2 and 1 -->
# Here is the log model in full. Was the geometry right?

# %% tags=["show"]
logged = tk.lm("log(Volume) ~ log(Girth) + log(Height)", data=trees)
logged.summary()

# %% [markdown]
# The slopes, 1.98265 and 1.11712, are each within one standard error of the 2 and 1 that we expected. The data agree with the geometry, though they pin down height's exponent only loosely.
#
# <!-- slide: Does the log model fit better?
# Its RSS is in *log* units, so it cannot be compared as it stands. -->
# Does it fit better than `both`? Each model keeps its RSS as `.rss`, but this one's is in *log* units, so the two cannot be compared. Nor can their $R^2$, which are shares of the variation in different responses. <!-- show -->Turn the fitted values back into cubic feet, and take the residuals there.
# <!-- pause -->

# %% tags=["show"]
residuals_in_feet = trees["Volume"] - np.exp(logged.fitted)
print(f"logged, on the log scale: {logged.rss:.3f}")
print(f"logged, in cubic feet:    {(residuals_in_feet**2).sum():.1f}")
print(f"both, in cubic feet:      {both.rss:.2f}")

# %% [markdown]
# <!-- show -->On equal terms, the log model leaves less than half the RSS, with the same number of coefficients.<!-- /show --> [Notebook 03](03_residuals.ipynb) shows where the additive model goes wrong.

# %% tags=["claim"]
slopes = logged.coef_table.iloc[1:]
assert (abs(slopes["estimate"] - [2, 1]) < slopes["std_error"]).all()
assert slopes["std_error"]["log(Height)"] > 0.2
assert (residuals_in_feet**2).sum() < both.rss / 2

# %% [markdown]
# ## Where R² comes from (optional)
#
# <!-- slide: Where $R^2$ comes from -->
# <!-- show -->
# The crudest prediction is the mean, $\bar y$, for every tree. Its RSS is called the **total sum of squares**, and $R^2$ is the share of it that the model removes:
#
# <!-- show -->
# $$\text{TSS} = \sum_{i=1}^{n} (y_i - \bar y)^2, \qquad R^2 = 1 - \frac{\text{RSS}}{\text{TSS}}$$
#
# ### R² as a function
#
# `def` names a function and its inputs, the indented lines do the work, and `return` gives back the result. Finish this one so that it returns $R^2$. `y` and `fitted` are columns of equal length. The check tries it on other data, so use only those two.


# %% tags=["solution"]
# trees_r_squared
def my_r_squared(y, fitted):
    rss = ((y - fitted) ** 2).sum()
    tss = ((y - y.mean()) ** 2).sum()
    return 1 - rss / tss


# %% tags=["trials"]
import pandas as pd

# Least-squares fits with an intercept, on which every usual definition of R² agrees.
trials = [(pd.Series([1.0, 3.0, 4.0, 8.0]), pd.Series([2.0, 2.0, 6.0, 6.0]))]
trials += [(trees["Height"], tk.lm("Height ~ Girth", data=trees).fitted)]


# %% tags=["mistake"]
# not_centred: Your total sum of squares is measured from zero. Subtract the mean of y from each
# value before squaring.
def my_r_squared(y, fitted):
    return 1 - ((y - fitted) ** 2).sum() / (y**2).sum()


# %% tags=["mistake"]
# variance_for_total: You divided a sum of squares by a variance, which is an average. Use a sum
# above the line and a sum below it.
def my_r_squared(y, fitted):
    return 1 - ((y - fitted) ** 2).sum() / y.var()


# %% tags=["mistake"]
# fitted_for_total: Your total sum of squares uses the fitted values. It measures y itself from its
# mean.
def my_r_squared(y, fitted):
    return 1 - ((y - fitted) ** 2).sum() / ((fitted - y.mean()) ** 2).sum()


# %% tags=["mistake"]
# one_on_top: The 1 has gone above the line. Divide the RSS by the TSS first, and take that from 1.
def my_r_squared(y, fitted):
    return (1 - ((y - fitted) ** 2).sum()) / ((y - y.mean()) ** 2).sum()


# %% tags=["mistake"]
# upside_down: The fraction is upside down. The RSS goes above the line.
def my_r_squared(y, fitted):
    return 1 - ((y - y.mean()) ** 2).sum() / ((y - fitted) ** 2).sum()


# %% tags=["mistake"]
# trees_mean: Your total sum of squares is measured from the trees' mean volume. Use the mean of y.
def my_r_squared(y, fitted):
    return 1 - ((y - fitted) ** 2).sum() / ((y - trees["Volume"].mean()) ** 2).sum()


# %% [markdown] tags=["hint"]
# Work out the RSS and the TSS on two indented lines above the `return`; `y.mean()` is $\bar y$. To test it, compare `my_r_squared(trees["Volume"], both.fitted)` with `both.r_squared`.

# %% [markdown] tags=["explanation"]
# For `both` it gives 0.948<!-- my_r_squared(trees["Volume"], both.fitted) -->, as in the summary. The TSS does not depend on the covariates and the RSS cannot rise, so adding a column can never lower $R^2$. That is why there is an adjusted version.

# %% [markdown]
# ## In your own words
#
# A forester asks which of the three models she should use. Answer in three or four sentences, with one reason from the shape of a tree and one from the numbers.

# %% [markdown] tags=["written"]
# *Double-click here, press Enter, and write your answer.*

# %% [markdown] tags=["model-answer"]
# Use the log model. Diameter and height should multiply, and the fitted exponents, 1.98 and 1.12, are close to the 2 and 1 of a cylinder or cone. In cubic feet its RSS is 180.8, against 421.92 for the additive model and 524.3 for diameter alone. It rests on only 31<!-- len(trees) --> black cherry trees, so I would not trust it for other species, or for much larger or smaller trees.

# %% [markdown]
# ## Recap
#
# <!-- slide -->
# <!-- show -->
# - `tk.lm("y ~ x1 + x2", data=table)` fits a model; `.summary()` and `.confint()` report on it.
# - Each slope holds the other covariates constant, and its size depends on the units.
# - Least squares minimises the RSS, which cannot rise when a column is added.
# - Logs turn a product into a sum. Undoing them gives a median, in the original units.
#
# So far every covariate has been a number. Next: [02 · Categorical covariates](02_categorical_covariates.ipynb).
