# The number of components in a regression on them, by cross-validation.
set.seed(210)
X <- as.matrix(mtcars[, -1])
y <- mtcars$mpg
errors <- matrix(0, 100, 6)
for (r in 1:100) {
  fold <- sample(rep(1:8, 4))
  for (k in 1:8) {
    centre <- colMeans(X[fold != k, ])
    train <- sweep(X[fold != k, ], 2, centre)
    test <- sweep(X[fold == k, ], 2, centre)
    V <- svd(train)$v
    for (m in 1:6) {
      b <- qr.solve(cbind(1, train %*% V[, 1:m]), y[fold != k])
      errors[r, m] <- errors[r, m] + sum((y[fold == k] - cbind(1, test %*% V[, 1:m]) %*% b)^2)
    }
  }
}
print(round(colMeans(errors) / 32, 3))
