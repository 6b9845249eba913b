# Least squares by gradient descent with momentum.
X <- cbind(1, scale(as.matrix(swiss[, -1])))
y <- swiss$Fertility
beta <- velocity <- rep(0, ncol(X))
losses <- numeric(30000)
for (t in seq_along(losses)) {
  residual <- y - X %*% beta
  velocity <- 0.9 * velocity + 1e-4 * t(X) %*% residual / nrow(X)
  beta <- beta + velocity
  losses[t] <- mean(residual^2)
}
print(round(c(beta, tail(losses, 1)), 4))
