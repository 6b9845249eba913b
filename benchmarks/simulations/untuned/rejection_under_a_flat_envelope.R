# Rejection sampling: Beta(3, 6) draws from a uniform envelope
set.seed(36)
f <- function(x) 168 * x^2 * (1 - x)^5
M <- f(2 / 7)  # height at the mode
N <- 80000
out <- numeric(N)
accepted <- 0
tries <- 0
while (accepted < N) {
  x <- runif(1)
  tries <- tries + 1
  if (runif(1, 0, M) <= f(x)) {
    accepted <- accepted + 1
    out[accepted] <- x
  }
}
cat(sprintf("Acceptance rate %.3f (theory %.3f)\n", N / tries, 1 / M))
cat(sprintf("Mean %.3f, standard deviation %.3f\n", mean(out), sd(out)))
