# Rejection sampling from the normal tail beyond a, with a shifted exponential proposal
set.seed(1995)
rtail <- function(a) {
  repeat {
    z <- a + rexp(1, rate = a)
    if (runif(1) < exp(-(z - a)^2 / 2)) break
  }
  z
}
cutoffs <- c(1, 2, 4)
simulated <- sapply(cutoffs, function(a) mean(replicate(40000, rtail(a))))
exact <- dnorm(cutoffs) / pnorm(cutoffs, lower.tail = FALSE)
print(round(cbind(cutoffs, simulated, exact), 3))
