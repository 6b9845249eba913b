set.seed(15)
errors <- matrix(NA, 20, 4)
for (r in 1:20) {
  fold <- sample(rep(1:5, length.out = nrow(cars)))
  for (degree in 1:4) {
    errors[r, degree] <- mean(sapply(1:5, function(k) {
      fit <- lm(dist ~ poly(speed, degree), data = cars[fold != k, ])
      mean((cars$dist[fold == k] - predict(fit, cars[fold == k, ]))^2)
    }))
  }
}
print(round(colMeans(errors), 3))
