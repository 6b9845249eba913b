set.seed(17)
y <- rnorm(40, 3, 2)
log_posterior <- function(theta) {
  if (theta[2] <= 0) return(-Inf)
  sum(dnorm(y, theta[1], theta[2], log = TRUE)) + dexp(theta[2], 0.1, log = TRUE)
}
chain <- matrix(NA, 40000, 2)
theta <- c(0, 1)
for (i in 1:nrow(chain)) {
  proposal <- theta + rnorm(2, 0, 0.4)
  if (log(runif(1)) < log_posterior(proposal) - log_posterior(theta)) theta <- proposal
  chain[i, ] <- theta
}
print(round(colMeans(chain[-(1:1000), ]), 5))
