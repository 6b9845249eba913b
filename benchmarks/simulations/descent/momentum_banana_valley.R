# Gradient descent along a banana-shaped valley from random starts, with and without momentum.
set.seed(77)
gradient <- function(p) c(-2 * (1 - p[1]) - 400 * p[1] * (p[2] - p[1]^2), 200 * (p[2] - p[1]^2))
steps_needed <- function(p, momentum, rate = 0.001) {
  velocity <- c(0, 0)
  for (k in 1:50000) {
    g <- gradient(p)
    if (sqrt(sum(g^2)) < 1e-4) break
    velocity <- momentum * velocity - rate * g
    p <- p + velocity
  }
  k
}
starts <- matrix(runif(2 * 10, -1, 1), ncol = 2)
steps <- sapply(c(none = 0, mild = 0.5, heavy = 0.9), function(m) apply(starts, 1, steps_needed, m))
print(round(apply(steps, 2, quantile, probs = c(0, 0.5, 1))))
