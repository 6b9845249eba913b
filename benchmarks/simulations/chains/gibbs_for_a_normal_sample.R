set.seed(21)
n <- length(precip); centre <- mean(precip); spread <- sum((precip - centre)^2)
mu <- tau <- rep(1, 100000)
for (i in 2:length(mu)) {
  mu[i] <- rnorm(1, centre, 1 / sqrt(n * tau[i - 1]))
  tau[i] <- rgamma(1, n / 2, rate = (spread + n * (centre - mu[i])^2) / 2)
}
print(c(mean(mu), mean(1 / sqrt(tau))))
