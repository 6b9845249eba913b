# Rejection sampling from a beta density under a flat envelope.
set.seed(103)
draw <- function(a, b) {
  top <- dbeta((a - 1) / (a + b - 2), a, b)
  repeat {
    y <- runif(1)
    if (runif(1) * top <= dbeta(y, a, b)) return(y)
  }
}
x <- replicate(20000, draw(2.7, 6.3))
print(c(mean(x), var(x)))
