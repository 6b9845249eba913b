# Gradient descent for logistic regression reaches the same estimates as glm()
set.seed(12)
n <- 500
X <- cbind(1, matrix(rnorm(2 * n), ncol = 2))
y <- rbinom(n, size = 1, prob = plogis(X %*% c(-0.5, 1.5, -1)))
beta <- rep(0, 3)
rate <- 0.01
iter <- 0
repeat {
  p <- 1 / (1 + exp(-X %*% beta))
  grad <- drop(t(X) %*% (p - y)) / n
  beta <- beta - rate * grad
  iter <- iter + 1
  if (sqrt(sum(grad^2)) < 1e-6 || iter >= 50000) break
}
cat("Iterations:", iter, "\n")
print(round(rbind(descent = beta, glm = unname(coef(glm(y ~ X - 1, family = binomial)))), 3))
