# A three-state weather chain: long-run frequencies approach the stationary distribution
set.seed(7)
states <- c("sun", "cloud", "rain")
P <- matrix(c(0.6, 0.3, 0.1,
              0.3, 0.4, 0.3,
              0.2, 0.4, 0.4), nrow = 3, byrow = TRUE, dimnames = list(states, states))
n.days <- 80000
x <- integer(n.days)
x[1] <- 1
for (t in 2:n.days) x[t] <- sample(1:3, size = 1, prob = P[x[t - 1], ])
Pn <- P
for (k in 1:50) Pn <- Pn %*% P
print(round(rbind(theory = Pn[1, ], simulated = tabulate(x) / n.days), 3))
