# Writes the course's data sets to data/. Run from the project's root: Rscript tools/export_data.R
# Needs Debian's r-base-core, r-cran-mass and r-cran-palmerpenguins.
write.csv(datasets::trees, "data/trees.csv", row.names = FALSE, quote = FALSE)
write.csv(palmerpenguins::penguins, "data/penguins.csv", row.names = FALSE, quote = FALSE)
# Only birthwt has row labels of its own: the study's identification numbers.
write.csv(MASS::birthwt, "data/birthwt.csv", quote = FALSE)
