# %% [markdown]
# # 00 · Start here
#
# How much timber is in a tree? How heavy will a baby be, or a penguin? This course answers such questions with multiple linear regression, and you will do the computing yourself, in notebooks like this one. First, a short tour of how they work.
#
# **Goals.**
#
# - Run a cell and move a slider.
# - Answer an exercise and have it checked.
# - Save your work, and recover when Python gets into a muddle.
#
# **Builds on.** A little Python, and fitting a straight line to a scatter plot.
#
# **Time.** About 5 minutes.

# %% [markdown]
# ## Cells
#
# A notebook is a column of **cells**. This one holds text; the next holds Python. Click the next cell and press **Shift+Enter** to run it. Keep pressing Shift+Enter to work your way down the page.

# %%
import ipywidgets

import teachkit as tk

# %% [markdown]
# That loaded the course's helpers under the short name `tk`, and showed nothing. A cell shows the value of its last line, if it has one. The next cell loads measurements of some cherry trees, and `.head()` shows the first five rows. `Girth` is the trunk's diameter in inches, `Height` is in feet and `Volume` is in cubic feet.

# %%
trees = tk.load("trees")
trees.head()

# %% [markdown]
# Square brackets pick out a column, and `.mean()` averages it. Run the cell, then change `"Height"` to `"Girth"` and run it again.

# %%
print(trees["Height"].mean())

# %% [markdown]
# **Remember.** Shift+Enter runs a cell; run them from the top down, even those that already show a result.

# %% [markdown]
# ## Sliders
#
# The next cell fits a straight line to the trees and connects it to a slider. You need not follow the code. Run it and drag the handle, or click the handle and use the arrow keys.

# %%
line = tk.lm("Volume ~ Girth", data=trees)


def describe(inches):
    return f"About {line.predict({'Girth': inches}).item():.0f} cubic feet of timber"


slider, label = ipywidgets.IntSlider(12, min=9, max=20, description="Inches"), ipywidgets.Label()
ipywidgets.dlink((slider, "value"), (label, "value"), describe)
ipywidgets.HBox([slider, label])

# %% [markdown]
# The predicted volume follows the diameter as you drag. Later notebooks have **explorers**, whose sliders move whole figures. If you ever see a still picture or a line of text where the controls should be, that cell has not been run yet.
#
# **Remember.** A slider comes alive when you run its cell.

# %% [markdown]
# ## Exercises and checks
#
# In an exercise you replace the three dots, `...`, with your answer and run that cell. Its last line, `tk.check`, tells you how you did. You can try as often as you like, and sensible rounding is fine. Click **Hint** or **Solution** to open it.
#
# ### A mistake on purpose
#
# Find the mean volume of the trees, as one number.
#
# Get it wrong first: answer `trees["Height"].mean()`, run the cell and read what the checker says. Then put it right.

# %% tags=["solution"]
# start_mean_volume
my_mean = trees["Volume"].mean()

# %% tags=["mistake"]
# height: That is the mean height. Change the column's name in the square brackets to the one that
# holds the volumes.
my_mean = trees["Height"].mean()

# %% tags=["mistake"]
# girth: That is the mean diameter, from the column Girth. The question is about volume.
my_mean = trees["Girth"].mean()

# %% tags=["mistake"]
# median: That is the median, the volume of the middle tree. Ask for the mean instead.
my_mean = trees["Volume"].median()

# %% tags=["mistake"]
# total: That is the total volume. The mean shares it out equally among the trees.
my_mean = trees["Volume"].sum()

# %% tags=["mistake"]
# whole_column: That is the right column, with every tree still in it. Add .mean() after the
# square brackets to turn it into one number.
my_mean = trees["Volume"]

# %% [markdown] tags=["hint"]
# The column is called `Volume`, with a capital V. After changing your answer, run its cell again.

# %% [markdown] tags=["explanation"]
# The average tree holds 30.17<!-- my_mean --> cubic feet of timber. The checker knows the likely slips in each exercise, so a wrong answer usually tells you what to try next.

# %% [markdown]
# **Remember.** Run your answer's cell, and read what the check says.

# %% [markdown]
# ## Saving and restarting
#
# Your text and code live in a file. Save it with **Ctrl+S** (**Cmd+S** on a Mac). Next time, open the course just as you did today: `teachkit lab` never overwrites your work.
#
# Names such as `trees` live somewhere else: in the **kernel**, the Python process behind the notebook. It remembers the cells you have run, in the order you ran them, and forgets them all when it stops.
#
# | If | Then |
# |:--|:--|
# | A cell shows an error | Read the end of the message first. Nothing is broken: edit the cell and run it again. |
# | The error is a `KeyError` | Nothing has the name in your square brackets. Check its spelling and its capitals. |
# | A cell shows `[*]` and never finishes | Choose **Kernel → Interrupt Kernel**. |
# | Results stop making sense | Choose **Kernel → Restart Kernel and Run All Cells**. Everything you typed stays. |
# | Text turns into raw symbols | You double-clicked it. Press Shift+Enter. |
# | You deleted a cell | Choose **Edit → Undo Cell Operation**. |
#
# ### The morning after
#
# You save, shut down, and open this notebook again the next day. You run your answer to the last exercise and get `NameError: name 'trees' is not defined`. What should you do? Answer with one letter, in quotes.

# %% [markdown] tags=["choice"]
# start_name_error
#
# - [ ] Start a new copy, because your work has been lost.
#   > work_lost: Nothing is lost: your text and code are in the saved file. It is the kernel's
#   > memory that starts empty each time.
# - [ ] Run the same cell again, until the error goes away.
#   > same_cell_again: That cell uses trees but does not make it, so it would fail in the same
#   > way. Which cell does make it?
# - [x] Run the cells above it, starting from the top.
# - [ ] Save the notebook again, and then rerun that cell.
#   > saving_runs: Saving writes the notebook to its file and runs nothing, so the kernel still
#   > would not know the name.

# %% [markdown] tags=["hint"]
# Today's kernel is a new one. What has it been told so far?

# %% [markdown] tags=["explanation"]
# Yesterday's results are still on the page, but the new kernel has run nothing. It learns the name `trees` when you run the cell that loads the table.

# %% [markdown]
# **Remember.** The file keeps what you typed; the kernel keeps what you ran, and only until it stops.

# %% [markdown]
# ## The course map
#
# Take 01 to 05 in order: they are the core. Sections marked "(optional)" can be skipped.
#
# | Notebook | The question it answers |
# |:--|:--|
# | [01 · Multiple regression](01_multiple_regression.ipynb) | How do I predict from two measurements at once? |
# | [02 · Categorical covariates](02_categorical_covariates.ipynb) | How does "yes or no" go into an equation? |
# | [03 · Residuals](03_residuals.ipynb) | Can I trust the model? |
# | [04 · Gradient descent](04_gradient_descent.ipynb) | How can a computer find the best line? |
# | [05 · Matrix form](05_matrix_form.ipynb) | How does one equation hold every linear model? |
# | [07 · Holding other things constant](07_holding_constant.ipynb) | Why does a slope change when I add a column? |
# | [08 · Comparing models](08_comparing_models.ipynb) | Is the bigger model really better? |
# | [10 · Descent on real data](10_descent_on_real_data.ipynb) | Why does descent crawl, and what cures it? |
# | [11 · Your own data](11_your_own_data.ipynb) | How do I do all this with my own file? |
# | [12 · Coming from R](12_coming_from_r.ipynb) | I know the statistics language R: what is the Python? |
#
# **Remember.** Each notebook loads its own data, so you can open any of them and run it from the top.

# %% [markdown]
# ## In your own words
#
# Each notebook ends by asking you to explain something. Nothing marks prose: write a sentence or two, press Shift+Enter, and compare it with the model answer.
#
# The slider predicted a tree's volume from its diameter alone. Why might two trees of the same diameter hold different amounts of timber?

# %% [markdown] tags=["written"]
# *Double-click here and write your answer.*

# %% [markdown] tags=["model-answer"]
# One may be taller than the other, or its trunk may taper less. We have the heights, so a model that used both diameter and height ought to predict better. That is multiple regression.

# %% [markdown]
# ## Recap
#
# - Shift+Enter runs a cell. Work from the top down.
# - Replace `...` with your answer, and run the cell to check it.
# - Save often. When in doubt, restart the kernel and run all cells.
#
# Next: [01 · Multiple regression](01_multiple_regression.ipynb).
