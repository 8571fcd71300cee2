# %% [markdown]
# # 02 · Categorical covariates
#
# <!-- show -->Are babies lighter when their mothers smoke? "Smokes" is a yes or a no, and you cannot multiply "yes" by a slope.<!-- /show --> This notebook turns categories into numbers that a linear model can use.
#
# **Goals.**
#
# - Give a table readable names and labels.
# - Turn a category into columns of 0s and 1s, by hand and with a formula.
# - Read each coefficient as a difference from a reference level, and choose that level.
#
# **Builds on.** [01 · Multiple regression](01_multiple_regression.ipynb).
#
# **Time.** About 60 minutes.

# %%
import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns

import teachkit as tk

sns.set_theme(style="whitegrid", palette="colorblind")

# %% [markdown]
# ## The births
#
# <!-- slide: 189 births in Springfield, Massachusetts, in 1986 -->
# These are 189 births at Baystate Medical Center in Springfield, Massachusetts, in 1986<!-- given -->, from Hosmer and Lemeshow's *Applied Logistic Regression*. The numbers down the left are row *labels*: the first row, at position 0, is labelled 85.

# %% tags=["show"]
raw = tk.load("birthwt")
raw.head(6)

# %% [markdown]
# `.describe()` summarises every column, and `.T` turns the result on its side. The percentages mark the quartiles and the median.

# %%
raw.describe().round(2).T

# %% [markdown]
# Our response is `bwt`, the birth weight. It runs from 709 g to 4990 g, with a median of 2977 g and a mean of 2945 g. The mean of `low` says that 31%<!-- 100 * raw["low"].mean() --> of these babies weighed under 2,500<!-- given --> g. That is far above an ordinary rate, so do not read this table as typical of births.
#
# <!-- slide: Codes are not amounts -->
# <!-- show -->
# The mean of `race`, 1.85, is nonsense: its 1, 2 and 3 are codes, not amounts. A column that sorts rows into groups is **categorical**, and the groups are its **levels**.
#
# Tidy the table before going on. `.rename` takes a dictionary of old and new names.

# %%
new_names = {
    "low": "bwt_below_2500",  # 1 if the baby weighed under 2500 g
    "age": "mother_age",  # years
    "lwt": "mother_weight",  # pounds, at her last menstrual period
    "smoke": "mother_smokes",  # during the pregnancy
    "ptl": "previous_prem_labor",  # number of earlier premature labours
    "ht": "hypertension",  # a history of high blood pressure
    "ui": "uterine_irr",  # uterine irritability
    "ftv": "physician_visits",  # in the first three months
    "bwt": "bwt_grams",
}
renamed = raw.rename(columns=new_names)

# %% [markdown]
# Next, `.map` replaces each code with a word, and `.value_counts()` counts the rows at each level. The three race categories are the study's own: coarse social groupings of that time and place.

# %%
no_yes = {0: "No", 1: "Yes"}
births = renamed.assign(
    race=renamed["race"].map({1: "white", 2: "black", 3: "other"}),
    mother_smokes=renamed["mother_smokes"].map(no_yes),
    hypertension=renamed["hypertension"].map(no_yes),
    uterine_irr=renamed["uterine_irr"].map(no_yes),
)
births["race"].value_counts()

# %% [markdown]
# ### How many smoked?
#
# How many of the mothers in `births` smoked during pregnancy? Give one whole number.

# %% tags=["solution"]
# births_smoker_count
my_count = births["mother_smokes"].value_counts()["Yes"]

# %% tags=["mistake"]
# non_smokers: That is how many did not smoke. Count the level "Yes".
my_count = (births["mother_smokes"] == "No").sum()

# %% tags=["mistake"]
# every_row: That is every mother. len() and .count() count all the rows, whatever is in them; try
# .value_counts().
my_count = births["mother_smokes"].count()

# %% tags=["mistake"]
# old_code: That is zero, so nothing matched. The column now holds "No" and "Yes", with capital
# letters, and no longer 0 and 1.
my_count = (births["mother_smokes"] == 1).sum()

# %% tags=["mistake"]
# both_counts: Those are the counts of both levels. Pick out the smokers' with its label in square
# brackets.
my_count = births["mother_smokes"].value_counts()

# %% tags=["mistake"]
# share: That is the share of the mothers who smoked. Give how many there were.
my_count = (births["mother_smokes"] == "Yes").mean()

# %% [markdown] tags=["hint"]
# Count the levels of `mother_smokes`. Square brackets pick one count out by its label, just as they pick a coefficient out of `.coef`.

# %% [markdown] tags=["explanation"]
# There are 74<!-- my_count --> smokers and 115<!-- len(births) - my_count --> non-smokers, so both groups are large enough to compare.

# %% [markdown]
# ## Look first
#
# <!-- slide: Look first -->
# A **box plot** compares groups. Each box covers the middle half of its group, with a line at the median. Whiskers reach to the rest, except for far-off values, which are drawn as points. In a scatter plot, `hue` and `style` give each level its own colour and marker.

# %% tags=["show"]
figure, (left, right) = plt.subplots(
    1, 2, figsize=(9, 3.8), width_ratios=[1, 2], sharey=True, layout="constrained"
)
sns.boxplot(births, x="mother_smokes", y="bwt_grams", hue="mother_smokes", ax=left)
sns.scatterplot(
    births, x="mother_age", y="bwt_grams", hue="mother_smokes", style="mother_smokes", ax=right
)
left.set(xlabel="Mother smoked", ylabel="Birth weight (g)")
right.set(xlabel="Mother's age (years)")
right.legend(title="Mother smoked", loc="lower right")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* On the left, the smokers' median birth weight is about 300<!-- round(births.groupby("mother_smokes")["bwt_grams"].median() @ [1, -1], -2) --> g below the non-smokers', but the boxes overlap over most of their length. On the right, weight against mother's age: non-smokers (blue circles) and smokers (orange crosses) mingle in one wide cloud, though most of the heaviest babies are non-smokers'.

# %% tags=["claim"]
boxes = births.groupby("mother_smokes")["bwt_grams"].describe()
assert boxes["75%"].min() - boxes["25%"].max() > (boxes["75%"] - boxes["25%"]).max() / 2
assert (births.nlargest(10, "bwt_grams")["mother_smokes"] == "No").mean() > 0.8

# %% [markdown]
# ## Two levels, one dummy
#
# <!-- slide: Two levels, one dummy -->
# <!-- show -->
# Make a column $x$ that is 1 for a smoker and 0 for a non-smoker. This is a **dummy variable**, and it goes into the model like any other number:
#
# <!-- show -->
# $$y = \beta_0 + \beta_1 x + \varepsilon$$
#
# `==` asks whether each row equals `"Yes"`, and `.astype(int)` turns `True` and `False` into 1 and 0.
# <!-- pause -->

# %% tags=["show-code"]
smoker = (births["mother_smokes"] == "Yes").astype(int)
coded = births.assign(smoker=smoker)
tk.lm("bwt_grams ~ smoker", data=coded).coef.round(2)

# %% [markdown]
# <!-- slide: A formula makes the dummy for you -->
# Given the column of words, `tk.lm` makes the same dummy, and names it after the level that is coded 1: `mother_smokesYes`. The level coded 0 is the **reference level**.

# %% tags=["show"]
smoking = tk.lm("bwt_grams ~ mother_smokes", data=births)
smoking.summary()

# %% [markdown]
# <!-- slide: Each group gets its own mean
# | Mother | $x$ | Mean weight |
# |:--|:-:|:-:|
# | Does not smoke | 0 | $\beta_0$ |
# | Smokes | 1 | $\beta_0 + \beta_1$ | -->
# Least squares gives each group its own mean. <!-- pause --><!-- show -->For a non-smoker $x = 0$, so the intercept, 3055.70 g, is the non-smokers' mean.
#
# ### The smokers' mean
#
# From the coefficients of `smoking`, work out the mean weight of the smokers' babies. Give one number, in grams.

# %% tags=["solution"]
# births_smokers_mean
my_mean = smoking.coef["(Intercept)"] + smoking.coef["mother_smokesYes"]

# %% tags=["mistake"]
# difference: That is the difference between the two groups, not a weight. What is it a difference
# from?
my_mean = smoking.coef["mother_smokesYes"]

# %% tags=["mistake"]
# difference
my_mean = -smoking.coef["mother_smokesYes"]

# %% tags=["mistake"]
# reference: That is the intercept, the mean where the dummy is 0: the non-smokers. For smokers
# the dummy is 1.
my_mean = smoking.coef["(Intercept)"]

# %% tags=["mistake"]
# sign_reversed: That makes the smokers' babies the heavier ones. The coefficient is already
# negative, so add it as it is.
my_mean = smoking.coef["(Intercept)"] - smoking.coef["mother_smokesYes"]

# %% tags=["mistake"]
# overall_mean: That is the mean of all the babies. Put the smokers' value of the dummy into the
# equation.
my_mean = births["bwt_grams"].mean()

# %% tags=["mistake"]
# from_overall_mean: You added the coefficient to the mean of all the babies. It is a difference
# from the reference level, so start from the intercept.
my_mean = births["bwt_grams"].mean() + smoking.coef["mother_smokesYes"]

# %% [markdown] tags=["hint"]
# What is $x$ for a smoker? Put it into $\beta_0 + \beta_1 x$. The estimates are `smoking.coef["(Intercept)"]` and `smoking.coef["mother_smokesYes"]`.

# %% [markdown] tags=["explanation"]
# With $x = 1$ the equation gives $\beta_0 + \beta_1$, which is 2771.9<!-- my_mean --> g.

# %% [markdown]
# ### What the coefficient says
#
# <!-- slide -->
# <!-- show -->Which statement does this model support?<!-- /show --> Answer with one letter, in quotes.

# %% [markdown] tags=["choice", "show"]
# births_smoking_meaning
#
# - [ ] Smoking during pregnancy takes 284 g off a baby's weight, on average.
#   > causal: That is a claim about cause. These mothers were observed, not assigned to smoke, and
#   > the groups may differ in other ways too.
# - [ ] Each smoker's baby was about 284 g lighter than each non-smoker's baby.
#   > every_baby: Look at the box plot: the groups overlap widely. The coefficient compares their
#   > means, not individual babies.
# - [ ] Smokers' babies were 284 g lighter than all babies together, on average.
#   > against_overall_mean: A dummy's coefficient compares its level with the reference level, not
#   > with everybody. Which rows have a dummy of 0?
# - [x] Smokers' babies were 284 g lighter than non-smokers' babies, on average.

# %% [markdown] tags=["hint"]
# Which two numbers were subtracted to give $\beta_1$? Choose the statement that says that, and no more.

# %% [markdown] tags=["explanation"]
# The coefficient is a difference between two group means. There is strong evidence from other research that smoking does lower birth weight, but this model cannot show it, or say by how much: mothers who smoked may have differed from the others in many ways.

# %% [markdown]
# <!-- slide: Clear on average, but not for one baby -->

# %% tags=["show"]
print(smoking.confint().round())
print(f"Median distance from the group's mean: {smoking.residuals.abs().median():.0f} g")

# %% [markdown]
# The smokers' mean is $\beta_0 + \beta_1$, so $\beta_1$ is the difference between the means. Its 95% interval runs from -495 to -73 g, and p = 0.00867: a gap this large would be rare if the true means were equal.
#
# <!-- pause -->
# <!-- show -->Yet $R^2$ is only 0.03627.<!-- /show --> The residual standard error, 717.8 g, estimates the standard deviation within a group, and half of the babies are at least 531 g from their group's mean. <!-- show -->A difference can be clear on average and still say little about one baby.

# %% tags=["claim"]
means = births.groupby("mother_smokes")["bwt_grams"].transform("mean")
assert (smoking.fitted - means).abs().max() < 1e-6
assert abs(tk.lm("bwt_grams ~ smoker", coded).coef.to_numpy() - smoking.coef).max() < 1e-6

# %% [markdown]
# ## Three levels, two dummies
#
# <!-- slide: Three levels, two dummies -->
# <!-- show -->
# Why not use the codes 1, 2 and 3 for `race`? One slope would force the step from white to black to equal the step from black to other, in an order that is arbitrary.
#
# <!-- pause -->
# <!-- show -->Instead, pick a reference level and give each *other* level a dummy.<!-- /show --> Here the reference is black: the rows in which both dummies are 0. `pd` is pandas, Python's library for tables: `pd.DataFrame` makes a table from a dictionary of columns, double brackets keep `race` as a table, and `.join` sets two tables side by side.

# %% tags=["show"]
is_other = (births["race"] == "other").astype(int)
is_white = (births["race"] == "white").astype(int)
race_dummies = pd.DataFrame({"other": is_other, "white": is_white})
births[["race"]].join(race_dummies).head(3)

# %% [markdown]
# <!-- slide: Each coefficient is a difference from the reference -->
# A formula builds these same columns, since its reference is the level that comes **first in the alphabet**, unless you choose another.

# %% tags=["show-code"]
by_race = tk.lm("bwt_grams ~ race", data=births)
by_race.coef.round(1)

# %% tags=["claim"]
assert (by_race.X[:, 1:] == race_dummies.to_numpy()).all()

# %% [markdown]
# The black mothers' babies average 2719.7 g. The "other" category averages 85.6 g more than that, and the white category 383.0 g more. <!-- pause --><!-- show -->*Every* dummy's coefficient compares with the reference, never with the level before it or the overall mean.
#
# These mothers were observed, not assigned to groups, so no coefficient in this notebook says what *caused* a difference. Race goes along with income, health care and much else that the table does not record.
#
# ### Dummies for another reference
#
# Build the dummies that make **white** the reference. Give a table with a row for every birth and only the dummy columns, each named after its level, as in `race_dummies`.

# %% tags=["solution"]
# births_race_dummies compare=labels
my_table = pd.DataFrame(
    {
        "black": (births["race"] == "black").astype(int),
        "other": (births["race"] == "other").astype(int),
    }
)

# %% tags=["mistake"]
# all_levels: You have a column for every level. The reference needs none: it is the rows where
# all the other dummies are 0.
my_table = pd.get_dummies(births["race"])

# %% tags=["mistake"]
# black_reference: These columns make black the reference. The level that you leave out is the
# reference, so leave out white.
my_table = pd.get_dummies(births["race"], drop_first=True)

# %% tags=["mistake"]
# other_reference: These columns make other the reference. White should be the level with no
# column.
my_table = pd.get_dummies(births["race"])[["black", "white"]]

# %% tags=["mistake"]
# nothing_matched: Every entry is 0, so nothing matched. The levels in births["race"] are words,
# in lower case.
my_table = pd.DataFrame({"black": births["race"] == "Black", "other": births["race"] == "Other"})

# %% tags=["mistake"]
# first_rows: Those are only the first rows. Leave off .head(), so that every birth has a row.
my_table = my_table.head(3)

# %% tags=["mistake"]
# one_dummy: One dummy cannot tell three levels apart. Each level but white needs its own.
my_table = pd.get_dummies(births["race"])[["black"]]

# %% tags=["mistake"]
# white_renamed: The column called black is 1 for the white mothers. Change the level after == too.
my_table = pd.DataFrame({"black": is_white, "other": is_other})

# %% [markdown] tags=["hint"]
# The reference is the level with no column. Build a column for each of the others, as the cell that made `race_dummies` did.

# %% [markdown] tags=["explanation"]
# It has 189<!-- len(my_table) --> rows and two columns. The 96<!-- (my_table.sum(axis=1) == 0).sum() --> rows with 0 in both are the white mothers.

# %% [markdown]
# ## Choosing the reference
#
# A better reference than the alphabet's is a natural baseline, such as "no treatment", or else the largest group. `relevel` chooses it inside a formula. The level goes in single quotes, because the formula is already in double ones. For `hypertension` the alphabet happens to choose well, so this only shows how to overrule it.

# %%
tk.lm("bwt_grams ~ relevel(hypertension, ref='Yes')", data=births).coef.round(1)

# %% [markdown]
# The intercept is the mean for mothers with hypertension, and the coefficient whose name ends in `No` compares the rest with them.
#
# ### Differences from the largest group
#
# Model `bwt_grams` on `race` alone, with white as the reference. Read its `.coef`, and type two of the numbers as a list, `[black, other]`, with their signs.

# %% tags=["solution"]
# births_race_differences
my_fit = tk.lm("bwt_grams ~ relevel(race, ref='white')", data=births)
my_differences = my_fit.coef.iloc[1:]

# %% tags=["accept"]
# with_intercept: The last two are the differences asked for. The first is the intercept, the mean
# of the reference level.
my_differences = tk.lm("bwt_grams ~ relevel(race, ref='white')", data=births).coef

# %% tags=["mistake"]
# codes_as_numbers: That single slope comes from treating the codes 1, 2 and 3 as a quantity. Use
# births, where race holds words, and you will get two coefficients.
my_differences = tk.lm("bwt ~ race", data=raw).coef["race"]

# %% tags=["mistake"]
# alphabetical_reference: Those are differences from black, which comes first alphabetically. Make
# white the reference.
my_differences = by_race.coef[["racewhite", "raceother"]]

# %% tags=["mistake"]
# alphabetical_in_order: Those compare other and white with black, the alphabetical reference.
# Choose white as the reference and fit again.
my_differences = list(by_race.coef.iloc[1:])

# %% tags=["mistake"]
# group_means: Those are the two groups' means. A coefficient is the difference between such a
# mean and the reference level's.
my_differences = births.groupby("race")["bwt_grams"].mean()[["black", "other"]]

# %% tags=["mistake"]
# intercept_first: Your first number is the intercept, which is at position 0. Take the two after it.
my_differences = list(my_fit.coef.iloc[:2])

# %% tags=["mistake"]
# other_against_black: The first is right, but the second compares other with black. Both should
# compare with white.
my_differences = [-by_race.coef["racewhite"], by_race.coef["raceother"]]

# %% tags=["mistake"]
# other_against_black
my_differences = [-by_race.coef["racewhite"], -by_race.coef["raceother"]]

# %% [markdown] tags=["hint"]
# Adapt the cell above. You can type the two numbers between square brackets, or take them with `.coef.iloc[1:]`, which means "from position 1 onwards". The intercept is at position 0.

# %% [markdown] tags=["explanation"]
# The differences are -383.0<!-- my_differences.iloc[0] --> g and -297.4<!-- my_differences.iloc[1] --> g, from a mean of 3102.7<!-- my_fit.coef.iloc[0] --> g for the white mothers' babies.

# %% [markdown]
# ### What depends on the reference?
#
# <!-- slide -->
# <!-- show -->You change the reference level of `race` and fit again. What happens?<!-- /show --> Answer with one letter, in quotes.

# %% [markdown] tags=["choice", "show"]
# births_new_reference
#
# - [x] The coefficients change, but the fitted values and the RSS stay the same.
# - [ ] The coefficients change, and so do the fitted values and the RSS.
#   > fit_changes: Whichever level is the reference, the model can still give each group its own
#   > mean. So would any baby's fitted value move?
# - [ ] The dummies' coefficients change, but the intercept stays the same.
#   > intercept_fixed: The intercept is the mean of the reference level, not of all the babies, so
#   > it moves when the reference does.
# - [ ] The coefficients get new names, but all their values stay the same.
#   > nothing_changes: Each coefficient is a comparison with the reference. With another
#   > reference, they are other comparisons.

# %% [markdown] tags=["hint"]
# Work out the mean for the "other" category twice: from `by_race`, and from your model in the last exercise.

# %% [markdown] tags=["explanation"]
# Under any reference, each baby's fitted value is its group's mean. The coefficients are different ways of describing the same three means. Their p-values change too, where they test different comparisons.

# %% [markdown]
# A `for` loop repeats its indented lines for each level that `.unique()` finds. This one starts with an empty dictionary, `{}`, and stores a count under each name. The `if` skips one level: `!=` means "is not". `.sum()` counts each `True` as 1.

# %%
counts = {}
for name in births["race"].unique():
    if name != "other":
        counts[name] = (births["race"] == name).sum()
pd.Series(counts)

# %% [markdown]
# ### Your own dummy coder
#
# Finish this function, so that it codes any category. Its indented lines do the work, and `return` gives back the result. `column` is a pandas column of words, such as `births["race"]`, with none missing, and `reference` is one of those words. Return a DataFrame of 0s and 1s with a column for every level but the reference, named after its level. (`tk.dummy_code` does this job, so do not call it here.)


# %% tags=["solution"]
# births_dummy_function compare=labels
def my_dummies(column, reference):
    dummies = {}
    for level in sorted(column.unique()):
        if level != reference:
            dummies[level] = (column == level).astype(int)
    return pd.DataFrame(dummies)


# %% tags=["trials"]
trials = [
    (pd.Series(["oak", "ash", "elm", "ash"], name="tree"), "elm"),
    (pd.Series(["west", "north", "east", "south", "north"], range(11, 16), name="wind"), "west"),
    (pd.Series(["yes", "no", "no", "yes", "no", "no", "yes"], name="vote"), "no"),
]


# %% tags=["mistake"]
# all_levels: Your function makes a column for every level. Skip the one that equals reference.
def my_dummies(column, reference):
    return pd.get_dummies(column)


# %% tags=["mistake"]
# always_first_level: Your function always leaves out the first level in alphabetical order. It
# should leave out whichever level it is given as reference.
def my_dummies(column, reference):
    return pd.get_dummies(column, drop_first=True)


# %% tags=["mistake"]
# returns_inside_loop: Only the first dummy comes back. Is return indented inside the loop? It
# should run once the loop has finished.
def my_dummies(column, reference):
    for level in sorted(column.unique()):
        if level != reference:
            return pd.DataFrame({level: column == level})


# %% tags=["mistake"]
# returns_inside_loop
def my_dummies(column, reference):
    first = next(level for level in column.unique() if level != reference)
    return pd.DataFrame({first: column == first})


# %% tags=["mistake"]
# only_last_level: Only the last dummy comes back. Does each turn of the loop overwrite the one
# before? Start the dictionary before the loop, and store each dummy under the loop's variable, with
# no quotes.
def my_dummies(column, reference):
    for level in sorted(column.unique()):
        if level != reference:
            dummies = pd.DataFrame({level: column == level})
    return dummies


# %% tags=["mistake"]
# only_last_level
def my_dummies(column, reference):
    last = [level for level in column.unique() if level != reference][-1]
    return pd.DataFrame({last: column == last})


# %% tags=["mistake"]
# borrowed uses=.dummy_code: That hands the work to tk.dummy_code. Build the columns yourself.
def my_dummies(column, reference):
    return tk.dummy_code(column, reference=reference)


# %% tags=["mistake"]
# only_the_reference: You kept the reference and left out the rest. It is the other levels that need
# columns.
def my_dummies(column, reference):
    return pd.DataFrame({reference: column == reference})


# %% tags=["mistake"]
# counts: Those are the levels' counts, as in the example. Store each level's whole column of 0s
# and 1s, with no .sum().
def my_dummies(column, reference):
    return column.value_counts().drop(reference).sort_index()


# %% [markdown] tags=["hint"]
# Adapt the loop above. Whenever a level is not the reference, store its dummy, in place of its count. After the loop, hand the dictionary to `pd.DataFrame`.

# %% [markdown] tags=["explanation"]
# This is all that a formula does with a category. Missing values would need more care: they equal no level, so a dummy made with `==` quietly puts them in the reference group.

# %% [markdown]
# ## Four ways to code a category
#
# <!-- slide: Will a third dummy improve the fit? Will codes 1, 2, 3 do? -->
# <!-- guide: coding -->
# The explorer shows the columns that the model really sees, a table called $X$. The intercept is a column too, with a 1 in every row. The **rank** of $X$ counts the columns that bring something new: those that cannot be made by scaling, adding and subtracting earlier columns.
#
# 1. Change **First level**, which is the reference. What moves, and what does not?
# 2. Set **Coding** to **All levels**. Will a third dummy improve the fit?
# 3. Try **No intercept**, then **Integer codes**. Which coding misses the group means?

# %% tags=["show"]
tk.explore.coding("bwt_grams ~ race", births)

# %% [markdown] tags=["description"]
# *Explorer.* On the left is $X$, with one row for each level, and its coefficients and rank below. On the right are the birth weights at each level, with a diamond at the group's mean and a bar at the fitted mean. At first, every bar passes through its diamond.

# %% [markdown]
# <!-- slide: Two traps
# **The dummy trap.** A dummy for every level adds up to the column of ones, so the data cannot choose the coefficients. -->
# | Coding | What happens |
# |:--|:--|
# | Reference level | Three columns fit three means, whichever level is the reference. |
# | All levels | The three dummies add up to the column of ones, so four columns have a rank of 3. Add 100<!-- given --> g to the intercept and take 100<!-- given --> g off every dummy's coefficient, and no fitted mean moves. The data cannot choose between such answers, so one coefficient is left as NA, "not available". This is the **dummy trap**. |
# | No intercept | Without the ones, each coefficient is its own group's mean. In a formula, write `+ 0`. |
# | Integer codes | The fitted means are forced into equal steps, of -154.6<!-- tk.lm("bwt ~ race", raw).coef["race"] --> g with white first, as in the original codes. |
#
# **Remember.** <!-- pause --><!-- show -->Codes used as numbers raise no error: they just give a plausible, wrong model. Replace them with words, or write `factor(race)` in the formula.

# %% tags=["claim"]
means = births.groupby("race")["bwt_grams"].transform("mean")
for formula in ["race", "relevel(race, ref='other')", "race + 0"]:
    assert (tk.lm(f"bwt_grams ~ {formula}", births).fitted - means).abs().max() < 1e-6
assert (tk.lm("bwt ~ race", raw).fitted - means).abs().max() > 100

# %% [markdown]
# ## Categories beside other covariates (optional)
#
# <!-- slide: A category beside a number -->
# A dummy is an ordinary column, so it can share a model with any other. Add the mother's age.

# %% tags=["show-code"]
with_age = tk.lm("bwt_grams ~ mother_smokes + mother_age", data=births)
with_age.coef.round(1)

# %% [markdown]
# <!-- pause -->
# <!-- show -->The dummy now compares smokers with non-smokers *of the same age*, and the gap has hardly moved: 278 g, from 284<!-- -smoking.coef["mother_smokesYes"] --> g.<!-- /show --> This model is two parallel lines, each rising 11.3 g a year. It is the formula that makes them parallel, not the data: [notebook 08](08_comparing_models.ipynb) gives each group its own slope. The two seem to differ, though that evidence leans on the one mother aged 45<!-- births["mother_age"].max() -->.
#
# ### Two categories at once
#
# Fit a model of `bwt_grams` on `mother_smokes` and `race`, with non-smokers and white as the reference levels. Give the fitted model itself. Then, for yourself, look at its `.coef`: is the smoking gap above or below 284<!-- -smoking.coef["mother_smokesYes"] --> g?

# %% tags=["solution"]
# births_two_categories compare=coefficients
my_model = tk.lm("bwt_grams ~ mother_smokes + relevel(race, ref='white')", data=births)

# %% tags=["mistake"]
# alphabetical_reference: The covariates are right, but black is the reference level of race. Use
# relevel to make it white.
my_model = tk.lm("bwt_grams ~ mother_smokes + race", data=births)

# %% tags=["mistake"]
# codes_as_numbers: race has a single slope, so its codes were treated as a quantity. Use births,
# where it holds words.
my_model = tk.lm("bwt ~ smoke + race", data=raw)

# %% tags=["mistake"]
# smokers_as_reference: Smokers are your reference. Leave mother_smokes as it is, since No comes
# first in the alphabet.
my_model = tk.lm(
    "bwt_grams ~ relevel(mother_smokes, ref='Yes') + relevel(race, ref='white')", data=births
)

# %% [markdown] tags=["hint"]
# Join the two covariates with `+`. Only one of them needs `relevel`.

# %% [markdown] tags=["explanation"]
# Within a race category, smokers' babies are 428.7<!-- -my_model.coef["mother_smokesYes"] --> g lighter, against 283.8<!-- -smoking.coef["mother_smokesYes"] --> g overall. In this sample smoking was commonest among the white mothers (54%<!-- 100 * coded.loc[coded["race"] == "white", "smoker"].mean() --> of them smoked), whose babies were the heaviest, and that hid part of the gap. [Notebook 07](07_holding_constant.ipynb) is about such changes.

# %% tags=["claim"]
younger = births[births["mother_age"] < 45]
with_her, without_her = (
    tk.lm("bwt_grams ~ mother_smokes * mother_age", rows).coef_table["p_value"].iloc[3]
    for rows in (births, younger)
)
assert len(younger) == len(births) - 1 and with_her < 0.05 < without_her
assert abs(with_age.coef["mother_smokesYes"] / smoking.coef["mother_smokesYes"] - 1) < 0.03
assert coded.groupby("race")[["smoker", "bwt_grams"]].mean().idxmax().tolist() == ["white", "white"]

# %% [markdown]
# ## In your own words
#
# A newspaper sees the summary of `smoking` and prints: "Smoking makes every baby 284 g lighter, study proves." In three or four sentences, say what the model does show, and what is wrong with the headline.

# %% [markdown] tags=["written"]
# *Double-click here, press Enter, and write your answer.*

# %% [markdown] tags=["model-answer"]
# Among 189 births at one hospital, babies of smokers weighed 284 g less on average than babies of non-smokers. The size is uncertain: the 95% interval runs from 73<!-- -smoking.confint().iloc[1, 1] --> to 495<!-- -smoking.confint().iloc[1, 0] --> g. "Every baby" is wrong, because this is a difference of means and the groups overlap widely. "Makes" and "proves" go too far, because the mothers were only observed, and smokers may differ in other ways that matter for birth weight.

# %% [markdown]
# ## Recap
#
# <!-- slide -->
# <!-- show -->
# - A category with $k$ levels enters a model as $k - 1$ dummies.
# - Each dummy's coefficient is a difference from the reference level, which is first in the alphabet unless you `relevel`.
# - A dummy for every level repeats the intercept, and codes used as numbers force equal steps.
# - A difference between observed groups is not, by itself, a cause.
#
# Intervals and p-values rest on assumptions about the errors. Next, we check them: [03 · Residuals](03_residuals.ipynb).
