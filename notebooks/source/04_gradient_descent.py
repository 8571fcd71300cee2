# %% [markdown]
# # 04 · Gradient descent
#
# <!-- show -->How can a computer find the straight line that best fits a cloud of points?<!-- /show --> Here is one way: start with a bad line, work out which small change would improve it most, make that change, and repeat. This is **gradient descent**, which is also how neural networks are trained.
#
# **Goals.** By the end you can
#
# - write the cost of a line, its gradient and the descent loop;
# - tell from a picture whether a run is slow, zigzagging or diverging;
# - work out how large a step a data set allows;
# - say where descent ends up.
#
# **Builds on.** [00 · Start here](00_start_here.ipynb), and fitting a straight line. It helps to know that a derivative is a slope, but you will not have to find one.
#
# **Time.** About 80 minutes.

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
# <!-- slide: Data with a known answer -->
# A new method is best tried on simulated data, where we know the truth. <!-- show -->Ours follow $y = 2 + 3x + \varepsilon$, with normal noise $\varepsilon$ of mean 0 and standard deviation 1.
#
# The *seed*, 200, fixes the random numbers, so that yours match this page. `runif` draws values evenly between two limits, and `rnorm` draws the noise.

# %%
rng = tk.RRandom(200)
n = 1000
x = rng.runif(n, -5, 5)
y = 3 * x + 2 + rng.rnorm(n)

# %% tags=["show"]
fig, ax = plt.subplots(figsize=(6, 3.6))
ax.plot(x, y, ".", markersize=3)
ax.set(xlabel="x", ylabel="y", title="The simulated data")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* The 1,000 points form a narrow, straight, rising band, which crosses x = 0 at a height of about 2.

# %% [markdown]
# A candidate line is a pair of numbers, $\beta = (b_0, b_1)$, and predicts $b_0 \times 1 + b_1 x_i$ for point $i$. `x` is an *array*, numpy's list of numbers. Put a column of ones beside it, and you have a *matrix*, a table of numbers, called $X$.
#
# The *matrix product* $X\beta$, written `X @ beta`, multiplies each row by $\beta$, entry by entry, and adds up. So it holds every prediction. Here are the first three rows, `X[:3]`, and their predictions from the line with intercept 10 and slope 1.

# %%
X = np.column_stack([np.ones(n), x])
print(X[:3].round(3))
print((X[:3] @ np.array([10, 1])).round(3))

# %% [markdown]
# ## The cost of a line
#
# <!-- slide: The cost of a line -->
# <!-- show -->To improve a line we need one number that says how bad it is.<!-- /show --> We use the **cost**
#
# <!-- show -->
# $$J(\beta) = \frac{1}{2n} \sum_{i=1}^{n} (b_0 + b_1 x_i - y_i)^2.$$
#
# <!-- pause -->
# <!-- show -->Each bracket is a prediction minus the observed value: a *residual* with its sign reversed.<!-- /show --><!-- show: $J$ is half the mean squared error. --> So the sum is the line's *residual sum of squares*, and the line that makes it smallest is the **least-squares** line. Dividing the sum by $n$ gives the *mean squared error*, and $J$ is *half* of that. Halving does not change which line is best, and it tidies the next formula.
#
# ### The cost of the starting line
#
# Descent will start from $\beta = (0, 0)$, the line that predicts zero everywhere. What is its cost? Give one number. `**2` squares each entry of an array, and `np.sum` adds them up.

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
# squared_the_sum: You added the residuals and then squared, so those above and below the line
# cancelled. Square each one first.
my_first_cost = np.sum(0 - y) ** 2 / (2 * n)

# %% tags=["mistake"]
# not_squared: The brackets were not squared, so those above and below the line cancel. Square
# each one before you add them up.
my_first_cost = np.sum(0 - y) / (2 * n)

# %% tags=["mistake"]
# example_line: That is the cost of the example line, (10, 1). Both coefficients are zero here.
my_first_cost = tk.cost(X, y, [10, 1])

# %% [markdown] tags=["hint"]
# Each bracket is `0 - y`. Square with `**2`, and add up with `np.sum(...)`. Mind that `/ 2 * n` is not `/ (2 * n)`.

# %% [markdown] tags=["explanation"]
# The cost is 37.596<!-- my_first_cost -->: the height from which we shall walk downhill.

# %% [markdown]
# ### Write the cost function
#
# `def` names a function and its inputs, the indented lines do the work, and `return` gives back the result. Complete `my_cost`, so that it works out $J(\beta)$ for any line: by hand from the formula, without `tk.cost`. Its inputs are numpy arrays. The checker tries data with other numbers of rows and columns, so predict with `@`, and count the rows with `len(y)`.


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
# sum_of_squares: That is the plain sum of squares. It still has to be divided by 2n.
def my_cost(X, y, beta):
    return np.sum((X @ beta - y) ** 2)


# %% tags=["mistake"]
# times_n: Python reads / 2 * n as halving and then multiplying by n. Put brackets round 2 * n.
def my_cost(X, y, beta):
    return np.sum((X @ beta - y) ** 2) / 2 * len(y)


# %% tags=["mistake"]
# squared_the_sum: You added the residuals and then squared, so those above and below the line
# cancelled. Square each one first.
def my_cost(X, y, beta):
    return np.sum(X @ beta - y) ** 2 / (2 * len(y))


# %% tags=["mistake"]
# our_n: Your function divides by this notebook's n, which is wrong for data of any other size.
# Count the rows inside the function, with len(y).
def my_cost(X, y, beta):
    return np.sum((X @ beta - y) ** 2) / (2 * n)


# %% tags=["mistake"]
# shortcut uses=.cost: That hands the work to teachkit. Write out the formula yourself.
def my_cost(X, y, beta):
    return tk.cost(X, y, beta)


# %% tags=["mistake"]
# not_squared: The brackets were not squared, so those above and below the line cancel. Square
# each one before you add them up.
def my_cost(X, y, beta):
    return np.sum(X @ beta - y) / (2 * len(y))


# %% tags=["mistake"]
# columns_counted: You divided by the number of coefficients. Count the rows, with len(y).
def my_cost(X, y, beta):
    return np.sum((X @ beta - y) ** 2) / (2 * len(beta))


# %% tags=["mistake"]
# two_columns: Your function uses only the first two columns. X @ beta uses them all.
def my_cost(X, y, beta):
    return np.sum((beta[0] + beta[1] * X[:, 1] - y) ** 2) / (2 * len(y))


# %% [markdown] tags=["hint"]
# `X @ beta - y` has one entry for each row. Square first, then sum, then divide.

# %% [markdown] tags=["explanation"]
# Nothing here says that `X` has two columns, so the function serves a model with any number of them.

# %% [markdown]
# <!-- slide: Hold the intercept, and try many slopes -->
# teachkit's own version is `tk.cost`. What does $J$ look like if we hold the intercept at 2 and try many slopes? `np.linspace` spaces them evenly, and the next line lists the cost of each.

# %% tags=["show"]
slopes = np.linspace(-1, 7, 81)
costs = [tk.cost(X, y, [2, b1]) for b1 in slopes]

fig, ax = plt.subplots(figsize=(6, 3.2))
ax.plot(slopes, costs)
ax.set(xlabel="slope b1, with the intercept held at 2", ylabel="cost J")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* The cost is a U-shaped parabola, lowest near a slope of 3 and ever steeper on either side.

# %% tags=["claim"]
assert np.isclose(slopes[np.argmin(costs)], 3) and (np.diff(costs, 2) > 0).all()

# %% [markdown]
# ## Which way is downhill?
#
# <!-- slide: Which way is downhill? -->
# <!-- show -->Let the intercept vary too, and the U becomes a bowl. Imagine standing on its side in fog: you cannot see the bottom, but you can feel the tilt.<!-- /show --> The derivative $\partial J / \partial b_0$ is how fast $J$ rises when $b_0$ alone is raised. The derivative of a square brings a factor of 2, which cancels the half:
#
# $$\frac{\partial J}{\partial b_0} = \frac{1}{n}\sum_i (b_0 + b_1 x_i - y_i), \qquad \frac{\partial J}{\partial b_1} = \frac{1}{n}\sum_i x_i\,(b_0 + b_1 x_i - y_i).$$
#
# Each multiplies the brackets by one column of $X$ and takes the mean, so one matrix product gives both. The pair is the **gradient**, and it points straight *uphill*:
#
# <!-- pause -->
# <!-- show: The **gradient** points straight *uphill*: -->
# <!-- show -->
# $$\nabla J(\beta) = \frac{1}{n} X^\top (X\beta - y).$$
#
# $X^\top$, written `X.T`, is $X$ *transposed*: its columns have become rows. If three points have $x = 0, 1, 2$ and brackets $1, 2, 4$, then
#
# $$X^\top (X\beta - y) = \begin{pmatrix} 1 & 1 & 1 \\ 0 & 1 & 2 \end{pmatrix} \begin{pmatrix} 1 \\ 2 \\ 4 \end{pmatrix} = \begin{pmatrix} 1 + 2 + 4 \\ 0 + 2 + 8 \end{pmatrix}.$$
#
# ### The gradient at the start
#
# What is the gradient at $\beta = (0, 0)$, which numpy writes `np.zeros(2)`? Give an array or list of two numbers, the intercept's first.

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
# star: You have a number for every row as well as every column. X.T * multiplies entry by entry
# and adds nothing up: use @ for the matrix product.
my_first_gradient = X.T * (X @ np.zeros(2) - y) / n

# %% tags=["mistake"]
# no_transpose: You have a number for each row. Multiply the brackets by X.T, with @, to get one
# for each coefficient.
my_first_gradient = (X @ np.zeros(2) - y) / n

# %% tags=["mistake"]
# x_left_out: The first number is right. For the slope's, multiply each bracket by its x before
# taking the mean.
my_first_gradient = [np.mean(0 - y), np.mean(0 - y)]

# %% [markdown] tags=["hint"]
# Copy the formula for $\nabla J$, brackets and all. It has two matrix products, both written `@`.

# %% [markdown] tags=["explanation"]
# It is (−1.974<!-- my_first_gradient[0] -->, −23.261<!-- my_first_gradient[1] -->). Raising either coefficient lowers the cost, and the ground is far steeper in the slope's direction.

# %% [markdown]
# ### Write the gradient function
#
# Complete `my_gradient`, so that it returns an array with one number for each column of `X`, for data of any size.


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
# halved: You divided by 2n. The 2 cancels when the square is differentiated, leaving only n.
def my_gradient(X, y, beta):
    return X.T @ (X @ beta - y) / (2 * len(y))


# %% tags=["mistake"]
# negated: The signs are reversed: you used y - Xβ. The gradient has prediction minus y.
def my_gradient(X, y, beta):
    return X.T @ (y - X @ beta) / len(y)


# %% tags=["mistake"]
# our_n: Your function divides by this notebook's n, which is wrong for data of any other size.
# Count the rows inside the function, with len(y).
def my_gradient(X, y, beta):
    return X.T @ (X @ beta - y) / n


# %% tags=["mistake"]
# always_at_zero: Your function gives the gradient at zero, whatever beta is. Use X @ beta.
def my_gradient(X, y, beta):
    return X.T @ (0 - y) / len(y)


# %% tags=["mistake"]
# columns_counted: You divided by the number of coefficients. Count the rows, with len(y).
def my_gradient(X, y, beta):
    return X.T @ (X @ beta - y) / len(beta)


# %% tags=["mistake"]
# no_transpose: You have a number for each row. Multiply the brackets by X.T, with @, to get one
# for each coefficient.
def my_gradient(X, y, beta):
    return (X @ beta - y) / len(y)


# %% tags=["mistake"]
# added_up: You added the derivatives together. The product with X.T has done all the adding that
# is needed.
def my_gradient(X, y, beta):
    return np.sum(X.T @ (X @ beta - y)) / len(y)


# %% [markdown] tags=["hint"]
# Start from your last answer. Put `beta` in place of the zeros, and count the rows with `len(y)`.

# %% [markdown] tags=["explanation"]
# The bracket has one entry for each row. Multiplying by `X.T` turns them into one sum for each column.

# %% [markdown]
# Now watch your function work, on five practice points. The explorer steps against your gradient again and again. Its middle panel shows the bowl from above, as a map does: each point is a pair of coefficients, and each ring joins points of equal cost.
#
# Then paste a copy of your function at the top of the next cell, call it `broken`, and pass `gradient=broken`. What will a flipped sign do? Or leaving out the division?

# %%
practice = pd.DataFrame({"x": [-2, -1, 0, 2, 3], "y": [1, 4, 3, 8, 7]})
tk.explore.gradient_descent("y ~ x", practice, gradient=my_gradient)

# %% [markdown] tags=["description"]
# *Explorer.* The path that your gradient takes is drawn in amber, under the right path in blue. A sentence says how they differ, or that your function is not finished yet.

# %% [markdown]
# A flipped sign climbs out of the bowl. Without the division every step is $n$ times too long, and here the path explodes.
#
# You need not take the calculus on trust. A derivative is rise over run, so we can nudge each coefficient up and down and see how the cost changes. This is slow, but it is the usual way to test a gradient. You need not follow the code. Does `my_gradient` give the same for the line (1, 1)?


# %%
def gradient(X, y, beta):
    nudges = 0.01 * np.eye(len(beta))  # each row nudges one coefficient
    rises = [tk.cost(X, y, beta + d) - tk.cost(X, y, beta - d) for d in nudges]
    return np.array(rises) / 0.02


gradient(X, y, np.array([1, 1])).round(3)

# %% tags=["claim"]
assert np.allclose(gradient(X, y, np.ones(2)), my_gradient(X, y, np.ones(2)), rtol=1e-9)


def said(wrong):
    return tk.explore.gradient_descent("y ~ x", practice, gradient=wrong).sentence


assert "climbs" in said(lambda X, y, beta: -my_gradient(X, y, beta))
assert "explodes" in said(lambda X, y, beta: X.T @ (X @ beta - y))

# %% [markdown]
# ## The loop
#
# <!-- slide: Step against the gradient -->
# To go *down*hill, step against the gradient:
#
# <!-- show -->
# $$\beta \leftarrow \beta - \alpha\, \nabla J(\beta).$$
#
# The arrow means "is replaced by". <!-- show -->The **learning rate** $\alpha$ (alpha) sets how long the steps are.<!-- /show --> In the next exercises you may call `my_gradient`, or the slower `gradient` if yours is not working yet.
#
# ### One step
#
# Start at `np.zeros(2)` and take one step with $\alpha$ = 0.2<!-- given -->. Give the new line as an array or list, `[intercept, slope]`.

# %% tags=["solution"]
# descent_one_step
my_step = np.zeros(2) - 0.2 * my_gradient(X, y, np.zeros(2))

# %% tags=["mistake"]
# ascent: That step goes uphill. Subtract the gradient to go down, and check its sign.
my_step = np.zeros(2) + 0.2 * gradient(X, y, np.zeros(2))

# %% tags=["mistake"]
# no_alpha: You subtracted the whole gradient. Multiply it by the learning rate first.
my_step = np.zeros(2) - gradient(X, y, np.zeros(2))

# %% tags=["mistake"]
# other_start: That is the step from the line (1, 1). Start from zero.
my_step = np.ones(2) - 0.2 * gradient(X, y, np.ones(2))

# %% tags=["mistake"]
# gradient_itself: That is the gradient itself. Multiply it by the learning rate, and subtract
# that from the start.
my_step = gradient(X, y, np.zeros(2))

# %% tags=["mistake"]
# smaller_rate: Your step is a tenth of the right length. Check the learning rate.
my_step = -0.02 * gradient(X, y, np.zeros(2))

# %% tags=["mistake"]
# gradient_elsewhere: You used the gradient at the line (1, 1). Work it out at the start.
my_step = np.zeros(2) - 0.2 * gradient(X, y, np.ones(2))

# %% [markdown] tags=["hint"]
# Find the gradient at the start, multiply it by the learning rate, and subtract that from the start.

# %% [markdown] tags=["explanation"]
# The step lands on (0.395<!-- my_step[0] -->, 4.652<!-- my_step[1] -->). The intercept has gone a fifth of the way, while the slope has shot past 3 and up the other side of the bowl.

# %% [markdown]
# ### Write the loop
#
# <!-- slide: That step, repeated -->
# Gradient descent is that step, repeated, and each repeat is an *iteration*. Complete `my_descent` with a loop of your own, without `tk.gradient_descent`: start with every coefficient at zero, take `num_iters` steps, and return the final coefficients.
#
# `X.shape[1]` is the number of columns, and `for _ in range(num_iters):` repeats the indented lines beneath it.


# %% tags=["solution", "show-code"]
# descent_loop_function
def my_descent(X, y, alpha, num_iters):
    my_beta = np.zeros(X.shape[1])
    for _ in range(num_iters):  # each step starts where the last one ended
        my_beta = my_beta - alpha * my_gradient(X, y, my_beta)
    return my_beta


# %% tags=["trials"]
small_X, small_y = np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([3.0, 0, 9])
wide_X = np.column_stack([np.ones(7), tk.RRandom(4).rnorm(21).reshape(7, 3).round(2)])
wide_y = tk.RRandom(5).rnorm(7, 3).round(2)
trials = [(small_X, small_y, 0.5, 2), (wide_X, wide_y, 0.07, 6), (wide_X[:, :3], wide_y, 0.1, 5)]


# %% tags=["mistake"]
# ascent: Your steps go uphill. Subtract the gradient to go down, and check its sign.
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
# one_short: You are one step short. range(num_iters) repeats num_iters times, and range(1,
# num_iters) once fewer.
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
# shortcut uses=.gradient_descent: That hands the work to teachkit. Write the loop yourself.
def my_descent(X, y, alpha, num_iters):
    return tk.gradient_descent(X, y, alpha, num_iters).coef


# %% tags=["mistake"]
# fixed_rate: Your loop always uses a learning rate of 0.2. Use the argument alpha.
def my_descent(X, y, alpha, num_iters):
    beta = np.zeros(X.shape[1])
    for _ in range(num_iters):
        beta = beta - 0.2 * my_gradient(X, y, beta)
    return beta


# %% [markdown] tags=["hint"]
# Before the loop, make `np.zeros(X.shape[1])`. Inside it, replace those coefficients by the result of one step. Put `return` after the loop, lined up with `for`.

# %% [markdown] tags=["explanation"]
# That is the whole algorithm. All the coefficients move together, using the gradient at the place where the step began.

# %% [markdown]
# ### Where does it end?
#
# Take a cautious learning rate, 0.02<!-- given -->, and keep going until the coefficients no longer move. Guess where they stop, then call `my_descent` with more and more iterations. (If it is not working, use `tk.gradient_descent(X, y, alpha, num_iters).coef`.) Give `[intercept, slope]`, to three significant figures or more.

# %% tags=["solution"]
# descent_end
my_end = my_descent(X, y, alpha=0.02, num_iters=10_000)

# %% tags=["mistake"]
# the_truth: Those are the values that made the data, but descent sees only the noisy points. Run
# it, and keep three significant figures or more.
my_end = [2, 3]

# %% tags=["mistake"]
# stopped_early: The run passes through there, but the intercept is still moving. Give it many more
# steps.
my_end = tk.gradient_descent(X, y, alpha=0.02, num_iters=100).coef

# %% tags=["mistake"]
# stopped_early
my_end = my_descent(X, y, 0.02, 10)

# %% tags=["mistake"]
# stopped_early
my_end = my_descent(X, y, 0.02, 50)

# %% tags=["mistake"]
# stopped_early
my_end = my_descent(X, y, 0.02, 200)

# %% [markdown] tags=["hint"]
# Keep multiplying the number of iterations by 10 until the answer stops changing.

# %% [markdown] tags=["explanation"]
# It stops at (2.0343<!-- my_end[0] -->, 3.0145<!-- my_end[1] -->). That is near (2, 3), but further steps bring it no nearer.

# %% [markdown]
# ### Keep a record
#
# To watch the journey, we need a record of it. Complete `my_history`, for an `X` with two columns. *After* each step it should add a row to the list: the iteration number, counting from 1, and the new line's cost, intercept and slope. Replace both `...`: the first by one step, and the second by the cost, which `my_cost(X, y, beta)` or `tk.cost(X, y, beta)` gives. `.append` adds to a list, and `beta[0]` is the first entry of `beta`.


# %% tags=["starter"]
def my_history(X, y, alpha, num_iters):
    beta, rows = np.zeros(2), []
    for itr in range(1, num_iters + 1):
        beta = ...
        rows.append([itr, ..., beta[0], beta[1]])
    return pd.DataFrame(rows, columns=["itr", "cost", "b0", "b1"])


# %% tags=["solution"]
# descent_history_function
def my_history(X, y, alpha, num_iters):
    beta, rows = np.zeros(2), []
    for itr in range(1, num_iters + 1):
        beta = beta - alpha * my_gradient(X, y, beta)
        rows.append([itr, my_cost(X, y, beta), beta[0], beta[1]])
    return pd.DataFrame(rows, columns=["itr", "cost", "b0", "b1"])


# %% tags=["trials"]
small_X, small_y = np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([3.0, 0, 9])
trials = [(small_X, small_y, 0.5, 2), (X[:7].round(2), y[:7].round(2), 0.1, 5)]


# %% tags=["mistake"]
# before_the_step: Your rows describe the line before each step. Take the step first, and then add the row.
def my_history(X, y, alpha, num_iters):
    beta, rows = np.zeros(2), []
    for itr in range(1, num_iters + 1):
        rows.append([itr, my_cost(X, y, beta), beta[0], beta[1]])
        beta = beta - alpha * my_gradient(X, y, beta)
    return pd.DataFrame(rows, columns=["itr", "cost", "b0", "b1"])


# %% tags=["mistake"]
# ascent: Your steps go uphill. Subtract the gradient to go down, and check its sign.
def my_history(X, y, alpha, num_iters):
    beta, rows = np.zeros(2), []
    for itr in range(1, num_iters + 1):
        beta = beta + alpha * my_gradient(X, y, beta)
        rows.append([itr, my_cost(X, y, beta), beta[0], beta[1]])
    return pd.DataFrame(rows, columns=["itr", "cost", "b0", "b1"])


# %% tags=["mistake"]
# always_the_end: Every row shows the end of the whole run. Take just one step each time round the loop.
def my_history(X, y, alpha, num_iters):
    beta, rows = np.zeros(2), []
    for itr in range(1, num_iters + 1):
        beta = my_descent(X, y, alpha, num_iters)
        rows.append([itr, my_cost(X, y, beta), beta[0], beta[1]])
    return pd.DataFrame(rows, columns=["itr", "cost", "b0", "b1"])


# %% tags=["mistake"]
# old_cost: The coefficients are right, but each cost is that of the line before the step. Work it
# out afterwards.
def my_history(X, y, alpha, num_iters):
    beta, rows = np.zeros(2), []
    for itr in range(1, num_iters + 1):
        cost = my_cost(X, y, beta)
        beta = beta - alpha * my_gradient(X, y, beta)
        rows.append([itr, cost, beta[0], beta[1]])
    return pd.DataFrame(rows, columns=["itr", "cost", "b0", "b1"])


# %% tags=["mistake"]
# mean_squared_error: The coefficients are right, but your cost is the mean squared error. J is
# half of it.
def my_history(X, y, alpha, num_iters):
    beta, rows = np.zeros(2), []
    for itr in range(1, num_iters + 1):
        beta = beta - alpha * my_gradient(X, y, beta)
        rows.append([itr, np.mean((X @ beta - y) ** 2), beta[0], beta[1]])
    return pd.DataFrame(rows, columns=["itr", "cost", "b0", "b1"])


# %% tags=["mistake"]
# no_alpha: You subtracted the whole gradient. Multiply it by the learning rate first.
def my_history(X, y, alpha, num_iters):
    beta, rows = np.zeros(2), []
    for itr in range(1, num_iters + 1):
        beta = beta - my_gradient(X, y, beta)
        rows.append([itr, my_cost(X, y, beta), beta[0], beta[1]])
    return pd.DataFrame(rows, columns=["itr", "cost", "b0", "b1"])


# %% tags=["mistake"]
# step_replaces: Your loop replaces the coefficients by the step. Subtract the step from the old
# coefficients instead.
def my_history(X, y, alpha, num_iters):
    beta, rows = np.zeros(2), []
    for itr in range(1, num_iters + 1):
        beta = -alpha * my_gradient(X, y, beta)
        rows.append([itr, my_cost(X, y, beta), beta[0], beta[1]])
    return pd.DataFrame(rows, columns=["itr", "cost", "b0", "b1"])


# %% tags=["mistake"]
# one_step: Every row shows the first step. Start each step from the current beta, not from zero.
def my_history(X, y, alpha, num_iters):
    beta, rows = np.zeros(2), []
    for itr in range(1, num_iters + 1):
        beta = my_descent(X, y, alpha, 1)
        rows.append([itr, my_cost(X, y, beta), beta[0], beta[1]])
    return pd.DataFrame(rows, columns=["itr", "cost", "b0", "b1"])


# %% [markdown] tags=["hint"]
# The step is the one in your last loop, and the cost is that of `beta` just after it.

# %% [markdown] tags=["explanation"]
# With the settings of the next section, it gives the table that is drawn there.

# %% [markdown]
# ## Three pictures of a run
#
# <!-- slide: A run at $\alpha$ = 0.2: the slope overshoots -->
# `tk.gradient_descent` takes the same steps and keeps the same record, as `.history`. Let us draw 100 iterations at $\alpha$ = 0.2. Each picture goes in a function, because we shall want it again, and you may skip the drawing code. First, the slope.


# %% tags=["show"]
def draw_slope(history, ax):
    ax.axhline(3, color="black", linestyle="--", linewidth=1)
    ax.plot(history["itr"], history["b1"], ".-", linewidth=1)
    ax.set(xlabel="iteration", ylabel="slope b1", title="The slope (dashed: true value)")


history = tk.gradient_descent(X, y, alpha=0.2, num_iters=100).history
draw_slope(history, plt.figure(figsize=(6, 3.2)).add_subplot())

# %% [markdown] tags=["description"]
# *Figure.* The slope jumps above the dashed line at 3, then below, then above, each swing smaller than the last. After about 10 iterations it looks flat.

# %% [markdown]
# <!-- slide: Yet the cost falls at every step -->
# The slope **overshoots**: 4.65<!-- history["b1"][0] -->, then 2.11<!-- history["b1"][1] -->, then 3.50<!-- history["b1"][2] -->. Does the cost suffer? We use a *log scale*, on which equal distances mean equal ratios.


# %% tags=["show"]
def draw_cost(history, ax):
    ax.plot(history["itr"], history["cost"], ".-", linewidth=1)
    ax.set(xlabel="iteration", ylabel="cost J (log scale)", yscale="log", title="The cost")
    ax.set_ylim(0.1, max(100, 10 * history["cost"].max()))
    ax.yaxis.set_major_formatter("{x:g}")


draw_cost(history, plt.figure(figsize=(6, 3.2)).add_subplot())

# %% [markdown] tags=["description"]
# *Figure.* The cost drops steeply, never rises, and levels off at 0.53<!-- history["cost"][99] --> soon after iteration 10.

# %% tags=["claim"]
assert np.allclose(history, my_history(X, y, 0.2, 100))
assert (history["cost"].diff().dropna() < 1e-12).all()
assert history["cost"][14] < 1.01 * history["cost"][99]

# %% [markdown]
# <!-- slide: The line swings, and settles -->
# No: each step crosses the bowl, but lands lower on the far side. Third, the data with the line of every step. `axline` draws a line through a point with a given slope.


# %% tags=["show"]
def draw_lines(history, ax):
    ax.plot(x, y, ".", color="silver", markersize=3)
    ax.set(xlim=(-5, 5), ylim=(-25, 25), xlabel="x", ylabel="y", title="The line at each step")
    for b0, b1 in zip(history["b0"], history["b1"], strict=True):
        ax.axline((0, b0), slope=b1, color="C0", linewidth=0.7)
    ax.axline((0, b0), slope=b1, color="C3", linewidth=2.5)  # the last one again


draw_lines(history, plt.figure(figsize=(6, 3.8)).add_subplot())

# %% [markdown] tags=["description"]
# *Figure.* The first thin blue lines are too steep and too shallow by turns. Later ones pile up under the thick orange last line, which runs along the middle of the grey points.

# %% [markdown]
# ## Where descent arrives
#
# <!-- slide: It has converged, but not to (2, 3) -->
# Here are the last six rows of the record.

# %% tags=["show"]
print(history.tail(6).to_string(index=False, col_space=10, float_format="{:.7g}".format))

# %% [markdown]
# Nothing changes any more: the run has **converged**. But not to (2, 3). <!-- pause --><!-- show -->Did it stop short?<!-- /show --> Ask `tk.lm`, which solves for the least-squares line directly. Its formula, `y ~ x`, means "model `y` by `x` and an intercept". Beside each estimate is its *standard error*: how much it would vary from one sample to another.
# <!-- slide: Descent arrives at least squares -->

# %% tags=["show"]
fit = tk.lm("y ~ x", data=pd.DataFrame({"x": x, "y": y}))
fit.coef_table[["estimate", "std_error"]].round(6)

# %% [markdown]
# They agree. <!-- pause --><!-- show -->Descent never sees the truth, only the noisy points, and it finds the line that fits *them* best.<!-- /show --> The rest is **sampling error**: each estimate is a little over one standard error from its true value, which is quite ordinary. <!-- show -->More data would tend to shrink the gap. More iterations cannot.
#
# Were we lucky to start at zero? Try some terrible starts.

# %%
for start in [(100, -100), (-500, 40)]:
    run = tk.gradient_descent(X, y, alpha=0.2, num_iters=200, start=start)
    print(f"From {start}, the same line as lm:", np.allclose(run.coef, fit.coef))

# %% tags=["claim"]
assert np.allclose(history[["b0", "b1"]].iloc[-1], fit.coef, rtol=1e-8)
assert (abs(fit.coef - [2, 3]) / fit.coef_table["std_error"]).between(1, 1.3).all()

# %% [markdown]
# This cost is **convex**: a single bowl, with no side hollows to get stuck in. For a run that converges, the start changes how long the walk takes, but not where it ends.
#
# ## Other learning rates
#
# <!-- slide: A rate one tenth as large: are 100 steps enough? -->
# Why 0.2<!-- given -->? Let us try others, with the three pictures side by side. Start with a rate one tenth as large. Will 100 steps be enough?


# %% tags=["show"]
def three_pictures(alpha, num_iters):
    history = tk.gradient_descent(X, y, alpha, num_iters).history
    history = history[history["cost"] < 1e100]  # leave out steps too wild to draw
    fig, axes = plt.subplots(1, 3, figsize=(11, 3), dpi=85, layout="constrained")
    draw_slope(history, axes[0])
    draw_cost(history, axes[1])
    draw_lines(history, axes[2])
    b0, b1 = history[["b0", "b1"]].iloc[-1]
    fig.suptitle(f"α = {alpha}, {len(history)} iterations: b0 = {b0:.4g}, b1 = {b1:.4g}")


three_pictures(alpha=0.02, num_iters=100)

# %% [markdown] tags=["description"]
# *Figure.* At α = 0.02 the slope climbs smoothly to 3, and the cost is still edging down at the end. The lines fan up towards the data.

# %% [markdown]
# <!-- pause -->
# <!-- show -->The slope has arrived, but read the title: the intercept has only reached 1.763<!-- my_descent(X, y, 0.02, 100)[0] -->.<!-- /show --> A picture of one coefficient can hide that another is still on its way.
#
# <!-- slide: Big steps should be fast. What will 0.1 and 0.5 do? -->
# If small steps are slow, big ones should be fast. What will 0.1 and 0.5 do? Read the numbers on the axes.
# <!-- pause -->

# %% tags=["show"]
three_pictures(alpha=0.1, num_iters=100)
three_pictures(alpha=0.5, num_iters=100)

# %% [markdown] tags=["description"]
# *Figure.* At α = 0.1 the slope and the cost settle quickly, with no zigzag. At α = 0.5 the slope's last swings dwarf all the others, the cost climbs steadily on its log scale, and the lines tilt until they are vertical.

# %% [markdown]
# The second run **diverges**: its slope ends at −1.5e46<!-- my_descent(X, y, 0.5, 100)[1] -->. The number after the e says how many places to move the decimal point to the right.
#
# Now change the number of iterations: give the slow run longer, and stop the wild one early to see how it begins.

# %%
three_pictures(alpha=0.02, num_iters=500)
three_pictures(alpha=0.5, num_iters=4)

# %% [markdown] tags=["description"]
# *Figure.* Given 500 iterations, the run at α = 0.02 levels off. In four at α = 0.5, the slope goes to 12<!-- my_descent(X, y, 0.5, 1)[1] -->, −22<!-- my_descent(X, y, 0.5, 2)[1] -->, 74<!-- my_descent(X, y, 0.5, 3)[1] --> and −200<!-- my_descent(X, y, 0.5, 4)[1] -->, and the cost rises every time.

# %% tags=["claim"]
assert my_history(X, y, 0.1, 20)["b1"].is_monotonic_increasing
assert my_history(X, y, 0.5, 100)["cost"].is_monotonic_increasing
assert my_history(X, y, 0.5, 1)["cost"][0] > my_first_cost
assert abs(my_descent(X, y, 0.02, 100)[1] - fit.coef["x"]) < 0.001

# %% [markdown]
# At 0.5 the first step crosses the bowl and lands *higher* than it began. The ground is steeper there, so the next step is longer still.
#
# To sum up, here is each rate with three lengths of run. Compare the estimates with the simulation's values, 2 and 3.

# %%
for alpha in [0.02, 0.1, 0.2, 0.5]:
    for num_iters in [10, 100, 1000]:
        b0, b1 = tk.gradient_descent(X, y, alpha, num_iters).coef
        print(f"α = {alpha:<4} {num_iters:>5} steps:  b0 = {b0:<9.3g} b1 = {b1:.3g}")

# %% [markdown]
# Enough iterations make up for a rate that is too small, and make one that is too large worse. The last run grew past the largest number that the computer can hold. That is *overflow*, and it leaves `nan`, "not a number".
#
# ## The limit on the learning rate
#
# <!-- slide: Why there is a limit
# In a bowl with curvature $\lambda$, each step multiplies the distance to the bottom by $1 - \alpha\lambda$. -->
# At exactly what rate does descent begin to diverge? Think of one U-shaped cost with *curvature* $\lambda$ (lambda): at a distance $d$ from the bottom, its gradient is $\lambda d$. A step takes $\alpha \lambda d$ off the distance, and so multiplies it by $1 - \alpha\lambda$. With $\lambda = 4$ and $\alpha = 0.1$, a distance of 1 becomes 0.6<!-- 1 - 0.1 * 4 -->, and then 0.36<!-- (1 - 0.1 * 4) ** 2 -->.
#
# <!-- pause -->
# <!-- show -->
# | The factor $1 - \alpha\lambda$ | What happens |
# |---|---|
# | between 0 and 1 | creeps in from one side |
# | 0 | lands on the bottom in one step |
# | between −1 and 0 | overshoots, by less each time |
# | below −1 | overshoots, by more each time |
#
# <!-- slide: One rate has to serve two curvatures -->
# <!-- show -->Our bowl is oval, so it has a gentlest curvature, $\lambda_{\min}$, and a steepest, $\lambda_{\max}$.<!-- /show --> They are called the *eigenvalues* of $X^\top X / n$, and numpy finds them for us.

# %% tags=["show-code"]
curvatures = np.linalg.eigvalsh(X.T @ X / n)
curvatures.round(4)

# %% tags=["claim"]
assert abs(np.linalg.eigh(X.T @ X / n)[1][0, 0]) > 0.999
assert np.isnan(tk.gradient_descent(X, y, 0.5, 1000).coef).all()

# %% [markdown]
# <!-- pause -->
# <!-- show: Descent diverges once $\alpha > 2 / \lambda_{\max}$. -->
# Here the gentle direction is almost exactly the intercept's, and the steep one the slope's. One $\alpha$ has to serve both.
#
# ### The largest learning rate
#
# Use the table and the curvatures to find the learning rate above which descent diverges on these data. Give one number, to three significant figures or more.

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

# %% tags=["mistake"]
# curvature: That is the steepest curvature itself. Which learning rate makes its factor -1?
my_limit = curvatures.max()

# %% tags=["mistake"]
# gentle_one_step: That is about the gentle curvature, or 1 over it. The steep direction diverges
# first: which learning rate makes its factor -1?
my_limit = 1 / curvatures.min()

# %% tags=["mistake"]
# mean_curvature: You used the mean of the curvatures. The limit depends on just one of them.
my_limit = 2 / curvatures.mean()

# %% [markdown] tags=["hint"]
# The run diverges if *either* direction reaches the last row of the table. Which gets there first as $\alpha$ grows? Set its factor equal to −1.

# %% [markdown] tags=["explanation"]
# The limit is $2/\lambda_{\max}$ = 0.2587<!-- my_limit -->. The steepest direction sets it, however well the other is doing.

# %% [markdown]
# ### A change of units
#
# <!-- slide -->
# <!-- show -->Suppose that `x` had been recorded in smaller units, so that every value is 10 times as large. `y` is unchanged. What does descent with $\alpha$ = 0.2<!-- given --> do now?<!-- /show --> Answer with one letter, in quotes.

# %% [markdown] tags=["choice", "show"]
# descent_units
#
# - [ ] It converges just as before, because the points follow the same line.
#   > units_do_not_matter: The best predictions are the same, but the steps depend on X.T @ X / n. What
#   > happens to that when x is multiplied by 10?
# - [ ] It converges sooner, because the larger gradients give longer steps.
#   > longer_is_faster: The steps are longer, but a longer step helps only up to a point. Work out
#   > the new curvatures.
# - [x] It diverges, because the bowl is far steeper in the slope's direction.
# - [ ] It converges later, because the slope has much further to travel.
#   > further_to_go: The best slope becomes a tenth of what it was, so it is nearer the start.
#   > Think about the curvature instead of the distance.

# %% [markdown] tags=["hint"]
# Try it: build the matrix again with `10 * x`, under a new name, and find its curvatures.

# %% [markdown] tags=["explanation"]
# The steep curvature is close to the mean of $x^2$, so it becomes 100 times as large, and the limit falls to 0.0026<!-- tk.gradient_descent(X * [1, 10], y).alpha_limit -->. A rate that suits one $X$ need not suit another, or even the same one in other units.

# %% [markdown]
# ## Take the controls
#
# <!-- slide: α = 0.2 gets there. Will 0.25? Will 0.26? -->
# <!-- guide: gradient_descent -->
# Here is the explorer again, on our 1,000<!-- n --> points. Predict first, then try.
#
# 1. Press **α = 0.02**<!-- given -->, then **Play**. How does the map show which coefficient arrives first?
# 2. Drag **Learning rate α** slowly upwards. Where does the path begin to zigzag?
# 3. Press **α = 0.25**<!-- given -->, then **α = 0.26**<!-- given -->. How different can two such close rates be?
# 4. Go back to **α = 0.2**<!-- given -->. In a running notebook, drag the start across the map. Does the end move?

# %% tags=["show"]
tk.explore.gradient_descent()

# %% [markdown] tags=["description"]
# *Explorer.* Four panels follow the sliders: the line of each step on the data, the path across the cost's oval contours, the cost, and the coefficients. A sentence says what is happening, and how far the run is from least squares.

# %% [markdown]
# At 0.02<!-- given --> the intercept keeps 98%<!-- 100 * (1 - 0.02 * curvatures[0]) --> of its distance at each step, so the path soon reaches the floor of the bowl and then creeps along it. The zigzag starts where the slope's factor turns negative, at 0.129<!-- 1 / curvatures.max() -->. The two close rates lie on either side of the limit, so one zigzags in and the other zigzags out.
#
# Raising $\alpha$ helps in the gentle direction, but prolongs the zigzag in the steep one. Over a long run the fastest rate gives both factors the same size: $2/(\lambda_{\min} + \lambda_{\max})$, here 0.2291<!-- 2 / curvatures.sum() -->.
#
# ## In your own words
#
# A friend runs gradient descent on these data and says: "The true intercept is 2, but I keep getting 2.03<!-- fit.coef.iloc[0] -->. I must need more iterations, or a smaller learning rate." In three or four sentences, explain what is going on, and how your friend could check.

# %% tags=["claim"]
assert 0.25 < my_limit < 0.26

# %% [markdown] tags=["written"]
# *Double-click here, press Enter, and write your answer.*

# %% [markdown] tags=["model-answer"]
# Descent looks for the line with the lowest cost on this sample, the least-squares line, and it has found it. The sample contains noise, so that is not exactly the line that made the data: the gap is sampling error. More iterations would change nothing, and a smaller learning rate would reach the same place later. To check, compare with `tk.lm`, or simulate with another seed and watch the estimate land somewhere else near 2.

# %% [markdown]
# ## Recap
#
# <!-- slide -->
# <!-- show -->
# - The cost $J$ is half the mean squared error, and its gradient points uphill. Descent subtracts $\alpha$ times the gradient, again and again.
# - A run that converges reaches the least-squares fit, from any start. That is not quite the truth.
# - A small $\alpha$ crawls and a larger one zigzags. Past a limit set by the steepest curvature, descent diverges.
#
# Next, [05 · The matrix form](05_matrix_form.ipynb) reaches the bottom of the bowl in one calculation. Later, [10 · Descent on real data](10_descent_on_real_data.ipynb) tries this loop on real measurements; go straight there if you are studying only descent.
