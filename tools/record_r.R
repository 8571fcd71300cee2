# Writes what R answers for each case. Called by tools/compare_with_r.py.
# Usage: Rscript record_r.R CASES.json ANSWERS.jsonl      (needs jsonlite and car)
options(width = 10000, useFancyQuotes = FALSE, warn = -1)
paths <- commandArgs(trailingOnly = TRUE)
job <- jsonlite::fromJSON(paths[1], simplifyDataFrame = FALSE)

as_table <- function(spec) {
  table <- data.frame(spec$columns, check.names = FALSE)
  for (name in names(spec$levels)) table[[name]] <- factor(table[[name]], spec$levels[[name]])
  rownames(table) <- seq_len(nrow(table)) - 1  # as pandas labels them
  table
}
tables <- lapply(job$tables, as_table)

answer <- function(case) {
  table <- tables[[case$table]]
  formula <- as.formula(case$formula)
  given <- if (!is.null(case$weights)) as.numeric(unlist(case$weights))
  if (!is.null(given)) given[given < 0] <- NA  # how the cases write a missing weight
  fit <- lm(formula, table, weights = given)
  printed <- capture.output(summary(fit))
  first <- head(seq_len(nobs(fit)), 4)
  attempt <- function(value) tryCatch(suppressMessages(value), error = function(e) NULL)
  influence <- cbind(hatvalues(fit), rstandard(fit), rstudent(fit), cooks.distance(fit))
  inflation <- tryCatch(suppressMessages(as.matrix(car::vif(fit))[, 1]), error = function(e) NULL)
  list(
    names = I(names(coef(fit))),
    coef = I(coef(fit)),
    confint = confint(fit),
    criteria = c(AIC(fit), BIC(fit)),
    terms = I(rownames(anova(fit))),
    anova = as.matrix(anova(fit)),
    influence = influence[first, , drop = FALSE],
    prediction = predict(fit, table[names(fitted(fit)), ], interval = "prediction")[first, ],
    vif = if (has_intercept(fit) && length(inflation)) I(inflation),
    summary = printed[grep("Residuals:$", printed):length(printed)],
    vcov = vcov(fit)[, length(coef(fit)), drop = FALSE],
    dfbetas = attempt(dfbetas(fit)[first, , drop = FALSE]),
    type_2 = attempt(as.matrix(car::Anova(fit))[, c("Df", "Sum Sq", "F value", "Pr(>F)")]),
    robust = if (!is.null(case$se)) attempt(robust(fit, formula, table, given, tolower(case$se)))
  )
}
robust <- function(fit, formula, table, given, kind) {
  # hccm cannot take a weight of 0, so such rows are left out as if it were missing.
  if (!is.null(given)) fit <- lm(formula, table, weights = replace(given, given == 0, NA))
  covariance <- car::hccm(fit, kind)
  tests <- if (!anyNA(coef(fit))) car::Anova(fit, vcov. = covariance)
  list(errors = I(sqrt(diag(covariance))), f = if (length(tests)) I(head(tests$F, -1)))
}
has_intercept <- function(fit) attr(terms(fit), "intercept") == 1

lines <- sapply(job$cases, function(case) {
  result <- tryCatch(answer(case), error = function(e) list(error = conditionMessage(e)))
  jsonlite::toJSON(c(case, result), auto_unbox = TRUE, digits = I(11), na = "null", null = "null")
})
writeLines(lines, paths[2])
