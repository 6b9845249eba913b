# Mini-batch gradient descent for a straight line: larger learning rates leave more noise in the fit.
set.seed(909)
x <- runif(200, -2, 2)
y <- 1.5 + 0.8 * x + rnorm(200, sd = 0.6)
descend <- function(rate, epochs = 400) {
  a <- b <- 0
  for (epoch in seq_len(epochs)) {
    for (batch in split(sample(200), rep(1:20, each = 10))) {
      e <- y[batch] - a - b * x[batch]
      a <- a + rate * mean(e)
      b <- b + rate * mean(e * x[batch])
    }
  }
  c(rate = rate, intercept = a, slope = b, mse = mean((y - a - b * x)^2))
}
fits <- lapply(c(0.002, 0.02, 0.2, 0.6), descend)
print(round(do.call(rbind, fits), 4))
print(round(coef(lm(y ~ x)), 4))
