# %% [markdown]
# # 05 · The matrix form
#
# How heavy is a penguin? Its flippers tell you something, and so do its bill, its sex and the island it lives on. Written out term by term, a model with all of these is a long line of βs. Written with a matrix, it is as short as simple regression, and one formula fits it.
#
# **Goals.**
#
# - Picture a regression as a plane through a cloud of points.
# - Write any linear model as $y = X\beta + \varepsilon$, and give the size of each part.
# - Build $X$ by hand, find the coefficients from it, and check them against `tk.lm`.
# - Read the slopes and the intercept, and predict a new penguin's mass with an interval.
#
# **Builds on.** [01 · Multiple regression](01_multiple_regression.ipynb), [02 · Categorical covariates](02_categorical_covariates.ipynb) and, for one step, [04 · Gradient descent](04_gradient_descent.ipynb). Matrix multiplication is explained where it is needed.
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
# Kristen Gorman and the Palmer Station research programme measured penguins on three Antarctic islands. We begin with three of their columns: body mass in grams, and the lengths of the bill and the flipper in millimetres. A list of names in square brackets picks those columns, and `dropna()` removes the rows that have a gap in any of them.

# %%
penguins = tk.load("penguins")
measured = penguins[["body_mass_g", "bill_length_mm", "flipper_length_mm"]].dropna()
print(len(measured), "penguins have all three measurements")
measured.head()


# %% [markdown]
# The row labels jump from 2 to 4, because the penguin labelled 3 was never measured.
#
# Three numbers place each penguin at a point in space: the two lengths say where on the floor, and the mass says how high. We shall want this picture twice, so we put the drawing in a function. Only its `ax.scatter` line matters; the rest is labels and the angle of view.


# %%
def draw_penguins():
    ax = plt.figure(figsize=(7, 6.5)).add_subplot(projection="3d")
    ax.scatter(measured["flipper_length_mm"], measured["bill_length_mm"], measured["body_mass_g"])
    ax.set_xlabel("Flipper length (mm)", labelpad=10)
    ax.set_ylabel("Bill length (mm)", labelpad=10)
    ax.set_zlabel("Body mass (g)", labelpad=10)
    ax.set(xticks=[180, 200, 220], yticks=[40, 50, 60], zticks=[3000, 4000, 5000, 6000])
    ax.view_init(elev=18, azim=-115)
    ax.set_box_aspect(None, zoom=0.85)
    return ax


draw_penguins()
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* The 342 penguins as points in three dimensions, with flipper length and bill length on the floor and body mass upwards. The cloud climbs steadily from short-flippered, light birds to long-flippered, heavy ones.

# %% [markdown]
# Regression describes the *average* mass of penguins with given lengths. That average is written $E[Y \mid X]$ and read "the expected value of $Y$, given $X$". A linear model says that
#
# $$E[Y \mid X] = \beta_0 + \beta_1 \times \text{flipper} + \beta_2 \times \text{bill},$$
#
# which is the equation of a plane. To draw the fitted one, we work out its height over a grid of lengths. `b0, b1, b2 =` gives each of the three coefficients a name, and `np.meshgrid` pairs every flipper length with every bill length.

# %%
lengths = tk.lm("body_mass_g ~ flipper_length_mm + bill_length_mm", data=penguins)
b0, b1, b2 = lengths.coef
flipper, bill = np.meshgrid(np.linspace(170, 232, 9), np.linspace(32, 60, 9))

ax = draw_penguins()
ax.plot_surface(flipper, bill, b0 + b1 * flipper + b2 * bill, color="C1", alpha=0.3, shade=False)
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* The same points with the fitted plane passing through the middle of them. The plane rises steeply along the flipper axis and is almost level along the bill axis.

# %% [markdown]
# With two measurements, the response and one covariate, the model is a line. With three it is a plane. With $D$ numerical measurements it is a flat surface of dimension $D - 1$, called a *hyperplane*. Nobody can picture that beyond $D = 3$, but the algebra does not change.
#
# Why this plane and no other? To fit a model is to choose an *objective*, a score for any candidate, and then find the candidate with the best score. Ours is the residual sum of squares, which we make as small as possible:
#
# $$\text{RSS} = \sum_i (y_i - \hat y_i)^2.$$
#
# Below, the plane starts level. Which will lower the RSS more: the best flipper slope alone, or adding the bill slope afterwards? Decide, then try the sliders, and finish with **Least squares**. If the plane looks like a line, you are seeing it edge on: change the **Viewing angle**.

# %%
tk.explore.plane("body_mass_g ~ flipper_length_mm + bill_length_mm", penguins)

# %% [markdown] tags=["description"]
# *Explorer.* The penguins in three dimensions, each joined by a stick to a plane that you can raise, tilt and walk round. Two bars compare your plane's RSS with the smallest possible.

# %% [markdown]
# The flipper slope does nearly all the work. By itself it removes 75.9%<!-- 100 * tk.lm("body_mass_g ~ flipper_length_mm", penguins).r_squared --> of the level plane's RSS, and with the bill slope too that becomes 76.0%<!-- 100 * lengths.r_squared -->. The next notebook explains why the bill adds so little.
#
# **Remember.** A linear model is a flat surface through the data, and least squares picks the one with the smallest RSS.

# %% [markdown]
# ## The whole model in one line
#
# The table holds more than those three columns. Page through it, and sort it by `body_mass_g` with **Descending** ticked: what do the heaviest birds have in common? Then sort by `sex` and go to the last page. `NaN` marks a missing value.

# %%
tk.browse(penguins)

# %% [markdown]
# The heaviest birds are male Gentoos from Biscoe. We shall add sex and island to the model, and keep species for the next notebook. The last page shows that some penguins have no recorded sex, which will matter soon.
#
# With $n$ penguins, the model is really $n$ equations, one for each bird. Stack them, and they become
#
# $$
# \underbrace{\begin{pmatrix} y_1 \\ y_2 \\ \vdots \\ y_n \end{pmatrix}}_{y}
# =
# \underbrace{\begin{pmatrix}
# 1 & \text{flipper}_1 & \text{bill}_1 & \text{male}_1 \\
# 1 & \text{flipper}_2 & \text{bill}_2 & \text{male}_2 \\
# \vdots & \vdots & \vdots & \vdots \\
# 1 & \text{flipper}_n & \text{bill}_n & \text{male}_n
# \end{pmatrix}}_{X}
# \underbrace{\begin{pmatrix} \beta_0 \\ \beta_1 \\ \beta_2 \\ \beta_3 \end{pmatrix}}_{\beta}
# +
# \underbrace{\begin{pmatrix} \varepsilon_1 \\ \varepsilon_2 \\ \vdots \\ \varepsilon_n \end{pmatrix}}_{\varepsilon}
# $$
#
# | Symbol | Rows × columns | What it holds |
# |---|---|---|
# | $y$ | $n \times 1$ | The responses |
# | $X$ | $n \times p$ | The *design matrix*, or *model matrix*: a row for each penguin, a column for each coefficient |
# | $\beta$ | $p \times 1$ | The coefficients, which we do not know |
# | $\varepsilon$ | $n \times 1$ | The errors: how far each penguin is from the average for birds like it |
#
# The product $X\beta$ takes each row of $X$, multiplies its entries by the matching coefficients, and adds them up. The column of ones is how every row gets its $\beta_0$. The errors average zero, so the whole model is $E[Y \mid X] = X\beta$.
#
# Python writes the product with `@`. Here it is for two invented penguins and four invented coefficients. The first result is $-4000 + 40 \times 180 + 5 \times 40 + 400 \times 1$.

# %%
two_birds = np.array([[1, 180, 40, 1], [1, 200, 50, 0]])
guess = np.array([-4000, 40, 5, 400])
print("n and p:", two_birds.shape)
print("X @ beta:", two_birds @ guess)

# %% [markdown]
# **Remember.** In $y = X\beta + \varepsilon$, the matrix $X$ has one row for each case and one column for each coefficient.

# %% [markdown]
# ## Why sex takes one column
#
# With an intercept, two lengths and sex, $p = 4$. But sex has two levels, so why not a column for each? Let us try it. `dropna(subset=...)` looks for gaps only in the columns named, `.assign` adds columns to a copy of a table, and `.astype(int)` turns True and False into 1 and 0.

# %%
sexed = penguins.dropna(subset=["flipper_length_mm", "bill_length_mm", "sex"])
both = sexed.assign(
    ones=1,
    male=(sexed["sex"] == "male").astype(int),
    female=(sexed["sex"] == "female").astype(int),
)
both = both[["ones", "flipper_length_mm", "bill_length_mm", "male", "female"]]
both.head(3)

# %% [markdown]
# In every row, `male + female` equals `ones`, so the last column says nothing new. The *rank* of a matrix counts the columns that cannot be made by scaling and adding earlier columns.

# %%
print("With both dummies: p =", both.shape[1], "and rank =", np.linalg.matrix_rank(both))
one = both.drop(columns="female")
print("With one dummy:    p =", one.shape[1], "and rank =", np.linalg.matrix_rank(one))

# %% [markdown]
# A matrix whose rank is less than $p$ is *rank deficient*, and its coefficients cannot be pinned down. Add 1000 g to the intercept and take 1000 g off both sexes, and no prediction changes. `np.allclose` asks whether two sets of numbers are equal, apart from rounding.

# %%
np.allclose(both @ [-4000, 40, 5, 400, 0], both @ [-3000, 40, 5, -600, -1000])

# %% [markdown]
# The data cannot choose between those two sets of coefficients, or endless others. The cure is to leave out one level, the *reference*, so that a covariate with $k$ levels takes $k - 1$ columns.
#
# ### Count the coefficients
#
# The table records three species. What is $p$ for `body_mass_g ~ flipper_length_mm + bill_length_mm + bill_depth_mm + sex + species`? Count in your head, and give a whole number.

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
# all_dummies: You have given every level a column. Each categorical covariate leaves out its
# reference level.
my_p = 1 + 3 + 2 + 3

# %% [markdown] tags=["hint"]
# Count the columns of $X$: the ones, then one for each measurement, then $k - 1$ for each categorical covariate.

# %% [markdown] tags=["explanation"]
# The intercept, three measurements, one dummy for sex and two for species make 7<!-- my_p -->. So $p$ counts coefficients, and is not the number of covariates.

# %% [markdown]
# ### The shape of X
#
# The model for the rest of this notebook is `body_mass_g ~ flipper_length_mm + bill_length_mm + sex + island`. What shape is its $X$ when it is fitted to `penguins`? There are three islands, and you will need a line of code to count the usable rows. Give a pair, `(rows, columns)`.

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
# all_dummies: The rows are right, but every level has a column. Sex and island each leave out a
# reference level.
my_shape = (len(penguins.dropna()), 1 + 2 + 2 + 3)

# %% tags=["mistake"]
# one_short: The rows are right, but a column is missing. Did you count the ones, and give island
# as many dummies as its levels need?
my_shape = (len(penguins.dropna()), 2 + 1 + 2)

# %% tags=["mistake"]
# transposed: That is the shape of the transpose. Give the rows first, then the columns.
my_shape = (6, len(penguins.dropna()))

# %% [markdown] tags=["hint"]
# A penguin gets a row only if all five of the formula's columns are known for it: use `dropna(subset=[...])` and `len`. To count the islands, use `penguins["island"].nunique()`.

# %% [markdown] tags=["explanation"]
# There are 333<!-- my_shape[0] --> complete rows. The columns are the ones, two lengths, one dummy for sex and two for the three islands.

# %% [markdown]
# **Remember.** Beside an intercept, a covariate with $k$ levels takes $k - 1$ columns, because the last one would repeat what the others say.

# %% [markdown]
# ## Building X by hand
#
# The order of work matters: first drop the incomplete rows, and only then make the dummies.

# %%
needed = ["body_mass_g", "flipper_length_mm", "bill_length_mm", "sex", "island"]
complete = penguins.dropna(subset=needed)
print(len(penguins), "rows in the table,", len(complete), "complete")

# %% [markdown]
# Here is why. A missing sex is not equal to `"male"`, so the comparison gives False, and the dummy gives 0, which means female. The gap has gone, and no later `dropna()` can find it.

# %%
too_early = penguins.assign(sexmale=(penguins["sex"] == "male").astype(int))
too_early = too_early.dropna(subset=["body_mass_g", "flipper_length_mm", "bill_length_mm"])
too_early.loc[too_early["sex"].isna(), ["body_mass_g", "sex", "sexmale"]]

# %% [markdown]
# Nine penguins of unknown sex would have entered the model as females, with no error to warn us. So we build $X$ from `complete`. The references are the first levels in the alphabet, female and Biscoe. `pd.DataFrame` makes a table from a dictionary of columns, and repeats the single 1 down every row.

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
y = complete["body_mass_g"]
print("n =", X.shape[0], "and p =", X.shape[1])

# %% [markdown]
# Island has added two columns, which brings $p$ to 6. `tk.model_matrix` does the same job from a formula, and it is what `tk.lm` does behind the scenes. Here are its first ten rows.

# %%
formula = "body_mass_g ~ flipper_length_mm + bill_length_mm + sex + island"
from_formula = tk.model_matrix(formula, penguins)
print("The same as ours:", np.allclose(from_formula, X))
from_formula.head(10)

# %% [markdown]
# Each row keeps its label from the table, so the labels skip the penguins that were dropped: 3, and 8 to 11<!-- from_formula.index[7] - 1 -->. The formula never asked for a column of ones. The intercept is there by default.
#
# ### A design matrix of your own
#
# Without `tk.model_matrix`, build $X$ for `body_mass_g ~ flipper_length_mm + species`, keeping every penguin that this model can use. The species are `"Adelie"`, `"Chinstrap"` and `"Gentoo"`. Give a DataFrame or an array whose columns are the ones, the flipper length, and then the dummies in alphabetical order, with Adelie as the reference.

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
# transposed: Your columns are lying down as rows. Add .T, or use np.column_stack.
my_dummies = [my_rows["species"] == "Chinstrap", my_rows["species"] == "Gentoo"]
my_X = np.array([np.ones(len(my_rows)), my_rows["flipper_length_mm"], *my_dummies])

# %% tags=["accept"]
# dummies_swapped: Gentoo comes before Chinstrap in yours. The model is the same, with its
# coefficients in another order.
my_dummies = [my_rows["species"] == "Gentoo", my_rows["species"] == "Chinstrap"]
my_X = np.column_stack([np.ones(len(my_rows)), my_rows["flipper_length_mm"], *my_dummies])

# %% [markdown] tags=["hint"]
# Follow the cell that built `X`, but start again from `penguins`. This formula does not use sex, so a penguin of unknown sex can stay.

# %% [markdown] tags=["explanation"]
# This matrix has 342<!-- len(my_X) --> rows. Which rows are complete depends on the formula, so two models of one table need not use the same penguins.

# %% [markdown]
# **Remember.** Drop the rows with missing values first, and make the dummies second.

# %% [markdown]
# ## Finding the coefficients
#
# In notebook 04 we walked downhill until the gradient of the cost, $X^\top(X\beta - y)/n$, was zero. We can also ask directly where it is zero. That gives the *normal equations*, and their solution:
#
# $$X^\top X \hat\beta = X^\top y, \qquad\text{so}\qquad \hat\beta = (X^\top X)^{-1} X^\top y.$$
#
# The hat marks an estimate. $X^\top$, or `X.T`, is the *transpose*: $X$ with its rows turned into columns. The power $-1$ is the *inverse*, which undoes multiplication by a matrix, and exists here only because $X$ has *full rank*: its rank is $p$. The result is a bare array, so `pd.Series` puts the column names beside it.

# %%
beta = np.linalg.inv(X.T @ X) @ (X.T @ y)
pd.Series(beta, index=X.columns).round(6)

# %% [markdown]
# Does `tk.lm` agree? We give it the whole table, and its notes report the choices that we made by hand.

# %%
fit = tk.lm(formula, data=penguins)
print("\n".join(fit.notes))
fit.coef.round(6)

# %% [markdown]
# They agree in every digit shown.
#
# The formula with the inverse is the one to reason with, but not the one to compute with: an inverse takes more work than is needed, and can lose accuracy. To find $b$ in $Ab = c$, use `np.linalg.solve(A, c)`. For example, if $2b_1 + b_2 = 7$ and $b_1 + 3b_2 = 6$:

# %%
np.linalg.solve([[2, 1], [1, 3]], [7, 6])


# %% [markdown]
# `tk.lm` goes one better. Like R, it fits this model by a method called QR decomposition, which works on $X$ itself and has no need of $X^\top X$.
#
# ### Solve, don't invert
#
# Write a function that returns the least-squares coefficients by solving the normal equations with `np.linalg.solve`. It will be tried on NumPy arrays of several sizes, and its `X` will already have a column of ones.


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


# %% tags=["accept"]
# inverse uses=inv: The numbers are right, but you inverted X.T @ X. np.linalg.solve does about a
# third of the work, and loses fewer digits when the columns are nearly collinear.
def my_least_squares(X, y):
    return np.linalg.inv(X.T @ X) @ X.T @ y


# %% [markdown] tags=["hint"]
# Set $X^\top X \hat\beta = X^\top y$ beside $Ab = c$. Which part is $A$, and which is $c$?

# %% [markdown] tags=["explanation"]
# However many rows there are, `X.T @ X` is only $p \times p$, so this solves $p$ equations in $p$ unknowns. The same line fits every linear model of full rank.

# %% [markdown]
# **Remember.** The least-squares coefficients solve $X^\top X \hat\beta = X^\top y$.

# %% [markdown]
# ## Taking the intercept out
#
# Adding `+ 0` to a formula removes the column of ones. Will the model fit better, worse or just the same? Decide before you run the cell.

# %%
no_intercept = tk.lm(formula + " + 0", data=penguins)
no_intercept.coef.round(1)

# %% [markdown]
# There are still six coefficients. With the ones gone, there is room for both dummies of sex, and together they do the intercept's job: `sexfemale` is the old intercept, and `sexmale` is the old intercept plus the old difference. Now compare the two fits.

# %%
print("Same fitted values:", np.allclose(no_intercept.fitted, fit.fitted))
print(f"R² with an intercept: {fit.r_squared:.3f}")
print(f"R² with + 0:          {no_intercept.r_squared:.3f}")

# %% [markdown]
# Not one prediction has changed, and yet R² has jumped from 0.835 to 0.994. What changed is its baseline. With an intercept, R² compares the model with guessing the mean mass for every bird. Without one, it compares the model with guessing *zero*, and almost anything beats the guess that penguins weigh nothing.
#
# Had there been no categorical covariate to stand in for the ones, `+ 0` would have forced the plane through the origin, and really changed the fit.
#
# **Remember.** Keep the intercept, and never compare R² between a model that has one and a model that has not.

# %% [markdown]
# ## Reading the coefficients
#
# Every coefficient is in grams per unit of its own column.

# %%
fit.coef.round(1)

# %% [markdown]
# - **A slope.** Take two penguins of the same sex, from the same island, with the same bill length. If one has flippers 1 mm longer, we expect it to be 37.6 g heavier. This compares *different penguins*. It does not say what happens as one penguin grows.
# - **A dummy.** A male is expected to be 390.1 g heavier than a female with the same lengths on the same island.
# - **The intercept.** This is the prediction when every other column is zero: a female on Biscoe with no flippers and no bill. Her mass of −3629.6 g means nothing by itself. It just sets the plane at the right height over the real birds, whose flippers are all at least 172<!-- X["flipper_length_mm"].min() --> mm long.
#
# All of these are *associations*. Nobody assigned these penguins their flippers or their islands, so the model cannot tell us what *causes* a penguin to be heavy.
#
# ### What does Dream's coefficient say?
#
# The coefficient of `islandDream` is about −376. Which reading is right?

# %% [markdown] tags=["choice"]
# matrix_reading
#
# - [ ] A penguin that was moved from Biscoe to Dream would lose about 376 g there.
#   > causal: That says what moving a penguin would cause, and no penguin was moved. The model
#   > compares different birds.
# - [ ] Penguins on Dream average 376 g less than all the penguins on Biscoe do.
#   > nothing_held_constant: That would be the reading if island were the only covariate. What
#   > else is in this model?
# - [x] Penguins on Dream average 376 g less than Biscoe's of the same sex and lengths.
# - [ ] Penguins on Dream average 376 g less than Torgersen's of the same sex and lengths.
#   > wrong_reference: Torgersen has a dummy of its own, so it is not the reference. Which island
#   > has 0 in both columns?

# %% [markdown] tags=["hint"]
# Imagine two rows of $X$ that differ only in the `islandDream` column. Where does each bird live, and what do they share?

# %% [markdown] tags=["explanation"]
# A dummy compares its level with the reference, with every other column held constant. The plain gap between the two islands' means is far larger, 1,000<!-- y[X["islandDream"] + X["islandTorgersen"] == 0].mean() - y[X["islandDream"] == 1].mean() --> g, because Biscoe's birds also have longer flippers.

# %% [markdown]
# **Remember.** A coefficient compares cases that differ in its column and are alike in all the others.

# %% [markdown]
# ## Predicting a new penguin
#
# A new penguin is a new row of $X$. Multiply that row by the coefficients, and you have its predicted mass.
#
# ### A male on Dream
#
# A male on Dream has flippers of 180 mm and a bill of 40 mm. Write his row of $X$, and multiply it by `fit.coef` with `@` to predict his mass in grams. Give one number.

# %% tags=["solution"]
# matrix_prediction
my_mass = np.array([1, 180, 40, 1, 1, 0]) @ fit.coef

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

# %% [markdown] tags=["hint"]
# The row has six entries, in the order of `fit.coef`, and starts with the intercept's 1. Put it in `np.array([...])`, and multiply it by `fit.coef`.

# %% [markdown] tags=["explanation"]
# The three 1s switch on the intercept, male and Dream, and the 0 switches off Torgersen. The sum is 3391.5<!-- my_mass --> g.

# %% [markdown]
# `fit.predict` builds the row for you, from a dictionary that gives each covariate by name.

# %%
bird = {"flipper_length_mm": 180, "bill_length_mm": 40, "sex": "male", "island": "Dream"}
fit.predict(bird).round(3)

# %% [markdown]
# The model says 3391.494 g, but the bird will not weigh exactly that. Real penguins scatter about the model, and the *residual standard error* estimates by how much:
#
# $$\hat\sigma = \sqrt{\frac{\text{RSS}}{n - p}}.$$
#
# We divide by $n - p$ because the $p$ coefficients were tuned to these very penguins, which leaves the residuals a little smaller than the true errors.
#
# ### The residual standard error
#
# Work out $\hat\sigma$ in grams from `X`, `y` and `beta`. Give one number.

# %% tags=["solution"]
# matrix_sigma
my_residuals = y - X @ beta
my_sigma = np.sqrt((my_residuals**2).sum() / (X.shape[0] - X.shape[1]))

# %% tags=["mistake"]
# divided_by_n: You divided the RSS by n. Divide by (n - p), and keep those brackets.
my_sigma = np.sqrt(((y - X @ beta) ** 2).mean())

# %% tags=["mistake"]
# divided_by_n_minus_1: You divided by n - 1, as .std() does. That allows for one fitted mean, but
# this model has p coefficients.
my_sigma = (y - X @ beta).std()

# %% tags=["mistake"]
# intercept_not_counted: Your p is one too small. The intercept counts as a coefficient.
my_sigma = np.sqrt(((y - X @ beta) ** 2).sum() / (len(y) - 5))

# %% tags=["mistake"]
# variance: That is the variance, in grams squared. Take its square root.
my_sigma = ((y - X @ beta) ** 2).sum() / (len(y) - 6)

# %% [markdown] tags=["hint"]
# The residuals are `y - X @ beta`. Square them and add them up. `X.shape` holds $n$ and $p$.

# %% [markdown] tags=["explanation"]
# This gives 330.01<!-- my_sigma --> g, as `fit.sigma` does. It is roughly how far a typical penguin is from its prediction.

# %% [markdown]
# A *95% interval* is a range, worked out from the sample by a method that catches the true value in 95% of samples if the model's assumptions hold. A prediction can come with either of two, and they answer different questions.
#
# - A *confidence interval* is for the **mean** mass of all penguins with these covariates. It allows for our doubt about $\beta$.
# - A *prediction interval* is for the mass of **one** such penguin. It allows for that doubt, and for the bird's own error $\varepsilon$ too.
#
# Here are both for a different bird, a female on Biscoe.

# %%
female = {"flipper_length_mm": 210, "bill_length_mm": 45, "sex": "female", "island": "Biscoe"}
print(fit.predict(female, interval="confidence").round(0))
print(fit.predict(female, interval="prediction").round(0))

# %% [markdown]
# ### What will the scales say?
#
# You are about to weigh the male on Dream, who is described by `bird`. Give the 95% interval for his mass in grams, as `[lower, upper]`.

# %% tags=["solution"]
# matrix_interval
my_interval = fit.predict(bird, interval="prediction")[["lower", "upper"]]

# %% tags=["mistake"]
# for_the_mean: That is the interval for the mean of all such penguins. One bird also has an error
# of its own, so it needs the other kind.
my_interval = fit.predict(bird, interval="confidence")[["lower", "upper"]]

# %% tags=["mistake"]
# other_bird: The right kind of interval, but for the female on Biscoe. Use bird.
my_interval = fit.predict(female, interval="prediction")[["lower", "upper"]]

# %% tags=["mistake"]
# two_sigmas: Two residual standard errors each way is a good rough guide. For the exact interval,
# ask fit.predict.
my_interval = [my_mass - 2 * fit.sigma, my_mass + 2 * fit.sigma]

# %% [markdown] tags=["hint"]
# Is the question about an average, or about one penguin? `fit.predict` returns a table, and `[["lower", "upper"]]` picks two of its columns.

# %% [markdown] tags=["explanation"]
# One bird needs the prediction interval: 2736<!-- my_interval["lower"] --> to 4047<!-- my_interval["upper"] --> g, or about two residual standard errors each way. The mean of such birds is known far better, from 3302<!-- fit.predict(bird, interval="confidence")["lower"] --> to 3481<!-- fit.predict(bird, interval="confidence")["upper"] --> g.

# %% [markdown]
# Now build penguins of your own. Suppose that one has the longest flippers in the table and the shortest bill. Both lengths have been seen, so is its prediction as safe as any other? Decide, then press **An unlikely mix**.

# %%
tk.explore.prediction()

# %% [markdown] tags=["description"]
# *Explorer.* Sliders and menus describe a penguin. On the left, a bar for each term adds up to the predicted mass. On the right, the prediction stands among the real penguins with a short interval for the mean and a long one for a single bird. A flag appears when the penguin is outside the data.

# %% [markdown]
# No: the explorer flags it as **Outside the data**. Long flippers come with long bills, so no bird in the table is anything like that one. The interval for the mean widens as you leave the data, but it still assumes that the model is right out there, where we have no penguins to check it against.
#
# **Remember.** A prediction is a row of $X$ times $\hat\beta$, and one new case needs the wider interval.

# %% [markdown]
# ## In your own words
#
# A friend looks at the coefficients and says: "The intercept is negative, so the model must be wrong. And it shows that stretching a penguin's flippers would make it heavier." Reply in three or four sentences.

# %% [markdown] tags=["written"]
# *Double-click here and write your answer.*

# %% [markdown] tags=["model-answer"]
# The intercept is the prediction for a penguin with no flippers and no bill, far outside the data, so its sign tells us nothing about how well the model describes real birds. The flipper slope compares different penguins: among birds of the same sex, island and bill length, those with flippers 1 mm longer are about 37.6 g heavier on average. That is an association. Bigger birds have both longer flippers and more mass, and nothing here says that changing one would change the other.
#
# Nothing marks your prose, so compare the ideas and not the wording.

# %% [markdown]
# ## Recap
#
# - Every linear model is $y = X\beta + \varepsilon$, with $n$ rows and $p$ columns in $X$.
# - The ones give the intercept, and a covariate with $k$ levels gives $k - 1$ dummies. Drop incomplete rows before you make them.
# - Least squares solves $X^\top X \hat\beta = X^\top y$.
# - A coefficient is a comparison with the other columns held constant, and is not by itself a cause.
# - A prediction is one more row of $X$ times $\hat\beta$. The interval for one case is wider than the interval for the mean.
#
# Next, [07 · Holding other things constant](07_holding_constant.ipynb) looks at what "held constant" really does, and at what is behind the light penguins of Dream.
