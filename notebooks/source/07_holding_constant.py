# %% [markdown]
# # 07 · Holding other things constant
#
# <!-- show -->"With the other covariates held constant" comes with every slope in a multiple regression. But nobody held a penguin's flippers still while its bill grew.<!-- /show --> What does the phrase mean, and why can a slope shrink or change sign when another covariate joins the model?
#
# **Goals.**
#
# - Tell a marginal slope from a partial one, and get the partial one from residuals.
# - Recognise confounding and Simpson's paradox.
# - Measure collinearity, and see what it costs.
#
# **Builds on.** [05 · The matrix form](05_matrix_form.ipynb) and [06 · How sure are we?](06_uncertainty.ipynb)
#
# **Time.** About 55 minutes.

# %%
import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns

import teachkit as tk

sns.set_theme(style="whitegrid", palette="colorblind")

# %% [markdown]
# ## One covariate, two slopes
#
# <!-- slide: Are penguins with longer bills heavier? -->
# Are penguins with longer bills heavier? A slope from a model with no other covariates is called a **marginal** slope. A bird with a long bill is usually big all over, so we also colour the points by flipper length.

# %% tags=["show"]
penguins = tk.load("penguins")
bill_alone = tk.lm("body_mass_g ~ bill_length_mm", data=penguins)
print(f"Marginal slope: {bill_alone.coef['bill_length_mm']:.1f} g per mm")

ax = sns.scatterplot(
    penguins, x="bill_length_mm", y="body_mass_g", hue="flipper_length_mm", palette="viridis"
)
sns.move_legend(ax, "upper left", bbox_to_anchor=(1, 1))
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Body mass against bill length, with paler points for longer flippers. The cloud rises to the right. The dark points form a low, flatter band, and the pale points a rising band above it.

# %% [markdown]
# <!-- slide: One covariate, two slopes
# A **marginal** slope comes from a model with no other covariates. -->
# Each millimetre of bill goes with 87.4 g, but much of that rise comes from passing from one colour to another. <!-- show -->The slope among birds with the *same* flipper length is a **partial** slope, and it is what a multiple regression estimates.
#
# ### The partial slope
#
# Find the slope of body mass on bill length with flipper length held constant, using every penguin that has those three measurements. Give one number, in grams per millimetre.

# %% tags=["solution"]
# partial_bill
my_fit = tk.lm("body_mass_g ~ bill_length_mm + flipper_length_mm", data=penguins)
my_slope = my_fit.coef["bill_length_mm"]

# %% tags=["mistake"]
# marginal: That is the marginal slope, with nothing held constant. Put flipper length in the
# formula too.
my_slope = tk.lm("body_mass_g ~ bill_length_mm", data=penguins).coef["bill_length_mm"]

# %% tags=["mistake"]
# blanket_dropna: A plain dropna() also removes the penguins of unknown sex, which this model can
# use. Give tk.lm the whole table, and it drops only the rows that it must.
my_fit = tk.lm("body_mass_g ~ bill_length_mm + flipper_length_mm", data=penguins.dropna())
my_slope = my_fit.coef["bill_length_mm"]

# %% tags=["mistake"]
# flipper_slope: The model is right, but that is the flipper's slope. Pick the bill's by its name.
my_fit = tk.lm("body_mass_g ~ flipper_length_mm + bill_length_mm", data=penguins)
my_slope = my_fit.coef.iloc[1]

# %% tags=["mistake"]
# species_too: That holds species constant as well. The only covariates here are the two lengths.
my_fit = tk.lm("body_mass_g ~ bill_length_mm + flipper_length_mm + species", data=penguins)
my_slope = my_fit.coef["bill_length_mm"]

# %% tags=["mistake"]
# interaction: A * lets the bill's slope change with flipper length. To hold a covariate constant,
# join it with +.
my_fit = tk.lm("body_mass_g ~ bill_length_mm * flipper_length_mm", data=penguins)
my_slope = my_fit.coef["bill_length_mm"]

# %% [markdown] tags=["hint"]
# To hold a covariate constant, put it in the formula. Give `tk.lm` the whole of `penguins`, and take the slope out of `.coef` by its name.

# %% [markdown] tags=["explanation"]
# Only 6.047<!-- my_slope --> g per mm is left. With the species mixed together, the bill adds little to what the flippers say.

# %% [markdown]
# <!-- pause -->
# <!-- show -->Neither slope is wrong: they answer different questions.<!-- /show --> If you can measure only the bill, predict with the marginal one.
#
# A partial slope belongs to its model and its birds. The bill's is small here because Chinstraps have long bills but are light. Among birds with flippers over 210<!-- given --> mm, nearly all Gentoos, it is far above your answer, at 51.8<!-- tk.lm(my_fit.formula, penguins[penguins["flipper_length_mm"] > 210]).coef["bill_length_mm"] --> g per mm. For all the birds, with species held constant too, it is 61.7<!-- tk.lm(my_fit.formula + " + species", penguins).coef["bill_length_mm"] -->.
#
# ## How the model holds something constant
#
# <!-- slide: How does a model hold something constant?
# It subtracts. For the partial slope of *flipper* length: -->
# Few penguins have exactly the same bill length, so how can least squares compare birds whose bills are equal? It subtracts. To find the partial slope of *flipper* length:
#
# <!-- show -->
# 1. Fit mass on bill length. The residuals say how heavy each bird is *for its bill*.
# 2. Fit flipper length on bill length. The residuals say how long its flippers are *for its bill*.
# 3. Fit the first residuals on the second.

# %%
extra_mass = tk.lm("body_mass_g ~ bill_length_mm", data=penguins).residuals
extra_flipper = tk.lm("flipper_length_mm ~ bill_length_mm", data=penguins).residuals
extras = pd.DataFrame({"mass": extra_mass, "flipper": extra_flipper})

print(f"From the residuals: {tk.lm('mass ~ flipper', data=extras).coef['flipper']:.3f}")

# %% tags=["claim"]
from_residuals = tk.lm("mass ~ flipper", data=extras).coef["flipper"]
assert abs(from_residuals - my_fit.coef["flipper_length_mm"]) < 1e-9

# %% [markdown]
# <!-- slide: A partial slope, drawn: the added-variable plot -->
# Look up the flipper's coefficient in the model that you have just fitted: it is 48.145<!-- my_fit.coef["flipper_length_mm"] --> too. On the same rows, the two always agree. So a partial slope is a simple slope after all, and we can draw it, in an **added-variable plot**. `tk.plot_added_variables(fit)` draws one for each slope of a model; here is ours by hand.

# %% tags=["show"]
ax = sns.regplot(extras, x="flipper", y="mass", ci=None, line_kws={"color": "C3"})
ax.set(xlabel="Flipper length beyond what the bill predicts (mm)")
ax.set(ylabel="Mass beyond what the bill predicts (g)")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* The points scatter about zero on both axes, along a rising line: birds with long flippers for their bills are also heavy for their bills.

# %% [markdown]
# ### Bill depth, from residuals
#
# Now for a slope that you have not seen. `bill_depth_mm` is the thickness of the bill. Use the three steps to find the partial slope of body mass on bill depth, with flipper length held constant. Give one number, in grams per millimetre.

# %% tags=["solution"]
# partial_depth_residuals
my_mass = tk.lm("body_mass_g ~ flipper_length_mm", data=penguins).residuals
my_depth = tk.lm("bill_depth_mm ~ flipper_length_mm", data=penguins).residuals
my_extras = pd.DataFrame({"mass": my_mass, "depth": my_depth})
my_residual_slope = tk.lm("mass ~ depth", data=my_extras).coef["depth"]

# %% tags=["mistake"]
# mass_only: That slope has flipper length taken out of the mass, but not out of the bill depth.
# Step 2 needs residuals too.
my_extras = pd.DataFrame({"mass": my_mass, "depth": penguins["bill_depth_mm"]})
my_residual_slope = tk.lm("mass ~ depth", data=my_extras).coef["depth"]

# %% tags=["mistake"]
# old_residuals: extra_mass has bill length taken out. Here it is flipper length that is held
# constant, so make new residuals for the mass.
my_extras = pd.DataFrame({"mass": extra_mass, "depth": my_depth})
my_residual_slope = tk.lm("mass ~ depth", data=my_extras).coef["depth"]

# %% tags=["mistake"]
# wrong_way_round: In step 3, the residuals of the mass are the response, on the left of the ~.
my_residual_slope = tk.lm("depth ~ mass", data=my_extras).coef["mass"]

# %% tags=["mistake"]
# flipper_slope: That is the slope of flipper length with bill depth held constant. The covariate
# to hold constant goes on the right of the ~ in steps 1 and 2.
my_mass = tk.lm("body_mass_g ~ bill_depth_mm", data=penguins).residuals
my_flipper = tk.lm("flipper_length_mm ~ bill_depth_mm", data=penguins).residuals
my_extras = pd.DataFrame({"mass": my_mass, "flipper": my_flipper})
my_residual_slope = tk.lm("mass ~ flipper", data=my_extras).coef["flipper"]

# %% tags=["mistake"]
# marginal: That is the marginal slope, with nothing held constant. In step 3, fit residuals on
# residuals.
my_residual_slope = tk.lm("body_mass_g ~ bill_depth_mm", data=penguins).coef["bill_depth_mm"]

# %% [markdown] tags=["hint"]
# Copy the cell that made `extras`. Flipper length is now the one held constant, so it goes on the right of the `~` in steps 1 and 2. Which column is the response in each?

# %% [markdown] tags=["explanation"]
# It is 22.63<!-- my_residual_slope --> g per mm, and `body_mass_g ~ bill_depth_mm + flipper_length_mm` gives the same 22.63<!-- tk.lm("body_mass_g ~ bill_depth_mm + flipper_length_mm", penguins).coef["bill_depth_mm"] -->.

# %% [markdown]
# <!-- slide: Take out flipper length: what happens to the three groups? -->
# <!-- guide: holding_constant -->
# Back to bill *length*. The explorer takes flipper length out of both axes, a little at a time. As you slide **Share taken out** to 100%, what will happen to the three groups, and to the line? Would it be enough to take flipper length out of the mass alone? Press **Forget the x axis**.

# %% tags=["show"]
tk.explore.holding_constant()

# %% [markdown] tags=["description"]
# *Explorer.* Body mass against bill length, marked by short, middling or long flippers, with a fitted line. A second panel traces the line's slope as flipper length is taken out.

# %% tags=["claim"]
left = tk.lm("body_mass_g ~ flipper_length_mm", penguins).residuals
y_only = tk.lm("left ~ bill_length_mm", penguins.assign(left=left)).coef["bill_length_mm"]
assert 0 < y_only < 0.6 * my_slope

# %% [markdown]
# The groups merge, and the line flattens from the marginal slope to the partial one. Forgetting the x axis skips step 2. The points then stay as widely spread from left to right as the bills themselves, and the line comes out too flat.
#
# <!-- slide: Where did the rest of the slope go? -->
# Where did the rest of the slope go? <!-- show -->A longer bill comes with longer flippers, and they have a partial slope too:
#
# <!-- show: $$\text{marginal} = \text{partial} + \text{flipper per mm of bill} \times \text{flipper's partial}$$ -->
# $$\text{bill's marginal slope} = \text{bill's partial slope} + \text{flipper per mm of bill} \times \text{flipper's partial slope}.$$
# <!-- pause -->

# %% tags=["show"]
both = tk.lm("body_mass_g ~ bill_length_mm + flipper_length_mm", data=penguins)
link = tk.lm("flipper_length_mm ~ bill_length_mm", data=penguins).coef["bill_length_mm"]
total = both.coef["bill_length_mm"] + link * both.coef["flipper_length_mm"]
print(f"1 mm more bill comes with {link:.2f} mm more flipper, and {total:.1f} g in all")

# %% tags=["claim"]
assert abs(total - bill_alone.coef["bill_length_mm"]) < 1e-9
assert both.coef["bill_length_mm"] < total / 10
long = penguins["flipper_length_mm"] > 210
assert tk.lm(bill_alone.formula, penguins[~long]).coef.iloc[1] < total / 2
assert tk.lm(both.formula, penguins[long]).confint().loc["bill_length_mm", "lower"] > 20
assert (penguins["species"][long] == "Gentoo").mean() > 0.95
others = penguins[penguins["species"] != "Chinstrap"]
assert tk.lm(both.formula, others).coef["bill_length_mm"] > 8 * both.coef["bill_length_mm"]

# %% [markdown]
# That is the marginal slope again, exactly.
#
# ## Confounding
#
# <!-- slide: Is there less to eat on Dream? -->
# In [notebook 05](05_matrix_form.ipynb), penguins on Dream were much lighter than penguins of the same sex and lengths on Biscoe. Is there less to eat on Dream? Consider who lives where. In this table, every Gentoo lives on Biscoe, and Gentoos are much the heaviest species.
#
# <!-- show -->What will happen to Dream's coefficient when species joins the model?<!-- /show --> Decide before you run the cell. `lower` and `upper` are the new model's 95% interval, and `NaN` marks a coefficient that the old one lacks.
# <!-- pause -->

# %% tags=["show"]
formula = "body_mass_g ~ flipper_length_mm + bill_length_mm + sex + island"
before = tk.lm(formula, data=penguins)
after = tk.lm(formula + " + species", data=penguins)
estimates = pd.DataFrame({"before": before.coef, "after": after.coef}, index=after.coef.index)
estimates.join(after.confint()).round(1)

# %% tags=["claim"]
islands = penguins.groupby("species")["island"].unique().map(list).to_dict()
assert islands["Gentoo"] == ["Biscoe"] and len(islands["Chinstrap"]) == 1 < len(islands["Adelie"])
masses = penguins.groupby("species")["body_mass_g"].mean()
assert masses["Gentoo"] > 1.3 * masses.drop("Gentoo").max()
lower, upper = after.confint().loc["islandDream"]
assert lower < -100 and upper > 50

# %% [markdown]
# ### What happened to Dream?
#
# <!-- slide -->
# <!-- show -->
# Dream's coefficient goes from −376 g to −23 g. Which conclusion do the two models support?

# %% [markdown] tags=["choice", "show"]
# confounding_dream
#
# - [ ] Living on Dream has now been shown to make no difference at all to a penguin's mass.
#   > no_evidence_as_no_effect: The interval includes zero, but it includes sizeable differences
#   > too. Failing to find a difference does not show that there is none.
# - [x] Dream's birds looked light mainly because of which species live on each island.
# - [ ] The first model's coefficient was miscalculated, and the second model corrects it.
#   > first_model_miscalculated: Both were calculated correctly. They differ because they hold
#   > different things constant, and so compare different penguins.
# - [ ] Living on Dream makes a penguin lighter, though only by about 23 g on average.
#   > estimate_as_cause: The interval runs well to both sides of zero, so even the sign is in
#   > doubt. And these data cannot show what living somewhere causes.

# %% [markdown] tags=["hint"]
# Say which penguins each model compares. Then look at how many different values the interval for Dream allows.

# %% [markdown] tags=["explanation"]
# Within a species, the islands differ little. The interval includes zero, but also 100 g less, so a difference is not ruled out. Only Adelies live on more than one island, so the comparison rests on them.

# %% [markdown]
# <!-- slide: Confounding -->
# <!-- show -->Species is a **confounder** here: it influences mass, and it differs between islands without being a result of the island. Leave species out, and island gets the credit for it.<!-- /show --> The flipper slope fell from 37.6 to 18.1 for a like reason: long flippers were partly a way of spotting a Gentoo.
#
# <!-- pause -->
# <!-- show -->More covariates are not always better.<!-- /show --> Larger size is part of *how* males differ from females, so holding it constant hides some of that difference. <!-- show -->The question decides what to hold constant, and no model can hold constant what nobody measured.
#
# ### From a question to a formula
#
# On average, how much heavier is a male than a female *of the same species*, counting the part that comes from his being larger? Fit the model in which one coefficient answers this, and give the fitted model itself.

# %% tags=["solution"]
# confounding_question
my_model = tk.lm("body_mass_g ~ sex + species", data=penguins)

# %% tags=["mistake"]
# species_left_out: That compares all males with all females. The question asks for birds of the
# same species.
my_model = tk.lm("body_mass_g ~ sex", data=penguins)

# %% tags=["mistake"]
# size_held_constant: That compares birds with equally long flippers, but the question
# counts the males' larger size. Leave the measurements out.
my_model = tk.lm("body_mass_g ~ sex + species + flipper_length_mm", data=penguins)

# %% tags=["mistake"]
# interaction: That gives each species its own gap between the sexes. For one coefficient that
# covers them all, join the covariates with +.
my_model = tk.lm("body_mass_g ~ sex * species", data=penguins)

# %% tags=["mistake"]
# both_lengths_held: That compares birds of the same size, but the question counts the males'
# larger size. Leave both lengths out.
my_model = tk.lm("body_mass_g ~ sex + species + flipper_length_mm + bill_length_mm", data=penguins)

# %% tags=["mistake"]
# sex_left_out: No coefficient of that model compares males with females.
my_model = tk.lm("body_mass_g ~ species", data=penguins)

# %% [markdown] tags=["hint"]
# The formula needs the thing being compared and the thing that is to be the same, and nothing else.

# %% [markdown] tags=["explanation"]
# A male is about 668<!-- my_model.coef["sexmale"] --> g heavier. `after` gave 464<!-- after.coef["sexmale"] --> g, because it compared a male with a female whose flippers and bill were as long as his.

# %% [markdown]
# ## Simpson's paradox
#
# <!-- slide: Do thicker bills go with lighter birds? -->
# A confounder can do more than shrink a slope. You might expect thicker bills on heavier birds. Yet the marginal slope of bill depth is negative: −191.6<!-- tk.lm("body_mass_g ~ bill_depth_mm", penguins).coef.iloc[1] --> g per millimetre.
#
# ### Within a species
#
# Find the slope of body mass on bill depth with species, and nothing else, held constant. Use every penguin that the model can, and give one number, in grams per millimetre.

# %% tags=["solution"]
# simpson_depth
my_within = tk.lm("body_mass_g ~ bill_depth_mm + species", data=penguins)
my_depth_slope = my_within.coef["bill_depth_mm"]

# %% tags=["mistake"]
# species_pooled: That is the slope with the species pooled. Add species to the formula.
my_depth_slope = tk.lm("body_mass_g ~ bill_depth_mm", data=penguins).coef["bill_depth_mm"]

# %% tags=["mistake"]
# adelie_only: That is the slope for Adelies alone. Fit all the birds with + species, which gives
# one slope that the three species share.
my_depth_slope = tk.lm("body_mass_g ~ bill_depth_mm * species", data=penguins).coef["bill_depth_mm"]

# %% tags=["mistake"]
# species_coefficient: The model is right, but that is the Chinstraps' coefficient. Pick the slope
# by its name, bill_depth_mm.
my_depth_slope = tk.lm("body_mass_g ~ species + bill_depth_mm", data=penguins).coef.iloc[1]

# %% tags=["mistake"]
# bill_length: That is the slope of bill length. This question is about bill_depth_mm.
my_depth_slope = tk.lm("body_mass_g ~ bill_length_mm + species", data=penguins).coef.iloc[1]

# %% tags=["mistake"]
# flipper_too: That holds flipper length constant as well. Hold only the species.
my_within = tk.lm("body_mass_g ~ bill_depth_mm + species + flipper_length_mm", data=penguins)
my_depth_slope = my_within.coef["bill_depth_mm"]

# %% tags=["mistake"]
# blanket_dropna uses=.dropna: A plain dropna() also removes the penguins of unknown sex, which this
# model can use. Give tk.lm the whole table.
my_within = tk.lm("body_mass_g ~ bill_depth_mm + species", data=penguins.dropna())
my_depth_slope = my_within.coef["bill_depth_mm"]

# %% tags=["mistake"]
# more_held: That holds sex constant as well. The only covariates here are bill depth and species.
my_fit = tk.lm("body_mass_g ~ bill_depth_mm + species + sex", data=penguins)
my_depth_slope = my_fit.coef["bill_depth_mm"]

# %% [markdown] tags=["hint"]
# A categorical covariate is held constant in the same way as a numerical one: add it to the formula with `+`.

# %% [markdown] tags=["explanation"]
# The slope is +256.6<!-- my_depth_slope --> g per mm. It has changed sign.

# %% [markdown]
# To see what is going on, give each species a line of its own with `sns.lmplot`, and add a line for all the birds together. `**axes` hands the same settings to both plots.

# %% tags=["show"]
axes = {"x": "bill_depth_mm", "y": "body_mass_g", "ci": None}
sns.lmplot(penguins, hue="species", markers=["o", "s", "^"], aspect=1.2, **axes)
sns.regplot(penguins, scatter=False, color="black", line_kws={"linestyle": "--"}, **axes)
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Gentoos cluster at the upper left, heavy and with thin bills. Adelies and Chinstraps share a cluster at the lower right. Each species' line rises, the Gentoos' most steeply. The dashed line through all the birds falls.

# %% tags=["claim"]
own = {
    name: tk.lm("body_mass_g ~ bill_depth_mm", birds).coef.iloc[1]
    for name, birds in penguins.groupby("species")
}
shared = tk.lm("body_mass_g ~ bill_depth_mm + species", penguins)
separate = tk.lm("body_mass_g ~ bill_depth_mm * species", penguins)
assert 0 < min(own.values()) < shared.coef.iloc[1] < own["Gentoo"]
assert tk.anova(shared, separate)["p_value"].iloc[1] < 0.001
assert penguins.groupby("species")["bill_depth_mm"].mean().idxmin() == "Gentoo"

# %% [markdown]
# Within every species, thicker bills go with heavier birds. But the heaviest species has the thinnest bills, so a single line runs down from one cluster to the other. <!-- pause --><!-- show -->A trend that reverses when groups are pooled is **Simpson's paradox**.
#
# The lines are not parallel: the slope is 217<!-- tk.lm("body_mass_g ~ bill_depth_mm", penguins[penguins["species"] == "Adelie"]).coef.iloc[1] --> for Adelies, 205<!-- tk.lm("body_mass_g ~ bill_depth_mm", penguins[penguins["species"] == "Chinstrap"]).coef.iloc[1] --> for Chinstraps and 369<!-- tk.lm("body_mass_g ~ bill_depth_mm", penguins[penguins["species"] == "Gentoo"]).coef.iloc[1] --> for Gentoos. The one slope that `+ species` fits lies between these. Chance would rarely make them differ so much: the F test of [notebook 08](08_comparing_models.ipynb) gives p = 0.0003<!-- tk.anova(tk.lm("body_mass_g ~ bill_depth_mm + species", penguins), tk.lm("body_mass_g ~ bill_depth_mm * species", penguins))["p_value"].iloc[1] -->.
#
# ## Collinearity
#
# <!-- slide: Collinearity -->
# <!-- show -->A partial slope rests on the part of a covariate that the others cannot predict. If they predict most of it, the covariates are called **collinear**.<!-- /show --> <!-- pause --><!-- show -->To measure this, fit one covariate on all the others, and put that fit's $R^2$ into the **variance inflation factor**:
#
# <!-- show -->
# $$\text{VIF} = \frac{1}{1 - R^2}.$$
#
# Here it is for bill length in `both`, by hand and from `tk.vif`.

# %%
overlap = tk.lm("bill_length_mm ~ flipper_length_mm", data=penguins).r_squared
print(f"R² = {overlap:.2f}, so VIF = {1 / (1 - overlap):.2f}")
tk.vif(both).round(2)

# %% [markdown]
# Each slope's variance is 1.76 times what it would be if the two lengths were uncorrelated, with the same spread and noise. The square root of that, `se_factor`, is the factor for its standard error. (Here `df` counts a covariate's columns.) People start to worry at a VIF of 5 or 10, but there is no sharp line.
#
# ### A VIF by hand
#
# Work by hand, without `tk.vif`, to find the VIF of flipper length in `body_mass_g ~ flipper_length_mm + bill_length_mm + bill_depth_mm`. Use every penguin that the model can, and give one number.

# %% tags=["solution"]
# collinear_vif
my_overlap = tk.lm("flipper_length_mm ~ bill_length_mm + bill_depth_mm", data=penguins)
my_vif = 1 / (1 - my_overlap.r_squared)

# %% tags=["mistake"]
# response_used: You used the R² of the model for body mass. A VIF ignores the response: put
# flipper length on the left of the ~.
my_fit = tk.lm("body_mass_g ~ flipper_length_mm + bill_length_mm + bill_depth_mm", data=penguins)
my_vif = 1 / (1 - my_fit.r_squared)

# %% tags=["mistake"]
# one_other_covariate: That is the overlap with bill length alone. Fit flipper length on both
# of the other covariates.
my_vif = 1 / (1 - tk.lm("flipper_length_mm ~ bill_length_mm", data=penguins).r_squared)

# %% tags=["mistake"]
# r_squared: That is the right R². Now put it into 1 / (1 - R²).
my_vif = my_overlap.r_squared

# %% tags=["mistake"]
# no_brackets: That is 1 - R², and the VIF is 1 over it. Python divides before it subtracts, so
# put brackets round the subtraction.
my_vif = 1 / 1 - my_overlap.r_squared

# %% tags=["mistake"]
# squared_twice: You squared R² again. r_squared is already the square.
my_vif = 1 / (1 - my_overlap.r_squared**2)

# %% tags=["mistake"]
# adjusted: You used adjusted R². The VIF takes the plain one, r_squared.
my_vif = 1 / (1 - my_overlap.adj_r_squared)

# %% tags=["mistake"]
# mass_as_covariate: Body mass is among your covariates. The response plays no part in a VIF.
my_fit = tk.lm("flipper_length_mm ~ bill_length_mm + bill_depth_mm + body_mass_g", data=penguins)
my_vif = 1 / (1 - my_fit.r_squared)

# %% tags=["mistake"]
# shortcut uses=.vif: That leaves the work to tk.vif. Fit flipper length on the other covariates,
# and use its R².
my_fit = tk.lm("body_mass_g ~ flipper_length_mm + bill_length_mm + bill_depth_mm", data=penguins)
my_vif = tk.vif(my_fit).loc["flipper_length_mm", "vif"]

# %% tags=["mistake"]
# other_covariate: That is the VIF of bill length. Put flipper length on the left of the ~.
my_fit = tk.lm("bill_length_mm ~ flipper_length_mm + bill_depth_mm", data=penguins)
my_vif = 1 / (1 - my_fit.r_squared)

# %% tags=["mistake"]
# blanket_dropna: A plain dropna() also removes the penguins of unknown sex, which this model can
# use. Give tk.lm the whole table.
my_fit = tk.lm("flipper_length_mm ~ bill_length_mm + bill_depth_mm", data=penguins.dropna())
my_vif = 1 / (1 - my_fit.r_squared)

# %% [markdown] tags=["hint"]
# Fit a model with flipper length on the left of the `~`, and both of the other covariates on the right.

# %% [markdown] tags=["explanation"]
# The two bill measurements explain 63%<!-- 100 * my_overlap.r_squared --> of the variation in flipper length, which gives a VIF of 2.67<!-- my_vif -->.

# %% [markdown]
# <!-- slide: If the two lengths almost agree, what shape will the cloud take? -->
# <!-- guide: sampling -->
# The explorer takes the fit with both lengths as the truth, and fits 100 samples from it. You choose the *correlation* between the lengths: near 1, either almost fixes the other. Press **Uncorrelated**, and look at the cloud of estimates. What shape will it take when you press **Collinear**?

# %% tags=["show"]
tk.explore.sampling("body_mass_g ~ flipper_length_mm + bill_length_mm", penguins)

# %% [markdown] tags=["description"]
# *Explorer.* On the left, each sample's two slopes, with lines at the true values. In the middle, each sample's 95% interval for the flipper slope. On the right, three bars for R², the last of which scores the fits on new data.

# %% tags=["claim"]
explorer = tk.explore.sampling("body_mass_g ~ flipper_length_mm + bill_length_mm", penguins)
covering, spread, on_new_data = [], [], []
for correlation in [0, 0.99]:
    explorer.set(correlation=correlation)
    covering.append(int(explorer.sentence.split()[0]))
    spread.append(float(explorer.sentence.partition("deviation of ")[2].split()[0].rstrip(".")))
    on_new_data.append(explorer.figure.axes[2].lines[-1].get_ydata()[1])
assert min(covering) >= 90 and spread[1] > 5 * spread[0] and on_new_data[1] >= on_new_data[0]
assert both.vcov.loc["bill_length_mm", "flipper_length_mm"] < 0

# %% [markdown]
# The cloud stretches into a falling streak. The data can tell how much the two lengths matter together but not how to share it out, so a sample that overestimates one slope tends to underestimate the other.
#
# ### What collinearity costs
#
# <!-- slide -->
# Press **Reset**. Then move **Correlation** from 0 to its right-hand end, and watch all three panels. <!-- show -->What does strong collinearity do?

# %% [markdown] tags=["choice", "show"]
# collinear_cost
#
# - [ ] It biases the slopes, so that on average they miss the true values.
#   > biased: Single estimates stray further, but look at the middle of the cloud: it stays where
#   > the two lines cross.
# - [ ] It makes the 95% intervals cover the true slope much less often.
#   > coverage_falls: Read the count under the figure at each setting. It stays near 95 in 100.
#   > What do the intervals do to manage that?
# - [ ] It makes the model much worse at predicting new cases like these.
#   > predictions_worse: The bar for new data does not fall. The errors in the two slopes cancel
#   > for cases like those in the sample.
# - [x] It makes each slope less precise, and its interval wider to match.

# %% [markdown] tags=["hint"]
# Test each claim in turn: where the cloud is centred, how many intervals cover the truth, the bar for new data, and the length of the intervals.

# %% [markdown] tags=["explanation"]
# The cloud stays centred on the truth, about 95% of the intervals still cover it, and predictions are as good as before. Dropping a confounder to lower a VIF would buy a narrow interval around the answer to a different question.

# %% [markdown]
# ## In your own words
#
# One report says that penguins with thicker bills are lighter. Another, from the same table, says that they are heavier. In three or four sentences, explain how both can be right, and say which you would use to guess the heavier of two Adelies.

# %% [markdown] tags=["written"]
# *Double-click here, press Enter, and write your answer.*

# %% [markdown] tags=["model-answer"]
# The first report gives the marginal slope, which pools the species. It is negative because Gentoos are heavy and have thin bills. The second holds species constant, and within a species a thicker bill goes with a heavier bird. For two Adelies I would use the second, and pick the one with the thicker bill.

# %% [markdown]
# ## Recap
#
# <!-- slide -->
# <!-- show -->
# - A marginal slope includes whatever comes along with a covariate. A partial slope holds the model's other covariates constant, so say which they are.
# - A partial slope is the slope between two sets of residuals.
# - A confounder that is left out can inflate a slope, hide it or reverse it.
# - The VIF measures how far the other covariates overlap with one.
#
# Practise on new data in [Problems 1 · Fitting and reading](problems_1_fitting.ipynb). Then [08 · Comparing models](08_comparing_models.ipynb) asks how to choose among several models.
