# The mean, the median and a trimmed mean under contamination.
set.seed(108)
estimates <- matrix(0, 6000, 3, dimnames = list(NULL, c("mean", "median", "trimmed")))
for (r in 1:nrow(estimates)) {
  x <- rnorm(25, sd = ifelse(runif(25) < 0.1, 5, 1))
  estimates[r, ] <- c(mean(x), median(x), mean(x, trim = 0.2))
}
print(round(apply(estimates, 2, function(e) c(bias = mean(e), mse = mean(e^2))), 5))
