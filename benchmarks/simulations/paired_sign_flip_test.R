# Paired permutation test: flip the signs of the within-patient differences in the sleep data.
set.seed(101)
d <- with(sleep, extra[group == 2] - extra[group == 1])
t_stat <- function(x) mean(x) / (sd(x) / sqrt(length(x)))
observed <- t_stat(d)
B <- 25000
flipped <- numeric(B)
for (b in seq_len(B)) {
  signs <- sample(c(-1, 1), length(d), replace = TRUE)
  flipped[b] <- t_stat(signs * d)
}
cat("Observed t:", round(observed, 3), "\n")
cat("Permutation p-value:", round((1 + sum(abs(flipped) >= abs(observed) - 1e-9)) / (B + 1), 4), "\n")
cat("Paired t-test p-value:", round(t.test(d)$p.value, 4), "\n")
