# Rejection sampling from a Beta(2.5, 6) density under a flat envelope.
set.seed(58)
a <- 2.5
b <- 6
M <- dbeta((a - 1) / (a + b - 2), a, b)  # height at the mode
n <- 45000
draws <- numeric(n)
kept <- tried <- 0
while (kept < n) {
  x <- runif(1)
  tried <- tried + 1
  if (runif(1) * M <= dbeta(x, a, b)) {
    kept <- kept + 1
    draws[kept] <- x
  }
}
cat(sprintf("Acceptance rate %.3f (theory %.3f)\n", n / tried, 1 / M))
cat(sprintf("Mean %.4f (theory %.4f)\n", mean(draws), a / (a + b)))
cat(sprintf("Median %.4f (theory %.4f)\n", median(draws), qbeta(0.5, a, b)))
