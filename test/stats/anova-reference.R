# Makes anova-reference.json, with R's car and jsonlite: Rscript test/stats/anova-reference.R
set.seed(1)
designs <- list(
  list(levels = 2, n = 6), list(levels = 5, n = 8), list(levels = c(2, 3), n = 10),
  list(levels = c(3, 2, 4), n = 9), list(levels = c(4, 4), n = 4), list(levels = c(3, 3), n = 2)
)

reference <- function(design) {
  names <- LETTERS[seq_along(design$levels)]
  cells <- rev(expand.grid(rev(setNames(lapply(design$levels, function(k) factor(1:k)), names))))
  n <- design$n
  k <- nrow(cells)
  # Subjects differ, and cells differ in mean and in spread, so sphericity does not hold.
  y <- round(rnorm(n, 50, 8) + matrix(rnorm(n * k, rnorm(k, 0, 6), runif(k, 1, 9)), n, byrow = TRUE), 1)
  model <- lm(y ~ 1)
  within <- car::Anova(model, idata = cells, idesign = reformulate(paste(names, collapse = "*")), type = 3)
  table <- suppressWarnings(summary(within, multivariate = FALSE))$univariate.tests
  effects <- lapply(rownames(table)[-1], function(term) {
    row <- table[term, ]
    # car withholds epsilon where there are fewer subjects than contrasts, so base R gives it.
    sphericity <- stats:::sphericity(SSD(model), T = t(within$P[[term]]))
    epsilon <- sphericity$GG.eps
    list(
      term = term, df = row[["num Df"]], errorDf = row[["den Df"]], f = row[["F value"]], epsilon = epsilon,
      p = pf(row[["F value"]], epsilon * row[["num Df"]], epsilon * row[["den Df"]], lower.tail = FALSE),
      partialEtaSquared = row[["Sum Sq"]] / (row[["Sum Sq"]] + row[["Error SS"]]),
      generalisedEtaSquared = row[["Sum Sq"]] / (row[["Sum Sq"]] + sum(table[, "Error SS"]))
    )
  })
  list(levelCounts = I(design$levels), rows = y, effects = effects)
}

jsonlite::write_json(lapply(designs, reference), "test/stats/anova-reference.json", auto_unbox = TRUE, digits = I(12))
