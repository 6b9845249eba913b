set.seed(23)
X <- matrix(rnorm(1200), ncol = 4)
nearest <- integer(nrow(X))
for (i in 1:nrow(X)) {
  d <- numeric(nrow(X))
  for (j in 1:nrow(X)) d[j] <- if (i == j) Inf else sum(abs(X[i, ] - X[j, ]))
  nearest[i] <- which.min(d)
}
print(mean(nearest[nearest] == seq_along(nearest)))
