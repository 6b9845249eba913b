# Leave-one-out cross-validation to pick k for a nearest-neighbour classifier.
set.seed(63)
group <- rep(c("A", "B"), each = 100)
features <- matrix(rnorm(400), ncol = 2) + 1.2 * (group == "B")

classify <- function(point, train, labels, k) {
  distance <- sqrt(rowSums(sweep(train, 2, point)^2))
  votes <- table(labels[order(distance)[1:k]])
  names(which.max(votes))
}
loo_error <- function(k) {
  guess <- sapply(seq_along(group), function(i) classify(features[i, ], features[-i, ], group[-i], k))
  mean(guess != group)
}

ks <- seq(1, 25, by = 2)
errors <- setNames(sapply(ks, loo_error), ks)
print(round(errors, 3))
cat("Lowest error at k =", ks[which.min(errors)], "\n")
