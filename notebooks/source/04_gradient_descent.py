# %% [markdown]
# # 04 · Gradient descent
#
# So far `tk.lm` has handed us the best line, and we have not asked how it is found. Here is one way: start with a bad line, work out which small change would improve it most, make that change, and repeat. This is **gradient descent**. It takes a few lines of Python, and it is also how neural networks are trained. It has one setting to choose, and a poor choice makes it fail spectacularly.
#
# **Goals.** By the end you can
#
# - write the cost of a line, its gradient and the descent loop yourself;
# - tell from a picture whether a run is slow, zigzagging or diverging;
# - work out the largest learning rate that a data set allows;
# - say where descent ends up, and why that is not quite the truth.
#
# **Builds on.** Least squares and the residual sum of squares, from [01 · Multiple regression](01_multiple_regression.ipynb). It helps to know that a derivative is a slope, but you will not have to find one.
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
# ## Data with a known answer
#
# A new method is best tried on data that we make ourselves, because then we know the truth. Ours will follow
#
# $$y = 2 + 3x + \varepsilon,$$
#
# where the noise $\varepsilon$ is normal, with mean 0 and standard deviation 1.
#
# `tk.RRandom(200)` is a source of random numbers. The *seed* in the brackets fixes which ones it gives, so your numbers will match this page (and those of the statistics language R, after `set.seed(200)`). `runif` draws values evenly between two limits, and `rnorm` draws the noise.

# %%
rng = tk.RRandom(200)
n = 1000
x = rng.runif(n, -5, 5)
y = 3 * x + 2 + rng.rnorm(n)

# %% [markdown]
# `x` and `y` are numpy *arrays*: lists of numbers on which arithmetic acts on every entry at once. As always, look first.

# %%
fig, ax = plt.subplots(figsize=(6, 3.6))
ax.plot(x, y, ".", markersize=3)
ax.set(xlabel="x (no units)", ylabel="y (no units)", title="The simulated data")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* A scatter plot of 1,000 points, y against x. They form a narrow, straight band that rises from left to right and crosses x = 0 at a height of about 2.

# %% [markdown]
# A candidate line is a pair of numbers, $\beta = (b_0, b_1)$, and it predicts $b_0 \times 1 + b_1 x_i$ for point $i$. To get all the predictions at once, `np.column_stack` puts a column of ones, `np.ones(n)`, beside `x`. The result is a *matrix*, a table of numbers, called $X$. `X[:3]` is its first three rows.

# %%
X = np.column_stack([np.ones(n), x])
X[:3].round(3)

# %% [markdown]
# The *matrix product* $X\beta$, written `X @ beta`, multiplies each row of $X$ by $\beta$, entry by entry, and adds up. Here are the first three predictions of the line with intercept 10 and slope 1. Check one against the rows above.

# %%
(X @ np.array([10, 1]))[:3].round(3)

# %% [markdown]
# **Remember.** With a column of ones in $X$, the product `X @ beta` holds a line's prediction for every row.

# %% [markdown]
# ## The cost of a line
#
# To improve a line we need one number that says how bad it is. We will use the **cost**
#
# $$J(\beta) = \frac{1}{2n} \sum_{i=1}^{n} (b_0 + b_1 x_i - y_i)^2 = \frac{1}{2n} \sum (X\beta - y)^2.$$
#
# Each bracket is a *miss*, prediction minus $y$. That is a residual with its sign reversed, which squaring hides, so the sum is the residual sum of squares of that line. Dividing by $n$ makes it a mean, so that it does not grow with the amount of data, and the 2 will cancel when we take a derivative. So $J$ is *half* the mean squared error. Neither division changes which line is best.
#
# ### The cost of the starting line
#
# Descent will start from $\beta = (0, 0)$, the flat line that predicts zero everywhere. What is its cost on `X` and `y`? Give one number.

# %% tags=["solution"]
# descent_first_cost
my_first_cost = np.sum((0 - y) ** 2) / (2 * n)

# %% tags=["mistake"]
# mean_squared_error: That is the mean squared error. J is half of it: divide the sum by 2n, not
# by n.
my_first_cost = np.sum(y**2) / n

# %% tags=["mistake"]
# no_n: You halved the sum of squares but did not divide it by the number of rows.
my_first_cost = np.sum(y**2) / 2

# %% tags=["mistake"]
# sum_of_squares: That is the plain sum of squares. It still has to be divided by 2n.
my_first_cost = np.sum(y**2)

# %% tags=["mistake"]
# times_n: Python reads / 2 * n as halving and then multiplying by n. Put brackets round 2 * n.
my_first_cost = np.sum(y**2) / 2 * n

# %% tags=["mistake"]
# squared_the_sum: You added the misses and then squared, so misses above and below the line
# cancelled. Square each one first.
my_first_cost = np.sum(0 - y) ** 2 / (2 * n)


# %% [markdown] tags=["hint"]
# Every prediction is 0, so the misses are `0 - y`. Square them with `**2`, add them up with `np.sum(...)`, and divide. Mind the brackets: `/ 2 * n` is not the same as `/ (2 * n)`.

# %% [markdown] tags=["explanation"]
# The cost is 37.596<!-- my_first_cost -->. It is the height from which we shall walk downhill.

# %% [markdown]
# ### Write the cost function
#
# Now for any line and any data. Complete `my_cost`, so that it returns $J(\beta)$ as one number. `def` names a function and its inputs, and `return` says what it gives back.
#
# All three inputs are numpy arrays. The checker tries your function on data that you have not seen, with other numbers of rows and columns, so make the predictions with `@`, and get the number of rows from `len(y)` and not from our `n`.


# %% tags=["solution"]
# descent_cost_function
def my_cost(X, y, beta):
    return np.sum((X @ beta - y) ** 2) / (2 * len(y))


# %% tags=["trials"]
small_X, small_y = np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([3.0, 0, 9])
wide_X = np.column_stack([np.ones(7), tk.RRandom(4).rnorm(21).reshape(7, 3).round(2)])
wide_y = tk.RRandom(5).rnorm(7, 3).round(2)
trials = [(small_X, small_y, np.array([1.0, 2])), (wide_X, wide_y, np.array([0.5, -1, 2, 0.3]))]


# %% tags=["mistake"]
# mean_squared_error: That is the mean squared error. J is half of it: divide the sum by 2n, not
# by n.
def my_cost(X, y, beta):
    return np.sum((X @ beta - y) ** 2) / len(y)


# %% tags=["mistake"]
# no_n: You halved the sum of squares but did not divide it by the number of rows.
def my_cost(X, y, beta):
    return np.sum((X @ beta - y) ** 2) / 2


# %% tags=["mistake"]
# sum_of_squares: That is the plain sum of squares. It still has to be divided by 2n.
def my_cost(X, y, beta):
    return np.sum((X @ beta - y) ** 2)


# %% tags=["mistake"]
# times_n: Python reads / 2 * n as halving and then multiplying by n. Put brackets round 2 * n.
def my_cost(X, y, beta):
    return np.sum((X @ beta - y) ** 2) / 2 * len(y)


# %% tags=["mistake"]
# squared_the_sum: You added the misses and then squared, so misses above and below the line
# cancelled. Square each one first.
def my_cost(X, y, beta):
    return np.sum(X @ beta - y) ** 2 / (2 * len(y))


# %% tags=["mistake"]
# our_n: Your function divides by this notebook's n, which is wrong for data of any other size.
# Count the rows inside the function, with len(y).
def my_cost(X, y, beta):
    return np.sum((X @ beta - y) ** 2) / (2 * n)


# %% tags=["mistake"]
# no_sum: Your function returns one number for each row. Add them up with np.sum.
def my_cost(X, y, beta):
    return (X @ beta - y) ** 2 / (2 * len(y))


# %% [markdown] tags=["hint"]
# `X @ beta - y` is an array with one miss for each row. Square first, then sum, then divide.

# %% [markdown] tags=["explanation"]
# Nothing here says that `X` has two columns, so the same function serves a multiple regression with any number of covariates.

# %% [markdown]
# Here is the version that the rest of the notebook uses. On the true line it agrees with teachkit's own `tk.cost`. (In a string that starts with `f`, Python fills in whatever is in curly brackets, and `:.4f` asks for four decimals.)


# %%
def cost(X, y, beta):
    errors = X @ beta - y
    return np.sum(errors**2) / (2 * len(y))


truth = np.array([2, 3])
print(f"by hand: {cost(X, y, truth):.4f}   tk.cost: {tk.cost(X, y, truth):.4f}")

# %% [markdown]
# Even the true line has a cost, 0.5290, because no line can predict the noise. The noise has variance 1, and the cost is about half of that.
#
# What does $J$ look like as the line changes? Hold the intercept at 2 and try many slopes. `np.linspace` makes evenly spaced values, and `[... for b1 in slopes]` makes a list with one cost for each.

# %%
slopes = np.linspace(-1, 7, 81)
costs = [cost(X, y, np.array([2, b1])) for b1 in slopes]

fig, ax = plt.subplots(figsize=(6, 3.2))
ax.plot(slopes, costs)
ax.set(xlabel="slope b1, with the intercept held at 2", ylabel="cost J")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* The cost against the slope is a U-shaped parabola. It is lowest, and flat, near a slope of 3, and gets steeper the further the slope is from there on either side.

# %% [markdown]
# Let the intercept vary too, and this U becomes a bowl. Fitting the line means finding the bottom of the bowl.
#
# **Remember.** The cost $J$ is half the mean squared error, and the least-squares line is its lowest point.

# %% [markdown]
# ## Which way is downhill?
#
# Imagine standing on the side of that bowl in fog. You cannot see the bottom, but you can feel the tilt of the ground. The tilt in each coefficient's direction is a derivative. Read $\partial J / \partial b_0$ as "how fast $J$ rises when $b_0$ alone is raised":
#
# $$\frac{\partial J}{\partial b_0} = \frac{1}{n}\sum_i (b_0 + b_1 x_i - y_i), \qquad \frac{\partial J}{\partial b_1} = \frac{1}{n}\sum_i x_i\,(b_0 + b_1 x_i - y_i).$$
#
# Differentiating the square brought down a 2, which cancelled the one in $J$. Each formula multiplies the misses by one column of $X$ and takes the mean, so one matrix product gives both. The pair is called the **gradient**, written $\nabla J$:
#
# $$\nabla J(\beta) = \frac{1}{n} X^\top (X\beta - y).$$
#
# $X^\top$, written `X.T`, is $X$ *transposed*: its columns have become rows. The gradient points straight *uphill*.
#
# ### The gradient at the start
#
# What is the gradient at $\beta = (0, 0)$? In numpy, that array of two zeros is `np.zeros(2)`. Give two numbers, the intercept's first.

# %% tags=["solution"]
# descent_first_gradient
my_first_gradient = X.T @ (X @ np.zeros(2) - y) / n

# %% tags=["mistake"]
# doubled: That is the gradient of the mean squared error. J is half of that, so no 2 is left.
my_first_gradient = 2 * X.T @ (X @ np.zeros(2) - y) / n

# %% tags=["mistake"]
# halved: You divided by 2n. The 2 cancels when the square is differentiated, leaving only n.
my_first_gradient = X.T @ (X @ np.zeros(2) - y) / (2 * n)

# %% tags=["mistake"]
# negated: The signs are reversed: you used y - Xβ. The gradient has prediction minus y.
my_first_gradient = X.T @ (y - X @ np.zeros(2)) / n

# %% tags=["mistake"]
# no_n: Those are sums over the rows, and the gradient has means. Divide by the number of rows.
my_first_gradient = X.T @ (X @ np.zeros(2) - y)

# %% tags=["mistake"]
# star: You have a number for every row as well as every column. X.T * multiplies entry by entry
# and adds nothing up: use @ for the matrix product.
my_first_gradient = X.T * (X @ np.zeros(2) - y) / n

# %% tags=["mistake"]
# beta_as_column: You have a whole table, because beta is a column and y is flat, so numpy took
# every y from every prediction (broadcasting). Keep beta flat, as np.zeros(2) is.
my_first_gradient = X.T @ (X @ np.zeros((2, 1)) - y) / n

# %% tags=["mistake"]
# y_as_column: You have a whole table, because y is a column and X @ beta is flat, so numpy paired
# every y with every prediction (broadcasting). Leave y flat, with no reshape.
my_first_gradient = X.T @ (X @ np.zeros(2) - y.reshape(n, 1)) / n


# %% [markdown] tags=["hint"]
# Copy the formula for $\nabla J$, brackets and all. It has two matrix products, and both are written `@`.

# %% [markdown] tags=["explanation"]
# It is (−1.974<!-- my_first_gradient[0] -->, −23.261<!-- my_first_gradient[1] -->). Both numbers are negative, so raising either coefficient lowers the cost, and the ground is far steeper in the slope's direction.

# %% [markdown]
# ### Write the gradient function
#
# Complete `my_gradient`, so that it returns an array with one number for each column of `X`. It too is tried on data of other sizes.


# %% tags=["solution"]
# descent_gradient_function
def my_gradient(X, y, beta):
    return X.T @ (X @ beta - y) / len(y)


# %% tags=["trials"]
small_X, small_y = np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([3.0, 0, 9])
wide_X = np.column_stack([np.ones(7), tk.RRandom(4).rnorm(21).reshape(7, 3).round(2)])
wide_y = tk.RRandom(5).rnorm(7, 3).round(2)
trials = [(small_X, small_y, np.array([1.0, 2])), (wide_X, wide_y, np.array([0.5, -1, 2, 0.3]))]


# %% tags=["mistake"]
# doubled: That is the gradient of the mean squared error. J is half of that, so no 2 is left.
def my_gradient(X, y, beta):
    return 2 * X.T @ (X @ beta - y) / len(y)


# %% tags=["mistake"]
# halved: You divided by 2n. The 2 cancels when the square is differentiated, leaving only n.
def my_gradient(X, y, beta):
    return X.T @ (X @ beta - y) / (2 * len(y))


# %% tags=["mistake"]
# negated: The signs are reversed: you used y - Xβ. The gradient has prediction minus y.
def my_gradient(X, y, beta):
    return X.T @ (y - X @ beta) / len(y)


# %% tags=["mistake"]
# no_n: Those are sums over the rows, and the gradient has means. Divide by the number of rows.
def my_gradient(X, y, beta):
    return X.T @ (X @ beta - y)


# %% tags=["mistake"]
# star: You have a number for every row as well as every column. X.T * multiplies entry by entry
# and adds nothing up: use @ for the matrix product.
def my_gradient(X, y, beta):
    return X.T * (X @ beta - y) / len(y)


# %% tags=["mistake"]
# beta_as_column: You have a whole table, because beta is a column and y is flat, so numpy took
# every y from every prediction (broadcasting). Keep beta flat, as np.zeros(2) is.
def my_gradient(X, y, beta):
    return X.T @ (X @ beta.reshape(-1, 1) - y) / len(y)


# %% tags=["mistake"]
# y_as_column: You have a whole table, because y is a column and X @ beta is flat, so numpy paired
# every y with every prediction (broadcasting). Leave y flat, with no reshape.
def my_gradient(X, y, beta):
    return X.T @ (X @ beta - y.reshape(-1, 1)) / len(y)


# %% tags=["mistake"]
# our_n: Your function divides by this notebook's n, which is wrong for data of any other size.
# Count the rows inside the function, with len(y).
def my_gradient(X, y, beta):
    return X.T @ (X @ beta - y) / n


# %% tags=["mistake"]
# always_at_zero: Your function gives the gradient at zero, whatever beta is. Use X @ beta.
def my_gradient(X, y, beta):
    return X.T @ (0 - y) / len(y)


# %% [markdown] tags=["hint"]
# Start from your last answer. Put `beta` in place of the zeros, and count the rows with `len(y)`.

# %% [markdown] tags=["explanation"]
# The bracket holds one miss for each row. Multiplying by `X.T` turns them into one sum for each column.

# %% [markdown]
# You need not take the calculus on trust. A derivative is rise over run, so we can nudge the slope a little, see how much the cost changes, and compare that with the formula. Here is the test at the line (1, 1).


# %%
def gradient(X, y, beta):
    return X.T @ (X @ beta - y) / len(y)


here, nudge = np.array([1, 1]), np.array([0, 0.000001])
rise = cost(X, y, here + nudge) - cost(X, y, here)
print(f"by nudging: {rise / nudge[1]:.3f}   by the formula: {gradient(X, y, here)[1]:.3f}")

# %% [markdown]
# They agree. To go *down*hill, we step against the gradient:
#
# $$\beta \leftarrow \beta - \alpha\, \nabla J(\beta).$$
#
# The arrow means "is replaced by". The number $\alpha$ (alpha) is the **learning rate**, and it sets how bold the steps are. Near the bottom the ground flattens, so the steps shrink without any change to $\alpha$.
#
# ### One step
#
# Start at $(0, 0)$ and take one step with $\alpha$ = 0.2<!-- given -->. Where are you? Give the new intercept and slope, in that order. Work with arrays, such as `gradient` returns: a plain Python list cannot be multiplied by a decimal.

# %% tags=["solution"]
# descent_one_step
my_step = np.zeros(2) - 0.2 * gradient(X, y, np.zeros(2))

# %% tags=["mistake"]
# ascent: You added the gradient, which goes uphill. Subtract it to go down.
my_step = np.zeros(2) + 0.2 * gradient(X, y, np.zeros(2))

# %% tags=["mistake"]
# no_alpha: You subtracted the whole gradient. Multiply it by the learning rate first.
my_step = np.zeros(2) - gradient(X, y, np.zeros(2))

# %% tags=["mistake"]
# doubled: Your step is twice too long. The gradient of J has no factor of 2 in it.
my_step = np.zeros(2) - 0.2 * 2 * gradient(X, y, np.zeros(2))


# %% [markdown] tags=["hint"]
# Take `np.zeros(2)` and subtract the learning rate times `gradient(X, y, np.zeros(2))`.

# %% [markdown] tags=["explanation"]
# The step lands on (0.395<!-- my_step[0] -->, 4.652<!-- my_step[1] -->). The intercept has gone a fifth of the way, while the slope has shot right past 3. The direction was downhill, but the stride was long enough to go up the other side.

# %% [markdown]
# **Remember.** The gradient points uphill, so each step subtracts $\alpha$ times the gradient.

# %% [markdown]
# ## The loop
#
# Gradient descent is that step, repeated. Each repeat is called an *iteration*.
#
# ### Write the loop
#
# Complete `my_descent`. It should start with every coefficient at zero, take `num_iters` steps with learning rate `alpha`, and return the final coefficients as an array. You may call `gradient`.
#
# `X.shape[1]` is the number of columns of `X`, and `for _ in range(num_iters):` repeats the indented lines beneath it.


# %% tags=["solution"]
# descent_loop_function
def my_descent(X, y, alpha, num_iters):
    my_beta = np.zeros(X.shape[1])
    for _ in range(num_iters):  # each step starts where the last one ended
        my_beta = my_beta - alpha * gradient(X, y, my_beta)
    return my_beta


# %% tags=["trials"]
small_X, small_y = np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([3.0, 0, 9])
wide_X = np.column_stack([np.ones(7), tk.RRandom(4).rnorm(21).reshape(7, 3).round(2)])
wide_y = tk.RRandom(5).rnorm(7, 3).round(2)
trials = [(small_X, small_y, 0.5, 2), (wide_X, wide_y, 0.07, 6), (wide_X[:, :3], wide_y, 0.1, 5)]


# %% tags=["mistake"]
# ascent: You added the gradient, which goes uphill. Subtract it to go down.
def my_descent(X, y, alpha, num_iters):
    beta = np.zeros(X.shape[1])
    for _ in range(num_iters):
        beta = beta + alpha * gradient(X, y, beta)
    return beta


# %% tags=["mistake"]
# one_step: Your function gets only one step from zero. Is return inside the loop, or does each
# step start from zero again?
def my_descent(X, y, alpha, num_iters):
    beta = np.zeros(X.shape[1])
    for _ in range(num_iters):
        beta = beta - alpha * gradient(X, y, beta)
        return beta


# %% tags=["mistake"]
# never_moves: Your coefficients are still zero. Keep each step, by assigning its result with = to
# the name that you return.
def my_descent(X, y, alpha, num_iters):
    beta = np.zeros(X.shape[1])
    for _ in range(num_iters):
        beta - alpha * gradient(X, y, beta)
    return beta


# %% tags=["mistake"]
# one_short: You are one step short. range(1, num_iters) stops before num_iters.
def my_descent(X, y, alpha, num_iters):
    beta = np.zeros(X.shape[1])
    for _ in range(1, num_iters):
        beta = beta - alpha * gradient(X, y, beta)
    return beta


# %% tags=["mistake"]
# stale_gradient: Every step uses the gradient at the start. Work it out again inside the loop, at
# the current coefficients.
def my_descent(X, y, alpha, num_iters):
    beta = np.zeros(X.shape[1])
    slope = gradient(X, y, beta)
    for _ in range(num_iters):
        beta = beta - alpha * slope
    return beta


# %% tags=["mistake"]
# no_n: Your steps are far too long: the gradient was not divided by the number of rows.
def my_descent(X, y, alpha, num_iters):
    beta = np.zeros(X.shape[1])
    for _ in range(num_iters):
        beta = beta - alpha * X.T @ (X @ beta - y)
    return beta


# %% tags=["mistake"]
# our_n: Your function divides by this notebook's n, which is wrong for data of any other size.
# Count the rows inside the function, with len(y).
def my_descent(X, y, alpha, num_iters):
    beta = np.zeros(X.shape[1])
    for _ in range(num_iters):
        beta = beta - alpha * X.T @ (X @ beta - y) / n
    return beta


# %% tags=["mistake"]
# doubled: Your steps are twice too long. The gradient of J is divided by n, with no factor of 2.
def my_descent(X, y, alpha, num_iters):
    beta = np.zeros(X.shape[1])
    for _ in range(num_iters):
        beta = beta - alpha * 2 / len(y) * X.T @ (X @ beta - y)
    return beta


# %% tags=["mistake"]
# one_extra: You take one step too many. range(num_iters) already repeats num_iters times.
def my_descent(X, y, alpha, num_iters):
    beta = np.zeros(X.shape[1])
    for _ in range(num_iters + 1):
        beta = beta - alpha * gradient(X, y, beta)
    return beta


# %% tags=["mistake"]
# step_replaces: Your loop replaces the coefficients by the step. Subtract the step from the old
# coefficients instead.
def my_descent(X, y, alpha, num_iters):
    beta = np.zeros(X.shape[1])
    for _ in range(num_iters):
        beta = -alpha * gradient(X, y, beta)
    return beta


# %% tags=["mistake"]
# no_alpha: You subtracted the whole gradient. Multiply it by the learning rate first.
def my_descent(X, y, alpha, num_iters):
    beta = np.zeros(X.shape[1])
    for _ in range(num_iters):
        beta = beta - gradient(X, y, beta)
    return beta


# %% tags=["mistake"]
# one_at_a_time: You update one coefficient and then use its new value for the next. Work out the
# whole gradient first, and then move them all together.
def my_descent(X, y, alpha, num_iters):
    beta = np.zeros(X.shape[1])
    for _ in range(num_iters):
        for j in range(len(beta)):
            beta[j] -= alpha * gradient(X, y, beta)[j]
    return beta


# %% tags=["mistake"]
# whole_numbers: Your coefficients are stored as whole numbers, so each step loses its decimals.
# Start from np.zeros, which holds decimals.
def my_descent(X, y, alpha, num_iters):
    beta = np.array([0] * X.shape[1])
    for _ in range(num_iters):
        beta[:] = beta - alpha * gradient(X, y, beta)
    return beta


# %% tags=["mistake"]
# starts_at_one: Your coefficients start at one. Start them at zero.
def my_descent(X, y, alpha, num_iters):
    beta = np.ones(X.shape[1])
    for _ in range(num_iters):
        beta = beta - alpha * gradient(X, y, beta)
    return beta


# %% [markdown] tags=["hint"]
# Before the loop, make `np.zeros(X.shape[1])`. Inside it, replace those coefficients by the result of one step, working out the gradient afresh. Put `return` after the loop, lined up with `for`.

# %% [markdown] tags=["explanation"]
# That is the whole algorithm. All the coefficients move together, using the gradient at the place where the step began.

# %% [markdown]
# ### Where does it end?
#
# Suppose that we choose a cautious learning rate, 0.02<!-- given -->, and keep going until the coefficients no longer move. Make a guess at where they stop, then find out by calling `my_descent` with more and more iterations. Give the intercept and slope, to at least three decimals.

# %% tags=["solution"]
# descent_end
my_end = tk.gradient_descent(X, y, alpha=0.02, num_iters=10_000).coef

# %% tags=["mistake"]
# the_truth: Those are the values that made the data, but descent sees only the noisy points. Run
# it, and keep three decimals or more.
my_end = [2, 3]

# %% tags=["mistake"]
# stopped_early: That is where it is after 100 steps, with the intercept still moving. Give it
# many more.
my_end = tk.gradient_descent(X, y, alpha=0.02, num_iters=100).coef

# %% tags=["mistake"]
# swapped: The order is reversed. Give the intercept first.
my_b0, my_b1 = tk.gradient_descent(X, y, alpha=0.02, num_iters=10_000).coef
my_end = [my_b1, my_b0]


# %% [markdown] tags=["hint"]
# Use your own function, or `tk.gradient_descent(X, y, alpha=..., num_iters=...).coef`. Keep multiplying the number of iterations by 10 until the answer stops changing.

# %% [markdown] tags=["explanation"]
# It stops at (2.0343<!-- my_end["b0"] -->, 3.0145<!-- my_end["b1"] -->). That is near (2, 3), but no number of further steps brings it nearer. We shall see why shortly.

# %% [markdown]
# We want to watch the journey as well, so this version keeps a record. After each step it appends the iteration number, the cost and the two coefficients to a list, and at the end it turns the list into a table.


# %%
def descend(X, y, alpha, num_iters):
    beta = np.zeros(2)
    rows = []
    for itr in range(1, num_iters + 1):
        beta = beta - alpha * gradient(X, y, beta)
        rows.append([itr, cost(X, y, beta), beta[0], beta[1]])
    return pd.DataFrame(rows, columns=["itr", "cost", "b0", "b1"])


# %% [markdown]
# Run it with $\alpha$ = 0.2 for 100 iterations, and look at the first few.

# %%
history = descend(X, y, alpha=0.2, num_iters=100)
history.head().round(2)

# %% [markdown]
# The cost falls at every step. Now the last six rows, printed to seven significant digits.

# %%
print(history.tail(6).to_string(index=False, col_space=10, float_format="{:.7g}".format))

# %% [markdown]
# Rows 95 to 100 are the same: the cost is 0.5275707, the intercept 2.034285 and the slope 3.014512. The run has **converged**.
#
# `tk.gradient_descent` takes the same steps and keeps the same table. `np.allclose` asks whether two tables agree in every entry, apart from rounding.

# %%
run = tk.gradient_descent(X, y, alpha=0.2, num_iters=100)
np.allclose(run.history, history), run.status


# %% [markdown]
# **Remember.** Gradient descent is one line, `beta = beta - alpha * gradient(X, y, beta)`, inside a loop.

# %% [markdown]
# ## Three pictures of a run
#
# A hundred rows are easier to see than to read. We put each picture in a small function that draws on the axes `ax`, because we shall want it again. First, the slope after each iteration.


# %%
def draw_slope(history, ax):
    ax.axhline(3, color="black", linestyle="--", linewidth=1)
    ax.plot(history["itr"], history["b1"], ".-", linewidth=1)
    ax.set(xlabel="iteration", ylabel="slope b1", title="The slope (dashed: true value)")


fig, ax = plt.subplots(figsize=(6, 3.2))
draw_slope(history, ax)
plt.show()


# %% [markdown] tags=["description"]
# *Figure.* The slope by iteration. It jumps above the dashed line at 3, then below, then above, each swing smaller than the last. After about 10 iterations it looks flat.

# %% [markdown]
# The slope **overshoots**: 4.65<!-- history["b1"][0] -->, then 2.11<!-- history["b1"][1] -->, then 3.50<!-- history["b1"][2] -->. Each step crosses the bottom of the bowl but lands lower on the far side, so it still gets there.
#
# Second, the cost. We use a *log scale*, on which equal distances mean equal ratios, so that large and small costs can share a picture.


# %%
def draw_cost(history, ax):
    ax.plot(history["itr"], history["cost"], ".-", linewidth=1)
    ax.set(xlabel="iteration", ylabel="cost J (log scale)", yscale="log", title="The cost")
    ax.set_ylim(0.1, max(100, 10 * history["cost"].max()))
    ax.yaxis.set_major_formatter("{x:g}")


fig, ax = plt.subplots(figsize=(6, 3.2))
draw_cost(history, ax)
plt.show()


# %% [markdown] tags=["description"]
# *Figure.* The cost by iteration. It drops steeply from 12.3<!-- history["cost"][0] --> after the first step, never rises, and levels off at 0.53<!-- history["cost"][99] --> soon after iteration 10.

# %% [markdown]
# Third, the data with the line of every step. `zip` walks along two columns together, `axline` draws a line through a point with a given slope, and `.iloc[-1]` is a table's last row.


# %%
def draw_lines(history, ax):
    ax.plot(x, y, ".", color="silver", markersize=3)
    ax.set(xlim=(-5, 5), ylim=(-25, 25), xlabel="x", ylabel="y", title="The line at each step")
    for b0, b1 in zip(history["b0"], history["b1"], strict=True):
        ax.axline((0, b0), slope=b1, color="C0", linewidth=0.7)
    last = history.iloc[-1]
    ax.axline((0, last["b0"]), slope=last["b1"], color="C3", linewidth=2.5, label="last")
    ax.legend(loc="upper left")


fig, ax = plt.subplots(figsize=(6, 3.8))
draw_lines(history, ax)
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* The data in grey, with a thin blue line for each step. The first lines are too steep and too shallow by turns. The later ones pile up under the thick orange last line, which runs along the middle of the points.

# %% [markdown]
# **Remember.** In a healthy run the cost falls at every step, even while a coefficient zigzags.

# %% [markdown]
# ## Where descent arrives
#
# We made the data with intercept 2 and slope 3, and descent stopped at slightly different numbers. Did it stop short? Ask `tk.lm`, which solves for the best line directly, without taking steps.

# %%
fit = tk.lm("y ~ x", data=pd.DataFrame({"x": x, "y": y}))
last_step = history[["b0", "b1"]].iloc[-1].to_numpy()
pd.DataFrame(
    {"truth": truth, "descent": last_step, "lm": fit.coef, "std_error": fit.coef_table["std_error"]}
).round(6)

# %% [markdown]
# Descent and `lm` agree to every digit shown. Descent never sees the truth. It sees only these 1,000<!-- n --> noisy points, and it finds the line that fits *them* best. That line even has a lower cost than the true one: 0.5276<!-- cost(X, y, last_step) --> against 0.5290<!-- cost(X, y, truth) -->.
#
# What is left is **sampling error**. The intercept is 0.034<!-- last_step[0] - 2 --> from the truth and the slope 0.015<!-- last_step[1] - 3 -->, each a little over one standard error, which is quite ordinary. More data would shrink the gap. More iterations cannot.
#
# Were we lucky to start at zero? Try some terrible starting lines.

# %%
for start in [(0, 0), (100, -100), (-500, 40)]:
    b0, b1 = tk.gradient_descent(X, y, alpha=0.2, num_iters=200, start=start).coef
    print(f"from {start}: b0 = {b0:.6f}, b1 = {b1:.6f}")


# %% [markdown]
# All three end in the same place. This cost is **convex**: a single bowl, with no side hollows in which to get stuck. The start changes how long the walk takes, but not where it ends. (The costs of many other models, neural networks among them, are not so kind.)
#
# **Remember.** With a suitable learning rate, descent reaches the least-squares fit from any start, and that fit differs from the truth by sampling error.

# %% [markdown]
# ## Other learning rates
#
# Why 0.2<!-- given -->? Let us try others. This function makes a run and draws its three pictures side by side. If the slope gets huge, it switches to a *symmetric log* scale, which counts powers of ten both above and below zero. You need not follow the plotting details.


# %%
def three_pictures(alpha, num_iters):
    history = tk.gradient_descent(X, y, alpha, num_iters).history
    history = history[history["cost"] < 1e100]  # leave out steps too wild to draw
    fig, axes = plt.subplots(1, 3, figsize=(13, 2.9), dpi=85, gridspec_kw={"wspace": 0.35})
    draw_slope(history, axes[0])
    draw_cost(history, axes[1])
    draw_lines(history, axes[2])
    if history["b1"].abs().max() > 1000:
        tick = 10 ** (np.log10(history["b1"].abs().max()) // 2)
        axes[0].set(yscale="symlog", ylabel="slope b1 (symmetric log)")
        axes[0].set_yticks([-(tick**2), -tick, 0, tick, tick**2])
    b0, b1 = history[["b0", "b1"]].iloc[-1]
    fig.suptitle(f"α = {alpha}, {len(history)} iterations: b0 = {b0:.4g}, b1 = {b1:.4g}", y=1.07)
    plt.show()


# %% [markdown]
# Start with steps one tenth as bold. Will 100 of them be enough? Decide before you look.

# %%
three_pictures(alpha=0.02, num_iters=100)

# %% [markdown] tags=["description"]
# *Figure.* The three pictures for α = 0.02. The slope climbs smoothly to 3 with no overshoot. The cost falls slowly, and is still edging down at the end. The lines fan up from nearly flat towards the data.

# %% [markdown]
# The slope has arrived, and the last line looks fine. But read the title: the intercept has only reached 1.763<!-- descend(X, y, 0.02, 100)["b0"][99] -->. Small steps are safe and slow, and a picture of one coefficient can hide that another is still on its way.
#
# Next, a rate between the two.

# %%
three_pictures(alpha=0.1, num_iters=100)

# %% [markdown] tags=["description"]
# *Figure.* The three pictures for α = 0.1. The slope rises within about four iterations to its least-squares value, just above the dashed line, and does not overshoot it. The cost levels off about a quarter of the way along. Only the first line lies clearly off the data.

# %% [markdown]
# No zigzag, and both coefficients have all but arrived.
#
# If small steps are slow, big ones should be fast. What will $\alpha$ = 0.5 do? Decide, then look, and read the numbers on the axes.

# %%
three_pictures(alpha=0.5, num_iters=100)

# %% [markdown] tags=["description"]
# *Figure.* The three pictures for α = 0.5. The slope changes sign at every step and grows without bound, filling a widening wedge. The cost rises in a straight line on its log scale. The lines swing further from the data each time, until they are vertical.

# %% [markdown]
# The run **diverges**. After 100 steps the slope is −1.5e46<!-- descend(X, y, 0.5, 100)["b1"][99] -->. The number after the e says how many places to move the decimal point to the right.
#
# **Remember.** Too small a learning rate is slow, and too large a one never arrives at all.

# %% [markdown]
# ## Other numbers of iterations
#
# Can more steps rescue a poor learning rate, and can a good one manage with fewer? First give the slow run five times as long.

# %%
three_pictures(alpha=0.02, num_iters=500)

# %% [markdown] tags=["description"]
# *Figure.* α = 0.02 for 500 iterations. The curves begin exactly as before and then run flat for most of their length. The title shows that the intercept has now reached 2.034<!-- descend(X, y, 0.02, 500)["b0"][499] -->.

# %% [markdown]
# Patience cures a rate that is too small. Now cut the two good runs down to 10 steps.

# %%
three_pictures(alpha=0.1, num_iters=10)
three_pictures(alpha=0.2, num_iters=10)

# %% [markdown] tags=["description"]
# *Figure.* Two rows of pictures, each of 10 iterations. With α = 0.1 the slope approaches 3 from below, and the last line lies a little low. With α = 0.2 the slope zigzags in to 3, and the cost starts higher but ends lower.

# %% [markdown]
# Both have nearly the right slope, and neither has the right intercept yet: 1.32<!-- descend(X, y, 0.1, 10)["b0"][9] --> and 1.81<!-- descend(X, y, 0.2, 10)["b0"][9] -->. The bolder run is ahead, in spite of its zigzag.
#
# A short run also lets us watch the disaster begin.

# %%
three_pictures(alpha=0.5, num_iters=4)

# %% [markdown] tags=["description"]
# *Figure.* α = 0.5 for 4 iterations. The slope goes to 12<!-- descend(X, y, 0.5, 4)["b1"][0] -->, −22<!-- descend(X, y, 0.5, 4)["b1"][1] -->, 74<!-- descend(X, y, 0.5, 4)["b1"][2] --> and −200<!-- descend(X, y, 0.5, 4)["b1"][3] -->, and the cost rises at every step. The four lines tilt up and down by turns, each steeper than the last.

# %% [markdown]
# The first step crosses the bowl and lands *higher* than it began. The ground is steeper there, so the next step is longer still.
#
# Try `three_pictures` with settings of your own. Here, to sum up, is every rate with three lengths of run. Compare the estimates with the simulation's values, 2 and 3, and with least squares.

# %%
results = []
for alpha in [0.02, 0.1, 0.2, 0.5]:
    for num_iters in [10, 100, 1000]:
        trial = tk.gradient_descent(X, y, alpha=alpha, num_iters=num_iters)
        results.append([alpha, num_iters, trial.coef["b0"], trial.coef["b1"], trial.status])

table = pd.DataFrame(results, columns=["alpha", "iterations", "b0", "b1", "status"])
print(table.to_string(index=False, col_space=12, float_format="{:.5g}".format))

# %% [markdown]
# Every run that has converged gives the same answer, the least-squares one, and none gives exactly 2 and 3. The last run grew past the largest number that the computer can hold. That is called *overflow*, and it leaves `NaN`, "not a number".
#
# **Remember.** More iterations cure a learning rate that is too small, and make one that is too large worse.

# %% [markdown]
# ## The limit on the learning rate
#
# Somewhere between 0.2<!-- given --> and 0.5<!-- given -->, success turns into disaster. We can work out exactly where.
#
# Think of a single U-shaped cost, with *curvature* $\lambda$ (lambda): at a distance $d$ from the bottom, its gradient is $\lambda d$. One step takes $\alpha \lambda d$ off the distance, so
#
# $$d \leftarrow (1 - \alpha\lambda)\, d.$$
#
# Every step multiplies the distance by the same factor, and that factor decides everything.
#
# | Learning rate | The factor $1 - \alpha\lambda$ | What happens |
# |---|---|---|
# | below $1/\lambda$ | between 0 and 1 | creeps in from one side |
# | exactly $1/\lambda$ | 0 | lands on the bottom in one step |
# | between $1/\lambda$ and $2/\lambda$ | between −1 and 0 | overshoots, by less each time |
# | above $2/\lambda$ | below −1 | overshoots, by more each time |
#
# Our bowl is oval, so it has two curvatures, one along its gentlest direction and one along its steepest. They are the *eigenvalues* of the matrix $X^\top X / n$. You need not know how eigenvalues are found: `np.linalg.eigvalsh` gives them, smallest first.

# %%
curvatures = np.linalg.eigvalsh(X.T @ X / n)
curvatures.round(4)

# %% [markdown]
# Here the gentle direction is almost exactly the intercept's, and the steep one the slope's. We call their curvatures $\lambda_{\min}$ and $\lambda_{\max}$. One $\alpha$ has to serve both.
#
# ### The largest learning rate
#
# Use the table and the curvatures to find the learning rate above which descent diverges on these data. Give one number.

# %% tags=["solution"]
# descent_limit
my_limit = 2 / curvatures.max()

# %% tags=["mistake"]
# overshoot_begins: That is where overshooting begins. A zigzag still converges as long as each
# swing is smaller than the last.
my_limit = 1 / curvatures.max()

# %% tags=["mistake"]
# fastest: Adding the curvatures gives the fastest rate, not the largest. The limit depends on
# just one of them.
my_limit = 2 / curvatures.sum()

# %% tags=["mistake"]
# gentlest: That is the limit for the gentle direction. The steep one diverges long before.
my_limit = 2 / curvatures.min()

# %% [markdown] tags=["hint"]
# The run diverges if *either* direction reaches the last row of the table. As $\alpha$ grows, which direction gets there first?

# %% [markdown] tags=["explanation"]
# The limit is $2/\lambda_{\max}$ = 0.2587<!-- my_limit -->. The steepest direction sets it, however well the other one is doing.

# %% [markdown]
# The two factors explain every run that we have seen. Here they are, with one column for each learning rate.

# %%
factors = {alpha: 1 - alpha * curvatures for alpha in [0.02, 0.1, 0.2, 0.5]}
pd.DataFrame(factors, index=["gentle (intercept)", "steep (slope)"]).round(2)

# %% [markdown]
# At 0.02 the intercept keeps 98%<!-- 100 * factors[0.02][0] --> of its distance at each step, which is why it crawled. At 0.2 the slope's factor is −0.55: a zigzag that dies away. At 0.5 it is −2.86, so each miss is nearly three times the one before, on the other side.
#
# **Remember.** Descent converges when $\alpha$ is below $2/\lambda_{\max}$, a limit set by the steepest direction of the bowl.

# %% [markdown]
# ## Take the controls
#
# The explorer below has all of this on two sliders. Its middle panel is new: it shows the bowl from above, as a map does. Each point on it is one pair of coefficients, and each ring joins points of equal cost. For each of these, predict first and then try it.
#
# 1. Press **α = 0.02**<!-- given -->, then **Play**. Which coefficient arrives first, and how does that show on the map?
# 2. Drag **Learning rate α** slowly upwards. Where does the path begin to zigzag? The curvatures can tell you.
# 3. Press **α = 0.25**<!-- given -->, then **α = 0.26**<!-- given -->. How different can two such close rates be? Drag **Iterations** to the far right for each.
# 4. Set **Iterations** to about 30<!-- given -->, and hunt for the rate that gets nearest to least squares. The sentence under the panels gives the distance.

# %%
tk.explore.gradient_descent()

# %% [markdown] tags=["description"]
# *Explorer.* Four panels follow the sliders for the learning rate and the number of iterations: the line of each step on the data, the path across the cost's oval contours, the cost by iteration, and both coefficients by iteration. A sentence says what is happening and how far the run is from least squares. It opens at α = 0.2<!-- given -->, where the path zigzags across the oval while it drifts along it to the centre.

# %% [markdown]
# With a small rate, the slope arrives first: the path runs up the map to the floor of the bowl, turns right, and creeps along it. The zigzag starts at $1/\lambda_{\max}$ = 0.129<!-- 1 / curvatures.max() -->. The two close rates lie on either side of the limit, so one zigzags in and the other zigzags out.
#
# The best rate is a compromise. Raising $\alpha$ helps in the gentle direction, but makes the zigzag last longer in the steep one. Over a long run the fastest rate is the one that gives both factors the same size, $2/(\lambda_{\min} + \lambda_{\max})$.

# %%
print(f"limit: {run.alpha_limit:.4f}   fastest: {2 / curvatures.sum():.4f}")

# %% [markdown]
# ### A change of units
#
# Suppose that `x` had been recorded in smaller units (think of millimetres for centimetres), so that every value is 10 times as large. `y` is unchanged. What does descent with $\alpha$ = 0.2<!-- given --> do now?

# %% [markdown] tags=["choice"]
# descent_units
#
# - [ ] It converges just as before, because the points follow the same line.
#   > units_do_not_matter: The best line is the same, but the steps depend on X.T @ X / n. What
#   > happens to that when x is multiplied by 10?
# - [ ] It converges sooner, because the larger gradients give longer steps.
#   > longer_is_faster: The steps are longer, but a longer step helps only up to a point. Work out
#   > the new curvatures.
# - [x] It diverges, because the bowl is far steeper in the slope's direction.
# - [ ] It converges later, because the slope has much further to travel.
#   > further_to_go: The best slope becomes a tenth of what it was, so it is nearer the start.
#   > Think about the curvature instead of the distance.

# %% [markdown] tags=["hint"]
# What happens to the entries of $X^\top X / n$? You can try it: build the matrix again with `10 * x`, under a new name, and find its curvatures.

# %% [markdown] tags=["explanation"]
# The steep curvature is close to the mean of $x^2$, so it becomes 100 times as large, and the limit falls to 0.0026<!-- tk.gradient_descent(X * [1, 10], y).alpha_limit -->. The best line is the same line, yet the old learning rate is now hopeless. [10 · Descent on real data](10_descent_on_real_data.ipynb) has the cure.

# %% [markdown]
# **Remember.** No learning rate is good in itself: it is good for one $X$, in one set of units.

# %% [markdown]
# ## In your own words
#
# A friend runs gradient descent on these data and says: "The true intercept is 2, but I keep getting 2.034. I must need more iterations, or a smaller learning rate." In three or four sentences, explain what is going on, and how your friend could check.

# %% [markdown] tags=["written"]
# *Double-click here and write your answer.*

# %% [markdown] tags=["model-answer"]
# Descent looks for the line with the lowest cost on this sample, which is the least-squares line, and it has already found it. The sample contains noise, so that line is not exactly the one that made the data: the gap is sampling error, and it is about one standard error. More iterations would change nothing, and a smaller learning rate would only reach the same place later. To check, compare the result with `tk.lm`, or simulate new data with another seed and watch the estimate land somewhere else near 2.
#
# Nothing marks your prose. Compare the ideas, not the wording.

# %% [markdown]
# ## Recap
#
# - The cost $J(\beta) = \sum (X\beta - y)^2 / (2n)$ is half the mean squared error.
# - Its gradient is $X^\top (X\beta - y) / n$, and descent subtracts $\alpha$ times that, again and again.
# - The cost is convex, so the start does not matter. A run that converges reaches the least-squares fit, not the true coefficients.
# - A small $\alpha$ crawls, a larger one zigzags, and one above $2/\lambda_{\max}$, here 0.2587, diverges.
#
# Next, [05 · Matrix form](05_matrix_form.ipynb) gets to the bottom of the bowl in a single calculation. Later, [10 · Descent on real data](10_descent_on_real_data.ipynb) tries today's loop on the trees.
