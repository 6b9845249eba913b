set.seed(20)
n <- nrow(faithful)
r <- numeric(10000)
for (b in seq_along(r)) {
  rows <- sample(n, replace = TRUE)
  r[b] <- cor(faithful$eruptions[rows], faithful$waiting[rows])
}
print(quantile(r, c(0.05, 0.95)))
