# Rejection sampling of the unit ball from a cube: acceptance collapses as the dimension grows.
set.seed(6)
sample_ball <- function(d, n = 2000) {
  radii <- numeric(n)
  kept <- proposed <- 0
  while (kept < n) {
    r <- sqrt(sum(runif(d, -1, 1)^2))
    proposed <- proposed + 1
    if (r <= 1) {
      kept <- kept + 1
      radii[kept] <- r
    }
  }
  c(dim = d, accepted = n / proposed, theory = pi^(d / 2) / gamma(d / 2 + 1) / 2^d, radius = mean(radii))
}
results <- do.call(rbind, lapply(2:8, sample_ball))
print(round(results, 3))
