# %% [markdown]
# # 12 · Coming from R
#
# If you know `lm`, you already know most of this course's Python: the formulas, the coefficient names and the summary are R's. This notebook is a phrase book for the rest. Each `# R:` comment is a line of R, and the Python under it does the same job. You do not need R to run it. If you have never used R and do not need to read it, you can go straight to [14 · Beyond teachkit](14_beyond_teachkit.ipynb).
#
# **Goals.**
#
# - Translate the course's work between R and Python.
# - Avoid the traps where R habits give a wrong answer in Python without an error.
# - Know where teachkit differs from R on purpose.
#
# **Builds on.** Some R, and [00 · Start here](00_start_here.ipynb). The statistics is explained in the notebooks that each section links to. A few terms, such as BIC, GVIF and polynomial contrasts, are here only for those who know them from R.
#
# **Time.** About 55 minutes, or look up just the section you need.

# %%
# R: library(ggplot2); library(dplyr)
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from scipy import stats

import teachkit as tk

sns.set_theme(style="whitegrid", palette="colorblind")

# %% [markdown]
# ## Fitting a model
#
# This section goes with [notebook 01](01_multiple_regression.ipynb). `import` is like `library`, except that each function keeps its package's prefix: `np.` for vectors and matrices, `pd.` for data frames, `plt.` and `sns.` for figures, and `tk.` for models. Assignment is `=`, and a dot means "belonging to", so `head(trees)` becomes `trees.head()`.
#
# The formula is the same, but goes in quotes.

# %%
# R: data(trees)
trees = tk.load("trees")
# R: fit <- lm(Volume ~ Girth + Height, data = trees)
fit = tk.lm("Volume ~ Girth + Height", data=trees)
# R: summary(fit)
fit.summary()

# %% [markdown]
# R's extractor functions become attributes of the model. A cell shows only its last value, so we `print` the others; `f"{value:.2f}"` is like `sprintf("%.2f", value)`.

# %%
# R: coef(fit)["Height"]
print(f"{fit.coef['Height']:.4f}")
# R: max(residuals(fit))
print(f"{fit.residuals.max():.3f}")
# R: sigma(fit); summary(fit)$r.squared
print(f"{fit.sigma:.3f}  {fit.r_squared:.3f}")
# R: nobs(fit); df.residual(fit)
print(fit.nobs, fit.df_residual)
# R: head(fitted(fit), 3)
print(fit.fitted.head(3).round(2).tolist())
# R: coef(summary(fit))
fit.coef_table.round(4)

# %% [markdown]
# Functions inside a formula keep their R names. Outside one, they come from numpy. New data can be a dictionary, Python's named list.

# %%
# R: logged <- lm(log(Volume) ~ sqrt(Girth) + Height, data = trees)
logged = tk.lm("log(Volume) ~ sqrt(Girth) + Height", data=trees)
# R: deviance(logged)
print(f"{logged.rss:.4f}")
# R: exp(predict(logged, data.frame(Girth = 12, Height = 70)))
np.exp(logged.predict({"Girth": 12, "Height": 70})).round(2)

# %% [markdown]
# ## Data frames and factors
#
# This section goes with [notebook 02](02_categorical_covariates.ipynb). `table$name` becomes `table["name"]`.

# %%
# R: birthwt <- MASS::birthwt
birthwt = tk.load("birthwt")
# R: dim(birthwt)
print(birthwt.shape)
# R: summary(birthwt$bwt)
print(birthwt["bwt"].describe().round().to_dict())

# %% [markdown]
# `rename` is written old to new, the reverse of dplyr's order, and `assign` is `mutate`. A factor is a `Categorical`. A column of plain text also works in a formula, with its levels in alphabetical order as in R.
#
# A chain of methods reads like a pipe.

# %%
# R: births <- rename(birthwt, bwt_grams = bwt, mother_age = age, mother_smokes = smoke)
births = birthwt.rename(columns={"bwt": "bwt_grams", "age": "mother_age", "smoke": "mother_smokes"})
# R: births <- mutate(births, mother_smokes = ifelse(mother_smokes == 1, "Yes", "No"))
births = births.assign(mother_smokes=births["mother_smokes"].map({0: "No", 1: "Yes"}))
# R: births$race <- factor(births$race, levels = 1:3, labels = c("white", "black", "other"))
race = births["race"].map({1: "white", 2: "black", 3: "other"})
births["race"] = pd.Categorical(race, categories=["white", "black", "other"])
# R: table(births$race)
print(births["race"].value_counts(sort=False).to_dict())
# R: births |> group_by(mother_smokes) |> summarise(mean(mother_age))
print(births.groupby("mother_smokes")["mother_age"].mean().round(1).to_dict())
# R: births |> filter(mother_age > 35) |> select(mother_age, bwt_grams) |> arrange(bwt_grams)
births[births["mother_age"] > 35][["mother_age", "bwt_grams"]].sort_values("bwt_grams")

# %% [markdown]
# Dummies, their names and the reference level are as in R.

# %%
# R: smoking <- lm(bwt_grams ~ mother_smokes, data = births)
smoking = tk.lm("bwt_grams ~ mother_smokes", data=births)
# R: coef(lm(mother_age ~ relevel(race, ref = "black"), data = births))
print(tk.lm("mother_age ~ relevel(race, ref='black')", data=births).coef.round(1).tolist())
# R: head(model.matrix(~ race, births)[, -1], 3)
tk.dummy_code(births["race"]).head(3)

# %% [markdown]
# seaborn plays the part of ggplot2. Each geom is a function, the aesthetics are its arguments, and `ax=` says which panel to draw in.

# %%
figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.5), sharey=True, layout="constrained")
# R: ggplot(births, aes(mother_smokes, bwt_grams)) + geom_boxplot() +
# R:   labs(x = "Mother smoked", y = "Birth weight (g)")
sns.boxplot(births, x="mother_smokes", y="bwt_grams", width=0.5, ax=left)
left.set(xlabel="Mother smoked", ylabel="Birth weight (g)")
# R: ggplot(births, aes(mother_age, bwt_grams, colour = mother_smokes, shape = mother_smokes)) +
# R:   geom_point() + labs(x = "Mother's age (years)")
sns.scatterplot(
    births, x="mother_age", y="bwt_grams", hue="mother_smokes", style="mother_smokes", ax=right
)
right.set(xlabel="Mother's age (years)")
right.legend(title="Smoked", loc="lower right")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* On the left, box plots of birth weight, with the smokers' box a little lower than the non-smokers'. On the right, birth weight against mother's age, with circles for non-smokers and crosses for smokers mingled in one wide cloud.

# %% [markdown]
# ## Residuals
#
# This section goes with [notebook 03](03_residuals.ipynb). One table holds the results of four R functions.

# %%
# R: quantile(residuals(smoking))
print(smoking.residuals.quantile([0, 0.25, 0.5, 0.75, 1]).round(1).tolist())
# R: max(qqnorm(residuals(fit), plot.it = FALSE)$x)
print(f"{tk.qq_points(fit.residuals)['theoretical'].max():.3f}")
# R: head(cbind(hatvalues(fit), rstandard(fit), rstudent(fit), cooks.distance(fit)), 2)
fit.influence().head(2).round(3)

# %% [markdown]
# R labels those two trees 1 and 2; pandas counts from 0. In the histogram below the bars differ a little from ggplot2's, because the two libraries put the edges of the bins in different places.

# %%
figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.5), layout="constrained")
# R: ggplot(NULL, aes(residuals(smoking))) + geom_histogram(bins = 10)
sns.histplot(smoking.residuals, bins=10, ax=left)
left.set(xlabel="Residual (g)")
# R: plot(smoking, which = 2)
tk.qq_plot(smoking, ax=right)
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* On the left, a histogram of the smoking model's residuals, with one hump near zero. On the right, their normal Q-Q plot: the points follow the dashed line until they drop below it at the upper end, and the three most extreme rows are labelled.

# %% [markdown]
# The diagnostic plots keep R's numbers. Leave out `which` for R's usual four.

# %%
# R: plot(fit, which = c(1, 5))
tk.plot_diagnostics(fit, which=(1, 5))

# %% [markdown] tags=["description"]
# *Figure.* Two diagnostic plots of the additive trees model. Residuals against fitted values form a U. In residuals against leverage, the largest tree stands alone at the top right.

# %% [markdown]
# ## Simulation and gradient descent
#
# This section goes with [notebook 04](04_gradient_descent.ipynb). numpy's generators give different numbers from R's, even with the same seed. `tk.RRandom` gives R's own, so that a simulation can be repeated digit for digit. Base R has no counterpart of `tk.gradient_descent`, so the loop is written out.

# %%
# R: set.seed(42)
rng = tk.RRandom(42)
# R: x <- runif(1000, -2, 2)
x = rng.runif(1000, -2, 2)
# R: y <- 4 - x + rnorm(1000, sd = 0.5)
y = 4 - x + rng.rnorm(1000, sd=0.5)
# R: X <- cbind(1, x)
X = np.column_stack([np.ones(1000), x])
# R: head(y, 3)
print(y[:3].round(4))


# %% [markdown]
# Indentation takes the place of braces, and a function gives back only what it is told to `return`. `%*%` is `@`, and `t(X)` is `X.T`.
#
# The largest eigenvalue gives the limit on the learning rate. R lists eigenvalues largest first and `eigvalsh` smallest first, so ask for the maximum.


# %%
# R: largest_residual <- function(X, y, beta) max(abs(y - X %*% beta))
def largest_residual(X, y, beta):
    return np.max(np.abs(y - X @ beta))


# R: beta <- c(0, 0)
beta = np.zeros(2)
# R: for (itr in 1:100) beta <- beta - 0.2 * t(X) %*% (X %*% beta - y) / length(y)
for _ in range(100):
    beta = beta - 0.2 * X.T @ (X @ beta - y) / len(y)
# R: c(largest_residual(X, y, beta), beta)
print(f"{largest_residual(X, y, beta):.4f}", beta.round(6))
# R: lm.fit(X, y)$coefficients
print(tk.ols(X, y).coef.round(6).tolist())
# R: 2 / max(eigen(crossprod(X) / length(y))$values)
print(f"{2 / np.linalg.eigvalsh(X.T @ X / len(y)).max():.4f}")

# %% [markdown]
# ## The matrix form
#
# This section goes with [notebook 05](05_matrix_form.ipynb). R's `NA` is shown as `NaN`, and `tk.lm` drops incomplete rows just as `lm` does. For R's `View(penguins)`, run `tk.browse(penguins)`.

# %%
# R: penguins <- as.data.frame(palmerpenguins::penguins)
penguins = tk.load("penguins")
# R: sum(is.na(penguins$sex))
print(penguins["sex"].isna().sum())
# R: complete <- na.omit(penguins)
complete = penguins.dropna()
# R: formula <- body_mass_g ~ flipper_length_mm + species + sex
formula = "body_mass_g ~ flipper_length_mm + species + sex"
# R: mass <- lm(formula, data = penguins); coef(mass)
mass = tk.lm(formula, data=penguins)
mass.coef.round(6)

# %% [markdown]
# The normal equations give the same coefficients. As in R, `+ 0` or `- 1` removes the intercept.
#
# In a prediction, R's `lwr` and `upr` are spelt out. Use `interval="confidence"` for the mean.

# %%
# R: design <- model.matrix(formula, complete)
design = tk.model_matrix(formula, complete)
# R: dim(design); qr(design)$rank
print(design.shape, np.linalg.matrix_rank(design))
# R: solve(t(design) %*% design, t(design) %*% complete$body_mass_g)
print(np.linalg.solve(design.T @ design, design.T @ complete["body_mass_g"]).round(2).tolist())
# R: summary(lm(update(formula, . ~ . + 0), data = penguins))$r.squared
print(f"{tk.lm(formula + ' + 0', data=penguins).r_squared:.3f}")
# R: bird <- data.frame(flipper_length_mm = 215, species = "Gentoo", sex = "female")
bird = {"flipper_length_mm": 215, "species": "Gentoo", "sex": "female"}
# R: predict(mass, bird, interval = "prediction")
mass.predict(bird, interval="prediction").round(3)

# %% [markdown]
# ## Intervals and the bootstrap
#
# This section goes with [notebook 06](06_uncertainty.ipynb). R's `qt`, `pt` and their relatives are in `scipy.stats`. `sample` draws the same rows as R's does, but give it `range(n)`, since positions start at 0.

# %%
# R: confint(fit)["Height", ]
print(fit.confint().loc["Height"].round(3).tolist())
# R: qt(0.975, df.residual(fit)); sqrt(vcov(fit)["Height", "Height"])
print(f"{stats.t.ppf(0.975, fit.df_residual):.3f}  {fit.vcov.loc['Height', 'Height'] ** 0.5:.3f}")
# R: set.seed(1); resample <- trees[sample(31, replace = TRUE), ]
resample = trees.iloc[tk.RRandom(1).sample(range(31), replace=True)]
# R: coef(update(fit, data = resample))["Height"]
print(f"{tk.lm(fit.formula, data=resample).coef['Height']:.3f}")

# %% [markdown]
# The R line below draws only the points and the line; to add the bands it would need a grid, `predict` and `matlines`.

# %%
# R: line <- lm(Volume ~ Girth, data = trees); plot(Volume ~ Girth, trees); abline(line)
tk.plot_fit(tk.lm("Volume ~ Girth", data=trees))
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Volume against diameter, with the fitted line. A narrow band for the mean lies inside a wide band for one tree.

# %% [markdown]
# ## Holding other things constant
#
# This section goes with [notebook 07](07_holding_constant.ipynb). A partial slope is the slope between two sets of residuals. A formula here sees only the table that it is given, so vectors go in through a dictionary.
#
# `tk.vif` gives the three columns that the car package calls `GVIF`, `Df` and `GVIF^(1/(2*Df))`.

# %%
# R: measured <- tidyr::drop_na(penguins, body_mass_g)
measured = penguins.dropna(subset=["body_mass_g"])
# R: mass_left <- residuals(lm(body_mass_g ~ flipper_length_mm, data = measured))
mass_left = tk.lm("body_mass_g ~ flipper_length_mm", data=measured).residuals
# R: depth_left <- residuals(lm(bill_depth_mm ~ flipper_length_mm, data = measured))
depth_left = tk.lm("bill_depth_mm ~ flipper_length_mm", data=measured).residuals
# R: coef(lm(mass_left ~ depth_left))[2]
partial = tk.lm("mass_left ~ depth_left", data={"mass_left": mass_left, "depth_left": depth_left})
print(f"{partial.coef['depth_left']:.3f}")
# R: cor(measured$bill_depth_mm, measured$flipper_length_mm)
print(f"{measured['bill_depth_mm'].corr(measured['flipper_length_mm']):.3f}")
# R: car::vif(mass)
tk.vif(mass).round(3)

# %% [markdown]
# ## Comparing models
#
# This section goes with [notebook 08](08_comparing_models.ipynb). The operators `*`, `:`, `^` and `.`, and the functions `I`, `poly` and `factor`, all mean what they do in an R formula. `tk.anova` tests one model against another, or one model's terms in turn. With `type=2` it tests each term after all the others, except the interactions that contain it. There is no `update`, but a formula is text, so `fit.formula + " - Height"` does its job.

# %%
# R: crossed <- lm(bwt_grams ~ mother_smokes * mother_age, data = births)
crossed = tk.lm("bwt_grams ~ mother_smokes * mother_age", data=births)
# R: anova(crossed)
print(tk.anova(crossed)["f_value"].round(3).dropna().tolist())
# R: car::Anova(crossed)
print(tk.anova(crossed, type=2)["f_value"].round(3).dropna().tolist())
# R: curved <- lm(bwt_grams ~ mother_smokes + poly(mother_age, 2), data = births)
curved = tk.lm("bwt_grams ~ mother_smokes + poly(mother_age, 2)", data=births)
# R: anova(smoking, curved)
tk.anova(smoking, curved).round({"rss": 2, "sum_sq": 2, "f_value": 3, "p_value": 6})

# %% [markdown]
# AIC and BIC follow R's definitions, which count the error variance as a parameter. The last line is the root mean square of the leave-one-out errors.

# %%
# R: summary(fit)$adj.r.squared; AIC(fit); BIC(fit)
print(f"{fit.adj_r_squared:.4f}  {fit.aic:.2f}  {fit.bic:.2f}")
# R: sqrt(mean((residuals(fit) / (1 - hatvalues(fit)))^2))
print(f"{np.sqrt(np.mean((fit.residuals / (1 - fit.influence()['leverage'])) ** 2)):.2f}")

# %% [markdown]
# ## When the checks fail
#
# This section goes with [notebook 09](09_when_checks_fail.ipynb). Weights are an option of `tk.lm`, as in R. So are robust standard errors, which in R you pass to each function in turn.

# %%
# R: coef(lm(Volume ~ Girth + Height, data = trees, weights = 1 / Girth^2))
print(tk.lm(fit.formula, data=trees, weights=1 / trees["Girth"] ** 2).coef.round(3).tolist())
# R: lmtest::coeftest(fit, vcov. = car::hccm(fit, "hc3"))
tk.lm(fit.formula, data=trees, se="HC3").coef_table.round(4)

# %% [markdown]
# Duncan's table of occupations, from R's carData package, has row names. In pandas they are the *index*, and `.drop` removes rows by name.

# %%
# R: duncan <- carData::Duncan; jobs <- lm(prestige ~ income + education, data = duncan)
duncan = pd.read_csv("data/Duncan.csv", index_col=0)
jobs = tk.lm("prestige ~ income + education", data=duncan)
# R: dfbetas(jobs)["minister", ]
print(jobs.dfbetas().loc["minister"].round(3).tolist())
# R: coef(update(jobs, subset = !rownames(duncan) %in% c("minister", "conductor")))
print(tk.lm(jobs.formula, data=duncan.drop(["minister", "conductor"])).coef.round(3).tolist())
# R: car::avPlots(jobs)
tk.plot_added_variables(jobs)

# %% [markdown] tags=["description"]
# *Figure.* Added-variable plots for income and education. Both lines rise. In the first, minister lies far above the line on the left and conductor below it on the right, so that both flatten it.

# %% tags=["claim"]
income_left = tk.lm("income ~ education", data=duncan).residuals
assert income_left["minister"] < 0 < jobs.residuals["minister"]
assert jobs.residuals["conductor"] < 0 < income_left["conductor"]
assert (jobs.coef.iloc[1:] > 0).all()

# %% [markdown]
# ## Standardising
#
# This section goes with [notebook 10](10_descent_on_real_data.ipynb). A data frame's `.mean()` and `.std()` work column by column, so `scale` is one line. R's `kappa` is the condition number: here, the ratio of the largest eigenvalue to the smallest.

# %%
# R: covariates <- birthwt[c("age", "lwt")]
covariates = birthwt[["age", "lwt"]]
# R: Z <- cbind(scale(covariates), ones = 1)
Z = ((covariates - covariates.mean()) / covariates.std()).assign(ones=1)
# R: kappa(crossprod(Z), exact = TRUE)
print(f"{np.linalg.cond(Z.T @ Z):.2f}")
# R: slopes <- lm.fit(Z, birthwt$bwt)$coefficients[1:2]
slopes = tk.ols(Z, birthwt["bwt"]).coef.iloc[:2]
# R: slopes / sapply(covariates, sd)
(slopes / covariates.std()).round(4)

# %% [markdown]
# ## Traps: positions and labels
#
# An error is a nuisance, but a wrong answer with no error is worse. The next three sections collect the R habits that give one.
#
# Python counts from 0, and a slice stops *before* its end. A negative position counts from the end, where R would drop that element.

# %%
# R: v <- c(10, 20, 30, 40, 50)
v = np.array([10, 20, 30, 40, 50])
# R: v[1]; v[2:4]; v[-1]; v[length(v)]
print(v[0], v[1:4], v[1:], v[-1])

# %% [markdown]
# A pandas row has a position, used by `.iloc`, and a label, used by `.loc`. Plain square brackets with one number go by *label*, so `birthwt["bwt"][85]` is the first baby, whose row is labelled 85. `fit.coef[1]` is an error in pandas 3, and in older versions gives the *second* coefficient. Unlike a slice of positions, a slice of labels includes its end.
#
# Arithmetic also goes by label. R pairs two vectors by position, but pandas pairs rows that have the same label, so the attempt by label below subtracts each tree from itself. `.to_numpy()` drops the labels.

# %%
# R: birthwt$bwt[85]
print(birthwt["bwt"].iloc[84])
# R: birthwt["85", "bwt"]
print(birthwt.loc[85, "bwt"])
later, earlier = trees["Height"].iloc[1:4], trees["Height"].iloc[:3]
print("By label:   ", (later - earlier).tolist())
# R: trees$Height[2:4] - trees$Height[1:3]
print("By position:", (later.to_numpy() - earlier.to_numpy()).tolist())

# %% [markdown]
# ### Six trees
#
# Translate this line, and give the one number that R would.
#
# ```r
# mean(trees$Volume[10:15])
# ```

# %% tags=["solution"]
# r_positions
my_mean = trees["Volume"].iloc[9:15].mean()

# %% tags=["mistake"]
# same_numbers: That misses the first of the six trees. Python counts from 0, so the start is one
# less than R's.
my_mean = trees["Volume"].iloc[10:15].mean()

# %% tags=["mistake"]
# labels: Those are six trees, but each is one row too late. The labels and positions of trees
# start at 0, where R's start at 1.
my_mean = trees["Volume"].loc[10:15].mean()

# %% tags=["mistake"]
# both_ends_moved: The start is right, but the last tree is missing. A slice stops just before its
# end, so the end keeps R's number.
my_mean = trees["Volume"].iloc[9:14].mean()

# %% tags=["mistake"]
# one_too_many: You have seven trees. A slice of labels includes its end, and a slice of positions
# stops just before it.
my_mean = trees["Volume"].loc[9:15].mean()

# %% [markdown] tags=["hint"]
# Use `.iloc`, and see how `v[2:4]` was translated above. Only one of the two numbers changes.

# %% [markdown] tags=["explanation"]
# R's `[a:b]` becomes `[a-1:b]`: counting from 0 moves both ends down, and stopping before the end moves the second back up. The mean is 21.15<!-- my_mean --> ft³.

# %% [markdown]
# ## Traps: arithmetic
#
# A plain Python list is not a vector: `[1, 2] * 2` repeats the list, so write `c(1, 2)` as `np.array([1, 2])`.
#
# A power is `**`. Outside a formula, `^` is another operation altogether, and on whole numbers it runs without complaint. And numpy's standard deviation divides by $n$ unless you add `ddof=1`, while those of R and pandas divide by $n - 1$.

# %%
# R: 10^2
print(10**2, "and not", 10 ^ 2)
# R: sd(v)
print(f"{np.std(v, ddof=1):.2f} or {pd.Series(v).std():.2f}, and not {np.std(v):.2f}")

# %% [markdown]
# ### A standard deviation
#
# Translate these lines, and give the one number that R would.
#
# ```r
# counts <- c(1, 4, 4, 7, 9)
# sd(counts^2)
# ```

# %% tags=["solution"]
# r_standard_deviation
my_counts = np.array([1, 4, 4, 7, 9])
my_sd = np.std(my_counts**2, ddof=1)

# %% tags=["mistake"]
# divided_by_n: numpy divides by n unless told otherwise, and R divides by n - 1. Add ddof=1.
my_sd = np.std(my_counts**2)

# %% tags=["mistake"]
# exclusive_or: In Python, ^ is not a power but another operation altogether. Use **.
my_sd = np.std(my_counts ^ 2, ddof=1)

# %% tags=["mistake"]
# word_for_word: Two traps have caught you: ^ is not a power in Python, and numpy's standard
# deviation divides by n.
my_sd = np.std(my_counts ^ 2)

# %% tags=["mistake"]
# squared_last: That is the variance of the counts. Square the values first, then take the standard
# deviation.
my_sd = np.std(my_counts, ddof=1) ** 2

# %% tags=["mistake"]
# not_squared: That is the standard deviation of the counts themselves. Square them first.
my_sd = np.std(my_counts, ddof=1)

# %% tags=["mistake"]
# doubled: One star multiplies, so you doubled the counts. A power is **.
my_sd = np.std(my_counts * 2, ddof=1)

# %% [markdown] tags=["hint"]
# `c(...)` becomes `np.array([...])`; a plain Python list does not do arithmetic. Both traps of the cell above are waiting.

# %% [markdown] tags=["explanation"]
# The answer is 32.25<!-- my_sd -->. Word for word, `np.std(my_counts ^ 2)` runs happily and gives 2.64<!-- np.std(my_counts ^ 2) -->.

# %% [markdown]
# R fills a matrix a column at a time, and numpy a row at a time unless you add `order="F"`. `np.arange`, like a slice, stops before its end.
#
# In R, a vector and a one-column matrix can be subtracted as if they were alike. numpy **broadcasts** them instead, pairing every element of one with every element of the other. Keep `y` and `beta` one-dimensional; `.ravel()` flattens a column.

# %%
# R: matrix(1:6, nrow = 2)
print(np.arange(1, 7).reshape(2, 3, order="F"))
column = v.reshape(5, 1)
print("Broadcast:", (column - v).shape)
# R: matrix(v) - v
print("Flattened:", column.ravel() - v)

# %% [markdown]
# ### A matrix product
#
# Translate these lines, and give the matrix that R would.
#
# ```r
# A <- matrix(1:4, nrow = 2)
# A %*% A
# ```

# %% tags=["solution"]
# r_matrix_product
my_matrix = np.arange(1, 5).reshape(2, 2, order="F")
my_product = my_matrix @ my_matrix

# %% tags=["mistake"]
# filled_by_row: Your matrix was filled a row at a time, as numpy does. R fills a column at a
# time, so its first column is 1, 2.
my_matrix = np.arange(1, 5).reshape(2, 2)
my_product = my_matrix @ my_matrix

# %% tags=["mistake"]
# entry_by_entry: The matrix is right, but * multiplies entry by entry. The matrix product is @.
my_product = my_matrix * my_matrix

# %% tags=["mistake"]
# by_row_and_entry_by_entry: There are two things to change: R fills a matrix by columns, and its
# %*% is Python's @, not *.
my_matrix = np.arange(1, 5).reshape(2, 2)
my_product = my_matrix * my_matrix

# %% tags=["mistake"]
# from_zero: Your matrix holds 0 to 3. np.arange starts at 0 unless told otherwise, and stops
# before its end.
my_matrix = np.arange(4).reshape(2, 2, order="F")
my_product = my_matrix @ my_matrix

# %% tags=["mistake"]
# one_transposed: One of your two matrices is transposed. R multiplies A by itself.
my_product = my_matrix.T @ my_matrix

# %% tags=["mistake"]
# not_multiplied: That is A itself, filled as R fills it. Now multiply it by itself.
my_product = my_matrix

# %% [markdown] tags=["hint"]
# Print your matrix before you multiply: its first *column* should be 1, 2. As in R, `*` works entry by entry.

# %% [markdown] tags=["explanation"]
# The first row is 7 and 15<!-- my_product[0, 1] -->. Filling by rows would give the transpose, which has the right shape and the right numbers in the wrong places.

# %% [markdown]
# ## Traps: copies and missing values
#
# In R, after `b <- a`, changing the data frame `b` leaves `a` as it was. In Python, `b = a` gives the *same* table a second name. Use `.copy()` for a separate one.

# %%
original = pd.DataFrame({"size": [1, 2]})
# R: original <- data.frame(size = 1:2); separate <- original; separate$size <- 0
separate = original.copy()
separate["size"] = 0
print("After changing a copy:       ", original["size"].tolist())

same = original
same["size"] = 0
print("After changing a second name:", original["size"].tolist())

# %% [markdown]
# R's `NA` spreads until you deal with it. pandas skips missing values in a mean without being asked, and comparing one with `==` gives `False`. So a home-made dummy counts every penguin of unknown sex as female, and so does `pd.get_dummies` with `drop_first=True`. `tk.dummy_code` keeps them missing.
#
# To combine conditions, use `&`, `|` and `~` (not), with brackets round each comparison. Python works out `&` *before* `==`, so leaving them out gives an error or the wrong rows.

# %%
# R: mean(penguins$body_mass_g, na.rm = TRUE)
print(f"{penguins['body_mass_g'].mean():.1f}")
print("Missing after ==:        ", (penguins["sex"] == "male").isna().sum())
# R: sum(is.na(penguins$sex == "male"))
print("Missing after dummy_code:", tk.dummy_code(penguins["sex"])["sexmale"].isna().sum())
# R: nrow(subset(birthwt, smoke == 1 & age > 30))
print(len(birthwt[(birthwt["smoke"] == 1) & (birthwt["age"] > 30)]))

# %% [markdown]
# ### A model on some of the rows
#
# Translate this line, using the table `birthwt`. `tk.lm` has no `subset`, so pick out the rows first. Give the fitted model itself.
#
# ```r
# lm(bwt ~ age + I(age^2) + factor(race), data = birthwt, subset = smoke == 0)
# ```

# %% tags=["solution"]
# r_subset_model
my_rows = birthwt[birthwt["smoke"] == 0]
my_model = tk.lm("bwt ~ age + I(age^2) + factor(race)", data=my_rows)

# %% tags=["mistake"]
# every_row: The formula is right, but you fitted every birth. tk.lm has no subset option, so pick
# out the rows first.
my_model = tk.lm("bwt ~ age + I(age^2) + factor(race)", data=birthwt)

# %% tags=["mistake"]
# codes_as_numbers: race has one slope, so its codes were used as numbers. Keep factor(race).
my_model = tk.lm("bwt ~ age + I(age^2) + race", data=my_rows)

# %% tags=["mistake"]
# no_square: The square of age is missing. As in R, a bare age^2 in a formula is just age, so keep
# the I() round it.
my_model = tk.lm("bwt ~ age + age^2 + factor(race)", data=my_rows)


# %% [markdown] tags=["hint"]
# The last line of the cell above picks rows by a condition. Inside the quotes you are writing R.

# %% [markdown] tags=["explanation"]
# It uses the 115<!-- my_model.nobs --> non-smokers. teachkit reads the formula by R's rules, so `^` inside `I()` is a power. That is particular to teachkit: do not count on it in other Python libraries.

# %% [markdown]
# ### A whole function
#
# Translate this function so that it returns the same slope as R, one number, for any seed and size.
#
# ```r
# simulate_slope <- function(seed, n) {
#   set.seed(seed)
#   x <- runif(n, 0, 10)
#   y <- 1 + 2 * x + rnorm(n, sd = 3)
#   coef(lm(y ~ x))[2]
# }
# ```


# %% tags=["solution"]
# r_simulated_slope
def my_simulate_slope(seed, n):
    my_rng = tk.RRandom(seed)
    my_x = my_rng.runif(n, 0, 10)
    my_y = 1 + 2 * my_x + my_rng.rnorm(n, sd=3)
    return tk.lm("y ~ x", data={"x": my_x, "y": my_y}).coef["x"]


# %% tags=["trials"]
trials = [(7, 4), (2024, 40)]


# %% tags=["mistake"]
# numpy_generator: That is a sound simulation, but numpy's generator gives other numbers than R's
# from the same seed. Use tk.RRandom.
def my_simulate_slope(seed, n):
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 10, n)
    y = 1 + 2 * x + rng.normal(0, 3, n)
    return tk.lm("y ~ x", data={"x": x, "y": y}).coef["x"]


# %% tags=["mistake"]
# numpy_seed: np.random.seed does not start the stream that set.seed does. Use tk.RRandom.
def my_simulate_slope(seed, n):
    np.random.seed(seed)
    x = np.random.uniform(0, 10, n)
    y = 1 + 2 * x + np.random.normal(0, 3, n)
    return tk.lm("y ~ x", data={"x": x, "y": y}).coef["x"]


# %% tags=["mistake"]
# seeded_twice: You started the stream again for the noise. Make one tk.RRandom, and draw from it
# twice.
def my_simulate_slope(seed, n):
    x = tk.RRandom(seed).runif(n, 0, 10)
    y = 1 + 2 * x + tk.RRandom(seed).rnorm(n, sd=3)
    return tk.lm("y ~ x", data={"x": x, "y": y}).coef["x"]


# %% tags=["mistake"]
# unit_noise: Your noise has a standard deviation of 1. The second argument of rnorm is the mean,
# so give sd by name.
def my_simulate_slope(seed, n):
    rng = tk.RRandom(seed)
    x = rng.runif(n, 0, 10)
    y = 1 + 2 * x + rng.rnorm(n, 3)
    return tk.lm("y ~ x", data={"x": x, "y": y}).coef["x"]


# %% tags=["mistake"]
# intercept: That is the intercept, at position 0. Take the slope by its name.
def my_simulate_slope(seed, n):
    rng = tk.RRandom(seed)
    x = rng.runif(n, 0, 10)
    y = 1 + 2 * x + rng.rnorm(n, sd=3)
    return tk.lm("y ~ x", data={"x": x, "y": y}).coef.iloc[0]


# %% tags=["mistake"]
# fixed_seed: Your stream always starts from the lesson's seed, 42. Give tk.RRandom the argument
# seed.
def my_simulate_slope(seed, n):
    rng = tk.RRandom(42)
    x = rng.runif(n, 0, 10)
    y = 1 + 2 * x + rng.rnorm(n, sd=3)
    return tk.lm("y ~ x", data={"x": x, "y": y}).coef["x"]


# %% [markdown] tags=["hint"]
# Make one `tk.RRandom` and draw from it twice. Hand the two vectors to `tk.lm` in a dictionary, and take the slope by name.

# %% [markdown] tags=["explanation"]
# With a seed of 1 and ten points, both languages give 2.1212<!-- my_simulate_slope(1, 10) -->. Taking the slope by name avoids having to remember that R's `[2]` is `.iloc[1]`.

# %% [markdown]
# ## Where teachkit differs on purpose
#
# In these three cases the same formula gives different numbers, because R's would be more likely to mislead. Here the Python does *not* match the R line.
#
# **An ordered category gets ordinary dummies.** R gives an ordered factor polynomial contrasts, named `.L` and `.Q`. But `pd.cut` makes ordered categories by default, and few who use it want those. The fitted values are the same either way.

# %%
# R: banded <- mutate(trees, band = ordered(cut(Height, c(60, 70, 80, 90), c("low", "mid", "top"))))
banded = trees.assign(band=pd.cut(trees["Height"], [60, 70, 80, 90], labels=["low", "mid", "top"]))
# R: coef(lm(Volume ~ band, data = banded))
tk.lm("Volume ~ band", data=banded).coef.round(2)

# %% [markdown]
# **`mean(x)` and `sd(x)` in a formula are remembered from the original table.** R works them out afresh from the new data, so a single new tree is always "average", and R predicts the mean volume, 30.17<!-- trees["Volume"].mean() --> ft³, however wide it is.
#
# **A column removed with `. - x` cannot cost you rows.** R still drops the penguins whose sex is unknown, although the model does not use sex, and is left with 333<!-- len(complete) -->.

# %%
# R: centred <- lm(Volume ~ I(Girth - mean(Girth)), data = trees)
centred = tk.lm("Volume ~ I(Girth - mean(Girth))", data=trees)
# R: predict(centred, data.frame(Girth = 20))
print(centred.predict({"Girth": 20}).round(2).item())
# R: nobs(lm(body_mass_g ~ . - sex, data = penguins))
tk.lm("body_mass_g ~ . - sex", data=penguins).nobs

# %% [markdown]
# teachkit also speaks up where R is brief or silent. A summary opens with notes on dropped rows, reference levels and redundant (aliased) columns, which are also kept in `.notes`.
#
# | Case | R | teachkit |
# |:--|:--|:--|
# | Predicting outside the range of the data | Says nothing | Warns |
# | `anova` of models that are not nested | Prints a table | Refuses |
# | A column of numbers with a stray word in it | Makes a dummy for each value | Refuses, and names the word |
# | A misspelt level, as in `I(sex == "Male")` | Gives an NA coefficient | Refuses, and suggests the spelling |
# | A date as a covariate | Counts days or seconds | Refuses, so that you choose the unit |
# | `relevel` of plain text | Stops with an error | Works |
# | Your own function in a formula | Runs it | Refuses: make the column first |
#
# teachkit has no `glm`, `step` or `splines::bs`. [14 · Beyond teachkit](14_beyond_teachkit.ipynb) does their jobs with the statsmodels package.

# %% [markdown]
# ## In your own words
#
# A colleague has translated an R analysis into Python line by line. It runs without an error, so they are sure that it is right. Name three things that could still be wrong, and say how you would find out.

# %% [markdown] tags=["written"]
# *Double-click here, press Enter, and write your answer.*

# %% [markdown] tags=["model-answer"]
# A slice may be out by one, since Python counts from 0 and stops before the end. A standard deviation from numpy may divide by $n$ where R's divided by $n - 1$. And a dummy made with `==` may have put missing values into the reference group. None of these raises an error, so I would run both versions on the same data and compare the number of rows used, then the coefficients and their standard errors.

# %% [markdown]
# ## Recap
#
# - Formulas, coefficient names and summaries are R's. Put the formula in quotes, and name only columns of `data`.
# - `coef(fit)` becomes `fit.coef`, `table$name` becomes `table["name"]`, `%*%` becomes `@`, and `^` outside a formula becomes `**`.
# - Watch for counting from 0, matching by label, `ddof`, broadcasting, shared tables and missing values.
# - `tk.RRandom` repeats R's random numbers.
#
# Next, [14 · Beyond teachkit](14_beyond_teachkit.ipynb) moves to statsmodels, the library that you are most likely to meet at work.
