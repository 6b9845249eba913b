# Repeated 5-fold cross-validation chooses a polynomial degree for stopping distance
set.seed(5)
cv_error <- function(degree, folds) {
  mse <- numeric(max(folds))
  for (k in seq_along(mse)) {
    train <- cars[folds != k, ]
    test <- cars[folds == k, ]
    fit <- lm(dist ~ poly(speed, degree), data = train)
    mse[k] <- mean((test$dist - predict(fit, newdata = test))^2)
  }
  mean(mse)
}
errors <- replicate(15, sapply(1:4, cv_error, folds = sample(rep(1:5, length.out = nrow(cars)))))
rmse <- sqrt(rowMeans(errors))
cat("RMSE for degrees 1 to 4:", round(rmse, 2), "\n")
cat("Best degree:", which.min(rmse), "\n")
