# Pick a kernel density bandwidth for a two-humped sample by leave-one-out log-likelihood.
set.seed(1010)
n <- 300
x <- rnorm(n, mean = sample(c(-2, 2), n, replace = TRUE), sd = 0.7)
bandwidths <- seq(0.05, 1, by = 0.01)
score <- numeric(length(bandwidths))
for (j in seq_along(bandwidths)) {
  for (i in 1:n) {
    held_out_density <- mean(dnorm(x[i], mean = x[-i], sd = bandwidths[j]))
    score[j] <- score[j] + log(held_out_density)
  }
}
cat("Cross-validated bandwidth:", round(bandwidths[which.max(score)], 2), "\n")
cat("Mean held-out log density:", round(max(score) / n, 3), "\n")
cat("Rule-of-thumb bandwidth:", round(bw.nrd0(x), 2), "\n")
