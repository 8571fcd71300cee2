# %% [markdown]
# # 00 · Start here
#
# How much timber is in a tree? How heavy will a baby be, or a penguin? This course answers such questions with multiple linear regression, and you do the computing.
#
# **Goals.** Run a cell, move a slider, check an answer and keep your work.
#
# **Builds on.** A little Python, and fitting a straight line to a scatter plot.
#
# **Time.** About 25 minutes.

# %% [markdown]
# ## Cells
#
# A notebook is a column of **cells**. This one holds text; the next holds Python. Click the next cell and press **Shift+Enter** to run it. Run every cell in turn, even those that already show a result.
#
# On Colab only, first run these two lines in a new cell, on each visit. `ADDRESS` stands for the web address of teachkit's repository.
#
# ```text
# %pip install --quiet "git+ADDRESS"
# !teachkit copy .
# ```

# %%
import teachkit as tk

trees = tk.load("trees")
trees.head()

# %% [markdown]
# That loaded the course's helpers as `tk`, and showed the first five rows of a table of cherry trees. `Girth` is the trunk's diameter in inches, `Height` is in feet and `Volume` is in cubic feet.
#
# In Python, `=` stores a result under a name, such as `trees`, and anything after `#` is a note for you. Square brackets pick out a column, and `.mean()` averages it. Run the next cell, then try `"Girth"` in it. For a cell of your own, press **+** in the toolbar.

# %%
print(trees["Height"].mean())

# %% [markdown]
# ## Sliders
#
# The next cell connects a fitted line to a slider. You will never have to write such code: just run it, and drag the handle. Later, **explorers** move whole figures, once you have run their cell.

# %%
import ipywidgets

line = tk.lm("Volume ~ Girth", data=trees)


def describe(inches):
    return f"About {line.predict({'Girth': inches}).item():.0f} cubic feet of timber"


class Row(ipywidgets.HBox):
    def __repr__(self):  # what a saved notebook shows in the slider's place
        return "To see the slider, click the cell above and press Shift+Enter."


slider = ipywidgets.IntSlider(12, min=9, max=20, description="Inches")
label = ipywidgets.Label()
ipywidgets.dlink((slider, "value"), (label, "value"), describe)
Row([slider, label])

# %% [markdown]
# ## Exercises and checks
#
# Replace the three dots, `...`, with your answer and run the cell. Leave its last line, `tk.check`, as it is: it tells you how you did. Try as often as you like. If you type a number, give three significant figures or more, as in 12.3<!-- given --> or 0.0456<!-- given -->. If you are stuck, click **Hint**, under the cell.
#
# ### A mistake on purpose
#
# Find the mean volume of the trees, as one number. Get it wrong first: make the line read `my_mean = trees["Height"].mean()`, and read what the check says. Then put it right.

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
# whole_column: That is the right column, with every tree still in it. Add .mean() after the
# square brackets to turn it into one number.
my_mean = trees["Volume"]

# %% tags=["mistake"]
# first_rows: That is the mean of the first five trees only. Leave out .head(), so that every tree
# counts.
my_mean = trees.head()["Volume"].mean()

# %% [markdown] tags=["hint"]
# The column is called `Volume`, with a capital V. After changing your answer, run its cell again.

# %% [markdown] tags=["explanation"]
# The average tree holds 30.17<!-- my_mean --> cubic feet of timber. The checker knows the likely slips in each exercise, so a wrong answer usually tells you what to try next.

# %% [markdown]
# ## Saving and restarting
#
# What you type is kept in the notebook. Names such as `trees` are kept in the **kernel**, the Python behind the page, which forgets them all when it stops.
#
# | You are in | To keep your work | To restart |
# |:--|:--|:--|
# | JupyterLab | Press **Ctrl+S** (**Cmd+S** on a Mac). | **Kernel → Restart Kernel** |
# | The course's website | It saves itself in this browser only, so press **Download this notebook**. | **Kernel → Restart Kernel** |
# | Colab | Use **File → Save a copy in Drive**. | **Runtime → Restart session** |
#
# | If | Then |
# |:--|:--|
# | A cell shows an error | Read its last line. A `KeyError` usually means a misspelt name in square brackets. |
# | A cell never finishes | Restart the kernel. What you typed stays. |
# | Text turns into raw symbols | You double-clicked it. Press Shift+Enter. |
# | You deleted a cell | Choose **Edit → Undo Cell Operation** (on Colab, **Undo**). |
#
# ### The morning after
#
# The next day you open your saved notebook, run your answer to the last exercise, and get `NameError: name 'trees' is not defined`. What should you do? Answer with one letter, in quotes.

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
# ## The course map
#
# Go in the order of this table, even where the numbers jump. The core runs as far as [05 · The matrix form](05_matrix_form.ipynb). The three notebooks on descent can be left out, or taken by themselves. Each notebook runs by itself, and "(optional)" sections can be skipped. On Colab, use **File → Upload notebook** instead of the links.
#
# | Notebook | The question it answers |
# |:--|:--|
# | [00 · Start here](00_start_here.ipynb) | How does a notebook work? |
# | [01 · Multiple regression](01_multiple_regression.ipynb) | How do I predict from two measurements at once? |
# | [02 · Categorical covariates](02_categorical_covariates.ipynb) | How does "yes or no" go into an equation? |
# | [03 · Residuals](03_residuals.ipynb) | Can I trust the model? |
# | [04 · Gradient descent](04_gradient_descent.ipynb) | How can a computer find the best line? |
# | [05 · The matrix form](05_matrix_form.ipynb) | How does one equation hold every linear model? |
# | [06 · How sure are we?](06_uncertainty.ipynb) | What would another sample have given? |
# | [07 · Holding other things constant](07_holding_constant.ipynb) | Why does a slope change when I add a column? |
# | [Problems 1 · Fitting and reading](problems_1_fitting.ipynb) | Can I fit a model and say what it means? |
# | [08 · Comparing models](08_comparing_models.ipynb) | Is the bigger model really better? |
# | [09 · When the checks fail](09_when_checks_fail.ipynb) | The residuals look wrong: what now? |
# | [Problems 2 · Checking and mending](problems_2_checking.ipynb) | Can I find a model's fault and mend it? |
# | [13 · Why least squares works](13_why_it_works.ipynb) | What is the theory behind the formulas? |
# | [10 · Descent on real data](10_descent_on_real_data.ipynb) | Why does descent crawl, and what cures it? |
# | [Problems 3 · Descent](problems_3_descent.ipynb) | Can I make descent work on a new table? |
# | [11 · Your own data](11_your_own_data.ipynb) | How do I do all this with my own file? |
# | [12 · Coming from R](12_coming_from_r.ipynb) | I know the language R: what is the Python? |
# | [14 · Beyond teachkit](14_beyond_teachkit.ipynb) | Which tools and models come next? |
#
# A notebook's **Time** is only a guide: take as long as you need. It allows a minute for each 150<!-- given --> words of lesson text, half a minute for each code cell that is not an answer, three minutes for each explorer, and four for each exercise or written question, rounded up to five minutes.

# %% [markdown]
# ## In your own words
#
# Why might two trees of the same diameter hold different amounts of timber? Write a sentence or two; nothing marks it.

# %% [markdown] tags=["written"]
# *Double-click here, press Enter, and write your answer.*

# %% [markdown] tags=["model-answer"]
# One may be taller than the other, or its trunk may taper less. We have the heights, so a model that used both diameter and height ought to predict better. That is multiple regression.

# %% [markdown]
# ## Recap
#
# Run the cells from the top down, read what each check says, and save your work.
#
# Next: [01 · Multiple regression](01_multiple_regression.ipynb).
