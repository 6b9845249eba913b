# Choose the degree of a polynomial regression by repeated 10-fold cross-validation.
set.seed(42)
dat <- data.frame(x = runif(80, 0, 3))
dat$y <- sin(2 * dat$x) + rnorm(80, sd = 0.35)
repeats <- 6
err <- array(NA_real_, c(repeats, 10, 6))
for (r in 1:repeats) {
  fold <- sample(rep(1:10, length.out = nrow(dat)))
  for (k in 1:10) {
    test <- dat[fold == k, ]
    for (d in 1:6) {
      fit <- lm(y ~ poly(x, d), data = dat[fold != k, ])
      err[r, k, d] <- mean((test$y - predict(fit, test))^2)
    }
  }
}
cv <- apply(err, 3, mean)
print(data.frame(degree = 1:6, cv_mse = round(cv, 4)), row.names = FALSE)
cat("Best degree:", which.min(cv), "\n")
