# A Gibbs sampler for a change in a Poisson rate.
set.seed(110)
y <- c(rpois(40, 3), rpois(70, 1))
n <- length(y)
totals <- cumsum(y)
draws <- matrix(0, 10000, 3)
k <- 55
for (i in 1:nrow(draws)) {
  before <- rgamma(1, 0.5 + totals[k], k + 1)
  after <- rgamma(1, 0.5 + totals[n] - totals[k], n - k + 1)
  logs <- (1:n) * (after - before) + totals * log(before / after)
  k <- sample(1:n, 1, prob = exp(logs - max(logs)))
  draws[i, ] <- c(before, after, k)
}
print(colMeans(draws[-(1:1000), ]))
