# Fit a logistic regression by batch gradient descent and check the answer against glm.
set.seed(14)
n <- 120
X <- cbind(intercept = 1, dose = rnorm(n), age = rnorm(n))
y <- rbinom(n, 1, plogis(X %*% c(-0.5, 1.4, -0.8)))
gradient <- function(beta) drop(crossprod(X, plogis(X %*% beta) - y)) / n

beta <- rep(0, ncol(X))
steps <- 0
repeat {
  g <- gradient(beta)
  if (sqrt(sum(g^2)) < 1e-8 || steps >= 1e5) break
  beta <- beta - 0.004 * g
  steps <- steps + 1
}
cat("Stopped after", steps, "steps\n")
print(round(rbind(descent = beta, glm = coef(glm(y ~ X - 1, family = binomial))), 4))
