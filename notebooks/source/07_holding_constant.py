# %% [markdown]
# # 07 · Holding other things constant
#
# "With the other covariates held constant" comes with every slope in a multiple regression. But nobody held a penguin's flippers still while its bill grew. This notebook shows what the phrase really means, and why a slope can shrink, vanish or change sign when another covariate joins the model.
#
# **Goals.**
#
# - Tell a marginal slope from a partial one, and get the partial one from residuals.
# - Recognise confounding and Simpson's paradox.
# - Measure collinearity with the variance inflation factor, and see what it does to estimates.
#
# **Builds on.** [01 · Multiple regression](01_multiple_regression.ipynb) and [05 · The matrix form](05_matrix_form.ipynb).
#
# **Time.** About 60 minutes.

# %%
import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns

import teachkit as tk

sns.set_theme(style="whitegrid", palette="colorblind")

# %% [markdown]
# ## One covariate, two slopes
#
# Are penguins with longer bills heavier? Start with the bill alone. A slope from a model with no other covariates is called a *marginal* slope.

# %%
penguins = tk.load("penguins")
bill_alone = tk.lm("body_mass_g ~ bill_length_mm", data=penguins)
bill_alone.coef.round(1)

# %% [markdown]
# They are, by 87.4 g for each millimetre. But a bird with a long bill is usually a big bird all over. Let us colour the points by flipper length.

# %%
ax = sns.scatterplot(
    penguins,
    x="bill_length_mm",
    y="body_mass_g",
    hue="flipper_length_mm",
    size="flipper_length_mm",
    palette="viridis",
)
ax.set(xlabel="Bill length (mm)", ylabel="Body mass (g)")
sns.move_legend(ax, "upper left", bbox_to_anchor=(1, 1), title="Flipper (mm)")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Body mass against bill length, with larger, paler points for longer flippers. The cloud as a whole rises to the right, but points of any one colour lie in a nearly level band.

# %% [markdown]
# Follow one colour from left to right, and the mass hardly rises. The slope among birds with the *same* flipper length is called a *partial* slope, and it is what a multiple regression estimates.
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

# %% [markdown] tags=["hint"]
# To hold a covariate constant, put it in the formula. Give `tk.lm` the whole of `penguins`, and take the slope out of `.coef` by its name.

# %% [markdown] tags=["explanation"]
# Only 6.047<!-- my_slope --> g per mm is left. Once you know a penguin's flipper length, its bill tells you little more about its mass.

# %% [markdown]
# The partial slope is far smaller than the marginal one. To see where the rest went, we need one more regression, of one covariate on the other.

# %%
both = tk.lm("body_mass_g ~ bill_length_mm + flipper_length_mm", data=penguins)
link = tk.lm("flipper_length_mm ~ bill_length_mm", data=penguins).coef["bill_length_mm"]
via_flipper = link * both.coef["flipper_length_mm"]

print(f"1 mm more bill comes with {link:.2f} mm more flipper, worth {via_flipper:.1f} g")
print(f"Add the bill's partial slope: {via_flipper + both.coef['bill_length_mm']:.1f} g")

# %% [markdown]
# That is the marginal slope again, exactly. A bird with 1 mm more bill tends to have 1.69 mm more flipper too, and the model with the bill alone gives the bill the credit for both. Neither slope is wrong. If you can measure only the bill, the marginal slope is the one to predict with.
#
# **Remember.** A slope belongs to a model: change the other covariates, and it answers a different question.

# %% [markdown]
# ## How the model holds something constant
#
# Few penguins have exactly the same bill length, so how can least squares compare birds whose bills are equal? It subtracts. To find the partial slope of *flipper* length:
#
# 1. Regress mass on bill length. The residuals say how heavy each bird is *for its bill*.
# 2. Regress flipper length on bill length. The residuals say how long its flippers are *for its bill*.
# 3. Regress the first residuals on the second.
#
# To "regress $y$ on $x$" is to fit `y ~ x`. A formula can name only columns of its `data`, so we put the two sets of residuals in a table of their own.

# %%
extra_mass = tk.lm("body_mass_g ~ bill_length_mm", data=penguins).residuals
extra_flipper = tk.lm("flipper_length_mm ~ bill_length_mm", data=penguins).residuals
extras = pd.DataFrame({"mass": extra_mass, "flipper": extra_flipper})

# %% [markdown]
# Now the third step, beside the coefficient from the multiple regression.

# %%
print(f"From the residuals:  {tk.lm('mass ~ flipper', data=extras).coef['flipper']:.3f}")
print(f"From the full model: {both.coef['flipper_length_mm']:.3f}")

# %% [markdown]
# They are the same, and they always are. So a partial slope is a simple slope after all, and we can draw it. The picture is called an *added-variable plot*. `sns.regplot` draws points with their least-squares line.

# %%
ax = sns.regplot(extras, x="flipper", y="mass", ci=None, line_kws={"color": "C3"})
ax.set(xlabel="Flipper length beyond what the bill predicts (mm)")
ax.set(ylabel="Mass beyond what the bill predicts (g)")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* The added-variable plot for flipper length. The points scatter about zero on both axes, and follow a clearly rising line: birds with long flippers for their bills are also heavy for their bills.

# %% [markdown]
# ### The other way round
#
# Use the three steps to find the partial slope of *bill* length, with flipper length held constant. Give one number. You know what it ought to be, so the task is to get there from residuals.

# %% tags=["solution"]
# partial_residuals
my_mass = tk.lm("body_mass_g ~ flipper_length_mm", data=penguins).residuals
my_bill = tk.lm("bill_length_mm ~ flipper_length_mm", data=penguins).residuals
my_extras = pd.DataFrame({"mass": my_mass, "bill": my_bill})
my_residual_slope = tk.lm("mass ~ bill", data=my_extras).coef["bill"]

# %% tags=["mistake"]
# only_y: You took flipper length out of the mass, but not out of the bill length. The last
# regression needs residuals on both sides.
my_extras = pd.DataFrame({"mass": my_mass, "bill": penguins["bill_length_mm"]})
my_residual_slope = tk.lm("mass ~ bill", data=my_extras).coef["bill"]

# %% tags=["mistake"]
# axes_swapped: The last regression is the wrong way round. The residuals of mass are its
# response, so they go on the left of the ~.
my_residual_slope = tk.lm("bill ~ mass", data=my_extras).coef["mass"]

# %% tags=["mistake"]
# flipper_slope: That is the flipper's partial slope again. This time, regress both mass and bill
# length on flipper length.
my_residual_slope = tk.lm("mass ~ flipper", data=extras).coef["flipper"]

# %% tags=["mistake"]
# old_mass_residuals: Your residuals of mass have the bill taken out, as extra_mass does. Make new
# ones, with flipper length taken out.
my_extras = pd.DataFrame({"mass": extra_mass, "bill": my_bill})
my_residual_slope = tk.lm("mass ~ bill", data=my_extras).coef["bill"]

# %% [markdown] tags=["hint"]
# The covariate that is held constant goes on the right of the `~` in both of the first two regressions. You need new residuals for mass as well as for the bill.

# %% [markdown] tags=["explanation"]
# It is 6.047<!-- my_residual_slope --> again. The slope rests only on the part of bill length that flipper length cannot predict.

# %% [markdown]
# The explorer does that subtraction a little at a time. As you slide **Share taken out** to 100%, what will happen to the three groups of points, and to the line? Decide, then try it. Would it be enough to take flipper length out of the mass alone? Press **Forget the x axis** to see.

# %%
tk.explore.holding_constant()

# %% [markdown] tags=["description"]
# *Explorer.* Body mass against bill length, with the points marked by short, middling or long flippers. As the slider takes flipper length out of both axes, the three groups slide on top of one another and the line flattens. A second panel traces the slope.

# %% [markdown]
# The groups merge, because flipper length no longer says where a point will be, and the slope falls from 87.4<!-- bill_alone.coef.iloc[1] --> to 6.05<!-- both.coef.iloc[1] -->. **Forget the x axis** gives 3.44<!-- tk.lm("m ~ bill_length_mm", penguins.assign(m=tk.lm("body_mass_g ~ flipper_length_mm", penguins).residuals)).coef.iloc[1] -->, which is neither slope. The bill lengths then still carry their share of flipper length, which spreads the points sideways and flattens the line too much.
#
# **Remember.** A partial slope relates what the other covariates leave of $y$ to what they leave of $x$.

# %% [markdown]
# ## Confounding
#
# In notebook 05, penguins on Dream were much lighter than penguins of the same sex and lengths on Biscoe. Is there less to eat on Dream? Before guessing, look at who lives where. `pd.crosstab` counts the rows with each pair of levels.

# %%
pd.crosstab(penguins["species"], penguins["island"])

# %% [markdown]
# Every Gentoo in the table lives on Biscoe, and Gentoos are much the heaviest species. Species is a *confounder*: it influences the response, and it differs along with a covariate, island, without being a result of it. Leave it out, and the covariate takes its credit.
#
# What will happen to Dream's coefficient when species joins the model? Decide, then run the cell.

# %%
formula = "body_mass_g ~ flipper_length_mm + bill_length_mm + sex + island"
before = tk.lm(formula, data=penguins)
after = tk.lm(formula + " + species", data=penguins)
pd.DataFrame({"before": before.coef, "after": after.coef}, index=after.coef.index).round(1)

# %% [markdown]
# Dream's coefficient goes from −376 g to −23 g. The flipper slope is halved, from 37.6 to 18.1, because long flippers were partly a way of spotting a Gentoo. How sure are the new island coefficients? `confint` gives a 95% confidence interval for each: the range of true values with which the data are compatible.

# %%
after.confint().loc[["islandDream", "islandTorgersen"]].round(0)

# %% [markdown]
# ### What happened to Dream?
#
# Which conclusion do the two models support?

# %% [markdown] tags=["choice"]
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
# Within a species, the islands differ little. The interval includes zero, but also differences of 100 g, so we have not shown that there is none. Only Adelies live on more than one island, so the comparison rests on them.

# %% [markdown]
# It does not follow that more covariates are always better. The question decides what to hold constant. Males are heavier partly *because* they grow larger, so holding flipper length constant hides some of the difference between the sexes. And no model can hold constant a confounder that nobody measured.
#
# ### From a question to a formula
#
# How much heavier is a male than a female *of the same species*, whatever their size? Fit the model in which one coefficient answers this, and give the fitted model itself.

# %% tags=["solution"]
# confounding_question
my_model = tk.lm("body_mass_g ~ sex + species", data=penguins)

# %% tags=["mistake"]
# species_left_out: That compares all males with all females. The question asks for birds of the
# same species.
my_model = tk.lm("body_mass_g ~ sex", data=penguins)

# %% tags=["mistake"]
# size_held_constant: That compares birds with equally long flippers, but the question says
# whatever their size. Leave the measurements out.
my_model = tk.lm("body_mass_g ~ sex + species + flipper_length_mm", data=penguins)

# %% tags=["mistake"]
# everything_held_constant: That holds both lengths and the island constant as well. Keep only
# what the question says is the same.
my_model = tk.lm(formula + " + species", data=penguins)

# %% tags=["mistake"]
# interaction: That gives each species its own gap between the sexes. For one coefficient that
# covers them all, join the covariates with +.
my_model = tk.lm("body_mass_g ~ sex * species", data=penguins)

# %% [markdown] tags=["hint"]
# The formula needs the thing being compared and the thing that is to be the same, and nothing else.

# %% [markdown] tags=["explanation"]
# A male is about 668<!-- my_model.coef["sexmale"] --> g heavier. The model above gave 464<!-- after.coef["sexmale"] --> g, because it compared a male with a female whose flippers and bill were as long as his.

# %% [markdown]
# **Remember.** Hold constant the confounders that your question calls for, and say which they were.

# %% [markdown]
# ## Simpson's paradox
#
# A confounder can do more than shrink a slope. Bill *depth* is the thickness of the bill from top to bottom, and you might expect thicker bills on heavier birds.

# %%
pooled = tk.lm("body_mass_g ~ bill_depth_mm", data=penguins)
pooled.coef.round(1)

# %% [markdown]
# The slope is negative: each extra millimetre goes with 191.6 g *less*.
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
my_depth_slope = pooled.coef["bill_depth_mm"]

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

# %% [markdown] tags=["hint"]
# A categorical covariate is held constant in the same way as a numerical one: add it to the formula with `+`.

# %% [markdown] tags=["explanation"]
# The slope is +256.6<!-- my_depth_slope --> g per mm. It has changed sign.

# %% [markdown]
# To see what is going on, draw both models' fitted values over the data. `.assign` adds them to a copy of the table, matching the rows by their labels.

# %%
within = tk.lm("body_mass_g ~ bill_depth_mm + species", data=penguins)
lines = penguins.assign(pooled=pooled.fitted, within=within.fitted)

ax = sns.scatterplot(lines, x="bill_depth_mm", y="body_mass_g", hue="species", style="species")
sns.lineplot(lines, x="bill_depth_mm", y="within", hue="species", errorbar=None, legend=False)
sns.lineplot(lines, x="bill_depth_mm", y="pooled", color="black", ls="--", errorbar=None)
ax.set(xlabel="Bill depth (mm)", ylabel="Body mass (g)")
plt.show()

# %% [markdown] tags=["description"]
# *Figure.* Body mass against bill depth. Gentoos form a cluster at the upper left, heavy and with thin bills, and Adelies and Chinstraps share one at the lower right. Each species' line rises, and two of the three almost coincide. A dashed line through all the birds together falls.

# %% [markdown]
# The model makes the three lines parallel, and the points bear it out: within every species, thicker bills go with heavier birds. But the heaviest species happens to have the thinnest bills, so a single line runs down from one cluster to the other. A trend that reverses when groups are pooled is called *Simpson's paradox*.
#
# **Remember.** A slope across groups can have the opposite sign to the slope within every one of them, so plot the groups.

# %% [markdown]
# ## Collinearity
#
# A partial slope rests on the part of a covariate that the others cannot predict. If they predict most of it, little is left, and the slope is hard to estimate. Such covariates are called *collinear*.
#
# To measure this, regress one covariate on all the others and take that regression's $R^2$. The *variance inflation factor* is
#
# $$\text{VIF} = \frac{1}{1 - R^2}.$$
#
# The response plays no part. Here it is for bill length in the model with two lengths.

# %%
overlap = tk.lm("bill_length_mm ~ flipper_length_mm", data=penguins).r_squared
print(f"R² = {overlap:.2f}, so VIF = {1 / (1 - overlap):.2f}")

# %% [markdown]
# `tk.vif` does this for every term. Its `df` is the number of columns of $X$ that the term takes.

# %%
tk.vif(both).round(2)

# %% [markdown]
# An estimate's *variance* is the square of its standard error. The variance of each slope is 1.76 times what it would be if the two lengths were unrelated, with the same spread and the same noise. So its standard error is 1.33 times as large, which is the `se_factor`. A VIF of 1 means no overlap. People start to worry at 5 or 10, but there is no sharp line.
#
# ### A VIF by hand
#
# Without `tk.vif`, find the VIF of flipper length in `body_mass_g ~ flipper_length_mm + bill_length_mm + bill_depth_mm`. Give one number.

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
# one_other_covariate: That is the overlap with bill length alone. Regress flipper length on both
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
# se_factor: That is the factor for the standard error. The VIF is the one for the variance, with
# no square root.
my_vif = (1 / (1 - my_overlap.r_squared)) ** 0.5

# %% [markdown] tags=["hint"]
# Fit a model with flipper length on the left of the `~`, and both of the other covariates on the right.

# %% [markdown] tags=["explanation"]
# The two bill measurements explain 63%<!-- 100 * my_overlap.r_squared --> of the variation in flipper length, which gives a VIF of 2.67<!-- my_vif -->.

# %% [markdown]
# A standard error describes how an estimate would vary if we could repeat the study. In a simulation, we can. The explorer treats the two-length model as the truth, draws 100 samples from it, and fits each one. You choose the *correlation* between the lengths: at 0 they are unrelated, and near 1 either almost fixes the other.
#
# Press **Uncorrelated**, and look at the cloud of estimates. What shape will it take when you press **Collinear**? Will fewer of the intervals cover the true slope? Decide first. Then try **Four times the rows**, and the **Noise σ** slider.

# %%
tk.explore.sampling()

# %% [markdown] tags=["description"]
# *Explorer.* On the left, the two slopes from each of 100 samples, scattered about the true pair. In the middle, each sample's 95% interval for the bill slope, with those that miss the truth picked out. On the right, three bars for R², the last of which scores each fit on new data. Sliders set the sample size, the noise, the correlation between the covariates and the number of useless columns, and buttons choose another batch of samples.

# %% [markdown]
# The cloud stretches into a long, falling streak. The data can tell how much the two lengths matter together but not how to share it out, so a sample that overestimates one slope underestimates the other. Four times the rows roughly halves the spread, and so does half the noise. The useless columns are for the next notebook.
#
# ### What collinearity costs
#
# Press **Reset**. Then move the **Correlation** slider from 0 to its right-hand end, and watch all three panels. What does strong collinearity do?

# %% [markdown] tags=["choice"]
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
# The cloud stays centred on the truth, about 95% of the intervals still cover it, and predictions are as good as before. The standard errors report the difficulty honestly. Dropping a confounder to lower a VIF would buy a narrow interval around the answer to a different question.

# %% [markdown]
# **Remember.** Collinearity makes separate slopes uncertain, and the VIF says by how much.

# %% [markdown]
# ## In your own words
#
# One report says that penguins with thicker bills are lighter. Another, from the same table, says that they are heavier. In three or four sentences, explain how both can be right, and say which you would use to guess the heavier of two Adelies.

# %% [markdown] tags=["written"]
# *Double-click here and write your answer.*

# %% [markdown] tags=["model-answer"]
# The first report gives the marginal slope, which pools the species. It is negative because Gentoos are heavy and have thin bills, so a thin bill is mostly a sign of being a Gentoo. The second holds species constant, and within a species a thicker bill goes with a heavier bird. Two Adelies are of the same species, so I would use the second, and pick the one with the thicker bill.
#
# Nothing marks your prose, so compare the ideas and not the wording.

# %% [markdown]
# ## Recap
#
# - A marginal slope includes whatever comes along with a covariate. A partial slope holds the model's other covariates constant.
# - A partial slope is the slope between two sets of residuals, and an added-variable plot shows it.
# - A confounder that is left out can inflate a slope, hide it or reverse it.
# - Collinearity widens standard errors by $\sqrt{\text{VIF}}$, but does not bias the slopes.
#
# Next, [08 · Comparing models](08_comparing_models.ipynb) asks how to choose when several models are on offer.
