X <- cbind(1, scale(mtcars$wt), scale(mtcars$hp))
y <- mtcars$am
beta <- rep(0, 3)
loss <- numeric(30000)
for (step in seq_along(loss)) {
  p <- 1 / (1 + exp(-X %*% beta))
  beta <- beta - 0.01 * t(X) %*% (p - y)
  loss[step] <- -sum(y * log(p) + (1 - y) * log(1 - p))
}
print(round(c(beta, min(loss)), 5))
