# Random-walk Metropolis for the yearly rate of great discoveries, with a Gamma(2, 1) prior
set.seed(1953)
y <- as.numeric(discoveries)
log_post <- function(lambda) {
  if (lambda <= 0) return(-Inf)
  sum(dpois(y, lambda, log = TRUE)) + dgamma(lambda, shape = 2, rate = 1, log = TRUE)
}
metropolis <- function(n_iter, start, step = 0.4) {
  chain <- rep(start, n_iter)
  for (i in 2:n_iter) {
    current <- chain[i - 1]
    proposal <- rnorm(1, mean = current, sd = step)
    chain[i] <- if (log(runif(1)) < log_post(proposal) - log_post(current)) proposal else current
  }
  chain
}
draws <- metropolis(15000, start = 1)[-(1:1000)]
cat("Acceptance rate:", round(mean(diff(draws) != 0), 2), "\n")
cat("Posterior mean:", round(mean(draws), 3), "exact:", round((2 + sum(y)) / (1 + length(y)), 3), "\n")
print(round(quantile(draws, c(0.025, 0.975)), 2))
