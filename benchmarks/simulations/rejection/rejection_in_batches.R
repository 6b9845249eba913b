# Rejection sampling of a bimodal density, a batch at a time.
set.seed(206)
target <- function(x) 0.4 * dnorm(x, -1.5, 0.6) + 0.6 * dnorm(x, 1, 0.8)
sampled <- function(n) {
  x <- numeric(0)
  while (length(x) < n) {
    y <- runif(n, -5, 5)
    x <- c(x, y[runif(n, 0, 0.35) < target(y)])
  }
  x[1:n]
}
print(sd(replicate(2000, median(sampled(50)))))
