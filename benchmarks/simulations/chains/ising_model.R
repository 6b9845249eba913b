set.seed(19)
n <- 20
spin <- matrix(sample(c(-1, 1), n * n, replace = TRUE), n)
for (sweep in 1:400) for (i in 1:n) for (j in 1:n) {
  around <- spin[i %% n + 1, j] + spin[(i - 2) %% n + 1, j] + spin[i, j %% n + 1] + spin[i, (j - 2) %% n + 1]
  spin[i, j] <- if (runif(1) < 1 / (1 + exp(-0.8 * around))) 1 else -1
}
print(mean(spin))
