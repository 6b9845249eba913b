# Fit a gamma distribution by gradient descent with numerical derivatives and step halving.
set.seed(808)
x <- rgamma(80, shape = 6, rate = 2)
loss <- function(theta) -mean(dgamma(x, shape = exp(theta[1]), rate = exp(theta[2]), log = TRUE))
slope <- function(theta, h = 1e-5) {
  apply(diag(h, 2), 2, function(e) (loss(theta + e) - loss(theta - e)) / (2 * h))
}
fit <- function(theta) {
  iterations <- 0
  repeat {
    g <- slope(theta)
    if (max(abs(g)) < 1e-5 || iterations == 5000) break
    step <- 1
    while (loss(theta - step * g) > loss(theta) - 0.3 * step * sum(g^2)) step <- step / 2
    theta <- theta - step * g
    iterations <- iterations + 1
  }
  c(shape = exp(theta[1]), rate = exp(theta[2]), iterations = iterations)
}
fits <- replicate(20, fit(rnorm(2, sd = 0.5)))
print(round(apply(fits, 1, summary), 3))
