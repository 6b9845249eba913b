# Permutation test for a difference in mean yield between two fertilisers.
set.seed(101)
standard <- c(19.4, 21.2, 18.7, 22.5, 20.1, 19.9, 23.0, 20.6)
enriched <- c(22.8, 21.9, 24.3, 20.4, 23.6, 22.1, 25.0, 21.3, 22.7)
pooled <- c(standard, enriched)
observed <- mean(enriched) - mean(standard)
B <- 30000
diffs <- numeric(B)
for (b in 1:B) {
  chosen <- sample(length(pooled), length(enriched))
  diffs[b] <- mean(pooled[chosen]) - mean(pooled[-chosen])
}
cat("Observed difference:", round(observed, 3), "\n")
cat("Permutation p-value:", round((1 + sum(abs(diffs) >= abs(observed) - 1e-9)) / (B + 1), 4), "\n")
cat("Welch t-test p-value:", round(t.test(enriched, standard)$p.value, 4), "\n")
