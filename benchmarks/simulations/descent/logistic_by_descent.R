# Stochastic gradient descent for a logistic regression.
set.seed(104)
n <- 1000
X <- cbind(1, matrix(rnorm(n * 3), n))
y <- rbinom(n, 1, plogis(X %*% c(-0.5, 1, -2, 0.5)))
beta <- rep(0, 4)
for (epoch in 1:60) {
  rate <- 0.1 / sqrt(epoch)
  for (i in sample(n)) {
    p <- 1 / (1 + exp(-sum(X[i, ] * beta)))
    beta <- beta + rate * (y[i] - p) * X[i, ]
  }
}
print(round(beta, 5))
