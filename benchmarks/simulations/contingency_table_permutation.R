# Permutation test of independence between gears and cylinders, where expected counts are small.
set.seed(22)
chi_squared <- function(a, b) {
  counts <- table(a, b)
  expected <- outer(rowSums(counts), colSums(counts)) / sum(counts)
  sum((counts - expected)^2 / expected)
}
gears <- factor(mtcars$gear)
cylinders <- factor(mtcars$cyl)
observed <- chi_squared(gears, cylinders)
null <- replicate(5000, chi_squared(gears, sample(cylinders)))
print(round(c(statistic = observed, p_value = mean(c(null, observed) >= observed - 1e-9)), 4))
probs <- c(0.90, 0.95, 0.99)
print(round(rbind(permutation = quantile(null, probs), asymptotic = qchisq(probs, df = 4)), 2))
