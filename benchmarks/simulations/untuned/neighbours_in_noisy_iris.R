# Leave-one-out cross-validation chooses k for nearest neighbours on noisy iris measurements
set.seed(150)
X <- scale(iris[, 1:4]) + rnorm(150 * 4, sd = 0.3)
species <- iris$Species
classify <- function(i, k) {
  d <- apply(X[-i, ], 1, function(row) sqrt(sum((row - X[i, ])^2)))
  votes <- table(species[-i][order(d)[1:k]])
  names(which.max(votes))
}
ks <- c(1, 3, 5, 9, 15, 25, 45)
error <- c()
for (k in ks) {
  predicted <- sapply(1:nrow(X), classify, k = k)
  error <- c(error, mean(predicted != species))
}
print(data.frame(k = ks, error = round(error, 3)))
