# %% [markdown]
# # 05 · The matrix form
#
# <!-- show -->
# How heavy is a penguin? Its flippers tell you something, and so do its bill, its sex and its island. Written with a matrix, a model with all of these is as short as simple regression, and one formula fits it.
#
# **Goals.** By the end you can
#
# - write any linear model as $y = X\beta + \varepsilon$, and give the size of each part;
# - build $X$ by hand, and find the coefficients from it;
# - read the coefficients, and predict a new penguin's mass with an interval.
#
# **Builds on.** [02 · Categorical covariates](02_categorical_covariates.ipynb).
#
# **Time.** About 70 minutes.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns

import teachkit as tk

sns.set_theme(style="whitegrid", palette="colorblind")

# %% [markdown]
# ## Three measurements, one plane
#
# Kristen Gorman and the Palmer Station research programme measured penguins on three Antarctic islands. We begin with body mass in grams, and bill and flipper length in millimetres. `dropna()` removes the rows with a gap in any of them.

# %%
penguins = tk.load("penguins")
measured = penguins[["body_mass_g", "bill_length_mm", "flipper_length_mm"]].dropna()
print(len(measured), "penguins have all three measurements")
measured.head()

# %% [markdown]
# <!-- slide: Three measurements, one plane -->
# Three numbers place each penguin at a point in space. Regression describes the *average* mass of penguins with given lengths, written $E[Y \mid X]$ and read "the expected value of the response $Y$, given the covariates $X$". A linear model says that
#
# <!-- show -->
# $$E[Y \mid X] = \beta_0 + \beta_1 \times \text{flipper} + \beta_2 \times \text{bill},$$
#
# which is the equation of a plane. To draw the fitted one, we name its three coefficients, and find its height over a grid of lengths from `np.meshgrid`.

# %%
lengths = tk.lm("body_mass_g ~ flipper_length_mm + bill_length_mm", data=penguins)
b0, b1, b2 = lengths.coef
flipper, bill = np.meshgrid(np.linspace(170, 232, 9), np.linspace(32, 60, 9))
plane = b0 + b1 * flipper + b2 * bill

# %% tags=["show"]
fig, axes = plt.subplots(1, 2, figsize=(11, 5), subplot_kw={"projection": "3d"})
for ax in axes:
    ax.scatter(measured["flipper_length_mm"], measured["bill_length_mm"], measured["body_mass_g"])
    ax.set(xlabel="Flipper (mm)", ylabel="Bill (mm)", zlabel="Mass (g)", zlim=(2400, 6400))
    ax.locator_params(nbins=4)
    ax.zaxis.labelpad = 12
    ax.view_init(elev=18, azim=-115)
axes[1].plot_surface(flipper, bill, plane, color="C1", alpha=0.3, shade=False)
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* On the left, the 342 penguins climb from short-flippered, light birds to long-flippered, heavy ones. On the right, the fitted plane passes through them, steep along the flipper axis and almost level along the bill axis.

# %% tags=["claim"]
assert b1 * np.ptp(flipper) > 15 * b2 * np.ptp(bill) > 0

# %% [markdown]
# With two measurements, the response and one covariate, the model is a line. With $D$ numerical measurements, counting the response, it is a *hyperplane*, a flat surface of dimension $D - 1$. Nobody can picture that beyond $D = 3$, but the algebra is the same.
#
# <!-- slide: Tilt the plane: how near can you get to least squares? -->
# Why this plane? To fit a model is to choose an *objective*, a score for any candidate, and find the candidate with the best score. Ours is the residual sum of squares, $\text{RSS} = \sum_i (y_i - \hat y_i)^2$, and smaller is better.
#
# Below, the plane starts level. Which will lower the RSS more: the best flipper slope, or adding the bill slope afterwards? Try the sliders, and finish with **Least squares**.

# %% tags=["show"]
tk.explore.plane("body_mass_g ~ flipper_length_mm + bill_length_mm", penguins)

# %% [markdown] tags=["description"]
# *Explorer.* Each penguin is joined by a stick to a plane that you can raise, tilt and turn. Your plane's RSS is compared with the smallest possible.

# %% [markdown]
# The flipper slope alone removes 75.9%<!-- 100 * tk.lm("body_mass_g ~ flipper_length_mm", penguins).r_squared --> of the level plane's RSS, and both together 76.0%<!-- 100 * lengths.r_squared -->. [Notebook 07](07_holding_constant.ipynb) explains why the bill adds so little.
#
# ## The whole model in one line
#
# The table holds more than those three columns. Page through it, and sort it by `body_mass_g`: what do the heaviest birds have in common? Then sort by `sex`, and look for gaps on the last page.

# %%
tk.browse(penguins)

# %% tags=["claim"]
heaviest = penguins.nlargest(20, "body_mass_g")[["species", "sex", "island"]]
assert (heaviest.astype(str) == ["Gentoo", "male", "Biscoe"]).all(axis=None)

# %% [markdown]
# <!-- slide: The whole model in one line: $y = X\beta + \varepsilon$ -->
# The heaviest are male Gentoos from Biscoe, so let us add sex, and later island. With $n$ penguins the model is $n$ equations, one for each bird. Stacked, they are $y = X\beta + \varepsilon$:
#
# <!-- show -->
# $$
# \begin{pmatrix} y_1 \\ \vdots \\ y_n \end{pmatrix}
# =
# \begin{pmatrix}
# 1 & \text{flipper}_1 & \text{bill}_1 & \text{male}_1 \\
# \vdots & \vdots & \vdots & \vdots \\
# 1 & \text{flipper}_n & \text{bill}_n & \text{male}_n
# \end{pmatrix}
# \begin{pmatrix} \beta_0 \\ \beta_1 \\ \beta_2 \\ \beta_3 \end{pmatrix}
# +
# \begin{pmatrix} \varepsilon_1 \\ \vdots \\ \varepsilon_n \end{pmatrix}
# $$
#
# <!-- slide: The size of each part -->
# <!-- show -->
# | Symbol | Rows × columns | What it holds |
# |---|---|---|
# | $y$ | $n \times 1$ | The responses |
# | $X$ | $n \times p$ | The *model matrix*, or *design matrix*: a row for each penguin, a column for each of the $p$ coefficients |
# | $\beta$ | $p \times 1$ | The unknown coefficients |
# | $\varepsilon$ | $n \times 1$ | The errors: how far each penguin is from the average for birds like it |
#
# A *matrix* is a table of numbers. The *matrix product* $X\beta$, in Python `X @ beta`, multiplies each row's entries by the matching coefficients and adds them up. The ones give every row its $\beta_0$. The model assumes that the errors average zero for every kind of bird, so $E[Y \mid X] = X\beta$.
#
# ## Why sex takes one column
#
# <!-- slide: Why not a column for each sex? -->
# Here $p = 4$. But sex has two levels, so why not a column for each? Try it. `dropna(subset=...)` looks for gaps only in the columns named, and `.assign` adds columns.

# %% tags=["show"]
sexed = penguins.dropna(subset=["flipper_length_mm", "bill_length_mm", "sex"])
both = sexed[["flipper_length_mm", "bill_length_mm"]]
both = both.assign(ones=1, male=sexed["sex"] == "male", female=sexed["sex"] == "female")
both = both.astype(float)  # True and False become 1 and 0
both.head(3)

# %% [markdown]
# <!-- pause -->
# <!-- show -->In every row, `male + female` equals `ones`, so the last column says nothing new.<!-- /show --> The *rank* of a matrix counts the columns that cannot be made by scaling and adding earlier ones. `.shape` is the pair (rows, columns), so `.shape[1]` is $p$.

# %% tags=["show"]
for matrix in [both, both.drop(columns="female")]:
    print("p =", matrix.shape[1], "and rank =", np.linalg.matrix_rank(matrix))

# %% tags=["claim"]
assert np.allclose(both @ [40, 5, -4000, 400, 0], both @ [40, 5, -3999, 399, -1])

# %% [markdown]
# A matrix whose rank is less than $p$ is *rank deficient*, and the data cannot pin its coefficients down: add any amount to the intercept, take it off both sexes, and no prediction changes. So we leave out one level, the *reference*. Beside an intercept, a covariate with $k$ levels takes $k - 1$ columns.
#
# ### Count the coefficients
#
# There are three species. What is $p$ for `body_mass_g ~ flipper_length_mm + bill_length_mm + bill_depth_mm + sex + species`? Count in your head, and give one whole number.

# %% tags=["solution"]
# matrix_count
my_p = 1 + 3 + (2 - 1) + (3 - 1)

# %% tags=["mistake"]
# one_short: A column is missing. Did you count the ones, and give species as many dummies as its
# levels need?
my_p = 3 + (2 - 1) + (3 - 1)

# %% tags=["mistake"]
# covariates: That is the number of covariates. p counts the columns of X, with the ones and every
# dummy.
my_p = 5

# %% tags=["mistake"]
# all_dummies: There are two columns too many. Did you give every level a column? Each categorical
# covariate leaves out its reference level.
my_p = 1 + 3 + 2 + 3

# %% tags=["mistake"]
# one_too_many: There is a column too many. Sex and species each leave out a reference level, and
# the response is not in X.
my_p = 1 + 3 + 2 + 2

# %% [markdown] tags=["hint"]
# Count the columns of $X$: the ones, one for each measurement, and $k - 1$ for each categorical covariate.

# %% [markdown] tags=["explanation"]
# The intercept, three measurements, one dummy for sex and two for species make 7<!-- my_p -->.

# %% [markdown]
# ### The shape of X
#
# From here on our model is `body_mass_g ~ flipper_length_mm + bill_length_mm + sex + island`. What shape is its $X$ for `penguins`? Use a line of code to count the penguins with no gap in any of these five columns. Give a pair, `(rows, columns)`.

# %% tags=["solution"]
# matrix_shape
my_columns = ["body_mass_g", "flipper_length_mm", "bill_length_mm", "sex", "island"]
my_shape = (len(penguins.dropna(subset=my_columns)), 1 + 2 + 1 + 2)

# %% tags=["mistake"]
# unknown_sex_kept: The penguins of unknown sex are still in, and a dummy would code them as
# female. Look for gaps in every column of the formula.
my_shape = (len(measured), 6)

# %% tags=["mistake"]
# missing_kept: That is every row of the table, so missing values remain. X has a row only for a
# penguin with every column that the formula uses.
my_shape = (len(penguins), 6)

# %% tags=["mistake"]
# all_dummies: The rows are right, but there are too many columns. Count those of X, not of the
# table: sex and island each leave out a reference level.
my_shape = (len(penguins.dropna()), 1 + 2 + 2 + 3)

# %% tags=["mistake"]
# one_short: The rows are right, but a column is missing. Did you count the ones, and give island
# as many dummies as its levels need?
my_shape = (len(penguins.dropna()), 2 + 1 + 2)

# %% tags=["mistake"]
# one_too_many: The rows are right, but there is a column too many. Sex and island each leave out
# a reference level, and the response is not in X.
my_shape = (len(penguins.dropna()), 7)

# %% tags=["mistake"]
# covariates: The rows are right, but two columns are missing. Did you count only the covariates? X
# has the ones and every dummy too.
my_shape = (len(penguins.dropna()), 4)

# %% tags=["mistake"]
# whole_table: That is the shape of the whole table. X has a row for each usable penguin, and a
# column for each coefficient.
my_shape = penguins.shape

# %% [markdown] tags=["hint"]
# A penguin gets a row only if all five of the formula's columns are known: use `dropna(subset=[...])` and `len`. There are three islands.

# %% [markdown] tags=["explanation"]
# Of the 344<!-- len(penguins) --> rows, 333<!-- my_shape[0] --> are complete. The columns are the ones, two lengths, one dummy for sex and two for the islands.

# %% [markdown]
# ## Building X by hand
#
# <!-- slide: A dummy turns an unknown sex into "not male" -->
# Which comes first, making the dummies or dropping the incomplete rows? See what a dummy does to the measured penguins of unknown sex, whose rows `.isna()` picks out.

# %% tags=["show"]
too_early = measured.assign(sex=penguins["sex"], male=penguins["sex"] == "male")
too_early[too_early["sex"].isna()]

# %% tags=["claim"]
assert too_early["sex"].isna().sum() == 9 and not too_early["male"][too_early["sex"].isna()].any()

# %% [markdown]
# A missing sex is not equal to `"male"`, so nine penguins would enter the model as females, with no error to warn us. <!-- pause --><!-- show -->**Drop incomplete rows first, and make the dummies second.**<!-- /show --> The references are the first levels in the alphabet, female and Biscoe.

# %%
needed = ["body_mass_g", "flipper_length_mm", "bill_length_mm", "sex", "island"]
complete = penguins.dropna(subset=needed)
y = complete["body_mass_g"]

# %%
X = pd.DataFrame(
    {
        "(Intercept)": 1,
        "flipper_length_mm": complete["flipper_length_mm"],
        "bill_length_mm": complete["bill_length_mm"],
        "sexmale": complete["sex"] == "male",
        "islandDream": complete["island"] == "Dream",
        "islandTorgersen": complete["island"] == "Torgersen",
    }
).astype(float)

# %% [markdown]
# <!-- slide: The model matrix, $X$ -->
# `tk.model_matrix` does the same job from a formula, and adds the ones without being asked. `np.allclose` tests whether two sets of numbers agree, apart from rounding. In the first ten rows, the labels skip the penguins that were dropped.

# %% tags=["show"]
formula = "body_mass_g ~ flipper_length_mm + bill_length_mm + sex + island"
from_formula = tk.model_matrix(formula, penguins)
print("The same as ours:", np.allclose(from_formula, X))
from_formula.head(10)

# %% [markdown]
# ### Build a model matrix
#
# Without `tk.model_matrix`, build $X$ for `body_mass_g ~ flipper_length_mm + species`, starting from `penguins` and keeping every bird that this model can use. Give a DataFrame or an array whose columns are the ones, the flipper length, and dummies for `"Chinstrap"` and `"Gentoo"`. The reference is `"Adelie"`.

# %% tags=["solution"]
# matrix_build
my_rows = penguins.dropna(subset=["body_mass_g", "flipper_length_mm", "species"])
my_X = pd.DataFrame(
    {
        "(Intercept)": 1,
        "flipper_length_mm": my_rows["flipper_length_mm"],
        "speciesChinstrap": my_rows["species"] == "Chinstrap",
        "speciesGentoo": my_rows["species"] == "Gentoo",
    }
).astype(float)

# %% tags=["accept"]
# dummies_swapped: Gentoo comes before Chinstrap in yours. The model is the same, with its
# coefficients in another order.
my_dummies = [my_rows["species"] == "Gentoo", my_rows["species"] == "Chinstrap"]
my_X = np.column_stack([np.ones(len(my_rows)), my_rows["flipper_length_mm"], *my_dummies])

# %% tags=["mistake"]
# dropped_too_many: You have dropped the penguins of unknown sex, but this model does not use sex.
# Start from penguins, and name the formula's columns in dropna(subset=[...]).
my_rows = penguins.dropna()
my_dummies = pd.get_dummies(my_rows["species"], drop_first=True)
my_X = np.column_stack([np.ones(len(my_rows)), my_rows["flipper_length_mm"], my_dummies])

# %% tags=["mistake"]
# missing_kept: Two rows have no flipper length. Drop them before you build the matrix.
my_dummies = pd.get_dummies(penguins["species"], drop_first=True)
my_X = np.column_stack([np.ones(len(penguins)), penguins["flipper_length_mm"], my_dummies])

# %% tags=["mistake"]
# no_ones: The column of ones is missing. Put it first, for the intercept.
my_dummies = pd.get_dummies(my_rows["species"], drop_first=True)
my_X = np.column_stack([my_rows["flipper_length_mm"], my_dummies])

# %% tags=["mistake"]
# all_dummies: Your three dummies add up to the column of ones, so the matrix is rank deficient.
# Leave out the reference level.
my_dummies = pd.get_dummies(my_rows["species"])
my_X = np.column_stack([np.ones(len(my_rows)), my_rows["flipper_length_mm"], my_dummies])

# %% tags=["mistake"]
# shortcut uses=.model_matrix: That hands the work to teachkit. Make each column yourself.
my_X = tk.model_matrix("body_mass_g ~ flipper_length_mm + species", penguins)

# %% tags=["mistake"]
# gentoo_reference: You left out Gentoo. The reference, which gets no column, is Adelie.
my_dummies = [my_rows["species"] == "Adelie", my_rows["species"] == "Chinstrap"]
my_X = np.column_stack([np.ones(len(my_rows)), my_rows["flipper_length_mm"], *my_dummies])

# %% tags=["mistake"]
# species_numbered: You coded the species as 0, 1 and 2 in one column, which forces equal steps
# between them. Give Chinstrap and Gentoo a dummy each.
my_dummies = [my_rows["species"] == "Chinstrap", my_rows["species"] == "Gentoo"]
my_X = np.column_stack(
    [np.ones(len(my_rows)), my_rows["flipper_length_mm"], my_dummies[0] + 2 * my_dummies[1]]
)

# %% tags=["mistake"]
# misspelt_levels: Your dummies are all zero. The species begin with capitals, and == needs the
# exact spelling.
my_dummies = [my_rows["species"] == "chinstrap", my_rows["species"] == "gentoo"]
my_X = np.column_stack([np.ones(len(my_rows)), my_rows["flipper_length_mm"], *my_dummies])

# %% [markdown] tags=["hint"]
# Follow the cells that built `X`. Which columns does this formula need?

# %% [markdown] tags=["explanation"]
# This matrix has 342<!-- len(my_X) --> rows. Which rows are complete depends on the formula, so two models of one table need not use the same penguins.

# %% [markdown]
# ## Finding the coefficients
#
# <!-- slide: Which $\beta$ makes the RSS smallest? -->
# Which $\beta$ makes the RSS smallest? <!-- show -->At the best fit, no column of $X$ can help to predict the residuals, or we could lower the RSS by changing its coefficient.<!-- /show --> In numbers: multiply any column by the residuals, entry by entry, and the sum is zero.
#
# <!-- show: $$X^\top(y - X\hat\beta) = 0$$ -->
# $X^\top$, or `X.T`, is $X$ *transposed*, with its columns turned into rows. So one matrix product makes all $p$ sums, and $X^\top(y - X\hat\beta) = 0$. Multiply out the bracket, and you have the *normal equations* (no relation of the normal distribution):
#
# <!-- pause -->
# <!-- show: These are the **normal equations**: -->
# <!-- show -->
# $$X^\top X \hat\beta = X^\top y, \qquad\text{so}\qquad \hat\beta = (X^\top X)^{-1} X^\top y.$$
#
# <!-- slide: Does `tk.lm` agree? -->
# The hat marks an estimate. The power $-1$ is the *inverse*, which undoes multiplication by a matrix. It exists here because $X$ has *full rank*: its rank is $p$. Does `tk.lm` agree?

# %% tags=["show-code"]
beta = np.linalg.inv(X.T @ X) @ (X.T @ y)
fit = tk.lm(formula, data=penguins)
print("p =", len(beta))
pd.DataFrame({"by hand": beta, "lm": fit.coef}).round(6)

# %% tags=["claim"]
assert np.allclose(beta, fit.coef, rtol=0, atol=1e-7)

# %% [markdown]
# In every digit shown. The inverse is the formula to reason with, but not to compute with: it takes needless work and can lose accuracy. To find $b$ in $Ab = c$, use `np.linalg.solve(A, c)`. (`tk.lm` uses the *QR decomposition*, which is more accurate still, as it never forms $X^\top X$.)
#
# ### Solve, don't invert
#
# Write a function that returns the least-squares coefficients as one array, by solving the normal equations yourself, without `tk.lm` or `tk.ols`. First decide what plays the part of $A$, and what of $c$. (An inverse is accepted too, with a remark.) It will be tried on numpy arrays of several sizes, whose `X` already has its column of ones.


# %% tags=["solution"]
# matrix_solve
def my_least_squares(X, y):
    return np.linalg.solve(X.T @ X, X.T @ y)


# %% tags=["trials"]
wide_X = np.column_stack([np.ones(12), tk.RRandom(5).rnorm(36, 2).reshape(12, 3).round(2)])
trials = [
    (np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([1.0, 2, 9])),
    (wide_X, tk.RRandom(6).rnorm(12, 10, 3).round(2)),
]


# %% tags=["accept"]
# library uses=lstsq: np.linalg.lstsq is a sound way to fit, but it hides the normal equations. Try
# np.linalg.solve too.
def my_least_squares(X, y):
    return np.linalg.lstsq(X, y)[0]


# %% tags=["accept"]
# inverse uses=inv: The numbers are right, but you inverted X.T @ X. np.linalg.solve does less
# work, and can lose fewer digits when the columns are nearly collinear.
def my_least_squares(X, y):
    return np.linalg.inv(X.T @ X) @ X.T @ y


# %% tags=["mistake"]
# shortcut uses=.ols: That hands the work to teachkit. Solve the normal equations yourself.
def my_least_squares(X, y):
    return tk.ols(X, y).coef


# %% tags=["mistake"]
# shortcut uses=.lm
def my_least_squares(X, y):
    return tk.lm("y ~ 0 + .", pd.DataFrame(X).add_prefix("x").assign(y=y)).coef


# %% tags=["mistake"]
# reciprocals: 1 / A and A ** -1 work on each entry separately, which is not the inverse of a
# matrix. Give both sides of the equations to np.linalg.solve.
def my_least_squares(X, y):
    return (X.T @ X) ** -1 @ X.T @ y


# %% tags=["mistake"]
# multiplied: You have multiplied by X.T @ X, where it has to be undone. Give it to
# np.linalg.solve as the first argument.
def my_least_squares(X, y):
    return X.T @ X @ X.T @ y


# %% tags=["mistake"]
# entry_by_entry: Your function gives a table, because * multiplies entry by entry. The matrix
# product is @, and np.linalg.solve needs no inverse at all.
def my_least_squares(X, y):
    return np.linalg.inv(X.T @ X) * (X.T @ y)


# %% tags=["mistake"]
# fitted_values: Those are the fitted values, one for each row. Return the coefficients.
def my_least_squares(X, y):
    return X @ np.linalg.solve(X.T @ X, X.T @ y)


# %% tags=["mistake"]
# right_side_only: That is only the right-hand side of the equations. Give it to np.linalg.solve,
# after the matrix on the left.
def my_least_squares(X, y):
    return X.T @ y


# %% tags=["mistake"]
# divided: Your function gives a table, because / divides entry by entry. Use np.linalg.solve to
# undo a matrix product.
def my_least_squares(X, y):
    return (X.T @ y) / (X.T @ X)


# %% [markdown] tags=["hint"]
# Set $X^\top X \hat\beta = X^\top y$ beside $Ab = c$. $A$ is all that stands left of $\hat\beta$, so it is not just $X$.

# %% [markdown] tags=["explanation"]
# However many rows there are, this solves just $p$ equations in $p$ unknowns. It fits every linear model of full rank.

# %% [markdown]
# ## Taking the intercept out
#
# <!-- slide: Take the intercept out: is the fit better? -->
# Adding `+ 0` to a formula removes the column of ones. Will the model fit better, worse or the same?
# <!-- pause -->

# %% tags=["show"]
no_intercept = tk.lm(formula + " + 0", data=penguins)
print("Same fitted values:", np.allclose(no_intercept.fitted, fit.fitted))
print(f"R² was {fit.r_squared:.3f}, and is now {no_intercept.r_squared:.3f}")
no_intercept.coef.round(1)

# %% [markdown]
# With the ones gone, there is room for both dummies of sex, and together they do the intercept's job: the females have the old intercept, and the males that plus the old `sexmale`. No prediction has changed. (With no categorical covariate, `+ 0` would force the plane through the origin.)
#
# Yet R² has jumped from 0.835 to 0.994, because its baseline has changed. <!-- show -->With an intercept, R² compares the model with guessing the mean mass. Without one, it compares it with guessing *zero*, which is easy to beat.<!-- /show --> Never compare the two.
#
# ## Reading the coefficients
#
# <!-- slide: Reading the coefficients -->
# Go back to the model with an intercept.
#
# <!-- show -->
# - **A slope.** Take two penguins alike in sex, island and bill length. If one has flippers 1 mm longer, we expect it to be 37.6<!-- fit.coef["flipper_length_mm"] --> g heavier. This compares *different penguins*, and does not say what happens as one grows.
# - **A dummy.** We expect a male to be 390<!-- fit.coef["sexmale"] --> g heavier than a female with the same lengths on the same island.
# - **The intercept.** This is the prediction for a female on Biscoe with no flippers and no bill. Her mass of −3630<!-- fit.coef["(Intercept)"] --> g only sets the plane at the right height over the real birds.
#
# These are *associations*. Nobody assigned the penguins their flippers or islands, so the model cannot say what *causes* a bird to be heavy.
#
# ### What does Dream's coefficient say?
#
# <!-- slide -->
# <!-- show -->The coefficient of `islandDream` is about −376<!-- fit.coef["islandDream"] -->. Which reading is right?<!-- /show --> Answer with one letter, in quotes.

# %% [markdown] tags=["choice", "show"]
# matrix_reading
#
# - [ ] A penguin that was moved from Biscoe to Dream would lose about 376<!-- -fit.coef["islandDream"] --> g there.
#   > causal: That says what moving a penguin would cause, and no penguin was moved. The model
#   > compares different birds.
# - [ ] Penguins on Dream average 376<!-- -fit.coef["islandDream"] --> g less than all the penguins on Biscoe do.
#   > nothing_held_constant: That would be the reading if island were the only covariate. What
#   > else is in this model?
# - [x] Penguins on Dream average 376<!-- -fit.coef["islandDream"] --> g less than Biscoe's of the same sex and lengths.
# - [ ] Penguins on Dream average 376<!-- -fit.coef["islandDream"] --> g less than Torgersen's of the same sex and lengths.
#   > wrong_reference: Torgersen has a dummy of its own, so it is not the reference. Which island
#   > has 0 in both columns?

# %% [markdown] tags=["hint"]
# Imagine two rows of $X$ that differ only in the `islandDream` column. Where does each bird live, and what do they share?

# %% [markdown] tags=["explanation"]
# A dummy compares its level with the reference, with the other columns held constant. The plain gap between the two islands' means is far larger, 1,000<!-- y[X["islandDream"] + X["islandTorgersen"] == 0].mean() - y[X["islandDream"] == 1].mean() --> g, because Biscoe's birds also have longer flippers. Most of what remains goes with species, which this model leaves out: add it, and Dream's coefficient is only −23<!-- tk.lm(formula + " + species", penguins).coef["islandDream"] -->.

# %% tags=["claim"]
flippers = complete.groupby("island", observed=True)["flipper_length_mm"].mean()
assert flippers["Biscoe"] - flippers["Dream"] > 15

# %% [markdown]
# ## Predicting a new penguin
#
# <!-- slide: A new penguin is a new row of $X$ -->
# A new penguin is a new row of $X$, in the order of `fit.coef`. <!-- show -->Take a female on Torgersen, with flippers of 192<!-- given --> mm and a bill of 37<!-- given --> mm.<!-- /show --> Her row starts with the intercept's 1, and ends with her dummies: 0 for male, 0 for Dream and 1 for Torgersen. `np.array` makes a list of numbers that `@` can multiply.

# %% tags=["show-code"]
row = np.array([1, 192, 37, 0, 0, 1])
print(f"{row @ fit.coef:.0f} g")

# %% [markdown]
# ### A male on Dream
#
# A male on Dream has flippers of 180<!-- given --> mm and a bill of 40<!-- given --> mm. Write his row, and use it to predict his mass. Give one number, in grams.

# %% tags=["solution"]
# matrix_prediction
my_mass = np.array([1, 180, 40, 1, 1, 0]) @ fit.coef

# %% tags=["accept"]
# rounded_coefficients
my_mass = np.array([1, 180, 40, 1, 1, 0]) @ fit.coef.round(1)

# %% tags=["mistake"]
# no_intercept: The intercept is left out. Every row of X starts with a 1.
my_mass = np.array([0, 180, 40, 1, 1, 0]) @ fit.coef

# %% tags=["mistake"]
# dream_left_out: That is a male on Biscoe, the reference. Put a 1 in the islandDream column.
my_mass = np.array([1, 180, 40, 1, 0, 0]) @ fit.coef

# %% tags=["mistake"]
# female: That is a female on Dream. Put a 1 in the sexmale column.
my_mass = np.array([1, 180, 40, 0, 1, 0]) @ fit.coef

# %% tags=["mistake"]
# lengths_swapped: A negative mass: the two lengths are swapped. Follow the order of fit.coef.
my_mass = np.array([1, 40, 180, 1, 1, 0]) @ fit.coef

# %% tags=["mistake"]
# torgersen: That is a male on Torgersen. Dream's dummy is the first of the two islands.
my_mass = np.array([1, 180, 40, 1, 0, 1]) @ fit.coef

# %% tags=["mistake"]
# references: That is a female on Biscoe. Put a 1 in each dummy that describes this bird.
my_mass = np.array([1, 180, 40, 0, 0, 0]) @ fit.coef

# %% [markdown] tags=["hint"]
# The row has an entry for each coefficient. The intercept's is always 1, and each dummy's is 1 or 0.

# %% [markdown] tags=["explanation"]
# The three 1s switch on the intercept, male and Dream, and the 0 switches off Torgersen. The sum is 3391.494<!-- my_mass --> g.

# %% [markdown]
# ### The residual standard error
#
# No bird will weigh exactly what we predict. The *residual standard error* estimates the standard deviation of the errors:
#
# $$\hat\sigma = \sqrt{\frac{\text{RSS}}{n - p}}.$$
#
# We divide by $n - p$ because the $p$ coefficients were tuned to these very penguins, which leaves the RSS a little too small. Work out $\hat\sigma$ by hand from `X`, `y` and `beta`, without `fit.sigma`. Give one number, in grams; `np.sqrt` takes a square root.

# %% tags=["solution"]
# matrix_sigma
my_residuals = y - X @ beta
my_sigma = np.sqrt((my_residuals**2).sum() / (X.shape[0] - X.shape[1]))

# %% tags=["mistake"]
# divided_by_n: That is about what dividing the RSS by n gives. Divide by (n - p), and keep those
# brackets.
my_sigma = np.sqrt(((y - X @ beta) ** 2).mean())

# %% tags=["mistake"]
# divided_by_n_minus_1: You divided by n - 1, as .std() does. That allows for one fitted mean, but
# this model has p coefficients.
my_sigma = (y - X @ beta).std()

# %% tags=["mistake"]
# intercept_not_counted: Your n - p is one too large. Did you count the intercept as a coefficient?
my_sigma = np.sqrt(((y - X @ beta) ** 2).sum() / (len(y) - 5))

# %% tags=["mistake"]
# shortcut uses=.sigma: That is the fit's own figure. Work it out from the residuals.
my_sigma = fit.sigma

# %% tags=["mistake"]
# one_too_many: Your n - p is one too small. The columns of X already include the intercept's.
my_sigma = np.sqrt(((y - X @ beta) ** 2).sum() / (len(y) - 7))

# %% tags=["mistake"]
# all_rows: Your divisor is too large. Did you count every row of the table? n is the number of rows
# of X, and p is taken from it.
my_sigma = np.sqrt(((y - X @ beta) ** 2).sum() / (len(penguins) - 6))

# %% tags=["mistake"]
# root_too_early: Only the RSS is under your square root. Divide first, and take the root of the
# result.
my_sigma = np.sqrt((my_residuals**2).sum()) / (len(y) - 6)

# %% tags=["mistake"]
# rss: That is the RSS. Divide it by (n - p), and take the square root.
my_sigma = (my_residuals**2).sum()

# %% tags=["mistake"]
# covariates_counted: Your n - p is two too large. p counts every column of X, with the ones and
# each dummy.
my_sigma = np.sqrt((my_residuals**2).sum() / (len(y) - 4))

# %% [markdown] tags=["hint"]
# The residuals are `y - X @ beta`, and `X.shape` holds $n$ and $p$.

# %% [markdown] tags=["explanation"]
# This gives 330.01<!-- my_sigma --> g, as `fit.sigma` does. Here 67%<!-- 100 * (my_residuals.abs() < my_sigma).mean() --> of the birds are within that distance of their predictions.

# %% [markdown]
# <!-- slide: Two intervals
# A **confidence interval** is for the *mean* mass of all such penguins. -->
# A 95% **confidence interval** is a range for a fixed but unknown number, such as a slope or a mean. It comes from a method that catches that number in 95% of samples, if the model's assumptions hold. For a prediction, the unknown number is the *mean* mass of all penguins with those covariates.
#
# <!-- show -->A 95% **prediction interval** is for the mass of *one* new penguin.<!-- /show --> It allows for that bird's own error $\varepsilon$, as well as for our doubt about $\beta$, so it is wider. `fit.predict` builds the row from a dictionary, and gives either.
# <!-- pause -->

# %% tags=["show"]
female = {"flipper_length_mm": 210, "bill_length_mm": 45, "sex": "female", "island": "Biscoe"}
print(fit.predict(female, interval="confidence").round(0))
print(fit.predict(female, interval="prediction").round(0))

# %% [markdown]
# ### What will the scales say?
#
# You are about to weigh the male on Dream, with his flippers of 180 mm and bill of 40 mm. Give the 95% interval for his mass in grams, as `[lower, upper]`. You may copy the numbers from a printed table.

# %% tags=["solution"]
# matrix_interval
my_bird = {"flipper_length_mm": 180, "bill_length_mm": 40, "sex": "male", "island": "Dream"}
my_interval = fit.predict(my_bird, interval="prediction")[["lower", "upper"]]

# %% tags=["mistake"]
# for_the_mean: That is the interval for the mean of all such penguins. One bird also has an error
# of its own, so it needs the other kind.
my_interval = fit.predict(my_bird, interval="confidence")[["lower", "upper"]]

# %% tags=["mistake"]
# other_bird: The right kind of interval, but for the female on Biscoe. Describe the male on Dream.
my_interval = fit.predict(female, interval="prediction")[["lower", "upper"]]

# %% tags=["mistake"]
# two_sigmas: Two residual standard errors each way is a good rough guide. For the exact interval,
# ask fit.predict.
my_interval = [my_mass - 2 * fit.sigma, my_mass + 2 * fit.sigma]

# %% tags=["mistake"]
# female_on_dream: The right kind of interval, but for a female. Check the bird's sex.
my_interval = fit.predict(my_bird | {"sex": "female"}, interval="prediction")[["lower", "upper"]]

# %% tags=["mistake"]
# male_on_biscoe: The right kind of interval, but for a male on Biscoe. Check the island.
my_interval = fit.predict(my_bird | {"island": "Biscoe"}, interval="prediction")[["lower", "upper"]]

# %% tags=["mistake"]
# one_sigma: One residual standard error each way holds only about two birds in three. Ask
# fit.predict for the interval.
my_interval = [my_mass - fit.sigma, my_mass + fit.sigma]

# %% tags=["mistake"]
# normal_quantile: That is near, but it treats the coefficients and the residual standard error as
# exactly known. Ask fit.predict for the interval.
my_interval = [my_mass - 1.96 * fit.sigma, my_mass + 1.96 * fit.sigma]

# %% tags=["mistake"]
# fit_and_lower: Your first number is the prediction itself. Pick the columns lower and upper.
my_interval = fit.predict(my_bird, interval="prediction")[["fit", "lower"]].to_numpy()

# %% [markdown] tags=["hint"]
# Is the question about an average, or about one penguin? `fit.predict` returns a table, and `[["lower", "upper"]]` picks two of its columns.

# %% [markdown] tags=["explanation"]
# One bird needs the prediction interval: 2736<!-- my_interval["lower"] --> to 4047<!-- my_interval["upper"] --> g. The mean of such birds is known far better, from 3302<!-- fit.predict(my_bird, interval="confidence")["lower"] --> to 3481<!-- fit.predict(my_bird, interval="confidence")["upper"] --> g.

# %% [markdown]
# <!-- slide: Long flippers and a short bill: is that prediction safe? -->
# <!-- guide: prediction -->
# Now build penguins of your own. Suppose that one has the longest flippers in the table and about the shortest bill. Both lengths have been seen, so is its prediction as safe as any other? Press **An unlikely mix**.

# %% tags=["show"]
tk.explore.prediction(formula, penguins)

# %% [markdown] tags=["description"]
# *Explorer.* Sliders and menus describe a penguin. A bar for each term adds up to its predicted mass, which stands among the real penguins with a short interval for the mean and a long one for a single bird.

# %% tags=["claim"]
assert X.loc[X["flipper_length_mm"] > 220, "bill_length_mm"].min() > 44
explorer = tk.explore.prediction(formula, penguins)
explorer.set(**explorer.presets["An unlikely mix"])
assert "Extrapolating" in explorer.sentence

# %% [markdown]
# No: it is flagged as *extrapolating*, predicting outside the data. Long flippers come with long bills, so no bird in the table is like that one. The intervals still assume that the model is right out there, where we cannot check it.
#
# `fit.predict` also takes a table, with a row for each bird. These three differ only in their flippers. What gap do you expect between their masses?

# %%
birds = pd.DataFrame({"flipper_length_mm": [179, 180, 181]})
birds = birds.assign(bill_length_mm=40, sex="male", island="Dream")
birds.assign(mass=fit.predict(birds).round(3))

# %% tags=["claim"]
assert np.allclose(np.diff(fit.predict(birds)), fit.coef["flipper_length_mm"])

# %% [markdown]
# Each millimetre adds the flipper slope, 37.6<!-- fit.coef["flipper_length_mm"] --> g. That is all that "holding the rest constant" means: rows of $X$ that differ in one column.
#
# ## In your own words
#
# A friend looks at the coefficients and says: "The intercept is negative, so the model must be wrong. And it shows that stretching a penguin's flippers would make it heavier." Reply in three or four sentences.

# %% [markdown] tags=["written"]
# *Double-click here, press Enter, and write your answer.*

# %% [markdown] tags=["model-answer"]
# The intercept is the prediction for a penguin with no flippers and no bill, far outside the data, so its sign says nothing about how well the model describes real birds. The flipper slope compares different penguins: among birds of the same sex, island and bill length, those with longer flippers are heavier on average. That is an association. Bigger birds have both longer flippers and more mass, and nothing here says that changing one would change the other.

# %% [markdown]
# ## Recap
#
# <!-- slide -->
# <!-- show -->
# - Every linear model is $y = X\beta + \varepsilon$, with a row of $X$ for each case and a column for each coefficient.
# - Drop incomplete rows before you make the dummies.
# - Least squares solves $X^\top X \hat\beta = X^\top y$.
# - A coefficient is a comparison with the other columns held constant, and not by itself a cause.
# - A prediction is one more row of $X$ times $\hat\beta$. One new case needs a wider interval than the mean does.
#
# Next, [06 · How sure are we?](06_uncertainty.ipynb) shows where such intervals come from.
