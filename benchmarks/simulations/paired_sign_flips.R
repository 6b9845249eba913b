# A permutation test for paired data, by flipping signs.
set.seed(101)
d <- with(sleep, extra[group == 2] - extra[group == 1])
statistic <- function(z) mean(z) / (sd(z) / sqrt(length(z)))
observed <- statistic(d)
null <- numeric(20000)
for (r in seq_along(null)) {
  signs <- sample(c(-1, 1), length(d), replace = TRUE)
  null[r] <- statistic(signs * d)
}
cat("p =", mean(abs(null) >= abs(observed)), "\n")
