# %% [markdown]
# # 11 · Your own data
#
# This notebook is a template for a project. It takes a table from a file to a checked model and a short report. Run it once as it stands, on a small, untidy file of **made-up** seedling heights. Then give it your own file and formula, in one cell, and run it again.
#
# **Goals.**
#
# - Read a spreadsheet, and check that it was read as you meant.
# - Fit a model, read its notes, and look for what is wrong with it.
# - Compare it with simpler models, predict from it, and write up what it shows.
#
# **Builds on.** [03 · Residuals](03_residuals.ipynb), [07 · Holding other things constant](07_holding_constant.ipynb) and [08 · Comparing models](08_comparing_models.ipynb).
#
# **Time.** About 40 minutes for the example, and longer for your own table.

# %%
import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns

import teachkit as tk

sns.set_theme(style="whitegrid", palette="colorblind")
pd.set_option("display.html.use_mathjax", False)  # and the same for tables
pd.set_option("display.float_format", "{:.6g}".format)  # six significant figures
pd.set_option("display.max_colwidth", None)  # long formulas in full

# %% [markdown]
# ## Choose a file and a formula
#
# The next cell is the only one that you have to change. Your table needs one row for each case, and a name at the top of each column. It can be a CSV, TSV or xlsx file.
#
# 1. **The file.** Run the cell and press **Upload a table**. That takes up to 10 MB. For a larger file, drag it into JupyterLab's file browser, beside this notebook, and type its name in place of `seedlings.csv`.
# 2. **The formula.** Put the number that you want to explain on the left of the `~`. Not sure of your columns' names? Go on anyway: the run will stop at **Fit, and read the notes**, with a list of them.
# 3. Choose **Run All Cells** from the **Run** menu.
#
# | To get | Write |
# |---|---|
# | A name with spaces or signs | Backticks round it: `` `water (ml)` `` |
# | Numbers that are really labels | `factor(batch)` |
# | A different reference level | `relevel(fertiliser, ref = 'None')` |
# | A log, or a curve | `log(height)`, or `poly(light, 2)` |
# | A slope for each group | `light * fertiliser` |

# %%
file = tk.upload("seedlings.csv")
formula = "height ~ light + `water (ml)` + fertiliser + temperature"
file

# %% [markdown]
# An upload is saved beside this notebook, with a small note of its name, so it is still in use when you come back tomorrow. The sentence under the button always says which file that is, and a second button takes you back to the example.
#
# From here on, text that starts "In the example" is about the seedlings. The rest applies to any table.
#
# **Remember.** Decide on your question, and so your formula, before you look at any p-values.

# %% [markdown]
# ## Read
#
# `tk.read_table` copes with most of the ways in which people save tables, and prints whatever it had to tidy. If a file could be read in two ways, it stops and tells you what to add to this call, such as `dayfirst=True`.

# %%
table = data = fit = None  # so that nothing from an earlier file can linger
path = file.path
print("Reading", path)
table = tk.read_table(path)
print(len(table), "rows and", len(table.columns), "columns")

# %% [markdown]
# In the example, it skipped a title, read numbers written with decimal commas, and recognised two marks for a missing value.
#
# A slope needs a unit, and a date has none. So we make a working copy, `data`, in which each date becomes the number of days since the earliest one in its column. This cell is also the place for any corrections of your own, so that your file stays as it was. The last line shows how to merge two spellings: put in your own names, and remove its first `#`.

# %%
data = table.copy()
for name in table.select_dtypes(["datetime", "datetimetz"]):
    first = table[name].min()
    data[name] = (table[name] - first) / pd.Timedelta(days=1)
    print(f"{name} is now in days since {first}")
# data["fertiliser"] = data["fertiliser"].replace({"compost": "Compost"})

# %% [markdown]
# **Remember.** Read what the reader printed, and check the number of rows against your spreadsheet.

# %% [markdown]
# ## Look
#
# Sort by each column in turn, in both directions. Slips of typing, and codes such as −9 for "not known", gather at the ends. To have such a code read as missing, go back and list it in the call: `tk.read_table(path, missing=[-9])`.

# %%
tk.browse(data)

# %% [markdown]
# Next, one line for each column. A measurement should have the type `float64` or `int64`. If it says `str`, there is a word among its numbers, which can go in the `missing=` list too. A category with more distinct values than you expect may be spelt in two ways.

# %%
pd.DataFrame({"type": data.dtypes, "missing": data.isna().sum(), "distinct": data.nunique()})


# %% [markdown]
# In the example, `light` is in hours a day, `temperature` in °C and `height` in centimetres. The three fertilisers include one called "None", which is a real level and not a missing value.
#
# A model can use a row only if it has every column in the formula, so a few gaps in each of several columns can add up.
#
# ### How many rows will be left?
#
# Write a function that takes a DataFrame and a list of column names, and returns the number of rows that have a value in all of those columns. It will be tried on tables of its own, so this exercise, like the other two, works whichever file you have loaded.


# %% tags=["solution"]
# project_rows
def my_rows_left(table, columns):
    return len(table.dropna(subset=columns))


# %% tags=["trials"]
survey = pd.DataFrame(
    {
        "age": [31, None, 45, 27, 52, None, 38],
        "town": ["Ely", "Rye", None, "Ely", "Rye", None, "Ely"],
        "pay": [None, 28, 35, 22, 41, 30, 33],
    }
)
trials = [(survey, ["age", "town"]), (survey, ["pay"]), (survey.head(6), ["age", "town", "pay"])]


# %% tags=["mistake"]
# blanket_dropna: You dropped rows for gaps in any column, even one that was not asked about. Look
# only in the columns given.
def my_rows_left(table, columns):
    return len(table.dropna())


# %% tags=["mistake"]
# gaps_counted: You took off one for every gap, so a row with two gaps is lost twice. Count rows.
def my_rows_left(table, columns):
    return len(table) - table[columns].isna().sum().sum()


# %% tags=["mistake"]
# counted_by_column: The rows are right, but .count() gives a number for each column. Use len.
def my_rows_left(table, columns):
    return table[columns].dropna().count()


# %% tags=["mistake"]
# rows_lost: That is the number of rows lost. Return the number that are left.
def my_rows_left(table, columns):
    return table[columns].isna().any(axis=1).sum()


# %% tags=["mistake"]
# nothing_dropped: No rows were dropped. dropna returns a new table and leaves the old one as it
# was, so count the rows of the new one.
def my_rows_left(table, columns):
    table.dropna(subset=columns)
    return len(table)


# %% [markdown] tags=["hint"]
# `dropna` has an argument, `subset`, that says which columns to look in. `len` counts a table's rows.

# %% [markdown] tags=["explanation"]
# A gap in a column that the model does not use costs nothing, and a row with two gaps is lost only once. Try your function on your own table before you add a patchy column to your formula.

# %% [markdown]
# **Remember.** Most mistakes in an analysis are already in the table, so look at it first.

# %% [markdown]
# ## Fit, and read the notes
#
# If the next cell stops with an error, its last lines say what to change in the formula. When it runs, read the **notes** before the numbers. They tell you which rows were dropped, which levels are the references, and whether anything looks suspicious.

# %%
fit = tk.lm(formula, data=data)
fit.summary()

# %% [markdown]
# In the example, 4 of the 60 rows were dropped, and each fertiliser is compared with Compost. A seedling with an hour more light is about 0.83 cm taller, with the other covariates held constant.
#
# If many of your rows were dropped, ask whether they differ from the rest: the model describes only those that stayed.
#
# ### Numbers that are labels
#
# A column of numbers gets a slope, even if the numbers are only labels. Fit `body_mass_g ~ flipper_length_mm + year` to `tk.load("penguins")`, but with a change: treat each of the three years as a group of its own, with no assumption of a steady trend. Give the fitted model itself.

# %% tags=["solution"]
# project_labels
my_model = tk.lm("body_mass_g ~ flipper_length_mm + factor(year)", data=tk.load("penguins"))

# %% tags=["mistake"]
# year_as_number: Year has one slope, so it is still a quantity. Mark it as labels in the formula.
my_model = tk.lm("body_mass_g ~ flipper_length_mm + year", data=tk.load("penguins"))

# %% tags=["mistake"]
# flipper_left_out: The years are groups now, but flipper length has gone. Keep it in the formula.
my_model = tk.lm("body_mass_g ~ factor(year)", data=tk.load("penguins"))

# %% tags=["mistake"]
# slope_for_each_year: That also gives each year its own flipper slope. Join the two terms with +.
my_model = tk.lm("body_mass_g ~ flipper_length_mm * factor(year)", data=tk.load("penguins"))

# %% tags=["mistake"]
# blanket_dropna: The formula is right, but dropna() has cost rows that this model can use. Give
# tk.lm the whole table.
my_model = tk.lm(
    "body_mass_g ~ flipper_length_mm + factor(year)", data=tk.load("penguins").dropna()
)

# %% [markdown] tags=["hint"]
# The table of formulas near the top of this notebook has a row for numbers that are really labels.

# %% [markdown] tags=["explanation"]
# As a number, `year` gets one slope, which forces equal steps from each year to the next. As a factor, it gets a dummy for each year after the first. Site numbers, batch numbers and coded answers nearly always need `factor`.

# %% [markdown]
# **Remember.** The notes say what the model did with your table, so read them first.

# %% [markdown]
# ## Diagnose
#
# First see the data behind the coefficients. `used` holds the rows that the model kept, and `covariates` names the columns on the right of the formula. The function plots any values against each covariate, up to twelve of them. You can use it without following its details.

# %%
used = data.loc[fit.rows]
covariates = fit.covariates


def plot_against_covariates(values, label):
    shown = covariates[:12]
    down = (len(shown) + 1) // 2
    figure = plt.figure(figsize=(9, 2.8 * max(down, 1)), layout="constrained")
    for place, name in enumerate(shown, start=1):
        ax, x = figure.add_subplot(down, 2, place), used[name]
        if x.dtype.kind not in "if":  # categories, not numbers
            x = x.map(tk.plain)
            ax.margins(x=0.2)
            ax.xaxis.set_tick_params(labelrotation=30, labelbottom=x.nunique() <= 12)
        ax.scatter(x, values, s=18, alpha=0.6)
        ax.set(xlabel=tk.plain(name), ylabel=tk.plain(label.replace("`", "")))
    plt.show()


plot_against_covariates(fit.y, fit.response)

# %% [markdown] tags=["description"]
# *Figure.* The response against each covariate, one to a panel. In the example, height rises clearly with light and less clearly with water, tends to be lowest with no fertiliser, and shows little pattern with temperature.

# %% [markdown]
# Those panels show marginal relationships, so they need not match the model's partial slopes. Now the residuals, in the same way. Each panel should be a level band around zero. A bend suggests `poly(x, 2)` or `log(x)` for that covariate.

# %%
plot_against_covariates(fit.residuals, "Residual")

# %% [markdown] tags=["description"]
# *Figure.* The residuals against each covariate. In the example, every panel is a roughly level band, with no clear bend or fan.

# %% [markdown]
# Then the four standard plots. Take them in this order, because curing one fault often cures those below it.
#
# | Plot | A warning sign | What to try |
# |---|---|---|
# | Residuals vs fitted | A bend | A log, a curve or an interaction |
# | Scale-location | Spread that grows with the fitted value | The log of the response, if it is always positive |
# | Normal Q-Q | Ends that stray far from the line | Check those rows, and distrust prediction intervals |
# | Residuals vs leverage | A point beyond the dashed curves | Check that row, and report the fit with and without it |

# %%
tk.plot_diagnostics(fit)

# %% [markdown] tags=["description"]
# *Figure.* Four diagnostic plots, each with its three most extreme rows labelled. In the example, the residuals show no bend, their spread grows a little with the fitted height, the Q-Q plot is close to its line apart from a short upper tail, and no seedling has much influence.

# %% [markdown]
# Here are the three rows that pull hardest on the coefficients, by Cook's distance. Every table has a top three, so being listed is no fault. Correct a value if it is wrong, but never drop a row just because it fits badly.

# %%
influence = fit.influence()["cooks_distance"].nlargest(3)
used.loc[influence.index].assign(cooks_distance=influence.round(3))

# %% [markdown]
# One assumption shows in none of these plots: that the errors are independent. If you measured the same person or plot several times, or your rows follow one another in time, the standard errors may be much too small.
#
# **Remember.** Check the shape first, then the spread, then normality and single rows.

# %% [markdown]
# ## Compare
#
# Has the model earned its coefficients? `rivals` is a list of formulas to set against one another. It starts with the mean alone, your model without its last term (a `-` in a formula takes a term out), and your model. Add any others that you have a reason to try, with the same response.

# %%
terms = fit.terms
rivals = [f"{fit.response} ~ 1", formula]
if len(terms) > 1:
    rivals.insert(1, f"{formula} - {terms[-1]}")

# %% [markdown]
# A fair comparison needs the same rows, so the loop keeps only those that every rival can use.

# %%
shared = data
for rival in rivals:
    shared = shared.loc[tk.lm(rival, data=shared).rows]

fits = [tk.lm(rival, data=shared) for rival in rivals]
pd.DataFrame(
    [[each.nobs, each.rank, each.sigma, each.aic] for each in fits],
    index=rivals,
    columns=["rows", "coefficients", "residual SE", "AIC"],
)

# %% [markdown]
# Lower is better in the last two columns, and a difference in AIC of under 2 is little to go on. In the example, the full model wins, and taking out temperature would raise the AIC by about 11<!-- fits[1].aic - fits[2].aic -->. For an F test between two nested rivals, use `tk.anova(fits[0], fits[1])`.
#
# **Remember.** Compare a few models that you can give reasons for, on the same rows.

# %% [markdown]
# ## Predict
#
# A new case is a dictionary with a value for each covariate. To get you started, this cell copies the first case that the model used. To predict one of your own, paste the printed dictionary after `new =` and change its values.

# %%
new = {name: used[name].tolist()[0] for name in covariates}
print(new)
fit.predict(new, interval="prediction")

# %% [markdown]
# `lower` and `upper` make a 95% interval for one new case. In the example, a seedling like the first should be between 16.5 and 20.4 cm tall.
#
# All three numbers are on the scale of whatever is left of the `~`. If that is a `log`, add `import numpy as np` and put the result through `np.exp` to get your own units back. If you ask about a value outside the range of your data, you will get a warning.
#
# **Remember.** Give every prediction with its interval, in units that your reader knows.

# %% [markdown]
# ## Explore
#
# The explorers work on your table too. This one has a control for each covariate. Which will move the prediction most, across its range? Decide from your coefficients, then try it. If your model does not suit the explorer, `except` catches the refusal and prints the reason.

# %%
try:
    display(tk.explore.prediction(formula, data))
except ValueError as reason:
    print(reason)

# %% [markdown] tags=["description"]
# *Explorer.* A slider or menu for each covariate, with the prediction added up term by term and shown among the data with both its intervals. In the example, light moves the predicted height most.

# %% [markdown]
# With two or more covariates, try `tk.explore.holding_constant(formula, data)` in a new cell. With exactly two numerical ones, try `tk.explore.plane(formula, data)`.
#
# **Remember.** A covariate's importance depends on how much it varies, as well as on its coefficient.

# %% [markdown]
# ## Write up
#
# A reader needs to know where the data came from, how many rows you used, and how large and how certain each association is. This cell gathers the numbers.

# %%
print(f"File: {path}, using {fit.nobs} of its {len(table)} rows")
print(f"Model: {fit.formula}")
print(f"R² = {fit.r_squared:.2f}, residual standard error = {fit.sigma:.3g}")
fit.confint().assign(estimate=fit.coef)[["estimate", "lower", "upper"]]

# %% [markdown]
# ### One sentence for the report
#
# Suppose that a survey of flats is fitted with `rent ~ area + district`. The slope of area is £12<!-- given --> a month for each square metre, with a 95% confidence interval of £9 to £15<!-- given -->. Which sentence belongs in the report?

# %% [markdown] tags=["choice"]
# project_sentence
#
# - [ ] Extending a flat by a square metre will raise its rent by somewhere from £9 to £15<!-- given -->.
#   > causal: That says what changing a flat would cause. A survey compares different flats, and
#   > larger ones may differ in other ways too.
# - [ ] Within a district, 95% of flats cost from £9 to £15<!-- given --> more for each extra square metre.
#   > interval_for_cases: A confidence interval is our doubt about one average slope. It does not
#   > say where 95% of single flats lie.
# - [x] Within a district, average rent is an estimated £9 to £15<!-- given --> higher per extra square metre.
# - [ ] Across the whole city, average rent is an estimated £9 to £15<!-- given --> higher per extra square metre.
#   > nothing_held_constant: That describes the marginal slope, from rent ~ area. What else is in
#   > this formula?

# %% [markdown] tags=["hint"]
# Ask three things of each sentence. Does it claim a cause? Is it about an average or about single flats? What does it hold constant?

# %% [markdown] tags=["explanation"]
# It compares flats without claiming a cause, says what is held constant, and treats the interval as doubt about an average. It also gives the units.

# %% [markdown]
# **Remember.** Report an estimate with its units, its interval and what was held constant.

# %% [markdown]
# ## In your own words
#
# Write one paragraph on your model. Give the question and the source of the data, the rows that you used, your main estimate with its interval, what the diagnostic plots showed, and one thing that the model cannot tell you.

# %% [markdown] tags=["written"]
# *Double-click here and write your answer.*

# %% [markdown] tags=["model-answer"]
# For the example: we asked how the height of seedlings is related to light, using a made-up table of 60 seedlings, of which 56 had every measurement. With water, fertiliser and temperature held constant, seedlings with an hour more light a day were on average 0.83 cm taller (95% confidence interval 0.75 to 0.92 cm). The model explains 93%<!-- 100 * fit.r_squared --> of the variation in height, and a typical seedling is 0.9 cm from its prediction. The residuals showed no curve and only a slight rise in spread, and no one seedling had much influence. We do not know that light was assigned at random, so this is an association, and it says nothing about light outside the range seen, about 4 to 14<!-- used["light"].max() --> hours.
#
# Nothing marks your prose, so compare the ideas and not the wording.

# %% [markdown]
# ## Recap
#
# - Read the file, and read what the reader says about it.
# - Look at the table before you fit, and at the notes before the coefficients.
# - Check the residuals, change the formula if they tell you to, and run everything again.
# - Compare models on the same rows, and predict with an interval.
# - Report what you held constant, and what the data cannot show.
#
# If you know R, or will need to read it, [12 · Coming from R](12_coming_from_r.ipynb) sets the two languages side by side.
