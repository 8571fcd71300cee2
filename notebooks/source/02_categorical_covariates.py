# %% [markdown]
# # 02 · Categorical covariates
#
# Are babies lighter when their mothers smoke? "Smokes" is a yes or a no, and you cannot multiply "yes" by a slope. One small trick lets a linear model take categories as easily as numbers.
#
# **Goals.**
#
# - Give a table readable names and labels.
# - Turn a category into columns of 0s and 1s, by hand and with a formula.
# - Read each coefficient as a difference from a reference level, and choose that level.
# - See why one level gets no column, and why codes must not be used as numbers.
#
# **Builds on.** [01 · Multiple regression](01_multiple_regression.ipynb).
#
# **Time.** About 50 minutes.

# %%
import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns

import teachkit as tk

sns.set_theme(style="whitegrid", palette="colorblind")

# %% [markdown]
# ## The births
#
# The data record births at Baystate Medical Center in Springfield, Massachusetts, in 1986<!-- given -->, and come from Hosmer and Lemeshow's *Applied Logistic Regression*. Each row is one mother and her baby.

# %%
raw = tk.load("birthwt")
print(len(raw), "births")
raw.head(6)

# %% [markdown]
# The numbers down the left (85, 86, 87, 88, 89, 91) are row *labels* that came with the data. They are not positions, so they can start anywhere and skip.
#
# `.describe()` summarises every column, and `.T` turns the result on its side to give each column a line. The percentages mark the quartiles and the median.

# %%
raw.describe().round(2).T

# %% [markdown]
# Our response is the last one, `bwt`, the birth weight. Here it is to the nearest gram. (The last line, with `dtype`, only says how pandas stores the numbers.)

# %%
raw["bwt"].describe().round()

# %% [markdown]
# The weights run from 709 g to 4990 g. The median is 2977 g, the mean is 2945 g, and the middle half lie between 2414 g and 3487 g.
#
# Now look back at `race`, whose mean is 1.85. That is nonsense: its 1, 2 and 3 are codes for groups, not amounts of anything. A column that sorts rows into groups is **categorical**, and the groups are its **levels**.
#
# **Remember.** A column can be stored as numbers without being a quantity.

# %% [markdown]
# ## Names and labels
#
# Nobody will remember what `lwt` and `ptl` mean, so rename the columns before going further. `.rename` takes a dictionary of old and new names, and returns a new table. `race` can keep its name.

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
# Next, replace the codes with words. `.map` looks up each value of a column in a dictionary, and `.assign` puts the results into a copy of the table. The three race categories are the ones that the study recorded in 1986<!-- given -->: coarse social groupings of that time and place.

# %%
no_yes = {0: "No", 1: "Yes"}
births = renamed.assign(
    race=renamed["race"].map({1: "white", 2: "black", 3: "other"}),
    mother_smokes=renamed["mother_smokes"].map(no_yes),
    hypertension=renamed["hypertension"].map(no_yes),
    uterine_irr=renamed["uterine_irr"].map(no_yes),
)
births.head(6)

# %% [markdown]
# The right summary of a categorical column is a count of each level.

# %%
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
# old_code: Nothing matched. The column now holds "No" and "Yes", with capital letters, and no
# longer 0 and 1.
my_count = (births["mother_smokes"] == 1).sum()

# %% [markdown] tags=["hint"]
# Count the levels of `mother_smokes`. Square brackets pick one count out by its label, just as they pick a coefficient out of `.coef`.

# %% [markdown] tags=["explanation"]
# There are 74<!-- my_count --> smokers and 115<!-- len(births) - my_count --> non-smokers, so both groups are large enough to compare.

# %% [markdown]
# **Remember.** Replace codes with words at the start, so that neither you nor the model mistakes them for amounts.

# %% [markdown]
# ## Look first
#
# A **box plot** compares a number across groups. Each box covers the middle half of its group, with a line at the median. The whiskers reach out to the rest, except for any far-off values, which are drawn as points.

# %%
figure, ax = plt.subplots(figsize=(5, 3.6))
sns.boxplot(births, x="mother_smokes", y="bwt_grams", hue="mother_smokes", width=0.5, ax=ax)
ax.set(xlabel="Mother smoked during pregnancy", ylabel="Birth weight (g)")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Box plots of birth weight for non-smokers and smokers. The smokers' median sits about 300<!-- round(births.groupby("mother_smokes")["bwt_grams"].median() @ [1, -1], -2) --> g lower, but the two boxes overlap over most of their length. One very light baby is drawn as a point below the smokers' whisker.

# %% [markdown]
# A category can also go into a scatter plot: `hue` gives each level its own colour, and `style` its own marker.

# %%
figure, ax = plt.subplots(figsize=(7, 3.8))
sns.scatterplot(
    births, x="mother_age", y="bwt_grams", hue="mother_smokes", style="mother_smokes", ax=ax
)
ax.set(xlabel="Mother's age (years)", ylabel="Birth weight (g)")
ax.legend(title="Mother smoked", loc="lower right")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Birth weight against mother's age, with blue circles for non-smokers and orange crosses for smokers. The two groups mingle in one wide cloud with little trend, though most of the heaviest babies are non-smokers'. The oldest mother, at 45<!-- births["mother_age"].max() -->, stands apart and has the heaviest baby.

# %% [markdown]
# There seems to be a difference, but it is small beside the spread within each group. A model will measure it, and say whether chance could explain it.
#
# **Remember.** Plot the groups before you model them, to see the overlap as well as the gap.

# %% [markdown]
# ## Two levels, one dummy
#
# Here is the trick. Make a column $x$ that is 1 for a smoker and 0 for a non-smoker. It is called a **dummy variable**, and it goes into the model like any other number:
#
# $$y = \beta_0 + \beta_1 x + \varepsilon$$
#
# To build it, `==` asks of every row whether it equals `"Yes"`, and `.astype(int)` turns `True` and `False` into 1 and 0. A list of names inside the square brackets picks out several columns.

# %%
coded = births.assign(smoker=(births["mother_smokes"] == "Yes").astype(int))
coded[["mother_smokes", "smoker", "bwt_grams"]].head()

# %% [markdown]
# Fit it as you would any straight line.

# %%
tk.lm("bwt_grams ~ smoker", data=coded).coef.round(2)

# %% [markdown]
# You need not build the dummy yourself. Given a column of words, `tk.lm` makes the same one, and names it after the column and the level that is coded 1: `mother_smokesYes`.

# %%
smoking = tk.lm("bwt_grams ~ mother_smokes", data=births)
smoking.summary()

# %% [markdown]
# The estimates are the same. The level that is coded 0, here `No`, is the **reference level**, and the note at the top names it.
#
# ### The smokers' mean
#
# From the coefficients of `smoking`, work out the mean birth weight that the model gives to babies of smokers. Give one number, in grams.

# %% tags=["solution"]
# births_smokers_mean
my_mean = smoking.coef["(Intercept)"] + smoking.coef["mother_smokesYes"]

# %% tags=["mistake"]
# difference: That is the difference between the two groups, and no baby weighs less than nothing.
# What is it a difference from?
my_mean = smoking.coef["mother_smokesYes"]

# %% tags=["mistake"]
# reference: That is the intercept, the mean where the dummy is 0: the non-smokers. For smokers
# the dummy is 1.
my_mean = smoking.coef["(Intercept)"]

# %% tags=["mistake"]
# sign_reversed: That makes the smokers' babies the heavier ones. The coefficient is already
# negative, so add it as it is.
my_mean = smoking.coef["(Intercept)"] - smoking.coef["mother_smokesYes"]

# %% [markdown] tags=["hint"]
# What is $x$ for a smoker? Put it into $\beta_0 + \beta_1 x$. The estimates are `smoking.coef["(Intercept)"]` and `smoking.coef["mother_smokesYes"]`.

# %% [markdown] tags=["explanation"]
# With $x = 1$ the equation gives $\beta_0 + \beta_1$, which is 2771.9<!-- my_mean --> g.

# %% [markdown]
# Compare the model with plain averages. `.groupby` splits the rows by level, so that `.mean()` is taken within each group.

# %%
births.groupby("mother_smokes")["bwt_grams"].mean().round(2)

# %% [markdown]
# They match exactly. A dummy has only two values, so the model makes only two predictions, and the number with the smallest sum of squared distances from a group's weights is that group's mean.
#
# | Coefficient | Meaning | Estimate (g) |
# |:--|:--|--:|
# | $\beta_0$ | The non-smokers' mean, where $x = 0$ | 3055.70 |
# | $\beta_0 + \beta_1$ | The smokers' mean, where $x = 1$ | 2771.92 |
# | $\beta_1$ | The difference, smokers minus non-smokers | -283.78 |
#
# So the p-value of `mother_smokesYes` tests whether the two groups have the same mean. At 0.00867, it says that a gap this large would be rare if they had. Yet $R^2$ is only 0.03627, and a typical baby is 717.8 g from its group's mean. A difference can be clear on average and still tell you little about any one baby.
#
# ### What the coefficient says
#
# Which statement does this model support? Answer with one letter, in quotes.

# %% [markdown] tags=["choice"]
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
# These mothers were observed, and not assigned to groups at random. Every coefficient in this notebook describes a difference; none of them says what caused it.
#
# **Remember.** With one dummy, the intercept is the reference level's mean and the slope is the other level's difference from it.

# %% [markdown]
# ## Three levels, two dummies
#
# `race` has three levels. Why not use its original codes, 1, 2 and 3? Because one slope would force the step from white to black to equal the step from black to other, in an order that someone chose arbitrarily.
#
# Instead, pick a reference level and give each *other* level its own dummy. With black as the reference, the model is
#
# $$y = \beta_0 + \beta_1 x_\text{other} + \beta_2 x_\text{white} + \varepsilon.$$
#
# `pd.DataFrame` makes a table from a dictionary of columns, and `.join` sets two tables side by side.

# %%
is_other = (births["race"] == "other").astype(int)
is_white = (births["race"] == "white").astype(int)
race_dummies = pd.DataFrame({"other": is_other, "white": is_white})
births[["race"]].join(race_dummies).head(3)

# %% [markdown]
# The reference needs no column: it is the rows in which both dummies are 0. Fit the two dummies.

# %%
tk.lm("bwt_grams ~ other + white", data=births.join(race_dummies)).coef.round(1)

# %% [markdown]
# Now let the formula do the coding. Unless told otherwise, it takes as the reference the level that comes **first in alphabetical order**. That is why it chose `No` earlier, and why it chooses `black` here.

# %%
by_race = tk.lm("bwt_grams ~ race", data=births)
by_race.coef.round(1)

# %% [markdown]
# The intercept, 2719.7 g, is the mean for the black mothers' babies. The mean in the "other" category is 85.6 g above that, and the white mothers' is 383.0 g above it. *Every* coefficient compares with the reference: never with the level listed before it, and never with the overall mean.
#
# These gaps describe one hospital's patients in one year. Such categories go along with differences in income, health care and much else that the table does not record, so the gaps cannot be read as effects of race.
#
# ### Dummies for another reference
#
# Build the dummies that make **white** the reference level. Give a table with a row for every birth and only the dummy columns, each named after its level, as in `race_dummies`.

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

# %% [markdown] tags=["hint"]
# The reference is the level with no column. Build a column for each of the others, as the cell that made `race_dummies` did.

# %% [markdown] tags=["explanation"]
# It has 189<!-- len(my_table) --> rows and two columns. The 96<!-- (my_table.sum(axis=1) == 0).sum() --> rows with 0 in both are the white mothers.

# %% [markdown]
# **Remember.** A category with $k$ levels takes $k - 1$ dummies, and each coefficient compares one level with the reference.

# %% [markdown]
# ## Choosing the reference
#
# The alphabet knows nothing about your question. A better reference is a natural baseline, such as "no treatment", or else the largest group, whose mean is the best measured. `relevel` chooses it inside a formula. The level goes in single quotes, because the formula is already in double ones.

# %%
tk.lm("bwt_grams ~ relevel(mother_smokes, ref='Yes')", data=births).coef.round(2)

# %% [markdown]
# The intercept is now the smokers' mean, and the coefficient, whose long name ends in `No`, has changed sign.
#
# ### Differences from the largest group
#
# Model `bwt_grams` on `race` alone, with white as the reference. Give a list of two numbers: the coefficient for black, then the coefficient for other.

# %% tags=["solution"]
# births_race_differences
my_fit = tk.lm("bwt_grams ~ relevel(race, ref='white')", data=births)
my_differences = my_fit.coef.iloc[1:]

# %% tags=["mistake"]
# codes_as_numbers: That single slope comes from treating the codes 1, 2 and 3 as a quantity. Use
# births, where race holds words, and you will get two coefficients.
my_differences = tk.lm("bwt ~ race", data=raw).coef["race"]

# %% tags=["mistake"]
# codes_with_intercept: Those are an intercept and one slope, so race went in as the numbers 1, 2
# and 3. Use births, where race holds words.
my_differences = list(tk.lm("bwt ~ race", data=raw).coef)

# %% tags=["mistake"]
# alphabetical_reference: Those are differences from black, which comes first alphabetically. Make
# white the reference.
my_differences = by_race.coef[["racewhite", "raceother"]]

# %% tags=["mistake"]
# alphabetical_in_order: Those compare other and white with black, the alphabetical reference.
# Choose white as the reference and fit again.
my_differences = list(by_race.coef.iloc[1:])

# %% tags=["mistake"]
# sign_reversed: The subtraction is the wrong way round. A coefficient is its own level's mean
# minus the reference level's.
my_means = births.groupby("race")["bwt_grams"].mean()
my_differences = my_means["white"] - my_means[["black", "other"]]

# %% tags=["mistake"]
# swapped: Check the order: black comes first, and then other.
my_fit = tk.lm("bwt_grams ~ relevel(race, ref='white')", data=births)
my_differences = [my_fit.coef.iloc[2], my_fit.coef.iloc[1]]

# %% tags=["mistake"]
# group_means: Those are the two groups' means. A coefficient is the difference between such a
# mean and the reference level's.
my_differences = births.groupby("race")["bwt_grams"].mean()[["black", "other"]]

# %% tags=["accept"]
# with_intercept: The last two are the differences asked for. The first is the intercept, the mean
# of the reference level.
my_differences = tk.lm("bwt_grams ~ relevel(race, ref='white')", data=births).coef

# %% [markdown] tags=["hint"]
# Adapt the cell above. You can type the two numbers between square brackets, or take them with `.coef.iloc[1:]`, which means "from position 1 onwards". The intercept is at position 0.

# %% [markdown] tags=["explanation"]
# The differences are -383.0<!-- my_differences.iloc[0] --> g and -297.4<!-- my_differences.iloc[1] --> g, from a mean of 3102.7<!-- my_fit.coef.iloc[0] --> g for the white mothers' babies.

# %% [markdown]
# ### What depends on the reference?
#
# Decide this before you use the explorer below. You change the reference level of `race` and fit again. What happens? Answer with one letter, in quotes.

# %% [markdown] tags=["choice"]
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
# Under any reference, each baby's fitted value is its group's mean. The coefficients are different ways of describing the same three means. Their p-values change too, since they test different comparisons.

# %% [markdown]
# The explorer shows the columns that the model really sees, a table called $X$. The intercept is a column too, with a 1 in every row. The **rank** of $X$ counts the columns that bring something new, leaving out any that can be worked out from the ones before.
#
# 1. **First level** is the reference, and starts at white, as in your last fit. Change it. Watch the coefficients, and the fitted means on the right.
# 2. Set **Coding** to **All levels**. Will a third dummy improve the fit?
# 3. Try **No intercept**, and then **Integer codes**. Which of the four codings misses the group means?

# %%
tk.explore.coding()


# %% [markdown] tags=["description"]
# *Explorer.* On the left is $X$, with one row for each race category, the coefficients under its columns and its rank below. On the right are the birth weights in each category, with a diamond at the group's mean and a bar at the fitted mean. It opens with white as the reference: three columns, a rank of 3, and every bar passing through its diamond.

# %% [markdown]
# | Coding | What happens |
# |:--|:--|
# | Reference level | Three columns fit three means. Another reference changes the coefficients, but not the fit. |
# | All levels | The three dummies add up to the column of ones, so there are four columns and the rank is still 3. You could add any amount to the intercept and take it off every dummy's coefficient, so there is no single answer, and one coefficient is left as NA, "not available". This is the **dummy trap**. |
# | No intercept | Without the ones, all three dummies fit, and each coefficient is its own group's mean. In a formula, write `+ 0`. |
# | Integer codes | Two columns cannot fit three means freely. The fitted means are forced into equal steps, of -154.6<!-- tk.lm("bwt ~ race", raw).coef["race"] --> g with the original codes, and change if the levels are reordered. |
#
# The last is the dangerous one, because it gives a plausible-looking answer to a senseless question. If you must keep the codes, write `factor(race)` in the formula to have them treated as levels.
#
# ### Your own dummy coder
#
# Write a function that does the coding for any category. `def` names the function and its inputs, and `return` says what it gives back; you will need a few indented lines between them, with a `for` loop. `column` is a pandas column of words, such as `births["race"]`, with none missing, and `reference` is one of those words. Return a DataFrame of 0s and 1s with a column for every level but the reference, in alphabetical order and named after its level. The checker will try it on columns that you have not seen.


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
    (pd.Series(["west", "north", "south", "east", "north"], range(11, 16), name="wind"), "west"),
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
# inverted: Your 0s and 1s are the wrong way round. A dummy is 1 where the column equals its
# level.
def my_dummies(column, reference):
    levels = sorted(set(column) - {reference})
    return pd.DataFrame({level: column != level for level in levels})


# %% tags=["mistake"]
# returns_inside_loop: Only the first dummy comes back. Is return indented inside the loop? It
# should run once the loop has finished.
def my_dummies(column, reference):
    for level in sorted(column.unique()):
        if level != reference:
            return pd.DataFrame({level: column == level})


# %% tags=["mistake"]
# only_last_level: Only the last dummy comes back, so each turn of the loop overwrites the one
# before. Start the table before the loop, and name each column after its level.
def my_dummies(column, reference):
    for level in sorted(column.unique()):
        if level != reference:
            dummies = pd.DataFrame({level: column == level})
    return dummies


# %% [markdown] tags=["hint"]
# `sorted(column.unique())` lists the levels. Start with an empty dictionary, `{}`, and loop over the levels. Whenever a level is not (`!=`) the reference, store its dummy under its name. After the loop, hand the dictionary to `pd.DataFrame`.

# %% [markdown] tags=["explanation"]
# This is all that a formula does with a category. Missing values would need more care: they equal no level, so a dummy made with `==` quietly puts them in the reference group.

# %% [markdown]
# The course's own version is `tk.dummy_code`. It puts the column's name in front of each level's, and keeps a missing value missing. Compare it with `my_dummies(births["race"], "other")`.

# %%
tk.dummy_code(births["race"], reference="other").head(3)

# %% [markdown]
# **Remember.** The reference level changes what the coefficients say, and never what the model predicts.

# %% [markdown]
# ## Categories beside other covariates (optional)
#
# A dummy is an ordinary column, so it can share a model with any other. Add the mother's age to the smoking model.

# %%
with_age = tk.lm("bwt_grams ~ mother_smokes + mother_age", data=births)
with_age.coef_table.round(3)

# %% [markdown]
# The dummy now compares smokers with non-smokers *of the same age*, and the gap, 278 g, has hardly moved. Age's own slope, 11.3 g a year, could easily be chance (p = 0.255). To see the shape of this model, draw its fitted values over the data.

# %%
figure, ax = plt.subplots(figsize=(7, 3.8))
groups = {"hue": "mother_smokes", "style": "mother_smokes"}  # ** passes these on as options
sns.scatterplot(births, x="mother_age", y="bwt_grams", alpha=0.4, legend=False, ax=ax, **groups)
sns.lineplot(births, x="mother_age", y=with_age.fitted, errorbar=None, ax=ax, **groups)
ax.set(xlabel="Mother's age (years)", ylabel="Birth weight (g)")
ax.legend(title="Mother smoked", loc="lower right")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Birth weight against mother's age, with two parallel lines that rise gently. The smokers' dashed line runs 278 g below the non-smokers' solid one at every age.

# %% [markdown]
# The lines are parallel because the formula made them so: a dummy shifts the intercept and leaves the slope alone. [Notebook 08](08_comparing_models.ipynb) lets each group have its own slope.
#
# ### Two categories at once
#
# Fit a model of `bwt_grams` on `mother_smokes` and `race`, with non-smokers and white as the reference levels. Give the fitted model itself. Then look at its `.coef`: has the gap between smokers and non-smokers grown or shrunk?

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
# race_only: Smoking is missing from the model. Join the two covariates with +.
my_model = tk.lm("bwt_grams ~ relevel(race, ref='white')", data=births)

# %% tags=["mistake"]
# interaction: A * gives smoking a different coefficient in each race category. For one
# coefficient shared by all three, use +.
my_model = tk.lm("bwt_grams ~ mother_smokes * relevel(race, ref='white')", data=births)

# %% [markdown] tags=["hint"]
# Join the two covariates with `+`. Only one of them needs `relevel`.

# %% [markdown] tags=["explanation"]
# Within a race category, smokers' babies are 428.7<!-- -my_model.coef["mother_smokesYes"] --> g lighter, against 283.8<!-- -smoking.coef["mother_smokesYes"] --> g overall. In this sample smoking was commonest among the white mothers (54%<!-- 100 * coded.loc[coded["race"] == "white", "smoker"].mean() --> of them smoked), whose babies were the heaviest, and that hid part of the gap. [Notebook 07](07_holding_constant.ipynb) is about such changes.

# %% [markdown]
# **Remember.** Beside other covariates, a dummy's coefficient is the difference from the reference with those covariates held constant.

# %% [markdown]
# ## In your own words
#
# A newspaper sees the summary of `smoking` and prints: "Smoking makes every baby 284 g lighter, study proves." In three or four sentences, say what the model does show, and what is wrong with the headline. Nothing marks prose, so compare yours with the model answer.

# %% [markdown] tags=["written"]
# *Double-click here and write your answer.*

# %% [markdown] tags=["model-answer"]
# Among 189 births at one hospital, babies of smokers weighed 284 g less on average than babies of non-smokers, a gap that chance alone would rarely produce (p = 0.00867). "Every baby" is wrong: this is a difference of means, and the two groups overlap widely. "Makes" and "proves" go too far, because the mothers were only observed, and smokers may differ from non-smokers in other ways that matter for birth weight. The size is uncertain too, with a standard error of 107 g.

# %% [markdown]
# ## Recap
#
# - A category with $k$ levels enters a model as $k - 1$ dummy columns of 0s and 1s.
# - With the category as the only covariate, the intercept is the reference level's mean, and every other coefficient is a difference from it.
# - The reference is first in the alphabet unless you choose one with `relevel`. The choice never changes the fit.
# - A dummy for every level repeats the intercept, and codes used as numbers force equal steps.
# - A difference between observed groups is not, by itself, a cause.
#
# The p-values here rest on assumptions about the errors. Next, we check them: [03 · Residuals](03_residuals.ipynb).
