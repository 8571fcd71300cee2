# %% [markdown]
# # 01 · Multiple regression
#
# To measure the timber in a tree you have to cut it down. Its diameter and height can be measured while it stands. How well can those two numbers, together, predict the third?
#
# **Goals.**
#
# - Fit a model with more than one covariate, and read its summary.
# - Say what a slope means when other covariates are in the model.
# - Compute the residual sum of squares, and see that least squares makes it as small as it can be.
# - Use logs to fit quantities that multiply.
#
# **Builds on.** [00 · Start here](00_start_here.ipynb), and fitting a straight line.
#
# **Time.** About 50 minutes.

# %%
import matplotlib.pyplot as plt
import numpy as np
import seaborn as sns

import teachkit as tk

sns.set_theme(style="whitegrid", palette="colorblind")

# %% [markdown]
# ## The trees
#
# The cell above loads numpy for arithmetic, matplotlib and seaborn for figures, and the course's helpers. Our data are measurements of felled black cherry trees, from Ryan, Joiner and Ryan's *Minitab Student Handbook* (1976<!-- given -->). They arrive as a pandas **DataFrame**, a table with named columns.

# %%
trees = tk.load("trees")
print(len(trees), "trees")
trees.head()

# %% [markdown]
# `Volume` is the timber in cubic feet (ft³) and `Height` is in feet. `Girth` is misnamed: it is the trunk's *diameter*, in inches, and not the distance round it.
#
# What we want to predict, `Volume`, is the **response**. What we predict it from are the **covariates**. Look before you fit: `plt.subplots` makes two panels, and `sns.scatterplot` draws one covariate in each.

# %%
figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.4), sharey=True, layout="constrained")
sns.scatterplot(trees, x="Girth", y="Volume", ax=left)
sns.scatterplot(trees, x="Height", y="Volume", ax=right)
left.set(xlabel="Girth: diameter (inches)", ylabel="Volume (ft³)")
right.set(xlabel="Height (ft)")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Two scatter plots of volume. Against diameter, on the left, the points rise in a narrow band that bends slightly upwards. Against height, on the right, they also rise, but fan out: tall trees may hold a little timber or a lot.

# %% [markdown]
# **Remember.** The response is what you predict, and the covariates are what you predict it from.

# %% [markdown]
# ## One covariate, and how to read a summary
#
# Start with diameter, which follows volume more closely. Simple regression says that volume $y$ is a straight line in diameter $x_1$, plus an error $\varepsilon$ for everything that the line leaves out:
#
# $$y = \beta_0 + \beta_1 x_1 + \varepsilon$$
#
# We describe this to `tk.lm` ("linear model") with a **formula**, `"Volume ~ Girth"`. Read the `~` as "is modelled by". A formula names only columns. You do not write the coefficients $\beta$ or the error, and the intercept $\beta_0$ is included for you.

# %%
girth_only = tk.lm("Volume ~ Girth", data=trees)
girth_only.summary()

# %% [markdown]
# That is a lot at once, so take it a piece at a time. Begin with the `Girth` row of the table.
#
# | Piece | Here | What it tells you |
# |:--|:--|:--|
# | Estimate | 5.0659 | The fitted slope: trees one inch wider hold about 5 ft³ more timber, on average. |
# | Std. Error | 0.2474 | How much that estimate would typically vary from one sample of trees to another. |
# | t value | 20.48 | The estimate divided by its standard error: how many standard errors it lies from zero. |
# | Pr(>\|t\|) | < 2e-16 | The **p-value**: the chance of a t at least this far from zero if the true slope were zero. |
#
# A p-value below 0.05 is called *significant at 5%*, and earns at least one star. This one is far below: `2e-16` is a computer's way of writing a 2 in the sixteenth decimal place.
#
# The `(Intercept)` row, -36.9435, is the line's value at a diameter of zero. No tree is anywhere near that, so a negative volume is no cause for alarm: the intercept only sets the line's level.
#
# The rest describes the fit as a whole. A **residual** is a tree's observed volume minus the volume that the model gives it.
#
# | Piece | Here | What it tells you |
# |:--|:--|:--|
# | Residuals | -8.065 to 9.587 | The smallest, the quartiles and the largest. We hope for rough symmetry about zero. |
# | Residual standard error | 4.252 | The size of a typical miss, in ft³. |
# | Degrees of freedom | 29 | The number of trees, 31<!-- girth_only.nobs -->, less the 2 coefficients estimated. |
# | Multiple R-squared | 0.9353 | $R^2$, the share of the variation in volume that the model accounts for. |
# | Adjusted R-squared | 0.9331 | The same, with a penalty for each covariate. |
# | F-statistic | 419.4 | A test of whether *all* the slopes could be zero. Its tiny p-value says that they hardly could. |
#
# To use an estimate in a calculation, take it from `.coef` by name. In `f"..."`, Python fills in whatever is in curly brackets, and `:.4f` rounds it to four decimals.

# %%
girth_slope = girth_only.coef["Girth"]
print(f"{girth_slope:.4f} cubic feet per inch")

# %% [markdown]
# **Remember.** In a summary, read each estimate with its standard error, then the size of a typical miss.

# %% [markdown]
# ## Two covariates
#
# Of two equally wide trees, the taller should hold more timber. **Multiple regression** makes room for height, $x_2$, by giving it a slope of its own:
#
# $$y = \beta_0 + \beta_1 x_1 + \beta_2 x_2 + \varepsilon$$
#
# In a formula, `+` means "and also this covariate", as in `"y ~ x1 + x2"`. It does not add the two columns together.
#
# ### The slope of height
#
# Fit one model of `Volume` on both `Girth` and `Height`. Give the estimated slope of `Height`, as one number. You may use several lines in the answer cell.

# %% tags=["solution"]
# trees_height_slope
my_fit = tk.lm("Volume ~ Girth + Height", data=trees)
my_slope = my_fit.coef["Height"]

# %% tags=["mistake"]
# height_alone: That is the slope with Height as the only covariate, where it also takes the
# credit for tall trees being wide. Put both covariates in one formula.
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

# %% [markdown] tags=["hint"]
# Copy the line that made `girth_only`, give the result a new name, and add the second covariate to the formula. Then take the slope from `.coef`.

# %% [markdown] tags=["explanation"]
# Among trees of the same diameter, each extra foot of height goes with 0.339<!-- my_slope --> ft³ more timber. With `Height` as the only covariate the slope is 1.543<!-- tk.lm("Volume ~ Height", trees).coef["Height"] -->, because tall trees also tend to be wide, and height then takes the credit for both.

# %% [markdown]
# Here is that model in full. We shall call it `both`.

# %%
both = tk.lm("Volume ~ Girth + Height", data=trees)
both.summary()

# %% [markdown]
# The fitted equation is
#
# $$\text{Volume} = -57.9877 + 4.7082 \times \text{Girth} + 0.3393 \times \text{Height}.$$
#
# Each slope now says how the response differs with its covariate **when the other is held constant**. That is a new question, so it has a new answer: the slope of `Girth` was 5.0659<!-- girth_slope --> and is now 4.7082. The typical miss has fallen from 4.252<!-- girth_only.sigma --> to 3.882 ft³, and $R^2$ has risen to 0.948.
#
# A prediction is just that equation with numbers put in. Try a tree 12 inches across and 70 feet tall. The first line unpacks the three estimates into three names.

# %%
b0, b1, b2 = both.coef
print(f"{b0 + b1 * 12 + b2 * 70:.2f} cubic feet")

# %% [markdown]
# `.predict` does the same sum. It takes a dictionary, which pairs each covariate's name with a value, and `.item()` takes the single number out of its result.

# %%
volume = both.predict({"Girth": 12, "Height": 70}).item()
print(f"{volume:.2f} cubic feet")

# %% [markdown]
# ### What a slope says
#
# In `both`, the slope of `Girth` is about 4.7. Which sentence says what that means? Answer with one letter, in quotes.

# %% [markdown] tags=["choice"]
# trees_slope_meaning
#
# - [ ] Of any two trees, the one an inch wider holds 4.7 ft³ more, on average.
#   > nothing_held_constant: That describes the slope in the model with Girth alone. Wider trees
#   > also tend to be taller; what does this model do about that?
# - [x] Of two equally tall trees, the one an inch wider holds 4.7 ft³ more, on average.
# - [ ] As a tree grows an inch wider over the years, it gains 4.7 ft³, on average.
#   > growth: Each tree was measured once, so the data compare different trees and cannot follow
#   > one as it grows. A growing tree would also get taller.
# - [ ] Of two equally tall trees, the one an inch wider holds 4.7% more, on average.
#   > percentage: A slope is in units of the response per unit of the covariate. Here that is
#   > cubic feet per inch, which is not a percentage.

# %% [markdown] tags=["hint"]
# In the fitted equation, what must stay the same for the prediction to change by exactly the slope? And in what units is that change?

# %% [markdown] tags=["explanation"]
# Subtract the predictions for two trees of the same height, and the intercept and the height term cancel. Only the slope of `Girth` is left, in cubic feet. It compares different trees; nobody watched one grow.

# %% [markdown]
# **Remember.** A slope in a multiple regression compares rows that differ in that covariate and agree in the others.

# %% [markdown]
# ## A small slope can still matter
#
# The slope of `Height`, 0.3393<!-- b2 -->, looks tiny beside that of `Girth`. Does height matter at all? The size of a slope cannot tell you, because it depends on the units. Watch what happens when we measure the diameter in centimetres. `.assign` makes a copy of the table with an extra column, and `.coef_table` is the table from the summary.

# %%
metric = trees.assign(Girth_cm=trees["Girth"] * 2.54)
tk.lm("Volume ~ Girth_cm + Height", data=metric).coef_table.round(4)

# %% [markdown]
# The trees are the same, yet the diameter's slope has shrunk from 4.7082<!-- b1 --> to 1.8536, since a centimetre is a smaller step than an inch. Its standard error has shrunk in proportion, so its t value and p-value have not moved. (A p-value shown as 0.0000 is tiny, not zero.)
#
# It is the t value and the p-value that tell you whether a slope can be told apart from zero. For `Height`, p = 0.0145, which is below 0.05<!-- given -->: height *is* significant at 5%, even with diameter in the model. Nor is its contribution small. The tallest tree is 24<!-- trees["Height"].max() - trees["Height"].min() --> feet taller than the shortest, which at equal diameters is worth about 8<!-- 24 * b2 --> ft³.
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

# %% [markdown] tags=["hint"]
# How many feet taller is a tree that is one metre taller? Each of those feet is worth `both.coef["Height"]`.

# %% [markdown] tags=["explanation"]
# The slope is 1.113<!-- my_per_metre --> ft³ per metre. Multiplying a column by a number divides its slope by that number, so every prediction stays as it was.

# %% [markdown]
# **Remember.** Changing a covariate's units changes its slope, but not its t value, its p-value or the fit.

# %% [markdown]
# ## The residual sum of squares
#
# What makes these coefficients the best ones? For tree $i$, the model gives a **fitted value** $\hat y_i$ and leaves a residual $y_i - \hat y_i$. Square the residuals, so that misses above and below cannot cancel, and add them up:
#
# $$\text{RSS} = \sum_{i=1}^{n} (y_i - \hat y_i)^2$$
#
# This is the **residual sum of squares**. The method of **least squares** chooses the coefficients that make it smallest.
#
# Here it is by hand for the model with `Girth` alone. Arithmetic on a column is done to every row at once, `** 2` squares (in Python, `^` does not) and `.sum()` adds up.

# %%
fitted = girth_only.coef["(Intercept)"] + girth_only.coef["Girth"] * trees["Girth"]
residuals = trees["Volume"] - fitted
print(f"RSS = {(residuals**2).sum():.1f}")

# %% [markdown]
# A model keeps its own `.fitted` and `.residuals`, so the first two lines can be skipped.

# %%
print(f"RSS = {(girth_only.residuals**2).sum():.1f}")

# %% [markdown]
# ### The RSS with both covariates
#
# Compute the residual sum of squares of `both` from its residuals, as one number. Before you run it, decide: will it be above or below 524.3?

# %% tags=["solution"]
# trees_rss
my_rss = (both.residuals**2).sum()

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

# %% [markdown] tags=["hint"]
# Start from `both.residuals`. Square first and sum afterwards; brackets set the order.

# %% [markdown] tags=["explanation"]
# The RSS is 421.92<!-- my_rss -->, so height accounts for about a fifth of what diameter left unexplained.

# %% [markdown]
# With one covariate the model is a line. With two it is a **plane**: a flat sheet, with one slope in the direction of diameter and another in the direction of height. Can you find a plane with a smaller RSS than least squares does? Decide, then try.
#
# 1. Each stick is a residual. Move **Girth slope** until the RSS of your plane is as low as you can make it. Then do the same with **Height slope**, and go back and forth. (**Intercept at centre** lifts the whole plane, and starts at its best value.)
# 2. Move **Viewing angle**, or press **Face Girth** and **Face Height**, to see the tilt from each side.
# 3. Press **Girth alone**, and then **Least squares**. From there, nudge any of the plane's three sliders.

# %%
tk.explore.plane()

# %% [markdown] tags=["description"]
# *Explorer.* The trees are points in three dimensions, with diameter and height along the floor and volume upwards. A stick joins each point to a plane, which starts level. Sliders set the plane's height at the centre of the data, its two slopes and the viewing angle. Two bars compare the RSS of your plane with that of least squares; yours starts far taller, and shrinks as the plane tilts into the points.

# %% [markdown]
# You can match least squares, but never beat it: every nudge from there raises the RSS. Each model keeps its own minimum as `.rss`.

# %%
print(f"Girth alone:      {girth_only.rss:.1f}")
print(f"Girth and Height: {both.rss:.2f}")

# %% [markdown]
# The fall from 524.3 to 421.92 is less of a triumph than it seems. **Girth alone** was itself a plane, the one with a height slope of zero. Least squares could have chosen it, so whatever it chose instead is at least as good. The same holds for any new column, even one of random numbers. To judge whether the fall is more than luck, look at the new column's p-value.
#
# **Remember.** Least squares minimises the RSS, and adding a column can never make that minimum rise.

# %% [markdown]
# ## When covariates multiply
#
# Our model *adds* a diameter term to a height term. It claims that an extra foot of height brings the same timber on a slender trunk as on a massive one, which cannot be right. A trunk is roughly a cylinder, or a cone, and for either shape the volume is a *product*:
#
# $$\text{Volume} = c \times \text{diameter}^2 \times \text{height}$$
#
# The constant $c$ depends on the shape and the units. Logs turn a product into a sum, and bring a power down in front, so
#
# $$\log(\text{Volume}) = \log c + 2 \log(\text{diameter}) + 1 \log(\text{height}).$$
#
# That is a linear model again, with logged columns for its response and covariates. The geometry even predicts its slopes: 2 and 1.
#
# ### Fit the log model
#
# Inside a formula, `log(Girth)` stands for the natural logarithm of that column. Fit the model in the last equation, using the table's column names. Leave out $\log c$, the 2 and the 1: they are the intercept and the slopes, which least squares will estimate. Give the fitted model itself, as `tk.lm` returns it.

# %% tags=["solution"]
# trees_log_model
my_log_fit = tk.lm("log(Volume) ~ log(Girth) + log(Height)", data=trees)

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
# log_of_product: One log of the product forces diameter and height to share one exponent. Give
# each its own log(), so that each gets its own coefficient.
my_log_fit = tk.lm("log(Volume) ~ log(Girth * Height)", data=trees)

# %% tags=["mistake"]
# interaction: A * between covariates adds their product as a further column. The logs have
# already turned multiplying into adding, so use +.
my_log_fit = tk.lm("log(Volume) ~ log(Girth) * log(Height)", data=trees)

# %% tags=["accept"]
# base_ten: Base-ten logs give the same two slopes. The rest of the notebook uses natural logs, so
# its intercept will differ from yours.
my_log_fit = tk.lm("log10(Volume) ~ log10(Girth) + log10(Height)", data=trees)

# %% [markdown] tags=["hint"]
# Start from the formula of `both`, and count the logged columns in the equation. Is the response one of them?

# %% [markdown] tags=["explanation"]
# All three columns are logged. The model is still *linear*, because that word is about the coefficients: each multiplies one column, and the results are added.

# %% [markdown]
# Here is the log model in full. Are its slopes 2 and 1?

# %%
logged = tk.lm("log(Volume) ~ log(Girth) + log(Height)", data=trees)
logged.summary()

# %% [markdown]
# They are 1.98265 and 1.11712, each less than one standard error from what the geometry predicted. Undo the logs and the slopes become exponents:
#
# $$\text{Volume} = e^{-6.63162} \times \text{Girth}^{1.98265} \times \text{Height}^{1.11712}$$
#
# So this model speaks in ratios. Of two equally tall trees, one with twice the diameter of the other is predicted to hold $2^{1.98265}$ times the timber, which is 3.95<!-- 2 ** logged.coef["log(Girth)"] --> times.
#
# ### Ten per cent wider
#
# Two trees are equally tall, and one has a diameter 10% greater. According to `logged`, by what percentage is its volume greater? Python writes $a^b$ as `a**b`. Give one number, such as `5.5` for 5.5%<!-- given -->.

# %% tags=["solution"]
# trees_percent_wider
my_percent = 100 * (1.1 ** logged.coef["log(Girth)"] - 1)

# %% tags=["accept"]
# linear_approximation: Multiplying the percentage by the slope is a good approximation for small
# changes. The exact figure, from 1.1 ** slope, is about one point higher.
my_percent = 10 * logged.coef["log(Girth)"]

# %% tags=["mistake"]
# factor: That is the factor by which the volume is multiplied. Turn it into a percentage
# increase: subtract 1, then multiply by 100.
my_percent = 1.1 ** logged.coef["log(Girth)"]

# %% tags=["mistake"]
# fraction: That is the increase as a fraction. Multiply by 100 for a percentage.
my_percent = 1.1 ** logged.coef["log(Girth)"] - 1

# %% tags=["mistake"]
# percent_of_original: That is the wider tree's volume as a percentage of the other's. How much
# more than 100% is it?
my_percent = 100 * 1.1 ** logged.coef["log(Girth)"]

# %% tags=["mistake"]
# height_exponent: That is for a tree that is 10% taller. Use the slope of log(Girth).
my_percent = 100 * (1.1 ** logged.coef["log(Height)"] - 1)

# %% tags=["mistake"]
# cylinder: That is what an exponent of exactly 2 gives, as for a cylinder. Use the slope that
# logged estimated, and keep a decimal in your answer.
my_percent = (1.1**2 - 1) * 100

# %% [markdown] tags=["hint"]
# Ten per cent greater means multiplied by 1.1<!-- given -->. Follow the example of doubling, with `logged.coef["log(Girth)"]` as the power. Then turn the factor into a percentage increase.

# %% [markdown] tags=["explanation"]
# The volume is 20.8%<!-- my_percent --> greater, whatever the size of the trees. The shortcut of multiplying 10% by the slope gives 19.8%<!-- 10 * logged.coef["log(Girth)"] -->; it gets better as the change gets smaller.

# %% [markdown]
# ### A tree still standing
#
# A tree is 15<!-- given --> inches in diameter and 80<!-- given --> feet tall. What volume does `logged` predict for it? Give one number, in cubic feet. You will want `np.exp`, which undoes a natural log.

# %% tags=["solution"]
# trees_log_prediction
my_log_volume = logged.predict({"Girth": 15, "Height": 80}).item()
my_volume = np.exp(my_log_volume)

# %% tags=["mistake"]
# still_logged: That is the log of the volume, which is what this model predicts. Undo the log to
# get cubic feet.
my_volume = logged.predict({"Girth": 15, "Height": 80}).item()

# %% tags=["mistake"]
# additive_model: That is the prediction of the model without logs. Use the one called logged.
my_volume = both.predict({"Girth": 15, "Height": 80}).item()

# %% tags=["mistake"]
# base_ten: log() is the natural logarithm, so it is undone by np.exp, not a power of ten.
my_volume = 10 ** logged.predict({"Girth": 15, "Height": 80}).item()

# %% tags=["accept"]
# from_the_coefficients
my_b0, my_b1, my_b2 = logged.coef
my_volume = np.exp(my_b0 + np.log(15**my_b1 * 80**my_b2))

# %% [markdown] tags=["hint"]
# Give `logged.predict` the measurements as they are, since the formula takes their logs for you. What comes back is whatever stands to the left of the `~`.

# %% [markdown] tags=["explanation"]
# The model predicts a log volume of 3.633<!-- my_log_volume -->, which is 37.82<!-- my_volume --> ft³. The additive model, `both`, says 39.77<!-- both.predict({"Girth": 15, "Height": 80}) -->.

# %% [markdown]
# **Remember.** When covariates multiply, take logs: the product becomes a sum, and the slopes are its exponents.

# %% [markdown]
# ## A fair comparison
#
# Is the log model really better? Its RSS looks spectacular.

# %%
print(f"RSS on the log scale: {logged.rss:.3f}")

# %% [markdown]
# But 0.185 adds up squared misses in *log* volume, while 421.92<!-- both.rss --> adds up squared misses in cubic feet. They cannot be compared, and nor can the two models' $R^2$ or residual standard errors. First turn the log model's fitted values back into cubic feet.

# %%
log_misses = trees["Volume"] - np.exp(logged.fitted)
print(f"RSS back in cubic feet: {(log_misses**2).sum():.1f}")

# %% [markdown]
# On equal terms it is 180.8 against 421.92<!-- both.rss -->: less than half, with the same number of coefficients. Plotting each model's misses shows where the gain comes from.

# %%
figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.4), sharey=True, layout="constrained")
sns.scatterplot(x=trees["Girth"], y=both.residuals, ax=left)
sns.scatterplot(x=trees["Girth"], y=log_misses, ax=right)
for panel, title in [(left, "Additive model"), (right, "Log model")]:
    panel.axhline(0, color="grey")
    panel.set(title=title, xlabel="Girth: diameter (inches)", ylabel="Observed − fitted (ft³)")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Each model's misses against diameter, on the same scale. The additive model's form a U: above zero for the thinnest trees, mostly below for the middling ones, and far above for the widest. The log model's scatter about zero with no curve, and are smallest for the thin trees.

# %% [markdown]
# The U is what you get by pressing a flat plane against a curved surface. The log model has the right shape, so the pattern goes.
#
# **Remember.** Compare sums of squares only when they are in the same units.

# %% [markdown]
# ## Where the summary's last lines come from (optional)
#
# The figures at the foot of a summary are all built from the RSS. With $n$ rows and $p$ coefficients, the residual standard error is $\sqrt{\text{RSS} / (n - p)}$. Here it is by hand, and as the model keeps it.

# %%
n, p = len(trees), len(both.coef)
print(f"By hand: {np.sqrt(both.rss / (n - p)):.3f}")
print(f"Model:   {both.sigma:.3f}")


# %% [markdown]
# $R^2$ compares the model with the crudest prediction there is, the mean $\bar y$ for every tree. The RSS of that prediction is called the **total sum of squares**:
#
# $$\text{TSS} = \sum_{i=1}^{n} (y_i - \bar y)^2, \qquad R^2 = 1 - \frac{\text{RSS}}{\text{TSS}}$$
#
# ### R² as a function
#
# `def` names a function and its inputs, or *arguments*; the indented lines do the work, and `return` says what it gives back. Finish this one so that it returns $R^2$, one number. `y` and `fitted` are columns of equal length. The checker will try it on data that you have not seen, so use only those two arguments.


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
# unexplained_share: That is the share of the variation that the model leaves unexplained. R² is
# the rest.
def my_r_squared(y, fitted):
    return ((y - fitted) ** 2).sum() / ((y - y.mean()) ** 2).sum()


# %% tags=["mistake"]
# not_centred: Your total sum of squares is measured from zero. Subtract the mean of y from each
# value before squaring.
def my_r_squared(y, fitted):
    return 1 - ((y - fitted) ** 2).sum() / (y**2).sum()


# %% tags=["mistake"]
# correlation: That is R, the correlation between observed and fitted values. Square it.
def my_r_squared(y, fitted):
    return y.corr(fitted)


# %% tags=["mistake"]
# variance_for_total: You divided a sum of squares by a variance, which is an average. Use a sum
# above the line and a sum below it.
def my_r_squared(y, fitted):
    return 1 - ((y - fitted) ** 2).sum() / y.var()


# %% [markdown] tags=["hint"]
# Work out the RSS and the TSS on two indented lines above the `return`; `y.mean()` is $\bar y$. To test it, compare `my_r_squared(trees["Volume"], both.fitted)` with `both.r_squared`.

# %% [markdown] tags=["explanation"]
# For `both` it gives 0.948<!-- my_r_squared(trees["Volume"], both.fitted) -->, as in the summary. The TSS does not depend on the covariates and the RSS cannot rise, so adding a column can never lower $R^2$. That is why there is an adjusted version.

# %% [markdown]
# **Remember.** $R^2$ is the share of the total sum of squares that the model removes.

# %% [markdown]
# ## In your own words
#
# A forester asks which of the three models she should use, and why. Answer in three or four sentences, with one reason from the shape of a tree and one from the numbers. Nothing marks prose, so compare yours with the model answer.

# %% [markdown] tags=["written"]
# *Double-click here and write your answer.*

# %% [markdown] tags=["model-answer"]
# Use the log model. A trunk's volume is its cross-section times its height, so diameter and height should multiply, and the fitted exponents, 1.98 and 1.12, are close to the 2 and 1 of a cylinder or cone. Measured in cubic feet, its RSS is 180.8, against 421.92 for the additive model and 524.3 for diameter alone. It was fitted to only 31 black cherry trees, so I would not trust it for other species, or for trees much larger or smaller than these.

# %% [markdown]
# ## Recap
#
# - `tk.lm("y ~ x1 + x2", data=table)` fits $y = \beta_0 + \beta_1 x_1 + \beta_2 x_2 + \varepsilon$, and `.summary()` reports on it.
# - Each slope holds the other covariates constant. Its size depends on the units; its p-value does not.
# - Least squares minimises the RSS, which cannot rise when a column is added.
# - Logs turn a product into a sum. Go back to the original units before comparing models.
#
# So far every covariate has been a number. Next: [02 · Categorical covariates](02_categorical_covariates.ipynb).
