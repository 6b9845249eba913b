# Repeated five-fold cross-validation of a polynomial's degree.
set.seed(105)
errors <- matrix(NA, 20, 5)
for (r in 1:20) {
  fold <- sample(rep(1:5, length.out = nrow(cars)))
  for (degree in 1:5) {
    squares <- sapply(1:5, function(k) {
      fit <- lm(dist ~ poly(speed, degree), data = cars[fold != k, ])
      mean((cars$dist[fold == k] - predict(fit, cars[fold == k, ]))^2)
    })
    errors[r, degree] <- mean(squares)
  }
}
print(round(colMeans(errors), 3))
