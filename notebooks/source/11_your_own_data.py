# %% [markdown]
# # 11 · Your own data
#
# This notebook is a template for a project: it takes a table from a file to a checked model and a short report. Run it once as it stands, on **made-up** seedling heights. Then give it your own file and formula, and run it again. Text that starts "In the example" is about the seedlings.
#
# **Goals.**
#
# - Read a spreadsheet, and check that it was read as you meant.
# - Fit a model, read its notes, and look for what is wrong with it.
# - Compare it with simpler models, predict from it, and write up what it shows.
#
# **Builds on.** [03 · Residuals](03_residuals.ipynb), [07 · Holding other things constant](07_holding_constant.ipynb), [08 · Comparing models](08_comparing_models.ipynb) and [09 · When the checks fail](09_when_checks_fail.ipynb).
#
# **Time.** About 40 minutes for the example, and longer for your own table.

# %%
import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns

import teachkit as tk

sns.set_theme(style="whitegrid", palette="colorblind")
pd.set_option("display.html.use_mathjax", False)  # do not read $ signs as maths
pd.set_option("display.float_format", "{:.6g}".format)  # six significant figures
pd.set_option("display.max_colwidth", None)  # long formulas in full

# Run All can carry on past a mistake. It must then find nothing left from the run before.
file = formula = table = data = fit = None

# %% [markdown]
# ## Choose a file and a formula
#
# Your table needs one row for each case, and a name at the top of each column. Choose the formula from your question, before you see any p-values.
#
# 1. **The file.** Run the next cell and press **Upload a table**. The line under the button always says which file is in use.
# 2. **The formula.** Put the response on the left of the `~`. If you get a name wrong, the error lists your columns.
# 3. Choose **Run All Cells** from the **Run** menu.
#
# | To get | Write |
# |---|---|
# | A name with spaces or signs | Backticks round it: `` `water (ml)` `` |
# | A different reference level | `relevel(fertiliser, ref = 'None')` |
# | Numbers treated as groups | `factor(batch)` |
# | A log, or a curve | `log(height)`, or `poly(light, 2)` |
# | A slope for each group | `light * fertiliser` |

# %%
file = tk.upload("seedlings.csv")
formula = "height ~ light + `water (ml)` + fertiliser + temperature"
file

# %% [markdown]
# ## Read
#
# `tk.read_table` prints whatever it had to tidy. If a file could be read in two ways, it stops and says what to add to the call, such as `dayfirst=True`, or `skip_rows=[...]` to leave out a row of totals. Take that out again when you change the file.

# %%
table = data = fit = None  # so that nothing from an earlier file can linger
path = file.path
print("Reading", path)
with file.errors_in_view():
    table = tk.read_table(path, row_numbers=True)  # numbered as in your spreadsheet
tk.browse(table)

# %% [markdown]
# Check the number of rows against your spreadsheet. Then sort by each column in both directions: slips of typing, and codes such as −9 for "not known", gather at the ends. Adding `missing=[-9]` to the call reads such a code as missing.
#
# Next, one line for each column. A measurement whose type is not `float64` or `int64` has a word among its numbers. A category with more distinct values than you expect may be spelt in two ways.

# %%
pd.DataFrame({"type": table.dtypes, "missing": table.isna().sum(), "distinct": table.nunique()})


# %% [markdown]
# In the example, `light` is in hours a day, `temperature` in °C and `height` in centimetres. The fertiliser called "None" is a real level, not a missing value.
#
# ### How many rows will be left?
#
# A model can use a row only if it has every column in the formula. Write a function that takes a DataFrame and a list of column names, and returns the number of rows that have a value in all of those columns; the method `dropna` will help. The exercises here work whichever file you have loaded.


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


# %% tags=["mistake"]
# emptiest_column: That counts the values in the emptiest column. Other columns may have their gaps
# in other rows.
def my_rows_left(table, columns):
    return table[columns].count().min()


# %% tags=["mistake"]
# whole_shape: That is the number of rows and of columns. Return only the rows.
def my_rows_left(table, columns):
    return table.dropna(subset=columns).shape


# %% [markdown] tags=["hint"]
# `dropna` has an argument, `subset`, that says which columns to look in. `len` counts a table's rows.

# %% [markdown] tags=["explanation"]
# A gap in a column that the model does not use costs nothing, and a row with two gaps is lost only once.

# %% [markdown]
# ## Fit
#
# A slope needs a unit, and a date has none. So in a working copy, `data`, dates become days since the earliest one, `start`, and times of day and durations become minutes. You need not follow this code. Put any corrections of your own here too, so that your file stays as it was.

# %%
data = table.copy()
dates = table.select_dtypes("datetime")
start = dates.min().min()
for name in dates:
    data[name] = (table[name] - start) / pd.Timedelta(days=1)
    print(f"{name} is now in days since {start:%d %B %Y}")
for name in table.select_dtypes("timedelta"):
    data[name] = table[name] / pd.Timedelta(minutes=1)
    print(f"{name} is now in minutes")

# %% [markdown]
# Read the **notes** at the top of the summary before its numbers. They say which rows were dropped, which levels are the references, and whether anything looks suspicious.

# %%
with file.errors_in_view():
    fit = tk.lm(formula, data=data)
fit.summary()

# %% [markdown]
# In the example, 4 of the 60 rows were dropped, and each fertiliser is compared with Compost. With the other covariates held constant, seedlings with an hour more light are on average 0.83 cm taller. If many of your rows were dropped, ask whether they differ from the rest.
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
# slope_for_each_year: That also gives each year its own flipper slope. Join the two terms with +.
my_model = tk.lm("body_mass_g ~ flipper_length_mm * factor(year)", data=tk.load("penguins"))

# %% [markdown] tags=["hint"]
# Which function, inside a formula, turns a column of numbers into categories?

# %% [markdown] tags=["explanation"]
# As a number, `year` gets one slope, which forces equal steps from each year to the next. As a factor, it gets a dummy for each year after the first. Site numbers, batch numbers and coded answers nearly always need `factor`.

# %% [markdown]
# ## Diagnose
#
# Does the model have the right shape? The next cell plots the residuals against each covariate, up to twelve of them; you need only the picture. Each panel should be a level band around zero. A bend suggests `poly(x, 2)` or `log(x)` for that covariate.

# %%
used = data.loc[fit.rows]  # the rows that the model kept
shown = fit.covariates[:12]
down = (len(shown) + 1) // 2
figure = plt.figure(figsize=(9, 2.8 * max(down, 1)), layout="constrained")
for place, name in enumerate(shown, start=1):
    ax, x = figure.add_subplot(down, 2, place), used[name]
    if x.dtype.kind not in "if":  # categories, not numbers
        x = x.map(tk.plain)
        ax.margins(x=0.2)
        ax.xaxis.set_tick_params(labelrotation=30, labelbottom=x.nunique() <= 12)
    ax.scatter(x, fit.residuals, s=18, alpha=0.6)
    ax.axhline(0, color="grey")
    ax.set(xlabel=tk.plain(name), ylabel="Residual")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* The residuals against each covariate. In the example, no panel shows a clear bend.

# %% tags=["claim"]
for name in ["light", "`water (ml)`", "temperature"]:
    assert tk.lm(f"{formula} + I({name}^2)", data=data).aic > fit.aic - 2

# %% [markdown]
# Then the four standard plots. Take them in this order, because curing one fault often cures those below it.
#
# | Plot | A warning sign | What to try |
# |---|---|---|
# | Residuals vs fitted | A bend | A log, a curve or an interaction |
# | Scale-location | Spread that grows with the fitted value | The log of the response, or `se="HC3"` |
# | Normal Q-Q | Ends that stray far from the line | Check those rows, and distrust prediction intervals |
# | Residuals vs leverage | A point beyond the dashed curves | Check that row, and report the fit with and without it |

# %%
tk.plot_diagnostics(fit)

# %% [markdown] tags=["description"]
# *Figure.* Four diagnostic plots, with the most extreme rows labelled by their numbers in the spreadsheet. In the example, the residuals show no bend, their spread grows a little with the fitted height, and no seedling has much influence.

# %% tags=["claim"]
low = fit.fitted < fit.fitted.median()
assert 1 < fit.residuals[~low].std() / fit.residuals[low].std() < 1.5
assert fit.influence()["cooks_distance"].max() < 0.5
assert tk.lm("r ~ poly(f, 2)", {"r": fit.residuals, "f": fit.fitted}).r_squared < 0.03

# %% [markdown]
# In the example, the slight rise in spread does little harm: `se="HC3"` would move the standard error for light from 0.040<!-- fit.coef_table["std_error"]["light"] --> to 0.044<!-- tk.lm(formula, data, se="HC3").coef_table["std_error"]["light"] -->.
#
# Here are the three rows with the largest Cook's distance. Every table has a top three, so being listed is no fault. Correct a value if it is wrong, but never drop a row just because it fits badly.

# %%
influence = fit.influence()["cooks_distance"].nlargest(3)
table.loc[influence.index].assign(cooks_distance=influence.round(3))

# %% [markdown]
# None of these plots checks that the errors are independent. If you measured the same person or plot several times, or your rows follow one another in time, the standard errors may be much too small.
#
# ## Compare
#
# Has the model earned its coefficients? Its `rivals` are the mean alone and the model without its last term, which a `-` takes out. Add any others that you have a reason to try, with the same response. A fair comparison needs the same rows, so the loop keeps those that every rival can use.

# %%
rivals = [f"{fit.response} ~ 1", formula]
if len(fit.terms) > 1:
    rivals.insert(1, f"{formula} - {fit.terms[-1]}")

shared = data
for rival in rivals:
    shared = shared.loc[tk.lm(rival, data=shared).rows]

fits = [tk.lm(rival, data=shared) for rival in rivals]
pd.DataFrame(
    [[each.nobs, each.rank, each.sigma, each.aic] for each in fits],
    index=[rival.replace(formula, "your model") for rival in rivals],
    columns=["rows", "coefficients", "residual SE", "AIC"],
)

# %% [markdown]
# Lower is better in the last two columns, and a difference in AIC of under 2 is little to go on. In the example, taking out temperature would raise the AIC by about 11<!-- fits[1].aic - fits[2].aic -->. For the F test of that step, use `tk.anova(fits[1], fits[2])`.
#
# ## Predict
#
# A new case is a dictionary with a value for each covariate. This cell copies the first case that the model used: replace everything after `new =` on its first line with the printed dictionary, and change the values. A date goes in as days since `start`, so 5 April 2024 is `(pd.Timestamp("2024-04-05") - start).days`.

# %%
new = {name: used[name].tolist()[0] for name in fit.covariates}
print(new)
fit.predict(new, interval="prediction")

# %% [markdown]
# `lower` and `upper` make a 95% prediction interval for one new case: in the example, 16.5 to 20.4 cm. If your response is a `log`, so are all three numbers. Their exponentials are the interval and the median, not the mean, in your own units.
#
# Which covariate will move the prediction most, across its range? Decide from your coefficients before you move a slider. If your model does not suit the explorer, the cell prints the reason.

# %%
try:
    display(tk.explore.prediction(fit.formula, data))
except tk.InputError as reason:
    print(reason)

# %% [markdown] tags=["description"]
# *Explorer.* A slider or menu for each covariate, with the prediction added up term by term and shown among the data with both its intervals.

# %% tags=["claim"]
reach = (used[["light", "temperature"]].max() - used[["light", "temperature"]].min()) * fit.coef
water = fit.coef.iloc[2] * (used["water (ml)"].max() - used["water (ml)"].min())
feed = fit.coef.filter(like="fertiliser").abs()
assert reach["light"] > max(reach["temperature"], water, feed.sum())
assert feed.max() > fit.coef["light"]

# %% [markdown]
# In the example, light moves it most, although the coefficient for no fertiliser is further from zero. How far a covariate can move the prediction is its coefficient times its range.
#
# ## Write up
#
# A reader needs to know where the data came from, how many rows you used, and how large and how certain each association is.

# %%
skipped = len(table.attrs.get("skip_rows", []))
print(f"File: {path}, using {fit.nobs} of its {len(table) + skipped} rows")
if skipped:
    print(f"Left out at your request, by skip_rows: {skipped}")
print(f"Left out by the model: {len(table) - fit.nobs}")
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
# ## In your own words
#
# Write one paragraph on your model. Give the question and the source of the data, the rows that you used, your main estimate with its interval, what the diagnostic plots showed, and one thing that the model cannot tell you.

# %% [markdown] tags=["written"]
# *Double-click here, press Enter, and write your answer.*

# %% [markdown] tags=["model-answer"]
# For the example: we asked how the height of seedlings is related to light, using a made-up table of 60 seedlings, of which 56 had every measurement. With water, fertiliser and temperature held constant, seedlings with an hour more light a day were on average 0.83 cm taller (95% confidence interval 0.75 to 0.92 cm). The model explains 93%<!-- 100 * fit.r_squared --> of the variation in height, with a residual standard error of 0.9<!-- fit.sigma --> cm. The residuals showed no curve and only a slight rise in spread, and no one seedling had much influence. We do not know that light was assigned at random, so this is an association, and it says nothing about light outside the range seen, about 4 to 14<!-- used["light"].max() --> hours.

# %% [markdown]
# ## Recap
#
# If **Run All Cells** brought you here with no results above, look for the first error, most likely in [your formula](#Choose-a-file-and-a-formula) or under [Read](#Read) or [Fit](#Fit).
#
# - Look at the table before you fit, and at the notes before the coefficients.
# - Check the shape first, then the spread, then normality and single rows.
# - Compare models on the same rows, and predict with an interval.
# - Report what you held constant, and what the data cannot show.
#
# If you know R, or will need to read it, [12 · Coming from R](12_coming_from_r.ipynb) sets the two languages side by side.
