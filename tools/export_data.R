# Writes the course's data sets. Run from the project's root: Rscript tools/export_data.R
# Needs Debian's r-base-core, r-cran-mass, r-cran-cardata and r-cran-palmerpenguins.
write.csv(datasets::trees, "data/trees.csv", row.names = FALSE, quote = FALSE)
write.csv(palmerpenguins::penguins, "data/penguins.csv", row.names = FALSE, quote = FALSE)
# Only birthwt has row labels of its own: the study's identification numbers.
write.csv(MASS::birthwt, "data/birthwt.csv", quote = FALSE)

# The tables that notebooks read from beside their sources. Row names are kept where they are names.
beside <- function(table, name, row.names = FALSE) {
  write.csv(table, file.path("notebooks/data", name), row.names = row.names, quote = FALSE)
}
beside(datasets::airquality, "airquality.csv")
beside(carData::Duncan, "Duncan.csv", row.names = TRUE)
beside(MASS::cats, "cats.csv")
beside(carData::States, "States.csv", row.names = TRUE)
beside(carData::Transact, "Transact.csv")
beside(carData::Wool, "Wool.csv")
beside(MASS::hills, "hills.csv", row.names = TRUE)
beside(MASS::beav2, "beav2.csv")
beside(datasets::LifeCycleSavings, "LifeCycleSavings.csv", row.names = TRUE)
write.csv(datasets::quakes, "notebooks/data/quakes.csv", row.names = FALSE)
