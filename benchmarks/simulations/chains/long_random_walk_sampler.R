set.seed(22)
log_target <- function(x) -(x^2 - 2)^2 / 2
x <- numeric(3000000)
for (i in 2:length(x)) {
  y <- x[i - 1] + rnorm(1)
  x[i] <- if (log(runif(1)) < log_target(y) - log_target(x[i - 1])) y else x[i - 1]
}
print(c(mean(x), var(x)))
