# Choose the ridge penalty for predicting fuel economy by repeated eight-fold cross-validation.
set.seed(9)
X <- as.matrix(mtcars[, -1])
y <- mtcars$mpg
lambdas <- c(0.1, 1, 3, 10, 30, 100)
fold_error <- function(lambda, test) {
  Z <- scale(X[!test, ])
  beta <- solve(crossprod(Z) + lambda * diag(ncol(Z)), crossprod(Z, y[!test]))
  held_out <- scale(X[test, ], attr(Z, "scaled:center"), attr(Z, "scaled:scale"))
  mean((y[test] - mean(y[!test]) - held_out %*% beta)^2)
}
mse <- replicate(30, {
  fold <- sample(rep(1:8, length.out = nrow(X)))
  sapply(lambdas, function(l) mean(sapply(1:8, function(k) fold_error(l, fold == k))))
})
print(data.frame(lambda = lambdas, rmse = round(sqrt(rowMeans(mse)), 3)))
cat("Best penalty:", lambdas[which.min(rowMeans(mse))], "\n")
